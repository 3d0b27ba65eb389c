//! What a pattern turns out to be, in the field's terms.
//!
//! `fate` finds the period and the shift. This names them: the kind, the speed, and the apgcode where the
//! rule and the size allow one.

mod fate;

use crate::base::{Progress, grouped};
use crate::engine::{Engine, EngineError, Summary};
use crate::formats::{canonical_shape, with_rule};
use crate::life::{Cell, Rule, Size};
use dashu_int::UBig;
use fate::{Fate, fate_of, phases};

/// Larger patterns get no apgcode, and nor do those whose phases have more cells in all.
const LARGEST_CODED: Size = Size::square(1000);
const MOST_CODED_CELLS: u64 = 2_000_000;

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
    pub const MOST_GENERATIONS: u64 = 10_000_000;

    /// Advances the engine, which is at generation `start`.
    pub fn of(
        engine: &mut dyn Engine,
        start: UBig,
        most: u64,
        progress: &Progress,
    ) -> Result<Self, EngineError> {
        let rule = engine.world().rule.clone();
        let mut found =
            Self { fate: fate_of(engine, most, progress)?, start, most, rule: rule.clone(), apgcode: None };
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
        let common = (1..=period)
            .rfind(|factor| [far, near, period].iter().all(|number| number.is_multiple_of(*factor)))?;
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
