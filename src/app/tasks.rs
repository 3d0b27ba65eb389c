//! The jobs that a document has been given, as the window keeps them.
//!
//! Each has a kind, which says how it is shown and what must wait for it, and comes back with what is to
//! be done with its result.

use super::FileRequest;
use crate::base::{Forecast, Job, JobStatus, Poll};
use crate::document::Error;
use dashu_int::UBig;
use std::time::Duration;

/// Work that is done sooner than this is not shown, so that nothing flickers.
pub const SLOW: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskKind {
    Create,
    Regrid,
    Open,
    Recover,
    Save,
    Move,
    Travel,
    Edit,
    /// An edit that changes the selection in a way that is known only afterwards.
    Reshape,
    Rule,
    Identify,
    Search,
    /// A quick question about the board.
    Look,
    /// A part of a stroke. These come by the dozen, and nothing waits for them.
    Stroke,
}

impl TaskKind {
    /// Whether there may be unsaved edits after it that there were not before.
    pub fn may_edit(self) -> bool {
        matches!(
            self,
            Self::Regrid
                | Self::Recover
                | Self::Travel
                | Self::Edit
                | Self::Reshape
                | Self::Rule
                | Self::Stroke
        )
    }

    /// Whether what is on screen meanwhile is not the board that a stroke would land on.
    pub fn hides_board(self) -> bool {
        !matches!(self, Self::Edit | Self::Look | Self::Rule | Self::Stroke)
    }
}

/// `T` is what is done with the result.
pub struct Task<T> {
    pub kind: TaskKind,
    /// What it is about: a file's name, or nothing.
    pub subject: String,
    /// The pattern that it opens or saves.
    pub request: Option<FileRequest>,
    pub job: Job<Result<T, Error>>,
}

/// A task as it is shown.
pub struct Work<'a> {
    pub kind: TaskKind,
    pub subject: &'a str,
    pub job: &'a JobStatus,
}

/// A job is under way for as long as the board plays.
#[derive(Default)]
pub enum Playback {
    #[default]
    Paused,
    /// Out of sight. It goes on running when it comes back, or else to this generation.
    Suspended(Option<UBig>),
    Running(Job<()>),
    Jumping {
        job: Job<()>,
        target: UBig,
        forecast: Forecast,
    },
}

impl Playback {
    pub fn is_running(&self) -> bool {
        matches!(self, Self::Running(_))
    }

    pub fn is_paused(&self) -> bool {
        matches!(self, Self::Paused | Self::Suspended(_))
    }

    /// The generation that is being gone to, with how that is going.
    pub fn jump(&self) -> Option<(&UBig, &Job<()>, &Forecast)> {
        if let Self::Jumping { job, target, forecast } = self { Some((target, job, forecast)) } else { None }
    }

    pub(super) fn has_ended(&self) -> bool {
        matches!(self, Self::Running(job) | Self::Jumping { job, .. } if job.poll() == Poll::Ended)
    }
}
