//! The body of a chunk of cells: some tiles with all of their planes, deflated.
//!
//! A sound checksum does not show that Cellarium wrote the chunk. So unpacking checks the order of the tiles,
//! their bounds and their states, and an engine can rely on all three.

use crate::life::{Cell, Pattern, Rect, Rule, TILE, Tile};
use flate2::Compression;
use flate2::bufread::{ZlibDecoder, ZlibEncoder};
use std::io::{self, Read};

/// The most tiles of a chunk, times its planes: 1 MiB of cells.
pub const MOST_BITMAPS: usize = 8192;
const PLACE_BYTES: usize = 16;
/// So much is deflated first, to see whether the rest is worth it. A young soup is not.
const SAMPLE_BYTES: usize = 1 << 14;

/// The tiles of `cells` that have these `corners`, which are in reading order.
pub fn pack(cells: &Pattern, corners: &[Cell], planes: usize) -> io::Result<Vec<u8>> {
    let mut raw = Vec::new();
    let mut last = (0, 0);
    for &(x, y) in corners {
        raw.extend([x - last.0, y - last.1].into_iter().flat_map(|step| (step / TILE).to_le_bytes()));
        last = (x, y);
    }
    let places = raw.len();
    for plane in 0..planes {
        for &corner in corners {
            raw.extend(cells.tile_at(plane, corner).unwrap_or(&[0; _]).map(u32::to_le_bytes).as_flattened());
        }
    }
    let deflate = |bytes: &[u8], level: u32, mut out: Vec<u8>| {
        ZlibEncoder::new(bytes, Compression::new(level)).read_to_end(&mut out).map(|_| out)
    };
    let middle = &raw[places.midpoint(raw.len())..];
    let is_noise = match middle.get(..SAMPLE_BYTES) {
        Some(sample) => deflate(sample, 2, Vec::new())?.len() > SAMPLE_BYTES / 10 * 9,
        None => false,
    };
    let mut body = deflate(&raw[..], if is_noise { 0 } else { 2 }, Vec::new())?;
    body.splice(..0, (corners.len() as u32).to_le_bytes());
    Ok(body)
}

pub fn count(body: &[u8]) -> u64 {
    body.first_chunk().map_or(0, |&count| u32::from_le_bytes(count).into())
}

/// The cells, which are sure to lie within `bounds` and to be in states that the rule has.
pub fn unpack(body: &[u8], rule: &Rule, bounds: Option<Rect>) -> Result<Pattern, &'static str> {
    const OUTSIDE: &str = "has cells outside the bounds";
    let count = count(body) as usize;
    let planes = rule.planes();
    let bounds = bounds.ok_or(OUTSIDE)?;
    if !(1..=MOST_BITMAPS / planes).contains(&count) {
        return Err("is empty or past the limit of 1 MiB of cells");
    }
    let length = count * (PLACE_BYTES + planes * size_of::<Tile>());
    let mut raw = Vec::new();
    let inflated = ZlibDecoder::new(&body[4..]).take(length as u64 + 1).read_to_end(&mut raw);
    inflated.ok().filter(|&inflated| inflated == length).ok_or("does not unpack to its tiles")?;

    let (places, bitmaps) = raw.split_at(count * PLACE_BYTES);
    let mut corners = Vec::<Cell>::new();
    let blocks = bounds.in_blocks(TILE, TILE);
    for steps in places.as_chunks().0.as_chunks::<2>().0 {
        let [across, down] = steps.map(i64::from_le_bytes);
        let last = corners.last();
        if last.is_some() && (down, across) <= (0, 0) {
            return Err("has tiles out of order");
        }
        let (x, y) = last.map_or((0, 0), |&(x, y)| (x / TILE, y / TILE));
        let place = Some((x.saturating_add(across), y.saturating_add(down)));
        let (x, y) = place.filter(|&place| blocks.contains(place)).ok_or(OUTSIDE)?;
        corners.push((x * TILE, y * TILE));
    }
    let bitmaps: &[[[u8; 4]; TILE as usize]] = bitmaps.as_chunks().0.as_chunks().0;
    let tile = |(index, bitmap): (usize, &[[u8; 4]; _])| {
        (index / count, corners[index % count], Box::new(bitmap.map(u32::from_le_bytes)))
    };
    let mut cells = Pattern::of_tiles(bitmaps.iter().enumerate().map(tile));

    let is_stray = |(index, ages): (usize, &[[u8; 4]; _])| {
        let mut bytes = ages.as_flattened().iter().zip(bitmaps[index % count].as_flattened());
        bytes.any(|(ages, occupied)| ages & !occupied != 0)
    };
    if bitmaps[count..].iter().enumerate().any(is_stray) || cells.keep_to_states(rule.states()) > 0 {
        return Err("has cells in no state of the rule");
    }
    if cells.bounds().is_some_and(|life| bounds.encloses(life)) { Ok(cells) } else { Err(OUTSIDE) }
}
