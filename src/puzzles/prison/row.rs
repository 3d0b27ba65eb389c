//! Prison cells after N days.
//!
//! Each day an inner cell becomes occupied if its two neighbours were equal, and vacant
//! otherwise. The two end cells become vacant.

use crate::base::{Cancelled, Progress};
use dashu_int::UBig;
use dashu_int::ops::BitTest;
use std::fmt;
use std::str::FromStr;

/// The widest row.
pub const MAX_CELLS: usize = 1_000_000;

/// The search for a cycle gives up after this many days, or this many cell-days.
const MOST_DAYS_SEARCHED: u64 = 1 << 20;
const MOST_CELL_DAYS_SEARCHED: u64 = 1 << 30;

/// A row of cells, at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub(super) width: usize,
    /// The first cell is the highest of `width` bits.
    pub(super) bits: UBig,
}

/// Why a row was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RowError {
    #[error("the row has no cells; write it like 01011001")]
    Empty,
    #[error("character {position} is {found:?}, but a cell is 0 or 1")]
    NotACell { position: usize, found: char },
    #[error("the row is past the limit of 1,000,000 cells")]
    TooWide,
}

/// The days repeat from day `lead_in` on, every `period` days.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub lead_in: u64,
    pub period: u64,
}

impl Cycle {
    /// The first day that looks like `day`.
    pub fn first_day_like(self, day: &UBig) -> u64 {
        match u64::try_from(day) {
            Ok(day) if day < self.lead_in => day,
            _ => self.lead_in + (day - self.lead_in) % self.period,
        }
    }
}

/// A row after some days, and its cycle if one was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub row: Row,
    pub cycle: Option<Cycle>,
}

impl Row {
    pub fn width(&self) -> usize {
        self.width
    }

    /// Whether each cell is occupied, from the left.
    pub fn cells(&self) -> impl Iterator<Item = bool> {
        (0..self.width).rev().map(|bit| self.bits.bit(bit))
    }

    pub fn is_occupied(&self, index: usize) -> bool {
        self.bits.bit(self.width - 1 - index)
    }

    /// The row as a binary number, if it is narrow enough.
    pub fn number(&self) -> Option<usize> {
        usize::try_from(&self.bits).ok()
    }

    /// The same row with cell `index` toggled.
    pub fn toggled(&self, index: usize) -> Self {
        Self { width: self.width, bits: &self.bits ^ (UBig::ONE << (self.width - 1 - index)) }
    }

    /// The row after `days`, skipping whole cycles. Where the cycle is too long to find, it leaps.
    pub fn after(&self, days: &UBig, progress: &Progress) -> Result<Outcome, Cancelled> {
        let cycle = self.cycle();
        let row = match cycle {
            Some(cycle) => self.walk(cycle.first_day_like(days)),
            None => self.leap(days, progress)?,
        };
        Ok(Outcome { row, cycle })
    }

    /// The most days for which a cycle is sought. One that ends within a third of them is always found.
    pub fn days_searched(&self) -> u64 {
        MOST_DAYS_SEARCHED.min(MOST_CELL_DAYS_SEARCHED / self.width as u64)
    }

    /// The cells that can be occupied after the first day.
    pub(super) fn inner(&self) -> UBig {
        ones(self.width.saturating_sub(2)) << 1
    }

    /// The bits of today and of every later day.
    pub(super) fn days(&self) -> impl Iterator<Item = UBig> + use<> {
        let inner = self.inner();
        std::iter::successors(Some(self.bits.clone()), move |bits| {
            Some((((bits << 1) ^ (bits >> 1)) & &inner) ^ &inner)
        })
    }

    /// The row after `days`, one day at a time.
    pub fn walk(&self, days: u64) -> Self {
        let bits = self.days().nth(days as usize).unwrap_or_default();
        Self { width: self.width, bits }
    }

    /// Brent's search, which keeps two rows however long the cycle is.
    pub(super) fn cycle(&self) -> Option<Cycle> {
        let mut marked_day = 0;
        let mut marked = self.bits.clone();
        for (day, bits) in (0..=self.days_searched()).zip(self.days()).skip(1) {
            if bits == marked {
                let period = day - marked_day;
                let ahead = self.days().skip(period as usize);
                let lead_in = self.days().zip(ahead).take_while(|(early, late)| early != late).count() as u64;
                return Some(Cycle { lead_in, period });
            }
            if day.is_power_of_two() {
                marked_day = day;
                marked = bits;
            }
        }
        None
    }

    /// The row after `days`, in time proportional to the width and the number of digits.
    ///
    /// After the first day the ends stay vacant and a day is `x -> Ax + c` over GF(2). Joined to
    /// its mirror image the row is a ring, on which `A^(2^k)` is the sum of two rotations by `2^k`.
    pub fn leap(&self, days: &UBig, progress: &Progress) -> Result<Self, Cancelled> {
        if days.is_zero() || self.width < 3 {
            return Ok(self.walk(u64::from(!days.is_zero())));
        }
        let length = 2 * (self.width - 1);
        let whole = ones(length);
        let ring = |half: &UBig| {
            let mut ring = half.clone();
            (1..self.width - 1).filter(|&bit| half.bit(bit)).for_each(|bit| ring.set_bit(length - bit));
            ring
        };
        let rotated = |ring: &UBig, by: usize| ((ring << by) & &whole) | (ring >> (length - by));
        let power = |ring: &UBig, by: usize| rotated(ring, by) ^ rotated(ring, length - by);

        let left = days - 1u8;
        let mut cells = ring(&self.walk(1).bits);
        let mut constant = ring(&self.inner());
        let mut stride = 1;
        for digit in 0..left.bit_len() {
            progress.report_and_check(digit as u64, left.bit_len() as u64)?;
            if left.bit(digit) {
                cells = power(&cells, stride) ^ &constant;
            }
            constant ^= power(&constant, stride);
            stride = 2 * stride % length;
        }
        Ok(Self { width: self.width, bits: cells & self.inner() })
    }
}

fn ones(count: usize) -> UBig {
    (UBig::ONE << count) - 1u8
}

/// Reads `01011001`, `0 1 0 1` or `[0,1,0,1]`, alone or as a program declares it: `cells = [0,1,0,1]`.
impl FromStr for Row {
    type Err = RowError;

    fn from_str(text: &str) -> Result<Self, RowError> {
        let mut digits = String::new();
        let is_declaration = |name: &&str| {
            name.trim_start_matches(['\u{feff}', ' ', '"', '{']).starts_with(char::is_alphabetic)
                && !name.contains(',')
        };
        let declaration = text.find(['=', ':']).map(|at| &text[..=at]).filter(is_declaration);
        let declared = declaration.map_or(0, |name| name.chars().count());
        for (position, found) in (1..).zip(text.chars()).skip(declared) {
            match found {
                '0' | '1' if digits.len() == MAX_CELLS => return Err(RowError::TooWide),
                '0' | '1' => digits.push(found),
                ',' | ';' | '[' | ']' | '{' | '}' | '(' | ')' | '"' | '\'' | '\u{feff}' => {}
                _ if found.is_whitespace() => {}
                _ => return Err(RowError::NotACell { position, found }),
            }
        }
        let bits = UBig::from_str_radix(&digits, 2).map_err(|_| RowError::Empty)?;
        Ok(Self { width: digits.len(), bits })
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cells().map(|occupied| if occupied { '1' } else { '0' }).collect::<String>())
    }
}
