//! The neighbourhoods of a rule table, and the arrangements that each of their symmetries allows.
//!
//! The neighbours make a ring, which a symmetry turns, mirrors or puts in every order.

use crate::life::Cell;

/// The cell itself, and then its neighbours in a ring.
pub const NEIGHBOURHOODS: [(&str, &[Cell]); 4] = [
    ("vonNeumann", &[(0, 0), (0, -1), (1, 0), (0, 1), (-1, 0)]),
    ("Moore", &[(0, 0), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]),
    ("hexagonal", &[(0, 0), (0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)]),
    ("oneDimensional", &[(0, 0), (-1, 0), (1, 0)]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// So many turns of the ring, and perhaps the mirror image of each.
    Turns(usize, bool),
    Permute,
}

impl Symmetry {
    /// Those of a ring of this many neighbours, by name.
    pub fn all(ring: usize) -> Vec<(&'static str, Self)> {
        let own: &[(&str, usize, bool)] = match ring {
            2 => &[("reflect", 2, false)],
            4 => &[("rotate4", 4, false), ("rotate4reflect", 4, true), ("reflect_horizontal", 1, true)],
            6 => &[
                ("rotate2", 2, false),
                ("rotate3", 3, false),
                ("rotate6", 6, false),
                ("rotate6reflect", 6, true),
            ],
            _ => &[
                ("rotate4", 4, false),
                ("rotate8", 8, false),
                ("rotate4reflect", 4, true),
                ("rotate8reflect", 8, true),
                ("reflect_horizontal", 1, true),
            ],
        };
        let own = own.iter().map(|&(name, turns, mirrors)| (name, Self::Turns(turns, mirrors)));
        [("none", Self::Turns(1, false)), ("permute", Self::Permute)].into_iter().chain(own).collect()
    }

    /// Hands `take` each arrangement of a ring, until it fails.
    pub fn arrange<E>(self, ring: &[u16], mut take: impl FnMut(&[u16]) -> Result<(), E>) -> Result<(), E> {
        let mut ring = ring.to_vec();
        let Self::Turns(turns, mirrors) = self else {
            ring.sort_unstable();
            take(&ring)?;
            // Each is the next in dictionary order, so that equal neighbours are never swapped.
            while let Some(rise) = ring.windows(2).rposition(|pair| pair[0] < pair[1]) {
                let larger = ring.iter().rposition(|&other| other > ring[rise]).unwrap_or(rise);
                ring.swap(rise, larger);
                ring[rise + 1..].reverse();
                take(&ring)?;
            }
            return Ok(());
        };
        let step = ring.len() / turns;
        for _ in 0..=usize::from(mirrors) {
            for _ in 0..turns {
                take(&ring)?;
                ring.rotate_left(step);
            }
            ring[1..].reverse();
        }
        Ok(())
    }
}
