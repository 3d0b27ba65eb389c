//! Alan Hensel's letters for the arrangements of neighbours, up to rotation and reflection.
//!
//! Each letter is given by one arrangement, from which the others follow.

use super::Neighbourhood;
use super::{Around, CENTRE, CROWD, bit_at, rearranged};
use crate::life::Cell;
use std::sync::LazyLock;

pub const LETTERS: &str = "aceijknqrtwyzomp";

/// The neighbours clockwise from north, which are the bits of an example from the lowest up.
const RING: [Cell; 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// One arrangement for each letter of one to four neighbours. Those of five to seven are the
/// complements of three to one.
#[rustfmt::skip]
const EXAMPLES: [(char, u8); 31] = [
    ('c', 2), ('e', 1),
    ('a', 3), ('c', 10), ('e', 5), ('i', 17), ('k', 9), ('n', 34),
    ('a', 7), ('c', 42), ('e', 21), ('i', 14), ('j', 13), ('k', 37), ('n', 11), ('q', 35), ('r', 19), ('y', 41),
    ('a', 15), ('c', 170), ('e', 85), ('i', 27), ('j', 53), ('k', 45), ('n', 46), ('q', 39), ('r', 23),
    ('t', 57), ('w', 54), ('y', 43), ('z', 51),
];

/// The letter of some neighbours. None and all of them have no letter.
pub fn letter_of(around: Around, neighbourhood: Neighbourhood) -> Option<char> {
    match neighbourhood {
        Neighbourhood::Moore => square_letter(around),
        Neighbourhood::Hexagonal => hexagonal_letter(around),
        Neighbourhood::VonNeumann => None,
    }
}

/// Two hexagons are ortho, meta or para, as on a benzene ring. Three are in a row, uneven or alternate, and four go by the two
/// that are missing.
fn hexagonal_letter(around: Around) -> Option<char> {
    let ring = RING.into_iter().map(bit_at).filter(|bit| bit & Neighbourhood::Hexagonal.bits() != 0);
    let ring = ring.fold(0u8, |ring, bit| ring << 1 | u8::from(around & bit != 0));
    let ring = if ring.count_ones() == 4 { ring ^ 63 } else { ring };
    let pairs = |apart: u8| (ring & (ring << apart | ring >> (6 - apart))).count_ones();
    match (ring.count_ones(), pairs(1)) {
        (2, 1) | (3, 2) => Some('o'),
        (2, 0) if pairs(2) == 1 => Some('m'),
        (3, 1) => Some('m'),
        (2 | 3, _) => Some('p'),
        _ => None,
    }
}

fn square_letter(around: Around) -> Option<char> {
    static ALL: LazyLock<[Option<char>; 512]> = LazyLock::new(|| {
        let mut letters = [None; 512];
        for (letter, ring) in EXAMPLES {
            let mut around = (0..8).filter(|bit| ring >> bit & 1 != 0).map(|bit| bit_at(RING[bit])).sum();
            for turn in 0..8 {
                around = rearranged(around, |(x, y)| if turn == 4 { (-x, y) } else { (-y, x) });
                letters[usize::from(around)] = Some(letter);
                if ring.count_ones() < 4 {
                    letters[usize::from(around ^ CROWD ^ CENTRE)] = Some(letter);
                }
            }
        }
        letters
    });
    ALL[usize::from(around & !CENTRE)]
}

/// The letters of this many neighbours, in the order in which they are written.
pub fn letters_of(count: u32, neighbourhood: Neighbourhood) -> String {
    if neighbourhood != Neighbourhood::Moore {
        return if (2..=4).contains(&count) { "omp" } else { "" }.to_owned();
    }
    let fewer = count.min(8u32.saturating_sub(count));
    EXAMPLES.iter().filter(|(_, ring)| ring.count_ones() == fewer).map(|&(letter, _)| letter).collect()
}
