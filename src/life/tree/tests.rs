use super::*;
use crate::life::{ORIENTATIONS, Paint, Pattern, Placement, Point, Region};
use dashu_int::{IBig, UBig};
use proptest::prelude::*;

fn any_pattern() -> impl Strategy<Value = Pattern> {
    let place = || prop_oneof![-40..40i64, -40..40i64, -(1i64 << 60)..1 << 60];
    let cells = prop::collection::btree_map((place(), place()), prop_oneof![Just(1u8), 1..=255u8], 0..30);
    cells.prop_map(|cells| cells.into_iter().collect())
}

fn listed(tree: &Tree, offset: &Point) -> Pattern {
    let mut all = Pattern::default();
    for band in tree.bands(offset) {
        assert!(all.bounds().is_none_or(|above| above.bottom <= band.bounds().unwrap().top));
        all.paint(&band, Paint::Set);
    }
    all
}

proptest! {
    #![proptest_config(crate::testing::seeded(100))]

    #[test]
    fn a_tree_holds_what_its_pattern_does(cells in any_pattern(), offset in (-99..99i64, -99..99i64)) {
        let tree = Tree::of_pattern(&cells);
        prop_assert_eq!(tree.population(), &UBig::from(cells.population()));
        prop_assert_eq!(tree.bounds().cloned(), cells.bounds().map(Region::from));
        prop_assert!(tree.tiles() <= cells.tiles().count() as u64);
        let mut other = cells.clone().shifted(offset);
        prop_assert_eq!(&listed(&tree, &offset.into()), &other);
        prop_assert_eq!(fingerprint(&tree), fingerprint(&Tree::of_pattern(&other)));
        other.paint(&[(0, 0)].into_iter().collect(), Paint::Flip);
        prop_assert_ne!(fingerprint(&tree), fingerprint(&Tree::of_pattern(&other)));
    }

    #[test]
    fn it_turns_and_loses_states_as_its_pattern_does(cells in any_pattern(), turn in 0..8usize, states in 2..=256u16) {
        let tree = Tree::of_pattern(&cells);
        let (across, down) = ORIENTATIONS[turn];
        let shift = ((across.0 + down.0).min(0), (across.1 + down.1).min(0));
        let turned = cells.clone().placed(Placement { across, down, shift });
        prop_assert_eq!(tree.turned(across, down), Tree::of_pattern(&turned));
        let mut kept = cells;
        let wanted = (kept.keep_to_states(states) > 0).then(|| Tree::of_pattern(&kept));
        prop_assert_eq!(tree.restated(&crate::life::Restating::down_to(states)), wanted);
    }
}

#[test]
fn a_vast_tree_is_measured_without_being_listed() {
    let tree = Tree::assemble(vec![vec![[u32::MAX; 8]]], vec![vec![[1; 4]]; 3000]).unwrap();
    assert_eq!((tree.population(), tree.tiles()), (&(UBig::ONE << 6008), u64::MAX));
    assert_eq!(tree.bounds().unwrap().left, -(IBig::ONE << 3003));
    assert_eq!(Tree::assemble(vec![vec![[1; 8]]], vec![vec![[1, 2, 0, 0]]]), None);
}
