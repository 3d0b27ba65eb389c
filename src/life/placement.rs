//! A way to lay cells down elsewhere: turned, mirrored and moved.
//!
//! It is always one of the eight symmetries of a square and a shift, so no two cells land on one.

use super::{Cell, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// Where one step to the right, and one step down, lead.
    pub across: Cell,
    pub down: Cell,
    /// Where (0, 0) goes.
    pub shift: Cell,
}

impl Placement {
    pub const IDENTITY: Self = Self { across: (1, 0), down: (0, 1), shift: (0, 0) };

    /// Turns `area` as `across` and `down` say, and puts its top left corner at `corner`.
    pub fn onto(area: Rect, across: Cell, down: Cell, corner: Cell) -> Self {
        let turned = Self { across, down, shift: (0, 0) }.rect(area);
        Self { across, down, shift: (corner.0 - turned.left, corner.1 - turned.top) }
    }

    pub fn is_upright(self) -> bool {
        (self.across, self.down) == ((1, 0), (0, 1))
    }

    /// Where a step leads.
    pub const fn step(self, (x, y): Cell) -> Cell {
        (x * self.across.0 + y * self.down.0, x * self.across.1 + y * self.down.1)
    }

    pub const fn cell(self, cell: Cell) -> Cell {
        let (x, y) = self.step(cell);
        (x + self.shift.0, y + self.shift.1)
    }

    pub fn rect(self, area: Rect) -> Rect {
        let corner = |cell: Cell| Rect::of_cell(self.cell(cell));
        corner((area.left, area.top)).union(corner((area.right - 1, area.bottom - 1)))
    }

    pub const fn inverse(self) -> Self {
        let back =
            Self { across: (self.across.0, self.down.0), down: (self.across.1, self.down.1), shift: (0, 0) };
        Self { shift: back.step((-self.shift.0, -self.shift.1)), ..back }
    }
}
