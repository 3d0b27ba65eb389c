//! What steps the board and how, and the tests of this computer.
//!
//! The benchmark and the doctor pause the board, since it would take a share of what is being timed.

use crate::app::diagnostics::Diagnostic;
use crate::app::{App, DiagnosticKind, TaskKind};
use crate::engine::EngineChoice;

#[derive(Clone, Debug, PartialEq)]
pub enum EngineAction {
    Choose(EngineChoice),
    SetSkipping(bool),
    SetPauseWhenSettled(bool),
    StartDiagnostic(DiagnosticKind),
    StopDiagnostic,
    CloseDiagnostic,
}

impl App {
    pub(super) fn set_engine(&mut self, action: EngineAction) {
        let open = self.document_mut();
        match action {
            EngineAction::Choose(choice) => {
                open.run(TaskKind::Move, move |document, progress| document.choose_engine(choice, progress));
            }
            EngineAction::SetSkipping(skips) => open.set_controls(|controls| controls.skips = skips),
            EngineAction::SetPauseWhenSettled(pauses) => {
                open.set_controls(|controls| controls.pauses_when_settled = pauses)
            }
            EngineAction::StartDiagnostic(kind) => {
                open.play(false);
                self.diagnostic =
                    Some(Diagnostic::start(kind, self.tabs.hardware().clone(), self.wake.clone()));
            }
            EngineAction::StopDiagnostic => self
                .diagnostic
                .iter()
                .flat_map(|diagnostic| &diagnostic.running)
                .for_each(|(job, _)| job.cancel()),
            EngineAction::CloseDiagnostic => self.diagnostic = None,
        }
    }
}
