//! Lists of the coordinates of live cells that have no Life 1.06 header: `3 4`, `3,4` or `(3, 4)`.
//!
//! Any two columns of numbers would pass for such a list. So it may have prose around it only if its
//! pairs are in brackets, or its columns are named.

use super::builder::PatternBuilder;
use super::context::ReadContext;
use super::directives::parse_cell;
use super::prose::{is_comment, is_prose};
use super::scanner::{LINE_BYTES, Scanner};
use super::trailer::end_at_prose;
use super::{Fault, FileNotice, ReadError};
use crate::life::Cell;
use std::collections::BTreeSet;

const EXAMINED_LINES: usize = 1000;
/// Below this, a float holds every whole number.
const EXACT_FLOATS: f64 = (1u64 << 53) as f64;

/// Whether a line names two columns, and if so whether the row comes first.
fn is_row_first(line: &str) -> Option<bool> {
    let line = line.to_lowercase();
    let names = line.split([' ', ',', ';', '"', '(', ')']).filter(|name| !name.is_empty());
    match names.take(3).collect::<Vec<_>>()[..] {
        ["x" | "col" | "column", "y" | "row"] => Some(false),
        ["y" | "row", "x" | "col" | "column"] => Some(true),
        _ => None,
    }
}

/// Two whole numbers, which a spreadsheet or NumPy may have written as `4.0` or `4e+00`.
fn pair(text: &str) -> Option<Cell> {
    let plain = |word: &str| match word.parse::<f64>() {
        Ok(number) if number.abs() < EXACT_FLOATS => number.to_string(),
        _ => word.to_owned(),
    };
    parse_cell(text)
        .or_else(|| parse_cell(&text.split([' ', '"', ',', ';']).map(plain).collect::<Vec<_>>().join(" ")))
}

/// The one pair of a line, or its pairs in brackets. A line that only opens or closes a list has none.
fn cells_in(line: &str) -> Option<Vec<Cell>> {
    let is_punctuation = |text: &str| text.chars().all(|found| "[]{},; ".contains(found));
    let mut groups = line.split('(');
    match groups.next() {
        Some(lead) if is_punctuation(lead) => groups
            .map(|group| group.split_once(')').filter(|(_, rest)| is_punctuation(rest)))
            .map(|group| pair(group?.0))
            .collect(),
        _ => pair(line).map(|cell| vec![cell]),
    }
}

/// The first line of a list and the byte at which it starts, and why it is refused if it is.
pub fn find(lines: &[String]) -> Option<(usize, usize, Option<&'static str>)> {
    let filled = lines.iter().enumerate().filter(|(_, line)| !line.trim().is_empty() && !is_comment(line));
    let filled: Vec<(usize, &String)> = filled.take(EXAMINED_LINES).collect();
    let has_cells = |line: &str| cells_in(line).is_some_and(|cells| !cells.is_empty());
    for (index, &(line, text)) in filled.iter().enumerate() {
        let goes_on = |lines| filled[index + 1..].iter().take(lines).any(|(_, next)| has_cells(next));
        let offset = text.find('=').map_or(0, |at| at + 1);
        let bracketed =
            cells_in(&text[offset..]).filter(|_| text.contains('(')).map_or(0, |cells| cells.len());
        if bracketed > 1 || (bracketed == 1 && (goes_on(1) || filled.len() == 1)) {
            return Some((line, offset, None));
        } else if is_row_first(text).is_some() && goes_on(2) {
            // If the line between is no pair, it will be refused as one that is damaged.
            return Some((line, 0, None));
        }
    }
    let cells: Vec<Cell> = filled.iter().map_while(|(_, line)| cells_in(line)?.pop()).collect();
    // A later line of numbers is a fault in the list, and will be named as one.
    if filled
        .get(cells.len())
        .is_some_and(|(_, line)| !line.chars().all(|found| found.is_ascii_digit() || " ,;-".contains(found)))
    {
        return None;
    }
    let [first, rest @ ..] = &cells[..] else { return None };
    let is_binary = |&(x, y): &Cell| (0..=1).contains(&x) && (0..=1).contains(&y);
    let is_size = [(2, rest.len() as i64), (rest.len() as i64, 2)].contains(first);
    let may_be_table = rest.iter().all(is_binary) && (is_binary(first) || is_size);
    let distinct = rest.iter().chain([first]).collect::<BTreeSet<_>>().len();
    let why = "these could be the x and y of live cells, or rows of 0 and 1; put the line x,y above the one, \
               or write the other with . and O";
    match (may_be_table, distinct) {
        // A spreadsheet with blank dead cells may have two live ones in each row.
        _ if rest.iter().all(|&cell| cell == (1, 1)) => None,
        _ if rest.iter().all(is_binary) && distinct < cells.len() => None,
        (true, 4) if !is_size => Some((filled[0].0, 0, None)),
        _ => Some((filled[0].0, 0, may_be_table.then_some(why))),
    }
}

pub fn read(scanner: &mut Scanner<'_>, context: &mut ReadContext) -> Result<(), ReadError> {
    let first = scanner.peek_line()?;
    let is_row_first = is_row_first(&first);
    if is_row_first.is_some() {
        scanner.pass_line()?;
    } else if !first.contains('(') {
        context.notice(FileNotice::BarePairs);
    }
    let mut builder = PatternBuilder::default();
    while let Some(line) = scanner.peek_filled_line()? {
        if is_comment(&line) {
            context.take_comment(scanner)?;
        } else if line.len() >= LINE_BYTES {
            let why = "a line of pairs is past the limit of 64 KiB; put each on a line of its own";
            return Err(scanner.fail("", Fault::Malformed(why.into())));
        } else if let Some(cells) = cells_in(&line) {
            let mut cells =
                cells.into_iter().map(|(x, y)| if is_row_first == Some(true) { (y, x) } else { (x, y) });
            cells.try_for_each(|cell| builder.draw(cell, 1, 1)).map_err(|fault| scanner.fail("", fault))?;
            scanner.pass_line()?;
        } else {
            let is_of_pairs = |found: char| found.is_ascii_digit() || "(),;.-".contains(found);
            let has_y =
                line.split_once([',', ';', ' ']).is_some_and(|(_, y)| y.trim().parse::<i64>().is_ok());
            let is_prose = is_prose(&line, is_of_pairs) && !line.starts_with(is_of_pairs) && !has_y;
            let error = scanner.fail("", Fault::Position);
            end_at_prose(scanner, context, error, is_prose, |line| cells_in(line).is_some())?;
        }
    }
    context.file.cells = builder.finish().map_err(|fault| fault.at(scanner.place()))?.into();
    context.file.position = Some((0, 0).into());
    Ok(())
}
