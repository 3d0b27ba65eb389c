//! The threads of all documents of one window.
//!
//! They are closed together at a logout. They also share a GPU: when one finds its memory full, those that are out
//! of sight move their boards to the CPU engine, one at a time, until there is room.

use super::Shutdown;
use super::shutdown::Message;
use crate::base::{Job, Poll};
use crate::document::Error;
use crate::engine::Memory;
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// How long a board gets to leave the GPU, with whatever it has to finish first.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone)]
struct Member {
    shutdown: Shutdown,
    is_hidden: Arc<AtomicBool>,
}

/// Clones are the same group.
#[derive(Clone, Default)]
pub struct Group(Arc<Mutex<Vec<Member>>>);

impl Member {
    /// Returns whether its board was on the GPU, and has left.
    fn leave_gpu(&self) -> bool {
        let (job, reporter) = Job::pair();
        let is_hidden = Arc::clone(&self.is_hidden);
        self.shutdown.send(Message::Work(Box::new(move |document| {
            reporter.send(is_hidden.load(Relaxed) && document.leave_gpu(&reporter.progress))
        })));
        let start = Instant::now();
        // One that has come into sight may itself be waiting for the one that asks.
        while self.is_hidden.load(Relaxed) && start.elapsed() < PATIENCE {
            match job.wait(Duration::from_millis(20)) {
                Poll::Result(has_left) => return has_left,
                Poll::Working => {}
                Poll::Ended => break,
            }
        }
        false
    }
}

impl Group {
    /// Takes in a thread, and returns its memory with the way to the others.
    pub(super) fn admit(&self, shutdown: Shutdown, is_hidden: Arc<AtomicBool>, memory: Memory) -> Memory {
        let mut members = self.0.lock();
        members.retain(|member| !member.shutdown.has_ended() || member.shutdown.wait().is_err());
        members.push(Member { shutdown, is_hidden: Arc::clone(&is_hidden) });
        let group = Arc::downgrade(&self.0);
        memory.relieved_by(move || {
            let members = group.upgrade().map(|members| members.lock().clone()).unwrap_or_default();
            !is_hidden.load(Relaxed)
                && members.iter().any(|member| member.is_hidden.load(Relaxed) && member.leave_gpu())
        })
    }

    fn shutdowns(&self) -> Vec<Shutdown> {
        self.0.lock().iter().map(|member| member.shutdown.clone()).collect()
    }

    /// As `Shutdown::ask_and_insist`, of each.
    pub fn ask_and_insist(&self) {
        self.shutdowns().iter().for_each(Shutdown::ask_and_insist);
    }

    /// Ends all threads and waits for them. Unless the user has chosen that, each leaves an autosave. An error means
    /// that a board may be lost.
    pub fn close(&self, is_chosen: bool) -> Result<(), Error> {
        let all = self.shutdowns();
        all.iter().for_each(|shutdown| shutdown.ask_as(is_chosen));
        all.iter().map(Shutdown::wait).fold(Ok(()), Result::and)
    }
}
