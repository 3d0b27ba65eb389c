//! The host's side of skipping: waking bands by hand, and reading which are due. See `wake.wgsl`.

use super::batcher::Launch;
use super::layout::{LANES, Layout, MARGIN, TILE_ROWS, groups_for};
use super::pass::tiles_down;
use super::{GpuEngine, Kernel, jobs};
use crate::engine::{Engine, EngineError};
use crate::life::Rect;

pub const BAND_ROWS: i64 = 32;
pub const SECTION_TILES: u32 = 8;
pub const TURNS: u32 = 3;

/// The turn of a pass that does not skip.
pub const NO_TURN: u32 = TURNS;

/// The words that hold one section's bands for one turn.
const MASK_WORDS: usize = 4;

fn sections_down(own: Rect) -> u32 {
    tiles_down(own).div_ceil(SECTION_TILES)
}

fn sections(layout: &Layout, own: Rect) -> u64 {
    layout.in_strips(own).width() as u64 * u64::from(sections_down(own))
}

pub fn due_bytes(layout: &Layout, own: Rect) -> u64 {
    sections(layout, own) * u64::from(TURNS) * 4 * MASK_WORDS as u64
}

impl GpuEngine {
    /// Has the next two passes compute all that `area` can reach. Across a seam or a join, the
    /// change of the margin does that.
    pub(super) fn rouse(&mut self, area: Rect) -> Result<(), EngineError> {
        for shard in &self.shards {
            let Some(area) = area.grown(MARGIN).intersection(shard.own) else { continue };
            let job = jobs::Rouse { area: area.into(), turn: self.turn };
            let launch = Launch::new(Kernel::Rouse, shard.own, &job, 16 * LANES).with_data(&shard.due);
            self.batcher.queue(&launch, groups_for(sections(&self.layout, shard.own)))?;
        }
        Ok(())
    }

    pub(super) fn due_areas(&mut self) -> Result<Vec<Rect>, EngineError> {
        if !self.stride.is_some_and(|stride| stride.skip) {
            return Ok(self.shards());
        }
        self.batcher.finish()?;
        let (width, section_rows) = (self.layout.strip.cells(), TILE_ROWS * i64::from(SECTION_TILES));
        let mut areas = Vec::new();
        for shard in &self.shards {
            let (down, first_strip) =
                (i64::from(sections_down(shard.own)), self.layout.in_strips(shard.own).left);
            for (section, turns) in
                (0..).zip(self.gpu.download(&shard.due)?.chunks(TURNS as usize * MASK_WORDS))
            {
                let words = &turns[self.turn as usize * MASK_WORDS..][..MASK_WORDS];
                let mut bands = words.iter().rev().fold(0, |bands, &word| bands << 32 | u128::from(word));
                let (left, mut top) =
                    ((first_strip + section / down) * width, shard.own.top + section % down * section_rows);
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
