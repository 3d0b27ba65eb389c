//! Reads a pattern file, with progress and a name for its errors.
//!
//! The result is what the file says, before any option or grid has had its way with it.

use super::OwnFile;
use crate::base::{Progress, name_of, short_name_of};
use crate::document::Error;
use crate::formats::{self, PatternFile, RuleFolders, Whereabouts, is_apgcode};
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
    pub own_file: Option<OwnFile>,
}

/// The file that a path leads to or through, and the rest of the path. That is an entry, if the file is a zip archive.
fn split_at_archive(path: &Path) -> (&Path, Option<String>) {
    let file = path.ancestors().skip(1).find(|ancestor| ancestor.is_file());
    let entry = file.and_then(|file| path.strip_prefix(file).ok());
    (file.unwrap_or(path), entry.map(|entry| entry.to_string_lossy().replace('\\', "/")))
}

impl Source {
    /// Reads a file, or an apgcode that is given in place of one. `rule` is what the user wants in
    /// place of the file's own.
    pub fn open(path: &Path, rule: Option<Rule>, progress: &Progress) -> Result<Self, Error> {
        if let Some(code) = path.to_str().filter(|&text| is_apgcode(text) && !path.exists()) {
            return Self::read(code, code.as_bytes(), rule);
        }
        let whole = path;
        let (path, entry) = split_at_archive(whole);
        let opened =
            File::open(path).map_err(|cause| Error::Read { name: name_of(path), cause: cause.into() })?;
        let about = opened.metadata().ok().filter(|about| about.is_file());
        let (length, kept) = about.map_or((0, None), |about| (about.len(), opened.try_clone().ok()));
        let own_file = OwnFile::at(path).filter(|_| entry.is_none());
        let name =
            entry.as_ref().map_or_else(|| short_name_of(path), |entry| short_name_of(Path::new(entry)));
        let from = Whereabouts { file: kept, folders: RuleFolders::default().beside(path), entry };
        let file = formats::read_from(Followed { inner: opened, done: 0, length, progress }, from, rule);
        progress.check()?;
        let file = file.map_err(|cause| Error::Read { name: name_of(whole), cause })?;
        Ok(Self { name, file, own_file })
    }

    /// Standard input may be a file too, which a shell has opened.
    pub fn of_standard_input(rule: Option<Rule>) -> Result<Self, Error> {
        let own_file = OwnFile::at(Path::new("/dev/stdin"));
        Ok(Self { own_file, ..Self::read("standard input", io::stdin().lock(), rule)? })
    }

    pub fn read(name: &str, bytes: impl Read, rule: Option<Rule>) -> Result<Self, Error> {
        let file =
            formats::read(bytes, rule).map_err(|cause| Error::Read { name: name.to_owned(), cause })?;
        Ok(Self { name: name.to_owned(), file, own_file: None })
    }
}

struct Followed<'a> {
    inner: File,
    done: u64,
    length: u64,
    progress: &'a Progress,
}

impl Read for Followed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.progress.check().map_err(io::Error::other)?;
        let count = self.inner.read(buffer)?;
        self.done += count as u64;
        self.progress.report(self.done, self.length);
        Ok(count)
    }
}
