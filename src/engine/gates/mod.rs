//! Compiles a rule to a list of logic gates that work on whole words of cells.

mod diagram;
#[cfg(test)]
mod tests;

pub use diagram::{Branch, Choice, Diagram, Input};

use crate::life::rule::Table;
use crate::life::{Cell, Rule};

/// The cell itself.
const ME: Wire = Wire::Cell((0, 0));

/// A wire: one of the inputs, or the output of an earlier gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wire {
    Zero,
    /// The cell at this offset.
    Cell(Cell),
    /// The low and the high bit of the live neighbours in each row.
    Ones(Line),
    Twos(Line),
    Gate(usize),
}

/// A row of a cell's neighbourhood. The middle one leaves the cell out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Above,
    Beside,
    Below,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gate {
    And(Wire, Wire),
    Or(Wire, Wire),
    Xor(Wire, Wire),
    Not(Wire),
}

/// Gates in the order of evaluation, and the wire that carries the next generation.
#[derive(Clone, Debug)]
pub struct Circuit {
    pub gates: Vec<Gate>,
    pub output: Wire,
}

impl Circuit {
    /// A table that only counts gets adders, and any other a decision diagram.
    pub fn new(table: &Table) -> Self {
        let mut circuit = Self { gates: Vec::new(), output: Wire::Zero };
        let diagram = table.counts().is_none().then(|| Diagram::new(table));
        if let Some(diagram) = diagram.as_ref().filter(|diagram| !diagram.counts) {
            circuit.output = circuit.decide(diagram, [Wire::Zero; 4]);
            return circuit;
        }
        let [above, beside, below] = [Line::Above, Line::Beside, Line::Below];
        let (ones, carry) = circuit.add_three(Wire::Ones(above), Wire::Ones(below), Wire::Ones(beside));
        // The count is `ones` plus twice the number of these four that are set.
        let twos = [carry, Wire::Twos(above), Wire::Twos(beside), Wire::Twos(below)];
        circuit.output = if table == Rule::LIFE.table() {
            circuit.life(ones, twos)
        } else {
            let digits = circuit.digits(ones, twos);
            match diagram {
                Some(diagram) => circuit.decide(&diagram, digits),
                None => circuit.any_counts(table.counts().unwrap_or_default(), digits),
            }
        };
        circuit
    }

    /// The same, for hardware on which any gate of three inputs is one instruction. Life has a
    /// network of nine of those, two of which the rows above and below share.
    pub fn for_three_input_gates(table: &Table) -> Self {
        if table != Rule::LIFE.table() {
            return Self::new(table);
        }
        let mut circuit = Self { gates: Vec::new(), output: Wire::Zero };
        let [above, beside, below] = [Line::Above, Line::Beside, Line::Below];
        let middle_ones = circuit.add(Gate::Xor(Wire::Ones(beside), ME));
        let middle_carry = circuit.add(Gate::And(Wire::Ones(beside), ME));
        let middle_twos = circuit.add(Gate::Or(Wire::Twos(beside), middle_carry));
        let (ones, carry) = circuit.add_three(Wire::Ones(above), Wire::Ones(below), middle_ones);
        let (twos, fours) = circuit.add_three(Wire::Twos(above), Wire::Twos(below), middle_twos);
        let dies = [ones, twos].into_iter().fold(carry, |earlier, bit| {
            let parts = [Gate::Xor(bit, earlier), Gate::And(bit, fours)].map(|gate| circuit.add(gate));
            circuit.add(Gate::Or(parts[0], parts[1]))
        });
        let parts = [Gate::Or(ones, ME), Gate::Not(dies)].map(|gate| circuit.add(gate));
        circuit.output = circuit.add(Gate::And(parts[0], parts[1]));
        circuit
    }

    /// Life needs exactly one of the four. This is the network known from Rokicki's lifealg.
    fn life(&mut self, ones: Wire, [a, b, c, d]: [Wire; 4]) -> Wire {
        let halves =
            [Gate::Xor(a, b), Gate::Xor(c, d), Gate::Or(a, b), Gate::Or(c, d)].map(|gate| self.add(gate));
        let odd = self.add(Gate::Xor(halves[0], halves[1]));
        let one_half = self.add(Gate::Xor(halves[2], halves[3]));
        let two_or_three = self.add(Gate::And(odd, one_half));
        let enough = self.add(Gate::Or(ones, ME));
        self.add(Gate::And(two_or_three, enough))
    }

    /// The count in binary, from the lowest digit up.
    fn digits(&mut self, ones: Wire, [a, b, c, d]: [Wire; 4]) -> [Wire; 4] {
        let (partial, first_four) = self.add_three(b, c, d);
        let second_four = self.add(Gate::And(partial, a));
        let higher =
            [Gate::Xor(partial, a), Gate::Xor(first_four, second_four), Gate::And(first_four, second_four)];
        let [twos, fours, eight] = higher.map(|gate| self.add(gate));
        [ones, twos, fours, eight]
    }

    /// A table over the low three bits of the count, and a correction where 8 differs from 0.
    fn any_counts(&mut self, counts: [u16; 2], [ones, twos, fours, eight]: [Wire; 4]) -> Wire {
        let lives = |alive: bool, count: u8| counts[usize::from(alive)] >> count & 1 != 0;
        let table: Vec<bool> = (0..16).map(|index| lives(index & 1 != 0, index >> 1)).collect();
        let up_to_seven = self.look_up(&table, &[ME, ones, twos, fours]);

        let differs = [false, true].map(|alive| lives(alive, 8) != lives(alive, 0));
        if differs == [false; 2] {
            return up_to_seven;
        }

        let fix = self.look_up(&[false, false, differs[0], differs[1]], &[ME, eight]);
        self.add(Gate::Xor(up_to_seven, fix))
    }

    /// The wire that carries `table`, indexed by `inputs` from the lowest bit up.
    fn look_up(&mut self, table: &[bool], inputs: &[Wire]) -> Wire {
        let Some((&switch, rest)) = inputs.split_last() else {
            return if table[0] { self.add(Gate::Not(Wire::Zero)) } else { Wire::Zero };
        };
        let (off, on) = table.split_at(table.len() / 2);
        let all = |half: &[bool], value: bool| half.iter().all(|&entry| entry == value);
        let gate = if off == on {
            return self.look_up(off, rest);
        } else if all(off, false) && all(on, true) {
            return switch;
        } else if all(off, true) && all(on, false) {
            Gate::Not(switch)
        } else if all(off, false) {
            Gate::And(switch, self.look_up(on, rest))
        } else if all(on, true) {
            Gate::Or(switch, self.look_up(off, rest))
        } else if all(on, false) {
            Gate::And(self.add(Gate::Not(switch)), self.look_up(off, rest))
        } else if all(off, true) {
            Gate::Or(self.add(Gate::Not(switch)), self.look_up(on, rest))
        } else {
            // The `off` half, inverted wherever the switch is on and the halves differ.
            let change = off.iter().zip(on).map(|(off, on)| off != on);
            let change: Vec<bool> = off.iter().map(|_| false).chain(change).collect();
            Gate::Xor(self.look_up(off, rest), self.look_up(&change, inputs))
        };
        self.add(gate)
    }

    fn decide(&mut self, diagram: &Diagram, digits: [Wire; 4]) -> Wire {
        let wire = |input: Input| match input {
            Input::Cell(offset) => Wire::Cell(offset),
            Input::Count(digit) => digits[digit],
        };
        let carry = |circuit: &mut Self, branch: Branch, chosen: &[Wire]| match branch {
            Branch::Fixed(value) => circuit.look_up(&[value], &[]),
            Branch::Input(input) => wire(input),
            Branch::Choice(index) => chosen[index],
        };
        let mut chosen = Vec::new();
        for &Choice { input, if_clear, if_set } in &diagram.choices {
            let (set, clear) = (wire(input), Gate::Not(wire(input)));
            let gate = match (if_clear, if_set) {
                (Branch::Fixed(true), Branch::Fixed(false)) => clear,
                (Branch::Fixed(false), _) => Gate::And(set, carry(self, if_set, &chosen)),
                (_, Branch::Fixed(true)) => Gate::Or(set, carry(self, if_clear, &chosen)),
                (_, Branch::Fixed(false)) => Gate::And(self.add(clear), carry(self, if_clear, &chosen)),
                (Branch::Fixed(true), _) => Gate::Or(self.add(clear), carry(self, if_set, &chosen)),
                // A GPU's compiler makes one instruction of these.
                _ => {
                    let first = Gate::And(set, carry(self, if_set, &chosen));
                    let second = Gate::And(self.add(clear), carry(self, if_clear, &chosen));
                    Gate::Or(self.add(first), self.add(second))
                }
            };
            chosen.push(self.add(gate));
        }
        carry(self, diagram.root, &chosen)
    }

    /// The sum bit and the carry.
    fn add_three(&mut self, a: Wire, b: Wire, c: Wire) -> (Wire, Wire) {
        let half = self.add(Gate::Xor(a, b));
        let carries = [Gate::And(a, b), Gate::And(half, c)].map(|gate| self.add(gate));
        (self.add(Gate::Xor(half, c)), self.add(Gate::Or(carries[0], carries[1])))
    }

    fn add(&mut self, gate: Gate) -> Wire {
        Wire::Gate(self.gates.iter().position(|&known| known == gate).unwrap_or_else(|| {
            self.gates.push(gate);
            self.gates.len() - 1
        }))
    }
}
