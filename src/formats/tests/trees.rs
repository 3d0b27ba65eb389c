//! Trees through macrocell files and snapshots, without their cells being listed.

use super::snapshots::{chunks_of, framed};
use super::*;
use crate::life::tree::Tree;
use proptest::prelude::*;

const MACROCELL: Target = Target { format: Format::Macrocell, is_gzipped: false };

fn written(tree: &Tree, rule: &str, generation: &UBig, target: Target) -> Vec<u8> {
    let world = world(rule);
    let comments = Comments::default();
    let bounds = tree.bounds().map(|life| life.shifted(&(0, 1).into()));
    let heading =
        Heading { tree: Some(tree), ..Heading::new(&world, generation, bounds.as_ref(), &comments) };
    assert_eq!(heading.losses(target.format, tree.tiles()), Losses::default());
    let mut bytes = Vec::new();
    assert!(Writer::write_tree(&mut bytes, target, &heading).unwrap());
    bytes
}

/// Three quarters of three quarters, and so on.
fn triangle(levels: usize) -> Tree {
    Tree::assemble(vec![vec![[7; 8]], vec![[1; 8]]], vec![vec![[1, 0, 1, 1]]; levels]).unwrap()
}

proptest! {
    #![proptest_config(crate::testing::seeded(60))]

    #[test]
    fn a_tree_comes_back_in_its_place(
        cells in (1..200i64).prop_flat_map(|reach| prop::collection::btree_map((-reach..reach, -reach..reach), 1..=255u8, 0..20)),
        has_states in any::<bool>(),
    ) {
        let cells: Pattern = cells.into_iter().map(|(cell, state)| (cell, if has_states { state } else { 1 })).collect();
        for target in [MACROCELL, Target::SNAPSHOT] {
            let bytes = written(&Tree::of_pattern(&cells), if has_states { "/2/256" } else { "Life" }, &UBig::ONE, target);
            prop_assert_eq!(placed(&parsed(bytes)), cells.clone().shifted((0, 1)));
        }
    }
}

#[test]
fn a_vast_tree_comes_back_with_a_generation_of_a_thousand_digits() {
    let tree = triangle(3325);
    for target in [MACROCELL, Target::SNAPSHOT] {
        let file = read(&written(&tree, "/2/3", crate::base::greatest_number(), target)[..], None).unwrap();
        assert!(file.cells.as_tree() == Some(&tree) && file.generation.to_string() == "9".repeat(1000));
        assert!(file.cells.into_tiles(&Point::ORIGIN, MOST_TILES).unwrap_err().0.contains("x 10^1587 cells"));
        let too_high = read(&written(&triangle(3326), "/2/3", &UBig::ONE, target)[..], None).unwrap_err();
        assert!(too_high.to_string().contains("past the limit"), "{too_high}");
    }
}

#[test]
fn a_flat_format_refuses_a_vast_tree_with_its_figure() {
    let world = world("/2/3");
    let comments = Comments::default();
    let tree = triangle(40);
    let generation = UBig::ONE;
    let heading =
        Heading { tree: Some(&tree), ..Heading::new(&world, &generation, tree.bounds(), &comments) };
    assert!(heading.check_size(Format::Rle).unwrap_err().to_string().contains("its 2.9 x 10^20 cells"));
}

#[test]
fn sound_checksums_do_not_make_a_tree_of_nonsense() {
    let chunks = chunks_of(&written(&triangle(3), "/2/3", &UBig::ONE, Target::SNAPSHOT));
    assert_eq!(chunks.len(), 7);
    for (order, cause) in [
        (&[0, 2, 1, 3, 4, 5, 6][..], "out of order"),
        (&[0, 1, 2, 4, 5, 6], "out of order"),
        (&[0, 3, 4, 5, 6], "part is missing"),
        (&[0, 1, 1, 2, 3, 4, 5, 6], "no state of the rule"),
        (&[0, 1, 2, 3, 4, 6], "not those of its cells"),
    ] {
        let bytes = framed(2, &order.iter().map(|&index| chunks[index].clone()).collect::<Vec<_>>());
        assert!(refusal(&bytes).contains(cause), "{order:?}: {}", refusal(&bytes));
    }
    for (old, new, cause) in
        [("/2/3", "B2/S", "no state of the rule"), ("quadtree", "tiles", "no known kind")]
    {
        let mut chunks = chunks.clone();
        chunks[0].1 = String::from_utf8_lossy(&chunks[0].1).replace(old, new).into_bytes();
        assert!(refusal(framed(2, &chunks)).contains(cause), "{cause}");
    }
}

#[test]
fn a_row_that_is_too_long_to_hold_is_not_listed() {
    let line =
        Cells::tree(Point::ORIGIN, Tree::assemble(vec![vec![[1; 8]]], vec![vec![[1, 1, 0, 0]]; 26]).unwrap());
    assert!(line.parts(&Point::ORIGIN).next().unwrap().unwrap_err().0.contains("limit of 8,388,608 tiles"));
}
