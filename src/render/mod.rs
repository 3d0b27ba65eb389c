//! Turns a density picture, a camera and a theme into pixels.

mod camera;
mod painter;
mod theme;

pub use camera::{Camera, Canvas, Pixel};
pub use painter::BoardPainter;
pub use theme::{Colour, Theme};
