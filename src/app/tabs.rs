//! The open documents, and which of them are in sight.
//!
//! One is current, and gets the actions. Another may be beside it, with the same view and the same clock. All others are
//! paused, and go on as they were when they come back.

use super::tasks::Playback;
use super::{Message, OpenDocument, Settings, TaskKind};
use crate::base::{Job, Poll};
use crate::document::{Controls, Differences, DocumentId, Error, Group, Recipe, Waker};
use crate::engine::{Hardware, Setup};
use crate::life::Rule;
use crate::render::{Camera, Canvas};
use dashu_int::IBig;
use std::collections::btree_map::{BTreeMap, Values};
use std::path::PathBuf;
use std::time::Instant;

pub struct Tabs {
    /// From left to right. There is always one.
    pub(super) open: BTreeMap<DocumentId, OpenDocument>,
    /// In the order in which they were last shown. The last is the current one.
    visits: Vec<DocumentId>,
    pub(super) pair: Option<Pair>,
    /// Where one was looking before it was put beside another.
    own_view: Option<(DocumentId, Camera)>,
    /// The one that shows the browser's files in turn, until it is edited.
    pub(super) preview: Option<DocumentId>,
    pub(super) group: Group,
    setup: Setup,
    autosaves: Option<PathBuf>,
    /// Whether they are to be opened again at the next start.
    pub(super) are_kept: bool,
}

/// Two documents side by side. The current one leads.
pub struct Pair {
    /// The left one and the right one.
    pub sides: [DocumentId; 2],
    pub differences: Differences,
    /// Since when the two have been out of step, with no word from the one that follows.
    pub lags_since: Option<Instant>,
    /// How many generations the right one is ahead, once both have come to rest.
    offset: Option<IBig>,
    link: Option<Link>,
}

struct Link {
    leader: DocumentId,
    /// That of the other, which may change by itself with its file.
    rule: Rule,
    job: Job<Result<Differences, Error>>,
}

impl Pair {
    /// Between the two, in points.
    pub const GAP: f64 = 4.0;
}

impl Tabs {
    pub(super) fn new(setup: Setup, recipe: Recipe, settings: &Settings, wake: Waker) -> Self {
        let group = Group::default();
        let controls = settings.applied_to(Controls { skips: setup.skip, ..Controls::default() });
        let first = OpenDocument::new(&group, setup.clone(), recipe, controls, wake);
        let id = first.id();
        let open = [(id, first)].into();
        Self {
            open,
            visits: vec![id],
            pair: None,
            own_view: None,
            preview: None,
            group,
            setup,
            autosaves: None,
            are_kept: false,
        }
    }

    pub fn all(&self) -> Values<'_, DocumentId, OpenDocument> {
        self.open.values()
    }

    pub fn current_id(&self) -> DocumentId {
        self.visits[self.visits.len() - 1]
    }

    pub fn current(&self) -> &OpenDocument {
        &self.open[&self.current_id()]
    }

    pub(super) fn current_mut(&mut self) -> &mut OpenDocument {
        let id = self.current_id();
        self.open.get_mut(&id).expect("the current document is open")
    }

    /// The one that was shown before the current one.
    pub(super) fn previous(&self) -> Option<DocumentId> {
        self.visits.iter().rev().nth(1).copied()
    }

    pub fn pair(&self) -> Option<&Pair> {
        self.pair.as_ref()
    }

    pub fn is_preview(&self, id: DocumentId) -> bool {
        self.preview == Some(id)
    }

    /// The current one, or else the pair from left to right.
    pub fn in_sight(&self) -> Vec<&OpenDocument> {
        self.pair
            .as_ref()
            .map_or_else(|| vec![self.current()], |pair| pair.sides.map(|id| &self.open[&id]).into())
    }

    pub(super) fn hardware(&self) -> &Hardware {
        &self.setup.hardware
    }

    pub(super) fn renew(&mut self, hardware: Hardware) {
        for document in self.open.values_mut() {
            document.forget_verification();
            // It would keep the old device alive.
            document.viewport.picture = None;
            document.handle.renew(hardware.clone());
        }
        self.setup.hardware = hardware;
    }

    pub(super) fn autosave_in(&mut self, folder: PathBuf) {
        self.all().for_each(|document| document.autosave_in(folder.clone()));
        self.autosaves = Some(folder);
    }

    /// Opens another out of sight, with the engine, the speed and the tools of the current one.
    pub(super) fn add(&mut self, recipe: Recipe, wake: &Waker) -> &mut OpenDocument {
        let current = self.current();
        let choice = current.view.as_ref().map_or(self.setup.choice, |view| view.engine.choice);
        let controls = Controls { pauses_when_settled: false, ..current.controls };
        let setup = Setup { choice, skip: controls.skips, ..self.setup.clone() };
        let mut new = OpenDocument::new(&self.group, setup, recipe, controls, wake.clone());
        new.viewport.camera.set_canvas(current.viewport.camera.canvas());
        new.editor = current.editor.for_another_board();
        new.aids.ghost.generations = current.aids.ghost.generations;
        self.autosaves.iter().for_each(|folder| new.autosave_in(folder.clone()));
        self.visits.insert(0, new.id());
        self.open.entry(new.id()).or_insert(new)
    }

    /// Within a pair, play goes on under the new leader. Any other tab ends the pair.
    pub(super) fn show(&mut self, id: DocumentId) {
        if id == self.current_id() || !self.open.contains_key(&id) {
            return;
        }
        self.pair.take_if(|pair| !pair.sides.contains(&id));
        let is_paired = self.pair.is_some();
        let old = self.current_mut();
        old.step_aside();
        let handed_over =
            is_paired.then(|| (std::mem::take(&mut old.playback), old.controls, old.editor.tool));
        self.visits.retain(|&other| other != id);
        self.visits.push(id);
        let new = self.current_mut();
        if let Some((playback, Controls { speed, step, .. }, tool)) = handed_over {
            new.set_controls(|controls| *controls = Controls { speed, step, ..*controls });
            new.playback =
                if matches!(playback, Playback::Suspended(None)) { playback } else { Playback::Paused };
            new.editor.tool = tool;
        }
        self.settle();
        self.current_mut().resume();
    }

    /// Ends a document's thread. The last one stays.
    pub(super) fn close(&mut self, id: DocumentId) {
        self.pair.take_if(|pair| pair.sides.contains(&id));
        self.preview.take_if(|preview| *preview == id);
        let Some(previous) = self.previous() else { return };
        if id == self.current_id() {
            self.show(previous);
        }
        self.visits.retain(|&other| other != id);
        self.open.remove(&id).into_iter().for_each(|document| document.handle.shutdown().ask_as(true));
    }

    /// Puts another beside the current one. Both are paused, so that the distance between their clocks is known.
    pub(super) fn pair_with(&mut self, other: DocumentId) {
        let current = self.current_id();
        if other == current || !self.open.contains_key(&other) {
            return;
        }
        self.give_back_view();
        self.own_view = Some((other, self.open[&other].viewport.camera.clone()));
        let sides = [current.min(other), current.max(other)];
        for document in self.open.values_mut().filter(|document| sides.contains(&document.id())) {
            document.play(false);
            document.run(TaskKind::Look, |_, _| Ok(()));
        }
        self.preview.take_if(|preview| sides.contains(preview));
        self.pair =
            Some(Pair { sides, differences: Differences::None, lags_since: None, offset: None, link: None });
    }

    /// Has those that are out of sight rest, and the partner follow.
    pub(super) fn settle(&mut self) {
        self.follow_leader();
        if self.pair.is_none() {
            self.give_back_view();
        }
        let current = self.current_id();
        let sides = self.pair.as_ref().map_or([current; 2], |pair| pair.sides);
        for (id, document) in &mut self.open {
            document.handle.set_hidden(!sides.contains(id));
            if *id != current {
                document.suspend();
            }
            self.preview.take_if(|preview| preview == id && document.timeline().unsaved.is_some());
        }
    }

    /// The one that is current goes on looking where it is.
    fn give_back_view(&mut self) {
        if let Some((id, camera)) = self.own_view.take().filter(|(id, _)| *id != self.current_id())
            && let Some(document) = self.open.get_mut(&id)
        {
            document.viewport.camera.look_like(&camera);
        }
    }

    fn follow_leader(&mut self) {
        let leader = self.current_id();
        let Some(pair) = self.pair.take() else { return };
        let is_left = pair.sides[0] == leader;
        let other = pair.sides[usize::from(is_left)];
        let camera = self.current().viewport.camera.clone();
        let canvas = camera.canvas();
        let across =
            (canvas.size[0] + Pair::GAP * canvas.pixels_per_point) * if is_left { 1.0 } else { -1.0 };
        if let Some(viewport) = self.open.get_mut(&other).map(|partner| &mut partner.viewport) {
            viewport
                .camera
                .set_canvas(Canvas { corner: [canvas.corner[0] + across, canvas.corner[1]], ..canvas });
            viewport.camera.look_like(&camera);
            viewport.follows = false;
        }
        self.pair = self.keep_in_step(pair, other);
    }

    /// Links the clocks, and takes in what the leader reports. `None` once the pair has come apart.
    fn keep_in_step(&mut self, mut pair: Pair, other: DocumentId) -> Option<Pair> {
        let leader = self.current_id();
        let is_left = pair.sides[0] == leader;
        let [left, right] = pair.sides.map(|id| &self.open[&id]);
        if !left.is_busy() && !right.is_busy() {
            pair.offset.get_or_insert_with(|| IBig::from(right.generation()) - left.generation());
        }
        let partner = &self.open[&other];
        pair.link.take_if(|link| link.leader != leader || link.rule != partner.rule());
        if let (None, Some(offset)) = (&pair.link, &pair.offset) {
            let job =
                self.current().handle.lead(&partner.handle, if is_left { offset.clone() } else { -offset });
            pair.link = Some(Link { leader, rule: partner.rule(), job });
        }
        while let Some(link) = &pair.link {
            match link.job.poll() {
                Poll::Working => break,
                Poll::Result(Ok(differences)) => {
                    pair.differences = differences;
                    pair.lags_since = None;
                }
                Poll::Result(Err(error)) => {
                    let why = format!("the other board could not follow: {error}");
                    self.current_mut().messages.add(Message::Failed(why));
                    return None;
                }
                // Another board has taken the leader's place.
                Poll::Ended => return None,
            }
        }
        let is_in_step =
            pair.offset.as_ref().is_none_or(|offset| offset + left.generation() == right.generation().into());
        // It cannot follow back beyond its own start.
        let is_too_late = pair.offset.as_ref().is_some_and(|offset| {
            let ahead = if is_left { offset.clone() } else { -offset };
            ahead + self.current().generation() < partner.timeline().first.into()
        });
        pair.lags_since = pair.lags_since.or(Some(Instant::now())).filter(|_| !is_in_step && !is_too_late);
        Some(pair)
    }
}
