//! Tells the words around a pattern from a line of it that is damaged.

use super::ReadError;
use super::reading::Reading;
use super::scanner::Scanner;
use super::stated::rule_at_start;

/// What a spreadsheet writes for a formula that has failed.
const SHEET_ERRORS: [&str; 9] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#ERROR!"];

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['#', '!']) && !SHEET_ERRORS.iter().any(|error| line.starts_with(error))
}

/// Whether a line is words or an underline, and not a line of cells with something wrong in it.
pub fn is_prose(line: &str, is_of_cells: impl Fn(char) -> bool) -> bool {
    let characters = || line.chars().filter(|&found| found != ' ');
    let strays = || characters().filter(|&found| !is_of_cells(found));
    let (length, letters) = (characters().count(), strays().filter(|found| found.is_alphabetic()).count());
    let first_word = line.split_whitespace().next().unwrap_or_default();
    let is_annotated_row =
        first_word.len() > 2 && first_word.chars().all(&is_of_cells) && first_word.contains(['O', '*']);
    let is_wordy = 2 * strays().count() > length
        || (letters > 1 && 3 * letters >= length)
        || (letters, length) == (1, 2);
    (is_wordy && !is_annotated_row) || characters().all(|found| "-=_~".contains(found))
}

/// Ends a body at a line that is no part of it. That is `error`, unless the line `is_prose` and
/// nothing that `is_body` comes after it.
pub fn end_at_prose(
    scanner: &mut Scanner<'_>,
    reading: &mut Reading,
    error: ReadError,
    is_prose: bool,
    is_body: impl FnMut(&str) -> bool,
) -> Result<(), ReadError> {
    if !is_prose {
        return Err(error);
    }
    reading.notice(format!("the text from line {} on was taken for prose, and left out", scanner.place().0));
    reading.pass_prose(scanner, rule_at_start)?;
    if pass_rest(scanner, reading, rule_at_start, is_body)? { Err(error) } else { Ok(()) }
}

/// Passes the comments and prose after a pattern, and returns whether it has stopped at a line that
/// `starts_pattern`. `stated` finds the rule in a line of prose.
pub fn pass_rest(
    scanner: &mut Scanner<'_>,
    reading: &mut Reading,
    stated: fn(&str) -> Option<&str>,
    mut starts_pattern: impl FnMut(&str) -> bool,
) -> Result<bool, ReadError> {
    while let Some(line) = scanner.peek_filled_line()? {
        if starts_pattern(&line) {
            return Ok(true);
        } else if is_comment(&line) {
            reading.take_comment(scanner)?;
        } else {
            reading.pass_prose(scanner, stated)?;
        }
    }
    Ok(false)
}

/// Where a pattern starts in a line that has a speaker's name or a label before it.
pub fn after_label(line: &str) -> Option<usize> {
    if is_comment(line) || line.trim_start().starts_with("[M2]") {
        return None;
    }
    let signatures = ["#CXRLE", "#C ", "#N ", "#r ", "#Life 1.0", "!Name", "[M2] ("];
    let ends = [": ", "= ", "\""]
        .into_iter()
        .flat_map(|end| line.match_indices(end))
        .map(|(at, end)| at + end.len());
    let is_cells = |&at: &usize| {
        let rest = line[at..].trim();
        rest.len() > 1
            && rest.contains(['o', 'O', '*'])
            && rest.chars().all(|found| ".oO*b$!0123456789".contains(found))
    };
    let signature = signatures.into_iter().filter_map(|start| line.find(start)).min();
    signature.or_else(|| ends.filter(|&at| at < 100 && !line[..at].contains("rule")).find(is_cells))
}

/// Whether a line is more than a ruler, or the punctuation that a pattern was quoted with.
pub fn says_something(line: &str) -> bool {
    line.contains(|found: char| !found.is_whitespace() && !"-=_~,;\"'`(){}".contains(found))
}
