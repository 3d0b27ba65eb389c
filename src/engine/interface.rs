//! `Engine`: the owner of a board's cells, as the floors above see it.
//!
//! Every operation is in bulk and returns when its work is done. Counts and coordinates are of any
//! size, and are Golly's. Nothing here says how the cells are stored or stepped.

use super::{Audit, Comparison, EngineError, Pace, Picture, Report, View};
use crate::base::Progress;
use crate::life::{Cells, Change, Paint, Pattern, Point, Region, World};
use dashu_int::UBig;
use std::time::Duration;

/// How long `advance_exactly` steps between looks at whether it was cancelled.
const SLICE: Duration = Duration::from_millis(20);

/// The most of a tree that is listed all at once: 6 GiB.
const MOST_READ_TILES: u64 = 1 << 25;

/// What every engine can tell cheaply.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The cells that are occupied, in whatever state.
    pub population: UBig,
    pub bounds: Option<Region>,
}

pub trait Engine: Send {
    fn world(&self) -> &World;

    /// The memory that the cells take.
    fn bytes(&self) -> u128;

    /// Advances up to `generations`, and returns how many it finished.
    ///
    /// It returns soon after `time` is spent, with the board whole, and the next call carries on. One
    /// that fails for want of memory has not advanced at all. One for 0 generations gets any compiling done.
    fn advance(&mut self, generations: &UBig, pace: Pace, time: Duration) -> Result<UBig, EngineError>;

    fn summary(&mut self) -> Result<Summary, EngineError>;

    /// A fingerprint of exactly which cells are in which state. It is the same on every engine.
    /// `None` for a tree that is too large to list.
    fn checksum(&mut self) -> Result<Option<u64>, EngineError>;

    /// Hands `take` the cells of some regions, in parts of a bounded size. The parts of one region
    /// are whole rows of it, from the top down. A tree is one part, however many cells it stands for.
    fn read(
        &mut self,
        regions: &[Region],
        progress: &Progress,
        take: &mut dyn FnMut(Cells) -> Result<(), EngineError>,
    ) -> Result<(), EngineError>;

    /// The cells of a region as a tree, if that is how it holds them.
    fn tree(&mut self, _region: &Region, _progress: &Progress) -> Result<Option<Cells>, EngineError> {
        Ok(None)
    }

    /// One that fails may have been made in part, unless it paints tiles or sets a rule.
    fn change(&mut self, change: &Change, progress: &Progress) -> Result<(), EngineError>;

    /// The density of life in a view, or `None` if it misses the board.
    fn picture(&mut self, view: &View) -> Result<Option<Picture>, EngineError>;

    /// Regions that do not overlap, and that cover what is being computed.
    fn awake(&mut self) -> Result<Vec<Region>, EngineError>;

    /// An independent copy, which counts against the same memory.
    fn fork(&mut self, progress: &Progress) -> Result<Box<dyn Engine>, EngineError>;

    /// Advances beside the reference, as far as the report says.
    fn compare(&mut self, comparison: Comparison<'_>, progress: &Progress) -> Result<Report, EngineError>;

    /// Checks about this many of the results that it remembers, if it remembers any.
    fn audit(&mut self, _samples: u32, _progress: &Progress) -> Result<Option<Audit>, EngineError> {
        Ok(None)
    }
}

/// Advances exactly `generations`, unless cancelled.
pub fn advance_exactly(
    engine: &mut dyn Engine,
    generations: impl Into<UBig>,
    pace: Pace,
    progress: &Progress,
) -> Result<(), EngineError> {
    let mut left = generations.into();
    while !left.is_zero() {
        progress.check()?;
        left -= engine.advance(&left, pace, SLICE)?;
    }
    Ok(())
}

/// `Engine::read`, for a receiver with errors of its own.
pub fn read_each<E: From<EngineError>>(
    engine: &mut dyn Engine,
    regions: &[Region],
    progress: &Progress,
    mut take: impl FnMut(Cells) -> Result<(), E>,
) -> Result<(), E> {
    let mut failure = None;
    let outcome = engine.read(regions, progress, &mut |cells| {
        failure = take(cells).err();
        if failure.is_some() { Err(EngineError::Cancelled) } else { Ok(()) }
    });
    failure.map_or(outcome.map_err(E::from), Err)
}

/// The cells of some regions all at once, counted from an `origin` near them.
pub fn read_near(
    engine: &mut dyn Engine,
    regions: &[Region],
    origin: &Point,
) -> Result<Pattern, EngineError> {
    let mut all = Pattern::default();
    engine.read(regions, &Progress::default(), &mut |cells| {
        let part = cells.into_tiles(origin, MOST_READ_TILES)?;
        if all.is_empty() {
            all = part;
        } else {
            all.paint(&part, Paint::Set);
        }
        Ok(())
    })?;
    Ok(all)
}

/// Whether two engines hold the same cells and will step them alike, by comparing every one.
pub fn same_cells(
    first: &mut dyn Engine,
    second: &mut dyn Engine,
    progress: &Progress,
) -> Result<bool, EngineError> {
    let summary = first.summary()?;
    let mut is_same = first.world().is_in_second_phase() == second.world().is_in_second_phase()
        && second.summary()? == summary;
    if let Some(life) = summary.bounds.as_ref().filter(|_| is_same)
        && let Some(mine) = first.tree(life, progress)?
        && let Some(theirs) = second.tree(life, progress)?
    {
        return Ok(mine == theirs);
    }
    is_same = is_same && second.checksum()? == first.checksum()?;
    // With equal populations, the second has no cell outside the parts if it agrees within them.
    first.read(summary.bounds.filter(|_| is_same).as_slice(), &progress.part(), &mut |part| {
        let origin = part.origin.clone();
        let theirs = read_near(second, part.extent().bounds.as_slice(), &origin)?;
        is_same &= part.into_tiles(&origin, u64::MAX)? == theirs;
        Ok(())
    })?;
    Ok(is_same)
}
