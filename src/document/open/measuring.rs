//! Exact counts of a document's board, from its start on.
//!
//! A board of its own goes the same way again on another thread, with any edits and changes of rule. So the counts do not
//! depend on how the board was played, and it plays on meanwhile.

use super::Document;
use super::state::Measuring;
use crate::analysis::{Sample, Schedule, Series};
use crate::base::{Job, Reporter};
use crate::document::{Course, Error, Recipe};
use crate::engine::Setup;
use crate::formats::{Origin, Provenance};
use crate::life::{Soup, World};
use dashu_int::UBig;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How often counts are handed over.
const BATCH: Duration = Duration::from_millis(150);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Measurement {
    pub every: UBig,
    pub last: UBig,
    /// The board's soup is made with each of these in turn. With none, it is the board itself.
    pub seeds: Vec<u64>,
}

impl Measurement {
    pub const MOST_ROWS: u64 = 250_000;
}

pub enum Measured {
    /// The start of a run, with no counts yet.
    Run(Box<Series>),
    Samples(Vec<Sample>),
    Failed(String),
}

impl Document {
    /// Takes the place of any measurement that is under way.
    pub fn start_measuring(&mut self, measurement: Measurement, asker: Reporter<Measured>) {
        let mut course = self.history.whole_course(self.board.setup());
        if !measurement.seeds.is_empty() && !Arc::ptr_eq(&course.plan, self.history.plan()) {
            return asker.send(Measured::Failed(
                "the first edits are no longer in the history, so they cannot be made on another soup".into(),
            ));
        }
        course.setup = Setup { is_played: false, ..course.setup };
        let blank = Series {
            rule_changes: self.history.now().rule_changes(),
            provenance: Some(self.history.provenance()),
            ..Series::of_play(&self.history.name(), self.board.world().grid)
        };
        let progress = asker.progress.clone();
        let job = Job::spawn(move |_| {
            let seeds = measurement
                .seeds
                .iter()
                .copied()
                .map(Some)
                .chain(measurement.seeds.is_empty().then_some(None));
            let outcome = (0..).zip(seeds).try_for_each(|(index, seed)| {
                let course = seed.map_or_else(|| Ok(course.clone()), |seed| reseeded(&course, seed))?;
                measure(course, &blank, &measurement, index, &asker)
            });
            match outcome {
                Ok(()) => {}
                Err(error) if error.is_cancellation() => {
                    asker.send(Measured::Failed("the measurement was stopped before its end".into()))
                }
                Err(error) => asker.send(Measured::Failed(error.to_string())),
            }
        });
        self.checks.measuring = Some(Measuring { progress, _job: job });
    }
}

/// The same way from another soup.
fn reseeded(course: &Course, seed: u64) -> Result<Course, Error> {
    let Some(origin @ Origin { soup: Some(soup), .. }) = course.plan.about.provenance.origin() else {
        return Err(Error::Invalid("this board is no soup, so it has no seed to change".into()));
    };
    let plan =
        Recipe::of_origin(Origin { soup: Soup::new(soup.density(), seed), ..origin.clone() }).plan()?;
    Ok(Course { plan: Arc::new(plan), ..course.clone() })
}

/// One of a measurement's runs, after so many `earlier` ones.
fn measure(
    course: Course,
    blank: &Series,
    measurement: &Measurement,
    earlier: usize,
    asker: &Reporter<Measured>,
) -> Result<(), Error> {
    let plan = &course.plan;
    let schedule = Schedule {
        first: plan.generation.clone(),
        last: measurement.last.clone(),
        every: measurement.every.clone(),
    };
    schedule.check(Measurement::MOST_ROWS).map_err(Error::Invalid)?;
    let name =
        match plan.about.provenance.origin().and_then(|origin| origin.soup).filter(|soup| soup.level > 0) {
            Some(soup) => format!("Seed {}, {}", soup.seed, soup.percentage()),
            None => blank.name.clone(),
        };
    let provenance = blank
        .provenance
        .clone()
        .filter(|present| *present == Provenance::Edited)
        .unwrap_or_else(|| plan.about.provenance.clone());
    let quiet = asker.progress.part();
    let mut rerun = course.start(&quiet)?;
    rerun.go_to(&schedule.first, &quiet)?;
    let World { rule, grid, .. } = rerun.board.world();
    let size = grid.is_bounded().then(|| grid.size_text());
    let history = match blank.rule_changes.last().filter(|(generation, _)| *generation > schedule.first) {
        Some((_, last)) => Some(format!("then {last}")),
        None => {
            (provenance == Provenance::Edited && blank.rule_changes.is_empty()).then(|| "edited".to_owned())
        }
    };
    let name = [Some(name), size, Some(rule.to_string()), history]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(", ");
    let series = Series { name, provenance: Some(provenance), ..blank.clone() };
    asker.send(Measured::Run(series.into()));
    let span = &schedule.last - &schedule.first;
    let mut samples = Vec::new();
    let mut sent = Instant::now();
    let outcome = schedule.generations().try_for_each(|generation| {
        quiet.check()?;
        rerun.go_to(&generation, &quiet)?;
        let summary = rerun.board.engine().summary()?;
        samples.push(Sample::new(generation.clone(), summary));
        if sent.elapsed() >= BATCH {
            asker.send(Measured::Samples(std::mem::take(&mut samples)));
            asker.progress.report_big(
                &(&span * earlier + generation - &schedule.first),
                &(&span * measurement.seeds.len().max(1)),
            );
            sent = Instant::now();
        }
        Ok(())
    });
    asker.send(Measured::Samples(samples));
    outcome
}
