//! A pattern that is yet to be read, with the options that it is to be opened under.
//!
//! It can be made again with another rule in it, if the file's own turns out to be refused.

use super::Recipe;
use crate::base::Progress;
use crate::document::{Error, Source};
use std::path::PathBuf;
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

impl OpenRequest {
    pub fn of(input: Input) -> Self {
        Self { input, recipe: Recipe::default() }
    }

    pub fn read(self, progress: &Progress) -> Result<Recipe, Error> {
        let rule = self.recipe.rule.as_ref().map(|found| found.rule.clone());
        let source = match self.input {
            Input::File(path) => Source::open(&path, rule, progress)?,
            Input::Clipboard(text) => Source::read("Clipboard", text.as_bytes(), rule)?,
        };
        Ok(Recipe { source: Some(source), ..self.recipe })
    }
}
