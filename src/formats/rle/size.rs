//! The start of an RLE header: `x = 3, y = 3`.
//!
//! A header is told by it from prose, cells and the lines of a rule.

use crate::formats::scanner::strip_word;
use crate::life::Size;

/// Where in a line a header starts.
pub fn find_header(line: &str) -> Option<usize> {
    let starts = line.match_indices(['x', 'X']).map(|(at, _)| at);
    starts.filter(|&at| !line[..at].ends_with(char::is_alphabetic)).find(|&at| {
        // Within a sentence, an x and a y are more likely a place.
        let ends_as_header = |rest: &str| next_key(rest).is_empty() || rest.contains(['=', '$', '!']);
        size_of(&line[at..]).is_ok_and(|(_, rest)| line[..at].trim().is_empty() || ends_as_header(rest))
    })
}

pub fn starts_as_header(line: &str) -> bool {
    value_of("x", line).is_some()
}

pub fn next_key(text: &str) -> &str {
    text.trim_start_matches([',', ';', ' '])
}

/// What follows `key =`.
pub fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    Some(strip_word(next_key(text), key)?.trim_start().strip_prefix('=')?.trim_start())
}

/// The size that a header starts with and the text after it, or else the text at the fault.
pub fn size_of(text: &str) -> Result<(Size, &str), &str> {
    let mut rest = text;
    let mut side = |key: &str| {
        let value = value_of(key, rest).ok_or(next_key(rest))?;
        let digits = value.bytes().take_while(u8::is_ascii_digit).count();
        rest = &value[digits..];
        value[..digits].parse::<u64>().map_err(|_| value)
    };
    Ok((Size { width: side("x")?, height: side("y")? }, rest))
}
