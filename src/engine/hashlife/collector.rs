//! Finds what a full store should keep, a little at a time.
//!
//! The boards come first, with the unfinished part of the step. Then, until half of a table is marked, come
//! the results of what is kept, and last any remembered result whose parts are all kept anyway. A node is marked
//! only after its parts, so the marking can end anywhere. Nothing moves, so boards can be read meanwhile.

use super::graph::{BITMAP, BUSY, Graph, UNKNOWN};
use super::table::Id;
use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;

/// The nodes that are looked at in one go, which takes a few milliseconds.
const PORTION: usize = 1 << 16;

pub struct Collector {
    /// For the nodes and for the bitmaps: a bit for each, and how many more may be kept by choice.
    pub marks: [Vec<u64>; 2],
    quota: [isize; 2],
    stack: Vec<Id>,
    /// Whether what is on the stack has to be kept.
    is_needed: bool,
    results: VecDeque<Id>,
    /// The next node of the last sweep.
    swept: Id,
}

impl Collector {
    /// The results of the `unfinished` nodes are needed too.
    pub fn new(graph: &Graph, boards: impl Iterator<Item = Id>, unfinished: &[Id]) -> Self {
        let results = unfinished.iter().map(|&id| graph.nodes.get(id).result.load(Relaxed));
        let sizes = [graph.nodes.len(), graph.bitmaps.len()];
        let mut marks = sizes.map(|size| vec![0; size / 64]);
        marks.iter_mut().for_each(|marks| marks[0] = 1);
        Self {
            marks,
            quota: sizes.map(|size| size as isize / 2),
            stack: boards.chain(unfinished.iter().copied()).chain(results.filter(|&id| id < BUSY)).collect(),
            is_needed: true,
            results: VecDeque::new(),
            swept: 1,
        }
    }

    fn is_marked(&self, id: Id) -> bool {
        self.marks[usize::from(id & BITMAP != 0)][(id & !BITMAP) as usize / 64] >> (id % 64) & 1 != 0
    }

    fn mark(&mut self, id: Id) {
        let table = usize::from(id & BITMAP != 0);
        self.marks[table][(id & !BITMAP) as usize / 64] |= 1 << (id % 64);
        self.quota[table] -= 1;
    }

    /// Does some more, and returns whether the marks are final.
    pub fn work(&mut self, graph: &Graph) -> bool {
        for _ in 0..PORTION {
            if self.stack.is_empty() {
                self.is_needed = false;
                self.stack.extend(self.results.pop_front());
            }
            if !self.is_needed && (self.stack.is_empty() || self.quota.iter().any(|&left| left <= 0)) {
                self.stack.clear();
                self.results = VecDeque::new();
                return self.sweep(graph);
            }
            self.visit(graph);
        }
        false
    }

    /// Marks the node on top of the stack, or else puts its parts above it.
    fn visit(&mut self, graph: &Graph) {
        let Some(id) = self.stack.pop().filter(|&id| !self.is_marked(id)) else { return };
        if id & BITMAP != 0 {
            return self.mark(id);
        }
        let mut is_whole = true;
        for part in graph.references(id) {
            if self.is_marked(part) {
                continue;
            } else if part & BITMAP != 0 {
                self.mark(part);
                continue;
            }
            self.stack.extend(std::mem::take(&mut is_whole).then_some(id));
            self.stack.push(part);
            graph.nodes.prefetch_record(part);
        }
        if is_whole {
            self.mark(id);
            let result = graph.nodes.get(id).result.load(Relaxed);
            self.results.extend((result < BUSY && !self.is_marked(result)).then_some(result));
        }
    }

    /// Forgets results that are not kept, and keeps those that cost only their own record.
    fn sweep(&mut self, graph: &Graph) -> bool {
        let end = graph.nodes.len().min(self.swept as usize + 4 * PORTION) as Id;
        for id in (self.swept..end).filter(|&id| graph.nodes.is_used(id)) {
            let result = &graph.nodes.get(id).result;
            let has_result = Some(result.load(Relaxed)).is_some_and(|id| id < BUSY && self.is_marked(id));
            if self.is_marked(id) {
                if !has_result {
                    result.store(UNKNOWN, Relaxed);
                }
            } else if has_result
                && self.quota[0] > 0
                && graph.references(id).into_iter().all(|part| self.is_marked(part))
            {
                self.mark(id);
            }
        }
        self.swept = end;
        end as usize == graph.nodes.len()
    }
}
