//! What the GPU engine expects a workload to cost.
//!
//! Its speed on a large soup is only one part of that. Every pass has a least time however little is
//! awake, every answer is a round trip, and sleeping cells are not free. On an unbounded grid it also has
//! to look at the bounds now and then, and to make new boxes.

use crate::engine::dense::{LONGEST_PASS, generations_to_rim};
use crate::engine::{Cost, Workload};
use crate::life::Size;
use serde::{Deserialize, Serialize};

/// About what it takes to open an adapter and compile its kernels, and to make a board on it.
const OPENING_SECONDS: f64 = 0.5;
const BOARD_SECONDS: f64 = 0.01;

/// A sleeping cell costs about this share of one that is awake.
const SLEEPING_SHARE: f64 = 1.0 / 64.0;

/// What it costs to count a cell, and to put it in a new box, in generations of it. All of a new box is
/// awake for two passes.
const COUNTING: f64 = 4.0;
const REGROWING: f64 = 2.0 * LONGEST_PASS as f64 + 8.0;

/// To allocate a new box, fill it and start on it takes about as long as this many round trips, at least.
const REGROWTH_TRIPS: f64 = 30.0;

/// For life that spreads as gliders do: how often the bounds are looked at, and a new box is made, in the
/// time that light would take to cross the margin.
const LOOKS: f64 = 2.0;
const REGROWTHS: f64 = 1.0 / 3.0;

/// A box of more cells than this, with fewer than one in `EMPTY` alive, is a waste of a GPU's memory.
const VAST: f64 = 1e9;
const EMPTY: f64 = 1e4;

/// A limit on memory has to hold this many of an unbounded board's boxes. Then the box can still double before
/// the next review, and leave room to move the board to the CPU engine.
const BOXES_IN_LIMIT: f64 = 4.0;

/// What an adapter takes however small the board is, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Latency {
    /// For a pass of the longest kind.
    pub pass: f64,
    /// To submit some work and hear that it is done.
    pub round_trip: f64,
}

impl Latency {
    /// No adapter does better.
    pub const LEAST: Self = Self { pass: 16e-6, round_trip: 50e-6 };

    pub fn least_of(self, other: Self) -> Self {
        Self { pass: self.pass.min(other.pass), round_trip: self.round_trip.min(other.round_trip) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct GpuSpeed {
    cells_per_second: f64,
    latency: Latency,
    to_start: f64,
}

impl GpuSpeed {
    /// The best that can be hoped of an adapter that has not been timed.
    pub const ENDLESS: Self =
        Self { cells_per_second: f64::INFINITY, latency: Latency::LEAST, to_start: OPENING_SECONDS };

    pub fn timed(cells_per_second: f64, latency: Latency) -> Self {
        Self { cells_per_second, latency, to_start: BOARD_SECONDS }
    }

    /// `None` for a board that it cannot hold, or should not.
    pub fn cost(self, workload: &Workload) -> Option<Cost> {
        let area = workload.stored_area();
        let stored = area.size().cells() as f64;
        // There are two buffers, with a bit for each cell in each plane.
        let bytes = stored * workload.rule.planes() as f64 / 4.0;
        let is_cramped = workload.memory_limit.is_some_and(|limit| bytes * BOXES_IN_LIMIT > limit as f64);
        if !Size::square(Size::MAX_SIDE).holds(area.size())
            || (is_cramped && !workload.grid.is_bounded())
            || (stored > VAST && workload.population * EMPTY < stored)
        {
            return None;
        }
        let Latency { pass, round_trip } = self.latency;
        let computed = if workload.skip { workload.computed() + SLEEPING_SHARE * stored } else { stored };
        let stepping = computed / self.cells_per_second + pass / f64::from(LONGEST_PASS);
        let answering = round_trip / workload.per_call.max(1.0);

        let look = 2.0 * round_trip + COUNTING * stored / self.cells_per_second;
        let regrowth = REGROWTH_TRIPS * round_trip + REGROWING * stored / self.cells_per_second;
        let margin = generations_to_rim(&workload.rule, workload.grid, area, workload.life()).max(1) as f64;
        let growing = (LOOKS * look + REGROWTHS * regrowth) / margin;
        Some(Cost { per_generation: stepping + answering + growing, to_start: self.to_start })
    }
}
