//! The three things that an edit can do to a cell.
//!
//! Patterns and engines keep states in bit planes, so each is spelled out as steps on planes, and all
//! of them paint alike.

/// What an edit does to its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    /// Gives them the states that they have in the edit.
    Set,
    Clear,
    /// Empties those that are occupied, and brings the others to life.
    Flip,
}

impl Paint {
    /// What it does to a word of one plane.
    pub const fn apply(self, old: u32, brush: u32) -> u32 {
        match self {
            Self::Set => old | brush,
            Self::Clear => old & !brush,
            Self::Flip => old ^ brush,
        }
    }

    /// How to paint a board of so many planes, one plane at a time. Each step is the board's plane,
    /// the plane of the edit to use, and what to do with it.
    pub fn steps(self, planes: usize) -> impl Iterator<Item = (usize, usize, Self)> {
        let cleared = (1..planes).map(|plane| (plane, 0, Self::Clear));
        let set = (1..planes).filter(move |_| self == Self::Set).map(|plane| (plane, plane, Self::Set));
        [(0, 0, self)].into_iter().chain(cleared).chain(set)
    }
}
