//! Compiles a rule to a list of logic gates that work on whole words of cells.
//!
//! Rows are stepped in pairs. Both rows of a pair start by adding up the same two lines, with the same
//! gates, which a shader's compiler then computes only once.

mod diagram;
#[cfg(test)]
mod tests;

pub use diagram::{Branch, Choice, Diagram, Input};

use crate::life::Cell;
use crate::life::rule::{NearestRule, Table};

/// The cell itself.
const ME: Wire = Wire::Cell((0, 0));

/// A wire: one of the inputs, or the output of an earlier gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wire {
    Zero,
    /// The cell at this offset.
    Cell(Cell),
    /// The low and the high bit of the live cells in each row.
    Ones(Line),
    Twos(Line),
    Gate(usize),
}

/// A row of a cell's neighbourhood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Above,
    Middle,
    Below,
    /// The middle one without the cell.
    Beside,
}

/// Which row of a pair a circuit is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Upper,
    Lower,
}

impl Half {
    /// The two lines of the pair from the top, and then the third.
    fn lines(self) -> [Line; 3] {
        match self {
            Self::Upper => [Line::Middle, Line::Below, Line::Above],
            Self::Lower => [Line::Above, Line::Middle, Line::Below],
        }
    }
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
    pub fn new(table: &Table, half: Half) -> Self {
        let mut circuit = Self { gates: Vec::new(), output: Wire::Zero };
        circuit.output = match table.counts() {
            Some(_) if table == NearestRule::LIFE.table() => circuit.life(half.lines()),
            Some(counts) => {
                let total = circuit.digits(half.lines());
                return circuit.any_counts(counts, total);
            }
            None => {
                let diagram = Diagram::new(table);
                let neighbours = [Line::Above, Line::Below, Line::Beside];
                let digits = if diagram.counts { circuit.digits(neighbours) } else { [Wire::Zero; 4] };
                circuit.decide(&diagram, digits)
            }
        };
        circuit
    }

    /// The same, for hardware on which any gate of three inputs is one instruction. Life has a
    /// network of nine of those, two of which the rows above and below share.
    pub fn for_three_input_gates(table: &Table, half: Half) -> Self {
        if table != NearestRule::LIFE.table() {
            return Self::new(table, half);
        }
        let mut circuit = Self { gates: Vec::new(), output: Wire::Zero };
        let (ones, carry) = circuit.add_three(half.lines().map(Wire::Ones));
        let (twos, fours) = circuit.add_three(half.lines().map(Wire::Twos));
        let dies = [ones, twos].into_iter().fold(carry, |earlier, bit| {
            let parts = [Gate::Xor(bit, earlier), Gate::And(bit, fours)].map(|gate| circuit.add(gate));
            circuit.add(Gate::Or(parts[0], parts[1]))
        });
        let parts = [Gate::Or(ones, ME), Gate::Not(dies)].map(|gate| circuit.add(gate));
        circuit.output = circuit.add(Gate::And(parts[0], parts[1]));
        circuit
    }

    /// A network that simulated annealing found, and that has no meaning gate by gate. Where
    /// `a & b | c` and three-way OR and XOR are one instruction each, a pair shares five and a row has seven.
    fn life(&mut self, lines: [Line; 3]) -> Wire {
        let [b0, c0, a0] = lines.map(Wire::Ones);
        let [b1, c1, a1] = lines.map(Wire::Twos);
        let carry = self.add(Gate::And(b0, c0));
        let both = self.add(Gate::And(carry, b1));
        let twos = self.xor_three([b1, c1, carry]);
        let ones = self.add(Gate::Xor(b0, c0));
        let some = self.and_or([c1, both, ones]);

        let more = self.add(Gate::Or(a0, some));
        let parity = self.xor_three([twos, a1, more]);
        let many = self.and_or([c1, a1, both]);
        let veto = self.and_or([more, many, parity]);
        let odd = self.add(Gate::Xor(ones, a0));
        let enough = self.add(Gate::Or(ME, odd));
        let either = self.add(Gate::Or(enough, veto));
        self.add(Gate::Xor(veto, either))
    }

    /// The live cells of three lines in binary, from the lowest digit up.
    fn digits(&mut self, lines: [Line; 3]) -> [Wire; 4] {
        let (ones, carry) = self.add_three(lines.map(Wire::Ones));
        let (partial, first_four) = self.add_three(lines.map(Wire::Twos));
        let second_four = self.add(Gate::And(partial, carry));
        let higher = [
            Gate::Xor(partial, carry),
            Gate::Xor(first_four, second_four),
            Gate::And(first_four, second_four),
        ];
        let [twos, fours, eight] = higher.map(|gate| self.add(gate));
        [ones, twos, fours, eight]
    }

    /// A table over the cell and the low three bits of its total, itself included, and a correction
    /// where 8 and 9 differ from 0 and 1. Each order of the inputs is tried, and each answer for the
    /// two totals that cannot be: 0 with a live cell, and 9 with a dead one.
    fn any_counts(self, counts: [u16; 2], [ones, twos, fours, eight]: [Wire; 4]) -> Self {
        let inputs = [ME, ones, twos, fours];
        let orders = (0..256).map(|digits| [0, 2, 4, 6].map(|shift| digits >> shift & 3));
        let orders = orders.filter(|order: &[usize; 4]| (0..4).all(|input| order.contains(&input)));
        let attempt = |(order, free): ([usize; 4], u16)| {
            let totals = [counts[0] | (free & 1) << 9, counts[1] << 1 | free >> 1];
            // The lowest bit of an index is the cell, and the others are the total.
            let lives = |index: usize| totals[index & 1] >> (index >> 1) & 1 != 0;
            let in_order = |index: usize| (0..4).map(|bit| (index >> bit & 1) << order[bit]).sum();
            let table: Vec<bool> = (0..16).map(in_order).map(lives).collect();
            let fix: Vec<bool> =
                (0..8).map(|index| index >= 4 && lives(index + 12) != lives(index - 4)).collect();
            let mut circuit = self.clone();
            circuit.output = circuit.look_up(&table, &order.map(|input| inputs[input]));
            if fix.contains(&true) {
                let fix = circuit.look_up(&fix, &[ME, ones, eight]);
                circuit.output = circuit.add(Gate::Xor(circuit.output, fix));
            }
            circuit
        };
        let attempts = orders.flat_map(|order| (0..4).map(move |free| (order, free))).map(attempt);
        attempts.min_by_key(|circuit| circuit.gates.len()).unwrap_or_else(|| self.clone())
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
            let set = wire(input);
            let clear = Gate::Not(wire(input));
            let gate = match (if_clear, if_set) {
                (Branch::Fixed(true), Branch::Fixed(false)) => clear,
                (Branch::Fixed(false), _) => Gate::And(set, carry(self, if_set, &chosen)),
                (_, Branch::Fixed(true)) => Gate::Or(set, carry(self, if_clear, &chosen)),
                (_, Branch::Fixed(false)) => Gate::And(self.add(clear), carry(self, if_clear, &chosen)),
                (Branch::Fixed(true), _) => Gate::Or(self.add(clear), carry(self, if_set, &chosen)),
                // Most GPUs have one instruction for these.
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

    /// The sum bit and the carry. Half of the gates need only the first two inputs.
    fn add_three(&mut self, [a, b, c]: [Wire; 3]) -> (Wire, Wire) {
        let half = self.add(Gate::Xor(a, b));
        let both = self.add(Gate::And(a, b));
        (self.add(Gate::Xor(half, c)), self.and_or([half, c, both]))
    }

    fn and_or(&mut self, [a, b, c]: [Wire; 3]) -> Wire {
        let both = self.add(Gate::And(a, b));
        self.add(Gate::Or(both, c))
    }

    fn xor_three(&mut self, [a, b, c]: [Wire; 3]) -> Wire {
        let first = self.add(Gate::Xor(a, b));
        self.add(Gate::Xor(first, c))
    }

    fn add(&mut self, gate: Gate) -> Wire {
        Wire::Gate(self.gates.iter().position(|&known| known == gate).unwrap_or_else(|| {
            self.gates.push(gate);
            self.gates.len() - 1
        }))
    }
}
