//! Unpacks gzip as a stream, and tells a small file of absurdly much before any of it is parsed.

use flate2::bufread::GzDecoder;
use std::io::{self, BufRead, BufReader, Cursor, Read};

pub const SIGNATURE: &[u8] = b"\x1f\x8b";
/// Above the largest matrix that is written.
const MOST_BYTES: u64 = if cfg!(fuzzing) { 1 << 20 } else { 9 << 30 };
/// Patterns shrink less than this, unless they spell out a lot of empty space. Only a file that
/// shrinks more is held to the limit, since the text of a dense board may have any length.
const USUAL_RATIO: u64 = 32;
/// How much of a file is unpacked ahead, to see where it leads.
const SCOUTED_BYTES: u64 = 64 << 20;
const USUAL_SCOUTED_BYTES: u64 = 1 << 20;

/// One gzip member after another. As with `gunzip`, any padding after them is left alone.
struct Unpacked<R> {
    member: Option<GzDecoder<Counted<R>>>,
    given: u64,
}

struct Counted<R> {
    source: R,
    taken: u64,
}

pub fn unpack<'a>(mut source: impl Read + 'a) -> io::Result<impl Read + 'a> {
    let mut start = Vec::new();
    source.by_ref().take(SCOUTED_BYTES).read_to_end(&mut start)?;
    // Any fault but the size is met again in its place, with what was read before it.
    let (mut scout, mut buffer) = (Unpacked::new(&start[..]), vec![0; 1 << 18]);
    while scout.is_suspect() || scout.given < USUAL_SCOUTED_BYTES {
        match scout.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => return Err(error),
            Ok(0) | Err(_) => break,
            Ok(_) => {}
        }
    }
    drop(scout);
    Ok(Unpacked::new(Cursor::new(start).chain(BufReader::new(source))))
}

impl<R: BufRead> Unpacked<R> {
    fn new(source: R) -> Self {
        Self { member: Some(GzDecoder::new(Counted { source, taken: 0 })), given: 0 }
    }

    fn is_suspect(&self) -> bool {
        self.member.as_ref().is_some_and(|member| self.given / USUAL_RATIO > member.get_ref().taken)
    }

    fn read_members(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                self.given += count as u64;
                return Ok(count);
            }
            let has_more = member.get_mut().fill_buf()?.starts_with(&SIGNATURE[..1]);
            self.member =
                self.member.take().filter(|_| has_more).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}

impl<R: BufRead> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use io::ErrorKind::{FileTooLarge, InvalidData, InvalidInput, UnexpectedEof};
        if self.given > MOST_BYTES && self.is_suspect() {
            return Err(io::Error::new(FileTooLarge, "unpacked, the file is past the limit of 9 GiB"));
        }
        self.read_members(buffer).map_err(|error| match error.kind() {
            InvalidData | InvalidInput | UnexpectedEof => {
                io::Error::other(format!("the gzip data is damaged or cut short: {error}"))
            }
            _ => error,
        })
    }
}

impl<R: BufRead> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer).inspect(|&count| self.taken += count as u64)
    }
}

impl<R: BufRead> BufRead for Counted<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.source.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.taken += count as u64;
        self.source.consume(count);
    }
}
