//! What the CPU engine expects a workload to cost.
//!
//! It can run any board, needs no time to start, and pays only for what is awake. But tiles are what its
//! threads share out, so a small board has the speed of one core.

use super::pass::{CHUNK_TILES, FEWEST_SHARED};
use super::sheet::{HEIGHT, WIDTH};
use crate::engine::{Cost, Workload};

#[derive(Clone, Copy, Debug)]
pub struct CpuSpeed {
    /// On a young soup that keeps all threads busy.
    pub cells_per_second: f64,
    pub threads: usize,
}

impl CpuSpeed {
    pub fn cost(self, workload: &Workload) -> Cost {
        let tiles = (workload.computed() / (WIDTH * HEIGHT) as f64) as usize;
        let busy = if tiles < FEWEST_SHARED { 1 } else { self.threads.min(tiles / CHUNK_TILES) };
        let cells_per_second = self.cells_per_second * busy as f64 / self.threads as f64;
        Cost { per_generation: workload.computed() / cells_per_second, to_start: 0.0 }
    }
}
