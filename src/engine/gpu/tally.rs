//! Population, bounds and checksum, counted on the GPU.
//!
//! Every shard adds to one small buffer of totals, and only that is read back. The figures are the same as
//! `Tally` gives for the same cells on the host.

use super::batcher::Launch;
use super::{GpuEngine, Kernel, jobs};
use crate::engine::EngineError;
use crate::life::{Rect, Tally};

/// The rows of one strip that a workgroup counts.
pub const TALLY_ROWS: u64 = 4096;

impl GpuEngine {
    pub(super) fn take_tally(&mut self) -> Result<Tally, EngineError> {
        let board = self.layout.board;
        let occupied = self.tally_of(0, board)?;
        (1..self.layout.planes)
            .try_fold(occupied, |tally, plane| Ok(tally.with_ages(self.tally_of(plane, board)?)))
    }

    /// `area` is counted from the layout's origin.
    pub(super) fn tally_of(&mut self, plane: usize, area: Rect) -> Result<Tally, EngineError> {
        let totals = self.gpu.scratch(size_of::<jobs::Totals>() as u64)?;
        for shard in &self.shards {
            let Some(part) = area.intersection(shard.own) else { continue };
            let job = jobs::Tally {
                area: part.into(),
                origin: self.layout.hash_origin(),
                keys: Tally::keys(plane),
            };
            let size = self.layout.in_strips(part).size();
            let weight = size.height.min(TALLY_ROWS) * self.layout.strip.words();
            let launch = Launch::new(Kernel::Tally, shard.own, &job, weight)
                .on_plane(plane)
                .reading(&shard.front)
                .with_data(&totals);
            self.batcher.queue(&launch, (size.width * size.height.div_ceil(TALLY_ROWS)) as u32)?;
        }
        self.batcher.finish()?;

        let totals: jobs::Totals = *bytemuck::from_bytes(bytemuck::cast_slice(&self.gpu.download(&totals)?));
        let population = u64::from(totals.population_high) << 32 | u64::from(totals.population_low);
        let [left, top, right, bottom] =
            [!totals.not_left, !totals.not_top, totals.right, totals.bottom].map(i64::from);
        let bounds = (population > 0).then(|| Rect { left, top, right, bottom }.shifted(self.layout.origin));
        Ok(Tally { population, bounds, sums: totals.sums })
    }
}
