//! The egui panels. They read the app and return actions.
//!
//! They call no engine and touch no file. All that they keep is what is half typed or half dragged, and
//! their textures.

mod calculator;
mod canvas;
mod commands;
mod diagnostic;
mod dialogs;
mod edit_tab;
mod editing;
mod engine_tab;
mod gestures;
mod grid_chooser;
mod library_tab;
mod life_tab;
mod minimap;
mod new_board;
mod overlays;
mod prison_tab;
mod query;
mod raster;
mod rule_field;
mod safety;
mod sides;
mod soup_form;
mod status_bar;
mod study_tab;
mod style;
#[cfg(test)]
mod tests;
mod tiling_tab;
mod timeline;
mod tool_strip;
mod toolbar;
mod verify_tab;
mod view_tab;
mod widgets;

pub use style::install_style;

use crate::app::{Action, App, CheckAction};
use egui::{Button, CentralPanel, Frame, Margin, Panel, ScrollArea, Ui, vec2};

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
    Prison,
    Tiling,
}

const TABS: [(Tab, &str); 9] = [
    (Tab::Life, "Life"),
    (Tab::Library, "Library"),
    (Tab::Edit, "Cells"),
    (Tab::Look, "Look"),
    (Tab::Study, "Study"),
    (Tab::Engine, "Engine"),
    (Tab::Verify, "Verify"),
    (Tab::Prison, "Prison"),
    (Tab::Tiling, "Tiling"),
];

/// What only the panels need to remember: the open tab, typed text and a drag under way.
#[derive(Default)]
pub struct Panels {
    type_ahead: commands::TypeAhead,
    /// Whether a field had the focus at the end of the last frame.
    was_typing: bool,
    side: SidePanel,
    dialogs: dialogs::Dialogs,
    timeline: timeline::TimelineBar,
    minimap: minimap::Minimap,
    /// How many texts have been put on the clipboard.
    copied: u64,
    query: query::QueryDialog,
    prompt: overlays::PathPrompt,
    canvas: canvas::CanvasInput,
}

#[derive(Default)]
struct SidePanel {
    tab: Tab,
    life: life_tab::LifeTab,
    edit: edit_tab::EditTab,
    library: library_tab::LibraryTab,
    study: study_tab::StudyTab,
    verify: verify_tab::VerifyTab,
    prison: prison_tab::PrisonTab,
    tiling: tiling_tab::TilingTab,
}

impl Panels {
    /// Lays out one frame. The board itself is drawn beneath it.
    pub fn show(&mut self, ui: &mut Ui, app: &App) -> Vec<Action> {
        style::set_theme(ui.ctx(), app.settings.look.theme);
        ui.reset_style();
        if let (count, text) = &app.editor().copied
            && std::mem::replace(&mut self.copied, *count) != *count
        {
            ui.ctx().copy_text(text.to_string());
        }
        let mut actions = commands::take_keys(ui.ctx(), app, &mut self.type_ahead, self.was_typing);
        let bar = |across: i8, down: i8| {
            Frame::new().fill(style::colours().panel).inner_margin(Margin::symmetric(across, down))
        };
        Panel::top("toolbar").frame(bar(10, 8)).show(ui, |ui| toolbar::show(ui, app, &mut actions));
        Panel::bottom("status")
            .frame(bar(12, 3))
            .show(ui, |ui| status_bar::show(ui, app, self.canvas.pointer.as_ref()));
        let widest = (ui.available_width() - 160.0).clamp(280.0, 640.0);
        Panel::right("side").frame(bar(14, 12)).default_size(330.0).size_range(280.0..=widest).show(
            ui,
            |ui| {
                self.side.show(ui, app, &mut actions);
            },
        );
        Panel::bottom("timeline").frame(bar(12, 2)).show(ui, |ui| self.timeline.show(ui, app, &mut actions));
        let tools =
            Panel::left("tools").frame(bar(6, 8)).resizable(false).exact_size(tool_strip::BUTTON_SIDE + 13.0);
        tools.show(ui, |ui| tool_strip::show(ui, app, &mut actions));
        let area = CentralPanel::no_frame().show(ui, |ui| self.canvas.show(ui, app, &mut actions)).inner;
        overlays::cycle(ui.ctx(), area, app);
        overlays::messages(ui.ctx(), area, app, &mut actions);
        diagnostic::show(ui.ctx(), area, app, &mut actions);
        editing::options(ui.ctx(), area, app, &mut actions);
        self.minimap.show(ui.ctx(), area, app, &mut actions);
        self.dialogs.show(ui.ctx(), app, &mut actions);
        safety::question(ui.ctx(), app, &mut actions);
        self.query.show(ui.ctx(), app, &mut actions);
        self.prompt.show(ui.ctx(), app, &mut actions);
        if actions.iter().any(|action| matches!(action, Action::Check(CheckAction::Identify(_)))) {
            self.side.tab = Tab::Study;
        }
        self.was_typing = ui.ctx().text_edit_focused();
        actions
    }
}

impl SidePanel {
    fn show(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        for tabs in TABS.chunks(5) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.spacing_mut().button_padding.x = 2.0;
                let width = ((ui.available_width() + 4.0) / 5.0 - 4.0).floor();
                for &(tab, name) in tabs {
                    if ui.add_sized(vec2(width, 26.0), Button::selectable(self.tab == tab, name)).clicked() {
                        self.tab = tab;
                    }
                }
            });
        }
        ui.separator();
        ScrollArea::vertical().id_salt(self.tab).auto_shrink(false).show(ui, |ui| match self.tab {
            Tab::Life => self.life.show(ui, app, actions),
            Tab::Edit => self.edit.show(ui, app, actions),
            Tab::Library => self.library.show(ui, app, actions),
            Tab::Look => view_tab::show(ui, app, actions),
            Tab::Study => self.study.show(ui, app, actions),
            Tab::Engine => engine_tab::show(ui, app, actions),
            Tab::Verify => self.verify.show(ui, app, actions),
            Tab::Prison => self.prison.show(ui, app, actions),
            Tab::Tiling => self.tiling.show(ui, app, actions),
        });
    }
}
