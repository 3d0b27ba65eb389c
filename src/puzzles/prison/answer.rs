//! The answer to a question about prison cells: the row, how it was reached, and its figures.
//!
//! The command line and the window give the same sentence, since both take it from here.

use super::row::Cycle;
use crate::base::{Cancelled, Progress, grouped, shortened};
use crate::puzzles::Figure;
use crate::puzzles::prison::Row;
use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem};
use std::sync::Arc;

/// Of a wider row, so many are drawn.
pub const CELLS_SHOWN: usize = 96;

const MOST_LISTED_DAYS: u64 = 128;

#[derive(Clone)]
pub struct PrisonAnswer {
    pub days: UBig,
    pub cells: Arc<str>,
    pub cycle: Option<Cycle>,
    pub explanation: String,
    /// Each line of the jump's sum, with what it means.
    pub arithmetic: Vec<[String; 2]>,
    /// The first days, each with as much of its row as is drawn.
    pub table: Vec<[String; 2]>,
    pub figures: Vec<Arc<Figure>>,
}

fn arithmetic(days: &UBig, cycle: Option<Cycle>) -> Vec<[String; 2]> {
    let show = |number: &UBig| shortened(&grouped(number), 18);
    let Some(Cycle { lead_in, period }) = cycle.filter(|cycle| *days >= cycle.lead_in.into()) else {
        return vec![match cycle {
            Some(cycle) => [
                format!("{} < {}", show(days), grouped(cycle.lead_in)),
                "The day is in the lead-in, so it is walked to".into(),
            ],
            None => [
                format!("{} < 2^{}", show(days), days.bit_len()),
                "No cycle was found, so each binary digit is one doubling".into(),
            ],
        }];
    };
    let inside = days - lead_in;
    let (turns, rest) = (&inside).div_rem(period);
    let same = grouped(lead_in + rest);
    let [lead_in, period, rest] = [lead_in, period, rest].map(grouped);
    vec![
        [format!("{} − {lead_in} = {}", show(days), show(&inside)), "The days after the lead-in".into()],
        [
            format!("{} = {} × {period} + {rest}", show(&inside), show(&turns)),
            "Whole turns of the cycle change nothing".into(),
        ],
        [format!("{lead_in} + {rest} = {same}"), format!("So it is the row of day {same}")],
    ]
}

/// How the row for `days` was reached, in a sentence.
pub fn explain_skip(row: &Row, days: &UBig, cycle: Option<Cycle>) -> String {
    let Some(cycle @ Cycle { lead_in, period }) = cycle else {
        return format!(
            "No cycle was found in {} days. After the first, a day is an affine map over GF(2), and that was raised to the power by doubling.",
            grouped(row.days_searched())
        );
    };
    let name = if row.width() <= 24 { row.to_string() } else { "The row".to_owned() };
    let entry = match grouped(period) {
        _ if period == 1 => format!("{name} stays the same from day {} on", grouped(lead_in)),
        period => {
            let thousands = period.split(',').next().unwrap_or_default();
            let article =
                if period.starts_with('8') || ["11", "18"].contains(&thousands) { "an" } else { "a" };
            format!("{name} enters {article} {period}-day cycle on day {}", grouped(lead_in))
        }
    };
    match cycle.first_day_like(days) {
        same if UBig::from(same) == *days => format!("{entry}."),
        same => format!("{entry}, so day {} equals day {}.", shortened(&grouped(days), 26), grouped(same)),
    }
}

impl PrisonAnswer {
    /// Works out the row after some days. The figures start at the cell `first_shown`. If they may be slow,
    /// `early` gets the answer without them first; a quick one waits for them, so that they do not blink.
    pub fn of(
        row: &Row,
        days: UBig,
        first_shown: usize,
        progress: &Progress,
        early: impl Fn(Self),
    ) -> Result<Self, Cancelled> {
        let outcome = row.after(&days, progress)?;
        let mut answer = Self {
            cells: outcome.row.to_string().into(),
            cycle: outcome.cycle,
            explanation: explain_skip(row, &days, outcome.cycle),
            arithmetic: arithmetic(&days, outcome.cycle),
            table: Vec::new(),
            figures: Vec::new(),
            days,
        };
        if outcome.cycle.is_none() {
            early(answer.clone());
        }
        let first = first_shown.min(row.width().saturating_sub(CELLS_SHOWN));
        let columns = first..row.width().min(first + CELLS_SHOWN);
        let last = outcome
            .cycle
            .map_or(MOST_LISTED_DAYS, |cycle| (cycle.lead_in + cycle.period).min(MOST_LISTED_DAYS));
        for (day, row) in (0..=last).zip(std::iter::successors(Some(row.clone()), |row| Some(row.walk(1)))) {
            let cells = columns.clone().map(|cell| if row.is_occupied(cell) { '1' } else { '0' });
            answer.table.push([day.to_string(), cells.collect()]);
        }
        let origin = if row.width() <= CELLS_SHOWN {
            format!("cellarium prison {row} {}", answer.days)
        } else {
            String::new()
        };
        let figures = [
            Some(super::days::days(row, &answer.days, outcome.cycle, columns, progress)?),
            super::map::map(row, &outcome.row),
        ];
        answer.figures = figures.into_iter().flatten().map(|figure| figure.made_by(&origin)).collect();
        Ok(answer)
    }
}
