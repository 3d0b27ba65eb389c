//! One pass of up to 16 generations: refresh the margins, step every tile, swap the buffers.

use super::batcher::Launch;
use super::layout::{Layout, MARGIN, TILE_ROWS, groups_for};
use super::{GpuEngine, Kernel, jobs};
use crate::engine::{EngineError, LONGEST_PASS};
use crate::life::{Edges, Rect, World};
use std::collections::{BTreeMap, VecDeque};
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

/// The part of one shard's margin that one shard can fill.
#[derive(Clone)]
struct Margin {
    shard: usize,
    source: usize,
    job: jobs::Ghost,
    groups: Range<u32>,
}

/// Tiles of one shard, which are numbered down each strip in turn.
#[derive(Clone)]
struct Tiles {
    shard: usize,
    groups: Range<u32>,
}

impl Pass {
    pub fn whole(layout: &Layout, world: &World) -> Self {
        let shards = || layout.shards().enumerate();
        let all_tiles = |own: Rect| 0..tiles_down(own) * layout.in_strips(own).width() as u32;
        Self {
            margins: shards().flat_map(|(shard, own)| margins_of(shard, own, layout, world)).collect(),
            tiles: shards().map(|(shard, own)| Tiles { shard, groups: all_tiles(own) }).collect(),
        }
    }

    /// Adds the work that an edit of `area` has outdated, so that drawing on a board whose
    /// passes take seconds does not keep starting them afresh.
    pub fn redo_around(&mut self, area: Rect, whole: &Self, layout: &Layout, world: &World) {
        let near = area.grown(MARGIN);
        if !layout.shards().any(|own| own.encloses(near)) {
            self.margins.clone_from(&whole.margins);
        }
        for part in seen_through(near, layout, world) {
            for (shard, own) in layout.shards_in(part) {
                let Some(hit) = part.intersection(own) else { continue };
                let first_strip = layout.in_strips(own).left;
                let tiles = layout.in_strips(hit).shifted((-first_strip, -own.top)).in_blocks(1, TILE_ROWS);
                for strip in tiles.left..tiles.right {
                    let first = strip as u32 * tiles_down(own);
                    let groups = first + tiles.top as u32..first + tiles.bottom as u32;
                    let covers = |left: &Tiles| {
                        left.shard == shard
                            && left.groups.start <= groups.start
                            && groups.end <= left.groups.end
                    };
                    if !self.tiles.iter().any(covers) {
                        self.tiles.push_back(Tiles { shard, groups });
                    }
                }
            }
        }
    }
}

fn tiles_down(own: Rect) -> u32 {
    (own.height() as u32).div_ceil(TILE_ROWS as u32)
}

/// The parts of the board that show through `view`, all counted from the layout's origin.
fn seen_through(view: Rect, layout: &Layout, world: &World) -> impl Iterator<Item = Rect> {
    world.seen_through(view.shifted(layout.origin)).into_iter().filter_map(|(part, _)| layout.localise(part))
}

fn margins_of(
    shard: usize,
    own: Rect,
    layout: &Layout,
    world: &World,
) -> impl Iterator<Item = Margin> + use<> {
    // Beyond a dead edge there is nothing to fetch: the stepping kernel masks it.
    let reach = match world.edges() {
        Edges::Torus => own.grown(MARGIN),
        Edges::Dead => own.grown(MARGIN).intersection(layout.board).unwrap_or(own),
    };
    let sides = [
        Rect { bottom: own.top, ..reach },
        Rect { top: own.bottom, ..reach },
        Rect { left: reach.left, right: own.left, ..own },
        Rect { left: own.right, right: reach.right, ..own },
    ];
    let mut jobs = BTreeMap::new();
    for (number, side) in sides.into_iter().enumerate().filter(|(_, side)| side.size().cells() > 0) {
        for (source, source_own) in seen_through(side, layout, world).flat_map(|part| layout.shards_in(part))
        {
            let job = jobs::Ghost {
                board: layout.board.into(),
                reach: reach.into(),
                source: source_own.into(),
                ..Default::default()
            };
            jobs.entry(source).or_insert(job).bands[number] = layout.in_strips(side).into();
        }
    }
    jobs.into_iter().map(move |(source, job)| {
        let rows = job.bands.iter().map(|band| ((band.right - band.left) * (band.bottom - band.top)) as u64);
        Margin { shard, source, job, groups: 0..groups_for(rows.sum()) }
    })
}

impl GpuEngine {
    /// Some drivers compile a kernel at its first dispatch. This gets that done before anything
    /// is timed or shown, by starting a pass and dropping it.
    pub(super) fn warm_up(&mut self) -> Result<(), EngineError> {
        let mut pass = self.whole_pass.clone();
        pass.margins.truncate(1);
        pass.margins.iter_mut().for_each(|margin| margin.groups = 0..1);
        pass.tiles = [Tiles { shard: 0, groups: 0..1 }].into();
        while !pass.tiles.is_empty() {
            self.queue_some(&mut pass, 1)?;
        }
        self.batcher.finish()
    }

    pub(super) fn run_passes(
        &mut self,
        generations: u64,
        longest: u32,
        budget: Duration,
    ) -> Result<u64, EngineError> {
        let start = Instant::now();
        let mut done = 0;
        while done < generations {
            let length = (generations - done).min(longest.clamp(1, LONGEST_PASS).into()) as u32;
            let resumed = self.unfinished.take().filter(|&(started, _)| started == length);
            let mut pass = resumed.map_or_else(|| self.whole_pass.clone(), |(_, pass)| pass);
            self.queue_some(&mut pass, length)?;
            self.can_retract = pass.tiles.is_empty();
            if pass.tiles.is_empty() {
                self.swap_buffers();
                done += u64::from(length);
            } else {
                self.unfinished = Some((length, pass));
            }
            if start.elapsed() >= budget {
                break;
            }
        }
        self.batcher.finish()?;
        Ok(done)
    }

    /// Queues one dispatch of a pass.
    fn queue_some(&mut self, pass: &mut Pass, generations: u32) -> Result<(), EngineError> {
        if let Some(margin) = pass.margins.front_mut() {
            let (shard, source) = (&self.shards[margin.shard], &self.shards[margin.source]);
            // A shard that is its own source is read through the binding that is written.
            let readable = if margin.shard == margin.source { &source.back } else { &source.front };
            let launch = Launch::new(Kernel::Ghost, shard.own, &margin.job, 4 * self.layout.group_words());
            self.batcher.queue_some(&launch.reading(readable).writing(&shard.front), &mut margin.groups)?;
            pass.margins.pop_front_if(|margin| margin.groups.is_empty());
        } else if let Some(tiles) = pass.tiles.front_mut() {
            let shard = &self.shards[tiles.shard];
            let job = jobs::Step { board: self.layout.board.into(), generations };
            let weight =
                TILE_ROWS as u64 * self.layout.strip.words() * u64::from(generations + TRANSFER_GENERATIONS);
            let launch = Launch::new(self.step_kernel(), shard.own, &job, weight);
            self.batcher.queue_some(&launch.reading(&shard.front).writing(&shard.back), &mut tiles.groups)?;
            pass.tiles.pop_front_if(|tiles| tiles.groups.is_empty());
        }
        Ok(())
    }
}
