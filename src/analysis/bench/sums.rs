//! The calculators' largest everyday questions, timed from text to text.
//!
//! Reading the input and writing the answer count, since with a million digits they are much of the time.

use crate::base::{Progress, grouped};
use crate::puzzles::prison::{MAX_CELLS, Row};
use crate::puzzles::tiling::{Question, Strip};
use std::hint::black_box;
use std::time::{Duration, Instant};

pub fn time_calculators(
    is_brief: bool,
    progress: &Progress,
) -> Result<Vec<(String, Duration)>, Box<dyn std::error::Error>> {
    let size = if is_brief { MAX_CELLS / 100 } else { MAX_CELLS };
    let mut rng = fastrand::Rng::with_seed(1);
    let cells: String = (0..size).map(|_| rng.digit(2)).collect();

    let start = Instant::now();
    let row = cells.parse::<Row>()?;
    black_box(row.after(&10u64.pow(18).into(), progress)?.row.to_string());
    let between = Instant::now();
    let question = Question::new(Strip::CLASSIC, size.into(), None)?;
    black_box(question.count(progress)?.to_string());
    Ok(vec![
        (format!("prison, {} cells, 10^18 days", grouped(size)), between - start),
        (format!("tiling, 3 x {}, exact", grouped(size)), between.elapsed()),
    ])
}
