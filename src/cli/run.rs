//! `cellarium run`

use super::args::{BoardOptions, EngineOptions};
use super::output::{Output, announce, table, with_progress};
use crate::engine::{LONGEST_PASS, Machine};
use crate::life::amount::{grouped, rounded};
use crate::workbench::numbers::parse_count;
use crate::workbench::{Board, Error, Room, check_destination};
use serde_json::json;
use std::path::PathBuf;
use std::time::Instant;

/// A pattern without a grid gets all the room that it could reach, up to this much a side.
const WIDEST_MARGIN: u64 = 2048;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// How many generations to advance. 0 converts a file
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: u64,
    /// Save the final board to this .rle file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    engine: EngineOptions,
    /// Compute every cell in every generation, as the present engines always do
    #[arg(long)]
    no_skip: bool,
}

pub fn run(options: &Options) -> Result<Output, Error> {
    let margin = options.generations.saturating_add(LONGEST_PASS.into()).min(WIDEST_MARGIN);
    let plan = options.board.recipe()?.plan(Room::headless(margin))?;
    options.output.as_deref().map_or(Ok(()), check_destination)?;
    let (machine, fallback) =
        Machine::open(options.engine.engine, options.engine.adapter.adapter.as_deref())?;
    let mut notices = announce(fallback);
    let mut board = with_progress("Filling", |watch| Board::new(&machine, plan, watch))?;
    notices.extend(announce(board.take_notices()));

    let start = Instant::now();
    with_progress("Stepping", |watch| board.run(options.generations, watch))?;
    let seconds = start.elapsed().as_secs_f64();
    notices.extend(announce(board.take_notices()));
    if let Some(path) = &options.output {
        with_progress("Saving", |watch| board.save(path, watch))?;
    }

    let (world, census) = (board.world(), board.engine().census()?);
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
        let rate = world.area.size().cells() as f64 * options.generations as f64 / seconds;
        rows.push(("stepping", format!("{seconds:.3} s, {} cells/s", rounded(rate))));
    }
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
    });
    let rows: Vec<_> = rows.into_iter().map(|(name, value)| [name.to_owned(), value]).collect();
    Ok(Output::new(json, table(&rows, 2)))
}
