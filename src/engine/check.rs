//! What a check of an engine against the reference is asked, and what it finds.
//!
//! Places here are machine integers, since a check covers only what the reference can hold.

use super::{EngineError, Pace};
use crate::base::{counted, grouped};
use crate::life::{Cell, Pattern, Rect, Region, World};
use dashu_int::UBig;
use std::sync::Arc;
use std::time::Duration;

/// Windows lie on a lattice of this size from the board's corner, so that none overlap.
pub const SAMPLE_SIDE: i64 = 64;

pub const MAX_SAMPLES: u32 = 100_000;

/// The room around the life on an unbounded grid, unless a generation can take it further than half of that.
const MARGIN: i64 = 64;

/// What to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Check {
    pub generations: u64,
    /// How many random windows to check besides the fixed ones. `None` checks every cell.
    pub samples: Option<u32>,
    pub flip: Option<Flip>,
}

/// A fault planted on the engine's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flip {
    pub cell: Cell,
    /// Generations from the start.
    pub after: u64,
}

/// What a check found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// Generations from the start to the end, or to the first difference.
    pub generations: u64,
    /// The distinct cells that each comparison covers. On an unbounded grid, where all of it is
    /// compared, the most that the reference has held.
    pub cells_compared: u64,
    /// How many of them were alive at the start. Samples of a sparse board may hold none.
    pub live_cells: u64,
    /// How many windows those lie in, if the check was sampled.
    pub windows: Option<usize>,
    pub mismatch: Option<Mismatch>,
    pub last: Arc<Last>,
}

impl Report {
    /// Which cells were compared, for a person.
    pub fn coverage(&self) -> String {
        let cells = counted(self.cells_compared, "cell");
        match self.windows {
            Some(windows) => {
                format!("{cells} ({} alive) in {}", grouped(self.live_cells), counted(windows, "window"))
            }
            None => format!("the whole board, {cells},"),
        }
    }
}

/// The compared cells that differ, in the first generation in which any does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The first in reading order.
    pub first: Cell,
    /// Occupied in the engine, but empty or in another state in the reference.
    pub extra: Pattern,
    /// Occupied in the reference only.
    pub missing: Pattern,
}

impl Mismatch {
    pub fn differing_cells(&self) -> u64 {
        self.extra.population() + self.missing.population()
    }

    pub(super) fn between(actual: &Pattern, expected: &Pattern) -> Option<Self> {
        if actual == expected {
            return None;
        }
        let wrong = actual.clone().difference(expected);
        let first = wrong.cells().min_by_key(|&(x, y)| (y, x))?;
        let extra: Pattern = wrong.cells().filter(|&cell| actual.contains(cell)).collect();
        Some(Self { first, missing: wrong.difference(&extra), extra })
    }
}

/// Tells what some regions of a board should hold.
pub type Start<'a> = &'a dyn Fn(&[Rect]) -> Result<Pattern, EngineError>;

/// The cells of the latest comparison, and the time that each side has taken in all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Last {
    /// The engine's, and the reference's.
    pub cells: [Pattern; 2],
    /// What was compared.
    pub windows: Vec<Rect>,
    pub took: [Duration; 2],
    pub generations: u64,
}

/// What a check of HashLife's remembered results has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Audit {
    /// The results that were put together again from those of their parts.
    pub results: u64,
    /// The small squares that the reference has stepped.
    pub squares: u64,
    /// The side and the generations of the first result that was wrong.
    pub wrong: Option<(UBig, UBig)>,
}

/// The two ways in which an engine is compared with the reference.
pub enum Comparison<'a> {
    /// Over many generations. With a `start`, the present board is compared with that first.
    Run { check: Check, start: Option<Start<'a>> },
    /// One step of play, in a few random windows. It takes milliseconds on any board.
    InPassing { pace: Pace, within: &'a Region, rng: &'a mut fastrand::Rng },
}

/// All of a bounded grid, or else some room around the life.
pub fn reference_area(world: &World, life: Option<Rect>) -> Rect {
    world
        .grid
        .room(life.unwrap_or(Rect::of_cell((0, 0))).grown(MARGIN.max(2 * i64::from(world.rule.reach()))))
}
