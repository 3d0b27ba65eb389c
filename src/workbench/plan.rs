//! A board at its start, apart from any engine.

use super::Home;
use crate::engine::{Engine, EngineError, Load, Machine, MemoryLimit, Watch};
use crate::formats::{Comments, ReadError, Snapshot};
use crate::life::amount::counted;
use crate::life::{Edit, Paint, Pattern, Rect, Rule, Soup, TILE, World};

/// Everything needed to make a board, and to make it again on a reset.
#[derive(Clone, Debug)]
pub struct Plan {
    pub name: String,
    pub is_scene: bool,
    pub world: World,
    pub soup: Soup,
    /// What the soup fills.
    pub soup_area: Rect,
    /// These two are painted over the soup, in order.
    pub snapshot: Option<Snapshot>,
    pub edits: Vec<Edit>,
    pub generation: u128,
    pub comments: Comments,
    pub notices: Vec<String>,
    /// Why it will not evolve as its file means. These hold for as long as the board is open.
    pub warnings: Vec<String>,
    pub home: Option<Home>,
}

impl Plan {
    fn souped(&self) -> Option<Rect> {
        (self.soup.level > 0).then_some(self.soup_area)
    }

    /// A rectangle around all the cells that may be alive at the start.
    pub fn bounds(&self) -> Option<Rect> {
        let (drawn, packed) = (
            self.edits.iter().map(|edit| edit.cells.bounds()),
            self.snapshot.iter().map(|cells| cells.bounds),
        );
        drawn.chain(packed).flatten().chain(self.souped()).reduce(Rect::union)
    }

    /// Roughly the work in some generations of the board as it starts.
    pub fn load(&self, generations: f64) -> Load {
        let filled = self.souped().map_or(0.0, |area| area.size().cells() as f64);
        let drawn = self.edits.iter().map(|edit| (edit.cells.tile_count() as u64, edit.cells.population()));
        let (tiles, drawn) = (drawn.chain(self.snapshot.iter().map(|cells| (cells.tiles, cells.population))))
            .fold((0.0, 0.0), |sums, (tiles, cells)| (sums.0 + tiles as f64, sums.1 + cells as f64));
        Load {
            rule: self.world.rule,
            grid: self.world.grid,
            bounds: self.bounds(),
            population: filled * self.soup.density() + drawn,
            awake: filled + tiles * (TILE * TILE) as f64,
            generations,
        }
    }

    /// About how many tiles its cells take in all planes, at its start or once it has stepped.
    pub fn tiles(&self, generations: u64) -> u64 {
        let planes = self.world.rule.planes() as u64;
        let share = 1.0 - (1.0 - self.soup.density()).powi((TILE * TILE) as i32);
        let souped =
            self.souped().map_or(0.0, |area| area.size().cells() as f64 / (TILE * TILE) as f64 * share);
        let drawn: usize = self.edits.iter().map(|edit| edit.cells.tile_count()).sum();
        // A soup starts in one state, and soon has them all.
        let souped = (souped as u64).saturating_mul(if generations > 0 { planes } else { 1 });
        souped.max(drawn as u64).max(self.snapshot.as_ref().map_or(0, |cells| cells.tiles))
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
        self.each_packed_part(watch, |cells| engine.edit(&Edit { cells, paint: Paint::Set }))?;
        for edit in &self.edits {
            watch.check()?;
            engine.edit(edit)?;
        }
        Ok(engine)
    }

    fn each_packed_part(
        &self,
        watch: &Watch,
        mut take: impl FnMut(Pattern) -> Result<(), EngineError>,
    ) -> Result<(), EngineError> {
        let Some(snapshot) = &self.snapshot else { return Ok(()) };
        let named = |cause: ReadError| EngineError::Source(format!("{}: {cause}", self.name));
        snapshot.each_part(named, |cells, (done, total)| take(cells).and_then(|()| watch.pulse(done, total)))
    }

    /// The live cells of some parts of the board at the start, worked out without any engine.
    pub fn cells_in(&self, areas: &[Rect]) -> Result<Pattern, EngineError> {
        let mut all = Pattern::default();
        let souped = areas.iter().filter_map(|&area| self.souped()?.intersection(area));
        souped.for_each(|area| all.paint(&self.soup.pattern(area), Paint::Set));
        let mut paint = |cells: &Pattern, paint: Paint| {
            areas.iter().for_each(|&area| all.paint(&cells.within(area), paint))
        };
        self.each_packed_part(&Watch::default(), |cells| {
            paint(&cells, Paint::Set);
            Ok(())
        })?;
        self.edits.iter().for_each(|edit| paint(&edit.cells, edit.paint));
        Ok(all)
    }

    /// The memory that its cells take on the host.
    pub fn bytes(&self) -> u64 {
        self.edits
            .iter()
            .map(|edit| edit.cells.bytes())
            .chain(self.snapshot.iter().map(Snapshot::bytes))
            .sum()
    }
}

pub(super) fn emptied_notice(cells: u64, rule: Rule) -> Option<String> {
    (cells > 0)
        .then(|| format!("{} in states that {rule} does not have became empty", counted(cells, "cell")))
}
