//! The cells of an RLE file.
//!
//! `short_runs` takes all that it can. The rest comes here a character at a time: long counts, the ends of rows,
//! comments among the cells, and whatever is wrong. A body without its `!` is accepted only if the header
//! shows that nothing else is missing.

use super::letters::LETTERS;
use super::remarks::set_rule_by_hash_line;
use super::short_runs::ShortRuns;
use crate::base::{counted, grouped};
use crate::formats::builder::{PatternBuilder, within_reach};
use crate::formats::context::ReadContext;
use crate::formats::error::Place;
use crate::formats::scanner::Scanner;
use crate::formats::{Fault, FileNotice, REACH, ReadError};
use crate::life::{Cell, Pattern, Size};

const WANTED: &str = "RLE has counts, b, o, $ and !, or . and capital letters for more states";

#[derive(Default)]
struct Body {
    header: Option<Size>,
    builder: PatternBuilder,
    cursor: Cell,
    /// A count and where it starts. Blanks and line ends may stand anywhere, even inside it.
    count: Option<(i64, Place)>,
    /// In a two-state file, the first `B` or `O`. They are `b` and `o` in the wrong case, unless
    /// the file also has the `.` or `A` that go with more states.
    capital: Option<(u8, Place)>,
    has_lettered_states: bool,
    /// The length of the longest row that has ended.
    width: i64,
}

/// Reads runs up to the `!` or the end of the text, after a `header` of this size.
pub fn read(
    scanner: &mut Scanner<'_>,
    context: &mut ReadContext,
    header: Option<Size>,
) -> Result<(), ReadError> {
    let mut body = Body { header, ..Body::default() };
    let mut short_runs = ShortRuns::new(context);
    let is_closed = loop {
        if body.count.is_none() {
            short_runs
                .run(scanner, &mut body.builder, &mut body.cursor)
                .map_err(|fault| fault.at(scanner.place()))?;
        }

        match scanner.next()? {
            None => break false,
            Some(('!', _)) => break true,
            Some((' ' | '\n', _)) => {}
            Some(('#', place)) => {
                let line = scanner.peek_line()?;
                if let Some(rule) = line.strip_prefix("r ") {
                    set_rule_by_hash_line(scanner, context, &line, rule)?;
                    short_runs = ShortRuns::new(context);
                    scanner.pass_line()?;
                } else if line.contains('$')
                    && line.trim().chars().all(|found| "0123456789bo$!".contains(found))
                {
                    return Err(Fault::Unexpected { found: '#', wanted: WANTED }.at(place));
                } else {
                    context.take_as_comment(scanner, "#")?;
                }
            }
            Some((digit @ '0'..='9', place)) => body.add_digit(digit, place)?,
            Some(('$', place)) => body.end_rows(place, scanner)?,
            Some((symbol, place)) => {
                let state = body.state_of(symbol, place, scanner, context)?;
                let (length, place) = body.take_count(place)?;
                body.builder.draw(body.cursor, length, state).map_err(|fault| fault.at(place))?;
                body.cursor.0 += length + if symbol == '.' { pass_repeats(scanner, b'.')? } else { 0 };
            }
        }
    };
    if let Some((_, place)) = body.count {
        return Err(Fault::DanglingCount.at(place));
    }
    check_nothing_follows(scanner)?;
    let cells = std::mem::take(&mut body.builder).finish().map_err(|fault| fault.at(scanner.place()))?;
    if !is_closed {
        body.check_open_end(&cells, context.is_saved_board).map_err(|fault| fault.at(scanner.place()))?;
    }
    match body.capital {
        Some((state, place)) if body.has_lettered_states || cells.is_empty() => {
            return Err(Fault::State { state: state.into(), states: 2 }.at(place));
        }
        Some(_) => context.notice(FileNotice::Capitals),
        None => {}
    }
    context.file.cells = cells.into();
    Ok(())
}

/// Fails if the rest of the line after the `!` is more of the cells.
fn check_nothing_follows(scanner: &mut Scanner<'_>) -> Result<(), ReadError> {
    let rest = scanner.peek_line()?;
    if rest.trim_end().ends_with("o!")
        && rest.trim_end().chars().all(|found| "0123456789bo$!".contains(found))
    {
        return Err(scanner
            .fail("", Fault::Malformed("the cells go on after a \"!\"; the file may be damaged".into())));
    }
    Ok(())
}

/// Passes as many more of a symbol as there are, and counts them. Empty space that is spelled out
/// one by one can run to gigabytes in a small gzipped file.
fn pass_repeats(scanner: &mut Scanner<'_>, symbol: u8) -> Result<i64, ReadError> {
    let count = scanner.bytes_ahead(0)?.iter().take_while(|&&byte| byte == symbol).count();
    scanner.pass_bytes(count);
    Ok(count as i64)
}

impl Body {
    fn end_rows(&mut self, place: Place, scanner: &mut Scanner<'_>) -> Result<(), ReadError> {
        let (rows, place) = self.take_count(place)?;
        let row = self.cursor.1 + rows + pass_repeats(scanner, b'$')?;
        self.width = self.width.max(self.cursor.0);
        self.cursor = (0, within_reach(row).map_err(|fault| fault.at(place))?);
        Ok(())
    }

    fn add_digit(&mut self, digit: char, place: Place) -> Result<(), ReadError> {
        let (count, place) = self.count.get_or_insert((0, place));
        *count = count.saturating_mul(10).saturating_add(digit as i64 - '0' as i64);
        if *count <= REACH { Ok(()) } else { Err(Fault::TooFar.at(*place)) }
    }

    /// The count of the item that ends at `place`, and where that item starts.
    fn take_count(&mut self, place: Place) -> Result<(i64, Place), ReadError> {
        match self.count.take() {
            Some((0, place)) => Err(Fault::ZeroCount.at(place)),
            count => Ok(count.unwrap_or((1, place))),
        }
    }

    fn state_of(
        &mut self,
        symbol: char,
        place: Place,
        scanner: &mut Scanner<'_>,
        context: &mut ReadContext,
    ) -> Result<u8, ReadError> {
        let number = |letter: u8| letter - b'A' + 1;
        self.has_lettered_states |= matches!(symbol, '.' | 'A');
        let state = match (symbol, scanner.bytes_ahead(1)?.first()) {
            ('b' | '.', _) => 0,
            ('p'..='y', Some(&letter @ b'A'..=b'X')) => {
                scanner.pass_bytes(1);
                u64::from(LETTERS) * (symbol as u64 - 'o' as u64) + u64::from(number(letter))
            }
            // Old synthesis files mark live cells with other letters.
            ('o'..='y', _) => 1,
            ('B' | 'O', _) if context.states() == 2 => {
                self.capital.get_or_insert((number(symbol as u8), place));
                u64::from(symbol == 'O')
            }
            ('A'..='X', _) => number(symbol as u8).into(),
            ('z' | '*', _) => {
                context.notice(FileNotice::LiveSymbol(symbol));
                1
            }
            _ => return Err(Fault::Unexpected { found: symbol, wanted: WANTED }.at(place)),
        };
        context.state(state).map_err(|fault| fault.at(place))
    }

    /// The `!` may be missing, but only if nothing shows that more is.
    fn check_open_end(&self, cells: &Pattern, is_saved_board: bool) -> Result<(), Fault> {
        let (x, y) = self.cursor;
        if (x, y) == (0, 0) && self.header.is_none_or(|size| size.cells() > 0) {
            return Err(Fault::NoCells);
        }
        let Some(size) = self.header.filter(|size| size.cells() > 0) else { return Ok(()) };
        let width = self.width.max(x) as u64;
        let rows = y as u64 + u64::from(x > 0);
        let is_last_row_whole = x == 0 || x as u64 == size.width;
        let sign = if width > size.width || rows > size.height {
            let why = "the cells run past the header's size with no \"!\", so some may be stray text; \
                       put a \"!\" where they end";
            return Err(Fault::Malformed(why.into()));
        } else if rows < size.height {
            format!("the cells end in row {} of {}", grouped(rows), grouped(size.height))
        } else if width < size.width {
            format!("no row is longer than {} of {}", grouped(width), counted(size.width, "cell"))
        } else if !is_last_row_whole && (is_saved_board || !cells.contains((x - 1, y))) {
            "the last row breaks off".to_owned()
        } else {
            return Ok(());
        };
        Err(Fault::Malformed(format!(
            "the file seems to have been cut short: {sign}, with no \"!\". If it is whole, add one"
        )))
    }
}
