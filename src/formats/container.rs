//! The way in: tells a file by its first bytes.
//!
//! gzip is unpacked and told again. A snapshot and a PNG go to their readers, a few well-known formats are
//! refused by name, and all else is text. A file's name is never looked at.

use super::context::ReadContext;
use super::scanner::Scanner;
use super::{Fault, FileNotice, PatternFile, ReadError, Unread, bitmap, detect, gzip, snapshot};
use crate::life::Rule;

use std::fs::File;
use std::io::{self, Read};

/// As long as the longest signature.
const SIGNATURE_BYTES: u64 = 8;
const MOST_GZIP_LAYERS: usize = 2;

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
    let mut context = ReadContext::new(replacement);
    let outcome = read_packed(&mut source, file, 0, &mut context);
    context.finish(outcome)
}

fn read_packed(
    source: &mut dyn Read,
    file: Option<File>,
    gzip_layers: usize,
    context: &mut ReadContext,
) -> Result<(), ReadError> {
    let mut start = Vec::new();
    source.take(SIGNATURE_BYTES).read_to_end(&mut start)?;
    let mut whole = start.as_slice().chain(source);
    if start.starts_with(gzip::SIGNATURE) && gzip_layers < MOST_GZIP_LAYERS {
        let mut unpacked = gzip::Unpacked::new(whole);
        let outcome = read_packed(&mut unpacked, None, gzip_layers + 1, context);
        // Only the checksum at the end shows that the cells are the right ones.
        outcome.and_then(|()| Ok(io::copy(&mut unpacked, &mut io::sink()).map(drop)?))
    } else if start.starts_with(&snapshot::SIGNATURE[..2]) {
        context.file = match file {
            Some(file) => snapshot::read_file(&mut whole, file)?,
            None => snapshot::read_stream(&mut whole)?,
        };
        Ok(())
    } else if start.starts_with(b"\x89PNG") {
        bitmap::read(&mut whole, context)
    } else if let Some((_, format)) = REFUSED.iter().find(|(signature, _)| start.starts_with(signature)) {
        Err(Fault::OtherFormat(format).at((1, 1)))
    } else {
        let mut scanner = Scanner::new(&mut whole);
        detect::read_text(&mut scanner, context)?;
        if let Some((line, column)) = scanner.first_undecodable() {
            context.notice(FileNotice::NotUtf8 { line, column });
            context.leave_out(Unread::NotUtf8);
        }
        Ok(())
    }
}
