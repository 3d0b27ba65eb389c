//! Tells a file by its first bytes: packed, a picture, or text in some encoding.

use super::reading::Reading;
use super::scanner::Scanner;
use super::{Fault, PatternFile, ReadError, bitmap, gzip, snapshot, survey};
use crate::life::Rule;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use std::fs::File;
use std::io::{self, Read};

const SNIFFED_BYTES: u64 = 64;
const MOST_PACKINGS: usize = 2;

const REFUSED: [(&[u8], &str); 8] = [
    (b"\xff\xfe\0\0", "UTF-32; save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32; save it as UTF-8"),
    (b"PK\x03\x04", "a zip archive; unpack it and open a pattern from it"),
    (b"\xff\xd8\xff", "a JPEG image; the only images that are read are PNG"),
    (b"GIF8", "a GIF image; the only images that are read are PNG"),
    (b"%PDF-", "a PDF document, not a pattern"),
    (b"{\\rtf", "rich text; save it as plain text"),
    (gzip::SIGNATURE, "gzipped past the limit of twice over; unpack it first"),
];

/// Reads a pattern in any format, as a stream, in memory that follows its cells and not its text.
///
/// With a `replacement` for its rule, the file may name one that is not supported.
pub fn read(source: impl Read, replacement: Option<Rule>) -> Result<PatternFile, ReadError> {
    read_from(source, None, replacement)
}

/// The same if `source` reads a regular `file` from its start. A large snapshot may keep that open.
pub fn read_from(
    mut source: impl Read,
    file: Option<File>,
    replacement: Option<Rule>,
) -> Result<PatternFile, ReadError> {
    let mut reading = Reading::new(replacement);
    let outcome = read_packed(&mut source, file, 0, &mut reading);
    reading.finish(outcome)
}

fn read_packed(
    source: &mut dyn Read,
    file: Option<File>,
    packings: usize,
    reading: &mut Reading,
) -> Result<(), ReadError> {
    let mut start = Vec::new();
    source.take(SNIFFED_BYTES).read_to_end(&mut start)?;
    let mut whole = start.as_slice().chain(source);
    if start.starts_with(gzip::SIGNATURE) && packings < MOST_PACKINGS {
        let mut unpacked = gzip::unpack(whole)?;
        let outcome = read_packed(&mut unpacked, None, packings + 1, reading);
        // Only the checksum at the end shows that the cells are the right ones.
        outcome.and_then(|()| Ok(io::copy(&mut unpacked, &mut io::sink()).map(drop)?))
    } else if start.starts_with(&snapshot::SIGNATURE[..2]) {
        reading.file = match file {
            Some(file) => snapshot::read_file(&mut whole, file)?,
            None => snapshot::read_stream(&mut whole)?,
        };
        Ok(())
    } else if start.starts_with(b"\x89PNG") {
        bitmap::read(&mut whole, reading)
    } else if let Some((_, format)) = REFUSED.iter().find(|(signature, _)| start.starts_with(signature)) {
        Err(Fault::OtherFormat(format).at((1, 1)))
    } else {
        survey::read_text(&mut Scanner::new(&mut whole, unmarked_utf16(&start)), reading)
    }
}

/// UTF-16 without a byte-order mark shows by the zero in nearly every other byte.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    let zeros = |first: usize| start.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        _ if Encoding::for_bom(start).is_some() => None,
        (even, odd) if 4 * odd > start.len() + 16 * even => Some(UTF_16LE),
        (even, odd) if 4 * even > start.len() + 16 * odd => Some(UTF_16BE),
        _ => None,
    }
}
