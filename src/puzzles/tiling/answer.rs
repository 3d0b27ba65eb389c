//! The answers to a question about tilings: the count with its reasons, one tiling drawn, and a check.
//!
//! Each is worked out apart from the others, since any of them may be slow.

use super::enumeration::{Blocks, Comparison};
use super::figures;
use super::states::States;
use super::transfer::Transfer;
use crate::base::{Cancelled, Progress, grouped, shortened};
use crate::puzzles::Figure;
use crate::puzzles::tiling::{Question, Recurrence, Strip};
use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use std::sync::Arc;

#[derive(Clone)]
pub struct TilingAnswer {
    pub question: Question,
    pub count: Arc<str>,
    /// How the count came about, in words and then as a sum.
    pub method: String,
    pub sum: Vec<[String; 2]>,
    /// They come with the figures.
    pub states: Option<States>,
    pub figures: Vec<Arc<Figure>>,
}

/// Which page of tilings to draw, by its first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pick {
    /// From 1.
    Number(UBig),
    Previous,
    Next,
    Last,
    Random,
}

pub struct Drawing {
    pub board: (Strip, usize),
    pub count: UBig,
    /// A page, and the number of its first, from 1. There is none if the board cannot be tiled.
    pub tiling: Option<(UBig, Arc<Figure>)>,
}

pub struct Checked {
    pub agrees: bool,
    pub verdict: String,
    /// A heading, and then n and its three counts.
    pub rows: Vec<[String; 4]>,
}

impl Drawing {
    /// The board of a question, unless it is too long to draw.
    pub fn board_of(question: &Question) -> Option<(Strip, usize)> {
        Some((question.strip(), question.length_within(question.strip().longest_drawn())?))
    }

    /// How many tilings of a board are drawn at once.
    pub fn page_length((strip, length): (Strip, usize)) -> usize {
        if strip.height() <= 6 && length <= 40 { 12 } else { 1 }
    }

    /// A page of a board's tilings. `shown` is the first of the one that `pick` counts from.
    pub fn of(
        board: (Strip, usize),
        pick: Pick,
        shown: UBig,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let matrix = Transfer::new(board.0);
        let page = Self::page_length(board);
        let mut first = UBig::ZERO;
        let choose = |count: &UBig| {
            let last_page = || (count - 1u8) / page * page;
            first = match pick {
                _ if count.is_zero() => return None,
                Pick::Number(number) => (number - 1u8).min(count - 1u8),
                Pick::Previous if shown.is_one() => last_page(),
                Pick::Previous => (shown - 1u8).max(page.into()) - page,
                Pick::Next => Some(shown - 1u8 + page).filter(|next| next < count).unwrap_or_default(),
                Pick::Last => last_page(),
                Pick::Random => random_below(count, fill_at_random),
            };
            Some(first.clone())
        };
        let (count, tiling) = matrix.find(board.1, choose, progress)?;
        let mut tilings = Vec::from_iter(tiling);
        for later in 1..page {
            tilings.extend(matrix.find(board.1, |_| Some(&first + later), progress)?.1);
        }
        let number = first + 1u8;
        let figure = tilings
            .first()
            .map(|only| if page == 1 { figures::tiling(only) } else { figures::gallery(&tilings, &number) });
        Ok(Self {
            board,
            count,
            tiling: figure.map(|figure| (number, figure.made_by(&board.0.command(board.1)))),
        })
    }
}

/// Each length from 1 on, with its count under the question's modulus.
pub fn table_of_counts(
    question: &Question,
    longest: usize,
    progress: &Progress,
) -> Result<Vec<[String; 2]>, Cancelled> {
    let counts = Transfer::new(question.strip()).counts(longest, question.modulus(), progress)?;
    Ok(counts
        .iter()
        .enumerate()
        .skip(1)
        .map(|(length, count)| [length.to_string(), count.to_string()])
        .collect())
}

impl TilingAnswer {
    /// If the figures may be slow, `early` gets the answer without them first.
    pub fn of(question: Question, progress: &Progress, early: impl Fn(Self)) -> Result<Self, Cancelled> {
        let strip = question.strip();
        let matrix = Transfer::new(question.strip());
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
            Strip::CLASSIC if *question.length() >= 6u8.into() => recurrence_filled_in(&question, progress)?,
            _ => (question.count(progress)?.to_string(), Vec::new()),
        };
        let mut answer =
            TilingAnswer { count: count.into(), method, sum, states: None, figures: Vec::new(), question };
        // A quick answer waits for its pictures, so that they do not blink.
        if strip != Strip::CLASSIC {
            early(answer.clone());
        }
        let command = strip.command(answer.question.length());
        answer.figures.push(
            figures::blocks(&Blocks::of(strip, 9, figures::MOST_BLOCKS, progress)?, strip.height())
                .made_by(&command),
        );
        answer.states = Some(States::of(&matrix, strip.height(), &command));
        let plotted = if strip.height() > 7 { 24 } else { 60 };
        answer.figures.push(
            figures::growth(
                &matrix.counts(plotted, None, progress)?,
                answer.question.length_within(plotted as u64),
            )
            .made_by(&command),
        );
        Ok(answer)
    }
}

/// The count, and each term of the recurrence beside its value.
fn recurrence_filled_in(
    question: &Question,
    progress: &Progress,
) -> Result<(String, Vec<[String; 2]>), Cancelled> {
    let recurrence = Recurrence::of(question.strip());
    let order = recurrence.factors.len();
    let terms = recurrence.terms(&(question.length() - order), order + 1, question.modulus(), progress)?;
    let name = |back: usize| match question.length_within(1_000_000) {
        Some(length) => format!("a({})", length - back),
        None if back == 0 => "a(n)".to_owned(),
        None => format!("a(n−{back})"),
    };
    let count = terms[order].to_string();
    let mut sum = Vec::new();
    for (back, factor) in (1..).zip(&recurrence.factors).filter(|(_, factor)| !factor.is_zero()) {
        progress.report_and_check(back as u64, order as u64)?;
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
fn random_below(bound: &UBig, mut fill: impl FnMut(&mut [u8])) -> UBig {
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
    /// Compares the methods on a question's strip.
    pub fn of(question: &Question, progress: &Progress) -> Result<Self, Cancelled> {
        let strip = question.strip();
        let longest =
            if strip == Strip::CLASSIC { question.length_within(1000).unwrap_or(1000).max(100) } else { 30 };
        Ok(Self::new(strip, &Comparison::new(strip, longest, progress)?))
    }

    fn new(strip: Strip, comparison: &Comparison) -> Self {
        let [enumerated, summed, last] = comparison.0.each_ref().map(|counts| counts.len() - 1);
        let usual = if strip == Strip::CLASSIC { "recurrence" } else { "matrix" };
        let difference = comparison.first_difference();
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
            let [first, second, third] = comparison
                .0
                .each_ref()
                .map(|counts| counts.get(length).map_or("–".to_owned(), |count| count.to_string()));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_check_that_fails_says_where() {
        let counts = |counts: &[u8]| counts.iter().map(|&count| UBig::from(count)).collect();
        let checked = Checked::new(
            Strip::CLASSIC,
            &Comparison([counts(&[1, 1]), counts(&[1, 1, 4, 10]), counts(&[1, 1, 3, 10])]),
        );
        assert_eq!(
            (checked.agrees, &checked.verdict[..], checked.rows[2].join(" ")),
            (false, "The methods differ at n = 2.", "2 – 4 3".into())
        );
    }

    #[test]
    fn a_random_number_is_uniform() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut tally = [0; 300];
        for _ in 0..120_000 {
            tally[usize::try_from(random_below(&300u32.into(), |bytes| rng.fill(bytes))).unwrap()] += 1;
        }
        assert!(tally.iter().all(|count| (320..480).contains(count)), "{tally:?}");
    }
}
