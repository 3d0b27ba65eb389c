//! The colour and the icon of each state of a rule, under a theme.
//!
//! A rule's own colours were chosen for one background. On the other kind their lightness is turned over, so that they keep
//! their hues and stay visible. Both painters read the result as one image, with a square of texels for each state.

use super::theme::mix;
use super::{Colour, Theme};
use crate::life::Rule;
use crate::life::rule::ICON_SIDE;

/// A state's square has its icon, and its plain colour in the last corner.
pub const SQUARE: usize = ICON_SIDE + 1;
pub const SQUARES_IN_ROW: usize = 16;
pub const IMAGE_SIDE: usize = SQUARE * SQUARES_IN_ROW;

#[derive(Clone, PartialEq)]
pub struct Palette {
    theme: Theme,
    rule: Rule,
}

fn brightness([red, green, blue]: Colour) -> f32 {
    (0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue)) / 255.0
}

/// Hues that differ as much as can be from those of the states before.
fn distinct_colour(state: u8) -> Colour {
    let hue = (0.45 + 0.618_034 * f32::from(state - 1)).fract() * 6.0;
    [0.0, 4.0, 2.0]
        .map(|turn: f32| (70.0 + 185.0 * (((hue + turn) % 6.0 - 3.0).abs() - 1.0).clamp(0.0, 1.0)) as u8)
}

impl Palette {
    pub fn new(theme: &Theme, rule: &Rule) -> Self {
        Self { theme: *theme, rule: rule.clone() }
    }

    pub fn has_icons(rule: &Rule) -> bool {
        rule.file().is_some_and(|file| file.icon(1).is_some())
    }

    /// Whether the live cells of a rule with two states have the theme's colour.
    pub fn is_plain(rule: &Rule) -> bool {
        rule.states() == 2 && rule.state_colour(1).is_none()
    }

    /// One of the rule's own colours on the theme's background.
    fn suited(&self, colour: Colour) -> Colour {
        let is_for_light = self.rule.state_colour(0).is_some_and(|empty| brightness(empty) > 0.5);
        let [least, most] = [u8::min, u8::max].map(|pick| colour.into_iter().reduce(pick).unwrap_or(0));
        let colour = if is_for_light == self.theme.is_light {
            colour
        } else {
            colour.map(|part| (part - least) + (u8::MAX - most))
        };
        let (own, ground) = (brightness(colour), brightness(self.theme.dead));
        match self.theme.is_light {
            true => mix(colour, [0; 3], 1.0 - (ground - 0.25) / own),
            false => mix(colour, [u8::MAX; 3], (ground + 0.08 - own) / (1.0 - own).max(0.01)),
        }
    }

    pub fn of_state(&self, state: u8) -> Colour {
        match (state, self.rule.state_colour(state)) {
            (1.., Some(own)) => self.suited(own),
            (2.., None) if self.rule.file().is_some() => self.suited(distinct_colour(state)),
            _ => self.theme.colour_of(state.wrapping_neg(), 0, self.rule.states()),
        }
    }

    /// That of a picture's shade, under the plain `Contrast`.
    pub fn of_shade(&self, shade: u8, level: u32) -> Colour {
        if level == 0 { self.of_state(shade.wrapping_neg()) } else { self.theme.colour_of(shade, level, 2) }
    }

    /// A state's icon row by row, if it has one.
    pub fn icon(&self, state: u8) -> Option<Vec<Colour>> {
        let icon = self.rule.file()?.icon(state)?;
        let own = self.of_state(state);
        let shown = |&pixel: &Colour| match pixel {
            [0, 0, 0] => self.theme.dead,
            [grey, ..] if icon.is_grey => mix(self.theme.dead, own, f32::from(grey) / 255.0),
            _ => self.suited(pixel),
        };
        Some(icon.pixels.iter().map(shown).collect())
    }

    /// Red, green, blue and a spare byte, row by row.
    pub(super) fn image(&self) -> Vec<[u8; 4]> {
        let mut texels = vec![[0; 4]; IMAGE_SIDE * IMAGE_SIDE];
        for state in 0..usize::from(self.rule.states()) {
            let (icon, plain) = (self.icon(state as u8), self.of_state(state as u8));
            for (x, y) in (0..SQUARE * SQUARE).map(|index| (index % SQUARE, index / SQUARE)) {
                let [red, green, blue] = icon
                    .as_ref()
                    .filter(|_| x.max(y) < ICON_SIDE)
                    .map_or(plain, |icon| icon[y * ICON_SIDE + x]);
                texels[texel_of(state, x, y)] = [red, green, blue, u8::MAX];
            }
        }
        texels
    }
}

pub(super) const fn texel_of(state: usize, x: usize, y: usize) -> usize {
    (state / SQUARES_IN_ROW * SQUARE + y) * IMAGE_SIDE + state % SQUARES_IN_ROW * SQUARE + x
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_state_stands_out_from_empty_space_in_every_theme() {
        for rule in ["LifeHistory", "LifeSuper", "LifeInvestigator", "WireWorld", "Langtons-Ant", "JvN29"] {
            let rule = Rule::resolve(rule).unwrap().rule;
            for (theme, state) in
                Theme::ALL.iter().flat_map(|theme| (1..rule.states()).map(move |state| (theme, state)))
            {
                let colour = Palette::new(theme, &rule).of_state(state as u8);
                assert!(
                    (brightness(colour) - brightness(theme.dead)).abs() > 0.07,
                    "{rule}, {}, {state}",
                    theme.name
                );
            }
        }
    }
}
