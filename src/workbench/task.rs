//! Work on a thread of its own, which reports as it goes.

use crate::engine::Watch;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread::JoinHandle;
use std::time::Duration;

/// Dropping it cancels the work and waits for it, since a thread that is still inside a driver
/// when the process ends can crash it.
pub struct Task<T> {
    pub watch: Watch,
    reports: Receiver<T>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce(&Watch, &dyn Fn(T)) + Send + 'static) -> Self {
        let (watch, (sender, reports)) = (Watch::default(), channel());
        let watched = watch.clone();
        let thread = std::thread::spawn(move || work(&watched, &|report| drop(sender.send(report))));
        Self { watch, reports, thread: Some(thread) }
    }

    /// The next report, if it comes in time and the work has not ended.
    pub fn next_within(&self, patience: Duration) -> Result<T, RecvTimeoutError> {
        self.reports.recv_timeout(patience)
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.watch.cancel();
        drop(self.thread.take().map(JoinHandle::join));
    }
}
