//! What a file says of the next state, as it says it.
//!
//! The reference asks it for each cell, and the kernels run the lookup that it makes.

use crate::life::Cell;
use crate::life::rule::lookup::{Block, Lookup};

pub trait Definition: Send + Sync {
    fn states(&self) -> u16;
    fn next(&self, cells: &Block) -> u8;
    fn offsets(&self) -> &[Cell];
    fn lookup(&self) -> Option<Lookup>;
}
