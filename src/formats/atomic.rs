//! Files that replace their old selves whole or not at all.

use atomic_write_file::AtomicWriteFile;
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// A file being written. Dropped without `commit`, it leaves the old file as it was.
pub struct AtomicFile(BufWriter<AtomicWriteFile>);

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        // Through a link, it is the file behind it that gets replaced.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Ok(old) = path.metadata() {
            if !old.is_file() {
                return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a regular file"));
            }
            if old.permissions().readonly() {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
            }
        }
        Ok(Self(BufWriter::with_capacity(1 << 16, AtomicWriteFile::open(path)?)))
    }

    pub fn commit(self) -> io::Result<()> {
        self.0.into_inner()?.commit()
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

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
