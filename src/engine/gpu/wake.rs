//! The host's side of skipping: waking bands by hand, reading which are due, and deciding whether
//! looking for sleep is worth its cost. See `wake.wgsl`.

use super::batcher::Launch;
use super::layout::{LANES, TILE_ROWS, groups_for};
use super::sleep::{BAND_ROWS, MASK_WORDS, SECTION_TILES, TURNS, sections, sections_down};
use super::{GpuEngine, Kernel, jobs};
use crate::engine::EngineError;
use crate::engine::dense::Dense;
use crate::life::Rect;

impl GpuEngine {
    /// Has the next two passes compute all that `area` can reach. Across a seam or a join, the
    /// change of the margin does that.
    pub(super) fn wake(&mut self, area: Rect) -> Result<(), EngineError> {
        self.sleep.awake_share += area.size().cells() as f64 / self.world.area.size().cells() as f64;
        for shard in &self.shards {
            let Some(area) = area.grown(self.layout.margin).intersection(shard.own) else { continue };
            let job = jobs::WakeArea { area: area.into(), turn: self.sleep.turn };
            let launch = Launch::new(Kernel::WakeArea, shard.own, &job, 16 * LANES).with_data(&shard.due);
            self.batcher.queue(&launch, groups_for(sections(&self.layout, shard.own)))?;
        }
        Ok(())
    }

    /// Between two passes, counts what is awake if that is due.
    pub(super) fn review_sleep(&mut self) -> Result<(), EngineError> {
        if self.sleep.is_due_for_review() {
            let awake: u128 = self.due_areas()?.iter().map(|area| area.size().cells()).sum();
            let share = awake as f64 / self.world.area.size().cells() as f64;
            self.sleep.review(share, self.gpu.tuning().may_pause_skipping);
        }
        Ok(())
    }

    pub(super) fn due_areas(&mut self) -> Result<Vec<Rect>, EngineError> {
        if !self.sleep.stride.is_some_and(|stride| stride.skip) {
            return Ok(self.shards());
        }
        self.batcher.finish()?;
        let width = self.layout.strip.cells();
        let section_rows = TILE_ROWS * i64::from(SECTION_TILES);
        let mut areas = Vec::new();
        for shard in &self.shards {
            let down = i64::from(sections_down(shard.own));
            let first_strip = self.layout.in_strips(shard.own).left;
            for (section, turns) in
                (0..).zip(self.gpu.download(&shard.due)?.chunks(TURNS as usize * MASK_WORDS))
            {
                let words = &turns[self.sleep.turn as usize * MASK_WORDS..][..MASK_WORDS];
                let mut bands = words.iter().rev().fold(0, |bands, &word| bands << 32 | u128::from(word));
                let left = (first_strip + section / down) * width;
                let mut top = shard.own.top + section % down * section_rows;
                while bands != 0 {
                    let asleep = bands.trailing_zeros();
                    let awake = (bands >> asleep).trailing_ones();
                    bands >>= asleep + awake;
                    let area = Rect::new(
                        left,
                        top + i64::from(asleep) * BAND_ROWS,
                        width,
                        i64::from(awake) * BAND_ROWS,
                    );
                    areas.extend(area.intersection(shard.own).map(|area| area.shifted(self.layout.origin)));
                    top = area.bottom;
                }
            }
        }
        Ok(areas)
    }
}
