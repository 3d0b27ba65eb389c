//! The result of `cellarium run`, as a table and as JSON.
//!
//! Its keys are released, and its counts and coordinates have every digit.

use crate::base::{grouped, rounded, table};
use crate::cli::output::{Output, exact};
use crate::document::{Board, Settled};
use crate::engine::Summary;
use dashu_int::UBig;
use serde_json::json;
use std::path::PathBuf;
use std::time::Duration;

pub enum Checksum {
    Known(u64),
    LeftOut,
    None,
}

/// How a run has gone.
pub struct Outcome {
    pub generations: UBig,
    pub took: Duration,
    pub summary: Summary,
    pub checksum: Checksum,
    pub is_interrupted: bool,
    pub settled: Option<Settled>,
    pub notices: Vec<String>,
    /// Where the board is, if the run has not ended as it was asked to.
    pub snapshot: Option<PathBuf>,
}

pub fn report(board: &Board, outcome: Outcome) -> Output {
    let Outcome { generations, took, summary, checksum, is_interrupted, settled, notices, snapshot } =
        outcome;
    let world = board.world();
    let factory = board.stepper().factory();
    let corners = summary.bounds.map(|life| [life.corner(), life.last()]);
    let checksum = match checksum {
        Checksum::Known(checksum) => Ok(format!("{checksum:016x}")),
        Checksum::LeftOut => Err("left out, since it lists every cell; --json has it if they can be listed"),
        Checksum::None => Err("none, since the cells are too many or too far out to list"),
    };
    let seconds = took.as_secs_f64();
    let mut rows = vec![
        ("rule", world.rule_string()),
        ("generation", grouped(board.generation())),
        ("population", grouped(&summary.population)),
        ("bounds", corners.as_ref().map_or("none".into(), |[first, last]| format!("({first}) to ({last})"))),
        ("checksum", checksum.clone().unwrap_or_else(str::to_owned)),
        ("engine", factory.description()),
    ];
    let origin = board.plan().about.provenance.origin();
    if !generations.is_zero() {
        let rate = generations.to_f64().value() / seconds;
        let mut text = format!("{seconds:.3} s, {} gen/s", rounded(rate));
        if world.grid.is_bounded() {
            let kind = if board.setup().skip { "in effect" } else { "computed" };
            text += &format!(", {} cells/s {kind}", rounded(rate * world.area.size().cells() as f64));
        }
        rows.push(("stepping", text));
    }
    rows.extend(settled.as_ref().map(|settled| ("cycle", settled.to_string())));
    rows.extend(origin.map(|origin| ("origin", origin.command(board.generation()))));
    let json = json!({
        "rule": world.rule_string(),
        "generation": exact(board.generation()),
        "population": exact(summary.population),
        "bounds": corners.map(|[first, last]| [first.x, first.y, last.x, last.y].map(exact)),
        "checksum": checksum.ok(),
        "engine": factory.kind().listing().name,
        "adapter": factory.adapter_name(),
        "step_seconds": seconds,
        "notices": notices,
        "interrupted": is_interrupted,
        "snapshot": snapshot.map(|path| path.to_string_lossy().into_owned()),
        "settled": settled.map(|settled| {
            json!({ "generation": exact(settled.generation), "period": settled.period, "earliest": settled.is_earliest }) }),
        "version": env!("CARGO_PKG_VERSION"),
        "origin": origin.map(|origin| origin.arguments(board.generation())),
    });
    let rows: Vec<_> = rows.into_iter().map(|(name, value)| [name.to_owned(), value]).collect();
    Output::new(json, table(&rows, 2))
}
