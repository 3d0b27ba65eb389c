//! Runs a lookup with large tables a cell at a time, and only where something has changed.
//!
//! Such rules are mostly machines, in which few cells change. Vectors find the cells that are due. No cell is moved: the
//! canvas starts a row and a column later in each generation instead. Where it can, `blocks` does the work.

use super::blocks::ByBlocks;
use super::canvas::{ByteKernel, Canvas, LANES, load};
use crate::life::rule::Lookup;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use std::sync::Arc;

pub struct ByChanges {
    level: Level,
    lookup: Arc<Lookup>,
    /// For each state, whether anything can happen where it is or beside it.
    is_restless: [u8; 256],
    states: u16,
    blocks: ByBlocks,
}

impl ByChanges {
    pub fn new(level: Level, lookup: &Arc<Lookup>, states: u16) -> Self {
        let mut is_restless = [1; 256];
        lookup.calm_states(states).into_iter().for_each(|state| is_restless[usize::from(state)] = 0);
        Self { level, lookup: Arc::clone(lookup), is_restless, states, blocks: ByBlocks::new(lookup) }
    }

    #[inline(always)]
    fn note_restless<S: Simd>(&self, simd: S, cells: &[u8], notes: &mut [u8]) {
        if usize::from(self.states) > LANES {
            return notes
                .iter_mut()
                .zip(cells)
                .for_each(|(note, &state)| *note = self.is_restless[usize::from(state)]);
        }
        let table = load(simd, &self.is_restless, 0);
        for (notes, &cells) in notes.as_chunks_mut().0.iter_mut().zip(cells.as_chunks().0) {
            table.swizzle_dyn(u8x64::simd_from(simd, cells)).store_array(notes);
        }
    }

    /// A note marks a cell that has changed. At first every restless cell counts as one. The numbers are the
    /// last changes, each a place above a state, and then for a while the corners of the cells that are due.
    #[inline(always)]
    fn run<S: Simd, const CELLS: usize>(&self, simd: S, canvas: &mut Canvas, rows: usize) {
        let Canvas { bytes, start, stride, notes, numbers: changes, .. } = canvas;
        let Some(levels) = self.lookup.levels.first_chunk::<CELLS>() else { return };
        let places = levels
            .each_ref()
            .map(|level| (level.offset.1 + 1) as usize * *stride + (level.offset.0 + 1) as usize);
        let middle = *stride + 1;
        let is_first = notes.is_empty();
        if is_first {
            notes.resize(bytes.len(), 0);
            self.note_restless(simd, bytes, notes);
            changes.clear();
        }
        let earlier = changes.len();
        for first in (*start..*start + rows * *stride).step_by(LANES) {
            let changed = &notes[first..][..2 * middle + LANES];
            let mut any = load(simd, changed, places[0]);
            for &place in &places[1..] {
                any |= load(simd, changed, place);
            }
            let mut due = !any.simd_eq(0).to_bitmask();
            changes.extend((0..due.count_ones()).map(|_| {
                let corner = first as u32 + due.trailing_zeros();
                due &= due - 1;
                corner
            }));
        }
        if is_first {
            notes.fill(0);
        }
        changes[..earlier].iter().for_each(|&change| notes[change as usize >> 8] = 0);

        // Whether a cell changes cannot be foreseen, so nothing branches on that.
        let tables = levels.each_ref().map(|level| (&level.classes, &level.next[..]));
        let cells = &mut bytes[..];
        for change in &mut changes[earlier..] {
            let corner = *change as usize;
            let mut node = 0;
            for ((classes, next), place) in tables.iter().zip(places) {
                node = next[node as usize + usize::from(classes[usize::from(cells[corner + place])])];
            }
            *change = ((corner + middle) as u32) << 8 | node;
        }
        let mut count = 0;
        for at in earlier..changes.len() {
            let change = changes[at];
            changes[count] = change;
            count += usize::from(change as u8 != cells[change as usize >> 8]);
        }
        changes.truncate(count);
        for &change in changes.iter() {
            cells[change as usize >> 8] = change as u8;
            notes[change as usize >> 8] = 1;
        }
        *start += middle;
    }
}

impl ByteKernel for ByChanges {
    fn make(&self, canvas: &mut Canvas, rows: usize, _: bool) {
        dispatch!(self.level, simd => match self.lookup.levels.len() {
            3 => self.run::<_, 3>(simd, canvas, rows),
            5 => self.run::<_, 5>(simd, canvas, rows),
            7 => self.run::<_, 7>(simd, canvas, rows),
            _ => self.run::<_, 9>(simd, canvas, rows),
        });
    }

    fn leap(&self, canvas: &mut Canvas, rows: usize, generations: usize) -> bool {
        self.blocks.leap(canvas, rows, generations)
    }

    fn effort(&self) -> usize {
        32
    }
}
