//! Writes a snapshot of the latest version as the bands of a board come.
//!
//! It never goes back in its output, which may be a pipe or gzip. That is why the population, which it counts
//! on the way, is at the end. Each tile is written once, however the bands cut it.

use super::chunks::{self, CELLS, END, HEAD, Kind};
use super::{SIGNATURE, VERSION, head, nodes, tiles};
use crate::formats::Heading;
use crate::formats::output::{BandWriter, Out};
use crate::life::tree::Tree;
use crate::life::{Cell, Grid, Paint, Pattern, Rect};
use std::io::{self, Write};

pub struct SnapshotWriter {
    planes: usize,
    /// The tiles that do not fill a chunk yet, and the last row, which the next band may add to.
    unfinished: Pattern,
    population: u64,
    checksum: u32,
}

impl SnapshotWriter {
    pub fn new(out: &mut Out<'_>, heading: &Heading<'_>) -> io::Result<Self> {
        out.write_all(&[&SIGNATURE[..], &VERSION.to_le_bytes()].concat())?;
        let mut writer = Self {
            planes: heading.world.rule.planes(),
            unfinished: Pattern::default(),
            population: 0,
            checksum: chunks::first_checksum(VERSION),
        };
        writer.write(out, HEAD, &head::write(heading)?).map(|()| writer)
    }

    fn write(&mut self, out: &mut Out<'_>, kind: Kind, body: &[u8]) -> io::Result<()> {
        self.checksum = chunks::write(out, self.checksum, kind, body)?;
        Ok(())
    }

    /// Writes all that follows the head.
    pub fn write_tree(&mut self, out: &mut Out<'_>, tree: &Tree) -> io::Result<()> {
        nodes::pack(tree)
            .try_for_each(|chunk| chunk.and_then(|(kind, body)| self.write(out, kind, &body)))?;
        self.write(out, END, tree.population().to_string().as_bytes())
    }

    /// Writes the tiles that start above row `bottom`.
    fn write_tiles(&mut self, out: &mut Out<'_>, cells: &Pattern, bottom: i64) -> io::Result<()> {
        let corners: Vec<Cell> =
            cells.tiles().map(|(corner, _)| corner).take_while(|&(_, y)| y < bottom).collect();
        let mut parts = corners.chunks(tiles::MOST_BITMAPS / self.planes);
        parts.try_for_each(|part| self.write(out, CELLS, &tiles::pack(cells, part, self.planes)?))
    }
}

impl BandWriter for SnapshotWriter {
    fn add(&mut self, out: &mut Out<'_>, mut cells: Pattern) -> io::Result<()> {
        self.population += cells.population();
        cells.paint(&self.unfinished, Paint::Set);
        self.unfinished = match cells.tiles().last().filter(|_| cells.tile_count() >= tiles::MOST_BITMAPS) {
            Some(((_, top), _)) => {
                self.write_tiles(out, &cells, top)?;
                cells.within(Rect { top, ..Grid::Unbounded.area() })
            }
            None => cells,
        };
        Ok(())
    }

    fn finish(&mut self, out: &mut Out<'_>) -> io::Result<()> {
        let rest = std::mem::take(&mut self.unfinished);
        self.write_tiles(out, &rest, i64::MAX)?;
        self.write(out, END, self.population.to_string().as_bytes())
    }
}
