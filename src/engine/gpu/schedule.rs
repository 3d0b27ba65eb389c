//! What a pass has yet to do: which margins to refresh, and which tiles to step.
//!
//! This is plain data, which `pass` works off a dispatch at a time. So a pass can stop anywhere, and an
//! edit meanwhile only has to put the work around it back on the list.

use super::layout::{Layout, TILE_ROWS, tiles_down};
use super::margins::{Margin, margins_of, seen_through};
use super::sleep::SECTION_TILES;
use super::tables::{Stage, Tables};
use crate::life::{Rect, World};
use std::collections::VecDeque;
use std::ops::Range;

/// The work that is left of a pass. Doing any of it twice does no harm.
#[derive(Clone)]
pub struct Pass {
    /// All of these come before any tile.
    pub margins: VecDeque<Margin>,
    pub tiles: VecDeque<Tiles>,
    /// In place of the tiles, under a rule whose kernels go a cell at a time. These have to be done in their order.
    pub stages: VecDeque<Work>,
}

#[derive(Clone)]
pub struct Work {
    pub shard: usize,
    pub block: Rect,
    pub stage: Stage,
    pub groups: Range<u32>,
}

/// Tiles of one shard, which are numbered down each strip in turn.
#[derive(Clone)]
pub struct Tiles {
    pub shard: usize,
    /// The tiles in a strip.
    pub down: u32,
    pub groups: Range<u32>,
}

impl Pass {
    pub fn whole(layout: &Layout, world: &World, tables: Option<&Tables>) -> Self {
        let shards = || layout.shards().enumerate();
        let all_tiles = |own: Rect| 0..tiles_down(own) * layout.in_strips(own).width() as u32;
        let stages_of = |(shard, own): (usize, Rect)| {
            let stages = tables.into_iter().flat_map(move |tables| tables.stages(own));
            stages.map(move |(block, stage, groups)| Work { shard, block, stage, groups: 0..groups })
        };
        Self {
            margins: shards().flat_map(|(shard, own)| margins_of(shard, own, layout, world)).collect(),
            stages: shards().flat_map(stages_of).collect(),
            tiles: shards()
                .filter(|_| tables.is_none())
                .map(|(shard, own)| Tiles { shard, down: tiles_down(own), groups: all_tiles(own) })
                .collect(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.tiles.is_empty() && self.stages.is_empty()
    }

    /// Adds the work that an edit of `area` has outdated, so that drawing on a board whose
    /// passes take seconds does not keep starting them afresh.
    ///
    /// A section's workgroups share out its due bands among themselves, so a section is only ever
    /// redone whole. So is one that is half done, since any of its bands may be woken now.
    pub fn redo_around(&mut self, area: Rect, whole: &Self, layout: &Layout, world: &World) {
        if !whole.stages.is_empty() {
            return self.clone_from(whole);
        }
        if let Some(Tiles { down, groups, .. }) = self.tiles.front_mut() {
            groups.start -= groups.start % *down % SECTION_TILES;
        }
        let near = area.grown(layout.margin);
        if !layout.shards().any(|own| own.encloses(near)) {
            self.margins.clone_from(&whole.margins);
        }
        for (part, _) in seen_through(near, layout, world) {
            for (shard, own) in layout.shards_in(part) {
                let Some(hit) = part.intersection(own) else { continue };
                let first_strip = layout.in_strips(own).left;
                let hit = layout.in_strips(hit).shifted((-first_strip, -own.top));
                let tiles =
                    hit.in_blocks(1, TILE_ROWS * i64::from(SECTION_TILES)).in_cells(1, SECTION_TILES.into());
                let down = tiles_down(own);
                for strip in tiles.left..tiles.right {
                    let first = strip as u32 * down;
                    let groups = first + tiles.top as u32..first + down.min(tiles.bottom as u32);
                    let covers = |left: &Tiles| {
                        left.shard == shard
                            && left.groups.start <= groups.start
                            && groups.end <= left.groups.end
                    };
                    if !self.tiles.iter().any(covers) {
                        self.tiles.push_back(Tiles { shard, down, groups });
                    }
                }
            }
        }
    }
}
