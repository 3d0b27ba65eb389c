//! Checking the board against the reference, and identifying it.
//!
//! A new check takes the place of the last, whether or not that has ended.

use crate::app::{App, TaskKind, Verification};
use crate::document::Document;
use crate::engine::{Check, EngineKind, Flip};
use crate::life::Point;

#[derive(Clone, Debug, PartialEq)]
pub enum CheckAction {
    /// On this engine, whichever the board is on.
    Verify {
        engine: EngineKind,
        generations: u64,
        samples: Option<u32>,
        plant_fault: bool,
    },
    CancelVerify,
    /// Goes back from a difference to the user's own board.
    CloseDifference,
    KeepChecking(bool),
    CompareSides(bool),
    /// The selection or else the board, over at most so many generations.
    Identify(u64),
}

impl App {
    pub(super) fn check(&mut self, action: CheckAction) {
        let open = self.document_mut();
        match action {
            CheckAction::Verify { engine, generations, samples, plant_fault } => {
                open.forget_verification();
                let planted = open.viewport.camera.centre().seen_from(&Point::ORIGIN).filter(|_| plant_fault);
                let flip = planted.map(|cell| Flip { cell, after: generations.div_ceil(2) });
                let check = Check { generations, samples, flip };
                let job = open
                    .handle
                    .lasting_job(move |document, reporter| document.start_check(engine, check, reporter));
                open.checks.verification = Verification::Running(job);
            }
            CheckAction::CancelVerify => open.forget_verification(),
            CheckAction::CloseDifference => open.close_difference(),
            CheckAction::KeepChecking(keeps) => {
                open.checks.in_passing = keeps.then(|| (open.handle.lasting_job(Document::keep_checking), 0));
                // The last of them may have found a difference that nobody will hear of.
                if !keeps
                    && !open.shows_difference()
                    && !matches!(open.checks.verification, Verification::Running(_))
                {
                    open.handle.send(Document::close_difference);
                }
            }
            CheckAction::CompareSides(compares) => {
                open.checks.compares_sides = compares;
                self.tabs.pair = None;
            }
            CheckAction::Identify(most) => {
                let selection = open.editor.selection.clone();
                open.studies.identity = None;
                open.start(
                    TaskKind::Identify,
                    move |document, progress| document.identify(selection.as_ref(), most, progress),
                    |open, identity| open.studies.identity = Some(identity),
                );
            }
        }
    }
}
