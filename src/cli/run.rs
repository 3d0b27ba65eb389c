//! `cellarium run`

use super::args::{BoardOptions, EngineOptions};
use super::output::{Output, announce, with_progress, with_rate};
use crate::life::amount::{grouped, rounded, table};
use crate::workbench::numbers::parse_count;
use crate::workbench::{Board, Error, Room, Setup, check_destination, name_of};
use serde_json::json;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// To learn when the board settled, a run may take twice as long, or this much longer.
const LEAST_PATIENCE: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// How many generations to advance. 0 converts a file
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: u64,
    /// Save the final board. The name picks the format: .rle, .mc, .cells, .lif or .json, with or without .gz, or .png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    engine: EngineOptions,
    /// Compute every cell in every generation: let no region sleep, and skip no cycle
    #[arg(long)]
    no_skip: bool,
}

pub fn run(options: &Options) -> Result<Output, Error> {
    let plan = options.board.recipe()?.plan(Room::HEADLESS)?;
    options.output.as_deref().map_or(Ok(()), check_destination)?;
    let setup = Setup { skip: !options.no_skip, ..options.engine.headless() };
    let mut board =
        with_progress("Filling", |watch| Board::new(setup, plan, options.generations as f64, watch))?;
    let mut notices = announce(board.take_notices());

    let start = Instant::now();
    let mut outcome = with_rate("Stepping", Some("gen"), |watch| board.run(options.generations, watch));
    let took = start.elapsed();
    if let (Some(path), Ok(()) | Err(Error::Stopped { .. })) = (&options.output, &outcome) {
        with_progress("Saving", |watch| board.save(path, watch))?;
        notices.extend(announce(board.take_notices()));
        if let Err(Error::Stopped { saved_as, .. }) = &mut outcome {
            *saved_as = Some(name_of(path));
        }
    }
    outcome?;
    let settled = board.settled(took.max(LEAST_PATIENCE));
    notices.extend(announce(board.take_notices()));

    let (world, census) = (board.world(), board.engine().census()?);
    let (machine, seconds) = (board.machine(), took.as_secs_f64());
    let bounds = census.bounds.map(|life| [life.left, life.top, life.right - 1, life.bottom - 1]);
    let checksum = format!("{:016x}", census.checksum());
    let mut rows = vec![
        ("rule", world.rule_string()),
        ("generation", grouped(board.generation())),
        ("population", grouped(census.population)),
        (
            "bounds",
            bounds.map_or("none".into(), |[left, top, right, bottom]| {
                format!("({left}, {top}) to ({right}, {bottom})")
            }),
        ),
        ("checksum", checksum.clone()),
        ("engine", machine.description()),
    ];
    if options.generations > 0 {
        let rate = options.generations as f64 / seconds;
        let mut text = format!("{seconds:.3} s, {} gen/s", rounded(rate));
        if world.grid.is_bounded() {
            let kind = if options.no_skip { "computed" } else { "in effect" };
            text += &format!(", {} cells/s {kind}", rounded(rate * world.area.size().cells() as f64));
        }
        rows.push(("stepping", text));
    }
    rows.extend(settled.map(|settled| ("cycle", settled.to_string())));
    let json = json!({
        "rule": world.rule_string(),
        "generation": board.generation(),
        "population": census.population,
        "bounds": bounds,
        "checksum": checksum,
        "engine": machine.engine_name(),
        "adapter": machine.adapter_name(),
        "step_seconds": seconds,
        "notices": notices,
        "settled": settled.map(|settled| {
            json!({ "generation": settled.generation, "period": settled.period, "earliest": settled.is_earliest })
        }),
    });
    let rows: Vec<_> = rows.into_iter().map(|(name, value)| [name.to_owned(), value]).collect();
    Ok(Output::new(json, table(&rows, 2)))
}
