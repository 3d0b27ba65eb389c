//! How `auto` decides between HashLife and the dense engines: by trying.
//!
//! No estimate can tell whether a pattern will repeat itself. So now and then a copy of the board runs on the
//! other kind of engine, in turns with the board itself, and the board moves if the copy proves faster. A race is
//! given up soon unless the copy is gaining, and the pauses between races grow with the run. All times
//! here are those spent stepping, and a board that keeps up with what it is asked for is never raced.

use super::{Engine, EngineError, Factory, Pace};
use crate::base::rounded;
use dashu_int::UBig;
use dashu_int::ops::BitTest;
use std::fmt;
use std::time::{Duration, Instant};

/// The stepping before the first race, and the least that one is given. In seconds, as all below.
const FIRST: f64 = 0.02;

/// The most that a race is given, which also bounds the memory that HashLife takes in it.
const LONGEST: f64 = 2.0;

/// One side's turn.
const TURN: Duration = Duration::from_millis(8);

/// The pause after a race is from the first to the second of these times as long as the race.
const PAUSES: [f64; 2] = [4.0, 40.0];

/// How many times faster the copy has to be. HashLife tends to speed up, and a dense engine to slow down.
const GAIN_OF_TREE: f64 = 1.3;
const GAIN_OF_DENSE: f64 = 2.0;

/// A copy that is this many times slower, and not speeding up, will not win.
const HOPELESS: f64 = 4.0;
const SPEEDING_UP: f64 = 1.3;

/// HashLife may be slow for this long and still end far ahead. Until then it is left only for an engine that
/// would finish within so many times as long as the board has run.
const PROMISE: f64 = 5.0;
const SOON: f64 = 20.0;

/// Why a board is on its engine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    Chosen,
    /// HashLife cannot take the board, or is not to.
    NoTree,
    Untried,
    Regular,
    TooLarge,
    Smaller,
    /// It was this many times as fast as the other kind.
    Raced(f64),
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Chosen => "You have chosen it",
            Self::NoTree => "It is the faster dense engine. HashLife needs the plane, with skipping on and no pause at a cycle",
            Self::Untried => "It has kept up so far. If it cannot, the other kind of engine is tried",
            Self::Regular => "The pattern looks like a machine, or came as a tree with many equal parts",
            Self::TooLarge => "The pattern is too large, or too far out, for the other engines",
            Self::Smaller => "HashLife ran out of memory",
Self::Raced(times) if (1.1..1000.0).contains(times) => {
                return write!(f, "In a race of HashLife with a dense engine, it was {} times as fast", rounded(*times));
            }
            Self::Raced(1000.0..) => "In a race of HashLife with a dense engine, it was far ahead",
            Self::Raced(_) => "In a race of HashLife with a dense engine, a move did not pay",
        })
    }
}

/// The speed of an engine over about the last third of its time.
#[derive(Clone, Copy, Default)]
struct Meter {
    /// Seconds and generations: so far, and at two earlier moments.
    now: [f64; 2],
    marks: [[f64; 2]; 2],
}

impl Meter {
    fn count(&mut self, done: &UBig, took: Duration) {
        self.now = [self.now[0] + took.as_secs_f64(), self.now[1] + done.to_f64().value()];
        if self.now[0] >= 1.4 * self.marks[1][0] {
            self.marks = [self.marks[1], self.now];
        }
    }

    fn rate(&self) -> f64 {
        (self.now[1] - self.marks[0][1].min(f64::MAX)) / (self.now[0] - self.marks[0][0]).max(1e-9)
    }

    /// How many times faster it is now than it has been on the whole.
    fn growth(&self) -> f64 {
        self.rate() * self.now[0] / self.now[1].max(1.0)
    }
}

struct Rival {
    engine: Box<dyn Engine>,
    factory: Factory,
    meter: Meter,
    /// What it took to make, and what it may take to step.
    entry: f64,
    budget: f64,
}

/// What has come of the copy's turn.
pub enum Standing {
    Undecided,
    /// The board should move there.
    Won(Factory),
}

/// The races of one board under one rule.
pub struct Races {
    own: Meter,
    stepped: f64,
    next: f64,
    moves: i32,
    rival: Option<Rival>,
    pub reason: Reason,
}

impl Races {
    pub fn new(reason: Reason) -> Self {
        Self { own: Meter::default(), stepped: 0.0, next: FIRST, moves: 0, rival: None, reason }
    }

    /// How long the board may step before it is the copy's turn, or time for a race.
    pub fn patience(&self) -> Duration {
        match self.rival {
            Some(_) => TURN,
            None => Duration::from_secs_f64((self.next - self.stepped).max(0.0)).max(TURN),
        }
    }

    pub fn count(&mut self, done: &UBig, took: Duration) {
        self.own.count(done, took);
        self.stepped += took.as_secs_f64();
    }

    /// The board's generations a second.
    pub fn rate(&self) -> f64 {
        self.own.rate()
    }

    /// Ends any race with no result, and returns whether there was one.
    pub fn call_off(&mut self) -> bool {
        self.rival.take().is_some()
    }

    /// A copy could not be made or stepped, and that is not likely to change soon.
    pub fn failed(&mut self) {
        self.rival = None;
        self.next = 2.0 * self.stepped + FIRST;
    }

    /// If a race is due for a board with these generations `left`, the seconds that it may take.
    pub fn budget(&self, left: f64, is_on_tree: bool) -> Option<f64> {
        let remaining = left / self.rate();
        // HashLife's speed says little of its future, so only the time that it has taken is gone by.
        let budget =
            (self.stepped / 4.0).max(if is_on_tree { 0.0 } else { remaining / 10.0 }).clamp(FIRST, LONGEST);
        (self.rival.is_none() && self.stepped >= self.next && remaining > 3.0 * budget).then_some(budget)
    }

    /// Whether a race that takes these seconds is small beside the run.
    pub fn can_afford(&self, seconds: f64, left: f64) -> bool {
        seconds <= FIRST.max((self.stepped + left / self.rate()) / 10.0)
    }

    /// Whether a dense engine of this speed would be worth leaving HashLife for.
    pub fn would_leave_tree_for(&self, rate: f64, left: f64) -> bool {
        rate > GAIN_OF_DENSE * self.rate() * self.own.growth().max(1.0)
            && (self.stepped >= PROMISE || left / rate <= SOON * self.stepped)
    }

    /// Starts a race with a copy that has been made since `start`, or else puts it off.
    pub fn begin(&mut self, copy: Option<(Box<dyn Engine>, Factory)>, budget: f64, start: Instant) {
        let entry = start.elapsed().as_secs_f64();
        self.next = self.stepped + (PAUSES[1] * entry).max(self.stepped / 4.0);
        self.rival =
            copy.map(|(engine, factory)| Rival { engine, factory, meter: Meter::default(), entry, budget });
    }

    /// Gives the copy its turn, if there is one. The board is `asked` for so many generations at a time.
    pub fn turn(&mut self, asked: &UBig, left: f64, pace: Pace) -> Result<Standing, EngineError> {
        let Some(mut rival) = self.rival.take() else { return Ok(Standing::Undecided) };
        let asked = UBig::ONE << (asked.bit_len() - 1);
        let start = Instant::now();
        let mut done = UBig::ZERO;
        while let Some(time) = TURN.checked_sub(start.elapsed()) {
            done += rival.engine.advance(&asked, pace, time)?;
        }
        rival.meter.count(&done, start.elapsed());
        let spent = rival.meter.now[0];
        let gain = rival.meter.rate() / self.rate().max(1e-9);
        let is_faster = match rival.factory {
            Factory::HashLife(_) => gain > GAIN_OF_TREE,
            _ => self.would_leave_tree_for(rival.meter.rate(), left),
        };
        let pays = left / self.rate() * (1.0 - 1.0 / gain) > rival.entry + spent;
        if is_faster && pays {
            self.reason = Reason::Raced(gain);
            return Ok(Standing::Won(self.rival.insert(rival).factory.clone()));
        }
        let has_warmed_up = spent >= FIRST.max(4.0 * rival.entry);
        let is_hopeless = has_warmed_up && gain * HOPELESS < 1.0 && rival.meter.growth() < SPEEDING_UP;
        if is_hopeless || spent >= rival.budget {
            self.reason = Reason::Raced(1.0 / gain);
            let [least, most] = PAUSES.map(|times| times * (rival.entry + spent));
            self.next = self.stepped + self.stepped.clamp(least, most);
        } else {
            self.rival = Some(rival);
        }
        Ok(Standing::Undecided)
    }

    /// The board has moved. Each move doubles the pause, so that it does not go to and fro.
    pub fn moved(&mut self) {
        self.rival = None;
        self.own = Meter::default();
        self.next = self.stepped + self.stepped.min(LONGEST) * 2f64.powi(self.moves.min(8));
        self.moves += 1;
    }

    /// The board has been edited, so the copy is of another.
    pub fn edited(&mut self) {
        self.rival = None;
        self.own = Meter::default();
        self.next = self.next.max(self.stepped + FIRST);
    }
}
