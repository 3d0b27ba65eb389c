//! The shape of a board, and Golly's suffix for it.
//!
//! Sizes, joins and the place of the origin are Golly's, so that a file means the same cells in both
//! programs.

use super::{Point, Rect, Region, Size};
use crate::base::grouped;
use dashu_int::IBig;
use std::fmt;

/// What lies beyond the edge of a bounded board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    /// The opposite edge.
    Torus,
    /// Empty space.
    Dead,
    /// The opposite edge, slid along this axis by less than its length.
    Shifted(Axis, i64),
    /// The opposite edge, reversed for the pair that runs along one axis, and perhaps slid by one.
    Klein { twisted: Axis, is_shifted: bool },
    /// The opposite edge, reversed for both pairs.
    Cross,
    /// The top is joined to the left, and the bottom to the right. The board is a square.
    Sphere,
}

impl Edges {
    /// The same kind on a board of another size, if there is such a one.
    pub fn resized(self, size: Size) -> Option<Self> {
        let side = |axis: Axis| if axis == Axis::Across { size.width } else { size.height } as i64;
        Some(match self {
            Self::Sphere if size.width != size.height => return None,
            Self::Shifted(axis, by) if by % side(axis) == 0 => Self::Torus,
            Self::Shifted(axis, by) => Self::Shifted(axis, by % side(axis)),
            Self::Klein { twisted, is_shifted } => {
                Self::Klein { twisted, is_shifted: is_shifted && side(twisted) % 2 == 0 }
            }
            same => same,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Across,
    Down,
}

/// The grid that a rule string names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grid {
    Unbounded,
    Bounded(Size, Edges),
    /// Unbounded along the one side that is 0.
    Tube(Size, Edges),
}

/// The plane is `2^PLANE_LEVEL` cells a side, which is room for any coordinate of 1,000 digits.
pub const PLANE_LEVEL: u32 = 3330;

/// In machine integers an unbounded side is this long. No dense board starts within 10^17 cells of its ends,
/// so life never gets there, and the distance between any two cells fits in 64 bits.
const ENDLESS: u64 = 1 << 62;

impl Grid {
    /// The sides as Golly writes them, with 0 for one that is unbounded.
    pub const fn sides(self) -> Size {
        match self {
            Self::Unbounded => Size::square(0),
            Self::Bounded(size, _) | Self::Tube(size, _) => size,
        }
    }

    pub const fn edges(self) -> Edges {
        match self {
            Self::Unbounded => Edges::Dead,
            Self::Bounded(_, edges) | Self::Tube(_, edges) => edges,
        }
    }

    pub const fn is_bounded(self) -> bool {
        matches!(self, Self::Bounded(..))
    }

    /// Every cell of the grid that machine integers reach.
    pub const fn area(self) -> Rect {
        self.room(Size::square(ENDLESS).centred())
    }

    /// Every cell of the grid.
    pub fn region(self) -> Region {
        let half = IBig::ONE << (PLANE_LEVEL - 1) as usize;
        match self {
            Self::Unbounded => Region { left: -&half, top: -&half, right: half.clone(), bottom: half },
            _ => self.area().into(),
        }
    }

    /// `room` in coordinates of any size.
    pub fn region_around(self, wanted: &Region) -> Region {
        let sides = self.sides();
        let whole = Region::from(sides.centred());
        let across = if sides.width == 0 { wanted } else { &whole };
        let down = if sides.height == 0 { wanted } else { &whole };
        Region {
            left: across.left.clone(),
            right: across.right.clone(),
            top: down.top.clone(),
            bottom: down.bottom.clone(),
        }
    }

    /// All of a bounded grid, or else the life on it and a little more.
    pub fn overview(self, life: Option<&Region>) -> Region {
        self.region_around(&life.cloned().unwrap_or_else(|| Region::of_point(&Point::ORIGIN)).grown(32))
    }

    /// All of the grid along a bounded side, and as much as `wanted` covers along an unbounded one.
    pub const fn room(self, wanted: Rect) -> Rect {
        let sides = self.sides();
        let whole = self.sides().centred();
        let across = if sides.width == 0 { wanted } else { whole };
        let down = if sides.height == 0 { wanted } else { whole };
        Rect { left: across.left, right: across.right, top: down.top, bottom: down.bottom }
    }

    /// The size for a person: "64 x 64", "unbounded x 7" or "unbounded".
    pub fn size_text(self) -> String {
        let side = |cells: u64| if cells == 0 { "unbounded".to_owned() } else { grouped(cells) };
        match self {
            Self::Unbounded => side(0),
            _ => format!("{} x {}", side(self.sides().width), side(self.sides().height)),
        }
    }

    /// "a torus of 64 x 64"
    pub fn in_words(self) -> String {
        format!("a {} of {}", self.kind(), self.size_text())
    }

    /// The kind of grid for a person.
    pub const fn kind(self) -> &'static str {
        match (self, self.edges()) {
            (Self::Unbounded, _) => "unbounded plane",
            (Self::Tube(..), Edges::Dead) => "strip with dead edges",
            (Self::Tube(..), _) => "tube",
            (_, Edges::Dead) => "plane with dead edges",
            (_, Edges::Torus) => "torus",
            (_, Edges::Shifted(..)) => "shifted torus",
            (_, Edges::Klein { .. }) => "Klein bottle",
            (_, Edges::Cross) => "cross-surface",
            (_, Edges::Sphere) => "sphere",
        }
    }
}

/// The suffix, with its colon. The unbounded plane has none.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Bounded(size, edges) | Self::Tube(size, edges)) = self else {
            return Ok(());
        };
        let (letter, axis, marks) = match *edges {
            Edges::Sphere => return write!(f, ":S{}", size.width),
            Edges::Torus => ('T', Axis::Down, String::new()),
            Edges::Dead => ('P', Axis::Down, String::new()),
            Edges::Cross => ('C', Axis::Down, String::new()),
            Edges::Shifted(axis, by) => ('T', axis, format!("{by:+}")),
            Edges::Klein { twisted, is_shifted } => {
                ('K', twisted, if is_shifted { "*+1" } else { "*" }.into())
            }
        };
        match axis {
            Axis::Across => write!(f, ":{letter}{}{marks},{}", size.width, size.height),
            Axis::Down => write!(f, ":{letter}{},{}{marks}", size.width, size.height),
        }
    }
}
