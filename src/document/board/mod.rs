//! A board in use: an engine, its generation, and the plan that it started from.
//!
//! All steps and changes go through `Board`, so the generation is always that of the cells. On the way it
//! looks out for a `cycle`, and once one is proven it gets to any later generation in less than a period.

mod course;
mod cycle;
mod part;
#[cfg(test)]
mod tests;

pub use course::{Course, Rerun};
pub use cycle::Settled;
pub use part::is_small;

use super::files::{Subject, fits_seal};
use super::{Error, Notice, Plan};
use crate::analysis::{Verdict, check_in_passing, verify};
use crate::base::{Progress, greatest_number};
use crate::engine::gpu::Gpu;
use crate::engine::{Check, Engine, EngineError, OPEN_ENDED, Setup, Stepper};
use crate::formats::{MOST_TILES, Provenance};
use crate::life::Restating;
use crate::life::{Change, Region, World};
use cycle::{CycleTracker, Origin};
use dashu_int::UBig;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How long `run` steps between looks at whether it was cancelled.
const SLICE: Duration = Duration::from_millis(100);

/// HashLife loses nothing by stopping, so it is looked at more often.
const TREE_SLICE: Duration = Duration::from_millis(40);

pub struct Board {
    stepper: Stepper,
    plan: Arc<Plan>,
    /// Whether the board still follows from the plan alone.
    is_as_planned: bool,
    generation: UBig,
    cycles: CycleTracker,
    notices: Vec<Notice>,
}

impl Board {
    /// A board that is expected to run for about this many `generations`. It has all of the setup's
    /// limit on memory to itself.
    pub fn new(setup: Setup, mut plan: Plan, generations: f64, progress: &Progress) -> Result<Self, Error> {
        let notices = std::mem::take(&mut plan.notices);
        let setup = Setup { memory: setup.memory.afresh(), ..setup };
        let seal = plan.seal.take();
        let mut board = Self { notices, ..Self::start(setup, Arc::new(plan), generations, progress)? };
        if let Some(seal) = seal
            && !fits_seal(board.engine(), seal)?
        {
            Arc::make_mut(&mut Arc::make_mut(&mut board.plan).about).provenance = Provenance::Unknown;
        }
        Ok(board)
    }

    /// The same of a board that was going on like this before the plan.
    pub fn after_unseen_past(
        setup: Setup,
        plan: Plan,
        generations: f64,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let mut board = Self::new(setup, plan, generations, progress)?;
        board.cycles.has_unseen_past = true;
        Ok(board)
    }

    /// Makes a board again, from a plan that may be from the middle of its history.
    pub fn resume(setup: Setup, plan: Arc<Plan>, is_first: bool, progress: &Progress) -> Result<Self, Error> {
        let mut board = Self::start(setup, plan, OPEN_ENDED, progress)?;
        board.cycles.has_unseen_past = !is_first;
        Ok(board)
    }

    fn start(setup: Setup, plan: Arc<Plan>, generations: f64, progress: &Progress) -> Result<Self, Error> {
        let stepper =
            Stepper::start(setup, &plan.world, &plan.layers, generations, progress).map_err(|error| {
                match error {
                    EngineError::Source(cause) => {
                        EngineError::Source(format!("{}: {cause}", plan.about.name))
                    }
                    error => error,
                }
            })?;
        Ok(Self {
            cycles: CycleTracker::new(stepper.bytes(), plan.generation.clone()),
            notices: Vec::new(),
            generation: plan.generation.clone(),
            is_as_planned: true,
            plan,
            stepper,
        })
    }

    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    pub fn world(&self) -> &World {
        self.stepper.world()
    }

    pub fn generation(&self) -> &UBig {
        &self.generation
    }

    pub fn stepper(&self) -> &Stepper {
        &self.stepper
    }

    /// For choosing its engine and copying it. Steps and changes go through the board.
    pub fn stepper_mut(&mut self) -> &mut Stepper {
        &mut self.stepper
    }

    pub fn setup(&self) -> &Setup {
        &self.stepper.setup
    }

    /// The device that holds its cells, if one does.
    pub fn gpu(&self) -> Option<&Gpu> {
        self.stepper.factory().gpu()
    }

    /// For looking.
    pub fn engine(&mut self) -> &mut dyn Engine {
        self.stepper.engine()
    }

    /// For writing. Only a history knows whether it has been edited.
    pub fn subject(&mut self) -> Subject<'_> {
        Subject {
            engine: self.stepper.engine(),
            generation: &self.generation,
            about: &self.plan.about,
            comments: &self.plan.about.comments,
            is_edited: false,
        }
    }

    /// An independent copy, on the same engine.
    pub fn fork(&mut self, progress: &Progress) -> Result<Self, Error> {
        let stepper = self.stepper.fork(progress)?;
        Ok(Self {
            cycles: CycleTracker::new(stepper.bytes(), self.generation.clone()),
            notices: Vec::new(),
            generation: self.generation.clone(),
            is_as_planned: false,
            plan: Arc::clone(&self.plan),
            stepper,
        })
    }

    /// A copy of the engine for something that can do without, unless memory is short.
    pub fn spare_copy(&mut self) -> Option<Box<dyn Engine>> {
        // A fork of a tree takes no memory.
        let can_spare = self.stepper.is_tree() || self.setup().memory.can_spare(self.stepper.bytes());
        can_spare.then(|| self.engine().fork(&Progress::default()).ok())?
    }

    /// What the user should be told and has not been yet.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.notices.extend(self.stepper.setup.hardware.take_notices().into_iter().map(Notice::Engine));
        // What a lost device does to a search is not worth telling.
        let trouble = self.cycles.trouble.take().filter(|_| !self.has_lost_its_device());
        self.notices.extend(trouble.map(Notice::NoCycle));
        std::mem::take(&mut self.notices)
    }

    /// Drops those that are about the cells, which the user has had before if this is a replay.
    pub fn forget_notices(&mut self) {
        self.notices.clear();
    }

    /// As `Stepper::adopt`, with a notice if the board has to stay on another engine than the chosen one.
    pub fn adopt(&mut self, setup: &Setup, progress: &Progress) -> Result<(), Error> {
        match self.stepper.adopt(setup, progress) {
            Err(error) if error != EngineError::Cancelled => self.notices.push(Notice::BackToAuto(error)),
            outcome => outcome?,
        }
        Ok(())
    }

    /// Whether something has just failed because the device is lost. This may wait for the device.
    pub fn has_lost_its_device(&self) -> bool {
        self.gpu().is_some_and(Gpu::proves_lost)
    }

    /// Drops its cells, every copy of them, and all that it holds of their device. From then on it
    /// refuses everything, and has to be replaced.
    pub fn release(&mut self) {
        self.stepper.release();
        self.restart_search();
    }

    pub fn is_released(&self) -> bool {
        self.stepper.is_released()
    }

    /// Drops what it keeps to find a cycle.
    pub fn restart_search(&mut self) {
        self.cycles = CycleTracker::new(self.stepper.bytes(), self.generation.clone());
        self.is_as_planned = false;
    }

    /// The cycle that the board is known to be in, after waiting up to `patience` for a proof
    /// that is under way to end.
    pub fn settled(&mut self, patience: Duration) -> Option<Settled> {
        let start = Instant::now();
        self.cycles.listen(Duration::ZERO);
        while self.is_proving_cycle() && start.elapsed() < patience {
            self.cycles.listen(patience.saturating_sub(start.elapsed()));
        }
        self.cycles.settled()
    }

    /// Whether `settled` may have news without the board advancing.
    pub fn is_proving_cycle(&self) -> bool {
        self.cycles.is_proving()
    }

    /// The tight bounds of the cells in a region.
    pub fn bounds_within(&mut self, region: &Region, progress: &Progress) -> Result<Option<Region>, Error> {
        let life = self.engine().summary()?.bounds;
        let Some(part) = life.as_ref().and_then(|life| life.intersection(region)) else { return Ok(None) };
        if life.as_ref() == Some(&part) {
            return Ok(life);
        }
        let mut parts = Vec::new();
        self.engine().read(&[part], progress, &mut |cells| {
            parts.extend(cells.extent().bounds);
            Ok(())
        })?;
        Ok(Region::around_all(parts))
    }

    /// As `Engine::change`.
    pub fn change(&mut self, change: &Change, progress: &Progress) -> Result<(), Error> {
        let fewer_states = match change {
            Change::Rule { rule, .. } if !Restating::between(&self.world().rule, rule).changes_nothing() => {
                Some(rule)
            }
            _ => None,
        };
        let before = fewer_states.map(|_| self.engine().summary()).transpose()?;
        // First, since the search holds copies whose memory the change may need.
        self.restart_search();
        self.stepper.change(change, progress)?;
        if let Some((rule, before)) = fewer_states.zip(before) {
            let emptied = before.population - self.engine().summary()?.population;
            self.notices.extend(Notice::of_emptied(emptied, rule));
        }
        Ok(())
    }

    /// Steps as `Stepper::advance` does, and looks out for a cycle.
    pub fn advance(
        &mut self,
        generations: &UBig,
        step: Option<u32>,
        mut time: Duration,
    ) -> Result<UBig, Error> {
        let room = greatest_number() - (&self.generation).min(greatest_number());
        if room.is_zero() && !generations.is_zero() {
            return Err(Error::Invalid("the generation is at its limit of 1,000 digits".into()));
        }
        let generations = generations.min(&room);
        // HashLife gets through a cycle without knowing of it.
        if self.setup().skip && !self.stepper.is_tree() {
            let origin = self.is_as_planned.then(|| Origin::new(&self.plan, &self.stepper));
            let may_copy = self.setup().memory.can_spare(self.stepper.bytes());
            self.cycles.look(self.stepper.engine(), &self.generation, may_copy, origin);
            time = time.min(self.cycles.patience());
        }
        if self.stepper.is_tree() {
            time = time.min(TREE_SLICE);
        }
        let mut outcome = self.stepper.advance(generations, step, time);
        if outcome.as_ref().is_err_and(EngineError::is_out_of_space) && self.cycles.drop_copies() {
            outcome = self.stepper.advance(generations, step, time);
        }
        let done = outcome.map_err(|cause| match cause.is_out_of_space() {
            true => {
                Error::Stopped { generation: self.generation.clone(), cause: cause.into(), saved_as: None }
            }
            false => cause.into(),
        })?;
        self.generation += &done;
        Ok(done)
    }

    /// Whether `approach` can get to a generation: one ahead, or one within a known cycle.
    pub fn can_reach(&mut self, target: &UBig) -> bool {
        *target >= self.generation || self.way_round(target).is_some()
    }

    /// If a cycle leads to `target`, where that cycle starts, and the steps that are left to take.
    fn way_round(&mut self, target: &UBig) -> Option<(UBig, UBig)> {
        let cycle = self.settled(Duration::ZERO).filter(|_| self.setup().skip)?;
        let steps = cycle.steps(&self.generation, target)?;
        Some((cycle.generation, steps.into()))
    }

    /// Gets closer to a generation that it `can_reach`, for about this `time`, and returns whether it is there.
    pub fn approach(&mut self, target: &UBig, time: Duration) -> Result<bool, Error> {
        let mut left = distance(&self.generation, target);
        if self.cycles.is_worth_waiting(&left) {
            self.cycles.listen(time);
            return Ok(false);
        }
        if let Some((start, steps)) = self.way_round(target) {
            // Near the start of the cycle, the board may have to take some of its steps before it can go back.
            if target - start >= steps {
                self.generation = target - &steps;
            }
            left = steps;
        }
        if !left.is_zero() {
            self.advance(&left, None, time)?;
        }
        Ok(self.generation == *target)
    }

    /// Advances exactly `generations`, unless cancelled.
    pub fn run(&mut self, generations: impl Into<UBig>, progress: &Progress) -> Result<(), Error> {
        self.run_to(&(&self.generation + generations.into()), progress)
    }

    /// The same to a generation that it `can_reach`.
    pub fn run_to(&mut self, target: &UBig, progress: &Progress) -> Result<(), Error> {
        let start = self.generation.clone();
        while !self.approach(target, SLICE)? {
            progress.check()?;
            self.report_way(&start, target, progress);
        }
        Ok(())
    }

    /// Reports how far the board has come from one generation to another.
    pub fn report_way(&self, start: &UBig, target: &UBig, progress: &Progress) {
        progress.report_big(&distance(start, &self.generation), &distance(start, target));
    }

    /// Checks a board that has not moved yet, and first that it was filled as planned.
    pub fn verify(&mut self, check: Check, progress: &Progress) -> Result<Verdict, Error> {
        // A tree that is too large to list has only its windows compared.
        let expected = Some(&self.plan.layers[..])
            .filter(|_| !self.stepper.is_tree() || self.plan.tiles(false) <= MOST_TILES);
        let verdict = verify(&mut self.stepper, self.generation.clone(), check, expected, progress)?;
        self.generation = verdict.end();
        Ok(verdict)
    }

    /// Advances one step of play, and checks some of it within `life` against the reference.
    pub fn check_in_passing(
        &mut self,
        step: u32,
        life: &Region,
        rng: &mut fastrand::Rng,
    ) -> Result<Verdict, Error> {
        let verdict = check_in_passing(&mut self.stepper, self.generation.clone(), step, life, rng)?;
        self.generation = verdict.end();
        Ok(verdict)
    }
}

/// The generations from one to another, or none if that is earlier.
fn distance(from: &UBig, to: &UBig) -> UBig {
    if to > from { to - from } else { UBig::ZERO }
}
