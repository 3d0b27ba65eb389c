//! The calculators' largest everyday questions, timed from text to text.

use crate::engine::{EngineError, Watch};
use crate::life::amount::grouped;
use crate::puzzles::prison::{MAX_CELLS, Row};
use crate::puzzles::tiling::{Question, Strip};
use crate::workbench::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

pub fn time_calculators(is_brief: bool, watch: &Watch) -> Result<Vec<(String, Duration)>, Error> {
    let (size, mut dice) = (if is_brief { MAX_CELLS / 100 } else { MAX_CELLS }, fastrand::Rng::with_seed(1));
    let cells: String = (0..size).map(|_| dice.digit(2)).collect();
    let pulse = |_, _| -> Result<(), EngineError> { watch.check() };
    let invalid = |error: &dyn std::error::Error| Error::Invalid(error.to_string());

    let start = Instant::now();
    let row = cells.parse::<Row>().map_err(|error| invalid(&error))?;
    black_box(row.after(&10u64.pow(18).into(), &pulse)?.row.to_string());
    let between = Instant::now();
    let question = Question::new(Strip::CLASSIC, size.into(), None).map_err(|error| invalid(&error))?;
    black_box(question.count(&pulse)?.to_string());
    Ok(vec![
        (format!("prison, {} cells, 10^18 days", grouped(size)), between - start),
        (format!("tiling, 3 x {}, exact", grouped(size)), between.elapsed()),
    ])
}
