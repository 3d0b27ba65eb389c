//! Life 1.05, which is blocks of rows at positions, and Life 1.06, which is a list of cells.
//!
//! Files often claim the one and hold the other, so one reader takes both.

use super::builder::PatternBuilder;
use super::context::ReadContext;
use super::directives::{check_line_endings, directive, parse_cell};
use super::output::Out;
use super::prose::is_prose;
use super::runs::{Run, RunWriter};
use super::scanner::{Scanner, before, strip_word};
use super::statements::rule_at_start;
use super::table::Rows;
use super::trailer::end_at_prose;
use super::{Fault, ReadError};
use crate::life::Cell;
use std::io::{self, Write};

/// What follows the version, if the line is a header. Markdown may have eaten its `#`.
pub fn after_header(line: &str) -> Option<&str> {
    let version = strip_word(line.strip_prefix('#').unwrap_or(line).trim_start(), "Life")?.trim_start();
    version
        .strip_prefix("1.0")?
        .strip_prefix(['5', '6'])
        .filter(|rest| line.starts_with('#') || rest.trim().is_empty())
}

/// The first line of some blocks that have lost their header.
pub fn find_body(lines: &[String]) -> Option<usize> {
    let mut rows = Rows::dotted();
    let is_block = |&at: &usize| {
        let next = || lines[at + 1..].iter().find(|line| !line.trim().is_empty());
        block_corner(&lines[at]).is_some() && next().is_some_and(|line| is_row(&mut rows, line))
    };
    let block = (0..lines.len()).find(is_block)?;
    Some(block - lines[..block].iter().rev().take_while(|line| line.trim_start().starts_with('#')).count())
}

fn block_corner(line: &str) -> Option<Cell> {
    let place = directive(line, "P")?;
    if place.trim().is_empty() { Some((0, 0)) } else { parse_cell(place) }
}

fn is_row(rows: &mut Rows, line: &str) -> bool {
    line.trim().starts_with(['.', '…', '*', 'O', 'X']) && rows.is_row(line)
}

pub fn read(scanner: &mut Scanner<'_>, context: &mut ReadContext) -> Result<(), ReadError> {
    let mut builder = PatternBuilder::default();
    let mut rows = Rows::dotted();
    let mut stray = None;
    // The first cell of the next row, and whether there have been any rows and any listed cells.
    let mut corner = (0, 0);
    let mut has_rows = false;
    let mut has_list = false;
    while let Some(line) = scanner.peek_filled_line()? {
        if let Some(rest) = after_header(&line) {
            if has_rows || has_list {
                context.leave_out_second_pattern();
                break;
            }
            check_line_endings(scanner, &line, rest)?;
        } else if let Some(place) = directive(&line, "P") {
            corner = block_corner(&line)
                .ok_or_else(|| scanner.fail(before(&line, place.trim_start()), Fault::Position))?;
            has_rows = true;
        } else if let Some(rule) = directive(&line, "R") {
            context.set_rule(scanner, &line, rule)?;
        } else if directive(&line, "N").is_some_and(|rest| rest.trim().is_empty()) {
            context.set_life();
        } else if directive(&line, "I").is_some_and(|rest| rest.trim_start().starts_with(':')) {
            let what = "one of Xlife's structured files, whose included patterns are not read";
            return Err(scanner.fail("", Fault::OtherFormat(what)));
        } else if line.starts_with('#') && !(has_rows && line.chars().all(|found| "#. ".contains(found))) {
            context.take_comment(scanner)?;
            continue;
        } else if let Some(cell) = parse_cell(&line).filter(|_| !has_rows) {
            builder.draw(cell, 1, 1).map_err(|fault| scanner.fail("", fault))?;
            has_list = true;
        } else {
            let is_numbers = !has_rows
                && (has_list || line.starts_with(|first: char| first.is_ascii_digit() || first == '-'));
            let checked =
                if is_numbers { Err(scanner.fail("", Fault::Position)) } else { rows.check(scanner, &line) };
            if let Err(error) = checked {
                let is_prose = is_prose(&line, |found| found.is_ascii_digit() || ".*O-(".contains(found));
                if has_rows || has_list || !is_prose {
                    let is_body = |line: &str| is_row(&mut rows, line) || parse_cell(line).is_some();
                    end_at_prose(scanner, context, error, is_prose, is_body)?;
                    break;
                }
                // It may be a comment that a mail program has wrapped.
                stray.get_or_insert(error);
                context.pass_prose(scanner, rule_at_start)?;
                continue;
            }
            rows.read(scanner, &mut builder, corner)?;
            corner.1 += 1;
            has_rows = true;
            continue;
        }
        scanner.pass_line()?;
    }
    if let Some(error) = stray.filter(|_| !has_rows && !has_list) {
        return Err(error);
    }
    context.file.cells = builder.finish().map_err(|fault| fault.at(scanner.place()))?.into();
    context.file.position = Some((0, 0).into());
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
