//! What a file says in its comments and prose that changes what runs: a rule, or a script that places cells.
//!
//! A sentence may speak of rules without stating one. So text that is no rule of ours counts as a
//! statement only where it has the form of one.

use super::scanner::strip_word;
use crate::life::Rule;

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
        && Rule::resolve(word).is_ok()
}

/// The rule of a comment or a line that starts by stating one, as `Rule: B36/S23` does.
pub fn rule_at_start(text: &str) -> Option<&str> {
    let text = text.trim().trim_start_matches(['"', '\'', '{', '/', ' ', '*', '_']);
    KEYS.iter()
        .find_map(|key| value_after(strip_word(text, key)?, true))
        .or(is_spelled_rule(text).then_some(text))
}

/// The same, or the rule that follows `rule =`, `Rule:`, `"rule":` or just `rule` anywhere in the text.
pub fn rule_within(text: &str) -> Option<&str> {
    let lower_case = text.to_ascii_lowercase();
    let after_key = |(at, _): (usize, &str)| {
        let rest = KEYS.iter().find_map(|key| strip_word(&text[at..], key))?;
        value_after(rest, false)
    };
    rule_at_start(text).or_else(|| lower_case.match_indices("rule").find_map(after_key))
}

/// The rule of a comment with this `letter`: one that it starts by stating, one after `rule =`, or one
/// in brackets after a name.
pub fn rule_in_comment(text: &str, letter: Option<char>) -> Option<&str> {
    let is_name = letter == Some('N') || strip_word(text.trim_start(), "Name:").is_some();
    let bracketed = text.trim_end().strip_suffix(')').and_then(|rest| Some(rest.rsplit_once('(')?.1));
    let after_equals = |(at, key): (usize, &str)| {
        let rest = &text[at + key.len()..];
        rest.trim_start().starts_with('=').then(|| value_after(rest, false))?
    };
    (rule_at_start(text).filter(|_| !matches!(letter, Some('N' | 'O'))))
        .or_else(|| text.to_ascii_lowercase().match_indices("rule").find_map(after_equals))
        .or(bracketed.filter(|rule| is_name && is_spelled_rule(rule)))
}

/// The first rule other than Life that is spelled out in some text.
pub fn mentioned_rule(text: &str) -> Option<Rule> {
    let words = text.split([' ', '(', ')', ',', ';', '"']).map(|word| word.trim_end_matches('.'));
    let spelled = words.filter(|word| is_spelled_rule(word));
    spelled.filter_map(|word| Some(Rule::resolve(word).ok()?.rule)).find(|rule| *rule != Rule::LIFE)
}

/// The longest run of the first words of some text that is a rule.
fn leading_rule(text: &str) -> Option<&str> {
    let ends = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]).take(MOST_WORDS);
    let runs = ends.map(|end| text[..end].trim_end_matches([',', '.']));
    runs.filter(|run| run.contains(char::is_alphanumeric) && Rule::resolve(run).is_ok()).last()
}

fn value_after(key_end: &str, is_at_start: bool) -> Option<&str> {
    let rest = key_end.trim_start_matches(['"', '\'', ' ', '*', '_']);
    let marked = rest.strip_prefix(['=', ':']);
    let unmarked = rest.strip_prefix("is ").unwrap_or(rest);
    // Markdown's stars and a spreadsheet's separators may come between.
    let value = marked.unwrap_or(unmarked).trim_start_matches([' ', '*', '_', ',', ';', '-']);
    let quoted = value.strip_prefix(['"', '\'']).and_then(|inside| inside.split(&value[..1]).next());
    let phrase = quoted.unwrap_or_else(|| {
        let end = [", ", ";", " (", "\"", " - "].iter().filter_map(|end| value.find(end)).min();
        value[..end.unwrap_or(value.len())].trim_end_matches([' ', ',', '.', '*'])
    });
    let first_word = phrase.split(' ').next().unwrap_or_default().trim_end_matches('.');
    let is_notation = first_word.contains(char::is_numeric) && first_word.contains(['/', ',']);
    let has_form = quoted.is_some() || rest.starts_with('=') || is_at_start;
    let is_rule = Rule::resolve(phrase).is_ok();
    match phrase.split(' ').count() {
        _ if phrase.is_empty() || key_end.starts_with(char::is_alphanumeric) => None,
        _ if marked.is_none() && is_rule && is_at_start => Some(phrase),
        _ if marked.is_none() => is_spelled_rule(first_word).then_some(first_word),
        _ if is_rule => Some(phrase),
        _ if is_notation || is_spelled_rule(first_word) => Some(first_word),
        ..=MOST_WORDS => has_form.then_some(phrase),
        _ => leading_rule(phrase).filter(|_| has_form),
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
