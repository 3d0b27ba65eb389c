//! The pieces, and a board that is covered with them.
//!
//! Every method of counting takes its shapes from here, in all of their orientations.

use super::error::TilingError;
use std::str::FromStr;

/// A piece, as the `(column, row)` of its cells from the first of them in column order.
pub(super) type Shape = &'static [(isize, isize)];

const DOMINOES: [Shape; 2] = [&[(0, 0), (0, 1)], &[(0, 0), (1, 0)]];
const STRAIGHT: [Shape; 2] = [&[(0, 0), (0, 1), (0, 2)], &[(0, 0), (1, 0), (2, 0)]];
const BENT: [Shape; 4] = [
    &[(0, 0), (0, 1), (1, 0)],
    &[(0, 0), (0, 1), (1, 1)],
    &[(0, 0), (1, 0), (1, 1)],
    &[(0, 0), (1, -1), (1, 0)],
];

/// The kinds of piece that may be used, in any rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pieces {
    pub domino: bool,
    pub straight: bool,
    pub bent: bool,
}

impl Pieces {
    pub const TROMINOES: Self = Self { domino: false, straight: true, bent: true };

    /// For each row of a board, the shapes that can start in it.
    pub(super) fn shapes_by_row(self, height: usize) -> Vec<Vec<Shape>> {
        let kinds = [(self.domino, &DOMINOES[..]), (self.straight, &STRAIGHT[..]), (self.bent, &BENT[..])];
        let shapes =
            kinds.into_iter().filter(|(used, _)| *used).flat_map(|(_, shapes)| shapes.iter().copied());
        let rows = 0..height as isize;
        let fits = |shape: Shape, row: isize| shape.iter().all(|(_, down)| rows.contains(&(row + down)));
        rows.clone().map(|row| shapes.clone().filter(|shape| fits(shape, row)).collect()).collect()
    }
}

/// How far each cell of a shape comes after its first, in column order.
pub(super) fn offsets(shape: Shape, height: usize) -> impl Iterator<Item = usize> + Clone {
    shape.iter().map(move |(right, down)| (right * height as isize + down) as usize)
}

/// Reads a list such as `I3,L3`.
impl FromStr for Pieces {
    type Err = TilingError;

    fn from_str(text: &str) -> Result<Self, TilingError> {
        let mut pieces = Self { domino: false, straight: false, bent: false };
        for name in text.split(',') {
            match name.trim().to_ascii_uppercase().as_str() {
                "I2" => pieces.domino = true,
                "I3" => pieces.straight = true,
                "L3" => pieces.bent = true,
                _ => return Err(TilingError::Piece(name.to_owned())),
            }
        }
        Ok(pieces)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tiling {
    pub height: usize,
    /// The piece on each cell, in column order. Pieces are numbered in the order of their first cells.
    pub owners: Vec<usize>,
}

impl Tiling {
    /// Lays each shape on the first cell that is free. Together they must cover a board.
    pub(super) fn laid(height: usize, shapes: &[Shape]) -> Self {
        const FREE: usize = usize::MAX;
        let mut owners = vec![FREE; shapes.iter().map(|shape| shape.len()).sum()];
        let mut first = 0;
        for (piece, shape) in shapes.iter().enumerate() {
            first += owners[first..].iter().take_while(|&&owner| owner != FREE).count();
            offsets(shape, height).for_each(|offset| owners[first + offset] = piece);
        }
        Self { height, owners }
    }

    pub fn length(&self) -> usize {
        self.owners.len() / self.height
    }

    pub fn owner(&self, column: usize, row: usize) -> Option<usize> {
        self.owners.get(column * self.height + row).copied().filter(|_| row < self.height)
    }

    /// A colour for each piece, the lowest that no earlier neighbour has. None has over eight neighbours.
    pub fn colours(&self) -> Vec<usize> {
        let mut earlier = vec![Vec::new(); self.owners.iter().max().map_or(0, |last| last + 1)];
        for (cell, &piece) in self.owners.iter().enumerate() {
            let (column, row) = (cell / self.height, cell % self.height);
            for other in [self.owner(column + 1, row), self.owner(column, row + 1)].into_iter().flatten() {
                earlier[piece.max(other)].extend((piece != other).then_some(piece.min(other)));
            }
        }
        let mut colours = Vec::new();
        for neighbours in earlier {
            colours.push(
                (0..=neighbours.len())
                    .find(|&colour| neighbours.iter().all(|&other| colours[other] != colour))
                    .unwrap_or(0),
            );
        }
        colours
    }
}
