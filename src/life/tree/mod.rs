//! Cells at rest as a quadtree, whose equal parts are held once.
//!
//! So a regular pattern of any size takes little memory, and its population and bounds are known without a
//! look at each cell. A `Tree` never changes. It lies around (0, 0), and its nodes are numbered level by level
//! in the order in which they are met from the root. `nodes` is what it shares with other holders of quadtrees.

mod fingerprint;
mod leaf;
mod nodes;
mod shape;
#[cfg(test)]
mod tests;

pub use fingerprint::fingerprint;
pub use leaf::{Bitmap, EMPTY_LEAF, LEAF_LEVEL, LEAF_SIDE, Leaf, MOST_PLANES, row_of, tile_of, window_of};
pub use nodes::{Nodes, QUARTERS, Quad, bounds_of};
pub use shape::{SQUARE_LEVEL, Tree};
