//! `cellarium run`

use super::args::{BoardOptions, EngineOptions, parse_seconds};
use super::output::{INTERRUPTED, Output, announce, complain, with_progress, with_rate};
use crate::engine::{LostEngine, Watch};
use crate::life::Census;
use crate::life::amount::{grouped, rounded, table};
use crate::workbench::numbers::parse_count;
use crate::workbench::{
    Beginning, Board, Checkpoint, Error, Marathon, Save, Settled, Setup, name_of, on_ending, salvage,
};
use serde_json::json;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// To learn when the board settled, a run may take twice as long, or this much longer.
const LEAST_PATIENCE: Duration = Duration::from_secs(5);
/// A run that has taken longer is not thrown away, however it ends.
const WORTH_KEEPING: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// How many generations to advance. 0 converts a file
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: u64,
    /// Save the final board. The name picks the format: .rle, .cellarium, .mc, .cells, .lif or .json, with or without .gz, or .png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write that file even if it would not open as the same cells, states and rule, or would destroy what was not read of it
    #[arg(long)]
    lossy: bool,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    engine: EngineOptions,
    /// Compute every cell in every generation: let no region sleep, and skip no cycle
    #[arg(long)]
    no_skip: bool,
    /// Keep a snapshot of the board in this file: now and then, on Ctrl+C, and at the end. The same command goes on from it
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
    is_interrupted: bool,
    settled: Option<Settled>,
    notices: Vec<String>,
    /// Where the board is, if the run has not ended as it was asked to.
    snapshot: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<Output, Error> {
    let began = Instant::now();
    let claim = |path| Checkpoint::claim(path, options.checkpoint_every);
    let mut checkpoint = options.checkpoint.as_deref().map(claim).transpose()?;
    let plan = options.board.plan()?;
    let home = plan.home.clone();
    // To save over the checkpoint would only make it forget its run.
    let output =
        options.output.as_deref().filter(|path| !checkpoint.as_ref().is_some_and(|own| own.is_at(path)));
    let save = output.map(|path| Save::to(path, home.as_ref(), options.lossy));
    save.map_or(Ok(()), |save| save.check_ahead(&plan, options.generations))?;
    checkpoint.iter_mut().for_each(|checkpoint| checkpoint.awaits_output = save.is_some());
    let setup = Setup { skip: !options.no_skip, ..options.engine.headless() };
    let Beginning { mut board, target, notice } = with_progress("Filling", |watch| match &mut checkpoint {
        Some(checkpoint) => checkpoint.begin(setup, plan, options.generations, watch),
        None => Beginning::afresh(setup, plan, options.generations, watch),
    })?;
    let interrupt = catch_interrupts(began, checkpoint.is_some())?;
    let mut notices = announce(board.take_notices().into_iter().chain(notice));

    let (first, start, mut tell) =
        (board.generation(), Instant::now(), |notice| notices.extend(announce([notice])));
    let mut marathon = Marathon::new(&board, checkpoint.as_ref(), &mut tell);
    let stepped = with_rate("Stepping", Some("gen"), |watch| {
        marathon.run(&mut board, (target - first) as u64, &watch.cancelled_with(&interrupt))
    });
    let (took, kept) = (start.elapsed(), marathon.persist(&mut board, &interrupt, Marathon::keep));
    let saved = save.filter(|_| matches!(stepped, Ok(()) | Err(Error::Stopped { .. }))).map(|save| {
        marathon.persist(&mut board, &interrupt, |_, board| {
            with_progress("Saving", |watch| board.save(save, &watch.cancelled_with(&interrupt)))
        })
    });
    let census = marathon.persist(&mut board, &interrupt, |_, board| Ok(board.engine().census()?));
    let last_kept = marathon.kept();
    notices.extend(announce(board.take_notices()));
    if board.is_gone() {
        // The first error is the cause, and the others follow from it.
        let cause = stepped.and(kept).and(saved.transpose()).and(census).err();
        announce([remains(options, last_kept)]);
        return Err(cause.unwrap_or_else(|| LostEngine::error().into()));
    }

    let is_long = began.elapsed() > WORTH_KEEPING;
    let is_checkpoint_alone = stepped.is_ok() && !matches!(saved, Some(Err(_)));
    let written = output.filter(|_| matches!(saved, Some(Ok(_))));
    let kept = match &mut checkpoint {
        Some(checkpoint) if written.is_some() => kept.and_then(|()| checkpoint.conclude(&mut board)),
        _ => kept,
    };
    let place = written.or(options.checkpoint.as_deref().filter(|_| kept.is_ok()));
    let mut troubles: Vec<Error> =
        [stepped.err(), saved.and_then(Result::err), kept.err()].into_iter().flatten().collect();
    let snapshot = match place {
        _ if troubles.is_empty() => None,
        None if is_long => last_resort(&mut board, options).map_err(|error| troubles.push(error)).ok(),
        _ => place.map(PathBuf::from),
    };
    match (troubles.first_mut(), &snapshot) {
        (Some(Error::Stopped { saved_as, .. }), _) => *saved_as = snapshot.as_ref().map(name_of),
        (_, Some(path)) => notices.extend(announce([whereabouts(path, options, &board, target)])),
        _ => {}
    }
    let is_interrupted = troubles.first().is_some_and(Error::is_cancellation);
    // A result that has been paid for is printed all the same.
    let has_result = census.is_ok() && (is_long || is_interrupted || is_checkpoint_alone);
    let status = exit_status(troubles, has_result)?;

    let settled = await_settling(&mut board, took.max(LEAST_PATIENCE), &interrupt);
    let generations = board.generation().saturating_sub(first);
    notices.extend(announce(board.take_notices()));
    let outcome = Outcome { generations, took, census: census?, is_interrupted, settled, notices, snapshot };
    Ok(Output { status, ..report(&board, options, outcome) })
}

/// Says what is left of a run whose board has gone with the GPU, given the last checkpoint that it wrote.
fn remains(options: &Options, last_kept: Option<u128>) -> String {
    match (options.checkpoint.as_ref().map(name_of), last_kept.map(grouped)) {
        (Some(name), Some(generation)) => {
            format!("{name} has the board of generation {generation}; to go on, repeat the command")
        }
        (Some(name), None) => {
            format!("no new checkpoint was written, so {name} is as it was before this run")
        }
        (None, _) => "the board has gone with the GPU; a run with --checkpoint keeps it".to_owned(),
    }
}

/// Keeps the board of a run that has reached neither its output nor its checkpoint.
fn last_resort(board: &mut Board, options: &Options) -> Result<PathBuf, Error> {
    salvage(board, options.output.as_deref().or(options.checkpoint.as_deref()))
}

/// Tells of a run's troubles. Without a result to print, the first is returned as the error.
fn exit_status(mut troubles: Vec<Error>, has_result: bool) -> Result<u8, Error> {
    if !troubles.is_empty() && !has_result {
        troubles.drain(1..).for_each(|error| _ = complain(&error));
        return Err(troubles.remove(0));
    }
    let statuses: Vec<u8> = troubles.iter().filter(|error| !error.is_cancellation()).map(complain).collect();
    Ok(statuses.first().copied().unwrap_or(if troubles.is_empty() { 0 } else { INTERRUPTED }))
}

/// Ctrl+C and its like cancel the watch if the run has a checkpoint or is worth keeping. Otherwise they
/// end the program at once.
fn catch_interrupts(began: Instant, has_checkpoint: bool) -> Result<Watch, Error> {
    let interrupt = Watch::default();
    let watch = interrupt.clone();
    on_ending(move |ending| match has_checkpoint {
        false if ending.was_ignored() => {}
        false if began.elapsed() <= WORTH_KEEPING => ending.obey(),
        _ => watch.cancel(),
    })
    .map_err(|error| Error::Machine(format!("cannot catch Ctrl+C: {error}")))?;
    Ok(interrupt)
}

/// When the board settled, as far as that can be found out within `patience`.
fn await_settling(board: &mut Board, patience: Duration, interrupt: &Watch) -> Option<Settled> {
    let began = Instant::now();
    while board.is_inquiring() && interrupt.check().is_ok() && began.elapsed() < patience {
        board.settled(Duration::from_millis(50));
    }
    board.settled(Duration::ZERO)
}

/// Says where the board of a run is, and how to go on to the generation `target`.
fn whereabouts(path: &Path, options: &Options, board: &Board, target: u128) -> String {
    let generation = board.generation();
    let next = match options.checkpoint.as_deref() == Some(path) {
        true => "repeat the command".to_owned(),
        false if generation == target => "run that file with -n 0 and an -o".to_owned(),
        false => format!("run that file with -n {}", target - generation),
    };
    format!("the board is kept in {} at generation {}; to go on, {next}", name_of(path), grouped(generation))
}

fn report(board: &Board, options: &Options, outcome: Outcome) -> Output {
    let (Outcome { generations, took, census, is_interrupted, settled, notices, snapshot }, world) =
        (outcome, board.world());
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
        "interrupted": is_interrupted,
        "snapshot": snapshot.map(|path| path.to_string_lossy().into_owned()),
        "settled": settled.map(|settled| {
            json!({ "generation": settled.generation, "period": settled.period, "earliest": settled.is_earliest })
        }),
    });
    let rows: Vec<_> = rows.into_iter().map(|(name, value)| [name.to_owned(), value]).collect();
    Output::new(json, table(&rows, 2))
}
