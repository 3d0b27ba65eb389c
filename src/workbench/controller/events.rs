//! Turns the events of the board's thread into state.

use super::Workbench;
use crate::workbench::error::short_name_of;
use crate::workbench::runner::{Event, Opening};
use crate::workbench::{Action, Document, Error, FileRequest, JobKind, Tool, Verification};

/// The size of a cell, in points, in the opening scene and at a difference.
const SCENE_CELL_POINTS: f64 = 2.0;
const DIFFERENCE_CELL_POINTS: f64 = 16.0;

const SAVED: &str = "saved ";

impl Workbench {
    pub(super) fn receive(&mut self, event: Event) {
        let state = &mut self.state;
        match event {
            Event::Loaded(document) => self.present(*document),
            Event::Saved(file) => {
                if let Some(document) = &mut state.document {
                    document.name = short_name_of(&file);
                    document.file = Some(file);
                }
            }
            Event::JobDone(outcome) => self.finish_job(outcome),
            Event::Notice(text) => {
                state.notify(false, text);
                // The user has to see what a format has lost before the board is gone.
                if state.jobs.front().is_some_and(|job| job.kind == JobKind::Save) {
                    self.stay();
                }
            }
            Event::Warning(text) => state.notify(true, text),
            Event::Rescuing(watch) => state.rescue = watch,
            Event::Failed(error) => {
                state.running = false;
                state.notify(true, error.to_string());
            }
            Event::Progress { generation, rate } => (state.generation, state.rate) = (generation, rate),
            Event::Counted { generation, census, awake, is_slow } => {
                state.is_counting_slow = is_slow;
                (state.census, state.awake_cells) = (Some((generation, census)), awake);
                state.camera.allow(state.whole_board());
                state.follow();
                if !state.showing_difference() {
                    state.populations.add(generation, census.population);
                }
            }
            Event::Stepping(stepping) => {
                state.shape_cells_for(stepping.rule);
                state.editor.state = state.editor.state.min((stepping.rule.states() - 1) as u8);
                state.stepping = Some(stepping);
            }
            Event::Paused => (state.running, state.rate) = (false, None),
            Event::Mapped(map) => state.map = Some(std::sync::Arc::new(map)),
            Event::Selected(area) if state.jobs.len() == 1 => state.editor.selection = area,
            Event::Selected(_) => {}
            Event::Floating(mut floating) => {
                floating.move_to(state.camera.centre());
                state.editor.floating = Some(floating);
            }
            Event::Copied(text) => state.editor.copied = (state.editor.copied.0 + 1, text.into()),
            Event::Picked(picked) => (state.editor.state, state.editor.tool) = (picked, Tool::Pencil),
            Event::Identified(identity) => state.identity = Some(identity),
            Event::SpotChecked(generations) => {
                state.spot_checked = state.spot_checked.map(|sum| sum + generations)
            }
            Event::Awake(areas) => state.awake_areas = areas,
            Event::Pictured(picture) => (self.picture, self.asked) = (Some(picture), None),
            Event::Verified(Err(error)) => state.verification = Verification::Failed(error.to_string()),
            Event::Verified(Ok(verdict)) => {
                if let Some(mismatch) = &verdict.report.mismatch {
                    (state.running, state.parked_camera) = (false, Some(state.camera));
                    state.camera.go_to(mismatch.first, DIFFERENCE_CELL_POINTS);
                }
                state.verification = Verification::Done(verdict);
            }
        }
    }

    fn present(&mut self, document: Document) {
        self.forget_verification();
        let (opening, life) = (document.opening, document.life);
        let state = &mut self.state;
        state.shape_cells_for(document.first_rule);
        state.notices.clear();
        // As errors they stay when the board is started.
        document.warnings.iter().for_each(|warning| state.notify(true, warning.clone()));
        (state.document, state.census) = (Some(document), None);
        state.camera.set_board(state.grid().area(), state.whole_board());
        match (opening, life) {
            (Opening::Scene, _) => state.camera.go_to((0, 0), SCENE_CELL_POINTS),
            (Opening::Still, Some(life)) => state.camera.fit(life.grown(8)),
            (Opening::Still | Opening::Soup, _) => {}
        }
        state.awake_areas.clear();
        (state.editor.selection, state.editor.drag, state.identity, state.map) = (None, None, None, None);
        state.populations = Default::default();
        (self.picture, self.asked) = (Some(None), None);
        self.play(opening != Opening::Still);
    }

    fn finish_job(&mut self, outcome: Result<(), Error>) {
        let Some(job) = self.state.jobs.pop_front() else { return };
        if let Some(file) = job.request.as_ref().and_then(FileRequest::file).filter(|_| outcome.is_ok()) {
            self.state.settings.note_recent(file);
        }
        match outcome {
            Err(error) if let Some(query) = job.request.and_then(|request| request.query(&error)) => {
                self.stay();
                (self.state.dialog, self.state.prompt) = (None, None);
                self.state.query = Some(query);
            }
            Ok(()) if job.kind == JobKind::Save => {
                // Only the latest save is news.
                self.state.notices.retain(|notice| !notice.text.starts_with(SAVED));
                self.state.notify(false, format!("{SAVED}{}", job.subject))
            }
            // A difference that arrived in the meantime is no longer what the runner shows.
            Ok(()) if job.kind == JobKind::Travel => self.close_difference(),
            Ok(()) => {}
            Err(error) if error.is_cancellation() && self.state.document.is_none() => {
                self.apply(Action::NewBoard(Box::default()))
            }
            Err(error) if self.state.document.is_none() => self.fatal = Some(error),
            Err(error) if job.kind == JobKind::Save => {
                // This is news that the user must see before the board is gone.
                self.stay();
                match error.is_cancellation() {
                    true => self.state.notify(
                        false,
                        format!("{} was not saved, and any old file is unchanged", job.subject),
                    ),
                    false => self.state.notify(true, error.to_string()),
                }
            }
            Err(error) if error.is_cancellation() => {}
            Err(error) => self.state.notify(true, error.to_string()),
        }
    }
}
