//! Writes a snapshot as the bands of a board come.

use super::chunks::{self, CELLS, END, HEAD, Kind};
use super::{SIGNATURE, VERSION, tiles};
use crate::formats::Heading;
use crate::formats::writer::{BandWriter, Out};
use crate::life::{Cell, Grid, Paint, Pattern, Rect};
use serde_json::json;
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
        let mut head = json!({
            "rule": heading.world.rule_string(),
            "generation": heading.generation.to_string(),
            "bounds": heading.bounds.map(|life| [life.left, life.top, life.right - 1, life.bottom - 1]),
            "comments": heading.comments.whole_lines().collect::<Vec<_>>(),
        });
        if let Some(run) = heading.run {
            head["run"] = run.to_json();
        }
        out.write_all(&[&SIGNATURE[..], &VERSION.to_le_bytes()].concat())?;
        let mut writer = Self {
            planes: heading.world.rule.planes(),
            unfinished: Pattern::default(),
            population: 0,
            checksum: 0,
        };
        writer.write(out, HEAD, head.to_string().as_bytes()).map(|()| writer)
    }

    fn write(&mut self, out: &mut Out<'_>, kind: Kind, body: &[u8]) -> io::Result<()> {
        self.checksum = chunks::write(out, self.checksum, kind, body)?;
        Ok(())
    }

    /// Writes the tiles that start above row `bottom`.
    fn write_tiles(&mut self, out: &mut Out<'_>, cells: &Pattern, bottom: i64) -> io::Result<()> {
        let corners: Vec<Cell> =
            cells.tiles().map(|(corner, _)| corner).take_while(|&(_, y)| y < bottom).collect();
        let mut parts = corners.chunks(tiles::MOST_SHEETS / self.planes);
        parts.try_for_each(|part| self.write(out, CELLS, &tiles::pack(cells, part, self.planes)?))
    }
}

impl BandWriter for SnapshotWriter {
    fn add(&mut self, out: &mut Out<'_>, mut cells: Pattern) -> io::Result<()> {
        self.population += cells.population();
        cells.paint(&self.unfinished, Paint::Set);
        self.unfinished = match cells.tiles().last().filter(|_| cells.tile_count() >= tiles::MOST_SHEETS) {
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
        self.write(out, END, &self.population.to_le_bytes())
    }
}
