//! Closes the board's thread, which writes a last autosave.
//!
//! Any thread may do so. At a logout the display goes at the same time, and the window's own thread
//! may never get the chance.

use super::runner::Command;
use super::{Error, Waker};
use crate::engine::Watch;
use parking_lot::{Condvar, Mutex};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

/// How long closing waits for a thread that may be stuck in a read.
const PATIENCE: Duration = Duration::from_secs(5);
/// The same when that thread has a last autosave to write.
const AUTOSAVE_PATIENCE: Duration = Duration::from_secs(80);

/// Clones close the same thread.
#[derive(Clone)]
pub struct Closer {
    commands: Sender<Command>,
    shared: Arc<(Mutex<Progress>, Condvar)>,
    /// Has the window's thread look at `has_ended`.
    wake: Waker,
}

#[derive(Default)]
struct Progress {
    /// Once it has been asked for, whether the user has chosen to close.
    is_chosen: Option<bool>,
    /// What the thread is busy with.
    work: Option<Watch>,
    outcome: Option<Result<(), String>>,
}

impl Closer {
    pub(super) fn new(commands: Sender<Command>, wake: Waker) -> Self {
        Self { commands, shared: Arc::default(), wake }
    }

    /// Has the thread give up its work, write the board and end. This does not wait.
    pub fn ask(&self) {
        self.ask_as(false);
    }

    /// The same, but a thread that is stuck counts as ended once `wait` has given up on it.
    pub fn ask_and_insist(&self) {
        self.ask();
        let closer = self.clone();
        drop(std::thread::Builder::new().spawn(move || {
            drop(closer.wait());
            (closer.wake)();
        }));
    }

    /// A user who has chosen to close has had the chance to save, and needs no autosave.
    pub(super) fn ask_as(&self, is_chosen: bool) {
        let mut progress = self.shared.0.lock();
        if progress.is_chosen.is_none() {
            progress.is_chosen = Some(is_chosen);
            progress.work.iter().for_each(Watch::cancel);
            drop(self.commands.send(Command::Quit { is_chosen }));
        }
    }

    /// Waits for the thread to end. An error means that the board may be lost.
    pub fn wait(&self) -> Result<(), Error> {
        let mut progress = self.shared.0.lock();
        let is_chosen = progress.is_chosen == Some(true);
        let patience = if is_chosen { PATIENCE } else { AUTOSAVE_PATIENCE };
        self.shared.1.wait_while_for(&mut progress, |progress| progress.outcome.is_none(), patience);
        let late = || format!("the last autosave was not done within {} s", patience.as_secs());
        let outcome = progress.outcome.get_or_insert_with(|| if is_chosen { Ok(()) } else { Err(late()) });
        outcome.clone().map_err(Error::Machine)
    }

    pub(super) fn is_asked(&self) -> bool {
        self.shared.0.lock().is_chosen.is_some()
    }

    pub(super) fn has_ended(&self) -> bool {
        self.shared.0.lock().outcome.is_some()
    }

    /// For the thread, before work that may be long.
    pub(super) fn begin(&self, work: &Watch) {
        let mut progress = self.shared.0.lock();
        if progress.is_chosen.is_some() {
            work.cancel();
        }
        progress.work = Some(work.clone());
    }

    /// For the thread, as the last thing that it does.
    pub(super) fn end(&self, outcome: Result<(), String>) {
        self.shared.0.lock().outcome = Some(outcome);
        self.shared.1.notify_all();
    }
}
