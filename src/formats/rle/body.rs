//! The cells of an RLE file.

use super::LETTERS;
use super::remarks::set_rule_by_hash_line;
use super::sprint::Sprinter;
use crate::formats::error::Place;
use crate::formats::pen::{Pen, within_reach};
use crate::formats::reading::Reading;
use crate::formats::scanner::Scanner;
use crate::formats::{Fault, REACH, ReadError};
use crate::life::amount::{counted, grouped};
use crate::life::{Cell, Size};

const WANTED: &str = "RLE has counts, b, o, $ and !, or . and capital letters for more states";

#[derive(Default)]
struct Body {
    header: Option<Size>,
    pen: Pen,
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
pub fn read(scanner: &mut Scanner<'_>, reading: &mut Reading, header: Option<Size>) -> Result<(), ReadError> {
    let (mut body, mut sprinter) = (Body { header, ..Body::default() }, Sprinter::new(reading));
    let is_closed = loop {
        if body.count.is_none() {
            sprinter
                .run(scanner, &mut body.pen, &mut body.cursor)
                .map_err(|fault| fault.at(scanner.place()))?;
        }

        match scanner.next()? {
            None => break false,
            Some(('!', _)) => break true,
            Some((' ' | '\n', _)) => {}
            Some(('#', place)) => {
                let line = scanner.peek_line()?;
                if let Some(rule) = line.strip_prefix("r ") {
                    set_rule_by_hash_line(scanner, reading, &line, rule)?;
                    sprinter = Sprinter::new(reading);
                    scanner.pass_line()?;
                } else if line.contains('$')
                    && line.trim().chars().all(|found| "0123456789bo$!".contains(found))
                {
                    return Err(Fault::Unexpected { found: '#', wanted: WANTED }.at(place));
                } else {
                    reading.take_as_comment(scanner, "#")?;
                }
            }
            Some((digit @ '0'..='9', place)) => body.add_digit(digit, place)?,
            Some(('$', place)) => {
                let (rows, place) = body.take_count(place)?;
                body.width = body.width.max(body.cursor.0);
                body.cursor = (0, within_reach(body.cursor.1 + rows).map_err(|fault| fault.at(place))?);
            }
            Some((symbol, place)) => {
                let state = body.state_of(symbol, place, scanner, reading)?;
                let (length, place) = body.take_count(place)?;
                body.pen.draw(body.cursor, length, state).map_err(|fault| fault.at(place))?;
                body.cursor.0 += length;
            }
        }
    };
    if let Some((_, place)) = body.count {
        return Err(Fault::DanglingCount.at(place));
    }
    let rest = scanner.peek_line()?;
    if rest.trim_end().ends_with("o!")
        && rest.trim_end().chars().all(|found| "0123456789bo$!".contains(found))
    {
        return Err(scanner
            .fail("", Fault::Malformed("the cells go on after a \"!\"; the file may be damaged".into())));
    }
    reading.file.cells = std::mem::take(&mut body.pen).finish().map_err(|fault| fault.at(scanner.place()))?;
    if !is_closed {
        body.check_open_end(reading).map_err(|fault| fault.at(scanner.place()))?;
    }
    match body.capital {
        Some((state, place)) if body.has_lettered_states || reading.file.cells.is_empty() => {
            return Err(Fault::State { state: state.into(), states: 2 }.at(place));
        }
        Some(_) => reading.notice("B and O were read as b and o, though Golly would refuse them".into()),
        None => {}
    }
    Ok(())
}

impl Body {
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
        reading: &mut Reading,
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
            ('B' | 'O', _) if reading.states() == 2 => {
                self.capital.get_or_insert((number(symbol as u8), place));
                u64::from(symbol == 'O')
            }
            ('A'..='X', _) => number(symbol as u8).into(),
            ('z' | '*', _) => {
                reading.notice(format!("{symbol:?} was read as a live cell, though Golly would drop it"));
                1
            }
            _ => return Err(Fault::Unexpected { found: symbol, wanted: WANTED }.at(place)),
        };
        reading.state(state).map_err(|fault| fault.at(place))
    }

    /// The `!` may be missing, but only if nothing shows that more is.
    fn check_open_end(&self, reading: &Reading) -> Result<(), Fault> {
        let (file, (x, y)) = (&reading.file, self.cursor);
        if (x, y) == (0, 0) && self.header.is_none_or(|size| size.cells() > 0) {
            return Err(Fault::NoCells);
        }
        let Some(size) = self.header.filter(|size| size.cells() > 0) else { return Ok(()) };
        let (width, rows) = (self.width.max(x) as u64, y as u64 + u64::from(x > 0));
        let is_last_row_whole = x == 0 || x as u64 == size.width;
        let sign = if width > size.width || rows > size.height {
            let why = "the cells run past the header's size with no \"!\", so some may be stray text; \
                       put a \"!\" where they end";
            return Err(Fault::Malformed(why.into()));
        } else if rows < size.height {
            format!("the cells end in row {} of {}", grouped(rows), grouped(size.height))
        } else if width < size.width {
            format!("no row is longer than {} of {}", grouped(width), counted(size.width, "cell"))
        } else if !is_last_row_whole && (reading.is_saved_board || !file.cells.contains((x - 1, y))) {
            "the last row breaks off".to_owned()
        } else {
            return Ok(());
        };
        Err(Fault::Malformed(format!(
            "the file seems to have been cut short: {sign}, with no \"!\". If it is whole, add one"
        )))
    }
}
