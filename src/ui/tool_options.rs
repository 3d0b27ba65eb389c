//! A bar at the foot of the canvas, for as long as there is something to choose or to read.
//!
//! It has a floating paste's options, or else the tool's, and what can be done with a selection and its copies.

use super::aids::ghost_colour;
use super::commands::Command;
use super::state_picker::state_picker;
use super::widgets::{card_frame, choice, sentence};
use super::{legend, minimap, style};
use crate::app::{Action, App, BuildAction, EditAction, Editor, Ghost, Tool};
use crate::base::grouped;
use crate::document::PasteMode;
use crate::life::Symmetry;
use egui::{Align2, Area, Button, Context, Id, Label, LayerId, Order, Rect, RichText, Slider, Ui};

type Row = fn(&mut Ui, f32, &App, &mut Vec<Action>);

fn has_width(app: &App) -> bool {
    matches!(app.editor().tool, Tool::Brush | Tool::Eraser)
}

fn has_state(app: &App) -> bool {
    app.document().rule().states() > 2
        && matches!(app.editor().tool, Tool::Pencil | Tool::Brush | Tool::Line | Tool::Rectangle | Tool::Pick)
}

/// It keeps above the cards in the corners.
pub fn show(context: &Context, canvas: Rect, app: &App, actions: &mut Vec<Action>) {
    let editor = app.editor();
    let is_pasting = editor.floating.is_some();
    let rows: [(bool, Row); 9] = [
        (app.document().aids.copies.is_some(), copies),
        (app.document().aids.copies.is_some() && !is_pasting, |ui, _, _, _| {
            drop(ui.weak("To replace them, stamp or paste a pattern."))
        }),
        (is_pasting, ghost),
        (is_pasting, paste_mode),
        (is_pasting, paste),
        (!is_pasting && editor.selection.is_some() && editor.drag.is_none(), selection),
        (!is_pasting && matches!(editor.tool, Tool::Ruler | Tool::Label), reading),
        (!is_pasting && app.document().aids.symmetry.is_some(), symmetry),
        (!is_pasting && (has_width(app) || has_state(app)), ink),
    ];
    if rows.iter().all(|(is_shown, _)| !is_shown) || app.document().shows_sides() {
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
        ui.set_max_width(canvas.width() - 20.0);
        card_frame(style::colours().line).show(ui, |ui| {
            for (number, (_, row)) in rows.into_iter().enumerate().filter(|(_, (is_shown, _))| *is_shown) {
                ui.push_id(number, |ui| ui.horizontal(|ui| row(ui, canvas.width(), app, actions)));
            }
        });
    });
}

fn buttons(ui: &mut Ui, commands: &[(Command, &str)], actions: &mut Vec<Action>) {
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = 8.0;
    commands
        .iter()
        .for_each(|&(command, label)| drop(command.custom_button(ui, Button::new(label), actions)));
}

/// As much of some text as leaves room for this much more.
fn lead(ui: &mut Ui, text: impl Into<egui::WidgetText>, room: f32) {
    ui.scope(|ui| {
        ui.set_max_width(room.max(60.0));
        ui.add(Label::new(text).truncate());
    });
}

fn ink(ui: &mut Ui, room: f32, app: &App, actions: &mut Vec<Action>) {
    if has_width(app) {
        let mut width = app.editor().brush_width;
        let label = ui.weak("Width");
        let changed =
            ui.add(Slider::new(&mut width, 1..=Editor::WIDEST_BRUSH)).labelled_by(label.id).changed();
        actions.extend(changed.then_some(Action::Edit(EditAction::SetBrushWidth(width))));
    }
    if has_state(app) {
        state_picker(ui, room - ui.min_rect().width(), app, actions);
    }
}

/// Its axes may be out of view, and then so is much of what is drawn.
fn symmetry(ui: &mut Ui, _: f32, app: &App, actions: &mut Vec<Action>) {
    let Some((symmetry, frame)) = &app.document().aids.symmetry else { return };
    ui.label(format!("Drawing with {} about {}", symmetry.name(), frame.middle().brief()));
    actions.extend(ui.button("Stop").clicked().then_some(BuildAction::SetSymmetry(Symmetry::None).into()));
}

fn ghost(ui: &mut Ui, room: f32, app: &App, actions: &mut Vec<Action>) {
    let ghost = &app.document().aids.ghost;
    let mut generations = ghost.generations;
    let label = ui.colored_label(ghost_colour(), "Ghost");
    ui.spacing_mut().slider_width = 130.0;
    let slider =
        Slider::new(&mut generations, 0..=Ghost::MOST_GENERATIONS).logarithmic(true).smallest_positive(1.0);
    let slider = ui
        .add(slider)
        .labelled_by(label.id)
        .on_hover_text("The board so many generations after the paste (G)");
    actions.extend(slider.changed().then_some(BuildAction::SetGhost(generations).into()));
    match &ghost.picture {
        Some(Err(why)) => {
            lead(ui, RichText::new(sentence(why)).small().color(style::colours().amber), room - 320.0)
        }
        _ => drop(ui.weak(if generations == 0 { "is off" } else { "generations on" })),
    }
}

fn paste_mode(ui: &mut Ui, _: f32, app: &App, actions: &mut Vec<Action>) {
    ui.weak("Paste");
    let mode = choice(ui, app.editor().paste_mode, &PasteMode::ALL);
    actions.extend(mode.map(|mode| Action::Edit(EditAction::SetPasteMode(mode))));
    ui.separator();
    buttons(ui, &[(Command::Deselect, "Cancel")], actions);
    ui.add_space(6.0);
    ui.weak("Arrows nudge");
}

fn paste(ui: &mut Ui, room: f32, app: &App, actions: &mut Vec<Action>) {
    use Command::*;
    buttons(
        ui,
        &[(FlipAcross, "Flip"), (Clockwise, "Turn"), (StepPaste, "Advance"), (RetreatPaste, "Retreat")],
        actions,
    );
    let Some(floating) = &app.editor().floating else { return };
    let advanced =
        if floating.steps > 0 { format!(", advanced by {}", grouped(floating.steps)) } else { String::new() };
    ui.add_space(6.0);
    lead(
        ui,
        RichText::new(format!("At {}{advanced}", floating.region().corner().brief())).weak(),
        room - 320.0,
    );
}

fn selection(ui: &mut Ui, room: f32, app: &App, actions: &mut Vec<Action>) {
    let Some(selection) = &app.editor().selection else { return };
    let object = app.document().aids.object.as_ref().filter(|(_, region)| region == selection);
    lead(
        ui,
        object.map_or_else(|| sentence(&selection.size_text()), |(name, _)| sentence(name)),
        room - 330.0,
    );
    buttons(
        ui,
        &[
            (Command::Advance, "Advance"),
            (Command::AdvanceOutside, "Advance the rest"),
            (Command::Find, "Find all"),
        ],
        actions,
    );
}

fn copies(ui: &mut Ui, _: f32, app: &App, actions: &mut Vec<Action>) {
    use Command::*;
    let Some((copies, found_in)) = &app.document().aids.copies else { return };
    let count = copies.places.len();
    let when = if *found_in == app.document().generation() { "" } else { " earlier" };
    ui.label(format!("{} {}{when}", grouped(count), if count == 1 { "copy" } else { "copies" }));
    let replace = match app.editor().floating.is_some() {
        true => (ReplaceByPaste, "Replace all by the paste"),
        false => (ReplaceBySelection, "Make all like the selection"),
    };
    let can_replace = app.editor().floating.is_some() || app.editor().selection.is_some();
    let commands = [
        Some((NextCopy, "Next")),
        can_replace.then_some(replace),
        Some((DeleteCopies, "Delete all")),
        Some((ForgetCopies, "Done")),
    ];
    buttons(ui, &commands.into_iter().flatten().collect::<Vec<_>>(), actions);
}

fn reading(ui: &mut Ui, room: f32, app: &App, _: &mut Vec<Action>) {
    ui.vertical(|ui| {
        let lines = match (app.editor().tool, &app.document().aids.ruler) {
            (Tool::Ruler, Some(ruler)) => [Some(ruler.distance()), ruler.ships.clone()],
            (Tool::Ruler, None) => [Some("Drag between two cells, or two gliders".to_owned()), None],
            _ => [Some("Click to add a label, or on one to change it".to_owned()), None],
        };
        ui.set_max_width(room - 50.0);
        lines.into_iter().flatten().for_each(|line| drop(ui.add(Label::new(line).wrap())));
    });
}
