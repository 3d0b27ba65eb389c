//! Population, bounds and checksum, counted on the GPU.

use super::batcher::Launch;
use super::{GpuEngine, Kernel, jobs};
use crate::engine::EngineError;
use crate::life::{Census, Rect};

/// The rows of one strip that a workgroup counts.
pub const CENSUS_ROWS: u64 = 4096;

impl GpuEngine {
    pub(super) fn take_census(&mut self) -> Result<Census, EngineError> {
        let occupied = self.census_of(0)?;
        (1..self.layout.planes)
            .try_fold(occupied, |census, plane| Ok(census.with_ages(self.census_of(plane)?)))
    }

    fn census_of(&mut self, plane: usize) -> Result<Census, EngineError> {
        let totals = self.gpu.scratch(size_of::<jobs::Totals>() as u64)?;
        let job = jobs::Census { origin: self.layout.hash_origin(), keys: Census::keys(plane) };
        for shard in &self.shards {
            let size = self.layout.in_strips(shard.own).size();
            let weight = size.height.min(CENSUS_ROWS) * self.layout.strip.words();
            let launch = Launch::new(Kernel::Census, shard.own, &job, weight)
                .on_plane(plane)
                .reading(&shard.front)
                .with_data(&totals);
            self.batcher.queue(&launch, (size.width * size.height.div_ceil(CENSUS_ROWS)) as u32)?;
        }
        self.batcher.finish()?;

        let totals: jobs::Totals = *bytemuck::from_bytes(bytemuck::cast_slice(&self.gpu.download(&totals)?));
        let population = u64::from(totals.population_high) << 32 | u64::from(totals.population_low);
        let [left, top, right, bottom] =
            [!totals.not_left, !totals.not_top, totals.right, totals.bottom].map(i64::from);
        let bounds = (population > 0).then(|| Rect { left, top, right, bottom }.shifted(self.layout.origin));
        Ok(Census { population, bounds, sums: totals.sums })
    }
}
