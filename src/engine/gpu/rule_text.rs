//! The part of the stepping shader that depends on the rule: the rows that a lane holds, in all
//! their bit planes, and the functions that load, advance and store them.
//!
//! Each row and plane is a variable of its own, since an indexed array may not stay in registers.
//! Plane 0 is the occupied cells in a buffer, but the live ones in these variables.

use super::Variant;
use super::straight::{Body, Row};
use crate::engine::gates::{Circuit, Gate, Half, Line, Wire};
use crate::life::Rule;
use crate::life::rule::NearestRule;

/// How many rows a lane holds. More share more of their sums, but all their planes need registers.
pub fn lane_rows(rule: NearestRule) -> usize {
    if rule.planes() <= 2 { 8 } else { 4 }
}

pub fn rule_text(rule: NearestRule, variant: Variant) -> String {
    let lane = Lane { rule, variant, rows: lane_rows(rule) };
    let mut text = format!("// {}\nconst LANE_ROWS = {};\n\n", Rule::from(rule), lane.rows);
    for row in 0..lane.rows {
        text.extend((0..rule.planes()).map(|plane| format!("var<private> {}: Row;\n", variable(row, plane))));
    }
    text += &format!("\nfn first_row() -> Row {{ return {}; }}\n", variable(0, 0));
    text += &format!("fn last_row() -> Row {{ return {}; }}\n", variable(lane.rows - 1, 0));
    [text, lane.load(), lane.store(), lane.keep_on_board(), lane.advance()].concat()
}

fn variable(row: usize, plane: usize) -> String {
    format!("row{row}_plane{plane}")
}

struct Lane {
    rule: NearestRule,
    variant: Variant,
    rows: usize,
}

impl Lane {
    fn body(&self) -> Body {
        Body::new(self.variant.strip())
    }

    /// The planes of a row's ages, from the lowest bit up.
    fn ages(&self, body: &mut Body, row: usize) -> Vec<Row> {
        (1..self.rule.planes()).map(|plane| body.row(&variable(row, plane))).collect()
    }

    /// The cells of a row that are neither empty nor alive, if the rule has such states.
    fn dying(&self, body: &mut Body, row: usize) -> Option<Row> {
        self.ages(body, row).into_iter().reduce(|any, plane| body.or(&any, &plane))
    }

    fn load(&self) -> String {
        let mut body = self.body();
        for row in 0..self.rows {
            for plane in 0..self.rule.planes() {
                body.statement(&format!("{} = load(at, {plane}u, {row}u)", variable(row, plane)));
            }
            if let Some(dying) = self.dying(&mut body, row) {
                let occupied = body.row(&variable(row, 0));
                let alive = body.without(&occupied, &dying);
                body.assign(&variable(row, 0), &alive);
            }
        }
        body.finish("load_rows(at: Place)")
    }

    fn store(&self) -> String {
        let mut body = self.body();
        body.statement("var changed = 0u");
        for row in 0..self.rows {
            let alive = body.row(&variable(row, 0));
            let occupied = self.dying(&mut body, row).map_or(alive.clone(), |dying| body.or(&alive, &dying));
            let planes = std::iter::once(occupied).chain(self.ages(&mut body, row));
            let stores = planes
                .enumerate()
                .map(|(plane, cells)| format!("store(at, {plane}u, {row}u, {}, mine)", body.whole(&cells)));
            let stores = stores.collect::<Vec<_>>().join(" | ");
            body.statement(&format!("changed |= {stores}"));
        }
        body.statement("return changed");
        body.finish("store_rows(at: Place, mine: Words) -> u32")
    }

    fn keep_on_board(&self) -> String {
        let mut body = self.body();
        for row in 0..self.rows {
            let alive = body.row(&variable(row, 0));
            let columns = body.row("inside");
            let is_on_board = body.filled(&format!("select(0u, ~0u, holds_row(call.job.board, y + {row}))"));
            let on_board = body.and(&columns, &is_on_board);
            let kept = body.and(&alive, &on_board);
            body.assign(&variable(row, 0), &kept);
        }
        body.finish("keep_on_board(inside: Row, y: i32)")
    }

    /// What is held is the difference from empty space. Under a rule that strobes, that is alive in odd
    /// generations. Such a rule is run as it is written, with its input or its output inverted.
    fn advance(&self) -> String {
        let mut body = self.body();
        let circuits = self.circuits();
        let inverted_if = |body: &mut Body, row: Row, condition: &str| match self.rule.strobes() {
            true => {
                let space = body.filled(&format!("select(0u, ~0u, {condition})"));
                body.xor(&row, &space)
            }
            false => row,
        };
        let own = (0..self.rows).map(|row| variable(row, 0));
        let names = std::iter::once("above".to_owned()).chain(own).chain(["below".to_owned()]);
        let held: Vec<Row> = names.map(|name| body.row(&name)).collect();
        for (row, lines) in held.windows(3).enumerate() {
            let lines = [0, 1, 2].map(|line| inverted_if(&mut body, lines[line].clone(), "is_odd"));
            let lives = self.evaluate(&mut body, &circuits[row % 2], &lines);
            let lives = inverted_if(&mut body, lives, "!is_odd");
            for (plane, next) in self.aged(&mut body, row, lives).iter().enumerate() {
                body.assign(&variable(row, plane), next);
            }
        }
        body.finish("advance(above: Row, below: Row, is_odd: bool)")
    }

    /// For the upper row of a pair, and for the lower.
    fn circuits(&self) -> [Circuit; 2] {
        let table = if self.rule.strobes() { *self.rule.table() } else { self.rule.stored_table(false) };
        let circuit = |half: Half| match self.variant {
            Variant::Narrow | Variant::Wide => Circuit::new(&table, half),
            Variant::ThreeInput => Circuit::for_three_input_gates(&table, half),
        };
        let upper = circuit(Half::Upper);
        // A decision diagram takes a search to find, and is the same for both rows.
        let lower = if table.counts().is_some() { circuit(Half::Lower) } else { upper.clone() };
        [upper, lower]
    }

    /// The cells of the middle one of three lines whose neighbourhood leads to life.
    fn evaluate(&self, body: &mut Body, circuit: &Circuit, lines: &[Row; 3]) -> Row {
        let carried = |body: &mut Body, wire: Wire, gates: &[Row]| match wire {
            Wire::Zero => body.filled("0u"),
            Wire::Cell((x, y)) => body.neighbours(&lines[(y + 1) as usize], [x as isize; 3]),
            Wire::Ones(line) => self.count(body, lines, line).0,
            Wire::Twos(line) => self.count(body, lines, line).1,
            Wire::Gate(index) => gates[index].clone(),
        };
        let mut gates = Vec::new();
        for &gate in &circuit.gates {
            let (operation, inputs): (fn(&mut Body, &Row, &Row) -> Row, _) = match gate {
                Gate::And(first, second) => (Body::and, [first, second]),
                Gate::Or(first, second) => (Body::or, [first, second]),
                Gate::Xor(first, second) => (Body::xor, [first, second]),
                Gate::Not(only) => (|body, only, _| body.not(only), [only; 2]),
            };
            let [first, second] = inputs.map(|wire| carried(body, wire, &gates));
            gates.push(operation(body, &first, &second));
        }
        carried(body, circuit.output, &gates)
    }

    /// The low and the high bit of how many cells of a line are alive in each neighbourhood.
    fn count(&self, body: &mut Body, lines: &[Row; 3], line: Line) -> (Row, Row) {
        let row = &lines[if line == Line::Beside { 1 } else { line as usize }];
        if line == Line::Beside {
            let [left, right] = [-1, 1].map(|offset| body.neighbours(row, [offset; 3]));
            return (body.xor(&left, &right), body.and(&left, &right));
        }
        // Two columns side by side share the sum of the two, and each adds the column on its other side.
        let [one, other, third] =
            [[0, -1, -1], [1, 0, 1], [-1, 1, 0]].map(|shift| body.neighbours(row, shift));
        let pair = body.xor(&one, &other);
        let both = body.and(&one, &other);
        let carry = body.and(&pair, &third);
        (body.xor(&pair, &third), body.or(&carry, &both))
    }

    /// A row's planes a generation on, given the cells whose neighbourhood leads to life.
    fn aged(&self, body: &mut Body, row: usize, lives: Row) -> Vec<Row> {
        let Some(dying) = self.dying(body, row) else { return vec![lives] };
        let alive = body.row(&variable(row, 0));
        let dies = body.without(&alive, &lives);
        let next_alive = body.without(&lives, &dying);
        if self.rule.last_age() == 1 {
            return vec![next_alive, dies];
        }
        let mut ages = self.ages(body, row);
        let mut carry = body.or(&dying, &dies);
        for plane in &mut ages {
            let sum = body.xor(plane, &carry);
            carry = body.and(plane, &carry);
            *plane = sum;
        }
        // An age that has all the bits of the one past the last is that one, and has no others. If that is
        // a power of two too large for the planes, it has become 0 by itself.
        let is_in_end = |bit: &usize| (self.rule.last_age() + 1) >> bit & 1 != 0;
        let bits: Vec<usize> = (0..ages.len()).filter(is_in_end).collect();
        if let Some(ended) = bits.iter().map(|&bit| ages[bit].clone()).reduce(|all, bit| body.and(&all, &bit))
        {
            bits.into_iter().for_each(|bit| ages[bit] = body.xor(&ages[bit], &ended));
        }
        std::iter::once(next_alive).chain(ages).collect()
    }
}
