//! Opens a snapshot of any version.
//!
//! Every chunk is checked against its checksum now, so damage is refused before the open board is touched.
//! The cells are not unpacked. Only where each chunk of them lies is kept, for `stream` to come back to.

use super::chunks::{self, CELLS, Cursor, END, HEAD};
use super::stream::{Index, MOST_HELD_BYTES, PackedTiles};
use super::{SIGNATURE, VERSION, damaged, head, tiles};
use crate::base::grouped;
use crate::formats::{Fault, PatternFile, ReadError};
use crate::life::{Cells, Rule};
use std::fs::File;
use std::io::{self, Read};

/// Reads a snapshot that cannot be gone back in. A large one is copied to a temporary file.
pub fn read_stream(source: &mut dyn Read) -> Result<PatternFile, ReadError> {
    let mut copy = tempfile::spooled_tempfile(MOST_HELD_BYTES as usize);
    let (file, index) = check(&mut Copying { source, copy: &mut copy })?;
    Ok(PatternFile { cells: Cells::stream(PackedTiles::new(copy, index)), ..file })
}

/// Reads a snapshot through `source`, which reads `opened` from its start. A large one is left where it is,
/// except on Windows. There a file that is open cannot be saved over on exFAT or on a share.
pub fn read_file(source: &mut dyn Read, opened: File) -> Result<PatternFile, ReadError> {
    if cfg!(windows) || opened.metadata()?.len() <= MOST_HELD_BYTES {
        return read_stream(source);
    }
    let (file, index) = check(source)?;
    Ok(PatternFile { cells: Cells::stream(PackedTiles::new(opened, index)), ..file })
}

struct Copying<'a> {
    source: &'a mut dyn Read,
    copy: &'a mut dyn io::Write,
}

impl Read for Copying<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        let explain = |cause: io::Error| {
            io::Error::new(
                cause.kind(),
                format!("a copy of it cannot be kept in the temporary folder: {cause}"),
            )
        };
        self.copy.write_all(&buffer[..count]).map(|()| count).map_err(explain)
    }
}

fn read_version(source: &mut dyn Read) -> Result<u32, ReadError> {
    let [signature @ .., version] = [(); 4].map(|()| chunks::word(source, "its first bytes"));
    if signature.into_iter().collect::<Result<Vec<_>, _>>()?.as_flattened() != SIGNATURE {
        return Err(damaged("its first bytes are wrong, as when a transfer changes line endings").into());
    }
    match u32::from_le_bytes(version?) {
        0 => Err(damaged("there is no version 0").into()),
        version @ ..=VERSION => Ok(version),
        version => Err(Fault::Newer { version, known: VERSION }.into()),
    }
}

/// Reads every chunk, and returns the file without its cells, and where those are.
fn check(source: &mut dyn Read) -> Result<(PatternFile, Index), ReadError> {
    let version = read_version(source)?;
    let mut cursor = Cursor { offset: SIGNATURE.len() as u64 + 4, previous: chunks::first_checksum(version) };
    let first =
        Some(cursor.next(source)?).filter(|chunk| chunk.kind == HEAD).ok_or(damaged("it has no head"))?;
    let (file, bounds) = head::read(&first.body, version)?;
    let mut chunks = Vec::new();
    let mut tiles = 0;
    let population = loop {
        let start = cursor;
        let chunk = cursor.next(source)?;
        match chunk.kind {
            CELLS if tiles::count(&chunk.body) > 0 => chunks.push((start, chunk.checksum)),
            END => break head::population(&chunk.body, version)?,
            _ => return Err(start.damaged("is of no known kind").into()),
        }
        tiles += tiles::count(&chunk.body);
    };
    if source.read(&mut [0])? > 0 {
        return Err(damaged(format!("it goes on after its end at byte {}", grouped(cursor.offset))).into());
    }
    let rule = file.rule.clone().unwrap_or(Rule::LIFE);
    Ok((file, Index { chunks, rule, bounds, population, tiles, file_bytes: cursor.offset }))
}
