//! Decides when the board is pictured and counted, so that looking never crowds out stepping.

use crate::engine::View;
use std::time::{Duration, Instant};

/// While playing, the population is counted at most this often.
const CENSUS_INTERVAL: Duration = Duration::from_millis(100);

/// A census slower than a frame or two waits until the pointer has rested this long.
const SLOW_CENSUS: Duration = Duration::from_millis(30);
const REST: Duration = Duration::from_millis(300);

const ODD_PASS_WAIT: Duration = Duration::from_millis(250);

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
    next_census: Instant,
    census_cost: Duration,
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
            next_census: now,
            census_cost: Duration::ZERO,
        }
    }

    pub fn look(&mut self, view: View, now: Instant) {
        self.asked = true;
        if self.view.replace(view) != Some(view) {
            self.disturb(now);
        }
    }

    pub fn edited(&mut self, now: Instant) {
        self.uncounted = true;
        self.disturb(now);
    }

    fn disturb(&mut self, now: Instant) {
        self.disturbed = true;
        if self.is_slow() {
            self.next_census = self.next_census.max(now + REST);
        }
    }

    /// Whether looking at this board takes a noticeable time.
    pub fn is_slow(&self) -> bool {
        self.census_cost > SLOW_CENSUS
    }

    pub fn advanced(&mut self, generations: u64) {
        self.unseen += generations;
        self.uncounted |= generations > 0;
    }

    /// Makes the last state of a board that has stopped appear without delay.
    pub fn hurry(&mut self, now: Instant) {
        (self.next_picture, self.rested, self.next_census) = (now, now, now);
    }

    /// Gives up on what is outstanding, after a failure that would only repeat.
    pub fn forget(&mut self) {
        (self.unseen, self.disturbed, self.uncounted) = (0, false, false);
    }

    /// When a picture is next due. In play, an even number of generations would freeze blinkers,
    /// so it waits a little for one more pass.
    pub fn picture_due(&self, playing: bool) -> Option<(Instant, View)> {
        let due = match self.unseen {
            _ if self.disturbed => self.rested,
            0 => return None,
            unseen if playing && unseen % 2 == 0 => self.next_picture + ODD_PASS_WAIT,
            _ => self.next_picture,
        };
        self.view.filter(|_| self.asked).map(|view| (due, view))
    }

    /// Whether a picture waits only for one more odd pass.
    pub fn wants_one_pass(&self, now: Instant) -> bool {
        self.asked && now >= self.next_picture
    }

    /// Keeps at least `interval` between pictures, and half of the time for stepping.
    pub fn pictured(&mut self, start: Instant, end: Instant, interval: Option<Duration>) {
        (self.asked, self.unseen, self.disturbed) = (false, 0, false);
        self.rested = if interval.is_some() { end + (end - start) } else { end };
        self.next_picture = self.rested.max(start + interval.unwrap_or_default());
    }

    pub fn census_due(&self) -> Option<Instant> {
        self.uncounted.then_some(self.next_census)
    }

    pub fn counted(&mut self, start: Instant, end: Instant, playing: bool) {
        (self.uncounted, self.census_cost) = (false, end - start);
        self.next_census = if playing { end + CENSUS_INTERVAL.max(4 * self.census_cost) } else { end };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Rect;

    #[test]
    fn pictures_come_only_when_asked_for_and_an_odd_number_of_generations_apart() {
        let (now, view) = (Instant::now(), View { area: Rect::new(0, 0, 9, 9), level: 0 });
        let mut observer = Observer::new(now);
        observer.look(view, now);
        observer.pictured(now, now, None);
        observer.advanced(15);
        assert_eq!(observer.picture_due(true), None);
        observer.look(view, now);
        assert_eq!(observer.picture_due(true), Some((now, view)));
        observer.advanced(15);
        assert_eq!(observer.picture_due(true), Some((now + ODD_PASS_WAIT, view)));
        assert_eq!(observer.picture_due(false), Some((now, view)));
    }
}
