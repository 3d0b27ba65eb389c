//! Moves cells between tiles and soups, edits and patterns.
//!
//! A pattern's tiles lie on the same lattice of words as the engine's, so whole words are copied and
//! none is shifted. An edit only notes what it has changed; the next pass wakes what that can reach.

use super::CpuEngine;
use super::sheet::{HEIGHT, Outline, ROW_WORDS, Row, Sheet, WIDTH, bands_of, columns};
use super::tiles::{Place, Tiles};
use crate::base::Progress;
use crate::engine::EngineError;
use crate::life::{Paint, Pattern, Rect, Soup, TILE, Tile};
use fearless_simd::dispatch;
use rayon::prelude::*;
use std::collections::BTreeSet;

/// A tile's cells, counted from its corner.
const WHOLE_TILE: Rect = Rect::new(0, 0, WIDTH, HEIGHT);

impl CpuEngine {
    pub(super) fn fill_tiles(
        &mut self,
        soup: Soup,
        area: Rect,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        self.tiles = Tiles::new(&self.world, self.tiles.memory());
        self.stride = None;
        self.retractable = None;
        self.edited.clear();
        self.emptied.clear();
        let Some(area) = area.intersection(self.world.area).filter(|_| soup.level > 0) else { return Ok(()) };

        let lattice = self.tiles.lattice;
        let cpu = self.cpu;
        let total = lattice.places_in(area).size().cells();
        self.tiles.reserve(total)?;
        let mut places = lattice.places_in(area).cells().peekable();
        while places.peek().is_some() {
            progress.check()?;
            let first = self.tiles.list.len();
            let batch: Vec<Place> = places.by_ref().take(self.batch_tiles).collect();
            batch.iter().try_for_each(|&place| self.tiles.slot(place).map(drop))?;
            self.tiles.sheets[self.front][first..].par_iter_mut().zip(batch).for_each(|(sheet, place)| {
                let tile = lattice.cells_of(place);
                let part = lattice.seen_from(place, area);
                if let Some(part) = part.intersection(WHOLE_TILE) {
                    dispatch!(cpu.level, _simd => fill_sheet(sheet, tile, part, soup));
                }
            });
            progress.report(self.tiles.list.len() as u64, total as u64);
        }
        Ok(())
    }

    /// Changes nothing unless there is the memory for all of it.
    pub(super) fn paint_tiles(&mut self, cells: &Pattern, paint: Paint) -> Result<(), EngineError> {
        let lattice = self.tiles.lattice;
        let board = self.world.area;
        let pieces = || {
            cells.tiles().filter_map(move |((x, y), _)| {
                let part = Rect::new(x, y, TILE, TILE).intersection(board)?;
                let places = lattice.places_in(part);
                let place = (places.left, places.top);
                Some((place, lattice.seen_from(place, part), (x, y)))
            })
        };
        if paint != Paint::Clear {
            let places = pieces().map(|(place, ..)| place);
            let new: BTreeSet<_> =
                places.filter(|place| !self.tiles.slots.contains_key(place)).map(|(x, y)| (y, x)).collect();
            self.tiles.reserve((self.tiles.slots.len() + new.len()) as u128)?;
            new.into_iter().try_for_each(|(y, x)| self.tiles.slot((x, y)).map(drop))?;
        }
        for (place, part, corner) in pieces() {
            let Some(&slot) = self.tiles.slots.get(&place) else { continue };
            let sheet = &mut self.tiles.sheets[self.front][slot];
            let mut changed = Outline::NONE;
            for (plane, source, paint) in paint.steps(sheet.planes()) {
                if let Some(cells) = cells.tile_at(source, corner) {
                    changed |= paint_plane(sheet.rows_mut(plane), part, cells, paint);
                }
            }
            sheet.life |= changed;
            sheet.forget_summaries();
            let edited = &mut self.tiles.list[slot].edited;
            if edited.all == 0 && changed.all != 0 {
                self.edited.push(slot);
            }
            *edited |= changed;
        }
        self.retractable = None;
        Ok(())
    }

    pub(super) fn read_regions(&self, regions: &[Rect]) -> Pattern {
        let mut cells = Pattern::default();
        for region in regions.iter().filter_map(|region| region.intersection(self.world.area)) {
            for slot in self.tiles.within(region) {
                let sheet = &self.tiles.sheets[self.front][slot];
                let place = self.tiles.list[slot].place;
                let corner = self.tiles.lattice.cells_of(place);
                let part = self.tiles.lattice.seen_from(place, region).intersection(WHOLE_TILE);
                for (word, block) in part.iter().flat_map(|part| part.in_blocks(TILE, TILE).cells()) {
                    let top = block * TILE;
                    let has_life = sheet.life.all & bands_of(top..top + TILE) != 0;
                    for plane in (0..sheet.planes()).filter(|_| has_life) {
                        let rows = &sheet.rows(plane)[top as usize..];
                        let tile: Tile = std::array::from_fn(|y| rows[y][word as usize]);
                        cells.add_tile(plane, (corner.left + word * TILE, corner.top + top), &tile, region);
                    }
                }
            }
        }
        cells
    }
}

/// Fills `part` of an empty sheet, which holds the cells of `tile`.
#[inline(always)]
fn fill_sheet(sheet: &mut Sheet, tile: Rect, part: Rect, soup: Soup) {
    let inside = columns(part.left..part.right);
    for y in part.top..part.bottom {
        let words = soup.words::<ROW_WORDS>(|word| (tile.left / TILE + word, tile.top + y));
        sheet.rows_mut(0)[y as usize] = std::array::from_fn(|word| words[word] & inside[word]);
    }
    sheet.life = Outline::of(part);
}

/// Paints the `part` of a plane that lies under one tile of a pattern, and returns what changed.
fn paint_plane(rows: &mut [Row], part: Rect, cells: &Tile, paint: Paint) -> Outline {
    let word = (part.left / TILE) as usize;
    let inside = columns(part.left..part.right)[word];
    let mut changed = None::<Rect>;
    for y in part.top..part.bottom {
        let old = rows[y as usize][word];
        let new = paint.apply(old, cells[(y % TILE) as usize] & inside);
        rows[y as usize][word] = new;
        if new != old {
            changed = Some(Rect { top: changed.map_or(y, |above| above.top), bottom: y + 1, ..part });
        }
    }
    changed.map_or(Outline::NONE, Outline::of)
}
