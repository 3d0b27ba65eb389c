//! A point in a board's history: its start, the changes so far, and the generation.

use crate::life::{Pattern, Rect};
use crate::workbench::Plan;
use crate::workbench::board::Change;
use std::sync::Arc;

/// A change and all before it. Branches of a history share their past.
pub struct Link {
    pub generation: u128,
    pub change: Change,
    /// What the change covered and what was there, if that was small enough to keep.
    pub before: Option<(Vec<Rect>, Pattern)>,
    pub previous: Option<Arc<Link>>,
}

impl Drop for Link {
    /// One by one, since a long drawing would overflow the stack.
    fn drop(&mut self) {
        let mut next = self.previous.take();
        while let Some(mut link) = next.and_then(Arc::into_inner) {
            next = link.previous.take();
        }
    }
}

#[derive(Clone)]
pub struct Moment {
    pub plan: Arc<Plan>,
    pub past: Option<Arc<Link>>,
    pub generation: u128,
}

impl Moment {
    pub fn start_of(plan: &Arc<Plan>) -> Self {
        Self { plan: Arc::clone(plan), past: None, generation: plan.generation }
    }

    /// Whether the two are of one board with the same changes, in whatever generations.
    pub fn has_changes_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.plan, &other.plan)
            && self.past.as_ref().map(Arc::as_ptr) == other.past.as_ref().map(Arc::as_ptr)
    }

    /// From the latest change back.
    fn links(&self) -> impl Iterator<Item = &Arc<Link>> {
        std::iter::successors(self.past.as_ref(), |link| link.previous.as_ref())
    }

    /// This history at another generation, with all the changes up to and in it.
    pub fn at(&self, generation: u128) -> Self {
        let generation = generation.max(self.plan.generation);
        Self {
            plan: Arc::clone(&self.plan),
            past: self.links().find(|link| link.generation <= generation).cloned(),
            generation,
        }
    }

    /// The changes that this has beyond those of `earlier`, the latest first, if it has all of those.
    pub fn changes_since(&self, earlier: &Self) -> Option<Vec<Arc<Link>>> {
        let is_last =
            |link: Option<&Arc<Link>>| link.map(Arc::as_ptr) == earlier.past.as_ref().map(Arc::as_ptr);
        let later: Vec<_> = self.links().take_while(|&link| !is_last(Some(link))).cloned().collect();
        let shared = later.last().map_or(&self.past, |first| &first.previous);
        (Arc::ptr_eq(&self.plan, &earlier.plan) && is_last(shared.as_ref())).then_some(later)
    }

    /// Whether a board that is at this moment gets to `later` by going forward.
    pub fn leads_to(&self, later: &Self) -> bool {
        let next = |changes: Vec<Arc<Link>>| changes.last().map_or(later.generation, |link| link.generation);
        self.generation <= later.generation
            && later.changes_since(self).is_some_and(|changes| self.generation <= next(changes))
    }
}
