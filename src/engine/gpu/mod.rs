//! The GPU engine: one bit a cell and plane, in two sets of storage buffers used ping-pong.

mod adapter;
mod baseline;
mod batcher;
mod census;
mod context;
#[cfg(test)]
mod faults;
mod jobs;
mod kernel;
mod layout;
mod margins;
mod pass;
mod picture;
mod pipeline_cache;
mod readback;
mod rule_text;
mod shield;
mod soundness;
mod straight;
mod submission;
#[cfg(test)]
mod tests;
mod transfer;
mod tuner;
mod turn;
mod wake;

pub use adapter::{Adapter, Candidate, computing_candidates, first_that_serves};
pub use baseline::time_baseline;
pub use context::{Gpu, RESET_TIME, Tuning};
pub use kernel::Variant;
pub use picture::GpuShades;
pub use shield::{hush_shielded_panics, shielded};
pub use soundness::{CHECKED_GENERATIONS, CHECKED_SIZE, sound};
pub use tuner::{Tuned, remembered_variant, speed_of, tune};

use super::{Engine, EngineError, MemoryLimit, Picture, Shortage, Stride, View, Watch, memory};
use crate::life::{Census, Edges, Edit, Pattern, Rect, Rule, Size, Soup, World};
use batcher::{Batcher, Launch};
use etcetera::BaseStrategy;
use kernel::{Kernel, StripWidth};
use layout::Layout;
use pass::Pass;
use picture::Pyramid;
use std::path::PathBuf;
use std::time::Duration;
use turn::Buffer;
use wake::Sleep;

/// No adapter has this much, so larger boards are refused without trying.
const MAX_BOARD_BYTES: u64 = 1 << 40;

/// How much of a board one submission copies.
const COPY_BYTES: u64 = 16 << 20;

/// What a board has to leave of a real GPU's memory. Uploads, the window's too, go through staging buffers
/// that wgpu allocates as it needs them, and if it cannot, it gives the device up. An upload of ours has at most 9 MiB.
const HEADROOM_BYTES: u64 = 128 << 20;

/// Smaller boards, such as those of the self-check, are not worth that allocation.
const TRIFLING_BYTES: u128 = 4 << 20;

/// Where the choice of kernel and the compiled kernels are kept.
fn cache_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("cellarium"))
}

pub struct GpuEngine {
    gpu: Gpu,
    world: World,
    layout: Layout,
    shards: Vec<Shard>,
    /// The margins to refresh and the tiles to step in a whole pass.
    whole_pass: Pass,
    /// What is left of a pass that ran out of time. It has touched only the back buffers.
    unfinished: Option<Pass>,
    sleep: Sleep,
    /// The length of the last pass, if the back buffers hold the board as it was before it.
    retractable: Option<u32>,
    pyramid: Pyramid,
    batcher: Batcher,
}

/// A rectangle of the board that fits in one binding.
struct Shard {
    /// Its cells, counted from the layout's origin.
    own: Rect,
    front: Buffer,
    back: Buffer,
    /// The bands to compute, as `wake.wgsl` lays them out.
    due: Buffer,
}

impl GpuEngine {
    /// An empty board, or a refusal that says how much memory it would need.
    pub fn new(gpu: &Gpu, world: World, limit: MemoryLimit) -> Result<Self, EngineError> {
        let gpu = &gpu.suited_to(world.rule);
        let (size, needed) = (world.area.size(), Self::bytes_for(gpu, &world));
        let refusal = EngineError::Memory { size: Some(size), needed, shortage: Shortage::Adapter };
        limit.allow(needed).map_err(|error| error.of_board(size))?;
        if !gpu.adapter().minds_own_memory() {
            memory::ensure_host_has(needed, 0).map_err(|error| error.of_board(size))?;
        }
        if needed > MAX_BOARD_BYTES.into() {
            return Err(EngineError::Memory {
                size: Some(size),
                needed,
                shortage: Shortage::Limit(MAX_BOARD_BYTES),
            });
        } else if !Size::square(Size::MAX_SIDE).holds(size) {
            return Err(EngineError::TooLongForGpu(size));
        }
        let layout = Layout::new(world.area, world.rule.planes(), gpu.tuning());
        let shard = |own: Rect| {
            let buffer = || gpu.storage(layout.buffer_bytes(own));
            Some(Shard {
                own,
                front: buffer()?,
                back: buffer()?,
                due: gpu.storage(wake::due_bytes(&layout, own))?,
            })
        };
        let allocate = || {
            // It is held while the board is allocated, so that the board never takes the last of the memory.
            let _headroom = match gpu.adapter().is_software() || needed < TRIFLING_BYTES {
                true => None,
                false => Some(gpu.scratch(HEADROOM_BYTES).ok()?),
            };
            let shards = layout.shards().map(shard).collect::<Option<Vec<_>>>()?;
            Some((shards, Pyramid::new(gpu, layout.board)?))
        };
        let parts = allocate();
        gpu.check()?;
        let (shards, pyramid) = parts.ok_or(refusal)?;
        Ok(Self {
            gpu: gpu.clone(),
            world,
            whole_pass: Pass::whole(&layout, &world),
            layout,
            shards,
            unfinished: None,
            sleep: Sleep::new(gpu, &layout)?,
            retractable: None,
            pyramid,
            batcher: Batcher::new(gpu)?,
        })
    }

    pub fn bytes_for(gpu: &Gpu, world: &World) -> u128 {
        let layout = Layout::new(world.area, world.rule.planes(), gpu.suited_to(world.rule).tuning());
        2 * layout.total_bytes() + Pyramid::bytes_for(layout.board)
    }

    /// About the side of the largest square board under Life that there is memory for now. An adapter
    /// with memory of its own can only be asked by filling that for a moment.
    pub fn largest_side(gpu: &Gpu) -> u64 {
        let fits = |&side: &u64| {
            let world = World::bounded(Rule::LIFE, Size::square(side), Edges::Torus);
            match gpu.adapter().minds_own_memory() {
                true => Self::new(gpu, world, MemoryLimit::default()).is_ok(),
                false => {
                    let needed = Self::bytes_for(gpu, &world);
                    needed <= MAX_BOARD_BYTES.into() && memory::ensure_host_has(needed, 0).is_ok()
                }
            }
        };
        let sides = (10..).flat_map(|power| [2 << power, 3 << power]);
        sides.take_while(fits).last().unwrap_or(0)
    }

    /// Goes forth or back by a pass.
    fn swap_buffers(&mut self, generations: u32) {
        self.world.pass(generations.into());
        self.shards.iter_mut().for_each(|shard| std::mem::swap(&mut shard.front, &mut shard.back));
        self.pyramid.outdate(self.layout.board);
    }
}

impl Engine for GpuEngine {
    fn world(&self) -> &World {
        &self.world
    }

    fn fill(&mut self, soup: Soup, area: Rect, watch: &Watch) -> Result<(), EngineError> {
        (self.sleep.stride, self.retractable) = (None, None);
        self.pyramid.outdate(self.layout.board);
        let area = self.layout.localise(area).map(Into::into).unwrap_or_default();
        let job = jobs::Soup { area, origin: self.layout.hash_origin(), keys: soup.keys, level: soup.level };
        let shard_groups: u64 =
            self.shards.iter().map(|shard| u64::from(self.layout.row_groups(shard.own))).sum();
        let mut done = 0;
        for plane in 0..self.layout.planes {
            let job = if plane == 0 { job } else { jobs::Soup::default() };
            let draws = Soup::DENSITY_BITS.saturating_sub(job.level.trailing_zeros());
            let weight = self.layout.group_words() * u64::from(draws + 4);
            for shard in &self.shards {
                let launch =
                    Launch::new(Kernel::Soup, shard.own, &job, weight).on_plane(plane).writing(&shard.front);
                let mut groups = 0..self.layout.row_groups(shard.own);
                while !groups.is_empty() && watch.check().is_ok() {
                    done += u64::from(self.batcher.queue_some(&launch, &mut groups)?);
                    watch.report(done, shard_groups * self.layout.planes as u64);
                }
            }
        }
        self.batcher.finish()?;
        watch.check()
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), EngineError> {
        if let Some(area) = edit.cells.bounds().and_then(|bounds| self.layout.localise(bounds)) {
            self.retractable = None;
            self.pyramid.outdate(area);
            if let Some(pass) = &mut self.unfinished {
                pass.redo_around(area, &self.whole_pass, &self.layout, &self.world);
            }
            if self.sleep.stride.is_some_and(|stride| stride.skip) {
                self.rouse(area)?;
            }
            self.paint(edit)?;
        }
        Ok(())
    }

    fn set_rule(&mut self, rule: Rule, is_odd: bool) {
        if rule != self.world.rule {
            self.batcher.forget_speeds();
        }
        (self.world.rule, self.world.is_odd, self.sleep.stride, self.retractable) =
            (rule, is_odd, None, None);
    }

    fn advance(&mut self, generations: u64, stride: Stride, budget: Duration) -> Result<u64, EngineError> {
        self.run_passes(generations, stride, budget)
    }

    fn retract(&mut self) -> bool {
        let Some(generations) = self.retractable.take() else { return false };
        self.sleep.stride = None;
        self.swap_buffers(generations);
        true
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

    fn awake(&mut self) -> Result<Vec<Rect>, EngineError> {
        self.due_areas()
    }

    fn fork(&mut self, watch: &Watch) -> Result<Box<dyn Engine>, EngineError> {
        let copy = Self::new(&self.gpu, self.world, MemoryLimit::default())?;
        for (from, to) in self.shards.iter().zip(&copy.shards) {
            for start in (0..from.front.size()).step_by(COPY_BYTES as usize) {
                watch.check()?;
                let length = COPY_BYTES.min(from.front.size() - start);
                self.gpu.copy(&from.front, &to.front, start, length)?;
            }
        }
        Ok(Box::new(copy))
    }

    fn shards(&self) -> Vec<Rect> {
        self.shards.iter().map(|shard| shard.own.shifted(self.layout.origin)).collect()
    }

    fn bytes(&self) -> u128 {
        Self::bytes_for(&self.gpu, &self.world)
    }
}
