//! A pattern that the window is to open or save, and the question that it asks if that is refused.
//!
//! A request stays with its job, so that it can be made again with the user's answer in it.

use super::{Error, Recipe, Source};
use crate::engine::Watch;
use crate::formats::Fault;
use crate::life::{Rect, Rule};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    File(PathBuf),
    Clipboard(Arc<str>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenRequest {
    pub input: Input,
    /// The options, which have no source yet. A rule among them replaces the file's.
    pub recipe: Recipe,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveRequest {
    pub path: PathBuf,
    /// The cells to save, unless it is all of them.
    pub area: Option<Rect>,
    pub is_lossy: bool,
    /// Whether the user has picked the file just now, and so knows what is being replaced.
    pub is_picked: bool,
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
    /// The rule to offer in place of a file's own.
    pub nearest_rule: String,
}

impl OpenRequest {
    pub fn of(input: Input) -> Self {
        Self { input, recipe: Recipe::default() }
    }

    pub(super) fn read(self, watch: &Watch) -> Result<Recipe, Error> {
        let rule = self.recipe.rule.map(|(rule, _)| rule);
        let source = match self.input {
            Input::File(path) => Source::open(&path, rule, watch)?,
            Input::Clipboard(text) => Source::read("Clipboard", text.as_bytes(), rule)?,
        };
        Ok(Recipe { source: Some(source), ..self.recipe })
    }
}

impl FileRequest {
    /// The file that is the board's own once this has been done.
    pub(super) fn file(&self) -> Option<&Path> {
        match self {
            Self::Open(open) => {
                if let Input::File(path) = &open.input {
                    Some(path)
                } else {
                    None
                }
            }
            Self::Save(save) => save.area.is_none().then_some(&save.path),
        }
    }

    /// What to ask now that this has failed, if the user's answer could change that.
    pub(super) fn query(self, error: &Error) -> Option<Query> {
        let nearest_rule = match (&self, error, error.rule_fault()) {
            (Self::Save(_), Error::Lossy { .. }, _) => String::new(),
            (Self::Open(_), _, Some(Fault::Walls { base, .. })) => base.clone(),
            (Self::Open(_), _, Some(_)) => Rule::LIFE.to_string(),
            _ => return None,
        };
        Some(Query { request: self, why: error.to_string(), nearest_rule })
    }
}
