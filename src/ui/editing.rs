//! What editing shows on the board: the selection, a floating paste, a shape, and a tool's options.
//!
//! None of it is on the board yet, so it is drawn over the picture and not by an engine.

use super::commands::Command;
use super::raster::corners;
use super::state_picker::state_picker;
use super::widgets::{card_frame, choice};
use super::{legend, minimap, raster, style};
use crate::app::{Action, App, EditAction, Editor, Tool};
use crate::document::PasteMode;
use crate::engine::{Raster, View};
use crate::life::{Cells, Form, Region};
use egui::{
    Align2, Area, Button, Color32, Context, Id, LayerId, Order, Painter, Rect, Shape, Slider, Stroke,
    TextureHandle, Ui,
};
use std::sync::Arc;

const PREVIEW_BLOCKS: u64 = 1024;

#[derive(Default)]
pub struct EditMarks {
    /// The picture of a floating paste, which is made once and then only moved.
    floating: Option<(Arc<Cells>, Region, TextureHandle)>,
    /// A texture has to last until its frame is drawn.
    shape: Option<TextureHandle>,
}

impl EditMarks {
    pub fn paint(&mut self, painter: &Painter, app: &App) {
        let camera = app.camera();
        let editor = app.editor();
        let colours = style::colours();
        let outline = |area: &Region, colour: Color32| {
            // Only what is near the view, since points far outside it lose their precision.
            let near = area.intersection(&camera.view().region).map(|area| corners(camera, &area).into());
            painter.extend(near.map(|points| {
                Shape::convex_polygon(points, colour.gamma_multiply(0.12), Stroke::new(1.5, colour))
            }));
        };
        editor.shown_selection().iter().for_each(|area| outline(area, colours.text));
        self.shape = editor.shape(&camera.view().region).and_then(|(shape, _)| {
            let Form::Tiles(tiles) = &shape.form else { return None };
            let picture = raster::of_whole(tiles, PREVIEW_BLOCKS);
            let texture = raster::texture(painter.ctx(), &picture, |_| colours.amber);
            raster::paint(
                painter,
                &texture,
                corners(camera, &picture.covered().shifted(&shape.origin)),
                Color32::WHITE,
            );
            Some(texture)
        });
        let Some(floating) = &editor.floating else { return self.floating = None };
        self.floating.take_if(|(cells, ..)| !Arc::ptr_eq(cells, &floating.cells));
        let (_, covered, texture) = self.floating.get_or_insert_with(|| {
            let picture =
                Raster::of_cells(&floating.cells, View::fitting(floating.frame.clone(), PREVIEW_BLOCKS));
            (
                Arc::clone(&floating.cells),
                picture.covered(),
                raster::texture(painter.ctx(), &picture, |_| Color32::WHITE),
            )
        });
        let area = floating.region();
        outline(&area, colours.amber);
        raster::paint(painter, texture, corners(camera, &covered.shifted(&area.corner())), colours.amber);
    }
}

/// A bar at the foot of the canvas, for as long as there is something to choose. It keeps above the cards in the corners.
pub fn options(context: &Context, canvas: Rect, app: &App, actions: &mut Vec<Action>) {
    let editor = app.editor();
    let has_width = matches!(editor.tool, Tool::Brush | Tool::Eraser);
    let has_state =
        app.document().rule().states() > 2 && !matches!(editor.tool, Tool::Eraser | Tool::Select | Tool::Pan);
    if editor.floating.is_none() && !has_width && !has_state {
        return;
    }
    let id = Id::unique("options");
    let floor = context.memory(|memory| {
        let span = memory.area_rect(id).unwrap_or(canvas).x_range();
        let cards = [legend::ID, minimap::ID].map(Id::unique).into_iter();
        let shown =
            cards.filter(|&card| memory.areas().visible_last_frame(&LayerId::new(Order::Middle, card)));
        let below =
            shown.filter_map(|card| memory.area_rect(card)).filter(|card| card.x_range().intersects(span));
        below.map(|card| card.top()).fold(canvas.bottom(), f32::min)
    });
    let area = Area::new(id).pivot(Align2::CENTER_BOTTOM).fixed_pos([canvas.center().x, floor - 10.0]);
    area.fade_in(false).show(context, |ui| {
        card_frame(style::colours().line).show(ui, |ui| {
            ui.horizontal(|ui| {
                if editor.floating.is_some() {
                    return paste_options(ui, editor, actions);
                }
                if has_width {
                    let mut width = editor.brush_width;
                    let label = ui.weak("Width");
                    let changed = ui
                        .add(Slider::new(&mut width, 1..=Editor::WIDEST_BRUSH))
                        .labelled_by(label.id)
                        .changed();
                    actions.extend(changed.then_some(Action::Edit(EditAction::SetBrushWidth(width))));
                }
                if has_state {
                    state_picker(ui, canvas.width() - ui.min_rect().width(), app, actions);
                }
            });
        });
    });
}

fn paste_options(ui: &mut Ui, editor: &Editor, actions: &mut Vec<Action>) {
    ui.weak("Paste");
    actions.extend(
        choice(ui, editor.paste_mode, &PasteMode::ALL)
            .map(|mode| Action::Edit(EditAction::SetPasteMode(mode))),
    );
    ui.separator();
    for (command, label) in
        [(Command::FlipAcross, "Flip"), (Command::Clockwise, "Turn"), (Command::Deselect, "Cancel")]
    {
        command.custom_button(ui, Button::new(label), actions);
    }
}
