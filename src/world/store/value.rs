//! The types that a stored field can have, and the macro that declares records of them.

use serde::{Deserialize, Serialize};
use xxhash_rust::const_xxh3::xxh3_64;

use crate::{Name, Names, Time};

/// A stored field or record. One at its default is left out of the bytes and of the checksum, so adding a field changes
/// neither for a fight that does not use it.
pub(crate) trait Value: Copy {
    fn is_default(&self) -> bool;

    /// Its part of the checksum, which is 0 at its default.
    fn digest(&self) -> u64;
}

/// The multiplier of a field or a record, from its name.
pub(super) const fn key(name: &str) -> u64 {
    xxh3_64(name.as_bytes()) | 1
}

/// Both halves of a wide product, folded together. A `word` of 0 gives 0.
#[inline(always)]
pub(super) fn scramble(word: u64, key: u64) -> u64 {
    let product = u128::from(word) * u128::from(key);
    product as u64 ^ (product >> 64) as u64
}

macro_rules! scalars {
    ($($type:ty: $bits:expr, $digest:expr;)*) => {$(
        impl Value for $type {
            #[inline(always)]
            fn is_default(&self) -> bool {
                $bits(*self) == 0
            }

            #[inline(always)]
            fn digest(&self) -> u64 {
                $digest(*self)
            }
        }
    )*};
}

// The sign of a zero is stored, but means nothing to the checksum.
scalars! {
    bool: u64::from, u64::from;
    u8: u64::from, u64::from;
    u32: u64::from, u64::from;
    u64: u64::from, u64::from;
    i64: i64::from, i64::cast_unsigned;
    f32: f32::to_bits, |it: f32| u64::from((it + 0.0).to_bits());
    f64: f64::to_bits, |it: f64| (it + 0.0).to_bits();
    Time: |it: Time| it.0, |it: Time| it.0.cast_unsigned();
    Name: |it: Name| it.len(), Name::digest;
    Names: |it: Names| it.len(), |it: Names| it.iter().fold(0, |sum, name| scramble(sum ^ name.digest(), const { key("names") }));
}

impl<T: Value> Value for Option<T> {
    #[inline(always)]
    fn is_default(&self) -> bool {
        self.is_none()
    }

    #[inline(always)]
    fn digest(&self) -> u64 {
        self.map_or(0, |it| it.digest() ^ const { key("some") })
    }
}

impl<const N: usize> Value for [f32; N] {
    #[inline(always)]
    fn is_default(&self) -> bool {
        self.iter().all(Value::is_default)
    }

    #[inline(always)]
    fn digest(&self) -> u64 {
        let keys = const { [key("x"), key("y"), key("z")] };
        self.iter().zip(keys).fold(0, |sum, (part, key)| sum.wrapping_add(part.digest().wrapping_mul(key)))
    }
}

/// A field that is stored but is not part of the fight, so the checksum leaves it out.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Unsummed<T>(pub T);

impl<T: Value> Value for Unsummed<T> {
    #[inline(always)]
    fn is_default(&self) -> bool {
        self.0.is_default()
    }

    #[inline(always)]
    fn digest(&self) -> u64 {
        0
    }
}

/// Declares structs that are stored as maps of their fields by name. The order of the fields means nothing.
macro_rules! records {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct $name {
            $($(#[$field_doc])* #[serde(skip_serializing_if = "Value::is_default")] pub $field: $type,)*
        }

        impl Value for $name {
            fn is_default(&self) -> bool {
                true $(&& self.$field.is_default())*
            }

            #[inline(always)]
            fn digest(&self) -> u64 {
                0u64 $(.wrapping_add(scramble(self.$field.digest(), const { key(stringify!($field)) })))*
            }
        }
    )*};
}

pub(super) use records;
