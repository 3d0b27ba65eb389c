//! Gathers the cells that a reader finds, in any order.

use super::{Fault, REACH};
use crate::life::{Cell, Pattern, TILE, Tile, planes_of};
use rustc_hash::FxHashMap;

/// Twice the tiles of a 65,536 x 65,536 board: about 1.4 GiB.
pub const MOST_TILES: usize = if cfg!(fuzzing) { 1 << 8 } else { 1 << 23 };
/// Memory is made sure of for this many tiles at a time, and for sorting all so far.
const GRANT: usize = 1 << 17;

/// A run of this many cells is drawn last, once it is known that there are not too many such.
const LONG_RUN: i64 = 16 * TILE;
/// The planes of 256 states.
pub const MOST_PLANES: usize = 9;

#[derive(Default)]
pub struct Pen {
    tiles: FxHashMap<(usize, Cell), Box<Tile>>,
    /// The first cell of the latest word, and its planes, which are not in `tiles` yet.
    start: Cell,
    word: [u32; MOST_PLANES],
    /// The tiles that the memory is known to be there for, beyond the first grant.
    granted: usize,
    long_runs: LongRuns,
}

#[derive(Default)]
struct LongRuns {
    runs: Vec<(Cell, i64, u8)>,
    /// The fewest tiles that they take: in the rows of tiles before the last, in the last, and in its last row of cells.
    tiles: [usize; 3],
}

impl LongRuns {
    #[cold]
    fn add(&mut self, (x, y): Cell, length: i64, state: u8) -> Result<(), Fault> {
        let (last, [above, band, row]) = (self.runs.last().map_or(y, |&((_, y), ..)| y), &mut self.tiles);
        if y.div_euclid(TILE) != last.div_euclid(TILE) {
            *above += std::mem::take(band);
        }
        *row = if y == last { *row } else { 0 } + (length / TILE).min(MOST_TILES as i64 + 1) as usize;
        *band = (*row).max(*band);
        if *above + *band > MOST_TILES {
            return Err(Fault::TooManyTiles(MOST_TILES));
        }
        self.runs.try_reserve(1).map_err(|_| Fault::Memory)?;
        self.runs.push(((x, y), length, state));
        Ok(())
    }
}

impl Pen {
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
                self.lift()?;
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
        if self.tiles.len() > MOST_TILES.min(self.granted + GRANT) { self.ask_for_more() } else { Ok(()) }
    }

    /// A failed allocation would end the program, and the open board with it.
    #[cold]
    fn ask_for_more(&mut self) -> Result<(), Fault> {
        if self.tiles.len() > MOST_TILES {
            return Err(Fault::TooManyTiles(MOST_TILES));
        }
        self.granted += GRANT;
        let mut probe = Vec::<u8>::new();
        let granted = self
            .tiles
            .try_reserve(GRANT)
            .and_then(|()| probe.try_reserve_exact(256 * GRANT + 128 * self.granted));
        std::hint::black_box(probe);
        granted.map_err(|_| Fault::Memory)
    }

    fn lift(&mut self) -> Result<(), Fault> {
        let word = std::mem::take(&mut self.word).into_iter().enumerate();
        word.filter(|&(_, bits)| bits != 0)
            .try_for_each(|(plane, bits)| self.add_word(plane, self.start, bits))
    }

    pub fn finish(mut self) -> Result<Pattern, Fault> {
        let runs = std::mem::take(&mut self.long_runs.runs);
        runs.into_iter().try_for_each(|(start, length, state)| self.draw_now(start, length, state))?;
        self.lift()?;
        Ok(Pattern::of_tiles(self.tiles.into_iter().map(|((plane, corner), tile)| (plane, corner, tile))))
    }
}

pub fn within_reach(coordinate: i64) -> Result<i64, Fault> {
    if (-REACH..=REACH).contains(&coordinate) { Ok(coordinate) } else { Err(Fault::TooFar) }
}
