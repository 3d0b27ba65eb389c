//! Counts tilings cell by cell, for boards that have no known recurrence.

use super::tiling::Pieces;
use dashu_int::UBig;
use std::collections::HashMap;
use std::num::NonZeroU64;

/// A piece, as the `(column, row)` of its cells from the first of them in column order.
type Shape = &'static [(i64, i64)];

const DOMINOES: [Shape; 2] = [&[(0, 0), (0, 1)], &[(0, 0), (1, 0)]];
const STRAIGHT: [Shape; 2] = [&[(0, 0), (0, 1), (0, 2)], &[(0, 0), (1, 0), (2, 0)]];
const BENT: [Shape; 4] = [
    &[(0, 0), (0, 1), (1, 0)],
    &[(0, 0), (0, 1), (1, 1)],
    &[(0, 0), (1, 0), (1, 1)],
    &[(0, 0), (1, -1), (1, 0)],
];

/// The longest board of this height that is counted within seconds.
pub fn max_length(height: u64) -> u64 {
    match height {
        ..=4 => 10_000,
        5..=7 => 1000,
        _ => 100,
    }
}

/// Sweeps the cells column by column, keeping the number of ways to reach each profile: the set
/// of cells from the current one on that earlier pieces already cover.
pub fn count(height: u64, length: u64, pieces: Pieces, modulus: Option<NonZeroU64>) -> UBig {
    let height = height as i64;
    let kinds = [(pieces.domino, &DOMINOES[..]), (pieces.straight, &STRAIGHT[..]), (pieces.bent, &BENT[..])];
    let shapes: Vec<Shape> =
        kinds.iter().filter(|(used, _)| *used).flat_map(|(_, shapes)| shapes.iter().copied()).collect();
    let masks_from = |row: i64| -> Vec<u32> {
        let fits = |shape: &&Shape| shape.iter().all(|(_, down)| (0..height).contains(&(row + down)));
        let mask = |shape: &Shape| shape.iter().map(|(right, down)| 1 << (right * height + down)).sum();
        shapes.iter().filter(fits).map(mask).collect()
    };
    let masks_by_row: Vec<Vec<u32>> = (0..height).map(masks_from).collect();
    let reduced = |ways: UBig| match modulus {
        Some(modulus) => UBig::from(ways % modulus.get()),
        None => ways,
    };

    let mut profiles = HashMap::from([(0u32, UBig::ONE)]);
    for masks in (0..length).flat_map(|_| &masks_by_row) {
        let mut next = HashMap::<u32, UBig>::with_capacity(profiles.len());
        for (covered, ways) in profiles {
            let ways = reduced(ways);
            let choices: &[u32] = if covered & 1 == 0 { masks } else { &[0] };
            for mask in choices.iter().filter(|&mask| covered & mask == 0) {
                *next.entry((covered | mask) >> 1).or_default() += &ways;
            }
        }
        profiles = next;
    }
    reduced(profiles.remove(&0).unwrap_or_default())
}
