//! Lays curves out as a figure, with axes and a key.
//!
//! The window shows the very figure that it exports. However many points a curve has, it keeps a few for each column of
//! the figure, among them the highest and the lowest.

use crate::base::grouped;
use crate::puzzles::{Figure, Ink, Mark, Position};

const MARGIN: f32 = 12.0;
const LINE: f32 = 16.0;

/// The columns of a figure for each of its points of width.
const COLUMNS_A_POINT: f32 = 2.0;

pub struct Curve {
    pub name: String,
    pub ink: Ink,
    /// A line joins the points of each.
    pub stretches: Vec<Vec<[f64; 2]>>,
    /// Places along the first axis, with what happens there.
    pub events: Vec<(f64, String)>,
}

pub struct Plot {
    /// Across, and then up.
    pub names: [&'static str; 2],
    /// An axis that is logarithmic leaves out the points at 0.
    pub is_logarithmic: [bool; 2],
    /// Whether only whole numbers are marked.
    pub is_whole: [bool; 2],
    pub curves: Vec<Curve>,
}

/// An axis. A logarithmic one counts in powers of ten.
struct Scale {
    is_logarithmic: bool,
    low: f64,
    high: f64,
    ticks: Vec<(f64, String)>,
}

/// A multiple of `step`, with the digits that tell it from the next.
fn label(value: f64, step: f64) -> String {
    let decimals = |unit: f64| (-(step / unit).log10() - 1e-6).ceil().max(0.0) as usize;
    match value {
        0.0 => "0".to_owned(),
        1e-4..1e7 => format!("{value:.*}", decimals(1.0))
            .split_once('.')
            .map_or_else(|| grouped(value.round()), |(whole, part)| format!("{}.{part}", grouped(whole))),
        _ => format!("{value:.*e}", decimals(10f64.powf((value.log10() + 1e-9).floor())).min(15)),
    }
}

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
fn round_step(least: f64) -> f64 {
    let decade = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|factor| factor * decade)
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(10.0 * decade)
}

impl Scale {
    fn linear(low: f64, high: f64, most_ticks: f64, is_whole: bool) -> Self {
        let high = high.max(low + if is_whole || high == 0.0 { 1.0f64.max(low * 1e-12) } else { 0.0 });
        let step = round_step(((high - low) / most_ticks).max(if is_whole { 1.0 } else { 0.0 }));
        let values = (0..=most_ticks as u32).map(|index| ((low / step).ceil() + f64::from(index)) * step);
        let ticks = values
            .filter(|&value| value <= high + step * 1e-6)
            .map(|value| (value, label(value, step)))
            .collect();
        Self { is_logarithmic: false, low, high, ticks }
    }

    fn logarithmic(low: f64, high: f64, most_ticks: f64) -> Self {
        let low = low.log10().floor();
        let high = (high.log10() + 1e-9).max(low + 1.0);
        let step = round_step(((high - low - 1e-6) / most_ticks).max(1.0));
        let factors: &[f64] = if 3.0 * (high - low) <= most_ticks + 0.1 { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let powers = (0..=most_ticks as u32).map(|index| ((low / step).ceil() + f64::from(index)) * step);
        let tick = |power: f64, factor: f64| {
            (power + factor.log10(), label(factor * 10f64.powf(power), 10f64.powf(power)))
        };
        let ticks = powers.flat_map(|power| factors.iter().map(move |&factor| tick(power, factor)));
        Self { is_logarithmic: true, low, high, ticks: ticks.filter(|&(at, _)| at <= high).collect() }
    }

    /// From 0 to 1, unless it has no place on the axis.
    fn share_of(&self, value: f64) -> Option<f32> {
        let share = self.share_at(if self.is_logarithmic { value.log10() } else { value });
        (-1e-3..=1.001).contains(&share).then_some(share)
    }

    fn share_at(&self, at: f64) -> f32 {
        ((at - self.low) / (self.high - self.low)) as f32
    }

    fn widest_label(&self) -> f32 {
        self.ticks.iter().map(|(_, text)| Figure::width_of(text)).fold(0.0, f32::max)
    }
}

/// The first, the lowest, the highest and the last point of each column, in their order.
fn thinned(points: &[Position]) -> Vec<Position> {
    let column = |point: &Position| (point[0] * COLUMNS_A_POINT) as i32;
    let extremes = |points: &[Position]| {
        let by_height = |first: &usize, second: &usize| points[*first][1].total_cmp(&points[*second][1]);
        let all = 0..points.len();
        let mut kept = [Some(0), all.clone().min_by(by_height), all.clone().max_by(by_height), all.last()];
        kept.sort_unstable();
        kept.map(|index| points[index.unwrap_or(0)])
    };
    let mut kept: Vec<Position> =
        points.chunk_by(|first, second| column(first) == column(second)).flat_map(extremes).collect();
    kept.dedup();
    kept
}

impl Plot {
    fn scale(&self, axis: usize, most_ticks: f32) -> Scale {
        let is_logarithmic = self.is_logarithmic[axis];
        let values =
            self.curves.iter().flat_map(|curve| curve.stretches.iter().flatten()).map(|point| point[axis]);
        let values = values.filter(|&value| value > 0.0 || !is_logarithmic).map(|value| (value, value));
        let (low, high) = values
            .reduce(|(low, high), (value, _)| (low.min(value), high.max(value)))
            .unwrap_or((is_logarithmic.into(), 1.0));
        let most_ticks = f64::from(most_ticks.max(2.0).floor());
        match axis {
            0 if is_logarithmic => Scale::logarithmic(low, high, most_ticks),
            _ if is_logarithmic => Scale::logarithmic(low, 10f64.powf(high.log10().ceil()), most_ticks),
            0 => Scale::linear(low, high, most_ticks, self.is_whole[0]),
            _ => Scale::linear(0.0, 1.04 * high, most_ticks, self.is_whole[1]),
        }
    }

    /// Writes the name of the second axis and the key along the top, and returns where they end.
    fn key(&self, figure: &mut Figure) -> f32 {
        figure.add(Ink::Text, Mark::Text([MARGIN, MARGIN], 0.0, self.names[1].into()));
        let start = 3.0 * MARGIN + Figure::width_of(self.names[1]);
        let [mut x, mut y] = [start, MARGIN];
        let longest = ((figure.size[0] - start - 3.0 * MARGIN) / Figure::width_of("x")) as usize;
        for curve in &self.curves {
            let name: String = curve.name.chars().take(longest).collect();
            let width = 30.0 + Figure::width_of(&name);
            if x > start && x + width > figure.size[0] {
                x = start;
                y += LINE;
            }
            figure.add(curve.ink, Mark::Box([x, y - 1.0], [14.0, 3.0]));
            figure.add(Ink::Text, Mark::Text([x + 19.0, y], 0.0, name));
            x += width;
        }
        y + LINE
    }

    pub fn figure(&self, size: Position) -> Figure {
        let mut figure =
            Figure::new(format!("{} against {}", self.names[1], self.names[0].to_lowercase()), size);
        let top = self.key(&mut figure);
        let bottom = (size[1] - 2.0 * LINE - 6.0).max(top + LINE);
        let up = self.scale(1, (bottom - top) / 28.0);
        let left = MARGIN + up.widest_label() + 6.0;
        let across = self.scale(0, (size[0] - left) / (self.scale(0, 10.0).widest_label() + 50.0));
        let right = (size[0] - MARGIN.max(across.widest_label() / 2.0 + 2.0)).max(left + LINE);
        let x_at = |share: f32| left + (right - left) * share;
        let y_at = |share: f32| bottom - (bottom - top) * share;
        for (at, text) in &up.ticks {
            let y = y_at(up.share_at(*at));
            figure.add(Ink::Faint, Mark::Box([left, y], [right - left, 1.0]));
            figure.add(Ink::Quiet, Mark::Text([left - 6.0, y], 1.0, text.clone()));
        }
        for (at, text) in &across.ticks {
            let x = x_at(across.share_at(*at));
            figure.add(Ink::Faint, Mark::Box([x, top], [1.0, bottom - top]));
            figure.add(Ink::Quiet, Mark::Text([x, bottom + 11.0], 0.5, text.clone()));
        }
        figure.add(
            Ink::Text,
            Mark::Text([left.midpoint(right), bottom + 11.0 + LINE], 0.5, self.names[0].into()),
        );
        let place = |&[x, y]: &[f64; 2]| Some([x_at(across.share_of(x)?), y_at(up.share_of(y)?)]);
        for curve in &self.curves {
            let places: Vec<Vec<Option<Position>>> =
                curve.stretches.iter().map(|stretch| stretch.iter().map(place).collect()).collect();
            for line in places.iter().flat_map(|places| places.split(Option::is_none)) {
                match thinned(&line.iter().flatten().copied().collect::<Vec<_>>()) {
                    points if points.len() == 1 => figure.add(curve.ink, Mark::Dot(points[0], 2.0)),
                    points if points.is_empty() => {}
                    points => figure.add(curve.ink, Mark::Path(points, 1.4)),
                }
            }
        }
        let events = self.curves.iter().flat_map(|curve| &curve.events);
        let events = events.filter_map(|(at, text)| Some((x_at(across.share_of(*at)?), text.as_str())));
        mark_events(&mut figure, events.collect(), [top, bottom]);
        figure
    }
}

/// A dashed line for each, and its text on whichever side has more room.
fn mark_events(figure: &mut Figure, mut events: Vec<(f32, &str)>, [top, bottom]: [f32; 2]) {
    events.sort_by(|first, second| first.0.total_cmp(&second.0).then(first.1.cmp(second.1)));
    events.dedup();
    for ((x, text), line) in events.into_iter().zip([0.5, 1.5, 2.5].into_iter().cycle()) {
        for y in (top as u32..bottom as u32).step_by(8) {
            figure.add(Ink::Highlight, Mark::Box([x, y as f32], [1.0, 4.0]));
        }
        let (aside, share) = if x < figure.size[0] / 2.0 { (5.0, 0.0) } else { (-5.0, 1.0) };
        figure.add(
            Ink::Highlight,
            Mark::Text([x + aside, top + LINE * line], share, text.chars().take(30).collect()),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figure(points: Vec<[f64; 2]>, is_logarithmic: [bool; 2]) -> Figure {
        let curve = Curve {
            name: "A".into(),
            ink: Ink::Main,
            stretches: vec![points],
            events: vec![(5.0, "B".into())],
        };
        Plot { names: ["X", "Y"], is_logarithmic, is_whole: [true, false], curves: vec![curve] }
            .figure([400.0, 200.0])
    }

    #[test]
    fn axes_have_round_labels_at_any_size() {
        for (points, is_logarithmic, wanted) in [
            (vec![[0.0, 0.35], [1000.0, 0.03]], [false; 2], "0 0.1 0.2 0.3 0 500 1,000 X B"),
            (
                vec![[0.0, 0.35], [1.0, 0.2], [1000.0, 0.003]],
                [true; 2],
                "0.001 0.01 0.1 1 1 10 100 1,000 X B",
            ),
            (vec![[0.0, 3e40], [1e250, 0.0]], [false; 2], "0 1e40 2e40 3e40 0 5e249 1.0e250 X B"),
            (vec![[7.0, 0.0]], [false; 2], "0 0.5 1.0 7 8 X"),
            (vec![], [true; 2], "1 2 5 10 1 2 5 10 X B"),
        ] {
            assert_eq!(figure(points, is_logarithmic).texts().skip(2).collect::<Vec<_>>().join(" "), wanted);
        }
    }

    #[test]
    fn a_long_curve_is_thinned_and_keeps_its_one_spike() {
        let points = (0..100_000).map(|x| [x.into(), if x == 31_415 { 9.0 } else { 1.0 }]).collect();
        let marks = figure(points, [false; 2]).marks;
        let Some((_, Mark::Path(line, _))) = marks.iter().find(|(_, mark)| matches!(mark, Mark::Path(..)))
        else {
            panic!()
        };
        assert!(line.len() < 2000 && line.iter().filter(|point| point[1] < line[0][1] - 50.0).count() == 1);
    }
}
