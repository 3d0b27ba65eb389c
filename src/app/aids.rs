//! What helps with building, over the board: a symmetry, a ruler, a ghost, copies that were found, and labels.
//!
//! Only the labels are a part of the document, and here they are as its latest view has them.

use crate::base::{Job, Poll, brief};
use crate::document::{Copies, Count, DocumentHandle, Error, Proposal};
use crate::engine::Raster;
use crate::formats::Label;
use crate::life::{Point, Region, Symmetry, Transform};
use crate::render::Theme;
use dashu_int::UBig;
use dashu_int::ops::UnsignedAbs;
use std::sync::Arc;

#[derive(Default)]
pub struct Aids {
    /// That of what is drawn, and the region whose middle it is about.
    pub symmetry: Option<(Symmetry, Region)>,
    pub ruler: Option<Ruler>,
    /// What the object that was picked is, and the size of its selection, which it goes with.
    pub object: Option<(String, Region)>,
    pub ghost: Ghost,
    /// With the generation in which they were found.
    pub copies: Option<(Copies, UBig)>,
    pub labels: Vec<Label>,
    /// The one that the board's file asks for.
    pub theme: Option<Theme>,
}

impl Aids {
    pub fn images(&self) -> Vec<Transform> {
        self.symmetry.as_ref().map(|(symmetry, frame)| symmetry.images(frame)).unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruler {
    pub ends: [Point; 2],
    /// How the spaceships at its ends fly beside each other, if there are two.
    pub ships: Option<String>,
}

impl Ruler {
    pub fn distance(&self) -> String {
        let [from, to] = &self.ends;
        let [across, down] = to.distance_from(from);
        let [width, height] = [&to.x - &from.x, &to.y - &from.y].map(|cells| brief(cells.unsigned_abs()));
        let straight = Some(across.hypot(down)).filter(|&cells| cells < 1e15 && across != 0.0 && down != 0.0);
        format!(
            "{width} {}, {height} {}{}",
            if across < 0.0 { "left" } else { "right" },
            if down < 0.0 { "up" } else { "down" },
            straight.map_or(String::new(), |cells| format!(": {cells:.1} cells"))
        )
    }
}

/// The board as it would be some time after a floating paste has landed.
pub struct Ghost {
    /// With 0 there is none.
    pub generations: u64,
    /// The latest, or why there is none.
    pub picture: Option<Result<Arc<Raster>, String>>,
    /// What was last asked, of the board as it was counted then.
    asked: Option<(Proposal, Option<Arc<Count>>)>,
    job: Option<Job<Result<Raster, Error>>>,
}

impl Default for Ghost {
    fn default() -> Self {
        Self { generations: Self::USUAL_GENERATIONS, picture: None, asked: None, job: None }
    }
}

impl Ghost {
    pub const USUAL_GENERATIONS: u64 = 30;
    pub const MOST_GENERATIONS: u64 = 1000;

    /// Whether the picture is of what was last wanted.
    #[cfg(test)]
    pub fn is_up_to_date(&self) -> bool {
        self.job.is_none()
    }

    /// One picture is made at a time, so that a pointer which keeps moving still gets some.
    pub(super) fn follow(
        &mut self,
        wanted: Option<Proposal>,
        count: Option<Arc<Count>>,
        handle: &DocumentHandle,
    ) {
        let Some(wanted) = wanted.filter(|wanted| wanted.generations > 0) else {
            return *self = Self { generations: self.generations, ..Self::default() };
        };
        match self.job.as_ref().map(Job::poll) {
            Some(Poll::Working) => return,
            Some(Poll::Result(picture)) => {
                self.picture = Some(picture.map(Arc::new).map_err(|error| error.to_string()))
            }
            Some(Poll::Ended) | None => {}
        }
        let is_same = self.asked.as_ref().is_some_and(|(asked, counted)| {
            *asked == wanted && counted.as_ref().map(Arc::as_ptr) == count.as_ref().map(Arc::as_ptr)
        });
        self.asked = Some((wanted.clone(), count));
        self.job =
            (!is_same).then(|| handle.lasting_job(|document, reporter| document.forecast(wanted, reporter)));
    }
}
