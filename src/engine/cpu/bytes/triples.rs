//! Runs any table of 512 neighbourhoods and two states, at a cost that does not depend on the table.
//!
//! Three cells in a row make a number under 8. That of the row above and the cell itself pick a byte from a table of 16, by a
//! shuffle. The cell's west and east choose among four such tables, and the row below picks the bit.

use super::canvas::{ByteKernel, Canvas};
use crate::life::rule::{Around, NearestRule};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

/// The rows that are gone down in one column before the next, so that they stay in the first cache.
const BAND_ROWS: usize = 24;

pub struct ByTriples {
    level: Level,
    /// For even generations and for odd ones, by the west and the east.
    tables: [[[u8; 16]; 4]; 2],
}

impl ByTriples {
    pub fn new(level: Level, rule: &NearestRule) -> Self {
        let tables = [false, true].map(|is_odd| {
            let table = rule.stored_table(is_odd);
            let entry = |sides: usize, index: usize| {
                let upper =
                    ((index / 2) << 6 | (sides / 2) << 5 | (index % 2) << 4 | (sides % 2) << 3) as Around;
                (0..8).map(|below| u8::from(table.lives(upper | below)) << below).sum()
            };
            std::array::from_fn(|sides| std::array::from_fn(|index| entry(sides, index)))
        });
        Self { level, tables }
    }

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, canvas: &mut Canvas, rows: usize, is_odd: bool) {
        let lanes = S::u8s::LEN;
        let mut tables = [S::u8s::splat(simd, 0); 4];
        for (vector, table) in tables.iter_mut().zip(&self.tables[usize::from(is_odd)]) {
            *vector = S::u8s::from_fn(simd, |lane| table[lane % 16]);
        }
        let bits = S::u8s::from_fn(simd, |lane| 1 << (lane % 8));
        let stride = canvas.stride;
        for top in (0..rows).step_by(BAND_ROWS) {
            for x in (0..stride).step_by(lanes) {
                let mut lines = canvas.from(x, top).chunks_exact_mut(stride);
                let (Some(mut first), Some(mut second)) = (lines.next(), lines.next()) else { return };
                let mut above = Triple::of(simd, first).number;
                let mut middle = Triple::of(simd, second);
                for third in lines.take(BAND_ROWS.min(rows - top)) {
                    let below = Triple::of(simd, third);
                    let index = above + above + middle.cells[1];
                    let [west, east] = [middle.cells[0].simd_eq(0), middle.cells[2].simd_eq(0)];
                    let lonely = east.select(
                        tables[0].swizzle_dyn_within_blocks(index),
                        tables[1].swizzle_dyn_within_blocks(index),
                    );
                    let joined = east.select(
                        tables[2].swizzle_dyn_within_blocks(index),
                        tables[3].swizzle_dyn_within_blocks(index),
                    );
                    let lives = west.select(lonely, joined) & bits.swizzle_dyn_within_blocks(below.number);
                    lives.min(S::u8s::splat(simd, 1)).store_slice(&mut first[..lanes]);
                    above = std::mem::replace(&mut middle, below).number;
                    first = std::mem::replace(&mut second, third);
                }
            }
        }
    }
}

struct Triple<S: Simd> {
    cells: [S::u8s; 3],
    number: S::u8s,
}

impl<S: Simd> Triple<S> {
    #[inline(always)]
    fn of(simd: S, cells: &[u8]) -> Self {
        let lanes = S::u8s::LEN;
        let west = S::u8s::from_slice(simd, &cells[..lanes]);
        let own = S::u8s::from_slice(simd, &cells[1..=lanes]);
        let east = S::u8s::from_slice(simd, &cells[2..lanes + 2]);
        // A plain addition of a number to itself would be compiled to a shift and a mask.
        let pair = west.saturating_add(west) + own;
        Self { cells: [west, own, east], number: pair.saturating_add(pair) + east }
    }
}

impl ByteKernel for ByTriples {
    /// The canvas has rows of at least two whole vectors.
    fn make(&self, canvas: &mut Canvas, rows: usize, is_odd: bool) {
        dispatch!(self.level, simd => self.run(simd, canvas, rows, is_odd));
    }
}
