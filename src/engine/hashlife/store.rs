//! The nodes and results of one rule, and the memory that they may take.
//!
//! A board, its copies and its replays share a store, and each keeps its root alive through a handle. The store
//! grows freely up to its allowance. From there on it collects, and grows only if the boards themselves need
//! that. Growing, collecting and stepping all go in short portions, so any of them can be left at a deadline.

use super::collector::Collector;
use super::counts::Counts;
use super::graph::{Builder, Full, Graph, Root};
use super::table::{Id, Record, Table};
use super::worker::{Halt, Step, Task, Worker};
use crate::engine::cpu::LeafProgram;
use crate::engine::memory::free_memory;
use crate::engine::{Claim, EngineError, Memory, Shortage, ensure_host_has};
use crate::life::PLANE_LEVEL;
use crate::life::tree::Quad;
use parking_lot::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

/// Without a limit, results may take a quarter of the free memory, but within these amounts.
const LEAST_ALLOWANCE: u64 = 16 << 20;
const MOST_ALLOWANCE: u64 = 8 << 30;

/// A step that is over sooner is not worth waking other threads for.
const ALONE: Duration = Duration::from_micros(100);

/// If a collection leaves this share of a table in use, the table should grow; and at the second, it must.
const CROWDED: f64 = 0.6;
const CHOKED: f64 = 0.95;

/// What each thread does from its start.
trait Work<T>: Fn(&mut Worker<'_>) -> Result<T, Halt> + Sync {}

impl<T, F: Fn(&mut Worker<'_>) -> Result<T, Halt> + Sync> Work<T> for F {}

pub struct Store {
    pub graph: Graph,
    pub program: LeafProgram,
    pub counts: Counts,
    roots: Vec<Weak<Root>>,
    claim: Claim,
    /// It is found when the store first outgrows the least.
    allowance: Option<u64>,
    collector: Option<Collector>,
    /// The records that the last collection left in each table.
    kept: [usize; 2],
    #[cfg(test)]
    pub collections: u64,
}

impl Store {
    pub fn new(program: LeafProgram, memory: &Memory) -> Result<Self, EngineError> {
        let graph = Graph::new();
        Ok(Self {
            claim: memory.claim((bytes_of(&graph.nodes) + bytes_of(&graph.bitmaps)).into())?,
            graph,
            program,
            counts: Counts::default(),
            roots: Vec::new(),
            allowance: memory.limit().map(|limit| limit / 4 * 3),
            collector: None,
            kept: [0; 2],
            #[cfg(test)]
            collections: 0,
        })
    }

    pub fn bytes(&self) -> u128 {
        self.claim.bytes()
    }

    /// Keeps a root from being collected, for as long as the handle or a clone of it lives.
    pub fn hold(&mut self, root: Root) -> Arc<Root> {
        self.roots.retain(|root| root.strong_count() > 0);
        let handle = Arc::new(root);
        self.roots.push(Arc::downgrade(&handle));
        handle
    }

    /// A board after a step, or `None` if the deadline has come first. The next call then carries on.
    pub fn step(
        &mut self,
        root: Root,
        step: Step,
        deadline: Option<Instant>,
    ) -> Result<Option<Root>, EngineError> {
        let root = root.trimmed(&self.graph, step.exponent + 1);
        if root.level.max(step.exponent + 1) + 2 > PLANE_LEVEL {
            return Err(EngineError::PastPlane);
        }
        self.compute(step, deadline, |worker: &mut Worker<'_>| worker.advance(root))
    }

    /// The middle of one square after a step. Its parts have to be held.
    pub fn result(&mut self, level: u32, quad: Quad, step: Step) -> Result<Id, EngineError> {
        let results = self.compute(step, None, |worker: &mut Worker<'_>| worker.results_of(level, [quad]))?;
        Ok(results.map_or(0, |[result]| result))
    }

    /// Starts the threads again and again, with more room each time, until one of them gets to the end of `work`.
    fn compute<T: Send>(
        &mut self,
        step: Step,
        deadline: Option<Instant>,
        work: impl Work<T>,
    ) -> Result<Option<T>, EngineError> {
        let soon = Instant::now() + ALONE;
        let mut start = (1, Some(deadline.map_or(soon, |deadline| deadline.min(soon))));
        while self.tidy(deadline) {
            match self.run(step, start, &work) {
                Ok(made) => return Ok(Some(made)),
                Err((Halt::Full(full), unfinished)) => self.make_room(full, &unfinished)?,
                Err((Halt::Told, _)) if deadline.is_some_and(|deadline| Instant::now() >= deadline) => break,
                Err((Halt::Told, _)) => {}
            }
            start = (rayon::current_num_threads(), deadline);
        }
        Ok(None)
    }

    /// One start of some threads. The first to end stops the others.
    fn run<T: Send>(
        &self,
        step: Step,
        (threads, deadline): (usize, Option<Instant>),
        work: &impl Work<T>,
    ) -> Result<T, (Halt, Vec<Id>)> {
        let task =
            Task { graph: &self.graph, program: &self.program, step, deadline, stop: AtomicBool::new(false) };
        let all = Mutex::new(Err((Halt::Told, Vec::new())));
        let work = || {
            let mut worker = Worker::new(&task);
            let outcome = work(&mut worker);
            task.stop.store(true, Relaxed);
            match (outcome, &mut *all.lock()) {
                (Ok(made), all) => *all = Ok(made),
                (Err(halt), Err((cause, unfinished))) => {
                    *cause = if halt == Halt::Told { *cause } else { halt };
                    unfinished.append(&mut worker.unfinished);
                }
                (Err(_), Ok(_)) => {}
            }
        };
        rayon::in_place_scope(|scope| {
            for _ in 1..threads {
                scope.spawn(|_| _ = (!task.stop.load(Relaxed)).then(work));
            }
            work();
        });
        all.into_inner()
    }

    /// Goes on with any collecting and indexing, and returns whether that has ended before the deadline.
    fn tidy(&mut self, deadline: Option<Instant>) -> bool {
        loop {
            if let Some(collector) = &mut self.collector {
                if collector.work(&self.graph) {
                    let [nodes, bitmaps] = &collector.marks;
                    self.kept = [self.graph.nodes.keep_only(nodes), self.graph.bitmaps.keep_only(bitmaps)];
                    self.counts = Counts::default();
                    self.collector = None;
                    #[cfg(test)]
                    {
                        self.collections += 1;
                    }
                }
            } else if !(self.graph.nodes.index_some() || self.graph.bitmaps.index_some()) {
                return true;
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return false;
            }
        }
    }

    /// Grows a full table, or else starts a collection.
    fn make_room(&mut self, full: Full, unfinished: &[Id]) -> Result<(), EngineError> {
        let records = [self.graph.nodes.len(), self.graph.bitmaps.len()][full as usize];
        let share = self.kept[full as usize] as f64 / records as f64;
        // A collection goes over both tables, so a small one must not be what calls for it.
        let is_small =
            8 * u128::from([bytes_of(&self.graph.nodes), bytes_of(&self.graph.bitmaps)][full as usize])
                < self.bytes();
        let most = if share > CROWDED || is_small { u64::MAX } else { self.allowance() };
        match self.grow(full, most) {
            Err(error) if share > CHOKED => {
                self.kept = [0; 2];
                return Err(error);
            }
            Err(_) => self.start_collecting(unfinished),
            Ok(()) => {}
        }
        Ok(())
    }

    fn start_collecting(&mut self, unfinished: &[Id]) {
        let boards = self.roots.iter().filter_map(Weak::upgrade).flat_map(|root| root.quad);
        self.collector = Some(Collector::new(&self.graph, boards, unfinished));
    }

    /// Frees what it can, however long that takes.
    pub fn collect(&mut self) {
        self.tidy(None);
        self.start_collecting(&[]);
        self.tidy(None);
    }

    fn allowance(&mut self) -> u64 {
        if self.allowance.is_none() && self.bytes() > (LEAST_ALLOWANCE / 4).into() {
            self.allowance = Some((free_memory().unwrap_or(0) / 4).clamp(LEAST_ALLOWANCE, MOST_ALLOWANCE));
        }
        self.allowance.unwrap_or(u64::MAX)
    }

    /// Gives a table more room, unless the store would then take over `most` bytes.
    fn grow(&mut self, full: Full, most: u64) -> Result<(), EngineError> {
        let most = most.min(self.claim.most());
        match full {
            Full::Nodes => grow(&mut self.graph.nodes, &mut self.claim, most),
            Full::Bitmaps => grow(&mut self.graph.bitmaps, &mut self.claim, most),
        }
    }

    /// Makes a root by any number of calls of `build`, and holds it. If memory runs out, that is tried once more
    /// after a collection.
    pub fn edit(
        &mut self,
        work: impl Fn(&mut Self) -> Result<Root, EngineError>,
    ) -> Result<Arc<Root>, EngineError> {
        self.tidy(None);
        // What an edit makes cannot be collected on the way, so edits alone must not make the store grow for ever.
        let bytes = self.bytes();
        let root = match work(self) {
            Err(EngineError::Memory { .. }) => {
                self.collect();
                work(self)?
            }
            root => root?,
        };
        let root = Some(root.trimmed(&self.graph, 0)).filter(|root| root.level < PLANE_LEVEL);
        let root = self.hold(root.ok_or(EngineError::PastPlane)?);
        if self.bytes() > bytes.max(self.allowance().into()) {
            self.start_collecting(&[]);
        }
        Ok(root)
    }

    /// Makes a few nodes, within an `edit`.
    pub fn build<T>(&mut self, make: impl Fn(&mut Builder<'_>) -> Result<T, Full>) -> Result<T, EngineError> {
        loop {
            let outcome = make(&mut Builder::new(&self.graph));
            match outcome {
                Ok(made) => return Ok(made),
                Err(full) => self.grow(full, u64::MAX)?,
            }
            self.tidy(None);
        }
    }

    /// Ends any collection, so that every record in use is sound.
    pub fn settle(&mut self) {
        self.tidy(None);
    }
}

fn bytes_of<R: Record>(table: &Table<R>) -> u64 {
    Table::<R>::bytes_at(table.size())
}

fn grow<R: Record>(table: &mut Table<R>, claim: &mut Claim, most: u64) -> Result<(), EngineError> {
    let held = claim.bytes();
    let refusal = |needed, shortage| Err(EngineError::Memory { size: None, needed, shortage });
    let Some(size) = table.next_size(most.saturating_sub(held as u64)) else {
        let needed = held.max(most.min(2 * held as u64).into()) + u128::from(bytes_of(table) / 4);
        return match claim.memory().limit() {
            Some(limit) if needed > limit.into() => refusal(needed, Shortage::Limit(limit)),
            Some(limit) => refusal(needed - u128::from(most) + u128::from(limit), Shortage::Copies(limit)),
            None => refusal(needed, Shortage::Available(held)),
        };
    };
    let needed = held + u128::from(Table::<R>::bytes_at(size) - bytes_of(table));
    ensure_host_has(needed, held)?;
    claim.resize(needed)?;
    if table.grow_to(size) {
        return Ok(());
    }
    claim.shrink_to(held);
    refusal(needed, Shortage::System)
}
