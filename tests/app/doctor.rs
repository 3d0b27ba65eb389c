//! `cellarium doctor`

use crate::{cellarium, json, json_of, refused};
use serde_json::Value;

fn verdicts(report: &Value) -> Vec<bool> {
    let adapters = report["adapters"].as_array().unwrap().iter().map(|adapter| &adapter["checks"]);
    let checks = adapters.chain([&report["cpu_checks"]]).flat_map(|checks| checks.as_array().unwrap());
    checks.map(|check| check["ok"] == true).collect()
}

#[test]
fn every_check_passes_and_every_check_finds_a_planted_fault() {
    let listed = json("adapters");
    let used = json("run xs4_33 -n 0 --engine gpu");
    let mut adapters = listed["adapters"].as_array().unwrap().iter();
    let first = adapters.find(|adapter| adapter["name"] == used["adapter"]).unwrap();
    let arguments = format!("doctor --adapter {}", first["backend"].as_str().unwrap());
    let sound = json(&arguments);
    assert!(sound["ok"] == true && !verdicts(&sound).contains(&false), "{sound:#}");
    let found = &sound["adapters"][0];
    assert!(found["name"] == first["name"] && found["checks"].as_array().unwrap().len() == 16);
    for figure in ["compile_seconds", "cells_per_second", "largest_side"] {
        assert!(found[figure].as_f64() > Some(0.0), "{figure}");
    }

    let faulty = json_of(cellarium(&arguments).arg("--plant-faults"), 1);
    assert!(faulty["ok"] == false && verdicts(&faulty) == vec![false; verdicts(&sound).len()], "{faulty:#}");
    refused(&mut cellarium("doctor --adapter abacus"), 3, "this machine has");
}

#[test]
fn without_an_adapter_the_cpu_engine_is_still_checked() {
    let report = json_of(cellarium("doctor").env("WGPU_BACKEND", "noop"), 0);
    assert!(report["adapters"] == serde_json::json!([]) && verdicts(&report).len() > 8, "{report:#}");
}
