//! One pass of up to 16 generations: refresh the margins, step every tile, swap the buffers.

use super::batcher::Launch;
use super::layout::{Layout, MARGIN, TILE_ROWS};
use super::margins::{Margin, margins_of, seen_through};
use super::wake::{NO_TURN, QUAD_BYTES, SECTION_TILES};
use super::{GpuEngine, Kernel, jobs};
use crate::engine::{EngineError, Stride};
use crate::life::{Edges, Rect, World};
use std::collections::VecDeque;
use std::ops::Range;
use std::time::{Duration, Instant};

/// Reading and writing a tile costs about as much as this many generations.
const TRANSFER_GENERATIONS: u32 = 4;

/// The work that is left of a pass. Doing any of it twice does no harm.
#[derive(Clone)]
pub struct Pass {
    /// All of these come before any tile.
    margins: VecDeque<Margin>,
    tiles: VecDeque<Tiles>,
}

/// Tiles of one shard, which are numbered down each strip in turn.
#[derive(Clone)]
struct Tiles {
    shard: usize,
    /// The tiles in a strip.
    down: u32,
    groups: Range<u32>,
}

impl Pass {
    pub fn whole(layout: &Layout, world: &World) -> Self {
        let shards = || layout.shards().enumerate();
        let all_tiles = |own: Rect| 0..tiles_down(own) * layout.in_strips(own).width() as u32;
        Self {
            margins: shards().flat_map(|(shard, own)| margins_of(shard, own, layout, world)).collect(),
            tiles: shards()
                .map(|(shard, own)| Tiles { shard, down: tiles_down(own), groups: all_tiles(own) })
                .collect(),
        }
    }

    /// Adds the work that an edit of `area` has outdated, so that drawing on a board whose
    /// passes take seconds does not keep starting them afresh.
    ///
    /// A section's workgroups share out its due bands among themselves, so a section is only ever
    /// redone whole. So is one that is half done, since any of its bands may be woken now.
    pub fn redo_around(&mut self, area: Rect, whole: &Self, layout: &Layout, world: &World) {
        if let Some(Tiles { down, groups, .. }) = self.tiles.front_mut() {
            groups.start -= groups.start % *down % SECTION_TILES;
        }
        let near = area.grown(MARGIN);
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

pub fn tiles_down(own: Rect) -> u32 {
    (own.height() as u32).div_ceil(TILE_ROWS as u32)
}

impl GpuEngine {
    pub(super) fn run_passes(
        &mut self,
        generations: u64,
        stride: Stride,
        budget: Duration,
    ) -> Result<u64, EngineError> {
        if generations == 0 && self.sleep.stride.is_none() {
            [false, stride.skip].into_iter().try_for_each(|skip| self.warm_up(Stride { skip, ..stride }))?;
        }
        let (start, stride) = (Instant::now(), stride.on(&self.world));
        let mut done = 0;
        while done < generations {
            if self.unfinished.is_none() && stride.skip {
                self.review_sleep()?;
            }
            let stride = self.sleep.stride_for(stride.within(generations - done));
            if self.sleep.stride != Some(stride) {
                self.begin(stride)?;
            }
            let mut pass = self.unfinished.take().unwrap_or_else(|| self.whole_pass.clone());
            self.queue_some(&mut pass, stride)?;
            self.retractable = pass.tiles.is_empty().then_some(stride.generations);
            if pass.tiles.is_empty() {
                self.swap_buffers(stride.generations);
                self.sleep.finish_pass();
                done += u64::from(stride.generations);
            } else {
                self.unfinished = Some(pass);
            }
            if start.elapsed() >= budget {
                break;
            }
        }
        self.batcher.finish()?;
        Ok(done)
    }

    /// Some drivers compile a kernel at its first dispatch, so this starts a pass and drops it.
    fn warm_up(&mut self, stride: Stride) -> Result<(), EngineError> {
        self.begin(stride)?;
        (self.sleep.stride, self.retractable) = (None, None);
        let mut pass = self.whole_pass.clone();
        pass.margins.truncate(1);
        pass.margins.iter_mut().for_each(|margin| margin.groups = 0..1);
        pass.tiles = [Tiles { shard: 0, down: 1, groups: 0..1 }].into();
        while !pass.tiles.is_empty() {
            self.queue_some(&mut pass, stride)?;
        }
        Ok(())
    }

    /// Starts on passes that owe nothing to the earlier ones.
    fn begin(&mut self, stride: Stride) -> Result<(), EngineError> {
        (self.sleep.stride, self.unfinished, self.sleep.wide_awake) = (Some(stride), None, 2);
        if stride.skip { self.rouse(self.layout.board) } else { Ok(()) }
    }

    /// Queues one dispatch of a pass.
    fn queue_some(
        &mut self,
        pass: &mut Pass,
        Stride { generations, skip }: Stride,
    ) -> Result<(), EngineError> {
        let turn = if skip { self.sleep.turn } else { NO_TURN };
        if let Some(margin) = pass.margins.front_mut() {
            self.queue_margin(margin, turn)?;
            pass.margins.pop_front_if(|margin| margin.groups.is_empty());
        } else if let Some(tiles) = pass.tiles.front_mut() {
            let (shard, variant) = (&self.shards[tiles.shard], self.gpu.tuning().variant);
            let dead_edges = self.world.edges() == Edges::Dead;
            let kernel = Kernel::Step { variant, rule: self.world.rule, dead_edges, skip };
            let job = jobs::Step {
                board: self.layout.board.into(),
                generations,
                turn,
                is_odd: self.world.is_odd.into(),
            };
            let weight =
                TILE_ROWS as u64 * self.layout.strip.words() * u64::from(generations + TRANSFER_GENERATIONS);
            let weight = if skip { self.sleep.expected(weight) } else { weight };
            let launch =
                Launch::new(kernel, shard.own, &job, weight).uncertain_if(skip && self.sleep.wide_awake == 0);
            let launch = launch.reading(&shard.front).writing(&shard.back).with_data(&shard.due);
            self.sleep.counter ^= u32::from(skip);
            let deal = jobs::Deal { turn, counter: self.sleep.counter };
            let dealer = Launch::new(Kernel::Deal, shard.own, &deal, 1)
                .writing(&self.sleep.hands)
                .with_data(&shard.due);
            let launch =
                if skip { launch.dealt_by(&dealer, QUAD_BYTES * u64::from(deal.counter)) } else { launch };
            self.batcher.queue_some(&launch, &mut tiles.groups)?;
            pass.tiles.pop_front_if(|tiles| tiles.groups.is_empty());
        }
        Ok(())
    }
}
