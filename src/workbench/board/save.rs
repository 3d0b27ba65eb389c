//! Saving a board.

use super::Board;
use crate::engine::{Watch, bands};
use crate::formats::{AtomicFile, Format, Heading, Target, Writer};
use crate::workbench::Error;
use crate::workbench::error::{name_of, short_name_of};
use std::io;
use std::path::Path;

impl Board {
    /// Writes the format that the name asks for, band by band. The old file stays whole unless all
    /// of the new one is written. What the format cannot hold becomes a notice.
    pub fn save(&mut self, path: &Path, watch: &Watch) -> Result<(), Error> {
        let failed = |cause: io::Error| Error::Write { name: name_of(path), cause };
        let (bounds, world) = (self.engine.census()?.bounds, self.world());
        let heading =
            Heading { world: &world, generation: self.generation, bounds, comments: &self.plan.comments };
        let (mut file, target) = create(path)?;
        let mut writer = Writer::new(&mut file, target, &heading).map_err(failed)?;
        bands(&mut *self.engine, bounds, watch, |cells| writer.add(cells).map_err(failed))?;
        let lost = writer.finish().map_err(failed)?;
        file.commit().map_err(failed)?;
        self.notices.extend(lost.map(|lost| {
            format!(
                "{} lacks {lost}, which its format cannot hold; .rle and .mc hold everything",
                short_name_of(path)
            )
        }));
        Ok(())
    }
}

/// Fails now if a board could not be saved to `path` later.
pub fn check_destination(path: &Path) -> Result<(), Error> {
    create(path).map(drop)
}

fn create(path: &Path) -> Result<(AtomicFile, Target), Error> {
    let target = Target::of(path).ok_or_else(|| {
        let endings = Format::ALL.map(|format| format!(".{}", format.ending())).join(", ");
        Error::Invalid(format!(
            "cannot save {}: the name must end in one of {endings}, with or without .gz",
            name_of(path)
        ))
    })?;
    Ok((AtomicFile::create(path).map_err(|cause| Error::Write { name: name_of(path), cause })?, target))
}
