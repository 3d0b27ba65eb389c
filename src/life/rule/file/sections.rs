//! The text of a rule file, cut into sections and lines.
//!
//! A line keeps its number, so that a fault can name it.

use crate::life::rule::NearestRule;

/// What a text is the body of, up to the first line that starts a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Prose,
    Table,
    Tree,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct FileFault {
    /// Counted from 1.
    pub line: usize,
    pub cause: String,
}

/// A line that is not empty, without its blanks at either end.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn fail(self, cause: impl Into<String>) -> FileFault {
        FileFault { line: self.number, cause: cause.into() }
    }

    /// Unless it is all comment.
    pub fn without_comment(self) -> Option<Self> {
        let text = self.text.split('#').next()?.trim_end();
        (!text.is_empty()).then_some(Self { text, ..self })
    }

    /// A number of states.
    pub fn states(self, text: &str) -> Result<u16, FileFault> {
        let states =
            text.trim().parse().ok().filter(|states| (2..=NearestRule::MOST_STATES).contains(states));
        states.ok_or_else(|| self.fail("the number of states must be from 2 to the limit of 256"))
    }
}

/// Each section, with its heading first.
pub struct Sections<'a>(pub Vec<Vec<Line<'a>>>);

impl<'a> Sections<'a> {
    pub fn of(text: &'a str, first: Section) -> Self {
        let heading = match first {
            Section::Prose => "",
            Section::Table => "@TABLE",
            Section::Tree => "@TREE",
        };
        let mut sections = vec![vec![Line { number: 1, text: heading }]];

        for (number, text) in (1..).zip(text.lines().map(str::trim)).filter(|(_, text)| !text.is_empty()) {
            if text
                .strip_prefix('@')
                .is_some_and(|name| name.starts_with(|first: char| first.is_ascii_alphabetic()))
            {
                sections.push(Vec::new());
            }
            sections.last_mut().into_iter().for_each(|lines| lines.push(Line { number, text }));
        }
        Self(sections)
    }

    /// The first that has one of these headings.
    pub fn first_of(&self, headings: &[&str]) -> Option<&[Line<'a>]> {
        self.0
            .iter()
            .find(|lines| headings.iter().any(|heading| is_headed(lines, heading)))
            .map(Vec::as_slice)
    }

    pub fn body(&self, heading: &str) -> &[Line<'a>] {
        self.first_of(&[heading]).map_or(&[], |lines| &lines[1..])
    }
}

pub fn is_headed(lines: &[Line<'_>], heading: &str) -> bool {
    lines[0].text.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case(heading))
}
