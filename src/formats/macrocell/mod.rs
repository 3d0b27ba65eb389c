//! Golly's macrocell format: a quadtree whose equal parts are written once.
//!
//! The centre of the root is between rows 0 and 1, so the tree's rows are one above the board's.

mod reader;
mod tree;
mod writer;

pub use reader::read;
pub use writer::MacrocellWriter;

/// A node of level n is `2^n` cells a side. This is that of a two-state leaf.
const LEAF_LEVEL: u32 = 3;
const TILE_LEVEL: u32 = crate::life::TILE.ilog2();
