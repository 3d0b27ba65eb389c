//! The kernels that work on a byte a cell.
//!
//! Cells are stored in bit planes under every rule. For these kernels they are unpacked onto a canvas, go through
//! a pass there, and are packed again. Read `canvas` first.

mod blocks;
mod canvas;
mod changes;
mod shuffles;
mod totals;
mod triples;

pub use canvas::{ByteKernel, Canvas, pack, unpack};
pub use totals::ByTotals;
pub use triples::ByTriples;

use super::Cpu;
use crate::life::rule::Lookup;
use std::sync::Arc;

pub fn by_lookup(cpu: Cpu, lookup: &Arc<Lookup>, states: u16) -> Arc<dyn ByteKernel> {
    match shuffles::ByShuffles::new(cpu, lookup, states) {
        Some(kernel) => Arc::new(kernel),
        None => Arc::new(changes::ByChanges::new(cpu.level, lookup, states)),
    }
}
