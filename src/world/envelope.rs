//! The frame around stored bytes: what they are, their format version, their length and a hash.
//!
//! | Bytes | Holds |
//! |---|---|
//! | 8 | The magic of the kind |
//! | 4 | The format version, little-endian |
//! | 8 | The length of the body |
//! | 8 | The XXH3 hash of the body |
//! | the rest | The body, in postcard |

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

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
    #[error("the snapshot is of other content: its moves, trees, actions or characters differ")]
    OtherContent,
}

pub(crate) struct Envelope {
    pub kind: &'static str,
    pub magic: &'static [u8; 8],
    pub version: u32,
}

impl Envelope {
    pub fn seal(&self, body: &impl Serialize) -> Vec<u8> {
        let body = postcard::to_stdvec(body).expect("our types always serialise");
        let (length, hash) = ((body.len() as u64).to_le_bytes(), xxh3_64(&body).to_le_bytes());
        [&self.magic[..], &self.version.to_le_bytes(), &length, &hash, &body].concat()
    }

    pub fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, StoreError> {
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
        match postcard::take_from_bytes(body) {
            Ok((value, [])) if intact && found > 0 && body.len() as u64 == length => Ok(value),
            _ => Err(StoreError::Corrupted(kind)),
        }
    }
}
