//! Why something that a user asked for did not happen.
//!
//! The text names the cause and the place. Whether the input or the machine is at fault decides the
//! command line's exit status.

use crate::base::{Cancelled, brief, name_of};
use crate::engine::EngineError;
use crate::formats::{Fault, ReadError};
use crate::life::CellsError;
use dashu_int::UBig;
use std::io;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{name}: {cause}")]
    Read { name: String, cause: ReadError },
    #[error("cannot save {name}: {cause}{}", if *.has_old { "; the old file is unchanged" } else { "" })]
    Write { name: String, cause: io::Error, has_old: bool },
    /// A save that would lose something, and that the user may insist on.
    #[error("{name} was not saved: {why}")]
    Lossy { name: String, why: String },
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// Stepping could not go on, and the board is as it was at this generation.
    #[error("stopped at generation {} with the board intact{}: {cause}", brief(.generation), .saved_as.as_ref().map_or(String::new(), |name| format!(" and saved as {name}")))]
    Stopped { generation: UBig, cause: Box<EngineError>, saved_as: Option<String> },
    /// The request itself cannot be met, on any machine.
    #[error("{0}")]
    Invalid(String),
    /// This machine cannot meet it.
    #[error("{0}")]
    System(String),
}

impl Error {
    /// A failure to write a file that is replaced whole or not at all.
    pub fn writing(path: &std::path::Path, cause: io::Error) -> Self {
        Self::Write { name: name_of(path), cause, has_old: path.is_file() }
    }

    /// Whether the machine is at fault and not the input.
    pub fn blames_machine(&self) -> bool {
        use io::ErrorKind::{
            InvalidFilename, InvalidInput, IsADirectory, NotADirectory, NotFound, PermissionDenied,
        };
        match self {
            Self::Read { cause: ReadError::Io(cause), .. } => {
                matches!(cause.kind(), io::ErrorKind::OutOfMemory | io::ErrorKind::StorageFull)
            }
            Self::Read { cause: ReadError::At { fault, .. } | ReadError::Whole(fault), .. } => {
                *fault == Fault::Memory
            }
            Self::Invalid(_) | Self::Lossy { .. } => false,
            Self::Engine(cause) => !matches!(
                cause,
                EngineError::TooLargeForReference(_)
                    | EngineError::Source(_)
                    | EngineError::BeyondReach
                    | EngineError::PastPlane
                    | EngineError::NeedsPlane(_)
                    | EngineError::NeedsNearest
            ),
            Self::Stopped { cause, .. } => Self::Engine(*cause.clone()).blames_machine(),
            Self::Write { cause, .. } => !matches!(
                cause.kind(),
                NotFound | PermissionDenied | InvalidInput | InvalidFilename | IsADirectory | NotADirectory
            ),
            Self::System(_) => true,
        }
    }

    /// What is wrong with a file, if it would open under a rule that the user gives.
    pub fn rule_fault(&self) -> Option<&Fault> {
        match self {
            Self::Read { cause: ReadError::At { fault, .. }, .. } if fault.wants_rule() => Some(fault),
            _ => None,
        }
    }

    /// The patterns to choose from, if it is that a zip archive has several.
    pub fn choices(&self) -> Option<&[String]> {
        if let Self::Read { cause: ReadError::Whole(Fault::Choice(names)), .. } = self {
            Some(names)
        } else {
            None
        }
    }

    /// Whether memory is short, so that dropping copies of the board may help.
    pub(super) fn is_out_of_space(&self) -> bool {
        let cause = match self {
            Self::Engine(cause) => cause,
            Self::Stopped { cause, .. } => cause,
            _ => return false,
        };
        cause.is_out_of_space()
    }

    pub fn is_cancellation(&self) -> bool {
        matches!(self, Self::Engine(EngineError::Cancelled))
    }
}

impl From<Cancelled> for Error {
    fn from(cancelled: Cancelled) -> Self {
        Self::Engine(cancelled.into())
    }
}

impl From<CellsError> for Error {
    fn from(cause: CellsError) -> Self {
        Self::Engine(cause.into())
    }
}
