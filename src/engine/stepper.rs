//! An engine, and the choice that keeps it the right one.
//!
//! A board above this room is a `Stepper`. It starts on the engine that is chosen for its cells, and is
//! moved to another when the user or `auto` wants that, when a rule needs a kernel that is not compiled
//! yet, or when it outgrows the GPU. A move that fails leaves it where it was.

use super::choice::{choose, has_rival};
use super::dense::DenseEngine;
use super::experience::Experience;
use super::gpu::Gpu;
use super::lost::LostEngine;
use super::review::Review;
use super::{
    Cpu, Engine, EngineChoice, EngineError, EngineKind, Factory, Hardware, Memory, OPEN_ENDED, Pace, Workload,
};
use crate::base::Progress;
use crate::life::{Cells, Change, Form, Paint, Rule, World};
use dashu_int::UBig;
use std::time::{Duration, Instant};

/// How a board is to be stepped.
#[derive(Clone)]
pub struct Setup {
    pub hardware: Hardware,
    pub memory: Memory,
    pub choice: EngineChoice,
    /// Whether regions may sleep and cycles be skipped.
    pub skip: bool,
    /// Whether the board is asked for a few generations at a time, with no end in sight.
    pub is_played: bool,
}

impl Setup {
    pub fn new(hardware: Hardware, choice: EngineChoice) -> Self {
        Self { hardware, memory: Memory::default(), choice, skip: true, is_played: false }
    }

    pub fn for_play(hardware: Hardware, choice: EngineChoice) -> Self {
        Self { is_played: true, ..Self::new(hardware, choice) }
    }
}

impl Factory {
    /// An engine with these cells, each laid over the last.
    pub fn start(
        &self,
        world: &World,
        layers: &[Cells],
        memory: &Memory,
        progress: &Progress,
    ) -> Result<Box<dyn Engine>, EngineError> {
        Ok(Box::new(DenseEngine::start(self, world.clone(), layers, memory, progress)?))
    }
}

pub struct Stepper {
    engine: Box<dyn Engine>,
    factory: Factory,
    /// A change of it holds for the engines that the board is moved to from then on.
    pub setup: Setup,
    review: Review,
    experience: Experience,
    is_released: bool,
}

impl Stepper {
    /// A board with these cells, which is expected to run for about this many `generations`.
    ///
    /// If it is too large for the engine that `auto` chose, the other may hold it: the CPU engine needs
    /// less for a sparse board, and the GPU for a thin one.
    pub fn start(
        setup: Setup,
        world: &World,
        layers: &[Cells],
        generations: f64,
        progress: &Progress,
    ) -> Result<Self, EngineError> {
        let memory_limit = setup.memory.limit();
        let workload =
            Workload { memory_limit, ..Workload::of_cells(world, layers, setup.skip, generations) };
        let experience = Experience::default();
        let mut factory = choose(&setup.hardware, setup.choice, &workload, None, &experience)?;
        let stands_in = setup.choice == EngineChoice::GPU && factory.gpu().is_none();
        let may_change = setup.choice == EngineChoice::Auto || stands_in;
        let mut engine = match factory.start(world, layers, &setup.memory, progress) {
            Err(error) if may_change && error.is_out_of_space() => {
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
        Ok(Self { engine, factory, setup, review: Review::on_arrival(), experience, is_released: false })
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
            is_released: false,
        })
    }

    /// Drops the cells, and with them all that is held of their device. From then on it refuses everything.
    pub fn release(&mut self) {
        self.engine = Box::new(LostEngine(self.world().clone()));
        self.factory = Factory::Cpu(Cpu::best());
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
        let (done, took) = self.retrying_on_cpu(|engine| {
            let start = Instant::now();
            Ok((engine.advance(generations, pace, time)?, start.elapsed()))
        })?;
        let asked = generations.to_f64().value();
        self.review.count(asked, done.to_f64().value(), took);
        // A move in mid-pass would throw that pass away.
        if self.setup.choice == EngineChoice::Auto && !done.is_zero() && self.review.is_due() {
            self.reconsider(asked, (generations - &done).to_f64().value());
        }
        Ok(done)
    }

    /// `Engine::change`, on another engine if this one cannot make it.
    pub fn change(&mut self, change: &Change, progress: &Progress) -> Result<(), EngineError> {
        match change {
            Change::Rule { rule, is_odd } => {
                if *rule != self.world().rule {
                    self.experience = Experience::default();
                    self.review = Review::on_arrival();
                }
                match self.factory.gpu() {
                    Some(_) => self.set_rule_from_gpu(rule, *is_odd, progress),
                    None => self.engine.change(change, progress),
                }
            }
            // This one may fail half way, and cannot be made again from the start.
            Change::Paint(cells, Paint::Flip) if !matches!(cells.form, Form::Tiles(_)) => {
                self.engine.change(change, progress)
            }
            _ => self.retrying_on_cpu(|engine| engine.change(change, progress)),
        }
    }

    /// Carries on with another engine. The CPU engine stands in while a GPU's kernels are compiled.
    pub fn choose(&mut self, choice: EngineChoice, progress: &Progress) -> Result<(), EngineError> {
        self.move_for(choice, progress)?;
        self.setup.choice = choice;
        Ok(())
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
        Ok(Workload { memory_limit: self.setup.memory.limit(), ..workload })
    }

    fn factory_for(&self, choice: EngineChoice, workload: &Workload) -> Result<Factory, EngineError> {
        choose(&self.setup.hardware, choice, workload, Some(&self.factory), &self.experience)
    }

    /// Lets `auto` move the board, which was last `asked` for so many generations and has `left` to go.
    fn reconsider(&mut self, asked: f64, left: f64) {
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

    /// Does `work`. If the GPU that `auto` chose has no room for it, it is done on the CPU.
    fn retrying_on_cpu<T>(
        &mut self,
        work: impl Fn(&mut dyn Engine) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        let may_move = self.setup.choice == EngineChoice::Auto && self.factory.gpu().is_some();
        match work(&mut *self.engine) {
            Err(error) if may_move && error.is_out_of_space() => {
                self.leave_for(Factory::Cpu(Cpu::best()))?;
                work(&mut *self.engine)
            }
            outcome => outcome,
        }
    }

    fn move_for(&mut self, choice: EngineChoice, progress: &Progress) -> Result<(), EngineError> {
        let workload = self.workload(OPEN_ENDED)?;
        let factory = self.factory_for(choice, &workload)?;
        if factory.kind() == self.factory.kind() {
            Ok(())
        } else {
            self.remake(factory, self.world().clone(), progress)
        }
    }

    /// Puts the cells on a new engine, as far as the rule of `world` has their states.
    fn remake(&mut self, factory: Factory, world: World, progress: &Progress) -> Result<(), EngineError> {
        let bounds = self.engine.summary()?.bounds;
        let states = world.rule.states();
        let mut engine = DenseEngine::empty(&factory, world, bounds.as_ref(), &self.setup.memory)?;
        self.engine.read(bounds.as_slice(), progress, &mut |cells| {
            let origin = cells.origin.clone();
            let mut tiles = cells.into_tiles(&origin, u64::MAX)?;
            tiles.keep_to_states(states);
            engine.change(&Change::Paint(Cells::at(origin, tiles), Paint::Set), &progress.part())
        })?;
        self.engine = Box::new(engine);
        self.factory = factory;
        self.review = Review::on_arrival();
        Ok(())
    }
}
