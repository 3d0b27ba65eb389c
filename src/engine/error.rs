//! Why an engine could not do something.
//!
//! The messages are for the user. Callers tell two kinds apart: after a lack of room the engine is
//! unharmed and another may hold the board, and after a failure of the device its cells may be gone.

use crate::base::{Cancelled, bytes, grouped};
use crate::life::{CellsError, Size};

/// What to do about a missing adapter.
const INSTALL_A_DRIVER: &str = "Install your graphics card's Vulkan, Metal or DirectX 12 driver. \
    On Debian and Ubuntu, `sudo apt-get install mesa-vulkan-drivers libvulkan1` also gives a software \
    adapter that needs no GPU";

/// A failure of an engine, or of the machine under it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EngineError {
    #[error("no graphics adapter was found. {INSTALL_A_DRIVER}")]
    NoAdapter,
    #[error("no adapter has {wanted:?} in its name; this machine has: {}", .present.join("; "))]
    NoSuchAdapter { wanted: String, present: Vec<String> },
    #[error("{} needs {} of memory, {shortage}", .size.map_or("the board".into(), |size| format!("a {size} board")), shortage.amount(*.needed))]
    Memory { size: Option<Size>, needed: u128, shortage: Shortage },
    #[error("a {0} board is past the reference's limit of {limit} cells", limit = grouped(crate::life::Reference::MAX_CELLS))]
    TooLargeForReference(Size),
    #[error("a {0} board is past the GPU engine's limit of {limit} cells a side", limit = grouped(Size::MAX_SIDE))]
    TooLongForGpu(Size),
    /// A tree that a dense engine could not hold. It is told before any cell is listed.
    #[error(
        "the pattern, of {population} cells in {size}, is too large for the {engine}: {why}. HashLife can take it on the unbounded plane"
    )]
    TooLargeToList { population: String, size: String, engine: &'static str, why: String },
    #[error(
        "the cells would lie past the limit of 2.2 x 10^18 from the origin, which only HashLife goes beyond"
    )]
    BeyondReach,
    #[error("the cells could get past the limit of the plane, which is over 10^1000 from the origin")]
    PastPlane,
    #[error(
        "HashLife runs only on the unbounded plane, and this is a {0}; the cpu, gpu and reference engines can run it, and so can auto"
    )]
    NeedsPlane(&'static str),
    #[error("HashLife cannot run a rule with a range; choose another engine")]
    NeedsNearest,
    #[error("the GPU failed: {0}")]
    Device(String),
    #[error("the adapter {0} cannot run compute shaders")]
    NoCompute(String),
    #[error("every GPU kernel fails its self-check under {0} with this driver; use the CPU engine")]
    Unsound(String),
    #[error("the CPU engine could not start its threads: {0}")]
    Threads(String),
    /// The cells that it was to start with could not be read.
    #[error("{0}")]
    Source(String),
    #[error("cancelled")]
    Cancelled,
}

/// Why some memory cannot be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Shortage {
    #[error("and {} is available", bytes(*.0))]
    Available(u128),
    #[error("past the limit of {}", bytes((*.0).into()))]
    Limit(u64),
    /// It would fit alone. What is needed counts all that is held for it.
    #[error("counting the copies of its cells, and it is those that take it past the limit of {}", bytes((*.0).into()))]
    Copies(u64),
    #[error("which is past the limit that the system sets on this process (ulimit -v)")]
    System,
    #[error("which is more than is left of the adapter's own memory; the CPU engine may have room")]
    Adapter,
}

impl Shortage {
    /// What is `needed`, in words that do not round it to the figure that it exceeds.
    fn amount(self, needed: u128) -> String {
        let exceeded = match self {
            Self::Available(available) => available,
            Self::Limit(limit) | Self::Copies(limit) => limit.into(),
            Self::System | Self::Adapter => 0,
        };
        format!("{}{}", if bytes(needed) == bytes(exceeded) { "just over " } else { "" }, bytes(needed))
    }
}

impl EngineError {
    /// For a board that has gone with its device.
    pub fn lost() -> Self {
        Self::Device("the device was lost".into())
    }

    /// Whether a board was too large. The engine that said so is unharmed.
    pub fn is_out_of_space(&self) -> bool {
        matches!(self, Self::Memory { .. } | Self::TooLargeForReference(_) | Self::TooLongForGpu(_))
    }

    /// Whether it is a dense engine's refusal of what HashLife could do. Nothing has been changed.
    pub fn wants_tree(&self) -> bool {
        matches!(self, Self::TooLargeToList { .. } | Self::BeyondReach)
    }

    /// Names the size of the board that memory was wanted for.
    pub(super) fn of_board(mut self, board: Size) -> Self {
        if let Self::Memory { size, .. } = &mut self {
            *size = Some(board);
        }
        self
    }
}

impl From<Cancelled> for EngineError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<CellsError> for EngineError {
    fn from(cause: CellsError) -> Self {
        Self::Source(cause.0)
    }
}
