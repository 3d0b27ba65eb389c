//! Seeded random fills. `soup.wgsl` computes the same cells.
//!
//! A cell depends only on its place, the density and the seed. So a soup is the same on every engine and
//! machine, and any part of it can be made alone.

use super::hash::{mix, place_key};
use super::{Cell, Pattern, Rect, TILE, Tile};

/// A random fill of the whole plane: each cell depends only on its place, the density and the seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soup {
    /// The chance of life, out of `2^DENSITY_BITS`.
    pub level: u32,
    pub keys: [u32; 2],
    /// What the keys were made from.
    pub seed: u64,
}

const GOLDEN: u32 = 0x9e37_79b9;

impl Soup {
    pub const DENSITY_BITS: u32 = 24;
    pub const EMPTY: Self = Self { level: 0, keys: [0; 2], seed: 0 };

    /// `None` unless `density` is from 0 to 1.
    pub fn new(density: f64, seed: u64) -> Option<Self> {
        (0.0..=1.0).contains(&density).then(|| Self {
            level: (density * f64::from(1 << Self::DENSITY_BITS)).round() as u32,
            keys: place_key(seed as i64, (seed >> 32) as i64, [GOLDEN, !GOLDEN]),
            seed,
        })
    }

    /// The soup that speeds are measured on: a density of 0.5, and seed 1.
    pub fn half_full() -> Self {
        Self::new(0.5, 1).unwrap_or(Self::EMPTY)
    }

    pub fn density(self) -> f64 {
        f64::from(self.level) / f64::from(1 << Self::DENSITY_BITS)
    }

    /// The density for a person: "35%".
    pub fn percentage(self) -> String {
        format!("{}%", (1e6 * self.density()).round() / 1e4)
    }

    /// The shortest decimal that gives this very soup again.
    pub fn density_text(self) -> String {
        let is_same = |text: &String| {
            text.parse()
                .ok()
                .and_then(|density| Self::new(density, 0))
                .is_some_and(|soup| soup.level == self.level)
        };
        let mut texts = (0..10).map(|decimals| format!("{:.decimals$}", self.density()));
        texts.find(is_same).unwrap_or_else(|| self.density().to_string())
    }

    /// The runs of 32 cells at some places, each a word column and a row. Each step is taken for
    /// all of them at once, so that it compiles to vector instructions.
    ///
    /// Each binary digit of the density, lowest first, ORs or ANDs in a fair random word. That
    /// moves every cell's chance halfway to 1 or to 0, so half-full costs a single draw.
    #[inline(always)]
    pub fn words<const N: usize>(self, place: impl Fn(i64) -> (i64, i64)) -> [u32; N] {
        if self.level >> Self::DENSITY_BITS != 0 {
            return [u32::MAX; N];
        }
        let mut cells = [0; N];
        let mut first = [0; N];
        let mut second = [0; N];
        for index in 0..N {
            let (column, y) = place(index as i64);
            [first[index], second[index]] = place_key(column, y, self.keys);
        }
        for digit in self.level.trailing_zeros()..Self::DENSITY_BITS {
            for (index, cells) in cells.iter_mut().enumerate() {
                let draw = mix(mix(first[index].wrapping_add(digit.wrapping_mul(GOLDEN))) ^ second[index]);
                *cells = if self.level >> digit & 1 != 0 { *cells | draw } else { *cells & draw };
            }
        }
        cells
    }

    /// The state of a cell that is not empty, where any of so many will do.
    pub fn state_at(self, (x, y): Cell, states: u16) -> u8 {
        let [draw, _] = place_key(x, y, [self.keys[1], self.keys[0]]);
        1 + ((u64::from(draw) * u64::from(states - 1)) >> 32) as u8
    }

    /// An area of cells that are as often empty as not, and otherwise in any of so many states. It is for checks and timings.
    pub fn of_states(area: Rect, states: u16, seed: u64) -> Pattern {
        let mut rng = fastrand::Rng::with_seed(seed);
        area.cells().map(|cell| (cell, u8::from(rng.bool()) * rng.u16(1..states) as u8)).collect()
    }

    /// The soup's cells in `area`.
    pub fn pattern(self, area: Rect) -> Pattern {
        let mut pattern = Pattern::default();
        for (column, row) in area.in_blocks(TILE, TILE).cells() {
            let tile: Tile = self.words(|line| (column, row * TILE + line));
            pattern.add_tile(0, (column * TILE, row * TILE), &tile, area);
        }
        pattern
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AREA: Rect = Rect::new(-500, -500, 1000, 1000);

    fn soup(density: f64, seed: u64) -> Pattern {
        Soup::new(density, seed).unwrap().pattern(AREA)
    }

    #[test]
    fn the_density_is_met_within_five_standard_deviations() {
        for density in [0.0, 0.0001, 0.1, 0.37, 0.5, 0.9, 1.0] {
            let error = soup(density, 7).population() as f64 - density * 1e6;
            assert!(error.abs() <= 5.0 * (1e6 * density * (1.0 - density)).sqrt(), "{density}: {error}");
        }
    }

    #[test]
    fn neighbouring_seeds_and_cells_are_unrelated() {
        let base = soup(0.5, 1);
        let moved = |by| base.clone().shifted(by).within(AREA);
        for other in [soup(0.5, 2), soup(0.5, 1 + (1 << 32)), moved((0, 1)), moved((1, 0)), moved((32, 0))] {
            let differing = other.difference(&base).population();
            assert!(differing.abs_diff(500_000) < 2500, "{differing}");
        }
    }

    #[test]
    fn densities_outside_zero_to_one_are_refused() {
        for density in [-0.1, 1.1, f64::NAN] {
            assert_eq!(Soup::new(density, 0), None);
        }
    }
}
