//! A cursor in a rule string, which passes over blanks but knows where it is.
//!
//! So a rule reads the same with blanks anywhere in it, and an error still points at what was typed.

use super::{RuleError, RuleFault};

#[derive(Clone, Copy)]
pub struct Text<'a> {
    /// Each character that is not blank, with its place.
    rest: &'a [(usize, char)],
    /// The place after the last.
    end: usize,
}

impl<'a> Text<'a> {
    pub fn new(rest: &'a [(usize, char)]) -> Self {
        Self { rest, end: rest.last().map_or(0, |(at, _)| at + 1) }
    }

    pub fn len(self) -> usize {
        self.rest.len()
    }

    pub fn as_typed(self) -> String {
        self.rest.iter().map(|&(_, found)| found).collect()
    }

    /// As typed, with one space wherever there were blanks.
    pub fn words(self) -> String {
        let words = self.rest.chunk_by(|(first, _), (second, _)| first + 1 == *second);
        words.map(|word| Self { rest: word, ..self }.as_typed()).collect::<Vec<_>>().join(" ")
    }

    pub fn lower_case(self) -> String {
        self.as_typed().to_ascii_lowercase()
    }

    /// The first `length` characters, and the rest.
    pub fn split_at(self, length: usize) -> (Self, Self) {
        let (first, rest) = self.rest.split_at(length.min(self.len()));
        (Self { rest: first, end: rest.first().map_or(self.end, |&(at, _)| at) }, Self { rest, ..self })
    }

    pub fn position(self, wanted: impl Fn(char) -> bool) -> Option<usize> {
        self.rest.iter().position(|&(_, found)| wanted(found))
    }

    /// The next character, in lower case.
    pub fn peek(self) -> Option<char> {
        self.rest.first().map(|(_, found)| found.to_ascii_lowercase())
    }

    /// Passes the next character if it is one of these.
    pub fn take(&mut self, wanted: &str) -> Option<char> {
        let found = self.peek().filter(|&found| wanted.contains(found))?;
        self.rest = &self.rest[1..];
        Some(found)
    }

    pub fn digit(&mut self) -> Option<u32> {
        self.take("0123456789")?.to_digit(10)
    }

    /// A whole number, or the largest there is.
    pub fn number(&mut self) -> Option<u64> {
        let digits = std::iter::from_fn(|| self.digit()).map(u64::from);
        digits.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
    }

    /// An error at the next character.
    pub fn fail(self, fault: RuleFault) -> RuleError {
        RuleError { at: self.rest.first().map_or(self.end, |&(at, _)| at), fault }
    }

    /// The error for a next character that does not belong, or that is missing.
    pub fn unexpected(self) -> RuleError {
        self.fail(self.rest.first().map_or(RuleFault::Unfinished, |&(_, found)| RuleFault::Unexpected(found)))
    }
}
