//! Every format, clean and as people really have it.

mod cuts;
mod encodings;
mod faults;
mod limits;
mod messy;
mod reading;
mod rule_files;
mod snapshots;
mod stated;
mod tables;
mod trees;
mod viewer;
mod writing;

use super::*;
use crate::base::listed;
use crate::life::{Cell, Cells, Grid, Pattern, Point, Rect, Region, Resolved, Rule, Size, World};
use dashu_int::{IBig, UBig};
use std::io::Write;
use std::path::Path;

const GLIDER: [Cell; 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// The file with its cells as tiles, whatever its format.
fn read_whole(bytes: &[u8]) -> Result<PatternFile, String> {
    let file = read(bytes, None).map_err(|error| error.to_string())?;
    let tiles = file.cells.clone().into_tiles(&Point::ORIGIN, MOST_TILES).map_err(|error| error.0)?;
    Ok(PatternFile { cells: tiles.into(), ..file })
}

impl PatternFile {
    /// The cells, counted from the corner of the body.
    fn body(&self) -> Pattern {
        self.cells.clone().into_tiles(&Point::ORIGIN, MOST_TILES).unwrap()
    }
}

fn world(text: &str) -> World {
    let Resolved { rule, grid, .. } = Rule::resolve(text).unwrap();
    World::new(rule, grid.unwrap_or(Grid::Unbounded))
}

#[track_caller]
fn parsed(bytes: impl AsRef<[u8]>) -> PatternFile {
    let bytes = bytes.as_ref();
    read_whole(bytes).unwrap_or_else(|error| {
        panic!("{:?}: {error}", String::from_utf8_lossy(&bytes[..bytes.len().min(200)]))
    })
}

#[track_caller]
fn refusal(text: impl AsRef<[u8]>) -> String {
    let text = text.as_ref();
    match read(text, None) {
        Ok(file) => panic!(
            "{:?} was read as {:?}",
            String::from_utf8_lossy(text),
            file.body().cells().collect::<Vec<_>>()
        ),
        Err(error) => error.to_string(),
    }
}

/// The cells where they lie on the board.
fn placed(file: &PatternFile) -> Pattern {
    let corner = file.corner_on(file.grid.unwrap_or(Grid::Unbounded));
    file.body().shifted(corner.seen_from(&Point::ORIGIN).unwrap())
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// A file and what it has lost. The cells come in bands that split tiles.
fn written(
    name: &str,
    world: &World,
    generation: u128,
    comments: &Comments,
    cells: &Pattern,
) -> (Vec<u8>, Option<String>) {
    let generation = UBig::from(generation);
    let bounds = cells.bounds().map(Region::from);
    let heading = &Heading::new(world, &generation, bounds.as_ref(), comments);
    let mut bytes = Vec::new();
    let mut writer = Writer::new(&mut bytes, Target::of(Path::new(name)).unwrap(), heading).unwrap();
    let rows: std::collections::BTreeSet<i64> = cells.cells().map(|(_, y)| y.div_euclid(50)).collect();
    for row in rows {
        writer
            .add(cells.within(Rect { top: 50 * row, bottom: 50 * row + 50, ..Grid::Unbounded.area() }).into())
            .unwrap();
    }
    writer.finish().unwrap();
    let Losses { vital, minor } = heading.losses(Target::of(Path::new(name)).unwrap().format, 0);
    (bytes, Some([vital, minor].concat()).filter(|lost| !lost.is_empty()).map(|lost| listed(&lost)))
}

fn png(colour: png::ColorType, width: u32, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, (samples.len() / colour.samples()) as u32 / width);
    encoder.set_color(colour);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}
