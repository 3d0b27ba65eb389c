//! Watches for the board to settle, and follows each lead on another thread.

use crate::engine::cycle::{Cycle, Lead, Search};
use crate::engine::{Engine, EngineError, Watch};
use crate::life::amount::grouped;
use crate::workbench::task::Task;
use std::fmt;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

/// From this generation on, the whole board comes back every `period` generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settled {
    pub generation: u128,
    pub period: u64,
    /// Whether it is known not to have done so earlier, since the start or the last edit.
    pub is_earliest: bool,
}

impl Settled {
    /// The generations from `now` to the next at which the board is as at `target`, if both are in the cycle.
    pub(super) fn steps(self, now: u128, target: u128) -> Option<u128> {
        let period = u128::from(self.period);
        let phase = |generation: u128| generation.checked_sub(self.generation).map(|age| age % period);
        Some((phase(target)? + period - phase(now)?) % period)
    }
}

impl fmt::Display for Settled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let when = if self.is_earliest { "at" } else { "by" };
        write!(
            f,
            "settled {when} generation {} with period {}",
            grouped(self.generation),
            grouped(self.period)
        )
    }
}

/// Makes the board as it was when the search started.
pub type Origin = Box<dyn FnOnce(&Watch) -> Result<Box<dyn Engine>, EngineError> + Send>;

/// What is known of one history of a board, which no edit has broken.
pub struct Settling {
    start: u128,
    /// `None` once there is a cycle, or no memory to prove one.
    search: Option<Search>,
    /// Reports a cycle once it is proven, and again when it has been traced back.
    inquiry: Option<Task<Result<Cycle, EngineError>>>,
    /// The most generations that the inquiry's proof can take.
    span: u64,
    cycle: Option<Cycle>,
    pub trouble: Option<EngineError>,
    /// Whether the board was going on like this before the start.
    pub has_unseen_past: bool,
}

impl Settling {
    pub fn new(engine: &dyn Engine, start: u128) -> Self {
        Self {
            start,
            search: Some(Search::new(engine)),
            inquiry: None,
            span: 0,
            cycle: None,
            trouble: None,
            has_unseen_past: false,
        }
    }

    pub fn settled(&self) -> Option<Settled> {
        let Cycle { start, period, is_earliest } = self.cycle?;
        let is_earliest = is_earliest && (start > 0 || !self.has_unseen_past);
        Some(Settled { generation: self.start + u128::from(start), period, is_earliest })
    }

    pub fn is_inquiring(&self) -> bool {
        self.inquiry.is_some()
    }

    /// Whether to wait for a proof is sure to be quicker than to step on for `generations`.
    pub fn is_worth_waiting(&self, generations: u128) -> bool {
        self.is_inquiring() && self.cycle.is_none() && generations >= self.span.into()
    }

    /// How long the board may step before it should be looked at.
    pub fn patience(&self) -> Duration {
        self.search.as_ref().filter(|_| !self.is_inquiring()).map_or(Duration::MAX, Search::patience)
    }

    pub fn look(
        &mut self,
        engine: &mut dyn Engine,
        generation: u128,
        origin: impl FnOnce() -> Option<Origin>,
    ) {
        let (Some(search), None) = (&mut self.search, &self.inquiry) else { return };
        match search.look(engine, (generation - self.start) as u64) {
            Ok(None) => {}
            Ok(Some(lead)) => {
                let origin = origin();
                self.span = lead.span;
                self.inquiry = Some(Task::start(|watch, report| inquire(lead, origin, watch, report)));
            }
            Err(error) => (self.search, self.trouble) = (None, Some(error)),
        }
    }

    /// Takes in what the inquiry has to say. It waits up to `patience` for the first news.
    pub fn listen(&mut self, mut patience: Duration) {
        while let Some(inquiry) = &self.inquiry {
            match inquiry.next_within(std::mem::take(&mut patience)) {
                Ok(Ok(cycle)) => (self.search, self.cycle) = (None, Some(cycle)),
                Ok(Err(error)) => (self.search, self.trouble) = (None, Some(error)),
                Err(RecvTimeoutError::Disconnected) => self.inquiry = None,
                Err(RecvTimeoutError::Timeout) => break,
            }
        }
    }
}

fn inquire(
    mut lead: Lead,
    origin: Option<Origin>,
    watch: &Watch,
    report: &dyn Fn(Result<Cycle, EngineError>),
) {
    let Some(proven) = lead.confirm(watch).transpose() else { return };
    report(proven.clone());
    // Without the memory to trace it back, the cycle stands as it is.
    if let Ok(traced) = proven.and_then(|cycle| lead.trace(cycle, || origin.map(|make| make(watch)), watch)) {
        report(Ok(traced));
    }
}
