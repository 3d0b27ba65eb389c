//! Density pictures: what an engine hands to the renderer in place of its cells.

use super::gpu::GpuShades;
use crate::life::{Cell, Pattern, Rect};

/// What is to be pictured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub area: Rect,
    /// One shade stands for a block of `2^level` cells a side.
    pub level: u32,
}

impl View {
    /// All of `area` in the smallest blocks of which there are at most so many a side.
    pub fn fitting(area: Rect, most_blocks: u64) -> Self {
        let side = area.width().max(area.height()) as u64;
        Self { area, level: side.div_ceil(most_blocks).next_power_of_two().ilog2() }
    }

    pub fn size_in_blocks(self) -> [u64; 2] {
        [self.area.width(), self.area.height()].map(|side| (side as u64).div_ceil(1 << self.level))
    }

    /// Whether its picture tells the states of a rule apart.
    pub(super) fn shows_ages(self, planes: usize) -> bool {
        self.level == 0 && planes > 1
    }

    /// The blocks of it that are on a board, if any.
    pub(super) fn blocks_on(self, board: Rect) -> Option<Rect> {
        Some(self.area.intersection(board)?.in_blocks(1 << self.level, 1 << self.level))
    }
}

/// One byte a block: 0 if it is empty, 255 if it is full, and at least 1 if anything lives in it.
/// Where a block is a single cell, its age is taken off, so that the shade tells its state.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The top left cell of the first block.
    pub corner: Cell,
    pub level: u32,
    pub columns: u32,
    pub rows: u32,
    /// Bytes from one row to the next.
    pub stride: u32,
    pub shades: Shades,
}

impl Picture {
    /// From the occupied cells in each of `blocks`, row by row, and any `ages` of single cells.
    pub(super) fn of_counts(blocks: Rect, level: u32, counts: &[u64], ages: &Pattern) -> Self {
        let shade = |&count: &u64| (count * 255).unbounded_shr(2 * level).max(count.min(1)) as u8;
        let mut shades: Vec<u8> = counts.iter().map(shade).collect();
        for plane in 1..ages.planes() {
            for (x, y) in ages.cells_of(plane) {
                shades[((y - blocks.top) * blocks.width() + x - blocks.left) as usize] -= 1 << (plane - 1);
            }
        }
        Self {
            corner: (blocks.left << level, blocks.top << level),
            level,
            columns: blocks.width() as u32,
            rows: blocks.height() as u32,
            stride: blocks.width() as u32,
            shades: Shades::Host(shades),
        }
    }
}

/// Where a picture's bytes are.
#[derive(Clone, Debug)]
pub enum Shades {
    Gpu(GpuShades),
    Host(Vec<u8>),
}
