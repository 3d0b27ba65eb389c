//! From what a user asks for to the board that it means.
//!
//! The options outrank the file. A file is placed on its own grid where Golly places it, and on any other
//! so that no cell is lost. Whatever is dropped on the way gets a notice, and is noted with the file, so
//! that a save over it can ask.

use super::{About, Plan, scene};
use crate::base::counted;
use crate::document::files::Omission;
use crate::document::{Error, Notice, Source};
use crate::engine::DeviceClass;
use crate::formats::{MOST_TILES, Origin, PatternFile, Provenance, Seal, Stamp};
use crate::life::{
    Cell, Cells, Edges, Form, Grid, Pattern, Point, Rect, Resolved, Rule, Size, Soup, Symmetry, Transform,
    World,
};
use dashu_int::UBig;
use std::sync::Arc;

/// A board as the command line and the New board form describe it. With neither a source nor
/// a soup it is the opening scene.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recipe {
    pub source: Option<Source>,
    pub size: Option<Size>,
    /// For that size. Without them it has those of the rule's grid or the file's, or else is a torus.
    pub edges: Option<Edges>,
    /// Asks for an unbounded grid, with a soup or the scene of this size on it.
    pub patch: Option<Size>,
    /// A rule, and the grid of its suffix.
    pub rule: Option<Resolved>,
    pub soup: Option<Soup>,
    pub symmetry: Symmetry,
    /// What a scene of the library says of itself.
    pub caption: Option<&'static str>,
}

/// How far placing a file's cells has moved them, and what it has cost.
#[derive(Default)]
struct Remarks {
    shift: Point,
    notices: Vec<Notice>,
    omissions: Vec<Omission>,
}

impl Remarks {
    fn note_emptied(&mut self, cells: impl Into<UBig>, rule: &Rule) {
        if let Some(notice) = Notice::of_emptied(cells, rule) {
            self.notices.push(notice);
            self.omissions.retain(|&other| other != Omission::States);
            self.omissions.push(Omission::States);
        }
    }
}

impl Recipe {
    /// The size of a soup or the opening scene without a window, if the recipe leaves it open. It is
    /// the same on every machine and engine, so that results are too.
    const USUAL_SIZE: Size = Size::square(1024);

    /// A file as it is.
    pub fn of(source: Source) -> Self {
        Self { source: Some(source), ..Self::default() }
    }

    /// The board that an origin stands for.
    pub fn of_origin(Origin { rule, grid, size, soup, symmetry }: Origin) -> Self {
        let patch = (!grid.is_bounded()).then_some(size);
        Self { rule: Some(Resolved::new(rule, Some(grid))), patch, soup, symmetry, ..Self::default() }
    }

    pub fn is_scene(&self) -> bool {
        self.source.is_none() && self.soup.is_none()
    }

    /// The grid that the options ask for, if they do. `own` is the file's.
    fn chosen_grid(&self, rule: &Rule, own: Grid) -> Result<Option<Grid>, Error> {
        let suffix = self.rule.as_ref().and_then(|found| found.grid);
        let sized = match (self.size, self.patch) {
            (Some(size), _) => {
                let named = [suffix.unwrap_or(Grid::Unbounded), own]
                    .into_iter()
                    .find(|&grid| grid != Grid::Unbounded);
                let edges = self.edges.or(named.map(Grid::edges)).unwrap_or(Edges::Torus).resized(size);
                let unsquare = || {
                    Error::Invalid(format!("a sphere cannot be {size}; give a square size, or other edges"))
                };
                Some(Grid::Bounded(size, edges.ok_or_else(unsquare)?))
            }
            (None, Some(_)) => Some(suffix.filter(|grid| !grid.is_bounded()).unwrap_or(Grid::Unbounded)),
            (None, None) => None,
        };
        match sized.zip(suffix) {
            Some((sized, suffix)) if sized != suffix => Err(Error::Invalid(format!(
                "the size and edges say {rule}{sized}, but the rule says {rule}{suffix}; give one grid"
            ))),
            _ => Ok(sized.or(suffix)),
        }
    }

    pub fn plan(self) -> Result<Plan, Error> {
        self.plan_at(Self::USUAL_SIZE)
    }

    /// The same with a size, where that is left open, that plays smoothly on such a machine.
    pub fn plan_for_play(self, class: DeviceClass) -> Result<Plan, Error> {
        self.plan_at(Size::square(match class {
            DeviceClass::Reference => 512,
            DeviceClass::Software => 2048,
            DeviceClass::Integrated => 8192,
            DeviceClass::Discrete => 16_384,
        }))
    }

    fn plan_at(mut self, usual: Size) -> Result<Plan, Error> {
        let is_scene = self.is_scene();
        let soup = self.soup.filter(|soup| soup.level > 0);
        let is_from_nothing = self.source.is_none();
        let Source { name, mut file, own_file } = self.take_source();
        let rule =
            self.rule.as_ref().map(|found| found.rule.clone()).or(file.rule.clone()).unwrap_or(Rule::LIFE);
        let own = file.grid.unwrap_or(Grid::Unbounded);
        let chosen = self.chosen_grid(&rule, own)?;
        let grid = match chosen.unwrap_or(own) {
            Grid::Unbounded if self.patch.is_none() && (is_scene || self.soup.is_some()) => {
                Grid::Bounded(usual, Edges::Torus)
            }
            grid => grid,
        };
        if let Some(why) = rule.objection_to(grid) {
            return Err(Error::Invalid(format!("{rule} cannot run on {}: {why}", grid.in_words())));
        }
        let world = World { is_odd: &file.generation % 2u8 == 1, ..World::new(rule, grid) };

        let mut remarks = Remarks::default();
        remarks.notices.extend(self.rule.as_ref().and_then(|found| found.alias.clone()).map(Notice::Alias));
        remarks.notices.extend(file.notices.drain(..).map(Notice::File));
        remarks.omissions.extend(file.unread.drain(..).map(Omission::Unread));
        let filled = grid.room(self.patch.unwrap_or(usual).centred());
        let corner = file.corner_of_labels();
        let cells = match is_scene {
            true => scene::rose_garden(filled).into(),
            false => self
                .placed(&mut file, &world, chosen.is_some(), &mut remarks)
                .map_err(|why| Error::Invalid(format!("{name}: {why}")))?,
        };
        let filling = soup.map(|soup| soup_under(&world.rule, self.symmetry, soup, filled)).transpose()?;

        let is_as_written = soup.is_none() && grid == own && file.rule.as_ref() == Some(&world.rule);
        let has_comments = !file.comments.is_empty();
        let own_file = own_file.map(|own_file| own_file.with_omissions(remarks.omissions, has_comments));
        let (provenance, seal) = match is_from_nothing {
            true => (Provenance::Made(self.origin_in(&world, filled)), None),
            false => claimed_provenance(&file, &world),
        };
        let PatternFile { comments, warnings, .. } = file;
        let comments =
            comments.placed_at(Point { x: corner.x + remarks.shift.x, y: corner.y + remarks.shift.y });
        let caption = self.caption;
        let about = About { name, is_scene, caption, provenance, soup, comments, warnings, file: own_file };
        Ok(Plan {
            about: Arc::new(about),
            world,
            layers: filling.into_iter().chain([cells]).collect(),
            generation: file.generation,
            notices: remarks.notices,
            run: file.run.filter(|_| is_as_written),
            seal,
        })
    }

    /// Its file, or else one with nothing in it but a name.
    fn take_source(&mut self) -> Source {
        let name = match self.soup {
            None => "Rose garden",
            Some(soup) if soup.level > 0 => "Soup",
            Some(_) => "Empty board",
        };
        self.source.take().unwrap_or_else(|| Source {
            name: name.into(),
            file: PatternFile::default(),
            own_file: None,
        })
    }

    fn origin_in(&self, world: &World, filled: Rect) -> Origin {
        let Self { soup, symmetry, .. } = *self;
        Origin { rule: world.rule.clone(), grid: world.grid, size: filled.size(), soup, symmetry }
    }

    /// A file's cells where they go in a world, whose grid may have been chosen by the options.
    fn placed(
        &self,
        file: &mut PatternFile,
        world: &World,
        is_chosen: bool,
        remarks: &mut Remarks,
    ) -> Result<Cells, String> {
        let own = file.grid.unwrap_or(Grid::Unbounded);
        let cells = std::mem::take(&mut file.cells);
        let restating = file.restating_for(&world.rule);
        if file.rule.as_ref().is_some_and(|own| own.marks().is_some()) && !restating.changes_nothing() {
            remarks.omissions.push(Omission::States);
        }
        // A stream or a tree goes straight to the engine, unless some of its cells have to be moved or dropped.
        if matches!(cells.form, Form::Stream(_))
            && restating.changes_nothing()
            && cells.extent().bounds.is_none_or(|life| world.grid.region().encloses(&life))
        {
            return Ok(cells);
        }
        if let Some(mut tree) = whole_tree(&cells, file, world.grid) {
            remarks.note_emptied(tree.restate(&restating).map_err(|cause| cause.0)?, &world.rule);
            remarks.shift = file.corner_on(own);
            return Ok(tree);
        }
        // What lies too far out for any grid is brought near, to be centred like anything else that overhangs.
        let far = cells.as_tree().and(cells.extent().bounds).filter(|life| is_chosen && !life.is_near());
        let origin = far.map(|life| life.corner().shifted((-(1 << 60), -(1 << 60)))).unwrap_or_default();
        let tiles = cells.into_tiles(&origin, MOST_TILES).map_err(|cause| cause.0)?;
        let corner_on =
            |grid| file.corner_on(grid).seen_from(&Point::ORIGIN).ok_or("its position is too far out");
        let mut tiles = if !is_chosen && world.grid == own && !file.is_grid_loose {
            place(tiles, corner_on(own)?, file, remarks)
        } else {
            // Golly loads a file on its own grid, and a rule that is given later moves nothing.
            let is_placed = self.size.is_none() && !file.is_grid_loose;
            let has_corner = is_placed || file.position.is_some() || file.declared.is_some();
            let corner =
                has_corner.then(|| corner_on(if is_placed { own } else { world.grid })).transpose()?;
            let (shift, is_centred) = fit(&tiles, corner, world.grid)?;
            remarks.shift = shift.into();
            if is_centred
                && (file.position.is_some()
                    || corner.is_some_and(|corner| Ok(corner) != corner_on(world.grid)))
            {
                remarks.notices.push(Notice::Centred);
            }
            tiles.shifted(shift)
        };
        remarks.shift = Point { x: &remarks.shift.x - origin.x, y: &remarks.shift.y - origin.y };
        remarks.note_emptied(tiles.restate(&restating), &world.rule);
        Ok(tiles.into())
    }
}

/// What a file says of its origin, unless the options or the format have made another board of it.
fn claimed_provenance(file: &PatternFile, world: &World) -> (Provenance, Option<Seal>) {
    match &file.stamp {
        Some(Stamp::Made { origin, generation, seal })
            if (&origin.rule, origin.grid, generation) == (&world.rule, world.grid, &file.generation) =>
        {
            (Provenance::Made(*origin.clone()), Some(*seal))
        }
        Some(Stamp::Edited) => (Provenance::Edited, None),
        _ => (Provenance::Unknown, None),
    }
}

/// A file's cells in their place, if they are a tree that lies on its own grid and on this one.
fn whole_tree(cells: &Cells, file: &PatternFile, grid: Grid) -> Option<Cells> {
    cells.as_tree().filter(|_| !file.is_grid_loose)?;
    let own = file.grid.unwrap_or(Grid::Unbounded);
    let tree = Transform::between(&Point::ORIGIN, &file.corner_on(own)).cells(cells.clone()).ok()?;
    tree.extent()
        .bounds
        .is_none_or(|life| [own, grid].iter().all(|grid| grid.region().encloses(&life)))
        .then_some(tree)
}

/// A soup in an area. Under a rule file it has all states, since none of them need mean alive. Only one
/// of two states and no symmetry can stay a recipe.
pub fn soup_under(rule: &Rule, symmetry: Symmetry, soup: Soup, area: Rect) -> Result<Cells, Error> {
    let states = rule.file().map_or(2, |file| file.states());
    match (symmetry, states) {
        (Symmetry::None, 2) => Ok(Cells::soup(soup, area)),
        _ if area.size().cells() <= Symmetry::MOST_CELLS => Ok(symmetry.soup(soup, area, states).into()),
        _ => Err(Error::Invalid(format!(
            "a soup with a symmetry, or with a rule file's states, has a limit of {}",
            counted(Symmetry::MOST_CELLS, "cell")
        ))),
    }
}

/// A file's cells on its own grid, where Golly loads them. A file may say that some lie beyond it.
fn place(mut cells: Pattern, corner: Cell, file: &PatternFile, remarks: &mut Remarks) -> Pattern {
    let grid = file.grid.unwrap_or(Grid::Unbounded);
    let area = grid.area();
    let before = cells.population();
    let cut_to = |area: Rect, cells: Pattern| match cells.bounds() {
        Some(bounds) if !area.encloses(bounds) => cells.within(area),
        _ => cells,
    };
    if file.declared.is_some() {
        cells = cut_to(area.shifted((-area.left, -area.top)), cells);
    }
    let cells = cut_to(area, cells.shifted(corner));
    remarks.shift = corner.into();
    let lost = before - cells.population();
    if lost > 0 {
        remarks.notices.push(Notice::CutByGrid { grid, cells: lost });
        remarks.omissions.push(Omission::BeyondGrid);
    }
    cells
}

/// The shift that puts cells on a grid with none lost, and whether they had to be centred since they do not fit from `corner`.
fn fit(cells: &Pattern, corner: Option<Cell>, grid: Grid) -> Result<(Cell, bool), String> {
    let Some(bounds) = cells.bounds() else { return Ok((corner.unwrap_or_default(), false)) };
    let area = grid.area();
    let size = bounds.size();
    if !area.size().holds(size) {
        return Err(format!("the pattern is {size}, past the limit of a {} board", grid.size_text()));
    }
    if let Some(corner) = corner.filter(|&corner| area.encloses(bounds.shifted(corner))) {
        return Ok((corner, false));
    }
    let (x, y) = corner.unwrap_or((0, 0));
    let sides = grid.sides();
    let centred = size.centred();
    let x = if sides.width == 0 { x } else { centred.left - bounds.left };
    let y = if sides.height == 0 { y } else { centred.top - bounds.top };
    Ok(((x, y), true))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::tests::{big, texts};

    /// The rule, the bounds and the notices of a file under some options.
    fn planned(text: &str, side: Option<u64>, rule: Option<&str>) -> Result<(String, Rect, String), String> {
        let recipe = Recipe {
            source: Some(Source::read("test", text.as_bytes(), None).unwrap()),
            size: side.map(Size::square),
            rule: rule.map(|rule| Rule::resolve(rule).unwrap()),
            ..Recipe::default()
        };
        let plan = recipe.plan().map_err(|error| error.to_string())?;
        Ok((
            plan.world.rule_string(),
            plan.bounds().unwrap().to_rect().unwrap(),
            texts(&plan.notices).join("; "),
        ))
    }

    #[test]
    fn options_and_files_combine_as_in_golly() {
        let plain = "x = 3, y = 1\n3o!";
        let on_torus = "x = 3, y = 1, rule = B3/S23:T8,8\n3o!";
        for (text, side, rule, wanted_rule, left, notice) in [
            (plain, None, None, "B3/S23", 0, ""),
            ("x = 3, y = 1, rule = B3/S23:T0,7\n3o!", None, None, "B3/S23:T0,7", -1, ""),
            (
                "#CXRLE Pos=5,0\nx=3,y=2,rule=B3/S23:P0,1\n3o$o!",
                None,
                None,
                "B3/S23:P0,1",
                5,
                "unbounded x 1 grid cuts off 1",
            ),
            (plain, Some(8), None, "B3/S23:T8,8", -1, ""),
            (plain, None, Some("B36/S23:P9"), "B36/S23:P9,9", 0, ""),
            (on_torus, None, Some("B36/S23"), "B36/S23:T8,8", -1, ""),
            (on_torus, Some(3), None, "B3/S23:T3,3", -1, ""),
            (plain, None, Some("Life:T4"), "B3/S23:T4,4", -1, "was centred"),
            (plain, None, Some("Life:T3,0"), "B3/S23:T3,0", -1, "was centred"),
            ("x = 3, y = 1, rule = B3/S23:P8,8\n3o!", Some(9), None, "B3/S23:P9,9", -1, ""),
            ("x = 3, y = 1, rule = B3/S23:K8*+1,8\n3o!", Some(9), None, "B3/S23:K9*,9", -1, ""),
            ("x = 3, y = 1, rule = B3/S23:T20+11,20\n3o!", Some(9), None, "B3/S23:T9+2,9", -1, ""),
            ("[[1,1,1]]", Some(9), None, "B3/S23:P9,9", -1, ""),
            ("!Rule: B3/S23:T4\nOOO", None, None, "B3/S23:T4,4", -1, ""),
            ("3o!", Some(8), None, "B3/S23:T8,8", -1, ""),
            (
                "[M2]\n#R /2/3\n1 0 0 1 1\n1 0 0 1 2\n2 1 2 0 0\n#R Life",
                None,
                None,
                "B3/S23",
                -2,
                "1 cell in states",
            ),
            ("#CXRLE Pos=-4,0\n3o!", Some(8), None, "B3/S23:T8,8", -4, ""),
            ("#CXRLE Pos=90,0\n3o!", Some(8), None, "B3/S23:T8,8", -1, "was centred"),
            (
                "#CXRLE Pos=1,0\nx=5,y=1,rule=B3/S23:T8\n5o!",
                None,
                None,
                "B3/S23:T8,8",
                1,
                "cuts off 2 live cells",
            ),
        ] {
            let (rule, bounds, notices) = planned(text, side, rule).unwrap();
            assert_eq!((rule.as_str(), bounds), (wanted_rule, Rect::new(left, 0, 3, 1)), "{text}");
            assert!(notices.contains(notice) && notices.is_empty() == notice.is_empty(), "{text}: {notices}");
        }
    }

    #[test]
    fn what_cannot_be_met_is_refused() {
        assert!(
            planned("3o!", Some(2), None).unwrap_err().contains("3 x 1, past the limit of a 2 x 2 board")
        );
        assert!(planned("3o!", Some(8), Some("B3/S23:P9")).unwrap_err().contains("give one grid"));
        assert!(planned("3o!", None, Some("Life:T2")).unwrap_err().contains("limit of a 2 x 2 board"));
        assert!(
            planned("3o!", None, Some("Life:P2,0")).unwrap_err().contains("limit of a 2 x unbounded board")
        );
    }

    #[test]
    fn a_soup_cuts_no_cell_off_a_pattern() {
        let under_soup = |text: &str| {
            let source = Source::read("test", text.as_bytes(), None).unwrap();
            Recipe { soup: Soup::new(0.1, 1), ..Recipe::of(source) }.plan()
        };
        assert_eq!(under_soup("1000o!").unwrap().layers[1].extent().population, big(1000));
        assert!(under_soup("1025o!").unwrap_err().to_string().contains("limit of a 1,024 x 1,024 board"));
    }
}
