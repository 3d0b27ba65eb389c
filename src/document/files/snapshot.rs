//! Streams an engine's cells into a file, a part at a time.
//!
//! A snapshot holds everything, so unlike a `Save` it is never refused, whatever the file is called.

use super::seal::stamp_of;
use crate::base::{Progress, name_of};
use crate::document::{About, Error, Plan};
use crate::engine::{Engine, read_each};
use crate::formats::Whereabouts;
use crate::formats::{AtomicFile, Comments, Heading, PatternFile, RunMark, Stamp, Target, Writer};
use crate::life::{Cells, Point, Region};
use dashu_int::UBig;
use std::io::{Seek, Write};
use std::path::Path;
use std::sync::Arc;

/// A board that is to be written. The engine may be a copy of the board's.
pub struct Subject<'a> {
    pub engine: &'a mut dyn Engine,
    pub generation: &'a UBig,
    pub about: &'a Arc<About>,
    pub comments: &'a Comments,
    pub is_edited: bool,
}

impl Subject<'_> {
    pub fn stamp(&mut self) -> Result<Option<Stamp>, Error> {
        let at_start = &self.about.provenance;
        let provenance = if self.is_edited { &at_start.after_edits() } else { at_start };
        Ok(stamp_of(self.engine, provenance, self.generation)?)
    }
    /// A checkpoint has its `run`.
    pub fn write_snapshot(
        &mut self,
        run: Option<&RunMark>,
        path: &Path,
        progress: &Progress,
    ) -> Result<(), Error> {
        let failed = |cause| Error::writing(path, cause);
        let mut file = AtomicFile::create(path).map_err(failed)?;
        let stamp = self.stamp()?;
        self.stream(run, stamp.as_ref(), &mut file, path, progress)?;
        file.commit().map_err(failed)
    }

    /// The board that a snapshot of this one holds, with its cells left in the file.
    pub fn plan_of(&self, file: PatternFile) -> Plan {
        Plan::of_copy(self.about, self.engine.world(), self.generation, vec![file.cells])
    }

    fn stream(
        &mut self,
        run: Option<&RunMark>,
        stamp: Option<&Stamp>,
        out: &mut dyn Write,
        path: &Path,
        progress: &Progress,
    ) -> Result<(), Error> {
        let world = self.engine.world().clone();
        let bounds = self.engine.summary()?.bounds;
        let tree = self.engine.tree(&world.grid.region(), progress)?;
        let tree = tree.as_ref().and_then(Cells::as_tree);
        let comments = comments_for(self.comments, bounds.as_ref(), stamp);
        let heading =
            Heading { run, tree, ..Heading::new(&world, self.generation, bounds.as_ref(), &comments) };
        write_cells(self.engine, &heading, Target::SNAPSHOT, (out, path), |_| Ok(()), progress).map(drop)
    }
}

/// The comments as they go into a file whose cells have these bounds.
pub(super) fn comments_for(comments: &Comments, bounds: Option<&Region>, stamp: Option<&Stamp>) -> Comments {
    comments.counted_from(&bounds.map_or(Point::ORIGIN, Region::corner)).stamped(stamp)
}

/// A copy of a board that takes little memory however large it is: it lies in a file with no name.
pub fn temporary_copy(mut subject: Subject<'_>, progress: &Progress) -> Result<Plan, Error> {
    let folder = std::env::temp_dir();
    let failed = |cause| Error::writing(&folder, cause);
    let mut file = tempfile::tempfile().map_err(failed)?;
    subject.stream(None, None, &mut file, &folder, progress)?;
    file.rewind().map_err(failed)?;
    let read = crate::formats::read_from(
        &file,
        Whereabouts { file: Some(file.try_clone().map_err(failed)?), ..Whereabouts::default() },
        None,
    );
    Ok(subject.plan_of(read.map_err(|cause| Error::Read { name: name_of(&folder), cause })?))
}

/// Writes to `out`, which is to become `path`. Returns the loss if there turn out to be more cells than
/// will be read, unless `refuse` makes an error of it.
pub(super) fn write_cells(
    engine: &mut dyn Engine,
    heading: &Heading<'_>,
    target: Target,
    (out, path): (&mut dyn Write, &Path),
    refuse: impl Fn(&String) -> Result<(), Error>,
    progress: &Progress,
) -> Result<Option<String>, Error> {
    let failed = |cause| Error::writing(path, cause);
    if Writer::write_tree(out, target, heading).map_err(failed)? {
        return Ok(progress.check().map(|()| None)?);
    }
    let mut writer = Writer::new(out, target, heading).map_err(failed)?;
    read_each(engine, heading.bounds.cloned().as_slice(), progress, |cells| {
        // A tree comes whole, and may be any number of bands.
        let mut add = |band: Cells| {
            progress.check()?;
            writer.add(band).map_err(failed)?;
            writer.excess().iter().try_for_each(&refuse)
        };
        match cells.as_tree() {
            Some(_) => {
                cells.parts(&Point::ORIGIN).try_for_each(|band| add(Arc::unwrap_or_clone(band?).into()))
            }
            None => add(cells),
        }
    })?;
    let excess = writer.excess();
    writer.finish().map_err(failed)?;
    progress.check()?;
    Ok(excess)
}
