//! The place of one window's autosave. Beside it is a file with the board's name, which the window
//! keeps locked. The system lifts the lock however the program ends, and that tells an orphan.

use crate::base::name_of;
use etcetera::BaseStrategy;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const ENDING: &str = "cellarium";
const LOCK_ENDING: &str = "name";
const MOST_NAME_BYTES: u64 = 1024;

/// Dropping it leaves its files for a later start.
#[derive(Debug)]
pub struct Slot {
    pub file: PathBuf,
    lock: File,
}

/// An autosave whose window is gone.
#[derive(Debug)]
pub struct Orphan {
    pub name: String,
    pub written: SystemTime,
    pub(in crate::document) slot: Slot,
}

pub fn usual_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("cellarium").join("recovery"))
}

impl Slot {
    pub fn new(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        Self::claim(
            folder.join(format!("{:016x}.{ENDING}", getrandom::u64().unwrap_or_else(|_| fastrand::u64(..)))),
        )
    }

    fn claim(file: PathBuf) -> io::Result<Self> {
        let lock = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(file.with_extension(LOCK_ENDING))?;
        lock.try_lock()?;
        Ok(Self { file, lock })
    }

    pub fn set_name(&mut self, name: &str) -> io::Result<()> {
        self.lock.rewind()?;
        self.lock.write_all(name.as_bytes())?;
        self.lock.set_len(name.len() as u64)
    }

    /// A file that cannot be removed is only offered once more.
    pub fn discard(self) {
        [self.file.clone(), self.file.with_extension(LOCK_ENDING)]
            .iter()
            .for_each(|file| drop(fs::remove_file(file)));
    }
}

/// Removes a file if it is an autosave that a crash has left half written: `.NAME.cellarium.RANDOM`.
/// Only Linux can write one without a name.
fn sweep(file: &Path) {
    let name = file.file_name().and_then(|name| name.to_str()?.strip_prefix('.')?.rsplit_once('.'));
    let is_random =
        |suffix: &str| suffix.len() == 6 && suffix.chars().all(|found| found.is_ascii_alphanumeric());
    let is_slot = |meant: &str| {
        meant.split_once('.').is_some_and(|(id, _)| id.len() == 16 && u64::from_str_radix(id, 16).is_ok())
    };
    let meant = name
        .filter(|(meant, suffix)| is_slot(meant) && is_random(suffix))
        .map(|(meant, _)| file.with_file_name(meant));
    if let Some(meant) = meant.filter(|meant| meant.extension().is_some_and(|ending| ending == ENDING))
        && let Ok(slot) = Slot::claim(meant)
    {
        drop(fs::remove_file(file));
        // This discards the slot too, unless it has a whole autosave.
        Orphan::of(slot);
    }
}

impl Orphan {
    pub fn file(&self) -> &Path {
        &self.slot.file
    }

    /// Deletes it for good.
    pub fn discard(self) {
        self.slot.discard();
    }

    /// Those in a folder, the latest last. No other window gets them while they are held.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let files: Vec<PathBuf> =
            fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        files.iter().for_each(|file| sweep(file));
        let slots = files.into_iter().filter(|file| file.extension().is_some_and(|ending| ending == ENDING));
        let mut all: Vec<Self> = slots.filter_map(|file| Self::of(Slot::claim(file).ok()?)).collect();
        all.sort_by_key(|orphan| orphan.written);
        all
    }

    fn of(slot: Slot) -> Option<Self> {
        let Ok(written) = slot.file.metadata().and_then(|about| about.modified()) else {
            // Its window has just closed in good order.
            if matches!(slot.file.try_exists(), Ok(false)) {
                slot.discard();
            }
            return None;
        };
        let mut name = Vec::new();
        drop((&slot.lock).take(MOST_NAME_BYTES).read_to_end(&mut name));
        let name =
            if name.is_empty() { "Board".to_owned() } else { name_of(&*String::from_utf8_lossy(&name)) };
        Some(Self { name, written, slot })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_written_autosaves_are_swept_unless_their_window_is_open() {
        let folder = tempfile::tempdir().unwrap();
        let [open, crashed, crashed_at_once] = [(); 3].map(|()| Slot::new(folder.path()).unwrap());
        let temporary = [&open, &crashed, &crashed_at_once].map(|slot| {
            let path = folder.path().join(format!(".{}.a1B2c3", slot.file.file_name().unwrap().display()));
            fs::write(&path, "half").map(|()| path).unwrap()
        });
        fs::write(&crashed.file, "whole").unwrap();
        fs::write(folder.path().join(".mine.cellarium.backup"), "the user's").unwrap();
        drop([crashed, crashed_at_once]);
        assert_eq!(Orphan::all_in(folder.path()).len(), 1);
        assert_eq!(temporary.map(|path| path.exists()), [true, false, false]);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 5);
    }
}
