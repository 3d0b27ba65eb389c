//! Runs a rule with a range, in the narrowest integers that hold its totals.
//!
//! The running sums of the columns give a box's columns, and those are added up four at a time, then sixteen, and so on. So a
//! square takes a few steps whatever its size, and a diamond or a circle one or two for each cell of its range. Sums may wrap,
//! since only their differences count. All loops are over flat slices, which the compiler turns into vector instructions.

use super::canvas::{ByteKernel, Canvas};
use crate::engine::counting::{BORN, Counting, SURVIVES};
use crate::life::Rect;
use crate::life::rule::RangeRule;
use bytemuck::Pod;
use fearless_simd::{Level, dispatch};
use std::num::Wrapping;
use std::ops::{Add, Mul, Sub};

/// About the cells that go through all steps together, so that they stay in the first cache.
const BAND_CELLS: usize = 4096;

trait Total: Pod + Ord + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    fn of(number: i64) -> Self;
    fn index(self) -> usize;
}

macro_rules! total {
    ($($kind:ty)+) => {$(
        impl Total for Wrapping<$kind> {
            #[inline(always)]
            fn of(number: i64) -> Self { Self(number as $kind) }

            #[inline(always)]
            fn index(self) -> usize { self.0 as usize }
        }
    )+};
}

total!(u8 u16 u32);

/// The first and the last of some verdicts in a row.
type Run = [usize; 2];

pub struct ByTotals {
    level: Level,
    counting: Counting,
    /// For even and odd generations, the verdicts of birth and of survival if each are one run.
    runs: [Option<[Run; 2]>; 2],
}

fn only_run(verdicts: &[u8], bit: u8) -> Option<Run> {
    let has_bit = |verdict: &u8| verdict & bit != 0;
    let Some((first, last)) = verdicts.iter().position(has_bit).zip(verdicts.iter().rposition(has_bit))
    else {
        // One past the last total, unless that wraps round to the first.
        return Some([verdicts.len(); 2]).filter(|_| !verdicts.len().is_power_of_two());
    };
    verdicts[first..=last].iter().all(has_bit).then_some([first, last])
}

impl ByTotals {
    pub fn new(level: Level, rule: &RangeRule) -> Self {
        let counting = Counting::new(rule);
        let runs = counting
            .verdicts
            .each_ref()
            .map(|verdicts| Some([only_run(verdicts, BORN)?, only_run(verdicts, SURVIVES)?]));
        Self { level, counting, runs }
    }

    /// For any shape, by the running sums of whole columns.
    #[inline(always)]
    fn run<T: Total>(&self, canvas: &mut Canvas, rows: usize, is_odd: bool) {
        let Canvas { bytes, start, stride, numbers, is_upside_down, .. } = canvas;
        let (cells, stride) = (&mut bytes[*start..], *stride);
        let side = 2 * self.counting.reach as usize + 1;
        let band_rows = (BAND_CELLS / stride).max(1);
        let pitch = self.counting.pitch as usize;
        let ([totals, turned, first, second], sums) =
            room::<T>(numbers, (band_rows + 1) * stride, (rows + side + pitch) * stride);
        sums[..pitch * stride].fill(T::of(0));
        let mut summed_rows = 0;
        for top in (0..rows).step_by(band_rows) {
            let length = band_rows.min(rows - top) * stride;
            while summed_rows < top + length / stride + side {
                let (above, below) = sums[summed_rows * stride..].split_at_mut(pitch * stride);
                self.add_row(above, &cells[summed_rows * stride..][..stride], &mut below[..stride]);
                summed_rows += 1;
            }
            for (boxes, totals) in self.counting.boxes.iter().zip([&mut *totals, &mut *turned]) {
                totals[..length].fill(T::of(-self.counting.least));
                for &(area, weight) in boxes {
                    add_box(
                        &mut totals[..length],
                        &sums[top * stride..],
                        stride,
                        (area, T::of(weight)),
                        [first, second],
                    );
                }
            }
            if self.counting.boxes.len() > 1 {
                for (y, row) in (top..).zip(totals[..length].chunks_mut(stride).zip(turned.chunks(stride))) {
                    let pairs = row.0.iter_mut().zip(row.1).skip((y + usize::from(!*is_upside_down)) % 2);
                    pairs.step_by(2).for_each(|(total, turned)| *total = *turned);
                }
            }
            self.decide_rows(&totals[..length], &mut cells[top * stride..], stride, is_odd);
        }
    }

    /// For the plain square, whose columns gain one cell and lose one from each row to the next.
    #[inline(always)]
    fn run_square<T: Total>(&self, canvas: &mut Canvas, rows: usize, is_odd: bool) {
        let Canvas { bytes, start, stride, numbers, .. } = canvas;
        let (cells, stride) = (&mut bytes[*start..], *stride);
        let side = 2 * self.counting.reach as usize + 1;
        let band_rows = (BAND_CELLS / stride).max(1);
        let ([totals, columns, first, second], _) = room::<T>(numbers, (band_rows + 1) * stride, 0);
        let alive = |state: u8| T::of((state == 1).into());
        columns[..stride].fill(T::of(0));
        for row in cells.chunks(stride).take(side) {
            columns.iter_mut().zip(row).for_each(|(sum, &state)| *sum = *sum + alive(state));
        }
        for top in (0..rows).step_by(band_rows) {
            let length = band_rows.min(rows - top) * stride;
            let cells = &mut cells[top * stride..];
            for row in (0..length).step_by(stride) {
                let (above, below) = columns[row..].split_at_mut(stride);
                let ends = cells[row..][..stride].iter().zip(&cells[row + side * stride..][..stride]);
                for ((sum, &above), (&lost, &gained)) in below[..stride].iter_mut().zip(&*above).zip(ends) {
                    *sum = above + alive(gained) - alive(lost);
                }
            }
            // The side is odd, so the first of these leaves nothing of the last band's totals.
            if let Some((parts, width)) =
                add_some::<T, false>(&mut totals[..length], &columns[..length + side - 1], side, 1, first)
            {
                add_rest(&mut totals[..length], parts, width, [first, second]);
            }
            self.decide_rows(&totals[..length], cells, stride, is_odd);
            columns.copy_within(length..length + stride, 0);
        }
    }

    #[inline(always)]
    fn add_row<T: Total>(&self, above: &[T], cells: &[u8], sums: &mut [T]) {
        let columns = sums.iter_mut().zip(above).zip(cells);
        match &self.counting.values {
            None => columns.for_each(|((sum, &above), &state)| *sum = above + T::of((state == 1).into())),
            Some(values) => columns
                .for_each(|((sum, &above), &state)| *sum = above + T::of(values[usize::from(state)].into())),
        }
    }

    /// Row by row, since a row must not overlap the later one that it is made from.
    #[inline(always)]
    fn decide_rows<T: Total>(&self, totals: &[T], cells: &mut [u8], stride: usize, is_odd: bool) {
        for (y, totals) in totals.chunks(stride).enumerate() {
            let (row, later) = cells[y * stride..].split_at_mut((stride + 1) * self.counting.reach as usize);
            self.decide(totals, &later[..stride], &mut row[..stride], is_odd);
        }
    }

    #[inline(always)]
    fn decide<T: Total>(&self, totals: &[T], states: &[u8], next: &mut [u8], is_odd: bool) {
        if let Some(runs) = self.runs[usize::from(is_odd)] {
            let [birth, survival] =
                runs.map(|[first, last]| [first, last - first].map(|number| T::of(number as i64)));
            for ((next, &state), &total) in next.iter_mut().zip(states).zip(totals) {
                // A choice between the two runs would be made in wider numbers, and take longer than trying both.
                let is_in = |[first, more]: [T; 2]| total - first <= more;
                *next = (is_in(birth) & (state == 0) | is_in(survival) & (state != 0)).into();
            }
        } else {
            let verdicts = &self.counting.verdicts[usize::from(is_odd)];
            next.iter_mut()
                .zip(totals)
                .for_each(|(next, total)| *next = verdicts.get(total.index()).copied().unwrap_or(0));
            next.iter_mut().zip(states).for_each(|(next, &state)| {
                *next = (*next & if state == 0 { BORN } else { SURVIVES } != 0).into()
            });
        }
        if self.counting.states > 2 {
            let last = (self.counting.states - 1) as u8;
            for (next, &state) in next.iter_mut().zip(states) {
                let older = if (state == 0) | (state == last) { 0 } else { state.wrapping_add(1) };
                *next = if (state <= 1) & (*next == 1) { 1 } else { older };
            }
        }
    }

    #[inline(always)]
    fn make_in<T: Total>(&self, canvas: &mut Canvas, rows: usize, is_odd: bool) {
        let side = 2 * self.counting.reach + 1;
        if self.counting.values.is_none() && self.counting.boxes[0] == [(Rect::new(0, 0, side, side), 1)] {
            self.run_square::<T>(canvas, rows, is_odd)
        } else {
            self.run::<T>(canvas, rows, is_odd)
        }
    }
}

/// Four bands of numbers, and so many `more`.
#[inline(always)]
fn room<T: Total>(numbers: &mut Vec<u32>, band: usize, more: usize) -> ([&mut [T]; 4], &mut [T]) {
    numbers.resize(numbers.len().max(((4 * band + more) * size_of::<T>()).div_ceil(4) + 16), 0);
    let aligned = numbers.as_ptr().align_offset(64).min(16);
    let (bands, rest) = bytemuck::cast_slice_mut::<u32, T>(&mut numbers[aligned..]).split_at_mut(4 * band);
    let mut bands = bands.chunks_mut(band);
    (std::array::from_fn(|_| bands.next().unwrap_or_default()), rest)
}

/// Adds a box to each of some totals. `spare` is room to work in.
#[inline(always)]
fn add_box<T: Total>(
    totals: &mut [T],
    sums: &[T],
    stride: usize,
    (area, weight): (Rect, T),
    [parts, spare]: [&mut [T]; 2],
) {
    let width = area.width() as usize;
    let length = totals.len() + width - 1;
    let [top, bottom] =
        [area.top, area.bottom].map(|y| &sums[y as usize * stride + area.left as usize..][..length]);
    let ends = top.iter().zip(bottom);
    match (width, weight == T::of(1)) {
        (1, true) => {
            return totals
                .iter_mut()
                .zip(ends)
                .for_each(|(total, (&top, &bottom))| *total = *total + bottom - top);
        }
        (_, true) => parts.iter_mut().zip(ends).for_each(|(part, (&top, &bottom))| *part = bottom - top),
        (_, false) => {
            parts.iter_mut().zip(ends).for_each(|(part, (&top, &bottom))| *part = (bottom - top) * weight)
        }
    }
    if let Some((length, width)) = add_some::<T, true>(totals, &parts[..length], width, 1, spare) {
        add_rest(totals, length, width, [spare, parts]);
    }
}

/// Goes on from the first so many `parts`, which are four columns each.
#[inline(always)]
fn add_rest<T: Total>(totals: &mut [T], length: usize, width: usize, [mut parts, mut wider]: [&mut [T]; 2]) {
    let mut left = Some((length, width));
    let mut step = 4;
    while let Some((length, width)) = left {
        left = add_some::<T, true>(totals, &parts[..length], width, step, wider);
        std::mem::swap(&mut parts, &mut wider);
        step *= 4;
    }
}

/// Each part is `step` columns, and `width` of them are to be added. This adds those that make no group of four, and puts the
/// sums of such groups in `wider`. It returns how many of those there are, and how many to add, unless that is none.
#[inline(always)]
fn add_some<T: Total, const KEEPS: bool>(
    totals: &mut [T],
    parts: &[T],
    width: usize,
    step: usize,
    wider: &mut [T],
) -> Option<(usize, usize)> {
    let taken = if width <= 4 { width } else { width % 4 };
    match taken {
        0 => {}
        1 => add_parts::<T, 1, KEEPS>(totals, parts, step),
        2 => add_parts::<T, 2, KEEPS>(totals, parts, step),
        3 => add_parts::<T, 3, KEEPS>(totals, parts, step),
        _ => add_parts::<T, 4, KEEPS>(totals, parts, step),
    }
    if taken == width {
        return None;
    }
    let length = parts.len() - (taken + 3) * step;
    add_parts::<T, 4, false>(&mut wider[..length], &parts[taken * step..], step);
    Some((length, width / 4))
}

/// Adds so many parts that are `step` apart to each sum, or else puts them in its place.
#[inline(always)]
fn add_parts<T: Total, const PARTS: usize, const KEEPS: bool>(sums: &mut [T], parts: &[T], step: usize) {
    let [a, b, c, d] = [0, 1, 2, 3].map(|part: usize| &parts[part.min(PARTS - 1) * step..][..sums.len()]);
    for ((((sum, &a), &b), &c), &d) in sums.iter_mut().zip(a).zip(b).zip(c).zip(d) {
        let if_used = |is_used: bool, part: T| if is_used { part } else { T::of(0) };
        *sum =
            if_used(KEEPS, *sum) + a + if_used(PARTS > 1, b) + if_used(PARTS > 2, c) + if_used(PARTS > 3, d);
    }
}

impl ByteKernel for ByTotals {
    /// The canvas's rows are longer than twice the reach.
    fn make(&self, canvas: &mut Canvas, rows: usize, is_odd: bool) {
        dispatch!(self.level, _simd => match self.counting.verdicts[0].len() {
            ..=0x100 => self.make_in::<Wrapping<u8>>(canvas, rows, is_odd),
            0x101..=0x1_0000 => self.make_in::<Wrapping<u16>>(canvas, rows, is_odd),
            _ => self.make_in::<Wrapping<u32>>(canvas, rows, is_odd),
        });
    }

    fn effort(&self) -> usize {
        self.counting.boxes.iter().map(Vec::len).sum::<usize>().max(1)
    }
}
