//! An unbounded grid on an engine that stores every cell.
//!
//! The engine holds a box around the life, and a new box is made before life can get to the rim. The
//! engine itself carries the cells across, so on a GPU they never leave the device. The old box goes only
//! when the new one is whole: both count against the memory for a moment, and a failure changes nothing.

use super::{Dense, Flat, Stride};
use crate::base::Progress;
use crate::engine::{EngineError, NearView, Picture};
use crate::life::{Grid, Paint, Pattern, Placement, Rect, Rule, Soup, Tally, World};
use std::time::{Duration, Instant};

/// The least room on each side of the life, and what has to do when memory is short, for a rule of a short
/// reach. For any rule, a quarter of either is at least a pass.
const MARGIN: i64 = 256;
const TIGHT_MARGIN: i64 = 64;

/// Life of a larger extent gets this share of it on each side, so that it is seldom moved.
const MARGIN_SHARE: i64 = 8;

pub struct GrowingBox<E> {
    world: World,
    inner: E,
    /// With less room than this left, life is moved. It is in generations, as `gap_around` gives it.
    least_gap: u64,
    /// Life stays in the box for at least this many more generations.
    clear_for: u64,
}

/// The box that `life` gets if there is the memory.
pub fn roomy_box(rule: &Rule, grid: Grid, life: Rect) -> Rect {
    let margin = |side: i64| MARGIN.max(8 * i64::from(rule.reach())).max(side / MARGIN_SHARE);
    let [across, down] = [life.width(), life.height()].map(margin);
    let area =
        Rect::new(life.left - across, life.top - down, life.width() + 2 * across, life.height() + 2 * down);
    on_grid(grid, area)
}

/// The fewest generations in which `life` can get to a side of `area` that is no edge of the grid.
pub fn generations_to_rim(rule: &Rule, grid: Grid, area: Rect, life: Rect) -> u64 {
    let whole = grid.area();
    let gaps = [
        (area.left > whole.left).then(|| life.left - area.left),
        (area.top > whole.top).then(|| life.top - area.top),
        (area.right < whole.right).then(|| area.right - life.right),
        (area.bottom < whole.bottom).then(|| area.bottom - life.bottom),
    ];
    gaps.into_iter().flatten().min().map_or(u64::MAX, |gap| gap.max(0) as u64 / u64::from(rule.reach()))
}

fn on_grid(grid: Grid, area: Rect) -> Rect {
    let room = grid.room(area);
    room.intersection(grid.area()).unwrap_or(room)
}

impl<E: Flat> GrowingBox<E> {
    /// An empty board with room for `life`, on what `make` makes of an area.
    pub fn new(
        world: World,
        life: Rect,
        make: impl Fn(Rect) -> Result<E, EngineError>,
    ) -> Result<Self, EngineError> {
        let inner = match make(roomy_box(&world.rule, world.grid, life)) {
            Err(error) if error.is_out_of_space() => {
                make(on_grid(world.grid, life.grown(TIGHT_MARGIN.max(4 * i64::from(world.rule.reach())))))?
            }
            roomy => roomy?,
        };
        let gap = generations_to_rim(&world.rule, world.grid, inner.world().area, life);
        Ok(Self { world, inner, least_gap: gap / 4, clear_for: gap })
    }

    /// An empty board like this one, with room for `life`.
    fn blank_around(&self, life: Rect) -> Result<Self, EngineError> {
        Self::new(self.world.clone(), life, |area| self.inner.blank(area))
    }

    fn gap_around(&self, life: Rect) -> u64 {
        generations_to_rim(&self.world.rule, self.world.grid, self.inner.world().area, life)
    }

    fn is_near_rim(&self, life: Rect) -> bool {
        self.gap_around(life) < self.least_gap.max(self.stride_for(Stride::LONGEST).generations.into())
    }

    /// Looks where life is, and moves it if that or `wanted` is near the rim, or the box far too large.
    fn regrow(&mut self, wanted: Option<Rect>) -> Result<(), EngineError> {
        let area = self.inner.world().area;
        let bounds = self.inner.bounds_in(area)?;
        let Some(life) = bounds.into_iter().chain(wanted).reduce(Rect::union) else {
            self.clear_for = u64::MAX;
            return Ok(());
        };
        let is_cramped = self.is_near_rim(life);
        if is_cramped
            || area.size().cells() / 8 > roomy_box(&self.world.rule, self.world.grid, life).size().cells()
        {
            match self.blank_around(life) {
                Ok(mut next) => {
                    if let Some(bounds) = bounds {
                        next.inner.lay(&mut self.inner, bounds, Placement::IDENTITY, &Progress::default())?;
                    }
                    *self = next;
                }
                Err(error) if is_cramped => return Err(error),
                Err(_) => {}
            }
        }
        self.clear_for = self.gap_around(life);
        Ok(())
    }

    /// Gets the box ready for cells that are about to come to life in `area`.
    fn admit(&mut self, area: Rect) -> Result<(), EngineError> {
        if self.is_near_rim(area) {
            self.regrow(Some(area))?;
        }
        self.clear_for = self.clear_for.min(self.gap_around(area));
        Ok(())
    }

    /// Makes a move whose `goal` needs another box, by laying everything there in its final place. The
    /// new box is not sized for where the cells were, so all of the life can be moved any distance.
    fn move_to_new_box(
        &mut self,
        moved: Rect,
        placement: Placement,
        goal: Rect,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let mut staying = Vec::new();
        for part in self.inner.world().area.around(moved) {
            staying.extend(self.inner.bounds_in(part)?);
        }
        let mut next = self.blank_around(staying.iter().copied().fold(goal, Rect::union))?;
        for part in staying {
            next.inner.lay(&mut self.inner, part, Placement::IDENTITY, &progress.part())?;
        }
        next.inner.lay(&mut self.inner, moved, placement, progress)?;
        *self = next;
        Ok(())
    }
}

impl<E: Flat> Dense for GrowingBox<E> {
    fn world(&self) -> &World {
        &self.world
    }

    fn fill(&mut self, soup: Soup, area: Rect, progress: &Progress) -> Result<(), EngineError> {
        let life = area.intersection(self.world.area).filter(|_| soup.level > 0);
        if let Some(life) = life.filter(|&life| self.is_near_rim(life)) {
            *self = self.blank_around(life)?;
        }
        self.clear_for = life.map_or(u64::MAX, |life| self.gap_around(life));
        self.inner.fill(soup, area, progress)
    }

    fn paint(&mut self, cells: &Pattern, paint: Paint) -> Result<(), EngineError> {
        if paint != Paint::Clear
            && let Some(painted) = cells.bounds().and_then(|bounds| bounds.intersection(self.world.area))
        {
            self.admit(painted)?;
        }
        self.inner.paint(cells, paint)
    }

    fn paint_area(&mut self, area: Rect, paint: Paint, progress: &Progress) -> Result<(), EngineError> {
        if paint != Paint::Clear {
            self.admit(area)?;
        }
        let in_box = area.intersection(self.inner.world().area);
        in_box.map_or(Ok(()), |area| self.inner.paint_area(area, paint, progress))
    }

    fn move_area(
        &mut self,
        area: Rect,
        placement: Placement,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let Some(moved) = self.inner.bounds_in(area)? else { return Ok(()) };
        match placement.rect(moved).intersection(self.world.area) {
            None => self.inner.paint_area(moved, Paint::Clear, progress),
            Some(goal) if self.is_near_rim(goal) => self.move_to_new_box(moved, placement, goal, progress),
            Some(goal) => {
                self.clear_for = self.clear_for.min(self.gap_around(goal));
                self.inner.move_area(moved, placement, progress)
            }
        }
    }

    fn set_rule(&mut self, rule: Rule, is_odd: bool) -> Result<(), EngineError> {
        self.world.rule = rule.clone();
        self.world.is_odd = is_odd;
        self.inner.set_rule(rule, is_odd)
    }

    fn advance(&mut self, generations: u64, stride: Stride, budget: Duration) -> Result<u64, EngineError> {
        let start = Instant::now();
        let mut done = if generations == 0 { self.inner.advance(0, stride, budget)? } else { 0 };
        while done < generations {
            let pass = u64::from(self.stride_for(stride).within(generations - done).generations);
            if self.clear_for < pass
                && let Err(error) = self.regrow(None)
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

    fn stride_for(&self, wanted: Stride) -> Stride {
        self.inner.stride_for(wanted)
    }

    fn retract(&mut self) -> bool {
        let possible = self.inner.retract();
        self.clear_for = 0;
        self.world.is_odd = self.inner.world().is_odd;
        possible
    }

    fn tally(&mut self) -> Result<Tally, EngineError> {
        self.inner.tally()
    }

    fn count(&mut self) -> Result<Tally, EngineError> {
        self.inner.count()
    }

    fn read(&mut self, regions: &[Rect]) -> Result<Pattern, EngineError> {
        self.inner.read(regions)
    }

    fn picture(&mut self, view: NearView) -> Result<Option<Picture>, EngineError> {
        self.inner.picture(view)
    }

    fn awake(&mut self) -> Result<Vec<Rect>, EngineError> {
        self.inner.awake()
    }

    fn fork(&mut self, progress: &Progress) -> Result<Box<dyn Dense>, EngineError> {
        Ok(Box::new(Self { inner: self.inner.copy(progress)?, world: self.world.clone(), ..*self }))
    }

    fn shards(&self) -> Vec<Rect> {
        self.inner.shards()
    }

    fn bytes(&self) -> u128 {
        self.inner.bytes()
    }
}
