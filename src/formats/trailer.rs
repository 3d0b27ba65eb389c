//! The text after a pattern that has no mark for its end.
//!
//! Such a pattern ends at the first line that is prose. If cells follow that line, it was damage within
//! the pattern and not its end, so the file is refused there.

use super::context::ReadContext;
use super::prose::{is_comment, may_hide_cells};
use super::scanner::Scanner;
use super::statements::rule_at_start;
use super::{Fault, FileNotice, ReadError};

/// Ends a body at a line that is no part of it. That is `error`, unless the line `is_prose` and
/// nothing that `is_body` comes after it.
pub fn end_at_prose(
    scanner: &mut Scanner<'_>,
    context: &mut ReadContext,
    error: ReadError,
    is_prose: bool,
    mut is_body: impl FnMut(&str) -> bool,
) -> Result<(), ReadError> {
    if !is_prose {
        return Err(error);
    }
    context.notice(FileNotice::TrailingProse { line: scanner.place().0 });
    context.pass_prose(scanner, rule_at_start)?;
    let may_be_body = |line: &str| is_body(line) || (may_hide_cells(line) && !is_comment(line));
    match pass_rest(scanner, context, rule_at_start, may_be_body)? {
        false => Ok(()),
        true if may_hide_cells(&scanner.peek_line()?) => Err(scanner.fail("", Fault::NotUtf8)),
        true => Err(error),
    }
}

/// Passes the comments and prose after a pattern, and returns whether it has stopped at a line that
/// `starts_pattern`. `stated` finds the rule in a line of prose.
pub fn pass_rest(
    scanner: &mut Scanner<'_>,
    context: &mut ReadContext,
    stated: fn(&str) -> Option<&str>,
    mut starts_pattern: impl FnMut(&str) -> bool,
) -> Result<bool, ReadError> {
    while let Some(line) = scanner.peek_filled_line()? {
        if starts_pattern(&line) {
            return Ok(true);
        } else if is_comment(&line) {
            context.take_comment(scanner)?;
        } else {
            context.pass_prose(scanner, stated)?;
        }
    }
    Ok(false)
}
