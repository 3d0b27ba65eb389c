//! The checks of a document against the reference that the window has asked for.
//!
//! Each is a job. To drop one is to cancel it.

use crate::analysis::Verdict;
use crate::base::{Job, Poll};
use crate::document::Error;

pub type CheckJob = Job<Result<Verdict, Error>>;

#[derive(Default)]
pub enum Verification {
    #[default]
    Idle,
    Running(CheckJob),
    Done(Verdict),
    Failed(String),
}

#[derive(Default)]
pub struct Checks {
    pub verification: Verification,
    /// The checks in passing, if they are on, and how many generations they have found right.
    pub in_passing: Option<(CheckJob, u64)>,
    pub compares_sides: bool,
}

impl Checks {
    pub fn verdict(&self) -> Option<&Verdict> {
        if let Verification::Done(verdict) = &self.verification { Some(verdict) } else { None }
    }

    /// What has come of them, if there is news. Checks in passing have none unless one fails.
    pub(super) fn poll(&mut self) -> Option<Verification> {
        while let Some((job, checked)) = &mut self.in_passing
            && let Poll::Result(Ok(verdict)) = job.poll()
        {
            if verdict.report.mismatch.is_some() {
                return Some(Verification::Done(verdict));
            }
            *checked += verdict.report.generations;
        }
        let Verification::Running(job) = &self.verification else { return None };
        match job.poll() {
            Poll::Working => None,
            Poll::Ended => Some(Verification::Idle),
            Poll::Result(Ok(verdict)) => Some(Verification::Done(verdict)),
            Poll::Result(Err(error)) => Some(Verification::Failed(error.to_string())),
        }
    }
}
