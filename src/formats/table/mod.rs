//! Boards that are a table of two marks: `.cells`, and whatever a spreadsheet, an exercise, a terminal
//! or a web page makes of a board.
//!
//! `find` looks at the start of the text and settles how a line is cut into marks (`split`) and which
//! mark is dead (`marks`). The rows are then read as a stream (`rows`). What only the whole table can
//! show, such as double spacing, is dealt with last (`shape`). Where a table could be read in two ways
//! it is refused.

mod candidate;
mod find;
mod head;
mod marks;
mod outline;
mod rows;
mod shape;
mod split;

pub use find::{Table, find};
pub use rows::Rows;

use super::pen::Pen;
use super::prose::{end_at_prose, is_comment};
use super::reading::Reading;
use super::scanner::{Scanner, strip_word};
use super::{Fault, ReadError};
use shape::Shape;

/// Whether a line is one of dblife's commands that move its cursor, such as `6k4h@!`.
pub fn is_dblife_command(line: &str) -> bool {
    let moves = line.trim().trim_end_matches('!').trim_end_matches('@');
    let is_marked =
        moves.len() < line.trim().len() || moves.starts_with(|first: char| first.is_ascii_digit());
    is_marked
        && moves.ends_with(['h', 'j', 'k', 'l'])
        && moves.chars().all(|found| found.is_ascii_digit() || "hjkl ".contains(found))
}

/// Reads from the table's first line. There are `empty_rows` above it.
pub fn read(
    scanner: &mut Scanner<'_>,
    reading: &mut Reading,
    table: Table,
    empty_rows: i64,
) -> Result<(), ReadError> {
    let start = scanner.place();
    for _ in 0..table.head_lines {
        scanner.pass_line()?;
    }
    let mut rows = Rows::new(table.layout, table.marks);
    let (mut pen, mut shape, mut y) = (Pen::default(), Shape::default(), 0);
    scanner.keep_tabs(table.layout.is_tabbed());
    while !scanner.is_at_end()? {
        let line_number = scanner.place().0;
        if let Some(row) = rows.read_plain(scanner, &mut pen, y)? {
            shape.add(row, y, line_number, true);
            y += 1;
            continue;
        }
        let line = scanner.peek_line()?;
        if table.layout.is_frame(&line) {
            scanner.pass_line()?;
        } else if table.layout.is_empty(&line) {
            scanner.pass_line()?;
            y += 1;
        } else if let Err(error) = rows.check(scanner, &line) {
            if strip_word(line.trim_start(), "!Name:").is_some() && rows.follow(scanner)? {
                reading.leave_out_second_pattern();
                break;
            } else if is_comment(&line) && !rows.is_damaged_hashes(&line) {
                reading.take_comment(scanner)?;
                continue;
            } else if is_dblife_command(&line) {
                let why = "dblife's commands are not run, and this one moves the cells after it";
                return Err(scanner.fail("", Fault::Malformed(why.into())));
            }
            let is_prose = !rows.is_damaged(&line, shape.width_above(y));
            end_at_prose(scanner, reading, error, is_prose, |line| rows.is_live_row(line))?;
        } else {
            let row = rows.read(scanner, &mut pen, (0, y))?;
            shape.add(row, y, line_number, scanner.is_at_line_start());
            y += 1;
        }
    }
    let cells = pen.finish().map_err(|fault| fault.at(scanner.place()))?;
    reading.file.cells = shape.settle(cells, &table, empty_rows, start)?;
    table.marks.notice().into_iter().for_each(|notice| reading.notice(notice));
    Ok(())
}
