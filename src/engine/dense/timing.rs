//! Times an engine on a soup, for the benchmark and for choosing between engines and kernels.
//!
//! Skipping is off, so the figure is of cells that were really computed. A run is doubled until it is long
//! enough to time, so a slow engine takes no longer over it than a fast one.

use super::{Factory, Stride};
use crate::base::Progress;
use crate::engine::{EngineError, Memory};
use crate::life::{Edges, Rule, Size, Soup, World};
use std::time::{Duration, Instant};

/// How long some generations of a board took.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub size: Size,
    pub generations: u64,
    pub took: Duration,
}

impl Timing {
    pub fn cells_per_second(&self) -> f64 {
        self.size.cells() as f64 * self.generations as f64 / self.took.as_secs_f64().max(1e-9)
    }

    /// Doubles a run of `first` generations until it takes half of `long_enough`.
    pub(in crate::engine) fn of(
        size: Size,
        first: u64,
        long_enough: Duration,
        mut run: impl FnMut(u64) -> Result<(), EngineError>,
    ) -> Result<Self, EngineError> {
        let mut generations = first;
        loop {
            let start = Instant::now();
            run(generations)?;
            if 2 * start.elapsed() >= long_enough {
                return Ok(Self { size, generations, took: start.elapsed() });
            }
            generations *= 2;
        }
    }
}

/// Times a rule on a half-full torus, without skipping, after one pass that gets any compiling done.
pub fn time_soup(
    factory: &Factory,
    rule: Rule,
    size: Size,
    long_enough: Duration,
    progress: &Progress,
) -> Result<Timing, EngineError> {
    let world = World::bounded(rule, size, Edges::Torus);
    let stride = Stride { skip: false, ..Stride::LONGEST };
    let mut engine = factory.create(world.clone(), None, &Memory::default())?;
    engine.fill(Soup::half_full(), world.area, &progress.part())?;
    let mut run = |generations| super::advance_by(&mut *engine, generations, stride, progress);
    run(stride.generations.into())?;
    Timing::of(size, stride.generations.into(), long_enough, run)
}
