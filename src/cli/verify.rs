//! `cellarium verify`
//!
//! It checks the GPU engine unless another is named, and ends with status 1 at a difference.

use super::options::{BoardOptions, EngineOptions, parse_coordinate};
use super::output::{Output, announce, exact, with_progress, with_rate};
use crate::base::{brief, counted, grouped, parse_count, parse_natural, parse_within};
use crate::document::{Board, Error, Plan};
use crate::engine::{Check, EngineChoice, EngineError, Flip, MAX_SAMPLES, Report, reference_area};
use crate::life::{Cell, Reference};
use dashu_int::UBig;
use serde_json::json;

/// HashLife is run beside the reference for up to this many generations, from a board of up to this many cells.
const MOST_DIRECT_GENERATIONS: u64 = 2048;
const MOST_DIRECT_CELLS: u128 = 1 << 22;

/// The remembered results from which a check of them starts.
const AUDITED: u32 = 1000;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// How many generations to compare
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_natural, allow_negative_numbers = true)]
    generations: UBig,
    /// Compare only the corners, edges and shard seams, and K random windows of 64 x 64 cells
    #[arg(long, value_name = "K", value_parser = |text: &str| parse_within(text, 0..=MAX_SAMPLES.into()))]
    samples: Option<u64>,
    /// Invert the engine's cell (X, Y) at generation G, to show that the check can fail
    #[arg(long, value_name = "X,Y,G", value_parser = parse_flip, allow_hyphen_values = true)]
    flip: Option<(Cell, UBig)>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

fn parse_flip(text: &str) -> Result<(Cell, UBig), String> {
    let [x, y, generation] = text.splitn(3, ',').collect::<Vec<_>>()[..] else {
        return Err("expected X,Y,G, such as --flip=-3,4,100".into());
    };
    let coordinate = |text: &str| parse_coordinate(text, i64::MAX as u64);
    Ok(((coordinate(x)?, coordinate(y)?), parse_natural(generation)?))
}

/// A fault that would never be planted must not let the check pass.
fn place_flip((cell, generation): (Cell, UBig), plan: &Plan, generations: u64) -> Result<Flip, Error> {
    let area = plan.world.area;
    let first = &plan.generation;
    let last = &(first + generations);
    if !area.contains(cell) {
        let corners = ((area.left, area.top), (area.right - 1, area.bottom - 1));
        return Err(Error::Invalid(format!(
            "--flip: {cell:?} is off the board, which runs from {:?} to {:?}",
            corners.0, corners.1
        )));
    }
    if !(first..=last).contains(&&generation) {
        return Err(Error::Invalid(format!(
            "--flip: generation {generation} is outside this check, which runs from {first} to {last}"
        )));
    }
    Ok(Flip { cell, after: (generation - first).try_into().unwrap_or(generations) })
}

/// Takes HashLife further than the reference could go, and then checks what it remembers.
fn long_step(options: &Options, plan: Plan) -> Result<Output, Error> {
    let generations = &options.generations;
    let setup = options.engine.headless();
    let mut board =
        with_progress("Filling", |progress| Board::new(setup, plan, generations.to_f64().value(), progress))?;
    let notices = announce(board.take_notices());
    with_rate("Stepping", Some("gen"), |progress| board.run(generations.clone(), progress))?;
    let json = json!({
        "match": true,
        "generations": exact(generations),
        "cells_compared": 0,
        "engine": board.stepper().factory().kind().listing().name,
        "adapter": null,
        "notices": notices,
    });
    let text = format!(
        "The reference cannot follow this board for {} generations, so the two were not run side by side.",
        brief(generations)
    );
    with_audit(&mut board, Output::new(json, text))
}

/// Adds a check of the results that the engine remembers, if it does.
fn with_audit(board: &mut Board, mut output: Output) -> Result<Output, Error> {
    let Some(audit) = with_progress("Checking", |progress| board.engine().audit(AUDITED, progress))? else {
        return Ok(output);
    };
    output.json["match"] = audit.wrong.is_none().into();
    output.json["remembered"] = json!({ "results": audit.results, "squares": audit.squares });
    output.status = audit.wrong.is_some().into();
    output.text += &match &audit.wrong {
        Some((side, generations)) => format!(
            "\nA remembered result is WRONG: that of a square of {} cells a side after {} generations.",
            brief(side),
            brief(generations)
        ),
        None => format!(
            "\nOf the results that it remembers, {} were put together again from their parts, down to {} that the reference stepped. All agree.\n\
            That would show a fault in a kernel, in the recursion or in memory that spoils more than about one result in 300. \
            It proves nothing of the results that were not sampled, or that have been collected.",
            grouped(audit.results),
            counted(audit.squares, "small square")
        ),
    };
    Ok(output)
}

pub fn verify(options: &Options) -> Result<Output, Error> {
    if options.engine.engine == EngineChoice::REFERENCE {
        return Err(Error::Invalid(
            "the reference cannot be checked against itself; use --engine gpu, cpu or hashlife".into(),
        ));
    }
    let plan = options.board.plan()?;
    let size =
        reference_area(&plan.world, plan.bounds().and_then(|life| life.within(plan.world.area))).size();
    let is_short = options.generations <= MOST_DIRECT_GENERATIONS.into()
        && size.cells() <= MOST_DIRECT_CELLS
        && plan.bounds().is_none_or(|life| life.is_near());
    if options.engine.engine == EngineChoice::HASHLIFE
        && !is_short
        && options.samples.is_none()
        && options.flip.is_none()
    {
        return long_step(options, plan);
    }
    if plan.bounds().is_some_and(|life| !life.is_near()) {
        return Err(Error::Invalid("the cells lie past the reference's limit of 2.2 x 10^18 from the origin; give --engine hashlife without --samples or --flip".into()));
    }
    let generations =
        parse_count(&options.generations.to_string()).map_err(|why| Error::Invalid(format!("-n: {why}")))?;
    if options.samples.is_none() && size.cells() > Reference::MAX_CELLS {
        return Err(Error::Invalid(format!(
            "{}; add --samples 100 to check windows of it",
            EngineError::TooLargeForReference(size)
        )));
    }
    let check = Check {
        generations,
        samples: options.samples.map(|count| count as u32),
        flip: options.flip.clone().map(|flip| place_flip(flip, &plan, generations)).transpose()?,
    };
    let setup = options.engine.headless_or(EngineChoice::GPU);
    let mut board =
        with_progress("Filling", |progress| Board::new(setup, plan, generations as f64, progress))?;
    let notices = announce(board.take_notices());
    let report = with_rate("Comparing", Some("gen"), |progress| board.verify(check, progress))?.report;

    describe(&mut board, &report, &notices)
}

fn describe(board: &mut Board, report: &Report, notices: &[String]) -> Result<Output, Error> {
    let factory = board.stepper().factory();
    let mut json = json!({
        "match": report.mismatch.is_none(),
        "generations": report.generations,
        "cells_compared": report.cells_compared,
        "engine": factory.kind().listing().name,
        "adapter": factory.adapter_name(),
        "notices": notices,
    });
    let compared = format!(
        "Compared {} over {} on {}.",
        report.coverage(),
        counted(report.generations, "generation"),
        factory.description()
    );
    let Some(mismatch) = &report.mismatch else {
        let text = format!("The {} matches the reference.\n{compared}", factory.kind().listing().title);
        return with_audit(board, Output::new(json, text));
    };
    let generation = board.generation();
    let (x, y) = mismatch.first;
    json["first_mismatch"] = json!({ "generation": exact(generation), "x": x, "y": y });
    json["differing_cells"] = mismatch.differing_cells().into();
    let text = format!(
        "The {} DIFFERS from the reference at generation {} in {}, first at ({x}, {y}).\n{compared}",
        factory.kind().listing().title,
        grouped(generation),
        counted(mismatch.differing_cells(), "cell"),
    );
    Ok(Output { json, text, status: 1 })
}
