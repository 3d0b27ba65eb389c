//! Streams a text file as plain characters, and knows the line and column.
//!
//! What it hands on has one kind of line ending and one kind of blank, and no markup. A byte that is not UTF-8
//! becomes one U+FFFD, which no reader takes for a cell, and its place is remembered.

use super::error::{Place, UNDECODABLE};
use super::markup::{self, Markup};
use super::{Fault, ReadError};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, Read};

/// How far ahead `lines_ahead` looks.
const WINDOW_BYTES: usize = 1 << 18;
/// How much of one line is ever looked at as a whole.
pub const LINE_BYTES: usize = 1 << 16;

/// The most blank space in one stretch, and the most comments and prose in all.
const MOST_IDLE_BYTES: usize = 16 << 20;
/// Each line of those counts as this much more, since a short one is hardly quicker to read.
const LINE_COST: usize = 32;

/// Text in UTF-8, or in UTF-16 with a byte-order mark.
pub struct Scanner<'a> {
    source: DecodeReaderBytes<&'a mut dyn Read, Vec<u8>>,
    buffer: Vec<u8>,
    ended: bool,
    cursor: Cursor,
    /// How much has been read since the last window that may have held cells.
    idle_bytes: usize,
    /// How many bytes of the lines that have been passed over were comments or prose.
    skipped_bytes: usize,
}

#[derive(Clone, Copy, Default)]
struct Cursor {
    /// The next byte of the buffer.
    at: usize,
    place: Place,
    /// The first character of this line that is not blank, once there has been one.
    first: Option<char>,
    /// Whether this line has had a tag, and whether any has.
    line_has_tag: bool,
    is_marked_up: bool,
    keeps_tabs: bool,
    /// Whether joiners and odd spaces are handed on as they are, once the line has begun.
    is_verbatim: bool,
    /// The place of the first byte that was not UTF-8.
    undecodable: Option<Place>,
}

impl Cursor {
    /// The next character and its place.
    fn next(&mut self, buffer: &[u8]) -> Option<(char, Place)> {
        loop {
            let place = self.place;
            let rest = &buffer[self.at..];
            // A comment in a plain file may well say "a<b" or "[i]".
            let is_plain_comment = matches!(self.first, Some('#' | '!')) && !self.is_marked_up;
            let markup = markup::may_start(*rest.first()?).then(|| markup::at_start(rest)).flatten();
            let counts = |&(kind, length): &(Markup, usize)| {
                !is_plain_comment || (kind == Markup::LineEnd && markup::leads_to_lines(&rest[length..]))
            };
            let found = match markup.filter(counts) {
                Some((kind, length)) => {
                    self.at += length;
                    self.place.1 += String::from_utf8_lossy(&rest[..length]).chars().count() as u64;
                    self.is_marked_up = true;
                    match kind {
                        Markup::Character(found) => found,
                        Markup::LineEnd => {
                            self.line_has_tag = false;
                            if line_ending(&rest[length..]).is_some() { continue } else { '\n' }
                        }
                        Markup::Block if self.first.is_some() => {
                            self.first = None;
                            self.line_has_tag = true;
                            return Some(('\n', place));
                        }
                        Markup::Block | Markup::Tag => {
                            self.line_has_tag = true;
                            continue;
                        }
                    }
                }
                None => self.plain(rest),
            };
            match found {
                '\n' | '\u{85}' | '\u{2028}' | '\u{2029}' => {
                    // A line of nothing but tags is no line of the pattern.
                    if !std::mem::take(&mut self.line_has_tag) | self.first.take().is_some() {
                        return Some(('\n', place));
                    }
                }
                '\u{feff}' | '\u{1a}' => {}
                _ if self.is_verbatim && self.first.is_some() => return Some((found, place)),
                '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{ad}' => {}
                '\t' if self.keeps_tabs => return Some((found, place)),
                '>' if self.first.is_none() => {}
                _ if found.is_whitespace() => return Some((' ', place)),
                _ => {
                    self.first.get_or_insert(found);
                    return Some((found, place));
                }
            }
        }
    }

    /// Passes the character that the `rest` of the buffer starts with, which is no markup.
    fn plain(&mut self, rest: &[u8]) -> char {
        let (found, length) =
            line_ending(rest).map_or_else(|| first_char(rest), |length| (Some('\n'), length));
        let (line, column) = self.place;
        if found.is_none() {
            self.undecodable.get_or_insert(self.place);
        }
        self.at += length;
        self.place = if found == Some('\n') { (line + 1, 1) } else { (line, column + 1) };
        found.unwrap_or(UNDECODABLE)
    }

    /// The rest of the line, or the start of a very long one, and whether that was all of it.
    fn line(&mut self, buffer: &[u8]) -> (String, bool) {
        let mut line = String::new();
        while line.len() < LINE_BYTES {
            match self.next(buffer) {
                None | Some(('\n', _)) => return (line, true),
                Some((found, _)) => line.push(found),
            }
        }
        (line, false)
    }
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        // UTF-8 comes through as it is, so that a bad byte can be told from a U+FFFD that the file spells out.
        let source = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let cursor = Cursor { place: (1, 1), ..Cursor::default() };
        Self { source, buffer: Vec::new(), ended: false, cursor, idle_bytes: 0, skipped_bytes: 0 }
    }

    /// The place of the next character.
    pub fn place(&self) -> Place {
        let mut ahead = self.cursor;
        ahead.next(&self.buffer).map_or(ahead.place, |(_, place)| place)
    }

    /// The place of the first byte that has been passed and was not UTF-8.
    pub fn first_undecodable(&self) -> Option<Place> {
        self.cursor.undecodable
    }

    /// An error at the character that is this far into the rest of the line. If the fault is one of syntax
    /// and the line has a byte that is not UTF-8, then that is the error.
    pub fn fail(&self, before: &str, fault: Fault) -> ReadError {
        let mut rest = Cursor { undecodable: None, ..self.cursor };
        rest.line(&self.buffer);
        if let Some(place) = rest.undecodable.filter(|_| fault.is_of_syntax()) {
            return Fault::NotUtf8.at(place);
        }
        let mut ahead = self.cursor;
        fault.at((0..=before.chars().count())
            .map(|_| ahead.next(&self.buffer))
            .last()
            .flatten()
            .map_or(ahead.place, |(_, place)| place))
    }

    /// The unread bytes as they are: at least `wanted`, unless the text ends sooner.
    #[inline]
    pub fn bytes_ahead(&mut self, wanted: usize) -> io::Result<&[u8]> {
        if self.buffer.len() - self.cursor.at < wanted && !self.ended {
            self.refill()?;
        }
        Ok(&self.buffer[self.cursor.at..])
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.cursor.at));
        let kept = self.buffer.len();
        self.ended =
            (&mut self.source).take(WINDOW_BYTES as u64).read_to_end(&mut self.buffer)? < WINDOW_BYTES;
        let is_blank = self.buffer[kept..].iter().all(|byte| !byte.is_ascii_graphic() && byte.is_ascii());
        self.idle_bytes = if is_blank { self.idle_bytes + WINDOW_BYTES } else { 0 };
        within_idle_limit(self.idle_bytes, "blank space")
    }

    /// Passes some of those bytes, which must be letters, digits, dots or dollars.
    #[inline]
    pub fn pass_bytes(&mut self, count: usize) {
        let Cursor { at, place, first, .. } = &mut self.cursor;
        *first = first.or((count > 0).then(|| self.buffer[*at].into()));
        *at += count;
        place.1 += count as u64;
    }

    /// Whether any markup has been passed, or is on the rest of this line.
    pub fn has_markup(&self) -> bool {
        let mut ahead = self.cursor;
        ahead.line(&self.buffer);
        ahead.is_marked_up
    }

    /// Whether tabs are handed on as they are, and not as blanks.
    pub fn keep_tabs(&mut self, keeps: bool) {
        self.cursor.keeps_tabs = keeps;
    }

    /// Whether a line ending is the last thing that was passed.
    pub fn is_at_line_start(&self) -> bool {
        self.cursor.first.is_none()
    }

    /// Whether the text ends within what `lines_ahead` has just shown.
    pub fn sees_end(&self) -> bool {
        self.ended && self.buffer.len() - self.cursor.at <= WINDOW_BYTES
    }

    pub fn is_at_end(&mut self) -> io::Result<bool> {
        Ok(self.peek()?.is_none())
    }

    pub fn peek(&mut self) -> io::Result<Option<char>> {
        self.bytes_ahead(LINE_BYTES)?;
        Ok(self.cursor.clone().next(&self.buffer).map(|(found, _)| found))
    }

    /// The next character and its place.
    #[inline]
    pub fn next(&mut self) -> io::Result<Option<(char, Place)>> {
        let place = self.cursor.place;
        if let [plain @ (b'$'..=b'%' | b'*'..=b'9' | b'A'..=b'Z' | b'a'..=b'z'), ..] =
            *self.bytes_ahead(LINE_BYTES)?
        {
            self.pass_bytes(1);
            return Ok(Some((plain.into(), place)));
        }
        loop {
            match self.cursor.next(&self.buffer) {
                None if !self.ended => self.refill()?,
                found => return Ok(found),
            }
        }
    }

    /// The next character of this line. After the last, the scanner is on the next line.
    #[inline]
    pub fn next_in_line(&mut self) -> io::Result<Option<(char, Place)>> {
        Ok(self.next()?.filter(|&(found, _)| found != '\n'))
    }

    /// The rest of this line, or the start of a very long one, without passing it.
    pub fn peek_line(&mut self) -> io::Result<String> {
        self.bytes_ahead(2 * LINE_BYTES)?;
        Ok(self.cursor.clone().line(&self.buffer).0)
    }

    /// The same as its author wrote it, and whether that is all of the line.
    pub fn peek_verbatim(&mut self) -> io::Result<(String, bool)> {
        self.bytes_ahead(2 * LINE_BYTES)?;
        Ok(Cursor { is_verbatim: true, ..self.cursor }.line(&self.buffer))
    }

    /// Each line that starts within the next 256 KiB, as `peek_line` gives it.
    pub fn lines_ahead(&mut self) -> io::Result<Vec<String>> {
        self.bytes_ahead(WINDOW_BYTES + 1)?;
        let mut ahead = self.cursor;
        let mut lines = Vec::new();
        while ahead.at < self.buffer.len().min(self.cursor.at + WINDOW_BYTES) {
            let (line, is_whole) = ahead.line(&self.buffer);
            lines.push(line);
            while !is_whole && ahead.next(&self.buffer).is_some_and(|(found, _)| found != '\n') {}
        }
        Ok(lines)
    }

    /// Passes some text that has been peeked at.
    pub fn pass(&mut self, text: &str) -> io::Result<()> {
        text.chars().try_for_each(|_| self.next().map(drop))
    }

    /// Moves to the start of the next line.
    pub fn pass_line(&mut self) -> io::Result<()> {
        let mut passed = 0;
        let mut counted = 0;
        let mut is_cells = true;
        while let Some((found, _)) = self.next_in_line()? {
            passed += 1;
            // Lines of positions and of macrocell nodes are passed too, once they have been parsed.
            is_cells &= passed < LINE_BYTES
                && matches!(found, '0'..='9' | ' ' | '"' | '$' | '('..='.' | ';' | 'o' | 'O');
            is_cells |= (passed, found) == (2, 'P');
            counted = if is_cells { 0 } else { passed + LINE_COST };
            within_idle_limit(self.skipped_bytes + counted, "text around the cells")?;
        }
        self.skipped_bytes += counted;
        Ok(())
    }

    /// Moves to the next character that is not blank, and returns the rest of its line.
    pub fn peek_filled_line(&mut self) -> io::Result<Option<String>> {
        while let Some(' ' | '\t' | '\n') = self.peek()? {
            self.next()?;
        }
        if self.is_at_end()? { Ok(None) } else { self.peek_line().map(Some) }
    }
}

fn within_idle_limit(bytes: usize, what: &str) -> io::Result<()> {
    if bytes <= MOST_IDLE_BYTES {
        return Ok(());
    }
    Err(io::Error::new(io::ErrorKind::FileTooLarge, format!("the {what} is past the limit of 16 MiB")))
}

/// What follows `word`, in either case.
pub fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// The part of `line` that comes before `rest`, which is a piece of it. A piece that is missing counts as its end.
pub fn before<'a>(line: &'a str, rest: &str) -> &'a str {
    line.get(..rest.as_ptr().addr().wrapping_sub(line.as_ptr().addr())).unwrap_or(line)
}

/// The length of the line ending that some bytes start with. Converting CRLF twice gives the first.
fn line_ending(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'\r', b'\r', b'\n', ..] => Some(3),
        [b'\r', b'\n', ..] | [b'\n', b'\r', b'\n', b'\r', ..] => Some(2),
        [b'\n', b'\r', rest @ ..] if !rest.starts_with(b"\n") && !rest.starts_with(b"\r\n") => Some(2),
        [b'\r' | b'\n', ..] => Some(1),
        _ => None,
    }
}

/// The first character of some bytes and its length, or none and 1 if they do not start as UTF-8.
fn first_char(bytes: &[u8]) -> (Option<char>, usize) {
    // A byte-order mark that an editor has shown as three letters, and saved as those.
    const SPELLED_MARK: &[u8] = "ï»¿".as_bytes();
    if bytes[0].is_ascii() {
        return (Some(bytes[0].into()), 1);
    } else if bytes.starts_with(SPELLED_MARK) {
        return (Some('\u{feff}'), SPELLED_MARK.len());
    }
    let found =
        bytes[..bytes.len().min(4)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    (found, found.map_or(1, char::len_utf8))
}
