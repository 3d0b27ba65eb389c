//! From bands of tiles to runs in reading order, for the formats that are written row by row.
//!
//! Runs are joined across the edges of tiles, so each is as long as it can be. Dead cells make no runs, and the
//! time follows the occupied tiles and not the area.

use super::output::{BandWriter, Out};
use crate::life::{Cell, Pattern, TILE, Tile};
use std::io;

/// Cells side by side in one state, which is not 0.
#[derive(Clone, Copy, Default)]
pub struct Run {
    pub start: Cell,
    pub length: i64,
    pub state: u8,
}

pub trait RunWriter {
    fn write(&mut self, out: &mut Out<'_>, run: Run) -> io::Result<()>;
    fn finish(&mut self, out: &mut Out<'_>) -> io::Result<()>;
}

pub struct ByRuns<W> {
    writer: W,
    /// The latest run, which may yet grow.
    run: Run,
}

impl<W: RunWriter> ByRuns<W> {
    pub fn new(writer: W) -> Self {
        Self { writer, run: Run::default() }
    }

    #[inline(always)]
    fn add_run(&mut self, out: &mut Out<'_>, run: Run) -> io::Result<()> {
        let Run { start: (x, y), length, state } = self.run;
        if ((x + length, y), state) == (run.start, run.state) {
            self.run.length += run.length;
            return Ok(());
        }
        let done = std::mem::replace(&mut self.run, run);
        if length > 0 { self.writer.write(out, done) } else { Ok(()) }
    }

    fn add_row(
        &mut self,
        out: &mut Out<'_>,
        (x, y): Cell,
        occupied: &Tile,
        ages: &[&Tile],
    ) -> io::Result<()> {
        let row = y.rem_euclid(TILE) as usize;
        let mut left = u64::from(occupied[row]);
        while left != 0 {
            let first = left.trailing_zeros();
            let mut alike = left;
            let mut state = 1;
            for (digit, ages) in ages.iter().enumerate() {
                let is_set = ages[row] >> first & 1;
                alike &= u64::from(ages[row] ^ is_set.wrapping_sub(1));
                state += (is_set as u8) << digit;
            }
            let length = (alike >> first).trailing_ones();
            left &= u64::MAX << (first + length);
            self.add_run(out, Run { start: (x + i64::from(first), y), length: length.into(), state })?;
        }
        Ok(())
    }
}

impl<W: RunWriter> BandWriter for ByRuns<W> {
    fn add(&mut self, out: &mut Out<'_>, cells: Pattern) -> io::Result<()> {
        let ages = |corner: Cell| -> Vec<&Tile> {
            (1..cells.planes()).map(|plane| cells.tile_at(plane, corner).unwrap_or(&[0; _])).collect()
        };
        let tiles: Vec<_> = cells.tiles().map(|(corner, tile)| (corner, tile, ages(corner))).collect();
        for band in tiles.chunk_by(|(first, ..), (second, ..)| first.1 == second.1) {
            for row in 0..TILE {
                band.iter()
                    .try_for_each(|((x, top), tile, ages)| self.add_row(out, (*x, top + row), tile, ages))?;
            }
        }
        Ok(())
    }

    fn finish(&mut self, out: &mut Out<'_>) -> io::Result<()> {
        self.add_run(out, Run::default())?;
        self.writer.finish(out)
    }
}
