//! From what a user asks for to the board that it means.

use super::{Error, Source, scene};
use crate::engine::Power;
use crate::formats::PatternFile;
use crate::life::amount::counted;
use crate::life::{Cell, Edges, Edit, Grid, Paint, Pattern, Rect, Rule, Size, Soup, World};

/// A board as the command line and the New board form describe it. With neither a source nor
/// a soup it is the opening scene.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recipe {
    pub source: Option<Source>,
    pub size: Option<(Size, Edges)>,
    /// A rule, and the grid of its suffix.
    pub rule: Option<(Rule, Option<Grid>)>,
    pub soup: Option<Soup>,
}

/// The sizes that a recipe may leave open.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// The torus for a soup or the opening scene.
    pub size: Size,
    /// The empty cells on each side of a pattern that has no grid.
    pub margin: u64,
}

impl Room {
    /// The same on every machine and engine, so that results are too.
    pub const fn headless(margin: u64) -> Self {
        Self { size: Size::square(1024), margin }
    }

    /// What plays smoothly in the window.
    pub const fn for_window(power: Power) -> Self {
        let (side, margin) = match power {
            Power::Reference => (512, 256),
            Power::Software => (2048, 1024),
            Power::Integrated => (8192, 2048),
            Power::Discrete => (16_384, 4096),
        };
        Self { size: Size::square(side), margin }
    }
}

/// Everything needed to make a board, and to make it again on a reset.
#[derive(Clone, Debug)]
pub struct Plan {
    pub name: String,
    pub world: World,
    pub soup: Soup,
    /// What is painted over the soup, in order.
    pub edits: Vec<Edit>,
    pub generation: u128,
    pub comments: Vec<String>,
    pub notices: Vec<String>,
}

impl Plan {
    /// The live cells of a part of the board at the start, worked out without any engine.
    pub fn cells_in(&self, area: Rect) -> Pattern {
        self.edits.iter().fold(self.soup.pattern(area), |mut cells, edit| {
            let painted = edit.cells.within(area);
            if edit.paint != Paint::Flip {
                cells.stamp(&painted, (0, 0));
            }
            if edit.paint == Paint::Set { cells } else { cells.difference(&painted) }
        })
    }
}

impl Recipe {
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
        let sized = self.size.map(|(size, edges)| Grid::Bounded(size, edges));
        let suffix = self.rule.and_then(|(_, grid)| grid);
        if let Some((sized, suffix)) = sized.zip(suffix).filter(|(sized, suffix)| sized != suffix) {
            return Err(Error::Invalid(format!(
                "the size and edges say {rule}{sized}, but the rule says {rule}{suffix}; give one grid"
            )));
        }
        let grid = match sized.or(suffix).or(file.grid).unwrap_or(Grid::Unbounded) {
            Grid::Unbounded if is_scene || self.soup.is_some() => Grid::Bounded(room.size, Edges::Torus),
            grid => grid,
        };

        let mut notices = std::mem::take(&mut file.notices);
        let mut cells = match self.size {
            Some((size, _)) => fit(&mut file, size, grid, &mut notices)
                .map_err(|why| Error::Invalid(format!("{name}: {why}")))?,
            None => place(&mut file, &mut notices),
        };
        let area = match grid {
            Grid::Bounded(size, _) => size.centred(),
            Grid::Unbounded => room_around(&cells, room.margin, &mut notices)
                .map_err(|why| Error::Invalid(format!("{name}: {why}")))?,
        };
        cut_to(area, &mut cells, &mut notices);
        if is_scene {
            cells = scene::rose_garden(area);
        }
        Ok(Plan {
            name,
            world: World { rule, grid, area },
            soup: self.soup.unwrap_or(Soup::EMPTY),
            edits: vec![Edit { cells, paint: Paint::Set }],
            generation: file.generation,
            comments: file.comments,
            notices,
        })
    }
}

/// The file's cells where Golly loads them. A rule given later moves nothing, as in bgolly.
fn place(file: &mut PatternFile, notices: &mut Vec<String>) -> Pattern {
    let grid = file.grid.unwrap_or(Grid::Unbounded);
    if let Grid::Bounded(size, _) = grid {
        cut_to(Rect::new(0, 0, size.width as i64, size.height as i64), &mut file.cells, notices);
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

/// The dead-edged board that stands in for the unbounded plane.
fn room_around(cells: &Pattern, margin: u64, notices: &mut Vec<String>) -> Result<Rect, String> {
    let area = cells.bounds().unwrap_or(Rect::of_cell((0, 0))).grown(margin as i64);
    if !Size::square(Size::MAX_SIDE).holds(area.size()) {
        return Err(format!(
            "the pattern needs a {} board, past the limit of {} a side",
            area.size(),
            counted(Size::MAX_SIDE, "cell")
        ));
    }
    notices.push(format!("the pattern names no grid, so it lies on a {} board with dead edges", area.size()));
    Ok(area)
}

fn cut_to(area: Rect, cells: &mut Pattern, notices: &mut Vec<String>) {
    if cells.bounds().is_some_and(|bounds| !area.encloses(bounds)) {
        let before = cells.population();
        *cells = cells.within(area);
        notices.push(format!(
            "the {} grid cuts off {}",
            area.size(),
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
            source: Some(Source::read("test", text.as_bytes()).unwrap()),
            size: side.map(|side| (Size::square(side), Edges::Torus)),
            rule: rule.map(|rule| parse_rule(rule).unwrap()),
            soup: None,
        };
        let plan = recipe.plan(Room::headless(10)).map_err(|error| error.to_string())?;
        Ok((plan.world.rule_string(), plan.edits[0].cells.bounds().unwrap(), plan.notices.join("; ")))
    }

    #[test]
    fn options_and_files_combine_as_in_golly() {
        let plain = "x = 3, y = 1\n3o!";
        let on_torus = "x = 3, y = 1, rule = B3/S23:T8,8\n3o!";
        for (text, side, rule, wanted_rule, left, notice) in [
            (plain, None, None, "B3/S23", 0, "23 x 21 board with dead edges"),
            (plain, Some(8), None, "B3/S23:T8,8", -1, ""),
            (plain, None, Some("B36/S23:P9"), "B36/S23:P9,9", 0, ""),
            (on_torus, None, Some("B36/S23"), "B36/S23:T8,8", -1, ""),
            (on_torus, Some(3), None, "B3/S23:T3,3", -1, ""),
            ("3o!", Some(8), None, "B3/S23:T8,8", -1, ""),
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
        assert!(planned("o3000000000bo!", None, None).unwrap_err().contains("limit of 2,000,000,000 cells"));
    }
}
