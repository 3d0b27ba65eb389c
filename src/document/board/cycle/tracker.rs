//! Watches for a board to settle, and proves each candidate on another thread.
//!
//! The board plays on meanwhile, since a candidate holds only copies. If there is no memory for them,
//! the search ends, and the board is stepped without it.

use super::candidate::{Candidate, Cycle};
use super::search::Search;
use crate::base::{Job, Poll, Reporter, grouped};
use crate::document::Plan;
use crate::engine::{Engine, EngineError, Factory, Memory, Stepper};
use dashu_int::UBig;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

/// From this generation on, the whole board comes back every `period` generations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settled {
    pub generation: UBig,
    pub period: u64,
    /// Whether it is known not to have done so earlier, since the start or the last edit.
    pub is_earliest: bool,
}

impl Settled {
    /// The generations from `now` to the next at which the board is as at `target`, if both are in the cycle.
    pub fn steps(&self, now: &UBig, target: &UBig) -> Option<u64> {
        let phase = |at: &UBig| (*at >= self.generation).then(|| (at - &self.generation) % self.period);
        Some((phase(target)? + self.period - phase(now)?) % self.period)
    }
}

impl fmt::Display for Settled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let when = if self.is_earliest { "at" } else { "by" };
        write!(
            f,
            "settled {when} generation {} with period {}",
            grouped(&self.generation),
            grouped(self.period)
        )
    }
}

/// What makes the board as it was when the search started.
pub struct Origin {
    plan: Arc<Plan>,
    factory: Factory,
    memory: Memory,
}

impl Origin {
    pub fn new(plan: &Arc<Plan>, stepper: &Stepper) -> Self {
        Self {
            plan: Arc::clone(plan),
            factory: stepper.factory().clone(),
            memory: stepper.setup.memory.clone(),
        }
    }
}

/// What is known of one history of a board, which no edit has broken.
pub struct CycleTracker {
    start: UBig,
    /// `None` once there is a cycle, or no memory to prove one.
    search: Option<Search>,
    /// Reports a cycle once it is proven, and again when it has been traced back.
    proof: Option<Job<Result<Cycle, EngineError>>>,
    /// The most generations that the proof can take.
    span: u64,
    cycle: Option<Cycle>,
    pub trouble: Option<EngineError>,
    /// Whether the board was going on like this before the start.
    pub has_unseen_past: bool,
}

impl CycleTracker {
    /// For a board that takes this much memory, from this generation on.
    pub fn new(bytes: u128, start: UBig) -> Self {
        let search = Some(Search::new(bytes));
        Self { start, search, proof: None, span: 0, cycle: None, trouble: None, has_unseen_past: false }
    }

    pub fn settled(&self) -> Option<Settled> {
        let Cycle { start, period, is_earliest } = self.cycle?;
        let is_earliest = is_earliest && (start > 0 || !self.has_unseen_past);
        Some(Settled { generation: &self.start + start, period, is_earliest })
    }

    pub fn is_proving(&self) -> bool {
        self.proof.is_some()
    }

    /// Whether to wait for a proof is sure to be quicker than to step on for `generations`.
    pub fn is_worth_waiting(&self, generations: &UBig) -> bool {
        self.is_proving() && self.cycle.is_none() && *generations >= self.span.into()
    }

    /// How long the board may step before it should be looked at.
    pub fn patience(&self) -> Duration {
        self.search.as_ref().filter(|_| !self.is_proving()).map_or(Duration::MAX, Search::patience)
    }

    /// Gives their memory back, and returns whether there were any.
    pub fn drop_copies(&mut self) -> bool {
        self.proof.take().is_some() | self.search.as_mut().is_some_and(Search::drop_copies)
    }

    /// Looks at the board, if it is time.
    pub fn look(
        &mut self,
        engine: &mut dyn Engine,
        generation: &UBig,
        may_copy: bool,
        origin: Option<Origin>,
    ) {
        self.listen(Duration::ZERO);
        let (Some(search), None) = (&mut self.search, &self.proof) else { return };
        let Ok(age) = u64::try_from(generation - &self.start) else { return self.search = None };
        match search.look(engine, age, may_copy) {
            Ok(None) => {}
            Ok(Some(candidate)) => {
                self.span = candidate.span;
                self.proof = Some(Job::spawn(move |reporter| prove(candidate, origin, &reporter)));
            }
            Err(error) => self.end_search(Err(error)),
        }
    }

    /// Takes in what the proof has to say. It waits up to `patience` for the first news.
    pub fn listen(&mut self, mut patience: Duration) {
        while let Some(proof) = &self.proof {
            match proof.wait(std::mem::take(&mut patience)) {
                Poll::Result(outcome) => self.end_search(outcome),
                Poll::Ended => self.proof = None,
                Poll::Working => break,
            }
        }
    }

    fn end_search(&mut self, outcome: Result<Cycle, EngineError>) {
        self.search = None;
        match outcome {
            Ok(cycle) => self.cycle = Some(cycle),
            Err(error) => self.trouble = Some(error),
        }
    }
}

fn prove(mut candidate: Candidate, origin: Option<Origin>, reporter: &Reporter<Result<Cycle, EngineError>>) {
    let progress = &reporter.progress;
    let Some(proven) = candidate.confirm(progress).transpose() else { return };
    reporter.send(proven.clone());
    let remake = || {
        origin.map(|Origin { plan, factory, memory }| {
            factory.start(&plan.world, &plan.layers, &memory, progress)
        })
    };
    // Without the memory to trace it back, the cycle stands as it is.
    if let Ok(traced) = proven.and_then(|cycle| candidate.trace(cycle, remake, progress)) {
        reporter.send(Ok(traced));
    }
}
