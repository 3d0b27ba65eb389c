//! The hash behind soups and checksums.
//!
//! Both are part of the public interface, so nothing here can ever change. `hash.wgsl` has its twin.

/// Scrambles a word, one to one, with the constants of Chris Wellons's "lowbias32".
#[inline(always)]
pub fn mix(mut word: u32) -> u32 {
    word = (word ^ (word >> 16)).wrapping_mul(0x7feb_352d);
    word = (word ^ (word >> 15)).wrapping_mul(0x846c_a68b);
    word ^ (word >> 16)
}

/// Two scrambled words that together name a run of 32 cells, by its word column and its row.
#[inline(always)]
pub fn place_key(column: i64, y: i64, keys: [u32; 2]) -> [u32; 2] {
    let first = mix(column as u32 ^ keys[0]);
    let second = mix((y as u32 ^ keys[1]).wrapping_add(first));
    [mix(first ^ second.rotate_left(16)), second]
}
