use super::enumeration::{Blocks, Comparison};
use super::error::TilingError;
use super::pieces::Tiling;
use super::transfer::Transfer;
use super::*;
use crate::base::Progress;
use dashu_int::UBig;
use std::collections::HashSet;
use std::num::NonZeroU64;

const MIXES: [&str; 7] = ["I2", "I3", "L3", "I2,I3", "I2,L3", "I3,L3", "I2,I3,L3"];

fn strip(height: u64, pieces: &str) -> Strip {
    Strip::new(height, pieces.parse().unwrap()).unwrap()
}

fn counted(height: u64, length: u64, pieces: &str, modulus: u64) -> String {
    Question::new(strip(height, pieces), length.into(), NonZeroU64::new(modulus))
        .unwrap()
        .count(&Progress::default())
        .unwrap()
        .to_string()
}

fn found(strip: Strip, length: usize, index: UBig) -> Option<Tiling> {
    Transfer::new(strip).find(length, |_| Some(index), &Progress::default()).unwrap().1
}

/// Covers the first free cell with every piece that fits, in every way.
fn brute_force(free: &[(i64, i64)], shapes: &[&[(i64, i64)]]) -> u64 {
    let Some(&(x, y)) = free.first() else {
        return 1;
    };
    let mut total = 0;
    for shape in shapes {
        for &(pivot_x, pivot_y) in *shape {
            let covers = |cell: &(i64, i64)| shape.contains(&(cell.0 - x + pivot_x, cell.1 - y + pivot_y));
            let rest: Vec<_> = free.iter().copied().filter(|cell| !covers(cell)).collect();
            if rest.len() + shape.len() == free.len() {
                total += brute_force(&rest, shapes);
            }
        }
    }
    total
}

#[test]
fn both_methods_match_brute_force() {
    let shapes: [&[(i64, i64)]; 8] = [
        &[(0, 0), (1, 0)],
        &[(0, 0), (0, 1)],
        &[(0, 0), (1, 0), (2, 0)],
        &[(0, 0), (0, 1), (0, 2)],
        &[(0, 0), (1, 0), (0, 1)],
        &[(0, 0), (1, 0), (1, 1)],
        &[(0, 0), (0, 1), (1, 1)],
        &[(1, 0), (0, 1), (1, 1)],
    ];
    for (pieces, shapes, most_cells) in
        [("I3,L3", &shapes[2..], 33), ("I2,I3,L3", &shapes[..], 16), ("L3", &shapes[4..], 30)]
    {
        for height in 1..=5 {
            for length in 0..=most_cells / height {
                let board: Vec<_> = (0..length).flat_map(|x| (0..height).map(move |y| (x, y))).collect();
                let wanted = brute_force(&board, shapes).to_string();
                assert_eq!(
                    counted(height as u64, length as u64, pieces, 0),
                    wanted,
                    "{height} x {length} by {pieces}"
                );
            }
        }
    }
}

#[test]
fn the_negative_term_is_safe_under_any_modulus() {
    for modulus in [1, 2, 7, 1000, DEFAULT_MODULUS.get(), u64::MAX].map(NonZeroU64::new) {
        for (length, wanted) in Transfer::new(Strip::CLASSIC)
            .counts(120, modulus, &Progress::default())
            .unwrap()
            .into_iter()
            .enumerate()
        {
            let count = Question::new(Strip::CLASSIC, length.into(), modulus)
                .unwrap()
                .count(&Progress::default())
                .unwrap();
            assert_eq!(count, wanted, "{length} modulo {modulus:?}");
        }
    }
}

#[test]
fn known_answers() {
    let usual = DEFAULT_MODULUS.get();
    assert_eq!(counted(3, 6, "I3,L3", usual), "170");
    assert_eq!(counted(3, 100_000, "I3,L3", usual), "797876148");
    assert_eq!(counted(3, 10u64.pow(18), "I3,L3", usual), "776755633");
    assert_eq!(counted(3, 10u64.pow(18), "I3,L3", u64::MAX), "715294713317176755");
    assert_eq!(counted(3, 50, "I3,L3", 0), "732358710740614216249");
    assert_eq!(counted(9, 9, "I3,L3", 0), "928789262080");
    assert_eq!(counted(8, 8, "I2", 0), "12988816");
    assert_eq!(counted(3, 10u64.pow(9), "I3,L3", usual), "218160312");
    assert_eq!(counted(6, 6, "L3", 0), "162");
    assert_eq!(counted(4, 4, "I3,L3", 0), "0");
    // Dominoes on two rows give the Fibonacci numbers.
    assert_eq!(counted(2, 10u64.pow(18) - 1, "I2", usual), "209783453");
}

#[test]
fn limits_are_refused_at_once() {
    let refusal =
        |height, length: u64, modulus| Question::new(strip(height, "I3,L3"), length.into(), modulus).err();
    assert_eq!(refusal(3, 1_000_001, None), Some(TilingError::TooLongForExact(1_000_000)));
    assert_eq!(refusal(10, 101, None), Some(TilingError::TooLongForExact(100)));
    assert_eq!(refusal(10, 1001, Some(DEFAULT_MODULUS)), Some(TilingError::TooLong(1000)));
    assert_eq!((refusal(10, 100, None), refusal(4, u64::MAX, Some(DEFAULT_MODULUS))), (None, None));
    assert_eq!(Strip::new(0, Pieces::TROMINOES), Err(TilingError::Height));
    assert_eq!("I3,T4".parse::<Pieces>(), Err(TilingError::Piece("T4".into())));
}

#[test]
fn the_recurrence_of_a_matrix_goes_on_as_the_matrix_does() {
    for (height, pieces) in (1..=4).flat_map(|height| MIXES.map(|pieces| (height, pieces))) {
        let matrix = Transfer::new(strip(height, pieces));
        let recurrence = Recurrence::of_matrix(&matrix);
        for modulus in [0, 1, 1000, u64::MAX].map(NonZeroU64::new) {
            let wanted = matrix.counts(305, modulus, &Progress::default()).unwrap();
            assert_eq!(
                recurrence.terms(&300u32.into(), 6, modulus, &Progress::default()).unwrap(),
                wanted[300..],
                "{height} by {pieces}"
            );
        }
    }
    let [derived, known] =
        [Recurrence::of_matrix(&Transfer::new(Strip::CLASSIC)), Recurrence::of(Strip::CLASSIC)].map(
            |recurrence| {
                recurrence.terms(
                    &UBig::from(10u8).pow(999),
                    1,
                    NonZeroU64::new(u64::MAX),
                    &Progress::default(),
                )
            },
        );
    assert_eq!(derived, known);
}

#[test]
fn the_exact_count_for_a_million_has_its_digits_and_its_remainder() {
    let exact = Question::new(Strip::CLASSIC, 1_000_000u32.into(), None)
        .unwrap()
        .count(&Progress::default())
        .unwrap();
    assert_eq!(exact.ilog(&10u8.into()) + 1, 423_677);
    assert_eq!((exact % u64::MAX).to_string(), counted(3, 1_000_000, "I3,L3", u64::MAX));
}

#[test]
fn the_blocks_are_one_two_five_and_then_two_two_four() {
    let blocks = Blocks::of(Strip::CLASSIC, 12, 4, &Progress::default()).unwrap();
    assert_eq!(
        blocks.iter().map(|blocks| blocks.count).collect::<Vec<_>>(),
        [1, 2, 5, 2, 2, 4, 2, 2, 4, 2, 2, 4]
    );
    assert_eq!((blocks[2].examples.len(), blocks[11].examples[0].length()), (4, 12));
}

#[test]
fn the_three_methods_agree_and_a_wrong_count_would_show() {
    for (height, pieces, longest) in
        [(3, "I3,L3", 11), (4, "I2,I3,L3", 5), (6, "L3", 8), (1, "I2,I3", 20), (10, "I2", 3)]
    {
        let mut comparison = Comparison::new(strip(height, pieces), longest, &Progress::default()).unwrap();
        assert_eq!(
            (comparison.first_difference(), comparison.0.each_ref().map(Vec::len)),
            (None, [longest + 1; 3])
        );
        for method in 0..3 {
            comparison.0[method][3 - method] += 1u8;
            assert_eq!(comparison.first_difference(), Some(3 - method));
        }
    }
}

/// Every piece is joined up and of a size that is allowed, and no two that touch share a colour.
fn assert_sound(tiling: &Tiling, sizes: &[usize]) {
    let colours = tiling.colours();
    let mut cells = vec![0; colours.len()];
    let mut joins = vec![0; colours.len()];
    for (cell, &piece) in tiling.owners.iter().enumerate() {
        let column = cell / tiling.height;
        let row = cell % tiling.height;
        cells[piece] += 1;
        for other in [tiling.owner(column + 1, row), tiling.owner(column, row + 1)].into_iter().flatten() {
            joins[piece] += usize::from(other == piece);
            assert!(other == piece || colours[other] != colours[piece]);
        }
    }
    assert!(cells.iter().zip(joins).all(|(cells, joins)| sizes.contains(cells) && joins == cells - 1));
    assert!(colours.iter().all(|&colour| colour <= 8));
}

#[test]
fn each_index_has_a_tiling_of_its_own_and_there_are_no_more() {
    for (height, length, pieces, sizes) in [
        (3, 7, "I3,L3", &[3][..]),
        (4, 3, "I2,I3,L3", &[2, 3]),
        (6, 6, "L3", &[3]),
        (4, 4, "I3,L3", &[3]),
        (2, 0, "I2", &[2]),
    ] {
        let tilings: HashSet<Tiling> =
            (0u32..).map_while(|index| found(strip(height, pieces), length, index.into())).collect();
        assert_eq!(tilings.len().to_string(), counted(height, length as u64, pieces, 0));
        tilings.iter().for_each(|tiling| assert_sound(tiling, sizes));
    }
    let long = found(Strip::CLASSIC, 1000, UBig::from(10u8).pow(423)).unwrap();
    assert_eq!(long.length(), 1000);
    assert_sound(&long, &[3]);
}
