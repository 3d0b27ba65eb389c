//! What the runner shows of the board: pictures, counts, what is awake, and how it is stepped.

use super::{Event, Runner, Stepping};
use crate::engine::{Raster, View};
use crate::life::Rect;
use crate::workbench::{Error, Speed};
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

/// The least time between pictures in play. The display's own rate is the usual limit.
const FRAME: Duration = Duration::from_millis(8);

/// The same, flat out on a software adapter, where each frame is paid for in generations.
const SOFTWARE_FRAME: Duration = Duration::from_millis(200);

/// More awake areas than this are merged into squares of `SQUARE_BLOCKS` of a picture's blocks.
const MOST_AREAS: usize = 3000;
const SQUARE_BLOCKS: i64 = 8;

/// The most blocks a side of the minimap.
const MAP_BLOCKS: u64 = 256;

impl Runner {
    /// Makes a picture and takes a census, each if it is due.
    pub(super) fn observe(&mut self) -> Result<(), Error> {
        let (start, speed) = (Instant::now(), self.speed());
        let view = self.observer.picture_due(speed.is_some()).filter(|&(due, _)| due <= start);
        let count = self.observer.census_due().is_some_and(|due| due <= start);
        // In play a census goes with a picture, so that it costs no frame of its own.
        if view.is_none() && (speed.is_some() || !count) {
            return Ok(());
        }
        self.report_progress();
        if let Some((_, view)) = view {
            self.wake_before_slow_work();
            let shows_awake = self.shows_awake;
            let Some((engine, _)) = self.shown() else { return Ok(()) };
            let picture = engine.picture(view)?;
            let awake = if shows_awake { drawable(engine.awake()?, view) } else { Vec::new() };
            let is_software = self.setup.hardware.adapter().is_ok_and(|gpu| gpu.adapter().is_software());
            let frame = if speed == Some(Speed::FLAT_OUT) && is_software { SOFTWARE_FRAME } else { FRAME };
            self.observer.pictured(start, Instant::now(), speed.map(|_| frame));
            self.send(Event::Awake(awake));
            self.send(Event::Pictured(picture));
        }
        self.wake_before_slow_work();
        let shows_map = self.shows_map;
        if count && let Some((engine, generation)) = self.shown() {
            let start = Instant::now();
            let census = engine.census()?;
            let awake = engine.awake()?.iter().map(|area| area.size().cells()).sum();
            let whole = engine.world().grid.room(census.bounds.unwrap_or(Rect::of_cell((0, 0))).grown(32));
            let map =
                shows_map.then(|| Raster::of_board(engine, View::fitting(whole, MAP_BLOCKS))).transpose()?;
            self.observer.counted(start, Instant::now(), speed.is_some());
            self.send(Event::Counted { generation, census, awake, is_slow: self.observer.is_slow() });
            self.life = census.bounds;
            map.into_iter().for_each(|map| self.send(Event::Mapped(map)));
        }
        Ok(())
    }

    fn wake_before_slow_work(&self) {
        if self.observer.is_slow() {
            self.wake_window();
        }
    }

    pub(super) fn report_progress(&mut self) {
        let rate = self.clock.as_ref().and_then(|clock| clock.rate);
        if let Some((_, generation)) = self.shown() {
            self.send(Event::Progress { generation, rate });
        }
        if let Some(board) = &mut self.board {
            let stepping = Stepping {
                machine: board.machine().clone(),
                choice: board.setup().choice,
                awaits_kernels: board.awaits_kernels(),
                rule: board.world().rule,
                bytes: board.engine().bytes(),
                settled: self.settled,
                changes: self.changes,
                timeline: self.history.as_ref().map(|history| history.timeline()).unwrap_or_default(),
            };
            self.awaits_kernels |= stepping.awaits_kernels;
            self.send(Event::Stepping(stepping));
        }
    }
}

/// Few enough rectangles to draw in every frame, which cover those of `areas` that are in view.
fn drawable(areas: Vec<Rect>, view: View) -> Vec<Rect> {
    let seen: Vec<Rect> = areas.into_iter().filter_map(|area| area.intersection(view.area)).collect();
    if seen.len() <= MOST_AREAS {
        return seen;
    }
    let side = SQUARE_BLOCKS << view.level;
    let squares: BTreeSet<_> = seen.iter().flat_map(|area| area.in_blocks(side, side).cells()).collect();
    let squares: Vec<_> = squares.into_iter().collect();
    let columns = squares.chunk_by(|&(x, y), &next| next == (x, y + 1));
    columns.map(|run| Rect::new(run[0].0, run[0].1, 1, run.len() as i64).in_cells(side, side)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_of_awake_areas_is_merged_without_losing_any() {
        let view = View { area: Rect::new(-4000, -4000, 8000, 8000), level: 4 };
        let crowd: Vec<Rect> =
            Rect::new(-20, -60, 40, 120).cells().map(|(x, y)| Rect::new(90 * x, 50 * y, 60, 4)).collect();
        let drawn = drawable([&crowd[..], &[Rect::new(9000, 0, 5, 5)]].concat(), view);
        assert!(drawn.len() < 100 && drawn.iter().all(|&area| view.area.encloses(area)), "{drawn:?}");
        let corners =
            crowd.iter().flat_map(|area| [(area.left, area.top), (area.right - 1, area.bottom - 1)]);
        assert!(corners.into_iter().all(|cell| drawn.iter().any(|area| area.contains(cell))));
    }
}
