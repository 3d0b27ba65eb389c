//! Soups with a symmetry, which an isotropic rule preserves.
//!
//! One part is filled with a plain soup and copied to the others, so such a soup is always made on the
//! host.

use super::pattern::planes_of;
use super::tree::MOST_PLANES;
use super::{Cell, Paint, Pattern, Placement, Rect, Region, Soup, TILE, Tile, Transform};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    None,
    Mirror,
    TwoMirrors,
    HalfTurn,
    QuarterTurn,
    Kaleidoscope,
}

/// Where a step to the right and a step down lead, in each way of laying a square on itself.
pub const ORIENTATIONS: [(Cell, Cell); 8] = [
    ((1, 0), (0, 1)),
    ((-1, 0), (0, -1)),
    ((-1, 0), (0, 1)),
    ((1, 0), (0, -1)),
    ((0, 1), (-1, 0)),
    ((0, -1), (1, 0)),
    ((0, 1), (1, 0)),
    ((0, -1), (-1, 0)),
];

impl Symmetry {
    pub const ALL: [(Self, &str); 6] = [
        (Self::None, "None"),
        (Self::Mirror, "One mirror (D2)"),
        (Self::TwoMirrors, "Two mirrors (D4)"),
        (Self::HalfTurn, "Half turn (C2)"),
        (Self::QuarterTurn, "Quarter turn (C4)"),
        (Self::Kaleidoscope, "Kaleidoscope (D8)"),
    ];

    /// The most cells of a soup with a symmetry or with states. Unlike a plain one, it is made on the host.
    pub const MOST_CELLS: u128 = 1 << 30;

    /// As the command line spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Mirror => "D2",
            Self::TwoMirrors => "D4",
            Self::HalfTurn => "C2",
            Self::QuarterTurn => "C4",
            Self::Kaleidoscope => "D8",
        }
    }

    fn orientations(self) -> &'static [usize] {
        match self {
            Self::None => &[0],
            Self::Mirror => &[0, 2],
            Self::TwoMirrors => &[0, 1, 2, 3],
            Self::HalfTurn => &[0, 1],
            Self::QuarterTurn => &[0, 1, 4, 5],
            Self::Kaleidoscope => &[0, 1, 2, 3, 4, 5, 6, 7],
        }
    }

    /// What takes a cell to each of its other images, about the middle of `frame`, or of the square in that.
    pub fn images(self, frame: &Region) -> Vec<Transform> {
        let frame = self.frame_within(frame);
        let image = |&index: &usize| {
            let (across, down) = ORIENTATIONS[index];
            Transform::onto(&frame, across, down, &frame.corner())
        };
        self.orientations()[1..].iter().map(image).collect()
    }

    /// The largest region in the middle of another that this symmetry lays on itself.
    pub fn frame_within(self, region: &Region) -> Region {
        if !matches!(self, Self::QuarterTurn | Self::Kaleidoscope) {
            return region.clone();
        }
        let side = region.width().min(region.height());
        let left = &region.left + (region.width() - &side) / 2u8;
        let top = &region.top + (region.height() - &side) / 2u8;
        Region { right: &left + &side, bottom: &top + side, left, top }
    }

    /// A soup in `area`, or in the square in its middle if the symmetry turns by a quarter. Its cells
    /// are spread evenly over the states from 1 up, of so many `states`.
    pub fn soup(self, soup: Soup, area: Rect, states: u16) -> Pattern {
        let area = self.frame_within(&area.into()).to_rect().unwrap_or(area);
        let share = |side: i64, is_halved: bool| if is_halved { (side + 1) / 2 } else { side };
        let copies = self.orientations().len();
        let mut seed = soup.pattern(Rect::new(
            area.left,
            area.top,
            share(area.width(), copies > 1),
            share(area.height(), copies > 2),
        ));
        if self == Self::Kaleidoscope {
            let above_diagonal = |((x, y), tile): (Cell, &Tile)| {
                let skipped =
                    |row: usize| ((y + row as i64 - area.top) - (x - area.left)).clamp(0, TILE) as u32;
                (
                    0,
                    (x, y),
                    Box::new(std::array::from_fn(|row| tile[row] & u32::MAX.unbounded_shl(skipped(row)))),
                )
            };
            seed = Pattern::of_tiles(seed.tiles().map(above_diagonal));
        }
        let place = |&index: &usize| {
            let (across, down) = ORIENTATIONS[index];
            Placement::onto(area, across, down, (area.left, area.top))
        };
        let placements: Vec<Placement> = self.orientations().iter().map(place).collect();
        let mut cells = Pattern::default();
        placements.iter().for_each(|&placement| cells.paint(&seed.clone().placed(placement), Paint::Set));
        if states == 2 {
            return cells;
        }
        let first_copy =
            |cell| placements.iter().fold(cell, |first, placement| placement.cell(cell).min(first));
        with_states(&cells, |cell| soup.state_at(first_copy(cell), states))
    }
}

fn with_states(cells: &Pattern, state_at: impl Fn(Cell) -> u8) -> Pattern {
    Pattern::of_tiles(cells.tiles().flat_map(|((left, top), tile)| {
        let mut planes = [Tile::default(); MOST_PLANES];
        for (row, mut bits) in tile.iter().copied().enumerate() {
            while bits != 0 {
                let column = bits.trailing_zeros();
                let state = state_at((left + i64::from(column), top + row as i64));
                planes_of(state).for_each(|plane| planes[plane][row] |= 1 << column);
                bits &= bits - 1;
            }
        }
        planes.into_iter().enumerate().map(move |(plane, tile)| (plane, (left, top), Box::new(tile)))
    }))
}

impl FromStr for Symmetry {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let all = Self::ALL.map(|(symmetry, _)| symmetry);
        let found = all.into_iter().find(|symmetry| symmetry.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| format!("expected one of {}", all.map(Self::name).join(", ")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_soup_has_its_own_symmetries_and_no_others_and_keeps_its_density() {
        for ((symmetry, _), (side, states)) in Symmetry::ALL
            .into_iter()
            .flat_map(|symmetry| [(200, 2), (201, 2), (201, 5)].map(|form| (symmetry, form)))
        {
            let area = Rect::new(-77, 13, side, side);
            let cells = symmetry.soup(Soup::new(0.3, 5).unwrap(), area, states);
            let share = |state| {
                cells.states().filter(|&(_, its)| its == state).count() as f64 / cells.population() as f64
            };
            assert!((1..states).all(|state| (share(state as u8) - 1.0 / f64::from(states - 1)).abs() < 0.05));
            let is_kept = |&index: &usize| {
                let (across, down) = ORIENTATIONS[index];
                cells.clone().placed(Placement::onto(area, across, down, (area.left, area.top))) == cells
            };
            assert_eq!((0..8).filter(is_kept).collect::<Vec<_>>(), symmetry.orientations());
            assert!(
                (0.27..0.33).contains(&(cells.population() as f64 / (side * side) as f64)),
                "{symmetry:?}"
            );
        }
    }
}
