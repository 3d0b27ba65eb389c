//! How a board is cut into shards, strips and tiles.
//!
//! A shard is as much as fits in one binding, a strip is as wide as one invocation holds, and a tile is
//! what one workgroup steps. This is arithmetic only, so a board can be sized without being made.
//! `board.wgsl` places the cells within a shard.

use super::{StripWidth, Tuning};
use crate::engine::dense::LONGEST_PASS;
use crate::life::{Cell, Rect, Rule, TILE};

/// The cells that a shard keeps beyond its own, on every side, unless its rule reaches further.
pub const MARGIN: i64 = LONGEST_PASS as i64;

pub fn margin_for(rule: &Rule) -> i64 {
    MARGIN.max(rule.reach().next_power_of_two().into())
}

/// The invocations in a workgroup.
pub const LANES: u64 = 64;

/// The rows that one workgroup of the stepping kernel stores.
pub const TILE_ROWS: i64 = 480;

/// A board is cut across as well as down before its shards get narrower than this many strips,
/// since each shard stores two strips that are not its own.
const FEWEST_STRIPS: i64 = 32;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The cell that the kernels call (0, 0): a corner of Golly's lattice of tiles.
    pub origin: Cell,
    /// The board, counted from the origin. So is every other rectangle here.
    pub board: Rect,
    pub strip: StripWidth,
    /// A buffer holds this many bit planes, one after another.
    pub planes: usize,
    pub margin: i64,
    /// Shards lie on a lattice of this size.
    shard_width: i64,
    shard_height: i64,
}

impl Layout {
    pub fn new(area: Rect, planes: usize, tuning: Tuning) -> Self {
        let strip = tuning.variant.strip();
        let margin = tuning.margin;
        let sides = 2 * side_strips(margin, strip);
        let origin = (area.left.div_euclid(TILE) * TILE, area.top.div_euclid(TILE) * TILE);
        let board = area.shifted((-origin.0, -origin.1));
        let blocks = board.in_blocks(strip.cells(), TILE);
        let (strips, bands) = (blocks.right, blocks.bottom);

        let rows_per_buffer = (tuning.max_shard_bytes / (4 * strip.words() * planes as u64)) as i64;
        let most_bands = (rows_per_buffer / (strips.min(FEWEST_STRIPS) + sides) - 2 * margin) / TILE;
        let shard_height = even_share(bands, most_bands) * TILE;
        let most_strips = rows_per_buffer / (shard_height + 2 * margin) - sides;
        let shard_width = even_share(strips, most_strips) * strip.cells();
        Self { origin, board, strip, planes, margin, shard_width, shard_height }
    }

    /// The part of `area`, in Golly's coordinates, that is on the board.
    pub fn localise(&self, area: Rect) -> Option<Rect> {
        area.shifted((-self.origin.0, -self.origin.1)).intersection(self.board)
    }

    /// The origin as `hash.wgsl` wants it.
    pub fn hash_origin(&self) -> [u32; 2] {
        [(self.origin.0 / TILE) as u32, self.origin.1 as u32]
    }

    /// Each shard's own cells, in the order of their numbers.
    pub fn shards(&self) -> impl Iterator<Item = Rect> {
        self.shards_in(self.board).map(|(_, own)| own)
    }

    /// The number and the own cells of each shard that meets `area`, which is on the board.
    pub fn shards_in(&self, area: Rect) -> impl Iterator<Item = (usize, Rect)> {
        let (width, height) = (self.shard_width, self.shard_height);
        area.in_blocks(width, height).cells().filter_map(move |(column, row)| {
            let corner = (column * width, row * height);
            Some((
                self.shard_at(corner),
                Rect::new(corner.0, corner.1, width, height).intersection(self.board)?,
            ))
        })
    }

    /// The number of the shard that holds a cell's tile.
    pub fn shard_at(&self, (x, y): Cell) -> usize {
        (y / self.shard_height * self.lattice().right + x / self.shard_width) as usize
    }

    fn lattice(&self) -> Rect {
        self.board.in_blocks(self.shard_width, self.shard_height)
    }

    /// The strips and rows that `area` touches.
    pub fn in_strips(&self, area: Rect) -> Rect {
        area.in_blocks(self.strip.cells(), 1)
    }

    pub fn buffer_bytes(&self, own: Rect) -> u64 {
        (self.in_strips(own).width() + 2 * side_strips(self.margin, self.strip)) as u64
            * (own.height() + 2 * self.margin) as u64
            * self.row_bytes()
    }

    /// What one row of one strip takes in all planes.
    fn row_bytes(&self) -> u64 {
        4 * self.strip.words() * self.planes as u64
    }

    /// The sum of `buffer_bytes`, without visiting what may be billions of shards.
    pub fn total_bytes(&self) -> u128 {
        let strips = self.in_strips(self.board).width()
            + 2 * side_strips(self.margin, self.strip) * self.lattice().width();
        let rows = self.board.height() + 2 * self.margin * self.lattice().height();
        strips as u128 * rows as u128 * u128::from(self.row_bytes())
    }

    /// The workgroups that give each row of each strip of `area` an invocation.
    pub fn row_groups(&self, area: Rect) -> u32 {
        groups_for(self.in_strips(area).size().cells() as u64)
    }

    /// The words that such a workgroup touches.
    pub fn group_words(&self) -> u64 {
        LANES * self.strip.words()
    }
}

/// The strips that hold a shard's margin on one side.
const fn side_strips(margin: i64, strip: StripWidth) -> i64 {
    (margin + strip.cells() - 1) / strip.cells()
}

/// The tiles in one strip of a shard.
pub fn tiles_down(own: Rect) -> u32 {
    (own.height() as u32).div_ceil(TILE_ROWS as u32)
}

/// The workgroups that hold this many invocations.
pub fn groups_for(invocations: u64) -> u32 {
    invocations.div_ceil(LANES) as u32
}

/// The size of the fewest nearly equal parts of `total` that are each at most `most`.
fn even_share(total: i64, most: i64) -> i64 {
    let total = total as u64;
    total.div_ceil(total.div_ceil(most.max(1) as u64)) as i64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Size;
    use crate::testing::seeded;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn shards_cover_the_board_and_fit_their_bindings(
            (width, height) in (1..5000u64, 1..5000u64),
            (plane_bytes, planes) in (6144..2_000_000u64, 1..10usize),
            variant in proptest::sample::select(&crate::engine::gpu::Variant::ALL),
        ) {
            let size = Size { width, height };
            let max_shard_bytes = plane_bytes * planes as u64;
            let layout = Layout::new(size.centred(), planes, Tuning { variant, margin: MARGIN, max_shard_bytes, max_groups_per_dispatch: 1, may_pause_skipping: true, batch_time: Default::default() });
            prop_assert_eq!(layout.shards().map(|own| own.size().cells()).sum::<u128>(), size.cells());
            prop_assert_eq!(layout.shards().map(|own| u128::from(layout.buffer_bytes(own))).sum::<u128>(), layout.total_bytes());
            for (number, own) in layout.shards().enumerate() {
                prop_assert!(layout.buffer_bytes(own) <= max_shard_bytes);
                prop_assert_eq!(layout.shard_at((own.right - 1, own.bottom - 1)), number);
            }
        }
    }
}
