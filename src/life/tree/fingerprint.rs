//! A fingerprint of a tree's shape, which is the same wherever that shape lies.
//!
//! It is the sum of `state * A^x * B^y` over all cells, modulo a prime, with x and y counted from the corner of the
//! bounds. A node's sum follows from those of its parts, so no cell is listed.

use super::leaf::{Bitmap, LEAF_SIDE, row_of};
use super::shape::Tree;
use dashu_int::IBig;
use dashu_int::ops::RemEuclid;

const PRIME: u64 = (1 << 61) - 1;

/// A and B.
const BASES: [u64; 2] = [0x0243_f6a8_885a_308d, 0x1319_8a2e_0370_7344];

fn product(first: u64, second: u64) -> u64 {
    let whole = u128::from(first) * u128::from(second);
    sum(whole as u64 & PRIME, (whole >> 61) as u64)
}

fn sum(first: u64, second: u64) -> u64 {
    (first + second).checked_sub(PRIME).unwrap_or(first + second)
}

fn power(base: u64, exponent: u64) -> u64 {
    let bits = (0..u64::BITS).rev().map(|bit| exponent >> bit & 1 != 0);
    bits.fold(1, |so_far, is_set| product(product(so_far, so_far), if is_set { base } else { 1 }))
}

pub fn fingerprint(tree: &Tree) -> u64 {
    let Some(life) = tree.bounds() else { return 0 };
    let [across, down] = BASES;
    let mut of_byte = [0; 256];
    (1..256).for_each(|byte| of_byte[byte] = sum(product(of_byte[byte / 2], across), byte as u64 % 2));
    let next_byte = power(across, 8);
    let of_bitmap = |bitmap: &Bitmap| {
        let rows = (0..LEAF_SIDE).rev().map(|y| row_of(bitmap, y) as usize);
        rows.fold(0, |below, row| {
            sum(product(below, down), sum(of_byte[row % 256], product(of_byte[row / 256], next_byte)))
        })
    };
    let mut sums = vec![0; 1 + tree.planes()[0].len()];
    for (plane, bitmaps) in tree.planes().iter().enumerate() {
        let weight = 1 << plane.saturating_sub(1);
        sums[1..]
            .iter_mut()
            .zip(bitmaps)
            .for_each(|(total, bitmap)| *total = sum(*total, product(weight, of_bitmap(bitmap))));
    }
    let mut halves = BASES.map(|base| power(base, LEAF_SIDE as u64));
    for quads in tree.levels() {
        let of_pair =
            |left: u32, right: u32| sum(sums[left as usize], product(sums[right as usize], halves[0]));
        let of_quads =
            quads.iter().map(|&[a, b, c, d]| sum(of_pair(a, b), product(of_pair(c, d), halves[1])));
        sums = std::iter::once(0).chain(of_quads).collect();
        halves = halves.map(|half| product(half, half));
    }
    // Exponents count modulo one less than the prime, so this divides by the powers at the corner of the bounds.
    let half = IBig::ONE << (tree.level() - 1) as usize;
    let back = |at: &IBig| u64::try_from((-at - &half).rem_euclid(IBig::from(PRIME - 1))).unwrap_or(0);
    product(sums[1], product(power(across, back(&life.left)), power(down, back(&life.top))))
}
