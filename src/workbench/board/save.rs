//! Saving a board.

use super::Board;
use crate::engine::{Engine, Watch, bands};
use crate::formats::{AtomicFile, Comments, Format, Heading, ImageKind, Target, Writer};
use crate::life::Rect;
use crate::render::Theme;
use crate::workbench::Error;
use crate::workbench::error::{name_of, short_name_of};
use crate::workbench::shoot::{Framing, Shoot};
use std::io;
use std::path::Path;

/// A larger board is shaded in an image.
const LARGEST_BITMAP: u64 = 8192;

impl Board {
    /// Writes the format that the name asks for, band by band. The old file stays whole unless all
    /// of the new one is written. What the format cannot hold becomes a notice. Returns whether the
    /// file opens as this very board.
    pub fn save(&mut self, path: &Path, watch: &Watch) -> Result<bool, Error> {
        if ImageKind::of(path) != Some(ImageKind::Png) {
            return self.save_part(None, path, watch);
        }
        let (bounds, world) = (self.engine.census()?.bounds, self.world());
        let framing =
            Framing::within(world.grid.room(bounds.unwrap_or(Rect::of_cell((0, 0)))), LARGEST_BITMAP, 1);
        if framing.view.level > 0 {
            self.notices.push(format!(
                "each pixel of the image stands for {0} x {0} cells",
                1u64 << framing.view.level
            ));
        }
        Shoot { framing, theme: Theme::INK, generations: 0, every: 1 }
            .write(&mut *self.engine, path, watch)
            .map(|_| false)
    }

    /// The cells within `area`, or else all of them.
    pub fn save_part(&mut self, area: Option<Rect>, path: &Path, watch: &Watch) -> Result<bool, Error> {
        let (bounds, world) = (self.bounds_within(area.unwrap_or(self.world().area), watch)?, self.world());
        let heading =
            Heading { world: &world, generation: self.generation, bounds, comments: &self.plan.comments };
        let flaws = write(&mut *self.engine, &heading, path, target_of(path)?, watch)?;
        self.notices.extend(flaws.iter().map(|flaw| format!("{} {flaw}", short_name_of(path))));
        Ok(flaws.is_empty())
    }

    /// The tight bounds of the cells in an area.
    pub fn bounds_within(&mut self, area: Rect, watch: &Watch) -> Result<Option<Rect>, Error> {
        let (life, mut bounds) = (self.engine.census()?.bounds, None);
        if life.is_none_or(|life| area.encloses(life)) {
            return Ok(life);
        }
        bands(&mut *self.engine, life.and_then(|life| life.intersection(area)), watch, |cells| {
            bounds = bounds.into_iter().chain(cells.bounds()).reduce(Rect::union);
            Ok::<_, Error>(())
        })?;
        Ok(bounds)
    }
}

/// Writes all of an engine's board as a snapshot, whatever the file is called.
pub fn write_snapshot(
    engine: &mut dyn Engine,
    generation: u128,
    comments: &Comments,
    path: &Path,
    watch: &Watch,
) -> Result<(), Error> {
    let (world, bounds) = (*engine.world(), engine.census()?.bounds);
    write(engine, &Heading { world: &world, generation, bounds, comments }, path, Target::SNAPSHOT, watch)
        .map(drop)
}

/// Returns what is wrong with the file, as phrases that follow its name.
fn write(
    engine: &mut dyn Engine,
    heading: &Heading<'_>,
    path: &Path,
    target: Target,
    watch: &Watch,
) -> Result<Vec<String>, Error> {
    let failed = |cause: io::Error| Error::writing(path, cause);
    let mut file = AtomicFile::create(path).map_err(failed)?;
    let mut writer = Writer::new(&mut file, target, heading).map_err(failed)?;
    bands(engine, heading.bounds, watch, |cells| writer.add(cells).map_err(failed))?;
    let too_much = writer
        .is_past_reading()
        .then(|| "is past the limits of the text that Cellarium opens; .cellarium has none".to_owned());
    let lost = writer.finish().map_err(failed)?;
    let lost = lost.map(|lost| {
        format!("lacks {lost}, which its format cannot hold; .rle, .mc and .cellarium hold everything")
    });
    watch.check()?;
    file.commit().map_err(failed).map(|()| lost.into_iter().chain(too_much).collect())
}

/// Fails now if a board could not be saved to `path` later.
pub fn check_destination(path: &Path) -> Result<(), Error> {
    if ImageKind::of(path) != Some(ImageKind::Png) {
        target_of(path)?;
    }
    AtomicFile::create(path).map(drop).map_err(|cause| Error::writing(path, cause))
}

fn target_of(path: &Path) -> Result<Target, Error> {
    Target::of(path).ok_or_else(|| {
        let endings = Format::ALL.map(|format| format!(".{}", format.ending())).join(", ");
        Error::Invalid(format!(
            "cannot save {}: the name must end in one of {endings}, with or without .gz, or in .png",
            name_of(path)
        ))
    })
}
