//! What there is to say of a file that has been read.
//!
//! A notice tells what was assumed or passed over, and a warning why the cells will not evolve as the file
//! means. `Unread` stays with the board, so that a save over the file can ask first. Text from the file
//! is shown quoted or has been parsed, so none of it can steer a terminal.

use super::Fault;
use crate::life::Rule;
use crate::life::rule::Alias;
use thiserror::Error;

/// What the reader assumed or passed over that the user should know of.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum FileNotice {
    #[error("the pattern has no live cells")]
    NoLiveCells,
    #[error("the file holds more than one pattern, and only the first was read")]
    SecondPattern,
    #[error("the file is a timeline, and only its last frame was read")]
    Timeline,
    #[error("comments past the limit of 64 KiB a line or 1 MiB in all were left out")]
    CommentsPastLimit,
    #[error("bytes that are not UTF-8, from line {line}, column {column} on, were read as \u{fffd}")]
    NotUtf8 { line: u64, column: u64 },
    #[error("{0:?}, just above the cells, was taken for a title")]
    Title(String),
    #[error("the text from line {line} on was taken for prose, and left out")]
    TrailingProse { line: u64 },
    #[error("{0}")]
    Alias(Alias),
    #[error("the file speaks of {0} but does not state it as its rule, so that is Life")]
    RuleMentioned(Rule),
    #[error("the rule {0} was taken from the text around the pattern")]
    RuleFromProse(Rule),
    #[error("states that the rule does not have were read as state 1, as in Golly")]
    HighStates,
    #[error("#CXRLE counts only at the very top of a file, as in Golly, so it was ignored")]
    LateCxrle,
    #[error("B and O were read as b and o, though Golly would refuse them")]
    Capitals,
    #[error("{0:?} was read as a live cell, though Golly would drop it")]
    LiveSymbol(char),
    #[error("there is no header, so the numbers were read as the x and y of live cells")]
    BarePairs,
    #[error("{dead} fills the rim, so it was read as dead and {live} as alive")]
    MarksByRim { dead: String, live: String },
    #[error("{0} was read as alive")]
    LiveMark(String),
    #[error("each {0} pixel of the image was read as a live cell")]
    Pixels(LivePixels),
}

/// Which pixels of an image from elsewhere are alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum LivePixels {
    #[error("dark")]
    Dark,
    #[error("light")]
    Light,
    #[error("opaque")]
    Opaque,
}

/// Why the cells will not evolve as the file means.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum FileWarning {
    /// The file would have been refused for this `fault`, but the user has given a `rule`.
    #[error("{fault}. Under {rule} it will not evolve as the file means")]
    RuleReplaced { fault: Fault, rule: Rule },
    #[error("a script in the comments places more cells, and scripts are not run")]
    Script,
}

/// What a file holds that was not read, and would be lost by saving over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Unread {
    #[error("a second pattern")]
    SecondPattern,
    #[error("earlier frames")]
    EarlierFrames,
    #[error("text around the pattern")]
    Prose,
    #[error("comments past the limit")]
    CommentsPastLimit,
    #[error("bytes that are not UTF-8")]
    NotUtf8,
    #[error("its rule")]
    Rule,
    #[error("its rule table")]
    RuleTable,
    #[error("the rest of its archive")]
    Archive,

    #[error("its #CXRLE line")]
    Cxrle,
    #[error("other keys of its header")]
    HeaderKeys,
    #[error("its colours")]
    Colours,
}
