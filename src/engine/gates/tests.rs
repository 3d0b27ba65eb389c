use super::*;
use crate::life::rule::{Around, CENTRE, CROWD, bit_at};
use crate::testing::{any_rule, seeded};
use proptest::prelude::*;

/// The next generation of up to 128 neighbourhoods at once.
struct Inputs {
    arounds: Vec<Around>,
    cells: [[u128; 3]; 3],
}

impl Inputs {
    fn new(arounds: &[Around]) -> Self {
        let cell = |offset| {
            (0..).zip(arounds).map(|(bit, around)| u128::from(around & bit_at(offset) != 0) << bit).sum()
        };
        Self { arounds: arounds.to_vec(), cells: [-1, 0, 1].map(|y| [-1, 0, 1].map(|x| cell((x, y)))) }
    }

    #[track_caller]
    fn assert_gives(&self, circuit: &Circuit, table: &Table) {
        let count = |line: Line| {
            let [left, middle, right] = self.cells[if line == Line::Beside { 1 } else { line as usize }];
            let middle = if line == Line::Beside { 0 } else { middle };
            [left ^ middle ^ right, (left & right) | (middle & (left | right))]
        };
        let value = |wire: Wire, done: &[u128]| match wire {
            Wire::Zero => 0,
            Wire::Cell((x, y)) => self.cells[(y + 1) as usize][(x + 1) as usize],
            Wire::Ones(line) => count(line)[0],
            Wire::Twos(line) => count(line)[1],
            Wire::Gate(index) => done[index],
        };
        let mut done = Vec::new();
        for &gate in &circuit.gates {
            done.push(match gate {
                Gate::And(a, b) => value(a, &done) & value(b, &done),
                Gate::Or(a, b) => value(a, &done) | value(b, &done),
                Gate::Xor(a, b) => value(a, &done) ^ value(b, &done),
                Gate::Not(a) => !value(a, &done),
            });
        }
        let next = value(circuit.output, &done);
        for (bit, &around) in self.arounds.iter().enumerate() {
            assert_eq!(next >> bit & 1 != 0, table.lives(around), "{table:?} at {around:09b}");
        }
    }
}

#[test]
fn every_set_of_counts_compiles_to_its_own_table() {
    // One neighbourhood for each count in each row.
    let is_packed =
        |around: &Around| [0, 6].iter().all(|row| (around >> row & 7u16).wrapping_add(1).is_power_of_two());
    let inputs = Inputs::new(&(0..=CROWD).filter(is_packed).collect::<Vec<_>>());
    assert!(inputs.arounds.contains(&CROWD) && inputs.arounds.contains(&CENTRE));
    for counts in (0..1u32 << 18).step_by(5).map(|both| [both as u16 & 511, (both >> 9) as u16]) {
        let table = Table::totalistic(counts);
        let half = if counts[0] % 2 == 0 { Half::Upper } else { Half::Lower };
        inputs.assert_gives(&Circuit::new(&table, half), &table);
    }
    for half in [Half::Upper, Half::Lower] {
        for network in [Circuit::new, Circuit::for_three_input_gates] {
            inputs.assert_gives(&network(NearestRule::LIFE.table(), half), NearestRule::LIFE.table());
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_table_compiles_to_itself(rule in any_rule(), half in proptest::sample::select(&[Half::Upper, Half::Lower])) {
        let rule = crate::testing::nearest(&rule);
        let circuit = Circuit::new(rule.table(), half);
        for arounds in (0..=CROWD).collect::<Vec<_>>().chunks(128) {
            Inputs::new(arounds).assert_gives(&circuit, rule.table());
        }
    }
}
