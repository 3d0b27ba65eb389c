//! Every format, rule family and grid: a save is refused, or opens as the same board.

use super::*;
use crate::base::Progress;
use crate::document::{Board, Error, Notice, Recipe, Save, Source};
use crate::engine::{EngineChoice, Hardware, Setup};
use crate::formats::PatternFile;
use crate::life::{Grid, Pattern, Point, Rect, Rule, Soup};
use crate::testing::{any_rule, seeded};
use proptest::prelude::*;

const ENDINGS: [&str; 8] = ["rle", "mc", "cellarium", "cells", "lif", "json", "png", "cells.gz"];
const GRIDS: [&str; 10] =
    ["", "", ":P41,38", ":T40,40", ":T40+3,39", ":K40*+1,44", ":C44,40", ":S43", ":T0,40", ":P40,0"];

fn board_of(recipe: Recipe) -> Board {
    let setup = Setup::new(Hardware::default(), EngineChoice::CPU);
    Board::new(setup, recipe.plan().unwrap(), 0.0, &Progress::default()).unwrap()
}

/// The rule and the cells, now and three generations on. On the plane, only their shape matters.
fn course(board: &mut Board) -> (String, [Pattern; 2]) {
    let world = board.world().clone();
    let cells = [0u8, 3].map(|generations| {
        board.run(generations, &Progress::default()).unwrap();
        let cells = cells_of(board);
        if world.grid == Grid::Unbounded { cells.at_origin() } else { cells }
    });
    (world.rule_string(), cells)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_save_is_refused_before_stepping_or_opens_as_the_same_board(
        rule in prop_oneof![1 => Just(crate::life::Rule::LIFE), 3 => any_rule()],
        grid in proptest::sample::select(&GRIDS),
        (width, height, seed) in (1..36i64, 1..36i64, any::<u64>()),
        density in prop_oneof![Just(0.0), Just(0.9), Just(1.0), 0.0..1.0],
        generations in 0..4u64,
    ) {
        let folder = tempfile::tempdir().unwrap();
let progress = Progress::default();
        let cells = Soup::new(density, seed).unwrap().pattern(Rect::new(-17, -18, width, height));
        let file = PatternFile { cells: cells.into(), position: Some(Point::ORIGIN), ..PatternFile::default() };
        let recipe = Recipe {
            rule: Rule::resolve(&format!("{rule}{grid}")).ok(),
            ..Recipe::of(Source { name: "test".into(), file, own_file: None })
        };
        let plan = recipe.clone().plan().unwrap();
let mut board = board_of(recipe);
        board.run(generations, &progress).unwrap();
        let mut written = Vec::new();
        for ending in ENDINGS {
            let path = folder.path().join(format!("a.{ending}"));
            let save = Save::to(&path, None, false);
            match (save.check_ahead(&plan, &generations.into()), board.save(save, &progress)) {
                (Ok(()), Ok(_)) => written.push(path),
                (Err(Error::Lossy { .. }), Err(Error::Lossy { .. })) => {
                    prop_assert!(!path.exists() && !["rle", "mc", "cellarium", "png"].contains(&ending), "{}", ending);
                    let notices = board.save(Save::to(&path, None, true), &progress).unwrap();
let lacks = matches!(notices[0], Notice::Lacks { .. });
prop_assert!(lacks && path.exists());
                }
                outcomes => prop_assert!(false, "{}: {:?}", ending, outcomes),
            }
        }
        let wanted = course(&mut board);
        for path in written {
            let mut again = board_of(Recipe::of(Source::open(&path, None, &progress).unwrap()));
            prop_assert!(course(&mut again) == wanted, "{:?}", path);
        }
    }
}
