//! Saving a board.
//!
//! A save is refused if the file would not open as the same cells, states and rule, or if it would
//! destroy a part of the board's own file that was not read. The user may insist.

use super::Subject;
use super::snapshot::{comments_for, write_cells};
use crate::base::{Progress, brief, grouped, listed, name_of, short_name_of};
use crate::document::{Board, Checkpoint, Error, Notice, OwnFile, Plan};
use crate::engine::{Engine, EngineError, Raster, View};
use crate::formats::{
    AtomicFile, COMMENTS, Comments, Format, Heading, ImageKind, Losses, RuleFolders, RunMark, Stamp, Target,
    image_label, write_bitmap,
};
use crate::life::{Cells, Point, Region, Rule};
use crate::render::Theme;
use dashu_int::UBig;
use std::io;
use std::path::Path;

/// A larger board is shaded in an image.
const LARGEST_BITMAP: u64 = 8192;

/// A save that the user has asked for.
#[derive(Clone, Copy)]
pub struct Save<'a> {
    pub path: &'a Path,
    /// The cells to save, unless it is all of them.
    pub area: Option<&'a Region>,
    /// Whether to write the file whatever is lost.
    pub is_lossy: bool,
    /// The board's own file.
    pub own_file: Option<&'a OwnFile>,
    /// Whether the user has named the file just now, and so means to replace whatever it holds.
    pub is_picked: bool,
    /// Whether the board has been changed by hand since it was made.
    pub is_edited: bool,
    /// In place of those that the board started with.
    pub comments: Option<&'a Comments>,
    /// Whether RLE goes to standard output, and the path is only its name.
    pub is_piped: bool,
}

impl<'a> Save<'a> {
    pub fn to(path: &'a Path, own_file: Option<&'a OwnFile>, is_lossy: bool) -> Self {
        Self {
            path,
            area: None,
            is_lossy,
            own_file,
            is_picked: true,
            is_edited: false,
            comments: None,
            is_piped: false,
        }
    }

    pub fn to_standard_output(is_lossy: bool) -> Self {
        Self { is_piped: true, ..Self::to(Path::new("standard output"), None, is_lossy) }
    }

    /// Fails now if it is plain that a plan's board could not be saved after some `generations`.
    pub fn check_ahead(&self, plan: &Plan, generations: &UBig) -> Result<(), Error> {
        let generation = &plan.generation + generations;
        let bounds = plan.bounds();
        let tree = plan.layers.last().and_then(Cells::as_tree);
        let heading =
            Heading { tree, ..Heading::new(&plan.world, &generation, bounds.as_ref(), &plan.about.comments) };
        self.check(&heading.found_in(&self.rule_folders()), plan.tiles(!generations.is_zero()))?;
        if self.is_piped {
            return Ok(());
        }
        AtomicFile::check(self.path).map_err(|cause| Error::writing(self.path, cause))
    }

    /// Where the rule will be looked for when the file is opened.
    fn rule_folders(&self) -> RuleFolders {
        if self.is_piped { RuleFolders::default() } else { RuleFolders::default().beside(self.path) }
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
        if let Some(own_file) = self.own_file.filter(|own_file| own_file.is_at(self.path)) {
            if !self.is_picked && own_file.has_changed() {
                reasons.push(
                    "something else has written to it in the meantime, and that would be destroyed".into(),
                );
            }
            let drops_comments = own_file.has_comments && losses.minor.iter().any(|lost| lost == COMMENTS);
            let mut lost = own_file.omitted();
            lost.extend(drops_comments.then(|| COMMENTS.to_owned()));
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

    /// As `write_cells`.
    fn write(
        &self,
        engine: &mut dyn Engine,
        heading: &Heading<'_>,
        target: Target,
        progress: &Progress,
    ) -> Result<Option<String>, Error> {
        let refuse =
            |excess: &String| self.refuse(&Losses { vital: vec![excess.clone()], minor: Vec::new() });
        if self.is_piped {
            return match write_cells(
                engine,
                heading,
                target,
                (&mut io::stdout().lock(), self.path),
                refuse,
                progress,
            ) {
                // Whoever was reading has had enough.
                Err(Error::Write { cause, .. }) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(None),
                // A part may be out already, so it must not be written again after a lost device.
                Err(Error::Engine(cause @ EngineError::Device(_))) => {
                    Err(Error::writing(self.path, io::Error::other(cause)))
                }
                outcome => outcome,
            };
        }
        let failed = |cause| Error::writing(self.path, cause);
        let mut file = AtomicFile::create(self.path).map_err(failed)?;
        let excess = write_cells(engine, heading, target, (&mut file, self.path), refuse, progress)?;
        file.commit().map_err(failed).map(|()| excess)
    }

    /// `None` for an image.
    fn target(&self) -> Result<Option<Target>, Error> {
        match Target::of(self.path) {
            _ if self.is_piped => Ok(Some(Target { format: Format::Rle, is_gzipped: false })),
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

fn image_view(heading: &Heading<'_>) -> View {
    let life = heading.bounds.cloned().unwrap_or_else(|| Region::of_point(&Point::ORIGIN));
    View::fitting(heading.world.grid.region_around(&life), LARGEST_BITMAP)
}

/// One pixel a cell, in black on white.
fn write_image(
    engine: &mut dyn Engine,
    heading: &Heading<'_>,
    stamp: Option<&Stamp>,
    path: &Path,
) -> Result<(), Error> {
    let view = image_view(heading);
    let label = (view.level == 0).then(|| image_label(heading, &view.region, stamp));
    let colour = |shade: u8| Theme::INK.colour_of(shade, view.level, heading.world.rule.states());
    let palette: Vec<u8> = (0..=u8::MAX).flat_map(colour).collect();
    let raster = Raster::of_board(engine, view)?;
    let size = [raster.width as u32, raster.height() as u32];
    let write = || {
        let mut file = AtomicFile::create(path)?;
        write_bitmap(&mut file, size, &palette, label, &raster.shades)?;
        file.commit()
    };
    write().map_err(|cause| Error::writing(path, cause))
}

fn image_losses(heading: &Heading<'_>) -> Losses {
    let level = image_view(heading).level;
    let shaded = format!(
        "single cells past the limit of {} a side, where a pixel stands for {1} x {1}",
        grouped(LARGEST_BITMAP),
        brief(UBig::ONE << level as usize)
    );
    Losses {
        vital: (level > 0).then_some(shaded).into_iter().chain(heading.unnamed_rule()).collect(),
        minor: (!heading.comments.is_empty()).then(|| COMMENTS.to_owned()).into_iter().collect(),
    }
}

impl Board {
    /// Writes the format that the name asks for. The old file stays whole unless all of the new one is
    /// written. Returns what the user has to be told of it, which includes anything that it lacks.
    pub fn save(&mut self, save: Save<'_>, progress: &Progress) -> Result<Vec<Notice>, Error> {
        let world = self.world().clone();
        let path = save.path;
        let area = save.area.cloned().unwrap_or_else(|| world.grid.region());
        let tree = self.engine().tree(&area, progress)?;
        let bounds = tree
            .as_ref()
            .map_or_else(|| self.bounds_within(&area, progress), |tree| Ok(tree.extent().bounds))?;
        // A selection is not what the origin makes.
        let mut subject = Subject { is_edited: save.is_edited, ..self.subject() };
        let stamp = if save.area.is_none() { subject.stamp()? } else { None };
        let Subject { engine, generation, comments, .. } = subject;
        let comments = save.comments.unwrap_or(comments);
        let heading = Heading {
            tree: tree.as_ref().and_then(Cells::as_tree),
            ..Heading::new(&world, generation, bounds.as_ref(), comments)
        }
        .found_in(&save.rule_folders());
        let mut losses = save.check(&heading, tree.as_ref().map_or(0, |tree| tree.extent().tiles))?;
        let target = save.target()?;
        if let Some(target) = target {
            let comments = comments_for(comments, bounds.as_ref(), stamp.as_ref());
            let excess = save.write(engine, &Heading { comments: &comments, ..heading }, target, progress)?;
            losses.vital.extend(excess.filter(|excess| !losses.vital.contains(excess)));
        } else {
            write_image(engine, &heading, stamp.as_ref(), path)?;
        }
        let name = short_name_of(path);
        let lost = [losses.vital, losses.minor].concat();
        let is_rule_in_comment =
            target.is_some_and(|target| target.format == Format::Plaintext) && world.rule != Rule::LIFE;
        let lacks = (!lost.is_empty()).then(|| Notice::Lacks { name: name.clone(), lost });
        Ok(lacks.into_iter().chain(is_rule_in_comment.then_some(Notice::RuleInComment(name))).collect())
    }

    /// Writes all of it as a snapshot, whatever the file is called, and cannot be cancelled.
    pub fn write_snapshot(&mut self, run: Option<&RunMark>, path: &Path) -> Result<(), Error> {
        self.subject().write_snapshot(run, path, &Progress::default())
    }
}
