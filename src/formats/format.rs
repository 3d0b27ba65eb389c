//! The formats that are written, and which one a file's name asks for.
//!
//! Only writing goes by the name. Reading goes by the content, whatever the file is called.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Macrocell,
    Plaintext,
    Life106,
    Matrix,
    Snapshot,
}

impl Format {
    pub const ALL: [Self; 6] =
        [Self::Rle, Self::Snapshot, Self::Macrocell, Self::Plaintext, Self::Life106, Self::Matrix];

    pub const fn ending(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Macrocell => "mc",
            Self::Plaintext => "cells",
            Self::Life106 => "lif",
            Self::Matrix => "json",
            Self::Snapshot => "cellarium",
        }
    }

    /// Whether it holds the generation, the position and the comments as well as any rule and grid.
    pub const fn holds_everything(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell | Self::Snapshot)
    }
}

/// What a file's name asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub format: Format,
    pub is_gzipped: bool,
}

impl Target {
    pub const SNAPSHOT: Self = Self { format: Format::Snapshot, is_gzipped: false };

    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        let unpacked = name.strip_suffix(".gz");
        let (_, ending) = unpacked.unwrap_or(&name).rsplit_once('.')?;
        let format = Format::ALL.into_iter().find(|format| format.ending() == ending)?;
        Some(Self { format, is_gzipped: unpacked.is_some() })
    }
}
