//! The family of rules that are given by a file: Golly's `.rule`, `.table` and `.tree`.
//!
//! A file is cut into sections here. `table` and `tree` read the two kinds of definition, and `looks` and `icons` how the
//! states are shown. A rule keeps its text, so that it can be saved with a board.

mod icons;
mod looks;
mod shipped;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod tree;

pub use icons::{ICON_SIDE, Icon};
pub(super) use shipped::shipped;

use super::lookup::{Block, Lookup};
use super::{Lattice, NearestRule};
use crate::life::Cell;
use looks::Looks;
use std::path::PathBuf;
use std::sync::Arc;

/// Where a rule can be found again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Home {
    /// Nowhere but in the pattern's file or archive, so it has to be saved with the board.
    Inside,
    Shipped,
    File(PathBuf),
}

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
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    fn fail(self, cause: impl Into<String>) -> FileFault {
        FileFault { line: self.number, cause: cause.into() }
    }

    /// Unless it is all comment.
    fn without_comment(self) -> Option<Self> {
        let text = self.text.split('#').next()?.trim_end();
        (!text.is_empty()).then_some(Self { text, ..self })
    }

    /// A number of states.
    fn states(self, text: &str) -> Result<u16, FileFault> {
        let states =
            text.trim().parse().ok().filter(|states| (2..=NearestRule::MOST_STATES).contains(states));
        states.ok_or_else(|| self.fail("the number of states must be from 2 to the limit of 256"))
    }
}

/// Each section, with its heading first.
struct Sections<'a>(Vec<Vec<Line<'a>>>);

impl<'a> Sections<'a> {
    fn of(text: &'a str, first: Section) -> Self {
        let heading = match first {
            Section::Prose => "",
            Section::Table => "@TABLE",
            Section::Tree => "@TREE",
        };
        let mut sections = vec![vec![Line { number: 1, text: heading }]];
        let ending = if text.contains('\n') { '\n' } else { '\r' };
        for (number, text) in
            (1..).zip(text.split(ending).map(str::trim)).filter(|(_, text)| !text.is_empty())
        {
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
    fn first_of(&self, headings: &[&str]) -> Option<&[Line<'a>]> {
        self.0
            .iter()
            .find(|lines| headings.iter().any(|heading| is_headed(lines, heading)))
            .map(Vec::as_slice)
    }

    fn body(&self, heading: &str) -> &[Line<'a>] {
        self.first_of(&[heading]).map_or(&[], |lines| &lines[1..])
    }
}

fn is_headed(lines: &[Line<'_>], heading: &str) -> bool {
    lines[0].text.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case(heading))
}

/// What a file says of the next state, as it says it.
trait Definition: Send + Sync {
    fn states(&self) -> u16;
    fn next(&self, cells: &Block) -> u8;
    fn offsets(&self) -> &[Cell];
    fn lookup(&self) -> Option<Lookup>;
}

pub struct RuleFile {
    pub name: String,
    /// As a `.rule` file that starts with its name.
    pub text: String,
    pub home: Home,
    definition: Box<dyn Definition>,
    lookup: Arc<Lookup>,
    looks: Looks,
    fingerprint: u32,
}

impl RuleFile {
    pub const MOST_BYTES: u64 = 16 << 20;

    /// Of two sections with one heading, the first counts.
    pub fn parse(name: &str, text: &str, first: Section, home: Home) -> Result<Self, FileFault> {
        let sections = Sections::of(text, first);
        let Some(lines) = sections.first_of(&["@TABLE", "@TREE"]) else {
            return Err(FileFault { line: 1, cause: "the rule has neither a @TABLE nor a @TREE".into() });
        };
        let definition: Box<dyn Definition> = match is_headed(lines, "@TABLE") {
            true => Box::new(table::Table::parse(lines)?),
            false => Box::new(tree::Tree::parse(lines)?),
        };
        if definition.next(&Block::default()) != 0 {
            return Err(
                lines[0].fail("empty space does not stay empty under this rule, which is not supported")
            );
        }
        let too_large = || lines[0].fail("the rule has more distinct cases than the limit");
        let lookup = Arc::new(definition.lookup().ok_or_else(too_large)?);

        let looks = Looks::parse(&sections, definition.states())?;
        let text = match sections.0.get(1).map(|lines| lines[0]) {
            Some(line)
                if sections.0[0].len() == 1
                    && first == Section::Prose
                    && line.text.split_whitespace().eq(["@RULE", name]) =>
            {
                text.to_owned()
            }
            _ => format!("@RULE {name}\n{}\n{}", sections.0[0][0].text, text.replacen("@RULE", "@NAMED", 1)),
        };
        let fingerprint = crc32fast::hash(text.as_bytes());
        Ok(Self { name: name.to_owned(), text, home, definition, lookup, looks, fingerprint })
    }

    /// Whether a rule string can name a file like this. It can lead to no other folder.
    pub fn is_name(name: &str) -> bool {
        let is_allowed =
            |found: char| !found.is_whitespace() && !found.is_control() && !"/\\:".contains(found);
        (1..=200).contains(&name.len()) && name.chars().all(is_allowed)
    }

    pub fn states(&self) -> u16 {
        self.definition.states()
    }

    /// The next state of the cell in the middle, by the file's own lines.
    pub fn next(&self, cells: &Block) -> u8 {
        self.definition.next(cells)
    }

    pub const fn lookup(&self) -> &Arc<Lookup> {
        &self.lookup
    }

    /// Those of the cells that it asks about, the cell itself included.
    pub fn offsets(&self) -> &[Cell] {
        self.definition.offsets()
    }

    pub fn lattice(&self) -> Lattice {
        if self.offsets().len() == 7 { Lattice::Hexagons } else { Lattice::Squares }
    }

    pub fn state_name(&self, state: u8) -> Option<&str> {
        self.looks.names.get(usize::from(state))?.as_deref()
    }

    pub fn colour(&self, state: u8) -> Option<[u8; 3]> {
        *self.looks.colours.get(usize::from(state))?
    }

    /// States past the last icon have that one.
    pub fn icon(&self, state: u8) -> Option<&Icon> {
        self.looks.icons.get(usize::from(state.checked_sub(1)?)).or(self.looks.icons.last())
    }

    /// The first paragraph of what it says of itself.
    pub fn about(&self) -> &str {
        &self.looks.about
    }
}

/// Where it was found makes no difference.
impl PartialEq for RuleFile {
    fn eq(&self, other: &Self) -> bool {
        (self.fingerprint, &self.name, &self.text) == (other.fingerprint, &other.name, &other.text)
    }
}

impl Eq for RuleFile {}

impl std::hash::Hash for RuleFile {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.fingerprint.hash(hasher);
    }
}
