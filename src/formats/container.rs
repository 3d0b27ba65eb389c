//! The way in: tells a file by its first bytes.
//!
//! gzip and an entry of a zip archive are unpacked and told again. A snapshot and a PNG go to their readers, a few well-known formats are
//! refused by name, and all else is text. A file's name is never looked at.

use super::archive::{self, Archive};
use super::context::ReadContext;
use super::scanner::Scanner;
use super::{Fault, FileNotice, PatternFile, ReadError, RuleFolders, Unread, bitmap, detect, gzip, snapshot};
use crate::life::Rule;

use std::fs::File;
use std::io::{self, Read};

/// As long as the longest signature.
const SIGNATURE_BYTES: u64 = 8;
const MOST_GZIP_LAYERS: usize = 2;

const REFUSED: [(&[u8], &str); 8] = [
    (b"\xff\xfe\0\0", "UTF-32; save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32; save it as UTF-8"),
    (archive::SIGNATURE, "a zip archive within a packed file; unpack that first"),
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
    read_from(source, Whereabouts::default(), replacement)
}

/// What is known of where a pattern is read from.
#[derive(Default)]
pub struct Whereabouts {
    /// The regular file that is read from its start. A large snapshot may keep that open.
    pub file: Option<File>,
    pub folders: RuleFolders,
    /// The pattern to take, if it is a zip archive.
    pub entry: Option<String>,
}

pub fn read_from(
    mut source: impl Read,
    from: Whereabouts,
    replacement: Option<Rule>,
) -> Result<PatternFile, ReadError> {
    let mut context = ReadContext::new(replacement, from.folders);
    let mut start = Vec::new();
    source.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut start)?;
    let mut whole = start.as_slice().chain(source);
    if start.starts_with(archive::SIGNATURE) {
        return Archive::read(&mut whole)?.open(from.entry.as_deref(), |entry, archive| {
            context.folders.archive = Some(archive);
            let outcome = read_packed(entry, None, 1, &mut context);
            context.leave_out(Unread::Archive);
            context.finish(outcome)
        });
    } else if from.entry.is_some() {
        return Err(io::Error::from(io::ErrorKind::NotADirectory).into());
    }
    let outcome = read_packed(&mut whole, from.file, 0, &mut context);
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
