//! Turns a density picture, a camera and a theme into pixels.

mod afterglow;
mod camera;
mod painter;
mod theme;

pub use camera::{Camera, Canvas, Pixel};
pub use painter::{BoardPainter, Subject};
pub use theme::{Colour, Look, Theme};
