//! The chunks of a snapshot whose cells are a quadtree: the bitmaps of each plane, and the nodes of each level.
//!
//! A sound checksum does not show that Cellarium wrote a chunk. So the tree is checked whole once it is read,
//! and an engine can rely on its parts and its states.

use super::chunks::Kind;
use crate::life::Restating;
use crate::life::tree::{Bitmap, LEAF_LEVEL, Quad, Tree};
use crate::life::{PLANE_LEVEL, Rule};
use flate2::Compression;
use flate2::bufread::{ZlibDecoder, ZlibEncoder};
use std::io::{self, Read};

pub const LEAVES: Kind = *b"LEAF";
pub const NODES: Kind = *b"NODE";

/// The most that one chunk unpacks to, and that all do.
const MOST_BYTES: usize = 1 << 20;
const MOST_TREE_BYTES: usize = 4 << 30;

/// The kind and the body of each chunk of a tree.
pub fn pack(tree: &Tree) -> impl Iterator<Item = io::Result<(Kind, Vec<u8>)>> {
    let planes = (0..).zip(tree.planes()).map(|(plane, bitmaps)| (LEAVES, plane, bitmaps.as_flattened()));
    let levels =
        (LEAF_LEVEL + 1..).zip(tree.levels()).map(|(level, quads)| (NODES, level, quads.as_flattened()));
    planes.chain(levels).flat_map(|(kind, index, words): (Kind, u32, &[u32])| {
        words.chunks(MOST_BYTES / 4).map(move |words| {
            let raw: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
            let mut body = index.to_le_bytes().to_vec();
            ZlibEncoder::new(&raw[..], Compression::new(2)).read_to_end(&mut body).map(|_| (kind, body))
        })
    })
}

/// A tree as far as it has been read.
#[derive(Default)]
pub struct TreeParts {
    planes: Vec<Vec<Bitmap>>,
    levels: Vec<Vec<Quad>>,
    bytes: usize,
}

impl TreeParts {
    pub fn add(&mut self, kind: Kind, body: &[u8]) -> Result<(), &'static str> {
        let (&index, packed) = body.split_first_chunk().ok_or("is empty")?;
        let index = u32::from_le_bytes(index);
        let mut raw = Vec::new();
        let inflated = ZlibDecoder::new(packed).take(MOST_BYTES as u64 + 1).read_to_end(&mut raw);
        self.bytes +=
            inflated.ok().filter(|&length| length <= MOST_BYTES).ok_or("does not unpack to its nodes")?;
        if self.bytes > MOST_TREE_BYTES {
            return Err("takes the tree past the limit of 4 GiB");
        }
        match kind {
            LEAVES => extend(&mut self.planes, index, &raw),
            _ if index >= PLANE_LEVEL => Err("is of a level past the limit of the plane"),
            _ => extend(&mut self.levels, index.wrapping_sub(LEAF_LEVEL + 1), &raw),
        }
    }

    pub fn finish(self, rule: &Rule) -> Result<Tree, &'static str> {
        const NO_STATE: &str = "its tree has cells in no state of the rule";
        let is_within = |ages: &Vec<Bitmap>| {
            let mut words = ages.as_flattened().iter().zip(self.planes[0].as_flattened());
            ages.len() == self.planes[0].len() && words.all(|(ages, occupied)| ages & !occupied == 0)
        };
        if self.planes.len() > rule.planes() || !self.planes.iter().all(is_within) {
            return Err(NO_STATE);
        }
        let tree =
            Tree::assemble(self.planes, self.levels).ok_or("its tree has a node whose part is missing")?;
        if tree.restated(&Restating::down_to(rule.states())).is_some() { Err(NO_STATE) } else { Ok(tree) }
    }
}

/// Adds records to the last list, or starts the next.
fn extend<const N: usize>(
    lists: &mut Vec<Vec<[u32; N]>>,
    index: u32,
    raw: &[u8],
) -> Result<(), &'static str> {
    if raw.is_empty() || !raw.len().is_multiple_of(4 * N) {
        return Err("does not unpack to its nodes");
    } else if index as usize == lists.len() {
        lists.push(Vec::new());
    }
    let is_last = index as usize + 1 == lists.len();
    let list = lists.last_mut().filter(|_| is_last).ok_or("is out of order")?;
    let records: &[[[u8; 4]; N]] = raw.as_chunks().0.as_chunks().0;
    list.try_reserve(records.len()).map_err(|_| "needs more memory than the system allows this process")?;
    list.extend(records.iter().map(|words| words.map(u32::from_le_bytes)));
    Ok(())
}
