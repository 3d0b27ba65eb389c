//! The settings by which boards are laid out on a device and stepped there.
//!
//! They come from the adapter's limits and from timing its kernels. The cells never depend on them, so
//! tests force tiny limits to get many shards and many batches out of a small board.

use serde::{Deserialize, Serialize};
use std::time::Duration;

/// How boards are laid out and dispatched.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub variant: Variant,
    /// The cells that a shard keeps beyond its own.
    pub margin: i64,
    pub max_shard_bytes: u64,
    pub max_groups_per_dispatch: u32,
    /// Whether a board that is nearly all awake is stepped for a while without looking for sleep.
    pub may_pause_skipping: bool,
    /// How long the device should take over one submission.
    pub batch_time: Duration,
}

/// How many cells wide the strips of a board are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StripWidth {
    Narrow = 128,
    Wide = 256,
}

impl StripWidth {
    pub const fn cells(self) -> i64 {
        self as i64
    }

    /// The 32-cell words in one row of a strip.
    pub const fn words(self) -> u64 {
        self as u64 / 32
    }
}

/// A stepping kernel. Which is fastest depends on the GPU, so `tune` times them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Variant {
    /// Needs the fewest registers.
    #[default]
    #[serde(rename = "ring-128")]
    Narrow,
    /// Needs the fewest instructions, since it spends half as much on rims.
    #[serde(rename = "ring-256")]
    Wide,
    /// Needs the fewest where a gate of three inputs is one instruction, as on NVIDIA's GPUs.
    #[serde(rename = "ring-128-lut3")]
    ThreeInput,
}

impl Variant {
    pub const ALL: [Self; 3] = [Self::Narrow, Self::Wide, Self::ThreeInput];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Narrow => "ring-128",
            Self::Wide => "ring-256",
            Self::ThreeInput => "ring-128-lut3",
        }
    }

    pub const fn strip(self) -> StripWidth {
        match self {
            Self::Narrow | Self::ThreeInput => StripWidth::Narrow,
            Self::Wide => StripWidth::Wide,
        }
    }
}
