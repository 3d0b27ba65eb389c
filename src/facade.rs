//! The library's public face, over the board of a document.
//!
//! Everything here is promised for good, so it is kept small.

use crate::base::Progress;
use crate::count::Count;
use crate::document::{self, Notice, OwnFile, Recipe, Save, Source};
use crate::engine::{EngineChoice, Hardware, Setup, read_near};
use crate::life::Point;
use crate::puzzles::prison;
use crate::puzzles::tiling::{DEFAULT_MODULUS, Recurrence, Strip};
use std::fmt;
use std::path::Path;

/// Why something could not be done. Its text names the cause and the place.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(document::Error);

/// A Life board, on whichever engine is fastest for it. Coordinates are Golly's.
///
/// ```
/// let mut board = cellarium::Board::from_rle("x = 3, y = 1, rule = B3/S23:T8,8\n3o!")?;
/// board.step(1)?;
/// assert_eq!(board.generation(), 1);
/// assert_eq!(board.population()?, 3);
/// assert_eq!(board.live_cells()?, [(0, -1), (0, 0), (0, 1)]);
/// # Ok::<(), cellarium::Error>(())
/// ```
pub struct Board {
    board: document::Board,
    own_file: Option<OwnFile>,
    notices: Vec<Notice>,
}

impl Board {
    /// Loads a pattern file, in any format that the app reads.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Source::open(path.as_ref(), None, &Progress::default()).and_then(Self::load).map_err(Error)
    }

    /// Loads a pattern from RLE text.
    pub fn from_rle(text: &str) -> Result<Self, Error> {
        Source::read("RLE text", text.as_bytes(), None).and_then(Self::load).map_err(Error)
    }

    fn load(source: Source) -> Result<Self, document::Error> {
        let plan = Recipe::of(source).plan()?;
        // It moves to the GPU once a call to `step` shows that to be worth it.
        let setup = Setup::new(Hardware::default(), EngineChoice::Auto);
        let own_file = plan.about.file.clone();
        Ok(Self {
            board: document::Board::new(setup, plan, 0.0, &Progress::default())?,
            own_file,
            notices: Vec::new(),
        })
    }

    /// Advances the board by an integer or a [`Count`]. One that repeats gets to any generation at once. If memory runs out,
    /// the board stays whole at the generation that it has reached.
    pub fn step(&mut self, generations: impl TryInto<Count, Error: fmt::Display>) -> Result<(), Error> {
        let generations =
            generations.try_into().map_err(|why| Error(document::Error::Invalid(why.to_string())))?;
        self.board.run(generations.0, &Progress::default()).map_err(Error)
    }

    /// The generation, counted on from the file's own.
    pub fn generation(&self) -> Count {
        Count(self.board.generation().clone())
    }

    /// How many cells are alive. Under a Generations rule the dying ones count too, as in Golly.
    pub fn population(&mut self) -> Result<Count, Error> {
        let summary = self.board.engine().summary().map_err(|error| Error(error.into()))?;
        Ok(Count(summary.population))
    }

    /// The `(x, y)` of every cell that `population` counts, in reading order. It is an error if they are too
    /// many to list, or too far out for 64 bits.
    pub fn live_cells(&mut self) -> Result<Vec<(i64, i64)>, Error> {
        let whole = self.board.world().grid.region();
        let tiles =
            read_near(self.board.engine(), &[whole], &Point::ORIGIN).map_err(|error| Error(error.into()))?;
        let mut cells = Vec::new();
        cells
            .try_reserve_exact(tiles.population() as usize)
            .map_err(|_| Error(document::Error::System("there is no memory to list the cells".into())))?;
        cells.extend(tiles.cells());
        cells.sort_unstable_by_key(|&(x, y)| (y, x));
        Ok(cells)
    }

    /// Saves the board in the format that the name ends in: `.rle`, `.cellarium`, `.mc`, `.cells`, `.lif`
    /// or `.json`, with or without `.gz`. A failure leaves the old file whole.
    ///
    /// It is an error if the file would not open as the same cells, states and rule, or if it is the one
    /// that the board came from and holds more than was read. A notice names anything else that it lacks.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.write(path.as_ref(), false)
    }

    /// The same whatever is lost, which a notice names.
    pub fn save_lossy(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.write(path.as_ref(), true)
    }

    fn write(&mut self, path: &Path, is_lossy: bool) -> Result<(), Error> {
        self.notices.extend(self.board.take_notices());
        let save = Save::to(path, self.own_file.as_ref(), is_lossy);
        self.notices.extend(self.board.save(save, &Progress::default()).map_err(Error)?);
        self.own_file.take_if(|file| file.is_at(path));
        Ok(())
    }

    /// The warnings for a person since the last call, such as that a grid has cut cells off.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices.drain(..).chain(self.board.take_notices()).map(|notice| notice.to_string()).collect()
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("rule", &self.board.world().rule_string())
            .field("generation", &self.generation())
            .finish_non_exhaustive()
    }
}

/// A row of prison cells after some days, as a string of `0` and `1`.
///
/// ```
/// assert_eq!(cellarium::prison_after("01011001", 7)?, "00110000");
/// # Ok::<(), cellarium::Error>(())
/// ```
pub fn prison_after(cells: &str, days: u64) -> Result<String, Error> {
    let row =
        cells.parse::<prison::Row>().map_err(|error| Error(document::Error::Invalid(error.to_string())))?;
    let outcome = row.after(&days.into(), &Progress::default()).map_err(|error| Error(error.into()))?;
    Ok(outcome.row.to_string())
}

/// The ways to tile a 3 x `length` board with straight and L trominoes, modulo 1,000,000,007.
///
/// ```
/// assert_eq!(cellarium::tromino_tilings(6), 170);
/// ```
pub fn tromino_tilings(length: u64) -> u64 {
    let counts =
        Recurrence::of(Strip::CLASSIC).terms(&length.into(), 1, Some(DEFAULT_MODULUS), &Progress::default());
    &counts.expect("nobody can cancel this")[0] % DEFAULT_MODULUS.get()
}
