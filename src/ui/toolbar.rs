//! The menus and the buttons along the top.
//!
//! The menus are made from the table of commands. In a narrow window the least needed button is left out.

use super::commands::{Command, TABLE, tick_margin};
use super::widgets::primary_button;
use crate::app::{Action, App, FileAction, FilePurpose, PlayAction, ViewAction};
use crate::base::name_of;
use crate::document::{Controls, Speed};
use crate::render::Theme;
use egui::{Button, MenuBar, ScrollArea, Slider, Ui, WidgetInfo, vec2};

pub fn show(ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
    let style = ui.style().clone();
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding = vec2(7.0, 5.0);
        for name in ["File", "Edit", "Build", "Rule", "Play", "View", "Tabs", "Help"] {
            ui.menu_button(name, |ui| {
                ui.set_min_width(240.0);
                ui.spacing_mut().item_spacing.y = 0.0;
                let height = ui.ctx().content_rect().height() - 70.0;
                ScrollArea::vertical()
                    .max_height(height)
                    .min_scrolled_height(height)
                    .show(ui, |ui| menu(ui, name, app, actions));
            });
        }
        ui.set_style(style);
        ui.spacing_mut().item_spacing.x = 6.0;
        if ui.available_width() < 600.0 {
            ui.spacing_mut().button_padding.x = 6.0;
        }
        ui.separator();
        Command::Reset.button(ui, actions);
        Command::StepBack.button(ui, actions);
        let run = primary_button(if !app.document().playback.is_paused() { "Pause" } else { "Run" });
        Command::Run.custom_button(ui, run.min_size(vec2(62.0, 0.0)), actions);
        Command::Step.button(ui, actions);
        ui.separator();
        Command::FitLife.button(ui, actions);
        if ui.available_width() > 380.0 {
            Command::FitBoard.button(ui, actions);
        }
        ui.separator();
        speed(ui, app.document().controls, actions);
    });
}

fn menu(ui: &mut Ui, name: &str, app: &App, actions: &mut Vec<Action>) {
    for entry in TABLE.iter().filter(|entry| entry.menu == name) {
        if entry.starts_group {
            ui.separator();
        }
        entry.command.menu_item(ui, app, actions);
        match entry.command {
            Command::OpenClipboard if !app.settings.recent.is_empty() => {
                drop(ui.menu_button((tick_margin(), "Open recent"), |ui| {
                    for path in &app.settings.recent {
                        let item = ui
                            .button(name_of(path.file_name().unwrap_or_default()))
                            .on_hover_text(name_of(path));
                        actions.extend(
                            item.clicked()
                                .then(|| Action::File(FileAction::UseFile(FilePurpose::Open, path.clone()))),
                        );
                    }
                }))
            }
            Command::CompareWithCopy => {
                ui.separator();
                super::tab_bar::list(ui, app, actions);
            }
            Command::TestRecovery => {
                ui.separator();
                ui.add_enabled(
                    false,
                    Button::new((tick_margin(), concat!("Cellarium ", env!("CARGO_PKG_VERSION")))),
                );
            }
            Command::ShowAwake => drop(ui.menu_button((tick_margin(), "Theme"), |ui| {
                for theme in Theme::ALL {
                    let item = ui.add(Button::selectable(app.look().theme == theme, theme.name));
                    actions.extend(item.clicked().then(|| ViewAction::SetTheme(theme).into()));
                }
            })),
            _ => {}
        }
    }
}

fn speed(ui: &mut Ui, Controls { speed, step, .. }: Controls, actions: &mut Vec<Action>) {
    Command::Slower.custom_button(ui, Button::new("−"), actions);
    let mut notch = speed.notch();
    ui.spacing_mut().slider_width = (ui.available_width() - 130.0).clamp(40.0, 150.0);
    let slider = ui.add(Slider::new(&mut notch, 0..=Speed::FLAT_OUT.notch()).show_value(false));
    slider.widget_info(|| WidgetInfo::slider(true, notch as f64, "Speed"));
    if slider.on_hover_text("Speed").changed() {
        actions.push(Action::Play(PlayAction::SetSpeed(Speed::at(notch))));
    }
    Command::Faster.custom_button(ui, Button::new("+"), actions);
    ui.weak(speed.text(step));
}
