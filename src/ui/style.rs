//! The colours, type and spacing of the panels.

use crate::workbench::Theme;
use egui::{Color32, Context, CornerRadius, FontId, Stroke, TextStyle, Visuals, vec2};

pub const PANEL: Color32 = Color32::from_rgb(0x15, 0x1b, 0x28);
pub const CARD: Color32 = Color32::from_rgb(0x1e, 0x26, 0x38);
pub const WELL: Color32 = Color32::from_rgb(0x0b, 0x0f, 0x19);
pub const LINE: Color32 = Color32::from_rgb(0x2d, 0x38, 0x4f);
pub const TEXT: Color32 = Color32::from_rgb(0xe6, 0xec, 0xf5);
pub const QUIET: Color32 = Color32::from_rgb(0xa0, 0xac, 0xc2);
pub const BAD: Color32 = Color32::from_rgb(0xff, 0x6b, 0x81);
pub const AMBER: Color32 = Color32::from_rgb(0xff, 0xc4, 0x4d);

/// The colour of life.
pub const ACCENT: Color32 = {
    let [red, green, blue] = Theme::NIGHT.live;
    Color32::from_rgb(red, green, blue)
};

pub fn install_style(context: &Context) {
    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        style.text_styles = [
            (TextStyle::Heading, FontId::proportional(17.0)),
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Small, FontId::proportional(12.5)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
        ]
        .into();
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(11.0, 5.0);
        style.spacing.interact_size.y = 26.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.interaction.selectable_labels = false;
        style.visuals = visuals();
    });
}

fn visuals() -> Visuals {
    let mut visuals = Visuals::dark();
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, CARD, WELL);
    visuals.window_stroke = Stroke::new(1.0, LINE);
    visuals.weak_text_color = Some(QUIET);
    visuals.selection.bg_fill = Color32::from_rgb(0x1b, 0x4d, 0x4c);
    visuals.selection.stroke = Stroke::new(1.0, ACCENT);
    visuals.slider_trailing_fill = true;
    // A blinking cursor would keep a paused window busy.
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
    for (look, fill) in [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, Color32::from_rgb(0x28, 0x32, 0x49)),
        (&mut widgets.hovered, Color32::from_rgb(0x35, 0x42, 0x5f)),
        (&mut widgets.active, Color32::from_rgb(0x41, 0x51, 0x74)),
    ] {
        (look.bg_fill, look.weak_bg_fill, look.fg_stroke.color) = (fill, fill, TEXT);
        look.corner_radius = CornerRadius::same(5);
    }
    visuals
}
