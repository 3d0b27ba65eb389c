//! Rules: what they are, and how they are spelled.
//!
//! Read `family` first: it has `Rule`, which is all that most code needs. `resolve` is the one way
//! from text to a rule, and arguments and headers stay text until they are given to it. `nearest` is the
//! one family so far, and the other files are its spellings.

mod counts;
mod error;
mod family;
mod hensel;
mod map;
mod names;
mod nearest;
mod presets;
mod resolve;
mod suffix;
#[cfg(test)]
mod tests;
mod text;
mod words;

pub use error::{RuleError, RuleFault};
pub use family::{Family, Rule};
pub use nearest::{Around, CENTRE, CROWD, NearestRule, Neighbourhood, Table, bit_at, rearranged};
pub use presets::{PRESETS, Preset};
pub use resolve::{Alias, Resolved};
