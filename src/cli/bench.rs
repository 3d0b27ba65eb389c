//! `cellarium bench`

use super::args::AdapterOption;
use super::output::{Output, with_progress};
use crate::engine::{Hardware, MemoryLimit};

use crate::workbench::Error;
use crate::workbench::bench::{self, Row};
use serde_json::json;
use std::time::Duration;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// How long to time each kernel. Below 1, the soups that run to a fixed age are small
    #[arg(long, default_value = "1", value_parser = parse_seconds)]
    seconds: Duration,
    #[command(flatten)]
    adapter: AdapterOption,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds up to the limit of 3600")
}

pub fn bench(options: &Options) -> Result<Output, Error> {
    let hardware = Hardware::new(options.adapter.adapter.clone(), MemoryLimit::default());
    if options.adapter.adapter.is_some() {
        hardware.adapter()?;
    }
    let report = with_progress("Measuring", |watch| bench::bench(&hardware, options.seconds, watch, |_| {}))?;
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
    Ok(Output::new(
        json!({ "hardware": report.hardware, "results": results, "calculators": calculators, "notices": report.notes }),
        report.to_string(),
    ))
}
