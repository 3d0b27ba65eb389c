//! Undo and rewind.
//!
//! The history keeps no old boards, only `moment`s, and any of those is made again exactly by `replay`
//! from one of the `keyframes`. `steps` bounds the memory that this takes, and `saves` knows which moments
//! are in files. `History` has to be told of everything that happens to the board.

mod keyframes;
mod ledger;
mod moment;
mod replay;
mod saves;
mod steps;
#[cfg(test)]
mod tests;

pub use moment::{Carried, Moment, RuleChanges};

use super::{Board, Course, Error, Notice, OwnFile, Plan};
use crate::base::{Progress, short_name_of};
use crate::engine::{Memory, Setup};
use crate::formats::{Comments, Provenance};
use crate::life::{Cells, Change, Form, Region};
use dashu_int::UBig;
use keyframes::Keyframes;
use replay::{Replay, inverse_of};
use saves::Saves;
use std::sync::Arc;
use std::time::Duration;
use steps::Steps;

/// This much stepping is worth a question before it is thrown away.
const LONG_RUN: Duration = Duration::from_secs(600);

/// The most memory that a history takes, in bytes.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub keyframes: u64,
    pub undo: u64,
}

impl Allowance {
    /// Beside a board that may take this much.
    pub fn within(memory: &Memory) -> Self {
        let limit = memory.limit().unwrap_or(u64::MAX);
        Self { keyframes: (limit / 2).min(1 << 30), undo: (limit / 2).clamp(16 << 20, 256 << 20) }
    }
}

/// What would be lost with the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsaved {
    Edits,
    Run(Duration),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    Undo,
    Redo,
    /// The first generation, with what was drawn on it.
    Start,
    StepBack,
    Generation(UBig),
}

/// What the window shows of a history.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Timeline {
    pub first: UBig,
    pub last: UBig,
    pub can_undo: bool,
    pub can_redo: bool,
    pub keyframe_bytes: u64,
    pub most_keyframe_bytes: u64,
    pub unsaved: Option<Unsaved>,
    pub notes: Arc<Comments>,
    /// These two are of the way to the present.
    pub provenance: Provenance,
    pub rule_changes: RuleChanges,
}

pub struct History {
    /// Where the board is.
    now: Moment,
    /// The end of the timeline. Going back leaves it where it is.
    furthest: Moment,
    steps: Steps,
    /// Whether what happens next is a step of its own for undo.
    is_marked: bool,
    /// Whether the last thing was a move along the timeline, of which a whole drag is one step.
    is_scrubbing: bool,
    keyframes: Keyframes,
    saves: Saves,
    /// The stepping since the board was opened or saved.
    unsaved_work: Duration,
    notice: Option<Notice>,
}

impl History {
    pub fn new(board: &Board, allowance: Allowance) -> Self {
        let steps = Steps::new(allowance.undo);
        let now = Moment::start_of(board.plan(), &steps.ledger);
        Self {
            furthest: now.clone(),
            now,
            steps,
            is_marked: true,
            is_scrubbing: false,
            keyframes: Keyframes::new(allowance.keyframes),
            saves: Saves::default(),
            unsaved_work: Duration::ZERO,
            notice: None,
        }
    }

    /// That of the present board's start.
    pub fn plan(&self) -> &Arc<Plan> {
        &self.now.start.plan
    }

    pub fn now(&self) -> &Moment {
        &self.now
    }

    pub fn timeline(&self) -> Timeline {
        Timeline {
            first: self.now.first().0.generation,
            last: self.furthest.generation.clone(),
            can_undo: !self.steps.undo.is_empty(),
            can_redo: !self.steps.redo.is_empty(),
            keyframe_bytes: self.keyframes.bytes(),
            most_keyframe_bytes: self.keyframes.most_bytes,
            unsaved: self.unsaved(),
            notes: Arc::clone(&self.now.notes),
            provenance: self.provenance(),
            rule_changes: self.now.rule_changes(),
        }
    }

    /// Whether the present board can be made again.
    pub fn provenance(&self) -> Provenance {
        if self.now.is_edited() { Provenance::Edited } else { self.plan().about.provenance.clone() }
    }

    /// The way to the present and beyond, from the first moment.
    pub fn whole_course(&self, setup: &Setup) -> Course {
        Self::course_between(self.now.first(), &self.now, setup)
    }

    /// The same from the last keyframe that is at this generation or before it.
    pub fn course_from(&self, generation: UBig, setup: &Setup) -> Course {
        Self::course_between(self.keyframe_before(&self.now.at(generation)), &self.now, setup)
    }

    /// The way to a moment from the last keyframe before it.
    pub fn course_to(&self, end: &Moment, setup: &Setup) -> Course {
        Self::course_between(self.keyframe_before(end), end, setup)
    }

    fn keyframe_before(&self, moment: &Moment) -> (Moment, Arc<Plan>) {
        let frame = self.keyframes.before(moment).map(|(moment, plan)| (moment.clone(), Arc::clone(plan)));
        frame.unwrap_or_else(|| moment.first())
    }

    fn course_between((start, plan): (Moment, Arc<Plan>), end: &Moment, setup: &Setup) -> Course {
        let links = end.changes_since(&start).unwrap_or_default();
        let changes = links.iter().rev().map(|link| (link.generation.clone(), link.change.clone())).collect();
        Course { setup: setup.for_replay(plan.world.grid, end.has_had_range()), plan, changes }
    }

    pub fn take_notice(&mut self) -> Option<Notice> {
        self.notice.take().or_else(|| self.steps.failure.take().map(Notice::HistoryNotShortened))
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
        let is_plain_scene = end.start.plan.about.is_scene && end.past.is_none();
        let is_in_a_file =
            self.saves.generation_with(end).is_some_and(|saved| saved == end.generation || is_plain_scene);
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
    pub fn own_file(&self) -> Option<&OwnFile> {
        self.saves.file(&self.now.start).or(self.plan().about.file.as_ref())
    }

    pub fn name(&self) -> String {
        self.saves
            .file(&self.now.start)
            .map_or_else(|| self.plan().about.name.clone(), |file| short_name_of(&file.path))
    }

    /// Takes note that the board has been saved. A file that lacks anything of it does not count as a save.
    pub fn set_own_file(&mut self, file: OwnFile, is_whole: bool) {
        // What the old file held may have been written over.
        if is_whole || self.own_file().is_some_and(|old| old.path == file.path) {
            self.set_saved(is_whole);
        }
        self.saves.set_file(&self.now.start, file);
    }

    /// Takes an autosave as a keyframe.
    pub fn keep_on_disk(&mut self, moment: Moment, plan: Plan) {
        self.keyframes.on_disk = Some((moment, Arc::new(plan)));
    }

    /// Does `work`. If memory is short, the keyframes give way and it is done once more.
    pub fn retrying_without_keyframes<T>(
        &mut self,
        mut work: impl FnMut() -> Result<T, Error>,
    ) -> Result<T, Error> {
        match work() {
            Err(error) if error.is_out_of_space() && self.keyframes.give_way() => work(),
            outcome => outcome,
        }
    }

    /// Gives the board other notes, as a step of its own.
    pub fn set_notes(&mut self, notes: Comments) {
        if *self.now.notes != notes {
            self.mark();
            self.arrive(Moment { notes: Arc::new(notes), ..self.now.clone() });
            self.mark();
        }
    }

    pub fn note_selection(&mut self, selection: Option<&Region>) {
        self.now.selection = selection.cloned().map(Arc::new);
    }

    pub fn note_carried(&mut self, carried: Carried) {
        self.now.carried = Some(Arc::new(carried));
    }

    /// Ends a step of undo.
    pub fn mark(&mut self) {
        self.is_marked = true;
        self.is_scrubbing = false;
    }

    /// Takes note that another board has taken the place of the last.
    pub fn replaced(&mut self, board: &Board) {
        self.mark();
        self.arrive(Moment::start_of(board.plan(), &self.steps.ledger));
        self.mark();
        self.unsaved_work = Duration::ZERO;
        self.steps.forget_failure();
        self.keyframes.turn_to_new_board();
        // Those of earlier boards would not count against the new one's limit.
        if board.setup().memory.limit().is_some() {
            self.keyframes.give_way();
        }
    }

    /// Takes note that the board may have advanced, in this much time.
    pub fn advanced(&mut self, board: &mut Board, took: Duration) {
        if *board.generation() != self.now.generation {
            self.arrive(Moment { generation: board.generation().clone(), ..self.now.clone() });
        }
        self.unsaved_work += took;
        self.keyframes.worked(took, board, &self.now);
    }

    /// Makes a change. One that fails or is cancelled leaves the board as it was, or else on a lost device,
    /// from which the recovery brings it back so.
    pub fn change(&mut self, board: &mut Board, change: Change, progress: &Progress) -> Result<(), Error> {
        if self.is_marked && self.steps.cut_if_due(board, &self.now, &progress.part()) {
            let first = self.now.first().0;
            self.keyframes.retain(|moment| !moment.is_of_board_of(&first) || first.leads_to(moment));
            self.notice = Some(Notice::HistoryShortened(first.generation));
        }
        progress.check()?;
        let inverse = inverse_of(&change, board)?;
        let is_atomic = board.stepper().is_tree()
            || matches!(
                change,
                Change::Paint(Cells { form: Form::Tiles(_), .. }, _)
                    | Change::Rule { .. }
                    | Change::Restate(_)
            );
        let mut may_retry = true;
        while let Err(error) = board.change(&change, progress) {
            if !is_atomic && !board.has_lost_its_device() {
                self.restore(board, &Progress::default())?;
            }
            if !(error.is_out_of_space() && std::mem::take(&mut may_retry) && self.keyframes.give_way()) {
                return Err(error);
            }
        }
        self.arrive(self.now.after(change, inverse, &self.steps.ledger));
        Ok(())
    }

    /// Makes the board again as it is now, without a look at its engine.
    pub fn restore(&mut self, board: &mut Board, progress: &Progress) -> Result<(), Error> {
        let wanted = self.now.clone();
        // Whatever it holds must not pass for the present board, even if this fails.
        board.release();
        Replay { board, now: &mut self.now, keyframes: &mut self.keyframes }.rebuild(&wanted, progress)
    }

    /// Takes back the end of a run, as if it had stopped at this generation.
    pub fn stop_at(&mut self, board: &mut Board, generation: UBig, progress: &Progress) -> Result<(), Error> {
        let was_at_end = self.now.generation == self.furthest.generation;
        self.go_to(board, &self.now.at(generation), progress)?;
        if was_at_end {
            self.furthest = self.now.clone();
        }
        Ok(())
    }

    /// Takes the board somewhere in its history. If that fails, it is still at some moment of it.
    pub fn travel(&mut self, board: &mut Board, to: &Destination, progress: &Progress) -> Result<(), Error> {
        let from = self.now.clone();
        let target = match to {
            Destination::Undo => self.steps.undo.back().cloned(),
            Destination::Redo => self.steps.redo.last().cloned(),
            Destination::Start => Some(from.at(UBig::ZERO)),
            Destination::StepBack => (!from.generation.is_zero()).then(|| from.at(&from.generation - 1u8)),
            Destination::Generation(generation) => Some(self.furthest.at(generation.clone())),
        };
        let Some(target) = target else { return Ok(()) };
        let outcome = self.go_to(board, &target, progress);
        let has_moved = !(from.has_changes_of(&self.now) && from.generation == self.now.generation);
        if *to == Destination::Undo
            && self.now.changes_since(&from).is_none()
            && (outcome.is_ok() || !from.is_of_board_of(&self.now))
        {
            // A change that is undone is no longer ahead on the timeline.
            self.furthest = self.now.clone();
        }
        let Steps { undo, redo, .. } = &mut self.steps;
        match to {
            Destination::Undo if outcome.is_ok() => redo.extend(undo.pop_back().map(|_| from)),
            Destination::Redo if outcome.is_ok() => undo.extend(redo.pop().map(|_| from)),
            Destination::Generation(_) if self.is_scrubbing => {}
            _ if has_moved => {
                undo.push_back(from);
                redo.clear();
            }
            _ => {}
        }
        self.is_scrubbing = matches!(to, Destination::Generation(_)) && (has_moved || self.is_scrubbing);
        self.is_marked = true;
        self.settle_at(self.now.clone());
        outcome
    }

    fn go_to(&mut self, board: &mut Board, target: &Moment, progress: &Progress) -> Result<(), Error> {
        let had_cells = !board.is_released();
        let outcome =
            Replay { board, now: &mut self.now, keyframes: &mut self.keyframes }.go_to(target, progress);
        if had_cells && board.is_released() {
            self.restore(board, &Progress::default())?;
        }
        outcome.map(|()| self.now = self.now.annotated_as(target))
    }

    /// Moves on to a moment that the user has brought about.
    fn arrive(&mut self, moment: Moment) {
        let is_new_step = std::mem::take(&mut self.is_marked);
        if is_new_step {
            self.steps.undo.push_back(self.now.clone());
        }
        self.steps.redo.clear();
        self.settle_at(moment);
        if is_new_step && self.steps.holds_too_much(&self.furthest) {
            // Keyframes would keep the boards and the changes of dropped steps alive.
            self.keyframes.retain(|frame| frame.leads_to(&self.furthest));
            self.steps.drop_oldest(&self.furthest);
        }
    }

    fn settle_at(&mut self, moment: Moment) {
        if !moment.leads_to(&self.furthest) {
            self.furthest = moment.clone();
        }
        self.furthest.notes = Arc::clone(&moment.notes);
        self.now = moment;
    }
}
