//! An unbounded grid on an engine that stores every cell: a box around the life, which is made
//! anew before life can get to its rim.

use super::bands::copy_cells;
use super::{Engine, EngineError, Machine, MemoryLimit, Picture, Stride, View, Watch};
use crate::life::{Census, Edit, Grid, Paint, Pattern, Rect, Rule, Soup, World};
use std::time::{Duration, Instant};

/// The least room on each side of the life, and what has to do when memory is short.
const MARGIN: i64 = 256;
const TIGHT_MARGIN: i64 = 64;

/// Life of a larger extent gets this share of it on each side, so that it is seldom moved.
const MARGIN_SHARE: i64 = 8;

pub struct Boxed {
    machine: Machine,
    limit: MemoryLimit,
    world: World,
    inner: Box<dyn Engine>,
    /// With less room than this left, life is moved.
    least_gap: u64,
    /// Life, which moves at most a cell a generation, stays in the box for this many more.
    clear_for: u64,
}

/// The box that `life` gets if there is the memory.
pub fn roomy_box(grid: Grid, life: Rect) -> Rect {
    let [across, down] = [life.width(), life.height()].map(|side| MARGIN.max(side / MARGIN_SHARE));
    let area =
        Rect::new(life.left - across, life.top - down, life.width() + 2 * across, life.height() + 2 * down);
    grid.room(area.intersection(Grid::Unbounded.area()).unwrap_or(life))
}

impl Boxed {
    /// An empty board with room for `life`.
    pub fn new(machine: &Machine, world: World, life: Rect, limit: MemoryLimit) -> Result<Self, EngineError> {
        let around = |area: Rect| -> Result<Self, EngineError> {
            let inner = machine.create_whole(World { area, ..world }, limit)?;
            let mut boxed =
                Self { machine: machine.clone(), limit, world, inner, least_gap: 0, clear_for: 0 };
            boxed.least_gap = boxed.gap_around(life) / 4;
            Ok(boxed)
        };
        match around(roomy_box(world.grid, life)) {
            Err(error) if error.is_lack_of_room() => around(world.grid.room(life.grown(TIGHT_MARGIN))),
            roomy => roomy,
        }
    }

    /// The fewest cells between `life` and a side of the box that is no edge of the grid.
    fn gap_around(&self, life: Rect) -> u64 {
        let (area, sides) = (self.inner.world().area, self.world.grid.sides());
        let across = (sides.width == 0).then(|| (life.left - area.left).min(area.right - life.right));
        let down = (sides.height == 0).then(|| (life.top - area.top).min(area.bottom - life.bottom));
        across.into_iter().chain(down).min().map_or(u64::MAX, |gap| gap.max(0) as u64)
    }

    /// Looks where life is, and moves it if that or `wanted` is near the rim, or the box far too large.
    fn make_room(&mut self, wanted: Option<Rect>) -> Result<(), EngineError> {
        let bounds = self.inner.census()?.bounds;
        let Some(life) = bounds.into_iter().chain(wanted).reduce(Rect::union) else {
            self.clear_for = u64::MAX;
            return Ok(());
        };
        let is_cramped = self.gap_around(life) < self.least_gap;
        if is_cramped
            || self.inner.world().area.size().cells() / 8 > roomy_box(self.world.grid, life).size().cells()
        {
            match Self::new(&self.machine, self.world, life, self.limit) {
                Ok(mut moved) => {
                    copy_cells(&mut *self.inner, bounds, &mut *moved.inner, &Watch::default())?;
                    *self = moved;
                }
                Err(error) if is_cramped => return Err(error),
                Err(_) => {}
            }
        }
        self.clear_for = self.gap_around(life);
        Ok(())
    }
}

impl Engine for Boxed {
    fn world(&self) -> &World {
        &self.world
    }

    fn fill(&mut self, soup: Soup, area: Rect, watch: &Watch) -> Result<(), EngineError> {
        if soup.level > 0 && self.gap_around(area) < self.least_gap {
            *self = Self::new(&self.machine, self.world, area, self.limit)?;
        }
        self.clear_for = if soup.level > 0 { self.gap_around(area) } else { u64::MAX };
        self.inner.fill(soup, area, watch)
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), EngineError> {
        let painted = edit.cells.bounds().and_then(|bounds| bounds.intersection(self.world.area));
        if let Some(painted) = painted.filter(|_| edit.paint != Paint::Clear) {
            if self.gap_around(painted) < self.least_gap {
                self.make_room(Some(painted))?;
            }
            self.clear_for = self.clear_for.min(self.gap_around(painted));
        }
        self.inner.edit(edit)
    }

    fn set_rule(&mut self, rule: Rule, is_odd: bool) {
        (self.world.rule, self.world.is_odd) = (rule, is_odd);
        self.inner.set_rule(rule, is_odd);
    }

    fn advance(&mut self, generations: u64, stride: Stride, budget: Duration) -> Result<u64, EngineError> {
        let start = Instant::now();
        let mut done = if generations == 0 { self.inner.advance(0, stride, budget)? } else { 0 };
        while done < generations {
            let pass = u64::from(stride.within(generations - done).generations);
            if self.clear_for < pass
                && let Err(error) = self.make_room(None)
            {
                return if done == 0 { Err(error) } else { Ok(done) };
            }
            let safe = (generations - done).min(self.clear_for - self.clear_for % pass);
            let advanced = self.inner.advance(safe, stride, budget.saturating_sub(start.elapsed()))?;
            self.clear_for -= advanced;
            self.world.pass(advanced);
            done += advanced;
            if start.elapsed() >= budget {
                break;
            }
        }
        Ok(done)
    }

    fn retract(&mut self) -> bool {
        let possible = self.inner.retract();
        (self.clear_for, self.world.is_odd) = (0, self.inner.world().is_odd);
        possible
    }

    fn census(&mut self) -> Result<Census, EngineError> {
        self.inner.census()
    }

    fn read(&mut self, regions: &[Rect]) -> Result<Pattern, EngineError> {
        self.inner.read(regions)
    }

    fn picture(&mut self, view: View) -> Result<Option<Picture>, EngineError> {
        self.inner.picture(view)
    }

    fn awake(&mut self) -> Result<Vec<Rect>, EngineError> {
        self.inner.awake()
    }

    fn fork(&mut self, watch: &Watch) -> Result<Box<dyn Engine>, EngineError> {
        Ok(Box::new(Self { inner: self.inner.fork(watch)?, machine: self.machine.clone(), ..*self }))
    }

    fn shards(&self) -> Vec<Rect> {
        self.inner.shards()
    }

    fn bytes(&self) -> u128 {
        self.inner.bytes()
    }
}
