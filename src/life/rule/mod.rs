//! Rules: what they are, and how they are spelled.
//!
//! Read `family` first: it has `Rule`, which is all that most code needs. `resolve` is the one way
//! from text to a rule, and arguments and headers stay text until they are given to it. The families are
//! `nearest`, `marked`, `range` and `file`. The kernels run the second and the last as a `Lookup`.

mod counts;
mod error;
mod family;
mod file;
mod hensel;
mod lattice;
mod lookup;
mod map;
mod marked;
mod names;
mod nearest;
mod presets;
mod range;
mod resolve;
mod restating;
mod suffix;
#[cfg(test)]
mod tests;
mod text;
mod wolfram;
mod words;

pub use error::{RuleError, RuleFault};
pub use family::{Family, MOST_PLANES, Rule};
pub use file::{FileFault, Home, ICON_SIDE, RuleFile, Section};
pub use lattice::Lattice;
pub use lookup::{Block, Level, Lookup};
pub use marked::Marks;
pub use names::names;
pub use nearest::{Around, CENTRE, CROWD, NearestRule, Neighbourhood, Table, bit_at, rearranged};
pub use presets::PRESETS;
pub use range::RangeRule;
pub use resolve::{Alias, Finder, Resolved};
pub use restating::Restating;
