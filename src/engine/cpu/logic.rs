//! Rules as gates on whole vectors of cells.
//!
//! Each row's cells are added up in threes once, and that serves the rows above and below it as well. A
//! `Logic` turns three such rows into the next generation of the middle one, with no branch and no
//! lookup.

use fearless_simd::prelude::*;

/// The widest vector of the instruction set.
pub type Vector<S> = <S as Simd>::u32s;

/// The low and the high bit of a count for each cell.
pub type Count<S> = [Vector<S>; 2];

/// One row's share in the neighbourhoods of a vector of cells.
#[derive(Clone, Copy)]
pub struct Line<S: Simd> {
    pub me: Vector<S>,
    sides: Count<S>,
    /// Both sides and the cell.
    triple: Count<S>,
}

impl<S: Simd> Line<S> {
    #[inline(always)]
    pub fn new(simd: S, [left, me, right]: [Vector<S>; 3]) -> Self {
        Self { me, sides: [left ^ right, left & right], triple: add_three(simd, left, right, me) }
    }
}

/// The binary digits of the middle line's live neighbours, from the lowest up.
#[inline(always)]
pub fn neighbour_digits<S: Simd>(simd: S, [above, middle, below]: [&Line<S>; 3]) -> [Vector<S>; 4] {
    let [ones, carry] = add_three(simd, above.triple[0], below.triple[0], middle.sides[0]);
    let [low, high] = add_three(simd, above.triple[1], below.triple[1], middle.sides[1]);
    [ones, low ^ carry, high ^ (low & carry), high & low & carry]
}

pub trait Logic: Copy + Send + Sync + 'static {
    /// The next generation of the middle line.
    fn next<S: Simd>(&self, simd: S, lines: [&Line<S>; 3]) -> Vector<S>;
}

/// B3/S23: by the network of `Circuit::for_three_input_gates` where there are such, and else by the one
/// that is known from Rokicki's lifealg.
#[derive(Clone, Copy)]
pub struct Life;

impl Logic for Life {
    #[inline(always)]
    fn next<S: Simd>(&self, simd: S, [above, middle, below]: [&Line<S>; 3]) -> Vector<S> {
        let [ones, carry] = add_three(simd, above.triple[0], below.triple[0], middle.triple[0]);
        let [twos, fours] = add_three(simd, above.triple[1], below.triple[1], middle.triple[1]);
        if let Some(first) = gate::<S, { (A ^ B) | (A & C) }>(simd, ones, carry, fours)
            && let Some(second) = gate::<S, { (A ^ B) | (A & C) }>(simd, twos, first, fours)
            && let Some(next) = gate::<S, { (A | B) & !C }>(simd, ones, middle.me, second)
        {
            return next;
        }
        let [ones, a] = add_three(simd, above.triple[0], below.triple[0], middle.sides[0]);
        let [b, c, d] = [above.triple[1], middle.sides[1], below.triple[1]];
        ((a ^ b) ^ (c ^ d)) & ((a | b) ^ (c | d)) & (ones | middle.me)
    }
}

/// Any rule that only counts, as a polynomial over the cell and the bits of its total, itself included.
///
/// The gates are the same for every rule and only their constants differ. That keeps all of the
/// work in registers, where a list of gates would have to be interpreted through memory.
#[derive(Clone, Copy)]
pub struct Polynomial {
    /// All ones for each product that is a term, indexed by the cell and then the total's bits.
    terms: [u32; 20],
}

impl Polynomial {
    pub const fn new(counts: [u16; 2]) -> Self {
        let mut terms = [0; 20];
        let mut entry = 0usize;
        while entry < terms.len() {
            let alive = entry & 1;
            let total = entry >> 1;
            let lives = ((counts[alive] >> total.saturating_sub(alive) & 1) as u32).wrapping_neg();
            // A term is the sum of the table's entries over all subsets of its factors.
            let mut term = entry;
            while term < terms.len() {
                terms[term] ^= lives;
                term = (term + 1) | entry;
            }
            entry += 1;
        }
        Self { terms }
    }

    /// The four terms from `first` on, in the cell and the lowest bit of the total.
    #[inline(always)]
    fn four<S: Simd>(&self, first: usize, me: Vector<S>, ones: Vector<S>) -> Vector<S> {
        let terms = &self.terms[first..];
        ((me & terms[1]) ^ terms[0]) ^ (ones & ((me & terms[3]) ^ terms[2]))
    }
}

impl Logic for Polynomial {
    #[inline(always)]
    fn next<S: Simd>(&self, simd: S, [above, middle, below]: [&Line<S>; 3]) -> Vector<S> {
        let [ones, carry] = add_three(simd, above.triple[0], below.triple[0], middle.triple[0]);
        let [low, high] = add_three(simd, above.triple[1], below.triple[1], middle.triple[1]);
        let me = middle.me;
        let twos = low ^ carry;
        let fours = high ^ (low & carry);
        let eights = high & low & carry;
        let under_four = self.four::<S>(0, me, ones) ^ (twos & self.four::<S>(4, me, ones));
        let from_four = self.four::<S>(8, me, ones) ^ (twos & self.four::<S>(12, me, ones));
        under_four ^ (fours & from_four) ^ (eights & self.four::<S>(16, me, ones))
    }
}

/// A polynomial that is known when compiling, so that the terms which it lacks cost nothing.
#[derive(Clone, Copy)]
pub struct Known<const BIRTH: u16, const SURVIVAL: u16>;

impl<const BIRTH: u16, const SURVIVAL: u16> Logic for Known<BIRTH, SURVIVAL> {
    #[inline(always)]
    fn next<S: Simd>(&self, simd: S, lines: [&Line<S>; 3]) -> Vector<S> {
        const { Polynomial::new([BIRTH, SURVIVAL]) }.next(simd, lines)
    }
}

#[inline(always)]
fn add_three<S: Simd>(simd: S, a: Vector<S>, b: Vector<S>, c: Vector<S>) -> Count<S> {
    match (gate::<S, { A ^ B ^ C }>(simd, a, b, c), gate::<S, { (A & B) | ((A ^ B) & C) }>(simd, a, b, c)) {
        (Some(sum), Some(carry)) => [sum, carry],
        _ => [a ^ b ^ c, (a & b) | ((a ^ b) & c)],
    }
}

/// The truth tables of a gate's three inputs. Any expression in them is that gate's table.
const A: i32 = 0xf0;
const B: i32 = 0xcc;
const C: i32 = 0xaa;

/// Any gate of three inputs, where that is one instruction. Which it is, is known when compiling.
#[inline(always)]
#[cfg(target_arch = "x86_64")]
fn gate<S: Simd, const TABLE: i32>(simd: S, a: Vector<S>, b: Vector<S>, c: Vector<S>) -> Option<Vector<S>> {
    use fearless_simd::u32x16;
    fearless_simd::kernel!(
        #[inline(always)]
        fn ternary<const TABLE: i32>(avx: Avx512, a: &[u32], b: &[u32], c: &[u32]) -> [u32; 16] {
            let [a, b, c] =
                [u32x16::from_slice(avx, a), u32x16::from_slice(avx, b), u32x16::from_slice(avx, c)];
            let out = std::arch::x86_64::_mm512_ternarylogic_epi32::<TABLE>(a.into(), b.into(), c.into());
            u32x16::simd_from(avx, out).into()
        }
    );
    let out = ternary::<TABLE>(simd.level().as_avx512()?, a.as_slice(), b.as_slice(), c.as_slice());
    Some(Vector::<S>::from_slice(simd, &out))
}

#[inline(always)]
#[cfg(not(target_arch = "x86_64"))]
fn gate<S: Simd, const TABLE: i32>(_: S, _: Vector<S>, _: Vector<S>, _: Vector<S>) -> Option<Vector<S>> {
    None
}
