//! One answer that is worked out off the window's thread, from fields that the user is typing into.
//!
//! There is one piece of work at a time. Bad input, or a cancelled run, leaves the last good answer standing.

use crate::base::{Cancelled, Job, Poll, Progress};
use crate::document::Waker;
use std::time::Instant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Cells,
    Days,
    Length,
    Pieces,
    Modulus,
    Index,
    Longest,
}

pub struct Calculator<T> {
    pub answer: Option<T>,
    /// Whether the answer is the one to the latest inputs.
    pub is_current: bool,
    errors: Vec<(Field, String)>,
    pub(super) pending: Option<Job<T>>,
}

impl<T> Default for Calculator<T> {
    fn default() -> Self {
        Self { answer: None, is_current: false, errors: Vec::new(), pending: None }
    }
}

impl<T: Send + 'static> Calculator<T> {
    pub fn error(&self, field: Field) -> Option<&String> {
        self.errors.iter().find(|(other, _)| *other == field).map(|(_, error)| error)
    }

    /// Since when it has been at work, and how far it is.
    pub fn progress(&self) -> Option<(Instant, f64)> {
        self.pending.as_ref().map(|job| (job.started(), job.progress().fraction()))
    }

    /// Whether the work was stopped before it had an answer.
    pub fn was_cancelled(&self) -> bool {
        !self.is_current && self.pending.is_none() && self.errors.is_empty()
    }

    pub(super) fn poll(&mut self) {
        while let Some(job) = &self.pending {
            match job.poll() {
                Poll::Working => break,
                Poll::Ended => self.pending = None,
                Poll::Result(answer) => {
                    self.answer = Some(answer);
                    self.is_current = true;
                }
            }
        }
    }

    pub(super) fn start_over(&mut self) {
        *self = Self { answer: self.answer.take(), ..Self::default() };
    }

    pub(super) fn accept<V>(&mut self, field: Field, value: Result<V, impl ToString>) -> Option<V> {
        value.map_err(|error| self.errors.push((field, error.to_string()))).ok()
    }

    /// `work` may tell an early answer before it returns the whole one.
    pub(super) fn start(
        &mut self,
        wake: &Waker,
        work: impl FnOnce(&Progress, &dyn Fn(T)) -> Result<T, Cancelled> + Send + 'static,
    ) {
        let wake = wake.clone();
        let job = Job::spawn(move |reporter| {
            let tell = |answer| {
                reporter.send(answer);
                wake();
            };
            work(&reporter.progress, &tell).into_iter().for_each(|answer| reporter.send(answer));
            drop(reporter);
            wake();
        });
        self.pending = Some(job.detached());
    }
}
