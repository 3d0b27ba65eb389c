//! Files that replace their old selves whole or not at all.
//!
//! The bytes go to a temporary file beside the destination, which takes its place on `commit`. Links are
//! followed first, so a link stays a link. A file that is read-only or not regular is refused at the start.

use atomic_write_file::AtomicWriteFile;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// The temporary name is 8 bytes longer than the file's, and must still fit in 255.
const LONGEST_PLAIN_NAME: usize = 247;
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A file being written. Dropped without `commit`, it leaves the old file as it was.
pub struct AtomicFile {
    out: BufWriter<AtomicWriteFile>,
    /// The short name under which a file with a very long one is written, and its own.
    rename: Option<(PathBuf, PathBuf)>,
}

/// The file that a save to `path` writes, which need not exist. It is absolute and behind any links.
pub fn destination_of(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let error = match path.canonicalize() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => error,
            found => return found,
        };
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new(".")).canonicalize()?;
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return path.file_name().map(|name| folder.join(name)).ok_or(error),
        }
    }
    Err(io::Error::new(io::ErrorKind::InvalidInput, "its links are past the limit of 40"))
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        let path = destination_of(path)?;
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a regular file"));
        } else if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let is_long = path.file_name().is_some_and(|name| name.len() > LONGEST_PLAIN_NAME);
        let short = is_long.then(|| path.with_file_name(format!(".cellarium-{:016x}", fastrand::u64(..))));
        let file = AtomicWriteFile::open(short.as_ref().unwrap_or(&path))?;
        if let Some(old) = old.filter(|_| is_long) {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { out: BufWriter::with_capacity(1 << 16, file), rename: short.map(|short| (short, path)) })
    }

    /// Fails now if a file could not be created later.
    pub fn check(path: &Path) -> io::Result<()> {
        Self::create(path).map(drop)
    }

    pub fn commit(self) -> io::Result<()> {
        self.out.into_inner()?.commit()?;
        let Some((short, own)) = self.rename else { return Ok(()) };
        fs::rename(&short, own).inspect_err(|_| drop(fs::remove_file(&short)))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn save(path: &Path, text: &str) -> io::Result<()> {
        let mut file = AtomicFile::create(path)?;
        file.write_all(text.as_bytes()).and_then(|()| file.commit())
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_even_if_it_dangles() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        for (link, target) in
            [("first", "second"), ("second", "board.rle"), ("loop", "loop"), ("lost", "absent/a")]
        {
            symlink(target, at(link)).unwrap();
        }
        for text in ["new", "newer"] {
            save(&at("first"), text).unwrap();
            assert!(at("first").is_symlink() && at("second").is_symlink());
            assert_eq!(fs::read_to_string(at("board.rle")).unwrap(), text);
            assert_eq!(at("board.rle").metadata().unwrap().permissions().mode() & 0o111, 0);
        }
        assert!(["loop", "lost"].iter().all(|name| save(&at(name), "").is_err() && at(name).is_symlink()));
    }

    #[test]
    fn the_longest_names_are_saved_and_a_longer_one_is_refused_at_once() {
        let folder = tempfile::tempdir().unwrap();
        for length in [247, 248, 250, 255] {
            let path = folder.path().join("a".repeat(length));
            save(&path, "old").and_then(|()| save(&path, "new")).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        }
        assert!(AtomicFile::check(&folder.path().join("a".repeat(256))).is_err());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
    }

    #[test]
    fn only_a_commit_replaces_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("board.rle");
        fs::write(&path, "old").unwrap();
        for (commit, wanted) in [(false, "old"), (true, "new")] {
            let mut file = AtomicFile::create(&path).unwrap();
            file.write_all(b"new").and_then(|()| file.flush()).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), "old");
            if commit {
                file.commit().unwrap()
            } else {
                drop(file)
            }
            assert_eq!(fs::read_to_string(&path).unwrap(), wanted);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }
}
