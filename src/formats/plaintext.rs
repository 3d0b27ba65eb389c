//! Writes plaintext, `.cells`: a picture of the cells, with comments after `!`.
//!
//! A row ends at its last live cell, and a dead row is one dot, so it cannot be taken for spacing. It is read
//! back as one kind of table, by `table`.

use super::output::Out;
use super::runs::{Run, RunWriter};
use super::{Format, Heading};
use crate::life::{Cell, Rule};
use std::io::{self, Read, Write};

pub struct PlaintextWriter {
    left: i64,
    /// The cell after the last that was written.
    cursor: Cell,
}

impl PlaintextWriter {
    pub fn new(out: &mut Out<'_>, heading: &Heading<'_>) -> io::Result<Self> {
        // Golly knows the format by a comment in the first line.
        let mut comments = heading.comments.with_bangs();
        if heading.world.rule != Rule::LIFE {
            comments += &format!("!Rule: {}\n", heading.world.rule);
        }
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
