//! Moves a board from one engine to another, when the user or `auto` wants it.

use super::Board;
use crate::engine::{Cpu, EngineChoice, EngineError, Load, Machine, Watch};
use crate::workbench::Error;
use std::time::{Duration, Instant};

/// `auto` thinks again this often, but for no more than one part in `REVIEW_SHARE` of the time.
const REVIEW_INTERVAL: Duration = Duration::from_secs(1);
const REVIEW_SHARE: u32 = 20;

/// A move has to pay for itself within this many seconds at the present speed.
const HORIZON_SECONDS: f64 = 60.0;

/// The generations that a board is taken to have ahead of it when nobody has said.
pub const OPEN_ENDED: f64 = 1e6;

/// When `auto` last thought about a board, and when it will again.
pub(super) struct Review {
    last: Instant,
    next: Instant,
    /// The generations stepped since.
    generations: u64,
}

impl Review {
    pub fn after(cost: Duration) -> Self {
        let last = Instant::now();
        Self { last, next: last + REVIEW_INTERVAL.max(REVIEW_SHARE * cost), generations: 0 }
    }
}

impl Board {
    /// Carries on with another engine. If that fails, the board stays where it is.
    pub fn choose_engine(&mut self, choice: EngineChoice, watch: &Watch) -> Result<(), Error> {
        self.move_for(choice, OPEN_ENDED, watch)?;
        self.setup.choice = choice;
        Ok(())
    }

    /// Whether the CPU engine steps it while the GPU's kernels are compiled.
    pub fn awaits_kernels(&self) -> bool {
        let world = self.world();
        self.is_on_cpu_for_now()
            || (self.setup.choice == EngineChoice::Auto
                && self.setup.hardware.is_preparing(world.rule, world.grid))
    }

    fn is_on_cpu_for_now(&self) -> bool {
        self.setup.choice == EngineChoice::Gpu && self.machine.gpu().is_none() && !self.is_gone
    }

    /// Moves to the GPU that the user has chosen, once its kernels are there. If that fails, `auto` takes over.
    pub fn catch_up_with_choice(&mut self, watch: &Watch) -> Result<(), Error> {
        let world = self.world();
        if self.is_on_cpu_for_now() && !self.setup.hardware.is_preparing(world.rule, world.grid) {
            self.move_for(EngineChoice::Gpu, OPEN_ENDED, watch)
                .inspect_err(|_| self.setup.choice = EngineChoice::Auto)?;
        }
        Ok(())
    }

    /// Lets `auto` move the board, which has just advanced by `done` and has `left` to go.
    pub(super) fn steer(&mut self, done: u64, left: u64) {
        let now = Instant::now();
        self.review.generations += done;
        if self.setup.choice == EngineChoice::Auto && now >= self.review.next {
            let rate = self.review.generations as f64 / (now - self.review.last).as_secs_f64();
            let may_move = matches!(self.machine, Machine::Gpu(_)) || !self.setup.hardware.lacks_fast_gpu();
            let left = if self.setup.is_played { f64::INFINITY } else { left as f64 };
            let generations = left.min(rate * HORIZON_SECONDS);
            if may_move && let Err(error) = self.move_for(EngineChoice::Auto, generations, &Watch::default())
            {
                log::info!("the board stays on the {}: {error}", self.machine.title());
            }
            self.review = Review::after(now.elapsed());
        }
    }

    /// Does `work`. If the GPU that `auto` chose has no room for it, it is done on the CPU.
    pub(super) fn with_room<T>(
        &mut self,
        work: impl Fn(&mut Self) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        let may_move = self.setup.choice == EngineChoice::Auto && matches!(self.machine, Machine::Gpu(_));
        match work(self) {
            Err(error) if may_move && error.is_lack_of_room() => {
                self.move_to(Machine::Cpu(Cpu::best()), &Watch::default())?;
                work(self)
            }
            outcome => outcome,
        }
    }

    fn move_for(&mut self, choice: EngineChoice, generations: f64, watch: &Watch) -> Result<(), EngineError> {
        let load = Load::of(&mut *self.engine, generations)?;
        self.move_to(self.setup.hardware.machine(choice, &load, Some(&self.machine))?, watch)
    }

    fn move_to(&mut self, machine: Machine, watch: &Watch) -> Result<(), EngineError> {
        machine.adopt(&mut self.engine, &mut self.machine, self.setup.hardware.limit, watch)
    }
}
