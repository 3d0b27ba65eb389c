//! A point in a board's history: its start, the changes so far, and the generation.
//!
//! The changes are a list from the latest back, and moments share what they have in common. So a moment
//! costs no cells, and undo, redo and the timeline are only moments. To bound its memory, the list can be
//! cut at a moment of which there is a copy. That is the first moment from then on.

use super::ledger::{Entry, Ledger};
use crate::document::Plan;
use crate::formats::Comments;
use crate::life::{Cells, Change, Form, Region, Rule};
use dashu_int::UBig;
use parking_lot::Mutex;
use std::sync::Arc;

/// About what a change takes besides its tiles, with what the allocator adds.
const CHANGE_BYTES: u64 = 640;

/// What a board counts as whose cells stay in their file. It takes no memory, but keeps that file open.
const OPEN_FILE_BYTES: u64 = 16 << 20;

pub type RuleChanges = Arc<[(UBig, Rule)]>;

/// One board that a document has had.
pub struct Start {
    pub plan: Arc<Plan>,
    cut: Mutex<Option<Cut>>,
    pub entry: Entry,
}

/// Where a history has been cut: the last change before that, and the board as it was there.
#[derive(Clone)]
struct Cut {
    past: Option<Arc<Link>>,
    plan: Arc<Plan>,
}

/// A change and all before it.
pub struct Link {
    pub generation: UBig,
    pub change: Change,
    /// What takes the change back, if it covered few enough cells to keep them.
    pub inverse: Option<Vec<Change>>,
    /// How many changes there have been with this one, and how much memory they have taken.
    count: u64,
    bytes: u64,
    rule_changes: RuleChanges,
    previous: Mutex<Option<Arc<Link>>>,
    entry: Entry,
}

impl Drop for Link {
    /// One by one, since a long drawing would overflow the stack.
    fn drop(&mut self) {
        let mut next = self.previous.get_mut().take();
        while let Some(mut link) = next.and_then(Arc::into_inner) {
            next = link.previous.get_mut().take();
        }
    }
}

#[derive(Clone)]
pub struct Moment {
    pub start: Arc<Start>,
    pub past: Option<Arc<Link>>,
    pub generation: UBig,
    /// The name, comments and labels. Undo takes a change of them back, but the timeline does not.
    pub notes: Arc<Comments>,
    /// As the last edit of a selection found it or left it, so that undo can put that back too.
    pub selection: Option<Arc<Region>>,
    /// It does not outlast another change.
    pub carried: Option<Arc<Carried>>,
}

/// The piece that was put down in a region at some generation, and the other cells that were there.
pub struct Carried {
    pub generation: UBig,
    pub region: Region,
    pub cells: Cells,
    pub beneath: Cells,
}

impl Moment {
    pub fn start_of(plan: &Arc<Plan>, ledger: &Ledger) -> Self {
        let is_in_file = |cells: &&Cells| matches!(cells.form, Form::Stream(_)) && cells.bytes() == 0;
        let files = plan.layers.iter().filter(is_in_file).count() as u64;
        let bytes = plan.bytes() + plan.about.comments.bytes() + files * OPEN_FILE_BYTES;
        let start = Start { plan: Arc::clone(plan), cut: Mutex::default(), entry: ledger.enter(bytes) };
        let notes = Arc::new(plan.about.comments.clone());
        Self {
            start: Arc::new(start),
            past: None,
            generation: plan.generation.clone(),
            notes,
            selection: None,
            carried: None,
        }
    }

    /// Whether the board has been under a rule that HashLife cannot run.
    pub fn has_had_range(&self) -> bool {
        !self.start.plan.world.rule.suits_hashlife()
            || self.rule_changes().iter().any(|(_, rule)| !rule.suits_hashlife())
    }

    /// The moment after one more change.
    pub fn after(&self, change: Change, inverse: Option<Vec<Change>>, ledger: &Ledger) -> Self {
        let bytes_of = |change: &Change| {
            CHANGE_BYTES + if let Change::Paint(cells, _) = change { cells.bytes() } else { 0 }
        };
        let bytes: u64 = inverse.iter().flatten().chain([&change]).map(bytes_of).sum();
        let mut rule_changes = self.rule_changes();
        if let Change::Rule { rule, .. } = &change {
            // Of several in one generation, only the last has had an effect.
            let earlier = rule_changes.iter().filter(|(generation, _)| *generation < self.generation);
            rule_changes = earlier.cloned().chain([(self.generation.clone(), rule.clone())]).collect();
        }
        let link = Link {
            rule_changes,
            generation: self.generation.clone(),
            change,
            inverse,
            count: self.count() + 1,
            bytes: self.bytes() + bytes,
            previous: Mutex::new(self.past.clone()),
            entry: ledger.enter(bytes),
        };
        Self { past: Some(Arc::new(link)), carried: None, ..self.clone() }
    }

    /// With what another has that is no part of the timeline.
    pub fn annotated_as(&self, other: &Self) -> Self {
        Self {
            start: Arc::clone(&self.start),
            past: self.past.clone(),
            generation: self.generation.clone(),
            ..other.clone()
        }
    }

    /// The earliest moment of this board that can be gone to, and the board as it is there.
    pub fn first(&self) -> (Self, Arc<Plan>) {
        let uncut = || Cut { past: None, plan: Arc::clone(&self.start.plan) };
        let Cut { past, plan } = self.start.cut.lock().clone().unwrap_or_else(uncut);
        (Self { past, generation: plan.generation.clone(), carried: None, ..self.clone() }, plan)
    }

    /// Forgets what came before this moment, of which `plan` is a copy.
    pub fn cut_here(&self, plan: Arc<Plan>) {
        self.past.iter().for_each(|link| *link.previous.lock() = None);
        *self.start.cut.lock() = Some(Cut { past: self.past.clone(), plan });
    }

    fn count(&self) -> u64 {
        self.past.as_ref().map_or(0, |link| link.count)
    }

    /// The memory that all of its changes have taken, those that have been forgotten too.
    pub fn bytes(&self) -> u64 {
        self.past.as_ref().map_or(0, |link| link.bytes)
    }

    pub fn last_change_bytes(&self) -> u64 {
        self.past.as_ref().map_or(0, |link| link.entry.bytes)
    }

    pub fn is_edited(&self) -> bool {
        self.past.is_some()
    }

    /// The changes of rule so far, each with its generation.
    pub fn rule_changes(&self) -> RuleChanges {
        self.past.as_ref().map(|link| Arc::clone(&link.rule_changes)).unwrap_or_default()
    }

    pub fn is_of_board_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.start, &other.start)
    }

    /// Whether the two are of one board with the same changes, in whatever generations.
    pub fn has_changes_of(&self, other: &Self) -> bool {
        self.is_of_board_of(other)
            && self.past.as_ref().map(Arc::as_ptr) == other.past.as_ref().map(Arc::as_ptr)
    }

    /// From the latest change back.
    fn links(&self) -> impl Iterator<Item = Arc<Link>> {
        std::iter::successors(self.past.clone(), |link| link.previous.lock().clone())
    }

    /// This history at another generation, or else its first, with all the changes up to and in that.
    pub fn at(&self, generation: UBig) -> Self {
        let generation = generation.max(self.first().0.generation);
        let past = self.links().find(|link| link.generation <= generation);
        Self { past, generation, carried: None, ..self.clone() }
    }

    /// The changes that this has beyond those of `earlier`, the latest first, if it has all of those.
    pub fn changes_since(&self, earlier: &Self) -> Option<Vec<Arc<Link>>> {
        let count = self.count().checked_sub(earlier.count()).filter(|_| self.is_of_board_of(earlier))?;
        let mut links = self.links();
        // Across a cut there are too few.
        let later: Vec<_> = links.by_ref().take(count as usize).collect();
        let is_shared = links.next().as_ref().map(Arc::as_ptr) == earlier.past.as_ref().map(Arc::as_ptr);
        (is_shared && later.len() as u64 == count).then_some(later)
    }

    /// Whether a board that is at this moment gets to `later` by going forward.
    pub fn leads_to(&self, later: &Self) -> bool {
        let is_in_order =
            |changes: Vec<Arc<Link>>| changes.last().is_none_or(|next| self.generation <= next.generation);
        self.generation <= later.generation && later.changes_since(self).is_some_and(is_in_order)
    }
}
