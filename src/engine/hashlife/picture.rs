//! Draws a tree, down to nodes of one block, which are shaded by their population.
//!
//! The picture is made of stamps of 16 x 16 blocks, each of which is one node and is drawn only once. So its cost
//! follows the screen, however many levels lie above the view or below it.

use super::counts::Counts;
use super::graph::{Graph, Root};
use super::table::Id;
use crate::engine::{Picture, Shades, View};
use crate::life::Point;
use crate::life::tree::{LEAF_LEVEL, LEAF_SIDE, Nodes, QUARTERS, row_of};
use dashu_int::IBig;
use rustc_hash::FxHashMap;

const STAMP_LEVELS: u32 = 4;
const STAMP: usize = 1 << STAMP_LEVELS;

/// Nodes of up to this many levels above a stamp are placed in machine integers.
const NEAR_LEVELS: u32 = 30;

type Stamp = [[u8; STAMP]; STAMP];

struct Painter<'a> {
    graph: &'a Graph,
    counts: &'a mut Counts,
    /// That of a block.
    level: u32,
    stamps: FxHashMap<Id, Stamp>,
    /// The size of the picture, in stamps.
    size: [i64; 2],
    shades: Vec<u8>,
}

/// The view and the picture are in the tree's own places.
pub fn picture(graph: &Graph, counts: &mut Counts, root: Root, view: &View) -> Picture {
    let stamp_level = view.level + STAMP_LEVELS;
    let area = view.region.aligned(stamp_level);
    let size =
        [area.width(), area.height()].map(|side| i64::try_from(side >> stamp_level as usize).unwrap_or(0));
    let shades = vec![0; (size[0] * size[1]) as usize * STAMP * STAMP];
    let mut painter =
        Painter { graph, counts, level: view.level, stamps: FxHashMap::default(), size, shades };
    let first = [&area.left, &area.top].map(|at| at >> stamp_level as usize);
    let level = root.level - 1;
    for (part, (right, down)) in root.quad.into_iter().zip(QUARTERS) {
        let side = IBig::ONE << level.saturating_sub(stamp_level) as usize;
        let place = [&side * (right - 1) - &first[0], &side * (down - 1) - &first[1]];
        if level >= stamp_level {
            painter.far_node(level, part, place);
        } else if let [Ok(x), Ok(y)] = place.map(i64::try_from) {
            // It fills only the corner of its stamp that touches the origin.
            let gap = STAMP - (1 << level.saturating_sub(view.level));
            let mut stamp = Stamp::default();
            painter.draw(level, part, [right, down].map(|far| gap * (1 - far as usize)), &mut stamp);
            painter.put([x, y], &stamp);
        }
    }
    let [columns, rows] = size.map(|stamps| (stamps as usize * STAMP) as u32);
    let corner = Point { x: area.left, y: area.top };
    Picture {
        corner,
        level: view.level,
        columns,
        rows,
        stride: columns,
        shades: Shades::Host(painter.shades),
    }
}

impl Painter<'_> {
    /// Places are in stamps from the corner of the picture.
    fn far_node(&mut self, level: u32, id: Id, [x, y]: [IBig; 2]) {
        let levels = level - self.level - STAMP_LEVELS;
        let side = IBig::ONE << levels as usize;
        let is_seen = |at: &IBig, size: i64| *at < size.into() && at + &side > IBig::ZERO;
        if id == 0 || !is_seen(&x, self.size[0]) || !is_seen(&y, self.size[1]) {
            return;
        } else if levels <= NEAR_LEVELS {
            return self.node(levels, id, [x, y].map(|at| at.try_into().unwrap_or(0)));
        }
        let half = side >> 1;
        for (part, (right, down)) in self.graph.quad(id).into_iter().zip(QUARTERS) {
            self.far_node(level - 1, part, [&x + &half * right, &y + &half * down]);
        }
    }

    /// A node that is some `levels` above a stamp.
    #[inline(never)]
    fn node(&mut self, levels: u32, id: Id, [x, y]: [i64; 2]) {
        let side = 1 << levels;
        if id == 0 || x >= self.size[0] || y >= self.size[1] || x + side <= 0 || y + side <= 0 {
            return;
        } else if levels > 0 {
            for (part, (right, down)) in self.graph.quad(id).into_iter().zip(QUARTERS) {
                self.node(levels - 1, part, [x + right * side / 2, y + down * side / 2]);
            }
            return;
        }
        let stamp = self.stamps.get(&id).copied().unwrap_or_else(|| {
            let mut stamp = Stamp::default();
            self.draw(self.level + STAMP_LEVELS, id, [0, 0], &mut stamp);
            self.stamps.insert(id, stamp);
            stamp
        });
        self.put([x, y], &stamp);
    }

    fn put(&mut self, [x, y]: [i64; 2], stamp: &Stamp) {
        if (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y) {
            let rows = self.shades.chunks_exact_mut(self.size[0] as usize * STAMP).skip(y as usize * STAMP);
            rows.zip(stamp)
                .for_each(|(row, shades)| row[x as usize * STAMP..][..STAMP].copy_from_slice(shades));
        }
    }

    /// Draws a node from this block of a stamp on.
    fn draw(&mut self, level: u32, id: Id, [x, y]: [usize; 2], stamp: &mut Stamp) {
        if id == 0 {
        } else if level <= self.level {
            let shade = (self.counts.of(self.graph, level, id) * 255u8) >> (2 * self.level as usize);
            stamp[y][x] = u8::try_from(shade).unwrap_or(u8::MAX).max(1);
        } else if level == LEAF_LEVEL {
            self.draw_leaf(id, [x, y], stamp);
        } else {
            let half = 1 << (level - 1 - self.level);
            for (part, (right, down)) in self.graph.quad(id).into_iter().zip(QUARTERS) {
                self.draw(level - 1, part, [x + right as usize * half, y + down as usize * half], stamp);
            }
        }
    }

    fn draw_leaf(&self, id: Id, [left, top]: [usize; 2], stamp: &mut Stamp) {
        let leaf = self.graph.leaf(id);
        let side = 1 << self.level;
        let mut counts = [[0u8; LEAF_SIDE]; LEAF_SIDE];
        for y in 0..LEAF_SIDE {
            let mut bits = row_of(&leaf[0], y);
            while bits != 0 {
                let x = bits.trailing_zeros() as usize;
                bits &= bits - 1;
                let count = &mut counts[y / side][x / side];
                *count += 1;
                let age =
                    || (1..leaf.len()).map(|plane| (row_of(&leaf[plane], y) >> x & 1) << (plane - 1)).sum();
                let age: u32 = if side == 1 { age() } else { 0 };
                stamp[top + y / side][left + x / side] =
                    (((u32::from(*count) * 255) >> (2 * self.level)) - age) as u8;
            }
        }
    }
}
