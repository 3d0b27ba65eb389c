//! The list of a folder's patterns, in the Library tab.
//!
//! Only the rows in sight are laid out, and only their pictures are asked for, so its length does not matter.

use super::thumbnail::thumbnail;
use super::widgets::{complaint, note, sentence, text_box};
use super::{raster, style};
use crate::app::{Action, App, BrowseAction};
use crate::base::{counted, grouped};
use crate::engine::Raster;
use crate::render::Theme;
use egui::{
    Align, Key, Label, Layout, Modifiers, Rect, RichText, Role, ScrollArea, Sense, TextureHandle, Ui,
    UiBuilder, WidgetInfo, vec2,
};
use std::collections::HashMap;
use std::sync::Arc;

const ROW: f32 = 54.0;
const PICTURE: f32 = 48.0;

/// The textures of pictures, by their address. Each keeps its picture, so that no other gets that.
type Textures = HashMap<usize, (Arc<Raster>, Theme, TextureHandle)>;

#[derive(Default)]
pub struct BrowserList {
    textures: Textures,
    /// The row that was last scrolled to.
    chosen: Option<usize>,
}

impl BrowserList {
    pub fn show(&mut self, ui: &mut Ui, has_keys: bool, app: &App, actions: &mut Vec<Action>) {
        let browser = &app.browser;
        let mut search = browser.search.clone();
        let id = ui.make_persistent_id("Search the files");
        if ui.memory(|memory| memory.has_focus(id)) {
            let [up, down] = [Key::ArrowUp, Key::ArrowDown]
                .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as isize);
            actions.extend((up != down).then_some(BrowseAction::Flip(down - up).into()));
        }
        let field = ui.add(text_box(&mut search).id(id).hint_text("Search the names"));
        field.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, "Search the files"));
        actions.extend(field.changed().then_some(BrowseAction::Search(search).into()));
        let (matches, all) = browser.counts();
        note(
            ui,
            match all {
                _ if browser.is_listing() => "Listing the files…".to_owned(),
                0 => "There are no patterns here.".to_owned(),
                _ if matches == all && has_keys => {
                    format!("{}. Up and Down go through them.", counted(all, "file"))
                }
                _ if matches == all => format!("{}.", counted(all, "file")),
                _ => format!("{} of {}.", grouped(matches), counted(all, "file")),
            },
        );
        complaint(ui, browser.trouble());
        ui.spacing_mut().item_spacing.y = 0.0;
        let newly_chosen =
            browser.chosen.filter(|_| std::mem::replace(&mut self.chosen, browser.chosen) != browser.chosen);
        let earlier = std::mem::take(&mut self.textures);
        let area = ScrollArea::vertical()
            .id_salt((&browser.folder, &browser.search))
            .auto_shrink(false)
            .animated(false);
        area.show_rows(ui, ROW, matches, |ui, rows| {
            if let Some(place) = newly_chosen {
                let top = ui.max_rect().min + vec2(0.0, (place as f32 - rows.start as f32) * ROW);
                ui.scroll_to_rect(Rect::from_min_size(top, vec2(1.0, ROW)), None);
            }
            actions.extend((rows != browser.seen).then(|| BrowseAction::See(rows.clone()).into()));
            rows.for_each(|place| self.row(ui, place, &earlier, app, actions));
        });
    }

    fn row(&mut self, ui: &mut Ui, place: usize, earlier: &Textures, app: &App, actions: &mut Vec<Action>) {
        let Some(file) = app.browser.file(place) else { return };
        let glance = app.browser.glance(file);
        let (_, area) = ui.allocate_space(vec2(ui.available_width(), ROW));
        let is_chosen = app.browser.chosen == Some(place);
        let response = ui.interact(area, ui.make_persistent_id(place), Sense::CLICK);
        response.widget_info(|| {
            WidgetInfo::selected(Role::Button, true, is_chosen, format!("Show {}", file.name))
        });
        if is_chosen || response.hovered() {
            let fill = if is_chosen { ui.visuals().selection.bg_fill } else { style::colours().card };
            ui.painter().rect_filled(area, 5, fill);
        }
        let theme = app.look().theme;
        let texture = glance.and_then(|glance| glance.picture.as_ref()).map(|(picture, rule)| {
            let key = Arc::as_ptr(picture).addr();
            let kept = earlier.get(&key).filter(|(_, made_in, _)| *made_in == theme).cloned();
            let new =
                || (Arc::clone(picture), theme, raster::themed_texture(ui.ctx(), picture, &theme, rule));
            &self.textures.entry(key).insert_entry(kept.unwrap_or_else(new)).into_mut().2
        });
        thumbnail(ui, Rect::from_min_size(area.min + vec2(3.0, 3.0), vec2(PICTURE, PICTURE)), texture);
        let rest = area.with_min_x(area.left() + PICTURE + 10.0).shrink2(vec2(3.0, 0.0));
        let ui = &mut ui.new_child(
            UiBuilder::new().id_salt(place).max_rect(rest).layout(Layout::right_to_left(Align::Center)),
        );
        ui.spacing_mut().button_padding.x = 6.0;
        let failure = glance.and_then(|glance| glance.about.as_ref().err());
        if failure.is_none() {
            let stamp = ui
                .button("Stamp")
                .on_hover_text("Float it over the board that you work on; a click lands it");
            stamp.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Stamp {}", file.name)));
            actions.extend(stamp.clicked().then_some(BrowseAction::Stamp(place).into()));
        }
        let (folder, name) = file.name.rsplit_once(['/', '\\']).unwrap_or(("", &file.name));
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.add_space(if folder.is_empty() { 11.0 } else { 4.0 });
            let small = |text: &str| RichText::new(text).small().weak();
            let about = match glance.map(|glance| &glance.about) {
                Some(Err(why)) => small(&sentence(why)).color(style::colours().bad),
                about => small(about.and_then(|about| about.as_deref().ok()).unwrap_or("…")),
            };
            let lines = [Some(RichText::new(name)), Some(about), (!folder.is_empty()).then(|| small(folder))];
            lines
                .into_iter()
                .flatten()
                .for_each(|line| drop(ui.add(Label::new(line).truncate().show_tooltip_when_elided(false))));
        });
        actions.extend(response.clicked().then_some(BrowseAction::Show(place).into()));
        response.on_hover_text(failure.map_or(file.name.clone(), |why| format!("{}: {why}", file.name)));
    }
}
