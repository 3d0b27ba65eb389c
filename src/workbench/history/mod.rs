//! Undo and rewind. Any earlier board is made again exactly, from a keyframe or the start, by
//! replaying the runs and the changes since.

mod keyframes;
mod moment;
mod saves;
#[cfg(test)]
mod tests;

pub use keyframes::BUDGET;
pub use moment::Moment;

use super::board::{Change, Fill};
use super::error::short_name_of;
use super::{Board, Error, Home, Setup};
use crate::engine::Watch;
use crate::life::{Edit, Paint, Rect, TILE};
use keyframes::Keyframes;
use moment::Link;
use saves::Saves;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

const MOST_UNDONE: usize = 1000;
/// Undo forgets the boards before these many, since each keeps the cells that it started with.
const MOST_BOARDS: usize = 8;
/// A change of more cells than this is undone by replay, and not from a copy of what it covered.
const MOST_KEPT_CELLS: u128 = 1 << 24;
/// A replay of more generations leaves a keyframe this far before its end, for the next step back.
const FOOTHOLD: u128 = 64;
const SLICE: Duration = Duration::from_millis(20);
/// This much stepping is worth a question before it is thrown away.
const LONG_RUN: Duration = Duration::from_secs(600);

/// What would be lost with the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsaved {
    Edits,
    Run(Duration),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Undo,
    Redo,
    /// The first generation, with what was drawn on it.
    Start,
    StepBack,
    Generation(u128),
}

/// What the window shows of a history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timeline {
    pub first: u128,
    pub last: u128,
    pub can_undo: bool,
    pub can_redo: bool,
    pub keyframe_bytes: u64,
    pub unsaved: Option<Unsaved>,
}

pub struct History {
    /// Where the board is.
    now: Moment,
    /// The end of the timeline. Going back leaves it where it is.
    furthest: Moment,
    undo: VecDeque<Moment>,
    redo: Vec<Moment>,
    /// Whether what happens next is a step of its own for undo.
    is_marked: bool,
    /// Whether the last thing was a move along the timeline, of which a whole drag is one step.
    is_scrubbing: bool,
    keyframes: Keyframes,
    saves: Saves,
    /// The stepping since the board was opened or saved.
    unsaved_work: Duration,
}

impl History {
    pub fn new(board: &Board, budget: u64) -> Self {
        let now = Moment::start_of(board.plan());
        Self {
            furthest: now.clone(),
            now,
            undo: VecDeque::new(),
            redo: Vec::new(),
            is_marked: true,
            is_scrubbing: false,
            keyframes: Keyframes::new(budget),
            saves: Saves::default(),
            unsaved_work: Duration::ZERO,
        }
    }

    pub fn plan(&self) -> &Arc<super::Plan> {
        &self.now.plan
    }

    pub fn timeline(&self) -> Timeline {
        Timeline {
            first: self.now.plan.generation,
            last: self.furthest.generation,
            can_undo: !self.undo.is_empty(),
            can_redo: !self.redo.is_empty(),
            keyframe_bytes: self.keyframes.bytes(),
            unsaved: self.unsaved(),
        }
    }

    pub fn now(&self) -> &Moment {
        &self.now
    }

    /// What lies ahead on the timeline counts too, unless the user has chosen to save the present.
    pub fn unsaved(&self) -> Option<Unsaved> {
        match self.saves.generation_with(&self.furthest) {
            _ if !self.is_worth_keeping() => None,
            None => Some(Unsaved::Edits),
            Some(_) => (self.unsaved_work >= LONG_RUN).then_some(Unsaved::Run(self.unsaved_work)),
        }
    }

    /// Whether the board has been edited or stepped since it was in a file. The opening scene may run.
    pub fn is_worth_keeping(&self) -> bool {
        let end = &self.furthest;
        let is_in_a_file = self
            .saves
            .generation_with(end)
            .is_some_and(|saved| saved == end.generation || (end.plan.is_scene && end.past.is_none()));
        !is_in_a_file && !self.saves.was_at([&self.now, end])
    }

    /// Whether a moment is the present, or lies ahead on the timeline.
    pub fn is_ahead(&self, moment: &Moment) -> bool {
        self.now.leads_to(moment) && moment.leads_to(&self.furthest)
    }

    /// Takes note that the board is in a file as it is now, or else that not even its start is.
    pub fn set_saved(&mut self, is_saved: bool) {
        self.saves.note([&self.now, &self.furthest], is_saved);
        if self.furthest.generation == self.now.generation {
            self.unsaved_work = Duration::ZERO;
        }
    }

    /// The file that the board was last saved to, or else read from.
    pub fn home(&self) -> Option<&Home> {
        self.saves.home(self.plan()).or(self.plan().home.as_ref())
    }

    pub fn name(&self) -> String {
        self.saves
            .home(self.plan())
            .map_or_else(|| self.plan().name.clone(), |home| short_name_of(&home.path))
    }

    /// Takes note that the board has been saved. A file that lacks anything of it does not count as a save.
    pub fn move_home(&mut self, home: Home, is_whole: bool) {
        // What the old file held may have been written over.
        if is_whole || self.home().is_some_and(|old| old.path == home.path) {
            self.set_saved(is_whole);
        }
        self.saves.move_home(&self.now.plan, home);
    }

    /// Takes back the end of a run, as if it had stopped at this generation.
    pub fn stop_at(&mut self, board: &mut Board, generation: u128, watch: &Watch) -> Result<(), Error> {
        let was_at_end = self.now.generation == self.furthest.generation;
        self.go_to(board, &self.now.at(generation), watch)?;
        if was_at_end {
            self.furthest = self.now.clone();
        }
        Ok(())
    }

    /// Takes an autosave as a keyframe.
    pub fn keep_on_disk(&mut self, moment: Moment, plan: super::Plan) {
        self.keyframes.on_disk = Some((moment, Arc::new(plan)));
    }

    /// Makes the board again as it is now, without a look at its engine.
    pub fn restore(&mut self, board: &mut Board, watch: &Watch) -> Result<(), Error> {
        self.keyframes.collect(SLICE);
        self.rebuild(board, &self.now.clone(), watch)
    }

    /// Ends a step of undo.
    pub fn mark(&mut self) {
        (self.is_marked, self.is_scrubbing) = (true, false);
    }

    /// Moves on to a moment that the user has brought about.
    fn arrive(&mut self, moment: Moment) {
        if std::mem::take(&mut self.is_marked) {
            self.undo.push_back(self.now.clone());
            self.undo.drain(..self.undo.len().saturating_sub(MOST_UNDONE));
        }
        self.redo.clear();
        self.settle_at(moment);
    }

    fn settle_at(&mut self, moment: Moment) {
        if !moment.leads_to(&self.furthest) {
            self.furthest = moment.clone();
        }
        self.now = moment;
    }

    /// Takes note that another board has taken the place of the last.
    pub fn replaced(&mut self, board: &Board) {
        self.mark();
        self.arrive(Moment::start_of(board.plan()));
        self.mark();

        self.unsaved_work = Duration::ZERO;
        let boards = |undo: &mut VecDeque<Moment>| {
            undo.make_contiguous().chunk_by(|a, b| Arc::ptr_eq(&a.plan, &b.plan)).count()
        };
        while boards(&mut self.undo) > MOST_BOARDS {
            self.undo.pop_front();
        }
        self.keyframes.turn_to_new_board(&self.undo);
    }

    /// Takes note that the board may have advanced, in this much time.
    pub fn advanced(&mut self, board: &mut Board, took: Duration) {
        if board.generation() != self.now.generation {
            self.arrive(Moment { generation: board.generation(), ..self.now.clone() });
        }
        self.unsaved_work += took;
        self.keyframes.worked(took, board, &self.now);
    }

    /// Makes a change. One that fails or is cancelled leaves the board as it was.
    pub fn change(&mut self, board: &mut Board, change: Change, watch: &Watch) -> Result<(), Error> {
        let covered: Option<Vec<Rect>> = match &change {
            Change::Edit(edit) => {
                Some(edit.cells.tiles().map(|((x, y), _)| Rect::new(x, y, TILE, TILE)).collect())
            }
            Change::Area(area, _) => Some(vec![*area]),
            Change::Move(..) | Change::Rule(_) => None,
        };
        let covered = covered
            .filter(|areas| areas.iter().map(|area| area.size().cells()).sum::<u128>() <= MOST_KEPT_CELLS);
        let before =
            covered.map(|areas| board.engine().read(&areas).map(|cells| (areas, cells))).transpose()?;
        if let Err(error) = board.change(&change, watch) {
            if matches!(change, Change::Area(..) | Change::Move(..)) && !matches!(error, Error::Invalid(_)) {
                self.restore(board, &Watch::default())?;
            }
            return Err(error);
        }
        let link = Link { generation: self.now.generation, change, before, previous: self.now.past.clone() };
        self.arrive(Moment { past: Some(Arc::new(link)), ..self.now.clone() });
        Ok(())
    }

    /// Takes the board somewhere in its history. If that fails, it is still at some moment of it.
    pub fn travel(&mut self, board: &mut Board, to: Destination, watch: &Watch) -> Result<(), Error> {
        let (from, redo) = (self.now.clone(), self.redo.last().cloned());
        let target = match to {
            Destination::Undo => self.undo.back().cloned(),
            Destination::Redo => redo,
            Destination::Start => Some(from.at(0)),
            Destination::StepBack => from.generation.checked_sub(1).map(|before| from.at(before)),
            Destination::Generation(generation) => Some(self.furthest.at(generation)),
        };
        let Some(target) = target else { return Ok(()) };
        let outcome = self.go_to(board, &target, watch);
        let has_moved = !(from.leads_to(&self.now) && self.now.leads_to(&from));
        if to == Destination::Undo && self.now.changes_since(&from).is_none() {
            // A change that is undone is no longer ahead on the timeline.
            self.furthest = self.now.clone();
        }
        match to {
            Destination::Undo if outcome.is_ok() => self.redo.extend(self.undo.pop_back().map(|_| from)),
            Destination::Redo if outcome.is_ok() => self.undo.extend(self.redo.pop().map(|_| from)),
            Destination::Generation(_) if self.is_scrubbing => {}
            _ if has_moved => {
                self.undo.push_back(from);
                self.redo.clear();
            }
            _ => {}
        }
        self.is_scrubbing = matches!(to, Destination::Generation(_)) && (has_moved || self.is_scrubbing);
        self.is_marked = true;
        self.settle_at(self.now.clone());
        outcome
    }

    fn go_to(&mut self, board: &mut Board, target: &Moment, watch: &Watch) -> Result<(), Error> {
        // Changes in this generation are taken back from what they covered.
        let is_near = |link: &Arc<Link>| link.generation == self.now.generation && link.before.is_some();
        let undone = self.now.changes_since(target).filter(|links| links.iter().all(is_near));
        if let Some(links) = undone.filter(|_| target.generation == self.now.generation) {
            for (areas, cells) in links.iter().filter_map(|link| link.before.as_ref()) {
                let clear = match areas[..] {
                    [area] => Change::Area(area, Fill::Clear),
                    _ => Change::Edit(Edit {
                        cells: crate::life::Pattern::solid(areas.iter().copied(), 1),
                        paint: Paint::Clear,
                    }),
                };
                board.change(&clear, &Watch::default())?;
                board.change(
                    &Change::Edit(Edit { cells: cells.clone(), paint: Paint::Set }),
                    &Watch::default(),
                )?;
            }
            self.now = target.clone();
            return Ok(());
        }
        self.keyframes.collect(SLICE);
        let is_in_cycle = target.changes_since(&self.now).is_some_and(|links| links.is_empty())
            && board.can_reach(target.generation);
        let is_nearest =
            self.keyframes.before(target).is_none_or(|(frame, _)| frame.generation <= self.now.generation);
        if (is_in_cycle && target.generation < self.now.generation)
            || (is_nearest && self.now.leads_to(target))
        {
            let mut now = self.now.clone();
            let outcome = self.replay(board, &mut now, target, watch);
            self.now = now;
            return outcome;
        }
        self.rebuild(board, target, watch)
    }

    /// Replaces the board, but only once the new one has arrived.
    fn rebuild(&mut self, board: &mut Board, target: &Moment, watch: &Watch) -> Result<(), Error> {
        let frame = self.keyframes.before(target).map(|(moment, plan)| (moment.clone(), Arc::clone(plan)));
        let is_first = frame.is_none();
        let (mut now, plan) =
            frame.unwrap_or_else(|| (Moment::start_of(&target.plan), Arc::clone(&target.plan)));
        let mut new = Board::resume(Setup { skip: true, ..board.setup().clone() }, plan, is_first, watch)?;
        let (start, foothold) = (Instant::now(), target.generation.saturating_sub(FOOTHOLD));
        if foothold > now.generation {
            self.replay(&mut new, &mut now, &target.at(foothold), watch)?;
            if start.elapsed() > 5 * SLICE && new.engine().bytes() < u128::from(BUDGET / 16) {
                self.keyframes.take(&mut new, &now);
            }
        }
        self.replay(&mut new, &mut now, target, watch)?;
        new.set_skipping(board.setup().skip);
        new.forget_notices();
        (*board, self.now) = (new, now);
        Ok(())
    }

    /// Takes a board from `now` to `target`, and keeps `now` true on the way.
    fn replay(
        &mut self,
        board: &mut Board,
        now: &mut Moment,
        target: &Moment,
        watch: &Watch,
    ) -> Result<(), Error> {
        let (first, mut changes) = (now.generation, target.changes_since(now).unwrap_or_default());
        let distance = |to: u128| to.saturating_sub(first).try_into().unwrap_or(u64::MAX);
        loop {
            let stop = changes.last().map_or(target.generation, |link| link.generation);
            while now.generation != stop {
                watch.check()?;
                let start = Instant::now();
                let outcome = board.approach(stop, SLICE);
                now.generation = board.generation();
                outcome?;
                self.keyframes.worked(start.elapsed(), board, now);
                watch.report(distance(now.generation), distance(target.generation));
            }
            let Some(link) = changes.pop() else { return Ok(()) };
            board.change(&link.change, &Watch::default())?;
            now.past = Some(link);
        }
    }
}
