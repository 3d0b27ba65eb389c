//! The area in which some rows of a tile go through a pass.
//!
//! The rows and their halo are copied here once, and stepped in place through every generation of the pass.
//! Each thread has its own, which is small enough to stay in its cache.

use super::bytes::Canvas;
use super::sheet::{HEIGHT, ROW_WORDS, Row};
use crate::engine::dense::LONGEST_PASS;

/// A tile's rows and their halo.
pub const MOST_ROWS: usize = HEIGHT as usize + 2 * LONGEST_PASS as usize;

/// The rows that a decision diagram works on at a time.
pub const BLOCK_ROWS: usize = 8;

/// One plane. The spare rows are for whatever reads past the last.
#[derive(Clone)]
#[repr(align(64))]
pub struct ScratchPlane(pub [Row; MOST_ROWS + BLOCK_ROWS + 1]);

/// A row in a cache line of its own.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct AlignedRow(pub Row);

pub struct Scratch {
    /// The occupied cells on the way in and out, and those in state 1 in between.
    pub cells: ScratchPlane,
    pub ages: Vec<ScratchPlane>,
    /// The inputs and the choices of a decision diagram.
    pub wires: Vec<AlignedRow>,
    /// For a kernel that works on bytes.
    pub canvas: Canvas,
}

impl Scratch {
    pub fn new(planes: usize) -> Self {
        const EMPTY: ScratchPlane = ScratchPlane([[0; ROW_WORDS]; _]);
        Self {
            cells: EMPTY,
            ages: (1..planes).map(|_| EMPTY).collect(),
            wires: Vec::new(),
            canvas: Canvas::default(),
        }
    }

    #[inline(always)]
    pub fn plane(&mut self, plane: usize) -> &mut ScratchPlane {
        if plane == 0 { &mut self.cells } else { &mut self.ages[plane - 1] }
    }

    /// Turns the first rows from occupied cells into live ones, or back.
    #[inline(always)]
    pub fn combine_ages(&mut self, rows: usize, operation: impl Fn(u32, u32) -> u32) {
        for ages in &self.ages {
            let cells = self.cells.0[..rows].as_flattened_mut().iter_mut();
            cells.zip(ages.0.as_flattened()).for_each(|(cells, &ages)| *cells = operation(*cells, ages));
        }
    }
}
