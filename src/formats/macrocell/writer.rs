//! Writes a macrocell file from the leaves up, as the rows come.
//!
//! The nodes within a tile are written once its row of tiles is whole, and only the tile's number is kept. The
//! levels above the tiles follow at the end. A tree is written level by level. A node that is still remembered
//! is not written again.

use super::{LEAF_LEVEL, TILE_LEVEL};
use crate::formats::Heading;
use crate::formats::output::{BandWriter, Out};
use crate::life::tree::{QUARTERS, Tree};
use crate::life::{Cell, Grid, Paint, Pattern, Rect, TILE, Tile};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::io::{self, Write};

/// With this many nodes remembered, all are forgotten. That only makes the file longer.
const MOST_REMEMBERED: usize = 1 << 21;

pub struct MacrocellWriter {
    has_states: bool,
    /// The cells of the last row of tiles, which the next band may add to.
    unfinished: Pattern,
    /// The number of each node that has been written, by its level and its parts or rows.
    numbers: FxHashMap<(u32, [u32; 4]), u32>,
    written: u32,
    /// The node of each tile, by its column and row.
    tiles: BTreeMap<Cell, u32>,
}

impl MacrocellWriter {
    pub fn new(out: &mut Out<'_>, heading: &Heading<'_>) -> io::Result<Self> {
        writeln!(out, "[M2] (Cellarium {})\n#R {}", env!("CARGO_PKG_VERSION"), heading.world.rule_string())?;
        if !heading.generation.is_zero() {
            writeln!(out, "#G {}", heading.generation)?;
        }
        out.write_all(heading.comments.with_hashes().as_bytes())?;
        Ok(Self {
            has_states: heading.world.rule.states() > 2,
            unfinished: Pattern::default(),
            numbers: FxHashMap::default(),
            written: 0,
            tiles: BTreeMap::new(),
        })
    }

    /// Writes a whole board, whose middle is that of the file.
    pub fn write_tree(&mut self, out: &mut Out<'_>, tree: &Tree) -> io::Result<()> {
        let Some((tiles, above)) = tree.levels().split_first() else { return Ok(()) };
        if above.is_empty() {
            // The root has to be larger than a tile.
            tree.bands(&(0, 1).into()).try_for_each(|band| self.add(out, band))?;
            return self.finish(out);
        }
        let mut numbers = vec![0];
        for &leaves in tiles {
            let planes: Vec<Tile> = (0..tree.planes().len()).map(|plane| tree.tile(plane, leaves)).collect();
            numbers.push(self.write_square(out, &planes.iter().collect::<Vec<_>>(), (0, 0), TILE_LEVEL)?);
        }
        for (level, quads) in (TILE_LEVEL + 1..).zip(above) {
            let written =
                quads.iter().map(|quad| self.write_node(out, level, quad.map(|part| numbers[part as usize])));
            numbers = std::iter::once(Ok(0)).chain(written).collect::<io::Result<_>>()?;
        }
        Ok(())
    }

    /// Writes the tiles above row `bottom`, and keeps the rest.
    fn write_tiles(&mut self, out: &mut Out<'_>, bottom: i64) -> io::Result<()> {
        let cells = std::mem::take(&mut self.unfinished);
        for ((x, y), _) in cells.tiles().take_while(|&((_, y), _)| y < bottom) {
            let planes: Vec<&Tile> =
                (0..cells.planes()).map(|plane| cells.tile_at(plane, (x, y)).unwrap_or(&[0; _])).collect();
            let number = self.write_square(out, &planes, (0, 0), TILE_LEVEL)?;
            self.tiles.insert((x / TILE, y / TILE), number);
        }
        self.unfinished = cells.within(Rect { top: bottom, ..Grid::Unbounded.area() });
        Ok(())
    }

    /// The number of the node for a square of a tile.
    fn write_square(
        &mut self,
        out: &mut Out<'_>,
        planes: &[&Tile],
        (x, y): Cell,
        level: u32,
    ) -> io::Result<u32> {
        let rows = |plane: usize| {
            planes[plane][y as usize..][..1 << level]
                .iter()
                .map(move |row| row >> x & u32::MAX >> (32 - (1 << level)))
        };
        if rows(0).all(|row| row == 0) {
            return Ok(0);
        } else if level == 0 {
            return Ok(1
                + (1..planes.len())
                    .flat_map(|plane| rows(plane).map(move |bit| bit << (plane - 1)))
                    .sum::<u32>());
        }
        let mut parts = [0; 4];
        if level == LEAF_LEVEL && !self.has_states {
            rows(0).enumerate().for_each(|(y, row)| parts[y / 2] |= row << (y % 2 * 8));
        } else {
            for (part, (right, down)) in parts.iter_mut().zip(QUARTERS) {
                *part = self.write_square(
                    out,
                    planes,
                    (x + (right << (level - 1)), y + (down << (level - 1))),
                    level - 1,
                )?;
            }
        }
        self.write_node(out, level, parts)
    }

    fn write_node(&mut self, out: &mut Out<'_>, level: u32, parts: [u32; 4]) -> io::Result<u32> {
        if let Some(&number) = self.numbers.get(&(level, parts)) {
            return Ok(number);
        }
        if level == LEAF_LEVEL && !self.has_states {
            let rows: [u8; 8] = std::array::from_fn(|y| (parts[y / 2] >> (y % 2 * 8)) as u8);
            for row in &rows[..=rows.iter().rposition(|&row| row != 0).unwrap_or(0)] {
                (0..u8::BITS - row.leading_zeros())
                    .try_for_each(|x| out.write_all(if row >> x & 1 != 0 { b"*" } else { b"." }))?;
                out.write_all(b"$")?;
            }
            writeln!(out)?;
        } else {
            writeln!(out, "{level} {} {} {} {}", parts[0], parts[1], parts[2], parts[3])?;
        }
        if self.numbers.len() == MOST_REMEMBERED {
            self.numbers.clear();
        }
        self.written = self
            .written
            .checked_add(1)
            .ok_or(io::Error::other("the board is past the limit of 2^32 nodes"))?;
        self.numbers.insert((level, parts), self.written);
        Ok(self.written)
    }
}

impl BandWriter for MacrocellWriter {
    fn add(&mut self, out: &mut Out<'_>, cells: Pattern) -> io::Result<()> {
        self.unfinished.paint(&cells.shifted((0, -1)), Paint::Set);
        let last_row = self.unfinished.tiles().last().map(|((_, y), _)| y);
        last_row.map_or(Ok(()), |top| self.write_tiles(out, top))
    }

    fn finish(&mut self, out: &mut Out<'_>) -> io::Result<()> {
        self.write_tiles(out, Grid::Unbounded.area().bottom - TILE)?;
        let mut nodes = std::mem::take(&mut self.tiles);
        let mut level = TILE_LEVEL;
        while !nodes.is_empty() {
            // The root lies around the origin, and every other node on the lattice through it.
            let is_root = nodes.keys().all(|&place| Rect::new(-1, -1, 2, 2).contains(place));
            let mut parents: BTreeMap<Cell, [u32; 4]> = BTreeMap::new();
            for ((x, y), number) in std::mem::take(&mut nodes) {
                let x = x + i64::from(is_root);
                let y = y + i64::from(is_root);
                parents.entry((x >> 1, y >> 1)).or_default()[(2 * (y & 1) + (x & 1)) as usize] = number;
            }
            level += 1;
            for (place, parts) in parents {
                let number = self.write_node(out, level, parts)?;
                nodes.extend((!is_root).then_some((place, number)));
            }
        }
        Ok(())
    }
}
