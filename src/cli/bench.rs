//! `cellarium bench`

use super::args::AdapterOption;
use super::output::{Output, announce, table, with_progress};
use crate::engine::gpu::{StripWidth, Tuning};
use crate::engine::{EngineChoice, EngineError, LONGEST_PASS, Machine, Power, Watch};
use crate::life::amount::{counted, grouped, rounded};
use crate::life::{Edges, Rule, Size, Soup, World};
use crate::workbench::Error;
use serde_json::json;
use std::time::{Duration, Instant};

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// How long to time each row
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
    let (machine, fallback) = Machine::open(EngineChoice::Auto, options.adapter.adapter.as_deref())?;
    announce(fallback);
    let mut cases = Vec::new();
    if let Machine::Gpu(gpu) = &machine {
        let sides =
            if machine.power() == Power::Software { [1024, 4096, 8192] } else { [1024, 4096, 32_768] };
        for strip in StripWidth::ALL {
            cases.extend(sides.map(|side| {
                (Machine::Gpu(gpu.tuned(Tuning { strip, ..gpu.tuning() })), strip.kernel_name(), side)
            }));
        }
    }
    cases.push((Machine::Reference, "in-place".to_owned(), 1024));

    let mut results = Vec::new();
    let mut rows = vec![["engine", "kernel", "board", "generations", "cells/s"].map(String::from)];
    with_progress("Measuring", |watch| {
        for (done, (machine, kernel, side)) in (1..).zip(&cases) {
            let size = Size::square(*side);
            let (generations, cells_per_second) = measure(machine, size, options.seconds)?;
            results.push(json!({
                "engine": machine.engine_name(),
                "kernel": kernel,
                "rule": Rule::LIFE.to_string(),
                "width": size.width,
                "height": size.height,
                "generations": generations,
                "skipping": false,
                "cells_per_second": cells_per_second,
            }));
            rows.push([
                machine.engine_name().into(),
                kernel.clone(),
                size.to_string(),
                grouped(generations),
                rounded(cells_per_second),
            ]);
            watch.report(done, cases.len() as u64);
        }
        Ok::<(), EngineError>(())
    })?;
    let hardware = hardware(&machine);
    let text = format!(
        "{hardware}\n{} on a half-full torus, every cell computed.\n\n{}",
        Rule::LIFE,
        table(&rows, 2)
    );
    Ok(Output::new(json!({ "hardware": hardware, "results": results }), text))
}

/// Doubles a run until it is long enough. Returns its generations and its cells a second.
fn measure(machine: &Machine, size: Size, long_enough: Duration) -> Result<(u64, f64), EngineError> {
    let mut engine = machine.create(World::bounded(Rule::LIFE, size, Edges::Torus))?;
    engine.fill(Soup::new(0.5, 1).unwrap_or(Soup::EMPTY), &Watch::default())?;
    let mut generations = u64::from(LONGEST_PASS);
    loop {
        let start = Instant::now();
        let done = engine.advance(generations, LONGEST_PASS, Duration::MAX)?;
        let took = start.elapsed();
        if 2 * took >= long_enough {
            return Ok((done, size.cells() as f64 * done as f64 / took.as_secs_f64()));
        }
        generations *= 2;
    }
}

fn hardware(machine: &Machine) -> String {
    let mut system = sysinfo::System::new();
    system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
    let processor = system.cpus().first().map_or(std::env::consts::ARCH, |cpu| cpu.brand().trim());
    let threads = counted(std::thread::available_parallelism().map_or(1, usize::from), "thread");
    match machine {
        Machine::Gpu(gpu) => format!("{} ({}); {processor}, {threads}", gpu.adapter(), gpu.adapter().driver),
        Machine::Reference => format!("{processor}, {threads}"),
    }
}
