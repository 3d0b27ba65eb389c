//! Which bands a pass computes, and on which threads.
//!
//! A pass overwrites the board of a pass ago, and notes where that changes anything. Where nothing
//! within reach has changed, the other side already holds the next result. That needs two passes
//! of the same length in a row, so an edit or a new length wakes its bands for both sides.

use super::far::group_of;
use super::kernel::{Job, Outcome, Source};
use super::program::Program;
use super::scratch::Scratch;
use super::sheet::{Bands, Outline, bands_of, runs};
use super::tiles::Place;
use super::{Cpu, CpuEngine};
use crate::engine::EngineError;
use crate::engine::dense::{LONGEST_PASS, Stride, reach_of_pass};
use crate::life::{Edges, Placement, Rect};
use fearless_simd::dispatch;
use rayon::prelude::*;
use std::time::{Duration, Instant};

/// The tiles that a thread takes at a time.
pub const CHUNK_TILES: usize = 4;

/// Fewer tiles than this are done before another thread could start on them.
pub const FEWEST_SHARED: usize = 24;
/// The same for the slower kernels that work on bytes.
const FEWEST_SHARED_BANDS: u32 = 96;

impl CpuEngine {
    pub(super) fn run_passes(
        &mut self,
        generations: u64,
        stride: Stride,
        budget: Duration,
    ) -> Result<u64, EngineError> {
        let start = Instant::now();
        let stride = stride.on(&self.world);
        let mut done = 0;
        while done < generations {
            let stride = stride.within(generations - done);
            match self.work_on_pass(stride) {
                Ok(finished) => done += u64::from(finished) * u64::from(stride.generations),
                Err(error) => {
                    // Some tile was not woken, so nothing may be assumed. The front is whole.
                    self.stride = None;
                    return if done == 0 { Err(error) } else { Ok(done) };
                }
            }
            if start.elapsed() >= budget {
                break;
            }
        }
        Ok(done)
    }

    /// Does one batch, and returns whether that finished the pass.
    fn work_on_pass(&mut self, stride: Stride) -> Result<bool, EngineError> {
        self.prepare(stride)?;
        self.in_pass = true;
        self.retractable = None;
        let queue = &mut self.tiles.queues[self.front];
        let reach = self.world.rule.reach();
        let mut kept = queue.len().saturating_sub(
            (self.batch_tiles / self.program.effort()).max(FEWEST_SHARED).min(self.batch_tiles),
        );
        if reach > LONGEST_PASS {
            let group = |&slot: &usize| group_of(self.tiles.list[slot].place, reach);
            queue.sort_unstable_by_key(group);
            kept =
                queue.get(kept).map_or(0, |first| queue.partition_point(|slot| group(slot) < group(first)));
        }
        let mut batch = queue.split_off(kept);
        batch.sort_unstable();
        for (slot, outcome) in self.compute(&batch, stride.generations) {
            if stride.skip {
                self.wake_around(slot, &outcome, 1 - self.front)?;
            }
            if self.tiles.life(slot).all == 0 {
                self.emptied.push(slot);
            }
        }
        if self.tiles.queues[self.front].is_empty() {
            self.front = 1 - self.front;
            self.in_pass = false;
            self.retractable = Some(stride.generations);
            self.world.pass(stride.generations.into());
            if stride.skip || !self.world.grid.is_bounded() {
                self.tiles.release(self.emptied.iter().copied());
            }
            self.emptied.clear();
            self.tiles.queues[self.front].sort_unstable();
        }
        Ok(!self.in_pass)
    }

    /// Wakes what the last two passes cannot vouch for.
    fn prepare(&mut self, stride: Stride) -> Result<(), EngineError> {
        let is_new = self.stride.replace(stride) != Some(stride);
        let is_whole = !stride.skip && (is_new || !self.in_pass || !self.edited.is_empty());
        if (is_new && stride.skip) || (is_whole && !self.world.grid.is_bounded()) {
            for slot in self.tiles.within(self.world.area) {
                self.wake_twice(slot, self.tiles.life(slot))?;
                // An empty tile is computed once, to be given up like any other.
                self.tiles.wake(slot, self.front, 1);
            }
        }
        if is_whole {
            self.wake_whole_tiles()?;
        }
        while let Some(&slot) = self.edited.last() {
            self.wake_twice(slot, self.tiles.list[slot].edited)?;
            self.tiles.list[slot].edited = Outline::NONE;
            self.edited.pop();
        }
        Ok(())
    }

    /// Without skipping, every cell of a bounded board is computed, or else of every tile.
    fn wake_whole_tiles(&mut self) -> Result<(), EngineError> {
        let places = self.tiles.lattice.places;
        if self.world.grid.is_bounded() && (self.tiles.slots.len() as u128) < places.size().cells() {
            self.tiles.reserve(places.size().cells())?;
            places.cells().try_for_each(|place| self.tiles.slot(place).map(drop))?;
        }
        for slot in self.tiles.within(self.world.area) {
            self.tiles.wake(slot, self.front, Bands::MAX);
        }
        Ok(())
    }

    fn wake_twice(&mut self, slot: usize, changed: Outline) -> Result<(), EngineError> {
        (0..2).try_for_each(|side| self.wake_around(slot, &Outcome { changed, ..Outcome::NONE }, side))
    }

    /// Wakes all that a change in one tile can reach in a pass.
    fn wake_around(&mut self, slot: usize, outcome: &Outcome, side: usize) -> Result<(), EngineError> {
        if outcome.changed.all == 0 {
            return Ok(());
        }
        let (column, row) = self.tiles.list[slot].place;
        for (across, reach) in outcome.changed.reach().iter().enumerate() {
            for (down, &bands) in reach.iter().enumerate() {
                let place = (column + across as i64 - 1, row + down as i64 - 1);
                if bands != 0 && self.tiles.lattice.places.contains(place) {
                    let slot = outcome.near[3 * down + across].map_or_else(|| self.tiles.slot(place), Ok)?;
                    self.tiles.wake(slot, side, bands);
                }
            }
        }
        if self.world.edges() != Edges::Dead || self.world.rule.reach() > LONGEST_PASS {
            self.wake_afar((column, row), outcome.changed.all, side)?;
        }
        Ok(())
    }

    /// Wakes what the tiles beside a change do not cover: across the joins, and all that a rule of a long reach gets to.
    fn wake_afar(&mut self, place: Place, changed: Bands, side: usize) -> Result<(), EngineError> {
        let lattice = self.tiles.lattice;
        let board = self.world.area;
        let reach = reach_of_pass(&self.world.rule);
        let is_far = reach > LONGEST_PASS.into();
        let tile = lattice.cells_of(place);
        if !is_far && board.encloses(tile.grown(reach)) {
            return Ok(());
        }
        for rows in runs(changed, 0) {
            let rows = Rect { top: tile.top + rows.start, bottom: tile.top + rows.end, ..tile };
            let Some(changed) = rows.intersection(board) else { continue };
            let parts = self.world.seen_through(changed.grown(reach));
            for (part, _) in
                parts.into_iter().filter(|&(_, placement)| is_far || placement != Placement::IDENTITY)
            {
                for place in lattice.places_in(part).cells() {
                    let slot = self.tiles.slot(place)?;
                    let part = lattice.seen_from(place, part);
                    self.tiles.wake(slot, side, bands_of(part.top..part.bottom));
                }
            }
        }
        Ok(())
    }

    /// Steps the due bands of some tiles, whose slots are in ascending order.
    fn compute(&mut self, slots: &[usize], generations: u32) -> Vec<(usize, Outcome)> {
        let [even, odd] = &mut self.tiles.sheets;
        let (sheets, targets) = if self.front == 0 { (even, odd) } else { (odd, even) };
        let mut targets = targets.iter_mut();
        let mut next_slot = 0;
        let job = |&slot: &usize| {
            let target = targets.nth(slot - std::mem::replace(&mut next_slot, slot + 1))?;
            let tile = &mut self.tiles.list[slot];
            let due = std::mem::take(&mut tile.due[self.front]);
            Some(Job { slot, place: tile.place, due, target, outcome: Outcome::NONE })
        };
        let mut jobs: Vec<Job<'_>> = slots.iter().map_while(job).collect();
        let world = &self.world;
        let program = &self.program;
        let lattice = self.tiles.lattice;
        share_out(
            self.cpu,
            &Source { world, program, lattice, slots: &self.tiles.slots, sheets, generations },
            &mut jobs,
        );
        jobs.into_iter().map(|job| (job.slot, job.outcome)).collect()
    }

    /// The cells that the next pass will compute, as far as is known yet.
    pub(super) fn due_areas(&self) -> Vec<Rect> {
        let whole = self.stride.is_some_and(|stride| !stride.skip);
        let areas = self.tiles.slots.iter().flat_map(|(&place, &slot)| {
            let tile = &self.tiles.list[slot];
            let cells = self.tiles.lattice.cells_of(place);
            let bands = match self.stride {
                _ if whole => Bands::MAX,
                Some(_) => tile.due[0] | tile.due[1] | tile.edited.all,
                None => self.tiles.life(slot).all,
            };
            runs(bands, 0).map(move |rows| Rect {
                top: cells.top + rows.start,
                bottom: cells.top + rows.end,
                ..cells
            })
        });
        areas.filter_map(|area| area.intersection(self.world.area)).collect()
    }
}

fn share_out(cpu: Cpu, source: &Source<'_>, jobs: &mut [Job<'_>]) {
    let scratch = || Scratch::new(source.world.rule.planes());
    let reach = source.world.rule.reach();
    if let (Program::Bytes(kernel), true) = (source.program, reach > LONGEST_PASS) {
        jobs.sort_unstable_by_key(|job| group_of(job.place, reach));
        let groups = jobs
            .par_chunk_by_mut(|first, second| group_of(first.place, reach) == group_of(second.place, reach));
        return groups.for_each_init(scratch, |scratch, jobs| {
            dispatch!(cpu.level, simd => source.step_group(simd, &**kernel, jobs, scratch));
        });
    }
    let step = |scratch: &mut Scratch, jobs: &mut [Job<'_>]| {
        dispatch!(cpu.level, simd => for job in jobs {
            source.step(simd, job, scratch);
        });
    };
    if matches!(source.program, Program::Bytes(_))
        && jobs.iter().map(|job| job.due.count_ones()).sum::<u32>() >= FEWEST_SHARED_BANDS
    {
        jobs.par_chunks_mut(1).for_each_init(scratch, step);
    } else if jobs.len() >= FEWEST_SHARED {
        jobs.par_chunks_mut(CHUNK_TILES).for_each_init(scratch, step);
    } else if !jobs.is_empty() {
        step(&mut scratch(), jobs);
    }
}
