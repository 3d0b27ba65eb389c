//! One pass of up to 16 generations: refresh the margins, step every tile, swap the buffers.
//!
//! Until the swap, a pass writes no cell of the front buffers but their margins. So it can stop after any
//! dispatch with the board whole, and carry on at the next call.

use super::batcher::Launch;
use super::layout::TILE_ROWS;
use super::margins::{Fetch, Margin};
use super::schedule::{Pass, Tiles};
use super::sleep::{NO_TURN, QUAD_BYTES};
use super::{GpuEngine, Kernel, jobs};
use crate::engine::EngineError;
use crate::engine::dense::{Dense, Stride};
use crate::life::Edges;
use crate::life::rule::Family;
use std::time::{Duration, Instant};

/// Reading and writing a tile costs about as much as this many generations.
const TRANSFER_GENERATIONS: u32 = 4;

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
        let start = Instant::now();
        let stride = self.stride_for(stride);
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
            self.retractable = pass.is_done().then_some(stride.generations);
            if pass.is_done() {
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
        self.sleep.stride = None;
        self.retractable = None;
        let mut pass = self.whole_pass.clone();
        pass.margins.truncate(1);
        pass.margins.iter_mut().for_each(|margin| margin.groups = 0..1);
        pass.tiles.truncate(1);
        pass.tiles.iter_mut().for_each(|tiles| *tiles = Tiles { shard: 0, down: 1, groups: 0..1 });
        pass.stages
            .retain(|work| Some(work.block) == self.whole_pass.stages.front().map(|first| first.block));
        pass.stages.iter_mut().for_each(|work| work.groups = 0..1);
        while !pass.is_done() {
            self.queue_some(&mut pass, stride)?;
        }
        Ok(())
    }

    /// Starts on passes that owe nothing to the earlier ones.
    fn begin(&mut self, stride: Stride) -> Result<(), EngineError> {
        self.sleep.stride = Some(stride);
        self.unfinished = None;
        self.sleep.wide_awake = 2;
        if stride.skip { self.wake(self.layout.board) } else { Ok(()) }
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
        } else if let Some(work) = pass.stages.front_mut() {
            self.queue_stage(work, turn)?;
            pass.stages.pop_front_if(|work| work.groups.is_empty());
        } else if let Some(tiles) = pass.tiles.front_mut()
            && let Family::Nearest(rule) = *self.world.rule.family()
        {
            let shard = &self.shards[tiles.shard];
            let variant = self.gpu.tuning().variant;
            let dead_edges = self.world.edges() == Edges::Dead;

            let kernel = Kernel::Step { variant, rule, dead_edges, skip };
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
            let listing = jobs::ListWork { turn, counter: self.sleep.counter };
            let lister = Launch::new(Kernel::ListWork, shard.own, &listing, 1)
                .writing(&self.sleep.work_list)
                .with_data(&shard.due);
            let launch = if skip {
                launch.listed_by(&lister, QUAD_BYTES * u64::from(listing.counter))
            } else {
                launch
            };
            self.batcher.queue_some(&launch, &mut tiles.groups)?;
            pass.tiles.pop_front_if(|tiles| tiles.groups.is_empty());
        }
        Ok(())
    }

    /// Queues some of a margin's workgroups, for the pass of this turn.
    fn queue_margin(&mut self, margin: &mut Margin, turn: u32) -> Result<(), EngineError> {
        let shard = &self.shards[margin.shard];
        let source = &self.shards[margin.source];
        // A shard that is its own source is read through the binding that is written.
        let readable = if margin.shard == margin.source { &source.back } else { &source.front };
        let words = self.layout.group_words();
        let launch = match margin.fetch {
            Fetch::Straight(job) => {
                Launch::new(Kernel::Ghost, shard.own, &jobs::Ghost { turn, ..job }, 4 * words)
            }
            Fetch::Joined(job) => {
                Launch::new(Kernel::Join, shard.own, &jobs::Join { turn, ..job }, 32 * words)
            }
        };
        let launch =
            launch.on_plane(margin.plane).reading(readable).writing(&shard.front).with_data(&shard.due);
        self.batcher.queue_some(&launch, &mut margin.groups).map(drop)
    }
}
