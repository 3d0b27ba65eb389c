//! A PNG as a pattern, one pixel a cell.

use super::pen::Pen;
use super::reading::Reading;
use super::{Fault, ReadError};
use crate::life::amount::grouped;
use png::{Decoder, DecodingError, Transformations};
use std::io::{Cursor, Read};

const MOST_BYTES: u64 = 1 << 30;
const MOST_PIXELS: u64 = if cfg!(fuzzing) { 1 << 18 } else { 1 << 32 };
/// An interlaced image has to be in memory as a whole.
const MOST_INTERLACED_PIXELS: u64 = MOST_PIXELS >> 6;

pub fn read(source: &mut dyn Read, reading: &mut Reading) -> Result<(), ReadError> {
    let mut bytes = Vec::new();
    if source.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
        return Err(Fault::Malformed("the image is past the limit of 1 GiB".into()).into());
    }

    let (mut counts, mut clear) = ([0u64; 256], 0u64);
    each_pixel(&bytes, |_, brightness| {
        *brightness.map_or(&mut clear, |brightness| &mut counts[usize::from(brightness)]) += 1;
        Ok(())
    })?;
    let used = || (0..=u8::MAX).filter(|&brightness| counts[usize::from(brightness)] > 0);
    let (darkest, lightest) = (used().min().unwrap_or(0), used().max().unwrap_or(0));
    let middle = darkest.midpoint(lightest);
    let (dark, opaque) = (counts[..=usize::from(middle)].iter().sum::<u64>(), counts.iter().sum::<u64>());
    let (alive, which) = match darkest == lightest {
        true if clear > 0 && opaque > 0 => (0..=u8::MAX, "opaque"),
        true => {
            return Err(Fault::Malformed("the image is all of one shade, so it shows no cells".into()).into());
        }
        // Ink on paper, unless it is plainly lights in the dark. A tiny pattern may well be dense.
        false if 3 * dark > 2 * opaque && opaque > 25 => (middle + 1..=u8::MAX, "light"),
        false => (0..=middle, "dark"),
    };

    let mut pen = Pen::default();
    each_pixel(&bytes, |cell, brightness| {
        pen.draw(cell, 1, brightness.is_some_and(|brightness| alive.contains(&brightness)).into())
    })?;
    reading.file.cells = pen.finish()?;
    reading.notice(format!("each {which} pixel of the image was read as a live cell"));
    Ok(())
}

/// Hands `take` each pixel's place and brightness. One that is mostly transparent has none.
fn each_pixel(
    bytes: &[u8],
    mut take: impl FnMut((i64, i64), Option<u8>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let damaged =
        |error: DecodingError| Fault::Malformed(format!("the PNG is damaged or cut short: {error}"));
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut image = decoder.read_info().map_err(damaged)?;
    let (width, height, is_interlaced) = (image.info().width, image.info().height, image.info().interlaced);
    let limit = if is_interlaced { MOST_INTERLACED_PIXELS } else { MOST_PIXELS };
    if u64::from(width) * u64::from(height) > limit {
        return Err(Fault::Malformed(format!("the image is past the limit of {} pixels", grouped(limit))));
    }
    let samples = image.output_color_type().0.samples();
    let mut take_row = |y: i64, row: &[u8]| {
        (0..).zip(row.chunks_exact(samples)).try_for_each(|(x, pixel)| take((x, y), brightness(pixel)))
    };
    if is_interlaced {
        let mut whole = vec![0; samples * width as usize * height as usize];
        image.next_frame(&mut whole).map_err(damaged)?;
        return (0..).zip(whole.chunks(samples * width as usize)).try_for_each(|(y, row)| take_row(y, row));
    }
    for y in 0..height.into() {
        let row = image.next_row().map_err(damaged)?;
        take_row(y, row.as_ref().map_or(&[], |row| row.data()))?;
    }
    image.finish().map_err(damaged)
}

fn brightness(pixel: &[u8]) -> Option<u8> {
    match *pixel {
        [_, alpha] | [_, _, _, alpha] if alpha < 128 => None,
        [red, green, blue, ..] => {
            Some(((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8)
        }
        _ => pixel.first().copied(),
    }
}
