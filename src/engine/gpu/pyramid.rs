//! The buffers that hold pictures of a whole board, each at half the resolution of the last.
//!
//! They are allocated with the board, so that a board which fits can always be looked at. They are
//! brought up to date only when a far view is asked for, and only where cells have changed.

use super::{Buffer, Gpu};
use crate::life::Rect;

/// The pyramid's finest level, and the coarsest that `shade.wgsl` can count.
pub const BASE_LEVEL: u32 = 5;

/// One block of this level covers any board that the engine can hold.
const TOP_LEVEL: u32 = 31;

/// The shades in a word.
pub const WORD_SHADES: i64 = 4;

/// A rectangle of words and rows at one level, in a buffer.
#[derive(Clone)]
pub struct Layer {
    pub level: u32,
    pub frame: Rect,
    /// Words from one row to the next.
    pub stride: u32,
    pub buffer: Buffer,
}

/// Pictures of the whole board, from the base level up to a single word.
pub struct Pyramid {
    pub layers: Vec<Layer>,
    /// Where cells have changed since the layers were made.
    pub outdated: Option<Rect>,
}

/// The words and rows of a picture at `level` that `area` touches.
pub fn frame_of(area: Rect, level: u32) -> Rect {
    area.in_blocks(WORD_SHADES << level, 1 << level)
}

impl Pyramid {
    /// `None` if the adapter cannot hold it.
    pub fn new(gpu: &Gpu, board: Rect) -> Option<Self> {
        let layer = |(level, frame): (u32, Rect)| {
            let buffer = gpu.storage(4 * frame.size().cells() as u64)?;
            Some(Layer { level, frame, stride: frame.width() as u32, buffer })
        };
        Some(Self { layers: Self::frames(board).map(layer).collect::<Option<_>>()?, outdated: Some(board) })
    }

    pub fn bytes_for(board: Rect) -> u128 {
        Self::frames(board).map(|(_, frame)| 4 * frame.size().cells()).sum()
    }

    fn frames(board: Rect) -> impl Iterator<Item = (u32, Rect)> {
        let top =
            (board.right.max(board.bottom) as u64).next_power_of_two().ilog2().clamp(BASE_LEVEL, TOP_LEVEL);
        (BASE_LEVEL..=top).map(move |level| (level, frame_of(board, level)))
    }

    pub fn outdate(&mut self, area: Rect) {
        self.outdated = Some(self.outdated.map_or(area, |earlier| earlier.union(area)));
    }
}
