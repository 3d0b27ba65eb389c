//! What this computer can step a board on: the processor, and an adapter.
//!
//! The adapter is opened, tuned and given kernels for a rule only when each of those is first needed, since
//! they may take from half a second to minutes. This tells what is known of both, and `choice` decides.

use super::cpu::CpuSpeed;
use super::gpu::{Adapter, Gpu, GpuSpeed, Tuned, checked_for, remembered_variant, tune};
use super::hashlife::HashLife;
use super::preparation::Preparation;
use super::{
    Cpu, DeviceClass, EngineChoice, EngineError, EngineNotice, Factory, Memory, NearView, Workload, time_soup,
};
use crate::base::Progress;
use crate::life::{Edges, Grid, Paint, Rule, Size, World};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// How long a board waits for kernels that are compiled in the background, before it starts on the CPU engine.
const COMPILER_PATIENCE_SECONDS: f64 = 0.5;

/// The processor, and an adapter that is opened and tuned only when it is needed. Clones share it.
#[derive(Clone, Default)]
pub struct Hardware {
    /// Part of the name of the adapter to use.
    adapter: Option<String>,
    /// Whether a board is given the CPU engine for as long as the GPU's kernels are compiled and timed.
    compiles_in_background: bool,
    shared: Arc<Shared>,
    /// Whether a test has given speeds that are to hold, whatever is then measured.
    #[cfg(test)]
    pub(super) is_unchecked: bool,
}

/// What has been opened, timed and compiled so far.
#[derive(Default)]
struct Shared {
    gpu: OnceLock<Result<Gpu, EngineError>>,
    tuned: OnceLock<Result<Tuned, EngineError>>,
    cpu_speed: OnceLock<CpuSpeed>,
    /// For each rule, with dead edges and without.
    preparations: Mutex<HashMap<(Rule, bool), Preparation>>,
    notices: Mutex<Vec<EngineNotice>>,
    hashlife: HashLife,
    #[cfg(test)]
    passes_for_gpu: bool,
}

fn preparation_key(rule: &Rule, grid: Grid) -> (Rule, bool) {
    (rule.clone(), grid.edges() == Edges::Dead)
}

impl Hardware {
    pub fn new(adapter: Option<String>) -> Self {
        Self { adapter, ..Self::default() }
    }

    /// With an adapter that is open already, or with why there is none.
    pub fn with_gpu(gpu: Result<Gpu, EngineError>) -> Self {
        let gpu = gpu.and_then(|gpu| match gpu.adapter().computes {
            true => Ok(gpu),
            false => Err(EngineError::NoCompute(gpu.adapter().to_string())),
        });
        Self { shared: Arc::new(Shared { gpu: gpu.into(), ..Shared::default() }), ..Self::default() }
    }

    /// Has no board wait for a compiler. See `preparation` for how the program then has to end.
    pub fn compiling_in_background(self) -> Self {
        Self { compiles_in_background: true, ..self }
    }

    /// Whether kernels have been compiled or run for a board that did not wait for them.
    pub fn has_prepared_gpu(&self) -> bool {
        !self.shared.preparations.lock().is_empty()
    }

    /// The same settings, with nothing opened yet.
    pub fn afresh(&self) -> Self {
        Self { shared: Arc::default(), ..self.clone() }
    }

    /// The same on this very adapter, if that can be opened now.
    pub fn reopened(&self, adapter: &Adapter) -> Option<Self> {
        let gpu = Gpu::open(Some(&adapter.to_string())).ok()?;
        Some(Self { shared: Arc::new(Shared { gpu: Ok(gpu).into(), ..Shared::default() }), ..self.clone() })
    }

    /// What the user should be told and has not been yet.
    pub fn take_notices(&self) -> Vec<EngineNotice> {
        std::mem::take(&mut self.shared.notices.lock())
    }

    pub fn hashlife(&self) -> Factory {
        Factory::HashLife(self.shared.hashlife.clone())
    }

    /// The adapter, with no kernel chosen for it yet.
    pub fn adapter(&self) -> Result<&Gpu, EngineError> {
        self.shared.gpu.get_or_init(|| Gpu::open(self.adapter.as_deref())).as_ref().map_err(Clone::clone)
    }

    /// Whether the adapter opens, and is not software.
    pub fn has_real_gpu(&self) -> bool {
        self.adapter().is_ok_and(|gpu| !gpu.adapter().is_software())
    }

    /// The adapter with its fastest kernel.
    pub fn gpu(&self) -> Result<&Gpu, EngineError> {
        self.tuned().map(|tuned| &tuned.gpu)
    }

    /// The adapter with a kernel that has passed its self-check, unless nothing is to be stepped.
    pub(super) fn gpu_for(&self, workload: &Workload) -> Result<Factory, EngineError> {
        if workload.generations == 0.0 {
            return Ok(Factory::Gpu(self.gpu()?.clone()));
        }
        let tell = |notice: EngineNotice| self.shared.notices.lock().push(notice);
        checked_for(self.gpu()?, &workload.rule, workload.grid.edges(), tell).map(Factory::Gpu)
    }

    fn tuned(&self) -> Result<&Tuned, EngineError> {
        self.shared
            .tuned
            .get_or_init(|| tune(self.adapter()?, self.compiles_in_background))
            .as_ref()
            .map_err(Clone::clone)
    }

    pub fn class(&self, choice: EngineChoice) -> DeviceClass {
        match choice {
            EngineChoice::REFERENCE => DeviceClass::Reference,
            EngineChoice::CPU | EngineChoice::HASHLIFE => DeviceClass::Software,
            EngineChoice::Auto | EngineChoice::GPU => {
                self.adapter().map_or(DeviceClass::Software, |gpu| gpu.adapter().power)
            }
        }
    }

    /// Whether the GPU can take a board with no long wait. If not, it is being got ready.
    pub(super) fn is_ready_for(&self, workload: &Workload, present: Option<&Factory>) -> bool {
        if !self.compiles_in_background {
            return true;
        }
        // On OpenGL a compilation would hold up any board that is still on the GPU, and so its leaving too.
        // It is started at a later review, from the CPU engine.
        let may_be_in_use = present.map_or(self.has_prepared_gpu(), |factory| factory.gpu().is_some());
        if may_be_in_use
            && self.adapter().is_ok_and(|gpu| gpu.adapter().compiles_under_lock())
            && !self.shared.preparations.lock().contains_key(&preparation_key(&workload.rule, workload.grid))
        {
            return false;
        }
        // It is worth waiting for as long as the moves would take that this saves.
        let moves = match present {
            Some(Factory::Gpu(_)) => 2.0,
            None => 1.0,
            Some(_) => 0.0,
        };
        // Kernels that have yet to be timed will not be ready that soon.
        let is_timed = self.shared.tuned.get().is_some()
            || self.adapter().is_ok_and(|gpu| remembered_variant(gpu.adapter()).is_some());
        let patience = if is_timed { COMPILER_PATIENCE_SECONDS } else { 0.0 };
        self.preparation_for(workload).is_done_within(Duration::from_secs_f64(
            (patience + moves * workload.seconds_to_move()).min(60.0),
        ))
    }

    /// Starts it, unless that has been done.
    fn preparation_for(&self, workload: &Workload) -> Preparation {
        let hardware = self.clone();
        let workload = Workload { generations: 1.0, ..workload.clone() };
        let key = preparation_key(&workload.rule, workload.grid);
        let start = || Preparation::start(move || drop(hardware.compile_for(&workload)));
        self.shared.preparations.lock().entry(key).or_insert_with(start).clone()
    }

    /// Whether kernels for such a board are being compiled or timed.
    pub(super) fn is_preparing(&self, rule: &Rule, grid: Grid) -> bool {
        let preparations = self.shared.preparations.lock();
        preparations
            .get(&preparation_key(rule, grid))
            .is_some_and(|work| !work.is_done_within(Duration::ZERO))
    }

    /// `gpu_for`, for work that has no use for the CPU engine meanwhile. The wait for its kernels can be cancelled.
    pub(super) fn await_gpu_for(
        &self,
        workload: &Workload,
        progress: &Progress,
    ) -> Result<Factory, EngineError> {
        if self.compiles_in_background && self.adapter().is_ok() {
            let preparation = self.preparation_for(workload);
            while !preparation.is_done_within(Duration::ZERO) {
                progress.check()?;
                std::thread::sleep(Duration::from_millis(20));
            }
        }
        self.gpu_for(workload)
    }

    /// The self-check compiles the kernels that step a board, and the rest of this those that edit and show it.
    fn compile_for(&self, workload: &Workload) -> Result<(), EngineError> {
        let world = World::bounded(workload.rule.clone(), Size::square(64), Edges::Torus);
        let mut engine = self.gpu_for(workload)?.create(world.clone(), None, &Memory::default())?;
        engine.paint_area(world.area, Paint::Flip, &Progress::default())?;
        engine.tally()?;
        engine.picture(NearView { area: world.area, level: 6 }).map(drop)
    }

    /// It is timed when it is first asked for, which takes some milliseconds.
    pub(super) fn cpu_speed(&self) -> CpuSpeed {
        *self.shared.cpu_speed.get_or_init(|| {
            let threads = Cpu::threads();
            let size = Size { width: 3840, height: 512 * threads as u64 };
            let timing = time_soup(
                &Factory::Cpu(Cpu::best()),
                Rule::LIFE,
                size,
                Duration::from_millis(4),
                &Progress::default(),
            );
            CpuSpeed { cells_per_second: timing.map_or(1.0, |timing| timing.cells_per_second()), threads }
        })
    }

    pub(super) fn has_timed_cpu(&self) -> bool {
        self.shared.cpu_speed.get().is_some()
    }

    /// The best that can be hoped of the adapter, by what is known of it so far. This opens and times nothing.
    /// `None` if it is missing, or software. One that is slower than the processor under Life may still win under
    /// another rule.
    pub(super) fn gpu_speed(&self) -> Option<GpuSpeed> {
        // Software has the same cores as the CPU engine, and uses them less well.
        let is_useless = self.shared.gpu.get().is_some() && !self.has_real_gpu();
        #[cfg(test)]
        let is_useless = is_useless && !self.shared.passes_for_gpu;
        match self.shared.tuned.get() {
            _ if is_useless => None,
            None => Some(GpuSpeed::ENDLESS),
            Some(Err(_)) => None,
            Some(Ok(tuned)) => Some(GpuSpeed::timed(tuned.cells_per_second, tuned.latency)),
        }
    }
}

#[cfg(test)]
impl Hardware {
    /// With an adapter that is taken for a GPU of this speed, beside a processor of that.
    pub fn with_rates(gpu: Gpu, cells_per_second: f64, cpu_rate: f64) -> Self {
        let tuned =
            Ok(Tuned { gpu: gpu.clone(), cells_per_second, latency: super::gpu::Latency::LEAST }).into();
        let shared =
            Arc::new(Shared { gpu: Ok(gpu).into(), tuned, passes_for_gpu: true, ..Shared::default() });

        Self { shared, ..Self::default() }.with_cpu_rate(cpu_rate)
    }

    /// With a processor of eight threads that is taken to be of this speed.
    pub fn with_cpu_rate(mut self, cells_per_second: f64) -> Self {
        self.shared.cpu_speed.get_or_init(|| CpuSpeed { cells_per_second, threads: 8 });
        self.is_unchecked = true;
        self
    }

    /// Has the given speeds checked against the clock, as timed ones are.
    pub fn checked(mut self) -> Self {
        self.is_unchecked = false;
        self
    }
}
