//! Cells and rectangles in Golly's coordinates: x grows to the right and y downwards.
//!
//! They are in machine integers, and a rectangle is never empty: where one might be, there is an `Option`.

use crate::base::{grouped, parse_within};
use std::fmt;

/// The place of one cell, as `(x, y)`.
pub type Cell = (i64, i64);

/// A width and a height in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u64,
    pub height: u64,
}

impl Size {
    /// The longest side of a board, which is also Golly's.
    pub const MAX_SIDE: u64 = 2_000_000_000;

    pub const fn square(side: u64) -> Self {
        Self { width: side, height: side }
    }

    pub const fn cells(self) -> u128 {
        self.width as u128 * self.height as u128
    }

    /// Where Golly puts a rectangle of this size around the origin.
    pub const fn centred(self) -> Rect {
        let (width, height) = (self.width as i64, self.height as i64);
        Rect::new(-(width / 2), -(height / 2), width, height)
    }

    pub const fn holds(self, other: Self) -> bool {
        other.width <= self.width && other.height <= self.height
    }
}

/// Reads `WxH`, or one number for a square.
pub fn parse_size(text: &str) -> Result<Size, String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text| parse_within(text, 1..=Size::MAX_SIDE);
    Ok(Size { width: side(width)?, height: side(height)? })
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", grouped(self.width), grouped(self.height))
    }
}

/// A rectangle of cells. `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Rect {
    pub const fn new(left: i64, top: i64, width: i64, height: i64) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub const fn of_cell((x, y): Cell) -> Self {
        Self::new(x, y, 1, 1)
    }

    /// From one corner cell to the opposite one.
    pub fn spanning(first: Cell, second: Cell) -> Self {
        Self::of_cell(first).union(Self::of_cell(second))
    }

    /// The parts of this that lie outside `hole`.
    pub fn around(self, hole: Self) -> impl Iterator<Item = Self> {
        let parts = [
            Self { bottom: hole.top, ..self },
            Self { top: hole.bottom, ..self },
            Self { left: self.left, right: hole.left, ..hole },
            Self { left: hole.right, right: self.right, ..hole },
        ];
        parts.into_iter().filter_map(move |part| part.intersection(self))
    }

    pub const fn width(self) -> i64 {
        self.right - self.left
    }

    pub const fn height(self) -> i64 {
        self.bottom - self.top
    }

    pub const fn size(self) -> Size {
        Size { width: self.width() as u64, height: self.height() as u64 }
    }

    pub const fn contains(self, (x, y): Cell) -> bool {
        self.left <= x && x < self.right && self.top <= y && y < self.bottom
    }

    pub fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// The cells that both hold, if there are any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let both = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (both.left < both.right && both.top < both.bottom).then_some(both)
    }

    /// The smallest rectangle around both.
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub const fn grown(self, by: i64) -> Self {
        Self::new(self.left - by, self.top - by, self.width() + 2 * by, self.height() + 2 * by)
    }

    pub const fn shifted(self, (dx, dy): Cell) -> Self {
        Self::new(self.left + dx, self.top + dy, self.width(), self.height())
    }

    /// The blocks that this touches, on a lattice of `width` x `height` blocks through (0, 0).
    pub const fn in_blocks(self, width: i64, height: i64) -> Self {
        Self {
            left: self.left.div_euclid(width),
            top: self.top.div_euclid(height),
            right: (self.right - 1).div_euclid(width) + 1,
            bottom: (self.bottom - 1).div_euclid(height) + 1,
        }
    }

    /// The cells of these blocks of `width` x `height`.
    pub const fn in_cells(self, width: i64, height: i64) -> Self {
        Self::new(self.left * width, self.top * height, self.width() * width, self.height() * height)
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| (x, y)))
    }

    /// Cuts this into rectangles of at most `width` x `height`, row by row.
    pub fn chunks(self, width: i64, height: i64) -> impl Iterator<Item = Self> {
        let blocks = Self::new(0, 0, self.width(), self.height()).in_blocks(width, height);
        blocks.cells().filter_map(move |(column, row)| {
            Self::new(self.left + column * width, self.top + row * height, width, height).intersection(self)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_round_outwards_on_both_sides_of_zero() {
        assert_eq!(Rect::new(-33, -32, 66, 32).in_blocks(32, 32), Rect::new(-2, -1, 4, 1));
    }

    #[test]
    fn chunks_cover_each_cell_once() {
        let whole = Rect::new(-3, 5, 7, 5);
        let mut cells: Vec<Cell> = whole.chunks(3, 2).flat_map(Rect::cells).collect();
        cells.sort_by_key(|&(x, y)| (y, x));
        assert_eq!(cells, whole.cells().collect::<Vec<_>>());
    }

    #[test]
    fn sizes_are_read_as_typed() {
        assert_eq!(parse_size("1,024 x 2e3"), Ok(Size { width: 1024, height: 2000 }));
        assert_eq!(parse_size("2^16"), Ok(Size::square(65_536)));
        assert!(parse_size("0x5").is_err() && parse_size("3e9").unwrap_err().contains("limit"));
    }
}
