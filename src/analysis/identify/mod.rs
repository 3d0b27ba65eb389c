//! What a pattern turns out to be, in the field's terms.
//!
//! `fate` finds the period and the shift, and `leaps` does so on HashLife for what is large or slow. This names them: the kind, the speed, and the apgcode where the
//! rule and the size allow one.

mod fate;
mod leaps;

use crate::base::{Progress, grouped};
use crate::engine::{Engine, EngineError, Setup, Summary};
use crate::formats::{canonical_shape, with_rule};
use crate::life::{Cell, Grid, Point, Region, Rule, Size};
use dashu_int::UBig;
use dashu_int::ops::Gcd;
use fate::{Fate, MOST_MOVING_CELLS, fate_of, phases};
use leaps::fate_by_leaps;

/// Larger patterns get no apgcode, and nor do those whose phases have more cells in all.
const LARGEST_CODED: Size = Size::square(1000);
const MOST_CODED_CELLS: u64 = 2_000_000;

/// A dense board of more cells is too likely to be chaos for HashLife.
const MOST_LEAPING_CELLS: u32 = 4_000_000;

/// Leaves a board that repeats within its cycle.
fn find_fate(
    engine: &mut Box<dyn Engine>,
    setup: &Setup,
    most: u64,
    progress: &Progress,
) -> Result<Fate, EngineError> {
    let world = engine.world().clone();
    let population = engine.summary()?.population;
    if engine.tree(&Region::of_point(&Point::ORIGIN), progress)?.is_some() {
        return fate_by_leaps(engine, most, progress);
    }
    let is_watched = most <= Identity::USUAL_GENERATIONS && population <= MOST_MOVING_CELLS.into();
    let is_chaos = most <= Identity::MOST_WATCHED && population > MOST_LEAPING_CELLS.into();
    if world.grid != Grid::Unbounded || !world.rule.suits_hashlife() || is_watched || is_chaos {
        return fate_of(&mut **engine, most, progress);
    }
    *engine = setup.hardware.hashlife().copy_of(&mut **engine, world, &setup.memory, progress)?;
    fate_by_leaps(engine, most, progress)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    fate: Fate,
    /// The first generation that was looked at, and how many more at most.
    start: UBig,
    most: u64,
    rule: Rule,
    pub apgcode: Option<String>,
}

impl Identity {
    pub const USUAL_GENERATIONS: u64 = 4096;
    pub const MOST_GENERATIONS: u64 = 10u64.pow(12);
    /// On any grid but the plane and under a rule with a range, where each generation is looked at.
    pub const MOST_WATCHED: u64 = 10_000_000;

    /// The most generations to look at on a grid.
    pub fn check(grid: Grid, most: u64) -> Result<(), String> {
        match grid == Grid::Unbounded || most <= Self::MOST_WATCHED {
            true => Ok(()),
            false => Err(format!(
                "off the unbounded plane, identify has a limit of {} generations",
                grouped(Self::MOST_WATCHED)
            )),
        }
    }

    /// Of a board at generation `start`. `setup` makes a copy on HashLife if one is needed.
    pub fn of(
        mut engine: Box<dyn Engine>,
        setup: &Setup,
        start: UBig,
        most: u64,
        progress: &Progress,
    ) -> Result<Self, EngineError> {
        let rule = engine.world().rule.clone();
        let most = if rule.suits_hashlife() { most } else { most.min(Self::MOST_WATCHED) };
        let fate = find_fate(&mut engine, setup, most, progress)?;
        let engine = &mut *engine;
        let mut found = Self { fate, start, most, rule: rule.clone(), apgcode: None };
        let Summary { population, bounds } = engine.summary()?;
        // A code names all orientations at once, so the rule must treat them alike.
        if let Fate::Repeats { period, shift, .. } = found.fate
            && rule.is_isotropic()
            && rule.states() == 2
            && !rule.strobes()
            && bounds.is_some_and(|life| life.width().max(life.height()) <= LARGEST_CODED.width.into())
            && &population * period <= MOST_CODED_CELLS.into()
        {
            let prefix = match (period, shift) {
                (1, (0, 0)) => format!("xs{population}"),
                (_, (0, 0)) => format!("xp{period}"),
                _ => format!("xq{period}"),
            };
            let mut phases = phases(engine, period, progress)?;
            phases.retain(|phase| phase.bounds().is_some_and(|life| LARGEST_CODED.holds(life.size())));
            found.apgcode = Some(format!("{prefix}_{}", canonical_shape(&phases)));
        }
        Ok(found)
    }

    pub fn kind(&self) -> &'static str {
        match self.fate {
            Fate::Repeats { period: 1, shift: (0, 0), .. } => "still life",
            Fate::Repeats { shift: (0, 0), .. } => "oscillator",
            Fate::Repeats { .. } => "spaceship",
            Fate::Dies { .. } => "dies",
            Fate::Unsettled => "unsettled",
        }
    }

    pub fn period(&self) -> Option<u64> {
        if let Fate::Repeats { period, .. } = self.fate { Some(period) } else { None }
    }

    pub fn shift(&self) -> Option<Cell> {
        if let Fate::Repeats { shift, .. } = self.fate { Some(shift) } else { None }
    }

    /// The first generation of the cycle, or the first with no cells.
    pub fn settles_at(&self) -> Option<UBig> {
        match self.fate {
            Fate::Repeats { from: after, .. } | Fate::Dies { at: after } => Some(&self.start + after),
            Fate::Unsettled => None,
        }
    }

    /// Such as "c/4 diagonal", "2c/7 orthogonal" or "(2,1)c/6 oblique".
    pub fn speed(&self) -> Option<String> {
        let ((dx, dy), period) = self.shift().filter(|&shift| shift != (0, 0)).zip(self.period())?;
        let far = dx.unsigned_abs().max(dy.unsigned_abs());
        let near = dx.unsigned_abs().min(dy.unsigned_abs());
        let common = Gcd::gcd(Gcd::gcd(far, near), period);
        let far = far / common;
        let near = near / common;
        let period = period / common;
        let over = if period > 1 { format!("/{period}") } else { String::new() };
        let cells = if far > 1 { far.to_string() } else { String::new() };
        Some(match near {
            0 => format!("{cells}c{over} orthogonal"),
            _ if near == far => format!("{cells}c{over} diagonal"),
            _ => format!("({far},{near})c{over} oblique"),
        })
    }

    /// Names and values for a person.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let settles = self.settles_at().filter(|at| *at > self.start || self.period().is_none());
        let facts = [
            ("Kind", Some(self.kind().to_owned())),
            (
                "Looked at",
                (self.fate == Fate::Unsettled).then(|| format!("{} generations", grouped(self.most))),
            ),
            ("From", settles.map(|at| format!("generation {}", grouped(at)))),
            ("Period", self.period().map(grouped)),
            ("Moves by", self.speed().and(self.shift()).map(|shift| format!("{shift:?}"))),
            ("Speed", self.speed()),
            ("apgcode", self.apgcode.as_ref().map(|code| with_rule(code, &self.rule))),
        ];
        facts.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }
}
