//! Why a pattern could not be read.

use crate::life::RuleError;
use crate::life::amount::grouped;
use std::io;

/// A failure to read. The caller knows the file's name and adds it.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("line {line}, column {column}: {fault}")]
    At { line: u64, column: u64, fault: Fault },
}

/// What is wrong at one place of a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("this is not an RLE pattern: expected a header such as \"x = 3, y = 3\"")]
    NotAPattern,
    #[error("the file ends before any cells")]
    NoCells,
    #[error("this looks like {0}, and Cellarium reads only RLE")]
    OtherFormat(&'static str),
    #[error("the header must look like \"x = 3, y = 3, rule = B3/S23\"")]
    Header,
    #[error("rule {text:?}: {cause}")]
    Rule { text: String, cause: RuleError },
    #[error("#CXRLE needs Pos=X,Y with whole numbers, within the limit of 10^18 either way")]
    Position,
    #[error("#CXRLE needs Gen=N with a whole number, within the limit of 38 digits")]
    Generation,
    #[error("unexpected {0:?} among the cells; RLE has counts, b, o, $ and !")]
    Symbol(char),
    #[error("{0:?} marks a state above 1, but the rule has only live and dead cells")]
    State(char),
    #[error("a run cannot have length 0")]
    ZeroCount,
    #[error("a count must be followed by b, o or $; the file may have been cut short")]
    DanglingCount,
    #[error("the pattern reaches past the limit of 10^18 cells a side")]
    TooFar,
    #[error("the pattern is past the limit of {} occupied tiles of 32 x 32 cells", grouped(.0))]
    TooManyTiles(usize),
}
