//! The map of all rows of one width.
//!
//! It marks the row that was asked about, its way into a cycle, and the answer.

use super::atlas::Atlas;
use crate::base::grouped;
use crate::puzzles::prison::Row;
use crate::puzzles::{Figure, Ink, Mark, Position};
use std::f32::consts::TAU;
use std::ops::Range;

const WIDTH: f32 = 300.0;
const MARGIN: f32 = 12.0;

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
