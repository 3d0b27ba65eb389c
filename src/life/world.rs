//! Everything about a board except its cells.
//!
//! Joined edges are described once, as a tiling of the plane by copies of the board. The engines cut their
//! halos from that.

use super::rule::Lattice;
use super::{Axis, Cell, Edges, Grid, Placement, Rect, Rule, Size};

/// A rule, a grid, and the rectangle of cells that is simulated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    pub rule: Rule,
    pub grid: Grid,
    /// All of the grid, except inside an engine that keeps only a box around the life on it.
    pub area: Rect,
    /// Whether the generation is odd. Only a rule that strobes can tell.
    pub is_odd: bool,
    /// Whether x and y add up to an odd number at the grid's corner, from which triangles are counted.
    pub is_corner_odd: bool,
}

impl World {
    pub const fn new(rule: Rule, grid: Grid) -> Self {
        let area = grid.area();
        Self { rule, grid, area, is_odd: false, is_corner_odd: (area.left + area.top) % 2 != 0 }
    }

    pub const fn bounded(rule: Rule, size: Size, edges: Edges) -> Self {
        Self::new(rule, Grid::Bounded(size, edges))
    }

    pub const fn edges(&self) -> Edges {
        self.grid.edges()
    }

    /// Counts some generations as done, or as taken back.
    pub const fn pass(&mut self, generations: u64) {
        self.is_odd ^= generations % 2 == 1;
    }

    /// Whether the next step is the second of the two that a rule takes turns with.
    pub fn is_in_second_phase(&self) -> bool {
        self.is_odd && self.rule.strobes()
    }

    /// Whether a cell is a triangle that points up, and so has its neighbourhood upside down.
    pub fn is_upside_down(&self, (x, y): Cell) -> bool {
        self.rule.lattice() == Lattice::Triangles && ((x + y) % 2 != 0) != self.is_corner_odd
    }

    /// The canonical rule with its grid suffix.
    pub fn rule_string(&self) -> String {
        format!("{}{}", self.rule, self.grid)
    }

    /// The parts of the board that show through `view`, which may reach past the edges, each
    /// with what takes it to its place in the view.
    ///
    /// Joined edges are the same as a plane that is tiled with copies of the board, some of them
    /// turned or mirrored.
    pub fn seen_through(&self, view: Rect) -> Vec<(Rect, Placement)> {
        let area = self.area;
        let copies = view.shifted((-area.left, -area.top)).in_blocks(area.width(), area.height());
        let copies = match self.edges() {
            Edges::Dead => Rect::of_cell((0, 0)),
            // Copies that have slid reach into the next place.
            Edges::Shifted(..) | Edges::Klein { .. } => copies.grown(1),
            Edges::Torus | Edges::Cross | Edges::Sphere => copies,
        };
        let part = |place: Cell| {
            let placement = self.copy_at(place);
            Some((placement.inverse().rect(view).intersection(area)?, placement))
        };
        copies.cells().filter_map(part).collect()
    }

    /// Whether the copies beyond the edges evolve as the board does. They do not if they are
    /// turned or mirrored and the rule can tell, or if they are of triangles; then they hold for one generation only.
    pub fn are_copies_faithful(&self) -> bool {
        if self.rule.lattice() == Lattice::Triangles {
            return false;
        }
        [(1, 0), (0, 1)]
            .map(|place| self.copy_at(place))
            .into_iter()
            .all(|copy| copy.is_upright() || self.rule.is_unchanged_by(|offset| copy.step(offset)))
    }

    /// The copy in this column and row of the tiling.
    fn copy_at(&self, (column, row): Cell) -> Placement {
        let area = self.area;
        let width = self.area.width();
        let height = self.area.height();
        let (odd_column, odd_row) = (column & 1, row & 1);
        let mirrored = |in_x: i64, in_y: i64| ((1 - 2 * in_x, 0), (0, 1 - 2 * in_y));
        let ((across, down), slid) = match self.edges() {
            Edges::Torus | Edges::Dead => (mirrored(0, 0), (0, 0)),
            Edges::Shifted(Axis::Across, by) => (mirrored(0, 0), (-by * row % width, 0)),
            Edges::Shifted(Axis::Down, by) => (mirrored(0, 0), (0, -by * column % height)),
            Edges::Klein { twisted: Axis::Across, is_shifted } => {
                (mirrored(odd_row, 0), (-odd_row * i64::from(is_shifted), 0))
            }
            Edges::Klein { twisted: Axis::Down, is_shifted } => {
                (mirrored(0, odd_column), (0, -odd_column * i64::from(is_shifted)))
            }
            Edges::Cross => (mirrored(odd_row, odd_column), (0, 0)),
            Edges::Sphere => match (odd_column, odd_row) {
                (0, 1) => (((0, -1), (1, 0)), (0, 0)),
                (1, 0) => (((0, 1), (-1, 0)), (0, 0)),
                _ => (mirrored(odd_column, odd_row), (0, 0)),
            },
        };
        Placement::onto(
            area,
            across,
            down,
            (area.left + column * width + slid.0, area.top + row * height + slid.1),
        )
    }
}
