//! Tells a file by its first bytes: packed, a picture, or text in some encoding.

use super::reading::Reading;
use super::scanner::Scanner;
use super::{Fault, PatternFile, ReadError, bitmap, survey};
use crate::life::Rule;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use flate2::bufread::GzDecoder;
use std::io::{self, BufRead, BufReader, Read};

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
    (b"\x1f\x8b", "gzipped over and over; unpack it first"),
];

/// Reads a pattern in any format, as a stream, in memory that follows its cells and not its text.
///
/// With a `replacement` for its rule, the file may name one that is not supported.
pub fn read(mut source: impl Read, replacement: Option<Rule>) -> Result<PatternFile, ReadError> {
    let mut reading = Reading::new(replacement);
    read_packed(&mut source, 0, &mut reading)?;
    Ok(reading.finish())
}

fn read_packed(source: &mut dyn Read, packings: usize, reading: &mut Reading) -> Result<(), ReadError> {
    let mut start = Vec::new();
    source.take(SNIFFED_BYTES).read_to_end(&mut start)?;
    let mut whole = start.as_slice().chain(source);
    if start.starts_with(b"\x1f\x8b") && packings < MOST_PACKINGS {
        let mut unpacked = Unpacked(Some(GzDecoder::new(BufReader::new(whole))));
        let outcome = read_packed(&mut unpacked, packings + 1, reading);
        // Only the checksum at the end shows that the cells are the right ones.
        outcome.and_then(|()| Ok(io::copy(&mut unpacked, &mut io::sink()).map(drop)?))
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

/// One gzip member after another. As with `gunzip`, any padding after them is left alone.
struct Unpacked<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Unpacked<R> {
    fn read_members(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let has_more = member.get_mut().fill_buf()?.starts_with(b"\x1f");
            self.0 = self.0.take().filter(|_| has_more).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}

impl<R: BufRead> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
        self.read_members(buffer).map_err(|error| match error.kind() {
            InvalidData | InvalidInput | UnexpectedEof => {
                io::Error::other(format!("the gzip data is damaged or cut short: {error}"))
            }
            _ => error,
        })
    }
}
