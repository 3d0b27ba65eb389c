//! A small drawing as plain shapes.
//!
//! The calculators and the plots say what is where, and what each colour means. `render` turns that into pixels in
//! the user's theme, for the screen and for a file alike.

use std::sync::Arc;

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
    /// A line of a plot.
    Curve(usize),
    /// That of the background.
    Ground,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// A corner and a size.
    Box(Position, Position),
    /// Two ends and a width.
    Line(Position, Position, f32),
    /// A line through many points, and its width.
    Path(Vec<Position>, f32),
    Triangle([Position; 3]),
    Dot(Position, f32),
    /// The share of its width that lies left of the point, which is level with its middle.
    Text(Position, f32, String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub title: String,
    /// How to make it again, for its files.
    pub origin: String,
    pub size: Position,
    pub marks: Vec<(Ink, Mark)>,
}

impl Figure {
    pub fn new(title: impl Into<String>, size: Position) -> Self {
        Self { title: title.into(), origin: String::new(), size, marks: Vec::new() }
    }

    pub fn add(&mut self, ink: Ink, mark: Mark) {
        self.marks.push((ink, mark));
    }

    /// The finished figure, with the command that asks its question.
    pub fn made_by(self, command: &str) -> Arc<Self> {
        Arc::new(Self { origin: command.to_owned(), ..self })
    }

    /// About how wide some text is drawn.
    pub fn width_of(text: &str) -> f32 {
        6.5 * text.chars().count() as f32
    }

    /// All that is written in it.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.marks
            .iter()
            .filter_map(|(_, mark)| if let Mark::Text(.., text) = mark { Some(text.as_str()) } else { None })
    }
}
