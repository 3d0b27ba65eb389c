//! A zip archive: its patterns, and the rules that go with them.
//!
//! It is held in memory as it is, and an entry is unpacked as a stream while it is read. So nothing reaches the disk, and
//! the limits of each format hold for what is inside. Entries are told by their names.

use super::rule_text::{ENDINGS, parse_rule, text_of};
use super::{Fault, ReadError};
use crate::base::name_of;
use crate::life::Rule;
use crate::life::rule::{Home, RuleFault};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use zip::ZipArchive;

pub const SIGNATURE: &[u8] = b"PK\x03\x04";

const MOST_BYTES: u64 = 1 << 30;

/// What is unpacked after the end of a pattern, to get to the checksum.
const MOST_CHECKED_BYTES: u64 = 1 << 30;

/// The endings of patterns, and then of what is taken for one only if there is none.
const PATTERNS: [&[&str]; 2] =
    [&["rle", "mc", "mcl", "cells", "lif", "life", "cellarium", "gz"], &["", "txt", "json", "csv", "png"]];

/// Clones are cheap.
#[derive(Clone)]
pub struct Archive {
    zip: ZipArchive<Cursor<Arc<[u8]>>>,
    /// Each file's name and number, without the folders and what a Mac adds.
    files: Arc<[(String, usize)]>,
    /// The name of the pattern that is being read.
    pattern: String,
    /// The rules that have been asked for. Each may take seconds to read.
    rules: Arc<Mutex<FxHashMap<String, Result<Rule, RuleFault>>>>,
}

fn damaged(error: zip::result::ZipError) -> Fault {
    Fault::Malformed(format!("the zip archive cannot be read: {error}"))
}

fn file_name(entry: &str) -> &str {
    entry.rsplit('/').next().unwrap_or(entry)
}

impl Archive {
    pub fn read(source: &mut dyn Read) -> Result<Self, ReadError> {
        let mut bytes = Vec::new();
        if source.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
            return Err(Fault::Malformed("the zip archive is past the limit of 1 GiB".into()).into());
        }
        let zip = ZipArchive::new(Cursor::new(bytes.into())).map_err(damaged)?;
        let is_file = |name: &str| !file_name(name).is_empty() && !file_name(name).starts_with('.');
        let files = (0..zip.len())
            .filter_map(|number| Some((zip.name_for_index(number)?.ok()?.replace('\\', "/"), number)));
        Ok(Self {
            files: files.filter(|(name, _)| is_file(name)).collect(),
            zip,
            pattern: String::new(),
            rules: Arc::default(),
        })
    }

    fn patterns(&self) -> Vec<&(String, usize)> {
        let ending = |name: &str| {
            Path::new(file_name(name)).extension().unwrap_or_default().to_string_lossy().to_lowercase()
        };
        let with = |endings: &[&str]| {
            self.files.iter().filter(|(name, _)| endings.contains(&&*ending(name))).collect::<Vec<_>>()
        };
        PATTERNS.into_iter().map(with).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// Hands `read` the pattern that is `wanted`, or else the only one, and the archive as that sees it.
    pub fn open<T>(
        &self,
        wanted: Option<&str>,
        read: impl FnOnce(&mut dyn Read, Self) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        let patterns = self.patterns();
        let named = self.files.iter().find(|(name, _)| Some(name.as_str()) == wanted);
        let (name, number) = match (named, wanted, &patterns[..]) {
            (Some(file), ..) | (_, None, &[file]) => file,
            (_, Some(wanted), _) => {
                return Err(Fault::Malformed(format!("the zip archive has no {}", name_of(wanted))).into());
            }
            (.., []) => {
                return Err(Fault::Malformed(
                    "the zip archive holds no pattern, and scripts are not run".into(),
                )
                .into());
            }
            _ => {
                return Err(Fault::Choice(patterns.iter().map(|(name, _)| name.clone()).collect()).into());
            }
        };
        let mut zip = self.zip.clone();
        let mut entry = zip.by_index(*number).map_err(damaged)?;
        // Only the checksum at the end shows that the cells are the right ones.
        let outcome = read(&mut entry, Self { pattern: name.clone(), ..self.clone() }).and_then(|found| {
            Ok(io::copy(&mut entry.take(MOST_CHECKED_BYTES), &mut io::sink()).map(|_| found)?)
        });
        outcome.map_err(|cause| match cause {
            ReadError::At { .. } if cause.wants_rule() => cause,
            _ if wanted.is_some() => cause,
            _ => Fault::Malformed(format!("{}: {cause}", name_of(name))).into(),
        })
    }

    /// The text of the file of this name that is nearest to the pattern: beside it, or else in a folder with most of its path.
    fn text_nearest(&self, wanted: &str) -> io::Result<String> {
        let nearness = |name: &str| {
            let shared =
                name.split('/').zip(self.pattern.split('/')).take_while(|(one, other)| one == other).count();
            (shared, shared + 1 == name.split('/').count())
        };
        let mut files: Vec<_> = self.files.iter().filter(|(name, _)| file_name(name) == wanted).collect();
        let nearest = files.iter().map(|(name, _)| nearness(name)).max().ok_or(io::ErrorKind::NotFound)?;
        files.retain(|(name, _)| nearness(name) == nearest);
        let mut zip = self.zip.clone();
        let checksum = zip.by_index_raw(files[0].1)?.crc32();
        for (name, number) in &files[1..] {
            if zip.by_index_raw(*number)?.crc32() != checksum {
                let [first, other] = [&files[0].0, name].map(name_of);
                return Err(io::Error::other(format!(
                    "{first} and {other} differ, and neither is nearer to the pattern"
                )));
            }
        }
        text_of(zip.by_index(files[0].1)?)
    }

    /// A rule that is in any of its folders.
    pub fn rule(&self, name: &str) -> Option<Result<Rule, RuleFault>> {
        let mut wanted = ENDINGS.iter().map(|(ending, _)| format!("{name}.{ending}"));
        let entry = wanted.find(|wanted| self.files.iter().any(|(name, _)| file_name(name) == wanted))?;
        let read = |entry: &String| {
            let rule = parse_rule(entry, |name| self.text_nearest(name), Home::Inside);
            rule.map_err(|cause| RuleFault::File(format!("{}: {cause}", name_of(entry))))
        };
        Some(self.rules.lock().entry(entry).or_insert_with_key(read).clone())
    }
}
