//! The populations of nodes, remembered from one generation to the next.
//!
//! Small nodes are counted afresh, since a table of them would be as large as the store.

use super::graph::Graph;
use super::table::Id;
use crate::life::tree::LEAF_LEVEL;
use dashu_int::UBig;
use rustc_hash::FxHashMap;

const LEAST_REMEMBERED_LEVEL: u32 = 7;

/// Beyond twice what one board needs, this many may be left over from earlier ones.
const SPARE: usize = 1 << 16;

#[derive(Default)]
pub struct Counts {
    known: FxHashMap<Id, UBig>,
    /// How many were known after the first board was counted.
    needed: Option<usize>,
}

impl Counts {
    /// The population of a board with these parts.
    pub fn of_board(&mut self, graph: &Graph, level: u32, parts: [Id; 4]) -> UBig {
        if self.needed.is_some_and(|needed| self.known.len() > 2 * needed + SPARE) {
            *self = Self::default();
        }
        let population = parts.into_iter().map(|part| self.of(graph, level - 1, part)).sum();
        self.needed.get_or_insert(self.known.len());
        population
    }

    pub fn of(&mut self, graph: &Graph, level: u32, id: Id) -> UBig {
        if id == 0 || level < LEAST_REMEMBERED_LEVEL {
            return of_small(graph, level, id).into();
        } else if let Some(known) = self.known.get(&id) {
            return known.clone();
        }
        let mut population = UBig::ZERO;
        for part in graph.quad(id) {
            population += self.of(graph, level - 1, part);
        }
        self.known.insert(id, population.clone());
        population
    }
}

fn of_small(graph: &Graph, level: u32, id: Id) -> u32 {
    match (id, level) {
        (0, _) => 0,
        (_, LEAF_LEVEL) => graph.occupied(id).iter().map(|word| word.count_ones()).sum(),
        _ => graph.quad(id).into_iter().map(|part| of_small(graph, level - 1, part)).sum(),
    }
}
