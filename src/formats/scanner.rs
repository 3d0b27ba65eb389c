//! Streams a text file character by character, and knows the line and column.

use super::{Fault, ReadError};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, Read};

const BUFFER_BYTES: usize = 1 << 17;

/// How much of one line `peek_line` and `take_line` return.
const LINE_BYTES: usize = 1 << 16;

/// Text in UTF-8, in Latin-1, or in UTF-16 with a byte-order mark, with any line ending.
pub struct Scanner<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    /// The next byte of `buffer`.
    at: usize,
    ended: bool,
    line: u64,
    column: u64,
}

impl<R: Read> Scanner<R> {
    pub fn new(source: R) -> Self {
        let source = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self { source, buffer: Vec::new(), at: 0, ended: false, line: 1, column: 1 }
    }

    /// The line and column of the next character.
    pub fn place(&self) -> (u64, u64) {
        (self.line, self.column)
    }

    /// The unread bytes: at least `wanted`, unless the text ends sooner.
    #[inline]
    pub fn ahead(&mut self, wanted: usize) -> io::Result<&[u8]> {
        if self.buffer.len() - self.at < wanted && !self.ended {
            self.refill()?;
        }
        Ok(&self.buffer[self.at..])
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.buffer.drain(..self.at);
        self.at = 0;
        self.ended =
            (&mut self.source).take(BUFFER_BYTES as u64).read_to_end(&mut self.buffer)? < BUFFER_BYTES;
        Ok(())
    }

    /// The next character. Every kind of line ending is one `\n`.
    #[inline]
    pub fn next(&mut self) -> io::Result<Option<char>> {
        let (found, length) = match *self.ahead(4)? {
            [] => return Ok(None),
            [b'\r', b'\n', ..] => ('\n', 2),
            [b'\r', ..] => ('\n', 1),
            [ascii @ ..0x80, ..] => (char::from(ascii), 1),
            ref bytes => first_char(bytes),
        };
        self.at += length;
        if found == '\n' {
            (self.line, self.column) = (self.line + 1, 1);
        } else {
            self.column += 1;
        }
        Ok(Some(found))
    }

    /// The rest of this line, or the start of a very long one, without reading past it.
    pub fn peek_line(&mut self) -> io::Result<String> {
        let ahead = self.ahead(LINE_BYTES)?;
        let length = ahead.iter().take(LINE_BYTES).take_while(|byte| !matches!(byte, b'\r' | b'\n')).count();
        let mut rest = &ahead[..length];
        let mut line = String::with_capacity(length);
        while !rest.is_empty() {
            let (found, length) = first_char(rest);
            line.push(found);
            rest = &rest[length..];
        }
        Ok(line)
    }

    pub fn skip(&mut self, characters: usize) -> io::Result<()> {
        (0..characters).try_for_each(|_| self.next().map(drop))
    }

    /// Moves to the start of the next line, and says how many characters were passed.
    pub fn skip_line(&mut self) -> io::Result<usize> {
        let mut passed = 0;
        while self.next()?.is_some_and(|found| found != '\n') {
            passed += 1;
        }
        Ok(passed)
    }
}

/// An error at a line and column.
pub fn fault_at((line, column): (u64, u64), fault: Fault) -> ReadError {
    ReadError::At { line, column, fault }
}

/// Spaces of every kind, and the invisible marks that web pages and old editors leave.
pub fn is_blank(found: char) -> bool {
    found.is_whitespace() || matches!(found, '\u{feff}' | '\u{200b}' | '\u{ad}' | '\u{1a}')
}

/// The first character of some bytes, and its length. What is not UTF-8 is Latin-1.
fn first_char(bytes: &[u8]) -> (char, usize) {
    let valid =
        bytes[..bytes.len().min(4)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    valid.map_or((char::from(bytes[0]), 1), |found| (found, found.len_utf8()))
}
