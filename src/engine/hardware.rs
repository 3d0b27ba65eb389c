//! What this computer can step a board on, and which of that is fastest for a board.

use super::boxed::roomy_box;
use super::gpu::{Adapter, Gpu, Tuned, remembered_variant, sound, tune};
use super::preparation::Preparation;
use super::{Cpu, Engine, EngineError, Machine, MemoryLimit, Power, View, Watch, time_soup};
use crate::life::{Edges, Grid, Rect, Rule, Size, World};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// Less work than this, in cells times generations, is over before any choice could be made.
const TRIFLE: f64 = 1e10;

/// About what it takes to open an adapter and compile its kernels, and to make a board on it.
const GPU_START_SECONDS: f64 = 0.5;
const GPU_BOARD_SECONDS: f64 = 0.01;

/// What a generation takes on a GPU, however little is awake: three dispatches a pass.
const GPU_LEAST_SECONDS: f64 = 1e-6;

/// A sleeping cell costs a GPU about this share of one that is awake.
const SLEEPING_SHARE: f64 = 1.0 / 64.0;

/// How fast a board goes from one engine to the other, by the cells within its bounds.
const MOVED_CELLS_PER_SECOND: f64 = 1e9;

/// An engine has to be this much faster to be moved to, so that a board does not go to and fro.
const WORTH_MOVING: f64 = 1.5;

/// A box of more cells than this, with fewer than one in `EMPTY` alive, is a waste of a GPU's memory.
const VAST: f64 = 1e9;
const EMPTY: f64 = 1e4;

/// How long an impatient board waits for the GPU's kernels, before it starts on the CPU engine.
const COMPILER_PATIENCE_SECONDS: f64 = 0.5;

/// The engine that a user asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineChoice {
    /// The faster of the GPU and the CPU engine, for the board as it is at the time.
    #[default]
    Auto,
    Gpu,
    Cpu,
    Reference,
}

/// The work that a board has ahead of it.
#[derive(Clone, Copy, Debug)]
pub struct Load {
    pub rule: Rule,
    pub grid: Grid,
    pub bounds: Option<Rect>,
    pub population: f64,
    /// The cells that each generation has to compute.
    pub awake: f64,
    pub generations: f64,
}

impl Load {
    pub fn of(engine: &mut dyn Engine, generations: f64) -> Result<Self, EngineError> {
        let census = engine.census()?;
        let awake = engine.awake()?.iter().map(|area| area.size().cells() as f64).sum();
        Ok(Self {
            rule: engine.world().rule,
            grid: engine.world().grid,
            bounds: census.bounds,
            population: census.population as f64,
            awake,
            generations,
        })
    }

    /// The cells that a GPU would store.
    fn stored(&self) -> f64 {
        roomy_box(self.grid, self.bounds.unwrap_or(Rect::of_cell((0, 0)))).size().cells() as f64
    }

    /// How long it takes to get it from one engine to the other.
    fn seconds_to_move(&self) -> f64 {
        self.bounds.map_or(0.0, |life| life.size().cells() as f64 / MOVED_CELLS_PER_SECOND)
    }

    fn is_vast_and_empty(&self) -> bool {
        self.stored() > VAST && self.population * EMPTY < self.stored()
    }

    fn seconds_on_gpu(&self, cells_per_second: f64) -> f64 {
        self.generations
            * GPU_LEAST_SECONDS.max((self.awake + SLEEPING_SHARE * self.stored()) / cells_per_second)
    }
}

/// The processor, and an adapter that is opened and tuned only when it is needed. Clones share it.
#[derive(Clone, Default)]
pub struct Hardware {
    pub limit: MemoryLimit,
    /// Part of the name of the adapter to use.
    adapter: Option<String>,
    /// Whether a board is given the CPU engine for as long as the GPU's kernels are compiled and timed.
    is_impatient: bool,
    found: Arc<Found>,
}

#[derive(Default)]
struct Found {
    gpu: OnceLock<Result<Gpu, EngineError>>,
    tuned: OnceLock<Result<Tuned, EngineError>>,
    cpu_rate: OnceLock<f64>,
    /// For each rule, with dead edges and without.
    preparations: Mutex<HashMap<(Rule, bool), Preparation>>,
    notices: Mutex<Vec<String>>,
}

fn preparation_key(rule: Rule, grid: Grid) -> (Rule, bool) {
    (rule, grid.edges() == Edges::Dead)
}

impl Hardware {
    pub fn new(adapter: Option<String>, limit: MemoryLimit) -> Self {
        Self { limit, adapter, ..Self::default() }
    }

    /// With an adapter that is open already, or with why there is none.
    pub fn with_gpu(gpu: Result<Gpu, EngineError>, limit: MemoryLimit) -> Self {
        let gpu = gpu.and_then(|gpu| match gpu.adapter().computes {
            true => Ok(gpu),
            false => Err(EngineError::NoCompute(gpu.adapter().to_string())),
        });
        Self { limit, found: Arc::new(Found { gpu: gpu.into(), ..Found::default() }), ..Self::default() }
    }

    /// Has no board wait for a compiler. See `preparation` for how the program then has to end.
    pub fn impatient(self) -> Self {
        Self { is_impatient: true, ..self }
    }

    /// Whether kernels have been compiled or run for a board that did not wait for them.
    pub fn has_prepared_gpu(&self) -> bool {
        !self.found.preparations.lock().is_empty()
    }

    /// The same wishes, with nothing opened yet.
    pub fn afresh(&self) -> Self {
        Self { found: Arc::default(), ..self.clone() }
    }

    /// The same on this very adapter, if that can be opened now.
    pub fn reopened(&self, adapter: &Adapter) -> Option<Self> {
        let gpu = Gpu::open(Some(&adapter.to_string())).ok()?;
        Some(Self { found: Arc::new(Found { gpu: Ok(gpu).into(), ..Found::default() }), ..self.clone() })
    }

    /// What the user should be told and has not been yet.
    pub fn take_notices(&self) -> Vec<String> {
        std::mem::take(&mut self.found.notices.lock())
    }

    /// With an adapter that is taken for a GPU of this speed, beside a processor of that.
    #[cfg(test)]
    pub fn with_rates(gpu: Gpu, cells_per_second: f64, cpu_rate: f64) -> Self {
        let tuned = Ok(Tuned { gpu: gpu.clone(), cells_per_second }).into();
        Self { found: Arc::new(Found { gpu: Ok(gpu).into(), tuned, ..Found::default() }), ..Self::default() }
            .with_cpu_rate(cpu_rate)
    }

    /// With a processor that is taken to be of this speed.
    #[cfg(test)]
    pub fn with_cpu_rate(self, cells_per_second: f64) -> Self {
        self.found.cpu_rate.get_or_init(|| cells_per_second);
        self
    }

    /// The adapter, with no kernel chosen for it yet.
    pub fn adapter(&self) -> Result<&Gpu, EngineError> {
        self.found.gpu.get_or_init(|| Gpu::open(self.adapter.as_deref())).as_ref().map_err(Clone::clone)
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
    pub fn gpu_for(&self, load: &Load) -> Result<Machine, EngineError> {
        if load.generations == 0.0 {
            return Ok(Machine::Gpu(self.gpu()?.clone()));
        }
        let tell = |notice: String| self.found.notices.lock().push(notice);
        sound(self.gpu()?, load.rule, load.grid.edges(), tell).map(Machine::Gpu)
    }

    fn tuned(&self) -> Result<&Tuned, EngineError> {
        self.found
            .tuned
            .get_or_init(|| tune(self.adapter()?, self.is_impatient))
            .as_ref()
            .map_err(Clone::clone)
    }

    pub fn power(&self, choice: EngineChoice) -> Power {
        match choice {
            EngineChoice::Reference => Power::Reference,
            EngineChoice::Cpu => Power::Software,
            EngineChoice::Auto | EngineChoice::Gpu => {
                self.adapter().map_or(Power::Software, |gpu| gpu.adapter().power)
            }
        }
    }

    /// The machine for a board that is on `present`, or else new.
    pub fn machine(
        &self,
        choice: EngineChoice,
        load: &Load,
        present: Option<&Machine>,
    ) -> Result<Machine, EngineError> {
        Ok(match choice {
            EngineChoice::Reference => Machine::Reference,
            EngineChoice::Auto if self.prefers_gpu(load, present) => {
                self.gpu_for(load).unwrap_or(Machine::Cpu(Cpu::best()))
            }
            EngineChoice::Auto | EngineChoice::Cpu => Machine::Cpu(Cpu::best()),
            EngineChoice::Gpu if self.adapter().is_ok() && !self.is_ready_for(load, present) => {
                Machine::Cpu(Cpu::best())
            }
            EngineChoice::Gpu => self.gpu_for(load)?,
        })
    }

    /// Whether it is known that `Auto` will never leave the CPU engine.
    pub fn lacks_fast_gpu(&self) -> bool {
        match (self.found.tuned.get(), self.found.gpu.get()) {
            (Some(Ok(tuned)), _) => {
                self.found.cpu_rate.get().is_some_and(|&cpu| tuned.cells_per_second < cpu)
            }
            (Some(Err(_)), _) | (_, Some(Err(_))) => true,
            // It has the same cores as the CPU engine, and uses them less well.
            (None, Some(Ok(gpu))) => gpu.adapter().is_software(),
            (None, None) => false,
        }
    }

    fn prefers_gpu(&self, load: &Load, present: Option<&Machine>) -> bool {
        let on_gpu = matches!(present, Some(Machine::Gpu(_)));
        let is_trifle =
            !on_gpu && self.found.cpu_rate.get().is_none() && load.awake * load.generations < TRIFLE;
        if is_trifle || load.is_vast_and_empty() || self.lacks_fast_gpu() {
            return false;
        }
        let on_cpu = load.generations * load.awake / self.cpu_rate();
        let moving = present.map_or(0.0, |_| load.seconds_to_move());
        let starting = if self.found.tuned.get().is_none() { GPU_START_SECONDS } else { GPU_BOARD_SECONDS };
        let wins_at = |rate: f64| match load.seconds_on_gpu(rate) {
            seconds if on_gpu => seconds < WORTH_MOVING * on_cpu + moving,
            seconds => WORTH_MOVING * seconds + moving + starting < on_cpu,
        };
        let wins = |tuned: &Tuned| wins_at(tuned.cells_per_second);
        // The adapter is not opened unless one of endless speed would win, and nothing is compiled for
        // one that is known to lose.
        wins_at(f64::INFINITY)
            && self.adapter().is_ok()
            && !self.lacks_fast_gpu()
            && self.found.tuned.get().is_none_or(|tuned| tuned.as_ref().is_ok_and(wins))
            && self.is_ready_for(load, present)
            && self.tuned().is_ok_and(wins)
    }

    /// Whether the GPU can take a board with no long wait. If not, it is being got ready.
    fn is_ready_for(&self, load: &Load, present: Option<&Machine>) -> bool {
        if !self.is_impatient {
            return true;
        }
        // On OpenGL a compilation would hold up any board that is still on the GPU, and so its leaving too.
        // It is started at a later review, from the CPU engine.
        let may_be_in_use = present.map_or(self.has_prepared_gpu(), |machine| machine.gpu().is_some());
        if may_be_in_use
            && self.adapter().is_ok_and(|gpu| gpu.adapter().backend == "gl")
            && !self.found.preparations.lock().contains_key(&preparation_key(load.rule, load.grid))
        {
            return false;
        }
        // It is worth waiting for as long as the moves would take that this saves.
        let moves = match present {
            Some(Machine::Gpu(_)) => 2.0,
            None => 1.0,
            Some(_) => 0.0,
        };
        // Kernels that have yet to be timed will not be ready that soon.
        let is_timed = self.found.tuned.get().is_some()
            || self.adapter().is_ok_and(|gpu| remembered_variant(gpu.adapter()).is_some());
        let patience = if is_timed { COMPILER_PATIENCE_SECONDS } else { 0.0 };
        self.preparation_for(load)
            .is_done_within(Duration::from_secs_f64((patience + moves * load.seconds_to_move()).min(60.0)))
    }

    /// Starts it, unless that has been done.
    fn preparation_for(&self, load: &Load) -> Preparation {
        let (hardware, load) = (self.clone(), Load { generations: 1.0, ..*load });
        let start = || Preparation::start(move || drop(hardware.compile_for(&load)));
        self.found
            .preparations
            .lock()
            .entry(preparation_key(load.rule, load.grid))
            .or_insert_with(start)
            .clone()
    }

    /// Whether kernels for such a board are being compiled or timed.
    pub fn is_preparing(&self, rule: Rule, grid: Grid) -> bool {
        let preparations = self.found.preparations.lock();
        preparations
            .get(&preparation_key(rule, grid))
            .is_some_and(|work| !work.is_done_within(Duration::ZERO))
    }

    /// `gpu_for`, for work that has no use for the CPU engine meanwhile. The wait for its kernels can be cancelled.
    pub fn await_gpu_for(&self, load: &Load, watch: &Watch) -> Result<Machine, EngineError> {
        if self.is_impatient && self.adapter().is_ok() {
            let preparation = self.preparation_for(load);
            while !preparation.is_done_within(Duration::ZERO) {
                watch.check()?;
                std::thread::sleep(Duration::from_millis(20));
            }
        }
        self.gpu_for(load)
    }

    /// The self-check compiles the kernels that step a board, and the rest of this those that show it.
    fn compile_for(&self, load: &Load) -> Result<(), EngineError> {
        let world = World::bounded(load.rule, Size::square(64), Edges::Torus);
        let mut engine = self.gpu_for(load)?.create(world, None, MemoryLimit::default())?;
        engine.census()?;
        engine.picture(View { area: world.area, level: 6 }).map(drop)
    }

    fn cpu_rate(&self) -> f64 {
        *self.found.cpu_rate.get_or_init(|| {
            let (cpu, size) =
                (Machine::Cpu(Cpu::best()), Size { width: 3840, height: 512 * Cpu::threads() as u64 });
            let timing = time_soup(&cpu, Rule::LIFE, size, Duration::from_millis(4), &Watch::default());
            timing.map_or(1.0, |timing| timing.cells_per_second())
        })
    }
}
