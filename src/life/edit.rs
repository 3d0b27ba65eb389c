//! A change to some of a board's cells.

use super::{Cell, Pattern, Rect};

/// What an edit does to its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    /// Gives them the states that they have in the edit.
    Set,
    Clear,
    /// Empties those that are occupied, and brings the others to life.
    Flip,
}

impl Paint {
    /// Whether painting a cell twice is the same as painting it once.
    pub const fn is_repeatable(self) -> bool {
        !matches!(self, Self::Flip)
    }

    /// What it does to a word of one plane.
    pub const fn apply(self, old: u32, brush: u32) -> u32 {
        match self {
            Self::Set => old | brush,
            Self::Clear => old & !brush,
            Self::Flip => old ^ brush,
        }
    }

    /// How to paint a board of so many planes, one plane at a time. Each step is the board's plane,
    /// the plane of the edit to use, and what to do with it.
    pub fn steps(self, planes: usize) -> impl Iterator<Item = (usize, usize, Self)> {
        let cleared = (1..planes).map(|plane| (plane, 0, Self::Clear));
        let set = (1..planes).filter(move |_| self == Self::Set).map(|plane| (plane, plane, Self::Set));
        [(0, 0, self)].into_iter().chain(cleared).chain(set)
    }
}

/// Cells, and what to do with them. Those outside the board are ignored. The board's rule must
/// have all of their states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub cells: Pattern,
    pub paint: Paint,
}

impl Edit {
    /// The part that is in `area` of a straight stroke with no gaps, both ends included.
    pub fn line(from: Cell, to: Cell, paint: Paint, area: Rect) -> Self {
        let steps = i128::from((to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1));
        let along = |start: i64, end: i64, step: i128| {
            start + (2 * i128::from(end - start) * step + steps).div_euclid(2 * steps) as i64
        };
        let cells = (0..=steps).map(|step| (along(from.0, to.0, step), along(from.1, to.1, step)));
        Self { cells: cells.filter(|&cell| area.contains(cell)).collect(), paint }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_joins_its_ends_without_gaps() {
        let area = Rect::new(-9, -9, 20, 20);
        let wanted = [(2, 1), (1, 1), (0, 0), (-1, 0), (-2, -1), (-3, -1)];
        assert_eq!(Edit::line((2, 1), (-3, -1), Paint::Set, area).cells, wanted.into_iter().collect());
        assert_eq!(Edit::line((7, 7), (7, 7), Paint::Set, area).cells, [(7, 7)].into_iter().collect());
    }
}
