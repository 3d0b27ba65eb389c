//! What the reference says that the compared cells should be.
//!
//! For a check of every cell it runs a board of its own from the start. For a sampled check it predicts
//! each window from that window's light cone before every pass, which proves the windows and nothing
//! between them.

use super::samples;
use crate::base::Progress;
use crate::engine::dense::{Dense, reach_of_pass};
use crate::engine::reference::{ensure_reference_holds, new_reference};
use crate::engine::{Check, Claim, EngineError, Last, Memory, reference_area};
use crate::life::{Edges, Edit, Grid, Paint, Pattern, Rect, Reference, World};

pub struct Oracle {
    /// The compared cells. No two windows overlap. On an unbounded grid, samples follow the life.
    windows: Vec<Rect>,
    /// The reference for a check of every cell, which runs on by itself. Samples instead start
    /// each pass from the engine's cells, so that their light cones stay small.
    whole: Option<WholeBoard>,
    check: Check,
    pub last: Last,
}

/// It keeps its own box around the life, so that a fault in an engine's box is no fault of both.
struct WholeBoard {
    reference: Reference,
    area: Rect,
    most_cells: u64,
    claim: Claim,
}

impl WholeBoard {
    fn new(world: &World, start: &Edit, most_cells: u64, memory: &Memory) -> Result<Self, EngineError> {
        let area = reference_area(world, start.cells.bounds());
        ensure_reference_holds(area)?;
        let claim = memory.claim(Reference::bytes_for(area))?;
        let mut reference = new_reference(World { area, ..world.clone() })?;
        reference.edit(start);
        Ok(Self { reference, area, most_cells: most_cells.max(area.size().cells() as u64), claim })
    }

    fn advance(&mut self, generations: u64, progress: &Progress) -> Result<Pattern, EngineError> {
        let mut cells = Pattern::default();
        run(&mut self.reference, generations, self.area, &mut cells, progress)?;
        let world = self.reference.world.clone();
        let next = Edit { cells, paint: Paint::Set };
        let reach = next.cells.bounds().map(|life| world.grid.room(life.grown(reach_of_pass(&world.rule))));
        if reach.is_some_and(|reach| !self.area.encloses(reach)) {
            *self = Self::new(&world, &next, self.most_cells, self.claim.memory())?;
        }
        Ok(next.cells)
    }
}

/// Steps a reference, and adds the live cells of `window` to `cells`.
fn run(
    reference: &mut Reference,
    generations: u64,
    window: Rect,
    cells: &mut Pattern,
    progress: &Progress,
) -> Result<(), EngineError> {
    let reach = i64::from(reference.world.rule.reach());
    for left in (0..generations as i64).rev() {
        progress.check()?;
        reference.step_within(window.grown(left * reach));
    }
    reference.read_into(window, cells);
    Ok(())
}

impl Oracle {
    /// An oracle for the engine's present board, and the live cells that are in its windows now.
    pub fn new(
        engine: &mut dyn Dense,
        check: Check,
        memory: &Memory,
    ) -> Result<(Self, Pattern), EngineError> {
        let world = engine.world().clone();
        let mut oracle = Self { windows: vec![world.area], whole: None, check, last: Last::default() };
        match check.samples {
            Some(count) => oracle.sample(engine, count)?,
            None => ensure_reference_holds(reference_area(&world, engine.bounds()?))?,
        }
        let start = Edit { cells: engine.read(&oracle.windows)?, paint: Paint::Set };
        oracle.whole =
            check.samples.is_none().then(|| WholeBoard::new(&world, &start, 0, memory)).transpose()?;
        Ok((oracle, start.cells))
    }

    /// An oracle for just these windows.
    pub fn of_windows(windows: Vec<Rect>) -> Self {
        Self {
            windows,
            whole: None,
            check: Check { generations: 0, samples: None, flip: None },
            last: Last::default(),
        }
    }

    fn sample(&mut self, engine: &mut dyn Dense, count: u32) -> Result<(), EngineError> {
        let life = engine.bounds()?;
        let planted = self.check.flip.map(|flip| flip.cell);
        let board = reference_area(
            engine.world(),
            life.into_iter().chain(planted.map(Rect::of_cell)).reduce(Rect::union),
        );
        self.windows = samples::windows(board, &engine.shards(), life, count, planted);
        Ok(())
    }

    pub fn cells_compared(&self) -> u64 {
        let sampled = || self.windows.iter().map(|window| window.size().cells() as u64).sum();
        self.whole.as_ref().map_or_else(sampled, |whole| whole.most_cells)
    }

    pub fn windows(&self) -> &[Rect] {
        &self.windows
    }

    /// Starts again from the engine's present board.
    pub fn restart(&mut self, engine: &mut dyn Dense) -> Result<(), EngineError> {
        let old = self.whole.take().map(|whole| (whole.most_cells, whole.claim.memory().clone()));
        if let Some((most_cells, memory)) = old {
            let start = Edit { cells: engine.read(&self.windows)?, paint: Paint::Set };
            self.whole = Some(WholeBoard::new(engine.world(), &start, most_cells, &memory)?);
        }
        Ok(())
    }

    /// The live cells of the windows, `generations` after the engine's present board.
    pub fn predict(
        &mut self,
        engine: &mut dyn Dense,
        generations: u64,
        progress: &Progress,
    ) -> Result<Pattern, EngineError> {
        if let Some(whole) = &mut self.whole {
            return whole.advance(generations, progress);
        }
        if let Some(count) = self.check.samples.filter(|_| !engine.world().grid.is_bounded()) {
            self.sample(engine, count)?;
        }
        let mut expected = Pattern::default();

        // Only cells within its light cone can reach a window. A cone's own edges are dead,
        // which is either true or too far away to matter.
        let world = engine.world().clone();
        let reach = generations as i64 * i64::from(world.rule.reach());
        let cone = |window: &Rect| match (window.grown(reach), world.edges()) {
            (cone, Edges::Dead) => cone.intersection(world.area).unwrap_or(*window),
            (cone, _) => cone,
        };
        for windows in self.windows.chunks(256) {
            let parts: Vec<Rect> = windows
                .iter()
                .flat_map(|window| world.seen_through(cone(window)))
                .map(|(part, _)| part)
                .collect();
            let before = engine.read(&parts)?;
            for window in windows {
                let grid = Grid::Bounded(cone(window).size(), Edges::Dead);
                let mut reference = new_reference(World { grid, area: cone(window), ..world.clone() })?;
                for (part, placement) in world.seen_through(cone(window)) {
                    reference.edit(&Edit { cells: before.within(part).placed(placement), paint: Paint::Set });
                }
                run(&mut reference, generations, *window, &mut expected, progress)?;
            }
        }
        Ok(expected)
    }
}
