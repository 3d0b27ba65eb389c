//! Keeps a snapshot of a document's board, for the next start after a crash and as a keyframe.
//!
//! It is written soon after an edit, and seldom during a run, and only while the board is ahead of every
//! file. Each is read back before it counts. `slot` is where it is kept.

mod slot;

pub use slot::{Orphan, Slot, usual_folder};

use super::files::Subject;
use super::history::{History, Moment, Unsaved};
use super::{Board, Course, Error, Plan, Source};
use crate::base::{Budget, Job, Poll, Progress};
use crate::engine::Engine;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// From an edit, and from stepping, to its autosave.
const AFTER_EDITS: Budget = Budget::new(3, Duration::from_secs(2));
const AFTER_STEPPING: Budget = Budget::new(20, Duration::from_secs(30));
/// What the first autosave is taken to cost, by the engine's memory.
const BYTES_PER_SECOND: f64 = 3e8;
/// A board that runs all night wears the disk no faster than this.
const WRITTEN_BYTES_PER_SECOND: f64 = 2e6;
const POLL: Duration = Duration::from_millis(50);

type Written = (Result<Plan, Error>, Duration);

pub struct Autosave {
    folder: PathBuf,
    slot: Option<Slot>,
    /// What the slot holds.
    held: Option<Moment>,
    writing: Option<(Moment, Job<Written>)>,
    /// Since when the board has been ahead of the slot.
    behind_since: Option<Instant>,
    cost: Option<Duration>,
    file_bytes: u64,
    has_failed: bool,
}

impl Autosave {
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            slot: None,
            held: None,
            writing: None,
            behind_since: None,
            cost: None,
            file_bytes: 0,
            has_failed: false,
        }
    }

    /// Goes on in the slot that the board has just been recovered from.
    pub fn adopt(&mut self, orphan: Orphan, history: &History) {
        self.discard();
        self.slot = Some(orphan.slot);
        self.held = Some(history.now().clone());
    }

    pub fn discard(&mut self) {
        self.writing = None;
        self.held = None;
        self.behind_since = None;
        self.slot.take().into_iter().for_each(Slot::discard);
    }

    /// When `tend` next has something to do.
    pub fn due(&self, history: &History) -> Option<Instant> {
        if self.writing.is_some() {
            return Some(Instant::now() + POLL);
        }
        let has_new_edits = history.unsaved() == Some(Unsaved::Edits)
            && !self
                .held
                .as_ref()
                .is_some_and(|held| held.has_changes_of(history.now()) && held.notes == history.now().notes);
        let (budget, wear) = match has_new_edits && !self.has_failed {
            true => (AFTER_EDITS, Duration::ZERO),
            false => {
                (AFTER_STEPPING, Duration::from_secs_f64(self.file_bytes as f64 / WRITTEN_BYTES_PER_SECOND))
            }
        };
        Some(self.behind_since? + budget.pause_after(self.cost.unwrap_or_default()).max(wear))
    }

    /// Starts an autosave if one is due. An error is the first of a row of failures.
    pub fn tend(&mut self, board: &mut Board, history: &mut History) -> Result<(), Error> {
        let had_failed = self.has_failed;
        let outcome = self.collect(history, Duration::ZERO).and_then(|()| {
            if !self.is_behind(history) || self.writing.is_some() {
                return Ok(());
            }
            self.behind_since.get_or_insert_with(Instant::now);
            self.cost.get_or_insert_with(|| {
                Duration::from_secs_f64(board.stepper().bytes() as f64 / BYTES_PER_SECOND)
            });
            let is_due = self.due(history).is_some_and(|due| due <= Instant::now());
            if is_due { self.start(board, history, true) } else { Ok(()) }
        });
        // The document deals with what is wrong with the engine.
        outcome.or_else(
            |error| if had_failed || matches!(error, Error::Engine(_)) { Ok(()) } else { Err(error) },
        )
    }

    /// Brings the autosave up to date before the program ends.
    pub fn write_last(&mut self, board: &mut Board, history: &mut History) -> Result<(), Error> {
        // If the one under way fails, the next try tells why.
        drop(self.collect(history, Duration::MAX));
        if self.is_behind(history) { self.start(board, history, false) } else { Ok(()) }
    }

    /// Whether the board is ahead of the slot. An autosave that is no longer needed is dropped.
    fn is_behind(&mut self, history: &History) -> bool {
        if !history.is_worth_keeping() {
            self.discard();
            self.cost = None;
        } else if self
            .held
            .as_ref()
            .is_some_and(|held| history.is_ahead(held) && held.notes == history.now().notes)
        {
            self.behind_since = None;
        } else {
            return true;
        }
        false
    }

    /// If it `may_copy`, a thread writes a copy while the board plays on. With no room for a copy, the
    /// board waits.
    fn start(&mut self, board: &mut Board, history: &mut History, may_copy: bool) -> Result<(), Error> {
        // One that lies ahead on the timeline stays, and only gets the new notes.
        let ahead = self.held.as_ref().filter(|held| history.is_ahead(held) && !held.leads_to(history.now()));
        let course = ahead.map(|held| history.course_to(held, board.setup()));
        let moment = ahead.unwrap_or(history.now()).annotated_as(history.now());
        let path = match self.named_slot(&history.name()) {
            Ok(path) => path,
            Err(cause) => {
                return self.finish(
                    moment,
                    (Err(Error::writing(&self.folder, cause)), Duration::ZERO),
                    history,
                );
            }
        };
        if let Some(course) = course {
            let of = moment.clone();
            self.writing = Some((
                moment,
                Job::spawn(move |reporter| {
                    reporter.send(write_again(course, &of, &path, &reporter.progress))
                }),
            ));
            return if may_copy { Ok(()) } else { self.collect(history, Duration::MAX) };
        }
        match may_copy.then(|| board.spare_copy()).flatten() {
            Some(mut copy) => {
                let of = moment.clone();
                let job = Job::spawn(move |reporter| {
                    reporter.send(write(&mut *copy, &of, &path, &reporter.progress))
                });
                self.writing = Some((moment, job));
                Ok(())
            }
            None => {
                let written = write(board.engine(), &moment, &path, &Progress::default());
                self.finish(moment, written, history)
            }
        }
    }

    fn named_slot(&mut self, name: &str) -> std::io::Result<PathBuf> {
        let slot = match &mut self.slot {
            Some(slot) => slot,
            none => none.insert(Slot::new(&self.folder)?),
        };
        slot.set_name(name).map(|()| slot.file.clone())
    }

    fn collect(&mut self, history: &mut History, patience: Duration) -> Result<(), Error> {
        match self.writing.as_ref().map(|(_, job)| job.wait(patience)) {
            None | Some(Poll::Working) => Ok(()),
            Some(Poll::Result(written)) => {
                self.writing.take().map_or(Ok(()), |(moment, _)| self.finish(moment, written, history))
            }
            Some(Poll::Ended) => {
                self.writing = None;
                Ok(())
            }
        }
    }

    fn finish(&mut self, moment: Moment, (plan, cost): Written, history: &mut History) -> Result<(), Error> {
        self.cost = Some(cost);
        self.behind_since = Some(Instant::now());
        self.has_failed = matches!(plan, Err(Error::Write { .. }));
        history.keep_on_disk(moment.clone(), plan?);
        let about = self.slot.as_ref().and_then(|slot| slot.file.metadata().ok());
        self.held = Some(moment);
        self.file_bytes = about.map_or(0, |about| about.len());
        Ok(())
    }
}

/// The same of a moment that the board is not at.
fn write_again(course: Course, moment: &Moment, path: &Path, progress: &Progress) -> Written {
    let rerun = course
        .start(progress)
        .and_then(|mut rerun| rerun.go_to(&moment.generation, progress).map(|()| rerun));
    rerun.map_or_else(
        |error| (Err(error), Duration::ZERO),
        |mut rerun| write(rerun.board.engine(), moment, path, progress),
    )
}

/// Writes the snapshot and opens it again, which also proves it.
fn write(engine: &mut dyn Engine, moment: &Moment, path: &Path, progress: &Progress) -> Written {
    let start = Instant::now();
    let mut subject = Subject {
        engine,
        generation: &moment.generation,
        about: &moment.start.plan.about,
        comments: &moment.notes,
        is_edited: moment.is_edited(),
    };
    let written =
        subject.write_snapshot(None, path, progress).and_then(|()| Source::open(path, None, progress));
    let plan = written.map(|source| subject.plan_of(source.file));
    (plan, start.elapsed())
}
