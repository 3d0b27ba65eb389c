//! A pattern that is yet to be read, with the options that it is to be opened under.
//!
//! It can be made again with another rule in it, if the file's own turns out to be refused.

use super::Recipe;
use crate::base::Progress;
use crate::document::{Error, Source};
use crate::life::Rule;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    File(PathBuf),
    Clipboard(Arc<str>),
}

impl Input {
    /// `rule` is what the user wants in place of the file's own.
    pub fn read(&self, rule: Option<Rule>, progress: &Progress) -> Result<Source, Error> {
        match self {
            Self::File(path) => Source::open(path, rule, progress),
            Self::Clipboard(text) => Source::read("Clipboard", text.as_bytes(), rule),
        }
    }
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
        let source = self.input.read(rule, progress)?;
        Ok(Recipe { source: Some(source), ..self.recipe })
    }
}
