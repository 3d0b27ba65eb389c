//! What it costs to count every generation, as a measurement does.
//!
//! A young soup is stepped one generation at a time, and then again with its population and bounds taken after each.

use crate::base::Progress;
use crate::engine::{EngineError, EngineKind, Factory, Memory, Pace, advance_exactly};
use crate::life::{Cells, Edges, Grid, Rule, Size, Soup, World};
use std::hint::black_box;
use std::time::{Duration, Instant};

#[derive(Clone, Debug)]
pub struct Counting {
    pub engine: &'static str,
    pub side: u64,
    pub generations: u64,
    /// Without the counts, and with them.
    pub took: [Duration; 2],
}

/// For up to `most` generations, or as many as take the time of `each`.
pub fn time_counting(
    factory: &Factory,
    side: u64,
    most: u64,
    each: Duration,
    progress: &Progress,
) -> Result<Counting, EngineError> {
    let size = Size::square(side);
    let grid = if factory.kind() == EngineKind::HashLife {
        Grid::Unbounded
    } else {
        Grid::Bounded(size, Edges::Torus)
    };
    let time = |most: u64, patience: Duration, counts: bool| {
        let soup = Cells::soup(Soup::half_full(), size.centred());
        let mut engine =
            factory.start(&World::new(Rule::LIFE, grid), &[soup], &Memory::default(), progress)?;
        // The first of each may have to compile something.
        advance_exactly(&mut *engine, 1u8, Pace::FREE, progress)?;
        engine.summary()?;
        let start = Instant::now();
        let mut done = 0;
        while done == 0 || (done < most && start.elapsed() < patience) {
            advance_exactly(&mut *engine, 1u8, Pace::FREE, progress)?;
            black_box(counts.then(|| engine.summary()).transpose()?);
            done += 1;
        }
        Ok::<_, EngineError>((done, start.elapsed()))
    };
    let (generations, stepped) = time(most, each, false)?;
    let (_, counted) = time(generations, Duration::MAX, true)?;
    Ok(Counting { engine: factory.kind().listing().name, side, generations, took: [stepped, counted] })
}
