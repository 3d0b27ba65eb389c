//! `cellarium bench`
//!
//! It runs every case of the benchmark. An adapter that is named has to open; otherwise a missing one is
//! only a note.

use super::options::{AdapterOption, parse_seconds};
use super::output::{Output, with_progress};
use crate::analysis::bench::{self, Counting, Row};
use crate::document::Error;
use crate::engine::Hardware;
use serde_json::json;
use std::time::Duration;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// How long to time each kernel. Below 1, the soups that run to a fixed age are small
    #[arg(long, default_value = "1", value_parser = |text: &str| parse_seconds(text, 3600))]
    seconds: Duration,
    #[command(flatten)]
    adapter: AdapterOption,
}

pub fn bench(options: &Options) -> Result<Output, Error> {
    let hardware = Hardware::new(options.adapter.adapter.clone());
    if options.adapter.adapter.is_some() {
        hardware.adapter()?;
    }
    let report =
        with_progress("Measuring", |progress| bench::bench(&hardware, options.seconds, progress, |_| {}))?;
    let result = |row: &Row| {
        json!({
            "engine": row.engine,
            "kernel": row.kernel,
            "rule": row.rule.to_string(),
            "width": row.timing.size.width,
            "height": row.timing.size.height,
            "generations": row.timing.generations,
            "skipping": row.skipping,
            "cells_per_second": row.timing.cells_per_second(),
            "grid": row.grid(),
        })
    };
    let results: Vec<_> = report.rows.iter().map(result).collect();
    let timed = |(name, took): &(String, Duration)| json!({ "name": name, "seconds": took.as_secs_f64() });
    let calculators: Vec<_> = report.calculators.iter().map(timed).collect();
    let counted = |Counting { engine, side, generations, took }: &Counting| {
        let [stepped, counted] = took.map(|took| took.as_secs_f64());
        json!({ "engine": engine, "side": side, "generations": generations, "stepped_seconds": stepped, "counted_seconds": counted })
    };
    let counting: Vec<_> = report.counting.iter().map(counted).collect();
    Ok(Output::new(
        json!({ "hardware": report.hardware, "results": results, "counting": counting, "calculators": calculators, "notices": report.notes }),
        report.to_string(),
    ))
}
