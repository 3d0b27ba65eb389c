//! A board at its start, apart from any engine.

use crate::engine::{Engine, EngineError, Load, Machine, MemoryLimit, Watch};
use crate::formats::Comments;
use crate::life::amount::counted;
use crate::life::{Edit, Pattern, Rect, Rule, Soup, TILE, World};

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
        engine.fill(self.soup, self.soup_area, watch)?;
        for edit in &self.edits {
            watch.check()?;
            engine.edit(edit)?;
        }
        Ok(engine)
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

    /// The memory that its cells take on the host.
    pub fn bytes(&self) -> u64 {
        self.edits.iter().map(|edit| edit.cells.bytes()).sum()
    }
}

pub(super) fn emptied_notice(cells: u64, rule: Rule) -> Option<String> {
    (cells > 0)
        .then(|| format!("{} in states that {rule} does not have became empty", counted(cells, "cell")))
}
