//! A PNG as a pattern, one pixel a cell.
//!
//! An image that Cellarium has saved a board as is black on white however dense it is, and has a label
//! with its rule, place and generation. Of any other image, only the shades tell which pixels are alive.

use super::pen::Pen;
use super::reading::Reading;
use super::{Fault, Heading, PatternFile, ReadError};
use crate::life::amount::grouped;
use crate::life::{Grid, Rect, parse_rule};
use png::{Decoder, DecodingError, Info, Transformations};
use serde_json::{Value, json};
use std::io::{Cursor, Read};
use std::ops::RangeInclusive;

pub const LABEL_KEY: &str = "Cellarium";
const LABEL_VERSION: u64 = 1;

const MOST_BYTES: u64 = 1 << 30;
const MOST_PIXELS: u64 = if cfg!(fuzzing) { 1 << 18 } else { 1 << 32 };
/// An interlaced image has to be in memory as a whole.
const MOST_INTERLACED_PIXELS: u64 = MOST_PIXELS >> 6;

/// The label of an image of this `area` of a board.
pub fn image_label(heading: &Heading<'_>, area: Rect) -> String {
    let label = json!({
        "version": LABEL_VERSION,
        "rule": heading.world.rule_string(),
        "generation": heading.generation.to_string(),
        "area": [area.left, area.top, area.width(), area.height()],
    });
    label.to_string()
}

/// What an image's label says, unless the image has been given another size since.
fn labelled(info: &Info<'_>) -> Result<Option<PatternFile>, Fault> {
    let Some(chunk) = info.uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == LABEL_KEY) else {
        return Ok(None);
    };
    let label: Value = serde_json::from_str(&chunk.text).unwrap_or_default();
    let parse = || {
        let (rule, grid) = parse_rule(label["rule"].as_str()?).ok()?;
        let [left, top, width, height] = serde_json::from_value::<[i64; 4]>(label["area"].clone()).ok()?;
        let file = PatternFile {
            rule: Some(rule),
            grid,
            position: Some(Some((left, top)).filter(|&corner| Grid::Unbounded.area().contains(corner))?),
            generation: label["generation"].as_str()?.parse().ok().filter(|&count| count < u128::MAX / 2)?,
            ..PatternFile::default()
        };
        Some(((width, height) == (info.width.into(), info.height.into())).then_some(file))
    };
    let why = "the image's label is damaged, or from a newer Cellarium";
    parse().filter(|_| label["version"] == LABEL_VERSION).ok_or_else(|| Fault::Malformed(why.into()))
}

/// Whether the palette is still the one that boards are saved with, in which state n has the index 256 - n.
fn has_own_palette(info: &Info<'_>) -> bool {
    let is_own = |palette: &[u8]| {
        palette.len() == 768
            && palette.starts_with(&[0xff; 3])
            && palette.ends_with(&[0x90, 0x90, 0x90, 0, 0, 0])
    };
    info.color_type == png::ColorType::Indexed
        && info.bit_depth == png::BitDepth::Eight
        && info.palette.as_deref().is_some_and(is_own)
}

pub fn read(source: &mut dyn Read, reading: &mut Reading) -> Result<(), ReadError> {
    let mut bytes = Vec::new();
    if source.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
        return Err(Fault::Malformed("the image is past the limit of 1 GiB".into()).into());
    }
    let image = Decoder::new(Cursor::new(&bytes)).read_info().map_err(damaged)?;
    let (label, has_own_palette) = (labelled(image.info())?, has_own_palette(image.info()));
    let has_states = label.as_ref().and_then(|file| file.rule).is_some_and(|rule| rule.states() > 2);
    let is_ink = has_own_palette || label.is_some();
    reading.file = label.unwrap_or_default();
    let mut pen = Pen::default();
    if has_states && !has_own_palette {
        let why = "the image's colours have been changed, so they no longer tell its states";
        return Err(Fault::Malformed(why.into()).into());
    } else if has_states {
        each_pixel(&bytes, Transformations::IDENTITY, |cell, index| {
            pen.draw(cell, 1, reading.state(index.unwrap_or(0).wrapping_neg().into())?)
        })?;
    } else {
        let alive = if is_ink { 0..=127 } else { live_shades(&bytes, reading)? };
        each_pixel(&bytes, Transformations::normalize_to_color8(), |cell, brightness| {
            pen.draw(cell, 1, brightness.is_some_and(|brightness| alive.contains(&brightness)).into())
        })?;
    }
    reading.file.cells = pen.finish()?;
    Ok(())
}

/// The brightnesses that are alive in an image from elsewhere.
fn live_shades(bytes: &[u8], reading: &mut Reading) -> Result<RangeInclusive<u8>, Fault> {
    let (mut counts, mut clear) = ([0u64; 256], 0u64);
    each_pixel(bytes, Transformations::normalize_to_color8(), |_, brightness| {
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
            return Err(Fault::Malformed("the image is all of one shade, so it shows no cells".into()));
        }
        // Ink on paper, unless it is plainly lights in the dark. A tiny pattern may well be dense.
        false if 3 * dark > 2 * opaque && opaque > 25 => (middle + 1..=u8::MAX, "light"),
        false => (0..=middle, "dark"),
    };
    reading.notice(format!("each {which} pixel of the image was read as a live cell"));
    reading.leave_out("its colours");
    Ok(alive)
}

fn damaged(error: DecodingError) -> Fault {
    Fault::Malformed(format!("the PNG is damaged or cut short: {error}"))
}

/// Hands `take` each pixel's place and brightness, or its index if that is not transformed. One that
/// is mostly transparent has none.
fn each_pixel(
    bytes: &[u8],
    transformations: Transformations,
    mut take: impl FnMut((i64, i64), Option<u8>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(transformations);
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
