//! What can be done to a board, in coordinates of any size.
//!
//! A `Change` is plain data: an engine carries it out, and the history keeps it to replay it. However
//! many cells it covers, it holds only those that it brings along.

use super::{
    Cell, Cells, CellsError, Edit, Form, Paint, Placement, Point, Rect, Region, Restating, Rule, TILE,
};

/// Cells outside the board are ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// The board's rule must have all of their states.
    Paint(Cells, Paint),
    Clear(Region),
    /// Empties the cells that are occupied, and brings the others to life.
    Invert(Region),
    /// Takes the cells of a region, and lays them over what is in their new place.
    Move(Region, Transform),
    /// Advances all cells by a generation that the board does not count.
    Step,
    /// Gives all cells other states of the same rule.
    Restate(Restating),
    /// Goes on under another rule, from an even or an odd generation, with the states of `Restating::between`.
    Rule {
        rule: Rule,
        is_odd: bool,
    },
}

impl Change {
    /// The part that is in `region` of a straight stroke, unless its ends are too far apart to draw.
    /// In state 0 it erases.
    pub fn stroke(from: &Point, to: &Point, width: i64, state: u8, region: &Region) -> Option<Self> {
        let origin = lattice_point_near(from);
        let (from, to) = from.seen_from(&origin).zip(to.seen_from(&origin))?;
        Some(Self::at(origin.clone(), Edit::stroke(from, to, width, state, region.seen_from(&origin)?)))
    }

    /// The same of the outline of the rectangle between two corners.
    pub fn outline(from: &Point, to: &Point, state: u8, region: &Region) -> Option<Self> {
        let origin = lattice_point_near(from);
        let whole = Rect::spanning(from.seen_from(&origin)?, to.seen_from(&origin)?);
        Some(Self::at(origin.clone(), Edit::outline(whole, state, region.seen_from(&origin)?)))
    }

    fn at(origin: Point, Edit { cells, paint }: Edit) -> Self {
        Self::Paint(Cells::at(origin, cells), paint)
    }
}

/// A corner of a tile, so that tiles which are counted from it need not be cut up.
fn lattice_point_near(point: &Point) -> Point {
    Region::of_point(point).aligned(TILE.ilog2()).corner()
}

/// A `Placement` that may shift by any distance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transform {
    /// Where one step to the right, and one step down, lead.
    pub across: Cell,
    pub down: Cell,
    /// Where (0, 0) goes.
    pub shift: Point,
}

impl Transform {
    /// Moves what is at `from` to `to`.
    pub fn between(from: &Point, to: &Point) -> Self {
        Self { across: (1, 0), down: (0, 1), shift: Point { x: &to.x - &from.x, y: &to.y - &from.y } }
    }

    /// Turns `region` as `across` and `down` say, and puts its top left corner at `corner`.
    pub fn onto(region: &Region, across: Cell, down: Cell, corner: &Point) -> Self {
        let turned = Self { across, down, shift: Point::ORIGIN }.region(region);
        Self { across, down, ..Self::between(&turned.corner(), corner) }
    }

    pub fn region(&self, region: &Region) -> Region {
        Region::spanning(&self.point(&region.corner()), &self.point(&region.last()))
    }

    pub fn point(&self, Point { x, y }: &Point) -> Point {
        Point {
            x: x * self.across.0 + y * self.down.0 + &self.shift.x,
            y: x * self.across.1 + y * self.down.1 + &self.shift.y,
        }
    }

    /// A tree stays a tree, and any other form is listed.
    pub fn cells(&self, cells: Cells) -> Result<Cells, CellsError> {
        let Self { across, down, .. } = *self;
        let origin = self.point(&cells.origin);
        match &cells.form {
            _ if (across, down) == ((1, 0), (0, 1)) => Ok(Cells { origin, ..cells }),
            // A tree turns about the corner of its cell (0, 0), and not about that cell's middle.
            Form::Tree(tree) => {
                let corner = origin.shifted((-(across.0 + down.0).min(0), -(across.1 + down.1).min(0)));
                Ok(Cells::tree(corner, tree.turned(across, down)))
            }
            _ => {
                let own = cells.origin.clone();
                Ok(Cells::at(
                    origin,
                    cells.into_tiles(&own, u64::MAX)?.placed(Placement { across, down, shift: (0, 0) }),
                ))
            }
        }
    }

    /// The same in machine integers, if it fits.
    pub fn to_placement(&self) -> Option<Placement> {
        Some(Placement { across: self.across, down: self.down, shift: self.shift.seen_from(&Point::ORIGIN)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{ORIENTATIONS, Rect};

    #[test]
    fn a_transform_agrees_with_a_placement() {
        let area = Rect::new(-3, 4, 7, 2);
        for (across, down) in ORIENTATIONS {
            let placement = Placement::onto(area, across, down, (10, -20));
            let transform = Transform::onto(&area.into(), across, down, &(10, -20).into());
            assert_eq!(transform.to_placement(), Some(placement));
            assert_eq!(transform.region(&area.into()), placement.rect(area).into());
        }
    }
}
