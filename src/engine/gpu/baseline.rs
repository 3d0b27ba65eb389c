//! The shader of the tutorials, one u32 a cell, for the benchmark to compare with.
//!
//! It is no engine, and plays only Life on a torus. It goes through the same batches and the same
//! timing as the real kernels, so that the figures differ by the shader alone.

use super::batcher::{Batcher, Launch};
use super::layout::{LANES, groups_for};
use super::{Buffer, Gpu, Kernel, jobs};
use crate::base::Progress;
use crate::engine::{EngineError, Timing};
use crate::life::{Pattern, Rect, Size, Soup};
use std::time::Duration;

/// Life on a torus.
struct Baseline {
    area: Rect,
    /// The first holds the board.
    buffers: [Buffer; 2],
    batcher: Batcher,
}

impl Baseline {
    fn new(gpu: &Gpu, area: Rect, cells: &Pattern) -> Result<Self, EngineError> {
        let mut words = vec![0u32; area.size().cells() as usize];
        cells.cells().for_each(|(x, y)| words[((y - area.top) * area.width() + x - area.left) as usize] = 1);
        let bytes: &[u8] = bytemuck::cast_slice(&words);
        let buffers = [gpu.scratch(bytes.len() as u64)?, gpu.scratch(bytes.len() as u64)?];
        gpu.guarded(|| gpu.queue().write_buffer(&buffers[0], 0, bytes))?;
        Ok(Self { area, buffers, batcher: Batcher::new(gpu)? })
    }

    fn advance(&mut self, generations: u64, progress: &Progress) -> Result<(), EngineError> {
        let size = self.area.size();
        let job = jobs::Baseline { width: size.width as u32, height: size.height as u32 };
        for _ in 0..generations {
            progress.check()?;
            let launch = Launch::new(Kernel::Baseline, self.area, &job, 4 * LANES);
            let launch = launch.reading(&self.buffers[0]).with_data(&self.buffers[1]);
            self.batcher.queue(&launch, groups_for(size.cells() as u64))?;
            self.buffers.swap(0, 1);
        }
        self.batcher.finish()
    }
}

/// Times it as `time_soup` times an engine.
pub fn time_baseline(
    gpu: &Gpu,
    size: Size,
    long_enough: Duration,
    progress: &Progress,
) -> Result<Timing, EngineError> {
    let mut board = Baseline::new(gpu, size.centred(), &Soup::half_full().pattern(size.centred()))?;
    board.advance(1, progress)?;
    Timing::of(size, 1, long_enough, |generations| board.advance(generations, progress))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Edges, Edit, Paint, Reference, Rule, World};
    use crate::testing::gpu;

    #[test]
    fn the_baseline_plays_life() {
        let area = Rect::new(-20, -9, 41, 19);
        let edit = Edit { cells: Soup::half_full().pattern(area), paint: Paint::Set };
        let mut board = Baseline::new(gpu(), area, &edit.cells).unwrap();
        board.advance(5, &Progress::default()).unwrap();
        let words = gpu().download(&board.buffers[0]).unwrap();

        let mut reference = Reference::new(World::bounded(Rule::LIFE, area.size(), Edges::Torus)).unwrap();
        reference.edit(&edit);
        (0..5).for_each(|_| reference.step());
        let mut wanted = Pattern::default();
        reference.read_into(area, &mut wanted);
        assert_eq!(
            area.cells().zip(words).filter(|&(_, word)| word == 1).map(|(cell, _)| cell).collect::<Pattern>(),
            wanted
        );
    }
}
