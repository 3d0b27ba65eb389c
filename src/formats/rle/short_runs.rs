//! The quick way through the short runs that make up nearly all of a large file.
//!
//! Whether a byte of a soup is a digit cannot be predicted, so this does not branch on it.

use super::letters::LETTERS;
use crate::formats::Fault;
use crate::formats::builder::{PatternBuilder, within_reach};
use crate::formats::context::ReadContext;
use crate::formats::scanner::Scanner;
use crate::life::{Cell, TILE};

/// What a byte is. That of a run also has the planes of its state, in the low bits.
const DIGIT: u8 = 0x40;
const RUN: u8 = 0x80;

/// So many dead cells in a row are passed in one comparison.
const STRETCH: usize = 64;

/// The planes of the states that have one letter.
const MOST_PLANES: usize = 6;

pub struct ShortRuns {
    /// 0 for a byte that has to be looked at more closely.
    kinds: [u8; 256],
    planes: u32,
}

impl ShortRuns {
    pub fn new(context: &ReadContext) -> Self {
        let mut kinds = [0; 256];
        kinds[usize::from(b'0')..=usize::from(b'9')].fill(DIGIT);
        let lettered = (1..=LETTERS).map(|state| (b'A' + state - 1, state)).chain([(b'.', 0)]);
        for (symbol, state) in
            [(b'b', 0), (b'o', 1)].into_iter().chain(lettered.filter(|_| context.states() > 2))
        {
            if let Ok(state) = context.state(state.into()) {
                kinds[usize::from(symbol)] = RUN | (2 * state).saturating_sub(1);
            }
        }
        Self {
            kinds,
            planes: u8::BITS - kinds.iter().fold(0, |any, kind| any | (kind & (DIGIT - 1))).leading_zeros(),
        }
    }

    /// Takes whole runs of up to a word's length, for as long as nothing else comes.
    pub fn run(
        &self,
        scanner: &mut Scanner<'_>,
        builder: &mut PatternBuilder,
        cursor: &mut Cell,
    ) -> Result<(), Fault> {
        let bytes = scanner.bytes_ahead(0).unwrap_or_default();
        // Dead cells that are spelled out one by one can run to gigabytes in a small gzipped file.
        let dead =
            STRETCH * bytes.as_chunks().0.iter().take_while(|&stretch| *stretch == [b'b'; STRETCH]).count();
        cursor.0 += dead as i64;
        let bytes = &bytes[dead..];
        let taken = match self.planes {
            1 => self.take::<1>(bytes, builder, cursor),
            2 | 3 => self.take::<3>(bytes, builder, cursor),
            _ => self.take::<MOST_PLANES>(bytes, builder, cursor),
        }?;
        scanner.pass_bytes(dead + taken);
        Ok(())
    }

    fn take<const PLANES: usize>(
        &self,
        bytes: &[u8],
        builder: &mut PatternBuilder,
        cursor: &mut Cell,
    ) -> Result<usize, Fault> {
        let mut start = (cursor.0 - cursor.0 % TILE, cursor.1);
        let mut filled = (cursor.0 % TILE) as u64;
        let mut words = [0u64; PLANES];
        let mut count = 0u64;
        let mut taken = 0;
        for &byte in bytes {
            let kind = self.kinds[usize::from(byte)];
            if (kind == 0) | (count > TILE as u64) | (count | u64::from(byte ^ b'0') == 0) {
                break;
            }
            let if_run = u64::from(kind >> 7).wrapping_neg();
            let length = (count + u64::from(count == 0)) & if_run;
            count = (10 * count + u64::from(byte & 15)) & !if_run;
            let cells = ((1 << length) - 1) << filled;
            for (plane, word) in words.iter_mut().enumerate() {
                *word |= cells & u64::from(kind >> plane & 1).wrapping_neg();
            }
            filled += length;
            taken += 1;
            if filled >= TILE as u64 {
                for (plane, word) in words.iter_mut().enumerate() {
                    builder.add_word(plane, start, *word as u32)?;
                    *word >>= TILE;
                }
                start.0 += TILE;
                filled -= TILE as u64;
            }
        }
        (0..PLANES).try_for_each(|plane| builder.add_word(plane, start, words[plane] as u32))?;
        cursor.0 = within_reach(start.0 + filled as i64)?;
        // A count that has not met its letter yet is left for later.
        Ok(taken - bytes[..taken].iter().rev().take_while(|byte| byte.is_ascii_digit()).count())
    }
}
