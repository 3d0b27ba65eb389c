//! How a board is to be stepped.
//!
//! A pace is a hint that comes with each request to advance. The cells never depend on it, only the speed.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    /// Whether to leave out what is sure to repeat.
    pub skip: bool,
    /// If the board is being watched, the generations from one look to the next. An engine is fastest
    /// while this stays the same.
    pub step: Option<u32>,
}

impl Pace {
    /// As fast as it can, with nobody looking.
    pub const FREE: Self = Self { skip: true, step: None };
}
