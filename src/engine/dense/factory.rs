//! Makers of engines.
//!
//! A `Factory` is what a choice comes to: one kind of engine, with its device and its kernel settled. It is
//! cheap to clone, makes any number of boards, and says what does the stepping.

use super::growing::GrowingBox;
use super::{Dense, Flat, NearEngine, roomy_box};

use crate::base::counted;
use crate::engine::cpu::CpuEngine;
use crate::engine::gpu::{Gpu, GpuEngine};
use crate::engine::hashlife::HashLife;
use crate::engine::reference::ReferenceEngine;
use crate::engine::{Cpu, EngineError, EngineKind, Memory};
use crate::life::{Rect, Reference, Rule, World};

/// A maker of engines of one kind, with one kernel.
#[derive(Clone)]
pub enum Factory {
    Gpu(Gpu),
    Cpu(Cpu),
    HashLife(HashLife),
    Reference,
}

impl Factory {
    /// An empty board in machine integers. If it is unbounded, `life` is where cells are expected first.
    pub(in crate::engine) fn create(
        &self,
        world: World,
        life: Option<Rect>,
        memory: &Memory,
    ) -> Result<Box<dyn Dense>, EngineError> {
        match self {
            Self::Gpu(gpu) => flat(world, life, |world| GpuEngine::new(gpu, world, memory)),
            Self::Cpu(cpu) => Ok(Box::new(CpuEngine::new(*cpu, world, memory))),
            Self::HashLife(hashlife) => Ok(Box::new(NearEngine::new(hashlife.create(world, memory)?))),
            Self::Reference => flat(world, life, |world| ReferenceEngine::new(world, memory)),
        }
    }

    /// The memory that a board would take with all of `life` alive.
    pub fn bytes_for(&self, world: &World, life: Rect) -> u128 {
        let area = roomy_box(&world.rule, world.grid, life);
        match self {
            Self::Gpu(gpu) => GpuEngine::bytes_for(gpu, &World { area, ..world.clone() }),
            Self::Cpu(_) | Self::HashLife(_) => CpuEngine::bytes_for(world, life),
            Self::Reference => Reference::bytes_for(area),
        }
    }

    pub fn kind(&self) -> EngineKind {
        match self {
            Self::Gpu(_) => EngineKind::Gpu,
            Self::Cpu(_) => EngineKind::Cpu,
            Self::HashLife(_) => EngineKind::HashLife,
            Self::Reference => EngineKind::Reference,
        }
    }

    pub fn kernel_name(&self, rule: &Rule) -> &'static str {
        match self {
            Self::Gpu(gpu) => gpu.kernel_name(rule),
            Self::Cpu(cpu) => cpu.kernel_name,
            Self::HashLife(hashlife) => hashlife.cpu.kernel_name,
            Self::Reference => "in-place",
        }
    }

    pub fn gpu(&self) -> Option<&Gpu> {
        match self {
            Self::Gpu(gpu) => Some(gpu),
            Self::Cpu(_) | Self::HashLife(_) | Self::Reference => None,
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
            Self::HashLife(hashlife) => {
                format!("HashLife, {}, {}", hashlife.cpu.kernel_name, counted(Cpu::threads(), "thread"))
            }
            Self::Reference => "CPU reference".to_owned(),
        }
    }
}

/// What `make` makes of the world itself if that is bounded, and else of a box in it.
fn flat<E: Flat>(
    world: World,
    life: Option<Rect>,
    make: impl Fn(World) -> Result<E, EngineError>,
) -> Result<Box<dyn Dense>, EngineError> {
    if world.grid.is_bounded() {
        return Ok(Box::new(make(world)?));
    }
    let life = life.unwrap_or(Rect::of_cell((0, 0)));
    Ok(Box::new(GrowingBox::new(world.clone(), life, |area| make(World { area, ..world.clone() }))?))
}
