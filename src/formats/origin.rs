//! How a board was made from nothing, and the comment by which a file keeps that.
//!
//! The comment has the command and a seal of the cells. It is read into values and spelled anew, so no text of a
//! file ever reaches a shell. It counts only once the cells that were loaded have proven to fit the seal.

use crate::base::{parse_count, parse_density, parse_natural};
use crate::life::{Edges, Grid, Resolved, Rule, Size, Soup, Symmetry, parse_size};
use dashu_int::UBig;

const MADE_BY: &str = "Made by Cellarium";
const RUN: &str = "cellarium run";
const BY_HAND: &str = "changed by hand, so no command makes it";

/// A board at generation 0 that the command line can make.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub rule: Rule,
    pub grid: Grid,
    /// What was filled, which on a bounded grid is all of it.
    pub size: Size,
    /// Without one it is the opening scene.
    pub soup: Option<Soup>,
    pub symmetry: Symmetry,
}

/// Whether a board can be made again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Provenance {
    /// It came from a file that does not say.
    #[default]
    Unknown,
    Made(Origin),
    Edited,
}

/// What tells a board's cells from all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seal {
    Checksum(u64),
    /// For a tree whose cells are too many to list.
    Shape(u64),
}

/// What a file says of where its cells came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stamp {
    Made { origin: Box<Origin>, generation: UBig, seal: Seal },
    Edited,
}

/// What a file says of the version that made it, and of the way.
pub fn made_by(way: Option<&str>) -> String {
    let maker = format!("{MADE_BY} {}", env!("CARGO_PKG_VERSION"));
    way.map_or_else(|| maker.clone(), |way| format!("{maker}: {way}"))
}

impl Origin {
    /// Those with which `cellarium run` gets to a generation.
    pub fn arguments(&self, generation: &UBig) -> Vec<String> {
        let (edges, suffix) = match self.grid {
            Grid::Bounded(_, Edges::Torus) => (Some("torus"), Grid::Unbounded),
            Grid::Bounded(_, Edges::Dead) => (Some("dead"), Grid::Unbounded),
            Grid::Bounded(..) => (None, self.grid),
            Grid::Unbounded | Grid::Tube(..) => (Some("unbounded"), self.grid),
        };
        let options = [
            ("--size", edges.map(|_| format!("{}x{}", self.size.width, self.size.height))),
            ("--edges", edges.map(str::to_owned)),
            ("--soup", self.soup.map(Soup::density_text)),
            ("--seed", self.soup.map(|soup| soup.seed.to_string())),
            ("--symmetry", (self.symmetry != Symmetry::None).then(|| self.symmetry.name().to_owned())),
            ("--rule", Some(format!("{}{suffix}", self.rule))),
            ("-n", Some(generation.to_string())),
        ];
        options.into_iter().filter_map(|(name, value)| Some([name.to_owned(), value?])).flatten().collect()
    }

    /// The whole command, quoted for a shell.
    pub fn command(&self, generation: &UBig) -> String {
        let arguments = self.arguments(generation);
        format!("{RUN} {}", shlex::try_join(arguments.iter().map(String::as_str)).unwrap_or_default())
    }

    /// The origin and the generation, if the arguments are just as they would be spelled from those.
    fn of_arguments(arguments: &[String]) -> Option<(Self, UBig)> {
        let value = |name: &str| Some(arguments.chunks_exact(2).find(|pair| pair[0] == name)?[1].as_str());
        let Resolved { rule, grid, .. } =
            Rule::resolve_with(value("--rule")?, &super::RuleFolders::default()).ok()?;
        let grid = grid.unwrap_or(Grid::Unbounded);
        let size = value("--size").map_or(Ok(grid.sides()), parse_size).ok()?;
        let grid = match value("--edges") {
            Some("torus") => Grid::Bounded(size, Edges::Torus),
            Some("dead") => Grid::Bounded(size, Edges::Dead),
            _ => grid,
        };
        let soup = value("--soup").zip(value("--seed"));
        let soup =
            soup.and_then(|(density, seed)| Soup::new(parse_density(density).ok()?, parse_count(seed).ok()?));
        let symmetry = value("--symmetry").and_then(|name| name.parse().ok()).unwrap_or_default();
        let origin = Self { rule, grid, size, soup, symmetry };
        let generation = parse_natural(value("-n")?).ok()?;
        (origin.arguments(&generation) == arguments).then_some((origin, generation))
    }
}

impl Provenance {
    pub fn origin(&self) -> Option<&Origin> {
        if let Self::Made(origin) = self { Some(origin) } else { None }
    }

    /// What a file says of it once it has been edited. A drawing on an empty board had no origin to lose.
    pub fn after_edits(&self) -> Self {
        match self {
            Self::Made(Origin { soup: Some(Soup { level: 0, .. }), .. }) | Self::Unknown => Self::Unknown,
            Self::Made(_) | Self::Edited => Self::Edited,
        }
    }

    /// How the board of a generation came to be, if that is known.
    pub fn way_to(&self, generation: &UBig) -> Option<String> {
        match self {
            Self::Unknown => None,
            Self::Made(origin) => Some(origin.command(generation)),
            Self::Edited => Some(BY_HAND.to_owned()),
        }
    }

    /// The same with the version, for a file.
    pub fn note(&self, generation: &UBig) -> String {
        made_by(self.way_to(generation).as_deref())
    }
}

impl Stamp {
    /// The text of its comment. That ends in a check of itself, so that a command which has been altered is not believed.
    pub fn text(&self) -> String {
        let Self::Made { origin, generation, seal } = self else {
            return Provenance::Edited.note(&UBig::ZERO);
        };
        let (kind, value) = match seal {
            Seal::Checksum(value) => ("checksum", value),
            Seal::Shape(value) => ("shape", value),
        };
        let text = format!("{} ({kind} {value:016x}", Provenance::Made(*origin.clone()).note(generation));
        format!("{text}, line {:08x})", crc32fast::hash(text.as_bytes()))
    }

    /// Whether a comment has the form of a stamp. One that has is outdated by the next step, so it is not kept.
    pub(super) fn is_one(text: &str) -> bool {
        Self::body_of(text)
            .is_some_and(|body| body == BY_HAND || (body.starts_with(RUN) && body.contains(", line ")))
    }

    fn body_of(text: &str) -> Option<&str> {
        Some(text.strip_prefix(MADE_BY)?.split_once(": ")?.1)
    }

    pub(super) fn of_text(text: &str) -> Option<Self> {
        if Self::body_of(text)? == BY_HAND {
            return Some(Self::Edited);
        }
        let (checked, check) = text.strip_suffix(')')?.rsplit_once(", line ")?;
        let (arguments, seal) = Self::body_of(checked)?.strip_prefix(RUN)?.rsplit_once(" (")?;
        let seal = match seal.split_once(' ')? {
            ("checksum", value) => Seal::Checksum(u64::from_str_radix(value, 16).ok()?),
            ("shape", value) => Seal::Shape(u64::from_str_radix(value, 16).ok()?),
            _ => return None,
        };
        let (origin, generation) = Origin::of_arguments(&shlex::split(arguments)?)?;
        let is_intact = u32::from_str_radix(check, 16) == Ok(crc32fast::hash(checked.as_bytes()));
        is_intact.then_some(Self::Made { origin: origin.into(), generation, seal })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn stamp(rule: &str, soup: Option<Soup>, symmetry: Symmetry) -> Stamp {
        let Resolved { rule, grid, .. } = Rule::resolve(rule).unwrap();
        let grid = grid.unwrap_or(Grid::Unbounded);
        let origin =
            Origin { rule, grid, size: grid.room(Size::square(50).centred()).size(), soup, symmetry };
        Stamp::Made { origin: origin.into(), generation: UBig::from(10u8).pow(30), seal: Seal::Checksum(7) }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn every_origin_is_read_back(
            rule in "(Life|Star Wars|B2-a/S12|B2/S34H)(|:T9,7|:P9,7|:K8\\*\\+1,7|:T0,7|:S9|:T9\\+2,7|:C9,7)",
            soup in proptest::option::of((0.0..=1.0, any::<u64>())),
            symmetry in 0..6usize,
        ) {
            let stamp = stamp(&rule, soup.and_then(|(density, seed)| Soup::new(density, seed)), Symmetry::ALL[symmetry].0);
            prop_assert!(Stamp::is_one(&stamp.text()));
            prop_assert_eq!(Stamp::of_text(&stamp.text()), Some(stamp));
        }
    }

    #[test]
    fn a_command_is_quoted_and_one_that_has_been_altered_or_added_to_is_not_believed() {
        let text = stamp("Life:K8*,7", Soup::new(0.35, 1), Symmetry::None).text();
        assert!(
            text.contains(": cellarium run --soup 0.35 --seed 1 --rule 'B3/S23:K8*,7' -n 1000"),
            "{text}"
        );
        assert_eq!(Stamp::of_text(&text.replace("--seed 1", "--seed 2")), None);
        for added in ["-o x.rle", "; rm x", "--rule Life"] {
            let forged = text.rsplit_once(", line").unwrap().0.replace(" (", &format!(" {added} ("));
            let forged = format!("{forged}, line {:08x})", crc32fast::hash(forged.as_bytes()));
            assert!(Stamp::is_one(&forged) && Stamp::of_text(&forged).is_none(), "{forged}");
        }
        assert!(!Stamp::is_one("Made by Cellarium 0.1.0: my first gun"));
    }
}
