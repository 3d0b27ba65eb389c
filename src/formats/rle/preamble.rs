//! What comes before the cells of an RLE file: comments, `#CXRLE` and the header.

use super::REACH;
use crate::formats::scanner::{Scanner, fault_at, is_blank};
use crate::formats::{Fault, PatternFile, ReadError};
use crate::life::{Size, parse_rule};
use std::io::Read;

const MAX_COMMENT_BYTES: usize = 1 << 20;
const MAX_GENERATION: u128 = 10u128.pow(38) - 1;

const SIGNATURES: [(&[u8], &str); 3] =
    [(b"\x1f\x8b", "a gzip file"), (b"PK\x03\x04", "a zip archive"), (b"\x89PNG", "a PNG image")];

/// Reads up to the first character of the body.
pub fn read(scanner: &mut Scanner<impl Read>) -> Result<PatternFile, ReadError> {
    let start = scanner.ahead(4)?;
    if let Some((_, format)) = SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature)) {
        return Err(fault_at((1, 1), Fault::OtherFormat(format)));
    }
    let mut file = PatternFile::default();
    let mut comments = Comments::default();
    // Text above a header is a title. With no header after it, it is why this is no pattern.
    let mut stray = None;
    let mut at_top = true;
    loop {
        if scanner.ahead(1)?.is_empty() {
            return Err(stray.unwrap_or_else(|| fault_at(scanner.place(), Fault::NoCells)));
        }
        let whole = scanner.peek_line()?;
        let line = whole.trim_start_matches(is_blank);
        scanner.skip(whole[..whole.len() - line.len()].chars().count())?;
        let place = scanner.place();
        let fail = |fault| fault_at(place, fault);

        if is_header(line) {
            let length = read_header(line, &mut file).map_err(|(offset, fault)| {
                fault_at((place.0, place.1 + line[..offset].chars().count() as u64), fault)
            })?;
            scanner.skip(line[..length].chars().count())?;
            break;
        } else if stray.is_none() && is_body(line, !at_top) {
            break;
        } else if let Some(format) = other_format(line) {
            stray.get_or_insert(fail(Fault::OtherFormat(format)));
        } else if let Some(keys) = strip_word(line, "#CXRLE") {
            if at_top {
                read_extension(keys, &mut file).map_err(fail)?;
            } else {
                file.notices.push(format!(
                    "line {}: #CXRLE counts only at the very top of a file, as in Golly, so it was ignored",
                    place.0
                ));
                file.notices.truncate(1);
            }
        } else if let Some(rule) = line.strip_prefix("#r ") {
            set_rule(rule.trim_matches(is_blank), &mut file).map_err(fail)?;
            at_top = false;
        } else if line.starts_with('#') {
            comments.keep(line);
            at_top = false;
        } else if !line.is_empty() {
            stray.get_or_insert(fail(Fault::NotAPattern));
        }
        comments.cut |= scanner.skip_line()? > line.chars().count();
    }
    if comments.cut {
        file.notices.push("comments past the limit of 64 KiB a line or 1 MiB in all were left out".into());
    }
    file.comments = comments.lines;
    Ok(file)
}

#[derive(Default)]
struct Comments {
    lines: Vec<String>,
    bytes: usize,
    cut: bool,
}

impl Comments {
    fn keep(&mut self, line: &str) {
        // These two give a position that Golly ignores, and that the next generation would outdate.
        if line.starts_with("#P ") || line.starts_with("#R ") {
            return;
        }
        self.bytes += line.len() + 1;
        if self.bytes > MAX_COMMENT_BYTES {
            self.cut = true;
        } else {
            self.lines.push(line.trim_end().replace(char::is_control, " "));
        }
    }
}

fn other_format(line: &str) -> Option<&'static str> {
    let picture = !line.is_empty() && line.trim_end().chars().all(|found| ".*O".contains(found));
    Some(match line.as_bytes() {
        _ if line.starts_with("#Life 1.0") => "a Life 1.05 or 1.06 file",
        _ if line.starts_with("#MCell") => "an MCell file",
        [b'[', b'M', b'2', ..] => "a macrocell file",
        [b'[', b'[', ..] => "a JSON matrix",
        [b'x', b's' | b'p' | b'q', b'0'..=b'9', ..] => "an apgcode",
        [b'!', _, ..] => "a plaintext pattern",
        _ if picture => "a plaintext pattern",
        _ => return None,
    })
}

/// Whether this is a line of cells. Bare letters could be a picture, unless RLE is `expected`.
fn is_body(line: &str, expected: bool) -> bool {
    let cells = line.split_inclusive('!').next().unwrap_or_default();
    let counted_run = cells.contains(|found: char| found.is_ascii_digit()) && cells.contains(['b', 'o']);
    cells.chars().all(|found| found.is_ascii_digit() || "bo$!".contains(found) || is_blank(found))
        && cells.contains(['b', 'o', '$'])
        && (expected || counted_run || cells.contains(['$', '!']))
}

fn is_header(line: &str) -> bool {
    value_of("x", line).is_some()
}

/// What follows `word`, in either case.
fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// What follows `key =`, after any comma.
fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let text = text.trim_start_matches(|found| found == ',' || is_blank(found));
    let rest = strip_word(text, key)?.trim_start_matches(is_blank).strip_prefix('=')?;
    Some(rest.trim_start_matches(is_blank))
}

/// Reads the header and returns its length, since cells may follow on the same line.
/// A fault comes with its offset.
fn read_header(line: &str, file: &mut PatternFile) -> Result<usize, (usize, Fault)> {
    let offset = |rest: &str| line.len() - rest.len();
    let mut rest = line;
    let mut side = |key: &str| {
        let value = value_of(key, rest).ok_or((offset(rest), Fault::Header))?;
        let digits = value.bytes().take_while(u8::is_ascii_digit).count();
        rest = &value[digits..];
        value[..digits].parse::<u64>().map_err(|_| (offset(value), Fault::Header))
    };
    let declared = Size { width: side("x")?, height: side("y")? };

    // Golly centres a body only on a grid that the header itself names.
    file.declared = (file.grid.is_none() || value_of("rule", rest).is_some()).then_some(declared);
    loop {
        let next = rest.trim_start_matches(|found| found == ',' || is_blank(found));
        let key = &next[..next.bytes().take_while(u8::is_ascii_alphabetic).count()];
        let Some(value) = value_of(key, next).filter(|_| !key.is_empty()) else {
            // A stray number here would otherwise become the count of the first run.
            let ends_well =
                next.is_empty() || next.starts_with('#') || next.contains(['$', '!']) || is_body(next, true);
            return if ends_well { Ok(offset(next)) } else { Err((offset(next), Fault::Header)) };
        };
        let word = value.split(is_blank).next().unwrap_or_default();
        if key.eq_ignore_ascii_case("rule") {
            set_rule(word.strip_suffix(',').unwrap_or(word), file).map_err(|fault| (offset(value), fault))?;
            rest = &value[word.len()..];
        } else {
            rest = &value[word.find(',').unwrap_or(word.len())..];
        }
    }
}

pub fn set_rule(text: &str, file: &mut PatternFile) -> Result<(), Fault> {
    let (rule, grid) =
        parse_rule(text).map_err(|cause| Fault::Rule { text: text.chars().take(60).collect(), cause })?;
    (file.rule, file.grid) = (Some(rule), grid);
    Ok(())
}

/// Reads the keys of a `#CXRLE` line.
fn read_extension(keys: &str, file: &mut PatternFile) -> Result<(), Fault> {
    let keys = keys.split(is_blank).collect::<String>().to_ascii_lowercase();
    let value = |key: &str| {
        let (_, rest) = keys.split_once(key)?;
        let end = ["pos=", "gen="].iter().filter_map(|next| rest.find(next)).min().unwrap_or(rest.len());
        Some(rest[..end].trim_end_matches(','))
    };
    if let Some(position) = value("pos=") {
        let coordinate = |text: &str| text.parse().ok().filter(|value| (-REACH..=REACH).contains(value));
        let cell = position.split_once(',').and_then(|(x, y)| coordinate(x).zip(coordinate(y)));
        file.position = Some(cell.ok_or(Fault::Position)?);
    }
    if let Some(generation) = value("gen=") {
        let generation: i128 = generation.replace(',', "").parse().map_err(|_| Fault::Generation)?;
        file.generation = Some(generation.max(0).unsigned_abs())
            .filter(|&value| value <= MAX_GENERATION)
            .ok_or(Fault::Generation)?;
    }
    Ok(())
}
