//! `cellarium run --populations`
//!
//! The rows are written as they are counted, so their number costs no memory. A run that ends early keeps those that
//! it has.

use crate::analysis::{POPULATIONS_HEADER, Schedule, write_population};
use crate::base::{Progress, name_of};
use crate::document::{Board, Error, LongRun, Plan};
use crate::formats::{AtomicFile, ImageKind, Target};
use dashu_int::UBig;
use std::io::{BufWriter, Write};
use std::path::Path;

const MOST_ROWS: u64 = 100_000_000;

pub struct PopulationsFile<'a> {
    path: &'a Path,
    schedule: Schedule,
}

impl<'a> PopulationsFile<'a> {
    /// Fails now if it could not be written later, or would take the place of a pattern.
    pub fn new(path: &'a Path, plan: &Plan, generations: &UBig, every: UBig) -> Result<Self, Error> {
        let refusal =
            |why: &str| Error::Invalid(format!("cannot write the populations to {}: {why}", name_of(path)));
        if path == "-" || Target::of(path).is_some() || ImageKind::of(path).is_some() {
            return Err(refusal("give a name that ends in .csv"));
        } else if plan.about.file.as_ref().is_some_and(|file| file.is_at(path)) {
            return Err(refusal("the board came from it"));
        }
        let schedule =
            Schedule { first: plan.generation.clone(), last: &plan.generation + generations, every };
        schedule.check(MOST_ROWS).map_err(|why| refusal(&why))?;
        AtomicFile::check(path).map_err(|cause| Error::writing(path, cause))?;
        Ok(Self { path, schedule })
    }

    /// Runs the board to its end.
    pub fn write(&self, run: &mut LongRun<'_>, board: &mut Board, progress: &Progress) -> Result<(), Error> {
        let failed = |cause| Error::writing(self.path, cause);
        let mut out = BufWriter::new(AtomicFile::create(self.path).map_err(failed)?);
        out.write_all(POPULATIONS_HEADER.as_bytes()).map_err(failed)?;
        let outcome = run.count_along(board, &self.schedule, progress, |generation, population| {
            write_population(&mut out, generation, population).map_err(failed)
        });
        if !matches!(outcome, Err(Error::Write { .. })) {
            out.into_inner().map_err(|error| failed(error.into_error()))?.commit().map_err(failed)?;
        }
        outcome
    }
}
