//! Catagolue's codes for still lifes, oscillators and spaceships, such as `xq4_153`.
//!
//! A shape is cut into bands five rows high, with one character for each column of a band. A code is read
//! alone or within the address of its page, and is made from the phases of an object.

use super::builder::PatternBuilder;
use super::context::ReadContext;
use super::error::UNDECODABLE;
use super::scanner::{Scanner, before};
use super::statements::{is_spelled_rule, rule_at_start, rule_within};
use super::trailer::pass_rest;
use super::{Fault, ReadError};
use crate::base::counted;
use crate::life::{ORIENTATIONS, Pattern, Placement, Rule};

/// The rows that one character stands for.
const BAND_ROWS: i64 = 5;

/// The part of a code after its `_`: the shortest, and then the first in order, of all phases in all
/// orientations.
pub fn canonical_shape(phases: &[Pattern]) -> String {
    let turned = phases.iter().flat_map(|phase| {
        ORIENTATIONS.map(|(across, down)| {
            shape_of(&phase.clone().placed(Placement { across, down, shift: (0, 0) }).at_origin())
        })
    });
    turned.min_by(|first, second| (first.len(), first).cmp(&(second.len(), second))).unwrap_or_default()
}

fn shape_of(cells: &Pattern) -> String {
    let Some(bounds) = cells.bounds() else { return String::new() };
    let mut bands =
        vec![vec![0; bounds.right as usize]; ((bounds.bottom + BAND_ROWS - 1) / BAND_ROWS) as usize];
    cells.cells().for_each(|(x, y)| bands[(y / BAND_ROWS) as usize][x as usize] |= 1 << (y % BAND_ROWS));
    let digit = |value: u32| char::from_digit(value, 36).unwrap_or('0');
    let spell = |band: &Vec<u32>| {
        let mut text = String::new();
        let mut gap = 0;
        for &column in band {
            while column != 0 && gap > 0 {
                let taken = gap.min(39);
                match taken {
                    1..=3 => text.push(['0', 'w', 'x'][taken as usize - 1]),
                    _ => text.extend(['y', digit(taken - 4)]),
                }
                gap -= taken;
            }
            if column == 0 { gap += 1 } else { text.push(digit(column)) }
        }
        text
    };
    bands.iter().map(spell).collect::<Vec<_>>().join("z")
}

/// A code with its rule, as in the address of its page. Under Life it needs none.
pub fn with_rule(code: &str, rule: &Rule) -> String {
    match rule.to_string() {
        _ if *rule == Rule::LIFE => code.to_owned(),
        spelling if spelling.starts_with('B') => {
            format!("{code}/{}", spelling.replace('/', "").to_lowercase())
        }
        spelling => format!("{code}/{spelling}"),
    }
}

/// Whether some text is a code and nothing else, but for its rule and the address of its page.
pub fn is_apgcode(text: &str) -> bool {
    find(text).is_some_and(|at| {
        let rest = &text[at + word_at(&text[at..]).len()..];
        (at == 0 || text.starts_with("http")) && (rest.is_empty() || rest.starts_with('/'))
    })
}

/// The rule in what follows a code on its line. In an address, a symmetry may come after it.
fn rule_after(rest: &str) -> Option<&str> {
    let Some(path) = rest.strip_prefix('/') else {
        let mut words = rest.split([' ', '(', ')', '[', ']', ',']).map(|word| word.trim_end_matches('.'));
        return words.find(|word| is_spelled_rule(word));
    };
    let path = path.split([' ', '?', '#', ')']).next()?.trim_end_matches(['.', ',']);
    let first = path.split('/').next()?;
    let is_address = is_spelled_rule(first) && !path.contains("/S") && first.starts_with('b');
    Some(if is_address || Rule::resolve(path).is_err() { first } else { path })
        .filter(|rule| !rule.is_empty())
}

/// Where in a line a code starts.
pub fn find(line: &str) -> Option<usize> {
    let is_code = |word: &&str| {
        let lead = before(line, word).trim_end();
        let rest = &line[before(line, word).len() + word.len()..];
        let is_in_a_sentence =
            lead.ends_with(char::is_alphanumeric) && !rest.trim_matches(['.', ' ']).is_empty();
        let is_file_name =
            rest.strip_prefix('.').is_some_and(|ending| ending.starts_with(char::is_alphanumeric));
        let Some((prefix, _)) = word.split_once('_').filter(|_| !is_in_a_sentence && !is_file_name) else {
            return false;
        };
        let prefix = prefix.to_ascii_lowercase();
        let (kind, number) = prefix.split_at(prefix.len().min(2));
        match kind {
            "xs" | "xp" | "xq" | "yl" => number.parse::<u64>().is_ok(),
            "ov" | "zz" => number.is_empty() && word.len() == line.trim().len(),
            _ => false,
        }
    };
    line.split(|found| !is_of_code(found)).find(is_code).map(|word| before(line, word).len())
}

fn is_of_code(found: char) -> bool {
    found.is_ascii_alphanumeric() || found == '_'
}

fn word_at(text: &str) -> &str {
    text.split(|found| !is_of_code(found)).next().unwrap_or_default()
}

pub fn read(scanner: &mut Scanner<'_>, context: &mut ReadContext) -> Result<(), ReadError> {
    let line = scanner.peek_line()?;
    let code = word_at(&line).to_ascii_lowercase();
    let fail = |at: usize, why: String| scanner.fail(&code[..at], Fault::Malformed(why));
    let (prefix, _) = code.split_once('_').unwrap_or_default();
    if line[code.len()..].starts_with(UNDECODABLE) {
        return Err(scanner.fail(&code, Fault::NotUtf8));
    } else if !prefix.starts_with('x') {
        return Err(fail(
            0,
            "this apgcode holds no shape; only those that start with xs, xp or xq do".into(),
        ));
    }
    let cells = read_shape(scanner, &code, prefix.len() + 1)?;
    let population = prefix.strip_prefix("xs").and_then(|number| number.parse::<u64>().ok());
    if code.len() >= (1 << 16) - 1 {
        return Err(fail(0, "the apgcode is past the limit of 64 KiB".into()));
    } else if population.map_or(cells.is_empty(), |population| population != cells.population()) {
        let found = counted(cells.population(), "live cell");
        return Err(fail(
            0,
            format!("{prefix} does not go with a shape of {found}; the code may have been cut short"),
        ));
    }
    if let Some(rule) = rule_after(&line[code.len()..]) {
        context.set_rule(scanner, &line, rule)?;
    }
    scanner.pass(&code)?;
    let rest = scanner.lines_ahead()?;
    let is_more_of_it =
        |line: &str| word_at(line) == line && line.contains(char::is_numeric) && !line.contains('_');
    if matches!(&rest[..], [end, next, ..] if end.is_empty() && is_more_of_it(next.replace(UNDECODABLE, "").trim()))
    {
        return Err(Fault::Malformed("the apgcode seems to go on in the next line; join them".into())
            .at(scanner.place()));
    }
    if rest.first().is_some_and(|rest| find(rest).is_none()) {
        context.pass_prose(scanner, rule_within)?;
    }
    if pass_rest(scanner, context, rule_at_start, |line| find(line).is_some())? {
        context.leave_out_second_pattern();
    }
    context.default_name = Some(code);
    context.file.cells = cells.into();
    Ok(())
}

/// The cells of the `code` that the scanner is at, whose shape has this `start`.
fn read_shape(scanner: &Scanner<'_>, code: &str, start: usize) -> Result<Pattern, ReadError> {
    let fail = |at: usize, why: &str| scanner.fail(&code[..at], Fault::Malformed(why.into()));
    let mut builder = PatternBuilder::default();
    let mut x = 0;
    let mut top = 0;
    let mut digits = (start..).zip(code[start..].chars().map(|digit| digit.to_digit(36).map(i64::from)));
    while let Some((at, digit)) = digits.next() {
        match digit {
            Some(column @ 0..32) => {
                let mut rows = (0..BAND_ROWS).filter(|row| column >> row & 1 != 0);
                rows.try_for_each(|row| builder.draw((x, top + row), 1, 1))
                    .map_err(|fault| scanner.fail("", fault))?;
                x += 1;
            }
            Some(gap @ (32 | 33)) => x += gap - 30,
            Some(34) => {
                let gap = digits.next().and_then(|(_, digit)| digit);
                x += 4 + gap.ok_or_else(|| fail(at, "a y must be followed by the length of its gap"))?;
            }
            Some(_) => {
                x = 0;
                top += BAND_ROWS;
            }
            None => return Err(fail(at, "apgcodes with more than two states are not supported")),
        }
    }
    builder.finish().map_err(|fault| scanner.fail("", fault))
}
