//! Tells the words around a pattern from a line of it that is damaged.
//!
//! Prose is passed over and damage is refused, so a wrong answer one way would lose cells. A line therefore
//! counts as prose only if much of it could not be cells. These tests look at one line and change nothing.

use super::error::UNDECODABLE;

/// What a spreadsheet writes for a formula that has failed.
const SHEET_ERRORS: [&str; 9] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#ERROR!"];

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['#', '!']) && !SHEET_ERRORS.iter().any(|error| line.starts_with(error))
}

/// Whether a line has bytes that are not UTF-8, and too little of a word to show that they are no cells.
pub fn may_hide_cells(line: &str) -> bool {
    let letters = || line.chars().filter(|found| found.is_ascii_alphabetic() && !"boOXxA".contains(*found));
    line.contains(UNDECODABLE) && (line.contains('$') || letters().count() < 2)
}

/// Whether a line is words or an underline, and not a line of cells with something wrong in it.
pub fn is_prose(line: &str, is_of_cells: impl Fn(char) -> bool) -> bool {
    let characters = || line.chars().filter(|&found| found != ' ');
    let strays = || characters().filter(|&found| !is_of_cells(found));
    let length = characters().count();
    let letters = strays().filter(|found| found.is_alphabetic()).count();
    let first_word = line.split_whitespace().next().unwrap_or_default();
    let is_annotated_row =
        first_word.len() > 2 && first_word.chars().all(&is_of_cells) && first_word.contains(['O', '*']);
    let is_wordy = 2 * strays().count() > length
        || (letters > 1 && 3 * letters >= length)
        || (letters, length) == (1, 2);
    (is_wordy && !is_annotated_row && !may_hide_cells(line))
        || characters().all(|found| "-=_~".contains(found))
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
