//! Life 1.05, which is blocks of rows at positions, and Life 1.06, which is a list of cells.
//!
//! Files often claim the one and hold the other, so one reader takes both.

use super::pen::Pen;
use super::plaintext::Marks;
use super::prose::{end_at_prose, is_prose};
use super::reading::{Reading, check_line_endings, directive, parse_cell};
use super::runs::{Run, RunWriter};
use super::scanner::{Scanner, before, strip_word};
use super::writer::Out;
use super::{Fault, ReadError};
use crate::life::{Cell, Rule};
use std::io::{self, Write};

/// What follows the version, if the line is a header. Markdown may have eaten its `#`.
pub fn after_header(line: &str) -> Option<&str> {
    let version = strip_word(line.strip_prefix('#').unwrap_or(line).trim_start(), "Life")?.trim_start();
    version
        .strip_prefix("1.0")?
        .strip_prefix(['5', '6'])
        .filter(|rest| line.starts_with('#') || rest.trim().is_empty())
}

/// The first line of a body that has lost its header.
pub fn find_body(lines: &[String]) -> Option<usize> {
    let filled = || lines.iter().map(|line| line.trim()).enumerate().filter(|(_, line)| !line.is_empty());
    let is_block = |(at, line): &(usize, &str)| {
        let next = lines[at + 1..].iter().find(|line| !line.trim().is_empty());
        block_corner(line).is_some() && next.is_some_and(|row| is_row(row))
    };
    if let Some((block, _)) = filled().find(is_block) {
        return Some(
            block - lines[..block].iter().rev().take_while(|line| line.trim_start().starts_with('#')).count(),
        );
    }
    // Any table of numbers would pass for a list of cells if it could have a title or commas.
    let cells = || filled().filter(|(_, line)| !line.starts_with('#')).take(1000);
    let is_list = cells().count() > 1
        && cells().all(|(_, line)| !line.contains([',', ';']) && parse_cell(line).is_some());
    cells().next().filter(|_| is_list).map(|(at, _)| at)
}

fn block_corner(line: &str) -> Option<Cell> {
    let place = directive(line, "P")?;
    if place.trim().is_empty() { Some((0, 0)) } else { parse_cell(place) }
}

fn is_row(line: &str) -> bool {
    line.trim().starts_with(['.', '…', '*', 'O', 'X']) && line.chars().all(|found| Marks::DOTS.knows(found))
}

pub fn read(scanner: &mut Scanner<'_>, reading: &mut Reading) -> Result<(), ReadError> {
    let (mut pen, mut has_header) = (Pen::default(), false);
    let mut stray = None;
    // The first cell of the next row, and whether there have been any rows and any listed cells.
    let (mut corner, mut has_rows, mut has_list) = ((0, 0), false, false);
    while let Some(line) = scanner.peek_filled_line()? {
        if let Some(rest) = after_header(&line) {
            check_line_endings(scanner, &line, rest)?;
            has_header = true;
        } else if let Some(place) = directive(&line, "P") {
            corner = block_corner(&line)
                .ok_or_else(|| scanner.fail(before(&line, place.trim_start()), Fault::Position))?;
            has_rows = true;
        } else if let Some(rule) = directive(&line, "R") {
            reading.set_rule(scanner, &line, rule)?;
        } else if directive(&line, "N").is_some_and(|rest| rest.trim().is_empty()) {
            reading.file.rule = Some(Rule::LIFE);
        } else if line.starts_with('#') && !(has_rows && line.chars().all(|found| "#. ".contains(found))) {
            reading.take_comment(scanner, &line)?;
            continue;
        } else if let Some(cell) = parse_cell(&line).filter(|_| !has_rows) {
            pen.draw(cell, 1, 1).map_err(|fault| scanner.fail("", fault))?;
            has_list = true;
        } else {
            let is_numbers = !has_rows
                && (has_list || line.starts_with(|first: char| first.is_ascii_digit() || first == '-'));
            let checked = if is_numbers {
                Err(scanner.fail("", Fault::Position))
            } else {
                Marks::DOTS.check(scanner, &line)
            };
            if let Err(error) = checked {
                let is_of_cells = |found: char| found.is_ascii_digit() || ".*O-(".contains(found);
                if !has_rows && !has_list {
                    // It may be a comment that a mail program has wrapped.
                    if !is_prose(&line, is_of_cells) {
                        return Err(error);
                    }
                    stray.get_or_insert(error);
                    scanner.pass_line()?;
                    continue;
                }
                end_at_prose(scanner, reading, error, is_of_cells, |line| {
                    is_row(line) || parse_cell(line).is_some()
                })?;
                break;
            }
            Marks::DOTS.read_row(scanner, &mut pen, corner)?;
            (corner.1, has_rows) = (corner.1 + 1, true);
            continue;
        }
        scanner.pass_line()?;
    }
    if let Some(error) = stray.filter(|_| !has_rows && !has_list) {
        return Err(error);
    } else if has_list && !has_header {
        reading.notice("there is no header, so the numbers were read as the x and y of live cells".into());
    }
    (reading.file.cells, reading.file.position) =
        (pen.finish().map_err(|fault| fault.at(scanner.place()))?, Some((0, 0)));
    Ok(())
}

pub struct Life106Writer;

impl Life106Writer {
    pub fn new(out: &mut Out<'_>) -> io::Result<Self> {
        writeln!(out, "#Life 1.06").map(|()| Self)
    }
}

impl RunWriter for Life106Writer {
    fn write(&mut self, out: &mut Out<'_>, Run { start: (x, y), length, state }: Run) -> io::Result<()> {
        (x..x + length).filter(|_| state == 1).try_for_each(|x| writeln!(out, "{x} {y}"))
    }

    fn finish(&mut self, _: &mut Out<'_>) -> io::Result<()> {
        Ok(())
    }
}
