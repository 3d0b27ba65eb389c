//! Which of a history's boards are in files, as far as their edits go.

use super::moment::{Link, Moment};
use crate::workbench::{Home, Plan};
use std::sync::{Arc, Weak};

/// The last change and the generation of a moment, without keeping its cells alive.
#[derive(Clone)]
struct Point(Weak<Link>, u128);

struct Save {
    plan: Weak<Plan>,
    /// What the file has, and where the timeline ended then. `None` if no file has even the start.
    points: Option<[Point; 2]>,
}

/// A board that has no entry is in a file, or can be made again, as it was at its start.
#[derive(Default)]
pub struct Saves {
    saves: Vec<Save>,
    /// The file that each board was last saved to.
    homes: Vec<(Weak<Plan>, Home)>,
}

impl Point {
    fn of(moment: &Moment) -> Self {
        Self(moment.past.as_ref().map_or_else(Weak::new, Arc::downgrade), moment.generation)
    }

    /// Its generation, if it has just the changes of `moment`.
    fn generation_with(&self, moment: &Moment) -> Option<u128> {
        self.0.ptr_eq(&Self::of(moment).0).then_some(self.1)
    }
}

impl Saves {
    /// Takes note that `now` is in a file, or else that nothing of its board is.
    pub fn note(&mut self, [now, end]: [&Moment; 2], is_saved: bool) {
        let plan = Arc::downgrade(&now.plan);
        self.saves.retain(|save| save.plan.strong_count() > 0 && !save.plan.ptr_eq(&plan));
        self.saves.push(Save { plan, points: is_saved.then(|| [now, end].map(Point::of)) });
    }

    pub fn move_home(&mut self, plan: &Arc<Plan>, home: Home) {
        let plan = Arc::downgrade(plan);
        self.homes.retain(|(other, _)| other.strong_count() > 0 && !other.ptr_eq(&plan));
        self.homes.push((plan, home));
    }

    /// The file that a board was last saved to, if it has been.
    pub fn home(&self, plan: &Arc<Plan>) -> Option<&Home> {
        self.homes.iter().find(|(other, _)| other.as_ptr() == Arc::as_ptr(plan)).map(|(_, home)| home)
    }

    /// Whether the board was last saved with the present and the end of the timeline just here.
    pub fn was_at(&self, moments: [&Moment; 2]) -> bool {
        let is_at =
            |(point, moment): (&Point, &Moment)| point.generation_with(moment) == Some(moment.generation);
        self.of(moments[0])
            .and_then(|save| save.points.as_ref())
            .is_some_and(|points| points.iter().zip(moments).all(is_at))
    }

    /// The generation at which a board was saved, if that was with just the changes of `moment`.
    pub fn generation_with(&self, moment: &Moment) -> Option<u128> {
        match self.of(moment) {
            Some(save) => save.points.as_ref()?[0].generation_with(moment),
            None => moment.past.is_none().then_some(moment.plan.generation),
        }
    }

    fn of(&self, moment: &Moment) -> Option<&Save> {
        self.saves.iter().find(|save| save.plan.as_ptr() == Arc::as_ptr(&moment.plan))
    }
}
