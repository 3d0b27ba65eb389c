//! Why a pattern could not be read.
//!
//! A `Fault` is the cause, and a `ReadError` adds the line and the column if the file has lines. A message
//! names the limit that was passed, or how to mend the file where that is known.

use crate::base::{grouped, name_of};
use crate::life::rule::RuleFault;
use std::io;

/// A line and a column, each counted from 1.
pub type Place = (u64, u64);

/// What stands for a byte that is not UTF-8.
pub const UNDECODABLE: char = char::REPLACEMENT_CHARACTER;

/// A failure to read. The caller knows the file's name and adds it.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("line {line}, column {column}: {fault}")]
    At { line: u64, column: u64, fault: Fault },
    /// In a file that has no lines.
    #[error("{0}")]
    Whole(#[from] Fault),
}

/// What is wrong at one place of a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error(
        "this is not a pattern: expected RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell, a table, a matrix, an apgcode, a PNG, a zip or a snapshot"
    )]
    NotAPattern,
    #[error(
        "this is not a pattern: it has zero bytes, as binary files and UTF-16 without a byte-order mark do; save text as UTF-8"
    )]
    ZeroBytes,
    #[error(
        "a byte that is not UTF-8 stands where it may change the cells or their rule; save the file as UTF-8"
    )]
    NotUtf8,
    #[error("the file ends before any cells")]
    NoCells,
    #[error("this is {0}")]
    OtherFormat(&'static str),
    #[error("unexpected {found:?}; {wanted}")]
    Unexpected { found: char, wanted: &'static str },
    /// What is wrong in a way that only one format can be.
    #[error("{0}")]
    Malformed(String),
    #[error("the header must look like \"x = 3, y = 3, rule = B3/S23\"")]
    Header,
    #[error("rule {text:?}: {cause}")]
    Rule { text: String, cause: RuleFault },
    #[error("the file brings its own rule, {0:?}, but does not name that as the rule of its cells")]
    OwnRule(String),
    #[error("the file's own rule, {name:?}: {cause}")]
    FaultyRule { name: String, cause: String },
    /// The names of the patterns in a zip archive.
    #[error("the zip archive holds {} patterns; add the name of one to its path, after a slash: {}", .0.len(), some_of(.0))]
    Choice(Vec<String>),
    #[error("the file states two rules, {0} and {1}")]
    TwoRules(String, String),
    #[error("the file's LifeViewer script places cells with {0}, and scripts are not run")]
    Script(&'static str),
    #[error("a position needs two whole numbers, within the limit of 10^18 either way")]
    Position,
    #[error("a generation needs a whole number, within the limit of 1,000 digits")]
    Generation,
    #[error("this is state {state}, but the rule has only states 0 to {}", .states - 1)]
    State { state: u64, states: u16 },
    #[error("a run cannot have length 0")]
    ZeroCount,
    #[error("a count must be followed by what it counts; the file may have been cut short")]
    DanglingCount,
    #[error("the pattern reaches past the limit of 10^18 cells from the origin")]
    TooFar,
    #[error("the pattern is past the limit of {} occupied tiles of 32 x 32 cells", grouped(.0))]
    TooManyTiles(u64),
    #[error("the pattern needs more memory than the limit that the system sets on this process (ulimit -v)")]
    Memory,
    #[error(
        "the snapshot is of version {version}, from a newer Cellarium; this one reads up to version {known}"
    )]
    Newer { version: u32, known: u32 },
    /// A snapshot of a known version, with something in it that the version has room for.
    #[error("the snapshot was made by a later version of Cellarium: it has {0}, which this one cannot use")]
    Later(String),
}

fn some_of(names: &[String]) -> String {
    let shown = names.iter().take(20).map(name_of).chain((names.len() > 20).then(|| "…".to_owned()));
    shown.collect::<Vec<_>>().join(", ")
}

impl ReadError {
    /// Whether the file would open under a rule that the user gives in place of its own.
    pub fn wants_rule(&self) -> bool {
        matches!(self, Self::At { fault, .. } if fault.wants_rule())
    }
}

impl Fault {
    /// Whether the file would open under a rule that the user gives in place of its own.
    pub fn wants_rule(&self) -> bool {
        match self {
            Self::Rule { cause, .. } => {
                !matches!(cause, RuleFault::Grid | RuleFault::GridShape(_) | RuleFault::GridTooLarge)
            }
            Self::FaultyRule { .. } | Self::OwnRule(_) | Self::TwoRules(..) => true,
            _ => false,
        }
    }

    /// Whether it is about how a line is spelled, and not about what that means.
    pub(super) fn is_of_syntax(&self) -> bool {
        match self {
            Self::Rule { text, .. } => text.contains(UNDECODABLE),
            Self::Unexpected { .. }
            | Self::Malformed(_)
            | Self::Header
            | Self::Position
            | Self::Generation
            | Self::NotUtf8 => true,
            _ => false,
        }
    }

    pub fn at(self, (line, column): Place) -> ReadError {
        let fault = match self {
            Self::Unexpected { found: UNDECODABLE, .. } => Self::NotUtf8,
            Self::Rule { text, .. } if text.contains(UNDECODABLE) => Self::NotUtf8,
            fault => fault,
        };
        ReadError::At { line, column, fault }
    }
}
