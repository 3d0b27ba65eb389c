//! Pictures of a tiling, of the blocks that tilings are made of, and of how their number grows.
//!
//! Each has a layout of its own size, and can be drawn at any scale.

use super::enumeration::Blocks;
use super::pieces::Tiling;
use crate::base::{counted, grouped, shortened};
use crate::puzzles::{Figure, Ink, Mark, Position};
use dashu_int::UBig;
use dashu_int::ops::EstimatedLog2;
use std::ops::Range;

/// Of each width, no more than so many blocks are drawn.
pub const MOST_BLOCKS: usize = 8;
const WIDTH: f32 = 300.0;
const MARGIN: f32 = 10.0;

/// Of a picture of tilings.
const WIDE: f32 = 560.0;

/// Some columns of a tiling. A piece that goes on beyond them is left open on that side.
fn lay(
    figure: &mut Figure,
    tiling: &Tiling,
    colours: &[usize],
    columns: Range<usize>,
    corner: Position,
    side: f32,
) {
    let gap = (side / 9.0).max(1.0);
    for (column, row) in columns.clone().flat_map(|column| (0..tiling.height).map(move |row| (column, row))) {
        let piece = tiling.owners[column * tiling.height + row];
        let at = [corner[0] + side * (column - columns.start) as f32, corner[1] + side * row as f32];
        let reach = |other: Option<usize>| if other == Some(piece) { side } else { side - gap };
        for size in [
            [reach(tiling.owner(column + 1, row)), side - gap],
            [side - gap, reach(tiling.owner(column, row + 1))],
        ] {
            figure.add(Ink::Piece(colours[piece]), Mark::Box(at, size));
        }
    }
}

/// Short tilings of one board, side by side, with their numbers from the `first` on.
pub fn gallery(tilings: &[Tiling], first: &UBig) -> Figure {
    let length = tilings[0].length();
    let height = tilings[0].height;
    let side = ((WIDE - 2.0 * MARGIN) / length.max(1) as f32).floor().min(17.0);
    let name = |index: usize| shortened(&grouped(first + index), 26);
    let width = (side * length as f32).max(Figure::width_of(&name(tilings.len())));
    let across = ((WIDE - 2.0 * MARGIN + side) / (width + side)).max(1.0) as usize;
    let pitch = [(WIDE - 2.0 * MARGIN + side) / across as f32, side * height as f32 + 28.0];
    let size = [WIDE, pitch[1] * tilings.len().div_ceil(across) as f32 + MARGIN];
    let mut figure = Figure::new(format!("Tilings of {height} x {length}"), size);
    for (index, tiling) in tilings.iter().enumerate() {
        let [x, y] = [
            MARGIN + (pitch[0] * (index % across) as f32).floor(),
            MARGIN + pitch[1] * (index / across) as f32,
        ];
        figure.add(Ink::Quiet, Mark::Text([x, y + 6.0], 0.0, name(index)));
        lay(&mut figure, tiling, &tiling.colours(), 0..length, [x, y + 17.0], side);
    }
    figure
}

/// A long one is wrapped like text, with the number of each line's first column.
pub fn tiling(tiling: &Tiling) -> Figure {
    let length = tiling.length();
    let height = tiling.height;
    let colours = tiling.colours();
    let across = if length <= 40 {
        length.max(1)
    } else {
        (3 * length * (height + 1) / 2).isqrt().next_multiple_of(10).max(30)
    };
    let lines = length.div_ceil(across);
    let gutter = if length > across { 26.0 } else { 0.0 };
    let side = ((WIDE - 2.0 * MARGIN - gutter) / across as f32).floor().clamp(7.0, 28.0);
    let pitch = (side * (height + 1) as f32).max(16.0);
    let width = (gutter + side * across as f32 + 2.0 * MARGIN).max(WIDE);
    let mut figure = Figure::new(
        format!("A tiling of {height} x {length}"),
        [width, pitch * lines.max(1) as f32 - side + 2.0 * MARGIN],
    );
    for line in 0..lines {
        let corner = [((width + gutter - side * across as f32) / 2.0).floor(), MARGIN + pitch * line as f32];
        lay(&mut figure, tiling, &colours, line * across..length.min((line + 1) * across), corner, side);
        if lines > 1 {
            figure.add(
                Ink::Quiet,
                Mark::Text(
                    [corner[0] - 5.0, corner[1] + side * height as f32 / 2.0],
                    1.0,
                    (line * across + 1).to_string(),
                ),
            );
        }
    }
    figure
}

pub fn blocks(by_width: &[Blocks], height: usize) -> Figure {
    let mut figure = Figure::new("The blocks", [WIDTH, 0.0]);
    let mut y = MARGIN;
    let side = 7.0;
    let found = (1..).zip(by_width).filter(|(_, blocks)| blocks.count > 0);
    for (width, Blocks { count, examples }) in found.take(if height > 4 { 4 } else { usize::MAX }) {
        let some = if *count > examples.len() as u64 {
            format!(", of which the first {}", examples.len())
        } else {
            String::new()
        };
        figure.add(
            Ink::Text,
            Mark::Text([MARGIN, y + 5.0], 0.0, format!("Width {width}: {}{some}", counted(count, "block"))),
        );
        let pitch = [side * (width + 1) as f32, side * (height + 1) as f32];
        y += 15.0;
        for line in examples.chunks(((WIDTH - MARGIN) / pitch[0]) as usize) {
            for (block, place) in line.iter().zip(0u8..) {
                lay(
                    &mut figure,
                    block,
                    &block.colours(),
                    0..width,
                    [MARGIN + pitch[0] * f32::from(place), y],
                    side,
                );
            }
            y += pitch[1];
        }
    }
    if y == MARGIN {
        figure.add(
            Ink::Text,
            Mark::Text([MARGIN, y + 5.0], 0.0, format!("None up to width {}", by_width.len())),
        );
        y += 15.0;
    }
    figure.size[1] = y + MARGIN / 2.0;
    figure
}

/// The counts from n = 0 on, on a logarithmic scale. Their number has to be one more than a multiple of 12.
pub fn growth(counts: &[UBig], marked: Option<usize>) -> Figure {
    let digits: Vec<Option<f32>> = counts
        .iter()
        .map(|count| (!count.is_zero()).then(|| count.log2_est() * std::f32::consts::LOG10_2))
        .collect();
    let last = counts.len() - 1;
    // Six columns apart, since some boards can be tiled at every second or third length only.
    let factor =
        digits[last].zip(digits[last - 6]).map(|(later, earlier)| 10f32.powf((later - earlier) / 6.0));
    let title = factor.map_or("Growth".to_owned(), |factor| format!("Growth: about ×{factor:.3} a column"));
    let mut figure = Figure::new(title, [WIDTH, 170.0]);
    let [left, top, right, bottom] = [44.0, 14.0, WIDTH - 16.0, 136.0];
    let step = (digits.iter().flatten().fold(1.0f32, |most, &digits| most.max(digits)) / 4.0).ceil();
    let place = |length: usize, digits: f32| {
        [left + (right - left) * length as f32 / last as f32, bottom - (bottom - top) * digits / (4.0 * step)]
    };
    for quarter in 0..=4u8 {
        let power = step * f32::from(quarter);
        let length = last * usize::from(quarter) / 4;
        let [x, y] = place(length, power);
        figure.add(Ink::Faint, Mark::Box([left, y], [right - left, 1.0]));
        figure.add(
            Ink::Quiet,
            Mark::Text([left - 6.0, y], 1.0, if quarter == 0 { "1".into() } else { format!("1e{power}") }),
        );
        figure.add(Ink::Quiet, Mark::Text([x, bottom + 11.0], 0.5, length.to_string()));
    }
    figure.add(
        Ink::Quiet,
        Mark::Text([left.midpoint(right), bottom + 24.0], 0.5, "tilings against the length n".into()),
    );
    for (length, digits) in
        digits.iter().enumerate().filter_map(|(length, digits)| Some((length, (*digits)?)))
    {
        let (ink, radius) = if marked == Some(length) { (Ink::Highlight, 4.0) } else { (Ink::Main, 1.7) };
        figure.add(ink, Mark::Dot(place(length, digits), radius));
    }
    figure
}
