//! The patterns of `assets/library.txt`, and some scenes.
//!
//! Each pattern comes with a claim, such as its period, and a test proves every one.

use super::{rule_scenes as rules, tree_scenes as trees};
use crate::base::{counted, shortened};
use crate::document::{Picked, Recipe, Source};
use crate::formats::MOST_TILES;
use crate::life::{ORIENTATIONS, Pattern, Placement, Point, Resolved, Rule, Size, Soup, Symmetry};
use std::sync::LazyLock;

/// One pattern a paragraph. Its three comments are its kind, its description, and its claim.
const TEXT: &str = include_str!("../../assets/library.txt");

pub struct Entry {
    pub source: Source,
    pub cells: Pattern,
    pub kind: String,
    pub about: String,
    /// What the tests prove of it.
    pub claim: String,
}

impl Entry {
    pub fn rule(&self) -> Rule {
        self.source.file.rule.clone().unwrap_or(Rule::LIFE)
    }

    /// Whether each word of a search is somewhere in its text.
    pub fn matches(&self, search: &str) -> bool {
        let text =
            format!("{} {} {} {} {}", self.source.name, self.kind, self.about, self.claim, self.rule())
                .to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}

pub fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let entry = |paragraph: &str| {
            let file = Source::read("library", paragraph.as_bytes(), None).ok()?.file;
            let [kind, about, claim] =
                file.comments.remarks().map(str::to_owned).collect::<Vec<_>>().try_into().ok()?;
            Some(Entry {
                cells: file.cells.clone().into_tiles(&Point::ORIGIN, MOST_TILES).ok()?,
                source: Source { name: file.comments.name()?.to_owned(), file, own_file: None },
                kind,
                about,
                claim,
            })
        };
        TEXT.replace('\r', "").split("\n\n").filter_map(entry).collect()
    });
    &ENTRIES
}

/// What an object is, with its name if the library has it in any phase and orientation.
pub fn describe(Picked { object, identity, rule, .. }: &Picked) -> String {
    let is_object = |entry: &&Entry| {
        let mut phases =
            object.phases().iter().filter(|phase| phase.population() == entry.cells.population());
        let shape = entry.cells.clone().at_origin();
        let turned = |phase: &Pattern, (across, down)| {
            phase.clone().placed(Placement { across, down, shift: (0, 0) }).at_origin()
        };
        phases.any(|phase| ORIENTATIONS.into_iter().any(|axes| turned(phase, axes) == shape))
    };
    let name = entries().iter().filter(|entry| entry.rule() == *rule).find(is_object);
    let name = name
        .map(|entry| entry.source.name.clone())
        .or(identity.apgcode.as_ref().map(|code| shortened(code, 40)));
    let kind = match (&object.cycle, identity.speed()) {
        (None, _) => format!("{}, which do not come back", counted(object.cells.population(), "cell")),
        (Some(cycle), Some(speed)) => {
            format!("{speed} spaceship, period {}", identity.period().unwrap_or(cycle.period))
        }
        (Some(cycle), None) => match identity.period().unwrap_or(cycle.period) {
            1 => "still life".to_owned(),
            period => format!("oscillator, period {period}"),
        },
    };
    name.map_or(kind.clone(), |name| format!("{name}: {kind}"))
}

pub struct Scene {
    pub name: &'static str,
    pub about: &'static str,
    recipe: fn() -> Recipe,
}

impl Scene {
    /// Its recipe, by which the board knows that it is a scene.
    pub fn open(&self) -> Recipe {
        Recipe { caption: Some(self.about), ..(self.recipe)() }
    }
}

fn soup(rule: &str, density: f64, symmetry: Symmetry) -> Recipe {
    Recipe {
        rule: Rule::resolve(rule).ok().map(Resolved::without_alias),
        soup: Soup::new(density, 1),
        symmetry,
        ..Recipe::default()
    }
}

pub const SCENES: [Scene; 8] = [
    Scene { name: "Rose garden", about: "The opening scene", recipe: Recipe::default },
    Scene {
        name: "Four billion cells",
        about: "A soup of 65,536 a side, in 1.1 GiB",
        recipe: || soup("Life:T65536", 0.35, Symmetry::None),
    },
    Scene {
        name: "One glider",
        about: "Alone on that board: Shift+F loses it, and F finds it",
        recipe: || Recipe {
            source: Source::read("One glider", &b"#CXRLE Pos=21000,-13000\nbo$2bo$3o!"[..], None).ok(),
            size: Some(Size::square(65_536)),
            ..Recipe::default()
        },
    },
    Scene {
        name: "Kaleidoscope",
        about: "Day & Night with the symmetry of a square",
        recipe: || soup("Day & Night:T2048", 0.5, Symmetry::Kaleidoscope),
    },
    Scene {
        name: "Star Wars",
        about: "Sixteen million cells on a Klein bottle",
        recipe: || soup("Star Wars:K4096", 0.3, Symmetry::None),
    },
    Scene {
        name: "Triangle of pulsars",
        about: "Over 10^116 of them, 2^200 cells wide. Zoom in where it is lit",
        recipe: trees::pulsars,
    },
    Scene {
        name: "A long line",
        about: "A million cells that draw a fractal. Press U and Enter",
        recipe: trees::line,
    },
    Scene {
        name: "A billion guns",
        about: "Side by side. Go to generation 10^100 with Ctrl+G",
        recipe: trees::guns,
    },
];

pub const RULE_SCENES: [Scene; 9] = [
    Scene {
        name: "An acorn's trail",
        about: "LifeHistory keeps every cell that has lived",
        recipe: rules::trail,
    },
    Scene {
        name: "Bosco's bugs",
        about: "Larger than Life: each cell counts 121",
        recipe: || soup("Bosco:T512", 0.5, Symmetry::None),
    },
    Scene { name: "Rule 30", about: "Each row is made from the one above it", recipe: rules::triangle },
    Scene { name: "WireWorld gate", about: "Two clocks feed an exclusive or", recipe: rules::gate },
    Scene { name: "Langton's ant", about: "It builds a highway after 10,000 steps", recipe: rules::ant },
    Scene {
        name: "Spirals",
        about: "Twelve colours, each of which eats the one before",
        recipe: || soup("Cyclic12:T512", 11.0 / 12.0, Symmetry::None),
    },
    Scene {
        name: "Von Neumann's stairs",
        about: "A loop of pulses builds its own wire",
        recipe: rules::staircase,
    },
    Scene { name: "Nobili's crossing", about: "Two signals go through one cell", recipe: rules::crossing },
    Scene { name: "Hutton's builder", about: "A wire is steered by a loop of pulses", recipe: rules::zigzag },
];
