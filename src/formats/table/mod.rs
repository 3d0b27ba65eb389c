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
mod rows;
mod shape;
mod split;
mod summary;
mod text;

pub use find::{Table, find};
pub use rows::Rows;
pub use text::is_dblife_command;

use super::builder::PatternBuilder;
use super::context::ReadContext;
use super::directives::has_comment_letter;
use super::prose::is_comment;
use super::scanner::{Scanner, strip_word};
use super::trailer::end_at_prose;
use super::{Fault, ReadError};
use shape::Shape;

/// Reads from the table's first line. There are `empty_rows` above it.
pub fn read(
    scanner: &mut Scanner<'_>,
    context: &mut ReadContext,
    table: Table,
    empty_rows: i64,
) -> Result<(), ReadError> {
    let start = scanner.place();
    for _ in 0..table.head_lines {
        let line = scanner.peek_line()?;
        if line.trim_start().starts_with('!') || has_comment_letter(&line) {
            context.take_comment(scanner)?
        } else {
            scanner.pass_line()?
        }
    }
    let mut rows = Rows::new(table.layout, table.marks);
    let mut builder = PatternBuilder::default();
    let mut shape = Shape::default();
    let mut y = 0;
    scanner.keep_tabs(table.layout.is_tabbed());
    while !scanner.is_at_end()? {
        let line_number = scanner.place().0;
        if let Some(row) = rows.read_plain(scanner, &mut builder, y)? {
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
                context.leave_out_second_pattern();
                break;
            } else if is_comment(&line) && !rows.is_damaged_hashes(&line) {
                context.take_comment(scanner)?;
                continue;
            } else if is_dblife_command(&line) {
                let why = "dblife's commands are not run, and this one moves the cells after it";
                return Err(scanner.fail("", Fault::Malformed(why.into())));
            }
            let is_prose = !rows.is_damaged(&line, shape.width_above(y));
            end_at_prose(scanner, context, error, is_prose, |line| rows.is_live_row(line))?;
        } else {
            let row = rows.read(scanner, &mut builder, (0, y))?;
            shape.add(row, y, line_number, scanner.is_at_line_start());
            y += 1;
        }
    }
    let cells = builder.finish().map_err(|fault| fault.at(scanner.place()))?;
    context.file.cells = shape.finish(cells, &table, empty_rows, start)?.into();
    table.marks.notice().into_iter().for_each(|notice| context.notice(notice));
    Ok(())
}
