//! Where the user is looking in a document, and the latest picture of that.
//!
//! The window takes each picture once and keeps it in a texture. Taking one asks for the next.

use crate::document::Seen;
use crate::engine::{Picture, View};
use crate::render::Camera;

#[derive(Default)]
pub struct Viewport {
    pub camera: Camera,
    /// Whether the camera keeps to the life.
    pub follows: bool,
    /// What goes with the latest picture.
    pub seen: Seen,
    /// Where the user was looking, for as long as a difference has the canvas.
    pub(super) parked: Option<Camera>,
    /// Where to look once the first board is there.
    pub(super) wanted: Option<Camera>,
    /// A picture that the window has not taken yet.
    pub(super) picture: Option<Option<Picture>>,
    /// The view that a picture has been asked for.
    pub(super) asked: Option<View>,
}

impl Viewport {
    /// Smaller cells have no room for the count of their neighbours.
    pub const COUNTED_CELL_POINTS: f64 = 16.0;

    /// Goes back to where the user was looking. Returns whether the camera was away.
    pub(super) fn unpark(&mut self) -> bool {
        let Some(mut camera) = self.parked.take() else { return false };
        camera.set_canvas(self.camera.canvas());
        self.camera = camera;
        true
    }
}
