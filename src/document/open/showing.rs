//! What a document shows of its board: the view, pictures, counts and notices.
//!
//! While a check has found a difference, the pictures and counts are of the copy that failed it.

use super::state::Play;
use super::{Controls, Count, Document, DocumentView, EngineView, Seen, Speed, Update};
use crate::analysis::Outlook;
use crate::document::{Error, Notice};
use crate::engine::{Engine, Raster, View};
use crate::life::{Cell, Point, Rect, Region};
use crate::render::Contrast;
use dashu_int::{IBig, UBig};
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The least time between pictures in play. The display's own rate is the usual limit.
const FRAME: Duration = Duration::from_millis(8);
/// The same, flat out on a software adapter, where each frame is paid for in generations.
const SOFTWARE_FRAME: Duration = Duration::from_millis(200);

/// More awake regions than this are merged into squares of `2^SQUARE_LEVELS` of a picture's blocks a side.
const MOST_REGIONS: usize = 3000;
const SQUARE_LEVELS: u32 = 3;

/// A tree of more cells gets no checksum, which would hold up the window.
const MOST_LISTED_CELLS: u32 = 1 << 20;

/// The most blocks a side of the minimap.
const MAP_BLOCKS: u64 = 256;

impl Document {
    /// Asks for one picture of this view, as soon as there is something new to show in it.
    pub fn look(&mut self, view: View) {
        self.shown.observer.look(view, Instant::now());
    }

    pub fn notify(&mut self, notice: Notice) {
        self.outbox.send(Update::Notice(notice));
    }

    pub(super) fn pass_on_notices(&mut self) {
        let notices = self.board.take_notices().into_iter().chain(self.history.take_notice());
        notices.for_each(|notice| self.outbox.send(Update::Notice(notice)));
    }

    /// Has everything that is shown brought up to date.
    pub(super) fn refresh(&mut self) {
        self.shown.observer.edited(Instant::now());
        self.publish();
    }

    pub(super) fn publish(&mut self) {
        let stepper = self.board.stepper();
        let engine = EngineView {
            factory: stepper.factory().clone(),
            choice: stepper.setup.choice,
            awaits_kernels: stepper.awaits_kernels(),
            reason: stepper.reason(),
            step: self.controls.step,
            bytes: stepper.bytes(),
        };
        self.shown.awaits_kernels |= engine.awaits_kernels;
        let view = DocumentView {
            opened: Arc::clone(&self.shown.opened),
            name: self.history.name(),
            file: self.history.own_file().map(|file| file.path.clone()),
            rule: stepper.world().rule.clone(),
            generation: self.pictured().1,
            rate: if let Play::Run { clock, .. } = &self.play { clock.rate } else { None },
            engine,
            count: self.shown.count.clone(),
            timeline: self.history.timeline(),
            settled: self.shown.settled.clone(),
            shows_difference: self.shown.difference.is_some(),
            recovery: self.shown.recovery.clone(),
        };
        self.outbox.send(Update::View(Arc::new(view)));
        self.pass_on_notices();
    }

    /// What is pictured, and its generation.
    fn pictured(&mut self) -> (&mut dyn Engine, UBig) {
        match &mut self.shown.difference {
            Some((copy, generation)) => (copy.engine(), generation.clone()),
            None => {
                let generation = self.board.generation().clone();
                (self.board.engine(), generation)
            }
        }
    }

    /// Makes a picture and counts the cells, each if it is due.
    pub(super) fn observe(&mut self) -> Result<(), Error> {
        let now = Instant::now();
        let speed = self.play.speed();
        let view = self.shown.observer.picture_due(speed.is_some()).filter(|&(due, _)| due <= now);
        let is_count_due = self.shown.observer.count_due().is_some_and(|due| due <= now);
        // In play a count goes with a picture, so that it costs no frame of its own.
        if view.is_none() && (speed.is_some() || !is_count_due) {
            return Ok(());
        }
        self.publish();
        if let Some((_, view)) = view {
            self.wake_before_slow_work();
            self.picture(&view, speed, is_count_due)?;
        }
        if is_count_due {
            self.wake_before_slow_work();
            self.count(speed.is_some())?;
        }
        Ok(())
    }

    /// In play the contrast is worked out only with each count.
    fn picture(&mut self, view: &View, speed: Option<Speed>, is_count_due: bool) -> Result<(), Error> {
        let start = Instant::now();
        let Controls { shows_awake, shows_counts, .. } = self.controls;
        let (engine, _) = self.pictured();
        let picture = engine.picture(view)?;
        let awake = if shows_awake { drawable(engine.awake()?, view) } else { Vec::new() };
        let outlook = if shows_counts && view.level == 0 { Outlook::of(engine, &view.region)? } else { None };
        if let Some(picture) = picture.as_ref().filter(|picture| picture.level > 0)
            && (is_count_due || speed.is_none() || self.shown.observer.is_disturbed())
        {
            self.shown.contrast = Contrast::of(&picture.histogram()?);
        }
        match self.controls.remembers && self.shown.difference.is_none() {
            true => self.shown.frames.add(view.level, self.board.generation()),
            false => self.shown.frames.generations.clear(),
        }
        let is_software = self.board.setup().hardware.adapter().is_ok_and(|gpu| gpu.adapter().is_software());
        let frame = if speed == Some(Speed::FLAT_OUT) && is_software { SOFTWARE_FRAME } else { FRAME };
        self.shown.observer.pictured(start, Instant::now(), speed.map(|_| frame));
        self.outbox.send(Update::Picture(picture, Seen { contrast: self.shown.contrast, awake, outlook }));
        Ok(())
    }

    fn count(&mut self, is_playing: bool) -> Result<(), Error> {
        let start = Instant::now();
        let shows_map = self.controls.shows_map;
        let is_tree = self.board.stepper().is_tree();
        let (engine, generation) = self.pictured();
        // On a dense engine the checksum comes first, since that counts the cells as well.
        let has_checksum =
            !is_playing && (!is_tree || engine.summary()?.population <= MOST_LISTED_CELLS.into());
        let checksum = if has_checksum { engine.checksum()? } else { None };
        let summary = engine.summary()?;
        let awake_cells = engine.awake()?.iter().map(Region::cell_count).fold(0, u128::saturating_add);
        let whole = View::fitting(engine.world().grid.overview(summary.bounds.as_ref()), MAP_BLOCKS);
        let map = shows_map.then(|| Raster::of_board(engine, whole)).transpose()?.map(Arc::new);
        self.shown.observer.counted(start, Instant::now(), is_playing);
        let is_slow = self.shown.observer.is_slow();
        self.shown.count = Some(Arc::new(Count { generation, summary, checksum, awake_cells, is_slow, map }));
        self.publish();
        Ok(())
    }

    fn wake_before_slow_work(&mut self) {
        if self.shown.observer.is_slow() {
            self.outbox.flush();
        }
    }
}

/// Few enough regions to draw in every frame, which cover those of `awake` that are in view.
fn drawable(awake: Vec<Region>, view: &View) -> Vec<Region> {
    let seen: Vec<Region> = awake.iter().filter_map(|region| region.intersection(&view.region)).collect();
    if seen.len() <= MOST_REGIONS {
        return seen;
    }
    let level = (view.level + SQUARE_LEVELS) as usize;
    let origin = view.region.corner();
    let square = |at: IBig| i64::try_from(at >> level).unwrap_or_default();
    let squares_of = |region: &Region| {
        let square_of = |Point { x, y }| (square(x - &origin.x), square(y - &origin.y));
        Rect::spanning(square_of(region.corner()), square_of(region.last())).cells()
    };
    let squares: Vec<Cell> = seen.iter().flat_map(squares_of).collect::<BTreeSet<_>>().into_iter().collect();
    let cells_of = |run: &[Cell]| {
        let ((x, top), bottom) = (run[0], run[0].1 + run.len() as i64);
        let [left, top, right, bottom] = [x, top, x + 1, bottom].map(|at| IBig::from(at) << level);
        Region { left, top, right, bottom }.shifted(&origin)
    };
    squares.chunk_by(|&(x, y), &next| next == (x, y + 1)).map(cells_of).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_of_awake_areas_is_merged_without_losing_any() {
        let view = View { region: Rect::new(-4000, -4000, 8000, 8000).into(), level: 4 };
        let crowd: Vec<Region> = Rect::new(-20, -60, 40, 120)
            .cells()
            .map(|(x, y)| Rect::new(90 * x, 50 * y, 60, 4).into())
            .collect();
        let drawn = drawable([&crowd[..], &[Rect::new(9000, 0, 5, 5).into()]].concat(), &view);
        assert!(drawn.len() < 100 && drawn.iter().all(|region| view.region.encloses(region)), "{drawn:?}");
        let mut corners = crowd.iter().flat_map(|region| [region.corner(), region.last()]);
        assert!(corners.all(|cell| drawn.iter().any(|region| region.contains(&cell))));
    }
}
