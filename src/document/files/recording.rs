//! Pictures and recordings of a board, as the window would draw it.
//!
//! A picture is a recording of one frame. Only the shades of each frame leave the engine, so a board of any size can be
//! recorded. Copies of the board go ahead, to find what life reaches and whether the picture comes back.

use super::filming::{Motion, Past, Shot};
use super::{Framing, Sizing};
use crate::analysis::Identity;
use crate::base::{Progress, counted, grouped, name_of};
use crate::document::{Board, Error, Notice};
use crate::formats::{AtomicFile, Film, ImageKind, Label, Provenance, Reel};
use crate::life::{Point, Region};
use crate::render::{Camera, Look, SoftwarePainter};

use std::path::Path;

const MOST_FRAMES: u64 = 100_000;

/// The cells around a ship that is followed.
const SHIP_MARGIN: u8 = 2;

/// What a picture is of.
#[derive(Clone, Debug, PartialEq)]
pub enum Frame {
    View(Box<Camera>),
    Part(Region),
    /// All of a bounded board, or else all that the life reaches.
    Whole,
}

/// A recording. With no generations it is a still.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub frame: Frame,
    pub sizing: Sizing,
    pub look: Look,
    pub draws_hexagons: bool,
    pub generations: u64,
    /// The generations from one frame to the next.
    pub every: u64,
    /// Frames a second.
    pub rate: u16,
    /// Where the spaceship is that the frame goes along with.
    pub ship: Option<Region>,
    /// Whether it has to end after one period of the picture.
    pub is_one_period: bool,
    pub labels: Vec<Label>,
}

/// What has been written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recorded {
    pub frames: u64,
    pub size: [u32; 2],
    /// Whether the first frame follows from the last.
    pub is_loop: bool,
    pub notice: Option<Notice>,
}

impl Recording {
    pub const USUAL_RATE: u16 = 20;

    /// Fails if there are too many frames.
    pub fn check_length(generations: u64, every: u64) -> Result<(), Error> {
        match (generations / every).saturating_add(1) {
            ..=MOST_FRAMES => Ok(()),
            frames => Err(Error::Invalid(format!(
                "{} frames are past the limit of {}",
                grouped(frames),
                grouped(MOST_FRAMES)
            ))),
        }
    }

    /// The kind of file, unless it is sure to be refused.
    pub fn check(&self, path: &Path) -> Result<ImageKind, Error> {
        Self::check_length(self.generations, self.every)?;
        let kind = match ImageKind::of(path) {
            Some(ImageKind::Png) if self.generations >= self.every => ImageKind::Apng,
            Some(kind) => kind,
            None => {
                return Err(Error::Invalid(format!(
                    "cannot save {}: the name must end in .gif, .apng or .png",
                    name_of(path)
                )));
            }
        };
        AtomicFile::check(path).map(|()| kind).map_err(|cause| Error::writing(path, cause))
    }

    /// Advances the board as it goes. The first frame gets its ages and trails from the `past`,
    /// unless it is that of a loop. A failure leaves any old file whole.
    pub fn write(
        &self,
        board: &mut Board,
        past: Option<impl FnOnce() -> Result<Past, Error>>,
        provenance: &Provenance,
        path: &Path,
        progress: &Progress,
    ) -> Result<Recorded, Error> {
        let failed = |cause| Error::writing(path, cause);
        let kind = self.check(path)?;
        let motion = self.ship.as_ref().map(|region| motion_of(board, region, progress)).transpose()?;
        let framing = self.framing(board, motion, progress)?;
        let size = framing.size;
        let painter = SoftwarePainter::new(self.look, &board.world().rule);
        let mut shot =
            Shot { start: board.generation().clone(), framing, motion, grid: board.world().grid, painter };
        let (frames, is_loop) = self.length(&shot, board, progress)?;
        let remembered = match is_loop {
            true => shot.remember_loop(board, frames, self.every, progress),
            false => past.map_or(Ok(()), |past| shot.remember(past()?, progress)),
        };
        let notice = match remembered {
            Err(error) if error.is_out_of_space() => Some(Notice::NoRoomForPast),
            outcome => outcome.map(|()| None)?,
        };
        let comment = &provenance.note(board.generation());
        let mut file = AtomicFile::create(path).map_err(failed)?;
        let mut film =
            Film::new(&mut file, Reel { kind, size, frames: frames as u32, rate: self.rate, comment })
                .map_err(failed)?;
        for frame in 0..frames {
            progress.report_and_check(frame, frames)?;
            board.run(if frame > 0 { self.every } else { 0 }, &progress.part())?;
            film.add(&shot.draw(board, &self.labels, &self.look.theme)?).map_err(failed)?;
        }
        film.finish().map_err(failed)?;
        progress.check()?;
        file.commit().map_err(failed).map(|()| Recorded { frames, size, is_loop, notice })
    }

    fn framing(
        &self,
        board: &mut Board,
        motion: Option<Motion>,
        progress: &Progress,
    ) -> Result<Framing, Error> {
        let grid = board.world().grid;
        let lattice = board.world().rule.lattice().if_drawn(self.draws_hexagons);
        let of_region = |region: &Region| Framing::of_region(region, grid, lattice, self.sizing);
        let (steps, every) = match (&self.frame, motion) {
            (Frame::View(camera), _) => return Framing::of_view(camera, self.sizing),
            (Frame::Part(region), _) => return of_region(region),
            (Frame::Whole, Some(motion)) => (motion.period - 1, 1),
            (Frame::Whole, None) if grid.is_bounded() => return of_region(&grid.region()),
            (Frame::Whole, None) => (self.generations / self.every, self.every),
        };
        let mut reach = board.engine().summary()?.bounds;
        let mut scout = (steps > 0).then(|| board.fork(progress)).transpose()?;
        for step in 1..=steps {
            let Some(scout) = &mut scout else { break };
            progress.report_and_check(step, steps)?;
            scout.run(every, &progress.part())?;
            let (Point { x, y }, _) = motion.map(|motion| motion.after(&step.into())).unwrap_or_default();
            let life = scout.engine().summary()?.bounds.map(|life| life.shifted(&Point { x: -x, y: -y }));
            reach = Region::around_all(reach.into_iter().chain(life));
            // So that a run which has outgrown its scale is not gone on with.
            reach.as_ref().map(of_region).transpose()?;
        }
        let reach = reach.unwrap_or_else(|| Region::of_point(&Point::ORIGIN));
        match motion {
            Some(_) => of_region(&reach.grown(SHIP_MARGIN)),
            None => {
                Framing::of_labelled(&grid.region_around(&reach), &self.labels, grid, lattice, self.sizing)
            }
        }
    }

    /// The frames, and whether they are a loop. A last one that is the first again is left out, since it would be a stutter.
    fn length(&self, shot: &Shot, board: &mut Board, progress: &Progress) -> Result<(u64, bool), Error> {
        let last = self.generations / self.every;
        if self.is_one_period {
            let why = "so there is no loop. Allow more, start once the pattern has settled, or follow it if it moves";
            let refusal = || {
                Error::Invalid(format!(
                    "the picture does not repeat within {}, {why}",
                    counted(self.generations, "generation")
                ))
            };
            return Ok((self.period(shot, board.fork(progress)?, progress)?.ok_or_else(refusal)?, true));
        }
        let mut scout = match (last > 0).then(|| board.fork(progress)) {
            None => return Ok((1, false)),
            Some(Err(error)) if error.is_out_of_space() => return Ok((last + 1, false)),
            Some(scout) => scout?,
        };
        scout.run(last * self.every, progress)?;
        let is_loop = shot.fingerprint(&mut scout)? == shot.fingerprint(board)?;
        Ok((last + u64::from(!is_loop), is_loop))
    }

    /// The fewest frames after which the picture has changed and come back, and then does the same again for as long as there
    /// are generations. A picture that never changes has one.
    fn period(&self, shot: &Shot, mut scout: Board, progress: &Progress) -> Result<Option<u64>, Error> {
        let last = self.generations / self.every;
        let mut seen = vec![shot.fingerprint(&mut scout)?];
        let mut is_like = |earlier: u64, frame: u64| {
            while seen.len() as u64 <= frame {
                progress.report_and_check(seen.len() as u64, last)?;
                scout.run(self.every, &progress.part())?;
                seen.push(shot.fingerprint(&mut scout)?);
            }
            Ok::<_, Error>(seen[earlier as usize] == seen[frame as usize])
        };
        let mut has_changed = false;
        for period in 1..=last {
            has_changed = has_changed || !is_like(0, period)?;
            let mut turn = period..=last.min(2 * period);
            if has_changed
                && turn
                    .try_fold(true, |holds, frame| Ok::<_, Error>(holds && is_like(frame - period, frame)?))?
            {
                return Ok(Some(period));
            }
        }
        Ok((last > 0 && !has_changed).then_some(1))
    }
}

fn motion_of(board: &mut Board, region: &Region, progress: &Progress) -> Result<Motion, Error> {
    let life = board.bounds_within(region, progress)?;
    let found =
        life.map(|life| board.identify_part(&life, Identity::USUAL_GENERATIONS, progress)).transpose()?;
    let motion = found.and_then(|found| {
        Some(Motion { shift: found.shift().filter(|&shift| shift != (0, 0))?, period: found.period()? })
    });
    motion.ok_or_else(|| {
        Error::Invalid(
            "there is no spaceship to follow; pick out one ship that is clear of the edges, with nothing else around it".into(),
        )
    })
}
