//! Runs a lookup whose tables fit in vector registers, with a byte shuffle for each.
//!
//! A stretch of cells goes through one level at a time, so that the level's tables stay in their registers.

use super::canvas::{ByteKernel, Canvas, LANES};
use crate::engine::Cpu;
use crate::life::rule::{Level, Lookup};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

/// The vectors of a stretch.
const STRETCH: usize = 16;

/// With more entries, the shuffles take longer than looking the cells up one by one.
const MOST_ENTRIES: usize = 2 * LANES;

/// A table of up to 16 entries is there four times, once for each block of a vector.
struct Table {
    parts: [[u8; LANES]; MOST_ENTRIES / LANES],
    entries: usize,
}

impl Table {
    fn new(entries: &[u8]) -> Option<Self> {
        let mut parts = [[0; LANES]; _];
        parts.as_flattened_mut().get_mut(..entries.len())?.copy_from_slice(entries);
        if entries.len() <= 16 {
            parts[0] = std::array::from_fn(|at| parts[0][at % 16]);
        }
        Some(Self { parts, entries: entries.len() })
    }

    /// Takes some nodes on to the next level, by the classes of the cells that are `asked`.
    #[inline(always)]
    fn look_up<S: Simd>(&self, simd: S, nodes: &mut [u8x64<S>], classes: u8x64<S>, asked: &[[u8; LANES]]) {
        let [low, high] = [u8x64::simd_from(simd, self.parts[0]), u8x64::simd_from(simd, self.parts[1])];
        for (node, &cells) in nodes.iter_mut().zip(asked) {
            let places = *node + classes.swizzle_dyn_within_blocks(u8x64::simd_from(simd, cells));
            *node = match self.entries {
                ..=16 => low.swizzle_dyn_within_blocks(places),
                17..=LANES => low.swizzle_dyn(places),
                _ => low.swizzle_dyn_precise(places) | high.swizzle_dyn_precise(places - LANES as u8),
            };
        }
    }
}

struct Stage {
    /// The cell's column and row in a block.
    place: (usize, usize),
    classes: Table,
    next: Table,
}

pub struct ByShuffles {
    level: fearless_simd::Level,
    stages: Vec<Stage>,
}

impl ByShuffles {
    /// `None` if a table is too large, or the processor has no shuffle.
    pub fn new(cpu: Cpu, lookup: &Lookup, states: u16) -> Option<Self> {
        let stage = |level: &Level| {
            let next: Option<Vec<u8>> =
                level.next.iter().take(MOST_ENTRIES + 1).map(|&node| node.try_into().ok()).collect();
            Some(Stage {
                place: ((level.offset.0 + 1) as usize, (level.offset.1 + 1) as usize),
                classes: Table::new(&level.classes[..states.into()]).filter(|table| table.entries <= 16)?,
                next: Table::new(&next?)?,
            })
        };
        let stages = lookup.levels.iter().map(stage).collect::<Option<_>>()?;
        cpu.has_shuffles().then_some(Self { level: cpu.level, stages })
    }

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, canvas: &mut Canvas, rows: usize) {
        let stride = canvas.stride;
        let vectors = (rows * stride).div_ceil(LANES);
        for first in (0..vectors).step_by(STRETCH) {
            let cells = canvas.from(first * LANES, 0);
            let mut nodes = [u8x64::splat(simd, 0); STRETCH];
            let nodes = &mut nodes[..STRETCH.min(vectors - first)];
            for Stage { place: (x, y), classes, next } in &self.stages {
                let asked = &cells[y * stride + x..].as_chunks::<LANES>().0[..nodes.len()];
                let classes = u8x64::simd_from(simd, classes.parts[0]);
                next.look_up(simd, nodes, classes, asked);
            }
            for (cells, states) in cells.as_chunks_mut::<LANES>().0.iter_mut().zip(nodes) {
                states.store_array(cells);
            }
        }
    }
}

impl ByteKernel for ByShuffles {
    fn make(&self, canvas: &mut Canvas, rows: usize, _: bool) {
        dispatch!(self.level, simd => self.run(simd, canvas, rows));
    }

    fn effort(&self) -> usize {
        3
    }
}
