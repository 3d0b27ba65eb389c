//! The state of the two calculators. Answers are worked out off the window's thread.

use super::Waker;
use super::numbers::parse_natural;
use crate::puzzles::prison::{Outcome, Row};
use crate::puzzles::tiling;
use dashu_int::UBig;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

/// The panel also shows the exact count up to this length, where it has 85 digits.
const LONGEST_EXACT: u32 = 200;

/// A calculator with `FIELDS` inputs. Bad input leaves the last good answer standing.
pub struct Calculator<T, const FIELDS: usize> {
    pub answer: Option<T>,
    /// What is wrong with each input.
    pub errors: [Option<String>; FIELDS],
    pending: Option<Receiver<T>>,
}

impl<T, const FIELDS: usize> Default for Calculator<T, FIELDS> {
    fn default() -> Self {
        Self { answer: None, errors: [const { None }; FIELDS], pending: None }
    }
}

impl<T: Send + 'static, const FIELDS: usize> Calculator<T, FIELDS> {
    /// Whether the answer is the one to the latest inputs.
    pub fn is_current(&self) -> bool {
        self.pending.is_none() && self.errors.iter().all(Option::is_none)
    }

    pub(super) fn poll(&mut self) {
        match self.pending.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => {}
            Some(outcome) => (self.answer, self.pending) = (outcome.ok(), None),
        }
    }

    /// The limits on the inputs keep `work` short, so an outdated one is left to finish unheard.
    fn start(&mut self, waker: &Waker, work: impl FnOnce() -> T + Send + 'static) {
        let (sender, receiver) = channel();
        let wake = waker.clone();
        self.pending = Some(receiver);
        std::thread::spawn(move || sender.send(work()).map(|()| wake()));
    }
}

pub struct PrisonAnswer {
    pub days: UBig,
    pub outcome: Outcome,
}

impl Calculator<PrisonAnswer, 2> {
    pub(super) fn ask(&mut self, cells: &str, days: &str, waker: &Waker) {
        let (row, days) = (cells.parse::<Row>().map_err(|error| error.to_string()), parse_natural(days));
        self.errors = [row.as_ref().err().cloned(), days.as_ref().err().cloned()];
        if let (Ok(row), Ok(days)) = (row, days) {
            self.start(waker, move || PrisonAnswer { outcome: row.after(&days), days });
        }
    }
}

pub struct TilingAnswer {
    pub length: UBig,
    /// Under the usual modulus.
    pub count: UBig,
    pub exact: Option<UBig>,
}

impl Calculator<TilingAnswer, 1> {
    pub(super) fn ask(&mut self, length: &str, waker: &Waker) {
        let length = parse_natural(length);
        self.errors = [length.as_ref().err().cloned()];
        if let Ok(length) = length {
            self.start(waker, move || TilingAnswer {
                count: tiling::by_recurrence(&length, Some(tiling::DEFAULT_MODULUS)),
                exact: (length <= UBig::from(LONGEST_EXACT)).then(|| tiling::by_recurrence(&length, None)),
                length,
            });
        }
    }
}
