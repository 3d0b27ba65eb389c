//! Two documents side by side: one leads, and the other keeps to its generation.
//!
//! After each step the leader sends its partner an errand, with the cells that it has in view, and takes no further
//! step until that is done. So the two are never more than a step apart, and their differences are always of one moment.

use super::Document;
use super::carrying::tiles_of;
use super::state::{Differences, Errand, Partner, Sight};
use crate::base::{Poll, Progress};
use crate::document::{Destination, Error};
use crate::engine::{Raster, View};
use crate::life::{Cells, Pattern, Region};
use dashu_int::{IBig, UBig};
use std::time::{Duration, Instant};

/// The most cells in view that are compared, unless few of them are alive.
const MOST_COMPARED_CELLS: u128 = 1 << 25;
const FEW_LIVE_CELLS: u32 = 1 << 20;

const POLL: Duration = Duration::from_millis(2);

impl Document {
    pub fn lead(&mut self, partner: Partner) {
        self.company.partner = Some(partner);
    }

    /// When to look again whether the partner has caught up, for as long as it has not.
    pub(super) fn partner_due(&self) -> Option<Instant> {
        let partner = self.company.partner.as_ref()?;
        (partner.errand.is_some() || self.awaits_partner()).then(|| Instant::now() + POLL)
    }

    pub(super) fn awaits_partner(&self) -> bool {
        self.company
            .partner
            .as_ref()
            .is_some_and(|partner| partner.reached.as_ref() != Some(self.board.generation()))
    }

    /// Passes on what has come of the last errand, and sends another if the board or the view has changed.
    pub(super) fn lead_partner(&mut self) -> Result<(), Error> {
        let Some(mut partner) =
            self.company.partner.take().filter(|partner| !partner.asker.progress.is_cancelled())
        else {
            return Ok(());
        };
        let sight = Sight { moment: self.history.now().clone(), view: self.shown.observer.view() };
        let generation = &sight.moment.generation;
        let asked = partner.asked.as_ref().map(|asked| &asked.moment.generation);
        match partner.errand.as_ref().map(|job| job.poll()) {
            Some(Poll::Working) if asked == Some(generation) => {
                self.lead(partner);
                return Ok(());
            }
            None | Some(Poll::Working) => {}
            Some(Poll::Ended) => return Ok(()),
            Some(Poll::Result(outcome)) => {
                let has_failed = outcome.is_err();
                partner.reached = asked.cloned();
                partner.asker.send(outcome);
                self.publish();
                if has_failed {
                    return Ok(());
                }
            }
        }
        partner.errand = None;
        if !partner.asked.as_ref().is_some_and(|asked| asked.is(&sight)) {
            let target = UBig::try_from(IBig::from(generation.clone()) + &partner.offset).unwrap_or_default();
            let seen = sight.view.clone().and_then(|view| Some((self.cells_in(&view.region).ok()??, view)));
            let is_travel = std::mem::take(&mut self.company.has_travelled);
            partner.errand = Some((partner.send)(Errand { target, is_travel, seen }));
            partner.asked = Some(sight);
        }
        self.lead(partner);
        Ok(())
    }

    /// Goes to the leader's generation, and compares the cells in view.
    pub fn follow(
        &mut self,
        Errand { target, is_travel, seen }: Errand,
        progress: &Progress,
    ) -> Result<Differences, Error> {
        if target > *self.board.generation() && !is_travel {
            let start = Instant::now();
            let outcome = self.history.retrying_without_keyframes(|| self.board.run_to(&target, progress));
            self.history.advanced(&mut self.board, start.elapsed());
            self.shown.observer.leapt(true);
            outcome?;
        } else if target.clone().max(self.history.timeline().first) != *self.board.generation() {
            self.travel(&Destination::Generation(target), progress)?;
        }
        let Some((theirs, View { region, level })) = seen else { return Ok(Differences::TooMany) };
        let Some(own) = self.cells_in(&region)? else { return Ok(Differences::TooMany) };
        let differing = own.difference(&theirs);
        let Some(bounds) = differing.bounds() else { return Ok(Differences::None) };
        let count = differing.population();
        let view = View { region: Region::at(&region.corner(), bounds).aligned(level), level };
        Ok(Differences::Marked {
            count,
            picture: Raster::of_cells(&Cells::at(region.corner(), differing), view).into(),
        })
    }

    /// Counted from the region's corner, unless they are too many to compare at every step.
    fn cells_in(&mut self, region: &Region) -> Result<Option<Pattern>, Error> {
        let summary = self.board.engine().summary()?;
        let Some(part) = summary.bounds.and_then(|life| life.intersection(region)) else {
            return Ok(Some(Pattern::default()));
        };
        let is_sparse = summary.population <= FEW_LIVE_CELLS.into() && self.board.gpu().is_none();
        let is_near = part.last().seen_from(&region.corner()).is_some();
        if !is_near || (part.cell_count() > MOST_COMPARED_CELLS && !is_sparse) {
            return Ok(None);
        }
        tiles_of(&self.board.lift(&part, &Progress::default())?, &region.corner()).map(Some)
    }
}
