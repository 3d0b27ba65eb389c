//! `Rule`: the families of rules behind one face.
//!
//! A rule answers for its states, its reach, its symmetry and its spelling, whatever its family. Only
//! what steps cells asks for the `Family`, so a new one fails to compile exactly where a kernel is missing.

use super::marked::MarkedRule;
use super::nearest::Spelling;
use super::{
    Around, Home, Lattice, Marks, NearestRule, Neighbourhood, RangeRule, RuleFault, RuleFile, bit_at, counts,
    map, words,
};
use crate::base::counted;
use crate::life::{Cell, Edges, Grid, Size};
use std::fmt;
use std::sync::Arc;

/// The bit planes of 256 states.
pub const MOST_PLANES: usize = 9;

/// A family that is too large to copy keeps its data behind an `Arc`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Family {
    Nearest(NearestRule),
    Marked(Arc<MarkedRule>),
    Range(Arc<RangeRule>),
    File(Arc<RuleFile>),
}

/// Clones are cheap.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule(pub(super) Family);

impl Rule {
    pub const LIFE: Self = Self(Family::Nearest(NearestRule::LIFE));

    /// Life, in which cells that die go through this many states in all.
    pub const fn with_states(states: u16) -> Self {
        Self(Family::Nearest(NearestRule { states, ..NearestRule::LIFE }))
    }

    /// For the kernels and the reference.
    pub const fn family(&self) -> &Family {
        &self.0
    }

    /// Its table of 512 neighbourhoods, or that of the rule under its marks.
    fn base(&self) -> Option<&NearestRule> {
        match &self.0 {
            Family::Nearest(rule) => Some(rule),
            Family::Marked(rule) => Some(&rule.base),
            Family::Range(_) | Family::File(_) => None,
        }
    }

    pub fn marks(&self) -> Option<Marks> {
        if let Family::Marked(rule) = &self.0 { Some(rule.marks) } else { None }
    }

    /// The same base rule with other marks or with none, if it is one that can have them.
    pub fn with_marks(&self, marks: Option<Marks>) -> Option<Self> {
        let base = *self.base().filter(|base| base.can_have_marks())?;
        Some(Self(
            marks.map_or(Family::Nearest(base), |marks| {
                Family::Marked(Arc::new(MarkedRule::new(base, marks)))
            }),
        ))
    }

    pub fn file(&self) -> Option<&RuleFile> {
        if let Family::File(file) = &self.0 { Some(file) } else { None }
    }

    /// Whether it came inside a pattern, an archive or a snapshot, so that no folder has it.
    pub fn came_inside(&self) -> bool {
        self.file().is_some_and(|file| file.home == Home::Inside)
    }

    /// From 2 to 256, the dead state included.
    pub fn states(&self) -> u16 {
        match &self.0 {
            Family::Nearest(rule) => rule.states(),
            Family::Marked(rule) => rule.marks.states(),
            Family::Range(rule) => rule.states(),
            Family::File(rule) => rule.states(),
        }
    }

    /// What a state is called, if anything.
    pub fn state_name(&self, state: u8) -> Option<&str> {
        match (&self.0, state) {
            (Family::Marked(rule), _) => rule.marks.name_and_colour(state).map(|(name, _)| name),
            (Family::File(rule), _) => rule.state_name(state),
            (_, 0) => Some("dead"),
            (_, 1) => Some("alive"),
            _ => Some("dying"),
        }
    }

    /// The colour that a state has by convention or by the rule's file, in sRGB.
    pub fn state_colour(&self, state: u8) -> Option<[u8; 3]> {
        match &self.0 {
            Family::Marked(rule) => rule.marks.name_and_colour(state).map(|(_, colour)| colour),
            Family::File(rule) => rule.colour(state),
            Family::Nearest(_) | Family::Range(_) => None,
        }
    }

    /// The bit planes that a board needs: one for being occupied, and the rest for the state less one.
    pub fn planes(&self) -> usize {
        1 + (u16::BITS - (self.states() - 2).leading_zeros()) as usize
    }

    /// How many cells away a cell can have an effect in one generation.
    pub fn reach(&self) -> u32 {
        if let Family::Range(rule) = &self.0 { rule.reach() as u32 } else { 1 }
    }

    /// Whether HashLife can run it.
    pub const fn suits_hashlife(&self) -> bool {
        !matches!(self.0, Family::Range(_))
    }

    /// Whether empty space comes alive and dies again in turn.
    pub fn strobes(&self) -> bool {
        match &self.0 {
            Family::Nearest(rule) => rule.strobes(),
            Family::Range(rule) => rule.strobes(),
            Family::Marked(_) | Family::File(_) => false,
        }
    }

    pub fn lattice(&self) -> Lattice {
        match &self.0 {
            Family::Range(rule) => rule.lattice(),
            Family::File(rule) => rule.lattice(),
            _ if self.base().is_some_and(|rule| rule.neighbourhood() == Neighbourhood::Hexagonal) => {
                Lattice::Hexagons
            }
            _ => Lattice::Squares,
        }
    }

    /// Whether it is known to be the same when the plane is turned or mirrored like this.
    pub fn is_unchanged_by(&self, to: impl Fn(Cell) -> Cell) -> bool {
        match &self.0 {
            Family::Nearest(rule) => rule.table().is_unchanged_by(to),
            Family::Marked(rule) => {
                let neighbours = rule.base.neighbourhood().bits();
                super::rearranged(neighbours, &to) == neighbours && rule.base.table().is_unchanged_by(to)
            }
            Family::Range(rule) => rule.is_unchanged_by(to),
            Family::File(_) => false,
        }
    }

    /// Whether it is known to treat all eight orientations of a pattern alike.
    pub fn is_isotropic(&self) -> bool {
        self.is_unchanged_by(|(x, y)| (-y, x)) && self.is_unchanged_by(|(x, y)| (-x, y))
    }

    /// The bits of the cells that count as neighbours, if all that matters is which of those are in state 1.
    pub const fn neighbours(&self) -> Option<Around> {
        if let Family::Nearest(rule) = &self.0 { Some(rule.neighbourhood().bits()) } else { None }
    }

    /// How much the cell at an offset within reach counts. A neighbour of a rule without weights counts 1.
    pub fn weight(&self, offset: Cell) -> i64 {
        match &self.0 {
            Family::Range(rule) => rule.weight(offset),
            Family::File(rule) => (offset != (0, 0) && rule.offsets().contains(&offset)).into(),
            _ => self.base().is_some_and(|rule| rule.asked() & bit_at(offset) != 0).into(),
        }
    }

    /// Whether a cell with no live neighbour comes to life.
    pub fn has_birth_from_nothing(&self) -> bool {
        match &self.0 {
            Family::Range(rule) => rule.has_birth_from_nothing(),
            _ => self.base().is_some_and(|rule| rule.table().lives(0)),
        }
    }

    /// The grid that Golly gives it when this one is asked for. A rule with a range has only the plane, a torus and dead
    /// edges, and no side of those is under twice its reach.
    pub fn grid_for(&self, grid: Grid) -> Result<Grid, RuleFault> {
        let (Family::Range(rule), Grid::Bounded(size, edges) | Grid::Tube(size, edges)) = (&self.0, grid)
        else {
            return Ok(grid);
        };
        let [width, height] = [size.width, size.height].map(|side| side.max(2 * rule.reach() as u64));
        match edges {
            Edges::Torus | Edges::Dead => Ok(Grid::Bounded(Size { width, height }, edges)),
            _ => Err(RuleFault::GridShape("a rule with a range runs only on the unbounded plane, :T and :P")),
        }
    }

    /// Why it cannot run on a grid, if it cannot.
    pub fn objection_to(&self, grid: Grid) -> Option<String> {
        match self.grid_for(grid) {
            Ok(allowed) if allowed == grid => None,
            Ok(_) => Some(format!(
                "under this rule each side of a bounded board needs at least {}, and an end",
                counted(2 * self.reach(), "cell")
            )),
            Err(fault) => Some(fault.to_string()),
        }
    }

    /// What it does, in a few sentences.
    pub fn in_words(&self) -> String {
        match &self.0 {
            Family::Nearest(rule) => words::explain(rule),
            Family::Marked(rule) => format!("{} {}", words::explain(&rule.base), rule.marks.about()),
            Family::Range(rule) => rule.in_words(),
            Family::File(rule) => rule.about().to_owned(),
        }
    }

    /// What kind of rule it is, for a person.
    pub fn description(&self) -> String {
        match &self.0 {
            Family::Nearest(rule) => rule.description(),
            Family::Marked(rule) => {
                format!("{}, with marks, {} states", rule.base.description(), self.states())
            }
            Family::Range(rule) => rule.description(),
            Family::File(_) => format!("rule file, {} states", self.states()),
        }
    }
}

impl From<NearestRule> for Rule {
    fn from(rule: NearestRule) -> Self {
        Self(Family::Nearest(rule))
    }
}

impl From<RuleFile> for Rule {
    fn from(file: RuleFile) -> Self {
        Self(Family::File(Arc::new(file)))
    }
}

/// The canonical spelling, which is Golly's.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Family::Nearest(rule) => match rule.spelling {
                Spelling::Counts => f.write_str(&counts::spell(rule)),
                Spelling::Map => f.write_str(&map::spell(rule)),
                Spelling::Wolfram(number) => write!(f, "W{number}"),
            },
            Family::Marked(rule) if rule.base == NearestRule::LIFE => write!(f, "Life{}", rule.marks.name()),
            Family::Marked(rule) => write!(f, "{}{}", Self::from(rule.base), rule.marks.name()),
            Family::Range(rule) => write!(f, "{rule}"),
            Family::File(rule) => f.write_str(&rule.name),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}
