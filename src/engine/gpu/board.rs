//! A board on the device: its buffers, and the `Dense` operations on them.
//!
//! Each shard has a front buffer that holds its cells, and a back buffer that a pass writes. Everything is
//! allocated when the board is made, so a board that exists can always be stepped. The longer operations
//! are in files of their own: `pass`, `transfer`, `gather`, `tally`, `picture` and `wake`.

use super::batcher::{Batcher, Launch};
use super::layout::Layout;
use super::loaded_rule::LoadedRule;
use super::pyramid::Pyramid;
use super::schedule::Pass;
use super::sleep::{Sleep, due_bytes};
use super::{Buffer, Gpu, Kernel, jobs};
use crate::base::Progress;
use crate::engine::dense::{Dense, Flat, Stride};
use crate::engine::{Claim, EngineError, Memory, NearView, Picture, Shortage, ensure_host_has};
use crate::life::{Edges, Paint, Pattern, Placement, Rect, Rule, Size, Soup, Tally, World};
use std::time::Duration;

/// No adapter has this much, so larger boards are refused without trying.
const MAX_BOARD_BYTES: u64 = 1 << 40;

/// How much of a board one submission copies.
const COPY_BYTES: u64 = 16 << 20;

/// What a board has to leave of a real GPU's memory. Uploads, the window's too, go through staging buffers
/// that wgpu allocates as it needs them, and if it cannot, it gives the device up. An upload of ours has at most 9 MiB.
const HEADROOM_BYTES: u64 = 128 << 20;

/// Smaller boards, such as those of the self-check, are not worth that allocation.
const SMALL_BOARD_BYTES: u128 = 4 << 20;

pub struct GpuEngine {
    pub(super) gpu: Gpu,
    pub(super) world: World,
    pub(super) layout: Layout,
    pub(super) shards: Vec<Shard>,
    /// The margins to refresh and the tiles to step in a whole pass.
    pub(super) whole_pass: Pass,
    /// What is left of a pass that ran out of time. It has touched only the back buffers.
    pub(super) unfinished: Option<Pass>,
    pub(super) sleep: Sleep,
    /// The length of the last pass, if the back buffers hold the board as it was before it.
    pub(super) retractable: Option<u32>,
    pub(super) pyramid: Pyramid,
    pub(super) batcher: Batcher,
    /// For a rule whose kernels go a cell at a time: its table, and the buffer that they work in.
    pub(super) by_cells: Option<(LoadedRule, Buffer)>,
    claim: Claim,
}

/// A rectangle of the board that fits in one binding.
pub(super) struct Shard {
    /// Its cells, counted from the layout's origin.
    pub(super) own: Rect,
    pub(super) front: Buffer,
    pub(super) back: Buffer,
    /// The bands to compute, as `wake.wgsl` lays them out.
    pub(super) due: Buffer,
}

fn bytes_of(layout: &Layout) -> u128 {
    2 * layout.total_bytes() + Pyramid::bytes_for(layout.board)
}

impl GpuEngine {
    /// An empty board, or a refusal that says how much memory it would need.
    pub fn new(gpu: &Gpu, world: World, memory: &Memory) -> Result<Self, EngineError> {
        Self::allocate(&gpu.suited_to(&world.rule), LoadedRule::new(gpu, &world.rule)?, world, memory)
    }

    /// The same with the strips that `gpu` is tuned to, whatever the rule.
    fn allocate(
        gpu: &Gpu,
        rule: Option<LoadedRule>,
        world: World,
        memory: &Memory,
    ) -> Result<Self, EngineError> {
        let size = world.area.size();
        let layout = Layout::new(world.area, world.rule.planes(), gpu.tuning());
        let work_bytes = rule.as_ref().map_or(0, |rule| rule.work_bytes(&layout));
        let needed = bytes_of(&layout) + u128::from(work_bytes);
        let refusal = EngineError::Memory { size: Some(size), needed, shortage: Shortage::Adapter };
        let claim = memory.claim(needed).map_err(|error| error.of_board(size))?;
        if !gpu.adapter().minds_own_memory() {
            ensure_host_has(needed, 0).map_err(|error| error.of_board(size))?;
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
        let shard = |own: Rect| {
            let buffer = || gpu.storage(layout.buffer_bytes(own));
            Some(Shard { own, front: buffer()?, back: buffer()?, due: gpu.storage(due_bytes(&layout, own))? })
        };
        let allocate = || {
            #[cfg(test)]
            gpu.faults().has_room_for(needed).then_some(())?;
            // It is held while the board is allocated, so that the board never takes the last of the memory.
            let _headroom = match gpu.adapter().is_software() || needed < SMALL_BOARD_BYTES {
                true => None,
                false => Some(gpu.scratch(HEADROOM_BYTES).ok()?),
            };
            let shards = layout.shards().map(shard).collect::<Option<Vec<_>>>()?;
            let work = if rule.is_some() { Some(gpu.storage(work_bytes)?) } else { None };
            Some((shards, Pyramid::new(gpu, layout.board)?, work))
        };
        let mut parts = allocate();
        while parts.is_none() && gpu.check().is_ok() && memory.make_room_on_gpu() {
            gpu.free_dropped_buffers()?;
            parts = allocate();
        }
        gpu.check()?;
        let (shards, pyramid, work) = parts.ok_or(refusal)?;
        Ok(Self {
            gpu: gpu.clone(),
            whole_pass: Pass::whole(&layout, &world, rule.as_ref().map(|rule| &*rule.tables)),
            by_cells: rule.zip(work),
            world,
            layout,
            shards,
            unfinished: None,
            sleep: Sleep::new(gpu, &layout)?,
            retractable: None,
            pyramid,
            batcher: Batcher::new(gpu)?,
            claim,
        })
    }

    pub fn bytes_for(gpu: &Gpu, world: &World) -> u128 {
        bytes_of(&Layout::new(world.area, world.rule.planes(), gpu.suited_to(&world.rule).tuning()))
    }

    /// About the side of the largest square board under Life that there is memory for now. An adapter
    /// with memory of its own can only be asked by filling that for a moment.
    pub fn largest_side(gpu: &Gpu) -> u64 {
        let fits = |&side: &u64| {
            let world = World::bounded(Rule::LIFE, Size::square(side), Edges::Torus);
            match gpu.adapter().minds_own_memory() {
                true => Self::new(gpu, world, &Memory::default()).is_ok(),
                false => {
                    let needed = Self::bytes_for(gpu, &world);
                    needed <= MAX_BOARD_BYTES.into() && ensure_host_has(needed, 0).is_ok()
                }
            }
        };
        let sides = (10..).flat_map(|power| [2 << power, 3 << power]);
        sides.take_while(fits).last().unwrap_or(0)
    }

    /// Outdates all that was known about an area, in Golly's coordinates, whose cells are about to change.
    pub(super) fn note_edit(&mut self, area: Rect) -> Result<(), EngineError> {
        let Some(area) = area.intersection(self.world.area).and_then(|area| self.layout.localise(area))
        else {
            return Ok(());
        };
        self.retractable = None;
        self.pyramid.outdate(area);
        if let Some(pass) = &mut self.unfinished {
            pass.redo_around(area, &self.whole_pass, &self.layout, &self.world);
        }
        if self.sleep.stride.is_some_and(|stride| stride.skip) { self.wake(area) } else { Ok(()) }
    }

    /// Goes forth or back by a pass.
    pub(super) fn swap_buffers(&mut self, generations: u32) {
        self.world.pass(generations.into());
        self.shards.iter_mut().for_each(|shard| std::mem::swap(&mut shard.front, &mut shard.back));
        self.pyramid.outdate(self.layout.board);
    }
}

impl Dense for GpuEngine {
    fn world(&self) -> &World {
        &self.world
    }

    fn fill(&mut self, soup: Soup, area: Rect, progress: &Progress) -> Result<(), EngineError> {
        self.sleep.stride = None;
        self.retractable = None;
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
                while !groups.is_empty() && progress.check().is_ok() {
                    done += u64::from(self.batcher.queue_some(&launch, &mut groups)?);
                    progress.report(done, shard_groups * self.layout.planes as u64);
                }
            }
        }
        self.batcher.finish()?;
        Ok(progress.check()?)
    }

    fn paint(&mut self, cells: &Pattern, paint: Paint) -> Result<(), EngineError> {
        let Some(bounds) = cells.bounds() else { return Ok(()) };
        self.note_edit(bounds)?;
        self.upload(cells, paint)
    }

    fn paint_area(&mut self, area: Rect, paint: Paint, progress: &Progress) -> Result<(), EngineError> {
        self.clear_or_flip(area, paint, progress)
    }

    fn move_area(
        &mut self,
        area: Rect,
        placement: Placement,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        self.move_within(area, placement, progress)
    }

    fn set_rule(&mut self, rule: Rule, is_odd: bool) -> Result<(), EngineError> {
        if rule != self.world.rule {
            self.batcher.forget_speeds();
        }
        self.world.rule = rule;
        self.world.is_odd = is_odd;
        self.sleep.stride = None;
        self.retractable = None;
        Ok(())
    }

    fn advance(&mut self, generations: u64, stride: Stride, budget: Duration) -> Result<u64, EngineError> {
        self.run_passes(generations, stride, budget)
    }

    fn stride_for(&self, wanted: Stride) -> Stride {
        if self.by_cells.is_some() { Stride { generations: 1, ..wanted } } else { wanted.on(&self.world) }
    }

    fn retract(&mut self) -> bool {
        let Some(generations) = self.retractable.take() else { return false };
        self.sleep.stride = None;
        self.swap_buffers(generations);
        true
    }

    fn tally(&mut self) -> Result<Tally, EngineError> {
        self.take_tally()
    }

    fn count(&mut self) -> Result<Tally, EngineError> {
        self.tally_of(0, self.layout.board)
    }

    fn read(&mut self, regions: &[Rect]) -> Result<Pattern, EngineError> {
        self.read_regions(regions)
    }

    fn picture(&mut self, view: NearView) -> Result<Option<Picture>, EngineError> {
        self.layout.localise(view.area).map(|area| self.take_picture(area, view.level)).transpose()
    }

    fn awake(&mut self) -> Result<Vec<Rect>, EngineError> {
        self.due_areas()
    }

    fn fork(&mut self, progress: &Progress) -> Result<Box<dyn Dense>, EngineError> {
        Ok(Box::new(self.copy(progress)?))
    }

    fn shards(&self) -> Vec<Rect> {
        self.shards.iter().map(|shard| shard.own.shifted(self.layout.origin)).collect()
    }

    fn bytes(&self) -> u128 {
        self.claim.bytes()
    }
}

impl Flat for GpuEngine {
    fn blank(&self, area: Rect) -> Result<Self, EngineError> {
        let rule = self.by_cells.as_ref().map(|(rule, _)| rule.clone());
        let mut blank =
            Self::allocate(&self.gpu, rule, World { area, ..self.world.clone() }, self.claim.memory())?;
        blank.batcher.take_speeds_of(&self.batcher);
        Ok(blank)
    }

    fn copy(&mut self, progress: &Progress) -> Result<Self, EngineError> {
        let copy = self.blank(self.world.area)?;
        for (from, to) in self.shards.iter().zip(&copy.shards) {
            for start in (0..from.front.size()).step_by(COPY_BYTES as usize) {
                progress.check()?;
                let length = COPY_BYTES.min(from.front.size() - start);
                self.gpu.copy(&from.front, &to.front, start, length)?;
            }
        }
        Ok(copy)
    }

    fn lay(
        &mut self,
        from: &mut Self,
        area: Rect,
        placement: Placement,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        self.lay_from(from, area, placement, progress)
    }

    fn bounds_in(&mut self, area: Rect) -> Result<Option<Rect>, EngineError> {
        self.layout.localise(area).map_or(Ok(None), |area| Ok(self.tally_of(0, area)?.bounds))
    }
}
