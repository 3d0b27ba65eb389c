//! What is about to become of the cells in view.
//!
//! The reference works it out from those cells and the ones around them, which may lie across a joined edge.

use crate::engine::{Engine, EngineError, read_near};
use crate::life::{Edges, Edit, Grid, Paint, Point, Rect, Reference, Region, Visit, World};

/// More than fit on any screen at a size at which their counts can be read.
const MOST_CELLS: u128 = 40_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outlook {
    /// Only the cells that are occupied, will be, or have a live neighbour.
    pub cells: Vec<(Point, Visit)>,
}

impl Outlook {
    /// `None` for a region that is too large or off the board, and under a rule that does not count its nearest neighbours.
    pub fn of(engine: &mut dyn Engine, region: &Region) -> Result<Option<Self>, EngineError> {
        let world = engine.world().clone();
        let region = region
            .intersection(&world.grid.region())
            .filter(|region| region.cell_count() <= MOST_CELLS && world.rule.neighbours().is_some());
        let Some(region) = region else { return Ok(None) };
        let origin = if world.grid == Grid::Unbounded { region.corner() } else { Point::ORIGIN };
        let Some(area) = region.seen_from(&origin) else { return Ok(None) };
        let around = area.grown(world.rule.reach().into());
        let grid = Grid::Bounded(around.size(), Edges::Dead);
        let Ok(mut reference) = Reference::new(World { grid, area: around, ..world.clone() }) else {
            return Ok(None);
        };
        let parts = world.seen_through(around);
        let regions: Vec<Region> = parts.iter().map(|&(part, _)| Region::at(&origin, part)).collect();
        let cells = read_near(engine, &regions, &origin)?;
        for (part, placement) in parts {
            reference.edit(&Edit { cells: cells.within(part).placed(placement), paint: Paint::Set });
        }
        let visits = Rect::cells(area).filter_map(|cell| Some((cell, reference.mark(cell)?)));
        let notable = visits.filter(|(_, visit)| *visit != Visit { around: 0, state: 0, next: 0 });
        Ok(Some(Self { cells: notable.map(|(cell, visit)| (origin.shifted(cell), visit)).collect() }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Progress;
    use crate::engine::{Cpu, Factory, Memory, Pace, advance_exactly};
    use crate::life::{Cells, Pattern, Resolved, Rule, Soup};

    #[test]
    fn the_births_and_deaths_are_those_of_the_next_step_across_any_edge() {
        for rule in
            ["Life", "Life:T19,17", "B2-a/S12:K18*+1,17", "345/2/4:S19", "B017/S1:P19,17", "B2/S34H:T0,17"]
        {
            let Resolved { rule, grid, .. } = Rule::resolve(rule).unwrap();
            let world = World::new(rule, grid.unwrap_or(Grid::Unbounded));
            let soup = Cells::soup(Soup::half_full(), world.grid.room(Rect::new(-8, -8, 17, 17)));
            let mut engine = Factory::Cpu(Cpu::best())
                .start(&world, &[soup], &Memory::default(), &Progress::default())
                .unwrap();
            let view = Region::from(Rect::new(-12, -12, 25, 25));
            for _ in 0..3 {
                let outlook = Outlook::of(&mut *engine, &view).unwrap().unwrap();
                advance_exactly(&mut *engine, 1u8, Pace::FREE, &Progress::default()).unwrap();
                let foreseen = outlook.cells.iter().filter(|(_, visit)| visit.next > 0);
                let foreseen: Pattern = foreseen
                    .map(|(cell, visit)| (cell.seen_from(&Point::ORIGIN).unwrap(), visit.next))
                    .collect();
                let found = read_near(&mut *engine, std::slice::from_ref(&view), &Point::ORIGIN).unwrap();
                assert!(found == foreseen && !found.is_empty(), "{}", world.rule_string());
            }
        }
    }
}
