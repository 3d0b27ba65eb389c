//! Every format, clean and as people really have it.

mod cuts;
mod faults;
mod limits;
mod messy;
mod reading;
mod snapshots;
mod stated;
mod tables;
mod writing;

use super::*;
use crate::life::amount::listed;
use crate::life::{Rect, World};
use std::io::Write;
use std::path::Path;

const GLIDER: [Cell; 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

#[track_caller]
fn parsed(bytes: impl AsRef<[u8]>) -> PatternFile {
    let bytes = bytes.as_ref();
    read(bytes, None).and_then(|mut file| file.unpack().map(|()| file)).unwrap_or_else(|error| {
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
            file.cells.cells().collect::<Vec<_>>()
        ),
        Err(error) => error.to_string(),
    }
}

/// The cells where they lie on the board.
fn placed(file: &PatternFile) -> Pattern {
    file.cells.clone().shifted(file.corner_on(file.grid.unwrap_or(Grid::Unbounded)))
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// A file and what it has lost. The cells come in bands that split tiles.
fn written(name: &str, heading: &Heading<'_>, cells: &Pattern) -> (Vec<u8>, Option<String>) {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(&mut bytes, Target::of(Path::new(name)).unwrap(), heading).unwrap();
    let rows: std::collections::BTreeSet<i64> = cells.cells().map(|(_, y)| y.div_euclid(50)).collect();
    for row in rows {
        writer
            .add(cells.within(Rect { top: 50 * row, bottom: 50 * row + 50, ..Grid::Unbounded.area() }))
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
