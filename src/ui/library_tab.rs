//! The Library tab: classic patterns to open or stamp, and scenes.
//!
//! Thumbnails are made when they are first shown, and again when the theme changes.

use super::widgets::{card, heading, note, text_box};
use super::{raster, style};
use crate::app::library::{Entry, RULE_SCENES, SCENES, Scene, entries};
use crate::app::{Action, App, EditAction, FileAction};
use crate::document::Recipe;
use crate::render::Theme;
use egui::{Button, Color32, Rect, Role, Sense, TextureHandle, Ui, WidgetInfo, vec2};
use std::collections::HashMap;

const THUMBNAIL: f32 = 64.0;

#[derive(Default)]
pub struct LibraryTab {
    search: String,
    thumbnails: HashMap<usize, (Theme, TextureHandle)>,
}

impl LibraryTab {
    pub fn show(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        scenes(ui, "Scenes", &SCENES, app, actions);
        scenes(ui, "Other rules", &RULE_SCENES, app, actions);
        heading(ui, "Patterns");
        let search = ui.add(text_box(&mut self.search).hint_text("Search by name, kind, period or speed"));
        search.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, "Search"));
        let found: Vec<_> =
            entries().iter().enumerate().filter(|(_, entry)| entry.matches(&self.search)).collect();
        if found.is_empty() {
            note(ui, "No pattern matches.");
        }
        self.thumbnails.retain(|_, (made_in, _)| *made_in == app.settings.look.theme);
        for (index, entry) in found {
            card(ui, |ui| drop(ui.horizontal(|ui| self.entry(ui, index, entry, app, actions))));
        }
    }

    fn entry(&mut self, ui: &mut Ui, index: usize, entry: &Entry, app: &App, actions: &mut Vec<Action>) {
        let (frame, _) = ui.allocate_exact_size(vec2(THUMBNAIL, THUMBNAIL), Sense::hover());
        let theme = app.settings.look.theme;
        let (_, texture) = self.thumbnails.entry(index).or_insert_with(|| {
            (
                theme,
                raster::themed_texture(
                    ui.ctx(),
                    &raster::of_whole(&entry.cells, 56),
                    &app.settings.look.theme,
                    &entry.rule(),
                ),
            )
        });
        let scale = (56.0 / texture.resolution_vec2().max_elem()).floor().min(8.0);
        let picture = Rect::from_min_size(
            (frame.center() - texture.resolution_vec2() * scale / 2.0).round(),
            texture.resolution_vec2() * scale,
        );
        ui.painter().rect_filled(frame, 5, style::colours().well);
        raster::paint(ui.painter(), texture, raster::corners_of(picture), Color32::WHITE);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.label(&entry.source.name);
            note(ui, format!("{}. {}.\n{}.", entry.kind, entry.claim, entry.about));
            ui.horizontal(|ui| {
                let mut offer = |verb: &str, help: &str| {
                    let button = ui.button(verb).on_hover_text(help);
                    button.widget_info(|| {
                        WidgetInfo::labeled(Role::Button, true, format!("{verb} {}", entry.source.name))
                    });
                    button.clicked()
                };
                actions.extend(
                    offer("Stamp", "Float it over this board; a click lands it")
                        .then_some(Action::Edit(EditAction::Stamp(index))),
                );
                actions.extend(
                    offer("Open", "As a new board").then(|| {
                        Action::File(FileAction::NewBoard(Box::new(Recipe::of(entry.source.clone()))))
                    }),
                );
            });
        });
    }
}

fn scenes(ui: &mut Ui, title: &str, scenes: &[Scene], app: &App, actions: &mut Vec<Action>) {
    heading(ui, title);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        for scene in scenes {
            let button =
                ui.add_enabled(!app.document().is_busy(), Button::new(scene.name)).on_hover_text(scene.about);
            actions
                .extend(button.clicked().then(|| Action::File(FileAction::NewBoard(Box::new(scene.open())))));
        }
    });
}
