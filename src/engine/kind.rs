//! The list of engines, and what a user can ask for.
//!
//! Everything that names an engine, on the command line, in the window or in a report, takes the name
//! from here.

use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineKind {
    Gpu,
    Cpu,
    HashLife,
    Reference,
}

/// How an engine is presented.
pub struct Listing {
    /// On the command line and in JSON.
    pub name: &'static str,
    /// On a button.
    pub label: &'static str,
    /// In a sentence, after "the".
    pub title: &'static str,
    pub help: &'static str,
}

impl EngineKind {
    pub const ALL: [Self; 4] = [Self::Gpu, Self::Cpu, Self::HashLife, Self::Reference];

    pub const fn listing(self) -> Listing {
        match self {
            Self::Gpu => Listing {
                name: "gpu",
                label: "GPU",
                title: "GPU engine",
                help: "Best for large, busy boards",
            },
            Self::Cpu => Listing {
                name: "cpu",
                label: "CPU",
                title: "CPU engine",
                help: "Best for small, sparse or vast boards",
            },
            Self::HashLife => Listing {
                name: "hashlife",
                label: "HashLife",
                title: "HashLife engine",
                help: "Best for guns, breeders and machines, on the unbounded plane",
            },
            Self::Reference => Listing {
                name: "reference",
                label: "Reference",
                title: "reference",
                help: "The slow, plain stepper that the others are checked against",
            },
        }
    }
}

/// The engine that a user asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineChoice {
    /// The fastest for the board as it is at the time.
    #[default]
    Auto,
    Only(EngineKind),
}

impl EngineChoice {
    pub const GPU: Self = Self::Only(EngineKind::Gpu);
    pub const CPU: Self = Self::Only(EngineKind::Cpu);
    pub const HASHLIFE: Self = Self::Only(EngineKind::HashLife);
    pub const REFERENCE: Self = Self::Only(EngineKind::Reference);

    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Auto].into_iter().chain(EngineKind::ALL.map(Self::Only))
    }

    pub const fn listing(self) -> Listing {
        match self {
            Self::Only(kind) => kind.listing(),
            Self::Auto => Listing {
                name: "auto",
                label: "Auto",
                title: "fastest engine",
                help: "The fastest engine for this board, as it changes",
            },
        }
    }
}

impl FromStr for EngineChoice {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::all().find(|choice| choice.listing().name == name).ok_or_else(|| {
            let names: Vec<&str> = Self::all().map(|choice| choice.listing().name).collect();
            format!("expected one of {}", names.join(", "))
        })
    }
}

/// Roughly how fast a machine is, for sizing boards that the user has not sized.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceClass {
    Reference,
    Software,
    Integrated,
    Discrete,
}
