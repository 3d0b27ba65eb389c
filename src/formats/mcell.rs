//! The files of Mirek's Cellebration.
//!
//! Each line starts with a keyword. `#L` lines hold runs, which go on from one line to the next. The rule and the board are
//! settled at the first of those, and the cells are placed where Golly places them.

use super::builder::{PatternBuilder, within_reach};
use super::context::ReadContext;
use super::error::Place;
use super::scanner::{Scanner, strip_word};
use super::{Fault, FileNotice, PatternFile, REACH, ReadError, Unread};
use crate::life::{Cell, Edges, Grid, Point, Size, parse_size};

const WANTED: &str = "MCell has counts, ., $ and capital letters, after a to j for the higher states";

/// How the table of MCell's HistoricalLife starts.
const HISTORICAL_LIFE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

#[derive(Default)]
struct Body {
    builder: PatternBuilder,
    cursor: Cell,
    count: Option<i64>,
    /// What a small letter has added to the next state.
    high: u16,
}

impl Body {
    fn take(&mut self, found: char, context: &mut ReadContext) -> Result<(), Fault> {
        match found {
            ' ' => {}
            '0'..='9' if self.high == 0 => {
                let count =
                    self.count.unwrap_or(0).saturating_mul(10).saturating_add(found as i64 - '0' as i64);
                self.count = Some(Some(count).filter(|&count| count <= REACH).ok_or(Fault::TooFar)?);
            }
            'a'..='j' if self.high == 0 => self.high = 24 * (found as u16 - 'a' as u16 + 1),
            '$' if self.high == 0 => {
                self.cursor = (0, within_reach(self.cursor.1 + self.count.take().unwrap_or(1))?)
            }
            '.' if self.high == 0 => {
                self.cursor.0 = within_reach(self.cursor.0 + self.count.take().unwrap_or(1))?
            }
            'A'..='X' => {
                let mut state = std::mem::take(&mut self.high) + found as u16 - 'A' as u16 + 1;
                if state >= context.states() {
                    context.notice(FileNotice::HighStates);
                    context.leave_out(Unread::Colours);
                    state = 1;
                }
                let length = self.count.take().unwrap_or(1);
                self.builder.draw(self.cursor, length, state as u8)?;
                self.cursor.0 += length;
            }
            _ => return Err(Fault::Unexpected { found, wanted: WANTED }),
        }
        Ok(())
    }
}

fn is_of_cells(found: char) -> bool {
    "0123456789.$".contains(found) || found.is_ascii_uppercase()
}

/// Takes the `value` of a line. A list of numbers after `#RULE` is a table, and not Evans's spelling of a range.
fn set_rule(
    scanner: &Scanner<'_>,
    context: &mut ReadContext,
    line: &str,
    value: &str,
) -> Result<(), ReadError> {
    if value.trim().starts_with(HISTORICAL_LIFE) {
        context.set_rule(scanner, "LifeHistory", "LifeHistory")
    } else if strip_word(line, "#RULE").is_some()
        && value.contains(',')
        && !value.contains(char::is_alphabetic)
    {
        let why = "this #RULE is one of MCell's tables; name the rule in a #GOLLY line before it";
        Err(scanner.fail("", Fault::Malformed(why.into())))
    } else {
        context.set_rule(scanner, line, value)
    }
}

/// Reads from the line of `#MCell`.
pub fn read(scanner: &mut Scanner<'_>, context: &mut ReadContext) -> Result<(), ReadError> {
    let mut body: Option<Body> = None;
    let mut board: Option<(Size, Place)> = None;
    let mut edges = Edges::Dead;
    let mut has_rule = false;
    while let Some(line) = scanner.peek_filled_line()? {
        let (keyword, value) = line.split_once(' ').unwrap_or((&line, ""));
        match keyword.to_ascii_uppercase().as_str() {
            "#L" => {
                scanner.pass(keyword)?;
                let body = body.get_or_insert_default();
                while let Some((found, place)) = scanner.next_in_line()? {
                    body.take(found, context).map_err(|fault| fault.at(place))?;
                }
                continue;
            }
            "#GOLLY" | "#RULE" if !std::mem::replace(&mut has_rule, true) => {
                if body.is_some() {
                    return Err(
                        scanner.fail("", Fault::Malformed("the rule must come before the cells".into()))
                    );
                }
                set_rule(scanner, context, &line, value)?;
            }
            "#BOARD" => {
                let size = parse_size(value.trim())
                    .map_err(|why| scanner.fail(keyword, Fault::Malformed(format!("#BOARD: {why}"))))?;
                board = Some((size, scanner.place()));
            }
            "#WRAP" => edges = if value.trim() == "1" { Edges::Torus } else { Edges::Dead },
            "#D" | "#N" => {
                let comment = format!("#C {value}");
                context.keep_comment(&comment, &comment, scanner.place())?
            }
            _ if strip_word(keyword, "#DIV").is_some() => context.leave_out(Unread::HeaderKeys),
            _ if keyword.starts_with('#') => {}
            _ if line.trim().chars().all(is_of_cells) => {
                return Err(
                    scanner.fail("", Fault::Malformed("each line of cells must start with #L".into()))
                );
            }
            _ => context.leave_out(Unread::Prose),
        }
        scanner.pass_line()?;
    }
    let end = scanner.place();
    let body = body.ok_or(Fault::NoCells.at(end))?;
    if body.count.is_some() || body.high > 0 {
        return Err(Fault::DanglingCount.at(end));
    }
    let cells = body.builder.finish().map_err(|fault| fault.at(end))?;
    if let Some((size, place)) = board {
        let life = cells.bounds().map_or(Size::square(0), |life| life.size());
        put_on_board(&mut context.file, Grid::Bounded(size, edges), life).map_err(|fault| fault.at(place))?;
    }
    context.file.cells = cells.into();
    Ok(())
}

/// A grid in the rule's string outranks the `board`.
fn put_on_board(file: &mut PatternFile, board: Grid, life: Size) -> Result<(), Fault> {
    let grid = file.grid.unwrap_or(board);
    let allowed = file.rule.as_ref().map_or(Ok(grid), |rule| rule.grid_for(grid));
    let grid = allowed.map_err(|fault| Fault::Malformed(fault.to_string()))?;
    let start = |side: u64, life: u64| {
        if side == 0 { 0 } else { (side as i64 + 1 - life as i64) / 2 - side as i64 / 2 }
    };
    let Size { width, height } = grid.sides();
    file.position = Some(Point::from((start(width, life.width), start(height, life.height))));
    file.grid = Some(grid);
    Ok(())
}
