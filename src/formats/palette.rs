//! Picks the 256 colours of a GIF's frame.
//!
//! A board is a few flat colours and the blends at their borders. A quantiser for photographs would shift the flat ones
//! from frame to frame, which flickers. Here every colour of the palette is one of the frame's own.

use rustc_hash::FxHashMap;
use std::cmp::Reverse;

type Colour = [u8; 3];

const COLOURS: usize = 256;

fn distance(first: Colour, second: Colour) -> u64 {
    (0..3).map(|part| u64::from(first[part].abs_diff(second[part])).pow(2)).sum()
}

/// The palette and the indices of some pixels of red, green and blue.
pub fn indexed(pixels: &[u8]) -> (Vec<u8>, Vec<u8>) {
    let runs = || pixels.as_chunks::<3>().0.chunk_by(|first, second| first == second);
    let mut counts = FxHashMap::<Colour, u64>::default();
    runs().for_each(|run| *counts.entry(run[0]).or_default() += run.len() as u64);
    let mut counts: Vec<(Colour, u64)> = counts.into_iter().collect();
    counts.sort_unstable_by_key(|&(colour, count)| (Reverse(count), colour));

    // Each colour with the nearest that has been picked, and how far off that is. The next pick is the one that is
    // served worst, over all of its pixels.
    let mut nearest = vec![(0, u64::from(u32::MAX)); counts.len()];
    let mut palette = Vec::new();
    let harm = |nearest: &[(u8, u64)], index: usize| nearest[index].1 * counts[index].1;
    while palette.len() < COLOURS.min(counts.len()) {
        let worst = (0..counts.len())
            .max_by_key(|&index| harm(&nearest, index))
            .map_or([0; 3], |index| counts[index].0);
        for (nearest, &(colour, _)) in nearest.iter_mut().zip(&counts) {
            if distance(colour, worst) < nearest.1 {
                *nearest = (palette.len() as u8, distance(colour, worst));
            }
        }
        palette.push(worst);
    }
    let indices: FxHashMap<Colour, u8> =
        counts.iter().zip(nearest).map(|(&(colour, _), (index, _))| (colour, index)).collect();
    (palette.concat(), runs().flat_map(|run| std::iter::repeat_n(indices[&run[0]], run.len())).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_colours_are_exact_and_of_many_the_flat_ones_are() {
        let blend = |step: u32| [(step / 4) as u8, (step % 4 * 3 + step / 8) as u8, 90];
        for (blends, most_off) in [(250, 0), (1000, 40)] {
            let pixels: Vec<Colour> =
                (0..blends).map(blend).chain([[1, 2, 3]; 900]).chain([blend(77); 900]).collect();
            let (palette, indices) = indexed(pixels.as_flattened());
            let off: Vec<u64> = pixels
                .iter()
                .zip(indices)
                .map(|(&colour, index)| distance(colour, palette.as_chunks().0[usize::from(index)]))
                .collect();
            assert!(off.iter().all(|&off| off <= most_off) && off[blends as usize..] == [0; 1800], "{off:?}");
        }
    }
}
