//! Decides when the board is pictured and counted, so that looking never crowds out stepping.
//!
//! A picture is made only once the last has been taken, so a window that does not draw costs none.

use crate::base::Budget;
use crate::engine::View;
use std::time::{Duration, Instant};

/// For counting the population in play.
const COUNTS: Budget = Budget::new(4, Duration::from_millis(100));

/// A count slower than a frame or two waits until the pointer has rested this long.
const SLOW_COUNT: Duration = Duration::from_millis(30);
const REST: Duration = Duration::from_millis(300);

const ODD_STEP_WAIT: Duration = Duration::from_millis(250);

pub struct Observer {
    view: Option<View>,
    /// Whether the window has asked for a picture since the last one.
    asked: bool,
    /// Generations since the last picture.
    unseen: u64,
    /// Whether the view has moved or cells were changed by hand since the last picture.
    disturbed: bool,
    next_picture: Instant,
    /// The soonest that a picture may follow the last, if the user is waiting for it.
    rested: Instant,
    uncounted: bool,
    next_count: Instant,
    count_cost: Duration,
}

impl Observer {
    pub fn new(now: Instant) -> Self {
        Self {
            view: None,
            asked: false,
            unseen: 0,
            disturbed: false,
            next_picture: now,
            rested: now,
            uncounted: false,
            next_count: now,
            count_cost: Duration::ZERO,
        }
    }

    pub fn look(&mut self, view: View, now: Instant) {
        self.asked = true;
        if self.view.replace(view.clone()) != Some(view) {
            self.disturb(now);
        }
    }

    pub fn view(&self) -> Option<View> {
        self.view.clone()
    }

    pub fn edited(&mut self, now: Instant) {
        self.uncounted = true;
        self.disturb(now);
    }

    fn disturb(&mut self, now: Instant) {
        self.disturbed = true;
        if self.is_slow() {
            self.next_count = self.next_count.max(now + REST);
        }
    }

    pub fn is_disturbed(&self) -> bool {
        self.disturbed
    }

    /// Whether looking at this board takes a noticeable time.
    pub fn is_slow(&self) -> bool {
        self.count_cost > SLOW_COUNT
    }

    pub fn advanced(&mut self, generations: u64) {
        self.unseen += generations;
        self.uncounted |= generations > 0;
    }

    /// The same of generations whose number is not to hold a picture up.
    pub fn leapt(&mut self, has_moved: bool) {
        self.unseen |= u64::from(has_moved);
        self.uncounted |= has_moved;
    }

    /// Makes the last state of a board that has stopped appear without delay.
    pub fn hurry(&mut self, now: Instant) {
        self.next_picture = now;
        self.rested = now;
        self.next_count = now;
    }

    /// Gives up on what is outstanding, after a failure that would only repeat.
    pub fn forget(&mut self) {
        self.unseen = 0;
        self.disturbed = false;
        self.uncounted = false;
    }

    /// When a picture is next due. In play, an even number of generations would freeze blinkers,
    /// so it waits a little for one more step.
    pub fn picture_due(&self, playing: bool) -> Option<(Instant, View)> {
        let due = match self.unseen {
            _ if self.disturbed => self.rested,
            0 => return None,
            unseen if playing && unseen % 2 == 0 => self.next_picture + ODD_STEP_WAIT,
            _ => self.next_picture,
        };
        self.view.clone().filter(|_| self.asked).map(|view| (due, view))
    }

    /// Whether a picture waits only for one more odd step.
    pub fn wants_one_step(&self, now: Instant) -> bool {
        self.asked && now >= self.next_picture
    }

    /// Keeps at least `interval` between pictures, and half of the time for stepping.
    pub fn pictured(&mut self, start: Instant, end: Instant, interval: Option<Duration>) {
        self.asked = false;
        self.unseen = 0;
        self.disturbed = false;
        self.rested = if interval.is_some() { end + (end - start) } else { end };
        self.next_picture = self.rested.max(start + interval.unwrap_or_default());
    }

    pub fn count_due(&self) -> Option<Instant> {
        self.uncounted.then_some(self.next_count)
    }

    pub fn counted(&mut self, start: Instant, end: Instant, playing: bool) {
        self.uncounted = false;
        self.count_cost = end - start;
        self.next_count = if playing { end + COUNTS.pause_after(self.count_cost) } else { end };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Rect;

    #[test]
    fn pictures_come_only_when_asked_for_and_an_odd_number_of_generations_apart() {
        let now = Instant::now();
        let view = View { region: Rect::new(0, 0, 9, 9).into(), level: 0 };
        let mut observer = Observer::new(now);
        observer.look(view.clone(), now);
        observer.pictured(now, now, None);
        observer.advanced(15);
        assert_eq!(observer.picture_due(true), None);
        observer.look(view.clone(), now);
        assert_eq!(observer.picture_due(true), Some((now, view.clone())));
        observer.advanced(15);
        assert_eq!(observer.picture_due(true), Some((now + ODD_STEP_WAIT, view.clone())));
        assert_eq!(observer.picture_due(false), Some((now, view)));
    }
}
