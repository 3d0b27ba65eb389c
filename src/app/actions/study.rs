//! Measuring the board, and choosing what the plot shows.
//!
//! A new measurement takes the place of one that is under way, which keeps the counts that it has.

use crate::app::App;
use crate::document::Measurement;

#[derive(Clone, Debug, PartialEq)]
pub enum StudyAction {
    Measure(Measurement),
    Stop,
    /// Shows or hides the run with this id.
    Show(usize, bool),
    /// Drops all runs but the one that is being played.
    Clear,
}

impl App {
    pub(super) fn study(&mut self, action: StudyAction) {
        let open = self.document_mut();
        match action {
            StudyAction::Measure(measurement) => {
                let job = open
                    .handle
                    .lasting_job(|document, reporter| document.start_measuring(measurement, reporter));
                open.studies.begin(job);
            }
            StudyAction::Stop => open.studies.measuring.iter().for_each(|job| job.cancel()),
            StudyAction::Show(id, is_shown) => open.studies.show(id, is_shown),
            StudyAction::Clear => open.studies.clear(),
        }
    }
}
