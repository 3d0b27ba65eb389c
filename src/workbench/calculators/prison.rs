//! From the Prison tab's fields to its answer.

use super::{Calculator, Field, prison_figures};
use crate::life::amount::{grouped, shortened};
use crate::puzzles::prison::{Cycle, Row};
use crate::render::Figure;
use crate::workbench::Waker;
use crate::workbench::numbers::parse_natural;
use dashu_int::UBig;
use std::sync::Arc;

/// Of a wider row, so many are drawn.
pub const CELLS_SHOWN: usize = 96;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrisonForm {
    pub cells: String,
    pub days: String,
    /// The first cell that is drawn, from 0.
    pub first_shown: usize,
}

#[derive(Clone)]
pub struct PrisonAnswer {
    pub days: UBig,
    pub cells: Arc<str>,
    pub cycle: Option<Cycle>,
    pub explanation: String,
    pub figures: Vec<Arc<Figure>>,
}

/// How the row for `days` was reached, in a sentence.
pub fn explain_skip(row: &Row, days: &UBig, cycle: Option<Cycle>) -> String {
    let Some(cycle @ Cycle { lead_in, period }) = cycle else {
        return format!(
            "No cycle was found in {} days. After the first, a day is an affine map over GF(2), and that was raised to the power by doubling.",
            grouped(row.days_searched())
        );
    };
    let name = if row.width() <= 24 { row.to_string() } else { "The row".to_owned() };
    let entry = match grouped(period) {
        _ if period == 1 => format!("{name} stays the same from day {} on", grouped(lead_in)),
        period => {
            let thousands = period.split(',').next().unwrap_or_default();
            let article =
                if period.starts_with('8') || ["11", "18"].contains(&thousands) { "an" } else { "a" };
            format!("{name} enters {article} {period}-day cycle on day {}", grouped(lead_in))
        }
    };
    match cycle.first_day_like(days) {
        same if UBig::from(same) == *days => format!("{entry}."),
        same => format!("{entry}, so day {} equals day {}.", shortened(&grouped(days), 26), grouped(same)),
    }
}

impl Calculator<PrisonAnswer> {
    pub(super) fn ask(&mut self, form: &PrisonForm, waker: &Waker) {
        self.start_over();
        let (row, days) = (
            self.accept(Field::Cells, form.cells.parse::<Row>()),
            self.accept(Field::Days, parse_natural(&form.days)),
        );
        let Some((row, days)) = row.zip(days) else { return };
        let first = form.first_shown.min(row.width().saturating_sub(CELLS_SHOWN));
        self.start(waker, move |pulse, tell| {
            let outcome = row.after(&days, pulse)?;
            let mut answer = PrisonAnswer {
                cells: outcome.row.to_string().into(),
                cycle: outcome.cycle,
                explanation: explain_skip(&row, &days, outcome.cycle),
                figures: Vec::new(),
                days,
            };
            // A quick answer waits for its pictures, so that they do not blink.
            if outcome.cycle.is_none() {
                tell(answer.clone());
            }
            let columns = first..row.width().min(first + CELLS_SHOWN);
            answer
                .figures
                .push(prison_figures::days(&row, &answer.days, outcome.cycle, columns, pulse)?.into());
            answer.figures.extend(prison_figures::map(&row, &outcome.row).map(Arc::new));
            tell(answer);
            Ok(())
        });
    }
}
