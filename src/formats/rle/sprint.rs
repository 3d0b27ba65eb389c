//! The quick way through the short runs that make up nearly all of a large file.
//!
//! Whether a byte of a soup is a digit cannot be predicted, so this does not branch on it.

use super::LETTERS;
use crate::formats::Fault;
use crate::formats::pen::{Pen, within_reach};
use crate::formats::reading::Reading;
use crate::formats::scanner::Scanner;
use crate::life::{Cell, TILE};

/// What a byte is. That of a run also has the planes of its state, in the low bits.
const DIGIT: u8 = 0x40;
const RUN: u8 = 0x80;

/// The planes of the states that have one letter.
const MOST_PLANES: usize = 6;

pub struct Sprinter {
    /// 0 for a byte that has to be looked at more closely.
    kinds: [u8; 256],
    planes: u32,
}

impl Sprinter {
    pub fn new(reading: &Reading) -> Self {
        let mut kinds = [0; 256];
        kinds[usize::from(b'0')..=usize::from(b'9')].fill(DIGIT);
        let lettered = (1..=LETTERS).map(|state| (b'A' + state - 1, state)).chain([(b'.', 0)]);
        for (symbol, state) in
            [(b'b', 0), (b'o', 1)].into_iter().chain(lettered.filter(|_| reading.states() > 2))
        {
            if let Some(state) = reading.plain_state(state.into()) {
                kinds[usize::from(symbol)] = RUN | (2 * state).saturating_sub(1);
            }
        }
        Self {
            kinds,
            planes: u8::BITS - kinds.iter().fold(0, |any, kind| any | (kind & (DIGIT - 1))).leading_zeros(),
        }
    }

    /// Takes whole runs of up to a word's length, for as long as nothing else comes.
    pub fn run(&self, scanner: &mut Scanner<'_>, pen: &mut Pen, cursor: &mut Cell) -> Result<(), Fault> {
        let bytes = scanner.bytes_ahead(0).unwrap_or_default();
        let taken = match self.planes {
            1 => self.take::<1>(bytes, pen, cursor),
            2 | 3 => self.take::<3>(bytes, pen, cursor),
            _ => self.take::<MOST_PLANES>(bytes, pen, cursor),
        }?;
        scanner.pass_bytes(taken);
        Ok(())
    }

    fn take<const PLANES: usize>(
        &self,
        bytes: &[u8],
        pen: &mut Pen,
        cursor: &mut Cell,
    ) -> Result<usize, Fault> {
        let (mut start, mut filled) = ((cursor.0 - cursor.0 % TILE, cursor.1), (cursor.0 % TILE) as u64);
        let (mut words, mut count, mut taken) = ([0u64; PLANES], 0u64, 0);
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
            (filled, taken) = (filled + length, taken + 1);
            if filled >= TILE as u64 {
                for (plane, word) in words.iter_mut().enumerate() {
                    pen.add_word(plane, start, *word as u32)?;
                    *word >>= TILE;
                }
                (start.0, filled) = (start.0 + TILE, filled - TILE as u64);
            }
        }
        (0..PLANES).try_for_each(|plane| pen.add_word(plane, start, words[plane] as u32))?;
        cursor.0 = within_reach(start.0 + filled as i64)?;
        // A count that has not met its letter yet is left for later.
        Ok(taken - bytes[..taken].iter().rev().take_while(|byte| byte.is_ascii_digit()).count())
    }
}
