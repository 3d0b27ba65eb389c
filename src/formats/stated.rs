//! What a file says in its comments and prose that changes what runs: a rule, or a script that places cells.
//!
//! A sentence may speak of rules without stating one. So text that is no rule of ours counts as a
//! statement only where it has the form of one.

use super::scanner::strip_word;
use crate::life::parse_rule;

const KEYS: [&str; 4] = ["rulestring", "rule string", "rules", "rule"];
/// No rule's name has more words than this.
const MOST_WORDS: usize = 4;
/// LifeViewer's commands that put cells on the board.
const PLACING: [&str; 2] = ["PASTE", "RANDOMIZE"];

/// Whether a word is a rule with its B and its S, which nothing else looks like.
pub fn is_spelled_rule(word: &str) -> bool {
    word.starts_with(['B', 'b'])
        && word.contains(['S', 's'])
        && word.contains(char::is_numeric)
        && parse_rule(word).is_ok()
}

/// The rule of a comment or a line that starts by stating one, as `Rule: B36/S23` does.
pub fn rule_at_start(text: &str) -> Option<&str> {
    let text = text.trim().trim_start_matches(['"', '\'', '{', '/', ' ']);
    KEYS.iter()
        .find_map(|key| value_after(strip_word(text, key)?, true))
        .or(is_spelled_rule(text).then_some(text))
}

/// The same, or the rule that follows `rule =`, `Rule:` or `"rule":` anywhere in the text.
pub fn rule_within(text: &str) -> Option<&str> {
    let lower_case = text.to_ascii_lowercase();
    let after_key = |(at, _): (usize, &str)| {
        let rest = KEYS.iter().find_map(|key| strip_word(&text[at..], key))?;
        value_after(rest, false)
    };
    rule_at_start(text).or_else(|| lower_case.match_indices("rule").find_map(after_key))
}

fn value_after(key_end: &str, is_at_start: bool) -> Option<&str> {
    let rest = key_end.trim_start_matches(['"', '\'', ' ']);
    let Some(value) = rest.strip_prefix(['=', ':']) else {
        let word = rest.split(' ').next().unwrap_or_default();
        return (is_at_start && is_spelled_rule(word) && word == rest.trim_end()).then_some(word);
    };
    let value = value.trim_start();
    let quoted = value.strip_prefix(['"', '\'']).and_then(|inside| inside.split(&value[..1]).next());
    let phrase = quoted.unwrap_or_else(|| {
        let end = [", ", ";", " (", "\"", " - "].iter().filter_map(|end| value.find(end)).min();
        value[..end.unwrap_or(value.len())].trim_end_matches([' ', ',', '.'])
    });
    let first_word = phrase.split(' ').next().unwrap_or_default().trim_end_matches('.');
    let is_notation = first_word.contains(char::is_numeric) && first_word.contains(['/', ',']);
    let has_form = quoted.is_some() || rest.starts_with('=') || is_at_start;
    match phrase.split(' ').count() {
        _ if phrase.is_empty() => None,
        _ if parse_rule(phrase).is_ok() => Some(phrase),
        _ if is_notation || is_spelled_rule(first_word) => Some(first_word),
        words => (has_form && words <= MOST_WORDS).then_some(phrase),
    }
}

/// The words of some text that are not in quotes.
fn commands(text: &str) -> impl Iterator<Item = &str> {
    text.split('"').step_by(2).flat_map(str::split_whitespace)
}

/// Whether some text would place cells if it were part of a script.
pub fn may_place_cells(text: &str) -> bool {
    commands(text).any(|word| PLACING.contains(&word))
}

/// Follows LifeViewer's scripts, which stand between `[[` and `]]` and may run over many lines.
#[derive(Default)]
pub struct Script {
    is_open: bool,
}

impl Script {
    /// The first command of the next line that places cells.
    pub fn placing_command(&mut self, line: &str) -> Option<&'static str> {
        commands(line).find_map(|word| {
            self.is_open = word.ends_with("[[") || (self.is_open && word != "]]");
            PLACING.into_iter().find(|&command| self.is_open && command == word)
        })
    }
}
