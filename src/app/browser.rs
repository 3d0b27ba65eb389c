//! A folder of pattern files, with a small picture of each.
//!
//! The folder is listed on a thread, and so are the pictures made, but only of the files that are in sight. A file that
//! cannot be read has the cause in place of its picture.

use super::FilePurpose;
use crate::base::{Job, Poll, Progress, bytes, counted, name_of};
use crate::document::{Error, Source, Waker};
use crate::engine::{Raster, View};
use crate::formats::ReadError;
use crate::life::Rule;
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use walkdir::WalkDir;

const MOST_FILES: usize = 200_000;

/// A larger file is read only when it is opened.
const MOST_GLANCED_BYTES: u64 = 4 << 20;
const MOST_GLANCES: usize = 4000;

/// What a file holds.
pub struct Glance {
    pub picture: Option<(Arc<Raster>, Rule)>,
    /// Its size and rule, or why it cannot be read.
    pub about: Result<String, String>,
}

pub struct File {
    pub path: PathBuf,
    /// From the folder on.
    pub name: String,
    searched: String,
}

#[derive(Default)]
struct Listing {
    files: Vec<File>,
    /// What kept any from being listed.
    trouble: Option<String>,
}

#[derive(Default)]
pub struct Browser {
    pub folder: Option<PathBuf>,
    listing: Listing,
    lister: Option<Job<Listing>>,
    pub search: String,
    /// The numbers of the files that have each word of that.
    matches: Vec<usize>,
    /// The place among those of the one that is shown.
    pub chosen: Option<usize>,
    glances: HashMap<PathBuf, Glance>,
    /// The places that are in sight, and the work on their pictures.
    pub seen: Range<usize>,
    glancer: Option<Job<(PathBuf, Glance)>>,
}

impl Browser {
    /// The most blocks a side of a picture.
    pub const PICTURE_BLOCKS: u64 = 44;

    /// Lists a folder and those within it, afresh.
    pub(super) fn open(&mut self, folder: PathBuf, wake: &Waker) {
        let search = std::mem::take(&mut self.search);
        *self = Self { folder: Some(folder), search, ..Self::default() };
        self.list(wake);
    }

    /// Takes in that a file has been written, if that is in the folder. The place in the list is kept.
    pub(super) fn note_change(&mut self, file: &Path, wake: &Waker) {
        if self.folder.as_ref().is_some_and(|folder| file.starts_with(folder)) {
            self.glances.remove(file);
            self.list(wake);
        }
    }

    fn list(&mut self, wake: &Waker) {
        let Some(folder) = self.folder.clone() else { return };
        let wake = wake.clone();
        let job = Job::spawn(move |reporter| {
            reporter.send(list(&folder, &reporter.progress));
            wake();
        });
        self.lister = Some(job.detached());
    }

    pub fn is_listing(&self) -> bool {
        self.lister.is_some()
    }

    pub fn trouble(&self) -> Option<&String> {
        self.listing.trouble.as_ref()
    }

    /// How many files match the search, and how many there are.
    pub fn counts(&self) -> (usize, usize) {
        (self.matches.len(), self.listing.files.len())
    }

    pub fn file(&self, place: usize) -> Option<&File> {
        self.matches.get(place).map(|&number| &self.listing.files[number])
    }

    pub fn glance(&self, file: &File) -> Option<&Glance> {
        self.glances.get(&file.path)
    }

    pub(super) fn search_for(&mut self, search: String) {
        let chosen = self.chosen.map(|place| self.matches[place]);
        let lower_case = search.to_lowercase();
        let has_words = |file: &File| lower_case.split_whitespace().all(|word| file.searched.contains(word));
        self.matches =
            (0..self.listing.files.len()).filter(|&number| has_words(&self.listing.files[number])).collect();
        self.chosen = chosen.and_then(|number| self.matches.binary_search(&number).ok());
        self.search = search;
        self.seen = 0..0;
    }

    /// Makes the pictures of these files, the small ones first, and gives up on any others.
    pub(super) fn look_at(&mut self, places: Range<usize>, wake: &Waker) {
        if self.glances.len() > MOST_GLANCES {
            self.glances.clear();
        }
        let wanted =
            places.clone().filter_map(|place| self.file(place)).filter(|file| self.glance(file).is_none());
        let mut wanted: Vec<PathBuf> = wanted.map(|file| file.path.clone()).collect();
        let wake = wake.clone();
        self.seen = places;
        let job = (!wanted.is_empty()).then(|| {
            Job::spawn(move |reporter| {
                wanted.sort_by_cached_key(|path| size_of_file(path));
                for path in wanted {
                    let glance = glance_at(&path, &reporter.progress);
                    if reporter.progress.is_cancelled() {
                        return;
                    }
                    reporter.send((path, glance));
                    wake();
                }
            })
        });
        self.glancer = job.map(Job::detached);
    }

    pub(super) fn poll(&mut self) {
        if let Some(outcome) =
            self.lister.as_ref().map(Job::poll).filter(|outcome| !matches!(outcome, Poll::Working))
        {
            self.lister = None;
            if let Poll::Result(listing) = outcome {
                let chosen = self.chosen.take().and_then(|place| Some(self.file(place)?.path.clone()));
                self.listing = listing;
                self.search_for(self.search.clone());
                self.chosen = self
                    .matches
                    .iter()
                    .position(|&number| Some(&self.listing.files[number].path) == chosen.as_ref());
            }
        }
        while let Some(Poll::Result((path, glance))) = self.glancer.as_ref().map(Job::poll) {
            self.glances.insert(path, glance);
        }
    }
}

fn size_of_file(path: &Path) -> u64 {
    path.metadata().map_or(0, |about| about.len())
}

fn list(folder: &Path, progress: &Progress) -> Listing {
    let endings = FilePurpose::Open.endings();
    let is_pattern = |path: &Path| {
        path.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
    };
    let is_seen =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !name_of(entry.file_name()).starts_with('.');
    let mut listing = Listing::default();
    let entries = WalkDir::new(folder).into_iter().filter_entry(is_seen);
    for entry in entries.take_while(|_| !progress.is_cancelled()) {
        match entry.map(walkdir::DirEntry::into_path) {
            Ok(path) if !is_pattern(&path) || !path.is_file() => {}
            Ok(_) if listing.files.len() == MOST_FILES => {
                listing.trouble =
                    Some(format!("the list ends at its limit of {}", counted(MOST_FILES, "file")));
                break;
            }
            Ok(path) => {
                let name = name_of(path.strip_prefix(folder).unwrap_or(&path));
                listing.files.push(File { searched: name.to_lowercase(), name, path });
            }
            Err(error) => {
                let place = name_of(error.path().unwrap_or(folder));
                let cause = error.io_error().map_or(String::new(), ToString::to_string);
                listing.trouble.get_or_insert(format!("cannot list {place}: {cause}"));
            }
        }
    }
    listing.files.sort_by(|first, second| first.searched.cmp(&second.searched));
    listing
}

fn glance_at(path: &Path, progress: &Progress) -> Glance {
    let size = size_of_file(path);
    if size > MOST_GLANCED_BYTES {
        return Glance { picture: None, about: Ok(bytes(size.into())) };
    }
    let file = match Source::open(path, None, progress) {
        Ok(source) => source.file,
        Err(error) => {
            let about = match (error.choices(), &error) {
                (Some(choices), _) => Ok(format!("An archive of {}", counted(choices.len(), "pattern"))),
                // The cause comes first, since a row has room for little.
                (None, Error::Read { cause, .. }) => Err(match cause.to_string().split_once(": ") {
                    Some((place, fault)) if matches!(cause, ReadError::At { .. }) => {
                        format!("{fault} ({place})")
                    }
                    _ => cause.to_string(),
                }),
                (None, other) => Err(other.to_string()),
            };
            return Glance { picture: None, about };
        }
    };
    let rule = file.rule.unwrap_or(Rule::LIFE);
    let Some(life) = file.cells.extent().bounds else {
        return Glance { picture: None, about: Ok(format!("Empty, {rule}")) };
    };
    let about = Ok(format!("{}, {rule}", life.size_text()));
    let picture = Raster::shaded(&file.cells, View::fitting(life, Browser::PICTURE_BLOCKS));
    Glance { picture: Some((Arc::new(picture), rule)), about }
}
