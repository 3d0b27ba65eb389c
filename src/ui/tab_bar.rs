//! The row of open boards above the canvas.
//!
//! Tabs get narrower as they get more, and then the row scrolls. A star marks unsaved work.

use super::commands::{Command, tick_margin};
use super::style;
use crate::app::{Action, App, Message, OpenDocument, TabAction};
use crate::base::{name_of, shortened};
use crate::document::DocumentId;
use egui::{Align, Button, Layout, RichText, Role, ScrollArea, Ui, WidgetInfo, vec2};

const WIDTHS: (f32, f32) = (130.0, 190.0);
const CLOSE_WIDTH: f32 = 22.0;
const HEIGHT: f32 = 24.0;

#[derive(Default)]
pub struct TabBar {
    /// The one that was last scrolled to.
    shown: Option<DocumentId>,
}

pub fn name_of_tab(open: &OpenDocument) -> String {
    let star = if open.timeline().unsaved.is_some() { "*" } else { "" };
    open.view.as_ref().map_or("…".to_owned(), |view| format!("{star}{}", view.name))
}

impl TabBar {
    pub fn show(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        let is_new = self.shown.replace(app.tabs.current_id()) != Some(app.tabs.current_id());
        ui.spacing_mut().interact_size.y = HEIGHT;
        ui.spacing_mut().button_padding = vec2(7.0, 2.0);
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        ui.style_mut().always_scroll_the_only_direction = true;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                pairing(ui, app, actions);
                let new = Command::New.custom_button(ui, Button::new("+"), actions);
                new.widget_info(|| WidgetInfo::labeled(Role::Button, true, "New tab"));
                let width = (ui.available_width() / app.tabs.all().len() as f32 - 4.0)
                    .clamp(WIDTHS.0, WIDTHS.1)
                    .floor();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| {
                        app.tabs.all().for_each(|open| tab(ui, open, (width, is_new), app, actions))
                    });
                });
            });
        });
    }
}

/// A choice of what to compare with, or the way back to one board.
fn pairing(ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
    let label = Command::SideBySide.entry().label;
    if app.tabs.pair().is_some() {
        Command::SideBySide.custom_button(ui, Button::new(label).selected(true), actions);
        return;
    }
    ui.menu_button(label, |ui| {
        ui.set_min_width(200.0);
        Command::CompareWithCopy.button(ui, actions);
        let others = app.tabs.all().filter(|open| open.id() != app.tabs.current_id());
        ScrollArea::vertical().show(ui, |ui| {
            for open in others {
                let item = ui.button(format!("Beside {}", shortened(&name_of_tab(open), 40)));
                actions.extend(item.clicked().then_some(TabAction::Compare(open.id()).into()));
            }
        });
    });
}

/// All tabs as items of a menu.
pub fn list(ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
    for open in app.tabs.all() {
        let name = (tick_margin(), shortened(&name_of_tab(open), 40));
        let item = ui.add(Button::selectable(open.id() == app.tabs.current_id(), name));
        actions.extend(item.clicked().then_some(TabAction::Show(open.id()).into()));
    }
}

fn tab(
    ui: &mut Ui,
    open: &OpenDocument,
    (width, scrolls): (f32, bool),
    app: &App,
    actions: &mut Vec<Action>,
) {
    let id = open.id();
    let is_current = id == app.tabs.current_id();
    let is_in_sight = app.tabs.in_sight().iter().any(|other| other.id() == id);
    let name = name_of_tab(open);
    let mut text = RichText::new(&name);
    if app.tabs.is_preview(id) {
        text = text.italics();
    }
    if !is_current && open.messages.0.iter().any(Message::is_error) {
        text = text.color(style::colours().bad);
    }
    ui.spacing_mut().item_spacing.x = 0.0;
    let corners = |left: u8, right: u8| egui::CornerRadius { nw: left, sw: left, ne: right, se: right };
    let button =
        Button::new(text).selected(is_in_sight).right_text("").truncate().corner_radius(corners(5, 0));
    let button = ui.add_sized([width - CLOSE_WIDTH, HEIGHT], button);
    button.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_current, format!("Tab {name}")));
    let close = ui.add_sized(
        [CLOSE_WIDTH, HEIGHT],
        Button::new("×").selected(is_in_sight).corner_radius(corners(0, 5)),
    );
    close.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Close {name}")));
    ui.add_space(4.0);
    if is_current {
        let whole = button.rect.union(close.rect);
        ui.painter().hline(whole.x_range().shrink(3.0), whole.bottom() - 1.0, (2.0, style::colours().accent));
        if scrolls {
            ui.scroll_to_rect(whole, None);
        }
    }
    actions.extend(button.clicked().then_some(TabAction::Show(id).into()));
    actions.extend((close.clicked() || button.middle_clicked()).then_some(TabAction::Close(Some(id)).into()));
    button.context_menu(|ui| {
        let beside = ui.add_enabled(!is_current, Button::new("Show beside the current one"));
        actions.extend(beside.clicked().then_some(TabAction::Compare(id).into()));
        actions.extend(ui.button("Close").clicked().then_some(TabAction::Close(Some(id)).into()));
    });
    button.on_hover_text(open.view.as_ref().and_then(|view| view.file.as_ref()).map_or(name, name_of));
}
