//! The opening scene: a garden of symmetric soups, around four guns that keep its heart alive.
//!
//! It is made with whole numbers alone, so it is the same on every machine.

use crate::life::{Cell, Paint, Pattern, Rect, Soup};

/// Bill Gosper's glider gun, firing down and to the right.
const GUN: [&str; 9] = [
    "........................#...........",
    "......................#.#...........",
    "............##......##............##",
    "...........#...#....##............##",
    "##........#.....#...##..............",
    "##........#...#.##....#.#...........",
    "..........#.....#.......#...........",
    "...........#...#....................",
    "............##......................",
];

/// From one rose to the next. A multiple of the tile size, so that they are stamped quickly.
const SPACING: i64 = 384;

/// A larger board is left empty beyond this, so that it opens at once.
const GARDEN: Rect = Rect::new(-8192, -8192, 16_384, 16_384);

pub fn rose_garden(board: Rect) -> Pattern {
    let mut garden = rose(180, 3);
    for (y, row) in (-165..).zip(GUN) {
        for (x, _) in (-215..).zip(row.chars()).filter(|&(_, mark)| mark == '#') {
            mirrored((x, y)).into_iter().for_each(|cell| garden.add_cell(cell, 1));
        }
    }
    let roses: Vec<Pattern> = (0..7).map(|kind| rose(130 + 6 * kind, 10 + kind as u64)).collect();
    let beds = board.intersection(GARDEN).unwrap_or(board);
    for (column, row) in beds.in_blocks(SPACING, SPACING).cells().filter(|&place| place != (0, 0)) {
        let centre = (column * SPACING, row * SPACING);
        if beds.encloses(Rect::of_cell(centre).grown(SPACING / 2)) {
            let rose = &roses[(column * column + row * row) as usize % roses.len()];
            garden.paint(&rose.clone().shifted(centre), Paint::Set);
        }
    }
    garden.within(board)
}

/// Rings of soup with the symmetry of a square, which Life preserves.
fn rose(radius: i64, seed: u64) -> Pattern {
    let wedge = Soup::new(0.37, seed).unwrap_or(Soup::EMPTY).pattern(Rect::new(0, 0, radius, radius));
    let in_petal = |&(x, y): &Cell| {
        // Petals point along the axes and the diagonals. Whole numbers keep it the same everywhere.
        let distance = (x * x + y * y).isqrt() + y.min(x - y) / 2;
        y <= x && distance < radius && distance * 3 % radius > radius / 5
    };
    wedge.cells().filter(in_petal).flat_map(|(x, y)| [(x, y), (y, x)]).flat_map(mirrored).collect()
}

fn mirrored((x, y): Cell) -> [Cell; 4] {
    [(x, y), (-x, y), (x, -y), (-x, -y)]
}
