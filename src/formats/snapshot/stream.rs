//! The cells of an open snapshot, which stay packed until they are listed.
//!
//! They are unpacked a chunk at a time, as often as they are asked for. Each chunk is held to the checksum
//! that it had when the file was opened, so a file that has been written over since gives no other board.

use super::chunks::Cursor;
use super::{damaged, tiles};
use crate::formats::{Fault, ReadError};
use crate::life::{Cell, CellsError, Extent, Pattern, Rect, Region, Rule, TileStream};
use parking_lot::Mutex;
use std::fmt;
use std::io::{Read, Seek, SeekFrom};

/// A snapshot of up to this size is held in memory, where nothing can happen to it.
pub const MOST_HELD_BYTES: u64 = 16 << 20;

/// What is known of the cells without unpacking them.
pub struct Index {
    /// Each chunk of cells, with the checksum that it had when the file was opened.
    pub chunks: Vec<(Cursor, u32)>,
    pub rule: Rule,
    pub bounds: Option<Rect>,
    pub population: u64,
    /// The occupied tiles of one plane.
    pub tiles: u64,
    pub file_bytes: u64,
}

pub struct PackedTiles<File> {
    file: Mutex<File>,
    index: Index,
}

impl<File: Read + Seek> PackedTiles<File> {
    pub fn new(file: File, index: Index) -> Self {
        Self { file: Mutex::new(file), index }
    }

    /// The cells of a chunk, which must come after the tile in the `last` row and column, and moves that on.
    fn part(&self, (start, checksum): (Cursor, u32), last: &mut Option<Cell>) -> Result<Pattern, ReadError> {
        let mut file = self.file.lock();
        file.seek(SeekFrom::Start(start.offset))?;
        let body = match start.clone().next(&mut *file) {
            Ok(chunk) if chunk.checksum == checksum => chunk.body,
            Err(error @ ReadError::Io(_)) => return Err(error),
            _ => {
                return Err(Fault::Malformed(
                    "the snapshot has been written over since it was opened".into(),
                )
                .into());
            }
        };
        drop(file);
        let cells =
            tiles::unpack(&body, &self.index.rule, self.index.bounds).map_err(|why| start.damaged(why))?;
        let mut corners = cells.tiles().map(|((x, y), _)| (y, x));
        let first = corners.next();
        let is_in_order = first > std::mem::replace(last, corners.last().or(first));
        if is_in_order { Ok(cells) } else { Err(start.damaged("has tiles out of order").into()) }
    }
}

impl<File: Read + Seek + Send> TileStream for PackedTiles<File> {
    fn extent(&self) -> Extent {
        let index = &self.index;
        Extent {
            bounds: index.bounds.map(Region::from),
            population: index.population.into(),
            tiles: index.tiles * index.rule.planes() as u64,
            bytes: if index.file_bytes <= MOST_HELD_BYTES { index.file_bytes } else { 0 },
        }
    }

    fn parts(&self) -> Box<dyn Iterator<Item = Result<Pattern, CellsError>> + '_> {
        let mut chunks = self.index.chunks.iter();
        let mut last = None;
        // The population so far, until the end or a fault.
        let mut counted = Some(0);
        Box::new(std::iter::from_fn(move || {
            let population = counted.take()?;
            let part = match chunks.next() {
                Some(&chunk) => self.part(chunk, &mut last),
                None if population == self.index.population => return None,
                None => Err(damaged("its population is not that of its cells").into()),
            };
            counted = part.as_ref().ok().map(|cells| population + cells.population());
            Some(part.map_err(|error| CellsError(error.to_string())))
        }))
    }
}

impl<File> fmt::Debug for PackedTiles<File> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a snapshot of {} cells", self.index.population)
    }
}
