//! A board on HashLife: a root in a store that it shares with its copies.
//!
//! The tree lies as in a macrocell file, with its middle one row below the origin, so such files are read and
//! written node for node. Every operation ends with a new root or with none, so the board is always whole.

use super::audit::audit;
use super::checksum::checksum;
use super::edits::{Editor, Overlay};
use super::graph::Root;
use super::pacing::Pacing;
use super::picture::picture;
use super::store::Store;
use crate::base::Progress;
use crate::engine::cpu::{LeafProgram, pool};
use crate::engine::dense::NearEngine;
use crate::engine::dense::compare::compare;
use crate::engine::{
    Audit, Comparison, Cpu, Engine, EngineError, Memory, Pace, Picture, Report, Summary, View,
    advance_exactly,
};
use crate::life::Restating;
use crate::life::tree::{Tree, bounds_of};
use crate::life::{Cells, Change, Form, Grid, Paint, Point, Region, Rule, Transform, World};
use dashu_int::{IBig, UBig};
use parking_lot::Mutex;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

/// Where the middle of every root lies on the board.
const MIDDLE: Point = Point { x: IBig::ZERO, y: IBig::ONE };

/// Makes boards. Those that have the same rule and count against the same memory share a store, so a replay
/// finds the results of the run that it repeats.
#[derive(Clone)]
pub struct HashLife {
    pub cpu: Cpu,
    stores: Arc<Mutex<Vec<Weak<Shared>>>>,
}

struct Shared {
    rule: Rule,
    memory: Memory,
    store: Mutex<Store>,
}

impl Default for HashLife {
    fn default() -> Self {
        Self::on(Cpu::best())
    }
}

impl HashLife {
    pub fn on(cpu: Cpu) -> Self {
        Self { cpu, stores: Arc::default() }
    }

    /// An empty board.
    pub(in crate::engine) fn create(&self, world: World, memory: &Memory) -> Result<TreeEngine, EngineError> {
        if world.grid != Grid::Unbounded {
            return Err(EngineError::NeedsPlane(world.grid.kind()));
        }
        let program = || LeafProgram::new(self.cpu, &world.rule).ok_or(EngineError::NeedsNearest);
        let mut stores = self.stores.lock();
        stores.retain(|shared| shared.strong_count() > 0);
        let suits = |shared: &Arc<Shared>| shared.rule == world.rule && shared.memory.is_same(memory);
        let shared = match stores.iter().filter_map(Weak::upgrade).find(suits) {
            Some(shared) => shared,
            None => {
                let store = Mutex::new(Store::new(program()?, memory)?);
                let shared = Arc::new(Shared { rule: world.rule.clone(), memory: memory.clone(), store });
                stores.push(Arc::downgrade(&shared));
                shared
            }
        };
        let root = Arc::new(Root::EMPTY);
        Ok(TreeEngine { maker: self.clone(), shared, root, world, pacing: Pacing::default(), summary: None })
    }
}

/// A clone is an independent board, and costs nothing.
#[derive(Clone)]
pub struct TreeEngine {
    maker: HashLife,
    shared: Arc<Shared>,
    root: Arc<Root>,
    world: World,
    pacing: Pacing,
    summary: Option<Summary>,
}

/// From the board's places to the tree's.
fn to_tree() -> Point {
    Point { x: -MIDDLE.x, y: -MIDDLE.y }
}

impl TreeEngine {
    /// The work runs among the CPU engine's threads, whose stacks are deep enough for any tree.
    pub(super) fn with_store<T: Send>(
        &self,
        work: impl FnOnce(&mut Store) -> Result<T, EngineError> + Send,
    ) -> Result<T, EngineError> {
        let mut store = self.shared.store.lock();
        let store = &mut *store;
        pool()?.install(|| work(store))
    }

    /// The board that `work` makes of this one.
    fn edited(
        &self,
        progress: &Progress,
        work: impl Fn(&mut Editor<'_>, Root) -> Result<Root, EngineError> + Sync,
    ) -> Result<Arc<Root>, EngineError> {
        self.with_store(|store| store.edit(|store| work(&mut Editor::new(store, progress), *self.root)))
    }

    fn export(&self, root: &Root) -> Result<Tree, EngineError> {
        self.with_store(|store| Ok(Tree::gather(&store.graph, root.level, root.quad)))
    }

    fn tree_within(&mut self, region: &Region, progress: &Progress) -> Result<Cells, EngineError> {
        let life = self.summary()?.bounds;
        let root = match life.as_ref().and_then(|life| life.intersection(region)) {
            None => Arc::new(Root::EMPTY),
            part if part == life => Arc::clone(&self.root),
            Some(part) => self.edited(progress, |editor, root| {
                let mask = editor.rectangle(&part.shifted(&to_tree()))?;
                editor.overlay(root, mask, Overlay::Keep)
            })?,
        };
        Ok(Cells::tree(MIDDLE, self.export(&root)?))
    }

    fn paint(&mut self, cells: &Cells, paint: Paint, progress: &Progress) -> Result<(), EngineError> {
        let plane = Grid::Unbounded.region();
        if cells.extent().bounds.is_some_and(|life| !plane.encloses(&life)) {
            return Err(EngineError::PastPlane);
        }
        // Tiles that are near are put on the tree's lattice as they are listed, which is cheaper than a shift.
        let is_near = cells.origin.seen_from(&MIDDLE).is_some_and(|(x, y)| x.abs().max(y.abs()) < 1 << 60);
        let origin = if is_near && !matches!(cells.form, Form::Tree(_)) { &MIDDLE } else { &cells.origin };
        let shift = Transform::between(&MIDDLE, origin).shift;
        let mut board = self.clone();
        let mut lay = |tree: &Tree| {
            board.root = board.edited(progress, |editor, root| {
                let brush = editor.import(tree)?;
                let brush = editor.shifted(brush, &shift)?;
                editor.overlay(root, brush, Overlay::Paint(paint))
            })?;
            Ok::<(), EngineError>(())
        };
        match &cells.form {
            Form::Tree(tree) => lay(tree)?,
            _ => cells.parts(origin).try_for_each(|part| lay(&Tree::of_pattern(&*part?)))?,
        }
        self.root = board.root;
        Ok(())
    }

    fn paint_region(
        &mut self,
        region: &Region,
        paint: Paint,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let within =
            if paint == Paint::Clear { self.summary()?.bounds } else { Some(Grid::Unbounded.region()) };
        let Some(region) = within.and_then(|within| within.intersection(region)) else { return Ok(()) };
        self.root = self.edited(progress, |editor, root| {
            let brush = editor.rectangle(&region.shifted(&to_tree()))?;
            editor.overlay(root, brush, Overlay::Paint(paint))
        })?;
        Ok(())
    }

    fn move_cells(
        &mut self,
        region: &Region,
        transform: &Transform,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let moved = transform.cells(self.tree_within(region, progress)?)?;
        let mut board = self.clone();
        board.paint_region(region, Paint::Clear, progress)?;
        board.paint(&moved, Paint::Set, progress)?;
        self.root = board.root;
        Ok(())
    }

    /// Each rule has a store of its own.
    fn set_rule(&mut self, rule: &Rule, is_odd: bool, progress: &Progress) -> Result<(), EngineError> {
        if *rule != self.world.rule {
            let world = World { rule: rule.clone(), ..self.world.clone() };
            self.remake(world, &Restating::between(&self.world.rule, rule), progress)?;
        }
        self.world.is_odd = is_odd;
        Ok(())
    }

    fn remake(
        &mut self,
        world: World,
        restating: &Restating,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let mut board = self.maker.create(world, &self.shared.memory)?;
        let mut cells = Cells::tree(MIDDLE, self.export(&self.root)?);
        cells.restate(restating)?;
        board.paint(&cells, Paint::Set, progress)?;
        *self = board;
        Ok(())
    }
}

impl Engine for TreeEngine {
    fn world(&self) -> &World {
        &self.world
    }

    fn bytes(&self) -> u128 {
        self.shared.store.lock().bytes()
    }

    fn advance(&mut self, generations: &UBig, pace: Pace, time: Duration) -> Result<UBig, EngineError> {
        let deadline = Instant::now().checked_add(time);
        let mut board = self.clone();
        let mut left = generations.clone();
        let outcome = self.with_store(|store| {
            while !left.is_zero() {
                let step = board.pacing.next(&left, &board.world);
                let start = Instant::now();
                let root = store.step(*board.root, step, deadline)?;
                board.pacing.worked(step, start.elapsed(), root.is_some(), pace);
                let Some(root) = root else { break };
                board.root = store.hold(root);
                board.summary = None;
                board.world.pass((step.exponent == 0).into());
                left -= UBig::ONE << step.exponent as usize;
                if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                    break;
                }
            }
            Ok(())
        });
        *self = board;
        // A failure after some steps comes again at the next call.
        if left == *generations { outcome.map(|()| UBig::ZERO) } else { Ok(generations - left) }
    }

    fn summary(&mut self) -> Result<Summary, EngineError> {
        let Root { level, quad } = *self.root;
        let count = |store: &mut Store| {
            let population = store.counts.of_board(&store.graph, level, quad);
            Ok(Summary {
                population,
                bounds: bounds_of(&store.graph, level, quad).map(|life| life.shifted(&MIDDLE)),
            })
        };
        let summary = self.summary.take().map_or_else(|| self.with_store(count), Ok)?;
        Ok(self.summary.insert(summary).clone())
    }

    fn checksum(&mut self) -> Result<Option<u64>, EngineError> {
        let tree = self.export(&self.root)?;
        Ok(pool()?.install(|| checksum(&tree, &MIDDLE, self.maker.cpu)))
    }

    fn read(
        &mut self,
        regions: &[Region],
        progress: &Progress,
        take: &mut dyn FnMut(Cells) -> Result<(), EngineError>,
    ) -> Result<(), EngineError> {
        regions.iter().try_for_each(|region| take(self.tree_within(region, progress)?))
    }

    fn tree(&mut self, region: &Region, progress: &Progress) -> Result<Option<Cells>, EngineError> {
        self.tree_within(region, progress).map(Some)
    }

    fn change(&mut self, change: &Change, progress: &Progress) -> Result<(), EngineError> {
        match change {
            Change::Paint(cells, paint) => self.paint(cells, *paint, progress),
            Change::Clear(region) => self.paint_region(region, Paint::Clear, progress),
            Change::Invert(region) => self.paint_region(region, Paint::Flip, progress),
            Change::Move(region, transform) => self.move_cells(region, transform, progress),
            Change::Step => advance_exactly(self, 1u8, Pace::FREE, progress),
            Change::Restate(restating) => self.remake(self.world.clone(), restating, progress),
            Change::Rule { rule, is_odd } => self.set_rule(rule, *is_odd, progress),
        }?;
        self.summary = None;
        self.pacing.forget_step();
        Ok(())
    }

    fn picture(&mut self, view: &View) -> Result<Option<Picture>, EngineError> {
        let view = View { region: view.region.shifted(&to_tree()), level: view.level };
        let drawn =
            self.with_store(|store| Ok(picture(&store.graph, &mut store.counts, *self.root, &view)))?;
        let corner = Point { x: &drawn.corner.x + MIDDLE.x, y: &drawn.corner.y + MIDDLE.y };
        Ok(Some(Picture { corner, ..drawn }))
    }

    /// Nothing is computed by its place.
    fn awake(&mut self) -> Result<Vec<Region>, EngineError> {
        Ok(Vec::new())
    }

    fn fork(&mut self, _: &Progress) -> Result<Box<dyn Engine>, EngineError> {
        Ok(Box::new(self.clone()))
    }

    fn compare(&mut self, comparison: Comparison<'_>, progress: &Progress) -> Result<Report, EngineError> {
        let is_whole = matches!(comparison, Comparison::Run { .. });
        if is_whole && self.summary()?.bounds.is_some_and(|life| !life.is_near()) {
            return Err(EngineError::BeyondReach);
        }
        let mut near = NearEngine::new(self.clone());
        let report = compare(&mut near, comparison, &self.shared.memory, progress)?;
        *self = near.into_inner();
        Ok(report)
    }

    fn audit(&mut self, samples: u32, progress: &Progress) -> Result<Option<Audit>, EngineError> {
        let mut rng = fastrand::Rng::new();
        self.with_store(|store| audit(store, &self.world.rule, samples, &mut rng, progress)).map(Some)
    }
}
