//! The family of rules that add marked states to one of two: History, Super and Investigator.
//!
//! A cell's next state follows from its own, from what the base rule says of it, and from which states are beside
//! it. Those are a set, with a bit for each.

use super::lookup::{Block, Lookup, place_of};
use super::{Around, CENTRE, NearestRule, bit_at};
use crate::life::{Cell, Rect};
use std::sync::{Arc, OnceLock};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marks {
    History,
    Super,
    Investigator,
}

type StateSet = u32;

fn set_of(states: &[u8]) -> StateSet {
    states.iter().map(|state| 1 << state).sum()
}

const ODD: StateSet = 0xaaaa_aaaa;
/// The live states of Super that leave no trail, from 13 on.
const TRACELESS: StateSet = ODD >> 12 << 12;

/// Each state's name and colour. History has the first seven.
const SUPER: [(&str, u32); 26] = [
    ("dead", 0x000000),
    ("alive", 0x00ff00),
    ("history", 0x0000a0),
    ("marked, alive", 0xffd8ff),
    ("marked, dead", 0xff0000),
    ("alive from the start", 0xffff00),
    ("wall", 0x606060),
    ("second mark, alive", 0xff69b4),
    ("second mark, dead", 0x800080),
    ("second trail, alive", 0x00bfff),
    ("second trail", 0x004080),
    ("third trail, alive", 0x40e0d0),
    ("third trail", 0x008040),
    ("alive without a trail", 0xffffff),
    ("label that goes at once", 0xff6347),
    ("alive without a trail, salmon", 0xfa8072),
    ("label that goes when touched", 0xdb7093),
    ("alive without a trail, orange", 0xffa500),
    ("label, first phase", 0xf5deb3),
    ("alive without a trail, cyan", 0x00ffff),
    ("label, second phase", 0xc0c0c0),
    ("alive without a trail, olive", 0xc0c080),
    ("label, third phase", 0xffb6c1),
    ("alive without a trail, mint", 0x00ff7f),
    ("label that flashes when touched", 0x4050ff),
    ("alive without a trail, lilac", 0xff80ff),
];

const INVESTIGATOR: [(&str, u32); 21] = [
    ("dead", 0x000000),
    ("alive", 0x00ec5b),
    ("kills, and counts as alive", 0x00c0fe),
    ("kills", 0xfe0000),
    ("counts as alive", 0xfefefe),
    ("counts as dead", 0x4b4b4b),
    ("kills, and blinks: on", 0xef29fe),
    ("kills, and blinks: off", 0x5f0064),
    ("gives birth, and counts as alive", 0xfedc00),
    ("gives birth", 0x7d6400),
    ("blinks: on", 0xdbc8ff),
    ("blinks: off", 0x504090),
    ("gives birth, and blinks: on", 0xff8c28),
    ("gives birth, and blinks: off", 0x8a4410),
    ("kills and gives birth", 0x008c8c),
    ("counts as alive beside life", 0xb4d2b4),
    ("kills, and counts as alive beside life", 0x5a8cc8),
    ("counts as alive for the dead", 0xc8ff64),
    ("counts as alive for the living", 0x3c783c),
    ("counts as alive for the dead, and swaps", 0xffaac8),
    ("counts as alive for the living, and swaps", 0xa04664),
];

impl Marks {
    pub const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    /// What follows the base rule in its spelling.
    pub const fn name(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    pub const fn about(self) -> &'static str {
        match self {
            Self::History => {
                "Cells that have lived stay blue, marks keep their place, and a wall kills what touches it."
            }
            Self::Super => {
                "Odd states are alive. There are three trails, two marks, labels, walls and live cells of many colours."
            }
            Self::Investigator => {
                "States above 1 never go, and kill, give birth or count as alive for their neighbours."
            }
        }
    }

    pub fn states(self) -> u16 {
        self.legend().len() as u16
    }

    fn legend(self) -> &'static [(&'static str, u32)] {
        match self {
            Self::History => &SUPER[..7],
            Self::Super => &SUPER,
            Self::Investigator => &INVESTIGATOR,
        }
    }

    pub fn name_and_colour(self, state: u8) -> Option<(&'static str, [u8; 3])> {
        let &(name, colour) = self.legend().get(usize::from(state))?;
        let [_, colour @ ..] =
            if (self, state) == (Self::History, 3) { 0xd8ffd8 } else { colour }.to_be_bytes();
        Some((name, colour))
    }

    /// Whether the base rule takes a cell for alive, when it decides on one in state `own`.
    fn counts(self, state: u8, own: u8) -> bool {
        match (self, state) {
            (Self::Investigator, 17 | 19) => own == 0,
            (Self::Investigator, 18 | 20) => own == 1,
            (Self::Investigator, _) => matches!(state, 1 | 2 | 4 | 6 | 8 | 10 | 12 | 15 | 16),
            _ => state % 2 == 1,
        }
    }

    fn next(self, own: u8, lives: bool, beside: StateSet) -> u8 {
        let is_beside = |states: &[u8]| beside & set_of(states) != 0;
        match self {
            Self::History | Self::Super => {
                match (own % 2 == 1, lives) {
                    _ if is_beside(&[6]) && (own % 2 == 1 || own == 8 || own >= 13) => {
                        if own == 7 || own == 8 { 0 } else { died(own) }
                    }
                    (true, true) => own,
                    (true, false) => died(own),
                    (false, true) => born(own, if self == Self::Super { beside & ODD } else { 0 }),
                    (false, false) => relabelled(own, beside),
                }
            }
            Self::Investigator => match own {
                6 | 7 | 10..=13 => own ^ 1,
                19 | 20 => 39 - own,
                2.. => own,
                1 => (lives && !is_beside(&[2, 3, 6, 7, 14, 16])).into(),
                0 if is_beside(&[8, 9, 12, 13, 14]) => 1,
                0 => (lives && (is_beside(&[1]) || !is_beside(&[15, 16]))).into(),
            },
        }
    }

    /// A set with as few states as can be, of which `next` says the same whatever is added to it.
    fn simplified(self, own: u8, beside: StateSet) -> StateSet {
        let any_as_first = |states: &[u8]| if beside & set_of(states) == 0 { 0 } else { 1 << states[0] };
        match (self, own) {
            (Self::Investigator, 0) => {
                any_as_first(&[8, 9, 12, 13, 14]) | any_as_first(&[15, 16]) | (beside & 2)
            }
            (Self::Investigator, 1) => any_as_first(&[2, 3, 6, 7, 14, 16]),
            (Self::Investigator, _) => 0,
            (Self::Super, _) if own.is_multiple_of(2) => {
                let parents = match (born(own, beside & ODD), (beside & ODD).count_ones()) {
                    (1, 2..) => set_of(&[1]),
                    (13, 2..) if beside & set_of(&[3]) == 0 => set_of(&[13, 15]),
                    _ => beside & ODD,
                };
                let labels = match own {
                    16 | 24 => set_of(&[14, 18]),
                    18 | 20 | 22 => set_of(&[18, 20, 22]),
                    _ => 0,
                };
                parents | (beside & (labels | set_of(&[6])))
            }
            _ => beside & set_of(&[6]),
        }
    }
}

const fn died(own: u8) -> u8 {
    match own {
        13.. => 0,
        5 => 4,
        _ => own + 1,
    }
}

/// `parents` are the live states beside it.
fn born(own: u8, parents: StateSet) -> u8 {
    let last = parents.checked_ilog2().unwrap_or(0) as u8;
    let others = parents & !(1 << last);
    match (own, last) {
        (4 | 8, _) => own - 1,
        (6, _) => 6,
        (_, 9..) if others == 0 => last,
        (_, 13..) if others == set_of(&[3]) => last,
        (_, 9 | 11) if others == set_of(&[7]) => last,
        _ if parents != 0 && parents & !(TRACELESS | set_of(&[7])) == 0 => 13,
        _ => 1,
    }
}

/// What becomes of a cell that stays dead.
fn relabelled(own: u8, beside: StateSet) -> u8 {
    let is_beside = |states: StateSet| beside & states != 0;
    match own {
        14 => 0,
        16 if is_beside(ODD | set_of(&[14])) => 14,
        18 if is_beside(set_of(&[22])) => 22,
        20 if is_beside(set_of(&[18])) => 18,
        22 if is_beside(set_of(&[20])) => 20,
        24 if is_beside(ODD | set_of(&[14, 18])) => 18,
        _ => own,
    }
}

pub struct MarkedRule {
    /// It has two states, and no birth from nothing.
    pub base: NearestRule,
    pub marks: Marks,
    lookup: OnceLock<Option<Arc<Lookup>>>,
}

impl MarkedRule {
    pub const fn new(base: NearestRule, marks: Marks) -> Self {
        Self { base, marks, lookup: OnceLock::new() }
    }

    fn neighbours(&self) -> impl Iterator<Item = Cell> {
        Rect::new(-1, -1, 3, 3)
            .cells()
            .filter(|&offset| self.base.neighbourhood().bits() & bit_at(offset) != 0)
    }

    /// The next state of the cell in the middle.
    pub fn next(&self, cells: &Block) -> u8 {
        let own = cells[place_of((0, 0))];
        let mut around = if self.marks.counts(own, own) { CENTRE } else { 0 };
        let mut beside = 0;
        for offset in self.neighbours() {
            let state = cells[place_of(offset)];
            around |= if self.marks.counts(state, own) { bit_at(offset) } else { 0 };
            beside |= 1 << state;
        }
        self.marks.next(own, self.base.table().lives(around), beside)
    }

    /// The same as tables, which are made when they are first asked for.
    pub fn lookup(&self) -> &Arc<Lookup> {
        let lookup = self.lookup.get_or_init(|| self.build().map(Arc::new));
        lookup.as_ref().expect("a marked rule has under 200,000 summaries")
    }

    fn build(&self) -> Option<Lookup> {
        let marks = self.marks;
        let mut offsets: Vec<Cell> = self.neighbours().collect();
        // What the others make of a neighbour depends on the cell itself. History's tables are smaller with that last.
        offsets.insert(if marks == Marks::History { offsets.len() } else { 0 }, (0, 0));
        let add = |level: usize, around: &Around, bit: u8| {
            Some(around | (bit_at(offsets[level]) * Around::from(bit)))
        };
        let base = Lookup::build(&offsets, (2, |_, state| state), 0, add, |&around| {
            self.base.table().lives(around).into()
        })?;
        let step = |level: usize, &(own, node, beside): &(u8, u32, StateSet), state: u8| {
            let (own, beside) = match offsets[level] {
                (0, 0) => (state, beside),
                _ => (own, marks.simplified(own, beside | 1 << state)),
            };
            Some((own, base.levels[level].after(node, marks.counts(state, own).into()), beside))
        };
        Lookup::build(
            &offsets,
            (marks.states(), |_, state| state),
            (0, 0, 0),
            step,
            |&(own, lives, beside)| marks.next(own, lives == 1, beside),
        )
    }
}

impl PartialEq for MarkedRule {
    fn eq(&self, other: &Self) -> bool {
        (self.base, self.marks) == (other.base, other.marks)
    }
}

impl Eq for MarkedRule {}

impl std::hash::Hash for MarkedRule {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        (self.base, self.marks).hash(hasher);
    }
}
