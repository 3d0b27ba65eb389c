//! Which of a history's boards are in files, as far as their edits go.

use super::moment::{Link, Moment};
use crate::workbench::Plan;
use std::sync::{Arc, Weak};

struct Save {
    plan: Weak<Plan>,
    /// The last change and the generation that the file has. `None` if no file has even the start.
    point: Option<(Weak<Link>, u128)>,
}

/// A board that has no entry is in a file, or can be made again, as it was at its start.
#[derive(Default)]
pub struct Saves(Vec<Save>);

fn last_change(moment: &Moment) -> Weak<Link> {
    moment.past.as_ref().map_or_else(Weak::new, Arc::downgrade)
}

impl Saves {
    /// Takes note that `moment` is in a file, or else that nothing of its board is.
    pub fn note(&mut self, moment: &Moment, is_saved: bool) {
        let plan = Arc::downgrade(&moment.plan);
        self.0.retain(|save| save.plan.strong_count() > 0 && !save.plan.ptr_eq(&plan));
        self.0.push(Save { plan, point: is_saved.then(|| (last_change(moment), moment.generation)) });
    }

    /// Whether the user has saved a board just as it is at `moment`.
    pub fn has(&self, moment: &Moment) -> bool {
        self.of(moment).is_some() && self.generation_with(moment) == Some(moment.generation)
    }

    fn of(&self, moment: &Moment) -> Option<&Save> {
        self.0.iter().find(|save| save.plan.as_ptr() == Arc::as_ptr(&moment.plan))
    }

    /// The generation at which a board was saved, if that was with just the changes of `moment`.
    pub fn generation_with(&self, moment: &Moment) -> Option<u128> {
        let (change, generation) =
            self.of(moment).map_or(Some((Weak::new(), moment.plan.generation)), |save| save.point.clone())?;
        change.ptr_eq(&last_change(moment)).then_some(generation)
    }
}
