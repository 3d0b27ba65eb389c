use super::atlas::Atlas;
use super::row::{Cycle, Outcome, RowError};
use super::*;
use crate::base::{Cancelled, Progress};
use crate::testing::seeded;
use proptest::prelude::*;

fn after(cells: &str, days: u64) -> Outcome {
    cells.parse::<Row>().unwrap().after(&days.into(), &Progress::default()).unwrap()
}

fn brute_force_day(row: &str) -> String {
    let cells = row.as_bytes();
    let occupied = |at: usize| at > 0 && at + 1 < cells.len() && cells[at - 1] == cells[at + 1];
    (0..cells.len()).map(|at| if occupied(at) { '1' } else { '0' }).collect()
}

#[test]
fn known_answers() {
    for (cells, days, wanted) in [
        ("01011001", 7, "00110000"),
        ("[1,0,0,1,0,0,1,0]", 1_000_000_000, "00111110"),
        ("cells = [1,0,0,1]", 0, "1001"),
        ("int row1[4] = {1, 0, 0, 1};", 0, "1001"),
        ("1", 5, "0"),
        ("1 0 1", 10u64.pow(18), "010"),
        ("1101", 0, "1101"),
        (
            "0100000000000000000000000000000000000001",
            10u64.pow(18),
            "0111110110010101111111101011101101100010",
        ),
    ] {
        assert_eq!(after(cells, days).row.to_string(), wanted, "{cells}");
    }
    assert_eq!(after("01011001", 7).cycle, Some(Cycle { lead_in: 1, period: 14 }));
}

#[test]
fn bad_rows_are_refused_with_the_place() {
    assert_eq!("[]".parse::<Row>(), Err(RowError::Empty));
    assert_eq!("01 2".parse::<Row>(), Err(RowError::NotACell { position: 4, found: '2' }));
    assert_eq!("1".repeat(MAX_CELLS + 1).parse::<Row>(), Err(RowError::TooWide));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_cycle_and_the_skip_match_brute_force(cells in "[01]{1,14}", days in 0..3000usize) {
        let history: Vec<String> =
            std::iter::successors(Some(cells.clone()), |row| Some(brute_force_day(row))).take(3000).collect();
        let outcome = after(&cells, days as u64);
        prop_assert_eq!(&outcome.row.to_string(), &history[days]);

        let earlier = |day: usize| history[..day].iter().position(|row| *row == history[day]).map(|first| (first, day));
        let (first, again) = (1..).find_map(earlier).unwrap();
        prop_assert_eq!(outcome.cycle, Some(Cycle { lead_in: first as u64, period: (again - first) as u64 }));
    }

    #[test]
    fn leaping_matches_brute_force(cells in "[01]{1,150}", days in 0..400u64) {
        let wanted = (0..days).fold(cells.clone(), |row, _| brute_force_day(&row));
        prop_assert_eq!(cells.parse::<Row>().unwrap().leap(&days.into(), &Progress::default()).unwrap().to_string(), wanted);
    }

    #[test]
    fn leaping_matches_the_cycle_after_a_thousand_digits_of_days(cells in "[01]{1,18}", days in "[0-9]{1,1000}") {
        let row = cells.parse::<Row>().unwrap();
let days = days.parse().unwrap();
        let outcome = row.after(&days, &Progress::default()).unwrap();
        prop_assert!(outcome.cycle.is_some());
        prop_assert_eq!(row.leap(&days, &Progress::default()).unwrap(), outcome.row);
    }
}

#[test]
fn the_widest_row_leaps_as_it_walks_and_can_be_stopped() {
    let mut rng = fastrand::Rng::with_seed(6);
    let row: Row = (0..MAX_CELLS).map(|_| rng.digit(2)).collect::<String>().parse().unwrap();
    assert!(row.leap(&777u32.into(), &Progress::default()).unwrap() == row.walk(777));
    let cancelled = Progress::default();
    cancelled.cancel();
    assert_eq!(row.after(&10u64.pow(18).into(), &cancelled).err(), Some(Cancelled));
}

#[test]
fn the_atlas_has_every_row_once_and_the_periods_that_the_search_finds() {
    assert_eq!(Atlas::new(8).unwrap().periods(), [1, 7, 14]);
    assert!(Atlas::new(11).is_none());
    for width in 1..=10 {
        let atlas = Atlas::new(width).unwrap();
        let mut rows = [atlas.cycles.concat(), atlas.feeders.concat()].concat();
        rows.sort_unstable();
        assert_eq!(rows, Vec::from_iter(0..1 << width));
        for cycle in &atlas.cycles {
            assert_eq!(
                Row { width, bits: cycle[0].into() }.cycle(),
                Some(Cycle { lead_in: 0, period: cycle.len() as u64 })
            );
        }
    }
}
