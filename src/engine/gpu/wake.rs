//! The host's side of skipping: waking bands by hand, reading which are due, and deciding whether
//! looking for sleep is worth its cost. See `wake.wgsl`.

use super::batcher::Launch;
use super::layout::{LANES, Layout, MARGIN, TILE_ROWS, groups_for};
use super::pass::tiles_down;
use super::{Buffer, Gpu, GpuEngine, Kernel, jobs};
use crate::engine::{Engine, EngineError, Stride};
use crate::life::Rect;
use std::time::{Duration, Instant};

pub const BAND_ROWS: i64 = 32;
pub const SECTION_TILES: u32 = 8;
pub const TURNS: u32 = 3;

/// The turn of a pass that does not skip.
pub const NO_TURN: u32 = TURNS;

/// The words that hold one section's bands for one turn.
const MASK_WORDS: usize = 4;

/// The size of a set of arguments at the start of the hands, and of half a hand.
pub const QUAD_BYTES: u64 = 16;

/// A pass that skips has to read the back buffer as well. With more than this share of the board
/// awake, that costs more than it saves, so the engine rushes: it computes every cell for a while.
const BUSY: f64 = 0.85;
const RUSH_PASSES: u32 = 40;
/// A board with nearly nothing asleep is far from settling, so it is rushed for longer.
const RESTLESS: f64 = 0.98;
const LONG_RUSH_PASSES: u32 = 100;

/// Counting what is awake drains the queue, so it is done at most this often.
const REVIEW_INTERVAL: Duration = Duration::from_millis(100);

/// Batches are sized for twice the share that was last seen awake, but for no less than this. So
/// if everything wakes at once, a batch is still far from any driver's watchdog.
const LEAST_PACED_SHARE: f64 = 1.0 / 16.0;

pub struct Sleep {
    /// What the last pass was, if the bands that are due follow from it.
    pub stride: Option<Stride>,
    /// Which of a shard's three sets of due bands the next pass reads.
    pub turn: u32,
    /// For how many more passes every band is known to be awake.
    pub wide_awake: u32,
    /// The workgroups of a slice, as `deal.wgsl` lists them, and which counter it used last.
    pub hands: Buffer,
    pub counter: u32,
    /// The share of the board that is taken to be awake.
    awake_share: f64,
    /// The passes that a rush has left. It lasts until the next review as well.
    rush: Option<u32>,
    next_review: Instant,
}

impl Sleep {
    pub fn new(gpu: &Gpu, layout: &Layout) -> Result<Self, EngineError> {
        let tiles =
            layout.shards().map(|own| layout.in_strips(own).width() as u64 * u64::from(tiles_down(own)));
        let most_hands = tiles.max().unwrap_or(0).min(gpu.tuning().max_groups_per_dispatch.into());
        let hands = gpu.scratch(2 * QUAD_BYTES * (1 + most_hands))?;
        Ok(Self {
            stride: None,
            turn: 0,
            wide_awake: 0,
            hands,
            counter: 0,
            awake_share: 1.0,
            rush: None,
            next_review: Instant::now(),
        })
    }

    /// The pass to make when `wanted` is asked for.
    pub fn stride_for(&self, wanted: Stride) -> Stride {
        Stride { skip: wanted.skip && self.rush.is_none(), ..wanted }
    }

    /// What to expect of a tile that is this much work when it is awake.
    pub fn expected(&self, work: u64) -> u64 {
        (work as f64 * (2.0 * self.awake_share).clamp(LEAST_PACED_SHARE, 1.0)) as u64
    }

    pub fn finish_pass(&mut self) {
        (self.turn, self.wide_awake) = ((self.turn + 1) % TURNS, self.wide_awake.saturating_sub(1));
        self.rush = self
            .rush
            .map(|left| left.saturating_sub(1))
            .filter(|&left| left > 0 || Instant::now() < self.next_review);
    }
}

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
        self.sleep.awake_share += area.size().cells() as f64 / self.world.area.size().cells() as f64;
        for shard in &self.shards {
            let Some(area) = area.grown(MARGIN).intersection(shard.own) else { continue };
            let job = jobs::Rouse { area: area.into(), turn: self.sleep.turn };
            let launch = Launch::new(Kernel::Rouse, shard.own, &job, 16 * LANES).with_data(&shard.due);
            self.batcher.queue(&launch, groups_for(sections(&self.layout, shard.own)))?;
        }
        Ok(())
    }

    /// Between two passes, counts what is awake if that is due, and starts a rush on a busy board.
    pub(super) fn review_sleep(&mut self) -> Result<(), EngineError> {
        let is_known = self.sleep.wide_awake == 0 && self.sleep.stride.is_some_and(|stride| stride.skip);
        if is_known && self.sleep.rush.is_none() && Instant::now() >= self.sleep.next_review {
            let awake: u128 = self.due_areas()?.iter().map(|area| area.size().cells()).sum();
            self.sleep.awake_share = awake as f64 / self.world.area.size().cells() as f64;
            let passes = if self.sleep.awake_share > RESTLESS { LONG_RUSH_PASSES } else { RUSH_PASSES };
            self.sleep.rush = (self.sleep.awake_share > BUSY && self.gpu.tuning().may_rush).then_some(passes);
            self.sleep.next_review = Instant::now() + REVIEW_INTERVAL;
        }
        Ok(())
    }

    pub(super) fn due_areas(&mut self) -> Result<Vec<Rect>, EngineError> {
        if !self.sleep.stride.is_some_and(|stride| stride.skip) {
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
                let words = &turns[self.sleep.turn as usize * MASK_WORDS..][..MASK_WORDS];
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
