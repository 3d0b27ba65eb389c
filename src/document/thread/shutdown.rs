//! Closes a document's thread, which writes a last autosave.
//!
//! Any thread may do so. At a logout the display goes at the same time, and the window's own thread
//! may never get the chance.

use crate::base::Progress;
use crate::document::{Document, Error, Waker};
use parking_lot::{Condvar, Mutex};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

/// How long closing waits for a thread that may be stuck in a read.
const PATIENCE: Duration = Duration::from_secs(5);

/// The same when that thread has a last autosave to write.
const AUTOSAVE_PATIENCE: Duration = Duration::from_secs(80);

/// What a document's thread is sent.
pub enum Message {
    Work(Box<dyn FnOnce(&mut Document) + Send>),
    /// With whether the user has chosen to, and so has had the chance to save.
    Close {
        is_chosen: bool,
    },
}

/// Clones close the same thread.
#[derive(Clone)]
pub struct Shutdown {
    messages: Sender<Message>,
    shared: Arc<(Mutex<Stage>, Condvar)>,
    /// Is cancelled when closing is asked for.
    pub(super) chores: Progress,
    /// Has the window's thread look at `has_ended`.
    wake: Waker,
}

#[derive(Default)]
struct Stage {
    /// Once it has been asked for, whether the user has chosen to close.
    is_chosen: Option<bool>,
    /// The job that the thread is busy with.
    work: Option<Progress>,
    outcome: Option<Result<(), String>>,
}

impl Shutdown {
    pub(super) fn new(messages: Sender<Message>, wake: Waker) -> Self {
        Self { messages, shared: Arc::default(), chores: Progress::default(), wake }
    }

    pub(super) fn send(&self, message: Message) {
        // A thread that has ended has said why.
        drop(self.messages.send(message));
    }

    /// Has the thread give up its work, write the board and end. This does not wait, but a thread that is stuck
    /// counts as ended once `wait` has given up on it.
    pub fn ask_and_insist(&self) {
        self.ask_as(false);
        let shutdown = self.clone();
        drop(std::thread::Builder::new().spawn(move || {
            drop(shutdown.wait());
            (shutdown.wake)();
        }));
    }

    /// A user who has chosen to close has had the chance to save, and needs no autosave.
    pub fn ask_as(&self, is_chosen: bool) {
        let mut stage = self.shared.0.lock();
        if stage.is_chosen.is_none() {
            stage.is_chosen = Some(is_chosen);
            stage.work.iter().chain([&self.chores]).for_each(Progress::cancel);
            drop(self.messages.send(Message::Close { is_chosen }));
        }
    }

    /// Waits for the thread to end. An error means that the board may be lost.
    pub fn wait(&self) -> Result<(), Error> {
        let mut stage = self.shared.0.lock();
        let is_chosen = stage.is_chosen == Some(true);
        let patience = if is_chosen { PATIENCE } else { AUTOSAVE_PATIENCE };
        self.shared.1.wait_while_for(&mut stage, |stage| stage.outcome.is_none(), patience);
        let late = || format!("the last autosave was not done within {} s", patience.as_secs());
        let outcome = stage.outcome.get_or_insert_with(|| if is_chosen { Ok(()) } else { Err(late()) });
        outcome.clone().map_err(Error::System)
    }

    pub fn has_ended(&self) -> bool {
        self.shared.0.lock().outcome.is_some()
    }

    /// For the thread, before work that may be long.
    pub(super) fn begin(&self, work: &Progress) {
        let mut stage = self.shared.0.lock();
        if stage.is_chosen.is_some() {
            work.cancel();
        }
        stage.work = Some(work.clone());
    }

    /// For the thread, as the last thing that it does.
    pub(super) fn end(&self, outcome: Result<(), String>) {
        self.shared.0.lock().outcome = Some(outcome);
        self.shared.1.notify_all();
    }
}
