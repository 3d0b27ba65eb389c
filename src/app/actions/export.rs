//! From what the user asks of a picture or a recording to what the document is to write.
//!
//! The camera, the selection and the look are those of the moment at which the file is chosen.

use crate::app::{App, Export, Message, Scope};
use crate::document::{Frame, Framing, Recording, Sizing};

/// The longest side of a picture and of a recording, unless it is of the view.
const PICTURE_PIXELS: u64 = 4096;
const RECORDING_PIXELS: u64 = 800;
const MOST_ZOOM: u64 = 16;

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
            look: self.look(),
            labels: open.aids.labels.clone(),
            draws_hexagons: self.settings.draws_hexagons,
            generations,
            every,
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
        let of_region = |region| Framing::of_region(&region, open.grid(), self.camera().lattice, sizing);
        let framing = Recording::check_length(generations, every).and_then(|()| match frame {
            Frame::View(camera) => Framing::of_view(&camera, sizing),
            Frame::Part(region) => of_region(region),
            Frame::Whole => {
                let life = open.life().cloned().unwrap_or_else(|| open.whole_board());
                match export.follows {
                    true => of_region(life),
                    false => Framing::of_labelled(
                        &open.grid().region_around(&life),
                        &open.aids.labels,
                        open.grid(),
                        self.camera().lattice,
                        sizing,
                    ),
                }
            }
        });
        framing.map(|framing| framing.size).map_err(|error| error.to_string())
    }
}
