//! A JSON matrix, such as `[[0,1,0],[0,0,1],[1,1,1]]`: a board of exactly that size with dead edges.
//!
//! People paste these from code, so braces, Python's `True`, quotes, and missing or trailing commas do
//! no harm. That, and reading rows of any length as a stream, is why no JSON parser is used.

use super::builder::PatternBuilder;
use super::context::ReadContext;
use super::error::Place;
use super::output::Out;
use super::runs::{Run, RunWriter};
use super::scanner::{Scanner, before, strip_word};
use super::statements::rule_within;
use super::trailer::pass_rest;
use super::{Fault, ReadError};
use crate::base::{counted, grouped};
use crate::life::{Cell, Edges, Grid, Rect, Size};
use std::io::{self, Write};

const OPENERS: [char; 2] = ['[', '{'];
const CLOSERS: [char; 2] = [']', '}'];
const WANTED: &str = "a matrix is a list of rows such as [0,1,0]";

/// Where a matrix starts in the first of some lines. Wiki links and LifeViewer's scripts start alike.
pub fn find(lines: &[String]) -> Option<usize> {
    let may_lead = |&at: &usize| {
        let last = lines[0][..at].trim_end().chars().next_back();
        lines[0][at..].starts_with('{') || last.is_none_or(|last| "=:(\"'".contains(last))
    };
    lines[0].match_indices(OPENERS).map(|(at, _)| at).filter(may_lead).find(|&at| {
        let rest = lines[0][at..].chars().chain(lines[1..].iter().take(100).flat_map(|line| line.chars()));
        let start: String = rest.filter(|found| !" \"'".contains(*found)).take(40).collect();
        let Some(row) =
            start.strip_prefix("[[").or(start.strip_prefix("{{")).and_then(|rest| rest.split(CLOSERS).next())
        else {
            return false;
        };
        let is_cell = |text: &str| {
            let text = text.trim_start_matches(OPENERS);
            text.chars().all(|found| found.is_ascii_digit() || found == '.')
                || ["true", "false"].iter().any(|word| strip_word(text, word).is_some())
        };
        row.split(',').any(is_cell)
    })
}

pub fn read(scanner: &mut Scanner<'_>, context: &mut ReadContext) -> Result<(), ReadError> {
    let mut builder = PatternBuilder::default();
    let mut size = Size::square(0);
    next_mark(scanner)?;
    loop {
        let place = match next_mark(scanner)? {
            ('[' | '{', place) => place,
            (']' | '}', _) => break,
            (found, place) => return Err(Fault::Unexpected { found, wanted: WANTED }.at(place)),
        };
        let width = read_row(scanner, context, &mut builder, size.height as i64)?;
        let wrong = match (width, size.height) {
            (0, _) => Some("a row cannot be empty".to_owned()),
            (_, 1..) if width != size.width => Some(format!(
                "this row has {}, but the first has {}",
                counted(width, "cell"),
                grouped(size.width)
            )),
            _ if width.max(size.height + 1) > Size::MAX_SIDE => {
                Some(format!("the matrix is past the limit of {} cells a side", grouped(Size::MAX_SIDE)))
            }
            _ => None,
        };
        wrong.map_or(Ok(()), |why| Err(Fault::Malformed(why).at(place)))?;
        size = Size { width, height: size.height + 1 };
    }
    let rest = scanner.lines_ahead()?;
    if let Some(extra) = rest
        .first()
        .map(|line| line.trim_start_matches([' ', ',']))
        .filter(|extra| extra.starts_with(['[', ']', '{']))
    {
        return Err(scanner.fail(
            before(&rest[0], extra),
            Fault::Malformed("the brackets of the matrix do not match".into()),
        ));
    }
    let next =
        (0..rest.len()).find(|&line| find(&rest[line..]).is_some()).map(|line| rest[line].trim_start());
    if pass_rest(scanner, context, rule_within, |line| Some(line) == next)? {
        context.leave_out_second_pattern();
    }
    let file = &mut context.file;
    let area = size.centred();
    file.cells = builder.finish().map_err(|fault| fault.at(scanner.place()))?.into();
    file.grid = file.grid.or(Some(Grid::Bounded(size, Edges::Dead)));
    file.position = Some((area.left, area.top).into());
    Ok(())
}

/// The next character that is not between values.
fn next_mark(scanner: &mut Scanner<'_>) -> Result<(char, Place), ReadError> {
    loop {
        match scanner.next()? {
            Some((' ' | '\n' | ',' | '"' | '\'', _)) => {}
            Some(mark) => return Ok(mark),
            None => {
                return Err(Fault::Malformed(
                    "the matrix is not closed; the file may have been cut short".into(),
                )
                .at(scanner.place()));
            }
        }
    }
}

/// Reads up to a row's `]`, and returns its length.
fn read_row(
    scanner: &mut Scanner<'_>,
    context: &mut ReadContext,
    builder: &mut PatternBuilder,
    y: i64,
) -> Result<u64, ReadError> {
    let mut x = 0;
    let mut word = String::new();
    loop {
        let (found, place) = next_mark(scanner)?;
        if CLOSERS.contains(&found) {
            return Ok(x as u64);
        } else if OPENERS.contains(&found) {
            return Err(Fault::Malformed("the matrix is past the limit of 2 deep".into()).at(place));
        }
        let rest = scanner.bytes_ahead(32)?;
        let rest = &rest[..rest
            .iter()
            .take(32)
            .take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'.')
            .count()];
        word.clear();
        word.extend(
            [found]
                .into_iter()
                .chain(rest.iter().map(|&byte| char::from(byte)))
                .map(|found| found.to_ascii_lowercase()),
        );
        scanner.pass_bytes(word.chars().count() - 1);
        let state = match word.strip_suffix(".0").unwrap_or(&word).trim_end_matches('.') {
            "0" | "false" => Ok(0),
            "1" | "true" => Ok(1),
            number if found.is_ascii_digit() && !number.starts_with('0') => {
                number.parse().map_err(|_| Fault::Malformed(format!("{word} is not a whole number")))
            }
            _ => {
                Err(Fault::Unexpected { found, wanted: "a cell of a matrix is 0 or 1, with commas between" })
            }
        };
        state
            .and_then(|state| builder.draw((x, y), 1, context.state(state)?))
            .map_err(|fault| fault.at(place))?;
        x += 1;
    }
}

pub struct MatrixWriter {
    area: Rect,
    /// The next cell to write.
    cursor: Cell,
}

impl MatrixWriter {
    pub fn new(area: Rect) -> Self {
        Self { area, cursor: (area.left, area.top) }
    }

    fn write_cell(&mut self, out: &mut Out<'_>, state: u8) -> io::Result<()> {
        let (x, y) = self.cursor;
        out.write_all(match (x == self.area.left, y == self.area.top) {
            (true, true) => b"[[",
            (true, false) => b"],\n [",
            (false, _) => b",",
        })?;
        self.cursor = if x + 1 < self.area.right { (x + 1, y) } else { (self.area.left, y + 1) };
        if state < 10 { out.write_all(&[b'0' + state]) } else { write!(out, "{state}") }
    }

    fn write_dead_up_to(&mut self, out: &mut Out<'_>, cell: Cell) -> io::Result<()> {
        while (self.cursor.1, self.cursor.0) < (cell.1, cell.0) {
            self.write_cell(out, 0)?;
        }
        Ok(())
    }
}

impl RunWriter for MatrixWriter {
    fn write(&mut self, out: &mut Out<'_>, run: Run) -> io::Result<()> {
        self.write_dead_up_to(out, run.start)?;
        (0..run.length).try_for_each(|_| self.write_cell(out, run.state))
    }

    fn finish(&mut self, out: &mut Out<'_>) -> io::Result<()> {
        self.write_dead_up_to(out, (self.area.left, self.area.bottom))?;
        out.write_all(b"]]\n")
    }
}
