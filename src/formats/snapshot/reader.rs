//! Opens a snapshot of any version.
//!
//! Every chunk is checked against its checksum now, so damage is refused before the open board is touched.
//! Tiles are not unpacked. Only where each chunk of them lies is kept, for `stream` to come back to.

use super::chunks::{self, CELLS, Cursor, END, HEAD};
use super::head::Contents;
use super::nodes::{LEAVES, NODES, TreeParts};
use super::stream::{Index, MOST_HELD_BYTES, PackedTiles};
use super::{SIGNATURE, VERSION, damaged, head, tiles};
use crate::base::grouped;
use crate::formats::{Fault, PatternFile, ReadError};
use crate::life::{Cells, Rule};
use std::fs::File;
use std::io::{self, Read, Seek};

/// Reads a snapshot that cannot be gone back in. A large one is copied to a temporary file.
pub fn read_stream(source: &mut dyn Read) -> Result<PatternFile, ReadError> {
    let mut copy = tempfile::spooled_tempfile(MOST_HELD_BYTES as usize);
    let (file, index) = check(&mut Copying { source, copy: &mut copy })?;
    Ok(with_tiles(file, index, copy))
}

/// Reads a snapshot through `source`, which reads `opened` from its start. A large one is left where it is,
/// except on Windows. There a file that is open cannot be saved over on exFAT or on a share.
pub fn read_file(source: &mut dyn Read, opened: File) -> Result<PatternFile, ReadError> {
    if cfg!(windows) || opened.metadata()?.len() <= MOST_HELD_BYTES {
        return read_stream(source);
    }
    let (file, index) = check(source)?;
    Ok(with_tiles(file, index, opened))
}

fn with_tiles(
    file: PatternFile,
    index: Option<Index>,
    packed: impl Read + Seek + Send + 'static,
) -> PatternFile {
    match index {
        Some(index) => PatternFile { cells: Cells::stream(PackedTiles::new(packed, index)), ..file },
        None => file,
    }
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

/// Reads every chunk, and returns the file with its tree, or else without its tiles and with where those are.
fn check(source: &mut dyn Read) -> Result<(PatternFile, Option<Index>), ReadError> {
    let version = read_version(source)?;
    let mut cursor = Cursor { offset: SIGNATURE.len() as u64 + 4, previous: chunks::first_checksum(version) };
    let first =
        Some(cursor.next(source)?).filter(|chunk| chunk.kind == HEAD).ok_or(damaged("it has no head"))?;
    let (file, Contents { is_tree, bounds }) = head::read(&first.body, version)?;
    let mut parts = TreeParts::default();
    let mut chunks = Vec::new();
    let mut tiles = 0;
    let population = loop {
        let start = cursor;
        let chunk = cursor.next(source)?;
        match chunk.kind {
            CELLS if !is_tree && tiles::count(&chunk.body) > 0 => {
                chunks.push((start, chunk.checksum));
                tiles += tiles::count(&chunk.body);
            }
            LEAVES | NODES if is_tree => {
                parts.add(chunk.kind, &chunk.body).map_err(|why| start.damaged(why))?
            }
            END => break head::population(&chunk.body, version)?,
            _ => return Err(start.damaged("is of no known kind").into()),
        }
    };
    if source.read(&mut [0])? > 0 {
        return Err(damaged(format!("it goes on after its end at byte {}", grouped(cursor.offset))).into());
    }
    let rule = file.rule.clone().unwrap_or(Rule::LIFE);
    if is_tree {
        let cells = Cells::tree((0, 1).into(), parts.finish(&rule).map_err(damaged)?);
        let extent = cells.extent();
        return match (extent.bounds, extent.population) == (bounds, population) {
            true => Ok((PatternFile { cells, ..file }, None)),
            false => Err(damaged("its bounds or its population are not those of its cells").into()),
        };
    }
    let population =
        u64::try_from(population).map_err(|_| damaged("its population is not that of its cells"))?;
    let bounds = bounds.and_then(|life| life.to_rect());
    Ok((file, Some(Index { chunks, rule, bounds, population, tiles, file_bytes: cursor.offset })))
}
