//! The shape that a rule's cells are meant to have.
//!
//! They are stored and stepped in rows of squares whatever it is.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lattice {
    #[default]
    Squares,
    /// In rows that each start half a cell left of the one above.
    Hexagons,
    /// Those whose x and y add up to an even number point down, and the others up.
    Triangles,
}

impl Lattice {
    /// Itself, or else squares.
    pub const fn if_drawn(self, is_drawn: bool) -> Self {
        if is_drawn { self } else { Self::Squares }
    }
}
