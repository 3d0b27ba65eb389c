//! Finds where in a text the pattern starts, and in which format.
//!
//! A format that announces itself may have anything above it. One that does not has to be told
//! from prose, so it needs more cells the more there is around it.

use super::context::ReadContext;
use super::directives::{has_comment_letter, mended, rule_table_name};
use super::error::UNDECODABLE;
use super::prose::{after_label, is_comment, may_hide_cells};
use super::scanner::{Scanner, strip_word};
use super::statements::rule_within;
use super::table::{self, Table};
use super::{Fault, FileNotice, ReadError, apgcode, life_1, macrocell, matrix, mcell, pairs, rle};

enum Kind {
    Rle,
    Macrocell,
    Life1,
    MCell,
    Pairs,
    Matrix,
    Table(Table),
    Apgcode,
    Refused(Fault),
}

/// A pattern's first line among those examined, and the byte of that line at which it starts.
struct Start {
    line: usize,
    offset: usize,
    kind: Kind,
}

/// What the lines above a pattern have been.
#[derive(Default)]
struct Preamble {
    has_hashes: bool,
    /// Whether any of those had a letter, which a heading in Markdown has not.
    has_lettered: bool,
    has_bangs: bool,
    /// In plaintext, empty lines count as rows from the first comment on.
    empty_rows: i64,
}

pub fn read_text(scanner: &mut Scanner<'_>, context: &mut ReadContext) -> Result<(), ReadError> {
    // Comments can be longer than what is examined, so those at the top are taken as they come.
    let mut above = Preamble::default();
    while let line = peek_with_tabs(scanner, Scanner::peek_line)?
        && is_sure_comment(&line, context.is_saved_board)
    {
        if scanner.is_at_end()? {
            return Err(Fault::NoCells.at(scanner.place()));
        }
        above.take_line(scanner, context, &line.replace('\t', " "))?;
    }
    let mut tabbed = peek_with_tabs(scanner, Scanner::lines_ahead)?;
    let label = split_off_label(&mut tabbed);
    let lines: Vec<String> = tabbed.iter().map(|line| line.replace('\t', " ")).collect();
    let is_whole = scanner.sees_end();
    let table = || table::find(&tabbed, above.has_bangs, is_whole);
    let found = || with_undecodable(&lines, unannounced(&lines, &above, table));
    let Some(start) = announced(&lines).or_else(found) else {
        return Err(refusal(scanner, &lines, is_whole)?);
    };
    context.rules_ahead = lines
        .iter()
        .filter_map(|line| Some(rule_table_name(line)?.split_whitespace().next()?.to_owned()))
        .collect();
    above.take_lines(scanner, context, &lines, &start, label)?;
    let lead = &lines[start.line][..start.offset];
    match is_comment(lead) {
        true => rle::read_joined_comments(scanner, context, lead)?,
        false => context.note_prose(lead, scanner.place(), rule_within)?,
    }
    scanner.pass(lead)?;
    match start.kind {
        Kind::Rle => rle::read(scanner, context),
        Kind::Macrocell => macrocell::read(scanner, context),
        Kind::Life1 => life_1::read(scanner, context),
        Kind::MCell => mcell::read(scanner, context),
        Kind::Pairs => pairs::read(scanner, context),
        Kind::Matrix => matrix::read(scanner, context),
        Kind::Table(table) => table::read(scanner, context, table, above.empty_rows),
        Kind::Apgcode => apgcode::read(scanner, context),
        Kind::Refused(Fault::NotUtf8) => Err(scanner.fail("", Fault::NotUtf8)),
        Kind::Refused(fault) => Err(fault.at(scanner.place())),
    }
}

/// Between the tabs of a spreadsheet there are cells.
fn peek_with_tabs<'a, T>(scanner: &mut Scanner<'a>, peek: impl FnOnce(&mut Scanner<'a>) -> T) -> T {
    scanner.keep_tabs(true);
    let seen = peek(scanner);
    scanner.keep_tabs(false);
    seen
}

/// A label before the pattern counts as a line of its own. Before a comment it is not even a title.
fn split_off_label(lines: &mut Vec<String>) -> Option<(usize, String)> {
    let label_of = |(line, text): (usize, &String)| {
        Some((line, text[..after_label(&text.replace('\t', " "))?].to_owned()))
    };
    let (line, label) = lines.iter().enumerate().find_map(label_of)?;
    let rest = lines[line].split_off(label.len());
    if is_comment(&rest) {
        lines[line].clear();
    }
    lines.insert(line + 1, rest);
    Some((line, label))
}

impl Preamble {
    /// Takes all of the examined lines that are above the `start`.
    fn take_lines(
        &mut self,
        scanner: &mut Scanner<'_>,
        context: &mut ReadContext,
        lines: &[String],
        start: &Start,
        label: Option<(usize, String)>,
    ) -> Result<(), ReadError> {
        let mut line = 0;
        while let Some(text) = lines[..start.line].get(line) {
            let is_title = !is_comment(text)
                && !text.trim().is_empty()
                && !table::is_dblife_command(text)
                && rule_within(text).is_none();
            if matches!(start.kind, Kind::Table(_)) && line + 1 == start.line && is_title {
                context.notice(FileNotice::Title(text.trim().chars().take(40).collect()));
            }
            match (&label, rule_table_name(text)) {
                (Some((labelled, label)), _) if *labelled == line => {
                    context.note_prose(label, scanner.place(), rule_within)?;
                    scanner.pass(label)?
                }
                (_, Some(name)) if !matches!(start.kind, Kind::Refused(_)) => {
                    line += context.bring_rule(scanner, name)? - 1
                }
                _ => self.take_line(scanner, context, text)?,
            }
            line += 1;
        }
        Ok(())
    }
    fn take_line(
        &mut self,
        scanner: &mut Scanner<'_>,
        context: &mut ReadContext,
        line: &str,
    ) -> Result<(), ReadError> {
        match line.trim_start().chars().next() {
            Some('#') => {
                let is_extension = strip_word(line.trim_start(), "#CXRLE").is_some();
                let is_at_top =
                    !self.has_hashes || (is_extension && !self.has_lettered && scanner.has_markup());
                rle::read_hash_line(scanner, context, line, is_at_top)?;
                self.has_hashes |= !is_extension;
                self.has_lettered |= has_comment_letter(line);
            }
            Some('!') => {
                context.take_comment(scanner)?;
                self.has_bangs = true;
            }
            // As in Golly, a command of dblife's takes a row and moves nothing.
            first if first.is_none() || (self.has_bangs && table::is_dblife_command(line)) => {
                self.empty_rows += i64::from(self.has_bangs);
                scanner.pass_line()?;
            }
            _ => {
                self.empty_rows = 0;
                context.pass_prose(scanner, rule_within)?;
            }
        }
        Ok(())
    }
}

/// Whether a line is empty, or a comment whatever the format turns out to be. Unless a program has saved
/// the board, a comment may have lost its line ending and run on into the header.
fn is_sure_comment(line: &str, is_saved_board: bool) -> bool {
    match line.trim() {
        "" => !line.contains('\t'),
        text if has_comment_letter(text) => is_saved_board || rle::find_header(text).is_none(),
        text if strip_word(text, "#CXRLE").is_some() => rle::find_header(text).is_none(),
        text => text.starts_with('!'),
    }
}

/// The format that a line gives away, if it is one that is not run.
fn other_format(line: &str) -> Option<&'static str> {
    let starts = |word: &str| strip_word(line, word).is_some();
    let is_script =
        line.replace(' ', "").ends_with("=golly()") || starts("import golly") || starts("from glife ");
    match line {
        _ if starts("3D version") => Some("a three-dimensional pattern (RLE3), which is not supported"),
        _ if is_script && !is_comment(line) => Some("a script for Golly, and scripts are not run"),
        _ => None,
    }
}

/// Whether a line is an object in the Small Object Format, such as `011-021-3. (Glider)`.
fn is_sof(line: &str) -> bool {
    line.split_once('.').is_some_and(|(runs, rest)| {
        let is_named = rest.trim_start().starts_with(['(', '!']);
        runs.starts_with(|first: char| first.is_ascii_digit())
            && runs.chars().all(|found| matches!(found, '0'..='~' | '-' | '+'))
            && (is_named || (rest.trim().is_empty() && runs.contains(['-', '+'])))
    })
}

fn announced(lines: &[String]) -> Option<Start> {
    let in_line = |(line, text): (usize, &String)| {
        let (offset, kind) = match text.trim_start() {
            rest if life_1::after_header(rest).is_some() => (0, Kind::Life1),
            rest if strip_word(rest, "#MCell").is_some() => (0, Kind::MCell),
            rest if let Some(format) = other_format(rest) => (0, Kind::Refused(Fault::OtherFormat(format))),
            rest if strip_word(rest, "[M2]")
                .is_some_and(|rest| !rest.trim_start().starts_with(char::is_alphabetic)) =>
            {
                (0, Kind::Macrocell)
            }
            rest if is_comment(rest) => return None,
            _ => (rle::find_header(text)?, Kind::Rle),
        };
        Some(Start { line, offset, kind })
    };
    // A rule table has lines that look like cells, so only a pattern that announces itself can go with one.
    let rule_table = || {
        let what = "a rule and not a pattern; give its name as the rule of a board";
        let line = lines.iter().position(|line| rule_table_name(line).is_some())?;
        let is_first = lines[..line].iter().all(|line| line.trim().is_empty() || is_comment(line));
        is_first.then_some(Start { line, offset: 0, kind: Kind::Refused(Fault::OtherFormat(what)) })
    };
    lines.iter().enumerate().find_map(in_line).or_else(rule_table)
}

fn unannounced(
    lines: &[String],
    above: &Preamble,
    table: impl FnOnce() -> Option<(usize, Result<Table, String>)>,
) -> Option<Start> {
    let uncommented =
        || lines.iter().enumerate().filter(|(_, text)| !is_comment(text) && !text.trim().is_empty());
    let first = uncommented().next().map(|(line, _)| line);
    let at = |line: usize, kind: Kind| Start { line, offset: 0, kind };
    let has_hashes =
        above.has_hashes || lines[..first.unwrap_or(0)].iter().any(|text| text.trim_start().starts_with('#'));

    // One that is cut after its first letter would pass for a cell.
    let is_header = |text: &str| {
        rle::starts_as_header(text) || (has_hashes && text.trim() == "x" && uncommented().count() == 1)
    };
    let broken_header = || {
        uncommented().find(|(_, text)| is_header(text)).map(|(line, text)| {
            at(line, if text.contains('=') { Kind::Rle } else { Kind::Refused(Fault::NoCells) })
        })
    };
    let bare_rle = || {
        let may_start = |line: usize| rle::may_start_body(&lines[line]);
        let is_start = |&line: &usize| {
            may_start(line)
                && !line.checked_sub(1).is_some_and(may_start)
                && rle::is_body(&lines[line..], Some(line) == first, has_hashes)
        };
        let start = uncommented().map(|(line, _)| line).find(is_start)?;
        // The reader then refuses those, where to pass them over would lose their cells.
        let damaged = lines[..start].iter().rev().take_while(|text| rle::is_damaged_body(text)).count();
        Some(at(start - damaged, Kind::Rle))
    };
    let bare_life_1 = || life_1::find_body(lines).map(|line| at(line, Kind::Life1));
    let matrix = || {
        let in_line =
            |(line, _)| Some(Start { line, offset: matrix::find(&lines[line..])?, kind: Kind::Matrix });
        uncommented().find_map(in_line)
    };
    let pairs = || {
        let (line, offset, refusal) = pairs::find(lines)?;
        let kind = refusal.map_or(Kind::Pairs, |why| Kind::Refused(Fault::Malformed(why.into())));
        Some(Start { line, offset, kind })
    };
    let table = || {
        let (line, table) = table()?;
        Some(at(line, table.map_or_else(|why| Kind::Refused(Fault::Malformed(why)), Kind::Table)))
    };
    // A chat may have run the comments, the header and the cells together.
    let joined_rle = || {
        let in_line = |(line, text): (usize, &String)| {
            Some(Start { line, offset: rle::find_header(text)?, kind: Kind::Rle })
        };
        lines.iter().enumerate().filter(|(_, text)| text.contains('!')).find_map(in_line)
    };
    let apgcode = || {
        uncommented()
            .find_map(|(line, text)| Some(Start { line, offset: apgcode::find(text)?, kind: Kind::Apgcode }))
    };
    matrix()
        .or_else(broken_header)
        .or_else(bare_life_1)
        .or_else(pairs)
        .or_else(bare_rle)
        .or_else(table)
        .or_else(joined_rle)
        .or_else(apgcode)
}

/// The `start` of a pattern that does not announce itself, unless bytes that are not UTF-8 may hide cells
/// above it. If there is none, or it is refused, any such byte outside the comments is the likely cause.
fn with_undecodable(lines: &[String], start: Option<Start>) -> Option<Start> {
    let (end, has_hash_mark) = match &start {
        None if lines.iter().any(|line| line.contains('\0')) => return None,
        None | Some(Start { kind: Kind::Refused(_), .. }) => (None, true),
        Some(Start { line, kind: Kind::Table(table), .. }) => (Some(*line), table.has_hash_mark()),
        Some(Start { line, .. }) => (Some(*line), false),
    };
    let is_suspect = |&line: &usize| {
        let text = &lines[line];
        match is_comment(text) {
            true => {
                has_hash_mark
                    && text.trim_start().starts_with('#')
                    && !has_comment_letter(text)
                    && may_hide_cells(text)
            }
            false if end.is_none() => text.contains(UNDECODABLE),
            // Empty lines below a comment with `!` are rows, and below prose they are not.
            false => may_hide_cells(text) || mended(text).any(|text| text.trim_start().starts_with('!')),
        }
    };
    let suspect = (0..end.unwrap_or(lines.len())).find(is_suspect);
    suspect.map(|line| Start { line, offset: 0, kind: Kind::Refused(Fault::NotUtf8) }).or(start)
}

/// Points at the first line that is no comment. `lines` have been examined, and may be the `whole` text.
fn refusal(scanner: &mut Scanner<'_>, lines: &[String], is_whole: bool) -> Result<ReadError, ReadError> {
    if lines.iter().any(|line| line.contains('\0')) {
        return Ok(Fault::ZeroBytes.at(scanner.place()));
    }
    let fault = if lines.iter().any(|line| is_sof(line.trim())) {
        Fault::OtherFormat("in the Small Object Format (SOF), which is not supported")
    } else if is_whole {
        Fault::NotAPattern
    } else {
        Fault::Malformed(format!("{}. Prose above one has a limit of 256 KiB", Fault::NotAPattern))
    };
    while let Some(line) = scanner.peek_filled_line()? {
        if !is_comment(&line) {
            return Ok(fault.at(scanner.place()));
        }
        scanner.pass_line()?;
    }
    Ok(Fault::NoCells.at(scanner.place()))
}
