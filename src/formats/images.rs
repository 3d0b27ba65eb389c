//! Writes pictures as PNG, APNG or GIF.
//!
//! The pixels are the caller's, and nothing here knows of cells. An animation is written a frame at a time, so
//! its length costs no memory. `bitmap` reads a PNG back as a pattern.

use super::palette::indexed;
use std::io::{self, Write};
use std::path::Path;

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

/// A still of one byte a pixel. `palette` is the red, green and blue of each of their 256 values.
pub fn write_bitmap(
    out: &mut dyn Write,
    [width, height]: [u32; 2],
    palette: &[u8],
    label: Option<String>,
    pixels: &[u8],
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.to_vec());
    encoder.set_filter(png::Filter::NoFilter);
    if let Some(label) = label {
        encoder.add_text_chunk(super::bitmap::LABEL_KEY.into(), label)?;
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    Ok(writer.finish()?)
}

/// What a film is to be.
#[derive(Clone, Copy)]
pub struct Reel<'a> {
    pub kind: ImageKind,
    pub size: [u32; 2],
    pub frames: u32,
    /// Frames a second.
    pub rate: u16,
    /// In ASCII.
    pub comment: &'a str,
}

/// A picture in colour, or an animation that loops, in the making.
pub enum Film<'a> {
    Png(Box<png::Writer<&'a mut dyn Write>>),
    Gif { encoder: gif::Encoder<&'a mut dyn Write>, size: [u16; 2], rate: u32, done: u32 },
}

impl<'a> Film<'a> {
    /// Browsers slow down any GIF that is faster.
    pub const FASTEST: u16 = 50;

    pub fn new(
        out: &'a mut dyn Write,
        Reel { kind, size: [width, height], frames, rate, comment }: Reel<'_>,
    ) -> io::Result<Self> {
        if kind == ImageKind::Gif {
            let size = [width as u16, height as u16];
            let mut encoder = gif::Encoder::new(out, size[0], size[1], &[]).map_err(from_gif)?;
            encoder.set_repeat(gif::Repeat::Infinite).map_err(from_gif)?;
            encoder
                .write_raw_extension(gif::Extension::Comment.into(), &[comment.as_bytes()])
                .map_err(from_gif)?;
            return Ok(Self::Gif { encoder, size, rate: rate.into(), done: 0 });
        }
        let mut encoder = png::Encoder::new(out, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_deflate_compression(png::DeflateCompression::Level(3));
        encoder.set_filter(png::Filter::NoFilter);
        encoder.add_text_chunk("Comment".into(), comment.into())?;
        if kind == ImageKind::Apng {
            encoder.set_animated(frames, 0)?;
            encoder.set_frame_delay(1, rate)?;
        }
        Ok(Self::Png(Box::new(encoder.write_header()?)))
    }

    /// Takes the red, green and blue of each pixel.
    pub fn add(&mut self, pixels: &[u8]) -> io::Result<()> {
        match self {
            Self::Png(writer) => Ok(writer.write_image_data(pixels)?),
            Self::Gif { encoder, size: [width, height], rate, done } => {
                // A delay is in hundredths of a second, so what one is short of goes to the next.
                let delay = (100 * (*done + 1) / *rate - 100 * *done / *rate) as u16;
                *done += 1;
                let (palette, indices) = indexed(pixels);
                let frame = gif::Frame {
                    delay,
                    ..gif::Frame::from_palette_pixels(*width, *height, indices, palette, None)
                };
                encoder.write_frame(&frame).map_err(from_gif)
            }
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Png(writer) => Ok(writer.finish()?),
            Self::Gif { encoder, .. } => encoder.into_inner().map(drop).map_err(from_gif),
        }
    }
}

fn from_gif(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
