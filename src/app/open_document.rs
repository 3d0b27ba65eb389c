//! What the window keeps of one document.
//!
//! The document itself is its thread's. Here are the handle to it, the latest view that it has published,
//! the jobs that it has yet to answer, and what is the window's own: the camera, the tools and the controls.
//! Nothing is kept on both sides.

use super::aids::Aids;
use super::checks::Checks;
use super::notice::Messages;
use super::rule_watch::RuleWatch;
use super::tasks::{Playback, Task, Work};
use super::viewport::Viewport;
use super::{Editor, SLOW, Studies, TaskKind, Verification};

use crate::base::{Forecast, Job, JobStatus, Progress};
use crate::document::{
    Controls, Count, Document, DocumentHandle, DocumentId, DocumentView, Error, Group, Input, Recipe,
    Timeline, Unsaved, Waker,
};
use crate::engine::{Mismatch, Setup};
use crate::life::{Grid, Region, Rule};
use crate::render::Camera;
use dashu_int::UBig;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

/// What is done with a job's result, back on the window's thread.
pub type Completion = Box<dyn FnOnce(&mut OpenDocument) + Send>;

/// What would throw the board away, and is held back until it is saved or the user lets it go.
pub enum PendingClose {
    NewBoard(Box<Recipe>),
    /// The board's own file once more.
    Open(Input),
    Close,
    /// With the other tabs that the user has let go.
    Quit(Vec<DocumentId>),
}

/// A board that a document has read or copied, for a tab of its own.
pub struct NewTab {
    pub recipe: Recipe,
    pub is_saved: bool,
    pub is_shown: bool,
    /// Whether it goes beside the one that it came from.
    pub is_compared: bool,
    /// Where to look, if not at all of it.
    pub view: Option<Camera>,
}

impl NewTab {
    pub fn of(recipe: Recipe) -> Self {
        Self { recipe, is_saved: true, is_shown: true, is_compared: false, view: None }
    }
}

/// Many fields: each is a part with a file of its own, and they have nothing in common but the document.
pub struct OpenDocument {
    pub(super) handle: DocumentHandle,
    /// The making of the first board, until that has ended.
    pub(super) opening: Option<Job<Result<(), Error>>>,
    /// `None` only until the first board is ready.
    pub view: Option<Arc<DocumentView>>,
    pub controls: Controls,
    pub playback: Playback,
    /// The first is under way.
    pub tasks: Vec<Task<Completion>>,
    pub viewport: Viewport,
    pub editor: Editor,
    pub aids: Aids,
    pub checks: Checks,
    pub studies: Studies,
    pub messages: Messages,
    pub(super) pending_close: Option<PendingClose>,
    pub(super) new_tabs: Vec<NewTab>,
    pub(super) rule_watch: Option<RuleWatch>,
    /// The rule that came inside the board's file, which can be found nowhere else once the board has left it.
    pub(super) inner_rule: Option<Rule>,
}

impl OpenDocument {
    pub(super) fn new(group: &Group, setup: Setup, recipe: Recipe, controls: Controls, wake: Waker) -> Self {
        let (handle, opening) = DocumentHandle::open(group, setup, recipe, controls, wake);
        Self {
            handle,
            opening: Some(opening),
            view: None,
            controls,
            playback: Playback::Paused,
            tasks: Vec::new(),
            viewport: Viewport::default(),
            editor: Editor::default(),
            aids: Aids::default(),
            checks: Checks::default(),
            studies: Studies::default(),
            messages: Messages::default(),
            pending_close: None,
            new_tabs: Vec::new(),
            rule_watch: None,
            inner_rule: None,
        }
    }

    pub fn id(&self) -> DocumentId {
        self.handle.id()
    }

    pub fn grid(&self) -> Grid {
        self.view.as_ref().map_or(Grid::Unbounded, |view| view.opened.grid)
    }

    pub fn rule(&self) -> Rule {
        self.view.as_ref().map_or(Rule::LIFE, |view| view.rule.clone())
    }

    pub fn generation(&self) -> UBig {
        self.view.as_ref().map(|view| view.generation.clone()).unwrap_or_default()
    }

    pub fn timeline(&self) -> Timeline {
        self.view.as_ref().map(|view| view.timeline.clone()).unwrap_or_default()
    }

    pub fn count(&self) -> Option<&Count> {
        self.view.as_ref()?.count.as_deref()
    }

    /// The generation to show, and the latest population with its generation if that is another.
    ///
    /// In play both are those of the latest count, unless counts are too slow to keep up.
    pub fn figures(&self) -> (UBig, Option<(&UBig, Option<&UBig>)>) {
        let generation = self.generation();
        let is_playing = !self.playback.is_paused();
        match self.count() {
            Some(count) if count.generation == generation || (is_playing && !count.is_slow) => {
                (count.generation.clone(), Some((&count.summary.population, None)))
            }
            Some(count) if is_playing => {
                (generation, Some((&count.summary.population, Some(&count.generation))))
            }
            _ => (generation, None),
        }
    }

    /// The command that makes the board as its figures are shown, if there is one.
    pub fn command(&self) -> Option<String> {
        let view = self.view.as_ref().filter(|view| !view.shows_difference)?;
        Some(view.timeline.provenance.origin()?.command(&self.figures().0))
    }

    /// The bounds of the live cells, as last counted.
    pub fn life(&self) -> Option<&Region> {
        self.count().map_or(&self.view.as_ref()?.opened.life, |count| &count.summary.bounds).as_ref()
    }

    /// All of a bounded board, or else the life on it and a little more.
    pub fn whole_board(&self) -> Region {
        self.grid().overview(self.life())
    }

    pub fn has_task(&self, is_wanted: impl Fn(TaskKind) -> bool) -> bool {
        self.tasks.iter().any(|task| is_wanted(task.kind))
    }

    /// Whether there is work that a new request of any size would have to wait for.
    pub fn is_busy(&self) -> bool {
        self.opening.is_some() || self.has_task(|kind| kind != TaskKind::Stroke)
    }

    /// What the document is working on, if anything.
    pub fn work(&self) -> Option<Work<'_>> {
        let opening =
            self.opening.as_ref().map(|job| Work { kind: TaskKind::Create, subject: "", job: job.status() });
        let task = self.tasks.iter().find(|task| task.kind != TaskKind::Stroke);
        opening.or(task.map(|task| Work { kind: task.kind, subject: &task.subject, job: task.job.status() }))
    }

    /// All that can be cancelled.
    pub(super) fn jobs(&self) -> impl Iterator<Item = &JobStatus> {
        let others =
            self.opening.iter().map(Job::status).chain(self.playback.jump().map(|(_, job, _)| job.status()));
        self.tasks.iter().map(|task| task.job.status()).chain(others)
    }

    /// Whether there is a jump, or other work that has been shown with its button to cancel it.
    pub fn can_cancel(&self) -> bool {
        self.playback.jump().is_some() || self.work().is_some_and(|work| work.job.started.elapsed() >= SLOW)
    }

    /// What would be lost with the board. An edit that has not been answered yet counts.
    pub fn unsaved(&self) -> Option<Unsaved> {
        self.timeline().unsaved.or(self.has_task(TaskKind::may_edit).then_some(Unsaved::Edits))
    }

    /// The same if the user has to be asked about it now.
    pub fn question(&self) -> Option<Unsaved> {
        self.pending_close.as_ref().filter(|_| !self.has_task(|kind| kind == TaskKind::Save))?;
        self.unsaved()
    }

    /// Whether it has to be asked about or waited for, before it can go.
    pub(super) fn holds_up_closing(&self) -> bool {
        self.unsaved().is_some() || self.has_task(|kind| kind == TaskKind::Save)
    }

    /// Whether it is only the opening scene or an empty board, so that a file may as well take its place.
    pub(super) fn is_blank(&self) -> bool {
        let is_bare = |view: &Arc<DocumentView>| {
            view.file.is_none()
                && (view.opened.about.is_scene || (view.opened.life.is_none() && !view.timeline.can_redo))
        };
        self.tasks.is_empty() && self.unsaved().is_none() && self.view.as_ref().is_none_or(is_bare)
    }

    /// Whether the canvas shows a check, in either way, in place of the board.
    pub fn shows_check(&self) -> bool {
        self.shows_difference() || self.shows_sides()
    }

    /// Whether the canvas shows the two sides of the last check.
    pub fn shows_sides(&self) -> bool {
        self.checks.compares_sides && self.checks.verdict().is_some()
    }

    /// Whether the canvas shows the copy that failed a check.
    pub fn shows_difference(&self) -> bool {
        self.viewport.parked.is_some()
    }

    /// The differing cells, while the canvas shows them.
    pub fn difference(&self) -> Option<&Mismatch> {
        self.checks.verdict().filter(|_| self.shows_difference())?.report.mismatch.as_ref()
    }

    /// Gives the document some work. `then` gets its result, unless it fails.
    pub(super) fn start<T: Send + 'static>(
        &mut self,
        kind: TaskKind,
        work: impl FnOnce(&mut Document, &Progress) -> Result<T, Error> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) -> &mut Task<Completion> {
        let job = self.handle.job(move |document, progress| {
            let result = work(document, progress)?;
            Ok(Box::new(move |open: &mut Self| then(open, result)) as Completion)
        });
        self.tasks.push_mut(Task { kind, subject: String::new(), request: None, job })
    }

    /// The same for work whose effect on the board is all that comes of it.
    pub(super) fn run(
        &mut self,
        kind: TaskKind,
        work: impl FnOnce(&mut Document, &Progress) -> Result<(), Error> + Send + 'static,
    ) -> &mut Task<Completion> {
        self.start(kind, work, |_, ()| {})
    }

    pub(super) fn set_controls(&mut self, change: impl FnOnce(&mut Controls)) {
        change(&mut self.controls);
        let controls = self.controls;
        self.handle.send(move |document| document.set_controls(controls));
    }

    pub(super) fn play(&mut self, runs: bool) {
        self.close_difference();
        self.playback = match runs {
            true => Playback::Running(self.handle.lasting_job(Document::run)),
            false => {
                self.handle.send(Document::stop);
                Playback::Paused
            }
        };
    }

    pub(super) fn jump(&mut self, target: UBig) {
        self.play(false);
        let goal = target.clone();
        let job = self.handle.lasting_job(move |document, reporter| document.jump(goal, reporter));
        self.playback = Playback::Jumping { job, target, forecast: Forecast::new(Instant::now()) };
    }

    /// Pauses it until it is resumed.
    pub(super) fn suspend(&mut self) {
        if !self.playback.is_paused() {
            let target = self.playback.jump().map(|(target, ..)| target.clone());
            self.play(false);
            self.playback = Playback::Suspended(target);
        }
    }

    pub(super) fn resume(&mut self) {
        match &mut self.playback {
            Playback::Suspended(target) => match target.take() {
                Some(target) => self.jump(target),
                None => self.play(true),
            },
            Playback::Paused | Playback::Running(_) | Playback::Jumping { .. } => {}
        }
    }

    /// Lets another be the current one.
    pub(super) fn step_aside(&mut self) {
        self.suspend();
        self.pending_close = None;
        self.editor.drag = None;
    }

    pub(super) fn autosave_in(&self, folder: PathBuf) {
        self.handle.send(|document| document.autosave_in(folder));
    }

    /// Puts the user's board back on the canvas.
    pub(super) fn close_difference(&mut self) {
        self.checks.compares_sides = false;
        if self.viewport.unpark() {
            self.handle.send(Document::close_difference);
        }
    }

    pub(super) fn forget_verification(&mut self) {
        self.close_difference();
        if let Verification::Running(_) = std::mem::take(&mut self.checks.verification) {
            // It may have found a difference just now.
            self.handle.send(Document::close_difference);
        }
    }

    pub(super) fn follow(&mut self) {
        if let Some(life) = self.life().filter(|_| self.viewport.follows && !self.shows_difference()).cloned()
        {
            self.viewport.camera.follow(&life);
        }
    }
}
