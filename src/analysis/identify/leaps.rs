//! Finds what becomes of a pattern on HashLife, without a look at every generation.
//!
//! In each round the shapes of m generations in a row are noted, and then those of every m-th after them. Any
//! period of up to m^2 makes two of them meet, so about 2 m looks do for m^2 generations. A meeting is proven cell
//! by cell, cut down to the least period, and traced back by bisection.

use super::fate::Fate;
use crate::base::Progress;
use crate::engine::{Engine, EngineError, Pace, advance_exactly, same_cells};
use crate::life::tree::fingerprint;
use crate::life::{Cell, Cells, Change, Point, Transform};
use rustc_hash::FxHashMap;

const FIRST_STRIDE: u64 = 16;

struct Search<'a> {
    progress: &'a Progress,
}

/// As `fate_of`, of a board on HashLife.
pub fn fate_by_leaps(
    engine: &mut Box<dyn Engine>,
    most: u64,
    progress: &Progress,
) -> Result<Fate, EngineError> {
    let search = Search { progress };
    let start = engine.fork(progress)?;
    let longest = most.isqrt().max(1).next_power_of_two() * 2;
    let mut stride = FIRST_STRIDE.min(longest);
    let mut age = 0;
    // A cycle that closes within `most` generations has begun by then, and is no longer.
    loop {
        let is_last = age >= most && stride == longest;
        if let Some(span) = search.round(engine, &mut age, stride, most)? {
            return search.conclude(start, &mut **engine, (age, span), most);
        } else if is_last {
            return Ok(Fate::Unsettled);
        }
        stride = longest.min(2 * stride);
    }
}

impl Search<'_> {
    fn after(&self, engine: &mut dyn Engine, generations: u64) -> Result<Box<dyn Engine>, EngineError> {
        let mut later = engine.fork(self.progress)?;
        advance_exactly(&mut *later, generations, Pace::FREE, self.progress).map(|()| later)
    }

    fn shape(&self, engine: &mut dyn Engine) -> Result<(u64, bool), EngineError> {
        let tree = engine.tree(&engine.world().grid.region(), self.progress)?;
        let shape = tree.as_ref().and_then(Cells::as_tree).map(fingerprint);
        Ok((shape.unwrap_or(0), engine.world().is_in_second_phase()))
    }

    /// Goes on until a shape is seen twice, and returns the generations between the two.
    fn round(
        &self,
        engine: &mut Box<dyn Engine>,
        age: &mut u64,
        stride: u64,
        most: u64,
    ) -> Result<Option<u64>, EngineError> {
        let mut seen = FxHashMap::default();
        let leaps = stride.min(most.div_ceil(stride));
        let steps = (0..stride).map(|step| step.min(1)).chain((0..leaps).map(|_| stride));
        for step in steps {
            *engine = self.after(&mut **engine, step)?;
            *age += step;
            self.progress.report(*age, (3 * most).max(*age));
            if let Some(earlier) = seen.insert(self.shape(&mut **engine)?, *age) {
                let mut later = self.after(&mut **engine, *age - earlier)?;
                if self.shift_between(&mut **engine, &mut *later)?.is_some() {
                    return Ok(Some(*age - earlier));
                }
            }
        }
        Ok(None)
    }

    /// How far the second board is from the first, if it has the same shape.
    fn shift_between(
        &self,
        first: &mut dyn Engine,
        second: &mut dyn Engine,
    ) -> Result<Option<Cell>, EngineError> {
        let (from, to) = match (first.summary()?.bounds, second.summary()?.bounds) {
            (None, None) => return Ok(Some((0, 0))),
            (Some(from), Some(to)) if self.shape(first)? == self.shape(second)? => (from, to),
            _ => return Ok(None),
        };
        let transform = Transform::between(&from.corner(), &to.corner());
        let shift = transform.shift.seen_from(&Point::ORIGIN);
        let mut moved = first.fork(self.progress)?;
        moved.change(&Change::Move(from, transform), self.progress)?;
        Ok(same_cells(&mut *moved, second, self.progress)?.then_some(shift).flatten())
    }

    /// The board is at `age`, and comes back every `span` generations.
    fn conclude(
        &self,
        mut start: Box<dyn Engine>,
        engine: &mut dyn Engine,
        (age, span): (u64, u64),
        most: u64,
    ) -> Result<Fate, EngineError> {
        if engine.summary()?.bounds.is_none() {
            let at = self.first_that(vec![start], age, |boards| Ok(boards[0].summary()?.bounds.is_none()))?;
            return Ok(if at <= most { Fate::Dies { at } } else { Fate::Unsettled });
        }
        let mut shift_after = |generations| {
            let mut later = self.after(engine, generations)?;
            self.shift_between(engine, &mut *later)
        };
        let mut period = span;
        for prime in prime_factors(span) {
            period /= if shift_after(period / prime)?.is_some() { prime } else { 1 };
        }
        let shift = shift_after(period)?.unwrap_or_default();
        let ahead = self.after(&mut *start, period)?;
        let from = self.first_that(vec![start, ahead], age, |boards| {
            let (first, second) = boards.split_at_mut(1);
            Ok(self.shift_between(&mut *first[0], &mut *second[0])?.is_some())
        })?;
        Ok(if from + period <= most { Fate::Repeats { from, period, shift } } else { Fate::Unsettled })
    }

    /// The first generation from which something holds of some boards for good. It does by the `last`.
    fn first_that(
        &self,
        mut boards: Vec<Box<dyn Engine>>,
        last: u64,
        holds: impl Fn(&mut [Box<dyn Engine>]) -> Result<bool, EngineError>,
    ) -> Result<u64, EngineError> {
        if holds(&mut boards)? {
            return Ok(0);
        }
        let mut before = 0;
        for leap in (0..=last.max(1).ilog2()).rev().map(|bit| 1 << bit) {
            let later = boards.iter_mut().map(|board| self.after(&mut **board, leap));
            let mut later = later.collect::<Result<Vec<_>, _>>()?;
            if !holds(&mut later)? {
                boards = later;
                before += leap;
            }
        }
        Ok(before + 1)
    }
}

/// Each as often as it divides the number.
fn prime_factors(mut number: u64) -> Vec<u64> {
    let mut factors = Vec::new();
    let mut factor = 2;
    while factor * factor <= number {
        if number.is_multiple_of(factor) {
            factors.push(factor);
            number /= factor;
        } else {
            factor += 1;
        }
    }
    factors.extend((number > 1).then_some(number));
    factors
}

#[cfg(test)]
mod tests {
    use super::super::fate::fate_of;
    use super::*;
    use crate::engine::{Cpu, Factory, Hardware, Memory};
    use crate::life::{Grid, Rect, Rule, Soup, World};

    #[test]
    fn leaps_find_what_a_look_at_every_generation_finds() {
        let progress = Progress::default();
        let mut kinds = std::collections::HashSet::new();
        for seed in 0..60 {
            let rule = ["Life", "HighLife", "Brian's Brain", "B017/S1"][seed % 4];
            let world = World::new(Rule::resolve(rule).unwrap().rule, Grid::Unbounded);
            let soup = [Cells::soup(Soup::new(0.45, seed as u64).unwrap(), Rect::new(0, 0, 4, 4))];
            let start =
                |factory: Factory| factory.start(&world, &soup, &Memory::default(), &progress).unwrap();
            let most = [3, 20, 70][seed % 3];
            let wanted = fate_of(&mut *start(Factory::Cpu(Cpu::best())), most, &progress).unwrap();
            let found = fate_by_leaps(&mut start(Hardware::default().hashlife()), most, &progress);
            assert_eq!(found, Ok(wanted), "seed {seed}");
            kinds.insert(std::mem::discriminant(&wanted));
        }
        assert_eq!(kinds.len(), 3);
    }
}
