//! A board's way through time, to be gone again on a board of its own.
//!
//! Measurements and recordings use it, so that what they see does not depend on what the window happened to show.

use super::Board;
use crate::base::Progress;
use crate::document::{Error, Plan};
use crate::engine::Setup;
use crate::life::Change;
use dashu_int::UBig;
use std::collections::VecDeque;
use std::sync::Arc;

#[derive(Clone)]
pub struct Course {
    pub setup: Setup,
    pub plan: Arc<Plan>,
    /// In their order, each with its generation.
    pub changes: VecDeque<(UBig, Change)>,
}

/// A board that is on a course.
pub struct Rerun {
    pub board: Board,
    changes: VecDeque<(UBig, Change)>,
}

impl Course {
    pub fn start(self, progress: &Progress) -> Result<Rerun, Error> {
        let mut board = Board::resume(self.setup, self.plan, false, &progress.part())?;
        board.forget_notices();
        Ok(Rerun { board, changes: self.changes })
    }
}

impl Rerun {
    /// For a board that is only to be stepped.
    pub fn of(board: Board) -> Self {
        Self { board, changes: VecDeque::new() }
    }

    /// Goes on to a generation, with the changes up to and in that.
    pub fn go_to(&mut self, target: &UBig, progress: &Progress) -> Result<(), Error> {
        while let Some((generation, change)) =
            self.changes.pop_front_if(|(generation, _)| *generation <= *target)
        {
            self.board.run_to(&generation, progress)?;
            self.board.change(&change, progress)?;
        }
        self.board.run_to(target, progress)
    }
}
