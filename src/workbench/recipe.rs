//! From what a user asks for to the board that it means.

use super::plan::emptied_notice;
use super::{Error, Home, Plan, Source, scene};
use crate::engine::Power;
use crate::formats::PatternFile;
use crate::life::amount::counted;
use crate::life::{Cell, Edges, Edit, Grid, Paint, Pattern, Rect, Rule, Size, Soup, Symmetry, World};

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
    pub rule: Option<(Rule, Option<Grid>)>,
    pub soup: Option<Soup>,
    pub symmetry: Symmetry,
    /// What the user is to be told of how the options were read.
    pub notices: Vec<String>,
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

    /// The grid that the options ask for, if they do. `own` is the file's.
    fn chosen_grid(&self, rule: Rule, own: Grid) -> Result<Option<Grid>, Error> {
        let suffix = self.rule.and_then(|(_, grid)| grid);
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

    pub fn plan(mut self, room: Room) -> Result<Plan, Error> {
        let is_scene = self.is_scene();
        let (name, mut file, home) = match (self.source.take(), self.soup) {
            (Some(source), _) => (source.name, source.file, source.home),
            (None, Some(soup)) if soup.level == 0 => ("Empty board".to_owned(), PatternFile::default(), None),
            (None, Some(_)) => ("Soup".to_owned(), PatternFile::default(), None),
            (None, None) => ("Rose garden".to_owned(), PatternFile::default(), None),
        };
        let rule = self.rule.map(|(rule, _)| rule).or(file.rule).unwrap_or(Rule::LIFE);
        let own = file.grid.unwrap_or(Grid::Unbounded);
        let chosen = self.chosen_grid(rule, own)?;
        let grid = match chosen.unwrap_or(own) {
            Grid::Unbounded if self.patch.is_none() && (is_scene || self.soup.is_some()) => {
                Grid::Bounded(room.0, Edges::Torus)
            }
            grid => grid,
        };
        let soup_area = grid.room(self.patch.unwrap_or(room.0).centred());

        // A snapshot goes straight to the engine, unless some of its cells have to be moved or dropped.
        let is_moved = file
            .snapshot
            .as_ref()
            .and_then(|cells| cells.bounds)
            .is_some_and(|life| !grid.area().encloses(life));
        if is_moved
            || file.rule.is_some_and(|own| own.states() > rule.states())
            || self.symmetry != Symmetry::None
        {
            file.unpack().map_err(|cause| Error::Read { name: name.clone(), cause })?;
        }
        let mut cells = if chosen.is_none() && grid == own && !file.is_grid_loose {
            place(&mut file)
        } else {
            // Golly loads a file on its own grid, and a rule that is given later moves nothing.
            let is_placed = self.size.is_none() && !file.is_grid_loose;
            let corner = (is_placed || file.position.is_some() || file.declared.is_some())
                .then(|| file.corner_on(if is_placed { own } else { grid }));
            fit(&mut file, corner, grid).map_err(|why| Error::Invalid(format!("{name}: {why}")))?
        };
        let mut notices = [self.notices, file.notices].concat();
        if let Some(notice) = emptied_notice(cells.keep_to_states(rule.states()), rule) {
            notices.push(notice);
            file.unread.push("the states that the new rule lacks");
        }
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
            home: home.map(|home| Home {
                unread: file.unread,
                has_comments: !file.comments.is_empty(),
                ..home
            }),
            comments: file.comments,
            notices,
            warnings: file.warnings,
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

/// The file's cells on its own grid, where Golly loads them. A file may say that some lie beyond it.
fn place(file: &mut PatternFile) -> Pattern {
    let grid = file.grid.unwrap_or(Grid::Unbounded);
    let (area, corner, before) = (grid.area(), file.corner_on(grid), file.cells.population());
    let cut_to = |area: Rect, cells: Pattern| match cells.bounds() {
        Some(bounds) if !area.encloses(bounds) => cells.within(area),
        _ => cells,
    };
    let mut cells = std::mem::take(&mut file.cells);
    if file.declared.is_some() {
        cells = cut_to(area.shifted((-area.left, -area.top)), cells);
    }
    let cells = cut_to(area, cells.shifted(corner));
    let lost = before - cells.population();
    if lost > 0 {
        file.notices.push(format!(
            "the file's own {} grid cuts off {}",
            grid.size_text(),
            counted(lost, "live cell")
        ));
        file.unread.push("the cells beyond its grid");
    }
    cells
}

/// The file's cells on another grid, with none lost. They are centred unless they fit from `corner`.
fn fit(file: &mut PatternFile, corner: Option<Cell>, grid: Grid) -> Result<Pattern, String> {
    let Some(bounds) = file.cells.bounds() else {
        return Ok(Pattern::default());
    };
    let (area, size) = (grid.area(), bounds.size());
    if !area.size().holds(size) {
        return Err(format!("the pattern is {size}, past the limit of a {} board", grid.size_text()));
    }
    let corner = match corner {
        Some(corner) if area.encloses(bounds.shifted(corner)) => corner,
        _ => {
            if file.position.is_some() || corner.is_some_and(|corner| corner != file.corner_on(grid)) {
                file.notices.push("the pattern's own position is off this board, so it was centred".into());
            }
            let (x, y) = corner.unwrap_or((0, 0));
            let (sides, centred) = (grid.sides(), size.centred());
            (
                if sides.width == 0 { x } else { centred.left - bounds.left },
                if sides.height == 0 { y } else { centred.top - bounds.top },
            )
        }
    };
    Ok(std::mem::take(&mut file.cells).shifted(corner))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::parse_rule;

    /// The rule, the bounds and the notices of a file under some options.
    fn planned(text: &str, side: Option<u64>, rule: Option<&str>) -> Result<(String, Rect, String), String> {
        let recipe = Recipe {
            source: Some(Source::read("test", text.as_bytes(), None).unwrap()),
            size: side.map(Size::square),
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
            Recipe { soup: Soup::new(0.1, 1), ..Recipe::of(source) }.plan(Room::HEADLESS)
        };
        assert_eq!(under_soup("1000o!").unwrap().edits[0].cells.population(), 1000);
        assert!(under_soup("1025o!").unwrap_err().to_string().contains("limit of a 1,024 x 1,024 board"));
    }
}
