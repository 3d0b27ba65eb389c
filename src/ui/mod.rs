//! The egui panels. They read the app and return actions.
//!
//! They call no engine and touch no file. All that they keep is what is half typed or half dragged, and
//! their textures.

mod aids;
mod browser;
mod calculator;
mod canvas;
mod commands;
mod counts;
mod diagnostic;
mod dialogs;
mod edit_tab;
mod editing;
mod engine_tab;
mod export_dialog;
mod figure;
mod gestures;
mod grid_chooser;
mod legend;
mod lesson_tab;
mod library_tab;
mod life_tab;
mod manual;
mod minimap;
mod neighbourhood;
mod new_board;
mod notes_dialog;
mod overlays;
mod pair;
mod plot_panel;
mod prison_tab;
mod query;
mod raster;
mod rule_field;
mod safety;
mod side_panel;
mod sides;
mod soup_form;
mod state_picker;
mod status_bar;
mod study_tab;
mod style;
mod tab_bar;
#[cfg(test)]
mod tests;
mod thumbnail;
mod tiling_stage;
mod tiling_tab;
mod timeline;
mod tool_options;
mod tool_strip;
mod toolbar;
mod verify_tab;
mod view_tab;
mod widgets;

pub use style::install_style;

use crate::app::{Action, App, PlayAction};
use egui::{Align2, CentralPanel, Frame, Margin, Panel, Rect, Ui};
use side_panel::SidePanel;

/// What only the panels need to remember: the open tab, typed text and a drag under way.
#[derive(Default)]
pub struct Panels {
    type_ahead: commands::TypeAhead,
    /// Whether a field had the focus at the end of the last frame.
    was_typing: bool,
    side: SidePanel,
    dialogs: dialogs::Dialogs,
    timeline: timeline::TimelineBar,
    plot: plot_panel::PlotPanel,
    minimap: minimap::Minimap,
    tab_bar: tab_bar::TabBar,
    /// The number of the last text that was put on the clipboard.
    copied: u64,
    query: query::QueryDialog,
    prompt: overlays::PathPrompt,
    canvas: canvas::CanvasInput,
}

fn bar(across: i8, down: i8) -> Frame {
    Frame::new().fill(style::colours().panel).inner_margin(Margin::symmetric(across, down))
}

impl Panels {
    /// Lays out one frame. The board itself is drawn beneath it.
    pub fn show(&mut self, ui: &mut Ui, app: &App) -> Vec<Action> {
        style::set_theme(ui.ctx(), app.look().theme);
        ui.ctx().set_zoom_factor(f32::from(app.settings.scale) / 100.0);
        ui.reset_style();
        if let Some((number, text)) = app.last_copy().filter(|(number, _)| *number > self.copied) {
            self.copied = *number;
            ui.ctx().copy_text(text.to_string());
        }
        let keys = commands::take_keys(ui.ctx(), app, &mut self.type_ahead, self.was_typing);
        let mut actions = self.side.translate(keys, app);
        if !app.hides_panels {
            let mut clicks = Vec::new();
            Panel::top("toolbar").frame(bar(10, 8)).show(ui, |ui| toolbar::show(ui, app, &mut clicks));
            // A button that says Pause is for the board that plays, in any tab.
            let is_pause = |action: &mut Action| {
                *action == PlayAction::ToggleRun.into() && !app.document().playback.is_paused()
            };
            actions.extend(clicks.extract_if(.., is_pause));
            actions.extend(self.side.translate(clicks, app));
            Panel::bottom("status")
                .frame(bar(12, 3))
                .show(ui, |ui| status_bar::show(ui, app, self.canvas.pointer.as_ref()));
            let widest = (ui.available_width() - 160.0).clamp(280.0, 640.0);
            let side = Panel::right("side").frame(bar(14, 12)).default_size(330.0).size_range(280.0..=widest);
            side.show(ui, |ui| self.side.show(ui, app, &mut actions));
        }
        let area = match self.side.has_stage() {
            true => {
                self.canvas.leave(&mut actions);
                let stage = CentralPanel::no_frame().frame(bar(18, 12).fill(style::colours().well));
                stage.show(ui, |ui| self.side.stage(ui, app, &mut actions)).response.rect
            }
            false => self.board(ui, app, &mut actions),
        };
        // A stage has its buttons at the top.
        let place = if self.side.has_stage() { Align2::CENTER_BOTTOM } else { Align2::CENTER_TOP };
        overlays::messages(ui.ctx(), area, place, app, &mut actions);
        diagnostic::show(ui.ctx(), area, app, &mut actions);
        self.dialogs.show(ui.ctx(), app, &mut actions);
        safety::question(ui.ctx(), app, &mut actions);
        self.query.show(ui.ctx(), app, &mut actions);
        self.prompt.show(ui.ctx(), app, &mut actions);
        self.side.follow(app, &actions);
        self.was_typing = ui.ctx().text_edit_focused();
        actions
    }

    /// The canvas, with what is around and over it. Returns where it is.
    fn board(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) -> Rect {
        if !app.hides_panels {
            Panel::top("tabs").frame(bar(6, 4)).show(ui, |ui| self.tab_bar.show(ui, app, actions));
            let tools = Panel::left("tools")
                .frame(bar(6, 8))
                .resizable(false)
                .exact_size(tool_strip::BUTTON_SIDE + 13.0);
            tools.show(ui, |ui| tool_strip::show(ui, app, actions));
            if self.side.has_plot() {
                let height = ui.available_height();
                let plot =
                    Panel::bottom("plot").frame(bar(10, 6)).resizable(true).default_size(0.42 * height);
                plot.size_range(130.0..=(0.55 * height).max(130.0))
                    .show(ui, |ui| self.plot.show(ui, app, actions));
            }
            Panel::bottom("timeline").frame(bar(12, 2)).show(ui, |ui| self.timeline.show(ui, app, actions));
        }
        let area = CentralPanel::no_frame().show(ui, |ui| self.canvas.show(ui, app, actions)).inner;
        if !app.hides_panels {
            let boards = if app.tabs.pair().is_some() {
                area.with_max_y(pair::halves(area)[0].bottom())
            } else {
                area
            };
            legend::show(ui.ctx(), boards, app);
            tool_options::show(ui.ctx(), boards, app, actions);
            self.minimap.show(ui.ctx(), boards, app, actions);
        }
        area
    }
}
