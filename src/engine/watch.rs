//! Progress and cancellation, shared between a long job and whoever waits for it.

use super::EngineError;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Clones watch the same job.
#[derive(Clone, Debug, Default)]
pub struct Watch(Arc<State>);

#[derive(Debug, Default)]
struct State {
    cancelled: AtomicBool,
    fraction_bits: AtomicU64,
}

impl Watch {
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Fails once the job has been cancelled.
    pub fn check(&self) -> Result<(), EngineError> {
        if self.0.cancelled.load(Relaxed) { Err(EngineError::Cancelled) } else { Ok(()) }
    }

    pub fn report(&self, done: u64, total: u64) {
        let fraction = (done as f64 / total.max(1) as f64).min(1.0);
        self.0.fraction_bits.store(fraction.to_bits(), Relaxed);
    }

    /// How much is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        f64::from_bits(self.0.fraction_bits.load(Relaxed))
    }
}
