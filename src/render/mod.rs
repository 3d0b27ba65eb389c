//! Turns a density picture, a camera and a theme into pixels.

mod afterglow;
mod camera;
mod figure;
mod offscreen;
mod painter;
mod theme;

pub use camera::{Camera, Canvas, Pixel};
pub use figure::{Figure, Image, Ink, Mark, Point};
pub use offscreen::{Drawing, cleared};
pub use painter::{BoardPainter, Subject};
pub use theme::{Colour, Look, Theme};
