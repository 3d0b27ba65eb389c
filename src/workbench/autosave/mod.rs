//! Keeps a snapshot of the window's board, for the next start after a crash and as a keyframe.

mod slot;

pub use slot::{Leftover, Slot, usual_folder};

use super::board::write_snapshot;
use super::history::{History, Moment, Unsaved};
use super::task::Task;
use super::{Board, Error, Plan, Recipe, Room, Source};
use crate::engine::{Engine, Watch};
use std::path::{Path, PathBuf};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

/// The least time from an edit, and from stepping, to its autosave. A large board waits longer, so
/// that autosaves take no more than one part in so many of the time.
const AFTER_EDITS: (Duration, u32) = (Duration::from_secs(2), 3);
const AFTER_STEPPING: (Duration, u32) = (Duration::from_secs(30), 20);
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
    writing: Option<(Moment, Task<Written>)>,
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
    pub fn adopt(&mut self, leftover: Leftover, history: &History) {
        self.discard();
        (self.slot, self.held) = (Some(leftover.slot), Some(history.now().clone()));
    }

    pub fn discard(&mut self) {
        (self.writing, self.held, self.behind_since) = (None, None, None);
        self.slot.take().into_iter().for_each(Slot::discard);
    }

    /// When `tend` next has something to do.
    pub fn due(&self, history: &History) -> Option<Instant> {
        if self.writing.is_some() {
            return Some(Instant::now() + POLL);
        }
        let has_new_edits = history.unsaved() == Some(Unsaved::Edits)
            && !self.held.as_ref().is_some_and(|held| held.has_changes_of(history.now()));
        let ((least, share), wear) = match has_new_edits && !self.has_failed {
            true => (AFTER_EDITS, Duration::ZERO),
            false => {
                (AFTER_STEPPING, Duration::from_secs_f64(self.file_bytes as f64 / WRITTEN_BYTES_PER_SECOND))
            }
        };
        Some(self.behind_since? + least.max(wear).max(share * self.cost.unwrap_or_default()))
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
                Duration::from_secs_f64(board.engine().bytes() as f64 / BYTES_PER_SECOND)
            });
            let is_due = self.due(history).is_some_and(|due| due <= Instant::now());
            if is_due { self.start(board, history, true) } else { Ok(()) }
        });
        // The runner deals with what is wrong with the engine.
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
        } else if self.held.as_ref().is_some_and(|held| history.is_ahead(held)) {
            self.behind_since = None;
        } else {
            return true;
        }
        false
    }

    /// If it `may_copy`, a thread writes a copy while the board plays on. With no room for a copy, the
    /// board waits.
    fn start(&mut self, board: &mut Board, history: &mut History, may_copy: bool) -> Result<(), Error> {
        let moment = history.now().clone();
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
        match may_copy.then(|| board.engine().fork(&Watch::default()).ok()).flatten() {
            Some(mut copy) => {
                let of = moment.clone();
                let task = Task::start(move |watch, report| report(write(&mut *copy, &of, &path, watch)));
                self.writing = Some((moment, task));
                Ok(())
            }
            None => {
                let written = write(board.engine(), &moment, &path, &Watch::default());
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
        match self.writing.as_ref().map(|(_, task)| task.next_within(patience)) {
            None | Some(Err(RecvTimeoutError::Timeout)) => Ok(()),
            Some(written) => {
                let done = self.writing.take().zip(written.ok());
                done.map_or(Ok(()), |((moment, _), written)| self.finish(moment, written, history))
            }
        }
    }

    fn finish(&mut self, moment: Moment, (plan, cost): Written, history: &mut History) -> Result<(), Error> {
        (self.cost, self.behind_since) = (Some(cost), Some(Instant::now()));
        self.has_failed = matches!(plan, Err(Error::Write { .. }));
        history.keep_on_disk(moment.clone(), plan?);
        let about = self.slot.as_ref().and_then(|slot| slot.file.metadata().ok());
        (self.held, self.file_bytes) = (Some(moment), about.map_or(0, |about| about.len()));
        Ok(())
    }
}

/// Writes the snapshot and opens it again, which also proves it.
fn write(engine: &mut dyn Engine, moment: &Moment, path: &Path, watch: &Watch) -> Written {
    let start = Instant::now();
    let plan =
        write_snapshot(engine, moment.generation, &moment.plan.comments, None, path, watch).and_then(|()| {
            let source =
                Source { name: moment.plan.name.clone(), home: None, ..Source::open(path, None, watch)? };
            Ok(Plan { warnings: moment.plan.warnings.clone(), ..Recipe::of(source).plan(Room::HEADLESS)? })
        });
    (plan, start.elapsed())
}
