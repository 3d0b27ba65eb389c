//! A board at its start, apart from any engine.

use crate::engine::{Engine, EngineError, Load, Machine, MemoryLimit, Watch};
use crate::formats::Comments;
use crate::life::amount::counted;
use crate::life::{Edit, Paint, Pattern, Rect, Rule, Soup, TILE, World};

/// Everything needed to make a board, and to make it again on a reset.
#[derive(Clone, Debug)]
pub struct Plan {
    pub name: String,
    pub world: World,
    pub soup: Soup,
    /// What the soup fills.
    pub soup_area: Rect,
    /// What is painted over the soup, in order.
    pub edits: Vec<Edit>,
    pub generation: u128,
    pub comments: Comments,
    pub notices: Vec<String>,
}

impl Plan {
    fn souped(&self) -> Option<Rect> {
        (self.soup.level > 0).then_some(self.soup_area)
    }

    /// A rectangle around all the cells that may be alive at the start.
    pub fn bounds(&self) -> Option<Rect> {
        self.edits.iter().filter_map(|edit| edit.cells.bounds()).chain(self.souped()).reduce(Rect::union)
    }

    /// Roughly the work in some generations of the board as it starts.
    pub fn load(&self, generations: f64) -> Load {
        let filled = self.souped().map_or(0.0, |area| area.size().cells() as f64);
        let tiles: usize = self.edits.iter().map(|edit| edit.cells.tile_count()).sum();
        let drawn: u64 = self.edits.iter().map(|edit| edit.cells.population()).sum();
        Load {
            grid: self.world.grid,
            bounds: self.bounds(),
            population: filled * self.soup.density() + drawn as f64,
            awake: filled + (tiles as i64 * TILE * TILE) as f64,
            generations,
        }
    }

    /// The most memory that the board takes at its start.
    pub fn bytes_on(&self, machine: &Machine) -> u128 {
        machine.bytes_for(&self.world, self.bounds().unwrap_or(Rect::of_cell((0, 0))))
    }

    /// A new engine that holds the board at its start.
    pub fn start_on(
        &self,
        machine: &Machine,
        limit: MemoryLimit,
        watch: &Watch,
    ) -> Result<Box<dyn Engine>, EngineError> {
        let mut engine = machine.create(self.world, self.bounds(), limit)?;
        self.restart(&mut *engine, watch)?;
        Ok(engine)
    }

    pub fn restart(&self, engine: &mut dyn Engine, watch: &Watch) -> Result<(), EngineError> {
        engine.set_rule(self.world.rule, self.world.is_odd);
        engine.fill(self.soup, self.soup_area, watch)?;
        self.edits.iter().try_for_each(|edit| engine.edit(edit))
    }

    /// The live cells of a part of the board at the start, worked out without any engine.
    pub fn cells_in(&self, area: Rect) -> Pattern {
        let soup =
            self.souped().and_then(|filled| filled.intersection(area)).map(|area| self.soup.pattern(area));
        self.edits.iter().fold(soup.unwrap_or_default(), |mut cells, edit| {
            cells.paint(&edit.cells.within(area), edit.paint);
            cells
        })
    }

    /// Changes the rule, and empties the cells in states that the new one lacks.
    pub fn set_rule(&mut self, rule: Rule) {
        self.world.rule = rule;
        let without_too_old = |mut edit: Edit| {
            let whole = (edit.cells.planes() > 1).then(|| edit.cells.clone());
            edit.cells.keep_to_states(rule.states());
            // They may have been painted over a soup.
            let emptied = whole.map(|whole| whole.difference(&edit.cells)).filter(|cells| !cells.is_empty());
            [Some(edit), emptied.map(|cells| Edit { cells, paint: Paint::Clear })]
        };
        self.edits =
            std::mem::take(&mut self.edits).into_iter().flat_map(without_too_old).flatten().collect();
    }
}

pub(super) fn emptied_notice(cells: u64, rule: Rule) -> Option<String> {
    (cells > 0)
        .then(|| format!("{} in states that {rule} does not have became empty", counted(cells, "cell")))
}
