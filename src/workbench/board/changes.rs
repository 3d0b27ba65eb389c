//! What can be done to a board by hand.

use super::{Board, OPEN_ENDED, Settling};
use crate::engine::{Load, LostEngine, Machine, Watch, bands};
use crate::life::amount::grouped;
use crate::life::{Edit, Paint, Pattern, Placement, Rect, Rule, Soup, World};
use crate::workbench::Error;
use crate::workbench::plan::emptied_notice;

/// The most cells that are inverted or filled at once. There is no limit on clearing.
const MOST_FILLED_CELLS: u128 = 1 << 33;
/// An area is painted in squares of this side, so that no copy of it is ever whole.
const CHUNK: i64 = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Edit(Edit),
    Area(Rect, Fill),
    /// Takes the cells of an area, however many, and lays them over what is in their new place.
    Move(Rect, Placement),
    Rule(Rule),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Clear,
    Invert,
    /// Over what is there.
    Soup(Soup),
}

impl Fill {
    pub fn ensure_within_limit(cells: u128) -> Result<(), Error> {
        let refusal = || {
            Error::Invalid(format!(
                "the selection is past the limit of {} cells for this",
                grouped(MOST_FILLED_CELLS)
            ))
        };
        if cells <= MOST_FILLED_CELLS { Ok(()) } else { Err(refusal()) }
    }
}

impl Board {
    /// A fill or a move that fails may have been made in part. Any other leaves the board as it was.
    pub fn change(&mut self, change: &Change, watch: &Watch) -> Result<(), Error> {
        let outcome = match *change {
            Change::Edit(ref edit) => self.paint(edit),
            Change::Area(area, fill) => self.fill(area, fill, watch),
            Change::Move(area, placement) => self.carry(area, placement, watch),
            Change::Rule(rule) => self.set_rule(rule, watch),
        };
        (self.settling, self.is_as_planned) = (Settling::new(&*self.engine, self.generation), false);
        outcome
    }

    fn paint(&mut self, edit: &Edit) -> Result<(), Error> {
        Ok(self.with_room(|board| board.engine.edit(edit))?)
    }

    fn fill(&mut self, area: Rect, fill: Fill, watch: &Watch) -> Result<(), Error> {
        let parts = if fill == Fill::Clear { self.engine.shards() } else { vec![self.world().area] };
        let parts: Vec<Rect> = parts.into_iter().filter_map(|part| part.intersection(area)).collect();
        let (total, mut done) = (parts.iter().map(|part| part.size().cells()).sum::<u128>(), 0);
        Fill::ensure_within_limit(if fill == Fill::Clear { 0 } else { total })?;
        for chunk in parts.into_iter().flat_map(|part| part.chunks(CHUNK, CHUNK)) {
            watch.check()?;
            self.paint(&match fill {
                Fill::Clear => Edit { cells: Pattern::solid([chunk], 1), paint: Paint::Clear },
                Fill::Invert => Edit { cells: Pattern::solid([chunk], 1), paint: Paint::Flip },
                Fill::Soup(soup) => Edit { cells: soup.pattern(chunk), paint: Paint::Set },
            })?;
            done += chunk.size().cells() as u64;
            watch.report(done, total as u64);
        }
        Ok(())
    }

    /// The engine makes a copy, which comes back a band at a time.
    fn carry(&mut self, area: Rect, placement: Placement, watch: &Watch) -> Result<(), Error> {
        let mut source = self.engine.fork(watch)?;
        self.fill(area, Fill::Clear, watch)?;
        bands(&mut *source, Some(area), watch, |band| {
            self.paint(&Edit { cells: band.placed(placement), paint: Paint::Set })
        })
    }

    /// Cells in states that the new rule lacks are emptied.
    fn set_rule(&mut self, rule: Rule, watch: &Watch) -> Result<(), Error> {
        if self.is_gone {
            return Err(LostEngine::error().into());
        }
        if self.machine.gpu().is_none() {
            return self.set_rule_on(self.machine.clone(), rule);
        }
        // Each rule has a GPU kernel of its own, which has to be compiled and to pass its self-check.
        let (hardware, load) =
            (self.setup.hardware.clone(), Load { rule, ..Load::of(&mut *self.engine, OPEN_ENDED)? });
        let machine = hardware.machine(self.setup.choice, &load, Some(&self.machine))?;
        let leaves_gpu = machine.gpu().is_none();
        match self.set_rule_on(machine, rule) {
            Err(Error::Engine(error)) if leaves_gpu && error.is_lack_of_room() => {
                self.set_rule_on(hardware.await_gpu_for(&load, watch)?, rule)
            }
            outcome => outcome,
        }
    }

    fn set_rule_on(&mut self, machine: Machine, rule: Rule) -> Result<(), Error> {
        let world = World { rule, is_odd: self.generation % 2 == 1, ..self.world() };
        let layout = |machine: &Machine, rule: Rule| (rule.states(), machine.kernel_name(rule));
        if layout(&machine, rule) == layout(&self.machine, self.world().rule) {
            self.engine.set_rule(rule, world.is_odd);
            return Ok(());
        }
        let mut engine =
            machine.take_over(&mut *self.engine, world, self.setup.hardware.limit, &Watch::default())?;
        let emptied = self.engine.census()?.population - engine.census()?.population;
        self.notices.extend(emptied_notice(emptied, rule));
        (self.engine, self.machine) = (engine, machine);
        Ok(())
    }
}
