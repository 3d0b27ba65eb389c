//! What has been found out about a document's boards: an identity, and the series of the plot.
//!
//! Measured runs outlast their board, so that those of several can be compared.

use crate::analysis::{Identity, Sample, Series};
use crate::base::{Job, Poll};
use crate::document::{Measured, RuleChanges};
use crate::life::Grid;

pub struct Run {
    /// No other run has the same.
    pub id: usize,
    pub series: Series,
    pub is_shown: bool,
}

pub struct Studies {
    pub identity: Option<Identity>,
    /// What has been counted in play, the same before the last reset, and then the measured ones.
    runs: Vec<Run>,
    next_id: usize,
    pub measuring: Option<Job<Measured>>,
    /// Why the last measurement ended early.
    pub failure: Option<String>,
    /// It changes whenever what is shown does.
    pub version: u64,
}

impl Default for Studies {
    fn default() -> Self {
        let run =
            |id: usize| Run { id, series: Series::of_play("As played", Grid::Unbounded), is_shown: true };
        let runs = vec![run(Self::PLAYED), run(Self::EARLIER)];
        Self { identity: None, next_id: runs.len(), runs, measuring: None, failure: None, version: 0 }
    }
}

impl Studies {
    pub const PLAYED: usize = 0;
    pub const EARLIER: usize = 1;

    /// With more measured runs than this, the oldest is dropped.
    pub const MOST_MEASURED: usize = 9;

    /// Those that have any counts.
    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(|run| !run.series.samples.is_empty())
    }

    pub(super) fn note(&mut self, sample: Sample, rule_changes: RuleChanges) {
        let played = &mut self.runs[Self::PLAYED];
        played.series.note(sample);
        played.series.rule_changes = rule_changes;
        self.version += u64::from(played.is_shown);
    }

    /// Keeps a copy of what has been played, unless that is next to nothing.
    pub(super) fn keep_played(&mut self, name: &str) {
        let Run { series, is_shown, .. } = &self.runs[Self::PLAYED];
        if series.samples.len() > 1 {
            self.runs[Self::EARLIER] = Run {
                id: Self::EARLIER,
                series: Series { name: name.into(), ..series.clone() },
                is_shown: *is_shown,
            };
            self.version += 1;
        }
    }

    pub(super) fn turn_to_new_board(&mut self, grid: Grid) {
        self.keep_played("The last board, as played");
        self.runs[Self::EARLIER].is_shown = false;
        self.runs[Self::PLAYED].series = Series::of_play("As played", grid);
        self.identity = None;
        self.version += 1;
    }

    pub(super) fn begin(&mut self, job: Job<Measured>) {
        self.measuring = Some(job);
        self.failure = None;
    }

    pub(super) fn show(&mut self, id: usize, is_shown: bool) {
        self.runs.iter_mut().filter(|run| run.id == id).for_each(|run| run.is_shown = is_shown);
        self.version += 1;
    }

    pub(super) fn clear(&mut self) {
        self.runs.truncate(Self::EARLIER + 1);
        self.runs[Self::EARLIER].series.samples.clear();
        self.next_id = self.runs.len();
        self.measuring = None;
        self.show(Self::PLAYED, true);
    }

    pub(super) fn poll(&mut self) {
        while let Some(job) = &self.measuring {
            match job.poll() {
                Poll::Working => return,
                Poll::Ended => self.measuring = None,
                Poll::Result(Measured::Failed(why)) => self.failure = Some(why),
                Poll::Result(Measured::Run(series)) => self.add(*series),
                Poll::Result(Measured::Samples(samples)) => self
                    .runs
                    .last_mut()
                    .into_iter()
                    .for_each(|run| run.series.samples.extend_from_slice(&samples)),
            }
            self.version += 1;
        }
    }

    /// What was counted in play is hidden, so that the plot is one that can be made again.
    fn add(&mut self, series: Series) {
        [Self::PLAYED, Self::EARLIER].into_iter().for_each(|id| self.show(id, false));
        if self.runs.len() == Self::EARLIER + 1 + Self::MOST_MEASURED {
            self.runs.remove(Self::EARLIER + 1);
        }
        self.runs.push(Run { id: self.next_id, series, is_shown: true });
        self.next_id += 1;
    }
}
