//! Where the writer of each format puts its bytes, and how it is given its cells.
//!
//! Cells come in bands of whole rows from the top down, so no writer needs the whole board at once. The
//! bytes are buffered, and gzipped on their way if the file's name asks for that.

use crate::life::Pattern;
use flate2::write::GzEncoder;
use std::io::{self, BufWriter, Write};

pub type Out<'a> = BufWriter<Sink<'a>>;

pub enum Sink<'a> {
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

pub trait BandWriter {
    /// Takes whole rows that all lie below the earlier ones.
    fn add(&mut self, out: &mut Out<'_>, cells: Pattern) -> io::Result<()>;
    fn finish(&mut self, out: &mut Out<'_>) -> io::Result<()>;
}
