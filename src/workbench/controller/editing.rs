//! Turns the pointer and the editing commands into operations for the board's thread.

use super::{Wish, Workbench};
use crate::life::{Cell, Placement, Rect, Soup};
use crate::workbench::board::Fill;
use crate::workbench::editor::{Drag, EditAction, Floating, Ink, PasteMode, Tool};
use crate::workbench::runner::{Command, Operation};
use crate::workbench::{JobKind, library};

/// Further out than this many pixels a cell, a flick of the pointer would draw billions of cells.
const SMALLEST_DRAWN_CELL: f64 = 1.0 / 1024.0;

impl Workbench {
    pub(super) fn edit(&mut self, action: EditAction) {
        let (life, centre) = (self.state.life(), self.state.camera.centre());
        let editor = &mut self.state.editor;
        match action {
            EditAction::SetTool(tool) => (editor.tool, editor.floating, editor.drag) = (tool, None, None),
            EditAction::SetState(state) => editor.state = state,
            EditAction::SetBrushWidth(width) => editor.brush_width = width,
            EditAction::SetFill(density, seed, symmetry) => editor.fill = (density, seed, symmetry),
            EditAction::Hover(cell) => editor.floating.iter_mut().for_each(|floating| floating.move_to(cell)),
            EditAction::SelectAll => editor.selection = life,
            EditAction::Escape if editor.floating.is_some() => editor.floating = None,
            EditAction::Escape => (editor.selection, editor.drag) = (None, None),
            EditAction::Paste => self.wishes.push(Wish::PasteClipboard),
            EditAction::PasteText(text) => self.operate(Operation::Float(text)),
            EditAction::Stamp(index) => {
                let entry = &library::entries()[index];
                editor.floating = Floating::new(entry.source.file.cells.clone(), None);
                self.edit(EditAction::Hover(centre));
                if entry.rule() != self.state.rule() {
                    self.state.notify(
                        false,
                        format!("{} is meant for the rule {}", entry.source.name, entry.rule()),
                    );
                }
            }
            EditAction::Land => {
                let paste =
                    editor.floating.take().map(|floating| Operation::Paste(floating, editor.paste_mode));
                paste.into_iter().for_each(|paste| self.operate(paste));
            }
            EditAction::SetPasteMode(mode) => editor.paste_mode = mode,
            EditAction::NextPasteMode => {
                editor.paste_mode = PasteMode::ALL[(editor.paste_mode as usize + 1) % PasteMode::ALL.len()].0
            }
            EditAction::Turn(turn) if editor.floating.is_some() => {
                editor.floating.iter_mut().for_each(|floating| floating.turn(turn))
            }
            EditAction::Turn(turn) => self.on_selection(|area| Operation::Move(area, turn.of(area))),
            EditAction::Shrink => self.on_selection(Operation::Shrink),
            EditAction::Copy => self.on_selection(|area| Operation::Copy { area, is_cut: false }),
            EditAction::Cut => self.on_selection(|area| Operation::Copy { area, is_cut: true }),
            EditAction::ClearInside => self.on_selection(|area| Operation::Fill(area, Fill::Clear)),
            EditAction::ClearOutside => self.on_selection(Operation::ClearOutside),
            EditAction::Invert => self.on_selection(|area| Operation::Fill(area, Fill::Invert)),
            EditAction::RandomFill => {
                let (density, seed, symmetry) = editor.fill;
                editor.fill.1 = seed.wrapping_add(editor.selection.is_some().into());
                self.on_selection(|area| {
                    Operation::RandomFill(area, Soup::new(density, seed).unwrap_or(Soup::EMPTY), symmetry)
                });
            }
        }
    }

    fn on_selection(&mut self, operation: impl FnOnce(Rect) -> Operation) {
        let Some(area) = self.state.editor.selection else {
            return self.state.notify(false, "select some cells first".into());
        };
        let operation = operation(area);
        // A quick second turn has to find the selection where the first leaves it.
        if let Operation::Move(_, placement) = operation {
            let moved = Some(placement.rect(area)).filter(|&moved| self.state.camera.board().encloses(moved));
            self.state.editor.selection = moved.or(Some(area));
        }
        self.operate(operation);
    }

    fn operate(&mut self, operation: Operation) {
        self.close_difference();
        self.start_job(JobKind::Edit, String::new(), |watch| Command::Operate(Box::new(operation), watch));
    }

    pub(super) fn press(&mut self, cell: Cell) {
        // During these, what is on screen is not the board that the stroke would land on.
        let is_stale = self.state.jobs.iter().any(|job| job.kind != JobKind::Edit);
        if self.state.shows_check() || is_stale {
            return;
        }
        let editor = &mut self.state.editor;
        let ink = |state: u8, width: i64| Ink { state, width, toggles: editor.tool == Tool::Pencil };
        let ink = match editor.tool {
            _ if editor.floating.is_some() => {
                self.edit(EditAction::Hover(cell));
                return self.edit(EditAction::Land);
            }
            Tool::Pick => return self.send(Command::Pick(cell)),
            Tool::Pan => return,
            Tool::Pencil => Some(ink(editor.state, 1)),
            Tool::Brush => Some(ink(editor.state, editor.brush_width)),
            Tool::Eraser => Some(ink(0, editor.brush_width)),
            Tool::Line | Tool::Rectangle | Tool::Select => None,
        };
        let is_moving =
            editor.tool == Tool::Select && editor.selection.is_some_and(|area| area.contains(cell));
        editor.drag = Some(Drag { from: cell, to: cell, is_moving });
        if editor.tool == Tool::Select && !is_moving {
            editor.selection = None;
        }
        if let Some(ink) = ink.filter(|_| self.may_draw()) {
            self.send(Command::PenDown(cell, ink));
        }
    }

    /// Once a part of a stroke is refused, so is the rest: it would join up with the wrong cell.
    fn may_draw(&mut self) -> bool {
        if self.state.camera.cell_pixels() < SMALLEST_DRAWN_CELL {
            self.state.editor.drag = None;
            self.state.notify(false, "zoom in to draw".into());
        }
        self.state.editor.drag.is_some()
    }

    pub(super) fn drag_to(&mut self, cell: Cell) {
        let (board, editor) = (self.state.camera.board(), &mut self.state.editor);
        let Some(drag) = editor.drag.as_mut().filter(|drag| drag.to != cell) else { return };
        drag.to = cell;
        match editor.tool {
            Tool::Select if drag.is_moving => {}
            Tool::Select => editor.selection = Rect::spanning(drag.from, cell).intersection(board),
            tool => {
                if self.may_draw() && !matches!(tool, Tool::Line | Tool::Rectangle) {
                    self.send(Command::PenTo(cell));
                }
            }
        }
    }

    pub(super) fn release(&mut self) {
        let shape = self.state.editor.shape(self.state.camera.board());
        match (self.state.editor.drag.take(), shape) {
            (_, Some(shape)) => self.operate(Operation::Paint(shape)),
            (Some(Drag { from, to, is_moving: true }), _) if from != to => {
                let by = Placement { shift: (to.0 - from.0, to.1 - from.1), ..Placement::IDENTITY };
                self.on_selection(|area| Operation::Move(area, by));
            }
            _ => self.send(Command::Release),
        }
    }
}
