//! The nodes of a macrocell file, and the cells that they stand for.
//!
//! A node may use only earlier ones of the level below. Each knows how many tiles it occupies, so a few lines
//! that stand for a vast pattern are refused before any cell is drawn.

use super::{LEAF_LEVEL, QUARTERS, TILE_LEVEL};
use crate::formats::builder::{MOST_TILES, PatternBuilder, within_reach};
use crate::formats::{Fault, REACH};
use crate::life::{Cell, TILE};

/// Far beyond any pattern that could be placed, and within the reach of 128 bits.
const HIGHEST_LEVEL: u32 = 120;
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
    node: Node,
    /// How many tiles it occupies, at least.
    tiles: u32,
    is_used: bool,
}

#[derive(Default)]
pub struct Tree {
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
}

impl Tree {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn root_level(&self) -> Option<u32> {
        self.entries.last().map(|root| root.node.level())
    }

    pub fn add(&mut self, node: Node) -> Result<(), Fault> {
        let tiles = match node {
            Node::Leaf(rows) => u32::from(rows != [0; 8]),
            Node::States(states) => u32::from(states != [0; 4]),
            Node::Inner(level, _) if level > HIGHEST_LEVEL => {
                return Err(Fault::Malformed(format!("level {level} is past the limit of {HIGHEST_LEVEL}")));
            }
            Node::Inner(level, parts) => {
                let tiles = parts
                    .into_iter()
                    .try_fold(0u32, |sum, part| Ok(sum.saturating_add(self.adopt(part, level)?)))?;
                if level <= TILE_LEVEL { tiles.min(1) } else { tiles }
            }
        };
        if u64::from(tiles) > MOST_TILES {
            return Err(Fault::TooManyTiles(MOST_TILES));
        }
        if self.entries.len() == MOST_NODES.min(self.used + MOST_LOOSE_NODES) {
            let why = "the file is past the limit of 2^28 nodes, or of 2^23 that no other has used yet";
            return Err(Fault::Malformed(why.into()));
        }
        self.entries.try_reserve(1).map_err(|_| Fault::Memory)?;
        self.entries.push(Entry { node, tiles, is_used: false });
        Ok(())
    }

    /// Makes a node a part of one at `level`, and returns its tiles.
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
        Ok(part.tiles)
    }

    /// Whether every node is part of the last. Otherwise the true root is missing.
    pub fn is_whole(&self) -> bool {
        self.entries.iter().rev().skip(1).all(|entry| entry.is_used || entry.tiles == 0)
    }

    /// Draws the last node, with its centre at (0, 0).
    pub fn draw(&self, builder: &mut PatternBuilder) -> Result<(), Fault> {
        let Some(root) = self.entries.last() else { return Ok(()) };
        let corner = -(1i128 << (root.node.level() - 1));
        self.draw_node(self.entries.len() as u32, (corner, corner), builder)
    }

    fn draw_node(
        &self,
        number: u32,
        (x, y): (i128, i128),
        builder: &mut PatternBuilder,
    ) -> Result<(), Fault> {
        let Some(entry) =
            number.checked_sub(1).map(|index| &self.entries[index as usize]).filter(|entry| entry.tiles > 0)
        else {
            return Ok(());
        };
        let near = |at: i128| within_reach(at.clamp((-2 * REACH).into(), (2 * REACH).into()) as i64);
        match entry.node {
            Node::Inner(level, parts) => {
                QUARTERS.into_iter().zip(parts).try_for_each(|((right, down), part)| {
                    self.draw_node(
                        part,
                        (x + (i128::from(right) << (level - 1)), y + (i128::from(down) << (level - 1))),
                        builder,
                    )
                })
            }
            Node::States(states) => {
                QUARTERS.into_iter().zip(states).try_for_each(|((right, down), state)| {
                    builder.draw((near(x)? + right, near(y)? + down), 1, state)
                })
            }
            Node::Leaf(rows) => draw_leaf(rows, (near(x)?, near(y)?), builder),
        }
    }
}

fn draw_leaf(rows: [u8; 8], (x, top): Cell, builder: &mut PatternBuilder) -> Result<(), Fault> {
    // Only a leaf that is the root lies across two words.
    let bit = x.rem_euclid(TILE);
    (top..).zip(rows).try_for_each(|(y, row)| {
        let bits = u64::from(row) << bit;
        builder.add_word(0, (x - bit, y), bits as u32)?;
        builder.add_word(0, (x - bit + TILE, y), (bits >> TILE) as u32)
    })
}
