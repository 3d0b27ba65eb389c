//! A small drawing as plain shapes.
//!
//! The calculators say what is where, and what each colour means. `render` turns that into pixels in
//! the user's theme, for the screen and for a file alike.

/// In points, from the top left.
pub type Position = [f32; 2];

/// A colour by its meaning. The theme says what it looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Text,
    Quiet,
    Faint,
    Main,
    Second,
    Highlight,
    Piece(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// A corner and a size.
    Box(Position, Position),
    /// Two ends and a width.
    Line(Position, Position, f32),
    Dot(Position, f32),
    /// The share of its width that lies left of the point, which is level with its middle.
    Text(Position, f32, String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub title: String,
    pub size: Position,
    pub marks: Vec<(Ink, Mark)>,
}

impl Figure {
    pub fn new(title: impl Into<String>, size: Position) -> Self {
        Self { title: title.into(), size, marks: Vec::new() }
    }

    pub fn add(&mut self, ink: Ink, mark: Mark) {
        self.marks.push((ink, mark));
    }
}
