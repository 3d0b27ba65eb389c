//! `cellarium doctor`
//!
//! It examines every adapter unless one is named, and ends with status 1 if any check fails.

use super::options::AdapterOption;
use super::output::{Output, with_progress};
use crate::analysis::doctor::{self, AdapterReport, Outcome};
use crate::document::Error;
use serde_json::{Value, json};

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// Make one cell wrong in every check, to show that each can fail
    #[arg(long)]
    plant_faults: bool,
    #[command(flatten)]
    adapter: AdapterOption,
}

fn checks(outcomes: &[Outcome]) -> Value {
    outcomes
        .iter()
        .map(|check| json!({ "name": check.name, "ok": check.is_ok, "detail": check.detail }))
        .collect()
}

pub fn doctor(options: &Options) -> Result<Output, Error> {
    let wanted = doctor::Options {
        adapter: options.adapter.adapter.as_deref(),
        plants_faults: options.plant_faults,
        is_beside_window: false,
    };
    let report = with_progress("Checking", |progress| doctor::doctor(wanted, progress, |_| {}))?;
    let adapter = |found: &AdapterReport| {
        json!({
            "name": found.adapter.name,
            "backend": found.adapter.backend.to_str(),
            "driver": found.adapter.driver,
            "software": found.adapter.is_software(),
            "kernel": found.kernel,
            "compile_seconds": found.compile_time.as_secs_f64(),
            "cells_per_second": found.cells_per_second,
            "largest_side": found.largest_side,
            "checks": checks(&found.checks),
        })
    };
    let is_ok = report.failures() == 0;
    let json = json!({
        "ok": is_ok,
        "system": report.system,
        "adapters": report.adapters.iter().map(adapter).collect::<Value>(),
        "cpu_checks": checks(&report.cpu),
    });
    Ok(Output { json, text: report.to_string(), status: u8::from(!is_ok) })
}
