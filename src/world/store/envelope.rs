//! The header of stored bytes: what they are, their format version, their length and a hash.
//!
//! | Bytes | Holds |
//! |---|---|
//! | 8 | The magic of the kind |
//! | 4 | The format version, little-endian |
//! | 8 | The length of the body |
//! | 8 | The XXH3 hash of the body |
//! | the rest | The body: MessagePack from format 2 on, and postcard in format 1 |

use std::fmt::Display;
use std::io::{Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::Name;

/// Why stored bytes were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum StoreError {
    #[error("this is not a Riposte {0}")]
    WrongKind(&'static str),
    #[error("the {0} is truncated")]
    Truncated(&'static str),
    #[error("the {0} is corrupted")]
    Corrupted(&'static str),
    #[error("the {kind} has format {found}, and this release reads up to format {known}; update Riposte")]
    Newer { kind: &'static str, found: u32, known: u32 },
    #[error("the {kind} is whole, but holds what this release cannot have written: {cause}")]
    Invalid { kind: &'static str, cause: String },
    #[error("the snapshot has a fighter of `{0}`, and the content has no character of that name")]
    NoSuchCharacter(String),
    #[error(
        "the snapshot has a fighter of `{character}` that runs the tree `{tree}`, and the content does not give it that tree"
    )]
    NoSuchTree { character: Name, tree: Name },
    #[error(
        "the snapshot has format 1, which opens only with the files that it was saved with, and these differ; \
         open it once with those files and save it again"
    )]
    OtherContent,
}

pub(crate) struct Envelope {
    pub kind: &'static str,
    pub magic: &'static [u8; 8],
    pub version: u32,
}

pub(super) const SNAPSHOT: Envelope = Envelope { kind: "snapshot", magic: b"RIPOSTEs", version: 2 };

/// Writes one MessagePack value, with its fields by name, to something that takes all bytes.
pub(crate) fn encode(value: &impl Serialize, out: &mut impl Write) {
    rmp_serde::encode::write_named(out, value).expect("our records always serialise");
}

impl Envelope {
    pub fn seal(&self, body: &[u8]) -> Vec<u8> {
        let (length, hash) = ((body.len() as u64).to_le_bytes(), xxh3_64(body).to_le_bytes());
        [&self.magic[..], &self.version.to_le_bytes(), &length, &hash, body].concat()
    }

    /// Returns the format version and the body.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<(u32, &'a [u8]), StoreError> {
        let (kind, truncated) = (self.kind, || StoreError::Truncated(self.kind));
        let Some(bytes) = bytes.strip_prefix(self.magic) else {
            return Err(if self.magic.starts_with(bytes) { truncated() } else { StoreError::WrongKind(kind) });
        };
        let (version, bytes) = bytes.split_first_chunk().ok_or_else(truncated)?;
        let found = u32::from_le_bytes(*version);
        if found > self.version {
            return Err(StoreError::Newer { kind, found, known: self.version });
        }
        let (length, bytes) = bytes.split_first_chunk().ok_or_else(truncated)?;
        let (hash, body) = bytes.split_first_chunk().ok_or_else(truncated)?;
        let (length, intact) = (u64::from_le_bytes(*length), xxh3_64(body) == u64::from_le_bytes(*hash));
        if !intact && (body.len() as u64) < length {
            return Err(truncated());
        }
        if intact && found > 0 && body.len() as u64 == length {
            Ok((found, body))
        } else {
            Err(StoreError::Corrupted(kind))
        }
    }

    /// Reads one value that [`encode`] wrote.
    pub fn decode<T: DeserializeOwned>(&self, from: impl Read) -> Result<T, StoreError> {
        rmp_serde::from_read(from).map_err(|error| self.invalid(error))
    }

    /// The cause may quote the bytes, so it is cut short and escaped.
    pub fn invalid(&self, cause: impl Display) -> StoreError {
        let cause = cause.to_string().chars().take(200).map(|c| if c.is_control() { '?' } else { c }).collect();
        StoreError::Invalid { kind: self.kind, cause }
    }
}
