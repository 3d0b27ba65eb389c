//! From a rule string to its family's reader.

use super::text::Text;
use super::{Rule, RuleError, RuleFault, counts, map, names, suffix};
use crate::life::Grid;

/// Endings that add states to a two-state rule, to mark where cells have been.
const HISTORIES: [&str; 2] = ["history", "super"];

/// Reads a rule in any of its spellings, and its grid if it has a suffix. A History or Super rule
/// is read as the rule under it.
pub fn parse_rule(text: &str) -> Result<(Rule, Option<Grid>), RuleError> {
    let characters = without_blanks(text);
    let text = Text::new(&characters);
    let (rule, mut grid) = text.split_at(text.position(|found| found == ':').unwrap_or(text.len()));
    Ok((parse(rule)?, grid.take(":").map(|_| suffix::parse(grid)).transpose()?))
}

fn without_blanks(text: &str) -> Vec<(usize, char)> {
    text.chars().enumerate().filter(|(_, found)| !found.is_whitespace()).collect()
}

/// Says which rule a name was taken for, if a rule string has a name in it.
pub fn name_notice(text: &str) -> Option<String> {
    let name = Text::new(&without_blanks(text.split(':').next()?)).words();
    names::spelling_of(&name).map(|rule| format!("the name {name:?} was taken for the rule {rule}"))
}

/// Whether a rule string names a History or Super rule.
pub fn has_history(text: &str) -> bool {
    history_length(&text.split(':').next().unwrap_or_default().trim().to_ascii_lowercase()) > 0
}

fn history_length(lower_case: &str) -> usize {
    let ending = HISTORIES.iter().find(|&ending| lower_case.ends_with(ending) && lower_case != *ending);
    ending.filter(|_| !lower_case.starts_with("map")).map_or(0, |ending| ending.len())
}

fn parse(whole: Text<'_>) -> Result<Rule, RuleError> {
    let (text, _) = whole.split_at(whole.len() - history_length(&whole.lower_case()));
    let lower_case = text.lower_case();
    let rule = if lower_case.is_empty() {
        return Err(text.fail(RuleFault::Empty));
    } else if let Some(spelling) = names::spelling_of(&text.words()) {
        parse_rule(spelling).map_err(|_| text.fail(RuleFault::NameOfUnsupported(spelling)))?.0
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
