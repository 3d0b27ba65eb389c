//! Progress and cancellation, shared between a long job and whoever waits for it.

use super::EngineError;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Clones watch the same job.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    cancelled: Arc<AtomicBool>,
    /// What is done, and the total.
    progress: Arc<[AtomicU64; 2]>,
}

impl Watch {
    /// What cancels the job when it is set, for a signal handler.
    pub fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.cancelled)
    }

    /// This job's progress, for one that is cancelled with `other`.
    pub fn cancelled_with(&self, other: &Self) -> Self {
        Self { cancelled: other.flag(), progress: Arc::clone(&self.progress) }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Fails once the job has been cancelled.
    pub fn check(&self) -> Result<(), EngineError> {
        if self.cancelled.load(Relaxed) { Err(EngineError::Cancelled) } else { Ok(()) }
    }

    /// For a part of the job: it is cancelled with the job, but its progress is not the job's.
    pub fn unseen(&self) -> Self {
        Self { cancelled: Arc::clone(&self.cancelled), ..Self::default() }
    }

    pub fn report(&self, done: u64, total: u64) {
        self.progress[1].store(total, Relaxed);
        self.progress[0].store(done, Relaxed);
    }

    /// Reports, and fails once the job has been cancelled.
    pub fn pulse(&self, done: u64, total: u64) -> Result<(), EngineError> {
        self.report(done, total);
        self.check()
    }

    /// What is done and the total, in the job's own unit.
    pub fn progress(&self) -> (u64, u64) {
        (self.progress[0].load(Relaxed), self.progress[1].load(Relaxed))
    }

    /// How much is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        let (done, total) = self.progress();
        (done as f64 / total.max(1) as f64).min(1.0)
    }
}
