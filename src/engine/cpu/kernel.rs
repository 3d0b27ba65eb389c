//! Takes some rows of a tile through a whole pass, in a scratch area that stays in cache.
//!
//! The rows are copied in with a halo as wide as the pass is long. The halo wears away, and since
//! each generation moves the cells up and to the left, at the end the tile's own start at the
//! corner again.

use super::bytes::{ByteKernel, pack, unpack};
use super::generation::{Generation, Patch};
use super::program::Program;
use super::scratch::{Scratch, ScratchPlane};
use super::sheet::{
    BAND, Bands, CELL_WORDS, HEIGHT, Outline, ROW_WORDS, Row, Sheet, WIDTH, bands_of, columns, runs,
};
use super::tiles::{Lattice, Place};
use crate::life::{Edges, Placement, Rect, TILE, World};
use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

/// Computing a gap of this many sleeping bands costs less than another halo.
const BRIDGED_BANDS: u32 = 4;

/// Stands for a tile that does not exist.
static EMPTY: Sheet = Sheet::empty();

/// The board as a pass finds it.
pub struct Source<'a> {
    pub world: &'a World,
    pub program: &'a Program,
    pub lattice: Lattice,
    pub slots: &'a FxHashMap<Place, usize>,
    pub sheets: &'a [Box<Sheet>],
    pub generations: u32,
}

/// The work on one tile.
pub struct Job<'a> {
    pub slot: usize,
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

/// What is in the scratch area, counted from the tile's corner.
struct Work {
    held: Rect,
    live: Patch,
    /// The board, if its edge is dead and in reach.
    walls: Option<Rect>,
}

impl Source<'_> {
    #[inline(always)]
    pub fn step<S: Simd>(&self, simd: S, job: &mut Job<'_>, scratch: &mut Scratch) {
        let (column, row) = job.place;
        let mut sheets = [&EMPTY; 9];
        for (near, sheet) in sheets.iter_mut().enumerate() {
            let slot = self.slots.get(&(column + near as i64 % 3 - 1, row + near as i64 / 3 - 1)).copied();
            job.outcome.near[near] = slot;
            *sheet = slot.map_or(&EMPTY, |slot| &self.sheets[slot]);
        }
        // What the next tile will read that this one has not.
        let ahead = self.slots.get(&(column + 2, row)).map_or(&EMPTY, |&slot| &self.sheets[slot]);
        let board = self.lattice.seen_from(job.place, self.world.area);
        let halo = self.halo();

        for rows in runs(job.due & bands_of(board.top..board.bottom), BRIDGED_BANDS) {
            // The cells in the scratch area, counted from the tile's corner.
            let held = Rect { left: 0, top: rows.start, right: WIDTH, bottom: rows.end }.grown(halo);
            let edge = (!board.encloses(held)).then_some(self.world.edges());
            let planes = 0..job.target.planes();
            for plane in planes.clone() {
                gather(simd, &sheets, plane, held, scratch.plane(plane));
            }
            if edge.is_some_and(|edges| edges != Edges::Dead) {
                self.gather_joined(job.place, held, scratch);
            }
            let live = live_patch(simd, &scratch.cells.0[..held.height() as usize]);
            let walls = (edge == Some(Edges::Dead)).then_some(board);
            match self.program {
                Program::Bits(kernels) => {
                    let upcoming = [&*job.target, ahead];
                    self.step_bits(simd, kernels, Work { held, live, walls }, upcoming, scratch);
                }
                Program::Bytes(kernel) => {
                    self.step_bytes(simd, &**kernel, Work { held, live, walls }, job.place, scratch)
                }
            }
            for plane in planes {
                keep_to(
                    simd,
                    Rect { right: board.right.min(WIDTH), ..board },
                    held.grown(-halo),
                    scratch.plane(plane),
                );
            }
            store_rows(simd, scratch, rows, job);
        }
    }

    fn halo(&self) -> i64 {
        (self.generations * self.world.rule.reach()).into()
    }

    /// Meanwhile the same rows of the `upcoming` sheets are fetched.
    #[inline(always)]
    fn step_bits<S: Simd>(
        &self,
        simd: S,
        kernels: &[Arc<dyn Generation>; 2],
        Work { mut held, mut live, walls }: Work,
        upcoming: [&Sheet; 2],
        scratch: &mut Scratch,
    ) {
        scratch.combine_ages(live.rows.end, |occupied, ages| occupied & !ages);
        let own = held.grown(-i64::from(self.generations));
        let mut unfetched = own.top as usize..own.bottom as usize;
        let share = unfetched.len().div_ceil(self.generations as usize);
        for generation in 0..self.generations {
            let fetched = unfetched.start..unfetched.end.min(unfetched.start + share);
            unfetched.start = fetched.end;
            for plane in 0..upcoming[0].planes() {
                for (own, next) in upcoming[0].rows(plane)[fetched.clone()]
                    .iter()
                    .zip(&upcoming[1].rows(plane)[fetched.start..])
                {
                    prefetch(simd, own);
                    prefetch(simd, next);
                }
            }
            held = held.grown(-1);
            // Life spreads by a row each way, and the rows move up by one. The rest stay empty.
            live.rows = live.rows.start.saturating_sub(2)..live.rows.end.min(held.height() as usize);
            kernels[usize::from(self.world.is_odd ^ (generation % 2 == 1))].make(&live, scratch);
            if let Some(board) = walls {
                keep_to(simd, board, held, &mut scratch.cells);
            }
        }
        scratch.combine_ages(live.rows.end, |alive, ages| alive | ages);
    }

    /// Only what life can reach goes onto the canvas, with a word on its right for the junk.
    #[inline(always)]
    fn step_bytes<S: Simd>(
        &self,
        simd: S,
        kernel: &dyn ByteKernel,
        work: Work,
        place: Place,
        scratch: &mut Scratch,
    ) {
        let Work { mut held, live, walls } = work;
        if live.rows.is_empty() {
            return;
        }
        let reach = self.world.rule.reach() as usize;
        let planes = self.world.rule.planes();
        let top = live.rows.start.saturating_sub(2 * self.halo() as usize);
        let first = (live.words.start / 2 * 2).min(ROW_WORDS - 4);
        let words = first..(live.words.end + 1).next_multiple_of(2).clamp(first + 4, ROW_WORDS);
        let mut canvas = std::mem::take(&mut scratch.canvas);
        canvas.reset(words.len() * TILE as usize, live.rows.end - top + 2 * reach, self.generations as usize);
        for plane in 0..planes {
            for y in live.rows.clone() {
                unpack(simd, plane, &scratch.plane(plane).0[y][words.clone()], canvas.from(0, y - top));
            }
        }
        let tile = self.lattice.cells_of(place);
        let rows_in = |held: Rect| live.rows.end.min(held.height() as usize).saturating_sub(top);
        let rows = rows_in(held.grown(-self.halo()));
        let has_leapt = walls.is_none() && kernel.leap(&mut canvas, rows, self.generations as usize);
        for generation in 0..if has_leapt { 0 } else { self.generations } {
            held = held.grown(-(reach as i64));
            let rows = rows_in(held);
            let (x, y) = (held.left + words.start as i64 * TILE, held.top + top as i64);
            canvas.is_upside_down = self.world.is_upside_down((tile.left + x, tile.top + y));
            kernel.make(&mut canvas, rows, self.world.is_odd ^ (generation % 2 == 1));
            walls.into_iter().for_each(|board| canvas.keep_to(board.shifted((-x, -y)), rows));
        }
        for plane in 0..planes {
            for (y, row) in scratch.plane(plane).0[top..top + rows].iter_mut().enumerate() {
                pack(simd, plane, canvas.from(0, y), &mut row[words.clone()]);
                row[words.end - 1] = 0;
            }
        }
        scratch.canvas = canvas;
    }

    /// Adds the cells that `held` sees across the board's joins.
    #[inline(never)]
    fn gather_joined(&self, place: Place, held: Rect, scratch: &mut Scratch) {
        let tile = self.lattice.cells_of(place);
        let held = held.shifted((tile.left, tile.top));
        let Some(felt) = held.intersection(self.world.area.grown(self.halo())) else { return };
        let parts = self.world.seen_through(felt);
        for (part, placement) in parts.into_iter().filter(|&(_, placement)| placement != Placement::IDENTITY)
        {
            for from in self.lattice.places_in(part).cells() {
                let Some(&slot) = self.slots.get(&from) else { continue };
                let corner = self.lattice.cells_of(from);
                let Some(piece) = part.intersection(corner) else { continue };
                let to = placement.rect(piece).shifted((-held.left, -held.top));
                let sheet = &self.sheets[slot];
                let piece = self.lattice.seen_from(from, piece);
                let placement = Placement::onto(piece, placement.across, placement.down, (to.left, to.top));
                for plane in 0..sheet.planes() {
                    let sources = sheet.rows(plane);
                    let targets = &mut scratch.plane(plane).0;
                    if placement.is_upright() {
                        let sources = &sources[piece.top as usize..piece.bottom as usize];
                        copy_columns(
                            sources,
                            piece.left..piece.right,
                            &mut targets[to.top as usize..],
                            to.left,
                        );
                    } else {
                        copy_turned(sources, piece, placement, targets);
                    }
                }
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
        let source_word = (from.start / TILE) as usize;
        let target_word = (to / TILE) as usize;
        for (source, target) in sources.iter().zip(&mut *targets) {
            target[target_word] |=
                (source[source_word] >> source_bit & u32::MAX >> (TILE - length)) << target_bit;
        }
        from.start += length;
        to += length;
    }
}

/// ORs a piece of `sources` into `targets`, turned or mirrored. It is never more than a halo wide.
fn copy_turned(sources: &[Row], piece: Rect, placement: Placement, targets: &mut [Row]) {
    let inside = columns(piece.left..piece.right);
    for (word, y) in piece.in_blocks(TILE, 1).cells() {
        let mut bits = sources[y as usize][word as usize] & inside[word as usize];
        while bits != 0 {
            let (x, y) = placement.cell((word * TILE + i64::from(bits.trailing_zeros()), y));
            targets[y as usize][(x / TILE) as usize] |= 1 << (x % TILE);
            bits &= bits - 1;
        }
    }
}

/// Fills one plane of the scratch area from a tile and the eight around it.
#[inline(always)]
fn gather<S: Simd>(simd: S, sheets: &[&Sheet; 9], plane: usize, held: Rect, pad: &mut ScratchPlane) {
    let rows = sheets.map(|sheet| sheet.rows(plane));
    let halo = -held.left as u32;
    let spare_word = u32x16::simd_from(simd, columns(WIDTH..WIDTH + TILE));
    for (y, target) in (held.top..held.bottom).zip(&mut pad.0) {
        let first = 3 * ((y + HEIGHT) as usize / HEIGHT as usize);
        let y = y.rem_euclid(HEIGHT) as usize;
        let own = u32x16::simd_from(simd, rows[first + 1][y]);
        let before = u32x16::splat(simd, rows[first][y][CELL_WORDS - 1]).slide::<CELL_WORDS>(own);
        let row = own | (spare_word & rows[first + 2][y][0]);
        ((row << halo) | (before >> (32 - halo))).store_array(target);
    }
}

/// From the first pair of rows that holds life to the last, and the words that it can reach in a pass.
#[inline(always)]
fn live_patch<S: Simd>(simd: S, rows: &[Row]) -> Patch {
    let mut pairs =
        rows.chunks_exact(2).map(|pair| pair.as_flattened().iter().fold(0, |any, word| any | word));
    let end = pairs.clone().rposition(|any| any != 0).map_or(0, |last| last + 1);
    let live = 2 * pairs.position(|any| any != 0).unwrap_or(0)..2 * end;
    let mut any = u32x16::splat(simd, 0);
    for row in &rows[live.clone()] {
        any |= u32x16::simd_from(simd, *row);
    }
    // Like the rows, the cells move by up to two places a generation, and only towards the start.
    let first = any.iter().position(|&word| word != 0).unwrap_or(0).saturating_sub(1);
    Patch { rows: live, words: first..any.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1) }
}

/// Clears whatever lies outside `area`.
#[inline(always)]
fn keep_to<S: Simd>(simd: S, area: Rect, held: Rect, pad: &mut ScratchPlane) {
    let inside = u32x16::simd_from(simd, columns(area.left - held.left..area.right - held.left));
    let [top, bottom] = [area.top, area.bottom].map(|y| (y - held.top).clamp(0, held.height()) as usize);
    pad.0[..top].fill([0; ROW_WORDS]);
    pad.0[bottom..held.height() as usize].fill([0; ROW_WORDS]);
    for row in &mut pad.0[top..bottom] {
        (inside & u32x16::simd_from(simd, *row)).store_array(row);
    }
}

/// Overwrites whole bands of a job's tile with the first rows of the scratch area, and notes what that changes.
#[inline(always)]
pub fn store_rows<S: Simd>(simd: S, scratch: &mut Scratch, rows: Range<i64>, job: &mut Job<'_>) {
    for plane in 0..job.target.planes() {
        let [changed, life] = store(simd, scratch.plane(plane), rows.clone(), job.target.rows_mut(plane));
        job.outcome.changed |= changed;
        if plane == 0 {
            job.target.life = job.target.life.without(bands_of(rows.clone())) | life;
        }
    }
    if job.outcome.changed.all != 0 {
        job.target.forget_summaries();
    }
}

/// Overwrites whole bands of a plane, and returns where that changed it and where it is not empty.
#[inline(always)]
fn store<S: Simd>(simd: S, pad: &ScratchPlane, rows: Range<i64>, plane: &mut [Row]) -> [Outline; 2] {
    let mut changed = Outline::NONE;
    let mut life = Outline::NONE;
    let targets = plane[rows.start as usize..rows.end as usize].chunks_exact_mut(BAND as usize);
    for ((band, targets), sources) in
        ((rows.start / BAND) as usize..).zip(targets).zip(pad.0.chunks_exact(BAND as usize))
    {
        let mut differing = u32x16::splat(simd, 0);
        let mut live = u32x16::splat(simd, 0);
        for (target, source) in targets.iter_mut().zip(sources) {
            let row = u32x16::simd_from(simd, *source);
            differing |= row ^ u32x16::simd_from(simd, *target);
            live |= row;
            row.store_array(target);
        }
        changed |= Outline::of_band(band, &differing);
        life |= Outline::of_band(band, &live);
    }
    [changed, life]
}
