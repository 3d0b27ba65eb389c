//! Cells with a byte each, and the way to them from bit planes and back.
//!
//! As among the bits, each generation writes a cell where the top left corner of its neighbourhood was. The rows are one flat
//! array to a kernel, so what it makes at the end of each is junk, which the caller leaves.

use crate::life::Rect;
use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

/// The cells of the widest vector.
pub(super) const LANES: usize = 64;

/// A rule, compiled for an instruction set.
pub trait ByteKernel: Send + Sync {
    /// Makes the first rows of the next generation.
    fn make(&self, canvas: &mut Canvas, rows: usize, is_odd: bool);

    /// Makes the first rows of a later generation on a fresh canvas, if that is quicker than `make` for each, and says so.
    fn leap(&self, _canvas: &mut Canvas, _rows: usize, _generations: usize) -> bool {
        false
    }

    /// About how many times as long a cell takes as under the quickest of these kernels.
    fn effort(&self) -> usize {
        1
    }
}

#[derive(Default)]
pub struct Canvas {
    /// Those before `start` are of no use any more.
    pub(super) bytes: Vec<u8>,
    pub(super) start: usize,
    /// The cells in a row: a multiple of 32.
    pub(super) stride: usize,
    /// Whether the first cell that the next generation makes is a triangle that is upside down.
    pub is_upside_down: bool,
    /// For a kernel to use as it likes. The first is emptied with the cells.
    pub(super) notes: Vec<u8>,
    pub(super) numbers: Vec<u32>,
}

impl Canvas {
    /// Makes it empty, with room for these rows to go through so many generations.
    pub fn reset(&mut self, stride: usize, rows: usize, generations: usize) {
        self.stride = stride;
        self.notes.clear();
        self.bytes.clear();
        self.bytes.resize((rows + generations + 3) * (stride + 1) + 5 * LANES, 0);
        self.start = self.bytes.as_ptr().align_offset(LANES).min(LANES);
    }

    /// From a cell on to the end.
    #[inline(always)]
    pub fn from(&mut self, x: usize, y: usize) -> &mut [u8] {
        &mut self.bytes[self.start + y * self.stride + x..]
    }

    /// Empties whatever of the first rows lies outside `area`.
    pub fn keep_to(&mut self, area: Rect, rows: usize) {
        let stride = self.stride;
        let [left, right] = [area.left, area.right].map(|x| x.clamp(0, stride as i64) as usize);
        for (y, row) in (0..).zip(self.from(0, 0).chunks_exact_mut(stride).take(rows)) {
            if (area.top..area.bottom).contains(&y) {
                row[..left].fill(0);
                row[right..].fill(0);
            } else {
                row.fill(0);
            }
        }
    }
}

/// Adds the cells of one plane, in pairs of words, to the bytes that have the others.
#[inline(always)]
pub fn unpack<S: Simd>(simd: S, plane: usize, words: &[u32], bytes: &mut [u8]) {
    let worth = u8x64::splat(simd, 1 << plane.saturating_sub(1));
    for (&[low, high], cells) in words.as_chunks().0.iter().zip(bytes.as_chunks_mut::<LANES>().0) {
        let is_set = mask8x64::from_bitmask(simd, u64::from(low) | u64::from(high) << 32);
        (u8x64::simd_from(simd, *cells) + is_set.select(worth, u8x64::splat(simd, 0))).store_array(cells);
    }
}

/// Writes one plane of some cells, in pairs of words.
#[inline(always)]
pub fn pack<S: Simd>(simd: S, plane: usize, bytes: &[u8], words: &mut [u32]) {
    let less = u8::from(plane > 0);
    let bits = if plane == 0 { u8::MAX } else { 1 << (plane - 1) };
    for (pair, &cells) in words.as_chunks_mut().0.iter_mut().zip(bytes.as_chunks::<LANES>().0) {
        let set = !(u8x64::simd_from(simd, cells).saturating_sub(less) & bits).simd_eq(0).to_bitmask();
        *pair = [set as u32, (set >> 32) as u32];
    }
}

/// The vector of cells from this one on.
#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, bytes: &[u8], at: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &bytes[at..at + LANES])
}
