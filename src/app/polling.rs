//! Takes in what the documents and the other threads have to say.
//!
//! A document publishes its view before it answers a job. So the answers are collected first, then the
//! views are read, and only then is anything done with the answers: it always finds the view that goes
//! with them.

use super::aids::Aids;
use super::model::Ending;
use super::open_document::Completion;
use super::tasks::{Playback, Task};
use super::viewport::Viewport;
use super::{App, FileRequest, Message, OpenDocument, Query, Settings, TaskKind, Verification};
use crate::analysis::Sample;
use crate::base::{Cancelled, Poll};
use crate::document::{DocumentId, DocumentView, Error, Notice, Opened, Opening, Seen, Update};
use crate::life::{Point, Rule};
use std::sync::Arc;
use std::time::Instant;

/// The size of a cell, in points, in the opening scene, on an empty plane and at a difference.
const SCENE_CELL_POINTS: f64 = 2.0;
const EMPTY_CELL_POINTS: f64 = 12.0;
const DIFFERENCE_CELL_POINTS: f64 = 16.0;

impl App {
    pub fn poll(&mut self) {
        self.calculators.poll();
        self.browser.poll();
        self.calculators.lesson.poll(self.tabs.hardware(), &self.wake);
        self.diagnostic.iter_mut().for_each(|diagnostic| diagnostic.poll());
        for id in self.tabs.all().map(OpenDocument::id).collect::<Vec<_>>() {
            self.poll_document(id);
        }
        self.go_on_if_safe();
        self.settle();
        self.note_tabs(false);
    }

    /// Brings all that follows the current document up to it.
    pub(super) fn settle(&mut self) {
        self.tabs.settle();
        self.document_mut().follow_paste();
    }

    fn poll_document(&mut self, id: DocumentId) {
        let Some(document) = self.tabs.open.get_mut(&id) else { return };
        let opened = document.opening.as_ref().map(|job| (job.poll(), job.progress().is_cancelled()));
        let answers = document.collect_answers();
        let verification = document.checks.poll();
        document.studies.poll();
        if document.playback.has_ended() {
            document.playback = Playback::Paused;
        }
        document.read_updates(&self.settings);
        document.take_verification(verification);
        document.follow_rule_file(&self.wake);
        document.opening.take_if(|_| matches!(opened, Some((Poll::Ended | Poll::Result(Ok(())), _))));
        let mut query = None;
        for (task, outcome) in answers {
            let request = task.request.as_ref().filter(|_| outcome.is_ok());
            request.and_then(FileRequest::file).into_iter().for_each(|file| self.settings.note_recent(file));
            if let Some(FileRequest::Save(save)) = request {
                self.browser.note_change(&save.path, &self.wake);
            }
            query = document.finish(task, outcome).or(query);
        }
        std::mem::take(&mut document.new_tabs).into_iter().for_each(|tab| self.add_tab(id, tab));
        if query.is_some() {
            self.prompts.close_all();
            self.show_tab(id);
            self.prompts.query = query;
        }
        let is_alone = self.tabs.all().len() == 1;
        match opened {
            Some((Poll::Result(Err(error)), false)) if is_alone => self.ending = Some(Ending::Fatal(error)),
            Some((Poll::Result(Err(error)), is_cancelled)) => {
                self.tabs.close(id);
                if !is_cancelled {
                    self.tell(Message::Failed(error.to_string()));
                }
            }
            Some((_, true)) if !is_alone => self.tabs.close(id),
            _ => {}
        }
    }

    /// How the program ends once it should, unless `close` then fails.
    pub fn take_ending(&mut self) -> Option<Result<(), Error>> {
        let ended = self.tabs.all().find(|open| open.handle.shutdown().has_ended()).map(OpenDocument::id);
        if ended.is_some() {
            self.poll();
        }
        // A tab whose board could not be made is gone by now.
        let has_ended = ended.is_some_and(|id| self.tabs.open.contains_key(&id));
        match self.ending.take_if(|ending| matches!(ending, Ending::Fatal(_))) {
            Some(Ending::Fatal(error)) => Some(Err(error)),
            _ => (has_ended || self.ending.is_some()).then_some(Ok(())),
        }
    }
}

impl OpenDocument {
    /// The tasks that have ended, in order. One whose thread has gone has no result.
    fn collect_answers(&mut self) -> Vec<(Task<Completion>, Result<Completion, Error>)> {
        let mut answers = Vec::new();
        while let Some(task) = self.tasks.first() {
            let outcome = match task.job.poll() {
                Poll::Working => break,
                Poll::Result(outcome) => outcome,
                Poll::Ended => Err(Cancelled.into()),
            };
            answers.push((self.tasks.remove(0), outcome));
        }
        answers
    }

    /// Returns what the user has to be asked, if that could get round a failure.
    fn finish(&mut self, task: Task<Completion>, outcome: Result<Completion, Error>) -> Option<Query> {
        let error = match outcome {
            Ok(completion) => {
                completion(self);
                if task.kind == TaskKind::Save {
                    self.messages.add(Message::Saved(task.subject));
                }
                return None;
            }
            Err(error) => error,
        };
        let query = task.request.and_then(|request| request.query(&error));
        // This is news that the user must see before the board is gone.
        if query.is_some() || task.kind == TaskKind::Save {
            self.pending_close = None;
        }
        match (task.kind, error.is_cancellation()) {
            _ if query.is_some() => {}
            (TaskKind::Save, true) => self.messages.add(Message::SaveCancelled(task.subject)),
            (_, true) => {}
            (TaskKind::Rule, _) => self.messages.add(Message::RuleKept(error.to_string())),
            _ => self.messages.add(Message::Failed(error.to_string())),
        }
        query
    }

    fn read_updates(&mut self, settings: &Settings) {
        while let Some(update) = self.handle.next_update() {
            match update {
                Update::View(view) => self.take_view(view, settings),
                Update::Notice(notice) => self.messages.add(notice),
                Update::Picture(picture, seen) => {
                    self.viewport.picture = Some(picture);
                    self.viewport.seen = seen;
                    self.viewport.asked = None;
                }
            }
        }
        if let Playback::Jumping { job, forecast, .. } = &mut self.playback {
            forecast.update(job.progress().counts(), Instant::now());
        }
    }

    fn take_view(&mut self, view: Arc<DocumentView>, settings: &Settings) {
        let old = self.view.replace(Arc::clone(&view));
        if old.as_ref().is_some_and(|old| old.shows_difference)
            && !view.shows_difference
            && self.viewport.unpark()
        {
            self.checks.compares_sides = false;
        }
        self.viewport.camera.lattice = view.rule.lattice().if_drawn(settings.draws_hexagons);
        if self.controls.step.rises
            && old.as_ref().is_some_and(|old| old.engine.step.larger() == view.engine.step)
        {
            self.controls.step = view.engine.step;
        }
        let old_rule = old.as_ref().map(|old| &old.rule);
        if old_rule != Some(&view.rule) {
            self.turn_to_rule(old_rule, &view.rule);
        }
        if old.as_ref().is_none_or(|old| !Arc::ptr_eq(&old.opened, &view.opened)) {
            self.present(&view.opened);
            self.inner_rule = Some(view.rule.clone()).filter(Rule::came_inside);
        }
        if old.as_ref().is_none_or(|old| !Arc::ptr_eq(&old.timeline.notes, &view.timeline.notes)) {
            self.aids.labels = view.timeline.notes.labels();
        }
        let old_count = old.as_ref().and_then(|old| old.count.as_ref());
        if let Some(count) =
            view.count.as_ref().filter(|count| old_count.is_none_or(|old| !Arc::ptr_eq(old, count)))
        {
            self.viewport.camera.allow(&self.whole_board());
            if !view.shows_difference {
                self.follow();
                let sample = Sample::new(count.generation.clone(), count.summary.clone());
                self.studies.note(sample, Arc::clone(&view.timeline.rule_changes));
            }
        }
    }

    /// Starts afresh on another board.
    fn present(&mut self, opened: &Opened) {
        self.forget_verification();
        self.messages.0.clear();
        opened.about.warnings.iter().for_each(|warning| self.messages.add(Notice::Warning(warning.clone())));
        let whole = self.whole_board();
        let camera = &mut self.viewport.camera;
        camera.set_board(opened.grid.region(), &whole);
        match (opened.opening, &opened.life) {
            (Opening::Scene, _) => camera.go_to(&Point::ORIGIN, SCENE_CELL_POINTS),
            (Opening::Still | Opening::Moving, Some(life)) => camera.fit(&life.grown(8)),
            (Opening::Still | Opening::Moving | Opening::Soup, _) => {}
        }
        if opened.life.is_none() && !opened.grid.is_bounded() {
            camera.go_to(&Point::ORIGIN, EMPTY_CELL_POINTS);
        }
        self.viewport.seen = Seen::default();
        // The opening scene fills its board, and is meant to be seen from close by.
        self.viewport.follows = opened.about.caption.is_some() && opened.opening != Opening::Scene;
        self.viewport.picture = Some(None);
        self.viewport.asked = None;
        self.editor.selection = None;
        self.editor.drag = None;
        self.studies.turn_to_new_board(opened.grid);
        self.set_controls(|controls| controls.step = controls.step.single());
        self.aids = Aids { ghost: std::mem::take(&mut self.aids.ghost), ..Aids::default() };
        if let Some(life) = &opened.life {
            self.show_as(&opened.about.comments, life);
        }
        self.viewport.wanted.take().into_iter().for_each(|wanted| self.viewport.camera.look_like(&wanted));
        self.play(opened.opening != Opening::Still);
    }

    fn take_verification(&mut self, verification: Option<Verification>) {
        let Some(verification) = verification else { return };
        self.checks.verification = verification;
        let is_shown = self.view.as_ref().is_some_and(|view| view.shows_difference);
        if let Some(mismatch) =
            self.checks.verdict().and_then(|verdict| verdict.report.mismatch.as_ref()).filter(|_| is_shown)
        {
            let Viewport { camera, parked, .. } = &mut self.viewport;
            parked.get_or_insert_with(|| camera.clone());
            camera.go_to(&mismatch.first.into(), DIFFERENCE_CELL_POINTS);
        }
    }
}
