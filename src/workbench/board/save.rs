//! Saving a board.

use super::Board;
use crate::engine::{Watch, bands};
use crate::formats::{AtomicFile, rle};
use crate::workbench::Error;
use crate::workbench::error::name_of;
use std::io;
use std::path::Path;

impl Board {
    /// Writes RLE band by band. The old file stays whole unless all of the new one is written.
    pub fn save(&mut self, path: &Path, watch: &Watch) -> Result<(), Error> {
        let failed = |cause: io::Error| Error::Write { name: name_of(path), cause };
        let (bounds, rule) = (self.engine.census()?.bounds, self.world().rule_string());
        let heading =
            rle::Heading { rule: &rule, generation: self.generation, bounds, comments: &self.plan.comments };
        let mut writer = rle::Writer::new(create(path)?, &heading).map_err(failed)?;
        bands(&mut *self.engine, bounds, watch, |cells| writer.add(&cells).map_err(failed))?;
        writer.finish().and_then(AtomicFile::commit).map_err(failed)
    }
}

/// Fails now if a board could not be saved to `path` later.
pub fn check_destination(path: &Path) -> Result<(), Error> {
    create(path).map(drop)
}

pub fn has_rle_ending(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("rle"))
}

fn create(path: &Path) -> Result<AtomicFile, Error> {
    if !has_rle_ending(path) {
        return Err(Error::Invalid(format!(
            "cannot save {}: Cellarium writes only RLE, so the name must end in .rle",
            name_of(path)
        )));
    }
    AtomicFile::create(path).map_err(|cause| Error::Write { name: name_of(path), cause })
}
