//! Turns a density picture, a camera and a theme into pixels.
//!
//! The latest picture is drawn under the present camera, so zooming and panning never wait for an engine.
//! Nothing here knows of a window, and `software` draws the same on the host, for exports. Figures and plots are drawn on the host too.

mod afterglow;
mod camera;
mod contrast;
mod figure;
mod labels;
mod offscreen;
mod painter;
mod palette;
mod plot;
mod scene;
mod software;
mod svg;
mod textures;
mod theme;

pub use camera::{Camera, Canvas, LEAST_CELL_PIXELS, Pixel};
pub use contrast::Contrast;
pub use figure::{Image, ink_colour};
pub use labels::{draw_label, size_of_label};
pub use offscreen::{Offscreen, cleared};
pub use painter::BoardPainter;
pub use palette::Palette;
pub use plot::{Curve, Plot};
pub use scene::BoardInfo;
pub use software::SoftwarePainter;
pub use svg::svg_of;
pub use theme::{Colour, Look, Theme};
