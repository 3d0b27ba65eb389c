//! The tiles that exist: those that hold life, or that life may reach in the next two passes.
//!
//! They are found by their place through a hash map, and given up once they are empty and asleep. Memory is
//! claimed before a tile is made, so running out of it is an error and never an abort.

use super::sheet::{Bands, HEIGHT, Outline, Plane, Sheet, WIDTH};
use crate::engine::{Claim, EngineError, Memory, ensure_host_has};
use crate::life::{Cell, Rect, TILE, World};
use rustc_hash::FxHashMap;

/// A tile's column and row.
pub type Place = (i64, i64);

pub const fn tile_bytes(planes: usize) -> u128 {
    (2 * (size_of::<Sheet>() + (planes - 1) * size_of::<Plane>() + size_of::<Tile>()) + 64) as u128
}

/// Memory is asked for in steps of this many tiles, which is about 8 MiB a plane.
const GRANT: usize = 480;

/// Where the tiles of a board lie.
#[derive(Clone, Copy)]
pub struct Lattice {
    /// The corner of tile (0, 0). It is on Golly's lattice of words and near the board's own
    /// corner, so that a small board is a single tile.
    origin: Cell,
    /// The places that hold a part of the board.
    pub places: Rect,
}

impl Lattice {
    pub fn over(board: Rect) -> Self {
        let corner = board.in_blocks(TILE, TILE).in_cells(TILE, TILE);
        let origin = (corner.left, corner.top);
        Self { origin, places: board.shifted((-origin.0, -origin.1)).in_blocks(WIDTH, HEIGHT) }
    }

    pub fn cells_of(self, place: Place) -> Rect {
        Rect::of_cell(place).in_cells(WIDTH, HEIGHT).shifted(self.origin)
    }

    pub fn places_in(self, area: Rect) -> Rect {
        area.shifted((-self.origin.0, -self.origin.1)).in_blocks(WIDTH, HEIGHT)
    }

    /// `area`, counted from the corner of a tile.
    pub fn seen_from(self, place: Place, area: Rect) -> Rect {
        let tile = self.cells_of(place);
        area.shifted((-tile.left, -tile.top))
    }
}

#[derive(Clone)]
pub struct Tile {
    pub place: Place,
    /// The bands to compute in the pass that starts from each side.
    pub due: [Bands; 2],
    /// What has been changed by hand since the last pass.
    pub edited: Outline,
}

/// Tiles are known by their slots, which stay the same until `release` is called.
pub struct Tiles {
    pub lattice: Lattice,
    pub slots: FxHashMap<Place, usize>,
    pub list: Vec<Tile>,
    /// Each slot's cells on the two sides that passes go back and forth between.
    pub sheets: [Vec<Box<Sheet>>; 2],
    /// The slots with bands due, for the pass that starts from each side.
    pub queues: [Vec<usize>; 2],
    /// Slots that hold no tile. Their sheets are empty.
    vacant: Vec<usize>,
    /// How many slots the memory is known to be there for.
    granted: usize,
    /// It covers every slot, and any more that have been reserved.
    claim: Claim,
    planes: usize,
}

impl Tiles {
    pub fn new(world: &World, memory: &Memory) -> Self {
        Self {
            lattice: Lattice::over(world.area),
            planes: world.rule.planes(),
            slots: FxHashMap::default(),
            list: Vec::new(),
            sheets: Default::default(),
            queues: Default::default(),
            vacant: Vec::new(),
            granted: 0,
            claim: memory.empty_claim(),
        }
    }

    pub fn memory(&self) -> &Memory {
        self.claim.memory()
    }

    /// It counts against the same memory.
    pub fn copy(&self) -> Result<Self, EngineError> {
        let claim = self.memory().claim(self.bytes())?;
        ensure_host_has(self.bytes(), 0)?;
        Ok(Self {
            slots: self.slots.clone(),
            list: self.list.clone(),
            sheets: self.sheets.clone(),
            queues: self.queues.clone(),
            vacant: self.vacant.clone(),
            granted: self.list.len(),
            claim,
            ..*self
        })
    }

    pub fn bytes(&self) -> u128 {
        self.list.len() as u128 * tile_bytes(self.planes)
    }

    /// Makes sure that there is the memory for this many tiles in all.
    pub fn reserve(&mut self, tiles: u128) -> Result<(), EngineError> {
        let held = self.claim.bytes();
        self.claim.resize(held.max(tiles * tile_bytes(self.planes)))?;
        if tiles > self.granted as u128 {
            let wanted = tiles.max((self.granted + GRANT) as u128);
            ensure_host_has(wanted * tile_bytes(self.planes), self.bytes())
                .inspect_err(|_| self.claim.shrink_to(held))?;
            self.granted = wanted as usize;
        }
        Ok(())
    }

    /// The slot of a tile, which is made if it does not exist.
    pub fn slot(&mut self, place: Place) -> Result<usize, EngineError> {
        if let Some(&slot) = self.slots.get(&place) {
            return Ok(slot);
        }
        let tile = Tile { place, due: [0; 2], edited: Outline::NONE };
        let slot = self.vacant.pop().unwrap_or(self.list.len());
        if slot < self.list.len() {
            self.list[slot] = tile;
        } else {
            self.reserve(slot as u128 + 1)?;
            self.list.push(tile);
            self.sheets.iter_mut().for_each(|side| side.push(Box::new(Sheet::with_planes(self.planes))));
        }
        self.slots.insert(place, slot);
        Ok(slot)
    }

    /// Has the pass that starts from `side` compute some bands of a tile.
    pub fn wake(&mut self, slot: usize, side: usize, bands: Bands) {
        let due = &mut self.list[slot].due[side];
        if *due == 0 && bands != 0 {
            self.queues[side].push(slot);
        }
        *due |= bands;
    }

    /// Where there is life on either side.
    pub fn life(&self, slot: usize) -> Outline {
        self.sheets[0][slot].life | self.sheets[1][slot].life
    }

    /// The slots of the tiles that meet `area`, which is on the board.
    pub fn within(&self, area: Rect) -> Vec<usize> {
        let places = self.lattice.places_in(area);
        if places.size().cells() < self.slots.len() as u128 {
            places.cells().filter_map(|place| self.slots.get(&place).copied()).collect()
        } else {
            self.slots.iter().filter(|&(&place, _)| places.contains(place)).map(|(_, &slot)| slot).collect()
        }
    }

    /// Gives up those of some tiles that are empty and asleep.
    pub fn release(&mut self, slots: impl Iterator<Item = usize>) {
        for slot in slots {
            let tile = &self.list[slot];
            if tile.due == [0; 2] && self.life(slot).all == 0 && self.slots.remove(&tile.place).is_some() {
                self.vacant.push(slot);
            }
        }
        if self.vacant.len() > GRANT.max(self.slots.len()) {
            self.compact();
        }
    }

    fn compact(&mut self) {
        self.vacant.sort_unstable();
        while let Some(slot) = self.vacant.pop() {
            self.list.swap_remove(slot);
            self.sheets.iter_mut().for_each(|side| drop(side.swap_remove(slot)));
        }
        self.slots = self.list.iter().enumerate().map(|(slot, tile)| (tile.place, slot)).collect();
        self.queues =
            [0, 1].map(|side| (0..self.list.len()).filter(|&slot| self.list[slot].due[side] != 0).collect());
        self.granted = self.list.len();
        self.claim.shrink_to(self.bytes());
    }
}
