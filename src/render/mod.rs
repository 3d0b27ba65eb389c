//! Turns a density picture, a camera and a theme into pixels.
//!
//! The latest picture is drawn under the present camera, so zooming and panning never wait for an engine.
//! Nothing here knows of a window, and the same code draws into memory.

mod afterglow;
mod camera;
mod figure;
mod offscreen;
mod painter;
mod textures;
mod theme;

pub use camera::{Camera, Canvas, Pixel};
pub use figure::Image;
pub use offscreen::{Offscreen, cleared};
pub use painter::{BoardInfo, BoardPainter};
pub use theme::{Colour, Look, Theme};
