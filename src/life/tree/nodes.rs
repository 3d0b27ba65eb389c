//! What any holder of a quadtree can be asked, and the bounds that follow from that.
//!
//! Nodes are known by number, and 0 is empty space of any size. No other number stands for an empty node.

use super::leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf, row_of};
use crate::life::Region;
use dashu_int::{IBig, UBig};

/// The four parts of a node, in the order of `QUARTERS`.
pub type Quad = [u32; 4];

/// The column and the row of each part.
pub const QUARTERS: [(i64, i64); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

pub trait Nodes {
    /// Of a node above the leaves.
    fn parts(&self, level: u32, node: u32) -> Quad;

    fn leaf(&self, node: u32) -> Leaf;

    /// The parts of the middle of a node of this level, if nothing lies around that.
    fn inner_parts(&self, level: u32, quad: Quad) -> Option<Quad> {
        let parts = quad.map(|part| self.parts(level - 1, part));
        let is_rim_empty = (0..16).all(|at| at / 4 + at % 4 == 3 || parts[at / 4][at % 4] == 0);
        is_rim_empty.then(|| std::array::from_fn(|quarter| parts[quarter][3 - quarter]))
    }
}

/// Those of a node with these parts, whose middle is at (0, 0).
pub fn bounds_of(nodes: &impl Nodes, level: u32, root: Quad) -> Option<Region> {
    let half = IBig::ONE << (level - 1) as usize;
    let gap = |is_across, is_far| gap_to_side(nodes, level, root, is_across, is_far);
    (root != [0; 4]).then(|| Region {
        left: gap(true, false) - &half,
        top: gap(false, false) - &half,
        right: &half - gap(true, true),
        bottom: &half - gap(false, true),
    })
}

/// The empty columns or rows on one side. Only the distinct nodes along the edge of the life are looked at.
fn gap_to_side(nodes: &impl Nodes, level: u32, root: Quad, is_across: bool, is_far: bool) -> UBig {
    let half_of = |quads: &[Quad], is_far: bool| {
        let is_in_half = |quarter: &usize| (quarter >> usize::from(!is_across) & 1 == 1) == is_far;
        let parts = quads.iter().flat_map(|quad| (0..4).filter(is_in_half).map(|quarter| quad[quarter]));
        let mut parts: Vec<u32> = parts.filter(|&part| part != 0).collect();
        parts.sort_unstable();
        parts.dedup();
        parts
    };
    let mut gap = UBig::ZERO;
    let mut quads = vec![root];
    let mut edge = Vec::new();
    for level in (LEAF_LEVEL..level).rev() {
        edge = half_of(&quads, is_far);
        if edge.is_empty() {
            gap.set_bit(level as usize);
            edge = half_of(&quads, !is_far);
        }
        if level > LEAF_LEVEL {
            quads = edge.iter().map(|&node| nodes.parts(level, node)).collect();
        }
    }
    let mut lines = 0u16;
    for occupied in edge.into_iter().map(|node| nodes.leaf(node)[0]) {
        for y in 0..LEAF_SIDE {
            let row = row_of(&occupied, y) as u16;
            lines |= if is_across { row } else { u16::from(row != 0) << y };
        }
    }
    gap + if is_far { lines.leading_zeros() } else { lines.trailing_zeros() }
}
