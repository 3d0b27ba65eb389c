//! The lines of an RLE file that start with `#`, and the text after its end.
//!
//! As in Golly, `#CXRLE` counts only at the top, `#r` sets the rule anywhere, and `#P` and `#R` move nothing.
//! All else is kept as comments.

use super::size::find_header;
use crate::formats::context::ReadContext;
use crate::formats::directives::{directive, has_comment_letter, parse_cell, rule_table_name};
use crate::formats::error::UNDECODABLE;
use crate::formats::prose::says_something;
use crate::formats::scanner::{Scanner, strip_word};
use crate::formats::{Fault, FileNotice, ReadError, Unread};
use crate::life::{Point, Rule};

/// Takes in the `line` that the scanner is at, and passes it.
pub fn read_hash_line(
    scanner: &mut Scanner<'_>,
    context: &mut ReadContext,
    line: &str,
    is_at_top: bool,
) -> Result<(), ReadError> {
    let text = line.trim_start();
    let is_position = ["P", "R"].iter().any(|letter| directive(text, letter).and_then(parse_cell).is_some());
    if let Some(keys) = strip_word(text, "#CXRLE") {
        if is_at_top {
            read_extension(keys, context)
                .map_err(|fault| scanner.fail(&line[..line.len() - text.len()], fault))?;
            context.is_saved_board = true;
        } else {
            context.leave_out(Unread::Cxrle);
            context.notice(FileNotice::LateCxrle);
        }
    } else if let Some(rule) = text.strip_prefix("#r ").filter(|_| !is_position) {
        set_rule_by_hash_line(scanner, context, line, rule)?;
    } else if let Some(rule) = directive(text, "R").map(str::trim).filter(|rule| is_rule_of_life_1(rule)) {
        context.state_rule(rule, scanner.place());
    } else if !is_position {
        return context.take_comment(scanner);
    }
    // Golly ignores `#P` and `#R` here, and the next generation would outdate them.
    Ok(scanner.pass_line()?)
}

/// Whether what follows `#R` is a rule, as in Life 1.05, and not a position or a remark.
fn is_rule_of_life_1(text: &str) -> bool {
    parse_cell(text).is_none() && !text.is_empty() && (!text.contains(' ') || Rule::resolve(text).is_ok())
}

/// Golly centres a body only on a grid that the header itself names.
pub fn set_rule_by_hash_line(
    scanner: &Scanner<'_>,
    context: &mut ReadContext,
    line: &str,
    rule: &str,
) -> Result<(), ReadError> {
    context.set_rule(scanner, line, rule)?;
    context.file.declared = context.file.declared.filter(|_| context.file.grid.is_none());
    Ok(())
}

/// Takes in comments that have lost their line endings, and that the scanner is at.
pub fn read_joined_comments(
    scanner: &Scanner<'_>,
    context: &mut ReadContext,
    comments: &str,
) -> Result<(), ReadError> {
    for (index, comment) in comments.trim_start().get(1..).unwrap_or_default().split(" #").enumerate() {
        match strip_word(comment, "CXRLE") {
            Some(keys) if index == 0 => {
                read_extension(keys, context).map_err(|fault| scanner.fail("", fault))?
            }
            Some(_) => {}
            None => {
                let line = format!("#{comment}");
                context.keep_comment(&line, &line, scanner.place())?
            }
        }
    }
    Ok(())
}

/// Keeps what follows the `!` as comments, unless that is another pattern or a rule.
pub fn read_after_end(scanner: &mut Scanner<'_>, context: &mut ReadContext) -> Result<(), ReadError> {
    let is_header = |line: &str| !has_comment_letter(line) && find_header(line).is_some();
    let mut has_second = scanner.lines_ahead()?.iter().any(|line| is_header(line));
    context.is_saved_board = false;
    while let Some(line) = scanner.peek_filled_line()? {
        if let Some(name) = rule_table_name(&line) {
            context.bring_rule(scanner, name)?;
        } else if is_header(&line) {
            context.leave_out_second_pattern();
            if !scanner.lines_ahead()?.iter().any(|line| rule_table_name(line).is_some()) {
                return Ok(());
            }
            has_second = true;
            scanner.pass_line()?;
        } else if has_second {
            // The comments may be the next pattern's.
            context.follow_script(&line, scanner.place())?;
            scanner.pass_line()?;
        } else if line.starts_with('#') {
            context.take_comment(scanner)?;
        } else if says_something(&line) {
            context.take_as_comment(scanner, "#C ")?;
        } else {
            scanner.pass_line()?;
        }
    }
    Ok(())
}

/// Reads the keys of a `#CXRLE` line.
fn read_extension(keys: &str, context: &mut ReadContext) -> Result<(), Fault> {
    if keys.contains(UNDECODABLE) {
        return Err(Fault::NotUtf8);
    }
    let keys = keys.replace(' ', "").to_ascii_lowercase();
    let value = |key: &str| {
        let (_, rest) = keys.split_once(key)?;
        // The value ends where the letters of the next key start.
        Some(rest.split_once('=').map_or(rest, |(value, _)| value.trim_end_matches(char::is_alphabetic)))
    };
    if let Some(position) = value("pos=") {
        context.file.position = Some(parse_cell(position).map(Point::from).ok_or(Fault::Position)?);
    }
    value("gen=").map_or(Ok(()), |generation| context.set_generation(generation))
}
