//! A generation of a rule that reaches further than the halo of a tile.
//!
//! Tiles are taken in groups that are at least as large as the neighbourhood, so that the cells around a group are never
//! many more than its own. A group goes onto a canvas only as far as life can reach.

use super::bytes::{ByteKernel, Canvas, pack, unpack};
use super::kernel::{Job, Source, store_rows};
use super::scratch::Scratch;
use super::sheet::{HEIGHT, ROW_WORDS, Row, Sheet, WIDTH, runs};
use super::tiles::Place;
use crate::life::{Cell, Rect, TILE};
use fearless_simd::Simd;

/// A whole row of a tile, unpacked.
type Cells = [u8; ROW_WORDS * TILE as usize];

/// The row and the column of the group that a tile is in.
pub fn group_of((column, row): Place, reach: u32) -> (i64, i64) {
    let tiles = |side: i64| (2 * i64::from(reach) - 1) / side + 1;
    (row.div_euclid(tiles(HEIGHT / 2)), column.div_euclid(tiles(WIDTH)))
}

/// Some cells of a sheet, counted from its corner, and what takes them to where they are seen.
struct Piece<'a> {
    sheet: &'a Sheet,
    area: Rect,
    shift: Cell,
}

fn life_of(sheet: &Sheet) -> Option<Rect> {
    let rows = runs(sheet.life.all, u32::BITS).next()?;
    let mut any = Row::default();
    for row in &sheet.rows(0)[rows.start as usize..rows.end as usize] {
        any.iter_mut().zip(row).for_each(|(any, word)| *any |= word);
    }
    let (first, last) =
        any.iter().position(|&word| word != 0).zip(any.iter().rposition(|&word| word != 0))?;
    Some(Rect {
        left: first as i64 * TILE,
        top: rows.start,
        right: (last as i64 + 1) * TILE,
        bottom: rows.end,
    })
}

impl Source<'_> {
    /// Such a rule runs on no grid whose edges turn the cells.
    fn pieces_in(&self, view: Rect) -> Vec<Piece<'_>> {
        let mut pieces = Vec::new();
        for (part, placement) in self.world.seen_through(view) {
            for place in self.lattice.places_in(part).cells() {
                let Some(sheet) = self.slots.get(&place).map(|&slot| &*self.sheets[slot]) else { continue };
                let corner = self.lattice.cells_of(place);
                let area =
                    life_of(sheet).and_then(|life| life.intersection(self.lattice.seen_from(place, part)));
                pieces.extend(area.map(|area| Piece {
                    sheet,
                    area,
                    shift: placement.cell((corner.left, corner.top)),
                }));
            }
        }
        pieces
    }

    /// Leaves the next generation of as much of `due` as may have life at the corner of the canvas, and returns that area.
    #[inline(always)]
    fn make_area<S: Simd>(
        &self,
        simd: S,
        kernel: &dyn ByteKernel,
        due: Rect,
        canvas: &mut Canvas,
    ) -> Option<Rect> {
        let reach = i64::from(self.world.rule.reach());
        let pieces = self.pieces_in(due.grown(reach));
        let life = pieces.iter().map(|piece| piece.area.shifted(piece.shift)).reduce(Rect::union)?;
        let made = life.grown(reach).intersection(due)?;
        let held = made.grown(reach);
        canvas.reset((held.width() as usize).next_multiple_of(64), held.height() as usize, 1);
        for Piece { sheet, area, shift } in pieces {
            let Some(area) = area.intersection(held.shifted((-shift.0, -shift.1))) else { continue };
            for y in area.top..area.bottom {
                let mut cells: Cells = [0; _];
                for plane in 0..sheet.planes() {
                    unpack(simd, plane, &sheet.rows(plane)[y as usize], &mut cells);
                }
                let cells = &cells[area.left as usize..area.right as usize];
                canvas.from((area.left + shift.0 - held.left) as usize, (y + shift.1 - held.top) as usize)
                    [..cells.len()]
                    .copy_from_slice(cells);
            }
        }
        canvas.is_upside_down = self.world.is_upside_down((made.left, made.top));
        kernel.make(canvas, made.height() as usize, self.world.is_odd);
        Some(made)
    }

    /// Does the work on the tiles of one group.
    #[inline(always)]
    pub fn step_group<S: Simd>(
        &self,
        simd: S,
        kernel: &dyn ByteKernel,
        jobs: &mut [Job<'_>],
        scratch: &mut Scratch,
    ) {
        let due_in = |job: &Job<'_>| {
            let rows = runs(job.due, u32::BITS).next()?;
            let tile = self.lattice.cells_of(job.place);
            Some(Rect { top: tile.top + rows.start, bottom: tile.top + rows.end, ..tile })
        };
        let due = jobs
            .iter()
            .filter_map(due_in)
            .reduce(Rect::union)
            .and_then(|due| due.intersection(self.world.area));
        let made = match due {
            Some(due) => self.make_area(simd, kernel, due, &mut scratch.canvas),
            None => None,
        };
        for job in jobs {
            let Some(due) = due_in(job) else { continue };
            for y in due.top..due.bottom {
                let mut cells: Cells = [0; _];
                if let Some((made, row)) = made
                    .and_then(|made| Some((made, made.intersection(Rect { top: y, bottom: y + 1, ..due })?)))
                {
                    let source =
                        scratch.canvas.from((row.left - made.left) as usize, (y - made.top) as usize);
                    cells[(row.left - due.left) as usize..][..row.width() as usize]
                        .copy_from_slice(&source[..row.width() as usize]);
                }
                for plane in 0..job.target.planes() {
                    pack(simd, plane, &cells, &mut scratch.plane(plane).0[(y - due.top) as usize]);
                }
            }
            let rows = self.lattice.seen_from(job.place, due);
            store_rows(simd, scratch, rows.top..rows.bottom, job);
        }
    }
}
