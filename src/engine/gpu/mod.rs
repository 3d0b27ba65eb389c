//! The GPU engine: one bit a cell, in two sets of storage buffers used ping-pong.

mod adapter;
mod batcher;
mod census;
mod context;
mod jobs;
mod kernel;
mod layout;
mod pass;
mod picture;
#[cfg(test)]
mod tests;
mod transfer;

pub use adapter::{Adapter, list_adapters};
pub use context::{Gpu, Tuning};
pub use kernel::{StripWidth, stepping_shader};
pub use picture::GpuShades;

use super::{Engine, EngineError, Picture, Power, View, Watch, memory};
use crate::life::{Census, Edges, Edit, Pattern, Rect, Soup, World};
use batcher::{Batcher, Launch};
use kernel::Kernel;
use layout::Layout;
use pass::Pass;
use picture::Pyramid;
use std::time::Duration;

/// No adapter has this much, so larger boards are refused without trying.
const MAX_BOARD_BYTES: u128 = 1 << 40;

/// How much of a board one submission copies.
const COPY_BYTES: u64 = 16 << 20;

pub struct GpuEngine {
    gpu: Gpu,
    world: World,
    layout: Layout,
    shards: Vec<Shard>,
    /// The margins to refresh and the tiles to step in a whole pass.
    whole_pass: Pass,
    /// What is left of a pass that ran out of time. It has touched only the back buffers.
    unfinished: Option<(u32, Pass)>,
    /// Whether the back buffers hold the board as it was one pass ago.
    can_retract: bool,
    pyramid: Pyramid,
    batcher: Batcher,
}

/// A rectangle of the board that fits in one binding.
struct Shard {
    /// Its cells, counted from the layout's origin.
    own: Rect,
    front: wgpu::Buffer,
    back: wgpu::Buffer,
}

impl GpuEngine {
    /// An empty board, or a refusal that says how much memory it would need.
    pub fn new(gpu: &Gpu, world: World) -> Result<Self, EngineError> {
        let (size, needed) = (world.area.size(), Self::bytes_for(gpu, &world));
        let refusal = EngineError::Memory { size, needed, available: None };
        if gpu.adapter().power != Power::Discrete {
            memory::ensure_host_has(needed, size)?;
        }
        if needed > MAX_BOARD_BYTES {
            return Err(refusal);
        }
        let layout = Layout::new(world.area, gpu.tuning());
        let shard = |own: Rect| {
            let buffer = || gpu.storage(layout.buffer_bytes(own));
            Some(Shard { own, front: buffer()?, back: buffer()? })
        };
        let shards = layout.shards().map(shard).collect::<Option<Vec<_>>>();
        let (shards, pyramid) =
            shards.and_then(|shards| Some((shards, Pyramid::new(gpu, layout.board)?))).ok_or(refusal)?;
        let mut engine = Self {
            gpu: gpu.clone(),
            world,
            whole_pass: Pass::whole(&layout, &world),
            layout,
            shards,
            unfinished: None,
            can_retract: false,
            pyramid,
            batcher: Batcher::new(gpu)?,
        };
        engine.warm_up()?;
        Ok(engine)
    }

    pub fn bytes_for(gpu: &Gpu, world: &World) -> u128 {
        let layout = Layout::new(world.area, gpu.tuning());
        2 * layout.total_bytes() + Pyramid::bytes_for(layout.board)
    }

    fn step_kernel(&self) -> Kernel {
        Kernel::Step { rule: self.world.rule, dead_edges: self.world.edges() == Edges::Dead }
    }

    /// Notes that cells in `area`, counted from the layout's origin, were changed by hand.
    fn touched(&mut self, area: Rect) {
        self.can_retract = false;
        self.pyramid.outdate(area);
        if let Some((_, pass)) = &mut self.unfinished {
            pass.redo_around(area, &self.whole_pass, &self.layout, &self.world);
        }
    }

    fn swap_buffers(&mut self) {
        self.shards.iter_mut().for_each(|shard| std::mem::swap(&mut shard.front, &mut shard.back));
        self.pyramid.outdate(self.layout.board);
    }
}

impl Engine for GpuEngine {
    fn world(&self) -> &World {
        &self.world
    }

    fn fill(&mut self, soup: Soup, watch: &Watch) -> Result<(), EngineError> {
        self.unfinished = None;
        self.touched(self.layout.board);
        let job = jobs::Soup { origin: self.layout.hash_origin(), keys: soup.keys, level: soup.level };
        let draws = Soup::DENSITY_BITS.saturating_sub(soup.level.trailing_zeros());
        let all_groups = self.shards.iter().map(|shard| u64::from(self.layout.row_groups(shard.own))).sum();
        let mut done = 0;
        for shard in &self.shards {
            let weight = self.layout.group_words() * u64::from(draws + 4);
            let launch = Launch::new(Kernel::Soup, shard.own, &job, weight).writing(&shard.front);
            let mut groups = 0..self.layout.row_groups(shard.own);
            while !groups.is_empty() && watch.check().is_ok() {
                done += u64::from(self.batcher.queue_some(&launch, &mut groups)?);
                watch.report(done, all_groups);
            }
        }
        self.batcher.finish()?;
        watch.check()
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), EngineError> {
        if let Some(area) = edit.cells.bounds().and_then(|bounds| self.layout.localise(bounds)) {
            self.touched(area);
            self.paint(edit)?;
        }
        Ok(())
    }

    fn advance(&mut self, generations: u64, pass: u32, budget: Duration) -> Result<u64, EngineError> {
        self.run_passes(generations, pass, budget)
    }

    fn retract(&mut self) -> bool {
        let possible = std::mem::take(&mut self.can_retract);
        if possible {
            self.swap_buffers();
        }
        possible
    }

    fn census(&mut self) -> Result<Census, EngineError> {
        self.take_census()
    }

    fn read(&mut self, regions: &[Rect]) -> Result<Pattern, EngineError> {
        self.read_regions(regions)
    }

    fn picture(&mut self, view: View) -> Result<Option<Picture>, EngineError> {
        self.layout.localise(view.area).map(|area| self.take_picture(area, view.level)).transpose()
    }

    fn fork(&mut self, watch: &Watch) -> Result<Box<dyn Engine>, EngineError> {
        let copy = Self::new(&self.gpu, self.world)?;
        for (from, to) in self.shards.iter().zip(&copy.shards) {
            for start in (0..from.front.size()).step_by(COPY_BYTES as usize) {
                watch.check()?;
                let length = COPY_BYTES.min(from.front.size() - start);
                self.gpu
                    .submit(|encoder| {
                        encoder.copy_buffer_to_buffer(&from.front, start, &to.front, start, length)
                    })?
                    .wait()?;
            }
        }
        Ok(Box::new(copy))
    }

    fn shards(&self) -> Vec<Rect> {
        self.shards.iter().map(|shard| shard.own.shifted(self.layout.origin)).collect()
    }
}
