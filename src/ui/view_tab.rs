//! The Look tab: themes, what is drawn, and pictures to share.
//!
//! Each theme is shown in its own colours.

use super::commands::{Command, button_grid};
use super::style;
use super::widgets::heading;
use crate::app::{Action, App, ViewAction};
use crate::render::Theme;
use egui::{Align2, FontId, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

pub fn show(ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
    use Command::*;
    heading(ui, "Theme");
    let width = ((ui.available_width() - 6.0) / 2.0).floor();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        for theme in Theme::ALL {
            let is_chosen = app.look().theme == theme;
            actions.extend(sample(ui, theme, is_chosen, width).then(|| ViewAction::SetTheme(theme).into()));
        }
    });
    heading(ui, "Drawing");
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        [Age, Trails, Damping, Grid, Counts, Map, Follow]
            .into_iter()
            .for_each(|command| command.checkbox(ui, app, actions));
    });
    heading(ui, "Share");
    button_grid(ui, &[&[Picture, Record]], app, actions);
    heading(ui, "Present");
    button_grid(ui, &[&[HidePanels, FullScreen], &[Smaller, Larger]], app, actions);
}

/// A glider and the theme's name, in its own colours. Returns whether it was clicked.
fn sample(ui: &mut Ui, theme: Theme, is_chosen: bool, width: f32) -> bool {
    let (area, response) = ui.allocate_exact_size(vec2(width, 36.0), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, theme.name));
    let rim = if is_chosen || response.hovered() {
        Stroke::new(2.0, style::colours().accent)
    } else {
        Stroke::new(1.0, style::colours().line)
    };
    ui.painter().rect(area, 5, style::colour(theme.dead), rim, StrokeKind::Inside);
    for (x, y, colour) in [
        (1.0, 0.0, theme.dying[0]),
        (2.0, 1.0, theme.live),
        (0.0, 2.0, theme.old),
        (1.0, 2.0, theme.live),
        (2.0, 2.0, theme.live),
    ] {
        ui.painter().rect_filled(
            Rect::from_min_size(area.min + vec2(9.0 + 6.0 * x, 9.0 + 6.0 * y), vec2(5.0, 5.0)),
            0,
            style::colour(colour),
        );
    }
    let painter = ui.painter_at(area);
    painter.text(
        area.left_center() + vec2(34.0, 0.0),
        Align2::LEFT_CENTER,
        theme.name,
        FontId::proportional(13.0),
        style::colour(theme.live),
    );
    response.clicked()
}
