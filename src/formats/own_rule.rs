//! A rule file inside a pattern's text, from its `@RULE` line on.
//!
//! It usually follows the cells, so a name that is not known yet is settled only when the text has ended.

use super::directives::rule_table_name;
use super::rle::{find_header, starts_as_header};
use super::scanner::{LINE_BYTES, Scanner, strip_word};
use super::{Fault, ReadError};
use crate::life::rule::RuleFile;

/// Whether a line is no part of a rule, but the start of a pattern or of the next rule.
fn ends_rule(line: &str) -> bool {
    let starts = |word: &str| strip_word(line.trim_start(), word).is_some();
    (starts_as_header(line) && find_header(line).is_some())
        || starts("#CXRLE")
        || starts("[M2]")
        || rule_table_name(line).is_some()
}

/// Passes the rule whose first line the scanner is at, and returns its text.
pub fn read(scanner: &mut Scanner<'_>) -> Result<String, ReadError> {
    let mut text = String::new();
    while !scanner.is_at_end()? && (text.is_empty() || !ends_rule(&scanner.peek_line()?)) {
        let (line, is_whole) = scanner.peek_verbatim()?;
        if !is_whole || (text.len() + line.len()) as u64 >= RuleFile::MOST_BYTES {
            return Err(scanner
                .fail("", Fault::Malformed("a rule has a limit of 16 MiB, and of 64 KiB a line".into())));
        }
        text.extend([&line, "\n"]);
        while scanner.next_in_line()?.is_some() {}
    }
    Ok(text)
}

/// The same rule, with no line at which `read` would stop.
pub fn escaped(text: &str) -> String {
    let escape = |(number, line): (usize, &str)| match line.trim_start().strip_prefix('@') {
        _ if number == 0 || !ends_rule(line) => format!("{line}\n"),
        Some(heading) => format!("@OTHER{heading}\n"),
        None => format!("# {line}\n"),
    };
    text.trim().lines().enumerate().map(escape).collect()
}

/// Whether it will be read back once it is escaped.
pub fn fits(text: &str) -> bool {
    let text = escaped(text);
    (text.len() as u64) < RuleFile::MOST_BYTES && text.lines().all(|line| line.len() < LINE_BYTES)
}
