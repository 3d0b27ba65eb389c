//! Finds every copy of some cells, in any phase and in any orientation that the rule allows.
//!
//! A copy has the same states, and no other cell touches it. What lies elsewhere within its bounds does not
//! matter, so a part is found in the tightest circuit. A whole tile of places is tried at once.

use super::{Cycle, Scratch, least_step};
use crate::base::Progress;
use crate::engine::{EngineError, pool};
use crate::life::{Cell, ORIENTATIONS, Paint, Pattern, Placement, Rect, TILE, Tile, World};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Cells with a longer period, or with more in all their phases, are looked for only as they are.
const LONGEST_PERIOD: u64 = 1024;
const MOST_PHASE_CELLS: u64 = 1 << 17;

/// What is looked for, in each form that it can take.
#[derive(Debug)]
pub struct Needle {
    /// The plane on which its phases were stepped.
    world: World,
    forms: Vec<Form>,
}

#[derive(Debug)]
struct Form {
    /// From (0, 0) on.
    cells: Pattern,
    bounds: Rect,
    phase: usize,
    /// What takes that phase from where the original has it to these cells.
    placement: Placement,
    /// Cells that are occupied or have to be empty. The first is an occupied one.
    probes: Vec<(Cell, bool)>,
}

/// A copy: its form, and where that has its corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found {
    form: usize,
    corner: Cell,
}

/// The occupied cells from any corner on.
fn tile_from(cells: &Pattern, (x, y): Cell) -> Tile {
    let [right, down] = [x, y].map(|at| at.rem_euclid(TILE) as usize);
    let quarters = [0, TILE].map(|below| [0, TILE].map(|beside| cells.tile_at(0, (x + beside, y + below))));
    std::array::from_fn(|row| {
        let word = |tile: Option<&Tile>| tile.map_or(0, |tile| u64::from(tile[(row + down) % TILE as usize]));
        let [left, next] = quarters[(row + down) / TILE as usize].map(word);
        ((left | next << TILE) >> right) as u32
    })
}

impl Form {
    fn new(cells: Pattern, phase: usize, placement: Placement) -> Option<Self> {
        let mut seen = BTreeSet::new();
        let around = |cell: Cell| std::iter::once(cell).chain(Rect::of_cell(cell).grown(1).cells());
        let probes = cells.cells().flat_map(around).filter(|&cell| seen.insert(cell));
        let probes = probes.map(|cell| (cell, cells.contains(cell))).collect();
        Some(Self { bounds: cells.bounds()?, cells, phase, placement, probes })
    }

    /// The corners of its copies whose first probe is in the board's tile at `(left, top)`.
    fn corners_in(&self, board: &Pattern, ((left, top), tile): (Cell, &Tile)) -> Vec<Cell> {
        let (first, _) = self.probes[0];
        let mut places = *tile;
        for &((x, y), is_occupied) in &self.probes[1..] {
            let found = tile_from(board, (left + x - first.0, top + y - first.1));
            places =
                std::array::from_fn(|row| places[row] & if is_occupied { found[row] } else { !found[row] });
            if places == Tile::default() {
                return Vec::new();
            }
        }
        let has_states = |&(dx, dy): &Cell| {
            board.planes().max(self.cells.planes()) == 1
                || self.cells.states().all(|((x, y), state)| board.state((x + dx, y + dy)) == state)
        };
        let places = Rect::new(0, 0, TILE, TILE).cells().filter(|&(x, y)| places[y as usize] >> x & 1 != 0);
        places.map(|(x, y)| (left + x - first.0, top + y - first.1)).filter(has_states).collect()
    }
}

impl Needle {
    /// Larger selections are refused.
    pub const MOST_CELLS: u64 = 100_000;
    pub const MOST_COPIES: u64 = 1_000_000;

    pub fn new(world: World, cells: Pattern, progress: &Progress) -> Result<Self, EngineError> {
        let phases = Cycle::of(&world, &cells, LONGEST_PERIOD, progress)?.map(|cycle| cycle.phases);
        let phases =
            phases.filter(|phases| phases.iter().map(Pattern::population).sum::<u64>() <= MOST_PHASE_CELLS);
        let phases = phases.unwrap_or_else(|| vec![cells]);
        let mut forms: Vec<Form> = Vec::new();
        for (phase, cells) in phases.iter().enumerate() {
            progress.check()?;
            for (across, down) in ORIENTATIONS {
                let Some(life) = cells.bounds() else { continue };
                let placement = Placement::onto(life, across, down, (0, 0));
                let turned = cells.clone().placed(placement);
                // A rule file does not say what symmetry it has.
                let is_allowed =
                    world.rule.file().is_some() || world.rule.is_unchanged_by(|cell| placement.step(cell));
                if (is_allowed || placement.is_upright()) && forms.iter().all(|form| form.cells != turned) {
                    forms.extend(Form::new(turned, phase, placement));
                }
            }
        }
        Ok(Self { world, forms })
    }

    /// Those of the original, where it is.
    pub fn bounds(&self) -> Option<Rect> {
        self.forms.first().map(|form| form.placement.inverse().rect(form.bounds))
    }

    /// In reading order, or `None` if there are too many.
    pub fn find_in(&self, board: &Pattern, progress: &Progress) -> Result<Option<Vec<Found>>, EngineError> {
        let tiles: Vec<(Cell, &Tile)> = board.tiles().collect();
        let [done, copies] = [0; 2].map(AtomicU64::new);
        let in_tile = |&tile: &(Cell, &Tile)| {
            progress.report_and_check(done.fetch_add(1, Relaxed), tiles.len() as u64).ok()?;
            let of_form = |(form, own): (usize, &Form)| {
                own.corners_in(board, tile).into_iter().map(move |corner| Found { form, corner })
            };
            let found: Vec<Found> = self
                .forms
                .iter()
                .enumerate()
                .flat_map(of_form)
                .filter(|found| self.is_right_way_up(found))
                .collect();
            (copies.fetch_add(found.len() as u64, Relaxed) + found.len() as u64 <= Self::MOST_COPIES)
                .then_some(found)
        };
        let found: Option<Vec<Vec<Found>>> = pool()?.install(|| tiles.par_iter().map(in_tile).collect());
        progress.check()?;
        Ok(found.map(|found| found.concat()))
    }

    /// Among triangles, the same cells one place further along are another shape.
    fn is_right_way_up(&self, found: &Found) -> bool {
        let (x, y) = self.forms[found.form].placement.shift;
        let is_turned = self.forms[found.form].placement.down.1 < 0
            && self.world.is_upside_down((0, 0)) != self.world.is_upside_down((1, 0));
        (self.world.is_upside_down((x + found.corner.0, y + found.corner.1))
            != self.world.is_upside_down((0, 0)))
            == is_turned
    }

    pub fn bounds_of(&self, found: &Found) -> Rect {
        self.forms[found.form].bounds.shifted(found.corner)
    }

    /// The cells of some copies, and what takes their place: `new` as it lies beside the original, but turned as each
    /// copy is, and as many generations on.
    pub fn exchange(
        &self,
        copies: &[Found],
        new: &Pattern,
        world: &World,
        progress: &Progress,
    ) -> Result<[Pattern; 2], EngineError> {
        let mut scratch = Scratch::new(world, new.clone())?;
        let mut phases = vec![new.clone()];
        while copies.iter().any(|found| self.forms[found.form].phase >= phases.len()) {
            phases.push(scratch.advance(least_step(&world.rule), progress)?);
        }
        let turned = |form: &Form| phases.get(form.phase).map(|cells| cells.clone().placed(form.placement));
        let turned: Vec<Pattern> = self.forms.iter().map(|form| turned(form).unwrap_or_default()).collect();
        let [mut gone, mut come] = [Pattern::default(), Pattern::default()];
        for (done, &Found { form, corner }) in copies.iter().enumerate() {
            progress.report_and_check(done as u64, copies.len() as u64)?;
            gone.paint(&self.forms[form].cells.clone().shifted(corner), Paint::Set);
            come.paint(&turned[form].clone().shifted(corner), Paint::Set);
        }
        Ok([gone, come])
    }
}
