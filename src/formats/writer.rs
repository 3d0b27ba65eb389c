//! Writes a board in the format that a file's name asks for.

use super::life_1::Life106Writer;
use super::losses::TileCount;
use super::macrocell::MacrocellWriter;
use super::matrix::MatrixWriter;
use super::plaintext::PlaintextWriter;
use super::rle::RleWriter;
use super::runs::ByRuns;
use super::snapshot::SnapshotWriter;
use super::{Comments, RunMark};
use crate::life::{Pattern, Rect, World};
use flate2::Compression;
use flate2::write::GzEncoder;
use std::io::{self, BufWriter, Write};
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Macrocell,
    Plaintext,
    Life106,
    Matrix,
    Snapshot,
}

impl Format {
    pub const ALL: [Self; 6] =
        [Self::Rle, Self::Snapshot, Self::Macrocell, Self::Plaintext, Self::Life106, Self::Matrix];

    pub const fn ending(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Macrocell => "mc",
            Self::Plaintext => "cells",
            Self::Life106 => "lif",
            Self::Matrix => "json",
            Self::Snapshot => "cellarium",
        }
    }

    /// Whether it holds the generation, the position and the comments as well as any rule and grid.
    pub const fn holds_everything(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell | Self::Snapshot)
    }
}

/// What a file's name asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub format: Format,
    pub is_gzipped: bool,
}

impl Target {
    pub const SNAPSHOT: Self = Self { format: Format::Snapshot, is_gzipped: false };

    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        let unpacked = name.strip_suffix(".gz");
        let (_, ending) = unpacked.unwrap_or(&name).rsplit_once('.')?;
        let format = Format::ALL.into_iter().find(|format| format.ending() == ending)?;
        Some(Self { format, is_gzipped: unpacked.is_some() })
    }
}

/// All that a file says before its cells.
#[derive(Clone, Copy)]
pub struct Heading<'a> {
    pub world: &'a World,
    pub generation: u128,
    /// The tight bounds of the cells that will follow.
    pub bounds: Option<Rect>,
    pub comments: &'a Comments,
    /// Only a snapshot holds this.
    pub run: Option<&'a RunMark>,
}

impl<'a> Heading<'a> {
    pub fn new(world: &'a World, generation: u128, bounds: Option<Rect>, comments: &'a Comments) -> Self {
        Self { world, generation, bounds, comments, run: None }
    }

    /// The cells that a format spells out one by one, dead or alive.
    pub(super) fn spelled_area(&self, format: Format) -> Rect {
        let life = self.bounds.unwrap_or(Rect::of_cell((0, 0)));
        if format == Format::Matrix { self.world.grid.room(life) } else { life }
    }
}

pub(super) type Out<'a> = BufWriter<Sink<'a>>;

pub(super) enum Sink<'a> {
    Plain(&'a mut dyn Write),
    Gzip(Box<GzEncoder<&'a mut dyn Write>>),
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(out) => out.write(bytes),
            Self::Gzip(out) => out.write(bytes),
        }
    }

    /// It is flushed once, at the end.
    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Plain(out) => out.flush(),
            Self::Gzip(out) => out.try_finish().and_then(|()| out.get_mut().flush()),
        }
    }
}

pub(super) trait BandWriter {
    /// Takes whole rows that all lie below the earlier ones.
    fn add(&mut self, out: &mut Out<'_>, cells: Pattern) -> io::Result<()>;
    fn finish(&mut self, out: &mut Out<'_>) -> io::Result<()>;
}

/// A file in the making.
pub struct Writer<'a> {
    out: Out<'a>,
    body: Box<dyn BandWriter>,
    /// A snapshot may have any number.
    tiles: Option<TileCount>,
}

impl<'a> Writer<'a> {
    pub fn new(
        out: &'a mut dyn Write,
        Target { format, is_gzipped }: Target,
        heading: &Heading<'_>,
    ) -> io::Result<Self> {
        heading.check_size(format)?;
        let area = heading.spelled_area(format);
        let sink = if is_gzipped {
            Sink::Gzip(GzEncoder::new(out, Compression::new(3)).into())
        } else {
            Sink::Plain(out)
        };
        let mut out = BufWriter::with_capacity(1 << 16, sink);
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
    pub fn add(&mut self, cells: Pattern) -> io::Result<()> {
        self.tiles.iter_mut().for_each(|tiles| tiles.add(&cells));
        self.body.add(&mut self.out, cells)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.body.finish(&mut self.out)?;
        self.out.flush()
    }
}
