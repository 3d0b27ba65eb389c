//! The patterns of `assets/library.txt`, and some scenes.
//!
//! Each pattern comes with a claim, such as its period, and a test proves every one.

use super::{rule_scenes as rules, tree_scenes as trees};
use crate::document::{Recipe, Source};
use crate::formats::MOST_TILES;
use crate::life::{Pattern, Point, Resolved, Rule, Size, Soup, Symmetry};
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Identity;
    use crate::base::{Progress, grouped};
    use crate::engine::{Cpu, Engine, EngineChoice, Factory, Hardware, Memory, Pace, Setup, advance_exactly};
    use dashu_int::UBig;

    fn start(entry: &Entry) -> Box<dyn Engine> {
        let plan = Recipe::of(entry.source.clone()).plan().unwrap();
        Factory::Cpu(Cpu::best())
            .start(&plan.world, &plan.layers, &Memory::default(), &Progress::default())
            .unwrap()
    }

    fn populations(entry: &Entry, first: u64, every: u64, count: usize) -> Vec<u64> {
        let mut engine = start(entry);
        let after = |generations| {
            advance_exactly(&mut *engine, generations, Pace::FREE, &Progress::default()).unwrap();
            engine.summary().unwrap().population.try_into().unwrap()
        };
        [first].into_iter().chain(std::iter::repeat(every)).take(count).map(after).collect()
    }

    #[test]
    fn every_pattern_does_what_it_claims() {
        assert!(entries().len() >= 40 && entries().len() == TEXT.matches("#N ").count());
        for entry in entries() {
            let numbers: Vec<u64> =
                entry.claim.split(' ').filter_map(|word| word.replace(',', "").parse().ok()).collect();
            let holds = match (entry.claim.split(' ').next().unwrap(), &numbers[..]) {
                ("Adds", &[cells, every]) => populations(entry, 50 * every, every, 20)
                    .windows(2)
                    .all(|pair| pair[1] == pair[0] + cells),
                ("Grows", []) => {
                    populations(entry, 10_000, 10_000, 3).windows(2).all(|pair| pair[1] > pair[0] + 300)
                }
                ("Doubles", &[after]) => {
                    matches!(populations(entry, 0, after, 2)[..], [one, two] if two == 2 * one)
                }
                ("Settles", &[at, cells]) => {
                    let counts = populations(entry, at - 1, 1, 300);
                    // Where no glider flies off, the shape shows what the population may hide.
                    let whole = || {
                        Identity::of(
                            start(entry),
                            &Setup::new(Hardware::default(), EngineChoice::CPU),
                            UBig::ZERO,
                            at + 2,
                            &Progress::default(),
                        )
                        .unwrap()
                        .settles_at()
                    };
                    counts[1] == cells
                        && (counts[0] != counts[2] || whole() == Some(at.into()))
                        && counts[1..].windows(3).all(|three| three[0] == three[2])
                }
                _ => {
                    let found = Identity::of(
                        start(entry),
                        &Setup::new(Hardware::default(), EngineChoice::CPU),
                        UBig::ZERO,
                        200,
                        &Progress::default(),
                    )
                    .unwrap();
                    entry.claim
                        == match (
                            found.kind(),
                            found.period(),
                            found.settles_at().map(|at| u64::try_from(at).unwrap()),
                        ) {
                            ("dies", _, Some(at)) => format!("Dies at generation {}", grouped(at)),
                            ("still life", _, Some(0)) => "Never changes".to_owned(),
                            ("oscillator", Some(period), Some(0)) => format!("Period {period}"),
                            ("spaceship", Some(period), Some(0)) => {
                                format!("{}, period {period}", found.speed().unwrap())
                            }
                            _ => format!("{found:?}"),
                        }
                }
            };
            assert!(holds, "{}: {}", entry.source.name, entry.claim);
        }
    }

    #[test]
    fn every_rule_file_that_is_shipped_has_a_scene() {
        let rules = RULE_SCENES.map(|scene| scene.open().plan().unwrap().world.rule);
        for preset in crate::life::rule::PRESETS {
            let rule = Rule::resolve(preset.rule).unwrap().rule;
            assert!(rule.file().is_none() || rules.contains(&rule), "{rule}");
        }
    }

    #[test]
    fn every_scene_has_life_on_a_bounded_board_or_in_a_tree() {
        for scene in SCENES {
            let plan = (scene.recipe)().plan().unwrap();
            let is_tree = plan.layers.iter().any(|cells| cells.as_tree().is_some());
            assert!(
                plan.bounds().is_some() && plan.world.grid.is_bounded() != is_tree && plan.notices.is_empty(),
                "{}",
                scene.name
            );
        }
    }
}
