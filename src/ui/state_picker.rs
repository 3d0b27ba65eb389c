//! The choice of the state to draw with.
//!
//! As many states as there is room for are at hand, and always the chosen one. A list has them all, each with its colour or its icon, and its name.

use super::style;
use crate::app::{Action, App, EditAction};
use crate::life::Rule;
use crate::life::rule::ICON_SIDE;
use crate::render::Palette;
use egui::{
    Button, ComboBox, DragValue, Mesh, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    vec2,
};

/// The most at hand. States that only count an age are much alike.
const SWATCHES: u16 = 32;
const SWATCHES_OF_AGES: u16 = 8;

const SWATCH: f32 = 22.0;
const GAP: f32 = 4.0;
const NAME_WIDTH: f32 = 180.0;
const LIST_WIDTH: f32 = 290.0;

/// That of all but the swatches.
const OTHER_WIDTH: f32 = NAME_WIDTH + 130.0;

pub fn state_picker(ui: &mut Ui, room: f32, app: &App, actions: &mut Vec<Action>) {
    let rule = app.document().rule();
    let palette = Palette::new(&app.look().theme, &rule);
    let mut chosen = app.editor().state;
    let label = ui.weak("State");
    ui.spacing_mut().item_spacing.x = GAP;
    let most = if rule.file().is_some() || rule.marks().is_some() { SWATCHES } else { SWATCHES_OF_AGES };
    let fitting = ((room - OTHER_WIDTH) / (SWATCH + GAP)) as u16;
    let last = (fitting.clamp(3, most).min(rule.states()) - 1) as u8;
    for state in (0..last).chain([last.max(chosen)]) {
        let swatch = swatch(ui, &palette, state, state == chosen);
        swatch.widget_info(|| {
            WidgetInfo::selected(Role::Button, true, state == chosen, format!("State {state}"))
        });
        if swatch.on_hover_text(title(&rule, state)).clicked() {
            chosen = state;
        }
    }
    ui.add(DragValue::new(&mut chosen).range(0..=rule.states() - 1)).labelled_by(label.id);
    let menu =
        ComboBox::from_id_salt("states").selected_text(rule.state_name(chosen).unwrap_or("All states"));
    let menu = menu.width(NAME_WIDTH).height(0.6 * ui.ctx().content_rect().height()).truncate();
    ui.allocate_ui(vec2(NAME_WIDTH, SWATCH), |ui| {
        menu.show_ui(ui, |ui| list(ui, &rule, &palette, &mut chosen))
    });
    actions.extend((chosen != app.editor().state).then_some(Action::Edit(EditAction::SetState(chosen))));
}

fn title(rule: &Rule, state: u8) -> String {
    rule.state_name(state).map_or_else(|| format!("State {state}"), |name| format!("{state}: {name}"))
}

fn list(ui: &mut Ui, rule: &Rule, palette: &Palette, chosen: &mut u8) {
    ui.set_width(LIST_WIDTH);
    ui.spacing_mut().interact_size.y = SWATCH;

    for state in (0..rule.states()).map(|state| state as u8) {
        ui.horizontal(|ui| {
            let swatch = swatch(ui, palette, state, state == *chosen);
            let name = Button::selectable(state == *chosen, title(rule, state))
                .right_text("")
                .min_size(vec2(ui.available_width(), 0.0));
            if ui.add(name.truncate()).clicked() || swatch.clicked() {
                *chosen = state;
            }
        });
    }
}

fn swatch(ui: &mut Ui, palette: &Palette, state: u8, is_chosen: bool) -> Response {
    let (square, response) = ui.allocate_exact_size(Vec2::splat(SWATCH), Sense::CLICK);
    match palette.icon(state).filter(|_| ui.is_rect_visible(square)) {
        None => drop(ui.painter().rect_filled(square, 4, style::colour(palette.of_state(state)))),
        Some(icon) => {
            let inner = square.shrink(2.0);
            let pixel = inner.size() / ICON_SIDE as f32;
            let mut mesh = Mesh::default();
            for (index, colour) in icon.into_iter().enumerate() {
                let corner = inner.min + pixel * vec2((index % ICON_SIDE) as f32, (index / ICON_SIDE) as f32);
                mesh.add_colored_rect(Rect::from_min_size(corner, pixel), style::colour(colour));
            }
            ui.painter().add(mesh);
        }
    }
    let rim = if is_chosen {
        Stroke::new(2.0, style::colours().text)
    } else {
        Stroke::new(1.0, style::colours().line)
    };
    ui.painter().rect_stroke(square, 4, rim, StrokeKind::Inside);
    response
}
