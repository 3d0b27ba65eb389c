//! The questions that the window can have open.
//!
//! While any is, it has the keys and the pointer. A file that has been refused keeps its request in the
//! question, so that the request can be made again with the user's answer in it.

use super::export::{Exhibit, Export};
use crate::document::{Error, Input, OpenRequest, SaveRequest};
use crate::formats::{Format, Label};
use crate::life::Point;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Prompts {
    pub dialog: Option<Dialog>,
    /// The plain prompt for a path, on a system without a file dialog.
    pub path: Option<FilePurpose>,
    pub query: Option<Query>,
    /// What is enlarged, or what a file is being chosen for.
    pub exhibit: Option<Exhibit>,
    /// What the dialog for a label is about.
    pub label: Option<LabelDraft>,
}

pub struct LabelDraft {
    pub cell: Point,
    pub replaces: Option<Label>,
}

impl Prompts {
    /// The exhibit stays, since the system's file dialog may be open for it.
    pub(super) fn close_all(&mut self) {
        *self = Self { exhibit: self.exhibit.take(), ..Self::default() };
    }
}

/// To the question whether to save before the board goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Save,
    Discard,
    /// On quitting, with all other tabs.
    DiscardAll,
    Cancel,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileRequest {
    Open(Box<OpenRequest>),
    Save(SaveRequest),
}

/// A refusal that the user can get round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    pub request: FileRequest,
    pub why: String,
    /// The patterns to choose from, if the file is an archive of several.
    pub choices: Vec<String>,
}

impl FileRequest {
    /// The file that is the board's own once this has been done.
    pub(super) fn file(&self) -> Option<&Path> {
        match self {
            Self::Open(open) => match &open.input {
                Input::File(path) => Some(path),
                Input::Clipboard(_) => None,
            },
            Self::Save(save) => save.area.is_none().then_some(&save.path),
        }
    }

    /// What to ask now that this has failed, if the user's answer could change that.
    pub(super) fn query(&self, error: &Error) -> Option<Query> {
        let choices = match (self, error, error.choices()) {
            (Self::Save(_), Error::Lossy { .. }, _) => Vec::new(),
            (Self::Open(_), _, Some(choices)) => choices.to_vec(),
            (Self::Open(_), ..) if error.rule_fault().is_some() => Vec::new(),
            _ => return None,
        };
        Some(Query { request: self.clone(), why: error.to_string(), choices })
    }
}

/// The path that some typed text means, and whether there is a file there.
pub fn typed_path(text: &str) -> (PathBuf, bool) {
    let text = text.trim();
    let in_home = text.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
    let path = in_home.unwrap_or_else(|| text.into());
    let is_file = path.is_file();
    (path, is_file)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Generation,
    Coordinates,
    Palette,
    Keys,
    Manual,
    Picture,
    Record,
    Notes,
    Label,
    /// For the name of a selection among the user's own patterns.
    Keep,
    /// The exhibit, enlarged.
    Figure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FilePurpose {
    Open,
    /// A folder.
    Browse,
    Save,
    SaveSelection,
    Record(Export),
    /// These four save the exhibit.
    Figure,
    Svg,
    Answer,
    Table,
}

impl FilePurpose {
    pub const fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a pattern",
            Self::Browse => "Browse a folder",
            Self::Save => "Save the board",
            Self::SaveSelection => "Save the selection",
            Self::Record(Export { generations: 0, .. }) | Self::Figure | Self::Svg => "Save a picture",
            Self::Answer => "Save the answer",
            Self::Record(_) => "Save the recording",
            Self::Table => "Save the figures",
        }
    }

    /// The first is added to a name that has none. A file to open is told by its content, so there
    /// they only keep other files out of the list.
    pub fn endings(self) -> Vec<&'static str> {
        match self {
            Self::Open | Self::Browse => vec![
                "rle",
                "RLE",
                "cellarium",
                "mc",
                "mcl",
                "zip",
                "cells",
                "lif",
                "LIF",
                "life",
                "json",
                "gz",
                "png",
                "txt",
                "csv",
                "tsv",
            ],
            Self::Save | Self::SaveSelection => Format::ALL.map(Format::ending).into(),
            Self::Record(Export { generations: 0, .. }) | Self::Figure => vec!["png"],
            Self::Svg => vec!["svg"],
            Self::Answer => vec!["txt"],
            Self::Record(_) => vec!["gif", "apng"],
            Self::Table => vec!["csv"],
        }
    }
}
