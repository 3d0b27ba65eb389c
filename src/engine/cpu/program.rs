//! Chooses the code that runs a rule.
//!
//! No code is generated while the program runs. The commonest rules have kernels of their own, any
//! other that only counts shares one network of gates, and the rest are interpreted as decision
//! diagrams, or looked up if that is quicker. The other families are in `bytes`.

use super::Cpu;
use super::bytes::{ByTotals, ByTriples, ByteKernel, by_lookup};
use super::decisions::ByDecisions;
use super::generation::{Ageing, Ageless, ByCounts, Counting, Generation, Resting};
use super::logic::{Known, Life, Logic, Polynomial};
use crate::engine::gates::Diagram;
use crate::life::Rule;
use crate::life::rule::{Family, NearestRule, Table};
use fearless_simd::Level;
use std::sync::Arc;

/// The counts of the rules that are run most, which get code of their own. Those of Seeds are also
/// those of Brian's Brain.
const HIGH_LIFE: [u16; 2] = [0b0_0100_1000, 0b0_0000_1100];
const DAY_AND_NIGHT: [u16; 2] = [0b1_1100_1000, 0b1_1101_1000];
const SEEDS: [u16; 2] = [0b0_0000_0100, 0];

/// A diagram with more choices than this takes longer than a lookup.
const MOST_CHOICES: usize = 24;

#[derive(Clone)]
pub enum Program {
    /// For even generations and for odd ones. They differ only under B0.
    Bits([Arc<dyn Generation>; 2]),
    Bytes(Arc<dyn ByteKernel>),
}

impl Program {
    pub fn new(cpu: Cpu, rule: &Rule) -> Self {
        match rule.family() {
            Family::Nearest(rule) => Self::of_nearest(cpu, rule),
            Family::Marked(marked) => Self::Bytes(by_lookup(cpu, marked.lookup(), rule.states())),
            Family::Range(rule) => Self::Bytes(Arc::new(ByTotals::new(cpu.level, rule))),
            Family::File(file) => Self::Bytes(by_lookup(cpu, file.lookup(), rule.states())),
        }
    }

    fn of_nearest(cpu: Cpu, rule: &NearestRule) -> Self {
        let table = rule.stored_table(false);
        let is_long = table.counts().is_none() && Diagram::new(&table).choices.len() > MOST_CHOICES;
        if is_long && rule.states() == 2 && cpu.has_shuffles() {
            return Self::Bytes(Arc::new(ByTriples::new(cpu.level, rule)));
        }
        let for_beat = |is_odd: bool| {
            let table = rule.stored_table(is_odd);
            match rule.last_age() {
                0 => compile(&table, ForRows(cpu.level, Ageless)),
                1 => compile(&table, ForRows(cpu.level, Resting)),
                last_age => compile(&table, ForRows(cpu.level, Counting(last_age))),
            }
        };
        let even = for_beat(false);
        Self::Bits([Arc::clone(&even), if rule.strobes() { for_beat(true) } else { even }])
    }

    /// About how many times as long a cell takes as under a simple rule.
    pub fn effort(&self) -> usize {
        if let Self::Bytes(kernel) = self { kernel.effort() } else { 1 }
    }
}

/// Makes the code for one table, in one layout of the cells.
pub trait Compiler {
    type Code;

    fn by_counts(self, logic: impl Logic) -> Self::Code;
    fn by_decisions(self, diagram: &Diagram) -> Self::Code;
}

pub fn compile<C: Compiler>(table: &Table, compiler: C) -> C::Code {
    match table.counts() {
        _ if table == NearestRule::LIFE.table() => compiler.by_counts(Life),
        Some(HIGH_LIFE) => compiler.by_counts(Known::<{ HIGH_LIFE[0] }, { HIGH_LIFE[1] }>),
        Some(DAY_AND_NIGHT) => compiler.by_counts(Known::<{ DAY_AND_NIGHT[0] }, { DAY_AND_NIGHT[1] }>),
        Some(SEEDS) => compiler.by_counts(Known::<{ SEEDS[0] }, { SEEDS[1] }>),
        Some(counts) => compiler.by_counts(Polynomial::new(counts)),
        None => compiler.by_decisions(&Diagram::new(table)),
    }
}

struct ForRows<A>(Level, A);

impl<A: Ageing> Compiler for ForRows<A> {
    type Code = Arc<dyn Generation>;

    fn by_counts(self, logic: impl Logic) -> Self::Code {
        Arc::new(ByCounts { level: self.0, logic, ageing: self.1 })
    }

    fn by_decisions(self, diagram: &Diagram) -> Self::Code {
        Arc::new(ByDecisions::new(self.0, diagram, self.1))
    }
}
