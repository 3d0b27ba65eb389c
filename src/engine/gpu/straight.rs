//! Writes the body of a WGSL function as straight-line code on rows of cells.
//!
//! Each value is one operator on a vector or a word, is written once however often it is asked for,
//! and is not written unless it is asked for. A driver's compiler could find all that itself from
//! helpers that pass structs. But DirectX's FXC inlines such helpers whole before it drops anything,
//! and its time grows faster than their size.

use super::StripWidth;
use std::collections::HashMap;

/// The names of a row's parts, as `Row` in `step.wgsl` has them: its vectors of four words, then its rim.
#[derive(Clone)]
pub struct Row(Vec<String>);

pub struct Body {
    fields: &'static [&'static str],
    text: String,
    names: HashMap<String, String>,
}

impl Body {
    pub fn new(strip: StripWidth) -> Self {
        let fields: &[&str] = match strip {
            StripWidth::Narrow => &["low", "rim"],
            StripWidth::Wide => &["low", "high", "rim"],
        };
        Self { fields, text: String::new(), names: HashMap::new() }
    }

    /// The whole function, given its head.
    pub fn finish(self, head: &str) -> String {
        format!("\nfn {head} {{\n{}}}\n", self.text)
    }

    pub fn statement(&mut self, statement: &str) {
        self.text += &format!("    {statement};\n");
    }

    /// Gives an expression a name. If it reads a variable, the name keeps the value of the first time.
    pub fn value(&mut self, expression: String) -> String {
        if let Some(name) = self.names.get(&expression) {
            return name.clone();
        }
        let name = format!("v{}", self.names.len());
        self.statement(&format!("let {name} = {expression}"));
        self.names.insert(expression, name.clone());
        name
    }

    /// The parts of an expression of the type `Row`.
    pub fn row(&mut self, expression: &str) -> Row {
        let whole = self.value(expression.to_owned());
        Row(self.fields.iter().map(|field| format!("{whole}.{field}")).collect())
    }

    /// A row that has this word throughout.
    pub fn filled(&mut self, word: &str) -> Row {
        let mut parts = vec![self.value(format!("vec4u({word})")); self.fields.len() - 1];
        parts.push(self.value(word.to_owned()));
        Row(parts)
    }

    /// An expression of the type `Row`.
    pub fn whole(&self, Row(parts): &Row) -> String {
        let unused = if self.fields.contains(&"high") { "" } else { "vec4u(), " };
        let rim = &parts[parts.len() - 1];
        let quads = &parts[..parts.len() - 1];
        format!("Row({}, {unused}{rim})", quads.join(", "))
    }

    pub fn assign(&mut self, variable: &str, row: &Row) {
        self.statement(&format!("{variable} = {}", self.whole(row)));
    }

    fn gate(&mut self, first: &Row, operator: char, second: &Row) -> Row {
        let parts = first.0.iter().zip(&second.0);
        Row(parts.map(|(first, second)| self.value(format!("{first} {operator} {second}"))).collect())
    }

    pub fn and(&mut self, first: &Row, second: &Row) -> Row {
        self.gate(first, '&', second)
    }

    pub fn or(&mut self, first: &Row, second: &Row) -> Row {
        self.gate(first, '|', second)
    }

    pub fn xor(&mut self, first: &Row, second: &Row) -> Row {
        self.gate(first, '^', second)
    }

    pub fn not(&mut self, row: &Row) -> Row {
        Row(row.0.iter().map(|part| self.value(format!("~{part}"))).collect())
    }

    pub fn without(&mut self, row: &Row, unwanted: &Row) -> Row {
        let wanted = self.not(unwanted);
        self.and(row, &wanted)
    }

    /// In the place of each cell, its neighbour at an offset of -1, 0 or 1 along the row. There is one
    /// offset for the even words, one for the odd ones and one for the rim.
    ///
    /// A neighbour is the same bit of the next word, except beyond the first and the last word, and in
    /// the rim, whose cells lie side by side.
    pub fn neighbours(&mut self, row: &Row, [even, odd, of_rim]: [isize; 3]) -> Row {
        if [even, odd, of_rim] == [0; 3] {
            return row.clone();
        }
        let rim = &row.0[row.0.len() - 1];
        let quads = &row.0[..row.0.len() - 1];
        let words: Vec<String> =
            quads.iter().flat_map(|quad| ['x', 'y', 'z', 'w'].map(|word| format!("{quad}.{word}"))).collect();
        let (first, last) = (&words[0], &words[words.len() - 1]);
        let moved: Vec<String> = (0..words.len())
            .map(|index| match index.checked_add_signed(if index % 2 == 0 { even } else { odd }) {
                None => self.value(format!("({last} << 1u) | ({rim} >> 31u)")),
                Some(from) if from < words.len() => words[from].clone(),
                Some(_) => self.value(format!("({first} >> 1u) | ({rim} << 31u)")),
            })
            .collect();
        let mut parts: Vec<String> =
            moved.chunks(4).map(|quad| self.value(format!("vec4u({})", quad.join(", ")))).collect();
        parts.push(match of_rim {
            ..0 => self.value(format!("({rim} << 1u) | ({last} >> 31u)")),
            0 => rim.clone(),
            1.. => self.value(format!("({rim} >> 1u) | ({first} << 31u)")),
        });
        Row(parts)
    }
}
