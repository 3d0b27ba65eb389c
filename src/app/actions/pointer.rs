//! The left button on the board. What it does is up to the tool.
//!
//! A stroke goes to the document piece by piece, so that it is seen as it is drawn. A line, a rectangle
//! and a move are only shown while they are dragged, and go when the button is let go.

use crate::app::aids::Ruler;
use crate::app::editor::Drag;
use crate::app::{App, Message, OpenDocument, TaskKind, Tool};
use crate::document::{Document, Ink};
use crate::life::{Point, Region, Transform};
use crate::render::Pixel;

/// Further out than this many pixels a cell, a flick of the pointer would draw billions of cells.
const SMALLEST_DRAWN_CELL: f64 = 1.0 / 1024.0;

#[derive(Clone, Debug, PartialEq)]
pub enum PointerAction {
    /// Where the pointer is, for a floating paste to follow.
    Hover(Point),
    PenDown(Pixel),
    PenTo(Pixel),
    /// Ends a drag on the board or on the timeline.
    Release,
}

impl App {
    pub(super) fn point(&mut self, action: PointerAction) {
        let open = self.document_mut();
        match action {
            PointerAction::Hover(cell) => {
                open.editor.floating.iter_mut().for_each(|floating| floating.move_to(cell.clone()))
            }
            PointerAction::PenDown(pixel)
                if open.editor.tool == Tool::Label && open.editor.floating.is_none() =>
            {
                self.ask_for_label(pixel)
            }
            PointerAction::PenDown(pixel) => open.press(open.viewport.camera.cell_at(pixel)),
            PointerAction::PenTo(pixel) => open.drag_to(open.viewport.camera.cell_at(pixel)),
            PointerAction::Release => open.release(),
        }
    }
}

impl OpenDocument {
    fn press(&mut self, cell: Point) {
        if self.shows_check() || self.view.is_none() || self.has_task(TaskKind::hides_board) {
            return;
        }
        // The board must not slide away under the pen.
        self.viewport.follows = false;
        let images = self.aids.images();
        let editor = &mut self.editor;
        if let Some(floating) = &mut editor.floating {
            floating.move_to(cell);
            return self.land();
        }
        let ink =
            |state: u8, width: i64| Some(Ink { state, width, toggles: editor.tool == Tool::Pencil, images });
        let ink = match editor.tool {
            Tool::Pick => return self.pick(cell),
            Tool::Object => return self.pick_object(cell),
            Tool::Pan | Tool::Label => return,
            Tool::Pencil => ink(editor.state, 1),
            Tool::Brush => ink(editor.state, editor.brush_width),
            Tool::Eraser => ink(0, editor.brush_width),
            Tool::Line | Tool::Rectangle | Tool::Select | Tool::Ruler => None,
        };
        let is_moving = editor.tool == Tool::Select
            && editor.selection.as_ref().is_some_and(|region| region.contains(&cell));
        editor.drag = Some(Drag { from: cell.clone(), to: cell.clone(), is_moving });
        if editor.tool == Tool::Select && !is_moving {
            editor.selection = None;
        }
        if let Some(ink) = ink.filter(|_| self.may_draw()) {
            self.run(TaskKind::Stroke, move |document, _| document.pen_down(&cell, ink));
        }
    }

    fn pick(&mut self, cell: Point) {
        self.start(
            TaskKind::Edit,
            move |document, _| document.state_at(&cell),
            |open, state| {
                open.editor.state = state;
                open.editor.tool = Tool::Pencil;
            },
        );
    }

    /// Once a part of a stroke is refused, so is the rest: it would join up with the wrong cell.
    fn may_draw(&mut self) -> bool {
        if self.viewport.camera.cell_pixels() < SMALLEST_DRAWN_CELL {
            self.editor.drag = None;
            self.messages.add(Message::TooFarToDraw);
        }
        self.editor.drag.is_some()
    }

    fn drag_to(&mut self, cell: Point) {
        let editor = &mut self.editor;
        let Some(drag) = editor.drag.as_mut().filter(|drag| drag.to != cell) else { return };
        drag.to = cell.clone();
        match editor.tool {
            Tool::Select if drag.is_moving => {}
            Tool::Ruler => self.aids.ruler = Some(Ruler { ends: [drag.from.clone(), cell], ships: None }),
            Tool::Select => {
                editor.selection =
                    Region::spanning(&drag.from, &cell).intersection(self.viewport.camera.board())
            }
            tool => {
                if self.may_draw() && !matches!(tool, Tool::Line | Tool::Rectangle) {
                    self.run(TaskKind::Stroke, move |document, _| document.pen_to(&cell));
                }
            }
        }
    }

    fn release(&mut self) {
        let shape = self.editor.shape(self.viewport.camera.board());
        match (self.editor.drag.take(), shape) {
            (_, Some((cells, paint))) => {
                let images = self.aids.images();
                self.edit(
                    move |document, progress| document.paint(cells, &images, paint, progress),
                    |_, ()| {},
                )
            }
            (Some(Drag { from, to, .. }), _) if self.editor.tool == Tool::Ruler => match from == to {
                true => self.aids.ruler = None,
                false => self.measure([from, to]),
            },
            (Some(Drag { from, to, is_moving: true }), _) if from != to => {
                self.move_selection(move |_| Transform::between(&from, &to))
            }
            _ => self.handle.send(Document::end_step),
        }
    }
}
