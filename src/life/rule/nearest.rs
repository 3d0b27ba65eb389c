//! The family of rules on the nearest neighbours: which of the 512 neighbourhoods lead to life, and
//! how many states a cell has.
//!
//! Life-like, isotropic, hexagonal, von Neumann, MAP and Generations rules are all this one table.
//! `counts` and `map` read and spell it, and the kernels are compiled from it.

use crate::life::Cell;

/// A cell and the eight around it, one bit each: NW, N, NE, W, the cell, E, SW, S and SE, from the
/// highest bit down.
pub type Around = u16;

/// The cell's own bit.
pub const CENTRE: Around = 1 << 4;
/// A neighbourhood that is all alive.
pub const CROWD: Around = 511;

/// The bit of the cell at this offset from the centre.
pub const fn bit_at((dx, dy): Cell) -> Around {
    1 << (4 - 3 * dy - dx)
}

/// The same cells, each moved to another offset.
pub fn rearranged(around: Around, to: impl Fn(Cell) -> Cell) -> Around {
    let offsets = (0..9).map(|index| (index % 3 - 1, index / 3 - 1));
    offsets.filter(|&offset| around & bit_at(offset) != 0).map(|offset| bit_at(to(offset))).sum()
}

/// The neighbourhoods whose centre is alive in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table([u64; 8]);

impl Table {
    pub fn from_fn(lives: impl Fn(Around) -> bool) -> Self {
        let mut words = [0; 8];
        for around in (0..=CROWD).filter(|&around| lives(around)) {
            words[usize::from(around / 64)] |= 1 << (around % 64);
        }
        Self(words)
    }

    /// The table that only counts the eight neighbours. Each set of counts is a bit mask.
    pub const fn totalistic([birth, survival]: [u16; 2]) -> Self {
        let mut words = [0; 8];
        let mut around = 0;
        while around <= CROWD {
            let counts = if around & CENTRE == 0 { birth } else { survival };
            words[around as usize / 64] |=
                ((counts >> (around & !CENTRE).count_ones() & 1) as u64) << (around % 64);
            around += 1;
        }
        Self(words)
    }

    pub const fn lives(&self, around: Around) -> bool {
        self.0[around as usize / 64] >> (around % 64) & 1 != 0
    }

    /// The counts of birth and of survival, if nothing else matters.
    pub fn counts(&self) -> Option<[u16; 2]> {
        let with = |count: u16| {
            let low = (1 << count) - 1;
            (low & 15) | (low >> 4 << 5)
        };
        let counts = [0, CENTRE]
            .map(|own| (0..=8).map(|count| u16::from(self.lives(with(count) | own)) << count).sum());
        (Self::totalistic(counts) == *self).then_some(counts)
    }

    /// Whether it is the same when the neighbours are rearranged like this.
    pub fn is_unchanged_by(&self, to: impl Fn(Cell) -> Cell) -> bool {
        (0..=CROWD).all(|around| self.lives(around) == self.lives(rearranged(around, &to)))
    }
}

/// The cells that a rule looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighbourhood {
    Moore,
    /// Moore's without NE and SW.
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    pub const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    /// The neighbours' bits.
    pub const fn bits(self) -> Around {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }
}

/// A rule on the nearest neighbours. Only state 1 counts as alive. With more than two states, a
/// cell that dies goes through the higher ones in turn, and cannot be born until it is back at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NearestRule {
    pub(super) table: Table,
    pub(super) states: u16,
    pub(super) neighbourhood: Neighbourhood,
    pub(super) spelling: Spelling,
}

/// A rule is written as it was read, even if counts would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Spelling {
    Counts,
    Map,
    Wolfram(u8),
}

impl NearestRule {
    pub const MOST_STATES: u16 = 256;
    pub const LIFE: Self = Self::totalistic([1 << 3, 1 << 2 | 1 << 3]);

    /// The two-state rule with these counts of birth and of survival.
    pub const fn totalistic(counts: [u16; 2]) -> Self {
        Self {
            table: Table::totalistic(counts),
            states: 2,
            neighbourhood: Neighbourhood::Moore,
            spelling: Spelling::Counts,
        }
    }

    /// The rule as it is written.
    pub const fn table(&self) -> &Table {
        &self.table
    }

    /// From 2 to 256, the dead state included.
    pub const fn states(&self) -> u16 {
        self.states
    }

    pub const fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// The bits of the neighbours that it asks about.
    pub const fn asked(&self) -> Around {
        if matches!(self.spelling, Spelling::Wolfram(_)) { 0b111_000_000 } else { self.neighbourhood.bits() }
    }

    pub(super) const fn can_have_marks(&self) -> bool {
        self.states == 2 && !self.table.lives(0) && !matches!(self.spelling, Spelling::Wolfram(_))
    }

    /// The bit planes that a board needs: one for being occupied, and the rest for the age.
    pub const fn planes(&self) -> usize {
        1 + (u16::BITS - self.last_age().leading_zeros()) as usize
    }

    /// The age, which is the state less one, after which a cell is empty again.
    pub const fn last_age(&self) -> u16 {
        self.states - 2
    }

    /// Whether empty space comes alive and dies again in turn.
    pub const fn strobes(&self) -> bool {
        self.table.lives(0) && !self.table.lives(CROWD)
    }

    /// The table for cells as they are stored, from an even or an odd generation.
    ///
    /// As in Golly, what is stored is the difference from empty space, so that empty space stays
    /// empty under B0 too.
    pub fn stored_table(&self, is_odd: bool) -> Table {
        let table = self.table;
        match (table.lives(0), table.lives(CROWD), is_odd) {
            (false, ..) => table,
            (true, true, _) => Table::from_fn(|around| !table.lives(around ^ CROWD)),
            (true, false, false) => Table::from_fn(|around| !table.lives(around)),
            (true, false, true) => Table::from_fn(|around| table.lives(around ^ CROWD)),
        }
    }

    /// What kind of rule it is, for a person.
    pub fn description(&self) -> String {
        let kind = match self.neighbourhood {
            Neighbourhood::Hexagonal => "hexagonal",
            Neighbourhood::VonNeumann => "von Neumann",
            Neighbourhood::Moore if self.spelling == Spelling::Map => "MAP",
            Neighbourhood::Moore if self.spelling != Spelling::Counts => "one-dimensional",
            Neighbourhood::Moore if self.table.counts().is_some() => "Life-like",
            Neighbourhood::Moore => "isotropic",
        };
        match self.states {
            2 if self.table.lives(0) => format!("{kind}, with B0"),
            2 => kind.to_owned(),
            states if kind == "Life-like" => format!("Generations, {states} states"),
            states => format!("{kind}, {states} states"),
        }
    }
}
