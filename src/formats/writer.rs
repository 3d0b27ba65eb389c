//! Writes a board in any format.
//!
//! `Writer::new` writes the heading, `add` takes the cells from the top down, and `finish` ends the file. It
//! writes whatever a format can hold and asks nothing: the caller looks at `Heading::losses` first.

use super::life_1::Life106Writer;
use super::losses::TileCount;
use super::macrocell::MacrocellWriter;
use super::matrix::MatrixWriter;
use super::output::{BandWriter, Out, Sink};
use super::plaintext::PlaintextWriter;
use super::rle::RleWriter;
use super::runs::ByRuns;
use super::snapshot::SnapshotWriter;
use super::{Format, Heading, Target};
use crate::life::{Cells, Form, Grid, Paint, Pattern, Point, Rect, TILE, TileStream};
use flate2::Compression;
use flate2::write::GzEncoder;
use std::io::{self, BufWriter, Write};

/// About how many cells of a soup are made at a time.
const SOUP_BAND_CELLS: i64 = 1 << 24;

/// A file in the making.
pub struct Writer<'a> {
    out: Out<'a>,
    body: Box<dyn BandWriter>,
    /// A snapshot may have any number.
    tiles: Option<TileCount>,
}

fn buffered(out: &mut dyn Write, target: Target) -> Out<'_> {
    let sink = match target.is_gzipped {
        true => Sink::Gzip(GzEncoder::new(out, Compression::new(3)).into()),
        false => Sink::Plain(out),
    };
    BufWriter::with_capacity(1 << 16, sink)
}

impl<'a> Writer<'a> {
    /// Writes a whole file if the heading has a tree that the format holds as one, and returns whether it has.
    pub fn write_tree(out: &mut dyn Write, target: Target, heading: &Heading<'_>) -> io::Result<bool> {
        let Some(tree) = heading.tree_for(target.format) else { return Ok(false) };
        let mut out = buffered(out, target);
        match target.format {
            Format::Macrocell => MacrocellWriter::new(&mut out, heading)?.write_tree(&mut out, tree)?,
            _ => SnapshotWriter::new(&mut out, heading)?.write_tree(&mut out, tree)?,
        }
        out.flush().map(|()| true)
    }

    pub fn new(out: &'a mut dyn Write, target: Target, heading: &Heading<'_>) -> io::Result<Self> {
        let format = target.format;
        heading.check_size(format)?;
        let area = heading.spelled_area(format);
        let mut out = buffered(out, target);
        let body: Box<dyn BandWriter> = match format {
            Format::Rle => Box::new(ByRuns::new(RleWriter::new(&mut out, heading)?)),
            Format::Macrocell => Box::new(MacrocellWriter::new(&mut out, heading)?),
            Format::Plaintext => Box::new(ByRuns::new(PlaintextWriter::new(&mut out, heading)?)),
            Format::Life106 => Box::new(ByRuns::new(Life106Writer::new(&mut out)?)),
            Format::Matrix => Box::new(ByRuns::new(MatrixWriter::new(area))),
            Format::Snapshot => Box::new(SnapshotWriter::new(&mut out, heading)?),
        };
        let corner = match format {
            Format::Rle | Format::Plaintext | Format::Matrix => Some((area.left, area.top)),
            Format::Macrocell => Some((0, 1)),
            Format::Life106 => Some((0, 0)),
            Format::Snapshot => None,
        };
        Ok(Self { out, body, tiles: corner.map(TileCount::from) })
    }

    /// The loss, once more has been written than will be read.
    pub fn excess(&self) -> Option<String> {
        self.tiles.as_ref()?.excess()
    }

    /// Writes whole rows that all lie below the earlier ones.
    pub fn add(&mut self, cells: Cells) -> io::Result<()> {
        match &cells.form {
            Form::Tiles(_) => {
                let band = cells.into_tiles(&Point::ORIGIN, u64::MAX).map_err(io::Error::other)?;
                self.tiles.iter_mut().for_each(|tiles| tiles.add(&band));
                self.body.add(&mut self.out, band)
            }
            Form::Stream(stream) => self.add_stream(&cells.origin, stream.as_ref()),
            Form::Tree(_) => cells.parts(&Point::ORIGIN).try_for_each(|band| {
                self.add(Cells { origin: Point::ORIGIN, form: Form::Tiles(band.map_err(io::Error::other)?) })
            }),
            Form::Soup(soup, area) => {
                let mut bands = area.chunks(area.width(), (SOUP_BAND_CELLS / area.width()).max(TILE));
                bands.try_for_each(|band| self.add(Cells::at(cells.origin.clone(), soup.pattern(band))))
            }
        }
    }

    /// A part may end within a row of tiles, so its last row waits for the next part.
    fn add_stream(&mut self, origin: &Point, stream: &dyn TileStream) -> io::Result<()> {
        let plane = Grid::Unbounded.area();
        let mut waiting = Pattern::default();
        for part in stream.parts() {
            let part = part.map_err(io::Error::other)?;
            let Some(((_, last_row), _)) = part.tiles().last() else { continue };
            waiting.paint(&part, Paint::Set);
            if waiting.tiles().next().is_some_and(|((_, first_row), _)| first_row < last_row) {
                self.add(Cells::at(origin.clone(), waiting.within(Rect { bottom: last_row, ..plane })))?;
                waiting = waiting.within(Rect { top: last_row, ..plane });
            }
        }
        self.add(Cells::at(origin.clone(), waiting))
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.body.finish(&mut self.out)?;
        self.out.flush()
    }
}
