//! Tells the words around a pattern from a line of it that is damaged.

use super::ReadError;
use super::reading::Reading;
use super::scanner::Scanner;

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

/// Ends a body at a line that is no part of it. That is `error`, unless the line is prose and
/// nothing that `is_body` comes after it.
pub fn end_at_prose(
    scanner: &mut Scanner<'_>,
    reading: &mut Reading,
    error: ReadError,
    is_of_cells: impl Fn(char) -> bool,
    is_body: impl Fn(&str) -> bool,
) -> Result<(), ReadError> {
    if !is_prose(&scanner.peek_line()?, is_of_cells) {
        return Err(error);
    }
    reading.notice(format!("the text from line {} on was taken for prose, and left out", scanner.place().0));
    while let Some(line) = scanner.pass_line().and_then(|_| scanner.peek_filled_line())? {
        if is_body(&line) {
            return Err(error);
        }
    }
    Ok(())
}

/// Where a pattern starts in a line that has a speaker's name or a label before it.
pub fn after_label(line: &str) -> Option<usize> {
    if line.trim_start().starts_with(['#', '!']) || line.trim_start().starts_with("[M2]") {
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

/// What follows `rule =`, `Rule:` or `"rule":` in some text.
pub fn mentioned_rule(text: &str) -> Option<&str> {
    text.to_ascii_lowercase().match_indices("rule").find_map(|(at, key)| {
        let value =
            text[at + key.len()..].trim_start_matches(['s', '"', '\'', ' ']).strip_prefix(['=', ':'])?;
        let value = value.trim_start_matches(['"', '\'', ' ']).split(['"', '\'', ' ']).next()?;
        Some(value.trim_end_matches([',', ';', '.'])).filter(|rule| rule.len() > 3)
    })
}
