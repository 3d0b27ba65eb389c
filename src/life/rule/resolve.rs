//! The one resolver: from a rule string, in any spelling, to a rule and its grid.
//!
//! It tells the family from the text and hands that to the family's reader. What it had to assume on the
//! way comes back with the rule, for the caller to pass on. An error points at the character at fault.

use super::text::Text;
use super::{NearestRule, Rule, RuleError, RuleFault, counts, map, names, suffix};
use crate::life::Grid;
use std::fmt;

/// Endings that add states to a two-state rule, to mark where cells have been.
const HISTORIES: [&str; 2] = ["history", "super"];

/// What a rule string means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resolved {
    pub rule: Rule,
    /// That of its suffix, if it has one.
    pub grid: Option<Grid>,
    pub alias: Option<Alias>,
    /// Whether it named a History or Super rule, which is read as the rule under it.
    pub has_history: bool,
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
        Self { rule, grid, alias: None, has_history: false }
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
    /// Reads a rule in any of its spellings, and its grid if it has a suffix.
    pub fn resolve(text: &str) -> Result<Resolved, RuleError> {
        let characters = without_blanks(text);
        let text = Text::new(&characters);
        let (spelling, mut suffix) = text.split_at(text.position(|found| found == ':').unwrap_or(text.len()));
        let name = spelling.words();
        Ok(Resolved {
            rule: parse(spelling)?.into(),
            grid: suffix.take(":").map(|_| suffix::parse(suffix)).transpose()?,
            alias: names::spelling_of(&name).map(|spelling| Alias { name, spelling }),
            has_history: history_length(&spelling.lower_case()) > 0,
        })
    }
}

fn without_blanks(text: &str) -> Vec<(usize, char)> {
    text.chars().enumerate().filter(|(_, found)| !found.is_whitespace()).collect()
}

fn history_length(lower_case: &str) -> usize {
    let ending = HISTORIES.iter().find(|&ending| lower_case.ends_with(ending) && lower_case != *ending);
    ending.filter(|_| !lower_case.starts_with("map")).map_or(0, |ending| ending.len())
}

fn parse(whole: Text<'_>) -> Result<NearestRule, RuleError> {
    let (text, _) = whole.split_at(whole.len() - history_length(&whole.lower_case()));
    let lower_case = text.lower_case();
    let rule = if lower_case.is_empty() {
        return Err(text.fail(RuleFault::Empty));
    } else if let Some(spelling) = names::spelling_of(&text.words()) {
        parse(Text::new(&without_blanks(spelling)))
            .map_err(|_| text.fail(RuleFault::NameOfUnsupported(spelling)))?
    } else if lower_case.starts_with("map") {
        map::parse(text.split_at(3).1)?
    } else {
        counts::parse(text)
            .map_err(|error| other_family(&lower_case).map_or(error, |fault| text.fail(fault)))?
    };
    match rule.states {
        2 => Ok(rule),
        _ if rule.table.lives(0) => Err(text.fail(RuleFault::Unsupported("Generations rules with B0"))),
        _ if text.len() < whole.len() => {
            Err(text.fail(RuleFault::Unsupported("Generations rules with a history")))
        }
        _ => Ok(rule),
    }
}

/// Names what is no slip in a rule of ours, but a rule of another kind.
fn other_family(text: &str) -> Option<RuleFault> {
    let starts_with_number = |letter: char| {
        text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(|found: char| found.is_ascii_digit()))
    };
    let is_five_numbers = text.split(',').filter(|part| part.parse::<u32>().is_ok()).count() == 5;
    let first_word = text.split(|found: char| !found.is_alphabetic()).next().unwrap_or_default();
    Some(match text {
        _ if starts_with_number('r') || is_five_numbers => RuleFault::Unsupported("Larger than Life rules"),
        _ if starts_with_number('w') => RuleFault::Unsupported("Wolfram's one-dimensional rules"),
        _ if starts_with_number('b') && text.ends_with('l') => RuleFault::Unsupported("triangular rules"),
        _ if starts_with_number('m') => RuleFault::Unsupported("Margolus rules"),
        _ if first_word.chars().count() > 2 || first_word.starts_with(|first| !"bsgc".contains(first)) => {
            RuleFault::Name { similar: names::similar_to(text) }
        }
        _ => return None,
    })
}
