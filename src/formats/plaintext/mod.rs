//! Plaintext, `.cells`: a picture of the cells, with comments after `!`.

mod marks;

pub use marks::Marks;

use super::pen::Pen;
use super::prose::end_at_prose;
use super::reading::Reading;
use super::runs::{Run, RunWriter};
use super::scanner::Scanner;
use super::writer::Out;
use super::{Fault, Format, Heading, ReadError};
use crate::life::Cell;
use std::io::{self, Read, Write};

/// Reads from the first row, which is row `y`.
pub fn read(
    scanner: &mut Scanner<'_>,
    reading: &mut Reading,
    marks: Marks,
    mut y: i64,
) -> Result<(), ReadError> {
    let mut pen = Pen::default();
    if marks.is_ambiguous {
        let why = "the picture has two marks, and neither is known to mean dead; use . for that".to_owned();
        return Err(Fault::Malformed(why).at(scanner.place()));
    }
    while !scanner.is_at_end()? {
        let line = scanner.peek_line()?;
        match marks.check(scanner, &line) {
            Ok(()) => {
                marks.read_row(scanner, &mut pen, (0, y))?;
                y += 1;
            }
            Err(_) if line.trim_start().starts_with(['!', '#']) && !marks.is_mostly_row(&line) => {
                reading.take_comment(scanner, &line)?
            }
            Err(error) => {
                end_at_prose(
                    scanner,
                    reading,
                    error,
                    |found| marks.knows(found),
                    |line| marks.is_live_row(line),
                )?;
                break;
            }
        }
    }
    let cells = pen.finish().map_err(|fault: Fault| fault.at(scanner.place()))?;
    // Where blanks are dead cells, what all rows have of them is indentation.
    let indentation = cells.bounds().filter(|_| marks.has_blank_dead()).map_or(0, |bounds| bounds.left);
    reading.file.cells = cells.shifted((-indentation, 0));
    Ok(())
}

pub struct PlaintextWriter {
    left: i64,
    /// The cell after the last that was written.
    cursor: Cell,
}

impl PlaintextWriter {
    pub fn new(out: &mut Out<'_>, heading: &Heading<'_>) -> io::Result<Self> {
        // Golly knows the format by a comment in the first line.
        let comments = heading.comments.with_bangs();
        out.write_all(if comments.is_empty() { b"!\n" } else { comments.as_bytes() })?;
        let area = heading.spelled_area(Format::Plaintext);
        Ok(Self { left: area.left, cursor: (area.left, area.top) })
    }

    fn end_row(&mut self, out: &mut Out<'_>) -> io::Result<()> {
        let is_empty = self.cursor.0 == self.left;
        self.cursor = (self.left, self.cursor.1 + 1);
        out.write_all(if is_empty { b".\n" } else { b"\n" })
    }
}

impl RunWriter for PlaintextWriter {
    fn write(&mut self, out: &mut Out<'_>, Run { start: (x, y), length, state }: Run) -> io::Result<()> {
        if state == 1 {
            (self.cursor.1..y).try_for_each(|_| self.end_row(out))?;
            io::copy(&mut io::repeat(b'.').take((x - self.cursor.0) as u64), out)?;
            io::copy(&mut io::repeat(b'O').take(length as u64), out)?;
            self.cursor.0 = x + length;
        }
        Ok(())
    }

    fn finish(&mut self, out: &mut Out<'_>) -> io::Result<()> {
        self.end_row(out)
    }
}
