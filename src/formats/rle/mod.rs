//! Golly's run-length encoding.

mod body;
mod header;
mod remarks;
mod sprint;
mod writer;

pub use header::{find_header, starts_as_header};
pub use remarks::{read_hash_line, read_joined_comments};
pub use writer::RleWriter;

use super::ReadError;
use super::reading::Reading;
use super::scanner::Scanner;

/// The states that one letter can stand for: `A` to `X`.
const LETTERS: u8 = 24;

/// Reads from the header, or from the cells if there is none.
pub fn read(scanner: &mut Scanner<'_>, reading: &mut Reading) -> Result<(), ReadError> {
    header::read(scanner, reading)?;
    while let Some(line) = scanner.peek_filled_line()?.filter(|line| line.starts_with('#')) {
        read_hash_line(scanner, reading, &line, false)?;
    }
    body::read(scanner, reading)?;
    remarks::read_after_end(scanner, reading)
}

/// Whether some lines start with cells, though there is no header. Bare letters could be a picture
/// or a word, so that takes more if they are not the `first` line, and less after `#` comments.
pub fn is_body(lines: &[String], is_first: bool, is_expected: bool) -> bool {
    let is_symbol =
        |found: char| matches!(found, '0'..='9' | 'b' | 'o'..='y' | 'A'..='X' | '.' | '$' | '!' | ' ');
    let mut cells = String::new();
    for line in lines.iter().take(100).map(|line| line.split_inclusive('!').next().unwrap_or_default()) {
        if cells.ends_with('!') || !line.chars().all(is_symbol) {
            break;
        }
        cells += line;
    }
    let has = |symbols: &str| cells.contains(|found| symbols.contains(found));
    let first_line = lines[0].split('!').next().unwrap_or_default();
    let is_counted = has("23456789");
    if first_line.chars().all(|found| found.is_ascii_digit() || "bo$ ".contains(found))
        && first_line.contains(['b', 'o', '$'])
    {
        if is_first {
            is_expected || has("$!") || has("0123456789")
        } else {
            has("!") && has("o") && (has("$") || is_counted)
        }
    } else {
        let is_one_word = !first_line.trim().contains(' ') && first_line.contains(['$', '.']);
        is_one_word && has("!") && has("AOo") && (has("$") || (is_first && is_counted))
    }
}
