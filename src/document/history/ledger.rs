//! Counts the memory that a history holds.
//!
//! Moments share their past, so what dropping one would free cannot be told from it alone. Instead each
//! thing that takes memory carries an entry, which comes off the ledger when the last owner lets go.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Clone, Default)]
pub struct Ledger(Arc<AtomicU64>);

pub struct Entry {
    ledger: Ledger,
    pub bytes: u64,
}

impl Ledger {
    pub fn enter(&self, bytes: u64) -> Entry {
        self.0.fetch_add(bytes, Relaxed);
        Entry { ledger: self.clone(), bytes }
    }

    pub fn total(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        self.ledger.0.fetch_sub(self.bytes, Relaxed);
    }
}
