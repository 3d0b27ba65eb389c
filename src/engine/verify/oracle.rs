//! What the reference says that the compared cells should be.

use super::{Check, samples};
use crate::engine::reference::new_reference;
use crate::engine::{Engine, EngineError, Watch};
use crate::life::{Edges, Edit, Paint, Pattern, Rect, Reference};

pub struct Oracle {
    /// The compared cells. No two windows overlap.
    windows: Vec<Rect>,
    /// The reference for a check of every cell, which runs on by itself. Samples instead start
    /// each pass from the engine's cells, so that their light cones stay small.
    whole: Option<Reference>,
}

impl Oracle {
    /// An oracle for the engine's present board, and the live cells that are in its windows now.
    pub fn new(engine: &mut dyn Engine, check: Check) -> Result<(Self, Pattern), EngineError> {
        let world = *engine.world();
        let mut oracle = match check.samples {
            None => Self {
                windows: vec![world.area],
                whole: Some(new_reference(world.rule, world.area, world.edges())?),
            },
            Some(count) => {
                let life = engine.census()?.bounds;
                let windows = samples::windows(
                    world.area,
                    &engine.shards(),
                    life,
                    count,
                    check.flip.map(|flip| flip.cell),
                );
                Self { windows, whole: None }
            }
        };
        let cells = oracle.restart(engine)?;
        Ok((oracle, cells))
    }

    pub fn windows(&self) -> &[Rect] {
        &self.windows
    }

    /// Starts again from the engine's present board, and returns the live cells of the windows.
    pub fn restart(&mut self, engine: &mut dyn Engine) -> Result<Pattern, EngineError> {
        let start = Edit { cells: engine.read(&self.windows)?, paint: Paint::Set };
        if let Some(reference) = &mut self.whole {
            reference.clear();
            reference.edit(&start);
        }
        Ok(start.cells)
    }

    /// The live cells of the windows, `generations` after the engine's present board.
    pub fn predict(
        &mut self,
        engine: &mut dyn Engine,
        generations: u64,
        watch: &Watch,
    ) -> Result<Pattern, EngineError> {
        let mut expected = Pattern::default();
        let mut run = |reference: &mut Reference, window: Rect| {
            for _ in 0..generations {
                watch.check()?;
                reference.step();
            }
            reference.read_into(window, &mut expected);
            Ok(())
        };
        if let Some(reference) = &mut self.whole {
            run(reference, self.windows[0])?;
            return Ok(expected);
        }

        // Only cells within `generations` of a window can reach it. A cone's own edges are dead,
        // which is either true or too far away to matter.
        let world = *engine.world();
        let cone = |window: &Rect| match (window.grown(generations as i64), world.edges()) {
            (cone, Edges::Torus) => cone,
            (cone, Edges::Dead) => cone.intersection(world.area).unwrap_or(*window),
        };
        for windows in self.windows.chunks(256) {
            let parts: Vec<Rect> = windows
                .iter()
                .flat_map(|window| world.seen_through(cone(window)))
                .map(|(part, _)| part)
                .collect();
            let before = engine.read(&parts)?;
            for window in windows {
                let mut reference = new_reference(world.rule, cone(window), Edges::Dead)?;
                for (part, shift) in world.seen_through(cone(window)) {
                    reference.edit(&Edit { cells: before.within(part).shifted(shift), paint: Paint::Set });
                }
                run(&mut reference, *window)?;
            }
        }
        Ok(expected)
    }
}
