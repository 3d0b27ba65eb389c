//! Why something that a user asked for did not happen.

use crate::engine::EngineError;
use crate::formats::ReadError;
use crate::life::amount::grouped;
use std::io;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{name}: {cause}")]
    Read { name: String, cause: ReadError },
    #[error("cannot save {name}: {cause}")]
    Write { name: String, cause: io::Error },
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// Stepping could not go on, and the board is as it was at this generation.
    #[error("stopped at generation {} with the board intact{}: {cause}", grouped(.generation), .saved_as.as_ref().map_or(String::new(), |name| format!(" and saved as {name}")))]
    Stopped { generation: u128, cause: Box<EngineError>, saved_as: Option<String> },
    /// The request itself cannot be met, on any machine.
    #[error("{0}")]
    Invalid(String),
    /// This machine cannot meet it.
    #[error("{0}")]
    Machine(String),
}

impl Error {
    /// Whether the machine is at fault and not the input.
    pub fn blames_machine(&self) -> bool {
        use io::ErrorKind::{
            InvalidFilename, InvalidInput, IsADirectory, NotADirectory, NotFound, PermissionDenied,
        };
        match self {
            Self::Read { .. } | Self::Invalid(_) => false,
            Self::Engine(cause) => !matches!(cause, EngineError::TooLargeForReference(_)),
            Self::Stopped { cause, .. } => Self::Engine(*cause.clone()).blames_machine(),
            Self::Write { cause, .. } => !matches!(
                cause.kind(),
                NotFound | PermissionDenied | InvalidInput | InvalidFilename | IsADirectory | NotADirectory
            ),
            Self::Machine(_) => true,
        }
    }

    pub fn is_cancellation(&self) -> bool {
        matches!(self, Self::Engine(EngineError::Cancelled))
    }
}

/// A path as harmless text.
pub fn name_of(path: impl AsRef<std::ffi::OsStr>) -> String {
    path.as_ref().to_string_lossy().replace(char::is_control, "?")
}

/// The last part of a path as harmless text.
pub fn short_name_of(path: &std::path::Path) -> String {
    name_of(path.file_name().unwrap_or_default())
}
