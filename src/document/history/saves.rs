//! Which of a history's boards are in files, as far as their edits go.
//!
//! It holds nothing alive, so a save never keeps a forgotten change in memory.

use super::moment::{Link, Moment, Start};
use crate::document::OwnFile;
use crate::formats::Comments;
use dashu_int::UBig;
use std::sync::{Arc, Weak};

/// The last change, the generation and the notes of a moment, without keeping its cells alive.
#[derive(Clone)]
struct Mark(Weak<Link>, UBig, Arc<Comments>);

struct Save {
    start: Weak<Start>,
    /// What the file has, and where the timeline ended then. `None` if no file has even the start.
    marks: Option<[Mark; 2]>,
}

/// A board that has no entry is in a file, or can be made again, as it was at its start.
#[derive(Default)]
pub struct Saves {
    saves: Vec<Save>,
    /// The file that each board was last saved to.
    files: Vec<(Weak<Start>, OwnFile)>,
}

impl Mark {
    fn of(moment: &Moment) -> Self {
        let last = moment.past.as_ref().map_or_else(Weak::new, Arc::downgrade);
        Self(last, moment.generation.clone(), Arc::clone(&moment.notes))
    }

    /// Its generation, if it has just the changes and the notes of `moment`.
    fn generation_with(&self, moment: &Moment) -> Option<UBig> {
        (self.0.ptr_eq(&Self::of(moment).0) && self.2 == moment.notes).then(|| self.1.clone())
    }
}

impl Saves {
    /// Takes note that `now` is in a file, or else that nothing of its board is.
    pub fn note(&mut self, [now, end]: [&Moment; 2], is_saved: bool) {
        let start = Arc::downgrade(&now.start);
        self.saves.retain(|save| save.start.strong_count() > 0 && !save.start.ptr_eq(&start));
        self.saves.push(Save { start, marks: is_saved.then(|| [now, end].map(Mark::of)) });
    }

    pub fn set_file(&mut self, start: &Arc<Start>, file: OwnFile) {
        let start = Arc::downgrade(start);
        self.files.retain(|(other, _)| other.strong_count() > 0 && !other.ptr_eq(&start));
        self.files.push((start, file));
    }

    /// The file that a board was last saved to, if it has been.
    pub fn file(&self, start: &Arc<Start>) -> Option<&OwnFile> {
        self.files.iter().find(|(other, _)| other.as_ptr() == Arc::as_ptr(start)).map(|(_, file)| file)
    }

    /// Whether the board was last saved with the present and the end of the timeline just here.
    pub fn was_at(&self, moments: [&Moment; 2]) -> bool {
        let is_at = |(mark, moment): (&Mark, &Moment)| {
            mark.generation_with(moment) == Some(moment.generation.clone())
        };
        self.of(moments[0])
            .and_then(|save| save.marks.as_ref())
            .is_some_and(|marks| marks.iter().zip(moments).all(is_at))
    }

    /// The generation at which a board was saved, if that was with just the changes of `moment`.
    pub fn generation_with(&self, moment: &Moment) -> Option<UBig> {
        match self.of(moment) {
            Some(save) => save.marks.as_ref()?[0].generation_with(moment),
            None => {
                let plan = &moment.start.plan;
                (moment.past.is_none() && *moment.notes == plan.about.comments)
                    .then(|| plan.generation.clone())
            }
        }
    }

    fn of(&self, moment: &Moment) -> Option<&Save> {
        self.saves.iter().find(|save| save.start.as_ptr() == Arc::as_ptr(&moment.start))
    }
}
