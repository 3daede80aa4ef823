//! Names from content, as small values that outlive the content.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::hash;

type Kept<K, V> = Mutex<BTreeMap<&'static K, &'static V>>;

/// Keeps each distinct value for good. Interning libraries keep theirs in a hash table, whose pointer into the middle of
/// its memory makes a game's leak checker report every name.
fn keep<K: Ord + ?Sized, V>(kept: &Kept<K, V>, key: &K, make: impl FnOnce(&'static K) -> V) -> &'static V
where
    Box<K>: for<'a> From<&'a K>,
{
    let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
    kept.get(key).copied().unwrap_or_else(|| {
        let key: &K = Box::leak(key.into());
        kept.entry(key).or_insert(Box::leak(Box::new(make(key))))
    })
}

#[derive(PartialEq, Eq)]
struct Interned {
    text: &'static str,
    digest: u64,
}

/// The name of a move, a signal, a team or anything else that content names.
///
/// It is `Copy`, compares in one instruction, reads as a `&str`, and stays valid across reloads.
/// Each distinct name is kept once for the life of the process.
#[derive(Clone, Copy, Eq)]
pub struct Name(&'static Interned);

impl Name {
    /// Equal for equal names, and never 0.
    pub(crate) fn address(self) -> usize {
        std::ptr::from_ref(self.0).addr()
    }

    /// A hash of the text that is the same in every process. It is 0 for the empty name.
    pub(crate) fn digest(self) -> u64 {
        self.0.digest
    }

    /// The text.
    pub fn as_str(self) -> &'static str {
        self.0.text
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Name {
        static KEPT: Kept<str, Interned> = Mutex::new(BTreeMap::new());
        match text {
            "" => Name::default(),
            _ => Name(keep(&KEPT, text, |text| Interned { text, digest: hash::mix_text(0, text) })),
        }
    }
}

impl Default for Name {
    fn default() -> Name {
        static EMPTY: Interned = Interned { text: "", digest: 0 };
        Name(&EMPTY)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Name, D::Error> {
        Ok(String::deserialize(deserializer)?.as_str().into())
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Name) -> bool {
        self.address() == other.address()
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.address().hash(state);
    }
}

impl Deref for Name {
    type Target = str;
    fn deref(&self) -> &str {
        self.0.text
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Name) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Name) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// A list of names, such as a move's cues. Like [`Name`] it is `Copy`; it reads as a slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Names(&'static &'static [Name]);

impl From<Vec<Name>> for Names {
    fn from(names: Vec<Name>) -> Names {
        static KEPT: Kept<[Name], &[Name]> = Mutex::new(BTreeMap::new());
        Names(keep(&KEPT, &names, |names| names))
    }
}

impl Default for Names {
    fn default() -> Names {
        const NONE: &[Name] = &[];
        Names(&NONE)
    }
}

impl<'de> Deserialize<'de> for Names {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Names, D::Error> {
        Vec::deserialize(deserializer).map(Names::from)
    }
}

impl Deref for Names {
    type Target = [Name];
    fn deref(&self) -> &[Name] {
        self.0
    }
}
