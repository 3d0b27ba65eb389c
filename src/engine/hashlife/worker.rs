//! The recursion of HashLife, as each thread runs it.
//!
//! Every thread starts from the root, and there is no queue of work. A thread marks a node as busy while it
//! computes it, and another that comes to that node does its other parts first and then joins in. So they
//! spread over whatever can be done at once. Two that compute the same node get the same id, so a race costs
//! only time. A thread that has to stop just returns: all that it finished is remembered, and the next start
//! from the root is back at the same place within microseconds.

use super::graph::{BITMAP, BUSY, Builder, Full, Graph, Root, UNKNOWN, short_step_key};
use super::table::Id;
use crate::engine::cpu::{LeafProgram, LeafScratch};
use crate::life::tree::{Bitmap, LEAF_LEVEL, Nodes, Quad};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::time::Instant;

/// That of a node of four leaves.
pub const BASE_LEVEL: u32 = LEAF_LEVEL + 1;

/// A busy node below this level will be done before help could be of use, so it is waited for.
const LEAST_SHARED_LEVEL: u32 = 8;

/// After this many looks, the thread that has it is taken to be held up.
const MOST_SPINS: u32 = 2000;

/// The results from one look at the clock to the next. Each start finishes at least as many.
const RESULTS_PER_LOOK: u32 = 128;

/// A step of `2^exponent` generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub exponent: u32,
    /// Whether it starts in the second phase of a rule that strobes. It is then a single generation.
    pub is_second_phase: bool,
}

impl Step {
    /// The longest that a node of this level allows.
    pub fn full(level: u32) -> Self {
        Self { exponent: level - 2, is_second_phase: false }
    }

    pub fn of_code(code: u32) -> Self {
        Self { exponent: code / 2, is_second_phase: code % 2 == 1 }
    }

    fn code(self) -> u32 {
        2 * self.exponent + u32::from(self.is_second_phase)
    }

    fn is_full_at(self, level: u32) -> bool {
        self.exponent + 2 >= level
    }
}

/// Why a thread has stopped before the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The time is up, or another thread has stopped.
    Told,
    Full(Full),
}

impl From<Full> for Halt {
    fn from(full: Full) -> Self {
        Self::Full(full)
    }
}

/// What the threads of one start share.
pub struct Task<'a> {
    pub graph: &'a Graph,
    pub program: &'a LeafProgram,
    pub step: Step,
    pub deadline: Option<Instant>,
    pub stop: AtomicBool,
}

pub struct Worker<'a> {
    task: &'a Task<'a>,
    graph: &'a Graph,
    builder: Builder<'a>,
    step: Step,
    until_look: u32,
    scratch: LeafScratch,
    /// After a halt, the nodes whose results it was putting together. A collection has to keep both.
    pub unfinished: Vec<Id>,
}

impl<'a> Worker<'a> {
    pub fn new(task: &'a Task<'a>) -> Self {
        Self {
            task,
            graph: task.graph,
            builder: Builder::new(task.graph),
            step: task.step,
            until_look: RESULTS_PER_LOOK,
            scratch: LeafScratch::default(),
            unfinished: Vec::new(),
        }
    }

    /// The board after the step.
    pub fn advance(&mut self, root: Root) -> Result<Root, Halt> {
        // With the life in the middle quarter, the result has room for all that it can reach.
        let level = (root.level + 2).max(self.step.exponent + 3);
        let root = root.widened(&mut self.builder, level)?;
        let [result] = self.results_of(level, [root.quad])?;
        Ok(Root { level: level - 1, quad: self.graph.quad(result) })
    }

    /// The middle of each of the nodes with these parts, after the step or as much of it as their size allows.
    #[inline(always)]
    pub fn results_of<const N: usize>(&mut self, level: u32, quads: [Quad; N]) -> Result<[Id; N], Halt> {
        let keys = self.keys(level, quads)?;
        self.results(level, keys)
    }

    /// The records that hold those results.
    #[inline(always)]
    fn keys<const N: usize>(&mut self, level: u32, quads: [Quad; N]) -> Result<[Id; N], Full> {
        let squares = self.builder.join(quads)?;
        if self.step.is_full_at(level) { Ok(squares) } else { self.short_keys(squares) }
    }

    #[inline(never)]
    fn short_keys<const N: usize>(&mut self, squares: [Id; N]) -> Result<[Id; N], Full> {
        self.builder.join(squares.map(|square| short_step_key(square, self.step.code())))
    }

    #[inline(always)]
    fn results<const N: usize>(&mut self, level: u32, keys: [Id; N]) -> Result<[Id; N], Halt> {
        let mut results = [0; N];
        let mut missing = 0u32;
        for at in 0..N {
            results[at] = self.graph.nodes.get(keys[at]).result.load(Acquire);
            missing |= u32::from(results[at] >= BUSY) << at;
        }
        if missing != 0 {
            let outcome = match level {
                BASE_LEVEL => self.fill_leaves(&keys, &mut results, missing),
                _ => self.fill(level, &keys, &mut results, missing),
            };
            self.keeping(&keys, outcome)?;
        }
        Ok(results)
    }

    /// Passes an outcome on, and notes these nodes as unfinished if it is a halt.
    #[inline(always)]
    fn keeping<T>(&mut self, keys: &[Id], outcome: Result<T, impl Into<Halt>>) -> Result<T, Halt> {
        outcome.map_err(|halt| {
            self.unfinished.extend(keys);
            halt.into()
        })
    }

    /// Computes the `missing` results, and last those that other threads are at.
    #[inline(never)]
    fn fill(&mut self, level: u32, keys: &[Id], results: &mut [Id], mut missing: u32) -> Result<(), Halt> {
        let mut put_off = 0u32;
        while missing != 0 {
            let at = missing.trailing_zeros() as usize;
            missing &= missing - 1;
            let result = &self.graph.nodes.get(keys[at]).result;
            results[at] = result.load(Acquire);
            if results[at] == UNKNOWN {
                result.store(BUSY, Relaxed);
                results[at] = self.compute(level, keys[at])?;
            }
            put_off |= u32::from(results[at] == BUSY) << at;
        }
        while put_off != 0 {
            let at = put_off.trailing_zeros() as usize;
            put_off &= put_off - 1;
            let result = &self.graph.nodes.get(keys[at]).result;
            let mut spins = if level < LEAST_SHARED_LEVEL { MOST_SPINS } else { 0 };
            while spins > 0 && result.load(Relaxed) == BUSY {
                std::hint::spin_loop();
                spins -= 1;
            }
            results[at] = result.load(Acquire);
            if results[at] >= BUSY {
                results[at] = self.compute(level, keys[at])?;
            }
        }
        Ok(())
    }

    /// Computes a result and remembers it.
    #[inline(always)]
    fn compute(&mut self, level: u32, key: Id) -> Result<Id, Halt> {
        let outcome = match self.step.is_full_at(level) {
            true => self.full_step(level, self.graph.quad(key)),
            false => self.short_step(level, self.graph.quad(self.graph.quad(key)[0])),
        };
        let result = &self.graph.nodes.get(key).result;
        let id = outcome.inspect_err(|_| _ = result.compare_exchange(BUSY, UNKNOWN, Relaxed, Relaxed))?;
        result.store(id, Release);
        self.until_look -= 1;
        if self.until_look == 0 { self.look().map(|()| id) } else { Ok(id) }
    }

    #[cold]
    fn look(&mut self) -> Result<(), Halt> {
        self.until_look = RESULTS_PER_LOOK;
        let is_late = self.task.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.task.stop.load(Relaxed) { Err(Halt::Told) } else { Ok(()) }
    }

    /// Two halves of the step, on nine overlapping squares and then on four.
    #[inline(never)]
    fn full_step(&mut self, level: u32, quad: Quad) -> Result<Id, Halt> {
        let [_, north, _, west, middle, east, _, south, _] = overlapping(self.graph, quad);
        let [north, west, middle, east, south] = self.builder.join([north, west, middle, east, south])?;
        let nine = [quad[0], north, quad[1], west, middle, east, quad[2], south, quad[3]];
        let halfway = self.results(level - 1, nine)?;
        let outcome = self.finish(level, halfway);
        self.keeping(&nine, outcome)
    }

    /// The middles of the nine squares as they are, and then the whole step on four.
    #[inline(never)]
    fn short_step(&mut self, level: u32, quad: Quad) -> Result<Id, Halt> {
        let nine = overlapping(self.graph, quad);
        let mut middles = [0; 9];
        if level - 1 == BASE_LEVEL {
            for (middle, leaves) in middles.iter_mut().zip(nine) {
                *middle = self.leaf_after(leaves, 0)?;
            }
        } else {
            let graph = self.graph;
            let inner = |quad: Quad| std::array::from_fn(|quarter| graph.quad(quad[quarter])[3 - quarter]);
            middles = self.builder.join(nine.map(inner))?;
        }
        self.finish(level, middles)
    }

    #[inline(always)]
    fn finish(&mut self, level: u32, [a, b, c, d, e, f, g, h, i]: [Id; 9]) -> Result<Id, Halt> {
        let four = self.keys(level - 1, [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]])?;
        let quarters = self.results(level - 1, four)?;
        let outcome = self.builder.join([quarters]);
        Ok(self.keeping(&four, outcome)?[0])
    }

    /// `fill` for nodes of four leaves. All are stepped before the first new leaf is looked up.
    #[inline(never)]
    fn fill_leaves(&mut self, keys: &[Id], results: &mut [Id], missing: u32) -> Result<(), Halt> {
        let graph = self.graph;
        let is_full = self.step.is_full_at(BASE_LEVEL);
        let generations = 1 << self.step.exponent.min(BASE_LEVEL - 2);
        let leaves = |at: usize| graph.quad(if is_full { keys[at] } else { graph.quad(keys[at])[0] });
        let places = || {
            let rest = std::iter::successors(Some(missing), |rest| Some(rest & rest.wrapping_sub(1)));
            rest.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
        };
        if !self.task.program.has_two_states() {
            for at in places() {
                results[at] = self.leaf_after(leaves(at), generations)?;
                graph.nodes.get(keys[at]).result.store(results[at], Release);
            }
            return Ok(());
        }
        for leaf in places().flat_map(leaves) {
            graph.bitmaps.prefetch_record(leaf & !BITMAP);
        }
        let mut stepped = [(Bitmap::default(), 0); 9];
        for at in places() {
            let [a, b, c, d] = leaves(at);
            let square = [graph.bitmap(a), graph.bitmap(b), graph.bitmap(c), graph.bitmap(d)];
            let middle = self.task.program.two_states(
                square,
                generations,
                self.step.is_second_phase,
                &mut self.scratch,
            );
            stepped[at] = (middle, self.builder.expect_bitmap(&middle));
        }
        places().for_each(|at| graph.bitmaps.prefetch_match(stepped[at].1));
        for at in places() {
            results[at] = self.builder.bitmap(&stepped[at].0, stepped[at].1)?;
            graph.nodes.get(keys[at]).result.store(results[at], Release);
        }
        Ok(())
    }

    /// The middle of four leaves with any number of planes.
    fn leaf_after(&mut self, leaves: Quad, generations: u32) -> Result<Id, Full> {
        let is_odd = self.step.is_second_phase;
        let planes = self.task.program.planes();
        if self.task.program.has_two_states() {
            let square = leaves.map(|leaf| self.graph.bitmap(leaf));
            return self.builder.leaf(&[self.task.program.two_states(
                square,
                generations,
                is_odd,
                &mut self.scratch,
            )]);
        }
        let leaves = leaves.map(|leaf| self.graph.leaf(leaf));
        self.builder
            .leaf(&self.task.program.any_states(&leaves, generations, is_odd, &mut self.scratch)[..planes])
    }
}

/// The parts of the nine squares of half the size that lie in a node, each half a square from the next.
#[inline(always)]
pub fn overlapping(graph: &Graph, quad: Quad) -> [Quad; 9] {
    let [a, b, c, d] = [graph.quad(quad[0]), graph.quad(quad[1]), graph.quad(quad[2]), graph.quad(quad[3])];
    [
        a,
        [a[1], b[0], a[3], b[2]],
        b,
        [a[2], a[3], c[0], c[1]],
        [a[3], b[2], c[1], d[0]],
        [b[2], b[3], d[0], d[1]],
        c,
        [c[1], d[0], c[3], d[2]],
        d,
    ]
}
