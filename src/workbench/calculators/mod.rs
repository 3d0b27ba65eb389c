//! The state of the two calculators. Answers are worked out off the window's thread.

mod prison;
mod prison_figures;
#[cfg(test)]
mod tests;
mod tiling;
mod tiling_figures;

pub use prison::{CELLS_SHOWN, PrisonAnswer, PrisonForm, explain_skip};
pub use tiling::{Checked, Drawing, Pick, TilingAnswer, TilingForm};

use super::Waker;
use crate::engine::{EngineError, Watch};
use crate::puzzles::Pulse;
use crate::puzzles::tiling::Question;
use crate::render::Figure;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Instant;

type Watched<'a> = Pulse<'a, EngineError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Cells,
    Days,
    Length,
    Pieces,
    Modulus,
    Index,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Prison(PrisonForm),
    Tiling(TilingForm),
    Draw(Pick),
    Check,
    CancelPrison,
    CancelTiling,
    /// Keeps something for the next `Dialog::Figure`, or for the next file of its kind.
    Hold(Exhibit),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Exhibit {
    Figure(Arc<Figure>),
    Text(Arc<str>),
}

/// One piece of work at a time. Bad input, or a cancelled run, leaves the last good answer standing.
pub struct Calculator<T> {
    pub answer: Option<T>,
    /// Whether the answer is the one to the latest inputs.
    pub is_current: bool,
    errors: Vec<(Field, String)>,
    pending: Option<Pending<T>>,
}

/// Dropping it cancels the work, but does not wait for that.
struct Pending<T> {
    answers: Receiver<T>,
    watch: Watch,
    start: Instant,
}

impl<T> Drop for Pending<T> {
    fn drop(&mut self) {
        self.watch.cancel();
    }
}

impl<T> Default for Calculator<T> {
    fn default() -> Self {
        Self { answer: None, is_current: false, errors: Vec::new(), pending: None }
    }
}

impl<T: Send + 'static> Calculator<T> {
    pub fn error(&self, field: Field) -> Option<&String> {
        self.errors.iter().find(|(other, _)| *other == field).map(|(_, error)| error)
    }

    /// Since when it has been at work, and how far it is.
    pub fn progress(&self) -> Option<(Instant, f64)> {
        self.pending.as_ref().map(|pending| (pending.start, pending.watch.fraction()))
    }

    /// Whether the work was stopped before it had an answer.
    pub fn was_cancelled(&self) -> bool {
        !self.is_current && self.pending.is_none() && self.errors.is_empty()
    }

    fn poll(&mut self) {
        while let Some(pending) = &self.pending {
            match pending.answers.try_recv() {
                Ok(answer) => (self.answer, self.is_current) = (Some(answer), true),
                Err(TryRecvError::Disconnected) => self.pending = None,
                Err(TryRecvError::Empty) => break,
            }
        }
    }

    fn start_over(&mut self) {
        (self.is_current, self.errors, self.pending) = (false, Vec::new(), None);
    }

    fn accept<V>(&mut self, field: Field, value: Result<V, impl ToString>) -> Option<V> {
        value.map_err(|error| self.errors.push((field, error.to_string()))).ok()
    }

    /// `work` may tell its answer more than once, as it gains pictures.
    fn start(
        &mut self,
        waker: &Waker,
        work: impl FnOnce(Watched<'_>, &dyn Fn(T)) -> Result<(), EngineError> + Send + 'static,
    ) {
        let ((sender, answers), watch, wake) = (channel(), Watch::default(), waker.clone());
        self.pending = Some(Pending { answers, watch: watch.clone(), start: Instant::now() });
        std::thread::spawn(move || {
            // It can only fail by being cancelled, and then nobody is listening.
            drop(work(&|done, total| watch.pulse(done, total), &|answer| {
                drop(sender.send(answer).map(|()| wake()))
            }));
            drop(sender);
            wake();
        });
    }
}

#[derive(Default)]
pub struct Calculators {
    pub prison: Calculator<PrisonAnswer>,
    pub tiling: Calculator<TilingAnswer>,
    pub drawing: Calculator<Drawing>,
    pub check: Calculator<Checked>,
    pub exhibit: Option<Exhibit>,
    /// The last good question about tilings.
    question: Option<Question>,
}

impl Calculators {
    pub(super) fn apply(&mut self, request: Request, waker: &Waker) {
        match request {
            Request::Prison(form) => self.prison.ask(&form, waker),
            Request::Tiling(form) => self.ask_tiling(&form, waker),
            Request::Draw(pick) => self.draw(pick, waker),
            Request::Check => self.compare(waker),
            Request::CancelPrison => self.prison.pending = None,
            Request::CancelTiling => {
                (self.tiling.pending, self.drawing.pending, self.check.pending) = (None, None, None)
            }
            Request::Hold(exhibit) => self.exhibit = Some(exhibit),
        }
    }

    pub(super) fn poll(&mut self) {
        self.prison.poll();
        self.tiling.poll();
        self.drawing.poll();
        self.check.poll();
    }
}
