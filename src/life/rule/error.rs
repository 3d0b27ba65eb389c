//! Why a rule string was refused, and where.
//!
//! The place counts the characters as they were typed, blanks included, so that a field can mark the one at
//! fault.

use super::NearestRule;
use crate::base::grouped;
use crate::life::Size;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{fault}", if .fault.is_of_whole() { String::new() } else { format!("character {}: ", .at + 1) })]
pub struct RuleError {
    /// The characters before the fault.
    pub at: usize,
    pub fault: RuleFault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleFault {
    #[error("the rule is empty; Life is B3/S23")]
    Empty,
    #[error("a cell has {most} neighbours, so a rule cannot count {count}")]
    Count { count: u32, most: u32 },
    #[error("{count} neighbours have no arrangement {letter:?}; they have {}", if .known.is_empty() { "only one" } else { .known })]
    Letter { count: u32, letter: char, known: String },
    #[error("unexpected {0:?}; write birth and survival counts, as in B3/S23")]
    Unexpected(char),
    #[error("this is not a rule yet; write birth and survival counts, as in B3/S23")]
    Unfinished,
    #[error("the {0} are given twice")]
    Twice(&'static str),
    #[error("the number of states must be from 2 to the limit of {}", NearestRule::MOST_STATES)]
    States,
    #[error(
        "no rule of this name is built in{}{searched}",
        .similar.map_or(String::new(), |name| format!(" (the nearest is {name:?})"))
    )]
    Name { similar: Option<&'static str>, searched: String },
    /// With the file's name, and where in it the fault is.
    #[error("{0}")]
    File(String),
    #[error("a cell's total is at most {most} here, so a rule cannot count {total}")]
    Total { total: i64, most: i64 },
    #[error("this needs {wanted} hexadecimal digits{}, and has {found}", if *.may_double { " or twice as many" } else { "" })]
    Digits { wanted: usize, may_double: bool, found: usize },
    #[error("{0}")]
    Other(&'static str),
    #[error("MAP must be followed by 86 base64 characters, or 22 for hexagons, or 6 for von Neumann")]
    Map,
    #[error("{0} are not supported")]
    Unsupported(&'static str),
    #[error("the grid must be written like :T100,80, with P, T, K, C or S for its kind")]
    Grid,
    #[error("{0}")]
    GridShape(&'static str),
    #[error("a side of the grid is past the limit of {} cells", grouped(Size::MAX_SIDE))]
    GridTooLarge,
}

impl RuleFault {
    /// Whether it lies in a name or a file, and so in no one character.
    pub fn is_of_whole(&self) -> bool {
        matches!(self, Self::Name { .. } | Self::File(_))
    }
}
