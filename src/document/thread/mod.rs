//! The thread that owns a document, and the handle by which everyone else reaches it.
//!
//! The thread does the work that it is sent, in order, and tends the document in between. So neither a
//! slow step nor a shader's compilation ever holds up the window. Work is a closure, and its result comes
//! back through a job of its own, always after the view that shows what it did.

mod group;
mod heap;
mod shutdown;

pub use group::Group;
pub use shutdown::Shutdown;

use super::open::{Outbox, Partner};
use super::recovery::Recovery;
use super::{Controls, Differences, Document, DocumentId, Error, Recipe, Update, Waker};
use crate::base::{Job, Progress, Reporter};
use crate::engine::{Hardware, Setup};
use dashu_int::IBig;
use shutdown::Message;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Instant;

pub struct DocumentHandle {
    id: DocumentId,
    updates: Receiver<Update>,
    /// New hardware overtakes the work that is waiting, which would only fail on the old.
    renewals: Sender<Hardware>,
    shutdown: Shutdown,
    is_hidden: Arc<AtomicBool>,
    wake: Waker,
}

impl DocumentHandle {
    /// Starts a document. The job is the making of its first board: if that is cancelled, the document has
    /// the opening scene, and if it fails, there is no document.
    pub fn open(
        group: &Group,
        mut setup: Setup,
        recipe: Recipe,
        controls: Controls,
        wake: Waker,
    ) -> (Self, Job<Result<(), Error>>) {
        let (messages, inbox) = channel();
        let (outbox, updates) = channel();
        let (renewals, renewed) = channel();
        let (job, reporter) = Job::pair();
        let shutdown = Shutdown::new(messages, wake.clone());
        let is_hidden = Arc::default();
        setup.memory = group.admit(shutdown.clone(), Arc::clone(&is_hidden), setup.memory);
        let id = DocumentId::unused();
        let handle =
            Self { id, updates, renewals, shutdown: shutdown.clone(), is_hidden, wake: wake.clone() };
        std::thread::spawn(move || {
            let live = || {
                shutdown.begin(&reporter.progress);
                let board = match Document::make_board(&setup, recipe, &reporter.progress) {
                    Err(error) if error.is_cancellation() => {
                        Document::make_board(&setup, Recipe::default(), &shutdown.chores)
                    }
                    board => board,
                };
                drop(setup);
                let outbox = Outbox::new(outbox, wake.clone());
                let document = board.map(|board| {
                    Document::new(
                        board,
                        controls,
                        Recovery::in_window(renewed),
                        outbox,
                        shutdown.chores.clone(),
                    )
                });
                let document = document.map_err(|error| reporter.send(Err(error)));
                drop(reporter);
                wake();
                document.map_or(Ok(()), |document| serve(document, &inbox))
            };
            shutdown.end(match catch_unwind(AssertUnwindSafe(live)) {
                Ok(outcome) => outcome.map_err(|error| format!("the last autosave has failed: {error}")),
                Err(_) => {
                    Err("the board's thread has failed; any autosave is kept for the next start".into())
                }
            });
            wake();
        });
        (handle, job)
    }

    pub fn id(&self) -> DocumentId {
        self.id
    }

    pub fn shutdown(&self) -> &Shutdown {
        &self.shutdown
    }

    /// The next thing that the document has published, if there is any.
    pub fn next_update(&self) -> Option<Update> {
        self.updates.try_recv().ok()
    }

    /// For work that is quick and cannot fail.
    pub fn send(&self, work: impl FnOnce(&mut Document) + Send + 'static) {
        self.shutdown.send(Message::Work(Box::new(work)));
    }

    /// For work that has one result.
    pub fn job<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Document, &Progress) -> Result<T, Error> + Send + 'static,
    ) -> Job<Result<T, Error>> {
        job_for(&self.shutdown, self.wake.clone(), work)
    }

    /// For work that the document carries on with by itself, and so keeps the reporter of.
    pub fn lasting_job<T: Send + 'static>(
        &self,
        start: impl FnOnce(&mut Document, Reporter<T>) + Send + 'static,
    ) -> Job<T> {
        lasting_job_for(&self.shutdown, start)
    }

    /// One that is out of sight gives up its part of the GPU's memory when another needs that.
    pub fn set_hidden(&self, is_hidden: bool) {
        if self.is_hidden.swap(is_hidden, Relaxed) && !is_hidden {
            self.send(Document::comes_into_sight);
        }
    }

    /// Has another document keep `offset` generations ahead of this one, and reports how their cells differ.
    pub fn lead(&self, other: &Self, offset: IBig) -> Job<Result<Differences, Error>> {
        let thread = other.shutdown.clone();
        // The leader wakes the window, once it has the result.
        let send = move |errand| {
            job_for(&thread, Arc::new(|| {}), |document, progress| document.follow(errand, progress))
        };
        self.lasting_job(|document, reporter| document.lead(Partner::new(send, offset, reporter)))
    }

    /// Goes over to new hardware, after the old has been lost.
    pub fn renew(&self, hardware: Hardware) {
        drop(self.renewals.send(hardware));
        self.send(Document::look_after_device);
    }
}

fn job_for<T: Send + 'static>(
    thread: &Shutdown,
    wake: Waker,
    work: impl FnOnce(&mut Document, &Progress) -> Result<T, Error> + Send + 'static,
) -> Job<Result<T, Error>> {
    lasting_job_for(thread, move |document, reporter| {
        reporter.send(document.serve(|document| work(document, &reporter.progress)));
        wake();
    })
}

fn lasting_job_for<T: Send + 'static>(
    thread: &Shutdown,
    start: impl FnOnce(&mut Document, Reporter<T>) + Send + 'static,
) -> Job<T> {
    let (job, reporter) = Job::pair();
    let shutdown = thread.clone();
    thread.send(Message::Work(Box::new(move |document| {
        shutdown.begin(&reporter.progress);
        document.look_after_device();
        start(document, reporter);
    })));
    job
}

/// Returns once the document has been closed. An error means that its last autosave has failed.
fn serve(mut document: Document, inbox: &Receiver<Message>) -> Result<(), Error> {
    let mut next_trim = Instant::now();
    loop {
        next_trim = heap::trim_if(next_trim);
        let first = match document.next_work() {
            Some(due) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())).ok(),
            None => inbox.recv().ok(),
        };
        for message in first.into_iter().chain(inbox.try_iter()) {
            match message {
                Message::Work(work) => work(&mut document),
                Message::Close { is_chosen } => return document.close(is_chosen),
            }
        }
        document.tend();
    }
}
