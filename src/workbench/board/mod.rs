//! A board in use: an engine, its generation, and the plan that it started from.

mod changes;
mod save;
mod settling;
mod steering;
#[cfg(test)]
mod tests;

pub use changes::{Change, Fill};
pub use save::{Save, write_snapshot};
pub use settling::Settled;
pub use steering::OPEN_ENDED;

use super::{Error, Plan, Recipe, Source};
use crate::engine::gpu::Gpu;
use crate::engine::verify::{Check, Report, spot_check, verify};
use crate::engine::{
    Cpu, Engine, EngineChoice, EngineError, Hardware, LONGEST_PASS, LostEngine, Machine, Stride, Watch,
    ensure_host_has,
};
use crate::formats::PatternFile;

use crate::life::{Grid, Rect, Rule, World};
use settling::{Origin, Settling};
use std::sync::Arc;
use std::time::{Duration, Instant};
use steering::Review;

/// How long `run` steps between looks at whether it was cancelled.
const SLICE: Duration = Duration::from_millis(100);

/// How a board is to be stepped.
#[derive(Clone)]
pub struct Setup {
    pub hardware: Hardware,
    pub choice: EngineChoice,
    /// Whether regions may sleep and cycles be skipped.
    pub skip: bool,
    /// Whether the board is asked for a few generations at a time, with no end in sight.
    pub is_played: bool,
}

impl Setup {
    pub fn new(hardware: Hardware, choice: EngineChoice) -> Self {
        Self { hardware, choice, skip: true, is_played: false }
    }

    pub fn for_play(hardware: Hardware, choice: EngineChoice) -> Self {
        Self { is_played: true, ..Self::new(hardware, choice) }
    }

    /// A new engine with a plan's board. If that is too large for the machine that `auto` chose, the
    /// other may hold it: the CPU engine needs less for a sparse board, and the GPU for a thin one.
    fn start(
        &self,
        plan: &Plan,
        machine: Machine,
        watch: &Watch,
    ) -> Result<(Machine, Box<dyn Engine>), EngineError> {
        let stands_in = self.choice == EngineChoice::Gpu && machine.gpu().is_none();
        let may_change = self.choice == EngineChoice::Auto || stands_in;
        let error = match plan.start_on(&machine, self.hardware.limit, watch) {
            Err(error) if may_change && error.is_lack_of_room() => error,
            engine => return Ok((machine, engine?)),
        };
        let needs_less = |gpu: &Gpu| plan.bytes_on(&Machine::Gpu(gpu.clone())) < plan.bytes_on(&machine);
        let other = match machine {
            Machine::Gpu(_) => Machine::Cpu(Cpu::best()),
            _ if stands_in || self.hardware.adapter().is_ok_and(needs_less) => {
                self.hardware.await_gpu_for(&plan.load(OPEN_ENDED), watch)?
            }
            _ => return Err(error),
        };
        plan.start_on(&other, self.hardware.limit, watch).map(|engine| (other, engine))
    }
}

pub struct Board {
    engine: Box<dyn Engine>,
    machine: Machine,
    setup: Setup,
    plan: Arc<Plan>,
    /// Whether the board still follows from the plan alone.
    is_as_planned: bool,
    /// Whether its cells have gone with their device.
    is_gone: bool,
    generation: u128,
    settling: Settling,
    review: Review,
    notices: Vec<String>,
}

impl Board {
    /// A board that is expected to run for about this many `generations`.
    pub fn new(setup: Setup, mut plan: Plan, generations: f64, watch: &Watch) -> Result<Self, Error> {
        let notices = std::mem::take(&mut plan.notices);
        Ok(Self { notices, ..Self::start(setup, Arc::new(plan), generations, watch)? })
    }

    /// The same of a board that was going on like this before the plan.
    pub fn after_unseen_past(
        setup: Setup,
        plan: Plan,
        generations: f64,
        watch: &Watch,
    ) -> Result<Self, Error> {
        let mut board = Self::new(setup, plan, generations, watch)?;
        board.settling.has_unseen_past = true;
        Ok(board)
    }

    /// The same from a plan that is shared, and that may be from the middle of a history.
    pub fn resume(setup: Setup, plan: Arc<Plan>, is_first: bool, watch: &Watch) -> Result<Self, Error> {
        let mut board = Self::start(setup, plan, OPEN_ENDED, watch)?;
        board.settling.has_unseen_past = !is_first;
        Ok(board)
    }

    fn start(setup: Setup, plan: Arc<Plan>, generations: f64, watch: &Watch) -> Result<Self, Error> {
        let machine = setup.hardware.machine(setup.choice, &plan.load(generations), None)?;
        let (machine, mut engine) = setup.start(&plan, machine, watch)?;
        engine.advance(0, Stride { skip: setup.skip, ..Stride::LONGEST }, Duration::ZERO)?;
        Ok(Self {
            settling: Settling::new(&*engine, plan.generation),
            review: Review::after(Duration::ZERO),
            notices: Vec::new(),
            generation: plan.generation,
            is_as_planned: true,
            is_gone: false,
            plan,
            engine,
            machine,
            setup,
        })
    }

    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    pub fn world(&self) -> World {
        *self.engine.world()
    }

    pub fn generation(&self) -> u128 {
        self.generation
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// For looking. Changes go through the board, which keeps count of them.
    pub fn engine(&mut self) -> &mut dyn Engine {
        &mut *self.engine
    }

    /// What the user should be told and has not been yet.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices.extend(self.setup.hardware.take_notices());
        // What a lost device does to a search is not worth telling.
        let trouble =
            self.settling.trouble.take().filter(|_| !self.machine.gpu().is_some_and(Gpu::proves_lost));
        self.notices.extend(trouble.map(|cause| format!("a cycle cannot be proven or skipped: {cause}")));
        std::mem::take(&mut self.notices)
    }

    /// Drops those that are about the cells, which the user has had before if this is a replay.
    pub fn forget_notices(&mut self) {
        self.notices.clear();
    }

    /// The cycle that the board is known to be in, after waiting up to `patience` for an inquiry
    /// that is under way to end.
    pub fn settled(&mut self, patience: Duration) -> Option<Settled> {
        let start = Instant::now();
        self.settling.listen(Duration::ZERO);
        while self.is_inquiring() && start.elapsed() < patience {
            self.settling.listen(patience.saturating_sub(start.elapsed()));
        }
        self.settling.settled()
    }

    /// Whether `settled` may have news without the board advancing.
    pub fn is_inquiring(&self) -> bool {
        self.settling.is_inquiring()
    }

    /// For the engines that it is moved to or made again on.
    pub fn set_setup(&mut self, setup: Setup) {
        self.setup = setup;
    }

    /// Drops all that it holds of a lost device, so that a new one can be opened. From then on it
    /// refuses everything, and has to be replaced.
    pub fn let_go_of_device(&mut self) {
        self.engine = Box::new(LostEngine(self.world()));
        self.machine = Machine::Cpu(Cpu::best());
        self.settling = Settling::new(&*self.engine, self.generation);
        self.setup.hardware = self.setup.hardware.afresh();
        self.is_gone = true;
    }

    pub fn is_gone(&self) -> bool {
        self.is_gone
    }

    pub fn set_skipping(&mut self, skip: bool) {
        self.setup.skip = skip;
    }

    /// The present cells on another grid. On a bounded one they are centred if they would overhang,
    /// and refused if they cannot fit.
    pub fn recipe_on(&mut self, rule: Rule, grid: Grid) -> Result<Recipe, Error> {
        ensure_host_has(self.engine.bytes(), 0)?;
        let file = PatternFile {
            cells: self.engine.read(&[self.world().area])?,
            position: Some((0, 0)),
            generation: self.generation,
            comments: self.plan.comments.clone(),
            warnings: self.plan.warnings.clone(),
            ..PatternFile::default()
        };
        let source = Source { name: self.plan.name.clone(), file, home: None };
        Ok(Recipe { rule: Some((rule, Some(grid))), ..Recipe::of(source) })
    }

    /// Advances one pass of this length, and checks some of it within `life` against the reference.
    pub fn spot_check(&mut self, pass: u32, life: Rect, dice: &mut fastrand::Rng) -> Result<Report, Error> {
        let report =
            spot_check(&mut *self.engine, Stride { generations: pass, skip: self.setup.skip }, life, dice)?;
        self.generation += u128::from(report.generations);
        Ok(report)
    }

    /// Whether `approach` can get to a generation: one ahead, or one within a known cycle.
    pub fn can_reach(&mut self, target: u128) -> bool {
        target >= self.generation || self.way_round(target).is_some()
    }

    /// If a cycle leads to `target`, where that cycle starts, and the steps that are left to take.
    fn way_round(&mut self, target: u128) -> Option<(u128, u128)> {
        let cycle = self.settled(Duration::ZERO).filter(|_| self.setup.skip)?;
        Some((cycle.generation, cycle.steps(self.generation, target)?))
    }

    /// Steps as `Engine::advance` does, in passes of `pass`, and looks out for a cycle.
    pub fn advance(&mut self, generations: u64, pass: u32, mut budget: Duration) -> Result<u64, Error> {
        let stride = Stride { generations: pass, skip: self.setup.skip };
        if stride.skip {
            let (plan, machine, limit) = (&self.plan, &self.machine, self.setup.hardware.limit);
            self.settling.listen(Duration::ZERO);
            self.settling.look(&mut *self.engine, self.generation, || {
                let (plan, machine) = (Arc::clone(plan), machine.clone());
                self.is_as_planned
                    .then(|| Box::new(move |watch: &Watch| plan.start_on(&machine, limit, watch)) as Origin)
            });
            budget = budget.min(self.settling.patience());
        }
        let done = match self.with_room(|board| board.engine.advance(generations, stride, budget)) {
            Err(cause) if cause.is_lack_of_room() => {
                return Err(Error::Stopped {
                    generation: self.generation,
                    cause: cause.into(),
                    saved_as: None,
                });
            }
            done => done?,
        };
        self.generation += u128::from(done);
        self.steer(done, generations - done);
        Ok(done)
    }

    /// Gets closer to a generation that it `can_reach`, for about `budget`, and returns whether it is there.
    pub fn approach(&mut self, target: u128, budget: Duration) -> Result<bool, Error> {
        if self.settling.is_worth_waiting(target.saturating_sub(self.generation)) {
            self.settling.listen(budget);
            return Ok(false);
        }
        let mut left = target.saturating_sub(self.generation);
        if let Some((start, steps)) = self.way_round(target) {
            left = steps;
            // Near the start of the cycle, the board may have to take some of its steps before it can go back.
            if target - start >= steps {
                self.generation = target - steps;
            }
        }
        if left > 0 {
            // The one short pass comes first, since at the end it would wake all that has settled.
            let short = left % u128::from(LONGEST_PASS);
            let generations = if short > 0 { short } else { left };
            self.advance(generations.try_into().unwrap_or(u64::MAX), LONGEST_PASS, budget)?;
        }
        Ok(self.generation == target)
    }

    /// Advances exactly `generations`, unless cancelled.
    pub fn run(&mut self, generations: u64, watch: &Watch) -> Result<(), Error> {
        let start = self.generation;
        while !self.approach(start + u128::from(generations), SLICE)? {
            watch.check()?;
            watch.report((self.generation - start) as u64, generations);
        }
        Ok(())
    }

    /// Checks a board that has not moved yet, and first that it was filled as planned.
    pub fn verify(&mut self, check: Check, watch: &Watch) -> Result<Report, Error> {
        let report = verify(&mut *self.engine, check, Some(&|areas| self.plan.cells_in(areas)), watch)?;
        self.generation += u128::from(report.generations);
        Ok(report)
    }
}
