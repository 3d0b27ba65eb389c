//! The cells of an RLE file.

use super::REACH;
use super::preamble::set_rule;
use crate::formats::scanner::{Scanner, fault_at, is_blank};
use crate::formats::{Fault, PatternFile, ReadError};
use crate::life::{Pattern, TILE};
use std::io::Read;

/// Twice the tiles of a 65,536 x 65,536 board: about 1.4 GiB.
const MAX_TILES: usize = 1 << 23;

/// Reads runs up to the `!` or the end of the text.
pub fn read(scanner: &mut Scanner<impl Read>, file: &mut PatternFile) -> Result<(), ReadError> {
    let mut pen = Pen::default();
    // Blanks and line ends may stand anywhere, even inside a count.
    let mut count: Option<i64> = None;
    let mut count_place = scanner.place();
    let mut any_item = false;
    let mut odd_mark = None;
    let closed = loop {
        let place = scanner.place();
        let Some(symbol) = scanner.next()? else {
            break false;
        };
        let step = match symbol {
            '0'..='9' => {
                if count.is_none() {
                    count_place = place;
                }
                let longer = count
                    .unwrap_or(0)
                    .checked_mul(10)
                    .map(|tens| tens.saturating_add(symbol as i64 - '0' as i64));
                count = Some(
                    longer
                        .filter(|&count| count <= REACH)
                        .ok_or_else(|| fault_at(count_place, Fault::TooFar))?,
                );
                continue;
            }
            'b' | '.' => Pen::skip,
            // Old synthesis files mark live cells with other letters.
            'o' | 'A' | 'p'..='y' => Pen::draw,
            'z' | '*' => {
                odd_mark.get_or_insert(symbol);
                Pen::draw
            }
            '$' => Pen::descend,
            '!' => break true,
            '#' => {
                if let Some(rule) = scanner.peek_line()?.strip_prefix("r ") {
                    set_rule(rule.trim_matches(is_blank), file).map_err(|fault| fault_at(place, fault))?;
                    file.declared = file.declared.filter(|_| file.grid.is_none());
                }
                scanner.skip_line()?;
                continue;
            }
            'B'..='X' => return Err(fault_at(place, Fault::State(symbol))),
            _ if is_blank(symbol) => continue,
            _ => return Err(fault_at(place, Fault::Symbol(symbol))),
        };
        if matches!(symbol, 'p'..='y') && matches!(scanner.ahead(1)?, [b'A'..=b'X', ..]) {
            return Err(fault_at(place, Fault::State(symbol)));
        }
        any_item = true;
        match count.take() {
            None => step(&mut pen, 1).map_err(|fault| fault_at(place, fault))?,
            Some(0) => return Err(fault_at(count_place, Fault::ZeroCount)),
            Some(length) => step(&mut pen, length).map_err(|fault| fault_at(count_place, fault))?,
        }
    };

    file.notices
        .extend(odd_mark.map(|mark| format!("{mark:?} was read as a live cell, though Golly would drop it")));
    if !closed {
        if count.is_some() {
            return Err(fault_at(count_place, Fault::DanglingCount));
        }
        let declared_rows = file.declared.map_or(0, |size| size.height);
        if !any_item && file.declared.is_none_or(|size| size.cells() > 0) {
            return Err(fault_at(scanner.place(), Fault::NoCells));
        }
        if (pen.y as u64 + 1) < declared_rows {
            let rows = pen.y + 1;
            file.notices.push(format!("the cells end in row {rows} of {declared_rows} with no \"!\"; the file may have been cut short"));
        }
    }
    pen.flush();
    file.cells = pen.cells;
    Ok(())
}

/// Writes runs into a pattern a word at a time.
#[derive(Default)]
struct Pen {
    cells: Pattern,
    x: i64,
    y: i64,
    /// Cells of row `y` that are not in `cells` yet, and where that word starts.
    word: u32,
    word_x: i64,
}

impl Pen {
    fn skip(&mut self, length: i64) -> Result<(), Fault> {
        self.x = within_reach(self.x + length)?;
        Ok(())
    }

    fn descend(&mut self, rows: i64) -> Result<(), Fault> {
        self.flush();
        (self.x, self.y) = (0, within_reach(self.y + rows)?);
        Ok(())
    }

    fn draw(&mut self, length: i64) -> Result<(), Fault> {
        let end = within_reach(self.x + length)?;
        if length / TILE > MAX_TILES as i64 || self.cells.tile_count() > MAX_TILES {
            return Err(Fault::TooManyTiles(MAX_TILES));
        }
        while self.x < end {
            if self.x >= self.word_x + TILE {
                self.flush();
                self.word_x = self.x - self.x % TILE;
            }
            let bit = self.x - self.word_x;
            let bits = (end - self.x).min(TILE - bit);
            self.word |= u32::MAX >> (TILE - bits) << bit;
            self.x += bits;
        }
        Ok(())
    }

    fn flush(&mut self) {
        self.cells.add_word((self.word_x, self.y), self.word);
        (self.word, self.word_x) = (0, 0);
    }
}

fn within_reach(coordinate: i64) -> Result<i64, Fault> {
    if coordinate <= REACH { Ok(coordinate) } else { Err(Fault::TooFar) }
}
