//! Some cells in machine coordinates, and what to do with them.
//!
//! This is the form in which the dense engines and the reference take a change. Above them it is a
//! `Change`.

use super::{Cell, Paint, Pattern, Rect};

/// Cells, and what to do with them. Those outside the board are ignored. The board's rule must
/// have all of their states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub cells: Pattern,
    pub paint: Paint,
}

impl Edit {
    /// The part that is in `area` of a straight stroke with no gaps, both ends included, made with a
    /// round brush this many cells wide. In state 0 it erases.
    pub fn stroke(from: Cell, to: Cell, width: i64, state: u8, area: Rect) -> Self {
        let steps = i128::from((to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1));
        let along = |start: i64, end: i64, step: i128| {
            start + (2 * i128::from(end - start) * step + steps).div_euclid(2 * steps) as i64
        };
        let row_of_brush = |row: i64| {
            let inset = (0..width)
                .take_while(|x| (2 * x + 1 - width).pow(2) + (2 * row + 1 - width).pow(2) > width * width)
                .count() as i64;
            Rect::new(inset - width / 2, row - width / 2, width - 2 * inset, 1)
        };
        let brush: Vec<Rect> = (0..width).map(row_of_brush).collect();
        // A wide brush covers the way between dabs that are a fraction of it apart.
        let dabs = (0..steps).step_by(1 + width as usize / 8).chain([steps]);
        let dabs = dabs.map(|step| (along(from.0, to.0, step), along(from.1, to.1, step)));
        Self::of_areas(dabs.flat_map(|dab| brush.iter().map(move |row| row.shifted(dab))), state, area)
    }

    /// The same of a rectangle's outline.
    pub fn outline(whole: Rect, state: u8, area: Rect) -> Self {
        let sides = [
            Rect { bottom: whole.top + 1, ..whole },
            Rect { top: whole.bottom - 1, ..whole },
            Rect { right: whole.left + 1, ..whole },
            Rect { left: whole.right - 1, ..whole },
        ];
        Self::of_areas(sides.into_iter(), state, area)
    }

    fn of_areas(parts: impl Iterator<Item = Rect>, state: u8, area: Rect) -> Self {
        let cells = Pattern::solid(parts.filter_map(|part| part.intersection(area)), state.max(1));
        Self { cells, paint: if state == 0 { Paint::Clear } else { Paint::Set } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_joins_its_ends_without_gaps() {
        let area = Rect::new(-9, -9, 20, 20);
        let wanted = [(2, 1), (1, 1), (0, 0), (-1, 0), (-2, -1), (-3, -1)];
        assert_eq!(Edit::stroke((2, 1), (-3, -1), 1, 1, area).cells, wanted.into_iter().collect());
        assert_eq!(Edit::stroke((7, 7), (7, 7), 1, 3, area).cells, [((7, 7), 3)].into_iter().collect());
        assert_eq!(Edit::stroke((-3, 0), (3, 0), 5, 1, area).cells.population(), 21 + 6 * 5);
        assert_eq!(Edit::outline(Rect::new(8, 0, 5, 4), 1, area).cells.population(), 8);
    }
}
