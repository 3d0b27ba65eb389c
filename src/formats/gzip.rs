//! Unpacks gzip as a stream, in one pass.
//!
//! flate2 reads one member after another and checks the checksum of each. This adds the limit on what a
//! small file may unpack to, and leaves padding after the last member alone, as `gunzip` does.

use flate2::bufread::MultiGzDecoder;
use std::io::ErrorKind::{FileTooLarge, InvalidData, InvalidInput, UnexpectedEof};
use std::io::{self, BufRead, BufReader, Read};

pub const SIGNATURE: &[u8] = b"\x1f\x8b";
/// Above the largest matrix that is written.
const MOST_BYTES: u64 = if cfg!(fuzzing) { 1 << 20 } else { 9 << 30 };
/// Patterns shrink less than this, unless they spell out a lot of empty space. Only a file that
/// shrinks more is held to the limit, since the text of a dense board may have any length.
const USUAL_RATIO: u64 = 32;

pub struct Unpacked<R> {
    decoder: MultiGzDecoder<Packed<R>>,
    given: u64,
}

struct Packed<R> {
    source: BufReader<R>,
    taken: u64,
    /// Whether the bytes that were last looked at start as a member does. The decoder looks after each one.
    is_member_next: bool,
}

impl<R: Read> Unpacked<R> {
    pub fn new(source: R) -> Self {
        let packed = Packed { source: BufReader::new(source), taken: 0, is_member_next: true };
        Self { decoder: MultiGzDecoder::new(packed), given: 0 }
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.given > MOST_BYTES && self.given / USUAL_RATIO > self.decoder.get_ref().taken {
            return Err(io::Error::new(FileTooLarge, "unpacked, the file is past the limit of 9 GiB"));
        }
        match self.decoder.read(buffer) {
            Err(error) if matches!(error.kind(), InvalidData | InvalidInput | UnexpectedEof) => {
                let is_padding = self.decoder.header().is_none() && !self.decoder.get_ref().is_member_next;
                let why = format!("the gzip data is damaged or cut short: {error}");
                if is_padding { Ok(0) } else { Err(io::Error::other(why)) }
            }
            outcome => outcome.inspect(|&count| self.given += count as u64),
        }
    }
}

impl<R: Read> Read for Packed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer).inspect(|&count| self.taken += count as u64)
    }
}

impl<R: Read> BufRead for Packed<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.source.fill_buf().inspect(|ahead| self.is_member_next = ahead.starts_with(&SIGNATURE[..1]))
    }

    fn consume(&mut self, count: usize) {
        self.taken += count as u64;
        self.source.consume(count);
    }
}
