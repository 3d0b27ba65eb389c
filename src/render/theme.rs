//! The colours of the board.

/// Red, green and blue in sRGB.
pub type Colour = [u8; 3];

#[derive(Clone, Copy, Debug)]
pub struct Theme {
    /// Around the board.
    pub outside: Colour,
    pub outline: Colour,
    pub dead: Colour,
    pub grid: Colour,
    /// The faintest life when zoomed out. It has to stand out from `dead`.
    pub sparse: Colour,
    pub live: Colour,
    pub dense: Colour,
    /// The states above 1 run through these, from the first to the last.
    pub dying: [Colour; 3],
}

impl Theme {
    pub const NIGHT: Self = Self {
        outside: [0x05, 0x07, 0x0b],
        outline: [0x3a, 0x46, 0x5e],
        dead: [0x0c, 0x11, 0x1d],
        grid: [0x2a, 0x35, 0x4c],
        sparse: [0x2c, 0x47, 0xa8],
        live: [0x5e, 0xea, 0xc8],
        dense: [0xf4, 0xfb, 0xd0],
        dying: [[0xf2, 0x9a, 0x3d], [0xc8, 0x3a, 0x78], [0x3a, 0x30, 0x8c]],
    };
}
