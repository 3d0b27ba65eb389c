//! Places and rectangles in coordinates of any size.
//!
//! These are what an engine is asked in, and what everything above it works in. `Cell` and `Rect` are
//! their counterparts in machine integers, for the dense engines and for offsets from a nearby origin.
//! Going from small to large always works. The way back is explicit: it fails or it clips.

use super::{Cell, Rect};
use crate::base::brief;
use dashu_int::ops::{BitTest, DivEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};
use std::fmt;

/// Offsets are kept within this, so that the distance between any two fits in 64 bits.
const NEAR: i64 = (1 << 62) - 1;

/// Beyond all that a text file can place, and 10^17 short of the end of a dense engine's area.
const DENSE_REACH: i64 = 22 * 10i64.pow(17);

/// The place of one cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: IBig,
    pub y: IBig,
}

impl Point {
    pub const ORIGIN: Self = Self { x: IBig::ZERO, y: IBig::ZERO };

    pub fn shifted(&self, (dx, dy): Cell) -> Self {
        Self { x: &self.x + dx, y: &self.y + dy }
    }

    /// Its offset from `origin`, unless that is too far for machine integers.
    pub fn seen_from(&self, origin: &Self) -> Option<Cell> {
        let near = |offset: IBig| i64::try_from(offset).ok().filter(|offset| (-NEAR..=NEAR).contains(offset));
        near(&self.x - &origin.x).zip(near(&self.y - &origin.y))
    }

    /// For a person, with long coordinates cut short.
    pub fn brief(&self) -> String {
        let [x, y] = [&self.x, &self.y]
            .map(|at| if at.unsigned_abs().bit_len() < 50 { at.to_string() } else { brief(at) });
        format!("{x}, {y}")
    }

    /// Its offset from `origin`, however large, to the precision of a float.
    pub fn distance_from(&self, origin: &Self) -> [f64; 2] {
        [&self.x - &origin.x, &self.y - &origin.y].map(|offset| offset.to_f64().value())
    }
}

impl From<Cell> for Point {
    fn from((x, y): Cell) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.x, self.y)
    }
}

/// A rectangle of cells. `right` and `bottom` lie just outside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub left: IBig,
    pub top: IBig,
    pub right: IBig,
    pub bottom: IBig,
}

impl Region {
    pub fn of_point(point: &Point) -> Self {
        Self::at(point, Rect::of_cell((0, 0)))
    }

    /// A rectangle that is counted from `origin`.
    pub fn at(origin: &Point, area: Rect) -> Self {
        Self::from(area).shifted(origin)
    }

    /// From one corner cell to the opposite one.
    pub fn spanning(first: &Point, second: &Point) -> Self {
        Self::of_point(first).union(&Self::of_point(second))
    }

    /// The top left cell.
    pub fn corner(&self) -> Point {
        Point { x: self.left.clone(), y: self.top.clone() }
    }

    /// The bottom right cell.
    pub fn last(&self) -> Point {
        Point { x: &self.right - 1, y: &self.bottom - 1 }
    }

    /// The middle cell, or the one right of and below the middle.
    pub fn middle(&self) -> Point {
        Point { x: &self.left + self.width() / 2u8, y: &self.top + self.height() / 2u8 }
    }

    pub fn width(&self) -> UBig {
        (&self.right - &self.left).unsigned_abs()
    }

    pub fn height(&self) -> UBig {
        (&self.bottom - &self.top).unsigned_abs()
    }

    /// The width and the height, to the precision of a float.
    pub fn sides(&self) -> [f64; 2] {
        [self.width(), self.height()].map(|side| side.to_f64().value())
    }

    /// How many cells it has, or the most that fits. That is past every limit which this is held to.
    pub fn cell_count(&self) -> u128 {
        u128::try_from(self.width() * self.height()).unwrap_or(u128::MAX)
    }

    /// "1,024 x 768"
    pub fn size_text(&self) -> String {
        let [width, height] = [self.width(), self.height()].map(brief);
        let by = if width.contains('x') || height.contains('x') { "by" } else { "x" };
        format!("{width} {by} {height}")
    }

    pub fn contains(&self, Point { x, y }: &Point) -> bool {
        self.left <= *x && *x < self.right && self.top <= *y && *y < self.bottom
    }

    pub fn encloses(&self, other: &Self) -> bool {
        self.union(other) == *self
    }

    /// Its cell that is nearest to a point.
    pub fn nearest(&self, point: &Point) -> Point {
        let last = self.last();
        Point {
            x: (&point.x).clamp(&self.left, &last.x).clone(),
            y: (&point.y).clamp(&self.top, &last.y).clone(),
        }
    }

    /// The cells that both hold, if there are any.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let both = Self {
            left: (&self.left).max(&other.left).clone(),
            top: (&self.top).max(&other.top).clone(),
            right: (&self.right).min(&other.right).clone(),
            bottom: (&self.bottom).min(&other.bottom).clone(),
        };
        (both.left < both.right && both.top < both.bottom).then_some(both)
    }

    /// The smallest region around both.
    pub fn union(&self, other: &Self) -> Self {
        Self {
            left: (&self.left).min(&other.left).clone(),
            top: (&self.top).min(&other.top).clone(),
            right: (&self.right).max(&other.right).clone(),
            bottom: (&self.bottom).max(&other.bottom).clone(),
        }
    }

    /// The smallest region around all of these, if there are any.
    pub fn around_all(regions: impl IntoIterator<Item = Self>) -> Option<Self> {
        regions.into_iter().reduce(|all, region| all.union(&region))
    }

    /// The parts of this that lie outside `hole`.
    pub fn without(&self, hole: &Self) -> Vec<Self> {
        let parts = [
            Self { bottom: hole.top.clone(), ..self.clone() },
            Self { top: hole.bottom.clone(), ..self.clone() },
            Self { left: self.left.clone(), right: hole.left.clone(), ..hole.clone() },
            Self { left: hole.right.clone(), right: self.right.clone(), ..hole.clone() },
        ];
        parts.iter().filter_map(|part| part.intersection(self)).collect()
    }

    pub fn grown(&self, by: impl Into<IBig>) -> Self {
        let by = by.into();
        Self {
            left: &self.left - &by,
            top: &self.top - &by,
            right: &self.right + &by,
            bottom: &self.bottom + &by,
        }
    }

    pub fn shifted(&self, Point { x, y }: &Point) -> Self {
        Self { left: &self.left + x, top: &self.top + y, right: &self.right + x, bottom: &self.bottom + y }
    }

    /// The same widened to the lattice of squares of `2^level` cells a side.
    pub fn aligned(&self, level: u32) -> Self {
        let side = IBig::ONE << level as usize;
        let down = |at: &IBig| at.div_euclid(&side) * &side;
        let up = |at: &IBig| -down(&-at);
        Self {
            left: down(&self.left),
            top: down(&self.top),
            right: up(&self.right),
            bottom: up(&self.bottom),
        }
    }

    /// As much of it as is within machine integers of `origin`, counted from there.
    pub fn seen_from(&self, origin: &Point) -> Option<Rect> {
        let near = self
            .intersection(&Self::at(origin, Rect { left: -NEAR, top: -NEAR, right: NEAR, bottom: NEAR }))?;
        Some(Rect::spanning(near.corner().seen_from(origin)?, near.last().seen_from(origin)?))
    }

    /// The part of it that is in `area`.
    pub fn within(&self, area: Rect) -> Option<Rect> {
        self.seen_from(&Point::ORIGIN)?.intersection(area)
    }

    pub fn lies_in(&self, area: Rect) -> bool {
        Self::from(area).encloses(self)
    }

    /// Whether a dense engine can start with cells anywhere in it.
    pub fn is_near(&self) -> bool {
        self.lies_in(Rect::of_cell((0, 0)).grown(DENSE_REACH))
    }

    /// The same rectangle in machine integers, if all of it fits.
    pub fn to_rect(&self) -> Option<Rect> {
        self.seen_from(&Point::ORIGIN).filter(|&area| Self::from(area) == *self)
    }
}

impl From<Rect> for Region {
    fn from(Rect { left, top, right, bottom }: Rect) -> Self {
        Self { left: left.into(), top: top.into(), right: right.into(), bottom: bottom.into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn any_rect() -> impl Strategy<Value = Rect> {
        (-9..9i64, -9..9i64, 1..9i64, 1..9i64)
            .prop_map(|(x, y, width, height)| Rect::new(x, y, width, height))
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn far_regions_behave_as_near_rectangles_do(first in any_rect(), second in any_rect()) {
            let origin = Point { x: IBig::ONE << 200, y: -(IBig::ONE << 300) };
            let far = |area: Rect| Region::at(&origin, area);
            prop_assert_eq!(far(first).union(&far(second)), far(first.union(second)));
            prop_assert_eq!(far(first).intersection(&far(second)), first.intersection(second).map(far));
            prop_assert_eq!(far(first).aligned(2), far(first.in_blocks(4, 4).in_cells(4, 4)));
            let outside: u128 = far(first).without(&far(second)).iter().map(Region::cell_count).sum();
            prop_assert_eq!(outside as usize, first.cells().filter(|&cell| !second.contains(cell)).count());
            prop_assert_eq!(far(first).seen_from(&origin), Some(first));
            prop_assert_eq!(far(first).to_rect(), None);
            prop_assert_eq!(Region::from(first).to_rect(), Some(first));
        }
    }

    #[test]
    fn a_vast_region_is_clipped_and_not_wrapped() {
        let vast = Region::of_point(&Point::ORIGIN).grown(IBig::ONE << 100);
        let board = Rect::new(-5, -5, 10, 10);
        assert_eq!((vast.within(board), vast.to_rect(), vast.cell_count()), (Some(board), None, u128::MAX));
    }
}
