//! Any term of a linear recurrence, in a number of steps that follows the digits of its index.
//!
//! The recurrence of a strip is worked out from its transfer matrix, and is not typed in.

use super::Strip;
use super::transfer::Transfer;
use crate::base::{Cancelled, Progress};
use dashu_int::ops::{BitTest, RemEuclid};
use dashu_int::{IBig, UBig};
use std::num::NonZeroU64;

pub struct Recurrence {
    /// a(n) is the sum of these times a(n-1), a(n-2) and so on.
    pub factors: Vec<IBig>,
    /// As many terms, from a(0) on.
    first: Vec<IBig>,
}

impl Recurrence {
    pub fn of(strip: Strip) -> Self {
        match strip {
            Strip::CLASSIC => Self {
                factors: [1, 2, 6, 1, 0, -1].map(IBig::from).into(),
                first: [1, 1, 3, 10, 23, 62].map(IBig::from).into(),
            },
            _ => Self::of_matrix(&Transfer::new(strip)),
        }
    }

    /// A matrix obeys its characteristic polynomial, which Newton's identities make from the traces
    /// of its powers.
    pub(super) fn of_matrix(matrix: &Transfer) -> Self {
        let traces = matrix.traces();
        let mut factors = Vec::<IBig>::new();
        for (earlier, trace) in traces.iter().enumerate() {
            let known: IBig = factors
                .iter()
                .zip(traces[..earlier].iter().rev())
                .map(|(factor, trace)| factor * trace)
                .sum();
            factors.push((IBig::from(trace.clone()) - known) / (earlier + 1));
        }
        // Nobody can cancel this.
        let first = matrix.counts(factors.len() - 1, None, &Progress::default()).unwrap_or_default();
        Self { factors, first: first.into_iter().map(IBig::from).collect() }
    }

    /// Some terms in a row, from a(`from`) on.
    ///
    /// The recurrence lets a high power of x be replaced by lower ones. Reduced that way, the
    /// coefficients of x^n say how much of each of the first terms a(n) holds.
    pub fn terms(
        &self,
        from: &UBig,
        count: usize,
        modulus: Option<NonZeroU64>,
        progress: &Progress,
    ) -> Result<Vec<UBig>, Cancelled> {
        let order = self.factors.len();
        // The Euclidean remainder is never negative, whatever the recurrence subtracts.
        let reduced = |value: IBig| match modulus {
            Some(modulus) => value.rem_euclid(IBig::from(modulus.get())).into(),
            None => value,
        };
        let mut power = vec![IBig::ONE];
        for (done, digit) in (0..).zip((0..from.bit_len()).rev()) {
            let raise = usize::from(from.bit(digit));
            let mut square = vec![IBig::ZERO; 2 * order];
            for (i, first) in power.iter().enumerate() {
                progress.report_and_check(done, from.bit_len() as u64)?;
                for (j, second) in power.iter().enumerate().skip(i) {
                    square[i + j + raise] += (first * second) << usize::from(i != j);
                }
            }
            for high in (order..2 * order).rev() {
                let coefficient = reduced(std::mem::take(&mut square[high]));
                for (back, factor) in (1..).zip(&self.factors) {
                    square[high - back] += &coefficient * factor;
                }
            }
            power = square.into_iter().take(order).map(reduced).collect();
        }
        let mut first = self.first.clone();
        for _ in 1..count {
            first.push(first.iter().rev().zip(&self.factors).map(|(term, factor)| term * factor).sum());
        }
        let term = |first: &[IBig]| {
            reduced(power.iter().zip(first).map(|(share, term)| share * term).sum()).into_parts().1
        };
        Ok(first.windows(order).map(term).collect())
    }
}
