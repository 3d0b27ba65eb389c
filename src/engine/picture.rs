//! Density pictures: what an engine hands to the renderer in place of its cells.
//!
//! A picture has one byte for each square block of cells, so its size follows the screen and not the
//! board. One that is made on a GPU stays there.

use super::EngineError;
use super::gpu::GpuShades;
use crate::life::{Pattern, Point, Rect, Region};
use dashu_int::UBig;
use dashu_int::ops::BitTest;
use std::borrow::Cow;

/// What is to be pictured.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub region: Region,
    /// One shade stands for a block of `2^level` cells a side.
    pub level: u32,
}

impl View {
    /// All of `region` in the smallest blocks of which there are at most so many a side.
    pub fn fitting(region: Region, most_blocks: u64) -> Self {
        let side = region.width().max(region.height());
        Self { level: ((side - 1u8) / most_blocks).bit_len() as u32, region }
    }

    /// The most that fits, if there are more.
    pub fn size_in_blocks(&self) -> [u64; 2] {
        let blocks = |side: UBig| ((side - 1u8) >> self.level as usize) + 1u8;
        [self.region.width(), self.region.height()].map(|side| blocks(side).try_into().unwrap_or(u64::MAX))
    }
}

/// The part of a view that a dense engine holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NearView {
    pub area: Rect,
    pub level: u32,
}

impl NearView {
    /// A block of this level is as large as any area.
    pub const COARSEST: u32 = 62;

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
    pub corner: Point,
    pub level: u32,
    pub columns: u32,
    pub rows: u32,
    /// Bytes from one row to the next.
    pub stride: u32,
    pub shades: Shades,
}

impl Picture {
    /// How many of its blocks have each shade. One that is on a GPU is read back for this.
    pub fn histogram(&self) -> Result<[u64; 256], EngineError> {
        let bytes = self.shades.on_host()?;
        let rows = bytes.chunks(self.stride as usize).take(self.rows as usize);
        Ok(histogram(rows.flat_map(|row| &row[..self.columns as usize])))
    }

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
            corner: (blocks.left << level, blocks.top << level).into(),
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

impl Shades {
    pub(super) fn on_host(&self) -> Result<Cow<'_, [u8]>, EngineError> {
        Ok(match self {
            Self::Gpu(shades) => shades.download()?.into(),
            Self::Host(bytes) => bytes.into(),
        })
    }
}

pub(super) fn histogram<'a>(shades: impl IntoIterator<Item = &'a u8>) -> [u64; 256] {
    let mut counts = [0; 256];
    shades.into_iter().for_each(|&shade| counts[usize::from(shade)] += 1);
    counts
}
