//! A board in use: an engine, its generation, and the plan to go back to.

use super::error::name_of;
use super::{Error, Plan};
use crate::engine::verify::{Check, Report, verify};
use crate::engine::{Engine, LONGEST_PASS, Machine, Watch};
use crate::formats::{AtomicFile, rle};
use crate::life::amount::grouped;
use crate::life::{Edit, Grid, Rect, TILE, World};
use std::io;
use std::path::Path;
use std::time::Duration;

/// A save reads about this many cells at a time.
const BAND_CELLS: i64 = 1 << 25;

pub struct Board {
    engine: Box<dyn Engine>,
    plan: Plan,
    generation: u128,
    rim: Rim,
}

/// What is known of life's distance from the edge of a room that stands in for the plane.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rim {
    /// It cannot get past the edge within this many generations.
    ClearFor(u64),
    /// Life came to the edge at this generation.
    ReachedAt(u128),
    /// The edge is a real one.
    Unwatched,
}

impl Board {
    pub fn new(machine: &Machine, plan: Plan, watch: &Watch) -> Result<Self, Error> {
        let mut board =
            Self { engine: machine.create(plan.world)?, generation: 0, rim: Rim::Unwatched, plan };
        board.reset(watch)?;
        Ok(board)
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn world(&self) -> World {
        self.plan.world
    }

    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// For looking. Changes go through the board, which keeps count of them.
    pub fn engine(&mut self) -> &mut dyn Engine {
        &mut *self.engine
    }

    /// What the user should be told and has not been yet.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.plan.notices)
    }

    /// Goes back to the first generation, with what was drawn on it.
    pub fn reset(&mut self, watch: &Watch) -> Result<(), Error> {
        self.engine.fill(self.plan.soup, watch)?;
        self.plan.edits.iter().try_for_each(|edit| self.engine.edit(edit))?;
        self.generation = self.plan.generation;
        self.rim = if self.plan.world.grid == Grid::Unbounded { Rim::ClearFor(0) } else { Rim::Unwatched };
        Ok(())
    }

    pub fn edit(&mut self, edit: Edit) -> Result<(), Error> {
        self.engine.edit(&edit)?;
        if let (Rim::ClearFor(generations), Some(bounds)) = (self.rim, edit.cells.bounds()) {
            self.rim = Rim::ClearFor(generations.min(self.gap_around(bounds)));
        }
        if self.generation == self.plan.generation {
            match self
                .plan
                .edits
                .last_mut()
                .filter(|last| last.paint == edit.paint && edit.paint.is_repeatable())
            {
                Some(last) => last.cells.stamp(&edit.cells, (0, 0)),
                None => self.plan.edits.push(edit),
            }
        }
        Ok(())
    }

    /// Advances as `Engine::advance` does, and notices when life reaches an edge that is not real.
    pub fn advance(&mut self, mut generations: u64, pass: u32, budget: Duration) -> Result<u64, Error> {
        let pass_length = generations.min(pass.into()).max(1);
        if matches!(self.rim, Rim::ClearFor(clear) if clear < pass_length) {
            self.rim = match self.engine.census()?.bounds.map(|bounds| self.gap_around(bounds)) {
                Some(gap) if gap < pass_length => {
                    self.plan.notices.push(self.edge_warning(self.generation));
                    Rim::ReachedAt(self.generation)
                }
                gap => Rim::ClearFor(gap.unwrap_or(u64::MAX)),
            };
        }
        if let Rim::ClearFor(clear) = self.rim {
            generations = generations.min(clear - clear % pass_length);
        }
        let done = self.engine.advance(generations, pass, budget)?;
        self.generation += u128::from(done);
        if let Rim::ClearFor(clear) = &mut self.rim {
            *clear -= done;
        }
        Ok(done)
    }

    /// Advances exactly `generations`, unless cancelled.
    pub fn run(&mut self, generations: u64, watch: &Watch) -> Result<(), Error> {
        let mut done = 0;
        while done < generations {
            watch.check()?;
            done += self.advance(generations - done, LONGEST_PASS, Duration::from_millis(250))?;
            watch.report(done, generations);
        }
        Ok(())
    }

    fn edge_warning(&self, generation: u128) -> String {
        let (size, generation) = (self.plan.world.area.size(), grouped(generation));
        format!(
            "life came to the edge of its {size} board at generation {generation}; from there on it may differ from the unbounded plane"
        )
    }

    /// Checks a board that has not moved yet, and first that it was filled as planned.
    pub fn verify(&mut self, check: Check, watch: &Watch) -> Result<Report, Error> {
        let report = verify(&mut *self.engine, check, Some(&|area| self.plan.cells_in(area)), watch)?;
        self.generation += u128::from(report.generations);
        Ok(report)
    }

    /// The fewest cells between `life` and an edge.
    fn gap_around(&self, life: Rect) -> u64 {
        let area = self.plan.world.area;
        let gaps =
            [life.left - area.left, life.top - area.top, area.right - life.right, area.bottom - life.bottom];
        gaps.into_iter().min().map_or(0, |gap| gap.max(0) as u64)
    }

    /// Writes RLE band by band. The old file stays whole unless all of the new one is written.
    pub fn save(&mut self, path: &Path, watch: &Watch) -> Result<(), Error> {
        let failed = |cause: io::Error| Error::Write { name: name_of(path), cause };
        let bounds = self.engine.census()?.bounds;
        let rule = self.plan.world.rule_string();
        let mut comments = self.plan.comments.clone();
        if let Rim::ReachedAt(generation) = self.rim {
            comments.push(format!("#C Cellarium: {}", self.edge_warning(generation)));
        }
        let heading = rle::Heading { rule: &rule, generation: self.generation, bounds, comments: &comments };
        let mut writer = rle::Writer::new(create(path)?, &heading).map_err(failed)?;
        if let Some(bounds) = bounds {
            for band in bounds.chunks(bounds.width(), (BAND_CELLS / bounds.width()).clamp(TILE, 1 << 16)) {
                watch.check()?;
                writer.add(&self.engine.read(&[band])?).map_err(failed)?;
                watch.report((band.bottom - bounds.top) as u64, bounds.height() as u64);
            }
        }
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
