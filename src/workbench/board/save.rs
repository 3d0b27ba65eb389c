//! Saving a board.
//!
//! A save is refused if the file would not open as the same cells, states and rule, or if it would
//! destroy a part of the board's own file that was not read. The user may insist.

use super::Board;
use crate::engine::{Engine, Watch, bands};
use crate::formats::{
    AtomicFile, COMMENTS, Comments, Format, Heading, ImageKind, Losses, RunMark, Target, Writer, image_label,
};
use crate::life::amount::{grouped, listed};
use crate::life::{Rect, Rule};
use crate::render::Theme;
use crate::workbench::error::{name_of, short_name_of};
use crate::workbench::shoot::{Framing, Shoot};
use crate::workbench::{Checkpoint, Error, Home, Plan};
use std::io;
use std::path::Path;

/// A larger board is shaded in an image.
const LARGEST_BITMAP: u64 = 8192;

/// A save that the user has asked for.
#[derive(Clone, Copy)]
pub struct Save<'a> {
    pub path: &'a Path,
    /// The cells to save, unless it is all of them.
    pub area: Option<Rect>,
    /// Whether to write the file whatever is lost.
    pub is_lossy: bool,
    /// The board's own file.
    pub home: Option<&'a Home>,
    /// Whether the user has named the file just now, and so means to replace whatever it holds.
    pub is_picked: bool,
}

impl<'a> Save<'a> {
    pub fn to(path: &'a Path, home: Option<&'a Home>, is_lossy: bool) -> Self {
        Self { path, area: None, is_lossy, home, is_picked: true }
    }

    /// Fails now if it is plain that a plan's board could not be saved after some `generations`.
    pub fn check_ahead(&self, plan: &Plan, generations: u64) -> Result<(), Error> {
        let generation = plan.generation + u128::from(generations);
        let heading = Heading::new(&plan.world, generation, plan.bounds(), &plan.comments);
        self.check(&heading, plan.tiles(generations))?;
        AtomicFile::check(self.path).map_err(|cause| Error::writing(self.path, cause))
    }

    /// What the file will lack, unless that is a reason to refuse it.
    fn check(&self, heading: &Heading<'_>, tiles: u64) -> Result<Losses, Error> {
        if Checkpoint::is_held(self.path) {
            let name = name_of(self.path);
            return Err(Error::Invalid(format!(
                "cannot save {name}: it is the checkpoint of a run that is still going"
            )));
        }
        let losses = match self.target()? {
            Some(Target { format, .. }) => {
                heading.check_size(format).map_err(|cause| Error::writing(self.path, cause))?;
                heading.losses(format, tiles)
            }
            None => image_losses(heading),
        };
        self.refuse(&losses).map(|()| losses)
    }

    /// Gives every reason at once, since a user who insists overrules them all.
    fn refuse(&self, losses: &Losses) -> Result<(), Error> {
        let mut reasons = Vec::new();
        if let Some(home) = self.home.filter(|home| home.is_at(self.path)) {
            if !self.is_picked && home.has_changed() {
                reasons.push(
                    "something else has written to it in the meantime, and that would be destroyed".into(),
                );
            }
            let drops_comments = home.has_comments && losses.minor.iter().any(|lost| lost == COMMENTS);
            let lost: Vec<&str> =
                home.unread.iter().copied().chain(drops_comments.then_some(COMMENTS)).collect();
            if !lost.is_empty() {
                reasons.push(format!(
                    "the board came from it, and to save over it would destroy {}",
                    listed(&lost)
                ));
            }
        }
        if !losses.vital.is_empty() {
            reasons.push(format!(
                "it would not open as this board again, since its format cannot hold {}. A .cellarium file holds everything",
                listed(&losses.vital)
            ));
        }
        if reasons.is_empty() || self.is_lossy {
            return Ok(());
        }
        Err(Error::Lossy { name: name_of(self.path), why: reasons.join(". Also, ") })
    }

    /// `None` for an image.
    fn target(&self) -> Result<Option<Target>, Error> {
        match Target::of(self.path) {
            None if ImageKind::of(self.path) != Some(ImageKind::Png) => {
                let endings = Format::ALL.map(|format| format!(".{}", format.ending())).join(", ");
                Err(Error::Invalid(format!(
                    "cannot save {}: the name must end in one of {endings}, with or without .gz, or in .png",
                    name_of(self.path)
                )))
            }
            target => Ok(target),
        }
    }
}

fn image_framing(heading: &Heading<'_>) -> Framing {
    Framing::within(
        heading.world.grid.room(heading.bounds.unwrap_or(Rect::of_cell((0, 0)))),
        LARGEST_BITMAP,
        1,
    )
}

fn image_losses(heading: &Heading<'_>) -> Losses {
    let level = image_framing(heading).view.level;
    let shaded = format!(
        "single cells past the limit of {} a side, where a pixel stands for {1} x {1}",
        grouped(LARGEST_BITMAP),
        grouped(1u64 << level)
    );
    Losses {
        vital: (level > 0).then_some(shaded).into_iter().collect(),
        minor: (!heading.comments.is_empty()).then(|| COMMENTS.to_owned()).into_iter().collect(),
    }
}

impl Board {
    /// Writes the format that the name asks for, band by band. The old file stays whole unless all
    /// of the new one is written. Returns whether the file lacks nothing; else a notice says what.
    pub fn save(&mut self, save: Save<'_>, watch: &Watch) -> Result<bool, Error> {
        let (world, path) = (self.world(), save.path);
        let bounds = self.bounds_within(save.area.unwrap_or(world.area), watch)?;
        let heading = Heading::new(&world, self.generation, bounds, &self.plan.comments);
        let mut losses = save.check(&heading, 0)?;
        let target = save.target()?;
        match target {
            Some(target) => {
                let refuse =
                    |excess: &String| save.refuse(&Losses { vital: vec![excess.clone()], minor: Vec::new() });
                losses.vital.extend(write(&mut *self.engine, &heading, path, target, refuse, watch)?);
            }
            None => {
                let framing = image_framing(&heading);
                let label = (framing.view.level == 0).then(|| image_label(&heading, framing.view.area));
                let still = Shoot { framing, theme: Theme::INK, generations: 0, every: 1 };
                still.write(&mut *self.engine, path, label, watch)?;
            }
        }
        let (name, lost) = (short_name_of(path), [losses.vital, losses.minor].concat());
        if !lost.is_empty() {
            self.notices.push(format!("{name} lacks {}, which its format cannot hold", listed(&lost)));
        }
        if target.is_some_and(|target| target.format == Format::Plaintext) && world.rule != Rule::LIFE {
            self.notices.push(format!(
                "{name} has its rule in a comment, which Golly does not read; .rle suits both"
            ));
        }
        Ok(lost.is_empty())
    }

    /// Writes all of it as a snapshot, whatever the file is called, and cannot be cancelled.
    pub fn write_snapshot(&mut self, run: Option<&RunMark>, path: &Path) -> Result<(), Error> {
        write_snapshot(&mut *self.engine, self.generation, &self.plan.comments, run, path, &Watch::default())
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

/// Writes all of an engine's board as a snapshot, whatever the file is called. A checkpoint has its `run`.
pub fn write_snapshot(
    engine: &mut dyn Engine,
    generation: u128,
    comments: &Comments,
    run: Option<&RunMark>,
    path: &Path,
    watch: &Watch,
) -> Result<(), Error> {
    let (world, bounds) = (*engine.world(), engine.census()?.bounds);
    let heading = Heading { run, ..Heading::new(&world, generation, bounds, comments) };
    write(engine, &heading, path, Target::SNAPSHOT, |_| Ok(()), watch).map(drop)
}

/// Returns the loss if there turn out to be more cells than will be read, unless `refuse` makes an error of it.
fn write(
    engine: &mut dyn Engine,
    heading: &Heading<'_>,
    path: &Path,
    target: Target,
    refuse: impl Fn(&String) -> Result<(), Error>,
    watch: &Watch,
) -> Result<Option<String>, Error> {
    let failed = |cause: io::Error| Error::writing(path, cause);
    let mut file = AtomicFile::create(path).map_err(failed)?;
    let mut writer = Writer::new(&mut file, target, heading).map_err(failed)?;
    bands(engine, heading.bounds, watch, |cells| {
        writer.add(cells).map_err(failed)?;
        writer.excess().iter().try_for_each(&refuse)
    })?;
    let excess = writer.excess();
    writer.finish().map_err(failed)?;
    watch.check()?;
    file.commit().map_err(failed).map(|()| excess)
}
