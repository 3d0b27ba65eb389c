//! From what a user asks for to the board that it means.

use super::plan::emptied_notice;
use super::{Error, Plan, Source, scene};
use crate::engine::Power;
use crate::formats::PatternFile;
use crate::life::amount::counted;
use crate::life::{Cell, Edges, Edit, Grid, Paint, Pattern, Rect, Rule, Size, Soup, Symmetry, World};

/// A board as the command line and the New board form describe it. With neither a source nor
/// a soup it is the opening scene.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recipe {
    pub source: Option<Source>,
    pub size: Option<(Size, Edges)>,
    /// Asks for an unbounded grid, with a soup or the scene of this size on it.
    pub patch: Option<Size>,
    /// A rule, and the grid of its suffix.
    pub rule: Option<(Rule, Option<Grid>)>,
    pub soup: Option<Soup>,
    pub symmetry: Symmetry,
}

/// The size of a soup or the opening scene, if a recipe leaves it open.
#[derive(Clone, Copy, Debug)]
pub struct Room(Size);

impl Room {
    /// The same on every machine and engine, so that results are too.
    pub const HEADLESS: Self = Self(Size::square(1024));

    /// What plays smoothly in the window.
    pub const fn for_window(power: Power) -> Self {
        Self(Size::square(match power {
            Power::Reference => 512,
            Power::Software => 2048,
            Power::Integrated => 8192,
            Power::Discrete => 16_384,
        }))
    }
}

impl Recipe {
    /// A file as it is.
    pub fn of(source: Source) -> Self {
        Self { source: Some(source), ..Self::default() }
    }
    pub fn is_scene(&self) -> bool {
        self.source.is_none() && self.soup.is_none()
    }

    pub fn plan(self, room: Room) -> Result<Plan, Error> {
        let is_scene = self.is_scene();
        let (name, mut file) = match (self.source, self.soup) {
            (Some(source), _) => (source.name, source.file),
            (None, Some(soup)) if soup.level == 0 => ("Empty board".to_owned(), PatternFile::default()),
            (None, Some(_)) => ("Soup".to_owned(), PatternFile::default()),
            (None, None) => ("Rose garden".to_owned(), PatternFile::default()),
        };
        let rule = self.rule.map(|(rule, _)| rule).or(file.rule).unwrap_or(Rule::LIFE);
        let suffix = self.rule.and_then(|(_, grid)| grid);
        let unbounded =
            self.patch.map(|_| suffix.filter(|grid| !grid.is_bounded()).unwrap_or(Grid::Unbounded));
        let sized = self.size.map(|(size, edges)| Grid::Bounded(size, edges)).or(unbounded);
        if let Some((sized, suffix)) = sized.zip(suffix).filter(|(sized, suffix)| sized != suffix) {
            return Err(Error::Invalid(format!(
                "the size and edges say {rule}{sized}, but the rule says {rule}{suffix}; give one grid"
            )));
        }
        let grid = match sized.or(suffix).or(file.grid).unwrap_or(Grid::Unbounded) {
            Grid::Unbounded if sized.is_none() && (is_scene || self.soup.is_some()) => {
                Grid::Bounded(room.0, Edges::Torus)
            }
            grid => grid,
        };
        let soup_area = grid.room(self.patch.unwrap_or(room.0).centred());

        let mut notices = std::mem::take(&mut file.notices);
        // A snapshot goes straight to the engine, unless some of its cells have to be moved or dropped.
        let is_cut = file
            .snapshot
            .as_ref()
            .and_then(|cells| cells.bounds)
            .is_some_and(|life| !grid.area().encloses(life));
        if is_cut
            || file.rule.is_some_and(|own| own.states() > rule.states())
            || self.symmetry != Symmetry::None
        {
            file.unpack().map_err(|cause| Error::Read { name: name.clone(), cause })?;
        }
        let mut cells = match self.size {
            Some((size, _)) => fit(&mut file, size, grid, &mut notices)
                .map_err(|why| Error::Invalid(format!("{name}: {why}")))?,
            None => place(&mut file, &mut notices),
        };
        cut_to(grid.area(), grid, &mut cells, &mut notices);
        notices.extend(emptied_notice(cells.keep_to_states(rule.states()), rule));
        if is_scene {
            cells = scene::rose_garden(soup_area);
        }
        let (mut soup, mut edits) =
            (self.soup.unwrap_or(Soup::EMPTY), vec![Edit { cells, paint: Paint::Set }]);
        if self.symmetry != Symmetry::None && soup.level > 0 {
            edits.insert(
                0,
                symmetric_soup(self.symmetry, std::mem::replace(&mut soup, Soup::EMPTY), soup_area)?,
            );
        }
        Ok(Plan {
            name,
            is_scene,
            world: World { is_odd: file.generation % 2 == 1, ..World::new(rule, grid) },
            soup,
            soup_area,
            snapshot: file.snapshot,
            edits,
            generation: file.generation,
            comments: file.comments,
            notices,
        })
    }
}

pub(super) fn symmetric_soup(symmetry: Symmetry, soup: Soup, area: Rect) -> Result<Edit, Error> {
    if area.size().cells() > Symmetry::MOST_CELLS {
        return Err(Error::Invalid(format!(
            "a symmetric soup has a limit of {}",
            counted(Symmetry::MOST_CELLS, "cell")
        )));
    }
    Ok(Edit { cells: symmetry.soup(soup, area), paint: Paint::Set })
}

/// The file's cells where Golly loads them. A rule given later moves nothing, as in bgolly.
fn place(file: &mut PatternFile, notices: &mut Vec<String>) -> Pattern {
    let grid = file.grid.unwrap_or(Grid::Unbounded);
    let area = grid.area();
    if file.declared.is_some() {
        cut_to(area.shifted((-area.left, -area.top)), grid, &mut file.cells, notices);
    }
    std::mem::take(&mut file.cells).shifted(file.corner_on(grid))
}

/// The file's cells on a board of a size that the user chose, with none lost.
fn fit(file: &mut PatternFile, size: Size, grid: Grid, notices: &mut Vec<String>) -> Result<Pattern, String> {
    let Some(bounds) = file.cells.bounds() else {
        return Ok(Pattern::default());
    };
    if !size.holds(bounds.size()) {
        return Err(format!("the pattern is {}, past the limit of a {size} board", bounds.size()));
    }
    let centred = bounds.size().centred();
    let centred: Cell = (centred.left - bounds.left, centred.top - bounds.top);
    let as_in_golly = (file.position.is_some() || file.declared.is_some()).then(|| file.corner_on(grid));
    let corner = as_in_golly.filter(|&corner| size.centred().encloses(bounds.shifted(corner)));
    if corner.is_none() && file.position.is_some() {
        notices.push("the pattern's own position is off this board, so it was centred".into());
    }
    Ok(std::mem::take(&mut file.cells).shifted(corner.unwrap_or(centred)))
}

fn cut_to(area: Rect, grid: Grid, cells: &mut Pattern, notices: &mut Vec<String>) {
    if cells.bounds().is_some_and(|bounds| !area.encloses(bounds)) {
        let before = cells.population();
        *cells = cells.within(area);
        notices.push(format!(
            "the {} grid cuts off {}",
            grid.size_text(),
            counted(before - cells.population(), "live cell")
        ));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::parse_rule;

    /// The rule, the bounds and the notices of a file under some options.
    fn planned(text: &str, side: Option<u64>, rule: Option<&str>) -> Result<(String, Rect, String), String> {
        let recipe = Recipe {
            source: Some(Source::read("test", text.as_bytes(), None).unwrap()),
            size: side.map(|side| (Size::square(side), Edges::Torus)),
            rule: rule.map(|rule| parse_rule(rule).unwrap()),
            ..Recipe::default()
        };
        let plan = recipe.plan(Room::HEADLESS).map_err(|error| error.to_string())?;
        Ok((plan.world.rule_string(), plan.edits[0].cells.bounds().unwrap(), plan.notices.join("; ")))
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
        assert!(planned("3o!", Some(8), Some("B3/S23:P8")).unwrap_err().contains("give one grid"));
    }
}
