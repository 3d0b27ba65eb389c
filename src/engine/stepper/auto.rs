//! The moves that `auto` makes by itself while a board steps.
//!
//! A review may take it from one dense engine to the other, a race between those and HashLife, and a refusal to
//! an engine that has the room. None of them changes a cell, and one that fails leaves the board where it was.

use super::Stepper;
use crate::base::Progress;
use crate::engine::choice::has_rival;
use crate::engine::race::{Reason, Standing};
use crate::engine::{Cpu, Engine, EngineChoice, EngineError, Factory, Pace, Workload};
use crate::life::tree::Tree;
use crate::life::{Grid, Region};
use dashu_int::UBig;
use std::time::Instant;

/// A move in play has to pay for itself within this time.
const PLAY_SECONDS: f64 = 10.0;

/// What a lost race on HashLife takes for each byte of a dense board. A sparse one counts as so many bytes for
/// each live cell. With more than the most, the copy alone would hold the board up for a second.
const SECONDS_PER_BYTE: f64 = 1e-7;
const BYTES_PER_CELL: f64 = 8.0;
const MOST_RACED_BYTES: f64 = (1 << 26) as f64;

/// The same on a dense engine, for each square of a tree.
const SECONDS_PER_SQUARE: f64 = 1e-4;

/// The most tiles a second that a dense engine is hoped to step, counting those that sleep.
const BEST_TILES_PER_SECOND: f64 = 3e8;

impl Stepper {
    /// Lets `auto` move the board, which was last `asked` for so many generations and has `left` to go.
    pub(super) fn reconsider(&mut self, asked: f64, left: f64) {
        let start = Instant::now();
        let present = self.factory.kind();
        if has_rival(&self.setup.hardware, present)
            && let Err(error) = self.move_if_it_pays(asked, left)
        {
            log::info!("the board stays on the {}: {error}", present.listing().title);
        }
        if self.factory.kind() == present {
            self.review.close(start);
        }
    }

    fn move_if_it_pays(&mut self, asked: f64, left: f64) -> Result<(), EngineError> {
        let horizon = self.review.horizon();
        let generations = if self.setup.is_played { horizon } else { horizon.min(left) };
        let workload = Workload { per_call: asked, ..self.workload(generations)? };
        let timing = self.review.take_timing(&workload);
        #[cfg(test)]
        let timing = timing.filter(|_| !self.setup.hardware.is_unchecked);
        if let Some((timed, seconds)) = timing {
            self.experience.note_timing(self.factory.kind(), timed, seconds);
        }
        let factory = self.factory_for(EngineChoice::Auto, &workload)?;
        if factory.kind() == self.factory.kind() { Ok(()) } else { self.leave_for(factory) }
    }

    /// A move of `auto`'s own, which it remembers whether or not it succeeds.
    fn leave_for(&mut self, factory: Factory) -> Result<(), EngineError> {
        let [from, to] = [&self.factory, &factory].map(Factory::kind);
        let stay = self.review.stay();
        self.remake(factory, self.world().clone(), &Progress::default())
            .inspect_err(|_| self.experience.note_refusal(to))?;
        self.experience.note_leaving(from, stay);
        Ok(())
    }

    /// Starts a race if one is due, gives the copy its turn, and moves the board if that has won.
    pub(super) fn race(&mut self, asked: &UBig, done: &UBig, pace: Pace) -> Result<(), EngineError> {
        let left = if self.setup.is_played && pace.step.is_some() {
            PLAY_SECONDS * self.races.rate().max(1.0)
        } else {
            (asked - done).to_f64().value()
        };
        if let Some(budget) = self.races.budget(left, self.is_tree()) {
            let start = Instant::now();
            let copy = match self.rival(budget, left)? {
                Some(factory) => Some((self.rival_on(&factory)?, factory)),
                None => None,
            };
            self.races.begin(copy, budget, start);
        }
        if let Standing::Won(factory) = self.races.turn(asked, left, pace)? {
            self.remake(factory, self.world().clone(), &Progress::default())?;
        }
        Ok(())
    }

    /// Under a tight limit, HashLife's results give way to the copy.
    fn rival_on(&mut self, factory: &Factory) -> Result<Box<dyn Engine>, EngineError> {
        let world = self.world().clone();
        let progress = Progress::default();
        match self.copy_on(factory, world.clone(), &progress) {
            Err(error) if error.is_out_of_space() && self.is_tree() => {
                self.engine = self.copy_in_place_of_store(&self.factory.clone(), &world, &progress)?;
                self.copy_on(factory, world, &progress)
            }
            copy => copy,
        }
    }

    /// The engine of the other kind, unless a copy on it would cost too much or has no hope.
    fn rival(&mut self, budget: f64, left: f64) -> Result<Option<Factory>, EngineError> {
        if !self.is_tree() {
            let bytes = (self.bytes() as f64)
                .min(BYTES_PER_CELL * self.engine.summary()?.population.to_f64().value());
            let is_cheap = bytes <= MOST_RACED_BYTES
                && self.races.can_afford(bytes * SECONDS_PER_BYTE, left)
                && self.setup.memory.can_spare(self.bytes());
            return Ok(is_cheap.then(|| self.setup.hardware.hashlife()));
        }
        let has_hope =
            |tiles: f64| self.races.would_leave_tree_for(BEST_TILES_PER_SECOND / tiles.max(100.0), left);
        if !has_hope(0.0) {
            return Ok(None);
        }
        let Some(life) = self.engine.summary()?.bounds.filter(Region::is_near) else { return Ok(None) };
        let cells = self.engine.tree(&life, &Progress::default())?.unwrap_or_default();
        let is_worth_it = |tree: &Tree| {
            has_hope(tree.tiles() as f64) && tree.squares() as f64 * SECONDS_PER_SQUARE <= budget
        };
        // No adapter is opened for a race. A review takes the board on to the GPU if that is faster still.
        Ok(cells.as_tree().is_some_and(is_worth_it).then(|| Factory::Cpu(Cpu::best())))
    }

    /// Does `work`, and once more if `fall_back` finds a way round its failure.
    pub(super) fn with_fallback<T>(
        &mut self,
        work: impl Fn(&mut dyn Engine) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        loop {
            match work(&mut *self.engine) {
                Err(error) => self.fall_back(error)?,
                outcome => return outcome,
            }
        }
    }

    /// Under `auto`, memory is taken back from a race, a board that outgrows the GPU or HashLife goes to the CPU
    /// engine, and one that no dense engine can take goes to HashLife. Any other error is returned.
    pub(super) fn fall_back(&mut self, error: EngineError) -> Result<(), EngineError> {
        if self.setup.choice != EngineChoice::Auto {
            Err(error)
        } else if error.is_out_of_space() && self.races.call_off() {
            self.races.failed();
            Ok(())
        } else if error.is_out_of_space() && self.factory.gpu().is_some() {
            self.leave_for(Factory::Cpu(Cpu::best()))
        } else if error.is_out_of_space() && self.is_tree() && self.races.reason != Reason::TooLarge {
            self.remake(Factory::Cpu(Cpu::best()), self.world().clone(), &Progress::default())
                .map_err(|_| error)?;
            self.races.reason = Reason::Smaller;
            Ok(())
        } else if error.wants_tree() && self.world().grid == Grid::Unbounded && !self.is_tree() {
            self.remake(self.setup.hardware.hashlife(), self.world().clone(), &Progress::default())?;
            self.races.reason = Reason::TooLarge;
            Ok(())
        } else {
            Err(error)
        }
    }
}
