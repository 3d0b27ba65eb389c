//! The one resolver: from a rule string, in any spelling, to a rule and its grid.
//!
//! It tells the family from the text and hands that to the family's reader. What it had to assume on the
//! way comes back with the rule, for the caller to pass on. An error points at the character at fault.

use super::family::Family;
use super::text::Text;
use super::{Marks, Rule, RuleError, RuleFault, RuleFile, counts, file, map, names, range, suffix, wolfram};
use crate::life::{Edges, Grid, Size};
use std::fmt;
use std::sync::Arc;

/// Finds rule files by their names.
pub trait Finder {
    /// The rule that has come with a pattern. It outranks anything else that the name could mean.
    fn brought(&self, _name: &str) -> Option<Rule> {
        None
    }

    /// If the name `is_built_in`, only a file that the user has put there should take its place.
    fn find(&self, name: &str, is_built_in: bool) -> Result<Option<Rule>, RuleFault>;

    /// Where a file of this name has been looked for and should be put, as the end of a sentence.
    fn searched(&self, name: &str) -> String;
}

/// Has at most the one rule, and looks for no other.
impl Finder for Option<Rule> {
    fn brought(&self, name: &str) -> Option<Rule> {
        self.clone().filter(|rule| rule.to_string() == name)
    }
    fn find(&self, _: &str, _: bool) -> Result<Option<Rule>, RuleFault> {
        Ok(None)
    }

    fn searched(&self, _: &str) -> String {
        String::new()
    }
}

/// What a rule string means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resolved {
    pub rule: Rule,
    /// That of its suffix, if it has one.
    pub grid: Option<Grid>,
    pub alias: Option<Alias>,
}

/// A name that was taken for a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alias {
    name: String,
    spelling: &'static str,
}

impl Resolved {
    /// A rule and a grid that no text was read for.
    pub fn new(rule: Rule, grid: Option<Grid>) -> Self {
        Self { rule, grid, alias: None }
    }

    /// For a name whose rule the user has been shown already.
    pub fn without_alias(self) -> Self {
        Self { alias: None, ..self }
    }
}

impl fmt::Display for Alias {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the name {:?} was taken for the rule {}", self.name, self.spelling)
    }
}

impl Rule {
    /// Reads a rule that needs no file but those that come with the program.
    pub fn resolve(text: &str) -> Result<Resolved, RuleError> {
        Self::resolve_with(text, &None)
    }

    /// Reads a rule in any of its spellings, and its grid if it has a suffix.
    pub fn resolve_with(text: &str, files: &dyn Finder) -> Result<Resolved, RuleError> {
        let characters = without_blanks(text);
        let text = Text::new(&characters);
        let (spelling, mut suffix) = text.split_at(text.position(|found| found == ':').unwrap_or(text.len()));
        let name = spelling.words();
        let alias = names::spelling_of(&name).map(|spelling| Alias { name: name.clone(), spelling });
        let built_in = parse(spelling);
        let is_name = RuleFile::is_name(&name)
            && !name.eq_ignore_ascii_case("life")
            && built_in.as_ref().ok().is_none_or(|rule| alias.is_some() || rule.file().is_some());
        let found = match files.brought(&name) {
            None if is_name => files.find(&name, built_in.is_ok()).map_err(|fault| text.fail(fault))?,
            brought => brought,
        };
        let (rule, alias) = match (found, built_in) {
            (Some(rule), _) => (rule, None),
            (None, Err(RuleError { at, fault: RuleFault::Name { similar, .. } })) if is_name => {
                return Err(RuleError {
                    at,
                    fault: RuleFault::Name { similar, searched: files.searched(&name) },
                });
            }
            (None, rule) => (rule?, alias),
        };
        let grid = suffix.take(":").map(|_| rule.grid_of(suffix)).transpose()?;
        Ok(Resolved { rule, grid, alias })
    }

    fn grid_of(&self, text: Text<'_>) -> Result<Grid, RuleError> {
        let grid = match suffix::parse(text)? {
            // With a range, Golly takes a side of 0 for too short, and not for unbounded.
            Grid::Unbounded if text.len() > 1 && matches!(self.0, Family::Range(_)) => {
                Grid::Tube(Size::square(0), if text.peek() == Some('t') { Edges::Torus } else { Edges::Dead })
            }
            grid => grid,
        };
        self.grid_for(grid).map_err(|fault| text.fail(fault))
    }
}

fn without_blanks(text: &str) -> Vec<(usize, char)> {
    text.chars().enumerate().filter(|(_, found)| !found.is_whitespace()).collect()
}

fn parse(text: Text<'_>) -> Result<Rule, RuleError> {
    let lower_case = text.lower_case();
    let base_length = |marks: Marks| {
        let base = lower_case.strip_suffix(&marks.name().to_ascii_lowercase())?;
        Some((marks, base.chars().count())).filter(|_| !base.is_empty())
    };
    let Some((marks, length)) = Marks::ALL.into_iter().find_map(base_length) else {
        return without_marks(text);
    };
    // The last digits of a MAP may spell a word.
    without_marks(text).or_else(|_| {
        let fault = RuleFault::Other(
            "only a rule of two states on the nearest neighbours, without B0, can have marked states",
        );
        without_marks(text.split_at(length).0)?.with_marks(Some(marks)).ok_or(text.fail(fault))
    })
}

fn without_marks(text: Text<'_>) -> Result<Rule, RuleError> {
    let lower_case = text.lower_case();
    let rule = if lower_case.is_empty() {
        return Err(text.fail(RuleFault::Empty));
    } else if let Some(spelling) = names::spelling_of(&text.words()) {
        return parse(Text::new(&without_blanks(spelling)));
    } else if let Some(file) = file::shipped(&text.words()) {
        return Ok(Rule(Family::File(file)));
    } else if range::is_spelling(&lower_case) {
        return Ok(Rule(Family::Range(Arc::new(range::parse(text)?))));
    } else if lower_case.starts_with("map") {
        map::parse(text.split_at(3).1)?
    } else if starts_with_number(&lower_case, 'w') {
        wolfram::parse(text.split_at(1).1)?
    } else {
        counts::parse(text)
            .map_err(|error| other_family(&lower_case).map_or(error, |fault| text.fail(fault)))?
    };
    match rule.states {
        3.. if rule.table.lives(0) => Err(text.fail(RuleFault::Unsupported("Generations rules with B0"))),
        _ => Ok(rule.into()),
    }
}

fn starts_with_number(text: &str, letter: char) -> bool {
    text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(|found: char| found.is_ascii_digit()))
}

/// Names what is no slip in a rule of ours, but a rule of another kind.
fn other_family(text: &str) -> Option<RuleFault> {
    let first_word = text.split(|found: char| !found.is_alphabetic()).next().unwrap_or_default();
    Some(match text {
        _ if starts_with_number(text, 'b') && text.ends_with('l') => {
            RuleFault::Unsupported("triangular rules without a range")
        }
        _ if starts_with_number(text, 'm') => RuleFault::Unsupported("Margolus rules"),
        _ if first_word.chars().count() > 2 || first_word.starts_with(|first| !"bsgc".contains(first)) => {
            RuleFault::Name { similar: names::similar_to(text), searched: String::new() }
        }
        _ => return None,
    })
}
