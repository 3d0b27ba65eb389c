//! The states of a strip's recurrence, as a diagram and as equations.
//!
//! A state is what earlier pieces cover of the columns ahead. An arrow is one more column, and its number is the ways
//! to fill that. States from which no board can be finished are left out.

use super::transfer::Transfer;
use crate::base::grouped;
use crate::puzzles::{Figure, Ink, Mark, Position};
use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::Arc;

/// A matrix of more rows is not looked into.
const MOST_EXAMINED: usize = 2000;
const MOST_LISTED: usize = 100;
const MOST_DRAWN: usize = 20;

const NODE_RADIUS: f32 = 24.0;

/// The room beyond the ring, for names and loops.
const RIM: f32 = 78.0;

#[derive(Clone)]
pub struct States {
    pub summary: String,
    pub diagram: Option<Arc<Figure>>,
    /// The two sides of each. There are none if the states are too many.
    pub equations: Vec<[String; 2]>,
}

struct State {
    covered: u32,
    /// The states that it leads to, each with the ways.
    arrows: BTreeMap<usize, u64>,
}

fn name(state: usize) -> String {
    let letter = char::from(b'a' + (state % 26) as u8);
    if state < 26 { letter.into() } else { format!("{letter}{}", state / 26) }
}

/// Those that can lead back to the empty one, which comes first.
fn useful_states(matrix: &Transfer) -> Vec<State> {
    let rows: Vec<_> = (0..matrix.size()).map(|profile| matrix.row(profile)).collect();
    let mut useful = vec![0];
    let mut done = 0;
    while let Some(&goal) = useful.get(done) {
        let leading: Vec<usize> = (0..rows.len())
            .filter(|from| rows[*from].contains_key(&goal) && !useful.contains(from))
            .collect();
        useful.extend(leading);
        done += 1;
    }
    useful.sort_unstable();
    let state = |&profile: &usize| State {
        covered: matrix.covered(profile),
        arrows: rows[profile]
            .iter()
            .filter_map(|(to, &ways)| Some((useful.binary_search(to).ok()?, ways)))
            .collect(),
    };
    useful.iter().map(state).collect()
}

impl States {
    pub fn of(matrix: &Transfer, height: usize, command: &str) -> Self {
        let states = if matrix.size() <= MOST_EXAMINED { useful_states(matrix) } else { Vec::new() };
        let summary = match states.len() {
            0 => format!(
                "This board has {} states, which are too many to draw or list.",
                grouped(matrix.size())
            ),
            count @ ..=MOST_DRAWN => format!(
                "Its {count} states are what earlier pieces cover of the next two columns. An arrow fills one column, in as many ways as it says. A tiling is a walk of n arrows from a back to a."
            ),
            count @ ..=MOST_LISTED => format!("This board has {count} states, which are too many to draw."),
            count => format!("This board has {} states, which are too many to draw or list.", grouped(count)),
        };
        let equation = |(index, state): (usize, &State)| {
            let term = |(&to, &ways): (&usize, &u64)| {
                format!("{}{}(n−1)", if ways > 1 { format!("{ways}") } else { String::new() }, name(to))
            };
            let sum = state.arrows.iter().map(term).reduce(|sum, term| format!("{sum} + {term}"));
            [format!("{}(n)", name(index)), sum.unwrap_or_else(|| "0".into())]
        };
        Self {
            summary,
            diagram: (1..=MOST_DRAWN)
                .contains(&states.len())
                .then(|| diagram(&states, height).made_by(command)),
            equations: states
                .iter()
                .enumerate()
                .filter(|_| states.len() <= MOST_LISTED)
                .map(equation)
                .collect(),
        }
    }
}

/// `from` moved some way in a direction, and then to its right.
fn moved(from: Position, [dx, dy]: Position, ahead: f32, aside: f32) -> Position {
    [from[0] + dx * ahead - dy * aside, from[1] + dy * ahead + dx * aside]
}

/// The direction and the distance.
fn way(from: Position, to: Position) -> (Position, f32) {
    let length = (to[0] - from[0]).hypot(to[1] - from[1]);
    ([0, 1].map(|axis| (to[axis] - from[axis]) / length), length)
}

/// A line with a head at its end.
fn arrow(figure: &mut Figure, ink: Ink, points: Vec<Position>) {
    let [.., before, tip] = points[..] else { return };
    let (direction, _) = way(before, tip);
    figure.add(ink, Mark::Path(points, 1.2));
    figure
        .add(ink, Mark::Triangle([tip, moved(tip, direction, -9.0, 3.8), moved(tip, direction, -9.0, -3.8)]));
}

/// The states lie on a ring. Each has a colour, which its arrows have too.
fn diagram(states: &[State], height: usize) -> Figure {
    let radius = if states.len() > 1 { (17.0 * states.len() as f32).max(80.0) } else { 0.0 };
    let mut figure = Figure::new("The states", [2.0 * (radius + RIM); 2]);
    let outward = |state: usize| {
        let (across, up) = (TAU * state as f32 / states.len() as f32).sin_cos();
        [across, -up]
    };
    let place = |state: usize| moved([radius + RIM; 2], outward(state), radius, 0.0);
    let mut labels = Vec::new();
    for (from, state) in states.iter().enumerate() {
        for (&to, &ways) in &state.arrows {
            let (points, label) = if to == from {
                let around = |turn: u8| {
                    let (aside, ahead) = (TAU * (0.65 + 0.035 * f32::from(turn))).sin_cos();
                    moved(place(from), outward(from), NODE_RADIUS + 8.0 + 15.0 * ahead, 15.0 * aside)
                };
                ((0..=20).map(around).collect(), around(10))
            } else {
                let (direction, length) = way(place(from), place(to));
                let aside = if states[to].arrows.contains_key(&from) { 7.0 } else { 0.0 };
                let at = |ahead: f32| moved(place(from), direction, ahead, aside);
                (
                    vec![at(NODE_RADIUS - 2.0), at(length - NODE_RADIUS - 1.0)],
                    at(NODE_RADIUS + 0.3 * (length - 2.0 * NODE_RADIUS)),
                )
            };
            arrow(&mut figure, Ink::Curve(from), points);
            labels.push((from, label, ways));
        }
    }
    labels.iter().for_each(|&(_, at, _)| figure.add(Ink::Ground, Mark::Dot(at, 7.0)));
    labels
        .iter()
        .for_each(|&(from, at, ways)| figure.add(Ink::Curve(from), Mark::Text(at, 0.5, ways.to_string())));
    for (index, state) in states.iter().enumerate() {
        let beyond = if state.arrows.contains_key(&index) { 41.0 } else { 11.0 };
        figure.add(
            Ink::Text,
            Mark::Text(moved(place(index), outward(index), NODE_RADIUS + beyond, 0.0), 0.5, name(index)),
        );
        node(&mut figure, Ink::Curve(index), place(index), state.covered, height);
    }
    figure
}

/// A ring around two columns, with the cells that are covered.
fn node(figure: &mut Figure, ink: Ink, middle: Position, covered: u32, height: usize) {
    let side = (32.0 / height as f32).floor().min(10.0);
    figure.add(ink, Mark::Dot(middle, NODE_RADIUS));
    figure.add(Ink::Ground, Mark::Dot(middle, NODE_RADIUS - 1.5));
    for cell in 0..2 * height {
        let corner = [
            middle[0] + side * ((cell / height) as f32 - 1.0),
            middle[1] + side * ((cell % height) as f32 - height as f32 / 2.0),
        ];
        figure.add(
            if covered >> cell & 1 != 0 { Ink::Text } else { Ink::Faint },
            Mark::Box(corner, [side - 1.0; 2]),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Progress;
    use crate::puzzles::tiling::Strip;

    #[test]
    fn the_walks_through_the_diagram_are_the_tilings() {
        for (height, pieces, count) in [(3, "I3,L3", 9), (2, "I2", 2), (1, "L3", 1), (4, "I2", 6)] {
            let matrix = Transfer::new(Strip::new(height, pieces.parse().unwrap()).unwrap());
            let states = useful_states(&matrix);
            assert_eq!(states.len(), count);
            let mut walks: Vec<u64> = (0..count).map(|state| (state == 0).into()).collect();
            for wanted in matrix.counts(12, None, &Progress::default()).unwrap() {
                assert_eq!(wanted, walks[0].into());
                walks = states
                    .iter()
                    .map(|state| state.arrows.iter().map(|(&to, ways)| ways * walks[to]).sum())
                    .collect();
            }
        }
        let dominoes = States::of(&Transfer::new(Strip::new(2, "I2".parse().unwrap()).unwrap()), 2, "");
        assert_eq!(dominoes.equations.concat().join(" "), "a(n) a(n−1) + b(n−1) b(n) a(n−1)");
        assert_eq!(dominoes.diagram.unwrap().texts().collect::<String>(), "111ab");
    }
}
