use super::*;
use crate::testing::seeded;
use proptest::collection::{btree_map, btree_set};
use proptest::prelude::*;
use std::collections::BTreeSet;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_pattern_behaves_as_a_set_of_cells(
        first in btree_set((-40..40i64, -40..40i64), 0..300),
        second in btree_set((-40..40i64, -40..40i64), 0..300),
        (dx, dy, width, height) in (-50..50i64, -50..50i64, 1..70i64, 1..70i64),
    ) {
        let pattern: Pattern = first.iter().copied().collect();
        let area = Rect::new(dx, dy, width, height);
        prop_assert_eq!(&pattern.cells().collect::<BTreeSet<_>>(), &first);
        prop_assert_eq!(pattern.population(), first.len() as u64);
        prop_assert_eq!(pattern.contains((dx, dy)), first.contains(&(dx, dy)));
        prop_assert_eq!(pattern.bounds(), first.iter().map(|&cell| Rect::of_cell(cell)).reduce(Rect::union));
        prop_assert_eq!(pattern.within(area), first.iter().copied().filter(|&cell| area.contains(cell)).collect());
        prop_assert_eq!(pattern.clone().shifted((dx, dy)), first.iter().map(|&(x, y)| (x + dx, y + dy)).collect());
        prop_assert_eq!(
            pattern.difference(&second.iter().copied().collect()),
            first.symmetric_difference(&second).copied().collect()
        );
    }

    #[test]
    fn a_pattern_behaves_as_a_map_of_states(
        first in btree_map((-9..9i64, -9..9i64), prop_oneof![1..4u8, 1..=255u8], 0..200),
        second in btree_map((-9..9i64, -9..9i64), 1..4u8, 0..200),
        (dx, dy, states) in (-50..50i64, -50..50i64, prop_oneof![2..6u16, 2..=256u16]),
    ) {
        let [pattern, brush] = [&first, &second].map(|cells| cells.clone().into_iter().collect::<Pattern>());
        let state = |cells: &BTreeMap<Cell, u8>, cell: Cell| cells.get(&cell).copied().unwrap_or(0);
        let each = |new: &dyn Fn(u8, u8) -> u8| -> Pattern {
            let cells = Rect::new(-9, -9, 18, 18).cells();
            cells.map(|cell| (cell, new(state(&first, cell), state(&second, cell)))).collect()
        };
        let painted = |paint: Paint| {
            let mut pattern = pattern.clone();
            pattern.paint(&brush, paint);
            pattern
        };
        prop_assert_eq!(&pattern.states().collect::<BTreeMap<_, _>>(), &first);
        prop_assert_eq!(painted(Paint::Set), each(&|old, new| if new > 0 { new } else { old }));
        prop_assert_eq!(painted(Paint::Clear), each(&|old, new| if new > 0 { 0 } else { old }));
        prop_assert_eq!(painted(Paint::Flip), each(&|old, new| if new > 0 { u8::from(old == 0) } else { old }));
        prop_assert_eq!(pattern.clone().difference(&brush), each(&|old, new| u8::from(old != new)));
        let moved = first.iter().map(|(&(x, y), &state)| ((x + dx, y + dy), state)).collect();
        prop_assert_eq!(pattern.clone().shifted((dx, dy)), moved);
        let mut kept = pattern.clone();
        prop_assert_eq!(kept.keep_to_states(states), pattern.population() - kept.population());
        prop_assert_eq!(kept, each(&|old, _| if u16::from(old) < states { old } else { 0 }));
    }
}
