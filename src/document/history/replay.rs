//! Takes a board from one moment to another, by the shortest way.
//!
//! Changes of the present generation are taken back from what they covered. A later moment, or an earlier
//! one within a cycle, is stepped to. For any other the board is made again from the last keyframe before
//! it, and the runs and changes since are replayed. Whatever fails, `now` stays true of the board.

use super::keyframes::Keyframes;
use super::moment::{Link, Moment};
use crate::base::Progress;
use crate::document::files::temporary_copy;
use crate::document::{Board, Error};
use crate::engine::EngineError;
use crate::life::{Cells, Change, Form, Paint, Pattern, Rect, Region, TILE};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A change of more cells than this is undone by replay, and not from a copy of what it covered.
const MOST_KEPT_CELLS: u128 = 1 << 24;

/// A replay of more generations leaves a keyframe this far before its end, for the next step back.
const LAST_KEYFRAME_GAP: u8 = 64;

/// A tree is read a region at a time, so with more tiles than this their bounds are kept as one.
const FEW_TILES: usize = 64;

const SLICE: Duration = Duration::from_millis(20);

/// What would take a change back, if the cells that it covers are few enough to keep.
pub fn inverse_of(change: &Change, board: &mut Board) -> Result<Option<Vec<Change>>, EngineError> {
    let is_tree = board.stepper().is_tree();
    let clear_all = |regions: Vec<Region>| (regions.iter().cloned().map(Change::Clear).collect(), regions);
    let (mut inverse, covered): (Vec<Change>, Vec<Region>) = match change {
        Change::Paint(Cells { origin, form: Form::Tiles(tiles) }, _)
            if !is_tree || tiles.tile_count() <= FEW_TILES =>
        {
            if tiles.tiles().count() as u128 > MOST_KEPT_CELLS / (TILE * TILE) as u128 {
                return Ok(None);
            }
            let squares = || tiles.tiles().map(|((x, y), _)| Rect::new(x, y, TILE, TILE));
            let mask = Cells::at(origin.clone(), Pattern::solid(squares(), 1));
            (
                vec![Change::Paint(mask, Paint::Clear)],
                squares().map(|square| Region::at(origin, square)).collect(),
            )
        }
        Change::Paint(cells, _) => clear_all(cells.extent().bounds.into_iter().collect()),
        Change::Clear(region) | Change::Invert(region) => clear_all(vec![region.clone()]),
        Change::Move(region, transform) => clear_all(vec![region.clone(), transform.region(region)]),
        Change::Rule { .. } | Change::Restate(_) | Change::Step => return Ok(None),
    };
    // A move covers as much again where it lands.
    let most = if matches!(change, Change::Move(..)) { 2 * MOST_KEPT_CELLS } else { MOST_KEPT_CELLS };
    // On a tree the cost follows the distinct nodes, so what is covered may be of any size.
    if covered.iter().map(Region::cell_count).fold(0, u128::saturating_add) > most && !is_tree {
        return Ok(None);
    }
    board.engine().read(&covered, &Progress::default(), &mut |cells| {
        inverse.push(Change::Paint(cells, Paint::Set));
        Ok(())
    })?;
    Ok(Some(inverse))
}

/// A board with the moment that it is at.
pub struct Replay<'a> {
    pub board: &'a mut Board,
    pub now: &'a mut Moment,
    pub keyframes: &'a mut Keyframes,
}

impl Replay<'_> {
    pub fn go_to(mut self, target: &Moment, progress: &Progress) -> Result<(), Error> {
        let generation = &self.now.generation;
        let is_near = |link: &Arc<Link>| link.generation == *generation && link.inverse.is_some();
        let undone = self.now.changes_since(target).filter(|links| links.iter().all(is_near));
        if let Some(links) = undone.filter(|_| target.generation == *generation && !self.board.is_released())
        {
            let mut inverses = links.iter().flat_map(|link| link.inverse.iter().flatten());
            match inverses.try_for_each(|change| self.apply(change)) {
                Ok(()) => {
                    *self.now = target.clone();
                    return Ok(());
                }
                Err(error) if !self.board.is_released() => return Err(error),
                Err(_) => {}
            }
        }
        self.keyframes.collect(SLICE);
        let is_back_in_cycle = target.has_changes_of(self.now)
            && target.generation < self.now.generation
            && self.board.can_reach(&target.generation);
        let is_nearest =
            self.keyframes.before(target).is_none_or(|(frame, _)| frame.generation <= self.now.generation);
        let is_ahead = is_nearest && self.now.leads_to(target) && !self.board.stepper().is_kept_from_tree();
        if !self.board.is_released() && (is_back_in_cycle || is_ahead) {
            return self.replay(target, progress);
        }
        self.rebuild(target, progress)
    }

    /// Makes the board again at a moment, without a look at its engine. The old board stays until the new
    /// one has arrived. If there is no memory for both, it waits in a temporary file meanwhile.
    pub fn rebuild(mut self, target: &Moment, progress: &Progress) -> Result<(), Error> {
        let error = match self.replace_board(target, progress) {
            Err(error) if error.is_out_of_space() => error,
            outcome => return outcome,
        };
        let mut way_back = None;
        if !self.board.is_released() {
            progress.check()?;
            way_back =
                Some(Arc::new(temporary_copy(self.board.subject(), &progress.part()).map_err(|_| error)?));
            self.board.release();
        }
        let outcome = match self.replace_board(target, progress) {
            Err(error) if error.is_out_of_space() && self.keyframes.give_way() => {
                self.replace_board(target, progress)
            }
            outcome => outcome,
        };
        if let Some(plan) = way_back.filter(|_| outcome.is_err()) {
            *self.board = Board::resume(self.board.setup().clone(), plan, false, &Progress::default())?;
        }
        outcome
    }

    fn replace_board(&mut self, target: &Moment, progress: &Progress) -> Result<(), Error> {
        self.keyframes.collect(SLICE);
        let frame = self.keyframes.before(target).map(|(moment, plan)| (moment.clone(), Arc::clone(plan)));
        let (mut now, plan) = frame.unwrap_or_else(|| target.first());
        let is_first = Arc::ptr_eq(&plan, &target.start.plan);
        let setup = self.board.setup().for_replay(plan.world.grid, target.has_had_range());
        let mut board = Board::resume(setup, plan, is_first, progress)?;
        Replay { board: &mut board, now: &mut now, keyframes: self.keyframes }
            .replay_with_keyframe(target, progress)?;
        board.forget_notices();
        board.adopt(self.board.setup(), progress)?;
        *self.board = board;
        *self.now = now.annotated_as(target);
        Ok(())
    }

    fn replay_with_keyframe(&mut self, target: &Moment, progress: &Progress) -> Result<(), Error> {
        if target.generation > &self.now.generation + LAST_KEYFRAME_GAP {
            let start = Instant::now();
            let near_end = target.at(&target.generation - LAST_KEYFRAME_GAP);
            if self.now.leads_to(&near_end) && near_end.leads_to(target) {
                self.replay(&near_end, progress)?;
            }
            if start.elapsed() > 5 * SLICE
                && self.board.stepper().bytes() < u128::from(self.keyframes.most_bytes / 16)
            {
                self.keyframes.take(self.board, self.now);
            }
        }
        self.replay(target, progress)
    }

    fn replay(&mut self, target: &Moment, progress: &Progress) -> Result<(), Error> {
        let first = self.now.generation.clone();
        let forgotten = || Error::Invalid("that is no longer in the history".into());
        let mut changes = target.changes_since(self.now).ok_or_else(forgotten)?;
        loop {
            let stop = changes.last().map_or(&target.generation, |link| &link.generation);
            while self.now.generation != *stop {
                progress.check()?;
                let start = Instant::now();
                let outcome = self.board.approach(stop, SLICE);
                self.now.generation = self.board.generation().clone();
                outcome?;
                self.keyframes.worked(start.elapsed(), self.board, self.now);
                self.board.report_way(&first, &target.generation, progress);
            }
            let Some(link) = changes.pop() else { return Ok(()) };
            self.apply(&link.change)?;
            self.now.past = Some(link);
            self.now.carried = None;
        }
    }

    /// One that fails may have been made in part, so the board is released. On a lost device it is left to the
    /// recovery, which has to see where it was.
    fn apply(&mut self, change: &Change) -> Result<(), Error> {
        let outcome = self.board.change(change, &Progress::default());
        if outcome.is_err() && !self.board.has_lost_its_device() {
            self.board.release();
        }
        outcome
    }
}
