//! `cellarium run`

use super::args::{BoardOptions, EngineOptions, parse_seconds};
use super::output::{self, Output, announce, with_progress, with_rate};
use crate::engine::Watch;
use crate::life::Census;
use crate::life::amount::{grouped, rounded, table};
use crate::workbench::numbers::parse_count;
use crate::workbench::{
    Board, Checkpoint, Error, Marathon, Room, Settled, Setup, check_destination, ending_signals, name_of,
};
use serde_json::json;

use std::path::PathBuf;
use std::time::{Duration, Instant};

/// To learn when the board settled, a run may take twice as long, or this much longer.
const LEAST_PATIENCE: Duration = Duration::from_secs(5);
/// The exit status that shells give a program which Ctrl+C has ended.
pub const INTERRUPTED: u8 = 130;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// How many generations to advance. 0 converts a file
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: u64,
    /// Save the final board. The name picks the format: .rle, .cellarium, .mc, .cells, .lif or .json, with or without .gz, or .png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    engine: EngineOptions,
    /// Compute every cell in every generation: let no region sleep, and skip no cycle
    #[arg(long)]
    no_skip: bool,
    /// Keep a snapshot of the board in this file: now and then, on Ctrl+C, and at the end. It opens like any other
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// The time from one checkpoint to the next
    #[arg(long, value_name = "SECONDS", default_value = "60", requires = "checkpoint", allow_negative_numbers = true,
        value_parser = |text: &str| parse_seconds(text, 10_000_000))]
    checkpoint_every: Duration,
}

/// How a run has gone.
struct Outcome {
    generations: u128,
    took: Duration,
    census: Census,
    status: u8,
    settled: Option<Settled>,
    notices: Vec<String>,
}

pub fn run(options: &Options) -> Result<Output, Error> {
    let plan = options.board.recipe()?.plan(Room::HEADLESS)?;
    options.output.as_deref().map_or(Ok(()), check_destination)?;
    let checkpoint =
        options.checkpoint.clone().map(|path| Checkpoint { path, every: options.checkpoint_every });
    checkpoint.as_ref().map_or(Ok(()), Checkpoint::check)?;
    let mut notices = announce(replacement_notice(options));
    let setup = Setup { skip: !options.no_skip, ..options.engine.headless() };
    let mut board =
        with_progress("Filling", |watch| Board::new(setup, plan, options.generations as f64, watch))?;
    notices.extend(announce(board.take_notices()));

    // Without a checkpoint to write, Ctrl+C ends the program at once.
    let interrupt = Watch::default();
    for signal in ending_signals().into_iter().filter(|_| checkpoint.is_some()) {
        signal_hook::flag::register(signal, interrupt.flag())
            .map_err(|error| Error::Machine(format!("cannot catch Ctrl+C: {error}")))?;
    }
    let (first, start, mut tell) =
        (board.generation(), Instant::now(), |notice| notices.extend(announce([notice])));
    let mut marathon = Marathon::new(&board, checkpoint.as_ref(), &mut tell);
    let mut ending = with_rate("Stepping", Some("gen"), |watch| {
        marathon.run(&mut board, options.generations, &watch.cancelled_with(&interrupt))
    });
    let (took, kept) = (start.elapsed(), marathon.persist(&mut board, &interrupt, Marathon::keep));
    if let (Some(path), Ok(()) | Err(Error::Stopped { .. })) = (&options.output, &ending) {
        let save = |_: &mut Marathon<'_>, board: &mut Board| {
            with_progress("Saving", |watch| board.save(path, &watch.cancelled_with(&interrupt)))
        };
        ending = marathon.persist(&mut board, &interrupt, save).and(ending);
    }
    let census = marathon.persist(&mut board, &interrupt, |_, board| Ok(board.engine().census()?));
    notices.extend(announce(board.take_notices()));
    let status = match (ending, kept) {
        (Ok(()), Ok(())) => 0,
        (Ok(()), Err(error)) => {
            // The result has been paid for, so it is printed all the same.
            output::tell("error", &error);
            3
        }
        (Err(error), kept) if error.is_cancellation() => kept.map(|()| INTERRUPTED)?,
        (Err(Error::Stopped { generation, cause, .. }), kept) => {
            let saved_as =
                options.output.as_ref().or(options.checkpoint.as_ref().filter(|_| kept.is_ok())).map(name_of);
            return Err(Error::Stopped { generation, cause, saved_as });
        }
        (Err(error), _) => return Err(error),
    };

    let (generations, waiting) = (board.generation() - first, Instant::now());
    if let Some(path) = options.checkpoint.as_ref().filter(|_| status == INTERRUPTED) {
        let left = u128::from(options.generations) - generations;
        notices.extend(announce([format!("interrupted; to go on, run {} with -n {left}", name_of(path))]));
    }
    while board.is_inquiring() && interrupt.check().is_ok() && waiting.elapsed() < took.max(LEAST_PATIENCE) {
        board.settled(Duration::from_millis(50));
    }
    let settled = board.settled(Duration::ZERO);
    notices.extend(announce(board.take_notices()));
    Ok(report(&board, options, Outcome { generations, took, census: census?, status, settled, notices }))
}

/// Typing the same command again after a crash starts afresh, and would soon cost the old checkpoint.
fn replacement_notice(options: &Options) -> Option<String> {
    let (path, source) =
        (options.checkpoint.as_ref()?, options.board.file().and_then(|file| file.canonicalize().ok()));
    (Some(path.canonicalize().ok()?) != source).then(|| {
        format!("{} exists and will be replaced; to go on from it instead, give it as FILE", name_of(path))
    })
}

fn report(board: &Board, options: &Options, outcome: Outcome) -> Output {
    let (Outcome { generations, took, census, status, settled, notices }, world) = (outcome, board.world());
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
    if generations > 0 {
        let rate = generations as f64 / seconds;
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
        "interrupted": status == INTERRUPTED,
        "settled": settled.map(|settled| {
            json!({ "generation": settled.generation, "period": settled.period, "earliest": settled.is_earliest })
        }),
    });
    let rows: Vec<_> = rows.into_iter().map(|(name, value)| [name.to_owned(), value]).collect();
    Output { json, text: table(&rows, 2), status }
}
