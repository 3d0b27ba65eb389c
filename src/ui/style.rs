//! The colours, type and spacing of the panels.
//!
//! The panels are light or dark with the board's theme.

use crate::puzzles::Ink;
use crate::render::{Theme, ink_colour};
use egui::{Color32, Context, CornerRadius, FontId, Stroke, TextStyle, Visuals, vec2};
use std::cell::Cell;

#[derive(Clone, Copy)]
pub struct Colours {
    pub panel: Color32,
    pub card: Color32,
    pub well: Color32,
    pub line: Color32,
    pub text: Color32,
    pub quiet: Color32,
    pub bad: Color32,
    pub amber: Color32,
    pub accent: Color32,
}

thread_local! {
    /// All panels are drawn on one thread, and in one theme.
    static THEME: Cell<Theme> = const { Cell::new(Theme::NIGHT) };
}

pub const fn colour([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// The panels take their tint from the board: they lie between its ground and its lines.
pub fn colours() -> Colours {
    let theme = THEME.get();
    let dead = colour(theme.dead);
    let grid = colour(theme.grid);
    let [text, bad, amber] = match theme.is_light {
        true => [[0x1c, 0x22, 0x2e], [0xc0, 0x22, 0x3f], [0xa8, 0x5f, 0x00]],
        false => [[0xe6, 0xec, 0xf5], [0xff, 0x6b, 0x81], [0xff, 0xb0, 0x3a]],
    }
    .map(colour);
    Colours {
        panel: dead.lerp_to_gamma(grid, 0.28),
        card: dead.lerp_to_gamma(grid, if theme.is_light { 0.1 } else { 0.6 }),
        well: dead,
        line: grid.lerp_to_gamma(text, 0.04),
        text,
        quiet: text.lerp_to_gamma(grid, 0.34),
        bad,
        amber,
        accent: colour(theme.live),
    }
}

/// A figure's colour. Unlike a theme's own, these are always told apart.
pub fn ink(ink: Ink) -> Color32 {
    colour(ink_colour(ink, &THEME.get()))
}

pub fn set_theme(context: &Context, theme: Theme) {
    if THEME.replace(theme) != theme {
        install_style(context);
    }
}

pub fn install_style(context: &Context) {
    context.set_theme(if THEME.get().is_light { egui::Theme::Light } else { egui::Theme::Dark });
    // The scale is one of our settings, with commands of its own.
    context.options_mut(|options| options.zoom_with_keyboard = false);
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
        // Each action is laid out twice on purpose, so quick keys would bring up egui's warning about that.
        #[cfg(debug_assertions)]
        {
            style.debug.consecutive_multipass_warning_cutoff = None;
        }
    });
}

fn visuals() -> Visuals {
    let Colours { panel, card, well, line, text, quiet, accent, .. } = colours();
    let mut visuals = if THEME.get().is_light { Visuals::light() } else { Visuals::dark() };
    visuals.panel_fill = panel;
    // In a light theme a card has nearly the colour of a field.
    visuals.window_fill = if THEME.get().is_light { panel.lerp_to_gamma(line, 0.25) } else { card };
    visuals.extreme_bg_color = well;
    visuals.window_stroke = Stroke::new(1.0, line);
    visuals.weak_text_color = Some(quiet);
    visuals.selection.bg_fill = panel.lerp_to_gamma(accent, 0.26);
    visuals.selection.stroke = Stroke::new(1.0, accent);
    visuals.slider_trailing_fill = true;
    // A blinking cursor would keep a paused window busy.
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, line);
    for (look, fill) in [
        (&mut widgets.noninteractive, panel),
        (&mut widgets.inactive, panel.lerp_to_gamma(line, 0.8)),
        (&mut widgets.hovered, line.lerp_to_gamma(text, 0.08)),
        (&mut widgets.open, line),
        (&mut widgets.active, line.lerp_to_gamma(text, 0.16)),
    ] {
        look.bg_fill = fill;
        look.weak_bg_fill = fill;
        look.fg_stroke.color = text;
        look.corner_radius = CornerRadius::same(5);
    }
    visuals
}
