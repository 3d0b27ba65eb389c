//! The file that a board was read from or last saved to, and what a save over it would destroy.
//!
//! That is whatever the load left out, and whatever another program has written since.

use crate::formats::{Unread, destination_of};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Something that a file holds and its board does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Omission {
    #[error("{0}")]
    Unread(Unread),
    #[error("the states that the new rule lacks")]
    States,
    #[error("the cells beyond its grid")]
    BeyondGrid,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnFile {
    /// Absolute, and with no link in it.
    pub path: PathBuf,
    pub omissions: Vec<Omission>,
    pub has_comments: bool,
    /// Its length and the time of its last change.
    stamp: (u64, Option<SystemTime>),
}

impl OwnFile {
    /// A file as it is now, if it is a regular one.
    pub fn at(path: &Path) -> Option<Self> {
        let path = path.canonicalize().ok()?;
        let about = path.metadata().ok().filter(|about| about.is_file())?;
        Some(Self {
            path,
            omissions: Vec::new(),
            has_comments: false,
            stamp: (about.len(), about.modified().ok()),
        })
    }

    /// With what a load has left out of it, beyond what an earlier one had.
    pub fn with_omissions(mut self, omissions: Vec<Omission>, has_comments: bool) -> Self {
        let new: Vec<Omission> =
            omissions.into_iter().filter(|omission| !self.omissions.contains(omission)).collect();
        self.omissions.extend(new);
        Self { has_comments, ..self }
    }

    /// Those omissions as phrases.
    pub fn omitted(&self) -> Vec<String> {
        self.omissions.iter().map(Omission::to_string).collect()
    }

    /// Whether a save to `path` would replace this file.
    pub fn is_at(&self, path: &Path) -> bool {
        destination_of(path).is_ok_and(|path| path == self.path)
    }

    /// Whether something else has written to it since.
    pub fn has_changed(&self) -> bool {
        Self::at(&self.path).is_some_and(|now| now.stamp != self.stamp)
    }
}
