//! What the readers of all formats share: the file so far, its rule, and the lines that they all may have.
//!
//! A rule that a file states anywhere is used, or else the file is refused, unless the user has given
//! a rule in its place. The format's own place for a rule outranks its comments and prose.

use super::comments::Comment;
use super::directives::{may_hide_directive, mended, rule_table_name};
use super::error::{Place, UNDECODABLE};
use super::prose::says_something;
use super::scanner::{Scanner, before, strip_word};
use super::statements::{Script, mentioned_rule, rule_in_comment};
use super::{Fault, FileNotice, FileWarning, PatternFile, ReadError, RuleFolders, Unread, own_rule};
use crate::base::greatest_number;
use crate::life::rule::{Alias, FileFault, Finder, Home, RuleError, RuleFile, Section};
use crate::life::{Grid, Restating, Rule};
use dashu_int::IBig;

/// A longer text is not even parsed.
const LONGEST_GENERATION: usize = 2000;

const MOST_BROUGHT: usize = 8;

/// Many fields: a rule may be stated, named or brought anywhere in a file, and all of that is weighed at its end.
#[derive(Default)]
pub struct ReadContext {
    pub file: PatternFile,
    /// The rule that the user wants in place of the file's.
    replacement: Option<Rule>,
    pub folders: RuleFolders,
    /// The names of the rules that are known to be further on in the text.
    pub rules_ahead: Vec<String>,
    /// Where the first rule that the file has brought starts.
    brought_at: Option<Place>,
    brought_rules: usize,
    /// The file's rule as it spells it, even if that is not known.
    spelling: Option<String>,
    alias: Option<Alias>,
    /// Whether the format's own place for a rule has one.
    has_proper_rule: bool,
    /// Why a rule that is stated elsewhere cannot be used.
    rule_fault: Option<(Fault, Place)>,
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

/// A rule string without its grid.
fn name_in(text: &str) -> &str {
    text.split(':').next().unwrap_or_default().trim()
}

/// Whether a rule that is not ours is a History or Super rule, whose states still tell the live cells.
fn is_foreign_history(text: &str) -> bool {
    let name = name_in(text).to_ascii_lowercase();
    ["history", "super"].iter().any(|ending| name.strip_suffix(ending).is_some_and(|base| !base.is_empty()))
}

impl ReadContext {
    pub fn new(replacement: Option<Rule>, folders: RuleFolders) -> Self {
        Self { replacement, folders, ..Self::default() }
    }

    pub fn notice(&mut self, notice: FileNotice) {
        add_once(&mut self.file.notices, notice);
    }

    /// Takes note of something in the file that a save over it would lose.
    pub fn leave_out(&mut self, what: Unread) {
        add_once(&mut self.file.unread, what);
    }

    pub fn leave_out_second_pattern(&mut self) {
        self.notice(FileNotice::SecondPattern);
        self.leave_out(Unread::SecondPattern);
    }

    /// How many states the file may use.
    pub fn states(&self) -> u16 {
        let is_ahead =
            |name: &String| self.spelling.iter().any(|spelling| name_in(spelling).eq_ignore_ascii_case(name));
        // A rule that is not known yet may have any number.
        if (self.file.rule.is_none() && self.spelling.is_some()) || self.rules_ahead.iter().any(is_ahead) {
            return 256;
        }
        self.file.rule.iter().chain(&self.replacement).map(Rule::states).max().unwrap_or(2)
    }

    pub fn state(&self, state: u64) -> Result<u8, Fault> {
        let states = self.states();
        if state < states.into() { Ok(state as u8) } else { Err(Fault::State { state, states }) }
    }

    /// Goes on without `what`, if the user has given a rule to do so under.
    pub fn replace(&mut self, what: Unread, fault: Fault) -> Result<(), Fault> {
        let Some(rule) = self.replacement.clone().filter(|_| fault.wants_rule()) else { return Err(fault) };
        if !self.file.unread.contains(&what) {
            self.leave_out(what);
            self.file.warnings.push(FileWarning::RuleReplaced { fault, rule });
        }
        Ok(())
    }

    /// Takes the rule from `text`, a piece of the `line` that the scanner is at.
    pub fn set_rule(&mut self, scanner: &Scanner<'_>, line: &str, text: &str) -> Result<(), ReadError> {
        let text = text.trim();
        self.has_proper_rule = true;
        self.rule_fault = None;
        self.rule_comment = None;
        let Err(RuleError { at, fault }) = self.use_rule(text) else { return Ok(()) };
        let passed: String = before(line, text).chars().chain(text.chars().take(at)).collect();
        let fault = Fault::Rule { text: shortened(text), cause: fault };
        match scanner.fail(&passed, fault) {
            // The file may yet bring a rule of this name.
            ReadError::At { line, column, fault } if fault.wants_rule() => {
                self.rule_fault = Some((fault, (line, column)))
            }
            error => return Err(error),
        }
        Ok(())
    }

    /// Takes the rule of a format's own mark for Life.
    pub fn set_life(&mut self) {
        self.has_proper_rule = true;
        self.rule_fault = None;
        self.rule_comment = None;
        drop(self.use_rule("B3/S23"));
    }

    /// The grid of a rule that is not ours still counts.
    fn use_rule(&mut self, text: &str) -> Result<(), RuleError> {
        let parsed = Rule::resolve_with(text, &self.folders);
        self.file.rule = parsed.as_ref().ok().map(|resolved| resolved.rule.clone());
        self.alias = parsed.as_ref().ok().and_then(|resolved| resolved.alias.clone());
        self.spelling = Some(text.to_owned());
        self.file.grid = match (&parsed, text.find(':')) {
            (Ok(resolved), _) => resolved.grid,
            (Err(_), None) => None,
            (Err(_), Some(colon)) => {
                // The suffix stays at its place, so that a fault in it has the right column.
                let blanks = " ".repeat(text[..colon].chars().count().saturating_sub(1));
                Rule::resolve(&format!("/{blanks}{}", &text[colon..]))?.grid
            }
        };
        parsed.map(drop)
    }

    /// Takes a rule that stands where the format has no place for one, unless the file has its own.
    pub fn state_rule(&mut self, text: &str, place: Place) {
        if self.has_proper_rule {
            return;
        }
        let fault = match (
            self.file.rule.clone().zip(self.spelling.as_deref().map(shortened)),
            Rule::resolve_with(text, &self.folders),
        ) {
            (Some((rule, earlier)), Ok(other)) => {
                (rule != other.rule).then(|| Fault::TwoRules(earlier, shortened(text)))
            }
            (Some(_), Err(error)) => Some(Fault::Rule { text: shortened(text), cause: error.fault }),
            (None, _) => self
                .use_rule(text)
                .err()
                .map(|error| Fault::Rule { text: shortened(text), cause: error.fault }),
        };
        self.rule_fault = self.rule_fault.take().or(fault.map(|fault| (fault, place)));
    }

    /// Takes the rule file that the scanner is at, with this text after `@RULE`, and returns how many lines it has.
    pub fn bring_rule(&mut self, scanner: &mut Scanner<'_>, title: &str) -> Result<usize, ReadError> {
        let name = title.split_whitespace().next().unwrap_or_default();
        let place = scanner.place();
        let text = own_rule::read(scanner)?;
        let lines = text.lines().count();
        // Each may take seconds to read.
        if self.file.unread.contains(&Unread::RuleTable) {
            return Ok(lines);
        } else if self.brought_rules == MOST_BROUGHT {
            let why = format!("a pattern has a limit of {MOST_BROUGHT} rules inside it");
            return Err(Fault::Malformed(why).at(place));
        }
        let rule = if RuleFile::is_name(name) {
            RuleFile::parse(name, &text, Section::Prose, Home::Inside)
        } else {
            Err(FileFault {
                line: 1,
                cause: "@RULE must be followed by a name without blanks, slashes or colons".into(),
            })
        };
        match rule {
            Ok(rule) => {
                self.brought_rules += 1;
                self.brought_at.get_or_insert(place);
                self.folders.brought.insert(0, rule.into());
            }
            Err(FileFault { line, cause }) => self
                .replace(Unread::RuleTable, Fault::FaultyRule { name: shortened(name), cause })
                .map_err(|fault| fault.at((place.0 + line as u64 - 1, 1)))?,
        }
        Ok(lines)
    }

    /// A rule that the file has brought outranks any other of its name.
    fn settle_brought_rule(&mut self) -> Result<(), ReadError> {
        let Some(place) = self.brought_at else { return Ok(()) };
        let spelling = self.spelling.clone().unwrap_or_default();
        let Some(rule) = self.folders.brought(name_in(&spelling)) else {
            let fault = Fault::OwnRule(shortened(&self.folders.brought[0].to_string()));
            return self.replace(Unread::RuleTable, fault).map_err(|fault| fault.at(place));
        };
        if self.use_rule(&spelling).is_ok() {
            self.rule_fault = None;
        }
        if !self.file.cells.restate(&Restating::down_to(rule.states())).is_ok_and(|emptied| emptied.is_zero())
        {
            let why = format!(
                "this rule has only states 0 to {}, and some of the cells have a higher one",
                rule.states() - 1
            );
            return Err(Fault::Malformed(why).at(place));
        }
        Ok(())
    }

    pub fn set_generation(&mut self, text: &str) -> Result<(), Fault> {
        let digits = Some(text.trim().replace(',', ""))
            .filter(|digits| digits.len() <= LONGEST_GENERATION && !digits.contains('_'));
        let generation: IBig = digits.and_then(|digits| digits.parse().ok()).ok_or(Fault::Generation)?;
        self.file.generation = generation.try_into().unwrap_or_default();
        if self.file.generation <= *greatest_number() { Ok(()) } else { Err(Fault::Generation) }
    }

    /// Keeps the line that the scanner is at, which starts with `#` or `!`, and passes it.
    pub fn take_comment(&mut self, scanner: &mut Scanner<'_>) -> Result<(), ReadError> {
        self.take_as_comment(scanner, "")
    }

    /// The same of the rest of a line, as if that came after `lead`.
    pub fn take_as_comment(&mut self, scanner: &mut Scanner<'_>, lead: &str) -> Result<(), ReadError> {
        let line = scanner.peek_line()?;
        let (verbatim, is_whole) = scanner.peek_verbatim()?;
        self.keep_comment(&format!("{lead}{line}"), &format!("{lead}{verbatim}"), scanner.place())?;
        if !is_whole {
            self.drop_comments();
        }
        Ok(scanner.pass_line()?)
    }

    /// Keeps a comment `verbatim`, and takes note of what it says as a plain `line`.
    pub fn keep_comment(&mut self, line: &str, verbatim: &str, place: Place) -> Result<(), ReadError> {
        let Comment { letter, text, is_escaped } = Comment::of(line);
        let index = self.file.comments.len();
        let is_kept = self.file.comments.keep(verbatim);
        match is_kept {
            true => self.unlettered.extend(letter.is_none().then_some(index)),
            false => self.drop_comments(),
        }
        if is_escaped {
            return Ok(());
        }
        self.check_undecodable(line, place, |line| rule_in_comment(Comment::of(line).text, letter))?;
        self.mention = self.mention.take().or_else(|| mentioned_rule(text));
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

    /// Fails if bytes that are not UTF-8 have made a comment or prose of a line that sets something.
    fn check_undecodable(
        &mut self,
        line: &str,
        place: Place,
        stated: impl Fn(&str) -> Option<&str>,
    ) -> Result<(), ReadError> {
        let Some(before) = line.chars().position(|found| found == UNDECODABLE) else { return Ok(()) };
        let place = (place.0, place.1 + before as u64);
        let has_rule = |line: &str| stated(line).is_some_and(|rule| Rule::resolve(rule).is_ok());
        if !self.has_proper_rule && !has_rule(line) && mended(line).any(|line| has_rule(&line)) {
            self.rule_fault.get_or_insert((Fault::NotUtf8, place));
        }
        if may_hide_directive(line) { Err(Fault::NotUtf8.at(place)) } else { Ok(()) }
    }

    fn drop_comments(&mut self) {
        self.notice(FileNotice::CommentsPastLimit);
        self.leave_out(Unread::CommentsPastLimit);
    }

    /// Fails if some text around the pattern has a script that places cells.
    pub fn follow_script(&mut self, text: &str, place: Place) -> Result<(), ReadError> {
        match self.script.placing_command(text) {
            Some(command) if !self.is_saved_board => Err(Fault::Script(command).at(place)),
            Some(_) => {
                add_once(&mut self.file.warnings, FileWarning::Script);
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
        if let Some(name) = rule_table_name(&line) {
            return self.bring_rule(scanner, name).map(drop);
        }
        self.note_prose(&line, scanner.place(), stated)?;
        Ok(scanner.pass_line()?)
    }

    /// The same of prose that the caller passes.
    pub fn note_prose(
        &mut self,
        text: &str,
        place: Place,
        stated: fn(&str) -> Option<&str>,
    ) -> Result<(), ReadError> {
        self.check_undecodable(text, place, stated)?;
        stated(text).into_iter().for_each(|rule| self.state_rule(rule, place));
        self.mention = self.mention.take().or_else(|| mentioned_rule(text));
        if says_something(text) {
            self.leave_out(Unread::Prose);
        }
        self.follow_script(text, place)
    }

    /// The file, once its reader has ended with this `outcome`.
    pub fn finish(mut self, outcome: Result<(), ReadError>) -> Result<PatternFile, ReadError> {
        let outcome = outcome.and_then(|()| self.settle_brought_rule());
        // A state that Life lacks is only a sign of the rule that could not be used.
        let is_rule_fault_first = match &outcome {
            Ok(()) | Err(ReadError::At { fault: Fault::State { .. }, .. }) => true,
            Err(error) => self.has_proper_rule && self.rules_ahead.is_empty() && !error.wants_rule(),
        };
        if let Some((fault, place)) = self.rule_fault.take().filter(|_| is_rule_fault_first) {
            self.replace(Unread::Rule, fault).map_err(|fault| fault.at(place))?;
        }
        outcome?;
        let keeps_marks =
            self.replacement.as_ref().is_some_and(|rule| Restating::without_trails(rule).is_some());
        if self.file.rule.is_none()
            && !keeps_marks
            && self.spelling.as_deref().is_some_and(is_foreign_history)
        {
            self.file.cells.restate(&Restating::odd_states()).map_err(|error| Fault::Malformed(error.0))?;
        }
        self.file.comments.take_labels(&self.unlettered);
        self.rule_comment.into_iter().for_each(|index| self.file.comments.remove(index));
        self.file.stamp = self.file.comments.take_stamp().or(self.file.stamp.take());
        if let Some(name) = self.default_name.take().filter(|_| self.file.comments.name().is_none()) {
            self.file.comments.keep(&format!("#N {name}"));
        }
        self.explain_rule();
        if self.file.is_empty() {
            self.notice(FileNotice::NoLiveCells);
        }
        Ok(self.file)
    }

    fn explain_rule(&mut self) {
        if let (Some(rule), None, None) = (self.mention.take(), &self.file.rule, &self.replacement) {
            self.notice(FileNotice::RuleMentioned(rule));
        }
        let Some(rule) = self.file.rule.clone().filter(|_| self.spelling.is_some()) else { return };
        if self.replacement.is_none() {
            self.file.notices.extend(self.alias.take().map(FileNotice::Alias));
        }
        if !self.has_proper_rule {
            // Golly has no way to put these cells on the grid, and cuts none of them off.
            self.file.is_grid_loose = self.file.grid.is_some_and(|grid| grid != Grid::Unbounded);
            if rule != Rule::LIFE && self.replacement.is_none() && self.rule_comment.is_none() {
                self.notice(FileNotice::RuleFromProse(rule));
            }
        }
    }
}

pub fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
