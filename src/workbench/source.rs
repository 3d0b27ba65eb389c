//! Reading a pattern file, with progress and a name for its errors.

use super::Home;
use super::error::{Error, name_of, short_name_of};
use crate::engine::Watch;
use crate::formats::{self, PatternFile, is_apgcode};
use crate::life::Rule;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// A pattern file that has been read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// A short name for a title.
    pub name: String,
    pub file: PatternFile,
    /// The regular file that it is, if it is one.
    pub home: Option<Home>,
}

impl Source {
    /// Reads a file, or an apgcode that is given in place of one. `rule` is what the user wants in
    /// place of the file's own.
    pub fn open(path: &Path, rule: Option<Rule>, watch: &Watch) -> Result<Self, Error> {
        if let Some(code) = path.to_str().filter(|&text| is_apgcode(text) && !path.exists()) {
            return Self::read(code, code.as_bytes(), rule);
        }
        let opened =
            File::open(path).map_err(|cause| Error::Read { name: name_of(path), cause: cause.into() })?;
        let about = opened.metadata().ok().filter(|about| about.is_file());
        let (length, kept) = about.map_or((0, None), |about| (about.len(), opened.try_clone().ok()));
        let home = Home::at(path);
        let file = formats::read_from(Watched { inner: opened, done: 0, length, watch }, kept, rule);
        watch.check()?;
        let file = file.map_err(|cause| Error::Read { name: name_of(path), cause })?;
        Ok(Self { name: short_name_of(path), file, home })
    }

    /// Standard input may be a file too, which a shell has opened.
    pub fn of_standard_input(rule: Option<Rule>) -> Result<Self, Error> {
        let home = Home::at(Path::new("/dev/stdin"));
        Ok(Self { home, ..Self::read("standard input", io::stdin().lock(), rule)? })
    }

    pub fn read(name: &str, bytes: impl Read, rule: Option<Rule>) -> Result<Self, Error> {
        let file =
            formats::read(bytes, rule).map_err(|cause| Error::Read { name: name.to_owned(), cause })?;
        Ok(Self { name: name.to_owned(), file, home: None })
    }
}

struct Watched<'a> {
    inner: File,
    done: u64,
    length: u64,
    watch: &'a Watch,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.watch.check().map_err(io::Error::other)?;
        let count = self.inner.read(buffer)?;
        self.done += count as u64;
        self.watch.report(self.done, self.length);
        Ok(count)
    }
}
