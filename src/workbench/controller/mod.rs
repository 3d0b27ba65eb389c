//! Turns actions into commands for the board's thread, and its events into state.

mod editing;
mod events;
mod files;
mod leaving;
mod trials;

use super::runner::{Command, Event, Runner, Study};
use super::state::Job;
use super::task::Task;
use super::{
    Action, Closer, EngineChoice, Error, FilePurpose, Forecast, JobKind, Journey, Recipe, Setup, Speed,
    State, Verification, Waker,
};
use super::{EditAction, Leftover, Settings};
use crate::engine::verify::{Check, Flip};
use crate::engine::{Hardware, Picture, View, Watch};

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Instant;

/// A pattern is brought this close when the camera is sent to it.
const VISIT_CELL_POINTS: f64 = 8.0;

/// What only the window can do for the workbench.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    ChooseFile(FilePurpose),
    OpenClipboard,
    PasteClipboard,
    ToggleFullScreen,
    DestroyDevice,
}

pub struct Workbench {
    state: State,
    commands: Sender<Command>,
    renewals: Sender<Hardware>,
    /// How many commands that may change the board have been sent.
    changes: Cell<u64>,
    events: Receiver<Event>,
    closer: Closer,
    wake: Waker,
    hardware: Hardware,
    trial: Option<Task<String>>,
    /// A picture that the window has not taken yet.
    picture: Option<Option<Picture>>,
    /// The view that a picture has been asked for.
    asked: Option<View>,
    wishes: Vec<Wish>,
    /// What is to be done once the board may go.
    leaving: Option<Action>,
    quitting: bool,
    /// Why the first board could not be made.
    fatal: Option<Error>,
}

impl Workbench {
    pub fn new(setup: Setup, recipe: Recipe, settings: Settings, wake: Waker) -> Self {
        let ((commands, inbox), (outbox, events)) = (channel(), channel());
        let (renewals, renewed) = channel();
        let closer = Closer::new(commands.clone(), wake.clone());
        let runner =
            Runner::new(setup.clone(), renewed, commands.clone(), outbox, closer.clone(), wake.clone());
        let (ending, waker) = (closer.clone(), wake.clone());
        std::thread::spawn(move || {
            ending.end(match catch_unwind(AssertUnwindSafe(|| runner.run(&inbox))) {
                Ok(outcome) => outcome.map_err(|error| format!("the last autosave has failed: {error}")),
                Err(_) => {
                    Err("the board's thread has failed; any autosave is kept for the next start".into())
                }
            });
            waker();
        });
        let mut workbench = Self {
            state: State::new(setup.skip),
            hardware: setup.hardware,
            trial: None,
            commands,
            renewals,
            changes: Cell::new(0),
            events,
            closer,
            wake,
            picture: None,
            asked: None,
            wishes: Vec::new(),
            leaving: None,
            quitting: false,
            fatal: None,
        };
        workbench.apply(Action::SetSettings(Box::new(settings)));
        workbench.apply(Action::NewBoard(Box::new(recipe)));
        workbench
    }

    /// Starts to autosave, and offers what earlier windows have left in the folder.
    pub fn autosave_in(&mut self, folder: PathBuf) {
        self.state.leftovers = Leftover::all_in(&folder);
        self.send(Command::AutosaveIn(folder));
    }

    /// Goes over to new hardware, after the old has been lost.
    pub fn renew(&mut self, hardware: Hardware) {
        self.forget_verification();
        self.hardware = hardware.clone();
        // It would keep the old device alive.
        self.picture = None;
        drop(self.renewals.send(hardware));
        self.send(Command::Renewed);
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn apply(&mut self, action: Action) {
        let state = &mut self.state;
        match action {
            Action::OpenText(text) | Action::Edit(EditAction::PasteText(text)) if text.trim().is_empty() => {
                state.notify(true, "the clipboard holds no text".into())
            }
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
            Action::BigStep => {
                let from = state.journey.as_ref().map_or(state.generation, |journey| journey.target);
                self.go_to(from + u128::from(self.state.speed.big_step()));
            }
            // A key that is held adds nothing while the board is still on its way.
            Action::Travel(_, true) if state.is_travelling() => {}
            Action::Travel(to, _) => {
                self.play(false);
                self.start_job(JobKind::Travel, String::new(), |watch| Command::Travel(to, watch));
            }
            Action::Faster => self.set_speed(Speed::at(self.state.speed.notch() + 1)),
            Action::Slower => self.set_speed(Speed::at(self.state.speed.notch().saturating_sub(1))),
            Action::SetSpeed(speed) => self.set_speed(speed),

            Action::Ask(dialog) => state.dialog = dialog,
            Action::GoTo(target) => self.go_to(target),
            Action::CancelJourney => state.journey.iter().for_each(|journey| journey.watch.cancel()),
            Action::SetRule(rule) => {
                self.close_difference();
                self.send(Command::SetRule(rule));
            }

            Action::Regrid(rule, grid) => {
                self.start_job(JobKind::Create, String::new(), |watch| Command::Regrid(rule, grid, watch))
            }
            Action::SetSettings(settings) => self.set_settings(*settings),
            Action::Toggle(switch) => {
                let mut settings = state.settings.clone();
                *settings.switch(switch) ^= true;
                self.set_settings(settings);
            }
            Action::ToggleFollow => {
                state.follows ^= true;
                state.follow();
            }
            Action::ToggleFullScreen => self.wishes.push(Wish::ToggleFullScreen),
            Action::CentreOn(cell) => {
                state.follows = false;
                state.camera.centre_on(cell);
            }
            Action::Visit(cell) => {
                (state.dialog, state.follows) = (None, false);
                state.camera.go_to(cell, state.camera.cell_points().max(VISIT_CELL_POINTS));
                state.camera.centre_on(cell);
            }
            Action::Nudge(direction) => {
                let size = state.camera.canvas().size;
                self.apply(Action::Pan([0, 1].map(|axis| -direction[axis] * size[axis] / 10.0)));
            }
            Action::Edit(action) => self.edit(action),
            Action::Identify(most) => {
                let study = Box::new(Study::Identify(state.editor.selection, most));
                state.identity = None;
                self.start_job(JobKind::Identify, String::new(), |watch| Command::Study(study, watch));
            }
            Action::KeepChecking(keeps) => {
                state.spot_checked = keeps.then_some(0);
                self.send(Command::KeepChecking(keeps));
            }
            Action::CompareSides(compares) => state.compares_sides = compares,
            Action::Complain(text) => state.notify(true, text),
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
            Action::StartTrial(kind) => self.start_trial(kind),
            Action::CancelTrial => self.trial.iter().for_each(|task| task.watch.cancel()),
            Action::CloseTrial => {
                state.trial = None;
                self.apply(Action::CancelTrial);
            }

            Action::FitLife => state.camera.fit(state.life().unwrap_or(state.whole_board())),
            Action::FitBoard => state.camera.fit(state.whole_board()),
            Action::Zoom { factor, about } => {
                state.camera.zoom(factor, about.unwrap_or(state.camera.middle()))
            }
            Action::Pan(by) => {
                state.follows = false;
                state.camera.pan(by);
            }
            Action::SetCanvas(canvas) => state.camera.set_canvas(canvas),

            Action::PenDown(pixel) => self.press(self.state.camera.cell_at(pixel)),
            Action::PenTo(pixel) => self.drag_to(self.state.camera.cell_at(pixel)),
            Action::Release => self.release(),

            Action::NewBoard(_) | Action::OpenText(_) | Action::Recover | Action::Quit => {
                self.leave_for(action)
            }
            Action::Save => self.save(|_| true),
            Action::Retry(request) => {
                state.query = None;
                request.into_iter().for_each(|request| self.make(request));
            }
            Action::Answer(answer) => self.answer(answer),
            Action::PassOverLeftover { discards } => state
                .leftovers
                .pop()
                .filter(|_| discards)
                .into_iter()
                .for_each(|leftover| leftover.slot.discard()),
            Action::DestroyDevice => self.wishes.push(Wish::DestroyDevice),
            Action::Choose(purpose) => {
                state.dialog = None;
                self.wishes.push(Wish::ChooseFile(purpose));
            }
            Action::Prompt(purpose) => state.prompt = purpose,
            Action::UseFile(purpose, path) => self.use_file(purpose, path),
            Action::OpenClipboard => self.wishes.push(Wish::OpenClipboard),

            Action::CancelJob => state.jobs.iter().for_each(|job| job.watch.cancel()),
            Action::Dismiss(notice) => state.notices.retain(|shown| *shown != notice),

            Action::Verify { engine, generations, samples, plant_fault } => {
                self.verify(engine, generations, samples, plant_fault)
            }
            Action::CancelVerify => self.forget_verification(),
            Action::CloseDifference => self.close_difference(),

            Action::Calculate(request) => state.calculators.apply(request, &self.wake),
        }
    }

    /// Takes in what the other threads have to say.
    pub fn poll(&mut self) {
        self.state.calculators.poll();
        while let Ok(event) = self.events.try_recv() {
            self.receive(event);
        }
        self.state.journey.take_if(|journey| journey.watch.check().is_err());
        if let Some(journey) = &mut self.state.journey {
            journey.forecast.update(journey.watch.progress(), Instant::now());
        }
        self.poll_trial();
        self.go_on_if_safe();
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

    pub fn take_wishes(&mut self) -> Vec<Wish> {
        std::mem::take(&mut self.wishes)
    }

    fn set_settings(&mut self, settings: Settings) {
        self.send(Command::ShowMap(settings.shows_map));
        self.state.settings = settings;
        self.state.shape_cells_for(self.state.rule());
    }

    /// How the program ends once it should, unless `close` then fails.
    pub fn take_ending(&mut self) -> Option<Result<(), Error>> {
        let is_over = self.quitting || self.closer.has_ended();
        self.fatal.take().map(Err).or(is_over.then_some(Ok(())))
    }

    pub fn closer(&self) -> Closer {
        self.closer.clone()
    }

    /// Ends the board's thread, and waits for it: one that is still inside the driver when the process
    /// ends can crash it. An error means that the board may be lost.
    pub fn close(&mut self) -> Result<(), Error> {
        self.closer.ask_as(self.quitting);
        self.closer.wait()
    }

    fn send(&self, command: Command) {
        self.changes.update(|count| count + u64::from(command.may_change_the_board()));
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
        self.state.dialog = None;
        self.state.journey =
            Some(Journey { target, start: Instant::now(), watch, forecast: Forecast::new(Instant::now()) });
    }

    fn set_speed(&mut self, speed: Speed) {
        if std::mem::replace(&mut self.state.speed, speed) != speed && self.state.running {
            self.play(true);
        }
    }

    fn start_job(&mut self, kind: JobKind, subject: String, command: impl FnOnce(Watch) -> Command) {
        let watch = Watch::default();
        self.send(command(watch.clone()));
        self.state.jobs.push_back(Job { kind, subject, watch, request: None, start: Instant::now() });
    }

    fn verify(&mut self, engine: EngineChoice, generations: u64, samples: Option<u32>, plant_fault: bool) {
        self.forget_verification();
        let flip =
            plant_fault.then(|| Flip { cell: self.state.camera.centre(), after: generations.div_ceil(2) });
        let watch = Watch::default();
        self.send(Command::Verify(engine, Check { generations, samples, flip }, watch.clone()));
        self.state.verification = Verification::Running(watch);
    }

    fn forget_verification(&mut self) {
        self.close_difference();
        if let Verification::Running(watch) = std::mem::take(&mut self.state.verification) {
            watch.cancel();
        }
    }

    /// Puts the user's board back on the canvas.
    fn close_difference(&mut self) {
        self.state.compares_sides = false;
        if let Some(mut camera) = self.state.parked_camera.take() {
            self.send(Command::CloseDifference);
            camera.set_canvas(self.state.camera.canvas());
            self.state.camera = camera;
        }
    }
}

impl Drop for Workbench {
    fn drop(&mut self) {
        drop(self.close());
    }
}
