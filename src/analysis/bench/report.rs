//! The benchmark's results, as text that can be pasted into a report.
//!
//! Cells that are computed and cells that are skipped over are in two tables, so that neither passes for
//! the other.

use super::Counting;
use crate::base::{grouped, rounded, table};
use crate::engine::Timing;
use crate::life::Rule;
use std::fmt;

#[derive(Clone, Debug)]
pub struct Row {
    pub engine: &'static str,
    pub kernel: &'static str,
    pub rule: Rule,
    pub is_unbounded: bool,
    pub skipping: bool,
    pub timing: Timing,
}

impl Row {
    pub fn grid(&self) -> &'static str {
        if self.is_unbounded { "unbounded" } else { "torus" }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub hardware: String,
    pub rows: Vec<Row>,
    pub counting: Vec<Counting>,
    pub calculators: Vec<(String, std::time::Duration)>,
    /// What was left out, and why.
    pub notes: Vec<String>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Cellarium {}, on half-full soups", env!("CARGO_PKG_VERSION"))?;
        writeln!(f, "{}", self.hardware.replace("; ", "\n"))?;
        for (skipping, title) in [
            (false, "Cells computed a second, with skipping off"),
            (true, "Effective speed: the soup's cells times its generations, with skipping on"),
        ] {
            let mut lines = vec![
                ["engine", "kernel", "rule", "grid", "soup", "generations", "cells/s"].map(String::from),
            ];
            lines.extend(self.rows.iter().filter(|row| row.skipping == skipping).map(|row| {
                let Timing { size, generations, .. } = row.timing;
                let rate = row.timing.cells_per_second();
                [
                    row.engine.into(),
                    row.kernel.into(),
                    row.rule.to_string(),
                    row.grid().into(),
                    format!("{}²", grouped(size.width)),
                    grouped(generations),
                    rounded(rate),
                ]
            }));
            if lines.len() > 1 {
                write!(f, "\n{title}\n{}", table(&lines, 4))?;
            }
        }
        let mut lines =
            vec![["engine", "soup", "generations", "stepped", "counted too", "ratio"].map(String::from)];
        lines.extend(self.counting.iter().map(|Counting { engine, side, generations, took }| {
            let [stepped, counted] = took.map(|took| format!("{:.3} s", took.as_secs_f64()));
            let ratio = format!("{:.2}", took[1].div_duration_f64(took[0]));
            [(*engine).into(), format!("{}²", grouped(side)), grouped(generations), stepped, counted, ratio]
        }));
        if lines.len() > 1 {
            write!(f, "\nOne generation at a time\n{}", table(&lines, 1))?;
        }
        let times: Vec<_> = self
            .calculators
            .iter()
            .map(|(name, took)| [name.clone(), format!("{:.3} s", took.as_secs_f64())])
            .collect();
        if !times.is_empty() {
            write!(f, "\nThe calculators\n{}", table(&times, 1))?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "\nNote: {note}."))
    }
}
