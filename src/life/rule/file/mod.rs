//! The family of rules that are given by a file: Golly's `.rule`, `.table` and `.tree`.
//!
//! `sections` cuts a file up. `table` and `tree` read the two kinds of definition, and `looks` and `icons` how the
//! states are shown. A rule keeps its text, so that it can be saved with a board.

mod definition;
mod icons;
mod looks;
mod sections;
mod shipped;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod tree;

pub use icons::{ICON_SIDE, Icon};
pub use sections::{FileFault, Section};
pub(super) use shipped::shipped;

use super::Lattice;
use super::lookup::{Block, Lookup};
use crate::base::is_steering;
use crate::life::Cell;
use definition::Definition;
use looks::Looks;
use sections::{Sections, is_headed};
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

pub struct RuleFile {
    pub name: String,
    /// As a `.rule` file that starts with its name.
    pub text: String,
    pub home: Home,
    definition: Box<dyn Definition>,
    lookup: Arc<Lookup>,
    looks: Looks,
    /// A checksum of the text.
    pub fingerprint: u32,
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
            |found: char| !found.is_whitespace() && !is_steering(found) && !"/\\:".contains(found);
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
