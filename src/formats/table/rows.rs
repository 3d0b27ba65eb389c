//! Tells the rows of a table from other lines, and reads one.
//!
//! The layout and the marks are settled by now. A row is read as a stream and may have any length. A line that
//! is no row is prose, unless it is so like one that it must be damage.

use super::marks::{Mark, Marks};
use super::split::{Cut, Layout, Splitter, Token};
use crate::formats::builder::PatternBuilder;
use crate::formats::prose::{is_prose, may_hide_cells};
use crate::formats::scanner::{LINE_BYTES, Scanner};
use crate::formats::{Fault, ReadError};
use crate::life::{Cell, TILE};

const WANTED: &str = "a row of cells has two marks, such as . for dead and O or * for alive, or 0 and 1";

pub struct Rows {
    layout: Layout,
    marks: Marks,
    splitter: Splitter,
    /// For each byte that is a whole cell wherever it stands, whether it is alive.
    plain: [Option<bool>; 256],
}

/// What is known of a row once it has been read.
#[derive(Clone, Copy, Default)]
pub struct Row {
    /// The cells before its first mark that is not blank, and up to its last.
    pub indentation: i64,
    pub width: i64,
    pub has_life: bool,
    pub ends_dead: bool,
}

impl Rows {
    pub(super) fn new(layout: Layout, marks: Marks) -> Self {
        let plain = std::array::from_fn(|byte| {
            let found = char::from(byte as u8);
            let is_cell = match layout.cut {
                Cut::Characters => found.is_ascii_alphanumeric() || ".*".contains(found),
                Cut::Counted => found.is_ascii_alphabetic() || ".*".contains(found),
                Cut::Fields(_) | Cut::Words => false,
            };
            marks.is_live(Mark::Sign(found)).filter(|_| is_cell && !layout.is_framed)
        });
        Self { layout, marks, splitter: Splitter::new(layout), plain }
    }

    /// Those of Life 1.05.
    pub fn dotted() -> Self {
        Self::new(Layout::of(Cut::Characters), Marks::DOTS)
    }

    /// The byte at which a line stops being a row.
    fn stray_at(&mut self, line: &str) -> Option<usize> {
        let mut stray = None;
        self.splitter.split(line, |token| {
            stray = self.marks.is_live(token.mark).is_none().then_some(token.at);
            stray.is_none()
        });
        stray
    }

    pub fn is_row(&mut self, line: &str) -> bool {
        !self.layout.is_empty(line) && !self.layout.is_frame(line) && self.stray_at(line).is_none()
    }

    pub fn is_live_row(&mut self, line: &str) -> bool {
        let mut has_life = false;
        self.splitter.split(line, |token| {
            has_life = self.marks.is_live(token.mark) == Some(true);
            !has_life
        });
        has_life && self.is_row(line)
    }

    /// Whether there are more rows ahead.
    pub(super) fn follow(&mut self, scanner: &mut Scanner<'_>) -> Result<bool, ReadError> {
        Ok(scanner.lines_ahead()?.iter().any(|line| self.is_row(line)))
    }

    /// Whether the `line` that the scanner is at is a row.
    pub fn check(&mut self, scanner: &Scanner<'_>, line: &str) -> Result<(), ReadError> {
        let Some((before, rest)) = self.stray_at(line).map(|at| line.split_at(at)) else { return Ok(()) };
        let found = rest.chars().next().unwrap_or(' ');
        Err(scanner.fail(before, Fault::Unexpected { found, wanted: WANTED }))
    }

    /// Whether a line that is no row is too like one to be prose. `width` is that of the rows that
    /// it touches, if they have one.
    pub(super) fn is_damaged(&mut self, line: &str, width: Option<i64>) -> bool {
        let mut known = 0;
        let mut all = 0;
        let mut has_own_mark = false;
        let Marks { dead, live, .. } = self.marks;
        self.splitter.split(line, |Token { mark, count, .. }| {
            if mark != Mark::Blank {
                all += count.min(1 << 20);
                known += i64::from(self.marks.is_live(mark).is_some());
                has_own_mark |= mark == dead || mark == live;
            }
            true
        });
        if may_hide_cells(line) {
            return true;
        } else if self.layout.has_fields() {
            return known > 0 && (2 * known >= all || width == Some(all));
        }
        let is_known = |found: char| {
            self.marks.is_live(Mark::Sign(found)).is_some()
                || (self.layout.is_framed && found == '|')
                || (self.layout.cut == Cut::Counted && found.is_ascii_digit())
        };
        !is_prose(line, is_known) || (has_own_mark && width == Some(all) && !line.trim().contains(' '))
    }

    /// The same of a line that starts as a comment does, where `#` is a mark.
    pub(super) fn is_damaged_hashes(&mut self, line: &str) -> bool {
        self.marks.is_live(Mark::Sign('#')).is_some()
            && line.trim_start().starts_with('#')
            && self.is_damaged(line, None)
    }

    /// Reads row `y` a word at a time, if its line has nothing but plain cells. Large files are made of such.
    pub(super) fn read_plain(
        &self,
        scanner: &mut Scanner<'_>,
        builder: &mut PatternBuilder,
        y: i64,
    ) -> Result<Option<Row>, ReadError> {
        let place = scanner.place();
        let ahead = scanner.bytes_ahead(2 * LINE_BYTES)?;
        let width = ahead.iter().take_while(|&&byte| self.plain[usize::from(byte)].is_some()).count();
        let (cells @ [.., last], [b'\r' | b'\n', ..]) = ahead.split_at(width) else { return Ok(None) };
        let is_live = |byte: &u8| self.plain[usize::from(*byte)] == Some(true);
        let mut row = Row { indentation: 0, width: width as i64, has_life: false, ends_dead: !is_live(last) };
        for (x, word) in (0..).step_by(TILE as usize).zip(cells.chunks(TILE as usize)) {
            let bits = word.iter().rfold(0, |bits, byte| bits << 1 | u32::from(is_live(byte)));
            builder.add_word(0, (x, y), bits).map_err(|fault| fault.at(place))?;
            row.has_life |= bits != 0;
        }
        scanner.pass_bytes(width);
        scanner.pass_line()?;
        Ok(Some(row))
    }

    /// Reads a row whose first cell is `(left, y)`, however long it is.
    pub fn read(
        &mut self,
        scanner: &mut Scanner<'_>,
        builder: &mut PatternBuilder,
        (left, y): Cell,
    ) -> Result<Row, ReadError> {
        let marks = self.marks;
        let has_fields = self.layout.has_fields();
        // Elsewhere a blank before the first mark is only indentation.
        let counts_leading_blanks = marks.dead == Mark::Blank || marks.live.is_block();
        let mut row = Row::default();
        let mut x = 0;
        let mut place = scanner.place();
        loop {
            let next = scanner.next_in_line()?;
            place = next.map_or(place, |(_, place)| place);
            let token = match next {
                Some((found, _)) => self.splitter.push(found),
                None => self.splitter.end(),
            };
            match token {
                None => {}
                Some(Token { mark: Mark::Blank, .. }) => {
                    x += i64::from(has_fields || (marks.counts_blanks && (x > 0 || counts_leading_blanks)))
                }
                Some(Token { mark, count, .. }) => {
                    let found = next.map_or(' ', |(found, _)| found);
                    let stray = || Fault::Unexpected { found, wanted: WANTED }.at(place);
                    let is_live = marks.is_live(mark).ok_or_else(stray)?;
                    builder.draw((left + x, y), count, is_live.into()).map_err(|fault| fault.at(place))?;
                    row = Row {
                        indentation: if row.width == 0 { x } else { row.indentation },
                        width: x + count,
                        has_life: row.has_life || is_live,
                        ends_dead: !is_live,
                    };
                    x += count;
                }
            }
            if next.is_none() {
                return Ok(row);
            }
        }
    }
}
