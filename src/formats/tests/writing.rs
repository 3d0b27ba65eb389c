//! What is written reads back, and what cannot is named.

use super::*;
use crate::life::{Soup, parse_rule};
use crate::testing::{any_rule, seeded};
use proptest::prelude::*;

fn world(text: &str) -> World {
    let (rule, grid) = parse_rule(text).unwrap();
    World::new(rule, grid.unwrap_or(Grid::Unbounded))
}

fn comments() -> Comments {
    parsed("#N Two\n#O Me\n#C  indented\n#C\n#G 5\no!").comments
}

fn text_of(name: &str, rule: &str, generation: u128, cells: &Pattern) -> (String, String) {
    let heading = Heading {
        world: &world(rule),
        generation,
        bounds: cells.bounds(),
        comments: &parsed("#N Two\no!").comments,
    };
    let (bytes, lost) = written(name, &heading, cells);
    (String::from_utf8(bytes).unwrap(), lost.unwrap_or_default())
}

#[test]
fn each_format_has_its_usual_form_and_says_what_it_loses() {
    let cells: Pattern = [(-1, -2), (0, 0), (1, 0)].into_iter().collect();
    for (name, rule, generation, wanted, lost) in [
        ("a.rle", "Life", 7, "#CXRLE Pos=-1,-2 Gen=7\n#N Two\nx = 3, y = 3, rule = B3/S23\no2$b2o!\n", ""),
        ("a.RLE", "/2/3", 0, "#CXRLE Pos=-1,-2\n#N Two\nx = 3, y = 3, rule = /2/3\nA2$.2A!\n", ""),
        ("a.cells", "Seeds", 0, "!Name: Two\nO\n.\n.OO\n", "the rule B2/S and the position"),
        (
            "a.lif",
            "Life:T9",
            1,
            "#Life 1.06\n-1 -2\n0 0\n1 0\n",
            "the grid (torus), the generation and the name and comments",
        ),
        ("a.json", "Life:P3,4", 0, "[[1,0,0],\n [0,0,0],\n [0,1,1],\n [0,0,0]]\n", "the name and comments"),
    ] {
        assert_eq!(text_of(name, rule, generation, &cells), (wanted.into(), lost.into()));
    }
    let (text, lost) = text_of("a.cells", "/2/3", 0, &[((0, 0), 1), ((1, 0), 2)].into_iter().collect());
    assert_eq!(
        (text.as_str(), lost.as_str()),
        ("!Name: Two\nO\n", "the rule /2/3 and the cells in states above 1")
    );
    assert!(text_of("a.rle", "Life", 0, &Pattern::default()).0.ends_with("x = 0, y = 0, rule = B3/S23\n!\n"));
}

#[test]
fn a_board_too_large_to_spell_out_is_refused_but_fits_the_other_formats() {
    let cells: Pattern = [(-(10i64.pow(17)), 3), (10i64.pow(17), 10i64.pow(17))].into_iter().collect();
    let heading = Heading {
        world: &world("Life"),
        generation: 0,
        bounds: cells.bounds(),
        comments: &Comments::default(),
    };
    for name in ["a.cells", "a.json"] {
        let refusal = Writer::new(&mut Vec::new(), Target::of(Path::new(name)).unwrap(), &heading).err();
        assert!(refusal.unwrap().to_string().contains("limit of 4,294,967,296"));
    }
    for name in ["a.rle", "a.mc", "a.lif"] {
        assert_eq!(placed(&parsed(written(name, &heading, &cells).0)), cells, "{name}");
    }
}

fn any_cells() -> impl Strategy<Value = Pattern> {
    let density = prop_oneof![Just(0.0), Just(0.001), Just(0.99), 0.0..1.0];
    (-99..99i64, -99..99i64, 1..150i64, 1..150i64, density).prop_map(|(left, top, width, height, density)| {
        Soup::new(density, 1).unwrap().pattern(Rect::new(left, top, width, height))
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn rle_macrocell_and_snapshots_hold_everything(
        (cells, rule, generation) in (any_cells(), any_rule(), 0..3u128),
        suffix in proptest::sample::select(&["", ":K600*+1,700", ":T0,900"]),
        name in "a\\.(rle|mc|cellarium)(\\.gz)?",
    ) {
        let state = |(x, y): Cell| 1 + ((x / 3 * 7 + y * y).rem_euclid(i64::from(rule.states()) - 1)) as u8;
        let cells: Pattern = cells.cells().map(|cell| (cell, state(cell))).collect();
        let (world, comments) = (world(&format!("{rule}{suffix}")), comments());
        let (bytes, lost) = written(&name, &Heading { world: &world, generation, bounds: cells.bounds(), comments: &comments }, &cells);
        if name == "a.rle" {
            prop_assert!(String::from_utf8_lossy(&bytes).lines().all(|line| line.len() <= 70 || line.starts_with("x = ")));
        }
        let file = parsed(bytes);
        prop_assert_eq!((file.rule, file.grid.unwrap_or(Grid::Unbounded), file.generation), (Some(rule), world.grid, generation));
        prop_assert_eq!((placed(&file), file.comments, lost), (cells, comments, None));
    }

    #[test]
    fn the_other_formats_hold_the_cells_and_know_whether_they_hold_their_place(
        cells in any_cells(),
        grid in proptest::sample::select(&["Life", "Life:P501,500"]),
        name in "a\\.(cells|lif|json)(\\.gz)?",
    ) {
        let (world, comments) = (world(grid), comments());
        let (bytes, lost) = written(&name, &Heading { world: &world, generation: 0, bounds: cells.bounds(), comments: &comments }, &cells);
        let (file, lost) = (parsed(bytes), lost.unwrap_or_default());
        let at_origin = |cells: &Pattern| cells.clone().shifted(cells.bounds().map_or((0, 0), |life| (-life.left, -life.top)));
        prop_assert_eq!(at_origin(&file.cells), at_origin(&cells));
        prop_assert_eq!(placed(&file) != cells, lost.contains("position"));
        prop_assert_eq!(file.comments != comments, lost.contains("comments"));
        prop_assert_eq!(file.grid.unwrap_or(Grid::Unbounded) != world.grid, lost.contains("grid"));
    }
}
