//! Where every row of one width leads.
//!
//! The rows are listed one by one, so it is only for narrow ones.

use super::Row;

const MOST_MAPPED_CELLS: usize = 10;

/// Rows are given by their numbers.
pub struct Atlas {
    /// The row of the next day, for each.
    pub next: Vec<usize>,
    /// The shortest first, each in the order of its days.
    pub cycles: Vec<Vec<usize>>,
    /// The rows that lead to each and are in no cycle.
    pub feeders: Vec<Vec<usize>>,
}

impl Atlas {
    pub fn new(width: usize) -> Option<Self> {
        let count = (width <= MOST_MAPPED_CELLS).then(|| 1usize << width)?;
        let next: Vec<usize> = (0..count)
            .map(|bits| Row { width, bits: bits.into() }.walk(1).number())
            .collect::<Option<_>>()?;
        let mut cycles = Vec::new();
        let mut is_cyclic = vec![false; count];
        for start in 0..count {
            // After as many days as there are rows, any row is in its cycle.
            let mut row = (0..count).fold(start, |row, _| next[row]);
            let mut cycle = Vec::new();
            while !std::mem::replace(&mut is_cyclic[row], true) {
                cycle.push(row);
                row = next[row];
            }
            cycles.extend(Some(cycle).filter(|cycle| !cycle.is_empty()));
        }
        cycles.sort_by_key(Vec::len);
        let mut feeders = vec![Vec::new(); count];
        (0..count).filter(|&row| !is_cyclic[row]).for_each(|row| feeders[next[row]].push(row));
        Some(Self { next, cycles, feeders })
    }

    pub fn periods(&self) -> Vec<usize> {
        self.cycles
            .chunk_by(|first, second| first.len() == second.len())
            .map(|alike| alike[0].len())
            .collect()
    }
}
