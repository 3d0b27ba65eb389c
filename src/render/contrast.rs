//! Where each density lies on a theme's scale of colours.
//!
//! The scale goes by the square root of the density, so that ash and soup both have room on it. The large blocks of
//! a soup differ very little, so the scale is then stretched about their mean. The mean keeps its colour.

/// The standard deviation of a picture is stretched to this share of the scale.
const SPREAD: f32 = 0.1;

/// One shade is stretched no further than this, or its rounding would look like texture.
const LONGEST_SHADE: f32 = 0.12;

/// A picture of nothing but traces is lifted this far up the scale.
const LOWEST_MEAN: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contrast {
    /// The place of a density is `offset + gain * sqrt(density)`.
    pub(super) offset: f32,
    pub(super) gain: f32,
}

impl Default for Contrast {
    fn default() -> Self {
        Self { offset: 0.0, gain: 1.0 }
    }
}

fn root_of(shade: f32) -> f32 {
    (shade / 255.0).sqrt()
}

impl Contrast {
    /// For a picture with so many blocks of each shade. The empty ones have no part in it.
    pub fn of(histogram: &[u64; 256]) -> Self {
        let occupied =
            || (1..=u8::MAX).map(|shade| (root_of(shade.into()), histogram[usize::from(shade)] as f32));
        let blocks: f32 = occupied().map(|(_, count)| count).sum();
        if blocks == 0.0 {
            return Self::default();
        }
        let mean = occupied().map(|(root, count)| root * count).sum::<f32>() / blocks;
        let variance = occupied().map(|(root, count)| (root - mean).powi(2) * count).sum::<f32>() / blocks;
        let one_shade = root_of(255.0 * mean * mean + 1.0) - mean;
        let gain = (SPREAD / variance.sqrt()).min(LONGEST_SHADE / one_shade).max(1.0);
        Self { offset: mean.max(LOWEST_MEAN) - gain * mean, gain }
    }

    /// From 0 to 1.
    pub fn place_of(self, density: f32) -> f32 {
        (self.offset + self.gain * density.sqrt()).clamp(0.0, 1.0)
    }

    pub fn density_at(self, place: f32) -> f32 {
        ((place - self.offset) / self.gain).clamp(0.0, 1.0).powi(2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(shades: &[usize]) -> Contrast {
        Contrast::of(&std::array::from_fn(|shade| {
            shades.iter().filter(|&&other| other == shade).count() as u64
        }))
    }

    #[test]
    fn an_even_soup_is_stretched_about_its_mean_and_a_varied_picture_is_not() {
        let even = of(&[0, 0, 88, 89, 89, 90]);
        let [thin, usual, thick] = [88.0, 89.0, 90.0].map(|shade| even.place_of(shade / 255.0));
        assert!(thick - thin > 0.2 && (usual - Contrast::default().place_of(0.35)).abs() < 0.01, "{even:?}");
        assert!((even.density_at(thick) - 90.0 / 255.0).abs() < 1e-4);
        assert_eq!([of(&[8, 89, 255]), of(&[0])], [Contrast::default(); 2]);
        assert!((of(&[1]).place_of(1.0 / 255.0) - LOWEST_MEAN).abs() < 1e-4);
    }
}
