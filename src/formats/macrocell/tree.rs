//! The nodes of a macrocell file, and the tree that they stand for.
//!
//! A node may use only earlier ones of the level below. No cell is listed, so a few lines may stand for a vast
//! pattern.

use super::LEAF_LEVEL;
use crate::formats::Fault;
use crate::formats::builder::MOST_TILES;
use crate::life::tree::{self, EMPTY_LEAF, LEAF_SIDE, Leaf, Nodes, QUARTERS, Quad, Tree};
use crate::life::{PLANE_LEVEL, planes_of};

/// Any node up to this level lies within the plane.
const HIGHEST_LEVEL: u32 = PLANE_LEVEL - 1;
/// Above the nodes of the most tiles, if no two are alike.
const MOST_NODES: usize = 1 << 28;
/// Of those, the most that are not part of another yet. Our own files have one for each tile.
const MOST_LOOSE_NODES: usize = MOST_TILES as usize + 1000;

#[derive(Clone, Copy)]
pub enum Node {
    /// Eight rows of eight cells, the leftmost in the lowest bit.
    Leaf([u8; 8]),
    States([u8; 4]),
    /// A level, and the numbers of four earlier nodes. 0 is an empty one.
    Inner(u32, [u32; 4]),
}

struct Entry {
    /// Its empty parts are all 0.
    node: Node,
    is_used: bool,
}

#[derive(Default)]
pub struct FileNodes {
    entries: Vec<Entry>,
    used: usize,
}

impl Node {
    fn level(self) -> u32 {
        match self {
            Self::Leaf(_) => LEAF_LEVEL,
            Self::States(_) => 1,
            Self::Inner(level, _) => level,
        }
    }

    fn is_empty(self) -> bool {
        matches!(
            self,
            Self::Leaf([0, 0, 0, 0, 0, 0, 0, 0]) | Self::States([0, 0, 0, 0]) | Self::Inner(_, [0, 0, 0, 0])
        )
    }
}

impl FileNodes {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn root_level(&self) -> Option<u32> {
        self.entries.last().map(|root| root.node.level())
    }

    pub fn add(&mut self, mut node: Node) -> Result<(), Fault> {
        if let Node::Inner(level, parts) = &mut node {
            if *level > HIGHEST_LEVEL {
                return Err(Fault::Malformed(format!("level {level} is past the limit of {HIGHEST_LEVEL}")));
            }
            for part in parts {
                *part = self.adopt(*part, *level)?;
            }
        }
        if self.entries.len() == MOST_NODES.min(self.used + MOST_LOOSE_NODES) {
            let why = "the file is past the limit of 2^28 nodes, or of 2^23 that no other has used yet";
            return Err(Fault::Malformed(why.into()));
        }
        self.entries.try_reserve(1).map_err(|_| Fault::Memory)?;
        self.entries.push(Entry { node, is_used: false });
        Ok(())
    }

    /// Makes a node a part of one at `level`, and returns its number, or 0 if it is empty.
    fn adopt(&mut self, number: u32, level: u32) -> Result<u32, Fault> {
        let Some(index) = number.checked_sub(1) else { return Ok(0) };
        let wrong = |why: &str| Fault::Malformed(format!("node {number} {why}"));
        let part =
            self.entries.get_mut(index as usize).ok_or_else(|| wrong("is used before it is defined"))?;
        if part.node.level() + 1 != level {
            return Err(wrong(&format!(
                "has level {}, so it cannot be part of level {level}",
                part.node.level()
            )));
        }
        self.used += usize::from(!std::mem::replace(&mut part.is_used, true));
        Ok(if part.node.is_empty() { 0 } else { number })
    }

    /// Whether every node is part of the last. Otherwise the true root is missing.
    pub fn is_whole(&self) -> bool {
        self.entries.iter().rev().skip(1).all(|entry| entry.is_used || entry.node.is_empty())
    }

    /// The last node, with its centre at (0, 0).
    pub fn tree(&self) -> Tree {
        let root = self.entries.len() as u32;
        let level = self.root_level().unwrap_or(1);
        if level > tree::LEAF_LEVEL {
            return Tree::gather(self, level, self.parts(level, root));
        }
        // A small root has a corner in each of the four leaves around the centre.
        let mut whole = EMPTY_LEAF;
        self.draw(root, [(LEAF_SIDE - (1 << level)) / 2; 2], &mut whole);
        let quarters = |&bitmap: &tree::Bitmap| {
            let corners = [3, 2, 1, 0]
                .map(|quarter| std::array::from_fn(|at| if at == quarter { bitmap } else { [0; _] }));
            corners.iter().map(|square| tree::window_of(&tree::tile_of(square), (8, 8))).collect()
        };
        Tree::assemble(whole.iter().map(quarters).collect(), vec![vec![[1, 2, 3, 4]]]).unwrap_or_default()
    }

    /// Draws a node of up to a leaf's size, from this column and row on.
    fn draw(&self, number: u32, [x, y]: [usize; 2], leaf: &mut Leaf) {
        let Some(index) = number.checked_sub(1) else { return };
        let mut put = |plane: usize, x: usize, y: usize, bits: u8| {
            leaf[plane][y / 2] |= u32::from(bits) << (y % 2 * LEAF_SIDE + x);
        };
        match self.entries[index as usize].node {
            Node::Leaf(rows) => (y..).zip(rows).for_each(|(y, bits)| put(0, x, y, bits)),
            Node::States(states) => {
                for ((right, down), state) in QUARTERS.into_iter().zip(states) {
                    planes_of(state).for_each(|plane| put(plane, x + right as usize, y + down as usize, 1));
                }
            }
            Node::Inner(level, parts) => {
                for ((right, down), part) in QUARTERS.into_iter().zip(parts) {
                    self.draw(
                        part,
                        [x + ((right as usize) << (level - 1)), y + ((down as usize) << (level - 1))],
                        leaf,
                    );
                }
            }
        }
    }
}

impl Nodes for FileNodes {
    fn parts(&self, _: u32, node: u32) -> Quad {
        match node.checked_sub(1).map(|index| self.entries[index as usize].node) {
            Some(Node::Inner(_, parts)) => parts,
            _ => [0; 4],
        }
    }

    fn leaf(&self, node: u32) -> Leaf {
        let mut leaf = EMPTY_LEAF;
        self.draw(node, [0, 0], &mut leaf);
        leaf
    }
}
