//! Turns a figure into pixels.
//!
//! It is drawn on the host, by one path for the screen and for a file, so that the two look alike.

use super::{Colour, Theme};
use crate::puzzles::{Figure, Ink, Mark, Position};
use ab_glyph::{Font, FontRef, ScaleFont};
use tiny_skia::{Color, FillRule, LineJoin, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};

pub(super) const TEXT_POINTS: f32 = 13.0;
const PIECES: [Colour; 9] = [
    [0x4f, 0xa3, 0xe0],
    [0xf0, 0xa8, 0x3c],
    [0x3d, 0xbd, 0x94],
    [0xd9, 0x6c, 0x9f],
    [0x8c, 0x7a, 0xe6],
    [0xd8, 0xd0, 0x55],
    [0xd9, 0x5f, 0x3b],
    [0x8f, 0xa3, 0xb0],
    [0xb0, 0x85, 0x58],
];

pub struct Image {
    pub size: [u32; 2],
    /// Red, green, blue and an alpha that is always opaque.
    pub bytes: Vec<u8>,
}

pub fn ink_colour(ink: Ink, theme: &Theme) -> Colour {
    let text = if theme.is_light { [0x1c, 0x22, 0x2e] } else { [0xe6, 0xec, 0xf5] };
    // In some themes these three are alike, and here they have to be told apart.
    let [main, second, highlight] = match theme.is_light {
        true => [[0x0b, 0x72, 0x7c], [0x7a, 0x4f, 0xd0], [0xe8, 0x62, 0x20]],
        false => [Theme::NIGHT.live, Theme::NIGHT.old, Theme::NIGHT.dying[0]],
    };
    match ink {
        Ink::Text => text,
        Ink::Quiet => [0, 1, 2].map(|part| text[part].midpoint(theme.outline[part])),
        Ink::Faint => theme.grid,
        Ink::Main => main,
        Ink::Second => second,
        Ink::Highlight => highlight,
        Ink::Curve(index) if theme.is_light => PIECES[index % PIECES.len()].map(|part| part / 4 * 3),
        Ink::Piece(index) | Ink::Curve(index) => PIECES[index % PIECES.len()],
        Ink::Ground => theme.dead,
    }
}

impl Image {
    /// At this many pixels a point, or as near as fits in a square of `most_pixels`.
    pub fn of(figure: &Figure, theme: &Theme, scale: f32, most_pixels: u32) -> Self {
        let scale = scale.min(most_pixels as f32 / figure.size[0].max(figure.size[1]));
        let size = figure.size.map(|side| ((side * scale).round() as u32).clamp(1, most_pixels));
        let bytes = Self::draw(figure, theme, scale, size)
            .map_or_else(|| vec![255; 4 * (size[0] * size[1]) as usize], Pixmap::take);
        Image { size, bytes }
    }

    fn draw(figure: &Figure, theme: &Theme, scale: f32, [width, height]: [u32; 2]) -> Option<Pixmap> {
        let mut pixels = Pixmap::new(width, height)?;
        let font = font()?;
        let opaque = |[red, green, blue]: Colour| Color::from_rgba8(red, green, blue, 255);
        pixels.fill(opaque(theme.dead));
        let mut paint = Paint::default();
        for (ink, mark) in &figure.marks {
            paint.set_color(opaque(ink_colour(*ink, theme)));
            match *mark {
                Mark::Text(at, share, ref text) => {
                    write(&mut pixels, &font, scale, at, share, text, ink_colour(*ink, theme))
                }
                _ => _ = draw_shape(&mut pixels, mark, &paint, scale),
            }
        }
        Some(pixels)
    }
}

/// `None` if there is nothing of it to draw.
fn draw_shape(pixels: &mut Pixmap, mark: &Mark, paint: &Paint<'_>, scale: f32) -> Option<()> {
    let scaled = Transform::from_scale(scale, scale);
    let through = |points: &[Position]| {
        let mut path = PathBuilder::new();
        path.move_to(points.first()?[0], points[0][1]);
        points[1..].iter().for_each(|&[x, y]| path.line_to(x, y));
        path.finish()
    };
    let stroke = |width: f32| Stroke { width, line_join: LineJoin::Bevel, ..Stroke::default() };
    match *mark {
        Mark::Box([x, y], [width, height]) => {
            // On whole pixels, so that boxes meet without a seam.
            let [left, top, right, bottom] = [x, y, x + width, y + height].map(|at| (at * scale).round());
            let area = Rect::from_ltrb(left, top, right.max(left + 1.0), bottom.max(top + 1.0))?;
            pixels.fill_rect(area, paint, Transform::identity(), None);
        }
        Mark::Line(from, to, width) => {
            pixels.stroke_path(&through(&[from, to])?, paint, &stroke(width), scaled, None)
        }
        Mark::Path(ref points, width) => {
            pixels.stroke_path(&through(points)?, paint, &stroke(width), scaled, None)
        }
        Mark::Triangle(corners) => {
            pixels.fill_path(&through(&corners)?, paint, FillRule::Winding, scaled, None)
        }
        Mark::Dot([x, y], radius) => {
            pixels.fill_path(&PathBuilder::from_circle(x, y, radius)?, paint, FillRule::Winding, scaled, None)
        }
        Mark::Text(..) => return None,
    }
    Some(())
}

pub(super) fn font() -> Option<FontRef<'static>> {
    FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).ok()
}

/// In pixels.
pub(super) fn width_of(font: &FontRef<'_>, scale: f32, text: &str) -> f32 {
    let font = font.as_scaled(TEXT_POINTS * scale);
    text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum()
}

pub(super) fn write(
    pixels: &mut Pixmap,
    font: &FontRef<'_>,
    scale: f32,
    at: Position,
    share: f32,
    text: &str,
    colour: Colour,
) {
    let length = width_of(font, scale, text);
    let font = font.as_scaled(TEXT_POINTS * scale);
    let width = pixels.width();
    let height = pixels.height();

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
