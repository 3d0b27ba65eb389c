//! The tools for putting a pattern together from parts.
//!
//! A step or a nudge is for the floating paste if there is one, and otherwise for the selection.

use crate::app::aids::{Ghost, Ruler};
use crate::app::{App, Message, OpenDocument, TaskKind, library};
use crate::base::Progress;
use crate::document::{Document, Error, Proposal, Replacement};
use crate::life::{Cell, Point, Region, Symmetry, Transform};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum BuildAction {
    Advance,
    AdvanceOutside,
    /// Takes back a step of the floating paste.
    Retreat,
    Nudge(Cell),
    /// So many generations ahead, or with 0 none.
    SetGhost(u64),
    ToggleGhost,
    /// For drawing, about the middle of the selection, or else of the view.
    SetSymmetry(Symmetry),
    FindCopies,
    /// Brings the next of them into view.
    NextCopy,
    ForgetCopies,
    DeleteCopies,
    ReplaceByPaste,
    ReplaceBySelection,
}

impl App {
    pub(super) fn build(&mut self, action: BuildAction) {
        let open = self.document_mut();
        match (action, &mut open.editor.floating) {
            (BuildAction::Advance, Some(floating)) => floating.owed += 1,
            (BuildAction::Advance, None) => {
                open.rework_selection(TaskKind::Reshape, Document::advance_inside)
            }
            (BuildAction::AdvanceOutside, _) => open.edit_selection(Document::advance_outside, |_, ()| {}),
            (BuildAction::Retreat, floating) => floating.iter_mut().for_each(|floating| floating.step_back()),
            (BuildAction::Nudge(by), Some(floating)) => floating.nudge(by),
            (BuildAction::Nudge(by), None) => {
                open.move_selection(move |_| Transform::between(&Point::ORIGIN, &by.into()))
            }
            (BuildAction::SetGhost(generations), _) => {
                open.aids.ghost.generations = generations.min(Ghost::MOST_GENERATIONS)
            }
            (BuildAction::ToggleGhost, _) => {
                let ghost = &mut open.aids.ghost;
                ghost.generations = if ghost.generations == 0 { Ghost::USUAL_GENERATIONS } else { 0 };
            }
            (BuildAction::SetSymmetry(symmetry), _) => {
                let frame =
                    open.editor.selection.clone().or(open.aids.symmetry.take().map(|(_, frame)| frame));
                let frame = frame.unwrap_or_else(|| Region::of_point(open.viewport.camera.centre()));
                open.aids.symmetry =
                    (symmetry != Symmetry::None).then(|| (symmetry, symmetry.frame_within(&frame)));
            }
            (BuildAction::FindCopies, _) => open.find_copies(),
            (BuildAction::NextCopy, _) => open.visit_next_copy(),
            (BuildAction::ForgetCopies, _) => open.aids.copies = None,
            (BuildAction::DeleteCopies, _) => open.replace_copies(|_, _| Ok(Replacement::Nothing)),
            (BuildAction::ReplaceByPaste, floating) => {
                let Some(floating) = floating.take_if(|_| open.aids.copies.is_some()) else { return };
                open.replace_copies(|document, progress| {
                    Ok(Replacement::Centred(Arc::clone(floating.caught_up(document, progress)?.cells())))
                });
            }
            (BuildAction::ReplaceBySelection, _) => match open.editor.selection.clone() {
                Some(region) => open.replace_copies(|_, _| Ok(Replacement::Part(region))),
                None => open.messages.add(Message::NothingSelected),
            },
        }
    }
}

impl OpenDocument {
    /// Of the selection, or else of what was last looked for.
    fn find_copies(&mut self) {
        let earlier = self.aids.copies.as_ref().map(|(copies, _)| copies.clone());
        let selection = self.editor.selection.clone();
        if selection.is_none() && earlier.is_none() {
            return self.messages.add(Message::NothingSelected);
        }
        self.play(false);
        self.start(
            TaskKind::Search,
            move |document, progress| match (selection, earlier) {
                (Some(region), _) => document.find_copies(&region, progress).map(Some),
                (None, earlier) => earlier.map(|copies| document.find_again(&copies, progress)).transpose(),
            },
            |open, copies| open.aids.copies = copies.map(|copies| (copies, open.generation())),
        );
    }

    /// The one after that in the middle of the view, or else the first.
    fn visit_next_copy(&mut self) {
        let Some((copies, _)) = &self.aids.copies else { return };
        let camera = &mut self.viewport.camera;
        let middles = copies.places.iter().map(|&place| Region::at(&copies.origin, place).middle());
        let next = middles
            .clone()
            .skip_while(|middle| middle != camera.centre())
            .find(|middle| middle != camera.centre());
        if let Some(middle) = next.or(middles.clone().next()) {
            camera.go_to(&middle, camera.cell_points().max(4.0));
            camera.centre_on(&middle);
            self.viewport.follows = false;
        }
    }

    fn replace_copies(
        &mut self,
        by: impl FnOnce(&mut Document, &Progress) -> Result<Replacement, Error> + Send + 'static,
    ) {
        let Some((copies, _)) = self.aids.copies.clone() else { return };
        self.edit(
            move |document, progress| {
                let by = by(document, progress)?;
                document.replace_copies(&copies, by, progress)
            },
            |open, count| {
                open.aids.copies = None;
                open.aids.object = None;
                open.messages.add(Message::Replaced(count));
            },
        );
    }

    pub(super) fn pick_object(&mut self, cell: Point) {
        self.start(
            TaskKind::Look,
            move |document, progress| {
                Ok(document
                    .pick_object(&cell, progress)?
                    .map(|picked| (library::describe(&picked), picked.region)))
            },
            |open, object| {
                open.editor.selection = object.as_ref().map(|(_, region)| region.clone());
                open.aids.object = object;
            },
        );
    }

    pub(super) fn measure(&mut self, ends: [Point; 2]) {
        self.aids.ruler = Some(Ruler { ends: ends.clone(), ships: None });
        self.start(
            TaskKind::Look,
            move |document, progress| {
                Ok(Ruler { ships: document.compare_ships(ends.clone(), progress)?, ends })
            },
            |open, ruler| {
                open.aids
                    .ruler
                    .iter_mut()
                    .filter(|own| own.ends == ruler.ends)
                    .for_each(|own| *own = ruler.clone())
            },
        );
    }

    /// Has the floating paste take the steps that it owes, and keeps its ghost up to date.
    pub(in crate::app) fn follow_paste(&mut self) {
        let is_stepping = self.has_task(|kind| kind == TaskKind::Look);
        if let Some(floating) =
            self.editor.floating.clone().filter(|floating| floating.owed > 0 && !is_stepping)
        {
            let from = Arc::clone(floating.cells());
            self.start(
                TaskKind::Look,
                |document, progress| Ok(floating.caught_up(document, progress)),
                move |open, outcome| match (outcome, &mut open.editor.floating) {
                    (Ok(later), Some(floating)) => floating.take_steps_of(later, &from),
                    (Err(error), Some(floating)) => {
                        floating.owed = 0;
                        open.messages.add(Message::Failed(error.to_string()));
                    }
                    (_, None) => {}
                },
            );
        }
        let wanted = self.editor.floating.as_ref().map(|floating| Proposal {
            cells: Arc::clone(floating.cells()),
            region: floating.region(),
            mode: self.editor.paste_mode,
            generations: self.aids.ghost.generations,
            view: self.viewport.camera.visible(),
        });
        let count = self.view.as_ref().and_then(|view| view.count.clone());
        self.aids.ghost.follow(wanted, count, &self.handle);
    }
}
