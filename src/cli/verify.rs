//! `cellarium verify`

use super::args::{BoardOptions, EngineOptions};
use super::output::{Output, announce, with_progress, with_rate};
use crate::engine::verify::{Check, Flip, MAX_SAMPLES, room};
use crate::engine::{EngineChoice, EngineError};
use crate::life::amount::{counted, grouped};
use crate::life::{Cell, Reference};
use crate::workbench::numbers::{parse_count, parse_generation, parse_within};
use crate::workbench::{Board, Error, Plan};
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
    flip: Option<(Cell, u128)>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

fn parse_flip(text: &str) -> Result<(Cell, u128), String> {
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
fn place_flip((cell, generation): (Cell, u128), plan: &Plan, generations: u64) -> Result<Flip, Error> {
    let (area, first, last) = (plan.world.area, plan.generation, plan.generation + u128::from(generations));
    if !area.contains(cell) {
        let corners = ((area.left, area.top), (area.right - 1, area.bottom - 1));
        return Err(Error::Invalid(format!(
            "--flip: {cell:?} is off the board, which runs from {:?} to {:?}",
            corners.0, corners.1
        )));
    }
    if !(first..=last).contains(&generation) {
        return Err(Error::Invalid(format!(
            "--flip: generation {generation} is outside this check, which runs from {first} to {last}"
        )));
    }
    Ok(Flip { cell, after: (generation - first) as u64 })
}

pub fn verify(options: &Options) -> Result<Output, Error> {
    if options.engine.engine == EngineChoice::Reference {
        return Err(Error::Invalid(
            "the reference cannot be checked against itself; use --engine gpu or cpu".into(),
        ));
    }
    let plan = options.board.plan()?;
    let size = room(&plan.world, plan.bounds()).size();
    if options.samples.is_none() && size.cells() > Reference::MAX_CELLS {
        return Err(Error::Invalid(format!(
            "{}; add --samples 100 to check windows of it",
            EngineError::TooLargeForReference(size)
        )));
    }
    let check = Check {
        generations: options.generations,
        samples: options.samples.map(|count| count as u32),
        flip: options.flip.map(|flip| place_flip(flip, &plan, options.generations)).transpose()?,
    };
    let setup = options.engine.headless_or(EngineChoice::Gpu);
    let mut board =
        with_progress("Filling", |watch| Board::new(setup, plan, options.generations as f64, watch))?;
    let notices = announce(board.take_notices());
    let report = with_rate("Comparing", Some("gen"), |watch| board.verify(check, watch))?;

    let machine = board.machine();
    let mut json = json!({
        "match": report.mismatch.is_none(),
        "generations": report.generations,
        "cells_compared": report.cells_compared,
        "engine": machine.engine_name(),
        "adapter": machine.adapter_name(),
        "notices": notices,
    });
    let compared = format!(
        "Compared {} over {} on {}.",
        report.coverage(),
        counted(report.generations, "generation"),
        machine.description()
    );
    let Some(mismatch) = &report.mismatch else {
        return Ok(Output::new(json, format!("The {} matches the reference.\n{compared}", machine.title())));
    };
    let (generation, (x, y)) = (board.generation(), mismatch.first);
    json["first_mismatch"] = json!({ "generation": generation, "x": x, "y": y });
    json["differing_cells"] = mismatch.differing_cells().into();
    let text = format!(
        "The {} DIFFERS from the reference at generation {} in {}, first at ({x}, {y}).\n{compared}",
        machine.title(),
        grouped(generation),
        counted(mismatch.differing_cells(), "cell"),
    );
    Ok(Output { json, text, status: 1 })
}
