//! What the readers of all formats share: the file so far, its rule, and the lines that they all may have.
//!
//! A rule that a file states anywhere is used, or else the file is refused, unless the user has given
//! a rule in its place. The format's own place for a rule outranks its comments and prose.

use super::comments::Comment;
use super::error::Place;
use super::prose::{is_comment, says_something};
use super::scanner::{Scanner, before, strip_word};
use super::stated::{Script, mentioned_rule, rule_in_comment};
use super::{Fault, PatternFile, REACH, ReadError};
use crate::life::rule::{RuleError, has_history, name_notice};
use crate::life::{Cell, Grid, Rule, parse_rule};

pub const MAX_GENERATION: u128 = 10u128.pow(38) - 1;

/// LifeSuper's states. In LifeHistory too, the odd ones are alive.
const HISTORY_STATES: u16 = 26;
const WALL: u64 = 6;

#[derive(Default)]
pub struct Reading {
    pub file: PatternFile,
    /// The rule that the user wants in place of the file's.
    replacement: Option<Rule>,
    /// The file's rule as it spells it, if that is one of ours, and whether that is a History or Super rule.
    spelling: Option<String>,
    has_history: bool,
    /// Whether the format's own place for a rule has one.
    has_proper_rule: bool,
    /// Why a rule that is stated elsewhere cannot be used.
    doubt: Option<(Fault, Place)>,
    /// The comment that does nothing but state the rule.
    rule_comment: Option<usize>,
    /// The first rule other than Life that comments or prose speak of.
    mention: Option<Rule>,
    /// The comments that have no letter, and so may be a name or an author by their label.
    unlettered: Vec<usize>,
    script: Script,
    /// Whether the comments are those of a board that Golly or Cellarium has saved. A script among
    /// them never had a part in it.
    pub is_saved_board: bool,
    /// The name of a pattern that the file gives none.
    pub default_name: Option<String>,
}

fn shortened(text: &str) -> String {
    text.trim().chars().take(100).collect()
}

impl Reading {
    pub fn new(replacement: Option<Rule>) -> Self {
        Self { replacement, ..Self::default() }
    }

    pub fn notice(&mut self, text: String) {
        add_once(&mut self.file.notices, text);
    }

    /// Takes note of something in the file that a save over it would lose.
    pub fn leave_out(&mut self, what: &'static str) {
        add_once(&mut self.file.unread, what);
    }

    pub fn leave_out_second_pattern(&mut self) {
        self.notice("the file holds more than one pattern, and only the first was read".into());
        self.leave_out("a second pattern");
    }

    /// How many states the file may use.
    pub fn states(&self) -> u16 {
        match self.has_history {
            true => HISTORY_STATES,
            // A rule that is not ours may have any number.
            false
                if self.replacement.is_some()
                    && self.file.rule.is_none()
                    && (self.has_proper_rule || self.doubt.is_some()) =>
            {
                256
            }
            false => self.file.rule.iter().chain(&self.replacement).map(Rule::states).max().unwrap_or(2),
        }
    }

    /// The state of ours that one of the file's stands for, unless it is a wall or there is none.
    pub fn plain_state(&self, state: u64) -> Option<u8> {
        match self.has_history {
            _ if state >= self.states().into() => None,
            true => (state != WALL).then_some(state as u8 % 2),
            false => Some(state as u8),
        }
    }

    pub fn state(&mut self, state: u64) -> Result<u8, Fault> {
        if self.has_history && state == WALL {
            let name = self.spelling.clone().unwrap_or_default();
            let base = self.file.rule.unwrap_or(Rule::LIFE).to_string();
            self.replace("its walls", Fault::Walls { name, base })?;
            return Ok(0);
        }
        self.plain_state(state).ok_or(Fault::State { state, states: self.states() })
    }

    /// Goes on without `what`, if the user has given a rule to do so under.
    fn replace(&mut self, what: &'static str, fault: Fault) -> Result<(), Fault> {
        let Some(rule) = self.replacement.filter(|_| fault.wants_rule()) else { return Err(fault) };
        if !self.file.unread.contains(&what) {
            self.leave_out(what);
            self.file.warnings.push(format!("{fault}. Under {rule} it will not evolve as the file means"));
        }
        Ok(())
    }

    /// Takes the rule from `text`, a piece of the `line` that the scanner is at.
    pub fn set_rule(&mut self, scanner: &Scanner<'_>, line: &str, text: &str) -> Result<(), ReadError> {
        let text = text.trim();
        (self.has_proper_rule, self.doubt, self.rule_comment) = (true, None, None);
        let Err(RuleError { at, fault }) = self.use_rule(text) else { return Ok(()) };
        let passed: String = before(line, text).chars().chain(text.chars().take(at)).collect();
        let fault = Fault::Rule { text: shortened(text), cause: fault };
        self.replace("its rule", fault).map_err(|fault| scanner.fail(&passed, fault))
    }

    /// Takes the rule of a format's own mark for Life.
    pub fn set_life(&mut self) {
        (self.has_proper_rule, self.doubt, self.rule_comment) = (true, None, None);
        drop(self.use_rule("B3/S23"));
    }

    /// The grid of a rule that is not ours still counts.
    fn use_rule(&mut self, text: &str) -> Result<(), RuleError> {
        let parsed = parse_rule(text);
        self.file.rule = parsed.as_ref().ok().map(|&(rule, _)| rule);
        self.spelling = parsed.is_ok().then(|| shortened(text));
        self.has_history = has_history(text);
        self.file.grid = match (&parsed, text.find(':')) {
            (Ok((_, grid)), _) => *grid,
            (Err(_), None) => None,
            (Err(_), Some(colon)) => {
                // The suffix stays at its place, so that a fault in it has the right column.
                let blanks = " ".repeat(text[..colon].chars().count().saturating_sub(1));
                parse_rule(&format!("/{blanks}{}", &text[colon..]))?.1
            }
        };
        parsed.map(drop)
    }

    /// Takes a rule that stands where the format has no place for one, unless the file has its own.
    pub fn state_rule(&mut self, text: &str, place: Place) {
        if self.has_proper_rule {
            return;
        }
        let fault = match (self.file.rule.zip(self.spelling.clone()), parse_rule(text)) {
            (Some((rule, earlier)), Ok((other, _))) => {
                (rule != other).then(|| Fault::TwoRules(earlier, shortened(text)))
            }
            (Some(_), Err(error)) => Some(Fault::Rule { text: shortened(text), cause: error.fault }),
            (None, _) => self
                .use_rule(text)
                .err()
                .map(|error| Fault::Rule { text: shortened(text), cause: error.fault }),
        };
        self.doubt = self.doubt.take().or(fault.map(|fault| (fault, place)));
    }

    /// Deals with the `@RULE` line that the scanner is at, whose rule outranks any other.
    pub fn meet_rule_table(&mut self, scanner: &Scanner<'_>, name: &str) -> Result<(), ReadError> {
        self.replace("its rule table", Fault::OwnRule(shortened(name)))
            .map_err(|fault| scanner.fail("", fault))
    }

    pub fn set_generation(&mut self, text: &str) -> Result<(), Fault> {
        let generation: i128 = text.trim().replace(',', "").parse().map_err(|_| Fault::Generation)?;
        self.file.generation = generation.max(0).unsigned_abs();
        if self.file.generation <= MAX_GENERATION { Ok(()) } else { Err(Fault::Generation) }
    }

    /// Keeps the line that the scanner is at, which starts with `#` or `!`, and passes it.
    pub fn take_comment(&mut self, scanner: &mut Scanner<'_>) -> Result<(), ReadError> {
        self.take_as_comment(scanner, "")
    }

    /// The same of the rest of a line, as if that came after `lead`.
    pub fn take_as_comment(&mut self, scanner: &mut Scanner<'_>, lead: &str) -> Result<(), ReadError> {
        let (line, (verbatim, is_whole)) = (scanner.peek_line()?, scanner.peek_verbatim()?);
        self.keep_comment(&format!("{lead}{line}"), &format!("{lead}{verbatim}"), scanner.place())?;
        if !is_whole {
            self.drop_comments();
        }
        Ok(scanner.pass_line()?)
    }

    /// Keeps a comment `verbatim`, and heeds what it says as a plain `line`.
    pub fn keep_comment(&mut self, line: &str, verbatim: &str, place: Place) -> Result<(), ReadError> {
        let (Comment { letter, text, is_escaped }, index) = (Comment::of(line), self.file.comments.len());
        let is_kept = self.file.comments.keep(verbatim);
        match is_kept {
            true => self.unlettered.extend(letter.is_none().then_some(index)),
            false => self.drop_comments(),
        }
        if is_escaped {
            return Ok(());
        }
        self.mention = self.mention.or_else(|| mentioned_rule(text));
        if let Some(rule) = rule_in_comment(text, letter) {
            let is_first = self.file.rule.is_none() && !self.has_proper_rule;
            self.state_rule(rule, place);
            let is_all = strip_word(text.trim_start(), "rule").is_some() && text.trim_end().ends_with(rule);
            if is_first && is_kept && is_all && letter != Some('N') && self.file.rule.is_some() {
                self.rule_comment = Some(index);
            }
        }
        self.follow_script(text, place)
    }

    fn drop_comments(&mut self) {
        self.notice("comments past the limit of 64 KiB a line or 1 MiB in all were left out".into());
        self.leave_out("comments past the limit");
    }

    /// Fails if some text around the pattern has a script that places cells.
    pub fn follow_script(&mut self, text: &str, place: Place) -> Result<(), ReadError> {
        match self.script.placing_command(text) {
            Some(command) if !self.is_saved_board => Err(Fault::Script(command).at(place)),
            Some(_) => {
                let why = "a script in the comments places more cells, and scripts are not run";
                add_once(&mut self.file.warnings, why.into());
                Ok(())
            }
            None => Ok(()),
        }
    }

    /// Passes the line of prose that the scanner is at. `stated` finds the rule in it, if it has one.
    pub fn pass_prose(
        &mut self,
        scanner: &mut Scanner<'_>,
        stated: fn(&str) -> Option<&str>,
    ) -> Result<(), ReadError> {
        let line = scanner.peek_line()?;
        self.heed_prose(&line, scanner.place(), stated)?;
        if let Some(name) = rule_table_name(&line) {
            self.meet_rule_table(scanner, name)?;
        }
        Ok(scanner.pass_line()?)
    }

    /// The same of prose that the caller passes.
    pub fn heed_prose(
        &mut self,
        text: &str,
        place: Place,
        stated: fn(&str) -> Option<&str>,
    ) -> Result<(), ReadError> {
        stated(text).into_iter().for_each(|rule| self.state_rule(rule, place));
        self.mention = self.mention.or_else(|| mentioned_rule(text));
        if says_something(text) {
            self.leave_out("text around the pattern");
        }
        self.follow_script(text, place)
    }

    /// The file, once its reader has ended with this `outcome`.
    pub fn finish(mut self, outcome: Result<(), ReadError>) -> Result<PatternFile, ReadError> {
        // A state that Life lacks is only a sign of the rule that could not be used.
        let is_doubt_first =
            matches!(outcome, Ok(()) | Err(ReadError::At { fault: Fault::State { .. }, .. }));
        if let Some((fault, place)) = self.doubt.take().filter(|_| is_doubt_first) {
            self.replace("its rule", fault).map_err(|fault| fault.at(place))?;
        }
        outcome?;
        self.file.comments.take_labels(&self.unlettered);
        self.rule_comment.into_iter().for_each(|index| self.file.comments.remove(index));
        if let Some(name) = self.default_name.take().filter(|_| self.file.comments.name().is_none()) {
            self.file.comments.keep(&format!("#N {name}"));
        }
        self.explain_rule();
        if self.file.cells.is_empty() && self.file.snapshot.as_ref().is_none_or(|cells| cells.population == 0)
        {
            self.notice("the pattern has no live cells".into());
        }
        Ok(self.file)
    }

    fn explain_rule(&mut self) {
        if let (Some(rule), None, None) = (self.mention, self.file.rule, self.replacement) {
            self.notice(format!(
                "the file speaks of {rule} but does not state it as its rule, so that is Life"
            ));
        }
        let (Some(rule), Some(spelling)) = (self.file.rule, self.spelling.take()) else { return };
        if self.has_history {
            self.leave_out("its trails");
            self.notice(format!("{spelling} was read as {rule}: the live cells without trails and marks"));
        } else if self.replacement.is_none() {
            self.file.notices.extend(name_notice(&spelling));
        }
        if !self.has_proper_rule {
            // Golly has no way to put these cells on the grid, and cuts none of them off.
            self.file.is_grid_loose = self.file.grid.is_some_and(|grid| grid != Grid::Unbounded);
            if rule != Rule::LIFE && self.replacement.is_none() && self.rule_comment.is_none() {
                self.notice(format!("the rule {rule} was taken from the text around the pattern"));
            }
        }
    }
}

pub fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

/// The name after `@RULE`, if a line starts a rule table.
pub fn rule_table_name(line: &str) -> Option<&str> {
    strip_word(line.trim_start(), "@RULE").filter(|name| name.is_empty() || name.starts_with(' '))
}

/// What follows `#` and a letter, in either case, if the line is such a one.
pub fn directive<'a>(line: &'a str, letter: &str) -> Option<&'a str> {
    let rest = strip_word(line.trim_start().strip_prefix('#')?, letter)?;
    (!rest.starts_with(char::is_alphabetic)).then_some(rest)
}

pub fn has_comment_letter(line: &str) -> bool {
    is_comment(line) && ["C", "N", "O", "D"].iter().any(|letter| directive(line, letter).is_some())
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
