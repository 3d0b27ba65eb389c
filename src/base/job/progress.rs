//! How far some work has got, and whether it is still wanted.
//!
//! Long work takes a `&Progress`, reports to it, and stops with `Cancelled` when told. Whoever waits
//! holds a clone, usually inside a `Job`. `Progress::default()` is for work that nobody follows.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

/// Clones follow the same work.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    cancelled: Arc<AtomicBool>,
    /// What is done, and the total.
    counts: Arc<[AtomicU64; 2]>,
}

impl Progress {
    /// These counts, for work that is cancelled with `other`.
    pub fn cancelled_with(&self, other: &Self) -> Self {
        Self { cancelled: Arc::clone(&other.cancelled), counts: Arc::clone(&self.counts) }
    }

    /// For a part of the work: it is cancelled with the whole, but its counts are its own.
    pub fn part(&self) -> Self {
        Self::default().cancelled_with(self)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    pub fn report(&self, done: u64, total: u64) {
        self.counts[1].store(total, Relaxed);
        self.counts[0].store(done, Relaxed);
    }

    /// The same for counts of any size. Those past 64 bits are scaled down together.
    pub fn report_big(&self, done: &UBig, total: &UBig) {
        let excess = total.bit_len().saturating_sub(64);
        let scaled = |count: &UBig| u64::try_from(count >> excess).unwrap_or(u64::MAX);
        self.report(scaled(done), scaled(total));
    }

    pub fn report_and_check(&self, done: u64, total: u64) -> Result<(), Cancelled> {
        self.report(done, total);
        self.check()
    }

    /// What is done and the total, in the work's own unit.
    pub fn counts(&self) -> (u64, u64) {
        (self.counts[0].load(Relaxed), self.counts[1].load(Relaxed))
    }

    /// How much is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        let (done, total) = self.counts();
        (done as f64 / total.max(1) as f64).min(1.0)
    }
}
