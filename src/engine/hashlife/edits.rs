//! Changes to a board as a tree: laying one over another, shifting, and rectangles of any size.
//!
//! Each remembers what it has made of a node, so its cost follows the distinct nodes and not the cells. Places
//! are the tree's own, with (0, 0) right of and below the middle of the root.

use super::graph::Root;
use super::store::Store;
use super::table::Id;
use super::worker::overlapping;
use crate::base::Progress;
use crate::engine::EngineError;
use crate::life::tree::{
    EMPTY_LEAF, LEAF_LEVEL, LEAF_SIDE, Leaf, Nodes, QUARTERS, Quad, Tree, tile_of, window_of,
};
use crate::life::{Paint, Point, Region};
use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;

/// What the cells of a second tree do to those of a first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overlay {
    Paint(Paint),
    /// Only those under them stay.
    Keep,
}

pub struct Editor<'a> {
    store: &'a mut Store,
    progress: &'a Progress,
    /// What the present operation has made of its arguments.
    made: FxHashMap<Quad, Id>,
    /// The node of each level that is all alive, from the leaves up, as far as they have been needed.
    solid: Vec<Id>,
}

impl<'a> Editor<'a> {
    pub fn new(store: &'a mut Store, progress: &'a Progress) -> Self {
        Self { store, progress, made: FxHashMap::default(), solid: Vec::new() }
    }

    fn join(&mut self, quad: Quad) -> Result<Id, EngineError> {
        self.progress.check()?;
        Ok(self.store.build(|builder| builder.join([quad]))?[0])
    }

    fn leaf(&mut self, leaf: &Leaf) -> Result<Id, EngineError> {
        let planes = self.store.program.planes();
        self.store.build(|builder| builder.leaf(&leaf[..planes]))
    }

    fn widened(&mut self, root: Root, level: u32) -> Result<Root, EngineError> {
        self.store.build(|builder| root.widened(builder, level))
    }

    /// A tree whose states the store's rule has.
    pub fn import(&mut self, tree: &Tree) -> Result<Root, EngineError> {
        let Some((_, below)) = tree.levels().split_last() else { return Ok(Root::EMPTY) };
        let leaves = (0..=tree.planes()[0].len() as u32).map(|leaf| self.leaf(&tree.leaf(leaf)));
        let mut ids: Vec<Id> = leaves.collect::<Result<_, _>>()?;
        for quads in below {
            let quads = std::iter::once(&[0; 4]).chain(quads);
            ids =
                quads.map(|quad| self.join(quad.map(|part| ids[part as usize]))).collect::<Result<_, _>>()?;
        }
        Ok(Root { level: tree.level(), quad: tree.root().map(|part| ids[part as usize]) })
    }

    pub fn overlay(&mut self, board: Root, brush: Root, overlay: Overlay) -> Result<Root, EngineError> {
        let level = board.level.max(brush.level);
        let mut board = self.widened(board, level)?;
        let brush = self.widened(brush, level)?;
        self.made.clear();
        for (part, brush) in board.quad.iter_mut().zip(brush.quad) {
            *part = self.overlay_node(level - 1, *part, brush, overlay)?;
        }
        Ok(board)
    }

    fn overlay_node(&mut self, level: u32, mine: Id, brush: Id, overlay: Overlay) -> Result<Id, EngineError> {
        let is_solid = self.solid.get((level - LEAF_LEVEL) as usize) == Some(&brush);
        match overlay {
            Overlay::Keep | Overlay::Paint(Paint::Clear) if mine == 0 => return Ok(0),
            Overlay::Keep if brush == 0 => return Ok(0),
            Overlay::Keep if is_solid => return Ok(mine),
            Overlay::Paint(_) if brush == 0 => return Ok(mine),
            Overlay::Paint(Paint::Clear) if is_solid => return Ok(0),
            Overlay::Paint(Paint::Set) if mine == 0 => return Ok(brush),
            _ => {}
        }
        let key = [mine, brush, 0, 0];
        if let Some(&made) = self.made.get(&key) {
            return Ok(made);
        }
        let made = if level == LEAF_LEVEL {
            self.overlay_leaf(mine, brush, overlay)?
        } else {
            let mut quad = self.store.graph.quad(mine);
            for (part, brush) in quad.iter_mut().zip(self.store.graph.quad(brush)) {
                *part = self.overlay_node(level - 1, *part, brush, overlay)?;
            }
            self.join(quad)?
        };
        self.made.insert(key, made);
        Ok(made)
    }

    #[inline(never)]
    fn overlay_leaf(&mut self, mine: Id, brush: Id, overlay: Overlay) -> Result<Id, EngineError> {
        let mut leaf = self.store.graph.leaf(mine);
        let mut brush = self.store.graph.leaf(brush);
        let paint = match overlay {
            Overlay::Paint(paint) => paint,
            Overlay::Keep => {
                brush[0] = brush[0].map(|word| !word);
                Paint::Clear
            }
        };
        for (plane, source, paint) in paint.steps(self.store.program.planes()) {
            leaf[plane] = std::array::from_fn(|word| paint.apply(leaf[plane][word], brush[source][word]));
        }
        self.leaf(&leaf)
    }

    /// Every cell of a region, alive.
    pub fn rectangle(&mut self, region: &Region) -> Result<Root, EngineError> {
        let sides = [&region.left, &region.top, &region.right, &region.bottom];
        let farthest = sides.map(|side| side.unsigned_abs().bit_len()).into_iter().max().unwrap_or(0);
        let level = (farthest as u32 + 1).max(Root::EMPTY.level);
        let half = IBig::ONE << (level - 1) as usize;
        let whole = self.rectangle_node(
            level,
            sides.map(|side| (side + &half).unsigned_abs()),
            &mut FxHashMap::default(),
        )?;
        Ok(Root { level, quad: self.store.graph.quad(whole) })
    }

    /// The left, top, right and bottom are counted from the node's corner, and lie within it.
    fn rectangle_node(
        &mut self,
        level: u32,
        sides: [UBig; 4],
        made: &mut FxHashMap<(u32, [UBig; 4]), Id>,
    ) -> Result<Id, EngineError> {
        if sides[0] >= sides[2] || sides[1] >= sides[3] {
            return Ok(0);
        }
        let key = (level, sides);
        if let Some(&node) = made.get(&key) {
            return Ok(node);
        }
        let sides = &key.1;
        let half = UBig::ONE << (level - 1) as usize;
        let node = if level == LEAF_LEVEL {
            self.rectangle_leaf(sides.each_ref().map(|side| side.try_into().unwrap_or(0)))?
        } else {
            let mut quad = [0; 4];
            for (part, (right, down)) in quad.iter_mut().zip(QUARTERS) {
                let within = |at: usize| match [right, down][at % 2] {
                    0 => (&sides[at]).min(&half).clone(),
                    _ => (&sides[at]).max(&half) - &half,
                };
                *part = self.rectangle_node(level - 1, std::array::from_fn(within), made)?;
            }
            self.join(quad)?
        };
        let is_solid =
            sides[..2].iter().all(UBig::is_zero) && sides[2..].iter().all(|side| side.bit(level as usize));
        if is_solid && self.solid.len() == (level - LEAF_LEVEL) as usize {
            self.solid.push(node);
        }
        made.insert(key, node);
        Ok(node)
    }

    #[inline(never)]
    fn rectangle_leaf(&mut self, [left, top, right, bottom]: [usize; 4]) -> Result<Id, EngineError> {
        let mut leaf = EMPTY_LEAF;
        (top..bottom).for_each(|y| leaf[0][y / 2] |= ((1 << right) - (1 << left)) << (y % 2 * LEAF_SIDE));
        self.leaf(&leaf)
    }

    pub fn shifted(&mut self, root: Root, by: &Point) -> Result<Root, EngineError> {
        if *by == Point::ORIGIN || root.quad == [0; 4] {
            return Ok(root);
        }
        // The board ends up within a node of this level, which is a window on one of twice the size.
        let distance = (&by.x).unsigned_abs().max((&by.y).unsigned_abs());
        let level = root.level.max(distance.bit_len() as u32 + 1) + 1;
        let around = self.widened(root, level + 1)?;
        let half = IBig::ONE << (level - 1) as usize;
        let offset = [&by.x, &by.y].map(|by| (&half - by).unsigned_abs());
        let aligned = offset.iter().filter_map(UBig::trailing_zeros).min().unwrap_or(0) as u32;
        self.made.clear();
        let window = self.window(level, around.quad, &offset, aligned)?;
        Ok(Root { level, quad: self.store.graph.quad(window) })
    }

    /// The node that starts at `offset`, modulo its side, within four of its level. Up to the level `aligned`
    /// that is their corner.
    fn window(
        &mut self,
        level: u32,
        quad: Quad,
        offset: &[UBig; 2],
        aligned: u32,
    ) -> Result<Id, EngineError> {
        if level <= aligned || quad == [0; 4] {
            return Ok(quad[0]);
        } else if let Some(&made) = self.made.get(&quad) {
            return Ok(made);
        }
        let made = if level == LEAF_LEVEL {
            self.leaf_window(quad, offset)?
        } else {
            let [x, y] = offset.each_ref().map(|offset| usize::from(offset.bit(level as usize - 1)));
            let nine = overlapping(&self.store.graph, quad);
            let mut parts = [0; 4];
            for (part, (right, down)) in parts.iter_mut().zip(QUARTERS) {
                *part = self.window(
                    level - 1,
                    nine[3 * (y + down as usize) + x + right as usize],
                    offset,
                    aligned,
                )?;
            }
            self.join(parts)?
        };
        self.made.insert(quad, made);
        Ok(made)
    }

    #[inline(never)]
    fn leaf_window(&mut self, quad: Quad, offset: &[UBig; 2]) -> Result<Id, EngineError> {
        let leaves = quad.map(|leaf| self.store.graph.leaf(leaf));
        let corner = (&offset[0] % LEAF_SIDE, &offset[1] % LEAF_SIDE);
        let mut leaf = EMPTY_LEAF;
        for (plane, bitmap) in leaf[..self.store.program.planes()].iter_mut().enumerate() {
            *bitmap = window_of(&tile_of(&leaves.each_ref().map(|leaf| leaf[plane])), corner);
        }
        self.leaf(&leaf)
    }
}
