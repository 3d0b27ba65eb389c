//! Pictures and recordings as the user asks for them, and the figures and texts that the panels hand over to be saved.
//!
//! The camera, the selection and the look are those of the moment at which the file is chosen.

use super::{App, Message};
use crate::document::{Frame, Framing, Recording, Sizing};
use crate::formats::{Film, ImageKind, Provenance, Reel};
use crate::puzzles::Figure;
use crate::render::{Image, Theme, svg_of};
use dashu_int::UBig;
use std::io::{self, Write};
use std::sync::Arc;

/// The longest side of a picture and of a recording, unless it is of the view.
const PICTURE_PIXELS: u64 = 4096;
const RECORDING_PIXELS: u64 = 800;
const MOST_ZOOM: u64 = 16;
const FIGURE_SCALE: f32 = 4.0;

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
        let comment =
            if figure.origin.is_empty() { &Provenance::Unknown.note(&UBig::ZERO) } else { &figure.origin };
        if is_svg {
            return out.write_all(svg_of(figure, theme, comment).as_bytes());
        }
        let Image { size, bytes } = Image::of(figure, theme, FIGURE_SCALE, PICTURE_PIXELS as u32);
        let mut film = Film::new(out, Reel { kind: ImageKind::Png, size, frames: 1, rate: 1, comment })?;
        film.add(&bytes.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect::<Vec<u8>>())?;
        film.finish()
    }
}

impl App {
    /// `None` if it is of a selection and there is none.
    pub(super) fn recording(&self, export: Export) -> Option<Recording> {
        let Export { scope, sizing, generations, every, rate, follows, is_one_period } = export;
        let open = self.document();
        let selection = open.editor.selection.clone();
        let pixels = if generations == 0 { PICTURE_PIXELS } else { RECORDING_PIXELS };
        Some(Recording {
            frame: match scope {
                Scope::View => Frame::View(self.camera().clone().into()),
                Scope::Selection => Frame::Part(selection.clone()?),
                Scope::Board => Frame::Whole,
            },
            sizing: sizing.unwrap_or(Sizing::Usual { pixels, most_zoom: MOST_ZOOM }),
            look: self.settings.look,
            draws_hexagons: self.settings.draws_hexagons,
            generations,
            // The ages and trails of a still are those of play at this speed.
            every: if generations == 0 { open.controls.speed.step().into() } else { every },
            rate,
            ship: follows.then(|| selection.unwrap_or_else(|| open.grid().region())),
            is_one_period,
        })
    }

    /// The pixels of an export's frames, unless it would be refused. Those of a whole board may grow with its life.
    pub fn size_of(&self, export: Export) -> Result<[u32; 2], String> {
        let Recording { frame, sizing, generations, every, .. } =
            self.recording(export).ok_or_else(|| Message::NothingSelected.to_string())?;
        let open = self.document();
        let of_region =
            |region| Framing::of_region(&region, open.grid(), self.camera().draws_hexagons, sizing);
        let framing = Recording::check_length(generations, every).and_then(|()| match frame {
            Frame::View(camera) => Framing::of_view(&camera, sizing),
            Frame::Part(region) => of_region(region),
            Frame::Whole => {
                let life = open.life().cloned().unwrap_or_else(|| open.whole_board());
                of_region(if export.follows { life } else { open.grid().region_around(&life) })
            }
        });
        framing.map(|framing| framing.size).map_err(|error| error.to_string())
    }
}
