//! Makes an engine of any kind with cells on it: from cells at rest, or from another engine.
//!
//! A tree goes from HashLife to HashLife without being listed, and anything else goes a band at a time, so no
//! whole copy of a board is ever held beside the two engines.

use super::dense::DenseEngine;
use super::{Engine, EngineError, Factory, Memory};
use crate::base::Progress;
use crate::life::{Cells, Change, Paint, Restating, World};

impl Factory {
    /// An engine with these cells, each laid over the last.
    pub fn start(
        &self,
        world: &World,
        layers: &[Cells],
        memory: &Memory,
        progress: &Progress,
    ) -> Result<Box<dyn Engine>, EngineError> {
        let Self::HashLife(hashlife) = self else {
            return Ok(Box::new(DenseEngine::start(self, world.clone(), layers, memory, progress)?));
        };
        let mut engine = hashlife.create(world.clone(), memory)?;
        layers
            .iter()
            .try_for_each(|cells| engine.change(&Change::Paint(cells.clone(), Paint::Set), progress))?;
        Ok(Box::new(engine))
    }

    /// An engine with the cells of another, in the states that they get under the rule of `world`.
    pub fn copy_of(
        &self,
        source: &mut dyn Engine,
        world: World,
        memory: &Memory,
        progress: &Progress,
    ) -> Result<Box<dyn Engine>, EngineError> {
        let bounds = source.summary()?.bounds;
        let restating = Restating::between(&source.world().rule, &world.rule);
        if let Some(mut tree) = bounds.as_ref().map(|life| source.tree(life, progress)).transpose()?.flatten()
        {
            tree.restate(&restating)?;
            return self.start(&world, &[tree], memory, progress);
        }
        let mut engine: Box<dyn Engine> = match self {
            Self::HashLife(hashlife) => Box::new(hashlife.create(world, memory)?),
            _ => Box::new(DenseEngine::empty(self, world, bounds.as_ref(), memory)?),
        };
        source.read(bounds.as_slice(), progress, &mut |mut cells| {
            cells.restate(&restating)?;
            engine.change(&Change::Paint(cells, Paint::Set), &progress.part())
        })?;
        Ok(engine)
    }
}
