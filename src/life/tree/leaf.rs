//! The squares of 16 x 16 cells at the bottom of a quadtree.
//!
//! A leaf has the same planes as a `Pattern`. Its rows lie two to a word, which is the order that the
//! vector kernels load fastest.

pub use crate::life::rule::MOST_PLANES;
use crate::life::{Cell, Placement, Rect, Tile};

/// A node of level n is `2^n` cells a side.
pub const LEAF_LEVEL: u32 = 4;
pub const LEAF_SIDE: usize = 16;

/// One plane. Each word has an even row in its low half and the next in its high half, with the leftmost
/// cell in the lowest bit.
pub type Bitmap = [u32; LEAF_SIDE / 2];

pub type Leaf = [Bitmap; MOST_PLANES];

pub const EMPTY_LEAF: Leaf = [[0; _]; _];

#[inline(always)]
pub fn row_of(bitmap: &Bitmap, y: usize) -> u32 {
    bitmap[y / 2] >> (y % 2 * LEAF_SIDE) & 0xffff
}

/// The tile that four bitmaps make up, in reading order.
#[inline(always)]
pub fn tile_of(quarters: &[Bitmap; 4]) -> Tile {
    std::array::from_fn(|y| {
        let half = &quarters[y / LEAF_SIDE * 2..];
        row_of(&half[0], y % LEAF_SIDE) | row_of(&half[1], y % LEAF_SIDE) << LEAF_SIDE
    })
}

/// The bitmap whose top left cell is this far into a tile.
#[inline(always)]
pub fn window_of(tile: &Tile, (x, y): (usize, usize)) -> Bitmap {
    std::array::from_fn(|word| (tile[y + 2 * word] >> x & 0xffff) | tile[y + 2 * word + 1] >> x << LEAF_SIDE)
}

/// The same cells, turned within the square as `across` and `down` say.
pub(super) fn turned(bitmap: &Bitmap, across: Cell, down: Cell) -> Bitmap {
    let whole = Rect::new(0, 0, LEAF_SIDE as i64, LEAF_SIDE as i64);
    let placement = Placement::onto(whole, across, down, (0, 0));
    let mut turned = Bitmap::default();
    for y in 0..LEAF_SIDE {
        let mut bits = row_of(bitmap, y);
        while bits != 0 {
            let (x, y) = placement.cell((bits.trailing_zeros().into(), y as i64));
            turned[y as usize / 2] |= 1 << (y % 2 * 16 + x);
            bits &= bits - 1;
        }
    }
    turned
}
