//! The picture of a row's days, from the top down.
//!
//! Beside it are the lead-in, the cycle and the day that is the answer, each with its label.

use super::row::Cycle;
use crate::base::{Cancelled, Progress, counted, grouped, shortened};
use crate::puzzles::prison::Row;
use crate::puzzles::{Figure, Ink, Mark};
use dashu_int::UBig;
use std::ops::Range;

/// The most that the cells take, and what their labels have.
const CELLS_WIDTH: f32 = 288.0;
const LABELS_WIDTH: f32 = 200.0;

/// Up to this day, none is left out.
const SHORT: u64 = 40;
const MARGIN: f32 = 12.0;
const LINE: f32 = 15.0;
/// Left of the days go their numbers.
const GUTTER: f32 = 66.0;

/// Runs of days, as the first and how many, that surround the `landmarks` up to the `last` day.
fn stretches(mut landmarks: Vec<UBig>, last: &UBig, reach: u64) -> Vec<(UBig, usize)> {
    landmarks.sort();
    let mut runs: Vec<[UBig; 2]> = Vec::new();
    for day in landmarks {
        let from = day.clone().max(reach.into()) - reach;
        let to = (day + reach).min(last.clone());
        match runs.last_mut().filter(|[_, end]| from <= end + reach) {
            Some([_, end]) => *end = to,
            None => runs.push([from, to]),
        }
    }
    runs.into_iter().map(|[from, to]| (from.clone(), usize::try_from(to - from).unwrap_or(0) + 1)).collect()
}

/// The days run downwards. Those that are far from the start, the ends of the cycle and the answer
/// are left out.
pub fn days(
    start: &Row,
    days: &UBig,
    cycle: Option<Cycle>,
    columns: Range<usize>,
    progress: &Progress,
) -> Result<Figure, Cancelled> {
    let side = (CELLS_WIDTH / columns.len() as f32).floor().clamp(2.0, LINE);
    let is_short = cycle.is_some_and(|cycle| cycle.lead_in + cycle.period <= SHORT);
    let reach = if is_short { SHORT } else { (columns.len() as u64 / 2).clamp(6, 32) };
    let answer = cycle.map_or(days.clone(), |cycle| cycle.first_day_like(days).into());
    let [entry, again] = [cycle.map(|cycle| cycle.lead_in), cycle.map(|cycle| cycle.lead_in + cycle.period)]
        .map(|day| day.map(UBig::from));
    let last = again.clone().unwrap_or_else(|| answer.clone().max(reach.into()));
    let landmarks: Vec<UBig> = [Some(answer.clone()), Some(UBig::ZERO), entry.clone(), again.clone()]
        .into_iter()
        .flatten()
        .collect();
    let title = match columns.len() < start.width() {
        true => format!("The days of cells {} to {}", grouped(columns.start + 1), grouped(columns.end)),
        false => "The days".to_owned(),
    };

    let mut y = MARGIN;
    let mut middles = Vec::new();
    let across = side * columns.len() as f32;
    let left = GUTTER;
    let mut figure = Figure::new(title, [left + across + LABELS_WIDTH, 0.0]);
    let gap = if side >= 5.0 { 1.0 } else { 0.0 };
    for (first, count) in stretches(landmarks.clone(), &last, reach) {
        if !first.is_zero() {
            (1..4u8).for_each(|dot| {
                figure.add(Ink::Quiet, Mark::Dot([left + across / 2.0, y + 4.0 * f32::from(dot)], 1.0))
            });
            y += 16.0;
        }
        let mut row = start.leap(&first, progress)?;
        for day in (0..count).map(|later| &first + later) {
            let ink = match &entry {
                _ if day == answer => Ink::Highlight,
                _ if again.as_ref() == Some(&day) => Ink::Quiet,
                Some(entry) if day < *entry => Ink::Second,
                _ => Ink::Main,
            };
            for (x, cell) in (0..).map(|shown: u16| left + side * f32::from(shown)).zip(columns.clone()) {
                figure.add(
                    if row.is_occupied(cell) { ink } else { Ink::Faint },
                    Mark::Box([x, y], [side - gap; 2]),
                );
            }
            middles.push((day, y + side / 2.0));
            row = row.walk(1);
            y += side;
        }
    }
    let levels = Levels { middles, side, across: left..left + across };
    levels.number(&mut figure, &landmarks, &answer);
    figure.size[1] = levels.label(&mut figure, days, &answer, cycle).max(y) + MARGIN;
    Ok(figure)
}

/// Where the days have been drawn.
struct Levels {
    /// Each day that is shown, and the height of its middle.
    middles: Vec<(UBig, f32)>,
    /// Of a cell.
    side: f32,
    across: Range<f32>,
}

impl Levels {
    /// Numbers the landmarks first, and then any other day that has room.
    fn number(&self, figure: &mut Figure, landmarks: &[UBig], answer: &UBig) {
        let mut taken: Vec<f32> = Vec::new();
        let numbered = landmarks
            .iter()
            .filter_map(|mark| self.middles.iter().find(|(day, _)| day == mark))
            .chain(self.middles.iter().filter(|_| self.side >= LINE));
        for (day, level) in numbered {
            if taken.iter().all(|other| (other - level).abs() >= LINE - 1.0) {
                let ink = if day == answer { Ink::Highlight } else { Ink::Quiet };
                let text = shortened(&day.to_string(), 7);
                figure.add(ink, Mark::Text([self.across.start - 6.0, *level], 1.0, text));
                taken.push(*level);
            }
        }
    }

    fn top_of(&self, wanted: &UBig) -> f32 {
        self.middles.iter().find(|(day, _)| day == wanted).map_or(0.0, |&(_, level)| level - self.side / 2.0)
    }

    /// Marks and names the answer, the lead-in and the cycle. Returns where the labels end.
    fn label(&self, figure: &mut Figure, days: &UBig, answer: &UBig, cycle: Option<Cycle>) -> f32 {
        let right = self.across.end;
        let mut labels = Vec::new();
        if let Some(Cycle { lead_in, period }) = cycle {
            let [entry, again] = [lead_in, lead_in + period].map(|day| self.top_of(&day.into()));
            for (ink, from, to) in [(Ink::Second, MARGIN, entry), (Ink::Main, entry, again)] {
                figure.marks.extend(
                    (from < to).then_some((ink, Mark::Box([right + 4.0, from], [3.0, to - from - 1.0]))),
                );
            }
            labels.push((MARGIN, Ink::Second, format!("lead-in: {}", counted(lead_in, "day"))));
            labels.push((entry, Ink::Main, format!("cycle: period {}", grouped(period))));
            labels.push((
                again,
                Ink::Quiet,
                format!("day {} is day {} again", grouped(lead_in + period), grouped(lead_in)),
            ));
        }
        let level = self.top_of(answer);
        figure.add(Ink::Highlight, Mark::Dot([right + 13.0, level + self.side / 2.0], 3.0));
        labels.push((level, Ink::Highlight, format!("answer: day {}", shortened(&grouped(days), 17))));
        labels.sort_by(|first, second| first.0.total_cmp(&second.0));
        let mut last = -LINE;
        for (top, ink, text) in labels {
            last = (top + self.side / 2.0).max(last + LINE);
            figure.add(ink, Mark::Text([right + 21.0, last], 0.0, text));
        }
        last + LINE / 2.0
    }
}
