//! Bytes to patterns and back.

mod apgcode;
mod atomic;
mod bitmap;
mod comments;
mod container;
mod error;
mod gzip;
mod images;
mod life_1;
mod losses;
mod macrocell;
mod markup;
mod matrix;
mod pairs;
mod pen;
mod plaintext;
mod prose;
mod reading;
mod rle;
mod runs;
mod scanner;
mod snapshot;
mod stated;
mod survey;
mod table;
#[cfg(test)]
mod tests;
mod writer;

pub use apgcode::{canonical_shape, is_apgcode, with_rule};
pub use atomic::{AtomicFile, destination_of};
pub use bitmap::image_label;
pub use comments::Comments;
pub use container::{read, read_from};
pub use error::{Fault, ReadError};
pub use images::{Film, ImageKind, write_colour_png};
pub use losses::{COMMENTS, Losses};
pub use snapshot::{RunMark, Snapshot, is_snapshot};
pub use writer::{Format, Heading, Target, Writer};

use crate::life::{Cell, Grid, Pattern, Rule, Size};

/// How far from the origin a file may put a cell, and how wide its body may be.
const REACH: i64 = 10i64.pow(18);

/// What a pattern file says, before its cells are placed on a grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PatternFile {
    /// The cells, counted from the corner of the body.
    pub cells: Pattern,
    /// A snapshot's cells are here instead, since they may not fit in memory twice.
    pub snapshot: Option<Snapshot>,
    pub rule: Option<Rule>,
    pub grid: Option<Grid>,
    /// Whether only a comment or prose names the grid, so that nothing says where on it the cells lie.
    pub is_grid_loose: bool,
    /// The size in the header, by which Golly centres the body. It need not be the true size.
    pub declared: Option<Size>,
    /// Where the file puts the corner of its body.
    pub position: Option<Cell>,
    pub generation: u128,
    pub comments: Comments,
    /// What the reader passed over that the user should know of.
    pub notices: Vec<String>,
    /// Why the cells will not evolve as the file means, under the rule that the user has given.
    pub warnings: Vec<String>,
    /// What the file holds that is not here, and would be lost by saving over it: "a second pattern".
    pub unread: Vec<&'static str>,
}

impl PatternFile {
    /// Moves the cells of any snapshot to `cells`.
    pub fn unpack(&mut self) -> Result<(), ReadError> {
        self.snapshot.take().map_or(Ok(()), |snapshot| snapshot.unpack().map(|cells| self.cells = cells))
    }

    /// Where Golly puts the corner of the body on `grid`.
    pub fn corner_on(&self, grid: Grid) -> Cell {
        let area = match (self.position, grid, self.declared) {
            (Some(position), ..) => return position,
            (None, Grid::Unbounded, _) | (None, _, None) => return (0, 0),
            (None, _, Some(body)) if body.cells() > 0 && grid.area().size().holds(body) => body.centred(),
            (None, _, Some(_)) => grid.sides().centred(),
        };
        (area.left, area.top)
    }
}
