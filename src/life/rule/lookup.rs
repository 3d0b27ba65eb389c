//! A rule on the nearest cells with any number of states, as one table lookup a cell.
//!
//! The cells of a neighbourhood are asked in turn, and each answer leads from a node to a node of the next level, until the
//! last gives the next state. Nodes with the same future are one, and so are states that a level cannot tell apart. That makes
//! the tables of most rules small enough to stay in cache, and those of many to fit in a vector register.

use crate::life::Cell;
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// The states of a cell and the eight around it, in reading order.
pub type Block = [u8; 9];

/// The place in a block of the cell at this offset from its middle.
pub const fn place_of((dx, dy): Cell) -> usize {
    (4 + 3 * dy + dx) as usize
}

/// The most nodes, times the kinds of state, that are looked at while a lookup is made.
const MOST_ENTRIES: usize = 1 << 25;

pub struct Lookup {
    pub levels: Vec<Level>,
}

pub struct Level {
    /// The cell that it asks about.
    pub offset: Cell,
    /// The class of each state.
    pub classes: [u8; 256],
    /// A node is the index of its first entry, and has one for each class. The first level's only node is 0.
    pub next: Vec<u32>,
}

struct Builder<K, S, F> {
    /// For each level, one state of each kind.
    examples: Vec<Vec<u8>>,
    step: S,
    finish: F,
    /// For each level, the node of each summary that has been met, and the number of each distinct node.
    known: Vec<FxHashMap<K, u32>>,
    nodes: Vec<FxHashMap<Vec<u32>, u32>>,
    entries: usize,
}

impl<K: Eq + Hash, S: FnMut(usize, &K, u8) -> Option<K>, F: Fn(&K) -> u8> Builder<K, S, F> {
    fn node(&mut self, level: usize, summary: K) -> Option<u32> {
        let Some(known) = self.known.get(level) else { return Some((self.finish)(&summary).into()) };
        if let Some(&node) = known.get(&summary) {
            return Some(node);
        }
        let kinds = self.examples[level].len();
        self.entries = self.entries.checked_sub(kinds)?;
        let mut row = Vec::with_capacity(kinds);
        for kind in 0..kinds {
            let next = (self.step)(level, &summary, self.examples[level][kind])?;
            row.push(self.node(level + 1, next)?);
        }
        let number = self.nodes[level].len() as u32;
        let node = *self.nodes[level].entry(row).or_insert(number);
        self.known[level].insert(summary, node);
        Some(node)
    }
}

/// Numbers the distinct `traits` of some states. It returns each state's number, and the first state that has each.
fn sorted_by<T: Eq + Hash>(states: usize, traits: impl Fn(u8) -> T) -> ([u8; 256], Vec<u8>) {
    let mut known = FxHashMap::default();
    let mut numbers = [0; 256];
    let mut examples = Vec::new();
    for (number, state) in numbers[..states].iter_mut().zip(0..=u8::MAX) {
        *number = *known.entry(traits(state)).or_insert_with(|| {
            examples.push(state);
            (examples.len() - 1) as u8
        });
    }
    (numbers, examples)
}

impl Lookup {
    /// From a summary of the cells so far, which `step` takes past each of the cells at `offsets`, and `finish` turns into
    /// the next state. At each level it tries one state of each `kind`. `None` if `step` gives up, or there are too many summaries.
    pub fn build<K: Eq + Hash, T: Eq + Hash>(
        offsets: &[Cell],
        (states, kind): (u16, impl Fn(usize, u8) -> T),
        start: K,
        step: impl FnMut(usize, &K, u8) -> Option<K>,
        finish: impl Fn(&K) -> u8,
    ) -> Option<Self> {
        let (kinds, examples): (Vec<_>, _) =
            (0..offsets.len()).map(|level| sorted_by(states.into(), |state| kind(level, state))).unzip();
        let known = offsets.iter().map(|_| FxHashMap::default()).collect();
        let nodes = vec![FxHashMap::default(); offsets.len()];
        let mut builder = Builder { examples, step, finish, known, nodes, entries: MOST_ENTRIES };
        builder.node(0, start)?;
        let mut levels = Vec::new();
        let mut next_width = 1;
        for (level, nodes) in builder.nodes.into_iter().enumerate().rev() {
            let mut rows: Vec<(Vec<u32>, u32)> = nodes.into_iter().collect();
            rows.sort_unstable_by_key(|&(_, number)| number);
            let column = |kind: u8| rows.iter().map(|(row, _)| row[usize::from(kind)]).collect::<Vec<_>>();
            let (classes, kept) = sorted_by(builder.examples[level].len(), column);
            let next =
                rows.iter().flat_map(|(row, _)| kept.iter().map(|&kind| row[usize::from(kind)] * next_width));
            let classes = kinds[level].map(|kind| classes[usize::from(kind)]);
            levels.insert(0, Level { offset: offsets[level], classes, next: next.collect() });
            next_width = kept.len() as u32;
        }
        Some(Self { levels })
    }

    /// Some states among which nothing ever happens, such as the idle parts of a machine. State 0 is one.
    pub fn calm_states(&self, states: u16) -> Vec<u8> {
        let mut calm = vec![0];
        let mut work = MOST_ENTRIES;
        for state in (1..states).map(|state| state as u8) {
            calm.push(state);
            // The new state first, since most fail by changing themselves.
            if !calm.iter().rev().all(|&own| self.stays_among(own, &calm, &mut work)) {
                calm.pop();
            }
        }
        calm
    }

    /// Whether a cell is known to stay as it is among any of these states, before the `work` is used up.
    fn stays_among(&self, own: u8, others: &[u8], work: &mut usize) -> bool {
        let mut nodes = vec![0];
        for level in &self.levels {
            let states = if level.offset == (0, 0) { &[own] } else { others };
            let Some(left) = work.checked_sub(32 * nodes.len() * states.len()) else { return false };
            *work = left;
            nodes = nodes
                .iter()
                .flat_map(|&node| states.iter().map(move |&state| level.after(node, state)))
                .collect();
            nodes.sort_unstable();
            nodes.dedup();
        }
        nodes == [u32::from(own)]
    }

    #[cfg(test)]
    pub fn next(&self, cells: &Block) -> u8 {
        self.levels.iter().fold(0, |node, level| level.after(node, cells[place_of(level.offset)])) as u8
    }
}

impl Level {
    #[inline(always)]
    pub fn after(&self, node: u32, state: u8) -> u32 {
        self.next[node as usize + usize::from(self.classes[usize::from(state)])]
    }
}
