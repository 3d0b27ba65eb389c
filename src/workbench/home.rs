//! The file that a board was read from or last saved to, and what a save over it would destroy.

use crate::formats::destination_of;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home {
    /// Absolute, and with no link in it.
    pub path: PathBuf,
    /// What the file holds and the board does not: "a second pattern".
    pub unread: Vec<&'static str>,
    pub has_comments: bool,
    /// Its length and the time of its last change.
    pub(super) stamp: (u64, Option<SystemTime>),
}

impl Home {
    /// A file as it is now, if it is a regular one.
    pub fn at(path: &Path) -> Option<Self> {
        let path = path.canonicalize().ok()?;
        let about = path.metadata().ok().filter(|about| about.is_file())?;
        Some(Self {
            path,
            unread: Vec::new(),
            has_comments: false,
            stamp: (about.len(), about.modified().ok()),
        })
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
