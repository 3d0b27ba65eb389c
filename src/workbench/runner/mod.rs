//! The thread that owns the board. It plays in short slices and obeys commands in between, so
//! that neither a slow pass nor a shader's compilation ever holds up the window.

mod checks;
mod editing;
mod heap;
mod keeping;
mod looking;
mod messages;
mod observer;
mod playing;
mod rescue;
mod studies;

pub use editing::Operation;
pub use messages::{Command, Document, Event, Opening, Stepping, Verdict};
pub use studies::Study;

use super::autosave::Autosave;
use super::board::{Change, OPEN_ENDED};
use super::editor::Ink;
use super::history::{BUDGET, Destination, History};
use super::speed::Clock;
use super::{Board, Closer, Error, Recipe, Room, Settled, Setup, Speed, Waker};
use crate::engine::{Engine, EngineError, Hardware, Watch};
use crate::life::{Cell, Rect};
use observer::Observer;
use rescue::Rescue;
use std::sync::mpsc::{Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// How often a paused board is asked whether its cycle has been proven, or its kernels compiled.
const INQUIRY_INTERVAL: Duration = Duration::from_millis(30);

/// A generation to get to.
struct Goal {
    start: u128,
    target: u128,
    watch: Watch,
}

pub struct Runner {
    /// For the next board.
    setup: Setup,
    /// For checks to report back through.
    commands: Sender<Command>,
    events: Sender<Event>,
    closer: Closer,
    wake: Waker,
    /// Whether events have been sent since the last wake.
    unheard: std::cell::Cell<bool>,
    board: Option<Board>,
    history: Option<History>,
    autosave: Option<Autosave>,
    rescue: Rescue,
    /// How many commands that may change the board have been obeyed.
    changes: u64,
    /// The bounds of life, as last counted.
    life: Option<Rect>,
    shows_map: bool,
    /// When the next check in passing is due, if they are wanted.
    spot_checks: Option<(Instant, fastrand::Rng)>,
    /// A copy that failed a check, and its generation. It is shown in place of the board.
    difference: Option<(Box<dyn Engine>, u128)>,
    checks: Vec<(Watch, JoinHandle<()>)>,
    clock: Option<Clock>,
    goal: Option<Goal>,
    /// What the window has been told of a cycle.
    settled: Option<Settled>,
    /// Whether all that will be known of that cycle is.
    is_cycle_traced: bool,
    pauses_when_settled: bool,
    shows_awake: bool,
    /// Whether the board was waiting for the GPU's kernels when that was last asked.
    awaits_kernels: bool,
    /// Single steps that are still owed.
    steps: u64,
    pen: Option<(Cell, Ink)>,
    observer: Observer,
}

impl Runner {
    pub fn new(
        setup: Setup,
        renewals: Receiver<Hardware>,
        commands: Sender<Command>,
        events: Sender<Event>,
        closer: Closer,
        wake: Waker,
    ) -> Self {
        let observer = Observer::new(Instant::now());
        Self {
            setup,
            commands,
            events,
            closer,
            wake,
            unheard: false.into(),
            board: None,
            history: None,
            autosave: None,
            rescue: Rescue::new(renewals),
            changes: 0,
            life: None,
            shows_map: false,
            spot_checks: None,
            difference: None,
            checks: Vec::new(),
            clock: None,
            goal: None,
            settled: None,
            is_cycle_traced: false,
            pauses_when_settled: false,
            shows_awake: false,
            awaits_kernels: false,
            steps: 0,
            pen: None,
            observer,
        }
    }

    /// An error means that the last autosave has failed.
    pub fn run(mut self, commands: &Receiver<Command>) -> Result<(), Error> {
        let mut next_trim = Instant::now();
        loop {
            next_trim = heap::trim_if(next_trim);
            let first = match self.next_work() {
                Some(due) => commands.recv_timeout(due.saturating_duration_since(Instant::now())).ok(),
                None => commands.recv().ok(),
            };
            let changes = self.changes;
            for command in first.into_iter().chain(commands.try_iter()) {
                if let Command::Quit { is_chosen } = command {
                    self.cancel_checks();
                    let outcome = self.close(is_chosen);
                    self.checks.into_iter().for_each(|(_, thread)| drop(thread.join()));
                    return outcome;
                }
                self.look_after_device();
                command.watch().into_iter().for_each(|watch| self.closer.begin(watch));
                self.changes += u64::from(command.may_change_the_board());
                let outcome = self.obey(command);
                self.conclude(outcome);
            }
            if self.changes != changes {
                self.report_progress();
            }
            for work in [Self::follow_kernels, Self::observe, Self::advance, Self::follow_cycle] {
                self.look_after_device();
                // Play goes on once the board is back.
                let outcome = work(&mut self)
                    .or_else(|error| if self.has_lost_the_board() { Ok(()) } else { Err(error) });
                self.conclude(outcome);
            }
            self.autosave();
            self.wake_window();
        }
    }

    fn conclude(&mut self, outcome: Result<(), Error>) {
        if let Err(error) = outcome {
            self.stop();
            // A board that is only short of memory can still be looked at.
            if !matches!(error, Error::Stopped { .. } | Error::Invalid(_)) {
                self.observer.forget();
            }
            self.send(Event::Failed(error));
        }
        self.wake_window();
    }

    fn send(&self, event: Event) {
        self.unheard.set(self.events.send(event).is_ok());
    }

    /// Each wake costs the window a frame, so events that come together share one.
    fn wake_window(&self) {
        if self.unheard.take() {
            (self.wake)();
        }
    }

    /// How fast the board is playing, if it is.
    fn speed(&self) -> Option<Speed> {
        self.goal.as_ref().map(|_| Speed::FLAT_OUT).or(self.clock.as_ref().map(|clock| clock.speed))
    }

    /// When there is next something to do without being told.
    fn next_work(&self) -> Option<Instant> {
        let is_waiting = self.board.as_ref()?.is_inquiring() || self.awaits_kernels;
        let inquiry = is_waiting.then(|| Instant::now() + INQUIRY_INTERVAL);
        let picture = self.observer.picture_due(self.speed().is_some()).map(|(due, _)| due);
        let steps = (self.steps > 0 || self.goal.is_some()).then(Instant::now);
        let census = self.observer.census_due().filter(|_| self.speed().is_none());
        let autosave = self
            .autosave
            .as_ref()
            .zip(self.history.as_ref())
            .and_then(|(autosave, history)| autosave.due(history));
        [inquiry, picture, census, steps, autosave, self.clock.as_ref().map(Clock::next)]
            .into_iter()
            .flatten()
            .min()
    }

    fn obey(&mut self, command: Command) -> Result<(), Error> {
        match command {
            Command::Load(recipe, watch) => self.job(|runner| runner.load(*recipe, &watch)),
            Command::Open(request, watch) => self.job(|runner| runner.load(request.read(&watch)?, &watch)),
            Command::Regrid(rule, grid, watch) => self.job(|runner| runner.regrid(rule, grid, &watch)),
            Command::Save(request, watch) => {
                self.job(|runner| runner.persist(|runner| runner.save(&request, &watch)))
            }
            Command::Recover(leftover, watch) => self.job(|runner| runner.recover(*leftover, &watch)),
            Command::AutosaveIn(folder) => self.autosave = Some(Autosave::new(folder)),
            Command::Travel(to, watch) => self.job(|runner| runner.travel(to, &watch)),
            Command::Operate(operation, watch) => self.job(|runner| runner.operate(*operation, &watch)),
            Command::Study(study, watch) => self.job(|runner| runner.study(*study, &watch)),
            Command::ChooseEngine(choice, watch) => self.job(|runner| {
                if runner.is_stranded() {
                    runner.restore_on(choice, &watch)?;
                }
                runner.board.as_mut().map_or(Ok(()), |board| board.choose_engine(choice, &watch))?;
                runner.setup.choice = choice;
                runner.rescue.missed = None;
                runner.refresh();
                Ok(())
            }),
            Command::GoTo(target, watch) => {
                self.stop();
                self.mark();
                match self.board.as_ref().map(Board::generation) {
                    Some(start) if start <= target => self.goal = Some(Goal { start, target, watch }),
                    _ => {
                        let outcome = self.travel(Destination::Generation(target), &watch);
                        watch.cancel();
                        outcome.or_else(|error| if error.is_cancellation() { Ok(()) } else { Err(error) })?;
                    }
                }
            }
            Command::SetRule(rule) => {
                self.mark();
                let watch = Watch::default();
                self.closer.begin(&watch);
                match self.change(Change::Rule(rule), &watch) {
                    Err(error) => self.send(Event::Notice(format!("the rule stays as it is: {error}"))),
                    Ok(()) => self.pass_on_notices(),
                }
                self.mark();
                self.refresh();
            }
            Command::SetSkipping(skip) => {
                self.setup.skip = skip;
                self.board.iter_mut().for_each(|board| board.set_skipping(skip));
            }
            Command::SetPauseWhenSettled(pauses) => self.pauses_when_settled = pauses,
            Command::ShowAwake(shows) => {
                self.shows_awake = shows;
                self.refresh();
            }
            Command::ShowMap(shows) => {
                self.shows_map = shows;
                self.refresh();
            }
            Command::KeepChecking(keeps) => {
                self.spot_checks = keeps.then(|| (Instant::now(), fastrand::Rng::new()))
            }
            Command::Play(Some(speed)) => {
                if self.clock.replace(Clock::start(speed, Instant::now())).is_none() {
                    self.mark();
                }
            }
            Command::Play(None) => self.stop(),
            Command::Step { held } => {
                self.steps += u64::from(!held || self.steps == 0);
                if !held {
                    self.mark();
                }
            }
            Command::Release => self.mark(),
            Command::Pick(cell) => {
                let cells = self
                    .board
                    .as_mut()
                    .map(|board| board.engine().read(&[Rect::of_cell(cell)]))
                    .transpose()?;
                self.send(Event::Picked(cells.unwrap_or_default().state(cell)));
            }
            Command::PenDown(cell, ink) => self.persist(|runner| runner.pen_down(cell, ink))?,
            Command::PenTo(cell) => self.persist(|runner| runner.draw_to(cell))?,
            Command::Look(view) => self.observer.look(view, Instant::now()),
            Command::Verify(engine, check, watch) => self.start_check(engine, check, watch),
            Command::Verified(checked) => self.finish_check(*checked),
            Command::CloseDifference => self.show(None),
            Command::Renewed | Command::Quit { .. } => {}
        }
        Ok(())
    }

    fn job(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Error>) {
        let outcome = work(self).map_err(|error| match error {
            Error::Engine(EngineError::Device(_)) if self.is_stranded() || self.has_lost_the_board() => {
                Error::Machine("the GPU was lost before this was done, so please do it again".into())
            }
            error => error,
        });
        self.send(Event::JobDone(outcome));
    }

    fn pass_on_notices(&mut self) {
        let notices = self.board.as_mut().map(Board::take_notices).unwrap_or_default();
        notices.into_iter().for_each(|notice| self.send(Event::Notice(notice)));
    }

    /// Replaces the board, but only once the new one is whole.
    fn load(&mut self, recipe: Recipe, watch: &Watch) -> Result<(), Error> {
        let is_scene = recipe.is_scene();
        let opening = match recipe.soup.map_or(0, |soup| soup.level) {
            _ if is_scene => Opening::Scene,
            0 => Opening::Still,
            _ => Opening::Soup,
        };
        let plan = recipe.plan(Room::for_window(self.setup.hardware.power(self.setup.choice)))?;
        let board = Board::new(self.setup.clone(), plan, OPEN_ENDED, watch)?;
        watch.check()?;
        match &mut self.history {
            Some(history) => history.replaced(&board),
            None => self.history = Some(History::new(&board, BUDGET)),
        }
        let life = board.plan().bounds();
        self.board = Some(board);
        self.present(opening, life);
        Ok(())
    }

    /// Tells the window of a board that is not the one that it was showing.
    fn present(&mut self, opening: Opening, life: Option<Rect>) {
        let (Some(board), Some(history)) = (&self.board, &self.history) else { return };
        let (plan, world) = (history.plan(), board.world());
        self.send(Event::Loaded(Box::new(Document {
            name: history.name(),
            file: history.home().map(|home| home.path.clone()),
            warnings: plan.warnings.clone(),
            grid: world.grid,
            first_rule: world.rule,
            comments: plan.comments.clone(),
            life,
            opening,
        })));
        self.pass_on_notices();
        (self.pen, self.life, self.observer) = (None, None, Observer::new(Instant::now()));
        self.cancel_checks();
        self.stop();
        self.show(None);
    }

    fn travel(&mut self, to: Destination, watch: &Watch) -> Result<(), Error> {
        self.stop();
        let (Some(board), Some(history)) = (&mut self.board, &mut self.history) else { return Ok(()) };
        let plan = std::sync::Arc::clone(history.plan());
        let outcome = history.travel(board, to, watch);
        if !std::sync::Arc::ptr_eq(&plan, history.plan()) {
            let life = board.engine().census()?.bounds;
            self.present(Opening::Still, life);
        }
        self.show(None);
        outcome
    }

    fn stop(&mut self) {
        (self.clock, self.steps) = (None, 0);
        self.goal.take().inspect(|goal| goal.watch.cancel());
        self.observer.hurry(Instant::now());
        self.report_progress();
    }

    /// Shows a difference, or else the board.
    fn show(&mut self, difference: Option<(Box<dyn Engine>, u128)>) {
        self.difference = difference;
        self.refresh();
    }

    /// Has everything that the window shows brought up to date.
    fn refresh(&mut self) {
        self.observer.edited(Instant::now());
        self.report_progress();
    }

    fn shown(&mut self) -> Option<(&mut dyn Engine, u128)> {
        match (&mut self.difference, &mut self.board) {
            (Some((engine, generation)), _) => Some((&mut **engine, *generation)),
            (None, Some(board)) => {
                let generation = board.generation();
                Some((board.engine(), generation))
            }
            (None, None) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::{Arc, mpsc::channel};

    #[test]
    fn a_held_key_builds_no_backlog_of_steps() {
        let mut runner = Runner::new(
            Setup::new(Default::default(), Default::default()),
            channel().1,
            channel().0,
            channel().0,
            Closer::new(channel().0, Arc::new(|| {})),
            Arc::new(|| {}),
        );
        for (held, owed) in [(true, 1), (true, 1), (false, 2), (true, 2)] {
            runner.obey(Command::Step { held }).unwrap();
            assert_eq!(runner.steps, owed);
        }
    }
}
