//! Turns actions into commands for the board's thread, and its events into state.

use super::bench::{self, Report};

use super::error::{name_of, short_name_of};
use super::runner::{Command, Event, Opening, Runner};
use super::state::Job;
use super::task::Task;
use super::{
    Action, Benchmark, Document, Error, FilePurpose, Forecast, JobKind, Journey, Recipe, Setup, Speed, State,
    Verification, Waker,
};
use crate::engine::verify::{Check, Flip};
use crate::engine::{Hardware, Machine, Picture, View, Watch};
use crate::formats::Target;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// The size of a cell, in points, in the opening scene and at a difference.
const SCENE_CELL_POINTS: f64 = 2.0;
const DIFFERENCE_CELL_POINTS: f64 = 16.0;

/// Further out than this many pixels a cell, a flick of the pointer would draw billions of cells.
const SMALLEST_DRAWN_CELL: f64 = 1.0 / 1024.0;

/// How long closing waits for a thread that may be stuck in a read.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Workbench {
    state: State,
    commands: Sender<Command>,
    events: Receiver<Event>,
    runner: JoinHandle<()>,
    wake: Waker,
    hardware: Hardware,
    benchmark: Option<Task<Report>>,
    /// A picture that the window has not taken yet.
    picture: Option<Option<Picture>>,
    /// The view that a picture has been asked for.
    asked: Option<View>,
    dialog: Option<FilePurpose>,
    wants_clipboard: bool,
    pen_is_down: bool,
    quitting: bool,
    /// Why the first board could not be made.
    fatal: Option<Error>,
}

impl Workbench {
    pub fn new(setup: Setup, recipe: Recipe, wake: Waker) -> Self {
        let ((commands, inbox), (outbox, events)) = (channel(), channel());
        let runner = Runner::new(setup.clone(), commands.clone(), outbox, wake.clone());
        let mut workbench = Self {
            state: State::new(setup.skip),
            hardware: setup.hardware,
            benchmark: None,
            commands,
            events,
            runner: std::thread::spawn(move || runner.run(&inbox)),
            wake,
            picture: None,
            asked: None,
            dialog: None,
            wants_clipboard: false,
            pen_is_down: false,
            quitting: false,
            fatal: None,
        };
        workbench.apply(Action::NewBoard(Box::new(recipe)));
        workbench
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn apply(&mut self, action: Action) {
        let state = &mut self.state;
        match action {
            Action::ToggleRun => {
                // Whoever starts the board has read what lies over it.
                state.notices.retain(|notice| notice.is_error || state.running);
                self.play(!self.state.running && self.state.journey.is_none());
            }
            Action::Step { held } => {
                self.close_difference();
                if self.state.running || self.state.journey.is_some() {
                    self.play(false);
                }
                self.send(Command::Step { held });
            }
            Action::Reset if state.jobs.back().is_some_and(|job| job.kind == JobKind::Reset) => {
                self.play(false)
            }
            Action::Reset => {
                self.play(false);
                self.start_job(JobKind::Reset, String::new(), Command::Reset);
            }
            Action::Faster => self.set_speed(Speed::at(self.state.speed.notch() + 1)),
            Action::Slower => self.set_speed(Speed::at(self.state.speed.notch().saturating_sub(1))),
            Action::SetSpeed(speed) => self.set_speed(speed),

            Action::AskGeneration(asks) => state.asks_generation = asks,
            Action::GoTo(target) => self.go_to(target),
            Action::CancelJourney => state.journey.iter().for_each(|journey| journey.watch.cancel()),
            Action::SetRule(rule) => {
                self.close_difference();
                self.send(Command::SetRule(rule));
            }

            Action::Regrid(rule, grid) => {
                self.start_job(JobKind::Create, String::new(), |watch| Command::Regrid(rule, grid, watch))
            }
            Action::ToggleHexagons => {
                state.likes_hexagons ^= true;
                state.shape_cells_for(state.rule());
            }
            Action::ChooseEngine(choice) => {
                self.start_job(JobKind::Move, String::new(), |watch| Command::ChooseEngine(choice, watch))
            }
            Action::SetSkipping(skip) => {
                state.skipping = skip;
                self.send(Command::SetSkipping(skip));
            }
            Action::ToggleAwake => {
                state.shows_awake ^= true;
                self.send(Command::ShowAwake(self.state.shows_awake));
            }
            Action::SetPauseWhenSettled(pauses) => {
                state.pauses_when_settled = pauses;
                self.send(Command::SetPauseWhenSettled(pauses));
            }
            Action::StartBenchmark => self.start_benchmark(),
            Action::CancelBenchmark => self.benchmark.iter().for_each(|task| task.watch.cancel()),
            Action::CloseBenchmark => {
                state.benchmark = None;
                self.apply(Action::CancelBenchmark);
            }

            Action::FitLife => state.camera.fit(state.life().unwrap_or(state.whole_board())),
            Action::FitBoard => state.camera.fit(state.whole_board()),
            Action::Zoom { factor, about } => {
                state.camera.zoom(factor, about.unwrap_or(state.camera.middle()))
            }
            Action::Pan(by) => state.camera.pan(by),
            Action::SetCanvas(canvas) => state.camera.set_canvas(canvas),

            Action::PenDown(pixel) => {
                self.pen_is_down = true;
                self.draw(Command::PenDown(self.state.camera.cell_at(pixel)));
            }
            Action::PenTo(pixel) => self.draw(Command::PenTo(self.state.camera.cell_at(pixel))),

            Action::NewBoard(recipe) => {
                self.start_job(JobKind::Create, String::new(), |watch| Command::Load(recipe, watch))
            }
            Action::Choose(purpose) => self.dialog = Some(purpose),
            Action::Prompt(purpose) => state.prompt = purpose,
            Action::UseFile(purpose, path) => self.use_file(purpose, path),
            Action::OpenClipboard => self.wants_clipboard = true,
            Action::OpenText(text) if text.trim().is_empty() => {
                state.notify(true, "the clipboard holds no text".into())
            }
            Action::OpenText(text) => {
                self.start_job(JobKind::Open, "the clipboard".into(), |watch| Command::OpenText(text, watch))
            }
            Action::CancelJob => {
                state.jobs.iter().filter(|job| job.kind != JobKind::Reset).for_each(|job| job.watch.cancel())
            }
            Action::Dismiss(notice) => state.notices.retain(|shown| *shown != notice),

            Action::Verify { generations, samples, plant_fault } => {
                self.verify(generations, samples, plant_fault)
            }
            Action::CancelVerify => self.forget_verification(),
            Action::CloseDifference => self.close_difference(),

            Action::AskPrison { cells, days } => state.prison.ask(&cells, &days, &self.wake),
            Action::AskTiling { length } => state.tiling.ask(&length, &self.wake),
            Action::Quit => self.quitting = true,
        }
    }

    /// Takes in what the other threads have to say.
    pub fn poll(&mut self) {
        self.state.prison.poll();
        self.state.tiling.poll();
        while let Ok(event) = self.events.try_recv() {
            self.receive(event);
        }
        self.state.journey.take_if(|journey| journey.watch.check().is_err());
        if let Some(journey) = &mut self.state.journey {
            journey.forecast.update(journey.watch.progress(), Instant::now());
        }
        self.poll_benchmark();
    }

    /// The new picture, if there is one. Calling this also asks for the next, so a window that
    /// does not draw costs no pictures.
    pub fn exchange_picture(&mut self) -> Option<Option<Picture>> {
        let view = self.state.camera.view();
        if self.asked.replace(view) != Some(view) {
            self.send(Command::Look(view));
        }
        self.picture.take()
    }

    /// The file dialog that the user has asked for.
    pub fn take_dialog(&mut self) -> Option<FilePurpose> {
        self.dialog.take()
    }

    /// Whether the user has asked to open what is on the clipboard.
    pub fn take_clipboard_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_clipboard)
    }

    /// How the program ends, once it should. A save is finished first.
    pub fn take_ending(&mut self) -> Option<Result<(), Error>> {
        let saving = self.state.jobs.iter().any(|job| job.kind == JobKind::Save);
        self.fatal.take().map(Err).or_else(|| (self.quitting && !saving).then_some(Ok(())))
    }

    fn send(&self, command: Command) {
        // The runner outlives every command but the last.
        drop(self.commands.send(command));
    }

    fn play(&mut self, running: bool) {
        self.close_difference();
        (self.state.running, self.state.rate) = (running, None);
        self.send(Command::Play(running.then_some(self.state.speed)));
    }

    fn go_to(&mut self, target: u128) {
        self.play(false);
        let watch = Watch::default();
        self.send(Command::GoTo(target, watch.clone()));
        self.state.asks_generation = false;
        self.state.journey = Some(Journey { target, watch, forecast: Forecast::new(Instant::now()) });
    }

    /// The board is paused, since it would take a share of what is being timed.
    fn start_benchmark(&mut self) {
        self.play(false);
        let (hardware, wake) = (self.hardware.clone(), self.wake.clone());
        let task = self.benchmark.insert(Task::start(move |watch, report| {
            let tell = |so_far: &Report| {
                report(so_far.clone());
                wake();
            };
            bench::bench(&hardware, bench::USUAL_TIME, watch, tell).iter().for_each(tell);
        }));
        let running = Some((task.watch.clone(), Forecast::new(Instant::now())));
        self.state.benchmark = Some(Benchmark { report: Report::default(), running });
    }

    fn poll_benchmark(&mut self) {
        while let Some(task) = &self.benchmark {
            match (task.next_within(Duration::ZERO), &mut self.state.benchmark) {
                (Err(RecvTimeoutError::Timeout), _) => break,
                (Err(RecvTimeoutError::Disconnected), shown) => {
                    shown.iter_mut().for_each(|shown| shown.running = None);
                    self.benchmark = None;
                }
                (Ok(report), Some(Benchmark { report: shown, running: Some((watch, forecast)) })) => {
                    *shown = report;
                    forecast.update(watch.progress(), Instant::now());
                }
                (Ok(_), _) => {}
            }
        }
    }

    /// Once a part of a stroke is refused, so is the rest: it would join up with the wrong cell.
    fn draw(&mut self, command: Command) {
        // During these, what is on screen is not the board that the stroke would land on.
        self.pen_is_down &= !self.state.showing_difference() && self.state.jobs.is_empty();
        if self.pen_is_down && self.state.camera.cell_pixels() < SMALLEST_DRAWN_CELL {
            self.pen_is_down = false;
            self.state.notify(false, "zoom in to draw".into());
        }
        if self.pen_is_down {
            self.send(command);
        }
    }

    fn set_speed(&mut self, speed: Speed) {
        if std::mem::replace(&mut self.state.speed, speed) != speed && self.state.running {
            self.play(true);
        }
    }

    fn start_job(&mut self, kind: JobKind, subject: String, command: impl FnOnce(Watch) -> Command) {
        let watch = Watch::default();
        self.send(command(watch.clone()));
        self.state.jobs.push_back(Job { kind, subject, watch });
    }

    fn use_file(&mut self, purpose: FilePurpose, path: PathBuf) {
        self.state.prompt = None;
        if purpose == FilePurpose::Open {
            return self.start_job(JobKind::Open, short_name_of(&path), |watch| Command::Open(path, watch));
        }
        let completed =
            if Target::of(&path).is_some() { path.clone() } else { path.with_added_extension("rle") };
        if completed != path && completed.exists() {
            // Nobody has asked the user about replacing that one.
            return self.state.notify(
                true,
                format!("{} exists already; to replace it, choose it by its full name", name_of(&completed)),
            );
        }
        self.close_difference();
        self.start_job(JobKind::Save, short_name_of(&completed), |watch| Command::Save(completed, watch));
    }

    fn verify(&mut self, generations: u64, samples: Option<u32>, plant_fault: bool) {
        self.forget_verification();
        if self.state.stepping.as_ref().is_some_and(|stepping| matches!(stepping.machine, Machine::Reference))
        {
            self.state.verification = Verification::Failed(
                "this board runs on the reference itself; choose another in the Engine tab".into(),
            );
            return;
        }
        let flip =
            plant_fault.then(|| Flip { cell: self.state.camera.centre(), after: generations.div_ceil(2) });
        let watch = Watch::default();
        self.send(Command::Verify(Check { generations, samples, flip }, watch.clone()));
        self.state.verification = Verification::Running(watch);
    }

    fn forget_verification(&mut self) {
        self.close_difference();
        if let Verification::Running(watch) = std::mem::take(&mut self.state.verification) {
            watch.cancel();
        }
    }

    fn close_difference(&mut self) {
        if let Some(mut camera) = self.state.parked_camera.take() {
            self.send(Command::CloseDifference);
            camera.set_canvas(self.state.camera.canvas());
            self.state.camera = camera;
        }
    }

    fn receive(&mut self, event: Event) {
        let state = &mut self.state;
        match event {
            Event::Loaded(document) => self.present(*document),
            Event::JobDone(outcome) => self.finish_job(outcome),
            Event::Notice(text) => state.notify(false, text),
            Event::Failed(error) => {
                state.running = false;
                state.notify(true, error.to_string());
            }
            Event::Progress { generation, rate } => (state.generation, state.rate) = (generation, rate),
            Event::Counted { generation, census, awake } => {
                (state.census, state.awake_cells) = (Some((generation, census)), awake);
                state.camera.allow(state.whole_board());
            }
            Event::Stepping(stepping) => {
                state.shape_cells_for(stepping.rule);
                state.stepping = Some(stepping);
            }
            Event::Paused => (state.running, state.rate) = (false, None),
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
        (state.document, state.census) = (Some(document), None);
        state.camera.set_board(state.grid().area(), state.whole_board());
        match (opening, life) {
            (Opening::Scene, _) => state.camera.go_to((0, 0), SCENE_CELL_POINTS),
            (Opening::Still, Some(life)) => state.camera.fit(life.grown(8)),
            (Opening::Still | Opening::Soup, _) => {}
        }
        state.notices.clear();
        state.awake_areas.clear();
        (self.picture, self.asked) = (Some(None), None);
        self.play(opening != Opening::Still);
    }

    fn finish_job(&mut self, outcome: Result<(), Error>) {
        let Some(job) = self.state.jobs.pop_front() else { return };
        match outcome {
            Ok(()) if job.kind == JobKind::Save => self.state.notify(false, format!("saved {}", job.subject)),
            // A difference that arrived in the meantime is no longer what the runner shows.
            Ok(()) if job.kind == JobKind::Reset => self.close_difference(),
            Ok(()) => {}
            Err(error) if error.is_cancellation() && self.state.document.is_none() => {
                self.apply(Action::NewBoard(Box::default()))
            }
            Err(error) if error.is_cancellation() => self.quitting = false,
            Err(error) if self.state.document.is_none() => self.fatal = Some(error),
            Err(error) => {
                // A failed save is news that the user must see before the board is gone.
                self.quitting = false;
                self.state.notify(true, error.to_string());
            }
        }
    }
}

impl Drop for Workbench {
    /// A thread that is still inside the driver when the process ends can crash it.
    fn drop(&mut self) {
        self.state.jobs.iter().for_each(|job| job.watch.cancel());
        self.forget_verification();
        self.send(Command::Quit);
        let start = Instant::now();
        while !self.runner.is_finished() && start.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}
