//! The tools' options, the selection, pastes and the rule.
//!
//! Whatever changes the board is a job for its document, and one step of undo.

use crate::app::floating::Floating;
use crate::app::{App, Editor, Message, OpenDocument, TaskKind, Tool, Turn, WindowRequest, library};
use crate::base::Progress;
use crate::document::{Document, Error, Input, Notice, PasteMode};
use crate::life::rule::Marks;
use crate::life::{Grid, Placement, Region, Rule, Soup, Symmetry, Transform};

#[derive(Clone, Debug, PartialEq)]
pub enum EditAction {
    SetTool(Tool),
    SetState(u8),
    SetBrushWidth(i64),
    SetFill(f64, u64, Symmetry),
    SelectAll,
    /// Drops a floating paste, or else the selection, or else the ruler and the marks of a search.
    Deselect,
    Shrink,
    Copy,
    Cut,
    /// Copies the command that makes the board.
    CopyCommand,
    /// Asks the system for the clipboard's text, which comes back as `PasteText`.
    Paste,
    PasteText(String),
    /// Floats a pattern of the library.
    Stamp(usize),
    /// Lands a floating paste where it is.
    Land,
    SetPasteMode(PasteMode),
    NextPasteMode,
    ClearInside,
    ClearOutside,
    Invert,
    RandomFill,
    /// A floating paste, or else the selection.
    Turn(Turn),
    SetRule(Rule),
    /// Goes on under the same base rule with other marked states, or with none.
    SetMarks(Option<Marks>),
    ClearHistory,
    /// Makes a new board of the present cells.
    Regrid(Rule, Grid),
}

impl App {
    pub(super) fn edit(&mut self, action: EditAction) {
        let open = self.document_mut();
        let editor = &mut open.editor;
        match action {
            EditAction::SetTool(tool) => {
                *editor = Editor { tool, floating: None, drag: None, ..editor.clone() };
                open.aids.ruler = None;
            }
            EditAction::SetState(state) => editor.state = state,
            EditAction::SetBrushWidth(width) => editor.brush_width = width,
            EditAction::SetFill(density, seed, symmetry) => editor.fill = (density, seed, symmetry),
            EditAction::SelectAll => open.editor.selection = open.life().cloned(),
            EditAction::Deselect if editor.floating.is_some() => editor.floating = None,
            EditAction::Deselect if editor.selection.is_none() => {
                open.aids.ruler = None;
                open.aids.copies = None;
            }
            EditAction::Deselect => *editor = Editor { selection: None, drag: None, ..editor.clone() },
            EditAction::Shrink => open.edit_selection(
                |document, region, progress| document.bounds_within(&region, progress),
                OpenDocument::select,
            ),
            EditAction::Copy => open.copy(false),
            EditAction::Cut => open.copy(true),
            EditAction::CopyCommand => open.command().into_iter().for_each(|command| {
                open.editor.copy(command);
                open.messages.add(Message::CommandCopied);
            }),
            EditAction::Paste => self.requests.push(WindowRequest::PasteClipboard),
            EditAction::PasteText(text) if text.trim().is_empty() => self.tell(Message::ClipboardEmpty),
            EditAction::PasteText(text) => open.paste(Input::Clipboard(text.into())),
            EditAction::Stamp(index) => open.stamp(&library::entries()[index]),
            EditAction::Land => open.land(),
            EditAction::SetPasteMode(mode) => editor.paste_mode = mode,
            EditAction::NextPasteMode => editor.paste_mode = editor.paste_mode.next(),
            EditAction::ClearInside => open.edit_selection(Document::clear, |_, ()| {}),
            EditAction::ClearOutside => open.edit_selection(
                |document, region, progress| document.clear_outside(&region, progress),
                |_, ()| {},
            ),
            EditAction::Invert => open.edit_selection(Document::invert, |_, ()| {}),
            EditAction::RandomFill => open.random_fill(),
            EditAction::Turn(turn) => open.turn(turn),
            EditAction::SetRule(rule) => {
                open.close_difference();
                open.run(TaskKind::Rule, |document, progress| document.set_rule(rule, progress));
            }
            EditAction::SetMarks(marks) => open
                .rule()
                .with_marks(marks)
                .into_iter()
                .for_each(|rule| self.edit(EditAction::SetRule(rule))),
            EditAction::ClearHistory => open.edit(Document::clear_history, |_, ()| {}),
            EditAction::Regrid(rule, grid) => {
                open.run(TaskKind::Regrid, move |document, progress| document.regrid(rule, grid, progress));
            }
        }
    }
}

impl OpenDocument {
    pub(super) fn edit<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Document, &Progress) -> Result<T, Error> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.close_difference();
        self.start(TaskKind::Edit, work, then);
    }

    pub(super) fn edit_selection<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Document, Region, &Progress) -> Result<T, Error> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.start_on_selection(TaskKind::Edit, work, then);
    }

    /// The same for work that returns the selection as it leaves that.
    pub(super) fn rework_selection(
        &mut self,
        kind: TaskKind,
        work: impl FnOnce(&mut Document, Region, &Progress) -> Result<Option<Region>, Error> + Send + 'static,
    ) {
        self.start_on_selection(kind, work, Self::select);
    }

    /// While the selection is being reshaped only the document knows it, and so for all work that follows on that.
    fn start_on_selection<T: Send + 'static>(
        &mut self,
        kind: TaskKind,
        work: impl FnOnce(&mut Document, Region, &Progress) -> Result<T, Error> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let Some(region) = self.editor.selection.clone() else {
            return self.messages.add(Message::NothingSelected);
        };
        let is_outdated = self.has_task(|kind| kind == TaskKind::Reshape);
        self.close_difference();
        let work = move |document: &mut Document, progress: &Progress| {
            let region = document.selection_left().filter(|_| is_outdated).unwrap_or(region);
            work(document, region, progress)
        };
        self.start(if is_outdated { TaskKind::Reshape } else { kind }, work, then);
    }

    /// Takes the selection that an edit has left, unless a later one has gone on from there.
    fn select(&mut self, region: Option<Region>) {
        if !self.has_task(|kind| matches!(kind, TaskKind::Edit | TaskKind::Reshape)) {
            self.editor.selection = region;
        }
    }

    pub(super) fn move_selection(&mut self, transform_of: impl Fn(&Region) -> Transform + Send + 'static) {
        let Some(region) = self.editor.selection.clone() else {
            return self.messages.add(Message::NothingSelected);
        };
        let transform = transform_of(&region);
        // A quick second turn has to find the selection where the first leaves it.
        let moved =
            Some(transform.region(&region)).filter(|moved| self.viewport.camera.board().encloses(moved));
        self.rework_selection(TaskKind::Edit, move |document, region, progress| {
            let transform = transform_of(&region);
            document.move_cells(region, transform, progress)
        });
        if let Some((_, named)) = self.aids.object.as_mut().filter(|(_, named)| *named == region) {
            *named = transform.region(named);
        }
        self.editor.selection = moved.or(Some(region));
    }

    fn turn(&mut self, turn: Turn) {
        let (across, down) = turn.axes();
        let rule = self.rule();
        if rule.file().is_none()
            && !rule.is_unchanged_by(|cell| Placement { across, down, shift: (0, 0) }.step(cell))
        {
            self.messages.add(Message::NoSymmetry);
        }
        match &mut self.editor.floating {
            Some(floating) => floating.turn(turn.axes()),
            None => self.move_selection(move |region| turn.of(region)),
        }
    }

    fn copy(&mut self, is_cut: bool) {
        let work = move |document: &mut Document, region: Region, progress: &Progress| {
            let text = document.copy_text(&region, progress)?;
            if is_cut {
                document.clear(region, progress)?;
            }
            Ok(text)
        };
        self.edit_selection(work, |open, text| open.editor.copy(text));
    }

    fn random_fill(&mut self) {
        let (density, seed, symmetry) = self.editor.fill;
        let soup = Soup::new(density, seed).unwrap_or(Soup::EMPTY);
        self.editor.fill.1 = seed.wrapping_add(self.editor.selection.is_some().into());
        self.edit_selection(
            move |document, region, progress| document.fill(region, soup, symmetry, progress),
            |_, ()| {},
        );
    }

    pub(super) fn paste(&mut self, input: Input) {
        self.close_difference();
        self.start(
            TaskKind::Look,
            move |document, progress| {
                document.read_paste(&input, progress).map(|(cells, declared)| Floating::new(cells, declared))
            },
            Self::float,
        );
    }

    fn float(&mut self, floating: Option<Floating>) {
        if let Some(mut floating) = floating {
            floating.move_to(self.viewport.camera.centre().clone());
            self.editor.floating = Some(floating);
        }
    }

    fn stamp(&mut self, entry: &library::Entry) {
        self.float(Floating::new(entry.cells.clone().into(), None));
        if entry.rule() != self.rule() {
            self.messages.add(Notice::OtherRule { name: entry.source.name.clone(), rule: entry.rule() });
        }
    }

    pub(super) fn land(&mut self) {
        let Some(floating) = self.editor.floating.take() else { return };
        let mode = self.editor.paste_mode;
        let kind = if floating.owed > 0 { TaskKind::Reshape } else { TaskKind::Edit };
        self.editor.selection = floating.region().intersection(self.viewport.camera.board());
        self.aids.object = None;
        self.close_difference();
        let work = move |document: &mut Document, progress: &Progress| {
            let floating = floating.caught_up(document, progress)?;
            document.paste(floating.cells(), floating.region(), mode, progress)
        };
        self.start(kind, work, Self::select);
    }
}
