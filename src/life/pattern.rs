//! A sparse set of live cells.

use super::{Cell, Rect};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

/// The side of a tile. Tiles lie on a lattice through (0, 0).
pub const TILE: i64 = 32;

/// One word a row, with the leftmost cell in the lowest bit.
pub type Tile = [u32; TILE as usize];

/// Live cells, in memory that follows their number and not their bounding box.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    /// Keyed by tile row and then tile column, which is reading order. No tile is empty.
    tiles: BTreeMap<(i64, i64), Box<Tile>>,
}

impl Pattern {
    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    pub fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    pub fn population(&self) -> u64 {
        self.words().map(|(_, bits)| u64::from(bits.count_ones())).sum()
    }

    pub fn contains(&self, (x, y): Cell) -> bool {
        let tile = self.tiles.get(&(y.div_euclid(TILE), x.div_euclid(TILE)));
        tile.is_some_and(|tile| tile[y.rem_euclid(TILE) as usize] >> x.rem_euclid(TILE) & 1 != 0)
    }

    /// Adds the set bits of a word as the 32 cells that start at `(x, y)`.
    pub fn add_word(&mut self, (x, y): Cell, bits: u32) {
        let spread = u64::from(bits) << x.rem_euclid(TILE);
        for (next, part) in [(0, spread as u32), (1, (spread >> TILE) as u32)] {
            if part != 0 {
                let key = (y.div_euclid(TILE), x.div_euclid(TILE) + next);
                self.tiles.entry(key).or_default()[y.rem_euclid(TILE) as usize] |= part;
            }
        }
    }

    /// Adds the cells of `tile` that lie in `within`. Its top left cell is `corner`, on the lattice.
    pub fn add_tile(&mut self, corner: Cell, tile: &Tile, within: Rect) {
        let Some(kept) = Rect::new(0, 0, TILE, TILE).intersection(within.shifted((-corner.0, -corner.1)))
        else {
            return;
        };
        let columns = u32::MAX >> (TILE - kept.width()) << kept.left;
        let rows = kept.top as usize..kept.bottom as usize;
        if tile[rows.clone()].iter().any(|bits| bits & columns != 0) {
            let mine = self.tiles.entry((corner.1 / TILE, corner.0 / TILE)).or_default();
            rows.for_each(|row| mine[row] |= tile[row] & columns);
        }
    }

    /// Adds all of `other`, moved by `(dx, dy)`.
    pub fn stamp(&mut self, other: &Self, (dx, dy): Cell) {
        other.words().for_each(|((x, y), bits)| self.add_word((x + dx, y + dy), bits));
    }

    /// Each tile with its top left cell, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, &Tile)> {
        self.tiles.iter().map(|(&(row, column), tile)| ((column * TILE, row * TILE), &**tile))
    }

    /// Each tile row that holds life, with its first cell. Tiles come one after another.
    pub fn words(&self) -> impl Iterator<Item = (Cell, u32)> {
        self.tiles().flat_map(|(corner, tile)| tile_words(corner, tile))
    }

    /// Each live cell, tile by tile.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.words().flat_map(|((x, y), bits)| {
            (0..TILE).filter(move |bit| bits >> bit & 1 != 0).map(move |bit| (x + bit, y))
        })
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.words().map(|(start, bits)| word_bounds(start, bits)).reduce(Rect::union)
    }

    /// The cells that lie in `area`.
    pub fn within(&self, area: Rect) -> Self {
        let blocks = area.in_blocks(TILE, TILE);
        let mut part = Self::default();
        for (&(row, column), tile) in
            self.tiles.range((blocks.top, blocks.left)..(blocks.bottom, blocks.left))
        {
            part.add_tile((column * TILE, row * TILE), tile, area);
        }
        part
    }

    /// The same cells moved by `(dx, dy)`. Old tiles are freed as new ones are made.
    pub fn shifted(self, (dx, dy): Cell) -> Self {
        if (dx, dy) == (0, 0) {
            return self;
        }
        let mut moved = Self::default();
        for ((row, column), tile) in self.tiles {
            tile_words((column * TILE + dx, row * TILE + dy), &tile)
                .for_each(|(start, bits)| moved.add_word(start, bits));
        }
        moved
    }

    /// The cells that are alive in exactly one of the two.
    pub fn difference(mut self, other: &Self) -> Self {
        for (&key, theirs) in &other.tiles {
            match self.tiles.entry(key) {
                Entry::Vacant(place) => drop(place.insert(theirs.clone())),
                Entry::Occupied(mine) if mine.get() == theirs => drop(mine.remove()),
                Entry::Occupied(mut mine) => {
                    mine.get_mut().iter_mut().zip(theirs.iter()).for_each(|(mine, theirs)| *mine ^= theirs);
                }
            }
        }
        self
    }
}

impl FromIterator<Cell> for Pattern {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut pattern = Self::default();
        cells.into_iter().for_each(|cell| pattern.add_word(cell, 1));
        pattern
    }
}

fn tile_words((x, top): Cell, tile: &Tile) -> impl Iterator<Item = (Cell, u32)> {
    (top..).zip(tile).filter(|&(_, &bits)| bits != 0).map(move |(y, &bits)| ((x, y), bits))
}

/// The bounds of a word that is not zero.
pub(super) fn word_bounds((x, y): Cell, bits: u32) -> Rect {
    Rect {
        left: x + i64::from(bits.trailing_zeros()),
        top: y,
        right: x + TILE - i64::from(bits.leading_zeros()),
        bottom: y + 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use proptest::collection::btree_set;
    use proptest::prelude::*;
    use std::collections::BTreeSet;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_pattern_behaves_as_a_set_of_cells(
            first in btree_set((-40..40i64, -40..40i64), 0..300),
            second in btree_set((-40..40i64, -40..40i64), 0..300),
            (dx, dy, width, height) in (-50..50i64, -50..50i64, 1..70i64, 1..70i64),
        ) {
            let pattern: Pattern = first.iter().copied().collect();
            let area = Rect::new(dx, dy, width, height);
            prop_assert_eq!(&pattern.cells().collect::<BTreeSet<_>>(), &first);
            prop_assert_eq!(pattern.population(), first.len() as u64);
            prop_assert_eq!(pattern.contains((dx, dy)), first.contains(&(dx, dy)));
            prop_assert_eq!(pattern.bounds(), first.iter().map(|&cell| Rect::of_cell(cell)).reduce(Rect::union));
            prop_assert_eq!(pattern.within(area), first.iter().copied().filter(|&cell| area.contains(cell)).collect());
            prop_assert_eq!(pattern.clone().shifted((dx, dy)), first.iter().map(|&(x, y)| (x + dx, y + dy)).collect());
            prop_assert_eq!(
                pattern.difference(&second.iter().copied().collect()),
                first.symmetric_difference(&second).copied().collect()
            );
        }
    }
}
