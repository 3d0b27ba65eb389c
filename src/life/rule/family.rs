//! `Rule`: a family of rules behind one face.
//!
//! A rule answers for its states, its reach, its symmetry and its spelling, whatever its family. Only
//! what steps cells asks for the `Family`, so a new one fails to compile exactly where a kernel is missing.

use super::{Around, NearestRule, Neighbourhood, counts, map, words};
use crate::life::Cell;
use std::fmt;

/// A family that is too large to copy keeps its data behind an `Arc`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Family {
    Nearest(NearestRule),
}

/// Clones are cheap.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule(Family);

impl Rule {
    pub const LIFE: Self = Self(Family::Nearest(NearestRule::LIFE));

    /// For the kernels and the reference.
    pub const fn family(&self) -> &Family {
        &self.0
    }

    /// From 2 to 256, the dead state included.
    pub const fn states(&self) -> u16 {
        let Family::Nearest(rule) = &self.0;
        rule.states()
    }

    /// What a state is called.
    pub fn state_name(&self, state: u8) -> &'static str {
        match (&self.0, state) {
            (Family::Nearest(_), 0) => "dead",
            (Family::Nearest(_), 1) => "alive",
            (Family::Nearest(_), _) => "dying",
        }
    }

    /// The bit planes that a board needs: one for being occupied, and the rest for the state less one.
    pub const fn planes(&self) -> usize {
        let Family::Nearest(rule) = &self.0;
        rule.planes()
    }

    /// How many cells away a cell can have an effect in one generation.
    pub const fn reach(&self) -> u32 {
        match self.0 {
            Family::Nearest(_) => 1,
        }
    }

    /// Whether empty space comes alive and dies again in turn.
    pub const fn strobes(&self) -> bool {
        let Family::Nearest(rule) = &self.0;
        rule.strobes()
    }

    /// Whether its cells are hexagons, kept in rows that each start half a cell left of the one above.
    pub fn is_hexagonal(&self) -> bool {
        let Family::Nearest(rule) = &self.0;
        rule.neighbourhood() == Neighbourhood::Hexagonal
    }

    /// Whether it is the same when the plane is turned or mirrored like this.
    pub fn is_unchanged_by(&self, to: impl Fn(Cell) -> Cell) -> bool {
        let Family::Nearest(rule) = &self.0;
        rule.table().is_unchanged_by(to)
    }

    /// Whether it treats all eight orientations of a pattern alike.
    pub fn is_isotropic(&self) -> bool {
        self.is_unchanged_by(|(x, y)| (-y, x)) && self.is_unchanged_by(|(x, y)| (-x, y))
    }

    /// The bits of the cells that count as neighbours.
    pub const fn neighbours(&self) -> Around {
        let Family::Nearest(rule) = &self.0;
        rule.neighbourhood().bits()
    }

    /// Whether a cell with no live neighbour comes to life.
    pub const fn has_birth_from_nothing(&self) -> bool {
        let Family::Nearest(rule) = &self.0;
        rule.table().lives(0)
    }

    /// What it does, in a few sentences.
    pub fn in_words(&self) -> String {
        let Family::Nearest(rule) = &self.0;
        words::explain(rule)
    }

    /// What kind of rule it is, for a person.
    pub fn description(&self) -> String {
        let Family::Nearest(rule) = &self.0;
        rule.description()
    }
}

impl From<NearestRule> for Rule {
    fn from(rule: NearestRule) -> Self {
        Self(Family::Nearest(rule))
    }
}

/// The canonical spelling, which is Golly's.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Family::Nearest(rule) if rule.is_map => f.write_str(&map::spell(rule)),
            Family::Nearest(rule) => f.write_str(&counts::spell(rule)),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}
