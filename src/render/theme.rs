//! The colours of the board.
//!
//! A theme says what each shade of a picture looks like, on the screen and in an export. A `Look` adds the
//! switches for how it is drawn.

/// Red, green and blue in sRGB.
pub type Colour = [u8; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub name: &'static str,
    pub is_light: bool,
    /// Around the board.
    pub outside: Colour,
    pub outline: Colour,
    pub dead: Colour,
    pub grid: Colour,
    /// The faintest life when zoomed out, and trails. It has to stand out from `dead`.
    pub sparse: Colour,
    pub live: Colour,
    pub dense: Colour,
    /// A cell that has long been alive. Densities run from `sparse` through this and `live` to `dense`.
    pub old: Colour,
    /// The states above 1 run through these, from the first to the last.
    pub dying: [Colour; 3],
}

const fn rgb(colour: u32) -> Colour {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

pub(super) fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    let between =
        |from: u8, to: u8| f32::from(from) + (f32::from(to) - f32::from(from)) * share.clamp(0.0, 1.0);
    [0, 1, 2].map(|part| between(from[part], to[part]).round() as u8)
}

/// The colours come in the order of `Theme`'s fields.
const fn theme(name: &'static str, ground: [u32; 4], life: [u32; 4], dying: [u32; 3]) -> Theme {
    Theme {
        name,
        is_light: rgb(ground[2])[1] > 128,
        outside: rgb(ground[0]),
        outline: rgb(ground[1]),
        dead: rgb(ground[2]),
        grid: rgb(ground[3]),
        sparse: rgb(life[0]),
        live: rgb(life[1]),
        dense: rgb(life[2]),
        old: rgb(life[3]),
        dying: [rgb(dying[0]), rgb(dying[1]), rgb(dying[2])],
    }
}

impl Theme {
    #[rustfmt::skip]
    pub const ALL: [Self; 7] = [
        theme("Night", [0x05070b, 0x3a465e, 0x0c111d, 0x2a354c], [0x2c47a8, 0x5eeac8, 0xf4fbd0, 0x6f7df0], [0xf29a3d, 0xc83a78, 0x3a308c]),
        theme("Ember", [0x0a0605, 0x5a4034, 0x17100d, 0x3a2a22], [0x8f2a24, 0xffb347, 0xfff6d8, 0xd9483b], [0xd94f70, 0x8a3f9e, 0x3b2a66]),
        theme("Phosphor", [0x020502, 0x2c4a30, 0x061007, 0x1b3320], [0x1c6b34, 0x7dff8a, 0xf0ffe8, 0x1fa6a0], [0xd8d44a, 0x7f8f2e, 0x2f4a20]),
        theme("Blueprint", [0x0a1f44, 0x6f94cf, 0x10306a, 0x2f5598], [0x4f86d9, 0xeaf4ff, 0xfff0a8, 0x6fd0ff], [0xffc857, 0xe0709a, 0x5a4fb0]),
        theme("Paper", [0xe6e0d2, 0x9a917c, 0xfaf6ec, 0xd8d0bc], [0xc9a06a, 0x2f3542, 0x0d0f14, 0xa8442c], [0xc2452d, 0xdb8f4a, 0xe8cf9a]),
        theme("Daylight", [0xdfe5ee, 0x8b98ad, 0xffffff, 0xd3dae6], [0x7fb2e8, 0x0a6f7a, 0x14213d, 0x6a3fb5], [0xe0672a, 0xe58fb0, 0xcfc6ee]),
        // Blue against orange, from Okabe and Ito's palette, and every step differs in brightness too.
        theme("Colour-blind safe", [0x000000, 0x666666, 0x111111, 0x363636], [0x0072b2, 0xf0e442, 0xffffff, 0x56b4e9], [0xe69f00, 0x0072b2, 0x1f3a5a]),
    ];

    pub const NIGHT: Self = Self::ALL[0];

    /// Black on white, for an image that is to be read as a pattern again.
    pub const INK: Self =
        theme("Ink", [0xffffff; 4], [0xb0b0b0, 0, 0, 0x585858], [0x909090, 0xb0b0b0, 0xd0d0d0]);

    /// The colour of a picture's shade, under the plain `Contrast` and a rule without colours of its own.
    pub fn colour_of(&self, shade: u8, level: u32, states: u16) -> Colour {
        match (shade, level) {
            (0, _) => self.dead,
            (255, 0) => self.live,
            (_, 0) => {
                let along = 2.0 * f32::from(254 - shade) / (f32::from(states) - 3.0).max(2.0);
                mix(mix(self.dying[0], self.dying[1], along), self.dying[2], along - 1.0)
            }
            _ => self.density_colour((f32::from(shade) / 255.0).sqrt()),
        }
    }

    /// The colour at a place from 0 to 1 on the scale of densities.
    pub fn density_colour(&self, place: f32) -> Colour {
        let thin = mix(self.sparse, self.old, place / 0.4);
        mix(mix(thin, self.live, place / 0.4 - 1.0), self.dense, place / 0.2 - 4.0)
    }
}

/// How the board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub theme: Theme,
    pub shows_grid: bool,
    pub shows_icons: bool,
    pub colours_age: bool,
    pub shows_trails: bool,
    pub damps_flashing: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            theme: Theme::NIGHT,
            shows_grid: true,
            shows_icons: true,
            colours_age: false,
            shows_trails: false,
            damps_flashing: false,
        }
    }
}

impl Look {
    /// Whether it needs to know what earlier pictures showed.
    pub fn remembers(&self) -> bool {
        self.colours_age || self.shows_trails || self.damps_flashing
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The contrast ratio of the Web Content Accessibility Guidelines, with a plain gamma.
    fn contrast(first: Colour, second: Colour) -> f64 {
        let [first, second] = [first, second].map(|colour| {
            colour
                .iter()
                .zip([0.2126, 0.7152, 0.0722])
                .map(|(&part, weight)| weight * (f64::from(part) / 255.0).powf(2.2))
                .sum::<f64>()
                + 0.05
        });
        (first / second).max(second / first)
    }

    #[test]
    fn life_stands_out_in_every_theme_even_as_a_trace() {
        for theme in Theme::ALL {
            assert!(
                contrast(theme.live, theme.dead) > 4.5 && contrast(theme.old, theme.dead) > 3.0,
                "{}",
                theme.name
            );
            assert!(contrast(theme.colour_of(1, 9, 2), theme.dead) > 2.0, "{}", theme.name);
        }
    }
}
