//! Golly's run-length encoding.
//!
//! A file is comments, a header, and runs up to a `!`. Each part has a module. Only the runs are required, so
//! the tests that tell bare runs from words and from pictures are here too.

mod body;
mod header;
mod letters;
mod remarks;
mod short_runs;
mod size;
mod writer;

pub use remarks::{read_hash_line, read_joined_comments};
pub use size::{find_header, starts_as_header};
pub use writer::RleWriter;

use super::ReadError;
use super::context::ReadContext;
use super::prose::{is_comment, is_prose};
use super::scanner::{LINE_BYTES, Scanner};

/// Reads from the header, or from the cells if there is none.
pub fn read(scanner: &mut Scanner<'_>, context: &mut ReadContext) -> Result<(), ReadError> {
    let size = header::read(scanner, context)?;
    while let Some(line) = scanner.peek_filled_line()?.filter(|line| line.starts_with('#')) {
        read_hash_line(scanner, context, &line, false)?;
    }
    body::read(scanner, context, size)?;
    remarks::read_after_end(scanner, context)
}

/// Whether a line could be the first of some cells that have no header.
pub fn may_start_body(line: &str) -> bool {
    let cells = line.split('!').next().unwrap_or_default().trim();
    is_two_state(cells)
        || (cells.chars().all(is_symbol) && !cells.contains(' ') && cells.contains(['$', '.']))
}

/// Whether a line above such cells is more of them with something wrong in it, and not words.
pub fn is_damaged_body(line: &str) -> bool {
    let is_unbroken = !line.trim().contains(' ');
    is_unbroken
        && line.contains('$')
        && line.contains(['o', 'A'])
        && !is_comment(line)
        && !is_prose(line, is_symbol)
}

fn is_symbol(found: char) -> bool {
    matches!(found, '0'..='9' | 'b' | 'o'..='y' | 'A'..='X' | '.' | '$' | '!' | ' ')
}

fn is_two_state(cells: &str) -> bool {
    cells.chars().all(|found| found.is_ascii_digit() || "bo$ ".contains(found))
        && cells.contains(['b', 'o', '$'])
}

/// Whether the lines from such a one on are cells. Bare letters could be a picture or a word, so that
/// takes more if they are not the `first` line, and less after `#` comments.
pub fn is_body(lines: &[String], is_first: bool, is_expected: bool) -> bool {
    let mut cells = String::new();
    for line in lines.iter().map(|line| line.split_inclusive('!').next().unwrap_or_default()) {
        if cells.ends_with('!') || !line.chars().all(is_symbol) {
            break;
        }
        cells += line;
    }
    let has = |symbols: &str| cells.contains(|found| symbols.contains(found));
    let is_counted = has("23456789");
    let is_long = cells.len() > LINE_BYTES / 2;
    match (is_two_state(lines[0].split('!').next().unwrap_or_default()), is_first) {
        (true, true) => is_expected || has("$!0123456789") || (lines[0].len() > LINE_BYTES / 2 && has("b")),
        (true, false) => (has("!") || is_long) && has("o") && (has("$") || is_counted),
        (false, _) => {
            (has("!") || is_long) && has("AOo") && (has("$") || (is_first && is_counted && has("!")))
        }
    }
}
