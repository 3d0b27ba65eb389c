//! When to open which adapter, after a device has been lost.
//!
//! During a reset a slower adapter may be listed first, so for a while only the lost one is tried. After
//! that any will do, and while another stands in, the first is looked for at ever longer intervals. The
//! window and a run without one keep to this one schedule.

use crate::engine::gpu::{Adapter, Gpu, RESET_TIME};
use std::time::{Duration, Instant};

/// The time from one opening to the next, so that a driver in trouble is not hammered.
const RETRY: Duration = Duration::from_secs(1);

/// What other threads get to let go of a lost device, which DirectX 12 wants before it makes a new one.
const LETTING_GO: Duration = Duration::from_millis(200);

const LONGEST_BETWEEN_LOOKS: Duration = Duration::from_secs(600);

#[derive(Default)]
pub struct Reopening {
    /// The adapter that was lost first, and so was the user's best.
    first: Option<Adapter>,
    /// While nothing is open: the adapter to wait for, and since when.
    awaited: Option<(Adapter, Instant)>,
    last_try: Option<Instant>,
    /// While the first is away: when it is next looked for, and the interval that led there.
    next_look: Option<(Instant, Duration)>,
    /// Whether it has been found once already. One that opens and is of no use is not tried again soon.
    was_found: bool,
}

impl Reopening {
    /// How long it takes until any adapter has been tried.
    pub const PATIENCE: Duration = RESET_TIME.saturating_add(RETRY).saturating_add(RETRY);

    /// Takes note that nothing is open now, and that this adapter is wanted.
    pub fn wait_for(&mut self, adapter: &Adapter) {
        self.first.get_or_insert_with(|| adapter.clone());
        self.awaited = Some((adapter.clone(), Instant::now()));
        self.next_look = None;
    }

    /// When to call `try_opening` again, while nothing is open.
    pub fn next_try(&self) -> Option<Instant> {
        let soonest = self.awaited.as_ref()?.1 + LETTING_GO;
        Some(self.last_try.map_or(soonest, |last| soonest.max(last + RETRY)))
    }

    /// Calls `open` if that is due, with the adapter to open or with `None` for any. It gives what it has
    /// opened, and on which adapter.
    pub fn try_opening<T>(
        &mut self,
        open: impl FnOnce(Option<&Adapter>) -> Option<(T, Adapter)>,
    ) -> Option<T> {
        self.next_try().filter(|&due| due <= Instant::now())?;
        let opened = open(
            self.awaited
                .as_ref()
                .filter(|(_, since)| since.elapsed() < RESET_TIME)
                .map(|(adapter, _)| adapter),
        );
        self.last_try = Some(Instant::now());
        let (opened, adapter) = opened?;
        self.awaited = None;
        let stands_in = self.first.as_ref().is_some_and(|first| first.to_string() != adapter.to_string());
        self.was_found &= stands_in;
        if stands_in {
            self.look_again_in(if self.was_found { LONGEST_BETWEEN_LOOKS } else { RETRY });
        }
        Some(opened)
    }

    /// Stops trying, and only looks for the first adapter now and then.
    pub fn go_on_without(&mut self) {
        if self.awaited.take().is_some() {
            self.look_again_in(RETRY);
        }
    }

    /// The first adapter, if it has been away and is back.
    pub fn returned(&mut self) -> Option<Adapter> {
        let (_, interval) = self.next_look.filter(|&(due, _)| due <= Instant::now())?;
        self.look_again_in(interval.mul_f64(1.5).min(LONGEST_BETWEEN_LOOKS));
        let first = self.first.clone().filter(|first| Gpu::open(Some(&first.to_string())).is_ok())?;
        self.was_found = true;
        self.next_look = None;
        Some(first)
    }

    fn look_again_in(&mut self, interval: Duration) {
        self.next_look = Some((Instant::now() + interval, interval));
    }
}
