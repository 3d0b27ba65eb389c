//! Finds where in a text the pattern starts, and in which format.
//!
//! A format that announces itself may have anything above it. One that does not has to be told
//! from prose, so it needs more cells the more there is around it.

use super::plaintext::Marks;
use super::prose::{after_label, mentioned_rule};
use super::reading::{Reading, directive, has_comment_letter};
use super::scanner::{Scanner, strip_word};
use super::{Fault, ReadError, apgcode, life_1, macrocell, matrix, plaintext, rle};

enum Kind {
    Rle,
    Macrocell,
    Life1,
    Matrix,
    Plaintext(Marks),
    Apgcode,
    Refused(&'static str),
}

/// A pattern's first line among those surveyed, and the byte of that line at which it starts.
struct Start {
    line: usize,
    offset: usize,
    kind: Kind,
}

/// What the lines above a pattern have been.
#[derive(Default)]
struct Above {
    has_hashes: bool,
    /// Whether any of those had a letter, which a heading in Markdown has not.
    has_lettered: bool,
    has_bangs: bool,
    /// The rule of a `#R` line, which RLE ignores.
    rule: Option<String>,
    /// In plaintext, empty lines count as rows from the first comment on.
    empty_rows: i64,
}

pub fn read_text(scanner: &mut Scanner<'_>, reading: &mut Reading) -> Result<(), ReadError> {
    // Comments can be longer than what is surveyed, so those at the top are taken as they come.
    let mut above = Above::default();
    while let line = scanner.peek_line()?
        && is_sure_comment(line.trim())
    {
        if scanner.is_at_end()? {
            return Err(Fault::NoCells.at(scanner.place()));
        }
        above.take_line(scanner, reading, &line)?;
    }
    let mut lines = scanner.lines_ahead()?;
    // A label before the pattern counts as a line of its own. Before a comment it is not even a title.
    let label =
        lines.iter().enumerate().find_map(|(line, text)| Some((line, text[..after_label(text)?].to_owned())));
    if let Some((line, label)) = &label {
        let rest = lines[*line].split_off(label.len());
        if is_comment(&rest) {
            lines[*line].clear();
        }
        lines.insert(line + 1, rest);
    }
    let Some(start) = announced(&lines).or_else(|| unannounced(&lines, &above)) else {
        return Err(refusal(scanner)?);
    };
    for (line, text) in lines[..start.line].iter().enumerate() {
        if matches!(start.kind, Kind::Plaintext(_))
            && line + 1 == start.line
            && !is_comment(text)
            && !text.trim().is_empty()
        {
            reading.notice(format!(
                "{:?}, just above the cells, was taken for a title",
                text.trim().chars().take(40).collect::<String>()
            ));
        }
        match &label {
            Some((labelled, label)) if *labelled == line => scanner.pass(label)?,
            _ => above.take_line(scanner, reading, text)?,
        }
    }
    let lead = &lines[start.line][..start.offset];
    let around = if matches!(start.kind, Kind::Matrix) { &lines[..] } else { &lines[..start.line] };
    let around = around.iter().map(String::as_str).chain([lead]).filter(|text| !is_comment(text));
    let unofficial = above.rule.as_deref().filter(|_| !matches!(start.kind, Kind::Rle));
    unofficial.into_iter().chain(around.filter_map(mentioned_rule)).for_each(|rule| reading.guess_rule(rule));
    if is_comment(lead) {
        rle::read_joined_comments(scanner, reading, lead)?;
    }
    scanner.pass(lead)?;
    match start.kind {
        Kind::Rle => rle::read(scanner, reading),
        Kind::Macrocell => macrocell::read(scanner, reading),
        Kind::Life1 => life_1::read(scanner, reading),
        Kind::Matrix => matrix::read(scanner, reading),
        Kind::Plaintext(marks) => plaintext::read(scanner, reading, marks, above.empty_rows),
        Kind::Apgcode => apgcode::read(scanner, reading),
        Kind::Refused(what) => Err(Fault::OtherFormat(what).at(scanner.place())),
    }
}

impl Above {
    fn take_line(
        &mut self,
        scanner: &mut Scanner<'_>,
        reading: &mut Reading,
        line: &str,
    ) -> Result<(), ReadError> {
        match line.trim_start().chars().next() {
            Some('#') => {
                let is_extension = strip_word(line.trim_start(), "#CXRLE").is_some();
                let is_at_top =
                    !self.has_hashes || (is_extension && !self.has_lettered && scanner.has_markup());
                rle::read_hash_line(scanner, reading, line, is_at_top)?;
                self.has_hashes |= !is_extension;
                self.has_lettered |= has_comment_letter(line);
                self.rule = directive(line, "R").map(str::to_owned).or(self.rule.take());
            }
            Some('!') => {
                reading.take_comment(scanner, line)?;
                self.has_bangs = true;
            }
            first => {
                self.empty_rows =
                    if first.is_none() { self.empty_rows + i64::from(self.has_bangs) } else { 0 };
                scanner.pass_line()?;
            }
        }
        Ok(())
    }
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['#', '!'])
}

/// Whether a line is empty, or a comment whatever the format turns out to be.
fn is_sure_comment(line: &str) -> bool {
    line.is_empty() || line.starts_with('!') || (has_comment_letter(line) && rle::find_header(line).is_none())
}

fn announced(lines: &[String]) -> Option<Start> {
    let in_line = |(line, text): (usize, &String)| {
        let (offset, kind) = match text.trim_start() {
            rest if life_1::after_header(rest).is_some() => (0, Kind::Life1),
            rest if strip_word(rest, "#MCell").is_some() => {
                (0, Kind::Refused("an MCell file, which is not supported"))
            }
            rest if strip_word(rest, "@RULE ").is_some() => {
                (0, Kind::Refused("a rule table and not a pattern; rule tables are not supported"))
            }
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
    lines.iter().enumerate().find_map(in_line)
}

fn unannounced(lines: &[String], above: &Above) -> Option<Start> {
    let uncommented =
        || lines.iter().enumerate().filter(|(_, text)| !is_comment(text) && !text.trim().is_empty());
    let first = uncommented().next().map(|(line, _)| line);
    let at = |line: usize, kind: Kind| Start { line, offset: 0, kind };
    let has_hashes =
        above.has_hashes || lines[..first.unwrap_or(0)].iter().any(|text| text.trim_start().starts_with('#'));

    let broken_header =
        || uncommented().find(|(_, text)| rle::starts_as_header(text)).map(|(line, _)| at(line, Kind::Rle));
    let bare_rle = || {
        let may_start = |line: usize| rle::may_start_body(&lines[line]);
        let is_start = |&line: &usize| {
            may_start(line)
                && !line.checked_sub(1).is_some_and(may_start)
                && rle::is_body(&lines[line..], Some(line) == first, has_hashes)
        };
        uncommented().map(|(line, _)| line).find(is_start).map(|line| at(line, Kind::Rle))
    };
    let bare_life_1 = || life_1::find_body(lines).map(|line| at(line, Kind::Life1));
    let matrix = || {
        let in_line =
            |(line, _)| Some(Start { line, offset: matrix::find(&lines[line..])?, kind: Kind::Matrix });
        uncommented().find_map(in_line)
    };
    let picture =
        || Marks::find(lines, above.has_bangs).map(|(line, marks)| at(line, Kind::Plaintext(marks)));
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
        .or_else(bare_rle)
        .or_else(picture)
        .or_else(joined_rle)
        .or_else(apgcode)
}

/// Points at the first line that is no comment.
fn refusal(scanner: &mut Scanner<'_>) -> Result<ReadError, ReadError> {
    while let Some(line) = scanner.peek_filled_line()? {
        if !is_comment(&line) {
            return Ok(Fault::NotAPattern.at(scanner.place()));
        }
        scanner.pass_line()?;
    }
    Ok(Fault::NoCells.at(scanner.place()))
}
