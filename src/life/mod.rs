//! What a board is: its rule, grid and cells, and the plain reference that defines how it steps.
//!
//! A `World` is a `Rule` on a `Grid`. `Cells` are what is on it, in any form, and a `Change` is what is
//! done to them. `Point` and `Region` have coordinates of any size; `Cell`, `Rect` and `Pattern` are in
//! machine integers.

mod cells;
mod change;
mod edit;
mod grid;
mod hash;
mod paint;
mod pattern;
mod placement;
mod rect;
mod reference;
mod region;
pub mod rule;
mod soup;
pub mod sweep;
mod symmetry;
mod tally;
pub mod tree;
mod world;

pub use cells::{Cells, CellsError, Extent, Form, TileStream};
pub use change::{Change, Transform};
pub use edit::Edit;
pub use grid::{Axis, Edges, Grid, PLANE_LEVEL};
pub use paint::Paint;
pub use pattern::{Pattern, TILE, Tile, planes_of};
pub use placement::Placement;
pub use rect::{Cell, Rect, Size, parse_size};
pub use reference::{Reference, Visit};
pub use region::{Point, Region};
pub use rule::{Resolved, Restating, Rule};
pub use soup::Soup;
pub use symmetry::{ORIENTATIONS, Symmetry};
pub use tally::Tally;
pub use world::World;
