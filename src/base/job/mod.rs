//! The one form of background work: an id, progress, cancelling, and results.
//!
//! A `Job` is held by whoever waits for the work, and a `Reporter` by whoever does it. Each job has
//! a channel of its own, so a result can reach no other. The work runs on a new thread (`Job::spawn`)
//! or is queued for one that exists (`Job::pair`), and it has ended when its reporter is dropped.
//! Dropping the job cancels the work.

mod forecast;
mod progress;

pub use forecast::Forecast;
pub use progress::{Cancelled, Progress};

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// No two jobs of a process have the same, and a later job has a greater one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct JobId(u64);

/// What there is to see of a job, whatever its result is. Clones are of the same job.
#[derive(Clone, Debug)]
pub struct JobStatus {
    pub id: JobId,
    pub started: Instant,
    pub progress: Progress,
}

pub struct Job<T> {
    status: JobStatus,
    results: Receiver<T>,
    /// It is waited for on a drop, since a thread that is inside a driver when the process ends can crash it.
    thread: Option<JoinHandle<()>>,
}

/// The working end of a job. It may report more than once, as a result grows.
pub struct Reporter<T> {
    pub progress: Progress,
    results: Sender<T>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Poll<T> {
    Result(T),
    Working,
    /// It has ended, and all of its results have been taken.
    Ended,
}

impl<T: Send + 'static> Job<T> {
    /// A job that is done by whoever is given the reporter.
    pub fn pair() -> (Self, Reporter<T>) {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let (sender, results) = channel();
        let id = JobId(NEXT_ID.fetch_add(1, Relaxed));
        let status = JobStatus { id, started: Instant::now(), progress: Progress::default() };
        let reporter = Reporter { progress: status.progress.clone(), results: sender };
        (Self { status, results, thread: None }, reporter)
    }

    /// If the system grants no thread, the job ends with no result.
    pub fn spawn(work: impl FnOnce(Reporter<T>) + Send + 'static) -> Self {
        let (mut job, reporter) = Self::pair();
        job.thread = std::thread::Builder::new().spawn(move || work(reporter)).ok();
        job
    }

    /// Lets a drop return without waiting for the thread.
    pub fn detached(mut self) -> Self {
        self.thread = None;
        self
    }

    pub fn status(&self) -> &JobStatus {
        &self.status
    }

    pub fn started(&self) -> Instant {
        self.status.started
    }

    pub fn progress(&self) -> &Progress {
        &self.status.progress
    }

    pub fn cancel(&self) {
        self.status.progress.cancel();
    }

    /// The next result, if there is one now.
    pub fn poll(&self) -> Poll<T> {
        self.wait(Duration::ZERO)
    }

    /// The next result, if it comes within `patience`.
    pub fn wait(&self, patience: Duration) -> Poll<T> {
        match self.results.recv_timeout(patience) {
            Ok(result) => Poll::Result(result),
            Err(RecvTimeoutError::Timeout) => Poll::Working,
            Err(RecvTimeoutError::Disconnected) => Poll::Ended,
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.status.progress.cancel();
        drop(self.thread.take().map(JoinHandle::join));
    }
}

impl<T> Reporter<T> {
    /// A result that nobody waits for any more is dropped.
    pub fn send(&self, result: T) {
        drop(self.results.send(result));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_reaches_its_own_job_in_any_order() {
        let (first, first_reporter) = Job::pair();
        let (second, second_reporter) = Job::pair();
        second_reporter.send("second");
        drop(second_reporter);
        assert!(first.status().id < second.status().id);
        assert_eq!(
            [first.poll(), second.poll(), second.poll()],
            [Poll::Working, Poll::Result("second"), Poll::Ended]
        );
        drop(first);
        assert!(first_reporter.progress.is_cancelled());
    }

    #[test]
    fn a_drop_cancels_the_work_and_waits_for_it() {
        let (ended, has_ended) = channel();
        drop(Job::<()>::spawn(move |reporter| {
            while !reporter.progress.is_cancelled() {
                std::thread::yield_now();
            }
            ended.send(()).unwrap();
        }));
        assert_eq!(has_ended.try_recv(), Ok(()));
    }

    #[test]
    fn huge_counts_keep_their_ratio() {
        let progress = Progress::default();
        let googol = dashu_int::UBig::from(10u8).pow(100);
        progress.report_big(&(&googol / 4u8), &googol);
        assert!((progress.fraction() - 0.25).abs() < 1e-12);
    }
}
