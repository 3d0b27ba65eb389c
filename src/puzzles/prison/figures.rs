//! The space-time picture of a row, and the map of all rows of its width.
//!
//! Both mark the row that is the answer.

use super::atlas::Atlas;
use super::row::Cycle;
use crate::base::{Cancelled, Progress, grouped, shortened};
use crate::puzzles::prison::Row;
use crate::puzzles::{Figure, Ink, Mark, Position};
use dashu_int::UBig;
use std::f32::consts::TAU;
use std::ops::Range;

const WIDTH: f32 = 300.0;
const MARGIN: f32 = 12.0;
const LINE: f32 = 13.0;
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
    let side = (192.0 / columns.len() as f32).floor().clamp(2.0, LINE);
    let reach = (columns.len() as u64 / 2).clamp(6, 32);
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
    let mut figure = Figure::new(title, [WIDTH, 0.0]);
    let mut y = MARGIN;
    let mut middles = Vec::new();
    let across = side * columns.len() as f32;
    let left = GUTTER + (192.0 - across) / 2.0;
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
    let key = levels.mark(&mut figure, &answer, entry.zip(again));
    finish(&mut figure, y, &key);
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

    /// Marks the answer and, given the day that the cycle is entered and the day that repeats it, the lead-in and
    /// the cycle. Returns the key to those colours.
    fn mark(
        &self,
        figure: &mut Figure,
        answer: &UBig,
        cycle: Option<(UBig, UBig)>,
    ) -> Vec<(Ink, &'static str)> {
        let right = self.across.end;
        let mut key = vec![(Ink::Highlight, "answer")];
        if let Some((entry, again)) = cycle {
            for (ink, name, from, to) in [
                (Ink::Second, "lead-in", MARGIN, self.top_of(&entry)),
                (Ink::Main, "cycle", self.top_of(&entry), self.top_of(&again)),
            ] {
                if from < to {
                    figure.add(ink, Mark::Box([right + 4.0, from], [3.0, to - from - 1.0]));
                    key.insert(key.len() - 1, (ink, name));
                }
            }
            key.push((Ink::Quiet, "repeat"));
        }
        figure.add(Ink::Highlight, Mark::Dot([right + 14.0, self.top_of(answer) + self.side / 2.0], 3.0));
        key
    }
}

/// Adds a key to the colours below `y`, and ends the figure there.
fn finish(figure: &mut Figure, y: f32, key: &[(Ink, &str)]) {
    let mut x = MARGIN;
    let y = y + 16.0;
    for &(ink, name) in key {
        figure.add(ink, Mark::Box([x, y - 4.0], [8.0; 2]));
        figure.add(Ink::Text, Mark::Text([x + 12.0, y], 0.0, name.into()));
        x += 28.0 + 6.0 * name.len() as f32;
    }
    figure.size[1] = y + MARGIN;
}

/// Each cycle is a ring, with the rows that lead into it spreading outwards.
pub fn map(start: &Row, answer: &Row) -> Option<Figure> {
    let atlas = Atlas::new(start.width())?;
    let periods: Vec<String> = atlas.periods().iter().map(usize::to_string).collect();
    let plural = if periods.len() > 1 { "s" } else { "" };
    let title = format!("All {} rows: period{plural} {}", grouped(atlas.next.len()), periods.join(", "));
    let width = if atlas.cycles.len() > 9 { 1.6 * WIDTH } else { WIDTH };
    let mut figure = Figure::new(title, [width, 0.0]);
    let mut places = vec![[0.0; 2]; atlas.next.len()];
    let mut corner = [MARGIN / 2.0; 2];
    let mut bottom = 0.0f32;
    for cycle in &atlas.cycles {
        let (leaves, depth) = cycle.iter().map(|&row| extent(&atlas, row)).reduce(together)?;
        let inner = if cycle.len() > 1 { (1.7 * cycle.len() as f32).max(12.0) } else { 0.0 };
        let outer = (inner + 14.0 * depth).max(0.6 * leaves).min(WIDTH / 2.0 - MARGIN);
        let room = 2.0 * (outer + 5.0).max(24.0);
        if corner[0] + room > width {
            corner = [MARGIN / 2.0, bottom];
        }
        let middle = [
            if atlas.cycles.len() == 1 { width / 2.0 } else { corner[0] + room / 2.0 },
            corner[1] + room / 2.0,
        ];
        let place = |turn: f32, level: f32| {
            let radius = inner + (outer - inner) * level / depth.max(1.0);
            [middle[0] + radius * (TAU * turn).sin(), middle[1] - radius * (TAU * turn).cos()]
        };
        for (&row, slot) in cycle.iter().zip(0u16..) {
            let share = 1.0 / cycle.len() as f32;
            let turns = share * f32::from(slot)..share * f32::from(slot + 1);
            spread(&atlas, row, turns, 0.0, &place, &mut places);
        }
        figure.add(
            Ink::Quiet,
            Mark::Text([middle[0], corner[1] + room + 7.0], 0.5, format!("period {}", cycle.len())),
        );
        corner[0] += room;
        bottom = bottom.max(corner[1] + room + 18.0);
    }
    let cyclic = atlas.cycles.concat();
    let ink = |row: usize| if cyclic.contains(&row) { Ink::Main } else { Ink::Second };
    let rows = 0..places.len();
    let path = std::iter::successors(start.number(), |&row| Some(atlas.next[row]));
    let steps =
        rows.clone().map(|row| (row, ink(row), 0.7)).chain(path.take(64).map(|row| (row, Ink::Text, 1.4)));
    for (row, ink, width) in steps.filter(|&(row, ..)| atlas.next[row] != row) {
        figure.add(ink, Mark::Line(places[row], places[atlas.next[row]], width));
    }
    rows.for_each(|row| {
        figure.add(ink(row), Mark::Dot(places[row], if ink(row) == Ink::Main { 2.2 } else { 1.4 }))
    });
    figure.add(Ink::Text, Mark::Dot(places[start.number()?], 4.0));
    figure.add(Ink::Highlight, Mark::Dot(places[answer.number()?], 3.6));
    finish(
        &mut figure,
        bottom - 6.0,
        &[(Ink::Second, "lead-in"), (Ink::Main, "cycle"), (Ink::Text, "yours"), (Ink::Highlight, "answer")],
    );
    Some(figure)
}

/// The rows that nothing leads to among those that lead to `row`, and the days from the furthest.
fn extent(atlas: &Atlas, row: usize) -> (f32, f32) {
    let feeders = atlas.feeders[row].iter().map(|&feeder| extent(atlas, feeder));
    feeders.reduce(together).map_or((1.0, 0.0), |(leaves, depth)| (leaves, depth + 1.0))
}

fn together(first: (f32, f32), second: (f32, f32)) -> (f32, f32) {
    (first.0 + second.0, first.1.max(second.1))
}

/// Puts a row in the middle of some `turns`, and shares them out among its feeders.
fn spread(
    atlas: &Atlas,
    row: usize,
    turns: Range<f32>,
    level: f32,
    place: &dyn Fn(f32, f32) -> Position,
    places: &mut [Position],
) {
    places[row] = place(turns.start.midpoint(turns.end), level);
    let each = (turns.end - turns.start) / extent(atlas, row).0;
    let mut from = turns.start;
    for &feeder in &atlas.feeders[row] {
        let to = from + each * extent(atlas, feeder).0;
        spread(atlas, feeder, from..to, level + 1.0, place, places);
        from = to;
    }
}
