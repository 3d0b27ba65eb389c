//! Cuts a line of a table into its marks.
//!
//! It takes a character at a time and keeps at most one field, so a line may have any length. Separators and
//! quotes are left to csv-core. What the marks mean is not known here.

use super::marks::Mark;
use crate::formats::REACH;
use crate::formats::scanner::LINE_BYTES;
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// Room for a 0 or a 1 as NumPy writes it.
const FIELD_BYTES: usize = 40;
pub const BARS: [char; 5] = ['|', '│', '┃', '║', '¦'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// Fields with this between them. They may be empty or quoted.
    Fields(u8),
    /// Fields with blanks between them.
    Words,
    /// Characters, with digits that say how often the next one is repeated, as in dblife.
    Counted,
    Characters,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub cut: Cut,
    /// Whether each row starts with a bar.
    pub is_framed: bool,
    /// Whether the first field of each row is its label.
    pub has_labels: bool,
}

impl Layout {
    pub const fn of(cut: Cut) -> Self {
        Self { cut, is_framed: false, has_labels: false }
    }

    pub fn has_fields(self) -> bool {
        matches!(self.cut, Cut::Fields(_) | Cut::Words)
    }

    pub fn is_tabbed(self) -> bool {
        self.cut == Cut::Fields(b'\t')
    }

    /// Between tabs there are cells, even if nothing is to be seen.
    pub fn is_empty(self, line: &str) -> bool {
        line.trim().is_empty() && !(self.is_tabbed() && line.contains('\t'))
    }

    /// Whether a line is the top or the bottom of the frame, or runs between two rows.
    pub fn is_frame(self, line: &str) -> bool {
        let is_drawing = |found: char| matches!(found, '─'..='╿') || "+-=_|:. ".contains(found);
        let has_bars = self.cut == Cut::Fields(b'|');
        let is_stroke = match starts_with_bar(line) {
            true => has_bars && ["--", ":-", "-:"].iter().any(|stroke| line.contains(stroke)),
            false if self.is_framed => !line.trim().is_empty(),
            false => has_bars && ["-+-", "-|-", "┼"].iter().any(|crossing| line.contains(crossing)),
        };
        is_stroke && line.chars().all(is_drawing)
    }
}

pub fn starts_with_bar(line: &str) -> bool {
    line.trim_start().starts_with(BARS)
}

/// A mark, how often it is repeated, and the byte of its line at which it starts.
#[derive(Clone, Copy)]
pub struct Token {
    pub mark: Mark,
    pub count: i64,
    pub at: usize,
}

pub struct Splitter {
    layout: Layout,
    fields: Reader,
    /// The field so far, or the digits of a count.
    text: Vec<u8>,
    text_start: usize,
    /// The bytes of the line so far, and the marks.
    passed: usize,
    tokens: usize,
    is_inside_frame: bool,
}

impl Splitter {
    pub fn new(layout: Layout) -> Self {
        let separator = if let Cut::Fields(separator) = layout.cut { separator } else { b',' };
        Self {
            layout,
            fields: ReaderBuilder::new().delimiter(separator).build(),
            text: Vec::new(),
            text_start: 0,
            passed: 0,
            tokens: 0,
            is_inside_frame: false,
        }
    }

    /// Hands `take` the marks of a line until it returns false. A line that has been peeked at may
    /// break off, and then its last field does not count.
    pub fn split(&mut self, line: &str, mut take: impl FnMut(Token) -> bool) {
        let is_taken = line.chars().all(|found| self.push(found).is_none_or(&mut take));
        if let Some(last) = self.end().filter(|_| is_taken && line.len() < LINE_BYTES) {
            take(last);
        }
    }

    /// Takes the next character of a line, and returns the mark that it ends.
    #[inline]
    pub fn push(&mut self, mut found: char) -> Option<Token> {
        let at = self.passed;
        self.passed += found.len_utf8();
        if self.layout.is_framed {
            let is_bar = BARS.contains(&found);
            if !self.is_inside_frame {
                self.is_inside_frame = is_bar;
                return (!is_bar && !found.is_whitespace()).then_some(Token {
                    mark: Mark::Junk,
                    count: 1,
                    at,
                });
            } else if is_bar && self.layout.cut != Cut::Fields(b'|') {
                found = ' ';
            }
        }
        if self.layout.cut == Cut::Fields(b'|') && BARS.contains(&found) {
            found = '|';
        }
        match self.layout.cut {
            Cut::Counted if found.is_ascii_digit() => self.add(found, at),
            Cut::Counted if !self.text.is_empty() => return Some(self.counted(Mark::of_character(found))),
            Cut::Counted | Cut::Characters => {
                let count = if found == '…' { 3 } else { 1 };
                return Some(Token { mark: Mark::of_character(found), count, at });
            }
            // Rows are often pasted from a program, with its brackets.
            _ if "[](){}".contains(found) => {}
            Cut::Words if found.is_whitespace() => {
                return if self.text.is_empty() { None } else { self.field() };
            }
            Cut::Words => self.add(found, at),
            Cut::Fields(_) if found == ' ' && self.text.is_empty() => {}
            Cut::Fields(_) => {
                let mut input = [0; 4];
                let mut output = [0; 4];
                let input = found.encode_utf8(&mut input).as_bytes();
                match self.fields.read_field(input, &mut output) {
                    (ReadFieldResult::Field { .. }, ..) => return self.field(),
                    (.., 0) => {}
                    _ => self.add(found, at),
                }
            }
        }
        None
    }

    /// Ends a line, and returns the mark that was under way.
    pub fn end(&mut self) -> Option<Token> {
        self.text.pop_if(|last| b",;".contains(last));
        let last = match self.layout.cut {
            Cut::Fields(_) => self.field(),
            _ if self.text.is_empty() => None,
            Cut::Words => self.field(),
            Cut::Counted | Cut::Characters => Some(self.counted(Mark::Junk)),
        };
        self.fields.reset();
        self.passed = 0;
        self.tokens = 0;
        self.is_inside_frame = false;
        last
    }

    fn add(&mut self, found: char, at: usize) {
        if self.text.is_empty() {
            self.text_start = at;
        }
        if self.text.len() <= FIELD_BYTES {
            self.text.extend(found.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }

    fn field(&mut self) -> Option<Token> {
        let text = std::str::from_utf8(&self.text).ok().filter(|text| text.len() <= FIELD_BYTES);
        let token = Token { mark: text.map_or(Mark::Junk, Mark::of_field), count: 1, at: self.text_start };
        self.text.clear();
        self.tokens += 1;
        (self.tokens > usize::from(self.layout.has_labels)).then_some(token)
    }

    fn counted(&mut self, mark: Mark) -> Token {
        let count = std::str::from_utf8(&self.text).ok().and_then(|digits| digits.parse().ok());
        self.text.clear();
        match count.filter(|count| (1..=REACH).contains(count) && mark != Mark::Blank) {
            Some(count) => Token { mark, count, at: self.text_start },
            None => Token { mark: Mark::Junk, count: 1, at: self.text_start },
        }
    }
}
