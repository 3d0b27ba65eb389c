//! Takes some rows of a tile through a whole pass, in a scratch area that stays in cache.
//!
//! The rows are copied in with a halo as wide as the pass is long. A generation writes each cell
//! where its upper left neighbour was, so it can work in place and needs the next word only. The
//! halo wears away, and at the end the tile's own cells start at the corner again.

use super::logic::{Line, Logic, Vector};
use super::sheet::{
    BAND, Bands, CELL_WORDS, HEIGHT, Outline, ROW_WORDS, Row, Sheet, WIDTH, bands_of, columns, runs,
};
use super::tiles::{Lattice, Place};
use crate::engine::LONGEST_PASS;
use crate::life::{Edges, Rect, TILE, World};
use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use rustc_hash::FxHashMap;
use std::ops::Range;

const MOST_ROWS: usize = HEIGHT as usize + 2 * LONGEST_PASS as usize;

/// Computing a gap of this many sleeping bands costs less than another halo.
const BRIDGED_BANDS: u32 = 4;

/// Stands for a tile that does not exist.
static EMPTY: Sheet = Sheet::empty();

/// The spare row is for the word after the last.
#[repr(align(64))]
pub struct Scratch([Row; MOST_ROWS + 1]);

impl Scratch {
    pub const fn new() -> Self {
        Self([[0; ROW_WORDS]; MOST_ROWS + 1])
    }
}

/// The board as a pass finds it.
pub struct Source<'a> {
    pub world: World,
    pub lattice: Lattice,
    pub slots: &'a FxHashMap<Place, usize>,
    pub sheets: &'a [Box<Sheet>],
    pub generations: u32,
}

/// The work on one tile.
pub struct Job<'a> {
    pub place: Place,
    pub due: Bands,
    /// Holds the tile as it was a pass ago, and is brought to a pass ahead.
    pub target: &'a mut Sheet,
    pub outcome: Outcome,
}

#[derive(Clone, Copy)]
pub struct Outcome {
    /// Where the target has changed.
    pub changed: Outline,
    /// The slots of the tile and the eight around it, row by row.
    pub near: [Option<usize>; 9],
}

impl Outcome {
    pub const NONE: Self = Self { changed: Outline::NONE, near: [None; 9] };
}

impl Source<'_> {
    #[inline(always)]
    pub fn step<S: Simd>(&self, simd: S, logic: impl Logic, job: &mut Job<'_>, scratch: &mut Scratch) {
        let (column, row) = job.place;
        let mut sheets = [&EMPTY; 9];
        for (near, sheet) in sheets.iter_mut().enumerate() {
            let slot = self.slots.get(&(column + near as i64 % 3 - 1, row + near as i64 / 3 - 1)).copied();
            (job.outcome.near[near], *sheet) = (slot, slot.map_or(&EMPTY, |slot| &self.sheets[slot]));
        }
        // What the next tile will read that this one has not.
        let ahead = self.slots.get(&(column + 2, row)).map_or(&EMPTY, |&slot| &self.sheets[slot]);
        let (board, halo) = (self.lattice.seen_from(job.place, self.world.area), i64::from(self.generations));

        for rows in runs(job.due & bands_of(board.top..board.bottom), BRIDGED_BANDS) {
            // The cells in the scratch area, counted from the tile's corner.
            let mut held = Rect { left: 0, top: rows.start, right: WIDTH, bottom: rows.end }.grown(halo);
            let edge = (!board.encloses(held)).then_some(self.world.edges());
            gather(simd, &sheets, held, scratch);
            if edge == Some(Edges::Torus) {
                self.gather_joined(job.place, held, scratch);
            }
            let mut live = live_rows(&scratch.0[..held.height() as usize]);
            let mut unfetched = rows.start as usize..rows.end as usize;
            let share = unfetched.len().div_ceil(halo as usize);
            for _ in 0..halo {
                for y in unfetched.by_ref().take(share) {
                    prefetch(simd, &job.target.rows[y]);
                    prefetch(simd, &ahead.rows[y]);
                }
                held = held.grown(-1);
                // Life spreads by a row each way, and the rows move up by one. The rest stay empty.
                live = live.start.saturating_sub(2)..live.end.min(held.height() as usize);
                generation(simd, logic, live.clone(), scratch);
                if edge == Some(Edges::Dead) {
                    keep_to(simd, board, held, scratch);
                }
            }
            keep_to(simd, Rect { right: board.right.min(WIDTH), ..board }, held, scratch);
            job.outcome.changed |= store(simd, scratch, rows, job.target);
        }
        if job.outcome.changed.all != 0 {
            job.target.forget_summaries();
        }
    }

    /// Adds the cells that `held` sees across the board's joins.
    #[inline(never)]
    fn gather_joined(&self, place: Place, held: Rect, scratch: &mut Scratch) {
        let tile = self.lattice.cells_of(place);
        let held = held.shifted((tile.left, tile.top));
        let Some(felt) = held.intersection(self.world.area.grown(self.generations.into())) else { return };
        for (part, shift) in self.world.seen_through(felt).into_iter().filter(|&(_, shift)| shift != (0, 0)) {
            for from in self.lattice.places_in(part).cells() {
                let Some(&slot) = self.slots.get(&from) else { continue };
                let corner = self.lattice.cells_of(from);
                let Some(piece) = part.intersection(corner) else { continue };
                let to = piece.shifted(shift).shifted((-held.left, -held.top));
                let piece = self.lattice.seen_from(from, piece);
                let sources = &self.sheets[slot].rows[piece.top as usize..piece.bottom as usize];
                copy_columns(sources, piece.left..piece.right, &mut scratch.0[to.top as usize..], to.left);
            }
        }
    }
}

/// Starts to bring a row into cache, so that memory works while the generations are computed.
#[inline(always)]
#[cfg(target_arch = "x86_64")]
fn prefetch<S: Simd>(simd: S, row: &Row) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
    fearless_simd::kernel!(
        #[inline(always)]
        fn fetch(_sse2: Sse2, row: &Row) {
            _mm_prefetch::<_MM_HINT_T1>(row.as_ptr().cast());
        }
    );
    if let Some(sse2) = simd.level().as_sse2() {
        fetch(sse2, row);
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch<S: Simd>(_: S, _: &Row) {}

/// ORs some columns of `sources` into `targets`, from column `to` on.
fn copy_columns(sources: &[Row], mut from: Range<i64>, targets: &mut [Row], mut to: i64) {
    while !from.is_empty() {
        let (source_bit, target_bit) = (from.start % TILE, to % TILE);
        let length = (from.end - from.start).min(TILE - source_bit.max(target_bit));
        let (source_word, target_word) = ((from.start / TILE) as usize, (to / TILE) as usize);
        for (source, target) in sources.iter().zip(&mut *targets) {
            target[target_word] |=
                (source[source_word] >> source_bit & u32::MAX >> (TILE - length)) << target_bit;
        }
        from.start += length;
        to += length;
    }
}

/// Fills the scratch area from a tile and the eight around it.
#[inline(always)]
fn gather<S: Simd>(simd: S, sheets: &[&Sheet; 9], held: Rect, scratch: &mut Scratch) {
    let halo = -held.left as u32;
    let spare_word = u32x16::simd_from(simd, columns(WIDTH..WIDTH + TILE));
    for (y, target) in (held.top..held.bottom).zip(&mut scratch.0) {
        let (first, y) = (3 * ((y + HEIGHT) as usize / HEIGHT as usize), y.rem_euclid(HEIGHT) as usize);
        let own = u32x16::simd_from(simd, sheets[first + 1].rows[y]);
        let before = u32x16::splat(simd, sheets[first].rows[y][CELL_WORDS - 1]).slide::<CELL_WORDS>(own);
        let row = own | (spare_word & sheets[first + 2].rows[y][0]);
        ((row << halo) | (before >> (32 - halo))).store_array(target);
    }
}

/// The line whose left neighbours start at the first word.
#[inline(always)]
fn line<S: Simd>(simd: S, words: &[u32]) -> Line<S> {
    let lanes = Vector::<S>::LEN;
    let left = Vector::<S>::from_slice(simd, &words[..lanes]);
    let next = Vector::<S>::from_slice(simd, &words[1..=lanes]);
    Line::new(simd, left, (left >> 1) | (next << 31), (left >> 2) | (next << 30))
}

/// From the first pair of rows that holds life to the last.
#[inline(always)]
fn live_rows(rows: &[Row]) -> Range<usize> {
    let mut pairs =
        rows.chunks_exact(2).map(|pair| pair.as_flattened().iter().fold(0, |any, word| any | word));
    let end = pairs.clone().rposition(|any| any != 0).map_or(0, |last| last + 1);
    2 * pairs.position(|any| any != 0).unwrap_or(0)..2 * end
}

/// Makes some pairs of rows, each row from itself and the next two.
#[inline(always)]
fn generation<S: Simd>(simd: S, logic: impl Logic, rows: Range<usize>, scratch: &mut Scratch) {
    let lanes = Vector::<S>::LEN;
    for column in 0..ROW_WORDS / lanes {
        let words = &mut scratch.0.as_flattened_mut()[column * lanes..];
        let top = &words[rows.start * ROW_WORDS..];
        let (mut first, mut second) = (line(simd, top), line(simd, &top[ROW_WORDS..]));
        for pair in rows.start / 2..rows.end.min(MOST_ROWS - 2) / 2 {
            let words = &mut words[2 * pair * ROW_WORDS..][..=4 * ROW_WORDS];
            let (third, fourth) = (line(simd, &words[2 * ROW_WORDS..]), line(simd, &words[3 * ROW_WORDS..]));
            logic.next(simd, [&first, &second, &third]).store_slice(&mut words[..lanes]);
            logic.next(simd, [&second, &third, &fourth]).store_slice(&mut words[ROW_WORDS..][..lanes]);
            (first, second) = (third, fourth);
        }
    }
}

/// Clears whatever lies outside `area`.
#[inline(always)]
fn keep_to<S: Simd>(simd: S, area: Rect, held: Rect, scratch: &mut Scratch) {
    let inside = u32x16::simd_from(simd, columns(area.left - held.left..area.right - held.left));
    let [top, bottom] = [area.top, area.bottom].map(|y| (y - held.top).clamp(0, held.height()) as usize);
    scratch.0[..top].fill([0; ROW_WORDS]);
    scratch.0[bottom..held.height() as usize].fill([0; ROW_WORDS]);
    for row in &mut scratch.0[top..bottom] {
        (inside & u32x16::simd_from(simd, *row)).store_array(row);
    }
}

/// Overwrites whole bands of a sheet, and returns where that changed it.
#[inline(always)]
fn store<S: Simd>(simd: S, scratch: &Scratch, rows: Range<i64>, sheet: &mut Sheet) -> Outline {
    let (mut changed, mut life) = (Outline::NONE, sheet.life.without(bands_of(rows.clone())));
    let targets = sheet.rows[rows.start as usize..rows.end as usize].chunks_exact_mut(BAND as usize);
    for ((band, targets), sources) in
        ((rows.start / BAND) as usize..).zip(targets).zip(scratch.0.chunks_exact(BAND as usize))
    {
        let (mut differing, mut live) = (u32x16::splat(simd, 0), u32x16::splat(simd, 0));
        for (target, source) in targets.iter_mut().zip(sources) {
            let row = u32x16::simd_from(simd, *source);
            differing |= row ^ u32x16::simd_from(simd, *target);
            live |= row;
            row.store_array(target);
        }
        changed |= Outline::of_band(band, &differing);
        life |= Outline::of_band(band, &live);
    }
    sheet.life = life;
    changed
}
