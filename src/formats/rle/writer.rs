//! Writes RLE as Golly's window does.
//!
//! The file starts with `#CXRLE` and has the tight bounds. A line holds at most 70 characters, a run is never
//! split, and dead cells at the end of a row are left out.

use super::letters::LETTERS;
use crate::formats::Heading;
use crate::formats::output::Out;
use crate::formats::own_rule;
use crate::formats::runs::{Run, RunWriter};
use crate::life::{Cell, Rect};
use std::io::{self, Write};

const LINE_LENGTH: usize = 70;

pub struct RleWriter {
    has_letters: bool,
    /// A rule file that is found nowhere else, to follow the cells.
    rule_text: Option<String>,
    line: Vec<u8>,
    left: i64,
    /// The cell after the last run that was written.
    cursor: Cell,
}

impl RleWriter {
    pub fn new(out: &mut Out<'_>, heading: &Heading<'_>) -> io::Result<Self> {
        let bounds = heading.near_bounds().unwrap_or(Rect::new(0, 0, 0, 0));
        write!(out, "#CXRLE Pos={},{}", bounds.left, bounds.top)?;
        if !heading.generation.is_zero() {
            write!(out, " Gen={}", heading.generation)?;
        }
        write!(out, "\n{}", heading.comments.with_hashes())?;
        writeln!(
            out,
            "x = {}, y = {}, rule = {}",
            bounds.width(),
            bounds.height(),
            heading.world.rule_string()
        )?;
        let has_letters = heading.world.rule.states() > 2;
        Ok(Self {
            has_letters,
            rule_text: heading
                .world
                .rule
                .file()
                .filter(|_| heading.brings_rule)
                .map(|file| own_rule::escaped(&file.text)),
            line: Vec::new(),
            left: bounds.left,
            cursor: (bounds.left, bounds.top),
        })
    }

    #[inline(always)]
    fn write_cells(&mut self, out: &mut Out<'_>, count: i64, state: u8) -> io::Result<()> {
        let letter = || b'A' + (state - 1) % LETTERS;
        match (self.has_letters, state) {
            (false, _) => self.write_item(out, count, [if state == 0 { b'b' } else { b'o' }]),
            (true, 0) => self.write_item(out, count, *b"."),
            (true, ..=LETTERS) => self.write_item(out, count, [letter()]),
            (true, _) => self.write_item(out, count, [b'o' + (state - 1) / LETTERS, letter()]),
        }
    }

    #[inline(always)]
    fn write_item<const N: usize>(
        &mut self,
        out: &mut Out<'_>,
        count: i64,
        symbol: [u8; N],
    ) -> io::Result<()> {
        let digits = match count {
            ..=0 => return Ok(()),
            1..10 => usize::from(count > 1),
            _ => count.ilog10() as usize + 1,
        };
        if self.line.len() + digits + N > LINE_LENGTH {
            self.end_line(out)?;
        }
        if count < 10 {
            // Taking a 1 back again is quicker than guessing whether it is one.
            self.line.push(b'0' + count as u8);
            self.line.truncate(self.line.len() + digits - 1);
        } else {
            write!(self.line, "{count}")?;
        }
        self.line.extend(symbol);
        Ok(())
    }

    fn end_line(&mut self, out: &mut Out<'_>) -> io::Result<()> {
        self.line.push(b'\n');
        out.write_all(&self.line)?;
        self.line.clear();
        Ok(())
    }
}

impl RunWriter for RleWriter {
    #[inline(always)]
    fn write(&mut self, out: &mut Out<'_>, Run { start: (x, y), length, state }: Run) -> io::Result<()> {
        if y > self.cursor.1 {
            self.write_item(out, y - self.cursor.1, *b"$")?;
            self.cursor.0 = self.left;
        }
        self.write_cells(out, x - self.cursor.0, 0)?;
        self.cursor = (x + length, y);
        self.write_cells(out, length, state)
    }

    fn finish(&mut self, out: &mut Out<'_>) -> io::Result<()> {
        self.write_item(out, 1, *b"!")?;
        self.end_line(out)?;
        self.rule_text.iter().try_for_each(|text| write!(out, "\n{text}"))
    }
}
