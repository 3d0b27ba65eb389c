//! Writes pictures as PNG, APNG or GIF.
//!
//! The pixels are the caller's, and nothing here knows of cells. An animation is written a frame at a time, so
//! its length costs no memory. `bitmap` reads a PNG back as a pattern.

use std::io::{self, Write};
use std::path::Path;

/// Browsers slow down any GIF that is faster than 2.
const FRAME_CENTISECONDS: u16 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageKind {
    Png,
    Apng,
    Gif,
}

impl ImageKind {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" => Some(Self::Png),
            "apng" => Some(Self::Apng),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }
}

/// A still of red, green, blue and alpha.
pub fn write_colour_png(out: &mut dyn Write, [width, height]: [u32; 2], bytes: &[u8]) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(bytes)?;
    Ok(writer.finish()?)
}

/// An image of one byte a pixel, or an animation that loops, in the making.
pub enum Film<'a> {
    Png(Box<png::Writer<&'a mut dyn Write>>),
    Gif(gif::Encoder<&'a mut dyn Write>, [u16; 2]),
}

impl<'a> Film<'a> {
    /// `palette` is the red, green and blue of each of the 256 values of a pixel. A PNG may have a `label`.
    pub fn new(
        out: &'a mut dyn Write,
        kind: ImageKind,
        [width, height]: [u16; 2],
        frames: u32,
        palette: &[u8],
        label: Option<String>,
    ) -> io::Result<Self> {
        if kind == ImageKind::Gif {
            let mut encoder = gif::Encoder::new(out, width, height, palette).map_err(from_gif)?;
            encoder.set_repeat(gif::Repeat::Infinite).map_err(from_gif)?;
            return Ok(Self::Gif(encoder, [width, height]));
        }
        let mut encoder = png::Encoder::new(out, width.into(), height.into());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.to_vec());
        encoder.set_filter(png::Filter::NoFilter);
        if let Some(label) = label {
            encoder.add_text_chunk(super::bitmap::LABEL_KEY.into(), label)?;
        }
        if kind == ImageKind::Apng {
            encoder.set_animated(frames, 0)?;
            encoder.set_frame_delay(FRAME_CENTISECONDS, 100)?;
        }
        Ok(Self::Png(Box::new(encoder.write_header()?)))
    }

    pub fn add(&mut self, pixels: &[u8]) -> io::Result<()> {
        match self {
            Self::Png(writer) => Ok(writer.write_image_data(pixels)?),
            Self::Gif(encoder, [width, height]) => {
                let frame = gif::Frame {
                    width: *width,
                    height: *height,
                    delay: FRAME_CENTISECONDS,
                    buffer: pixels.into(),
                    ..Default::default()
                };
                encoder.write_frame(&frame).map_err(from_gif)
            }
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Png(writer) => Ok(writer.finish()?),
            Self::Gif(encoder, _) => encoder.into_inner().map(drop).map_err(from_gif),
        }
    }
}

fn from_gif(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
