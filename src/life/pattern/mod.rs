//! A sparse set of cells and their states.
//!
//! States are kept in bit planes, as the engines keep them. Plane 0 holds the cells that are
//! occupied, in whatever state. The others hold the age, which is the state less one, in binary. So
//! whatever only asks where there is something needs plane 0 alone.

#[cfg(test)]
mod tests;

use super::rule::MOST_PLANES;
use super::{Cell, Paint, Placement, Rect, Restating};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

/// The side of a tile. Tiles lie on a lattice through (0, 0).
pub const TILE: i64 = 32;

/// One word a row, with the leftmost cell in the lowest bit.
pub type Tile = [u32; TILE as usize];

/// A tile's plane, row and column, so that each plane is in reading order.
type Key = (usize, i64, i64);

/// The planes in which a state has its bit set.
pub fn planes_of(state: u8) -> impl Iterator<Item = usize> {
    let mut bits = (2 * u16::from(state)).saturating_sub(1);
    std::iter::from_fn(move || {
        let plane = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(plane)
    })
}

/// Cells, in memory that follows their number and not their bounding box.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    /// No tile is empty.
    tiles: BTreeMap<Key, Box<Tile>>,
}

impl Pattern {
    /// From tiles in any order, each with its plane and its top left cell on the lattice.
    pub fn of_tiles(tiles: impl Iterator<Item = (usize, Cell, Box<Tile>)>) -> Self {
        let tiles = tiles.filter(|(.., tile)| **tile != Tile::default());
        Self { tiles: tiles.map(|(plane, corner, tile)| (key_of(plane, corner), tile)).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    pub fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    /// About the memory that it takes.
    pub fn bytes(&self) -> u64 {
        (self.tiles.len() * (size_of::<Tile>() + 64)) as u64
    }

    /// How many planes there are, up to the last that holds anything.
    pub fn planes(&self) -> usize {
        self.tiles.last_key_value().map_or(1, |(&(plane, ..), _)| plane + 1)
    }

    pub fn population(&self) -> u64 {
        self.tiles().map(|(_, tile)| u64::from(tile.iter().map(|bits| bits.count_ones()).sum::<u32>())).sum()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.has_bit(0, cell)
    }

    pub fn state(&self, cell: Cell) -> u8 {
        let age: u8 =
            (1..self.planes()).map(|plane| u8::from(self.has_bit(plane, cell)) << (plane - 1)).sum();
        age + u8::from(self.contains(cell))
    }

    fn has_bit(&self, plane: usize, (x, y): Cell) -> bool {
        self.tile_at(plane, (x, y))
            .is_some_and(|tile| tile[y.rem_euclid(TILE) as usize] >> x.rem_euclid(TILE) & 1 != 0)
    }

    /// The tile of a plane that a cell lies in.
    pub fn tile_at(&self, plane: usize, cell: Cell) -> Option<&Tile> {
        self.tiles.get(&key_of(plane, cell)).map(|tile| &**tile)
    }

    /// Gives a state to a cell that has none.
    pub fn add_cell(&mut self, cell: Cell, state: u8) {
        planes_of(state).for_each(|plane| self.add_word(plane, cell, 1));
    }

    /// Adds the set bits of a word as the 32 cells that start at `(x, y)`.
    pub fn add_word(&mut self, plane: usize, (x, y): Cell, bits: u32) {
        let spread = u64::from(bits) << x.rem_euclid(TILE);
        for (next, part) in [(0, spread as u32), (TILE, (spread >> TILE) as u32)] {
            if part != 0 {
                self.tiles.entry(key_of(plane, (x + next, y))).or_default()[y.rem_euclid(TILE) as usize] |=
                    part;
            }
        }
    }

    /// Adds the cells of `tile` that lie in `within`. Its top left cell is `corner`, on the lattice.
    pub fn add_tile(&mut self, plane: usize, corner: Cell, tile: &Tile, within: Rect) {
        let Some(kept) = Rect::new(0, 0, TILE, TILE).intersection(within.shifted((-corner.0, -corner.1)))
        else {
            return;
        };
        let columns = u32::MAX >> (TILE - kept.width()) << kept.left;
        let rows = kept.top as usize..kept.bottom as usize;
        if tile[rows.clone()].iter().any(|bits| bits & columns != 0) {
            let mine = self.tiles.entry(key_of(plane, corner)).or_default();
            rows.for_each(|row| mine[row] |= tile[row] & columns);
        }
    }

    /// Adds a tile whose top left cell is anywhere.
    pub(super) fn add_tile_at(&mut self, plane: usize, (x, y): Cell, tile: &Tile) {
        let (dx, dy) = (x.rem_euclid(TILE), y.rem_euclid(TILE));
        let mut quarters = [[Tile::default(); 2]; 2];
        for (row, &bits) in (dy as usize..).zip(tile) {
            let [left, right] = &mut quarters[row / TILE as usize];
            let spread = u64::from(bits) << dx;
            left[row % TILE as usize] = spread as u32;
            right[row % TILE as usize] = (spread >> TILE) as u32;
        }
        for (column, row) in Rect::new(0, 0, 2, 2).cells() {
            let quarter = &quarters[row as usize][column as usize];
            self.combine(key_of(plane, (x + column * TILE, y + row * TILE)), quarter, |mine, theirs| {
                mine | theirs
            });
        }
    }

    /// Replaces the words of one tile with `operation` of them and those of another, which must
    /// leave a word as it is where the other's is 0.
    fn combine(&mut self, key: Key, theirs: &Tile, operation: impl Fn(u32, u32) -> u32) {
        if *theirs == Tile::default() {
            return;
        }
        let combined = |mine: &Tile| {
            Some(std::array::from_fn(|row| operation(mine[row], theirs[row])))
                .filter(|tile| *tile != Tile::default())
        };
        match self.tiles.entry(key) {
            Entry::Vacant(place) => drop(combined(&Tile::default()).map(|tile| place.insert(Box::new(tile)))),
            Entry::Occupied(mut mine) => match combined(mine.get()) {
                Some(tile) => **mine.get_mut() = tile,
                None => drop(mine.remove()),
            },
        }
    }

    /// Does to the cells of `brush` what an edit does to a board's.
    pub fn paint(&mut self, brush: &Self, paint: Paint) {
        for (plane, source, operation) in paint.steps(self.planes().max(brush.planes())) {
            for (corner, tile) in brush.tiles_of(source) {
                self.combine(key_of(plane, corner), tile, |mine, theirs| operation.apply(mine, theirs));
            }
        }
    }

    /// Each tile of occupied cells with its top left cell, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, &Tile)> {
        self.tiles_of(0)
    }

    pub fn tiles_of(&self, plane: usize) -> impl Iterator<Item = (Cell, &Tile)> {
        let tiles = self.tiles.range((plane, i64::MIN, 0)..(plane + 1, i64::MIN, 0));
        tiles.map(|(&(_, row, column), tile)| ((column * TILE, row * TILE), &**tile))
    }

    /// Each tile row of a plane that holds anything, with its first cell, tile by tile.
    pub fn words_of(&self, plane: usize) -> impl Iterator<Item = (Cell, u32)> {
        self.tiles_of(plane).flat_map(|((x, top), tile)| {
            (top..).zip(tile).filter(|&(_, &bits)| bits != 0).map(move |(y, &bits)| ((x, y), bits))
        })
    }

    /// Each occupied cell, tile by tile.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells_of(0)
    }

    pub fn cells_of(&self, plane: usize) -> impl Iterator<Item = Cell> {
        self.words_of(plane).flat_map(|((x, y), bits)| {
            (0..TILE).filter(move |bit| bits >> bit & 1 != 0).map(move |bit| (x + bit, y))
        })
    }

    /// Each occupied cell with its state.
    pub fn states(&self) -> impl Iterator<Item = (Cell, u8)> {
        let has_ages = self.planes() > 1;
        self.cells().map(move |cell| (cell, if has_ages { self.state(cell) } else { 1 }))
    }

    pub fn bounds(&self) -> Option<Rect> {
        let of_tile = |((x, y), tile): (Cell, &Tile)| {
            let columns = word_bounds((x, y), tile.iter().fold(0, |any, bits| any | bits));
            let first = tile.iter().position(|&bits| bits != 0)?;
            let last = tile.iter().rposition(|&bits| bits != 0)?;
            Some(Rect { top: y + first as i64, bottom: y + last as i64 + 1, ..columns })
        };
        self.tiles().filter_map(of_tile).reduce(Rect::union)
    }

    /// The cells that lie in `area`.
    pub fn within(&self, area: Rect) -> Self {
        let blocks = area.in_blocks(TILE, TILE);
        let mut part = Self::default();
        for plane in 0..self.planes() {
            let rows = (plane, blocks.top, blocks.left)..(plane, blocks.bottom, blocks.left);
            for (&(_, row, column), tile) in self.tiles.range(rows) {
                part.add_tile(plane, (column * TILE, row * TILE), tile, area);
            }
        }
        part
    }

    /// The same cells moved by `(dx, dy)`. Old tiles are freed as new ones are made.
    pub fn shifted(self, (dx, dy): Cell) -> Self {
        if (dx, dy) == (0, 0) {
            return self;
        }
        let mut moved = Self::default();
        for ((plane, row, column), tile) in self.tiles {
            moved.add_tile_at(plane, (column * TILE + dx, row * TILE + dy), &tile);
        }
        moved
    }

    pub fn placed(self, placement: Placement) -> Self {
        if placement.is_upright() {
            return self.shifted(placement.shift);
        }
        let whole = Rect::new(0, 0, TILE, TILE);
        let mut moved = Self::default();
        let within_tile = Placement::onto(whole, placement.across, placement.down, (0, 0));
        for ((plane, row, column), tile) in self.tiles {
            let mut turned = Tile::default();
            for (y, mut bits) in (0..).zip(*tile) {
                while bits != 0 {
                    let (x, y) = within_tile.cell((bits.trailing_zeros().into(), y));
                    turned[y as usize] |= 1 << x;
                    bits &= bits - 1;
                }
            }
            let to = placement.rect(whole.shifted((column * TILE, row * TILE)));
            moved.add_tile_at(plane, (to.left, to.top), &turned);
        }
        moved
    }

    /// The same cells with the corner of their bounds at (0, 0).
    pub fn at_origin(self) -> Self {
        let corner = self.bounds().map_or((0, 0), |life| (-life.left, -life.top));
        self.shifted(corner)
    }

    /// Every cell of some areas, in one state.
    pub fn solid(areas: impl IntoIterator<Item = Rect>, state: u8) -> Self {
        let mut cells = Self::default();
        for area in areas {
            for (column, row) in area.in_blocks(TILE, TILE).cells() {
                planes_of(state).for_each(|plane| {
                    cells.add_tile(plane, (column * TILE, row * TILE), &[u32::MAX; _], area)
                });
            }
        }
        cells
    }

    /// The cells whose states differ between the two, all in state 1.
    pub fn difference(mut self, other: &Self) -> Self {
        other.tiles.iter().for_each(|(&key, tile)| self.combine(key, tile, |mine, theirs| mine ^ theirs));
        for ((_, row, column), tile) in self.tiles.split_off(&(1, i64::MIN, 0)) {
            self.combine((0, row, column), &tile, |mine, theirs| mine | theirs);
        }
        self
    }

    /// Gives the cells other states, and counts those that are emptied.
    pub fn restate(&mut self, restating: &Restating) -> u64 {
        let planes = self.planes();
        if planes == 1 || restating.changes_nothing() {
            return self.keep_to_states(restating.states());
        }
        let before = self.population();
        let corners: Vec<Cell> = self.tiles().map(|(corner, _)| corner).collect();
        for corner in corners {
            let take =
                |plane| self.tiles.remove(&key_of(plane, corner)).map_or(Tile::default(), |tile| *tile);
            let mut tiles: Vec<Tile> = (0..planes).map(take).collect();
            restate(&mut tiles, restating);
            for (plane, tile) in tiles.iter().enumerate() {
                self.combine(key_of(plane, corner), tile, |_, new| new);
            }
        }
        before - self.population()
    }

    /// Empties the cells that a rule with this many states has no state for, and counts them.
    pub fn keep_to_states(&mut self, states: u16) -> u64 {
        let last_age = states - 2;
        let planes = self.planes();
        if (1 << (planes - 1)) - 1 <= last_age {
            return 0;
        }
        let too_old = |(corner, _): (Cell, &Tile)| {
            // From the lowest bit up, the last in which two numbers differ decides between them.
            let mut older = Tile::default();
            for plane in 1..planes {
                let bits = self.tile_at(plane, corner).copied().unwrap_or_default();
                let is_set = last_age >> (plane - 1) & 1 != 0;
                older =
                    std::array::from_fn(
                        |row| if is_set { older[row] & bits[row] } else { older[row] | bits[row] },
                    );
            }
            (0, corner, Box::new(older))
        };
        let dropped = Self::of_tiles(self.tiles().map(too_old));
        self.paint(&dropped, Paint::Clear);
        dropped.population()
    }
}

/// Applies a restating to each word of some planes.
pub(super) fn restate<const N: usize>(planes: &mut [[u32; N]], restating: &Restating) {
    for word in 0..N {
        let mut words = [0; MOST_PLANES];
        words.iter_mut().zip(&*planes).for_each(|(word_of_plane, plane)| *word_of_plane = plane[word]);
        restating.apply(&mut words);
        planes.iter_mut().zip(words).for_each(|(plane, new)| plane[word] = new);
    }
}

fn key_of(plane: usize, (x, y): Cell) -> Key {
    (plane, y.div_euclid(TILE), x.div_euclid(TILE))
}

impl FromIterator<(Cell, u8)> for Pattern {
    fn from_iter<I: IntoIterator<Item = (Cell, u8)>>(cells: I) -> Self {
        let mut pattern = Self::default();
        cells.into_iter().for_each(|(cell, state)| pattern.add_cell(cell, state));
        pattern
    }
}

impl FromIterator<Cell> for Pattern {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().map(|cell| (cell, 1)).collect()
    }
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
