//! Which engine a board gets.

use super::gpu::{Gpu, GpuEngine};
use super::reference::ReferenceEngine;
use super::{Engine, EngineError};
use crate::life::World;

/// The engine that a user asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineChoice {
    /// The GPU engine if there is an adapter, otherwise the reference.
    #[default]
    Auto,
    Gpu,
    Reference,
}

/// Roughly how fast a machine is, for sizing boards that the user has not sized.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    Reference,
    Software,
    Integrated,
    Discrete,
}

/// A maker of engines.
#[derive(Clone)]
pub enum Machine {
    Gpu(Gpu),
    Reference,
}

impl Machine {
    /// Opens the engine for work without a window. A notice comes with it if `Auto` fell back.
    pub fn open(choice: EngineChoice, adapter: Option<&str>) -> Result<(Self, Option<String>), EngineError> {
        if choice == EngineChoice::Reference {
            return Ok((Self::Reference, None));
        }
        match Gpu::open(adapter) {
            Ok(gpu) => Ok((Self::Gpu(gpu), None)),
            Err(error) if choice == EngineChoice::Auto && adapter.is_none() => {
                Ok((Self::Reference, Some(format!("using the slow reference engine, because {error}"))))
            }
            Err(error) => Err(error),
        }
    }

    /// An empty board.
    pub fn create(&self, world: World) -> Result<Box<dyn Engine>, EngineError> {
        Ok(match self {
            Self::Gpu(gpu) => Box::new(GpuEngine::new(gpu, world)?),
            Self::Reference => Box::new(ReferenceEngine::new(world)?),
        })
    }

    /// The memory that a board would take.
    pub fn bytes_for(&self, world: &World) -> u128 {
        match self {
            Self::Gpu(gpu) => GpuEngine::bytes_for(gpu, world),
            Self::Reference => world.area.size().cells(),
        }
    }

    pub fn engine_name(&self) -> &'static str {
        match self {
            Self::Gpu(_) => "gpu",
            Self::Reference => "reference",
        }
    }

    pub fn adapter_name(&self) -> Option<&str> {
        match self {
            Self::Gpu(gpu) => Some(&gpu.adapter().name),
            Self::Reference => None,
        }
    }

    /// What does the stepping, for a person.
    pub fn description(&self) -> String {
        match self {
            Self::Gpu(gpu) => gpu.adapter().to_string(),
            Self::Reference => "CPU reference".to_owned(),
        }
    }

    pub fn power(&self) -> Power {
        match self {
            Self::Gpu(gpu) => gpu.adapter().power,
            Self::Reference => Power::Reference,
        }
    }
}
