//! A PNG as a pattern, one pixel a cell.
//!
//! An image that Cellarium has saved a board as is black on white however dense it is, and has a label
//! with its rule, place and generation. Of any other image, only the shades tell which pixels are alive.

use super::builder::PatternBuilder;
use super::context::ReadContext;
use super::{Fault, FileNotice, Heading, LivePixels, PatternFile, ReadError, RuleFolders, Stamp, Unread};
use crate::base::{grouped, shortened};
use crate::life::rule::{RuleError, RuleFault};
use crate::life::{Grid, Region, Resolved, Rule};
use png::{Decoder, DecodingError, Info, Transformations};
use serde::{Deserialize, Serialize};
use serde_json::Number;
use std::io::{Cursor, Read};
use std::ops::RangeInclusive;

pub const LABEL_KEY: &str = "Cellarium";
const LABEL_VERSION: u64 = 1;

const MOST_BYTES: u64 = 1 << 30;
const MOST_PIXELS: u64 = if cfg!(fuzzing) { 1 << 18 } else { 1 << 32 };
/// An interlaced image has to be in memory as a whole.
const MOST_INTERLACED_PIXELS: u64 = MOST_PIXELS >> 6;

#[derive(Serialize, Deserialize)]
struct Label {
    version: u64,
    rule: String,
    generation: String,
    /// The left, the top, the width and the height.
    area: [Option<Number>; 4],
    /// The text of a stamp.
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<String>,
}

/// The label of an image of this `area` of a board.
pub fn image_label(heading: &Heading<'_>, area: &Region, stamp: Option<&Stamp>) -> String {
    let figures = [area.left.clone(), area.top.clone(), area.width().into(), area.height().into()];
    let label = Label {
        version: LABEL_VERSION,
        rule: heading.world.rule_string(),
        generation: heading.generation.to_string(),
        area: figures.map(|figure| figure.to_string().parse().ok()),
        origin: stamp.map(Stamp::text),
    };
    serde_json::to_string(&label).unwrap_or_default()
}

/// What an image's label says, unless the image has been given another size since.
fn labelled(info: &Info<'_>, folders: &RuleFolders) -> Result<Option<PatternFile>, Fault> {
    let Some(chunk) = info.uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == LABEL_KEY) else {
        return Ok(None);
    };
    let label =
        serde_json::from_str::<Label>(&chunk.text).ok().filter(|label| label.version == LABEL_VERSION);
    let text = label.as_ref().map_or("Life", |label| &label.rule);
    let resolved = Rule::resolve_with(text, folders);
    if let Err(RuleError { fault: cause @ (RuleFault::Name { .. } | RuleFault::File(_)), .. }) = resolved {
        return Err(Fault::Rule { text: shortened(text, 100), cause });
    }
    let parse = |label: Label| {
        let Resolved { rule, grid, .. } = resolved.clone().ok()?;
        let [left, top, width, height] = label.area.map(|figure| figure?.as_i64());
        let corner = left.zip(top).filter(|&corner| Grid::Unbounded.area().contains(corner))?;
        let generation = label.generation.parse::<u128>().ok().filter(|&count| count < u128::MAX / 2)?.into();
        let file = PatternFile {
            rule: Some(rule),
            grid,
            position: Some(corner.into()),
            generation,
            stamp: label.origin.as_deref().and_then(Stamp::of_text),
            ..Default::default()
        };
        Some(((width?, height?) == (info.width.into(), info.height.into())).then_some(file))
    };
    let why = "the image's label is damaged, or from a newer Cellarium";
    label.and_then(parse).ok_or_else(|| Fault::Malformed(why.into()))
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

pub fn read(source: &mut dyn Read, context: &mut ReadContext) -> Result<(), ReadError> {
    let mut bytes = Vec::new();
    if source.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
        return Err(Fault::Malformed("the image is past the limit of 1 GiB".into()).into());
    }
    let image = Decoder::new(Cursor::new(&bytes)).read_info().map_err(damaged)?;
    let label = labelled(image.info(), &context.folders)?;
    let has_own_palette = has_own_palette(image.info());
    let has_states = label.as_ref().and_then(|file| file.rule.as_ref()).is_some_and(|rule| rule.states() > 2);
    let is_ink = has_own_palette || label.is_some();
    context.file = label.unwrap_or_default();
    let mut builder = PatternBuilder::default();
    if has_states && !has_own_palette {
        let why = "the image's colours have been changed, so they no longer tell its states";
        return Err(Fault::Malformed(why.into()).into());
    } else if has_states {
        each_pixel(&bytes, Transformations::IDENTITY, |cell, index| {
            builder.draw(cell, 1, context.state(index.unwrap_or(0).wrapping_neg().into())?)
        })?;
    } else {
        let alive = if is_ink { 0..=127 } else { live_shades(&bytes, context)? };
        each_pixel(&bytes, Transformations::normalize_to_color8(), |cell, brightness| {
            builder.draw(cell, 1, brightness.is_some_and(|brightness| alive.contains(&brightness)).into())
        })?;
    }
    context.file.cells = builder.finish()?.into();
    Ok(())
}

/// The brightnesses that are alive in an image from elsewhere.
fn live_shades(bytes: &[u8], context: &mut ReadContext) -> Result<RangeInclusive<u8>, Fault> {
    let mut counts = [0u64; 256];
    let mut clear = 0u64;
    each_pixel(bytes, Transformations::normalize_to_color8(), |_, brightness| {
        *brightness.map_or(&mut clear, |brightness| &mut counts[usize::from(brightness)]) += 1;
        Ok(())
    })?;
    let used = || (0..=u8::MAX).filter(|&brightness| counts[usize::from(brightness)] > 0);
    let darkest = used().min().unwrap_or(0);
    let lightest = used().max().unwrap_or(0);
    let middle = darkest.midpoint(lightest);
    let dark = counts[..=usize::from(middle)].iter().sum::<u64>();
    let opaque = counts.iter().sum::<u64>();
    let (alive, which) = match darkest == lightest {
        true if clear > 0 && opaque > 0 => (0..=u8::MAX, LivePixels::Opaque),
        true => {
            return Err(Fault::Malformed("the image is all of one shade, so it shows no cells".into()));
        }
        // Ink on paper, unless it is plainly lights in the dark. A tiny pattern may well be dense.
        false if 3 * dark > 2 * opaque && opaque > 25 => (middle + 1..=u8::MAX, LivePixels::Light),
        false => (0..=middle, LivePixels::Dark),
    };
    context.notice(FileNotice::Pixels(which));
    context.leave_out(Unread::Colours);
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
    let width = image.info().width;
    let height = image.info().height;
    let is_interlaced = image.info().interlaced;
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
