//! From the Tiling tab's fields to its count, its reasons, its drawing and its check.

use super::{Calculator, Calculators, Field, Watched, tiling_figures};
use crate::engine::EngineError;
use crate::life::amount::{grouped, shortened};
use crate::puzzles::tiling::{Blocks, Comparison, Pieces, Question, Recurrence, Strip, Transfer};
use crate::render::Figure;
use crate::workbench::Waker;
use crate::workbench::numbers::{parse_natural, parse_within};
use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use std::num::NonZeroU64;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TilingForm {
    pub length: String,
    pub height: u64,
    pub pieces: Pieces,
    pub modulus: String,
    pub is_exact: bool,
}

#[derive(Clone)]
pub struct TilingAnswer {
    pub question: Question,
    pub count: Arc<str>,
    /// How the count came about, in words and then as a sum.
    pub method: String,
    pub sum: Vec<[String; 2]>,
    pub figures: Vec<Arc<Figure>>,
}

/// Which tiling to draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pick {
    /// As typed, from 1.
    Number(String),
    Previous,
    Next,
    Last,
    Random,
}

pub struct Drawing {
    board: (Strip, usize),
    pub count: UBig,
    /// Its number, from 1. There is none if the board cannot be tiled.
    pub tiling: Option<(UBig, Arc<Figure>)>,
}

pub struct Checked {
    pub agrees: bool,
    pub verdict: String,
    /// A heading, and then n and its three counts.
    pub rows: Vec<[String; 4]>,
}

impl Calculators {
    pub(super) fn ask_tiling(&mut self, form: &TilingForm, waker: &Waker) {
        let Some(question) = self.tiling.read(form) else { return };
        let is_same_board = self
            .question
            .as_ref()
            .is_some_and(|last| (last.strip(), last.length()) == (question.strip(), question.length()));
        self.question = Some(question.clone());
        self.tiling.start(waker, move |pulse, tell| answer(question, pulse, tell));
        if !is_same_board {
            self.check = Calculator::default();
            self.drawing.start_over();
            self.draw(Pick::Random, waker);
        }
    }

    pub(super) fn draw(&mut self, pick: Pick, waker: &Waker) {
        let drawable = |question: &Question| {
            Some((question.strip(), question.length_within(question.strip().longest_drawn())?))
        };
        let Some((strip, length)) = self.question.as_ref().and_then(drawable) else {
            return self.drawing = Calculator::default();
        };
        let drawing = &mut self.drawing;
        let shown = drawing.answer.as_ref().filter(|shown| shown.board == (strip, length));
        let (count, number) = (
            shown.map(|shown| shown.count.clone()),
            shown.and_then(|shown| shown.tiling.as_ref()).map_or(UBig::ONE, |(number, _)| number.clone()),
        );
        drawing.start_over();
        let typed = match &pick {
            Pick::Number(text) => parse_natural(text).and_then(|number| match count {
                _ if number.is_zero() => Err("the first is number 1".into()),
                Some(count) if number > count => {
                    Err(format!("there are only {}", shortened(&grouped(count), 26)))
                }
                _ => Ok(number),
            }),
            _ => Ok(number),
        };
        let Some(number) = drawing.accept(Field::Index, typed) else { return };
        drawing.start(waker, move |pulse, tell| {
            let mut chosen = UBig::ZERO;
            let choose = |count: &UBig| {
                chosen = match pick {
                    _ if count.is_zero() => return None,
                    Pick::Number(_) => (number - 1u8).min(count - 1u8),
                    Pick::Previous => (number + count - 2u8) % count,
                    Pick::Next => number % count,
                    Pick::Last => count - 1u8,
                    Pick::Random => random_below(count, fill_at_random),
                };
                Some(chosen.clone())
            };
            let (count, tiling) = Transfer::new(strip).find(length, choose, pulse)?;
            tell(Drawing {
                board: (strip, length),
                count,
                tiling: tiling.map(|tiling| (chosen + 1u8, tiling_figures::tiling(&tiling).into())),
            });
            Ok(())
        });
    }

    pub(super) fn compare(&mut self, waker: &Waker) {
        let Some(question) = &self.question else { return };
        let strip = question.strip();
        let longest =
            if strip == Strip::CLASSIC { question.length_within(1000).unwrap_or(1000).max(100) } else { 30 };
        self.check = Calculator::default();
        self.check.start(waker, move |pulse, tell| {
            Comparison::new(strip, longest, pulse).map(|comparison| tell(Checked::new(strip, &comparison)))
        });
    }
}

impl Calculator<TilingAnswer> {
    fn read(&mut self, form: &TilingForm) -> Option<Question> {
        self.start_over();
        let Pieces { domino, straight, bent } = form.pieces;
        let pieces = self.accept(
            Field::Pieces,
            (domino || straight || bent).then_some(form.pieces).ok_or("choose at least one piece"),
        );
        let length = self.accept(Field::Length, parse_natural(&form.length));
        let modulus = self.accept(
            Field::Modulus,
            if form.is_exact { Ok(0) } else { parse_within(&form.modulus, 1..=u64::MAX) },
        );
        let strip = self.accept(Field::Pieces, Strip::new(form.height, pieces?))?;
        self.accept(Field::Length, Question::new(strip, length?, NonZeroU64::new(modulus?)))
    }
}

fn answer(question: Question, pulse: Watched<'_>, tell: &dyn Fn(TilingAnswer)) -> Result<(), EngineError> {
    let (strip, matrix) = (question.strip(), Transfer::new(question.strip()));
    let steps = question.length().bit_len();
    let method = match (strip, strip.longest_modular()) {
        (Strip::CLASSIC, _) => format!(
            "Every tiling is a row of blocks that no vertical line can cut. Their numbers repeat with period 3, so the sum over the last block shortens to six terms. That took {} doublings to reach n.",
            grouped(steps)
        ),
        (_, None) => format!(
            "A transfer matrix of {} edge shapes adds a column. Its characteristic polynomial is a recurrence, which took {} doublings to reach n.",
            matrix.size(),
            grouped(steps)
        ),
        (_, Some(_)) => format!(
            "A transfer matrix of {} edge shapes was applied once for each column.",
            grouped(matrix.size())
        ),
    };
    let (count, sum) = match strip {
        Strip::CLASSIC if *question.length() >= 6u8.into() => recurrence_filled_in(&question, pulse)?,
        _ => (question.count(pulse)?.to_string(), Vec::new()),
    };
    let mut answer = TilingAnswer { count: count.into(), method, sum, figures: Vec::new(), question };
    // A quick answer waits for its pictures, so that they do not blink.
    if strip != Strip::CLASSIC {
        tell(answer.clone());
    }
    answer.figures.push(
        tiling_figures::blocks(&Blocks::of(strip, 9, tiling_figures::MOST_BLOCKS, pulse)?, strip.height())
            .into(),
    );
    let plotted = if strip.height() > 7 { 24 } else { 60 };
    answer.figures.push(
        tiling_figures::growth(
            &matrix.counts(plotted, None, pulse)?,
            answer.question.length_within(plotted as u64),
        )
        .into(),
    );
    tell(answer);
    Ok(())
}

/// The count, and each term of the recurrence beside its value.
fn recurrence_filled_in(
    question: &Question,
    pulse: Watched<'_>,
) -> Result<(String, Vec<[String; 2]>), EngineError> {
    let recurrence = Recurrence::of(question.strip());
    let order = recurrence.factors.len();
    let terms = recurrence.terms(&(question.length() - order), order + 1, question.modulus(), pulse)?;
    let name = |back: usize| match question.length_within(1_000_000) {
        Some(length) => format!("a({})", length - back),
        None if back == 0 => "a(n)".to_owned(),
        None => format!("a(n−{back})"),
    };
    let (count, mut sum) = (terms[order].to_string(), Vec::new());
    for (back, factor) in (1..).zip(&recurrence.factors).filter(|(_, factor)| !factor.is_zero()) {
        pulse(back as u64, order as u64)?;
        let sign = if *factor < IBig::ZERO {
            "−"
        } else if back > 1 {
            "+"
        } else {
            " "
        };
        let times = Some(factor.clone().into_parts().1)
            .filter(|size| !size.is_one())
            .map_or(String::new(), |size| format!("{size}×"));
        sum.push([format!("{sign} {times}{}", name(back)), shortened(&terms[order - back].to_string(), 20)]);
    }
    sum.push([
        format!("= {}{}", name(0), if question.modulus().is_some() { " mod m" } else { "" }),
        shortened(&count, 20),
    ]);
    Ok((count, sum))
}

/// From the system, since a seed of 64 bits could reach only a few of 10^424 tilings.
fn fill_at_random(bytes: &mut [u8]) {
    if getrandom::fill(bytes).is_err() {
        fastrand::fill(bytes);
    }
}

/// Each number from 0 up to `bound` is as likely as any other.
pub(super) fn random_below(bound: &UBig, mut fill: impl FnMut(&mut [u8])) -> UBig {
    let mut bytes = vec![0; bound.bit_len().div_ceil(8)];
    loop {
        fill(&mut bytes);
        let number = UBig::from_le_bytes(&bytes) >> (8 * bytes.len() - bound.bit_len());
        if number < *bound {
            return number;
        }
    }
}

impl Checked {
    pub(super) fn new(strip: Strip, comparison: &Comparison) -> Self {
        let [enumerated, summed, last] = comparison.0.each_ref().map(|counts| counts.len() - 1);
        let (usual, difference) =
            (if strip == Strip::CLASSIC { "recurrence" } else { "matrix" }, comparison.first_difference());
        let verdict = match difference {
            Some(length) => format!("The methods differ at n = {length}."),
            None => format!(
                "The {usual} agrees with enumeration up to n = {enumerated}, and with the sum over enumerated blocks up to n = {}.",
                grouped(summed)
            ),
        };
        let mut lengths: Vec<usize> = [3, 6, 9, enumerated]
            .map(|length| length.min(enumerated))
            .into_iter()
            .chain([last])
            .chain(difference)
            .collect();
        lengths.sort_unstable();
        lengths.dedup();
        let row = |length: usize| {
            let [first, second, third] = comparison.0.each_ref().map(|counts| {
                counts.get(length).map_or("–".to_owned(), |count| shortened(&count.to_string(), 9))
            });
            [length.to_string(), first, second, third]
        };
        let heading = ["n", "one by one", "blocks", usual].map(String::from);
        Self {
            agrees: difference.is_none(),
            verdict,
            rows: [heading].into_iter().chain(lengths.into_iter().map(row)).collect(),
        }
    }
}
