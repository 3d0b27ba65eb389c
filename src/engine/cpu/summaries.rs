//! The tally and the density pictures of the CPU engine.
//!
//! Both are put together from each tile's share. A sheet keeps its share until its cells change, so
//! looking at a board that has mostly settled costs little.

use super::CpuEngine;
use super::sheet::{BAND, BlockCounts, CELL_WORDS, HEIGHT, ROW_WORDS, Sheet, WIDTH, runs};
use crate::engine::{NearView, Picture};
use crate::life::{Rect, TILE, Tally};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};
use rayon::prelude::*;
use std::borrow::Cow;

/// The level of the blocks whose counts a sheet keeps. It is the coarsest that splits no tile.
const KEPT_LEVEL: u32 = TILE.ilog2();

impl CpuEngine {
    /// The population and the bounds, which cost a fraction of the sums.
    pub(super) fn take_count(&self) -> Tally {
        self.add_up(|sheet, tile| self.count_of(sheet, tile))
    }

    pub(super) fn take_tally(&self) -> Tally {
        self.add_up(|sheet, tile| {
            let of_plane = |plane: usize| Tally {
                sums: dispatch!(self.cpu.level, _simd => sums_of(sheet, plane, tile)),
                ..Tally::default()
            };
            *sheet.tally.get_or_init(|| {
                (0..sheet.planes()).map(of_plane).fold(self.count_of(sheet, tile), Tally::merged)
            })
        })
    }

    /// Of the sheets that hold any life, each with the cells of its tile.
    fn add_up(&self, part: impl Fn(&Sheet, Rect) -> Tally + Sync) -> Tally {
        let tiles = self.tiles.sheets[self.front].par_iter().zip(&self.tiles.list).with_min_len(16);
        let parts = tiles
            .filter(|(sheet, _)| sheet.life.all != 0)
            .map(|(sheet, tile)| part(sheet, self.tiles.lattice.cells_of(tile.place)));
        parts.reduce(Tally::default, Tally::merged)
    }

    fn count_of(&self, sheet: &Sheet, tile: Rect) -> Tally {
        *sheet.count.get_or_init(|| dispatch!(self.cpu.level, simd => count_cells(simd, sheet, tile)))
    }

    pub(super) fn take_picture(&self, view: NearView) -> Option<Picture> {
        let blocks = view.blocks_on(self.world.area)?;
        let level = view.level.min(KEPT_LEVEL);
        let area = blocks.in_cells(1 << view.level, 1 << view.level).intersection(self.world.area)?;
        let sheets = &self.tiles.sheets[self.front];
        let slots = self.tiles.within(area).into_par_iter().filter(|&slot| sheets[slot].life.all != 0);
        let count = |slot: usize| {
            let count = || dispatch!(self.cpu.level, simd => count_blocks(simd, &sheets[slot], level));
            match level {
                KEPT_LEVEL => (slot, Cow::Borrowed(sheets[slot].counts.get_or_init(count))),
                _ => (slot, Cow::Owned(count())),
            }
        };

        let mut totals = vec![0; blocks.size().cells() as usize];
        let side = 1 << level;
        let coarser = view.level - level;
        for (slot, counts) in slots.map(count).collect::<Vec<_>>() {
            let tile = self.tiles.lattice.cells_of(self.tiles.list[slot].place);
            let Some(part) = tile.intersection(area).map(|part| part.in_blocks(side, side)) else { continue };
            let tile = tile.in_blocks(side, side);
            for y in part.top..part.bottom {
                let counts = &counts[((y - tile.top) * tile.width() + part.left - tile.left) as usize..];
                let totals = &mut totals[(((y >> coarser) - blocks.top) * blocks.width()) as usize..];
                for (x, &count) in (part.left..part.right).zip(counts) {
                    totals[((x >> coarser) - blocks.left) as usize] += u64::from(count);
                }
            }
        }
        let ages = view.shows_ages(self.world.rule.planes()).then(|| self.read_regions(&[area]));
        Some(Picture::of_counts(blocks, view.level, &totals, &ages.unwrap_or_default()))
    }
}

/// The sums of one plane of a sheet that holds the cells of `tile`.
#[inline(always)]
fn sums_of(sheet: &Sheet, plane: usize, tile: Rect) -> [u32; 2] {
    let all_rows = sheet.rows(plane);
    let keys = Tally::keys(plane);
    let [mut first_sums, mut second_sums] = [[0u32; ROW_WORDS]; 2];
    for rows in runs(sheet.life.all, 0) {
        for (y, row) in (tile.top + rows.start..).zip(&all_rows[rows.start as usize..rows.end as usize]) {
            for (word, &cells) in row.iter().enumerate() {
                let [first, second] = Tally::word_sums(keys, tile.left / TILE + word as i64, y, cells);
                first_sums[word] = first_sums[word].wrapping_add(first);
                second_sums[word] = second_sums[word].wrapping_add(second);
            }
        }
    }
    [first_sums, second_sums].map(|sums| sums.into_iter().fold(0, u32::wrapping_add))
}

/// The population and the bounds of a sheet that holds the cells of `tile`.
#[inline(always)]
fn count_cells<S: Simd>(simd: S, sheet: &Sheet, tile: Rect) -> Tally {
    let all_rows = sheet.rows(0);
    let [mut ones, mut twos, mut fours, mut occupied] = [u32x16::splat(simd, 0); 4];
    // The rows of a band are added bit by bit, so that only what is carried out of two digits has to be counted.
    for rows in runs(sheet.life.all, 0) {
        for band in all_rows[rows.start as usize..rows.end as usize].as_chunks::<{ BAND as usize }>().0 {
            let mut carries = [ones; 2];
            for (carry, pair) in carries.iter_mut().zip(band.as_chunks::<2>().0) {
                let upper = u32x16::simd_from(simd, pair[0]);
                let lower = u32x16::simd_from(simd, pair[1]);
                occupied |= upper | lower;
                *carry = (upper & lower) | (ones & (upper ^ lower));
                ones ^= upper ^ lower;
            }
            let [first, second] = carries;
            fours += ((first & second) | (twos & (first ^ second))).count_ones();
            twos ^= first ^ second;
        }
    }
    let counts = (fours << 2) + (twos.count_ones() << 1) + ones.count_ones();
    let bounds = || {
        let words = || occupied.iter();
        let rows = || all_rows.iter();
        let first = words().position(|&word| word != 0)?;
        let last = words().rposition(|&word| word != 0)?;
        Some(Rect {
            left: first as i64 * TILE + i64::from(occupied[first].trailing_zeros()),
            top: rows().position(|row| *row != [0; ROW_WORDS])? as i64,
            right: (last as i64 + 1) * TILE - i64::from(occupied[last].leading_zeros()),
            bottom: rows().rposition(|row| *row != [0; ROW_WORDS])? as i64 + 1,
        })
    };
    Tally {
        population: counts.iter().sum::<u32>().into(),
        bounds: bounds().map(|bounds| bounds.shifted((tile.left, tile.top))),
        sums: [0; 2],
    }
}

/// The live cells in each block of `2^level` cells a side, row by row.
#[inline(always)]
fn count_blocks<S: Simd>(simd: S, sheet: &Sheet, level: u32) -> BlockCounts {
    let side = 1 << level;
    let across = WIDTH as usize >> level;
    let in_word = TILE as usize / side;
    let mut counts = vec![0; across * (HEIGHT as usize / side)];
    for (rows, counts) in sheet.rows(0).chunks(side).zip(counts.chunks_mut(across)) {
        for block in 0..in_word {
            let mut sums = u32x16::splat(simd, 0);
            let inside = u32::MAX >> (32 - side) << (block * side);
            for row in rows {
                sums += (u32x16::simd_from(simd, *row) & inside).count_ones();
            }
            for (word, &sum) in sums.iter().take(CELL_WORDS).enumerate() {
                counts[word * in_word + block] = sum as u16;
            }
        }
    }
    counts.into()
}
