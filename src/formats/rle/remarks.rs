//! The lines of an RLE file that start with `#`.

use super::find_header;
use crate::formats::reading::{MORE_THAN_ONE, Reading, directive, has_comment_letter, parse_cell};
use crate::formats::scanner::{Scanner, strip_word};
use crate::formats::{Fault, ReadError};

/// Takes in the `line` that the scanner is at, and passes it.
pub fn read_hash_line(
    scanner: &mut Scanner<'_>,
    reading: &mut Reading,
    line: &str,
    is_at_top: bool,
) -> Result<(), ReadError> {
    let text = line.trim_start();
    let is_position = ["P", "R"].iter().any(|letter| directive(text, letter).and_then(parse_cell).is_some());
    if let Some(keys) = strip_word(text, "#CXRLE") {
        if is_at_top {
            read_extension(keys, reading)
                .map_err(|fault| scanner.fail(&line[..line.len() - text.len()], fault))?;
        } else {
            reading.notice(
                "#CXRLE counts only at the very top of a file, as in Golly, so it was ignored".into(),
            );
        }
    } else if let Some(rule) = text.strip_prefix("#r ").filter(|_| !is_position) {
        set_rule_by_hash_line(scanner, reading, line, rule)?;
    } else if !is_position {
        return Ok(reading.take_comment(scanner, line)?);
    }
    // Golly ignores `#P` and `#R` here, and the next generation would outdate them.
    Ok(scanner.pass_line().map(drop)?)
}

/// Golly centres a body only on a grid that the header itself names.
pub fn set_rule_by_hash_line(
    scanner: &Scanner<'_>,
    reading: &mut Reading,
    line: &str,
    rule: &str,
) -> Result<(), ReadError> {
    reading.set_rule(scanner, line, rule)?;
    reading.file.declared = reading.file.declared.filter(|_| reading.file.grid.is_none());
    Ok(())
}

/// Takes in comments that have lost their line endings, and that the scanner is at.
pub fn read_joined_comments(
    scanner: &Scanner<'_>,
    reading: &mut Reading,
    comments: &str,
) -> Result<(), ReadError> {
    for (index, comment) in comments.trim_start().get(1..).unwrap_or_default().split(" #").enumerate() {
        match strip_word(comment, "CXRLE") {
            Some(keys) if index == 0 => {
                read_extension(keys, reading).map_err(|fault| scanner.fail("", fault))?
            }
            Some(_) => {}
            None => drop(reading.file.comments.keep(&format!("#{comment}"))),
        }
    }
    Ok(())
}

/// Keeps the comments that follow the `!`, up to any other pattern.
pub fn read_after_end(scanner: &mut Scanner<'_>, reading: &mut Reading) -> Result<(), ReadError> {
    let lines = scanner.lines_ahead()?;

    if lines.iter().any(|line| !has_comment_letter(line) && find_header(line).is_some()) {
        reading.notice(MORE_THAN_ONE.into());
    } else {
        lines
            .iter()
            .filter(|line| has_comment_letter(line))
            .for_each(|line| _ = reading.file.comments.keep(line.trim_start()));
    }
    Ok(())
}

/// Reads the keys of a `#CXRLE` line.
fn read_extension(keys: &str, reading: &mut Reading) -> Result<(), Fault> {
    let keys = keys.replace(' ', "").to_ascii_lowercase();
    let value = |key: &str| {
        let (_, rest) = keys.split_once(key)?;
        // The value ends where the letters of the next key start.
        Some(rest.split_once('=').map_or(rest, |(value, _)| value.trim_end_matches(char::is_alphabetic)))
    };
    if let Some(position) = value("pos=") {
        reading.file.position = Some(parse_cell(position).ok_or(Fault::Position)?);
    }
    value("gen=").map_or(Ok(()), |generation| reading.set_generation(generation))
}
