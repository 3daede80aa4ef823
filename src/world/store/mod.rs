//! The stored form of a world, and its checksum.
//!
//! `write` turns a world's state into a run of the records of `schema`, in which things go by name. `read` builds a state
//! from such a run and any content. Saving, loading, hot reload and the checksum are each made of those two, so they
//! cannot disagree.

mod checksum;
mod envelope;
pub(crate) mod format_1;
mod orders;
mod read;
mod schema;
mod value;
mod write;

pub(super) use checksum::checksum;
pub use envelope::StoreError;
pub(crate) use envelope::{Envelope, encode};
pub(crate) use schema::Order;

use self::read::Builder;
use self::schema::{Record, Row};
use self::write::Sink;
use super::{Content, Error, State};
use crate::world::store::envelope::SNAPSHOT;

/// Hands each record to a function.
struct Each<F>(F);

impl<F: FnMut(Record)> Sink for Each<F> {
    #[inline]
    fn put<R: Row>(&mut self, record: R) {
        (self.0)(record.into());
    }
}

/// The body is one MessagePack value for each record.
pub(super) fn to_bytes(state: &State, content: &Content) -> Vec<u8> {
    let mut body = Vec::new();
    write::world(state, &content.0, &mut Each(|record| encode(&record, &mut body)));
    SNAPSHOT.seal(&body)
}

/// Returns the state, and the fingerprint of the content with which it was saved.
pub(super) fn from_bytes(bytes: &[u8], content: &Content) -> Result<(State, u64), StoreError> {
    let (version, mut body) = SNAPSHOT.open(bytes)?;
    let mut builder = Builder::new(&content.0);
    if version == 1 {
        format_1::read(body, content, &mut |record| builder.take(record))?;
    } else {
        while !body.is_empty() && builder.is_sound() {
            builder.take(SNAPSHOT.decode(&mut body)?);
        }
    }
    builder.finish().map_err(|error| match error {
        Error::NoSuchCharacter(name) => StoreError::NoSuchCharacter(name),
        Error::NoSuchTree { character, tree } => StoreError::NoSuchTree { character, tree },
        Error::Unsound(cause) => SNAPSHOT.invalid(cause),
        other => SNAPSHOT.invalid(other),
    })
}

/// Carries a state over from one content to another.
pub(super) fn convert(state: &State, from: &Content, to: &Content) -> Result<State, Error> {
    let mut builder = Builder::new(&to.0);
    write::world(state, &from.0, &mut Each(|record| builder.take(record)));
    Ok(builder.finish()?.0)
}
