//! Chooses the code that runs a rule.
//!
//! No code is generated while the program runs. The commonest rules have kernels of their own, any
//! other that only counts shares one network of gates, and the rest are interpreted as decision
//! diagrams.

use super::Cpu;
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

/// A rule's code for even generations and for odd ones. They differ only under B0.
#[derive(Clone)]
pub struct Program([Arc<dyn Generation>; 2]);

impl Program {
    pub fn new(cpu: Cpu, rule: &Rule) -> Self {
        let Family::Nearest(rule) = rule.family();
        let for_beat = |is_odd: bool| {
            let table = rule.stored_table(is_odd);
            match rule.last_age() {
                0 => compile(cpu.level, &table, Ageless),
                1 => compile(cpu.level, &table, Resting),
                last_age => compile(cpu.level, &table, Counting(last_age)),
            }
        };
        let even = for_beat(false);
        Self([Arc::clone(&even), if rule.strobes() { for_beat(true) } else { even }])
    }

    pub fn generation(&self, is_odd: bool) -> &dyn Generation {
        &*self.0[usize::from(is_odd)]
    }
}

fn compile(level: Level, table: &Table, ageing: impl Ageing) -> Arc<dyn Generation> {
    match table.counts() {
        _ if table == NearestRule::LIFE.table() => by_counts(level, Life, ageing),
        Some(HIGH_LIFE) => by_counts(level, Known::<{ HIGH_LIFE[0] }, { HIGH_LIFE[1] }>, ageing),
        Some(DAY_AND_NIGHT) => by_counts(level, Known::<{ DAY_AND_NIGHT[0] }, { DAY_AND_NIGHT[1] }>, ageing),
        Some(SEEDS) => by_counts(level, Known::<{ SEEDS[0] }, { SEEDS[1] }>, ageing),
        Some(counts) => by_counts(level, Polynomial::new(counts), ageing),
        None => Arc::new(ByDecisions::new(level, &Diagram::new(table), ageing)),
    }
}

fn by_counts(level: Level, logic: impl Logic, ageing: impl Ageing) -> Arc<dyn Generation> {
    Arc::new(ByCounts { level, logic, ageing })
}
