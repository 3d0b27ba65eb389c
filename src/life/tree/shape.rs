//! `Tree` itself: how it is made from other forms, turned, and listed as tiles.
//!
//! All of it goes level by level and nothing recurses, so thousands of levels need no deep stack.

use super::leaf::{self, Bitmap, EMPTY_LEAF, LEAF_LEVEL, LEAF_SIDE, Leaf, tile_of, window_of};
use super::nodes::{Nodes, QUARTERS, Quad, bounds_of};
use crate::life::{Cell, Pattern, Placement, Point, Rect, Region, TILE, Tile};
use crate::life::{Restating, pattern::restate};
use dashu_int::ops::RemEuclid;
use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;
use std::fmt;

const TILE_LEVEL: u32 = TILE.ilog2();

/// A square of this level has about the cells of one of the CPU engine's tiles.
pub const SQUARE_LEVEL: u32 = 8;

/// A part that is listed has whole rows, and at least this many tiles unless it is the last.
const PART_TILES: usize = 4096;

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Tree {
    /// Each has a bitmap for every leaf. The last is not empty.
    planes: Vec<Vec<Bitmap>>,
    /// From the tiles up to the root, which is alone. Parts are numbered from 1 within the level below.
    levels: Vec<Vec<Quad>>,
    population: UBig,
    bounds: Option<Region>,
    /// How many tiles and squares hold anything, and at most how many tiles of one row; or the most that fits.
    occupied: [u64; 3],
}

impl Tree {
    pub const MOST_ROW_TILES: u64 = 1 << 23;

    /// A copy of the node of this level with these parts. Its empty rim is left out.
    pub fn gather(source: &impl Nodes, mut level: u32, mut root: Quad) -> Self {
        let mut tree = Self::default();
        if root == [0; 4] {
            return tree;
        }
        while let Some(inner) = (level > TILE_LEVEL).then(|| source.inner_parts(level, root)).flatten() {
            root = inner;
            level -= 1;
        }
        let mut quads = vec![root];
        for level in (LEAF_LEVEL..level).rev() {
            let parts = renumber(&mut quads);
            tree.levels.push(std::mem::take(&mut quads));
            match level {
                LEAF_LEVEL => tree.planes = planes_of(parts.iter().map(|&part| source.leaf(part))),
                _ => quads = parts.iter().map(|&part| source.parts(level, part)).collect(),
            }
        }
        tree.levels.reverse();
        tree.measure();
        tree
    }

    /// From nodes that are numbered as a tree's are, though some may be empty or unused. The last is the root.
    /// `None` if one refers to a part that is not there.
    pub fn assemble(planes: Vec<Vec<Bitmap>>, mut levels: Vec<Vec<Quad>>) -> Option<Self> {
        let is_live = |bitmap: &Bitmap| *bitmap != Bitmap::default();
        let mut live: Vec<bool> = planes.first().into_iter().flatten().map(is_live).collect();
        for quads in &mut levels {
            for part in quads.as_flattened_mut().iter_mut().filter(|part| **part != 0) {
                *part *= u32::from(*live.get(*part as usize - 1)?);
            }
            live = quads.iter().map(|quad| *quad != [0; 4]).collect();
        }
        let loose = Self { planes, levels, ..Self::default() };
        Some(Self::gather(&loose, loose.level(), loose.root()))
    }

    /// Equal parts of the pattern stay apart.
    pub fn of_pattern(cells: &Pattern) -> Self {
        let mut planes = vec![Vec::new(); cells.planes()];
        let mut quads = Vec::new();
        let mut places = Vec::new();
        for ((x, y), _) in cells.tiles() {
            quads.push([1, 2, 3, 4].map(|quarter| planes[0].len() as u32 + quarter));
            places.push((x / TILE, y / TILE));
            for (plane, bitmaps) in planes.iter_mut().enumerate() {
                let tile = cells.tile_at(plane, (x, y)).unwrap_or(&[0; _]);
                let corners = QUARTERS.map(|(x, y)| (x as usize * LEAF_SIDE, y as usize * LEAF_SIDE));
                bitmaps.extend(corners.map(|corner| window_of(tile, corner)));
            }
        }
        let mut levels = vec![quads];
        let mut is_root = false;
        while !is_root {
            // The root lies around the origin, and every other node on the lattice through it.
            is_root = places.iter().all(|&place| Rect::new(-1, -1, 2, 2).contains(place));
            let mut parents: FxHashMap<Cell, Quad> = FxHashMap::default();
            for (number, (x, y)) in (1..).zip(places) {
                let [x, y] = [x, y].map(|at| at + i64::from(is_root));
                parents.entry((x >> 1, y >> 1)).or_default()[(2 * (y & 1) + (x & 1)) as usize] = number;
            }
            places = parents.keys().copied().collect();
            levels.push(parents.into_values().collect());
        }
        Self::assemble(planes, levels).unwrap_or_default()
    }

    fn measure(&mut self) {
        let count = |bitmap: &Bitmap| bitmap.iter().map(|word| word.count_ones()).sum::<u32>();
        let mut populations: Vec<UBig> = self.planes[0].iter().map(|bitmap| count(bitmap).into()).collect();
        let mut occupied = vec![[0u64; 3]; populations.len()];
        for (level, quads) in (TILE_LEVEL..).zip(&self.levels) {
            let parts = |quad: &Quad| (*quad).into_iter().filter_map(|part| (part as usize).checked_sub(1));
            let sum = |quad: &Quad| parts(quad).map(|part| &populations[part]).sum();
            populations = quads.iter().map(sum).collect();
            let sum = |quad: &Quad, size: usize| {
                let parts = parts(quad).map(|part| occupied[part][size]);
                if level <= [TILE_LEVEL, SQUARE_LEVEL][size] { 1 } else { parts.fold(0, u64::saturating_add) }
            };
            let in_row = |half: &[u32]| {
                half.iter()
                    .filter(|&&part| part != 0)
                    .map(|&part| occupied[part as usize - 1][2])
                    .fold(0, u64::saturating_add)
            };
            let widest = |quad: &Quad| in_row(&quad[..2]).max(in_row(&quad[2..])).max(1);
            occupied = quads.iter().map(|quad| [sum(quad, 0), sum(quad, 1), widest(quad)]).collect();
        }
        self.population = populations.swap_remove(0);
        self.occupied = occupied[0];
        self.bounds = bounds_of(self, self.level(), self.root());
    }

    /// That of the root.
    pub fn level(&self) -> u32 {
        LEAF_LEVEL + self.levels.len().max(1) as u32
    }

    pub fn root(&self) -> Quad {
        self.levels.last().and_then(|quads| quads.last()).copied().unwrap_or_default()
    }

    pub fn planes(&self) -> &[Vec<Bitmap>] {
        &self.planes
    }

    pub fn levels(&self) -> &[Vec<Quad>] {
        &self.levels
    }

    pub fn population(&self) -> &UBig {
        &self.population
    }

    pub fn bounds(&self) -> Option<&Region> {
        self.bounds.as_ref()
    }

    /// The tiles that listing it takes in one plane, or the most that fits.
    pub fn tiles(&self) -> u64 {
        self.occupied[0]
    }

    /// The same of squares of `SQUARE_LEVEL`.
    pub fn squares(&self) -> u64 {
        self.occupied[1]
    }

    /// Whether `bands` takes a bounded memory: a band has at least one whole row of tiles.
    pub fn has_listable_rows(&self) -> bool {
        self.occupied[2] <= Self::MOST_ROW_TILES
    }

    /// The distinct ones among its tiles.
    pub fn distinct_tiles(&self) -> u64 {
        self.levels.first().map_or(0, Vec::len) as u64
    }

    pub fn bytes(&self) -> u64 {
        let bitmaps = self.planes.iter().map(|bitmaps| size_of_val(&bitmaps[..]));
        bitmaps.chain(self.levels.iter().map(|quads| size_of_val(&quads[..]))).sum::<usize>() as u64
    }

    /// Turned as `across` and `down` say, about the top left corner of the cell (0, 0).
    pub fn turned(&self, across: Cell, down: Cell) -> Self {
        let back = Placement::onto(Rect::new(0, 0, 2, 2), across, down, (0, 0)).inverse();
        let sources = QUARTERS.map(|quarter| back.cell(quarter)).map(|(x, y)| (2 * y + x) as usize);
        let turn_quads = |quads: &Vec<Quad>| quads.iter().map(|quad| sources.map(|at| quad[at])).collect();
        let turn_bitmaps =
            |bitmaps: &Vec<Bitmap>| bitmaps.iter().map(|bitmap| leaf::turned(bitmap, across, down)).collect();
        let planes = self.planes.iter().map(turn_bitmaps).collect();
        Self::assemble(planes, self.levels.iter().map(turn_quads).collect()).unwrap_or_default()
    }

    /// With other states. `None` if that changes no cell.
    pub fn restated(&self, restating: &Restating) -> Option<Self> {
        if self.planes.len() <= 1 {
            return None;
        }
        let planes = planes_of((1..=self.planes[0].len() as u32).map(|node| {
            let mut leaf = self.leaf(node);
            restate(&mut leaf, restating);
            leaf
        }));
        (planes != self.planes).then(|| Self::assemble(planes, self.levels.clone()))?
    }

    /// One plane of the tile with these leaves.
    pub fn tile(&self, plane: usize, leaves: Quad) -> Tile {
        let bitmap = |leaf: u32| leaf.checked_sub(1).map_or([0; _], |at| self.planes[plane][at as usize]);
        tile_of(&leaves.map(bitmap))
    }

    /// The top left cell of its root once it is moved by `offset`, modulo 2^64.
    pub fn wrapped_corner(&self, offset: &Point) -> Cell {
        let half = IBig::ONE << (self.level() - 1) as usize;
        let wrapped = |at: &IBig| u64::try_from((at - &half).rem_euclid(IBig::ONE << 64)).unwrap_or(0) as i64;
        (wrapped(&offset.x), wrapped(&offset.y))
    }

    /// Lists its cells in bands of whole rows from the top down, moved by `offset`. They must then lie within
    /// machine integers, so places are counted modulo 2^64 on the way.
    pub fn bands(&self, offset: &Point) -> impl Iterator<Item = Pattern> + use<'_> {
        let (left, top) = self.wrapped_corner(offset);
        let mut strips = vec![(self.level(), top, vec![(left, self.root())])];
        std::iter::from_fn(move || {
            let mut band = Pattern::default();
            while let Some((level, y, strip)) = strips.pop_if(|_| band.tile_count() < PART_TILES) {
                if level == TILE_LEVEL {
                    for (plane, (x, quad)) in strip.iter().flat_map(|at| (0..self.planes.len()).zip([at; 9]))
                    {
                        band.add_tile_at(plane, (*x, y), &self.tile(plane, *quad));
                    }
                    continue;
                }
                let half = 1i64.unbounded_shl(level - 1);
                for row in [1, 0] {
                    let parts = strip.iter().flat_map(|&(x, quad)| {
                        [(x, quad[2 * row]), (x.wrapping_add(half), quad[2 * row + 1])]
                    });
                    let parts = parts.filter(|&(_, part)| part != 0);
                    let parts: Vec<_> = parts.map(|(x, part)| (x, self.parts(level - 1, part))).collect();
                    let y = y.wrapping_add(half.wrapping_mul(row as i64));
                    strips.extend((!parts.is_empty()).then_some((level - 1, y, parts)));
                }
            }
            (!band.is_empty()).then_some(band)
        })
    }
}

/// Numbers the parts of some nodes from 1 as they are met, and returns their old numbers in that order.
fn renumber(quads: &mut [Quad]) -> Vec<u32> {
    let mut numbers = FxHashMap::with_capacity_and_hasher(quads.len(), Default::default());
    let mut parts = Vec::new();
    for part in quads.as_flattened_mut().iter_mut().filter(|part| **part != 0) {
        *part = *numbers.entry(*part).or_insert_with(|| {
            parts.push(*part);
            parts.len() as u32
        });
    }
    parts
}

/// The bitmaps of some leaves by plane, up to the last plane that holds anything.
fn planes_of(leaves: impl Iterator<Item = Leaf>) -> Vec<Vec<Bitmap>> {
    let mut planes: Vec<Vec<Bitmap>> = Vec::new();
    for (count, leaf) in leaves.enumerate() {
        let used = 1 + leaf.iter().rposition(|bitmap| *bitmap != Bitmap::default()).unwrap_or(0);
        planes.resize_with(used.max(planes.len()), || vec![Bitmap::default(); count]);
        planes.iter_mut().zip(leaf).for_each(|(bitmaps, bitmap)| bitmaps.push(bitmap));
    }
    planes
}

impl Nodes for Tree {
    fn parts(&self, level: u32, node: u32) -> Quad {
        node.checked_sub(1).map_or([0; 4], |at| self.levels[(level - TILE_LEVEL) as usize][at as usize])
    }

    fn leaf(&self, node: u32) -> Leaf {
        let mut leaf = EMPTY_LEAF;
        if let Some(at) = node.checked_sub(1) {
            leaf.iter_mut().zip(&self.planes).for_each(|(bitmap, bitmaps)| *bitmap = bitmaps[at as usize]);
        }
        leaf
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a tree of {} cells in {:?}", self.population, self.bounds)
    }
}
