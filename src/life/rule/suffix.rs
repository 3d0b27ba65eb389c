//! Reads Golly's suffix for a grid.
//!
//! `Grid` writes it. A shift or a twist that no such grid can have is refused, at its place in the text.

use super::text::Text;
use super::{RuleError, RuleFault};
use crate::life::{Axis, Edges, Grid, Size};

/// One side, and its marks with their places.
#[derive(Clone, Copy)]
struct Side<'a> {
    cells: u64,
    star: Option<Text<'a>>,
    shift: Option<(i64, Text<'a>)>,
}

/// Reads what follows the colon.
pub fn parse(mut text: Text<'_>) -> Result<Grid, RuleError> {
    let start = text;
    let kind = text.take("ptkcs");
    if text.peek().is_none() {
        return Ok(Grid::Unbounded);
    }
    let kind = kind.ok_or(start.fail(RuleFault::Grid))?;
    let across = side(&mut text)?;
    let comma = text;
    let down = match text.take(",") {
        Some(_) if kind == 's' => return Err(shape(comma, "a sphere has one side, as in :S100")),
        Some(_) if text.peek().is_some() => side(&mut text)?,
        _ => Side { star: None, shift: None, ..across },
    };
    if text.peek().is_some() {
        return Err(text.fail(RuleFault::Grid));
    }
    let size = Size { width: across.cells, height: down.cells };
    match (edges(kind, across, down)?, size.width, size.height) {
        (edges, 1.., 1..) => Ok(Grid::Bounded(size, edges)),
        (Edges::Torus | Edges::Dead, 0, 0) => Ok(Grid::Unbounded),
        (edges @ (Edges::Torus | Edges::Dead), ..) => Ok(Grid::Tube(size, edges)),
        _ => Err(shape(start, "only :T and :P can have an unbounded side")),
    }
}

fn shape(at: Text<'_>, why: &'static str) -> RuleError {
    at.fail(RuleFault::GridShape(why))
}

fn side<'a>(text: &mut Text<'a>) -> Result<Side<'a>, RuleError> {
    let number = |text: &mut Text<'a>| {
        let start = *text;
        match text.number() {
            Some(number @ ..=Size::MAX_SIDE) => Ok(number),
            Some(_) => Err(start.fail(RuleFault::GridTooLarge)),
            None => Err(start.fail(RuleFault::Grid)),
        }
    };
    let cells = if text.peek() == Some(',') { 0 } else { number(text)? };
    let at_star = *text;
    let star = text.take("*").map(|_| at_star);
    let at_sign = *text;
    let shift = match text.take("+-") {
        Some(sign) => Some((number(text)? as i64 * if sign == '-' { -1 } else { 1 }, at_sign)),
        None => None,
    };
    Ok(Side { cells, star, shift })
}

fn edges(kind: char, across: Side<'_>, down: Side<'_>) -> Result<Edges, RuleError> {
    match (across.star, down.star) {
        (Some(star), _) | (_, Some(star)) if kind != 'k' => {
            return Err(shape(star, "only a Klein bottle, :K, has a star"));
        }
        (Some(_), Some(star)) => {
            return Err(shape(star, "a Klein bottle has one star; with two twists it is :C"));
        }
        _ => {}
    }
    let shifted = [(Axis::Across, across), (Axis::Down, down)].into_iter().filter_map(|(axis, side)| {
        side.shift.filter(|&(by, _)| by != 0).map(|(by, at)| (axis, by, side.cells as i64, at))
    });
    let shift = match shifted.collect::<Vec<_>>()[..] {
        [] => None,
        [(.., at)] if across.cells == 0 || down.cells == 0 => {
            return Err(shape(at, "a grid with an unbounded side cannot be shifted"));
        }
        [(axis, by, cells, at)] => Some((axis, by % cells, cells, at)),
        [_, .., (.., at)] => return Err(shape(at, "only one side can be shifted")),
    };
    let twisted = if across.star.is_some() { Axis::Across } else { Axis::Down };
    Ok(match (kind, shift) {
        ('t', None | Some((_, 0, ..))) => Edges::Torus,
        ('t', Some((axis, by, ..))) => Edges::Shifted(axis, by),
        ('k', None) => Edges::Klein { twisted, is_shifted: false },
        // Any other shift gives the same bottle as one of these.
        ('k', Some((axis, by, cells, _))) if axis == twisted => {
            Edges::Klein { twisted, is_shifted: by != 0 && cells % 2 == 0 }
        }
        (_, Some((.., at))) => {
            return Err(shape(at, "only a torus, or the starred side of a Klein bottle, can be shifted"));
        }
        ('c', None) => Edges::Cross,
        ('s', None) => Edges::Sphere,
        (_, None) => Edges::Dead,
    })
}
