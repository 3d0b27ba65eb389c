//! What the readers of all formats share: the file so far, and the lines that they all may have.

use super::scanner::{Scanner, before, strip_word};
use super::{Fault, PatternFile, REACH, ReadError};
use crate::life::rule::{RuleError, RuleFault, has_history};
use crate::life::{Cell, Rule, parse_rule};
use std::io;

pub const MORE_THAN_ONE: &str = "the file holds more than one pattern, and only the first was read";

pub const MAX_GENERATION: u128 = 10u128.pow(38) - 1;

/// LifeSuper's states. In LifeHistory too, the odd ones are alive.
const HISTORY_STATES: u16 = 26;
const WALL: u64 = 6;

pub struct Reading {
    pub file: PatternFile,
    /// The rule that the user wants in place of the file's.
    replacement: Option<Rule>,
    /// The History or Super rule that the file names.
    history: Option<String>,
    has_walls: bool,
    /// Whether the rule is only one that the text around the pattern mentions.
    is_rule_guessed: bool,
}

impl Reading {
    pub fn new(replacement: Option<Rule>) -> Self {
        Self {
            file: PatternFile::default(),
            replacement,
            history: None,
            has_walls: false,
            is_rule_guessed: false,
        }
    }

    pub fn notice(&mut self, text: String) {
        if !self.file.notices.contains(&text) {
            self.file.notices.push(text);
        }
    }

    /// How many states the file may use.
    pub fn states(&self) -> u16 {
        match self.history {
            Some(_) => HISTORY_STATES,
            None => self.file.rule.iter().chain(&self.replacement).map(Rule::states).max().unwrap_or(2),
        }
    }

    /// The state of ours that one of the file's stands for, unless it needs a word of warning.
    pub fn plain_state(&self, state: u64) -> Option<u8> {
        match self.history {
            _ if state >= self.states().into() => None,
            Some(_) => (state != WALL).then_some(state as u8 % 2),
            None => Some(state as u8),
        }
    }

    pub fn state(&mut self, state: u64) -> Result<u8, Fault> {
        let is_wall = self.history.is_some() && state == WALL;
        self.has_walls |= is_wall;
        self.plain_state(state).or(is_wall.then_some(0)).ok_or(Fault::State { state, states: self.states() })
    }

    /// Takes the rule from `text`, a piece of the `line` that the scanner is at.
    pub fn set_rule(&mut self, scanner: &Scanner<'_>, line: &str, text: &str) -> Result<(), ReadError> {
        let text = text.trim();
        let short: String = text.chars().take(100).collect();
        let (rule, grid) = match (parse_rule(text), self.replacement) {
            (Ok(parsed), _) => parsed,
            (Err(RuleError { fault: RuleFault::Name | RuleFault::Unsupported(_), .. }), Some(rule)) => {
                self.notice(format!(
                    "the file's rule {short:?} is not supported; its cells run under {rule}"
                ));
                let suffix =
                    text.find(':').and_then(|colon| parse_rule(&format!("B/S{}", &text[colon..])).ok());
                (rule, suffix.and_then(|(_, grid)| grid))
            }
            (Err(RuleError { at, fault }), _) => {
                let passed: String = before(line, text).chars().chain(text.chars().take(at)).collect();
                return Err(scanner.fail(&passed, Fault::Rule { text: short, cause: fault }));
            }
        };
        (self.file.rule, self.file.grid, self.history) =
            (Some(rule), grid, has_history(text).then_some(short));
        self.is_rule_guessed = false;
        Ok(())
    }

    /// Takes a rule that stands where the format has no place for one, unless the file gives its own.
    pub fn guess_rule(&mut self, text: &str) {
        if let (Ok((rule, grid)), None) = (parse_rule(text), self.file.rule) {
            (self.file.rule, self.file.grid, self.is_rule_guessed) = (Some(rule), grid, true);
            self.history = has_history(text).then(|| text.to_owned());
        }
    }

    pub fn set_generation(&mut self, text: &str) -> Result<(), Fault> {
        let generation: i128 = text.trim().replace(',', "").parse().map_err(|_| Fault::Generation)?;
        self.file.generation = generation.max(0).unsigned_abs();
        if self.file.generation <= MAX_GENERATION { Ok(()) } else { Err(Fault::Generation) }
    }

    /// Keeps the `line` that the scanner is at as a comment, and passes it.
    pub fn take_comment(&mut self, scanner: &mut Scanner<'_>, line: &str) -> io::Result<()> {
        if !self.file.comments.keep(line.trim_start()) | (scanner.pass_line()? > line.chars().count()) {
            self.notice("comments past the limit of 64 KiB a line or 1 MiB in all were left out".into());
        }
        Ok(())
    }

    pub fn finish(mut self) -> PatternFile {
        let rule = self.file.rule.unwrap_or(Rule::LIFE);
        if self.is_rule_guessed && rule != Rule::LIFE {
            self.notice(format!("the rule {rule} was taken from the text around the pattern"));
        }
        match self.history.take() {
            Some(name) if self.has_walls => self.notice(format!(
                "this {name} pattern has walls (state 6), which kill their neighbours. They were left out, so it \
                 WILL NOT EVOLVE AS IN GOLLY"
            )),
            Some(name) => self.notice(format!("{name} was read as {rule}: the live cells without trails and marks")),
            None => {}
        }
        if self.file.cells.is_empty() && self.file.snapshot.as_ref().is_none_or(|cells| cells.population == 0)
        {
            self.notice("the pattern has no live cells".into());
        }
        self.file
    }
}

/// What follows `#` and a letter, in either case, if the line is such a one.
pub fn directive<'a>(line: &'a str, letter: &str) -> Option<&'a str> {
    let rest = strip_word(line.trim_start().strip_prefix('#')?, letter)?;
    (!rest.starts_with(char::is_alphabetic)).then_some(rest)
}

pub fn has_comment_letter(line: &str) -> bool {
    ["C", "N", "O", "D"].iter().any(|letter| directive(line, letter).is_some())
}

/// Two whole numbers with blanks or a comma between them.
pub fn parse_cell(text: &str) -> Option<Cell> {
    let text = text.replace(['−', '–'], "-");
    let mut parts = text.split([' ', ',', ';']).filter(|part| !part.is_empty());
    let mut coordinate = || parts.next()?.parse().ok().filter(|value| (-REACH..=REACH).contains(value));
    Some((coordinate()?, coordinate()?)).filter(|_| parts.next().is_none())
}

/// Fails if the line of a format's signature goes on with what should be on later lines.
pub fn check_line_endings(scanner: &Scanner<'_>, line: &str, rest: &str) -> Result<(), ReadError> {
    let lost = rest.trim_start();
    if lost.contains(['#', '*', '$'])
        || lost.starts_with(|first: char| first.is_ascii_digit() || first == '-')
    {
        let why = "this format needs its line endings, and they have been lost".to_owned();
        return Err(scanner.fail(before(line, lost), Fault::Malformed(why)));
    }
    Ok(())
}
