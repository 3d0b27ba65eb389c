//! From two equal checksums to a proven period, and on to the generation at which it began.
//!
//! A copy is stepped to each divisor of their distance, so the period is the least. Its start is then found by bisection.

use crate::base::Progress;
use crate::engine::{Engine, EngineError, Pace, advance_exactly, same_cells};

/// From the age of `start` on, the board comes back every `period` generations, and never sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub start: u64,
    pub period: u64,
    /// Whether it is known that it did not do so from any earlier age.
    pub is_earliest: bool,
}

/// A copy of the board at some age.
pub(super) struct Sample {
    pub age: u64,
    pub engine: Box<dyn Engine>,
}

impl Sample {
    /// A copy that is older by `generations`.
    fn after(&mut self, generations: u64, progress: &Progress) -> Result<Self, EngineError> {
        let mut engine = self.engine.fork(progress)?;
        advance_exactly(&mut *engine, generations, Pace::FREE, progress)?;
        Ok(Self { age: self.age + generations, engine })
    }
}

/// A board and the same board one period later.
struct Pair([Sample; 2]);

impl Pair {
    fn new(mut first: Sample, period: u64, progress: &Progress) -> Result<Self, EngineError> {
        let second = first.after(period, progress)?;
        Ok(Self([first, second]))
    }

    fn age(&self) -> u64 {
        self.0[0].age
    }

    fn after(&mut self, generations: u64, progress: &Progress) -> Result<Self, EngineError> {
        let period = self.0[1].age - self.age();
        let first = self.0[0].after(generations, progress)?;
        if period < generations {
            Self::new(first, period, progress)
        } else {
            Ok(Self([first, self.0[1].after(generations, progress)?]))
        }
    }

    fn is_in_cycle(&mut self, progress: &Progress) -> Result<bool, EngineError> {
        let [first, second] = &mut self.0;
        same_cells(&mut *first.engine, &mut *second.engine, progress)
    }
}

/// A board that had the same checksum `span` generations earlier. It holds only copies, so it can
/// be followed on another thread.
pub struct Candidate {
    pub(super) anchor: Sample,
    pub span: u64,
    /// Earlier boards, oldest first.
    pub(super) keyframes: Vec<Sample>,
}

impl Candidate {
    /// The cycle that the board is in, or `None` if the checksums agreed by chance.
    pub fn confirm(&mut self, progress: &Progress) -> Result<Option<Cycle>, EngineError> {
        let mut probe = self.anchor.engine.fork(progress)?;
        let mut done = 0;
        for period in divisors(self.span) {
            advance_exactly(
                &mut *probe,
                period - std::mem::replace(&mut done, period),
                Pace::FREE,
                progress,
            )?;
            if same_cells(&mut *self.anchor.engine, &mut *probe, progress)? {
                return Ok(Some(Cycle { start: self.anchor.age, period, is_earliest: false }));
            }
        }
        Ok(None)
    }

    /// Traces a confirmed cycle back as far as the keyframes go. `origin` may know how to make
    /// the board at age 0, and is asked only if they do not go far enough.
    pub fn trace(
        self,
        mut cycle: Cycle,
        origin: impl FnOnce() -> Option<Result<Box<dyn Engine>, EngineError>>,
        progress: &Progress,
    ) -> Result<Cycle, EngineError> {
        drop(self.anchor);
        let origin =
            std::iter::once_with(origin).flatten().map(|engine| Ok(Sample { age: 0, engine: engine? }));
        let mut earlier = self.keyframes.into_iter().rev().map(Ok::<_, EngineError>).chain(origin);
        while cycle.start > 0 {
            let Some(keyframe) = earlier.next() else { return Ok(cycle) };
            let mut pair = Pair::new(keyframe?, cycle.period, progress)?;
            if !pair.is_in_cycle(progress)? {
                cycle.start = bisect(pair, cycle.start, progress)?;
                break;
            }
            cycle.start = pair.age();
        }
        Ok(Cycle { is_earliest: true, ..cycle })
    }
}

/// The first age in the cycle, given a board before it and an age within it. A board that is asleep
/// ages by millions before it is seen to repeat, so the first steps are short.
fn bisect(mut before: Pair, mut within: u64, progress: &Progress) -> Result<u64, EngineError> {
    let mut longest: u64 = 1024;
    while within - before.age() > 1 {
        let mut middle = before.after(longest.min((within - before.age()) / 2), progress)?;
        longest = longest.saturating_mul(4);
        if middle.is_in_cycle(progress)? {
            within = middle.age();
        } else {
            before = middle;
        }
    }
    Ok(within)
}

/// In ascending order. A span was stepped through, so its square root is small.
fn divisors(number: u64) -> impl Iterator<Item = u64> {
    let low: Vec<u64> = (1..=number.isqrt()).filter(|&divisor| number.is_multiple_of(divisor)).collect();
    let high: Vec<u64> =
        low.iter().rev().map(|divisor| number / divisor).filter(|high| !low.contains(high)).collect();
    low.into_iter().chain(high)
}
