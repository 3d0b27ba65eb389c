//! Writes RLE as Golly's window does, a band of rows at a time.

use crate::life::{Cell, Pattern, Rect, TILE, Tile};
use std::io::{self, Write};

const LINE_LENGTH: usize = 70;

/// All that a file says before its cells.
pub struct Heading<'a> {
    /// The canonical rule with its grid suffix.
    pub rule: &'a str,
    pub generation: u128,
    /// The tight bounds of the cells that will follow.
    pub bounds: Option<Rect>,
    pub comments: &'a [String],
}

/// An RLE file in the making.
pub struct Writer<W> {
    out: W,
    line: Vec<u8>,
    left: i64,
    /// The cell after the last run that was written.
    cursor: Cell,
    /// The latest live run, as its first cell and length. It may yet grow.
    run: (Cell, i64),
}

impl<W: Write> Writer<W> {
    pub fn new(mut out: W, heading: &Heading<'_>) -> io::Result<Self> {
        let bounds = heading.bounds.unwrap_or(Rect::new(0, 0, 0, 0));
        write!(out, "#CXRLE Pos={},{}", bounds.left, bounds.top)?;
        if heading.generation > 0 {
            write!(out, " Gen={}", heading.generation)?;
        }
        writeln!(out)?;
        heading.comments.iter().try_for_each(|comment| writeln!(out, "{comment}"))?;
        writeln!(out, "x = {}, y = {}, rule = {}", bounds.width(), bounds.height(), heading.rule)?;
        let corner = (bounds.left, bounds.top);
        Ok(Self { out, line: Vec::new(), left: bounds.left, cursor: corner, run: (corner, 0) })
    }

    /// Writes cells that all come after the earlier ones in reading order.
    pub fn add(&mut self, cells: &Pattern) -> io::Result<()> {
        let tiles: Vec<(Cell, &Tile)> = cells.tiles().collect();
        for band in tiles.chunk_by(|(first, _), (second, _)| first.1 == second.1) {
            for row in 0..TILE {
                band.iter()
                    .try_for_each(|&((x, top), tile)| self.add_word((x, top + row), tile[row as usize]))?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.write_run()?;
        self.write_item(1, b'!')?;
        self.end_line()?;
        Ok(self.out)
    }

    fn add_word(&mut self, (mut x, y): Cell, bits: u32) -> io::Result<()> {
        let mut bits = u64::from(bits);
        while bits != 0 {
            let gap = bits.trailing_zeros();
            let length = (bits >> gap).trailing_ones();
            bits >>= gap + length;
            x += i64::from(gap);
            let ((run_x, run_y), run_length) = self.run;
            if (run_x + run_length, run_y) != (x, y) {
                self.write_run()?;
                self.run = ((x, y), 0);
            }
            self.run.1 += i64::from(length);
            x += i64::from(length);
        }
        Ok(())
    }

    fn write_run(&mut self) -> io::Result<()> {
        let ((x, y), length) = self.run;
        if y > self.cursor.1 {
            self.write_item(y - self.cursor.1, b'$')?;
            self.cursor.0 = self.left;
        }
        self.write_item(x - self.cursor.0, b'b')?;
        self.cursor = (x + length, y);
        self.write_item(length, b'o')
    }

    fn write_item(&mut self, count: i64, symbol: u8) -> io::Result<()> {
        let digits = match count {
            ..=0 => return Ok(()),
            1 => 0,
            _ => count.ilog10() as usize + 1,
        };
        if self.line.len() + digits >= LINE_LENGTH {
            self.end_line()?;
        }
        match digits {
            0 => {}
            1 => self.line.push(b'0' + count as u8),
            _ => write!(self.line, "{count}")?,
        }
        self.line.push(symbol);
        Ok(())
    }

    fn end_line(&mut self) -> io::Result<()> {
        self.line.push(b'\n');
        self.out.write_all(&self.line)?;
        self.line.clear();
        Ok(())
    }
}
