//! Golly's run-length encoding.

mod body;
mod preamble;
#[cfg(test)]
mod tests;
mod writer;

pub use writer::{Heading, Writer};

use super::scanner::Scanner;
use super::{PatternFile, ReadError};
use std::io::Read;

/// How far from the origin a file may put a cell, and how wide its body may be.
const REACH: i64 = 10i64.pow(18);

/// Reads a pattern as a stream, in memory that follows its cells and not its text.
pub fn read(source: impl Read) -> Result<PatternFile, ReadError> {
    let mut scanner = Scanner::new(source);
    let mut file = preamble::read(&mut scanner)?;
    body::read(&mut scanner, &mut file)?;
    Ok(file)
}
