//! The neighbourhoods of the rules with a range, and what follows the `N` in their spelling.
//!
//! A shape gives each cell within the range a weight, which is 0 for one that does not count.

use crate::life::Cell;
use crate::life::rule::text::Text;
use crate::life::rule::{Lattice, RuleError, RuleFault};
use std::fmt;

const NAMES: [(char, &str); 17] = [
    ('M', "square"),
    ('N', "diamond"),
    ('C', "circle"),
    ('2', "Euclidean circle"),
    ('B', "checkerboard"),
    ('D', "aligned checkerboard"),
    ('+', "cross"),
    ('X', "saltire"),
    ('*', "star"),
    ('#', "hash"),
    ('H', "hexagon"),
    ('A', "asterisk"),
    ('3', "tripod"),
    ('G', "Gaussian"),
    ('L', "triangular"),
    ('@', "custom"),
    ('W', "weighted"),
];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Shape {
    pub letter: char,
    /// The hexadecimal digits that follow `@` or `W`.
    digits: Vec<u8>,
    /// `H` or `L` after those.
    pub suffix: Option<char>,
}

pub fn hex_digits(text: &mut Text<'_>) -> Vec<u8> {
    std::iter::from_fn(|| text.take("0123456789abcdef")?.to_digit(16).map(|digit| digit as u8)).collect()
}

impl Shape {
    pub const SQUARE: Self = Self { letter: 'M', digits: Vec::new(), suffix: None };

    /// Reads what follows the `N`.
    pub fn parse(text: &mut Text<'_>, range: i64) -> Result<Self, RuleError> {
        let letters: String = NAMES.iter().map(|(letter, _)| letter.to_ascii_lowercase()).collect();
        let unknown =
            text.fail(RuleFault::Other("N must be followed by one of M N C 2 B D + X * # H A 3 G L @ W"));
        let letter = text.take(&letters).ok_or(unknown)?.to_ascii_uppercase();
        let cells = ((2 * range + 1) * (2 * range + 1)) as usize;
        let start = *text;
        let lengths = match letter {
            '@' => [cells / 4; 2],
            'W' => [cells, 2 * cells],
            _ => return Ok(Self { letter, ..Self::SQUARE }),
        };
        let digits = hex_digits(text);
        if lengths.contains(&digits.len()) {
            Ok(Self { letter, digits, suffix: None })
        } else {
            Err(start.fail(RuleFault::Digits {
                wanted: lengths[0],
                may_double: letter == 'W',
                found: digits.len(),
            }))
        }
    }

    pub fn name(&self) -> &'static str {
        NAMES.iter().find(|(letter, _)| *letter == self.letter).map_or("", |(_, name)| name)
    }

    pub fn lattice(&self) -> Lattice {
        match self.suffix.unwrap_or(self.letter) {
            'H' | 'A' | '3' => Lattice::Hexagons,
            'L' => Lattice::Triangles,
            _ => Lattice::Squares,
        }
    }

    /// Only `G` and `W` give the cell itself any.
    pub fn weight(&self, range: i64, (dx, dy): Cell) -> i64 {
        let (across, down) = (dx.abs(), dy.abs());
        let side = 2 * range + 1;
        let place = ((dy + range) * side + dx + range) as usize;
        let counts = match self.letter {
            'G' => return (range + 1 - across) * (range + 1 - down),
            'W' => return self.listed_weight(place, (side * side) as usize),
            _ if (dx, dy) == (0, 0) => false,
            'N' => across + down <= range,
            'C' => dx * dx + dy * dy <= range * range + range,
            '2' => dx * dx + dy * dy <= range * range,
            'B' => (across + down) % 2 == 1,
            'D' => (across + down) % 2 == 0,
            '+' => dx * dy == 0,
            'X' => across == down,
            '*' => dx * dy == 0 || across == down,
            '#' => across == 1 || down == 1,
            'H' => (dx - dy).abs() <= range,
            'A' => dx * dy == 0 || dx == dy,
            '3' => {
                if dx * dy == 0 {
                    dx + dy < 0
                } else {
                    dx == dy && dx > 0
                }
            }
            'L' => down <= range && across <= 2 * range - down + i64::from(dy < 0),
            '@' => {
                let bit = place - usize::from((dy, dx) > (0, 0));
                self.digits[bit / 4] >> (3 - bit % 4) & 1 == 1
            }
            _ => true,
        };
        counts.into()
    }

    /// A weight is one digit or two, whose highest bit is the sign.
    fn listed_weight(&self, place: usize, cells: usize) -> i64 {
        let length = self.digits.len() / cells;
        let digits = &self.digits[place * length..][..length];
        let size =
            digits[1..].iter().fold(i64::from(digits[0] & 7), |size, &digit| 16 * size + i64::from(digit));
        if digits[0] < 8 { size } else { -size }
    }
}

/// Without the suffix, which comes after any values of the states.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "N{}", self.letter)?;
        self.digits.iter().try_for_each(|digit| write!(f, "{digit:X}"))
    }
}
