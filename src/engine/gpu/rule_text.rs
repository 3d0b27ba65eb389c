//! The part of the stepping shader that depends on the rule: its gates, and its bit planes.

use super::Variant;
use crate::engine::gates::{Circuit, Gate, Half, Line, Wire};
use crate::life::Rule;

pub fn rule_text(rule: Rule, variant: Variant) -> String {
    // A rule that strobes is run as it is written, on cells that `next_pair` inverts on the way.
    let table = if rule.strobes() { *rule.table() } else { rule.stored_table(false) };
    let circuit = |half: Half| match variant {
        Variant::Narrow | Variant::Wide => Circuit::new(&table, half),
        Variant::ThreeInput => Circuit::for_three_input_gates(&table, half),
    };
    let upper = circuit(Half::Upper);
    // A decision diagram takes a search to find, and is the same for both rows.
    let lower = if table.counts().is_some() { circuit(Half::Lower) } else { upper.clone() };
    let (upper, lower) = (gates("upper_rule", &upper), gates("lower_rule", &lower));
    format!("// {rule}\nconst STROBES = {};\n\n{upper}\n{lower}\n{}", rule.strobes(), planes(rule))
}

fn gates(function: &str, circuit: &Circuit) -> String {
    let count = |line: Line| match line {
        Line::Above => "above.triple",
        Line::Middle => "beside.triple",
        Line::Beside => "beside.sides",
        Line::Below => "below.triple",
    };
    let name = |wire: Wire| match wire {
        Wire::Zero => "Row()".to_owned(),
        Wire::Cell((x, y)) => {
            format!(
                "{}.{}",
                ["above", "beside", "below"][(y + 1) as usize],
                ["left", "middle", "right"][(x + 1) as usize]
            )
        }
        Wire::Ones(line) => format!("{}.ones", count(line)),
        Wire::Twos(line) => format!("{}.twos", count(line)),
        Wire::Gate(index) => format!("g{index}"),
    };
    let mut text = format!("fn {function}(above: Line, beside: Line, below: Line) -> Row {{\n");
    for (index, &gate) in circuit.gates.iter().enumerate() {
        let value = match gate {
            Gate::And(a, b) => format!("and({}, {})", name(a), name(b)),
            Gate::Or(a, b) => format!("or({}, {})", name(a), name(b)),
            Gate::Xor(a, b) => format!("xor({}, {})", name(a), name(b)),
            Gate::Not(a) => format!("not({})", name(a)),
        };
        text += &format!("    let g{index} = {value};\n");
    }
    text + &format!("    return {};\n}}\n", name(circuit.output))
}

/// Each plane gets a name of its own, so that it can stay in registers.
fn planes(rule: Rule) -> String {
    let each = |text: &dyn Fn(usize) -> String| (1..rule.planes()).map(text).collect::<String>();
    let dying = (1..rule.planes()).fold("Row()".to_owned(), |any, plane| format!("or({any}, c.age{plane})"));
    let is_last = (1..rule.planes()).filter(|plane| rule.last_age() >> (plane - 1) & 1 != 0);
    // No age is above the last, so one that has all of its bits is the last.
    let is_last = is_last.fold("not(Row())".to_owned(), |all, plane| format!("and({all}, c.age{plane})"));
    format!(
        "struct Cells {{ alive: Row{fields} }}

fn dying(c: Cells) -> Row {{ return {dying}; }}

fn load_cells(strip: i32, y: i32) -> Cells {{
    var c = Cells(load(0u, strip, y){loads});
    c.alive = and(c.alive, not(dying(c)));
    return c;
}}

fn store_cells(strip: i32, y: i32, c: Cells, mine: Words) -> u32 {{
    return store(0u, strip, y, or(c.alive, dying(c)), mine){stores};
}}

// The cells a generation on, given those whose neighbourhood leads to life.
fn aged(c: Cells, lives: Row) -> Cells {{
    let goes_on = not({is_last});
    let carry1 = or(dying(c), and(c.alive, not(lives)));
{carries}    return Cells(and(lives, not(dying(c))){sums});
}}
",
        fields = each(&|plane| format!(", age{plane}: Row")),
        loads = each(&|plane| format!(", load({plane}u, strip, y)")),
        stores = each(&|plane| format!(" | store({plane}u, strip, y, c.age{plane}, mine)")),
        carries = each(&|plane| format!("    let carry{} = and(carry{plane}, c.age{plane});\n", plane + 1)),
        sums = each(&|plane| match rule.last_age() {
            1 => ", and(c.alive, not(lives))".to_owned(),
            _ => format!(", and(xor(c.age{plane}, carry{plane}), goes_on)"),
        }),
    )
}
