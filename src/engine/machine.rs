//! Makers of engines.

use super::bands::copy_cells;
use super::boxed::{Boxed, roomy_box};
use super::cpu::CpuEngine;
use super::gpu::{Gpu, GpuEngine};
use super::reference::ReferenceEngine;
use super::{Cpu, Engine, EngineError, MemoryLimit, Watch};
use crate::life::{Rect, Reference, Rule, World};

/// Roughly how fast a machine is, for sizing boards that the user has not sized.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    Reference,
    Software,
    Integrated,
    Discrete,
}

/// A maker of engines of one kind, with one kernel.
#[derive(Clone)]
pub enum Machine {
    Gpu(Gpu),
    Cpu(Cpu),
    Reference,
}

impl Machine {
    /// An empty board. If it is unbounded, `life` is where cells are expected first.
    pub fn create(
        &self,
        world: World,
        life: Option<Rect>,
        limit: MemoryLimit,
    ) -> Result<Box<dyn Engine>, EngineError> {
        if world.grid.is_bounded() || matches!(self, Self::Cpu(_)) {
            return self.create_whole(world, limit);
        }
        Ok(Box::new(Boxed::new(self, world, life.unwrap_or(Rect::of_cell((0, 0))), limit)?))
    }

    /// An empty board that holds all of the world's area.
    pub(super) fn create_whole(
        &self,
        world: World,
        limit: MemoryLimit,
    ) -> Result<Box<dyn Engine>, EngineError> {
        Ok(match self {
            Self::Gpu(gpu) => Box::new(GpuEngine::new(gpu, world, limit)?),
            Self::Cpu(cpu) => Box::new(CpuEngine::new(*cpu, world, limit)),
            Self::Reference => Box::new(ReferenceEngine::new(world, limit)?),
        })
    }

    /// A board in `world` with the cells of another engine's, which is left as it is.
    pub fn take_over(
        &self,
        from: &mut dyn Engine,
        world: World,
        limit: MemoryLimit,
        watch: &Watch,
    ) -> Result<Box<dyn Engine>, EngineError> {
        let bounds = from.census()?.bounds;
        let mut engine = self.create(world, bounds, limit)?;
        copy_cells(from, bounds, &mut *engine, watch)?;
        Ok(engine)
    }

    /// Moves an engine's board here from the machine that it is on, unless both are of one kind. If
    /// that fails, it stays as it is.
    pub fn adopt(
        self,
        engine: &mut Box<dyn Engine>,
        present: &mut Self,
        limit: MemoryLimit,
        watch: &Watch,
    ) -> Result<(), EngineError> {
        if self.engine_name() != present.engine_name() {
            let world = *engine.world();
            *engine = self.take_over(&mut **engine, world, limit, watch)?;
            *present = self;
        }
        Ok(())
    }

    /// The memory that a board would take with all of `life` alive.
    pub fn bytes_for(&self, world: &World, life: Rect) -> u128 {
        let area = roomy_box(world.grid, life);
        match self {
            Self::Gpu(gpu) => GpuEngine::bytes_for(gpu, &World { area, ..*world }),
            Self::Cpu(_) => CpuEngine::bytes_for(world, life),
            Self::Reference => Reference::bytes_for(area),
        }
    }

    pub fn engine_name(&self) -> &'static str {
        match self {
            Self::Gpu(_) => "gpu",
            Self::Cpu(_) => "cpu",
            Self::Reference => "reference",
        }
    }

    /// The engine in a sentence: "the GPU engine".
    pub fn title(&self) -> &'static str {
        match self {
            Self::Gpu(_) => "GPU engine",
            Self::Cpu(_) => "CPU engine",
            Self::Reference => "reference",
        }
    }

    pub fn kernel_name(&self, rule: Rule) -> &'static str {
        match self {
            Self::Gpu(gpu) => gpu.suited_to(rule).tuning().variant.name(),
            Self::Cpu(cpu) => cpu.kernel_name,
            Self::Reference => "in-place",
        }
    }

    pub fn gpu(&self) -> Option<&Gpu> {
        match self {
            Self::Gpu(gpu) => Some(gpu),
            Self::Cpu(_) | Self::Reference => None,
        }
    }

    pub fn adapter_name(&self) -> Option<&str> {
        self.gpu().map(|gpu| gpu.adapter().name.as_str())
    }

    /// What does the stepping, for a person.
    pub fn description(&self) -> String {
        match self {
            Self::Gpu(gpu) => gpu.adapter().to_string(),
            Self::Cpu(cpu) => cpu.to_string(),
            Self::Reference => "CPU reference".to_owned(),
        }
    }
}
