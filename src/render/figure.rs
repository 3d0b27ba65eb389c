//! Small drawings for the calculators. One path makes their pixels for the screen and for a file.

use super::{Colour, Theme};
use ab_glyph::{Font, FontRef, ScaleFont};
use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};

/// In points, from the top left.
pub type Point = [f32; 2];

const TEXT_POINTS: f32 = 13.0;
const PIECES: [Colour; 9] = [
    [0x4f, 0xa3, 0xe0],
    [0xf0, 0xa8, 0x3c],
    [0x3d, 0xbd, 0x94],
    [0xd9, 0x6c, 0x9f],
    [0x8c, 0x7a, 0xe6],
    [0xd8, 0xd0, 0x55],
    [0xd9, 0x5f, 0x3b],
    [0x8f, 0xa3, 0xb0],
    [0x7a, 0x5c, 0x3e],
];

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
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// A corner and a size.
    Box(Point, Point),
    /// Two ends and a width.
    Line(Point, Point, f32),
    Dot(Point, f32),
    /// The share of its width that lies left of the point, which is level with its middle.
    Text(Point, f32, String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub title: String,
    pub size: Point,
    marks: Vec<(Ink, Mark)>,
}

pub struct Image {
    pub size: [u32; 2],
    /// Red, green, blue and an alpha that is always opaque.
    pub bytes: Vec<u8>,
}

impl Ink {
    fn colour(self, theme: &Theme) -> Colour {
        let text = if theme.is_light { [0x1c, 0x22, 0x2e] } else { [0xe6, 0xec, 0xf5] };
        // In some themes these three are alike, and here they have to be told apart.
        let [main, second, highlight] = match theme.is_light {
            true => [[0x0b, 0x72, 0x7c], [0x7a, 0x4f, 0xd0], [0xe8, 0x62, 0x20]],
            false => [Theme::NIGHT.live, Theme::NIGHT.old, Theme::NIGHT.dying[0]],
        };
        match self {
            Self::Text => text,
            Self::Quiet => [0, 1, 2].map(|part| text[part].midpoint(theme.outline[part])),
            Self::Faint => theme.grid,
            Self::Main => main,
            Self::Second => second,
            Self::Highlight => highlight,
            Self::Piece(index) => PIECES[index % PIECES.len()],
        }
    }
}

impl Figure {
    pub fn new(title: impl Into<String>, size: Point) -> Self {
        Self { title: title.into(), size, marks: Vec::new() }
    }

    pub fn add(&mut self, ink: Ink, mark: Mark) {
        self.marks.push((ink, mark));
    }

    /// At this many pixels a point, or as near as fits in a square of `most_pixels`.
    pub fn image(&self, theme: &Theme, scale: f32, most_pixels: u32) -> Image {
        let scale = scale.min(most_pixels as f32 / self.size[0].max(self.size[1]));
        let size = self.size.map(|side| ((side * scale).round() as u32).clamp(1, most_pixels));
        let bytes = self
            .draw(theme, scale, size)
            .map_or_else(|| vec![255; 4 * (size[0] * size[1]) as usize], Pixmap::take);
        Image { size, bytes }
    }

    fn draw(&self, theme: &Theme, scale: f32, [width, height]: [u32; 2]) -> Option<Pixmap> {
        let (mut pixels, font) =
            (Pixmap::new(width, height)?, FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).ok()?);
        let opaque = |[red, green, blue]: Colour| Color::from_rgba8(red, green, blue, 255);
        let (mut paint, scaled) = (Paint::default(), Transform::from_scale(scale, scale));
        pixels.fill(opaque(theme.dead));
        for (ink, mark) in &self.marks {
            paint.set_color(opaque(ink.colour(theme)));
            match *mark {
                Mark::Box([x, y], [width, height]) => {
                    // On whole pixels, so that boxes meet without a seam.
                    let [left, top, right, bottom] =
                        [x, y, x + width, y + height].map(|at| (at * scale).round());
                    pixels.fill_rect(
                        Rect::from_ltrb(left, top, right.max(left + 1.0), bottom.max(top + 1.0))?,
                        &paint,
                        Transform::identity(),
                        None,
                    );
                }
                Mark::Line(from, to, width) => {
                    let mut path = PathBuilder::new();
                    path.move_to(from[0], from[1]);
                    path.line_to(to[0], to[1]);
                    pixels.stroke_path(
                        &path.finish()?,
                        &paint,
                        &Stroke { width, ..Stroke::default() },
                        scaled,
                        None,
                    );
                }
                Mark::Dot([x, y], radius) => pixels.fill_path(
                    &PathBuilder::from_circle(x, y, radius)?,
                    &paint,
                    FillRule::Winding,
                    scaled,
                    None,
                ),
                Mark::Text(at, share, ref text) => {
                    write(&mut pixels, &font, scale, at, share, text, ink.colour(theme))
                }
            }
        }
        Some(pixels)
    }
}

fn write(
    pixels: &mut Pixmap,
    font: &FontRef<'_>,
    scale: f32,
    at: Point,
    share: f32,
    text: &str,
    colour: Colour,
) {
    let (font, width, height) = (font.as_scaled(TEXT_POINTS * scale), pixels.width(), pixels.height());
    let length: f32 = text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum();
    let mut pen = ab_glyph::point(
        at[0] * scale - share * length,
        (at[1] * scale + (font.ascent() + font.descent()) / 2.0).round(),
    );
    for letter in text.chars() {
        let glyph = ab_glyph::Glyph { position: pen, ..font.scaled_glyph(letter) };
        pen.x += font.h_advance(glyph.id);
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            let place = x.checked_add_signed(corner.x as i32).zip(y.checked_add_signed(corner.y as i32));
            let Some((x, y)) = place.filter(|&(x, y)| x < width && y < height) else { return };
            // The face is a light one, and needs a little more weight.
            let coverage = coverage.clamp(0.0, 1.0).powf(0.7);
            for (old, new) in pixels.data_mut()[4 * (y * width + x) as usize..].iter_mut().zip(colour) {
                *old = (f32::from(*old) + (f32::from(new) - f32::from(*old)) * coverage) as u8;
            }
        });
    }
}
