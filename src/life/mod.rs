//! What a board is: its rule, grid and cells, and the plain reference that defines how it steps.

pub mod amount;
mod census;
mod edit;
mod grid;
mod pattern;
mod placement;
mod rect;
mod reference;
pub mod rule;
mod soup;
mod symmetry;
mod world;

pub use census::Census;
pub use edit::{Edit, Paint};
pub use grid::{Axis, Edges, Grid, Size};
pub use pattern::{Pattern, TILE, Tile, planes_of};
pub use placement::Placement;
pub use rect::{Cell, Rect};
pub use reference::Reference;
pub use rule::{Rule, parse_rule};
pub use soup::Soup;
pub use symmetry::{ORIENTATIONS, Symmetry};
pub use world::World;

/// Scrambles a word, one to one, with the constants of Chris Wellons's "lowbias32".
///
/// Soups and checksums are defined by it, so it can never change. `hash.wgsl` has its twin.
#[inline(always)]
fn mix(mut word: u32) -> u32 {
    word = (word ^ (word >> 16)).wrapping_mul(0x7feb_352d);
    word = (word ^ (word >> 15)).wrapping_mul(0x846c_a68b);
    word ^ (word >> 16)
}

/// Two scrambled words that together name a run of 32 cells, by its word column and its row.
#[inline(always)]
fn place_key(column: i64, y: i64, keys: [u32; 2]) -> [u32; 2] {
    let first = mix(column as u32 ^ keys[0]);
    let second = mix((y as u32 ^ keys[1]).wrapping_add(first));
    [mix(first ^ second.rotate_left(16)), second]
}
