//! Gets a GPU ready for a rule on a thread of its own, so that no board has to wait for a compiler.
//!
//! A driver cannot be interrupted, and may take minutes. So nobody waits for these threads to end,
//! not even at the end of the program: see `is_any_under_way`.

use parking_lot::{Condvar, Mutex};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

static UNDER_WAY: AtomicUsize = AtomicUsize::new(0);

/// Whether a thread may be inside a driver. The program must then end without the handlers that
/// libraries run at exit, which would take that driver apart under the thread.
pub fn is_any_under_way() -> bool {
    UNDER_WAY.load(SeqCst) > 0
}

/// Drops something on a thread that counts as under way, since that may mean waiting for a driver.
pub fn drop_in_background(value: impl Send + 'static) {
    Preparation::start(move || drop(value)).is_done_within(Duration::from_secs(1));
}

/// Clones wait for the same work.
#[derive(Clone)]
pub struct Preparation {
    began: Instant,
    is_done: Arc<(Mutex<bool>, Condvar)>,
}

impl Preparation {
    pub fn start(work: impl FnOnce() + Send + 'static) -> Self {
        let preparation = Self { began: Instant::now(), is_done: Arc::default() };
        UNDER_WAY.fetch_add(1, SeqCst);
        let end = End(preparation.clone());
        // Without a thread it counts as done, and the work is left to whoever needs it.
        drop(std::thread::Builder::new().spawn(move || {
            let _end = end;
            work();
        }));
        preparation
    }

    /// Whether it is done by this time after its start. Once that has passed, this does not wait.
    pub fn is_done_within(&self, patience: Duration) -> bool {
        let mut is_done = self.is_done.0.lock();
        self.is_done.1.wait_while_until(&mut is_done, |is_done| !*is_done, self.began + patience);
        *is_done
    }
}

/// Marks the end of the work, however it comes.
struct End(Preparation);

impl Drop for End {
    fn drop(&mut self) {
        UNDER_WAY.fetch_sub(1, SeqCst);
        *self.0.is_done.0.lock() = true;
        self.0.is_done.1.notify_all();
    }
}
