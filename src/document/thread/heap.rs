//! Gives freed memory back to the system.
//!
//! glibc keeps what each thread has freed. After 17 minutes of `scripts/soak` it held 212 MB for the 68 MB
//! that were in use, and the window's memory grew all the while.

use crate::base::Budget;
use std::time::{Duration, Instant};

const BUDGET: Budget = Budget::new(200, Duration::from_secs(5));

/// Does so if it is `due`, and returns when it next is.
pub fn trim_if(due: Instant) -> Instant {
    let start = Instant::now();
    if start < due {
        return due;
    }
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "the standard library has no way to ask for this")]
    // SAFETY: it takes no pointer, locks each arena itself, and releases only pages that are free.
    unsafe {
        libc::malloc_trim(0);
    }
    BUDGET.next_after(start)
}
