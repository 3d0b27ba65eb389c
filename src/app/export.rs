//! Pictures and recordings as the user asks for them, and the figures and texts that the panels hand over to be saved.
//!
//! They are plain values, which a request for a file carries until the user has chosen one.

use crate::document::{Recording, Sizing};
use crate::formats::{Film, ImageKind, Reel, made_by};
use crate::puzzles::Figure;
use crate::render::{Image, Theme, svg_of};

use std::io::{self, Write};
use std::sync::Arc;

/// A figure's PNG has so many pixels a point, as far as its longest side allows.
const FIGURE_SCALE: f32 = 4.0;
const FIGURE_PIXELS: u32 = 4096;

/// What a picture is of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    View,
    Selection,
    Board,
}

/// A recording, or with no generations a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Export {
    pub scope: Scope,
    /// Without one it has the size that suits its scope.
    pub sizing: Option<Sizing>,
    pub generations: u64,
    pub every: u64,
    pub rate: u16,
    /// Whether it goes along with the ship that is selected, or else is all of the board.
    pub follows: bool,
    pub is_one_period: bool,
}

impl Export {
    pub const fn picture(scope: Scope) -> Self {
        let rate = Recording::USUAL_RATE;
        Self { scope, sizing: None, generations: 0, every: 1, rate, follows: false, is_one_period: false }
    }
}

/// Something that a panel has made, to be enlarged or saved.
#[derive(Clone, Debug, PartialEq)]
pub enum Exhibit {
    Figure(Arc<Figure>),
    Text(Arc<str>),
}

impl Exhibit {
    /// A figure becomes a PNG unless it `is_svg`.
    pub(super) fn write(&self, out: &mut dyn Write, theme: &Theme, is_svg: bool) -> io::Result<()> {
        let figure = match self {
            Self::Text(text) => return out.write_all(text.as_bytes()),
            Self::Figure(figure) => figure,
        };
        let comment = &made_by(Some(figure.origin.as_str()).filter(|origin| !origin.is_empty()));
        if is_svg {
            return out.write_all(svg_of(figure, theme, comment).as_bytes());
        }
        let Image { size, bytes } = Image::of(figure, theme, FIGURE_SCALE, FIGURE_PIXELS);
        let mut film = Film::new(out, Reel { kind: ImageKind::Png, size, frames: 1, rate: 1, comment })?;
        film.add(&bytes.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect::<Vec<u8>>())?;
        film.finish()
    }
}
