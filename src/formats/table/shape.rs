//! What only the whole of a table shows: its spacing, its size, and cells that are drawn twice as wide.
//!
//! Rows are read as they stand, and a few figures are kept of them. At the end those decide whether the cells
//! are squeezed or shifted, and a table that could be meant in two ways is refused.

use super::find::Table;
use super::marks::{Ambiguity, Mark};
use super::rows::Row;
use crate::base::{counted, grouped};
use crate::formats::error::Place;
use crate::formats::{Fault, ReadError};
use crate::life::{Cell, Pattern, Rect};

/// The rows so far.
#[derive(Default)]
pub struct Shape {
    rows: i64,
    /// The last row, its y and its line, and whether that line has an ending.
    last: Row,
    last_y: i64,
    last_line: u64,
    is_ended: bool,
    /// The least and the most width of the rows before the last.
    widths: Option<(i64, i64)>,
    /// The fewest and the most empty lines between two rows, and the first such line.
    gaps: Option<(i64, i64)>,
    first_gap: Option<u64>,
    indentation: Option<i64>,
    has_dead_row: bool,
    has_dead_end: bool,
}

fn widened(range: Option<(i64, i64)>, value: i64) -> (i64, i64) {
    range.map_or((value, value), |(least, most)| (least.min(value), most.max(value)))
}

impl Shape {
    pub fn add(&mut self, row: Row, y: i64, line: u64, is_ended: bool) {
        if self.rows > 0 {
            let gap = y - self.last_y - 1;
            self.widths = Some(widened(self.widths, self.last.width));
            self.gaps = Some(widened(self.gaps, gap));
            self.first_gap = self.first_gap.or((gap > 0).then_some(self.last_line + 1));
        }
        if row.width > 0 {
            self.indentation = Some(self.indentation.unwrap_or(i64::MAX).min(row.indentation));
        }
        self.has_dead_row |= !row.has_life;
        self.has_dead_end |= row.ends_dead;
        self.rows += 1;
        self.last = row;
        self.last_y = y;
        self.last_line = line;
        self.is_ended = is_ended;
    }

    /// The width of all rows, if they have the same.
    fn width(&self) -> Option<i64> {
        let (least, most) = widened(self.widths, self.last.width);
        (least == most).then_some(most)
    }

    /// The width of the widest row, if the last is just above row `y`.
    pub fn width_above(&self, y: i64) -> Option<i64> {
        (y == self.last_y + 1).then(|| widened(self.widths, self.last.width).1)
    }

    /// The cells that the table means, from those of its lines. It starts at `start`, below `empty_rows`.
    pub fn finish(
        &self,
        cells: Pattern,
        table: &Table,
        empty_rows: i64,
        start: Place,
    ) -> Result<Pattern, ReadError> {
        let refuse = |why: String| Fault::Malformed(why).at(start);
        let marks = table.marks;
        let is_short = self.widths.is_some_and(|(least, most)| least == most && self.last.width < least);
        if marks.dead.is_value() && self.rows > 2 && is_short && !self.is_ended {
            let why = "the last row is shorter than all others; the file may have been cut short";
            return Err(Fault::Malformed(why.into()).at((self.last_line, 1)));
        }
        let inside = Rect::new(1, 1, self.width().unwrap_or(0) - 2, self.last_y - 1);
        let area = widened(self.widths, self.last.width).1.saturating_mul(self.rows);
        // A ring of eight is no sign of a rim. On a dark screen, hollow shapes may be the life.
        let is_doubtful = match marks.is_by_rim {
            true => area <= 9 || cells.bounds().is_some_and(|life| !inside.encloses(life)),
            false => {
                marks.dead.is_hollow()
                    && marks.dead != Mark::Sign('b')
                    && area >= 16
                    && cells.population() as i64 > area / 3 * 2
            }
        };
        if is_doubtful {
            return Err(refuse(Ambiguity::Pair(marks.dead, marks.live).to_string()));
        }
        // Where dead cells are blanks, they can be told from indentation only by a frame or by fields.
        let has_edge = marks.dead == Mark::Blank && (table.layout.is_framed || table.layout.has_fields());
        let indentation = self.indentation.filter(|_| !has_edge).unwrap_or(0);
        let cells = cells.shifted((-indentation, 0));
        let across = match table.layout.has_fields() {
            true => 1,
            false => columns_a_cell(&cells, table).map_err(|why| refuse(why.into()))?,
        };
        let down = self.lines_a_row(table, empty_rows)?;
        let width = (widened(self.widths, self.last.width).1 - indentation + across - 1) / across;
        self.check_size(table, (width, self.last_y / down + 1)).map_err(refuse)?;
        let top = if down == 1 { empty_rows } else { 0 };
        Ok(match (across, down) {
            (1, 1) => cells.shifted((0, top)),
            _ => {
                let first = cells.bounds().map_or(0, |life| life.left % across);
                cells.cells().map(|(x, y)| ((x + first) / across, y / down + top)).collect()
            }
        })
    }

    /// One, unless there are empty lines after every row that are not rows themselves.
    fn lines_a_row(&self, table: &Table, empty_rows: i64) -> Result<i64, ReadError> {
        let Some(((least, most), line)) = self.gaps.zip(self.first_gap) else { return Ok(1) };
        let refuse = |why: &str| Err(Fault::Malformed(why.into()).at((line, 1)));
        let is_padded = self.width().is_some() && self.has_dead_end;
        match (least == most, table.is_announced) {
            (true, _) if self.has_dead_row => Ok(most + 1),
            (true, false) if table.writes_dead_rows && self.rows > 2 => Ok(most + 1),
            (_, false) if table.writes_dead_rows => refuse(
                "this empty line could be a dead row, spacing, or the start of another board; write the \
                 row out, or take the line away",
            ),
            _ if most > 1 || least < 1 || self.rows < 3 => Ok(1),
            (_, false) if is_padded => Ok(2),
            (_, true) if !is_padded && empty_rows == 0 => Ok(1),
            _ => refuse(
                "there is an empty line after every row, which could be dead rows or double spacing; write \
                 dead rows as dots, or take the lines away",
            ),
        }
    }

    /// Holds the table to the numbers above it.
    fn check_size(&self, table: &Table, (width, height): Cell) -> Result<(), String> {
        let is_full = self.width().is_some() && table.marks.dead != Mark::Blank;
        let is_right =
            |wanted: Cell| wanted == (width, height) || (!is_full && width <= wanted.0 && height <= wanted.1);
        let stated = match table.size[..] {
            [first, second] if !is_right((first, second)) && !is_right((second, first)) => {
                format!("{} x {}", grouped(first), grouped(second))
            }
            [side] if is_full && side == width && height < side => grouped(side),
            _ => return Ok(()),
        };
        Err(format!(
            "the size above the table is {stated}, but it has {} of {}; the file may have been cut short",
            counted(height, "row"),
            counted(width, "cell")
        ))
    }
}

/// Two if every cell is drawn two characters wide. An error is why the table could be read either way.
fn columns_a_cell(cells: &Pattern, table: &Table) -> Result<i64, &'static str> {
    let (Some(life), live) = (cells.bounds(), table.marks.live) else { return Ok(1) };
    let is_first = |x: i64| (x - life.left) % 2 == 0;
    let is_spread =
        table.marks.dead == Mark::Blank && life.width() > 1 && cells.cells().all(|(x, _)| is_first(x));
    if is_spread && life.height() > 1 && !table.is_announced {
        return Err(
            "every other column is blank, so the blanks could be dead cells or spacing; write dead cells as dots",
        );
    }
    let is_paired =
        || cells.cells().all(|(x, y)| cells.contains((if is_first(x) { x + 1 } else { x - 1 }, y)));
    if !(live.is_block() || matches!(live, Mark::Sign('#' | '■' | '@' | 'X'))) || !is_paired() {
        return Ok(1);
    }
    // Bars, and patterns of 2 x 2 blocks, come in pairs by nature.
    let is_upper = |y: i64| (y - life.top) % 2 == 0;
    let is_natural = life.width() == 2
        || life.height() < if live.is_block() { 3 } else { 2 }
        || cells.cells().all(|(x, y)| cells.contains((x, if is_upper(y) { y + 1 } else { y - 1 })));
    match (live.is_block(), is_natural) {
        (true, false) => Ok(2),
        (false, true) => Ok(1),
        _ => Err(
            "the live marks all come in pairs, so a pair could be one cell or two; write each cell as one O",
        ),
    }
}
