//! The checksum of a tree, which is that of the same cells on any other engine.
//!
//! A checksum hashes every word of cells with its place, so equal squares cannot share the work. They can share
//! the listing of their words, though, and the hashing is then one loop of vector instructions on all cores.

use crate::engine::Cpu;
use crate::life::tree::{Nodes, QUARTERS, Quad, SQUARE_LEVEL, Tree};
use crate::life::{Cell, Grid, Point, TILE, Tally};
use fearless_simd::dispatch;
use rayon::prelude::*;

/// A dense engine would need 64 GiB for a board of more squares than this.
const MOST_SQUARES: u64 = 1 << 22;

/// The squares that are sorted and hashed at a time, and the most of one kind in one thread's share.
const BATCH: usize = 1 << 17;
const SHARE: usize = 1024;

/// Words of cells with their word columns and rows, or else places with no cells. All are modulo 2^32.
#[derive(Default)]
struct Words {
    columns: Vec<u32>,
    rows: Vec<u32>,
    bits: Vec<u32>,
}

impl Words {
    fn push(&mut self, (x, y): Cell, bits: u32) {
        self.columns.push((x >> TILE.ilog2()) as u32);
        self.rows.push(y as u32);
        self.bits.push(bits);
    }
}

/// Of a tree whose middle is at `origin`, on a corner of a word. `None` if it is too large to list.
pub fn checksum(tree: &Tree, origin: &Point, cpu: Cpu) -> Option<u64> {
    let is_near = tree.bounds().is_none_or(|life| life.shifted(origin).lies_in(Grid::Unbounded.area()));
    if !is_near || tree.squares() > MOST_SQUARES {
        return None;
    } else if tree.level() == TILE.ilog2() {
        // This root alone lies across two words.
        return Some(
            tree.bands(origin).map(|band| Tally::of(&band)).fold(Tally::default(), Tally::merged).checksum(),
        );
    }
    let level = tree.level().min(SQUARE_LEVEL);
    let mut total = Tally::default();
    let mut batch = Vec::new();
    let mut add = |batch: &mut Vec<(Quad, Cell)>| {
        batch.par_sort_unstable_by_key(|&(quad, _)| quad);
        let shares =
            batch.par_chunk_by(|first, second| first.0 == second.0).flat_map(|same| same.par_chunks(SHARE));
        total = total
            .merged(shares.map(|share| tally(tree, level, share, cpu)).reduce(Tally::default, Tally::merged));
        batch.clear();
    };
    walk(tree, tree.level(), tree.root(), tree.wrapped_corner(origin), level, &mut |quad, corner| {
        batch.push((quad, corner));
        if batch.len() == BATCH {
            add(&mut batch);
        }
    });
    add(&mut batch);
    Some(total.checksum())
}

/// Visits each node of the level `wanted` that is not empty, with its corner modulo 2^64.
fn walk(tree: &Tree, level: u32, quad: Quad, (x, y): Cell, wanted: u32, visit: &mut impl FnMut(Quad, Cell)) {
    if level == wanted {
        return visit(quad, (x, y));
    }
    for (part, (right, down)) in quad.into_iter().zip(QUARTERS).filter(|&(part, _)| part != 0) {
        let corner =
            (x.wrapping_add(right.unbounded_shl(level - 1)), y.wrapping_add(down.unbounded_shl(level - 1)));
        walk(tree, level - 1, tree.parts(level - 1, part), corner, wanted, visit);
    }
}

/// The sums of one square in each of some places.
fn tally(tree: &Tree, level: u32, copies: &[(Quad, Cell)], cpu: Cpu) -> Tally {
    let mut places = Words::default();
    copies.iter().for_each(|&(_, corner)| places.push(corner, 0));
    let of_plane = |plane: usize| {
        let mut words = Words::default();
        walk(tree, level, copies[0].0, (0, 0), TILE.ilog2(), &mut |leaves, (x, top)| {
            let rows = (top..).zip(tree.tile(plane, leaves));
            rows.filter(|&(_, bits)| bits != 0).for_each(|(y, bits)| words.push((x, y), bits));
        });
        let [few, many] = if words.bits.len() < copies.len() { [&words, &places] } else { [&places, &words] };
        Tally { sums: dispatch!(cpu.level, _ => sums(Tally::keys(plane), few, many)), ..Tally::default() }
    };
    (0..tree.planes().len()).map(of_plane).fold(Tally::default(), Tally::merged)
}

/// Over every word in every place. The inner loop is over the longer list.
#[inline(always)]
fn sums(keys: [u32; 2], few: &Words, many: &Words) -> [u32; 2] {
    let [mut first, mut second] = [0u32; 2];
    for ((&left, &top), &own) in few.columns.iter().zip(&few.rows).zip(&few.bits) {
        for ((&column, &row), &bits) in many.columns.iter().zip(&many.rows).zip(&many.bits) {
            let [column, row] = [column.wrapping_add(left), row.wrapping_add(top)];
            let sums = Tally::word_sums(keys, column.into(), row.into(), own | bits);
            first = first.wrapping_add(sums[0]);
            second = second.wrapping_add(sums[1]);
        }
    }
    [first, second]
}
