//! The frames of a recording, from a camera that may go along with a ship.
//!
//! Where the camera is follows from the board's generation. What comes before the first frame is only shown to the painter,
//! for its ages and trails.

use super::Framing;
use crate::base::Progress;
use crate::document::{Board, Error, Rerun};
use crate::engine::{Raster, View};
use crate::formats::Label;
use crate::life::{Cell, Edges, Grid, Point};
use crate::render::{SoftwarePainter, Theme, draw_label};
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

/// The pictures that give a first frame its ages and trails.
pub struct Past {
    /// It has not gone beyond the first of them.
    pub rerun: Rerun,
    pub generations: Vec<UBig>,
}

pub struct Shot {
    /// That of the first frame.
    pub start: UBig,
    pub framing: Framing,
    pub motion: Option<Motion>,

    pub grid: Grid,
    pub painter: SoftwarePainter,
}

impl Shot {
    /// How far the camera is from where it starts. On a torus it comes round with the ship.
    fn offset(&self, generation: &UBig) -> (Point, [f64; 2]) {
        let Some(motion) = self.motion else { return Default::default() };
        let (cells, parts) = motion.after(&(IBig::from(generation.clone()) - &self.start));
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

    fn picture(&self, board: &mut Board) -> Result<Raster, Error> {
        let View { region, level } = &self.framing.view;
        let region = region.shifted(&self.offset(board.generation()).0);
        Ok(Raster::of_board(board.engine(), View { region, level: *level })?)
    }

    /// Equal for frames that show the same cells in the same place.
    pub fn fingerprint(&self, board: &mut Board) -> Result<u64, Error> {
        let seen = (self.picture(board)?.shades, self.offset(board.generation()).1.map(f64::to_bits));
        Ok(BuildHasherDefault::<DefaultHasher>::default().hash_one(seen))
    }

    fn show(&mut self, board: &mut Board) -> Result<(), Error> {
        self.picture(board).map(|picture| self.painter.show(picture))
    }

    /// Its red, green and blue.
    pub fn draw(&mut self, board: &mut Board, labels: &[Label], theme: &Theme) -> Result<Vec<u8>, Error> {
        self.show(board)?;
        let (cells, parts) = self.offset(board.generation());
        let camera = self.framing.camera.moved(&cells, parts);
        let mut picture = self.painter.paint(&camera, self.framing.size, self.motion.is_some())?;
        for label in labels.iter().filter(|label| label.is_shown_at(board.generation())) {
            let at = camera.pixel_beyond(&label.cell, label.beyond);
            draw_label(&mut picture, self.framing.size[0], &camera, at, &label.text, theme);
        }
        Ok(picture)
    }

    /// Shows the painter what led up to the first frame.
    pub fn remember(
        &mut self,
        Past { mut rerun, generations }: Past,
        progress: &Progress,
    ) -> Result<(), Error> {
        generations.iter().try_for_each(|generation| {
            progress.check()?;
            rerun.go_to(generation, progress)?;
            self.show(&mut rerun.board)
        })
    }

    /// The same for a loop of so many frames, whose past is its own end.
    pub fn remember_loop(
        &mut self,
        board: &mut Board,
        frames: u64,
        every: u64,
        progress: &Progress,
    ) -> Result<(), Error> {
        let turns = if self.painter.remembers() { SoftwarePainter::REMEMBERED.div_ceil(frames) } else { 0 };
        let generation = |frame: u64| &self.start + frame * every;
        let generations: Vec<UBig> =
            (frames.saturating_sub(SoftwarePainter::REMEMBERED)..frames).map(generation).collect();
        let corner = self.framing.view.region.corner();
        let [last, end] = [frames - 1, frames].map(|frame| self.offset(&generation(frame)).0);
        let before_first = Point { x: corner.x + last.x - end.x, y: corner.y + last.y - end.y };
        for _ in 0..turns {
            self.remember(
                Past { rerun: Rerun::of(board.fork(progress)?), generations: generations.clone() },
                &progress.part(),
            )?;
            self.painter.move_picture(&before_first);
        }
        Ok(())
    }
}
