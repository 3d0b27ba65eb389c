//! What the host remembers about skipping from one pass to the next.
//!
//! Which bands are awake is known only on the device (`wake.wgsl`). The host keeps whose turn it is among
//! the sets of bands, and about what share of the board is awake. By that it sizes batches, and decides
//! whether looking for sleep is worth its cost.

use super::layout::{Layout, tiles_down};
use super::{Buffer, Gpu};
use crate::engine::EngineError;
use crate::engine::dense::Stride;
use crate::life::Rect;
use std::time::{Duration, Instant};

pub const BAND_ROWS: i64 = 32;
pub const SECTION_TILES: u32 = 8;
pub const TURNS: u32 = 3;

/// The turn of a pass that does not skip.
pub const NO_TURN: u32 = TURNS;

/// The words that hold one section's bands for one turn.
pub const MASK_WORDS: usize = 4;

/// The size of a set of arguments at the start of the work list, and of half an entry in it.
pub const QUAD_BYTES: u64 = 16;

/// A pass that skips has to read the back buffer as well. With more than this share of the board
/// awake, that costs more than it saves, so skipping is paused: every cell is computed for a while.
const BUSY: f64 = 0.85;
const UNSKIPPED_PASSES: u32 = 40;
/// A board with nearly nothing asleep is far from settling, so the pause is longer.
const VERY_BUSY: f64 = 0.98;
const MORE_UNSKIPPED_PASSES: u32 = 100;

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
    /// The workgroups of a slice, as `list_work.wgsl` lists them, and which counter it used last.
    pub work_list: Buffer,
    pub counter: u32,
    /// The share of the board that is taken to be awake.
    pub awake_share: f64,
    /// The passes that a pause in skipping has left. It lasts until the next review as well.
    pause: Option<u32>,
    next_review: Instant,
}

impl Sleep {
    pub fn new(gpu: &Gpu, layout: &Layout) -> Result<Self, EngineError> {
        let tiles =
            layout.shards().map(|own| layout.in_strips(own).width() as u64 * u64::from(tiles_down(own)));
        let most_groups = tiles.max().unwrap_or(0).min(gpu.tuning().max_groups_per_dispatch.into());
        let work_list = gpu.scratch(2 * QUAD_BYTES * (1 + most_groups))?;
        Ok(Self {
            stride: None,
            turn: 0,
            wide_awake: 0,
            work_list,
            counter: 0,
            awake_share: 1.0,
            pause: None,
            next_review: Instant::now(),
        })
    }

    /// The pass to make when `wanted` is asked for.
    pub fn stride_for(&self, wanted: Stride) -> Stride {
        Stride { skip: wanted.skip && self.pause.is_none(), ..wanted }
    }

    /// What to expect of a tile that is this much work when it is awake.
    pub fn expected(&self, work: u64) -> u64 {
        (work as f64 * (2.0 * self.awake_share).clamp(LEAST_PACED_SHARE, 1.0)) as u64
    }

    /// Whether it is time to count what is awake. That is known only after two passes that skip.
    pub fn is_due_for_review(&self) -> bool {
        let is_known = self.wide_awake == 0 && self.stride.is_some_and(|stride| stride.skip);
        is_known && self.pause.is_none() && Instant::now() >= self.next_review
    }

    /// Takes in the count, and pauses skipping on a busy board.
    pub fn review(&mut self, awake_share: f64, may_pause_skipping: bool) {
        let passes = if awake_share > VERY_BUSY { MORE_UNSKIPPED_PASSES } else { UNSKIPPED_PASSES };
        self.awake_share = awake_share;
        self.pause = (awake_share > BUSY && may_pause_skipping).then_some(passes);
        self.next_review = Instant::now() + REVIEW_INTERVAL;
    }

    pub fn finish_pass(&mut self) {
        self.turn = (self.turn + 1) % TURNS;
        self.wide_awake = self.wide_awake.saturating_sub(1);
        self.pause = self
            .pause
            .map(|left| left.saturating_sub(1))
            .filter(|&left| left > 0 || Instant::now() < self.next_review);
    }
}

pub fn sections_down(own: Rect) -> u32 {
    tiles_down(own).div_ceil(SECTION_TILES)
}

pub fn sections(layout: &Layout, own: Rect) -> u64 {
    layout.in_strips(own).width() as u64 * u64::from(sections_down(own))
}

pub fn due_bytes(layout: &Layout, own: Rect) -> u64 {
    sections(layout, own) * u64::from(TURNS) * 4 * MASK_WORDS as u64
}
