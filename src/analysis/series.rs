//! A board's counts, generation by generation.
//!
//! A series is either measured, at the generations of a `Schedule`, or noted in play at whatever generations the
//! window has counted. Only the first kind can be made again. The command line writes the same rows as the window.

use crate::base::{brief, grouped};
use crate::engine::Summary;
use crate::formats::{Provenance, made_by};
use crate::life::{Grid, Rule};
use dashu_int::UBig;
use std::io::{self, Write};
use std::sync::Arc;

pub const POPULATIONS_HEADER: &str = "generation,population\n";

/// When a series of play has this many counts, every other one is dropped.
const MOST_NOTED: usize = 8192;

/// Two counts of play are joined by a line only if they are within one part in so many of the whole series.
const NEAR: f64 = 50.0;

/// A plot computes in floats, which overflow not far above this. Larger counts are left out of it.
const LARGEST_PLOTTED: f64 = 1e300;

pub fn write_population(out: &mut impl Write, generation: &UBig, population: &UBig) -> io::Result<()> {
    writeln!(out, "{generation},{population}")
}

/// The first generation, every so many after it, and the last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schedule {
    pub first: UBig,
    pub last: UBig,
    pub every: UBig,
}

impl Schedule {
    pub fn check(&self, most_rows: u64) -> Result<(), String> {
        if self.last < self.first {
            return Err(format!("the board starts at generation {}", brief(&self.first)));
        }
        let rows = (&self.last - &self.first + &self.every - 1u8) / &self.every + 1u8;
        match rows <= most_rows.into() {
            true => Ok(()),
            false => Err(format!(
                "{} rows are past the limit of {}; count less often",
                brief(rows),
                grouped(most_rows)
            )),
        }
    }

    pub fn generations(&self) -> impl Iterator<Item = UBig> {
        let next = |generation: &UBig| {
            (*generation < self.last).then(|| (generation + &self.every).min(self.last.clone()))
        };
        std::iter::successors(Some(self.first.clone()), next)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quantity {
    #[default]
    Population,
    Density,
    Width,
    Height,
}

impl Quantity {
    pub const ALL: [(Self, &str, &str); 4] = [
        (Self::Population, "Population", "The live cells"),
        (Self::Density, "Density", "Their share of a bounded board, or else of their bounds"),
        (Self::Width, "Width", "Of the bounds of the live cells"),
        (Self::Height, "Height", "Of the bounds of the live cells"),
    ];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    pub generation: UBig,
    pub population: UBig,
    /// Of the bounds.
    pub sides: [UBig; 2],
}

impl Sample {
    pub fn new(generation: UBig, Summary { population, bounds }: Summary) -> Self {
        Self {
            generation,
            population,
            sides: bounds.map(|life| [life.width(), life.height()]).unwrap_or_default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub name: String,
    pub grid: Grid,
    /// In ascending order.
    pub samples: Vec<Sample>,
    pub rule_changes: Arc<[(UBig, Rule)]>,
    /// `None` unless it was measured.
    pub provenance: Option<Provenance>,
}

impl Series {
    pub fn of_play(name: &str, grid: Grid) -> Self {
        Self {
            name: name.to_owned(),
            grid,
            samples: Vec::new(),
            rule_changes: Arc::default(),
            provenance: None,
        }
    }

    /// Adds a count of play. Whatever came later belongs to a history that has been left.
    pub fn note(&mut self, sample: Sample) {
        self.samples.truncate(self.samples.partition_point(|earlier| earlier.generation < sample.generation));
        if self.samples.len() == MOST_NOTED {
            self.samples = self.samples.iter().step_by(2).cloned().collect();
        }
        self.samples.push(sample);
    }

    fn value(&self, sample: &Sample, quantity: Quantity) -> f64 {
        let float = |count: &UBig| count.to_f64().value();
        match quantity {
            Quantity::Population => float(&sample.population),
            Quantity::Density if self.grid.is_bounded() => {
                float(&sample.population) / self.grid.sides().cells() as f64
            }
            Quantity::Density => {
                float(&sample.population) / (float(&sample.sides[0]) * float(&sample.sides[1])).max(1.0)
            }
            Quantity::Width => float(&sample.sides[0]),
            Quantity::Height => float(&sample.sides[1]),
        }
    }

    /// The points of a plot, in stretches that a line can join without seeming to know what lies between them.
    pub fn stretches(&self, quantity: Quantity) -> Vec<Vec<[f64; 2]>> {
        let points = self
            .samples
            .iter()
            .map(|sample| [sample.generation.to_f64().value(), self.value(sample, quantity)]);
        let points: Vec<[f64; 2]> =
            points.filter(|point| point.iter().all(|&value| value < LARGEST_PLOTTED)).collect();
        let span = points.first().zip(points.last()).map_or(0.0, |(first, last)| last[0] - first[0]);
        let gap = if self.provenance.is_some() { span } else { (span / NEAR).max(1.0) };
        points.chunk_by(|earlier, later| later[0] - earlier[0] <= gap).map(<[_]>::to_vec).collect()
    }

    /// How the board of its last count came to be, if it was measured and that is known.
    pub fn way(&self) -> Option<String> {
        self.provenance.as_ref()?.way_to(&self.samples.last()?.generation)
    }

    /// The command that writes the same populations, if there is one.
    pub fn command(&self) -> Option<String> {
        let [first, second, ..] = &self.samples[..] else { return None };
        let origin = self.provenance.as_ref()?.origin().filter(|_| first.generation.is_zero())?;
        let run = origin.command(&self.samples.last()?.generation);
        Some(format!("{run} --populations populations.csv --every {}", second.generation))
    }

    /// As `run --populations` writes them.
    pub fn populations_csv(&self) -> String {
        let mut text = Vec::from(POPULATIONS_HEADER);
        self.samples
            .iter()
            .for_each(|sample| _ = write_population(&mut text, &sample.generation, &sample.population));
        String::from_utf8_lossy(&text).into_owned()
    }

    /// Every figure of some series, which are told by their numbers. No text of a user's is in it.
    pub fn table_csv<'a>(all: impl IntoIterator<Item = &'a Self>) -> String {
        let mut text = "run,generation,population,density,width,height,note\n".to_owned();
        for (run, series) in (1..).zip(all) {
            let mut notes = vec![if series.provenance.is_some() {
                made_by(series.way().as_deref())
            } else {
                "Counted in play".to_owned()
            }];
            let mut changes = series.rule_changes.iter().peekable();
            for sample @ Sample { generation, population, sides: [width, height] } in &series.samples {
                while let Some((changed, rule)) = changes.next_if(|(changed, _)| changed <= generation) {
                    notes.push(format!("Rule {rule} from generation {changed}"));
                }
                let density = series.value(sample, Quantity::Density);
                let note = if notes.is_empty() { String::new() } else { format!("\"{}\"", notes.join(". ")) };
                text += &format!("{run},{generation},{population},{density},{width},{height},{note}\n");
                notes.clear();
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(counts: impl IntoIterator<Item = (u128, u16)>) -> Series {
        let mut series = Series::of_play("", Grid::Unbounded);
        for (generation, count) in counts {
            series.note(Sample {
                generation: generation.into(),
                population: count.into(),
                sides: [4u8, 5].map(UBig::from),
            });
        }
        series
    }

    #[test]
    fn no_line_of_play_crosses_a_jump() {
        let lengths = |generations: Vec<u128>| {
            let series = played(generations.into_iter().map(|generation| (generation, 5)));
            series.stretches(Quantity::Population).iter().map(Vec::len).collect::<Vec<_>>()
        };
        assert_eq!(lengths(vec![0, 1, 2, 32, 33]), [3, 2]);
        assert_eq!(lengths((0..300).step_by(3).chain([1000]).collect()), [100, 1]);
        assert_eq!(lengths(vec![0, 10u128.pow(18)]), [1, 1]);
    }

    #[test]
    fn going_back_drops_what_came_later_and_a_long_run_is_thinned() {
        let counts = [(0, 5), (4, 6), (9, 7), (4, 8)];
        assert_eq!(played(counts).populations_csv(), "generation,population\n0,5\n4,8\n");
        let long = played(counts.into_iter().chain((5..50_000).map(|generation| (generation, 1))));
        let text = long.populations_csv();
        assert!(
            long.samples.len() <= MOST_NOTED && text.contains("n\n0,5\n") && text.ends_with("\n49999,1\n")
        );
    }

    #[test]
    fn the_table_has_every_quantity_and_the_changes_of_rule() {
        let series =
            Series { rule_changes: [(3u8.into(), Rule::LIFE)].into(), ..played([(0, 5), (2, 1), (4, 8)]) };
        let rows = "1,0,5,0.25,4,5,\"Counted in play\"\n1,2,1,0.05,4,5,\n1,4,8,0.4,4,5,\"Rule B3/S23 from generation 3\"\n";
        assert_eq!(Series::table_csv([&series]).split_once('\n').unwrap().1, rows);
    }

    #[test]
    fn a_schedule_ends_at_its_last_generation() {
        let schedule = |last: u8| Schedule { first: 5u8.into(), last: last.into(), every: 10u8.into() };
        assert_eq!(schedule(27).generations().collect::<Vec<_>>(), [5u8, 15, 25, 27].map(UBig::from));
        assert_eq!([5, 25].map(|last| schedule(last).generations().count()), [1, 3]);
        assert!(
            schedule(27).check(4).is_ok() && schedule(27).check(3).is_err() && schedule(4).check(9).is_err()
        );
    }
}
