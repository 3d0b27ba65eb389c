//! Chooses the windows of a sampled check.
//!
//! Faults are likeliest at edges, corners and seams, so those always get windows, and the rest are
//! scattered over the life. The same board gets the same windows every time.

use crate::engine::SAMPLE_SIDE;
use crate::engine::dense::LONGEST_PASS;
use crate::life::{Cell, Rect};
use std::collections::BTreeSet;

/// The CPU engine's tiles are its shards, and it may have a million.
const MOST_SHARDS: usize = 32;

/// The corners and the middle of each side of the board and of an even spread of its shards,
/// which covers both sides of a seam; the window of `planted`; and `random` more among the `life`.
pub fn windows(
    board: Rect,
    shards: &[Rect],
    life: Option<Rect>,
    random: u32,
    planted: Option<Cell>,
) -> Vec<Rect> {
    let block = |(x, y): Cell| ((x - board.left) / SAMPLE_SIDE, (y - board.top) / SAMPLE_SIDE);
    // A cell at an edge may fall in a sliver of a window, so one a pass further in goes with it.
    let marks = |low: i64, high: i64| {
        let inset = i64::from(LONGEST_PASS).min(high - low - 1);
        [low, low + inset, low + (high - low) / 2, high - 1 - inset, high - 1]
    };
    let mut chosen: BTreeSet<Cell> =
        planted.into_iter().filter(|&cell| board.contains(cell)).map(block).collect();
    let spread = shards.iter().step_by(shards.len().div_ceil(MOST_SHARDS).max(1));
    for shard in spread.filter_map(|shard| shard.intersection(board)).chain([board]) {
        let across = marks(shard.left, shard.right);
        let down = marks(shard.top, shard.bottom);
        chosen.extend(across.into_iter().flat_map(|x| down.map(|y| block((x, y)))));
    }

    let blocks = life.unwrap_or(board).shifted((-board.left, -board.top)).in_blocks(SAMPLE_SIDE, SAMPLE_SIDE);
    let wanted = chosen.len() + random as usize;
    if blocks.size().cells() <= wanted as u128 {
        chosen.extend(blocks.cells());
    } else {
        // The seed is fixed so that a failed check can be repeated.
        let mut rng = fastrand::Rng::with_seed(1);
        while chosen.len() < wanted {
            chosen.insert((rng.i64(blocks.left..blocks.right), rng.i64(blocks.top..blocks.bottom)));
        }
    }
    let window = |(column, row): Cell| {
        Rect::new(board.left + column * SAMPLE_SIDE, board.top + row * SAMPLE_SIDE, SAMPLE_SIDE, SAMPLE_SIDE)
            .intersection(board)
    };
    chosen.into_iter().filter_map(window).collect()
}
