//! Density pictures: what an engine hands to the renderer in place of its cells.

use super::gpu::GpuShades;
use crate::life::{Cell, Rect};

/// What is to be pictured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub area: Rect,
    /// One shade stands for a block of `2^level` cells a side.
    pub level: u32,
}

/// One byte a block: 0 if it is empty, 255 if it is full, and at least 1 if anything lives in it.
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

/// Where a picture's bytes are.
#[derive(Clone, Debug)]
pub enum Shades {
    Gpu(GpuShades),
    Host(Vec<u8>),
}
