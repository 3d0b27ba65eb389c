//! An engine, and the choice that keeps it the right one.
//!
//! A board above this room is a `Stepper`. It starts on the engine that is chosen for its cells, and is
//! moved to another when the user or `auto` wants that, when a rule needs a kernel that is not compiled
//! yet, or when it outgrows its engine. A move that fails leaves it where it was.

mod as_engine;
mod auto;

use super::choice::choose;
use super::experience::Experience;
use super::gpu::Gpu;
use super::lost::LostEngine;
use super::race::{Races, Reason};
use super::review::Review;
use super::{Cpu, Engine, EngineChoice, EngineError, EngineKind, Factory, OPEN_ENDED, Pace, Setup, Workload};
use crate::base::Progress;
use crate::life::Restating;
use crate::life::{Cells, Change, Form, Grid, Paint, Rule, World};
use dashu_int::UBig;
use std::time::{Duration, Instant};

pub struct Stepper {
    engine: Box<dyn Engine>,
    factory: Factory,
    /// A change of it holds for the engines that the board is moved to from then on.
    pub setup: Setup,
    review: Review,
    experience: Experience,
    races: Races,
    is_released: bool,
}

impl Stepper {
    /// A board with these cells, which is expected to run for about this many `generations`.
    ///
    /// If it is too large for the engine that `auto` chose, the other may hold it: the CPU engine needs
    /// less for a sparse board, and the GPU for a thin one.
    pub fn start(
        mut setup: Setup,
        world: &World,
        layers: &[Cells],
        generations: f64,
        progress: &Progress,
    ) -> Result<Self, EngineError> {
        let mut workload = Workload::of_cells(world, layers, setup.skip, generations);
        workload.memory_limit = setup.memory.limit();
        workload.suits_tree &= setup.allows_tree_in(world);
        let mut reason = if workload.suits_tree { Reason::Regular } else { Reason::Untried };
        let experience = Experience::default();
        let mut factory = choose(&setup.hardware, setup.choice, &workload, None, &experience)?;
        let stands_in = setup.choice == EngineChoice::GPU && factory.gpu().is_none();
        let may_change = setup.choice == EngineChoice::Auto || stands_in;
        let mut engine = match factory.start(world, layers, &setup.memory, progress) {
            Err(error)
                if error.wants_tree()
                    && setup.choice == EngineChoice::Auto
                    && world.grid == Grid::Unbounded
                    && world.rule.suits_hashlife() =>
            {
                factory = setup.hardware.hashlife();
                reason = Reason::TooLarge;
                factory.start(world, layers, &setup.memory, progress)?
            }
            Err(error) if may_change && error.is_out_of_space() && factory.kind() != EngineKind::HashLife => {
                let bytes_on = |factory: &Factory| factory.bytes_for(world, workload.life());
                let needs_less = |gpu: &Gpu| bytes_on(&Factory::Gpu(gpu.clone())) < bytes_on(&factory);
                factory = match factory {
                    Factory::Gpu(_) => Factory::Cpu(Cpu::best()),
                    _ if stands_in || setup.hardware.adapter().is_ok_and(needs_less) => setup
                        .hardware
                        .await_gpu_for(&Workload { generations: OPEN_ENDED, ..workload }, progress)?,
                    _ => return Err(error),
                };
                factory.start(world, layers, &setup.memory, progress)?
            }
            engine => engine?,
        };
        engine.advance(&UBig::ZERO, Pace { skip: setup.skip, step: None }, Duration::ZERO)?;
        setup.has_been_tree |= factory.kind() == EngineKind::HashLife;
        let races = Races::new(reason);
        Ok(Self {
            engine,
            factory,
            setup,
            review: Review::on_arrival(),
            experience,
            races,
            is_released: false,
        })
    }

    pub fn world(&self) -> &World {
        self.engine.world()
    }

    pub fn bytes(&self) -> u128 {
        self.engine.bytes()
    }

    /// What made the present engine.
    pub fn factory(&self) -> &Factory {
        &self.factory
    }

    /// Whether it is on HashLife.
    pub fn is_tree(&self) -> bool {
        self.factory.kind() == EngineKind::HashLife
    }

    /// Why it is on its engine.
    pub fn reason(&self) -> Reason {
        match self.setup.choice {
            EngineChoice::Only(_) => Reason::Chosen,
            EngineChoice::Auto if self.setup.allows_tree_in(self.world()) => self.races.reason,
            EngineChoice::Auto if self.is_tree() => Reason::TooLarge,
            EngineChoice::Auto => Reason::NoTree,
        }
    }

    /// For looking. Steps and changes go through the stepper, which may move the board for them.
    pub fn engine(&mut self) -> &mut dyn Engine {
        &mut *self.engine
    }

    /// An independent copy, on the same engine.
    pub fn fork(&mut self, progress: &Progress) -> Result<Self, EngineError> {
        let engine = self.engine.fork(progress)?;
        Ok(Self {
            engine,
            factory: self.factory.clone(),
            setup: self.setup.clone(),
            review: Review::on_arrival(),
            experience: self.experience.clone(),
            races: Races::new(self.races.reason),
            is_released: false,
        })
    }

    /// Drops the cells, and with them all that is held of their device. From then on it refuses everything.
    pub fn release(&mut self) {
        self.engine = Box::new(LostEngine(self.world().clone()));
        self.factory = Factory::Cpu(Cpu::best());
        self.races.call_off();
        self.is_released = true;
    }

    pub fn is_released(&self) -> bool {
        self.is_released
    }

    /// `Engine::advance`, after which `auto` may move the board.
    pub fn advance(
        &mut self,
        generations: &UBig,
        step: Option<u32>,
        time: Duration,
    ) -> Result<UBig, EngineError> {
        let pace = Pace { skip: self.setup.skip, step };
        let may_race = self.setup.choice == EngineChoice::Auto && self.setup.allows_tree_in(self.world());
        let time = if may_race { time.min(self.races.patience()) } else { time };
        let (done, took) = self.with_fallback(|engine| {
            let start = Instant::now();
            Ok((engine.advance(generations, pace, time)?, start.elapsed()))
        })?;
        let asked = generations.to_f64().value();
        self.review.count(asked, done.to_f64().value(), took);
        self.races.count(&done, took);
        if !may_race {
            self.races.call_off();
        } else if done < *generations
            && let Err(error) = self.race(generations, &done, pace)
        {
            log::info!("a race with HashLife has failed: {error}");
            self.races.failed();
        }
        // A move in mid-pass would throw that pass away.
        if self.setup.choice == EngineChoice::Auto && !done.is_zero() && self.review.is_due() {
            self.reconsider(asked, (generations - &done).to_f64().value());
        }
        Ok(done)
    }

    /// `Engine::change`, on another engine if this one cannot make it.
    pub fn change(&mut self, change: &Change, progress: &Progress) -> Result<(), EngineError> {
        self.races.edited();
        match change {
            Change::Rule { rule, is_odd } => {
                if *rule != self.world().rule {
                    self.experience = Experience::default();
                    self.races = Races::new(self.races.reason);
                    self.review = Review::on_arrival();
                }
                match self.factory.gpu() {
                    Some(_) => self.set_rule_from_gpu(rule, *is_odd, progress),
                    None if self.is_tree()
                        && !rule.suits_hashlife()
                        && self.setup.choice == EngineChoice::Auto =>
                    {
                        let world = World { rule: rule.clone(), is_odd: *is_odd, ..self.world().clone() };
                        self.remake(Factory::Cpu(Cpu::best()), world, progress)
                    }
                    None => match self.engine.change(change, progress) {
                        Err(error) if error.is_out_of_space() && self.is_tree() => {
                            let world = World { rule: rule.clone(), is_odd: *is_odd, ..self.world().clone() };
                            self.remake(self.factory.clone(), world, progress)
                        }
                        outcome => outcome,
                    },
                }
            }
            // This one may fail half way, and cannot be made again from the start.
            Change::Paint(cells, Paint::Flip) if !matches!(cells.form, Form::Tiles(_)) => {
                match self.engine.change(change, progress) {
                    Err(error) if error.wants_tree() => {
                        self.fall_back(error).and_then(|()| self.engine.change(change, progress))
                    }
                    outcome => outcome,
                }
            }
            _ => self.with_fallback(|engine| engine.change(change, progress)),
        }
    }

    /// Carries on with another engine. The CPU engine stands in while a GPU's kernels are compiled.
    pub fn choose(&mut self, choice: EngineChoice, progress: &Progress) -> Result<(), EngineError> {
        self.races.call_off();
        self.move_for(choice, progress)?;
        self.setup.choice = choice;
        Ok(())
    }

    /// Goes back to the user's own setup after a replay. If the chosen engine cannot take the board, `auto` keeps it.
    pub fn adopt(&mut self, setup: &Setup, progress: &Progress) -> Result<(), EngineError> {
        self.setup.skip = setup.skip;
        self.setup.awaits_cycle = setup.awaits_cycle;
        let is_misplaced =
            self.setup.choice != setup.choice || (self.is_tree() && !self.setup.allows_tree_in(self.world()));
        if is_misplaced { self.choose(setup.choice, progress) } else { Ok(()) }
    }

    /// Whether it is kept off HashLife, which its past may need.
    pub fn is_kept_from_tree(&self) -> bool {
        let grid = self.world().grid;
        let is_free = self.is_tree()
            || (self.setup.choice == EngineChoice::Auto && self.setup.allows_tree_in(self.world()));
        self.setup.has_been_tree && grid == Grid::Unbounded && self.world().rule.suits_hashlife() && !is_free
    }

    /// Moves to this very engine, and waits for any kernels that it needs.
    pub fn insist_on(&mut self, kind: EngineKind, progress: &Progress) -> Result<(), EngineError> {
        if kind == EngineKind::Gpu {
            let workload = self.workload(OPEN_ENDED)?;
            self.setup.hardware.await_gpu_for(&workload, progress)?;
        }
        self.choose(EngineChoice::Only(kind), progress)
    }

    /// Whether the CPU engine steps it while the GPU's kernels are compiled.
    pub fn awaits_kernels(&self) -> bool {
        self.is_on_cpu_for_now() || (self.setup.choice == EngineChoice::Auto && self.is_preparing())
    }

    /// Moves to the GPU that the user has chosen, once its kernels are there. If that fails, `auto` takes over.
    pub fn catch_up_with_choice(&mut self, progress: &Progress) -> Result<(), EngineError> {
        if self.is_on_cpu_for_now() && !self.is_preparing() {
            self.move_for(EngineChoice::GPU, progress)
                .inspect_err(|_| self.setup.choice = EngineChoice::Auto)?;
        }
        Ok(())
    }

    fn is_preparing(&self) -> bool {
        self.setup.hardware.is_preparing(&self.world().rule, self.world().grid)
    }

    fn is_on_cpu_for_now(&self) -> bool {
        self.setup.choice == EngineChoice::GPU && self.factory.gpu().is_none() && !self.is_released
    }

    /// Each rule has a GPU kernel of its own, which has to be compiled and to pass its self-check.
    fn set_rule_from_gpu(
        &mut self,
        rule: &Rule,
        is_odd: bool,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let hardware = self.setup.hardware.clone();
        let workload = Workload { rule: rule.clone(), ..self.workload(OPEN_ENDED)? };
        let factory = self.factory_for(self.setup.choice, &workload)?;
        let is_auto = self.setup.choice == EngineChoice::Auto;
        let leaves_gpu = factory.gpu().is_none();
        let world = World { rule: rule.clone(), is_odd, ..self.world().clone() };
        let mut set_on = |factory: Factory| match factory.kernel_name(rule) == self.factory.kernel_name(rule)
        {
            true => self.engine.change(&Change::Rule { rule: rule.clone(), is_odd }, progress),
            false => self.remake(factory, world.clone(), progress),
        };
        match set_on(factory) {
            Err(error) if leaves_gpu && error.is_out_of_space() => {
                set_on(hardware.await_gpu_for(&workload, progress)?)
            }
            Err(error) if is_auto && error.is_out_of_space() => set_on(Factory::Cpu(Cpu::best())),
            outcome => outcome,
        }
    }

    fn workload(&mut self, generations: f64) -> Result<Workload, EngineError> {
        let workload = Workload::of(&mut *self.engine, self.setup.skip, generations)?;
        let suits_tree = self.is_tree() && self.setup.allows_tree_in(self.world());
        Ok(Workload { memory_limit: self.setup.memory.limit(), suits_tree, ..workload })
    }

    fn factory_for(&self, choice: EngineChoice, workload: &Workload) -> Result<Factory, EngineError> {
        choose(&self.setup.hardware, choice, workload, Some(&self.factory), &self.experience)
    }

    fn move_for(&mut self, choice: EngineChoice, progress: &Progress) -> Result<(), EngineError> {
        let workload = self.workload(OPEN_ENDED)?;
        let factory = self.factory_for(choice, &workload)?;
        if factory.kind() == self.factory.kind() {
            return Ok(());
        }
        match self.remake(factory, self.world().clone(), progress) {
            Err(error) if choice == EngineChoice::Auto && error.wants_tree() => Ok(()),
            outcome => outcome,
        }
    }

    fn copy_on(
        &mut self,
        factory: &Factory,
        world: World,
        progress: &Progress,
    ) -> Result<Box<dyn Engine>, EngineError> {
        factory.copy_of(&mut *self.engine, world, &self.setup.memory, progress)
    }

    /// The same of a tree whose results leave no room for a copy. They are dropped first, and the cells wait as a
    /// tree at rest. If this fails, the board is back on HashLife.
    fn copy_in_place_of_store(
        &mut self,
        factory: &Factory,
        world: &World,
        progress: &Progress,
    ) -> Result<Box<dyn Engine>, EngineError> {
        let own = self.world().clone();
        let cells = self.engine.tree(&own.grid.region(), progress)?.unwrap_or_default();
        let mut kept = cells.clone();
        kept.restate(&Restating::between(&own.rule, &world.rule))?;
        self.races.call_off();
        self.engine = Box::new(LostEngine(own.clone()));
        let memory = &self.setup.memory;
        factory.start(world, &[kept], memory, progress).or_else(|error| {
            // If a copy has taken the memory meanwhile, it is better to pass the limit than to lose the board.
            let spare = memory.afresh();
            let back =
                |memory| self.factory.start(&own, std::slice::from_ref(&cells), memory, &Progress::default());
            self.is_released = true;
            self.engine = back(memory).or_else(|_| back(&spare))?;
            self.is_released = false;
            Err(error)
        })
    }

    /// Puts the cells on a new engine, as far as the rule of `world` has their states.
    fn remake(&mut self, factory: Factory, world: World, progress: &Progress) -> Result<(), EngineError> {
        self.engine = match self.copy_on(&factory, world.clone(), progress) {
            Err(error) if error.is_out_of_space() && self.is_tree() => {
                self.copy_in_place_of_store(&factory, &world, progress)?
            }
            engine => engine?,
        };
        self.setup.has_been_tree |= factory.kind() == EngineKind::HashLife;
        if self.is_tree() != (factory.kind() == EngineKind::HashLife) {
            self.races.moved();
        }
        self.factory = factory;
        self.review = Review::on_arrival();
        Ok(())
    }
}
