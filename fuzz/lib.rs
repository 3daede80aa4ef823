//! Inputs are stored files without their hash and their compression, which a fuzzer could not get past.
//!
//! An input is its format version in one byte, and then the body. The body of a replay of format 2 is the length of its
//! header in four bytes, and then its header and its frames, both inflated.

use std::collections::BTreeMap;
use std::io::Read;

use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use serde_bytes::ByteBuf;

const ENVELOPE: usize = 28;

fn read_all(mut from: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    from.read_to_end(&mut bytes).unwrap();
    bytes
}

/// The input that stands for a stored file.
pub fn unsealed(file: &[u8]) -> Vec<u8> {
    let (version, body) = (file[8], &file[ENVELOPE..]);
    if version == 1 || file.starts_with(b"RIPOSTEs") {
        return [&[version], body].concat();
    }
    let parts: BTreeMap<String, ByteBuf> = rmp_serde::from_slice(body).unwrap();
    let [header, frames] = ["header", "frames"].map(|part| read_all(DeflateDecoder::new(&parts[part][..])));
    [&[version][..], &(header.len() as u32).to_le_bytes(), &header, &frames].concat()
}

/// The stored file that an input stands for.
pub fn sealed(magic: &[u8; 8], input: &[u8]) -> Option<Vec<u8>> {
    let (&version, mut body) = input.split_first().map(|(version, body)| (version, body.to_vec()))?;
    if version == 2 && magic == b"RIPOSTEr" {
        let (length, rest) = body.split_first_chunk()?;
        let (header, frames) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        let deflated = |part| ByteBuf::from(read_all(DeflateEncoder::new(part, Compression::none())));
        body = rmp_serde::to_vec(&BTreeMap::from([("header", deflated(header)), ("frames", deflated(frames))])).ok()?;
    }
    let (length, hash) = (body.len() as u64, xxhash_rust::xxh3::xxh3_64(&body));
    Some([&magic[..], &u32::from(version).to_le_bytes(), &length.to_le_bytes(), &hash.to_le_bytes(), &body].concat())
}
