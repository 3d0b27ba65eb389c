//! `cellarium verify`
//!
//! It checks the GPU engine unless another is named, and ends with status 1 at a difference.

use super::options::{BoardOptions, EngineOptions};
use super::output::{Output, announce, exact, with_progress, with_rate};
use crate::base::{counted, grouped, parse_count, parse_generation, parse_within};
use crate::document::{Board, Error, Plan};
use crate::engine::{Check, EngineChoice, EngineError, Flip, MAX_SAMPLES, reference_area};
use crate::life::{Cell, Reference};
use dashu_int::UBig;
use serde_json::json;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// How many generations to compare
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: u64,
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
    let coordinate = |text: &str| {
        let (sign, size) = text.trim().strip_prefix('-').map_or((1, text), |size| (-1, size));
        parse_within(size, 0..=i64::MAX as u64).map(|size| sign * size as i64)
    };
    Ok(((coordinate(x)?, coordinate(y)?), parse_generation(generation)?))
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

pub fn verify(options: &Options) -> Result<Output, Error> {
    if options.engine.engine == EngineChoice::REFERENCE {
        return Err(Error::Invalid(
            "the reference cannot be checked against itself; use --engine gpu or cpu".into(),
        ));
    }
    let plan = options.board.plan()?;
    let size =
        reference_area(&plan.world, plan.bounds().and_then(|life| life.within(plan.world.area))).size();
    if options.samples.is_none() && size.cells() > Reference::MAX_CELLS {
        return Err(Error::Invalid(format!(
            "{}; add --samples 100 to check windows of it",
            EngineError::TooLargeForReference(size)
        )));
    }
    let check = Check {
        generations: options.generations,
        samples: options.samples.map(|count| count as u32),
        flip: options.flip.clone().map(|flip| place_flip(flip, &plan, options.generations)).transpose()?,
    };
    let setup = options.engine.headless_or(EngineChoice::GPU);
    let mut board =
        with_progress("Filling", |progress| Board::new(setup, plan, options.generations as f64, progress))?;
    let notices = announce(board.take_notices());
    let report = with_rate("Comparing", Some("gen"), |progress| board.verify(check, progress))?.report;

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
        return Ok(Output::new(
            json,
            format!("The {} matches the reference.\n{compared}", factory.kind().listing().title),
        ));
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
