//! The Library tab: classic patterns to open or stamp, scenes, and the files of a folder.
//!
//! Thumbnails are made when they are first shown, and again when the theme changes.

use super::browser::BrowserList;
use super::commands::Command;
use super::raster;
use super::thumbnail::thumbnail;
use super::widgets::{card, choice, heading, note, text_box};
use crate::app::library::{Entry, RULE_SCENES, SCENES, Scene, entries};
use crate::app::{Action, App, BrowseAction, EditAction, PointerAction, TabAction};
use crate::base::name_of;
use crate::document::Recipe;
use crate::render::Theme;
use egui::{
    Align, Button, Label, Layout, RichText, Role, ScrollArea, Sense, TextureHandle, Ui, WidgetInfo, vec2,
};
use std::collections::HashMap;
use std::path::PathBuf;

const THUMBNAIL: f32 = 64.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Shelf {
    #[default]
    Patterns,
    Scenes,
    Own,
    Folder,
}

const SHELVES: [(Shelf, &str, &str); 4] = [
    (Shelf::Patterns, "Patterns", "Classic patterns, and parts to build with"),
    (Shelf::Scenes, "Scenes", "Boards to watch"),
    (Shelf::Own, "Mine", "The selections that you have kept"),
    (Shelf::Folder, "Folder", "Any folder of patterns, such as Golly's"),
];

#[derive(Default)]
pub struct LibraryTab {
    shelf: Shelf,
    files: BrowserList,
    /// Whether the list was used after the board, and so has the arrow keys before a selection.
    is_in_use: bool,
    search: String,
    thumbnails: HashMap<usize, (Theme, TextureHandle)>,
}

impl LibraryTab {
    pub fn has_files(&self) -> bool {
        matches!(self.shelf, Shelf::Own | Shelf::Folder)
    }

    /// Whether Up and Down go through the files, and nudge nothing.
    pub fn has_keys(&self, app: &App) -> bool {
        app.editor().floating.is_none() && (self.is_in_use || app.editor().selection.is_none())
    }

    pub fn follow(&mut self, actions: &[Action]) {
        for action in actions {
            match action {
                Action::Browse(BrowseAction::Stamp(_)) | Action::Pointer(PointerAction::PenDown(_)) => {
                    self.is_in_use = false
                }
                Action::Browse(BrowseAction::Folder(_) | BrowseAction::Show(_) | BrowseAction::Search(_)) => {
                    self.is_in_use = true
                }
                _ => {}
            }
        }
    }

    /// Turns to the folder that is being browsed.
    pub fn turn_to_folder(&mut self, app: &App) {
        self.is_in_use = true;
        self.shelf = if app.browser.folder == app.places.own { Shelf::Own } else { Shelf::Folder };
    }

    pub fn show(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        let chosen = ui.horizontal(|ui| choice(ui, self.shelf, &SHELVES)).inner;
        self.shelf = chosen.unwrap_or(self.shelf);
        let folder = match self.shelf {
            Shelf::Patterns => return self.patterns(ui, app, actions),
            Shelf::Scenes => {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    scenes(ui, "Life and its like", &SCENES, app, actions);
                    scenes(ui, "Other rules", &RULE_SCENES, app, actions);
                });
                return;
            }
            Shelf::Own => {
                let keep = Button::new("Add the selection…");
                ui.add_enabled_ui(app.editor().selection.is_some(), |ui| {
                    Command::Keep.custom_button(ui, keep, actions)
                });
                app.places.own.as_ref()
            }
            Shelf::Folder => {
                let browsed =
                    app.browser.folder.as_ref().filter(|&folder| Some(folder) != app.places.own.as_ref());
                let folder = browsed.or(app.settings.folder.as_ref()).or(app.places.golly.as_ref());
                folder_row(ui, folder, app, actions);
                folder
            }
        };
        match folder {
            Some(folder) if chosen.is_some() => actions.push(BrowseAction::Folder(folder.clone()).into()),
            Some(_) if folder == app.browser.folder.as_ref() => {
                self.files.show(ui, self.has_keys(app), app, actions)
            }
            _ => note(ui, "Choose a folder, or drop one on the window."),
        }
    }

    fn patterns(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        let search = ui.add(text_box(&mut self.search).hint_text("Search by name, kind, period or speed"));
        search.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, "Search"));
        let mut found: Vec<_> =
            entries().iter().enumerate().filter(|(_, entry)| entry.matches(&self.search)).collect();
        let words = self.search.trim().to_lowercase();
        found.sort_by_key(|(_, entry)| entry.source.name.to_lowercase().find(&words).unwrap_or(usize::MAX));
        if found.is_empty() {
            note(ui, "No pattern matches.");
        }
        self.thumbnails.retain(|_, (made_in, _)| *made_in == app.look().theme);
        ScrollArea::vertical().id_salt(self.search.clone()).auto_shrink(false).show(ui, |ui| {
            for (index, entry) in found {
                card(ui, |ui| drop(ui.horizontal(|ui| self.entry(ui, index, entry, app, actions))));
            }
        });
    }

    fn entry(&mut self, ui: &mut Ui, index: usize, entry: &Entry, app: &App, actions: &mut Vec<Action>) {
        let (frame, _) = ui.allocate_exact_size(vec2(THUMBNAIL, THUMBNAIL), Sense::hover());
        let theme = app.look().theme;
        let (_, texture) = self.thumbnails.entry(index).or_insert_with(|| {
            (
                theme,
                raster::themed_texture(
                    ui.ctx(),
                    &raster::of_whole(&entry.cells, 56),
                    &app.look().theme,
                    &entry.rule(),
                ),
            )
        });
        thumbnail(ui, frame, Some(texture));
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
                    offer("Open", "As a new board")
                        .then(|| Action::Tab(TabAction::Open(Box::new(Recipe::of(entry.source.clone()))))),
                );
            });
        });
    }
}

fn folder_row(ui: &mut Ui, folder: Option<&PathBuf>, app: &App, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        Command::Browse.custom_button(ui, Button::new("Choose…"), actions);
        if let Some(golly) = &app.places.golly {
            let button =
                ui.add(Button::new("Golly's").selected(folder == Some(golly))).on_hover_text(name_of(golly));
            actions.extend(button.clicked().then(|| BrowseAction::Folder(golly.clone()).into()));
        }
        if let Some(folder) = folder {
            let name = RichText::new(name_of(folder.file_name().unwrap_or(folder.as_os_str()))).weak();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(name).truncate()).on_hover_text(name_of(folder))
            });
        }
    });
}

fn scenes(ui: &mut Ui, title: &str, scenes: &[Scene], app: &App, actions: &mut Vec<Action>) {
    heading(ui, title);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        for scene in scenes {
            let button =
                ui.add_enabled(!app.document().is_busy(), Button::new(scene.name)).on_hover_text(scene.about);
            actions.extend(button.clicked().then(|| Action::Tab(TabAction::Open(Box::new(scene.open())))));
        }
    });
}
