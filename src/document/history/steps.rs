//! The steps of undo and redo, and the bound on their memory.
//!
//! Half of the bound is for the changes that lead to the present. After each quarter, a copy of the board
//! is written to a temporary file, and the history is cut at the copy before it. The other half is for
//! what only undo still holds: earlier boards, and branches that were left. Past it, the oldest steps go.
//! The latest step can always be undone, however large it is.

use super::ledger::Ledger;
use super::moment::Moment;
use crate::base::Progress;
use crate::document::files::temporary_copy;
use crate::document::{Board, Plan};
use std::collections::VecDeque;
use std::sync::Arc;

pub struct Steps {
    pub undo: VecDeque<Moment>,
    pub redo: Vec<Moment>,
    pub ledger: Ledger,
    most_bytes: u64,
    /// Where the history is to be cut next, and the board as it was there.
    next_cut: Option<(Moment, Arc<Plan>)>,
    /// The bytes of the changes when the last copy failed, so that it is not tried at every step.
    failed_at: u64,
    /// Why that was, until the user has been told.
    pub failure: Option<String>,
}

impl Steps {
    pub fn new(most_bytes: u64) -> Self {
        Self {
            undo: VecDeque::new(),
            redo: Vec::new(),
            ledger: Ledger::default(),
            most_bytes,
            next_cut: None,
            failed_at: 0,
            failure: None,
        }
    }

    /// For another board, whose changes are counted afresh.
    pub fn forget_failure(&mut self) {
        self.failed_at = 0;
    }

    /// All that is held, apart from the cells that the present board started with.
    pub fn bytes(&self, now: &Moment) -> u64 {
        let moments = (self.undo.len() + self.redo.len()) * size_of::<Moment>();
        self.ledger.total() - now.start.entry.bytes + moments as u64
    }

    /// Whether steps could be dropped, and too much is held that does not lead to `end`.
    pub fn holds_too_much(&self, end: &Moment) -> bool {
        let first = end.first().0;
        // The change at a cut is kept with it.
        let on_the_way = end.bytes() - first.bytes() + first.last_change_bytes();
        self.undo.len() > 1 && self.bytes(end).saturating_sub(on_the_way) > self.most_bytes / 2
    }

    pub fn drop_oldest(&mut self, end: &Moment) {
        self.next_cut.take_if(|(moment, _)| !moment.is_of_board_of(end));
        while self.holds_too_much(end) {
            self.undo.pop_front();
        }
    }

    /// Cuts the history if it is time, before a step that starts at `now`. Returns whether it did.
    pub fn cut_if_due(&mut self, board: &mut Board, now: &Moment, progress: &Progress) -> bool {
        self.next_cut.take_if(|(moment, _)| !moment.is_of_board_of(now) || moment.bytes() > now.bytes());
        let since =
            self.next_cut.as_ref().map_or_else(|| now.first().0.bytes(), |(moment, _)| moment.bytes());
        if now.bytes() - since.max(self.failed_at.min(now.bytes())) < self.most_bytes / 4 {
            return false;
        }
        let cut = self.next_cut.take().filter(|(moment, _)| moment.leads_to(now));
        if let Some((first, plan)) = &cut {
            // No step may be skipped, so all go that come before one which is lost. A step that leads to one
            // which is kept, and is no earlier than the cut, is kept too. That spares a walk back to the cut.
            let mut later = now;
            let is_lost = |step| {
                let step: &Moment = step;
                if !step.is_of_board_of(first) {
                    return false;
                }
                let is_after = step.bytes() > first.bytes() && step.leads_to(later);
                later = step;
                !is_after && !first.leads_to(step)
            };
            let lost = self.undo.iter().rposition(is_lost).map_or(0, |last| last + 1);
            self.undo.drain(..lost);
            self.redo.clear();
            first.cut_here(Arc::clone(plan));
        }
        self.failed_at = 0;
        match temporary_copy(board.subject(), progress) {
            Ok(plan) => self.next_cut = Some((now.clone(), Arc::new(plan))),
            Err(error) => {
                self.failure = (!error.is_cancellation()).then(|| error.to_string());
                self.failed_at = now.bytes();
            }
        }
        cut.is_some()
    }
}
