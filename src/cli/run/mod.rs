//! `cellarium run`
//!
//! All that can be refused is refused before the first generation. After that the board is not thrown away:
//! whatever goes wrong, a run that has taken long ends in its output, its checkpoint or a snapshot of its own.

mod populations;
mod report;

use super::options::{BoardOptions, EngineOptions, parse_seconds};
use super::output::{INTERRUPTED, Output, announce, complain, with_progress, with_rate};
use crate::base::{Progress, greatest_number, grouped, name_of, parse_natural, parse_positive};
use crate::document::{
    Beginning, Board, Checkpoint, Error, LongRun, OwnFile, Plan, Save, Settled, on_ending, salvage,
};
use crate::engine::{EngineChoice, EngineError, Setup, Summary};
use dashu_int::UBig;
use populations::PopulationsFile;
use report::{Checksum, Outcome, report};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// To learn when the board settled, a run may take twice as long, or this much longer.
const LEAST_PATIENCE: Duration = Duration::from_secs(5);
/// A run that has taken longer is not thrown away, however it ends.
const WORTH_KEEPING: Duration = Duration::from_secs(10);

/// To list more cells of a tree takes longer than most runs on HashLife do.
const MOST_LISTED_CELLS: u32 = 1 << 27;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// How many generations to advance. 0 converts a file
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_natural, allow_negative_numbers = true)]
    generations: UBig,
    /// Save the final board. The name picks the format: .rle, .cellarium, .mc, .cells, .lif or .json, with or without .gz, or .png. With - it is RLE on standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write that file even if it would not open as the same cells, states and rule, or would destroy what was not read of it
    #[arg(long)]
    lossy: bool,
    /// Write rows of generation,population from the start to the end
    #[arg(long, value_name = "FILE.csv", conflicts_with = "checkpoint")]
    populations: Option<PathBuf>,
    /// The generations from one of those rows to the next
    #[arg(long, value_name = "K", default_value = "1", requires = "populations", value_parser = parse_positive, allow_negative_numbers = true)]
    every: UBig,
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

impl Options {
    fn is_piped(&self) -> bool {
        self.output.as_deref().is_some_and(|path| path == "-")
    }

    /// What is to be written besides a checkpoint, unless that is sure to fail.
    fn outputs<'a>(
        &'a self,
        plan: &Plan,
        own_file: Option<&'a OwnFile>,
        checkpoint: Option<&Checkpoint>,
    ) -> Result<Outputs<'a>, Error> {
        // To save over the checkpoint would only make it forget its run.
        let save = match self.output.as_deref().filter(|path| !checkpoint.is_some_and(|own| own.is_at(path)))
        {
            _ if self.is_piped() => Some(Save::to_standard_output(self.lossy)),
            path => path.map(|path| Save::to(path, own_file, self.lossy)),
        };
        save.map_or(Ok(()), |save| save.check_ahead(plan, &self.generations))?;
        let populations = |path| PopulationsFile::new(path, plan, &self.generations, self.every.clone());
        Ok(Outputs { save, populations: self.populations.as_deref().map(populations).transpose()? })
    }

    fn check(&self, plan: &Plan, is_for_script: bool) -> Result<(), Error> {
        let why = if &plan.generation + &self.generations > *greatest_number() {
            "the last generation would be past the limit of 1,000 digits"
        } else if self.no_skip && self.engine.engine == EngineChoice::HASHLIFE {
            "HashLife works by skipping, so --no-skip needs another engine"
        } else if self.is_piped() && is_for_script {
            "-o - and --json would both write to standard output; give one of them"
        } else {
            return Ok(());
        };
        Err(Error::Invalid(why.into()))
    }
}

struct Outputs<'a> {
    save: Option<Save<'a>>,
    populations: Option<PopulationsFile<'a>>,
}

/// What has come of stepping, and of keeping the board afterwards.
struct Attempt {
    took: Duration,
    stepped: Result<(), Error>,
    saved: Option<Result<(), Error>>,
    /// How writing the last checkpoint went, and the generation of the last that was written.
    kept: Result<(), Error>,
    last_kept: Option<UBig>,
    counted: Result<(Summary, Checksum), Error>,
}

/// Unless it `is_for_script`, a checksum that would take long is left out.
pub fn run(options: &Options, is_for_script: bool) -> Result<Output, Error> {
    let began = Instant::now();
    let claim = |path| Checkpoint::claim(path, options.checkpoint_every);
    let mut checkpoint = options.checkpoint.as_deref().map(claim).transpose()?;
    let plan = options.board.plan()?;
    options.check(&plan, is_for_script)?;
    let own_file = plan.about.file.clone();
    let outputs = options.outputs(&plan, own_file.as_ref(), checkpoint.as_ref())?;
    checkpoint.iter_mut().for_each(|checkpoint| checkpoint.awaits_output = outputs.save.is_some());
    let setup = Setup { skip: !options.no_skip, ..options.engine.headless() };
    let Beginning { mut board, target, notice } =
        with_progress("Filling", |progress| match &mut checkpoint {
            Some(checkpoint) => checkpoint.begin(setup, plan, &options.generations, progress),
            None => Beginning::afresh(setup, plan, &options.generations, progress),
        })?;
    let interrupt = catch_interrupts(began, checkpoint.is_some())?;
    let mut notices = announce(board.take_notices().into_iter().chain(notice));

    let first = board.generation().clone();
    let mut attempt =
        attempt(&mut board, &target, checkpoint.as_ref(), &outputs, is_for_script, &interrupt, &mut notices);
    if board.is_released() {
        announce([what_is_left(options, attempt.last_kept)]);
        // The first error is the cause, and the others follow from it.
        let cause =
            attempt.stepped.and(attempt.kept).and(attempt.saved.transpose()).and(attempt.counted).err();
        return Err(cause.unwrap_or_else(|| EngineError::lost().into()));
    }

    let is_long = began.elapsed() > WORTH_KEEPING;
    let is_checkpoint_alone = attempt.stepped.is_ok() && !matches!(attempt.saved, Some(Err(_)));
    let written = outputs.save.map(|save| save.path).filter(|_| matches!(attempt.saved, Some(Ok(()))));
    if let Some(checkpoint) = checkpoint.as_mut().filter(|_| written.is_some()) {
        attempt.kept = attempt.kept.and_then(|()| checkpoint.conclude(&mut board));
    }
    let place = written.or(options.checkpoint.as_deref().filter(|_| attempt.kept.is_ok()));
    let troubles = [attempt.stepped.err(), attempt.saved.and_then(Result::err), attempt.kept.err()];
    let mut troubles: Vec<Error> = troubles.into_iter().flatten().collect();
    let snapshot = where_kept(&mut board, options, place, is_long, &mut troubles);
    match (troubles.first_mut(), &snapshot) {
        (Some(Error::Stopped { saved_as, .. }), _) => *saved_as = snapshot.as_ref().map(name_of),
        (_, Some(path)) => notices.extend(announce([whereabouts(path, options, &board, &target)])),
        _ => {}
    }
    let is_interrupted = troubles.first().is_some_and(Error::is_cancellation);
    // A result that has been paid for is printed all the same.
    let has_result = attempt.counted.is_ok() && (is_long || is_interrupted || is_checkpoint_alone);
    let status = exit_status(troubles, has_result)?;
    let settled = await_settling(&mut board, attempt.took.max(LEAST_PATIENCE), &interrupt);

    notices.extend(announce(board.take_notices()));
    let (summary, checksum) = attempt.counted?;
    let generations = board.generation().max(&first) - &first;
    let took = attempt.took;
    let outcome =
        Outcome { generations, took, summary, checksum, is_interrupted, settled, notices, snapshot };
    let output = Output { status, ..report(&board, outcome) };
    Ok(if options.is_piped() { output.aside() } else { output })
}

/// Steps the board, and then writes and counts it, as far as each can be done.
fn attempt(
    board: &mut Board,
    target: &UBig,
    checkpoint: Option<&Checkpoint>,
    outputs: &Outputs<'_>,
    is_for_script: bool,
    interrupt: &Progress,
    notices: &mut Vec<String>,
) -> Attempt {
    let start = Instant::now();
    let mut tell = |notice| notices.extend(announce([notice]));
    let mut run = LongRun::new(board, checkpoint, &mut tell);
    let stepped = with_rate("Stepping", Some("gen"), |progress| {
        let progress = progress.cancelled_with(interrupt);
        match &outputs.populations {
            Some(file) => file.write(&mut run, board, &progress),
            None => run.run_to(board, target, &progress),
        }
    });
    let took = start.elapsed();
    let kept = run.persist(board, interrupt, LongRun::keep);
    let saved = outputs.save.filter(|_| matches!(stepped, Ok(()) | Err(Error::Stopped { .. }))).map(|save| {
        run.persist(board, interrupt, |_, board| {
            with_progress("Saving", |progress| board.save(save, &progress.cancelled_with(interrupt)))
        })
    });
    let counted = run.persist(board, interrupt, |_, board| count(board, is_for_script));
    let last_kept = run.kept().cloned();
    let saved = saved.map(|saved| saved.map(|lacks| notices.extend(announce(lacks))));
    notices.extend(announce(board.take_notices()));
    Attempt { took, stepped, saved, kept, last_kept, counted }
}

fn count(board: &mut Board, is_for_script: bool) -> Result<(Summary, Checksum), Error> {
    let summary = board.engine().summary()?;
    if !is_for_script && board.stepper().is_tree() && summary.population > MOST_LISTED_CELLS.into() {
        return Ok((summary, Checksum::LeftOut));
    }
    Ok((summary, board.engine().checksum()?.map_or(Checksum::None, Checksum::Known)))
}

/// Says what is left of a run whose board has gone with the GPU, given the last checkpoint that it wrote.
fn what_is_left(options: &Options, last_kept: Option<UBig>) -> String {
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

/// Where the board of a run with troubles is. One that is long and has reached no `place` is kept anew.
fn where_kept(
    board: &mut Board,
    options: &Options,
    place: Option<&Path>,
    is_long: bool,
    troubles: &mut Vec<Error>,
) -> Option<PathBuf> {
    match place {
        _ if troubles.is_empty() => None,
        None if is_long => {
            let beside =
                options.output.as_deref().filter(|_| !options.is_piped()).or(options.checkpoint.as_deref());
            salvage(board, beside).map_err(|error| troubles.push(error)).ok()
        }
        _ => place.map(PathBuf::from),
    }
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

/// Ctrl+C and its like cancel the job if the run has a checkpoint or is worth keeping. Otherwise they
/// end the program at once.
fn catch_interrupts(began: Instant, has_checkpoint: bool) -> Result<Progress, Error> {
    let interrupt = Progress::default();
    let progress = interrupt.clone();
    on_ending(move |ending| match has_checkpoint {
        false if ending.was_ignored() => {}
        false if began.elapsed() <= WORTH_KEEPING => ending.end_now(),
        _ => progress.cancel(),
    })
    .map_err(|error| Error::System(format!("cannot catch Ctrl+C: {error}")))?;
    Ok(interrupt)
}

/// When the board settled, as far as that can be found out within `patience`.
fn await_settling(board: &mut Board, patience: Duration, interrupt: &Progress) -> Option<Settled> {
    let began = Instant::now();
    while board.is_proving_cycle() && !interrupt.is_cancelled() && began.elapsed() < patience {
        board.settled(Duration::from_millis(50));
    }
    board.settled(Duration::ZERO)
}

/// Says where the board of a run is, and how to go on to the generation `target`.
fn whereabouts(path: &Path, options: &Options, board: &Board, target: &UBig) -> String {
    let generation = board.generation();
    let next = match options.checkpoint.as_deref() == Some(path) {
        true => "repeat the command".to_owned(),
        false if generation == target => "run that file with -n 0 and an -o".to_owned(),
        false => format!("run that file with -n {}", target - generation),
    };
    format!("the board is kept in {} at generation {}; to go on, {next}", name_of(path), grouped(generation))
}
