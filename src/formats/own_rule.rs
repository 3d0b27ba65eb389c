//! A rule file inside a pattern's text, from its `@RULE` line on.
//!
//! It usually follows the cells, so a name that is not known yet is settled only when the text has ended.

use super::directives::rule_table_name;
use super::rle::{find_header, starts_as_header};
use super::scanner::{Scanner, strip_word};
use super::{Fault, ReadError};
use crate::life::rule::{FileFault, Home, RuleFile, Section};

/// Whether a line is no part of a rule, but the start of a pattern or of the next rule.
fn ends_rule(line: &str) -> bool {
    let starts = |word: &str| strip_word(line.trim_start(), word).is_some();
    (starts_as_header(line) && find_header(line).is_some())
        || starts("#CXRLE")
        || starts("[M2]")
        || rule_table_name(line).is_some()
}

/// Passes the rule whose first line the scanner is at, and returns it with the number of its lines.
pub fn read(
    scanner: &mut Scanner<'_>,
    name: &str,
) -> Result<(Result<RuleFile, FileFault>, usize), ReadError> {
    let mut text = String::new();
    let mut lines = 0;
    while !scanner.is_at_end()? && (lines == 0 || !ends_rule(&scanner.peek_line()?)) {
        let (line, is_whole) = scanner.peek_verbatim()?;
        if !is_whole || (text.len() + line.len()) as u64 >= RuleFile::MOST_BYTES {
            return Err(scanner
                .fail("", Fault::Malformed("a rule has a limit of 16 MiB, and of 64 KiB a line".into())));
        }
        text.extend([&line, "\n"]);
        lines += 1;
        while scanner.next_in_line()?.is_some() {}
    }
    let unnamed = FileFault {
        line: 1,
        cause: "@RULE must be followed by a name without blanks, slashes or colons".into(),
    };
    let rule = if RuleFile::is_name(name) {
        RuleFile::parse(name, &text, Section::Prose, Home::Inside)
    } else {
        Err(unnamed)
    };
    Ok((rule, lines))
}
