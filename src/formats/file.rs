//! What a pattern file says, before its cells are placed on a grid.
//!
//! Every reader makes one of these. A snapshot's cells are a stream in the board's own coordinates, since
//! they may not fit in memory twice, or else a tree. A macrocell file's are a tree, and all others are tiles. Those are counted from the corner of the body,
//! and `corner_on` tells where that goes.

use super::{Comments, FileNotice, FileWarning, RunMark, Stamp, Unread};
use crate::life::{Cells, Form, Grid, Point, Restating, Rule, Size};
use dashu_int::UBig;

/// Many fields: each is one thing that some format can say, and no format says them all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PatternFile {
    /// The cells, counted from the corner of the body.
    pub cells: Cells,
    pub rule: Option<Rule>,
    pub grid: Option<Grid>,
    /// Whether only a comment or prose names the grid, so that nothing says where on it the cells lie.
    pub is_grid_loose: bool,
    /// The size in the header, by which Golly centres the body. It need not be the true size.
    pub declared: Option<Size>,
    /// Where the file puts the corner of its body.
    pub position: Option<Point>,
    pub generation: UBig,
    pub comments: Comments,
    /// Nobody has held it against the cells yet.
    pub stamp: Option<Stamp>,
    /// Only a checkpoint has this.
    pub run: Option<RunMark>,
    pub notices: Vec<FileNotice>,
    pub warnings: Vec<FileWarning>,
    pub unread: Vec<Unread>,
}

impl PatternFile {
    /// Where Golly puts the corner of the body on `grid`.
    pub fn corner_on(&self, grid: Grid) -> Point {
        let area = match (&self.position, grid, self.declared) {
            (Some(position), ..) => return position.clone(),
            (None, Grid::Unbounded, _) | (None, _, None) => return Point::ORIGIN,
            (None, _, Some(body)) if body.cells() > 0 && grid.area().size().holds(body) => body.centred(),
            (None, _, Some(_)) => grid.sides().centred(),
        };
        (area.left, area.top).into()
    }

    /// The place among its cells that labels are counted from: the corner of its frame if it has one, or else of those cells.
    pub fn corner_of_labels(&self) -> Point {
        let life = self.declared.is_none().then(|| self.cells.extent().bounds).flatten();
        life.map_or(Point::ORIGIN, |life| life.corner())
    }

    /// What becomes of its states under a rule. It was read with those of its own rule and of that one.
    pub fn restating_for(&self, rule: &Rule) -> Restating {
        self.rule
            .as_ref()
            .map_or_else(|| Restating::down_to(rule.states()), |own| Restating::between(own, rule))
    }

    /// Whether it has no live cells. This looks at no tile.
    pub(super) fn is_empty(&self) -> bool {
        match &self.cells.form {
            Form::Tiles(tiles) => tiles.is_empty(),
            _ => self.cells.extent().population.is_zero(),
        }
    }
}
