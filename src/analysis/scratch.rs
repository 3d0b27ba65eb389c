//! A few cells that are stepped apart from any board, on the CPU engine.
//!
//! It is how a selection, a paste or an object is advanced, and how its phases are found. Under a rule that
//! strobes, cells mean the same only every other generation, so there a step is two.

use crate::base::Progress;
use crate::engine::{Cpu, Engine, EngineError, Factory, Memory, Pace, advance_exactly, read_near};
use crate::life::{Cell, Pattern, Point, Rule, World};

/// The search for a cycle ends when its phases have this many cells in all.
const MOST_PHASE_CELLS: u64 = 1 << 20;

/// The fewest generations by which some cells can be advanced while the rest of their board stays.
pub fn least_step(rule: &Rule) -> u64 {
    1 + u64::from(rule.strobes())
}

pub struct Scratch(Box<dyn Engine>);

/// A shape that comes back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// Where they are, from the first on, each a `least_step` after the last.
    pub phases: Vec<Pattern>,
    pub period: u64,
    pub shift: Cell,
}

impl Scratch {
    pub fn new(world: &World, cells: Pattern) -> Result<Self, EngineError> {
        let factory = Factory::Cpu(Cpu::best());
        factory.start(world, &[cells.into()], &Memory::default(), &Progress::default()).map(Self)
    }

    pub fn engine(&mut self) -> &mut dyn Engine {
        &mut *self.0
    }

    /// The cells so many generations later.
    pub fn advance(&mut self, generations: u64, progress: &Progress) -> Result<Pattern, EngineError> {
        advance_exactly(self.engine(), generations, Pace::FREE, progress)?;
        let life = self.0.summary()?.bounds;
        read_near(self.engine(), life.as_slice(), &Point::ORIGIN)
    }
}

impl Cycle {
    /// That of some cells, if they come back to their very shape within so many generations.
    pub fn of(
        world: &World,
        cells: &Pattern,
        most: u64,
        progress: &Progress,
    ) -> Result<Option<Self>, EngineError> {
        let Some(start) = cells.bounds() else { return Ok(None) };
        let step = least_step(&world.rule);
        let mut scratch = Scratch::new(world, cells.clone())?;
        let mut phases = vec![cells.clone()];
        let mut listed = 0;
        for period in (step..=most).step_by(step as usize) {
            let next = scratch.advance(step, progress)?;
            listed += next.population();
            let Some(life) = next.bounds().filter(|_| listed <= MOST_PHASE_CELLS) else { break };
            let shift = (life.left - start.left, life.top - start.top);
            let is_same_way_up = world.is_upside_down(shift) == world.is_upside_down((0, 0));
            if life.size() == start.size() && is_same_way_up && cells.clone().shifted(shift) == next {
                return Ok(Some(Self { phases, period, shift }));
            }
            phases.push(next);
        }
        Ok(None)
    }
}
