//! Why an engine could not do something.

use crate::life::Size;
use crate::life::amount::{bytes, grouped};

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
    #[error("a {size} board needs {} of memory, {}", bytes(*.needed), match .available {
        Some(available) => format!("and {} is available", bytes((*available).into())),
        None => "which is more than the adapter can give".to_owned(),
    })]
    Memory { size: Size, needed: u128, available: Option<u64> },
    #[error("a {0} board is past the reference's limit of {limit} cells", limit = grouped(crate::life::Reference::MAX_CELLS))]
    TooLargeForReference(Size),
    #[error("the GPU failed: {0}")]
    Device(String),
    #[error("cancelled")]
    Cancelled,
}
