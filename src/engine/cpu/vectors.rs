//! The vector instructions of this processor, and its threads.
//!
//! The kernels are compiled for every set of instructions, and the best that the processor has is
//! picked when the program runs. So one binary serves all machines, and tests can try each set.

use crate::base::counted;
use crate::engine::EngineError;
use fearless_simd::Level;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::fmt;
use std::sync::LazyLock;

/// HashLife recurses through every level of the plane.
const STACK_BYTES: usize = 8 << 20;

/// A set of vector instructions that this processor has been seen to have.
#[derive(Clone, Copy, Debug)]
pub struct Cpu {
    pub(in crate::engine) level: Level,
    pub kernel_name: &'static str,
}

impl Cpu {
    /// Each set that this processor has, the fastest first. The last needs none.
    pub fn all() -> Vec<Self> {
        let best = Level::new();
        let levels = [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (best.as_avx512().map(Level::Avx512), "avx512"),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (best.as_avx2().map(Level::Avx2), "avx2"),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (best.as_sse2().map(Level::Sse2), "sse2"),
            #[cfg(target_arch = "aarch64")]
            (best.as_neon().map(Level::Neon), "neon"),
            (Some(Level::fallback()), "portable"),
        ];
        levels
            .into_iter()
            .filter_map(|(level, kernel_name)| Some(Self { level: level?, kernel_name }))
            .collect()
    }

    pub fn best() -> Self {
        Self::all()[0]
    }

    /// Whether one instruction looks up a vector of bytes in a table.
    pub(super) fn has_shuffles(self) -> bool {
        !["sse2", "portable"].contains(&self.kernel_name)
    }

    /// One a core, unless `RAYON_NUM_THREADS` says otherwise.
    pub fn threads() -> usize {
        pool().map_or(1, ThreadPool::current_num_threads)
    }
}

impl fmt::Display for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CPU, {}, {}", self.kernel_name, counted(Self::threads(), "thread"))
    }
}

/// The threads that all boards share. rayon's global pool would panic if they could not start.
pub fn pool() -> Result<&'static ThreadPool, EngineError> {
    static POOL: LazyLock<Result<ThreadPool, EngineError>> = LazyLock::new(|| {
        ThreadPoolBuilder::new()
            .stack_size(STACK_BYTES)
            .build()
            .map_err(|error| EngineError::Threads(error.to_string()))
    });
    POOL.as_ref().map_err(Clone::clone)
}
