//! The cells of one tile at one generation, and outlines of where in a tile something is.
//!
//! A tile has two sheets, which passes go back and forth between. An outline is a bit for each band of
//! rows. It may cover too much but never too little, since what lies outside it is neither computed nor
//! read.

use crate::engine::dense::LONGEST_PASS;
use crate::life::{Rect, TILE, Tally};
use std::ops::{BitOr, BitOrAssign, Range};
use std::sync::OnceLock;

/// The words of a row, which fill a cache line and the widest vector.
pub const ROW_WORDS: usize = 16;

/// The words that hold cells. The last is always 0: in a pass it makes room for the halo.
pub const CELL_WORDS: usize = ROW_WORDS - 1;

/// The size of a tile in cells.
pub const WIDTH: i64 = CELL_WORDS as i64 * TILE;
pub const HEIGHT: i64 = BAND * Bands::BITS as i64;

/// Rows sleep and wake in bands of this many.
pub const BAND: i64 = 4;

/// The bands that a change can cross in one pass.
const REACH: u32 = LONGEST_PASS / BAND as u32;

/// One bit for each band of a tile, the top one lowest.
pub type Bands = u32;

/// The leftmost cell of each word is its lowest bit.
pub type Row = [u32; ROW_WORDS];

/// One bit plane of a tile.
#[derive(Clone)]
#[repr(align(64))]
pub struct Plane(pub [Row; HEIGHT as usize]);

const EMPTY_PLANE: Plane = Plane([[0; ROW_WORDS]; HEIGHT as usize]);

/// The live cells in each block of 32 x 32, row by row.
pub type BlockCounts = Box<[u16]>;

/// Cells that are off the board are always dead here.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Sheet {
    occupied: Plane,
    /// The further planes of a rule with more than two states.
    ages: Vec<Plane>,
    /// Covers every live cell, and after an edit perhaps more.
    pub life: Outline,
    /// These three are kept until the cells change. The first has no sums.
    pub count: OnceLock<Tally>,
    pub tally: OnceLock<Tally>,
    pub counts: OnceLock<BlockCounts>,
}

impl Sheet {
    pub const fn empty() -> Self {
        Self {
            occupied: EMPTY_PLANE,
            ages: Vec::new(),
            life: Outline::NONE,
            count: OnceLock::new(),
            tally: OnceLock::new(),
            counts: OnceLock::new(),
        }
    }

    pub fn with_planes(planes: usize) -> Self {
        Self { ages: vec![EMPTY_PLANE; planes - 1], ..Self::empty() }
    }

    pub fn planes(&self) -> usize {
        1 + self.ages.len()
    }

    /// The rows of a plane. One that it lacks is empty.
    #[inline(always)]
    pub fn rows(&self, plane: usize) -> &[Row; HEIGHT as usize] {
        static EMPTY: Plane = EMPTY_PLANE;
        &if plane == 0 { &self.occupied } else { self.ages.get(plane - 1).unwrap_or(&EMPTY) }.0
    }

    #[inline(always)]
    pub fn rows_mut(&mut self, plane: usize) -> &mut [Row; HEIGHT as usize] {
        &mut if plane == 0 { &mut self.occupied } else { &mut self.ages[plane - 1] }.0
    }

    pub fn forget_summaries(&mut self) {
        self.count = OnceLock::new();
        self.tally = OnceLock::new();
        self.counts = OnceLock::new();
    }
}

/// The bands in which something is, and those in which it is within a pass of a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outline {
    pub all: Bands,
    pub left: Bands,
    pub right: Bands,
}

impl Outline {
    pub const NONE: Self = Self { all: 0, left: 0, right: 0 };

    /// The outline of a rectangle, counted from the tile's corner.
    pub fn of(area: Rect) -> Self {
        let all = bands_of(area.top..area.bottom);
        let reach = i64::from(LONGEST_PASS);
        Self {
            all,
            left: if area.left < reach { all } else { 0 },
            right: if area.right > WIDTH - reach { all } else { 0 },
        }
    }

    /// The outline of the cells in one band, given all of its rows ORed together.
    #[inline(always)]
    pub fn of_band(band: usize, cells: &Row) -> Self {
        let bit = |cells: u32| Bands::from(cells != 0) << band;
        Self {
            all: bit(cells.iter().fold(0, |any, word| any | word)),
            left: bit(cells[0] << (32 - LONGEST_PASS)),
            right: bit(cells[CELL_WORDS - 1] >> (32 - LONGEST_PASS)),
        }
    }

    pub fn without(self, bands: Bands) -> Self {
        Self { all: self.all & !bands, left: self.left & !bands, right: self.right & !bands }
    }

    /// The bands that it can reach in one pass: in the column of tiles to the left, its own and
    /// the one to the right, each from the tile above to the one below.
    pub fn reach(self) -> [[Bands; 3]; 3] {
        let column = |bands: Bands| {
            let below = (0..=2 * REACH).fold(0, |spread, by| spread | u64::from(bands) << by);
            [
                (below << (Bands::BITS - REACH)) as Bands,
                (below >> REACH) as Bands,
                (below >> (Bands::BITS + REACH)) as Bands,
            ]
        };
        [column(self.left), column(self.all), column(self.right)]
    }
}

impl BitOr for Outline {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self { all: self.all | other.all, left: self.left | other.left, right: self.right | other.right }
    }
}

impl BitOrAssign for Outline {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// The bands that touch some rows, which may lie beyond the tile.
pub fn bands_of(rows: Range<i64>) -> Bands {
    let above = |row: i64| (1u64 << (row.clamp(0, HEIGHT) / BAND)) - 1;
    (above(rows.end + BAND - 1) & !above(rows.start)) as Bands
}

/// The rows of each run of bands. A gap of at most `bridged` bands does not end a run.
pub fn runs(bands: Bands, bridged: u32) -> impl Iterator<Item = Range<i64>> {
    let mut left = u64::from(bands);
    std::iter::from_fn(move || {
        let start = (left != 0).then(|| left.trailing_zeros())?;
        let mut end = start;
        while (left >> end).trailing_zeros() <= bridged {
            end += (left >> end).trailing_zeros();
            end += (left >> end).trailing_ones();
        }
        left = left >> end << end;
        Some(i64::from(start) * BAND..i64::from(end) * BAND)
    })
}

/// A row in which these columns are set. They may lie beyond it.
#[inline(always)]
pub fn columns(range: Range<i64>) -> Row {
    let [start, end] = [range.start, range.end].map(|x| x.clamp(0, ROW_WORDS as i64 * TILE) as u32);
    let mut row = [0; ROW_WORDS];
    for (word, cells) in (0..).zip(&mut row) {
        let left_of = |x: u32| !u32::MAX.unbounded_shl(x.saturating_sub(32 * word));
        *cells = left_of(end) & !left_of(start);
    }
    row
}
