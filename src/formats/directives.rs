//! The lines that set something, which several text formats share: `#P 3 4`, `#R 23/36`, `@RULE`.
//!
//! These functions only take a line apart. What it then means is for the reader of each format to say.

use super::error::UNDECODABLE;
use super::prose::is_comment;
use super::scanner::{Scanner, before, strip_word};
use super::{Fault, REACH, ReadError};
use crate::life::{Cell, Rule};

/// The name after `@RULE`, if a line starts a rule table.
pub fn rule_table_name(line: &str) -> Option<&str> {
    strip_word(line.trim_start(), "@RULE").filter(|name| name.is_empty() || name.starts_with(' '))
}

/// What follows `#` and a letter, in either case, if the line is such a one.
pub fn directive<'a>(line: &'a str, letter: &str) -> Option<&'a str> {
    let rest = strip_word(line.trim_start().strip_prefix('#')?, letter)?;
    (!rest.starts_with(char::is_alphabetic)).then_some(rest)
}

pub fn has_comment_letter(line: &str) -> bool {
    is_comment(line) && ["C", "N", "O", "D"].iter().any(|letter| directive(line, letter).is_some())
}

/// What a line may have been without its bytes that are not UTF-8, if it has any. Each may be a stray, or a blank.
pub fn mended(line: &str) -> impl Iterator<Item = String> {
    ["", " "]
        .into_iter()
        .filter(|_| line.contains(UNDECODABLE))
        .map(|filler| line.replace(UNDECODABLE, filler))
}

/// Whether a line would be a header, a position or a rule, but for its bytes that are not UTF-8.
pub fn may_hide_directive(line: &str) -> bool {
    // That is how every comment is written, and a saved file must open again.
    let is_plain_comment = has_comment_letter(line) && line.trim_start().get(2..3) == Some(" ");
    mended(line).filter(|_| !is_plain_comment).any(|line| {
        let squeezed = line.replace(' ', "").to_ascii_lowercase();
        let has = |letter: &str, is_value: fn(&str) -> bool| directive(&line, letter).is_some_and(is_value);
        ["#cxrle", "@rule", "[m2]"].iter().any(|start| squeezed.starts_with(start))
            || (squeezed.starts_with('#') && squeezed.contains("pos="))
            || (squeezed.starts_with("x=") && squeezed.contains("y="))
            || has("P", |place| parse_cell(place).is_some())
            || has("R", |rule| Rule::resolve(rule).is_ok())
            || has("G", |generation| generation.trim().parse::<u128>().is_ok())
    })
}

/// Two whole numbers with blanks or a comma between them.
pub fn parse_cell(text: &str) -> Option<Cell> {
    let text = text.replace(['−', '–'], "-");
    let mut parts = text.split([' ', ',', ';']).filter(|part| !part.is_empty());
    let mut coordinate = || parts.next()?.parse().ok().filter(|value| (-REACH..=REACH).contains(value));
    Some((coordinate()?, coordinate()?)).filter(|_| parts.next().is_none())
}

/// Fails if the line of a format's signature goes on with what should be on later lines.
pub fn check_line_endings(scanner: &Scanner<'_>, line: &str, rest: &str) -> Result<(), ReadError> {
    let lost = rest.trim_start();
    if lost.contains(['#', '*', '$'])
        || lost.starts_with(|first: char| first.is_ascii_digit() || first == '-')
    {
        let why = "this format needs its line endings, and they have been lost".to_owned();
        return Err(scanner.fail(before(line, lost), Fault::Malformed(why)));
    }
    Ok(())
}
