//! The checksum: a hash of the records that a save would hold. It allocates nothing.

use super::schema::Row;
use super::value::{key, scramble};
use super::write::{
    Sink, {self},
};
use crate::combat::{Perception, Tables};
use crate::hash;
use crate::world::{Definitions, State};

struct Checksum(u64);

impl Checksum {
    #[inline(always)]
    fn add(&mut self, word: u64) {
        self.0 = scramble(self.0 ^ word, const { key("checksum") });
    }
}

impl Sink for Checksum {
    #[inline(always)]
    fn put<R: Row>(&mut self, record: R) {
        self.add(record.digest().wrapping_add(R::KEY));
    }

    fn put_past(&mut self, perception: &Perception, tables: &Tables) {
        self.add(*perception.digest.get_or_init(|| {
            let mut own = Checksum(0);
            write::past(perception, tables, false, &mut own);
            own.0
        }));
    }
}

pub(in crate::world) fn checksum(state: &State, definitions: &Definitions) -> u64 {
    let mut checksum = Checksum(0);
    write::fight(state, definitions, &mut checksum);
    hash::mix(checksum.0, 0)
}
