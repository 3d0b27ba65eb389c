//! The side panel and its tabs.
//!
//! Three tabs have a stage, which takes the place of the board in the main area. To edit or step the board, or to move
//! its view, brings it back, so that nothing happens to it unseen.

use super::edit_tab::EditTab;
use super::lesson_tab::LessonTab;
use super::library_tab::LibraryTab;
use super::life_tab::LifeTab;
use super::prison_tab::{self, PrisonTab};
use super::study_tab::StudyTab;
use super::tiling_stage::TilingStage;
use super::tiling_tab::TilingTab;
use super::verify_tab::VerifyTab;
use super::{engine_tab, view_tab};
use crate::app::{
    Action, App, BrowseAction, BuildAction, CheckAction, Dialog, PlayAction, ViewAction, WindowAction,
};
use crate::document::Opened;
use egui::{Button, ScrollArea, Ui, vec2};
use std::path::PathBuf;
use std::sync::{Arc, Weak};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Tab {
    #[default]
    Life,
    Edit,
    Library,
    Look,
    Study,
    Engine,
    Verify,
    Lesson,
    Prison,
    Tiling,
}

const TABS: [(Tab, &str); 10] = [
    (Tab::Life, "Life"),
    (Tab::Library, "Library"),
    (Tab::Edit, "Cells"),
    (Tab::Look, "Look"),
    (Tab::Study, "Study"),
    (Tab::Engine, "Engine"),
    (Tab::Verify, "Verify"),
    (Tab::Lesson, "In place"),
    (Tab::Prison, "Prison"),
    (Tab::Tiling, "Tiling"),
];

/// Many fields: it has one for each tab that keeps anything.
#[derive(Default)]
pub struct SidePanel {
    tab: Tab,
    life: LifeTab,
    edit: EditTab,
    library: LibraryTab,
    study: StudyTab,
    verify: VerifyTab,
    lesson: LessonTab,
    prison: PrisonTab,
    tiling: TilingTab,
    tiling_stage: TilingStage,
    /// The board of the last frame.
    opened: Weak<Opened>,
    /// The folder that was being browsed then.
    folder: Option<PathBuf>,
}

impl SidePanel {
    pub fn has_stage(&self) -> bool {
        matches!(self.tab, Tab::Lesson | Tab::Prison | Tab::Tiling)
    }

    pub fn has_plot(&self) -> bool {
        self.tab == Tab::Study
    }

    /// The actions of keys or of the toolbar, as the open tab means them.
    pub fn translate(&mut self, actions: Vec<Action>, app: &App) -> Vec<Action> {
        let has_keys = self.library.has_keys(app);
        let flip = |action| match action {
            Action::View(ViewAction::Nudge([0.0, down])) => BrowseAction::Flip(down as isize).into(),
            Action::Build(BuildAction::Nudge((0, down))) if has_keys => {
                BrowseAction::Flip(down as isize).into()
            }
            action => action,
        };
        match self.tab {
            Tab::Lesson => actions.into_iter().filter_map(|action| self.lesson.translate(action)).collect(),
            Tab::Library if self.library.has_files() && !app.hides_panels => {
                actions.into_iter().map(flip).collect()
            }
            _ => actions,
        }
    }

    /// Opens the tab in which the outcome of some actions can be seen.
    pub fn follow(&mut self, app: &App, actions: &[Action]) {
        let needs_board = |action: &Action| match action {
            Action::View(action) => !matches!(action, ViewAction::SetTheme(_) | ViewAction::SetCanvas(_)),
            Action::Window(action) => {
                matches!(action, WindowAction::Ask(Some(Dialog::Picture | Dialog::Record)))
            }
            Action::Edit(_)
            | Action::Build(_)
            | Action::Tab(_)
            | Action::Play(
                PlayAction::Travel { .. }
                | PlayAction::Step { .. }
                | PlayAction::BigStep { .. }
                | PlayAction::GoTo(_),
            ) => true,
            _ => false,
        };
        let opened = app.view().map(|view| Arc::downgrade(&view.opened)).unwrap_or_default();
        let is_new_board = !std::mem::replace(&mut self.opened, opened).ptr_eq(&self.opened);
        self.library.follow(actions);
        if self.folder != app.browser.folder {
            self.folder.clone_from(&app.browser.folder);
            self.tab = Tab::Library;
            self.library.turn_to_folder(app);
        } else if actions.iter().any(|action| matches!(action, Action::Check(CheckAction::Identify(_)))) {
            self.tab = Tab::Study;
        } else if self.has_stage() && (actions.iter().any(needs_board) || is_new_board) {
            self.tab = Tab::Life;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        for tabs in TABS.chunks(5) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.spacing_mut().button_padding.x = 0.0;
                let width = ((ui.available_width() + 2.0) / 5.0 - 2.0).floor();
                for &(tab, name) in tabs {
                    if ui
                        .add_sized(vec2(width, 26.0), Button::selectable(self.tab == tab, name).truncate())
                        .clicked()
                    {
                        self.tab = tab;
                    }
                }
            });
        }
        ui.separator();
        if self.tab == Tab::Library {
            // Its lists scroll by themselves, under their search.
            return self.library.show(ui, app, actions);
        }
        ScrollArea::vertical().id_salt(self.tab).auto_shrink(false).show(ui, |ui| match self.tab {
            Tab::Life => self.life.show(ui, app, actions),
            Tab::Edit => self.edit.show(ui, app, actions),
            Tab::Library => {}
            Tab::Look => view_tab::show(ui, app, actions),
            Tab::Study => self.study.show(ui, app, actions),
            Tab::Engine => engine_tab::show(ui, app, actions),
            Tab::Verify => self.verify.show(ui, app, actions),
            Tab::Lesson => self.lesson.show(ui, app, actions),
            Tab::Prison => self.prison.show(ui, app, actions),
            Tab::Tiling => self.tiling.show(ui, app, actions),
        });
    }

    pub fn stage(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        // A field's usual colour is the stage's own.
        ui.visuals_mut().text_edit_bg_color = Some(super::style::colours().line.gamma_multiply(0.5));
        ScrollArea::vertical().id_salt(self.tab).auto_shrink(false).show(ui, |ui| match self.tab {
            Tab::Lesson => self.lesson.stage(ui, app, actions),
            Tab::Prison => prison_tab::stage(ui, app, actions),
            _ => self.tiling_stage.show(ui, app, actions),
        });
    }
}
