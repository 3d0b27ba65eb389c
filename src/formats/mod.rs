//! Bytes to patterns and back.

mod atomic;
mod error;
pub mod rle;
mod scanner;

pub use atomic::AtomicFile;
pub use error::{Fault, ReadError};

use crate::life::{Cell, Grid, Pattern, Rule, Size};

/// What a pattern file says, before its cells are placed on a grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PatternFile {
    /// The cells, with the top left corner of the body at (0, 0).
    pub cells: Pattern,
    pub rule: Option<Rule>,
    pub grid: Option<Grid>,
    /// The size in the header, by which Golly centres the body. It need not be the true size.
    pub declared: Option<Size>,
    /// Where the file puts the corner of its body.
    pub position: Option<Cell>,
    pub generation: u128,
    /// Comment lines, each with its `#` and letter.
    pub comments: Vec<String>,
    /// What the reader passed over that the user should know of.
    pub notices: Vec<String>,
}

impl PatternFile {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Edges;

    #[test]
    fn bodies_are_placed_as_in_golly() {
        let headers = [(3, 3), (4, 2), (1, 1), (7, 5), (0, 0), (9, 1)];
        for ((width, height), top_left) in
            [((8, 8), (-4, -4)), ((7, 7), (-3, -3)), ((8, 6), (-4, -3)), ((7, 5), (-3, -2))]
        {
            let grid = Grid::Bounded(Size { width, height }, Edges::Torus);
            let corners = headers.map(|(width, height)| {
                PatternFile { declared: Some(Size { width, height }), ..PatternFile::default() }
                    .corner_on(grid)
            });
            assert_eq!(corners, [(-1, -1), (-2, -1), (0, 0), (-3, -2), top_left, top_left], "{grid}");
        }
    }
}
