//! The thread that owns the board. It plays in short slices and obeys commands in between, so
//! that neither a slow pass nor a shader's compilation ever holds up the window.

mod messages;
mod observer;

pub use messages::{Command, Document, Event, Opening, Verdict};

use super::speed::Clock;
use super::{Board, Error, Recipe, Room, Source, Speed, Waker};
use crate::engine::verify::{Check, verify};
use crate::engine::{Engine, Machine, Power, Watch};
use crate::life::{Cell, Edit, Paint, Rect};
use messages::Checked;
use observer::Observer;
use std::sync::mpsc::{Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// How long the engine steps before commands are read again.
const SLICE: Duration = Duration::from_millis(8);

/// The least time between pictures in play. The display's own rate is the usual limit.
const FRAME: Duration = Duration::from_millis(8);

/// The same, flat out on a software adapter, where each frame is paid for in generations.
const SOFTWARE_FRAME: Duration = Duration::from_millis(200);

pub struct Runner {
    machine: Machine,
    /// For checks to report back through.
    commands: Sender<Command>,
    events: Sender<Event>,
    wake: Waker,
    /// Whether events have been sent since the last wake.
    unheard: std::cell::Cell<bool>,
    board: Option<Board>,
    /// A copy that failed a check, and its generation. It is shown in place of the board.
    difference: Option<(Box<dyn Engine>, u128)>,
    checks: Vec<(Watch, JoinHandle<()>)>,
    clock: Option<Clock>,
    /// Single steps that are still owed.
    steps: u64,
    pen: Option<(Cell, Paint)>,
    observer: Observer,
}

impl Runner {
    pub fn new(machine: Machine, commands: Sender<Command>, events: Sender<Event>, wake: Waker) -> Self {
        let observer = Observer::new(Instant::now());
        Self {
            machine,
            commands,
            events,
            wake,
            unheard: false.into(),
            board: None,
            difference: None,
            checks: Vec::new(),
            clock: None,
            steps: 0,
            pen: None,
            observer,
        }
    }

    pub fn run(mut self, commands: &Receiver<Command>) {
        loop {
            let first = match self.next_work() {
                Some(due) => commands.recv_timeout(due.saturating_duration_since(Instant::now())).ok(),
                None => commands.recv().ok(),
            };
            for command in first.into_iter().chain(commands.try_iter()) {
                if matches!(command, Command::Quit) {
                    self.cancel_checks();
                    return self.checks.into_iter().for_each(|(_, thread)| drop(thread.join()));
                }
                self.attempt(|runner| runner.obey(command));
            }
            self.attempt(Self::observe);
            self.attempt(Self::advance);
        }
    }

    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Error>) {
        if let Err(error) = work(self) {
            self.stop();
            self.observer.forget();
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

    fn wake_before_slow_work(&self) {
        if self.observer.is_slow() {
            self.wake_window();
        }
    }

    /// When there is next something to do without being told.
    fn next_work(&self) -> Option<Instant> {
        self.board.as_ref()?;
        let picture = self.observer.picture_due(self.clock.is_some()).map(|(due, _)| due);
        let steps = (self.steps > 0).then(Instant::now);
        let census = self.observer.census_due().filter(|_| self.clock.is_none());
        [picture, census, steps, self.clock.as_ref().map(Clock::next)].into_iter().flatten().min()
    }

    fn obey(&mut self, command: Command) -> Result<(), Error> {
        match command {
            Command::Load(recipe, watch) => self.job(|runner| runner.load(*recipe, &watch)),
            Command::Open(path, watch) => self.job(|runner| {
                runner
                    .load(Recipe { source: Some(Source::open(&path, &watch)?), ..Recipe::default() }, &watch)
            }),
            Command::Save(path, watch) => {
                self.job(|runner| runner.board.as_mut().map_or(Ok(()), |board| board.save(&path, &watch)))
            }
            Command::Reset(watch) => self.job(|runner| {
                runner.stop();
                runner.board.as_mut().map_or(Ok(()), |board| board.reset(&watch))?;
                runner.show(None);
                Ok(())
            }),
            Command::Play(Some(speed)) => self.clock = Some(Clock::start(speed, Instant::now())),
            Command::Play(None) => self.stop(),
            Command::Step { held } => self.steps += u64::from(!held || self.steps == 0),
            Command::PenDown(cell) => {
                let Some(board) = &mut self.board else { return Ok(()) };
                let alive = !board.engine().read(&[Rect::of_cell(cell)])?.is_empty();
                self.pen = Some((cell, if alive { Paint::Clear } else { Paint::Set }));
                self.draw_to(cell)?;
            }
            Command::PenTo(cell) => self.draw_to(cell)?,
            Command::Look(view) => self.observer.look(view, Instant::now()),
            Command::Verify(check, watch) => self.start_check(check, watch),
            Command::Verified(checked) => self.finish_check(*checked),
            Command::CloseDifference => self.show(None),
            Command::Quit => {}
        }
        Ok(())
    }

    fn job(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Error>) {
        let outcome = work(self);
        self.send(Event::JobDone(outcome));
    }

    /// Replaces the board, but only once the new one is whole.
    fn load(&mut self, recipe: Recipe, watch: &Watch) -> Result<(), Error> {
        let is_scene = recipe.is_scene();
        let plan = recipe.plan(Room::for_window(self.machine.power()))?;
        let opening = match plan.soup.level {
            _ if is_scene => Opening::Scene,
            0 => Opening::Still(plan.edits.iter().filter_map(|edit| edit.cells.bounds()).reduce(Rect::union)),
            _ => Opening::Soup,
        };
        let mut board = Board::new(&self.machine, plan, watch)?;
        watch.check()?;
        let (plan, world) = (board.plan(), board.world());
        let bytes = self.machine.bytes_for(&world);
        self.send(Event::Loaded(Box::new(Document {
            name: plan.name.clone(),
            world,
            comments: plan.comments.clone(),
            bytes,
            opening,
        })));
        board.take_notices().into_iter().for_each(|notice| self.send(Event::Notice(notice)));
        (self.board, self.pen, self.observer) = (Some(board), None, Observer::new(Instant::now()));
        self.cancel_checks();
        self.stop();
        self.show(None);
        Ok(())
    }

    fn stop(&mut self) {
        (self.clock, self.steps) = (None, 0);
        self.observer.hurry(Instant::now());
        self.report_progress();
    }

    /// Shows a difference, or else the board.
    fn show(&mut self, difference: Option<(Box<dyn Engine>, u128)>) {
        self.difference = difference;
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

    fn report_progress(&mut self) {
        let rate = self.clock.as_ref().and_then(|clock| clock.rate);
        if let Some((_, generation)) = self.shown() {
            self.send(Event::Progress { generation, rate });
        }
    }

    fn draw_to(&mut self, cell: Cell) -> Result<(), Error> {
        if let (Some(board), Some((last, paint))) = (&mut self.board, &mut self.pen) {
            board.edit(Edit::line(std::mem::replace(last, cell), cell, *paint, board.world().area))?;
            self.observer.edited(Instant::now());
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<(), Error> {
        let (Some(board), None) = (&mut self.board, &self.difference) else {
            (self.clock, self.steps) = (None, 0);
            return Ok(());
        };
        let done = if self.steps > 0 {
            let done = board.advance(self.steps, 1, SLICE)?;
            self.steps -= done;
            done
        } else if let Some(clock) = &mut self.clock {
            let (now, pass) = (Instant::now(), clock.speed.pass());
            let most = if self.observer.wants_one_pass(now) { pass.into() } else { u64::MAX };
            let done = board.advance(clock.due(now).min(most), pass, SLICE)?;
            clock.advanced(done, Instant::now());
            done
        } else {
            0
        };
        self.observer.advanced(done);
        board.take_notices().into_iter().for_each(|notice| self.send(Event::Notice(notice)));
        Ok(())
    }

    /// Makes a picture and takes a census, each if it is due.
    fn observe(&mut self) -> Result<(), Error> {
        let (start, speed) = (Instant::now(), self.clock.as_ref().map(|clock| clock.speed));
        let view = self.observer.picture_due(speed.is_some()).filter(|&(due, _)| due <= start);
        let count = self.observer.census_due().is_some_and(|due| due <= start);
        // In play a census goes with a picture, so that it costs no frame of its own.
        if view.is_none() && (speed.is_some() || !count) {
            return Ok(());
        }
        self.report_progress();
        if let Some((_, view)) = view {
            self.wake_before_slow_work();
            let Some((engine, _)) = self.shown() else { return Ok(()) };
            let picture = engine.picture(view)?;
            let frugal = speed == Some(Speed::FLAT_OUT) && self.machine.power() == Power::Software;
            self.observer.pictured(
                start,
                Instant::now(),
                speed.map(|_| if frugal { SOFTWARE_FRAME } else { FRAME }),
            );
            self.send(Event::Pictured(picture));
        }
        self.wake_before_slow_work();
        if count && let Some((engine, generation)) = self.shown() {
            let start = Instant::now();
            let census = engine.census()?;
            self.observer.counted(start, Instant::now(), speed.is_some());
            self.send(Event::Counted { generation, census });
        }
        Ok(())
    }

    /// Checks a copy on a thread of its own, so that the board plays on and is never harmed.
    fn start_check(&mut self, check: Check, watch: Watch) {
        let Some(board) = &mut self.board else { return };
        let start = board.generation();
        let mut engine = match board.engine().fork(&watch) {
            Ok(engine) => engine,
            Err(_) if watch.check().is_err() => return,
            Err(error) => return self.send(Event::Verified(Err(error))),
        };
        let (commands, kept) = (self.commands.clone(), watch.clone());
        let thread = std::thread::spawn(move || {
            let outcome = verify(&mut *engine, check, None, &watch).map(|report| Verdict {
                report,
                start,
                planted: check.flip.is_some(),
            });
            drop(commands.send(Command::Verified(Box::new(Checked { outcome, engine, watch }))));
        });
        self.checks.retain(|(_, thread)| !thread.is_finished());
        self.checks.push((kept, thread));
    }

    fn finish_check(&mut self, Checked { outcome, engine, watch }: Checked) {
        if watch.check().is_err() {
            return;
        }
        if let Some(verdict) = outcome.as_ref().ok().filter(|verdict| verdict.report.mismatch.is_some()) {
            self.stop();
            self.show(Some((engine, verdict.end())));
        }
        self.send(Event::Verified(outcome));
    }

    fn cancel_checks(&self) {
        self.checks.iter().for_each(|(watch, _)| watch.cancel());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::{Arc, mpsc::channel};

    #[test]
    fn a_held_key_builds_no_backlog_of_steps() {
        let mut runner = Runner::new(Machine::Reference, channel().0, channel().0, Arc::new(|| {}));
        for (held, owed) in [(true, 1), (true, 1), (false, 2), (true, 2)] {
            runner.obey(Command::Step { held }).unwrap();
            assert_eq!(runner.steps, owed);
        }
    }
}
