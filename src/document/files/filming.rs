//! The frames of a recording, from a camera that may go along with a ship.
//!
//! Frames are numbered from the first of the file. Those before it are only shown to the painter, for their ages and trails.

use super::Framing;
use crate::base::Progress;
use crate::document::{Board, Error, Rerun};
use crate::engine::{Raster, View};
use crate::life::{Cell, Edges, Grid, Point};
use crate::render::SoftwarePainter;
use dashu_int::ops::{DivRemEuclid, RemEuclid};
use dashu_int::{IBig, UBig};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// A ship goes this far in each period.
#[derive(Clone, Copy)]
pub struct Motion {
    pub shift: Cell,
    pub period: u64,
}

impl Motion {
    /// How far it has got on average, in whole cells and parts of one.
    pub fn after(self, generations: &IBig) -> (Point, [f64; 2]) {
        let [(x, across), (y, down)] = [self.shift.0, self.shift.1]
            .map(|cells| (generations * cells).div_rem_euclid(IBig::from(self.period)));
        (Point { x, y }, [across, down].map(|rest| rest.to_f64().value() / self.period as f64))
    }
}

pub struct Shot {
    pub framing: Framing,
    pub motion: Option<Motion>,
    pub every: u64,
    pub grid: Grid,
    pub painter: SoftwarePainter,
}

impl Shot {
    /// How far the camera is from where it starts. On a torus it comes round with the ship.
    fn offset(&self, frame: i64) -> (Point, [f64; 2]) {
        let Some(motion) = self.motion else { return Default::default() };
        let (cells, parts) = motion.after(&(IBig::from(frame) * self.every));
        let area = self.grid.area();
        let centre = self.framing.camera.centre();
        let wrapped = |by: IBig, from: &IBig, low: i64, side: u64| match side {
            1.. if self.grid.edges() == Edges::Torus => {
                IBig::from((from + by - low).rem_euclid(IBig::from(side))) + low - from
            }
            _ => by,
        };
        let x = wrapped(cells.x, &centre.x, area.left, self.grid.sides().width);
        (Point { x, y: wrapped(cells.y, &centre.y, area.top, self.grid.sides().height) }, parts)
    }

    fn picture(&self, board: &mut Board, frame: i64) -> Result<Raster, Error> {
        let View { region, level } = &self.framing.view;
        Ok(Raster::of_board(
            board.engine(),
            View { region: region.shifted(&self.offset(frame).0), level: *level },
        )?)
    }

    /// Equal for frames that show the same cells in the same place.
    pub fn fingerprint(&self, board: &mut Board, frame: u64) -> Result<u64, Error> {
        let seen = (self.picture(board, frame as i64)?.shades, self.offset(frame as i64).1.map(f64::to_bits));
        Ok(BuildHasherDefault::<DefaultHasher>::default().hash_one(seen))
    }

    fn show(&mut self, board: &mut Board, frame: i64) -> Result<(), Error> {
        self.picture(board, frame).map(|picture| self.painter.show(picture))
    }

    /// Its red, green and blue.
    pub fn draw(&mut self, board: &mut Board, frame: i64) -> Result<Vec<u8>, Error> {
        self.show(board, frame)?;
        let (cells, parts) = self.offset(frame);
        Ok(self.painter.paint(
            &self.framing.camera.moved(&cells, parts),
            self.framing.size,
            self.motion.is_some(),
        )?)
    }

    /// Shows the painter what led up to the first frame, which is of this generation.
    pub fn remember_past(
        &mut self,
        mut rerun: Rerun,
        generation: &UBig,
        progress: &Progress,
    ) -> Result<(), Error> {
        let known = (generation - rerun.board.generation()) / self.every;
        let frames = u64::try_from(known).unwrap_or(u64::MAX).min(SoftwarePainter::REMEMBERED);

        for back in (1..=frames).rev() {
            progress.check()?;
            rerun.go_to(&(generation - UBig::from(self.every) * back), progress)?;
            self.show(&mut rerun.board, -(back as i64))?;
        }
        Ok(())
    }

    /// The same for a loop of so many frames, whose past is its own end.
    pub fn remember_loop(
        &mut self,
        board: &mut Board,
        frames: u64,
        progress: &Progress,
    ) -> Result<(), Error> {
        let turns = if self.painter.remembers() { SoftwarePainter::REMEMBERED.div_ceil(frames) } else { 0 };
        let corner = self.framing.view.region.corner();
        let [last, end] = [frames - 1, frames].map(|frame| self.offset(frame as i64).0);
        let before_first = Point { x: corner.x + last.x - end.x, y: corner.y + last.y - end.y };
        for _ in 0..turns {
            let mut copy = board.fork(progress)?;
            for frame in frames.saturating_sub(SoftwarePainter::REMEMBERED)..frames {
                progress.check()?;
                copy.run_to(&(board.generation() + frame * self.every), &progress.part())?;
                self.show(&mut copy, frame as i64)?;
            }
            self.painter.move_picture(&before_first);
        }
        Ok(())
    }
}
