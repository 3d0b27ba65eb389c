//! Everything about a board except its cells.

use super::{Cell, Edges, Grid, Rect, Rule, Size};

/// A rule, a grid, and the rectangle of cells that is simulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct World {
    pub rule: Rule,
    pub grid: Grid,
    /// All of the grid, except inside an engine that keeps only a box around the life on it.
    pub area: Rect,
}

impl World {
    pub const fn new(rule: Rule, grid: Grid) -> Self {
        Self { rule, grid, area: grid.area() }
    }

    pub const fn bounded(rule: Rule, size: Size, edges: Edges) -> Self {
        Self::new(rule, Grid::Bounded(size, edges))
    }

    pub const fn edges(&self) -> Edges {
        self.grid.edges()
    }

    /// The canonical rule with its grid suffix.
    pub fn rule_string(&self) -> String {
        format!("{}{}", self.rule, self.grid)
    }

    /// The parts of the board that show through `view`, which may reach past the edges, each
    /// with the shift that takes it to its place in the view.
    pub fn seen_through(&self, view: Rect) -> Vec<(Rect, Cell)> {
        let area = self.area;
        let copies = match self.edges() {
            Edges::Dead => Rect::of_cell((0, 0)),
            Edges::Torus => view.shifted((-area.left, -area.top)).in_blocks(area.width(), area.height()),
        };
        let part = |(column, row): Cell| {
            let (dx, dy) = (column * area.width(), row * area.height());
            Some((view.shifted((-dx, -dy)).intersection(area)?, (dx, dy)))
        };
        copies.cells().filter_map(part).collect()
    }
}
