//! The frame around each part of a snapshot: its kind, its length and its checksum.
//!
//! A body is handed on only once its checksum has passed. Its length is held to a limit before memory is taken
//! for it.

use super::damaged;
use crate::base::grouped;
use crate::formats::{Fault, ReadError};
use std::io::{self, Read, Write};

pub type Kind = [u8; 4];
pub const HEAD: Kind = *b"HEAD";
pub const CELLS: Kind = *b"CELL";
pub const END: Kind = *b"END.";

/// Room for the most comments with every character escaped, and for a rule file beside them.
pub const MOST_BYTES: u32 = 128 << 20;
const FRAME_BYTES: u64 = 12;

pub struct Chunk {
    pub kind: Kind,
    pub body: Vec<u8>,
    pub checksum: u32,
}

/// What the first checksum carries on from. Since version 2 that covers the version, so that a wrong bit
/// there cannot make a file pass for one of another.
pub fn first_checksum(version: u32) -> u32 {
    if version == 1 { 0 } else { crc32fast::hash(&version.to_le_bytes()) }
}

/// Each checksum carries on from the one before, so a chunk that is lost or out of place shows.
fn checksum(previous: u32, kind: Kind, body: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(previous);
    [&kind, &(body.len() as u32).to_le_bytes(), body].into_iter().for_each(|part| hasher.update(part));
    hasher.finalize()
}

/// Returns its checksum.
pub fn write(out: &mut impl Write, previous: u32, kind: Kind, body: &[u8]) -> io::Result<u32> {
    let sum = checksum(previous, kind, body);
    let parts: [&[u8]; 4] = [&kind, &(body.len() as u32).to_le_bytes(), body, &sum.to_le_bytes()];
    parts.into_iter().try_for_each(|part| out.write_all(part)).map(|()| sum)
}

/// Where a chunk starts in its file, and the checksum before it.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub offset: u64,
    pub previous: u32,
}

impl Cursor {
    /// What is wrong with the chunk that starts here.
    pub fn damaged(self, why: &str) -> Fault {
        damaged(format!("the chunk at byte {} {why}", grouped(self.offset)))
    }

    /// Reads the chunk that `source` is at, and moves past it.
    pub fn next(&mut self, source: &mut dyn Read) -> Result<Chunk, ReadError> {
        let place = format!("the chunk at byte {}", grouped(self.offset));
        let kind = word(source, &place)?;
        let length = u32::from_le_bytes(word(source, &place)?);
        if length > MOST_BYTES {
            return Err(self.damaged("is past the limit of 128 MiB").into());
        }
        let mut body = Vec::with_capacity(length.min(1 << 20) as usize);
        source.take(length.into()).read_to_end(&mut body)?;
        let stated = u32::from_le_bytes(word(source, &place)?);
        if stated != checksum(self.previous, kind, &body) {
            return Err(self.damaged("fails its checksum").into());
        }
        *self = Self { offset: self.offset + FRAME_BYTES + u64::from(length), previous: stated };
        Ok(Chunk { kind, body, checksum: stated })
    }
}

/// The next four bytes, which are a part of `place`.
pub fn word(source: &mut dyn Read, place: &str) -> Result<[u8; 4], ReadError> {
    let mut bytes = [0; 4];
    match source.read_exact(&mut bytes) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            Err(Fault::Malformed(format!("the snapshot is cut short in {place}")).into())
        }
        outcome => Ok(outcome.map(|()| bytes)?),
    }
}
