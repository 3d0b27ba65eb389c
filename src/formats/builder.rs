//! Gathers the cells that a reader finds, in any order, into tiles.
//!
//! The limits on tiles and on reach are kept here for every format but the snapshot. Memory is made sure of
//! before it is used, so a file that is too large is an error and does not end the program.

use super::{Fault, REACH};
use crate::life::tree::MOST_PLANES;
use crate::life::{Cell, Pattern, TILE, Tile, planes_of};
use rustc_hash::FxHashMap;

/// Twice the tiles of a 65,536 x 65,536 board: about 1.4 GiB.
pub const MOST_TILES: u64 = if cfg!(fuzzing) { 1 << 8 } else { 1 << 23 };
/// Memory is made sure of for this many tiles at a time, and for sorting all so far.
const RESERVE_STEP: usize = 1 << 17;

/// A run of this many cells is drawn last, once it is known that there are not too many such.
const LONG_RUN: i64 = 16 * TILE;

#[derive(Default)]
pub struct PatternBuilder {
    tiles: FxHashMap<(usize, Cell), Box<Tile>>,
    /// The first cell of the latest word, and its planes, which are not in `tiles` yet.
    start: Cell,
    word: [u32; MOST_PLANES],
    /// The tiles that the memory is known to be there for, beyond the first step.
    reserved: usize,
    long_runs: LongRuns,
}

#[derive(Default)]
struct LongRuns {
    runs: Vec<(Cell, i64, u8)>,
    /// The fewest tiles that they take: in the rows of tiles before the last, in the last, and in its last row of cells.
    tiles: [u64; 3],
}

impl LongRuns {
    #[cold]
    fn add(&mut self, (x, y): Cell, length: i64, state: u8) -> Result<(), Fault> {
        let last = self.runs.last().map_or(y, |&((_, y), ..)| y);
        let [above, band, row] = &mut self.tiles;
        if y.div_euclid(TILE) != last.div_euclid(TILE) {
            *above += std::mem::take(band);
        }
        *row = if y == last { *row } else { 0 } + (length / TILE).min(MOST_TILES as i64 + 1) as u64;
        *band = (*row).max(*band);
        if *above + *band > MOST_TILES {
            return Err(Fault::TooManyTiles(MOST_TILES));
        }
        self.runs.try_reserve(1).map_err(|_| Fault::Memory)?;
        self.runs.push(((x, y), length, state));
        Ok(())
    }
}

impl PatternBuilder {
    /// Gives a state to a run of cells that have none.
    #[inline]
    pub fn draw(&mut self, start: Cell, length: i64, state: u8) -> Result<(), Fault> {
        within_reach(start.0 + length)?;
        if state > 0 && length >= LONG_RUN {
            self.long_runs.add(start, length, state)
        } else {
            self.draw_now(start, length, state)
        }
    }

    #[inline]
    fn draw_now(&mut self, (mut x, y): Cell, length: i64, state: u8) -> Result<(), Fault> {
        let end = x + length;
        while state > 0 && x < end {
            let bit = x.rem_euclid(TILE);
            if self.start != (x - bit, y) {
                self.flush_word()?;
                self.start = (x - bit, y);
            }
            let bits = (end - x).min(TILE - bit);
            planes_of(state).for_each(|plane| self.word[plane] |= u32::MAX >> (TILE - bits) << bit);
            x += bits;
        }
        Ok(())
    }

    /// Adds 32 cells of one plane, the first of which is on the lattice of tiles.
    #[inline]
    pub fn add_word(&mut self, plane: usize, (x, y): Cell, bits: u32) -> Result<(), Fault> {
        if bits != 0 {
            let row = y.rem_euclid(TILE);
            self.tiles.entry((plane, (x, y - row))).or_default()[row as usize] |= bits;
        }
        if self.tiles.len() > (MOST_TILES as usize).min(self.reserved + RESERVE_STEP) {
            self.reserve_more()
        } else {
            Ok(())
        }
    }

    /// A failed allocation would end the program, and the open board with it.
    #[cold]
    fn reserve_more(&mut self) -> Result<(), Fault> {
        if self.tiles.len() as u64 > MOST_TILES {
            return Err(Fault::TooManyTiles(MOST_TILES));
        }
        self.reserved += RESERVE_STEP;
        let mut probe = Vec::<u8>::new();
        let reserved = self
            .tiles
            .try_reserve(RESERVE_STEP)
            .and_then(|()| probe.try_reserve_exact(256 * RESERVE_STEP + 128 * self.reserved));
        std::hint::black_box(probe);
        reserved.map_err(|_| Fault::Memory)
    }

    fn flush_word(&mut self) -> Result<(), Fault> {
        let word = std::mem::take(&mut self.word).into_iter().enumerate();
        word.filter(|&(_, bits)| bits != 0)
            .try_for_each(|(plane, bits)| self.add_word(plane, self.start, bits))
    }

    pub fn finish(mut self) -> Result<Pattern, Fault> {
        let runs = std::mem::take(&mut self.long_runs.runs);
        runs.into_iter().try_for_each(|(start, length, state)| self.draw_now(start, length, state))?;
        self.flush_word()?;
        Ok(Pattern::of_tiles(self.tiles.into_iter().map(|((plane, corner), tile)| (plane, corner, tile))))
    }
}

pub fn within_reach(coordinate: i64) -> Result<i64, Fault> {
    if (-REACH..=REACH).contains(&coordinate) { Ok(coordinate) } else { Err(Fault::TooFar) }
}
