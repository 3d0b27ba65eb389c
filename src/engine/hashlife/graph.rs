//! All the nodes of a store, and the one way to make more.
//!
//! There are two tables: bitmaps, whose ids have `BITMAP` set, and records of four numbers with a result. Most
//! records are squares of four parts, and the result is their middle as far ahead as their size allows. Two
//! other kinds are told by their last number: a leaf with several planes, and the key of a shorter step.
//! Equal content always has the same id, and 0 is empty space of any size.

use super::table::{Id, Record, Stock, Table};
use crate::life::tree::{Bitmap, EMPTY_LEAF, Leaf, MOST_PLANES, Nodes, Quad};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

pub const BITMAP: Id = 1 << 31;

/// A result that nobody has, and one that some thread is at. No id is as high as either.
pub const UNKNOWN: Id = Id::MAX;
pub const BUSY: Id = Id::MAX - 1;

/// Ends the record of a leaf that is a bitmap, and then a leaf of the planes after that.
const LAYERS: u32 = Id::MAX;
/// Ends the record of a square, a 0 and a code for a step that is shorter than the square allows.
const SHORT_STEP: u32 = Id::MAX - 1;

#[derive(Default)]
pub struct Node {
    parts: [AtomicU32; 4],
    pub result: AtomicU32,
}

#[derive(Default)]
#[repr(align(8))]
pub struct BitmapRecord([AtomicU64; 4]);

/// Mixes two words through the halves of their product.
#[inline(always)]
fn fold(first: u64, second: u64) -> u64 {
    let product = u128::from(first ^ 0x9e37_79b9_7f4a_7c15) * u128::from(second ^ 0xc2b2_ae3d_27d4_eb4f);
    product as u64 ^ (product >> 64) as u64
}

const SPREAD: u64 = 0xd6e8_feb8_6659_fd93;

impl Record for Node {
    type Key = Quad;

    #[inline(always)]
    fn key(&self) -> Quad {
        let [a, b, c, d] = &self.parts;
        [a.load(Relaxed), b.load(Relaxed), c.load(Relaxed), d.load(Relaxed)]
    }

    #[inline(always)]
    fn reset(&self, key: &Quad) {
        self.parts.iter().zip(key).for_each(|(part, &id)| part.store(id, Relaxed));
        self.result.store(UNKNOWN, Relaxed);
    }

    #[inline(always)]
    fn hash(&[a, b, c, d]: &Quad) -> u64 {
        fold(u64::from(b) << 32 | u64::from(a), u64::from(d) << 32 | u64::from(c)).wrapping_mul(SPREAD)
    }
}

impl Record for BitmapRecord {
    type Key = [u64; 4];

    #[inline(always)]
    fn key(&self) -> [u64; 4] {
        let [a, b, c, d] = &self.0;
        [a.load(Relaxed), b.load(Relaxed), c.load(Relaxed), d.load(Relaxed)]
    }

    #[inline(always)]
    fn reset(&self, key: &[u64; 4]) {
        self.0.iter().zip(key).for_each(|(word, &bits)| word.store(bits, Relaxed));
    }

    #[inline(always)]
    fn hash(&[a, b, c, d]: &[u64; 4]) -> u64 {
        fold(fold(a, b), fold(c, d ^ SPREAD)).wrapping_mul(SPREAD)
    }
}

pub struct Graph {
    pub nodes: Table<Node>,
    pub bitmaps: Table<BitmapRecord>,
}

impl Graph {
    pub fn new() -> Self {
        Self { nodes: Table::new(), bitmaps: Table::new() }
    }

    #[inline(always)]
    pub fn quad(&self, id: Id) -> Quad {
        self.nodes.get(id).key()
    }

    #[inline(always)]
    pub fn bitmap(&self, id: Id) -> Bitmap {
        bytemuck::cast(self.bitmaps.get(id & !BITMAP).key())
    }

    /// The first plane of a leaf.
    pub fn occupied(&self, leaf: Id) -> Bitmap {
        self.bitmap(if leaf & BITMAP == 0 { self.quad(leaf)[0] } else { leaf })
    }

    /// The ids that a record of any kind refers to, besides its result.
    pub fn references(&self, id: Id) -> Quad {
        match self.quad(id) {
            [first, second, _, LAYERS | SHORT_STEP] => [first, second, 0, 0],
            parts => parts,
        }
    }

    /// The square and the code of a shorter step, if that is what a record is the key of.
    pub fn short_step(&self, id: Id) -> Option<(Id, u32)> {
        let [square, _, code, kind] = self.quad(id);
        (kind == SHORT_STEP).then_some((square, code))
    }

    /// Whether a number stands for a leaf that is not empty.
    pub fn is_leaf(&self, id: Id) -> bool {
        id & BITMAP != 0 || self.quad(id)[3] == LAYERS
    }
}

/// The key of a shorter step of a square.
#[inline(always)]
pub fn short_step_key(square: Id, code: u32) -> Quad {
    if square == 0 { [0; 4] } else { [square, 0, code, SHORT_STEP] }
}

impl Nodes for Graph {
    fn parts(&self, _: u32, node: Id) -> Quad {
        self.quad(node)
    }

    fn leaf(&self, mut node: Id) -> Leaf {
        let mut leaf = EMPTY_LEAF;
        for plane in &mut leaf {
            *plane = self.occupied(node);
            if node & BITMAP != 0 || node == 0 {
                break;
            }
            node = self.quad(node)[1];
        }
        leaf
    }
}

/// Which table has no room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Full {
    Nodes,
    Bitmaps,
}

/// One thread's means to make nodes.
pub struct Builder<'a> {
    pub graph: &'a Graph,
    nodes: Stock,
    bitmaps: Stock,
}

impl<'a> Builder<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, nodes: Stock::default(), bitmaps: Stock::default() }
    }

    /// The records with these numbers. The memory for all of them is asked for before any is read.
    #[inline(always)]
    pub fn join<const N: usize>(&mut self, quads: [Quad; N]) -> Result<[Id; N], Full> {
        let table = &self.graph.nodes;
        let mut hashes = [0; N];
        for (hash, quad) in hashes.iter_mut().zip(&quads) {
            *hash = Node::hash(quad);
            table.prefetch_slot(*hash);
        }
        if N > 1 {
            hashes.iter().for_each(|&hash| table.prefetch_match(hash));
        }
        let mut ids = [0; N];
        for (at, &[a, b, c, d]) in quads.iter().enumerate() {
            if a | b | c | d != 0 {
                ids[at] = table.intern(&[a, b, c, d], hashes[at], &mut self.nodes).ok_or(Full::Nodes)?;
            }
        }
        Ok(ids)
    }

    /// Starts the search for a bitmap, and returns its hash.
    #[inline(always)]
    pub fn expect_bitmap(&self, bitmap: &Bitmap) -> u64 {
        let hash = BitmapRecord::hash(&bytemuck::cast(*bitmap));
        self.graph.bitmaps.prefetch_slot(hash);
        hash
    }

    #[inline(always)]
    pub fn bitmap(&mut self, bitmap: &Bitmap, hash: u64) -> Result<Id, Full> {
        let key: [u64; 4] = bytemuck::cast(*bitmap);
        if key[0] | key[1] | key[2] | key[3] == 0 {
            return Ok(0);
        }
        Ok(BITMAP | self.graph.bitmaps.intern(&key, hash, &mut self.bitmaps).ok_or(Full::Bitmaps)?)
    }

    /// The leaf with these planes.
    pub fn leaf(&mut self, planes: &[Bitmap]) -> Result<Id, Full> {
        let mut hashes = [0; MOST_PLANES];
        hashes.iter_mut().zip(planes).for_each(|(hash, bitmap)| *hash = self.expect_bitmap(bitmap));
        hashes[..planes.len()].iter().for_each(|&hash| self.graph.bitmaps.prefetch_match(hash));
        planes.iter().zip(hashes).rev().try_fold(0, |later, (bitmap, hash)| {
            let first = self.bitmap(bitmap, hash)?;
            Ok(if later == 0 { first } else { self.join([[first, later, 0, LAYERS]])?[0] })
        })
    }

    /// The parts of a node twice as wide, with the one of these parts in its middle.
    pub fn widen(&mut self, [a, b, c, d]: Quad) -> Result<Quad, Full> {
        self.join([[0, 0, 0, a], [0, 0, b, 0], [0, c, 0, 0], [d, 0, 0, 0]])
    }
}

impl Drop for Builder<'_> {
    fn drop(&mut self) {
        self.graph.nodes.restock(&self.nodes);
        self.graph.bitmaps.restock(&self.bitmaps);
    }
}

/// A whole board: a node by its level and its parts, with its middle at the origin. It is above the leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Root {
    pub level: u32,
    pub quad: Quad,
}

impl Root {
    pub const EMPTY: Self = Self { level: crate::life::tree::LEAF_LEVEL + 1, quad: [0; 4] };

    /// Without its empty rim, but of at least this level.
    pub fn trimmed(mut self, graph: &Graph, least: u32) -> Self {
        while self.level > least.max(Self::EMPTY.level)
            && let Some(quad) = graph.inner_parts(self.level, self.quad)
        {
            self = Self { level: self.level - 1, quad };
        }
        self
    }

    /// With an empty rim that takes it to at least this level.
    pub fn widened(mut self, builder: &mut Builder<'_>, least: u32) -> Result<Self, Full> {
        while self.level < least {
            self = Self { level: self.level + 1, quad: builder.widen(self.quad)? };
        }
        Ok(self)
    }
}
