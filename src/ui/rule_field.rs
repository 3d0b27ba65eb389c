//! The field for a rule: it points at a fault, spells the rule out, and offers the presets.
//!
//! It resolves the text in every frame, so what it says is always of what is in it.

use super::style;
use super::widgets::{complaint, remark, row, text_box};
use crate::life::rule::{PRESETS, Preset};
use crate::life::{Grid, Resolved, Rule};
use egui::text::LayoutJob;
use egui::{Button, Color32, Key, Popup, ScrollArea, Stroke, TextBuffer, TextFormat, TextStyle, Ui, vec2};

const MENU_BUTTON_WIDTH: f32 = 52.0;
const MENU_WIDTH: f32 = 300.0;

pub struct Typed {
    pub rule: Option<Resolved>,
    /// Whether it was entered, or picked from the presets, just now.
    pub is_chosen: bool,
}

pub fn rule_field(ui: &mut Ui, name: &str, text: &mut String) -> Typed {
    let is_chosen = row(ui, name, |ui, label| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 4.0;
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
            let job = marked(ui, text.as_str());
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let width = ui.available_width() - MENU_BUTTON_WIDTH - 4.0;
        let field = text_box(text).id_salt(name).desired_width(width).layouter(&mut layouter);
        let is_entered = ui.add(field).labelled_by(label.id).lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter));
        let menu = ui
            .add(Button::new("Pick…").min_size(vec2(MENU_BUTTON_WIDTH, 0.0)))
            .on_hover_text("Well-known rules");
        let picked = Popup::menu(&menu).width(MENU_WIDTH).show(presets).and_then(|menu| menu.inner);
        picked.inspect(|preset| *text = preset.rule.to_owned()).is_some() || is_entered
    });
    let parsed = Rule::resolve(text);
    match &parsed {
        Ok(Resolved { rule, grid, .. }) => remark(ui, description(text, rule, *grid)),
        Err(error) => drop(ui.scope(|ui| complaint(ui, Some(&error.to_string())))),
    }
    Typed { rule: parsed.ok(), is_chosen }
}

/// The text, with the character at fault in red.
fn marked(ui: &Ui, text: &str) -> LayoutJob {
    let plain = TextFormat::simple(TextStyle::Body.resolve(ui.style()), style::colours().text);
    let fault = Rule::resolve(text).err().and_then(|error| text.char_indices().nth(error.at));
    let (start, end) = fault.map_or((text.len(), text.len()), |(at, found)| (at, at + found.len_utf8()));
    let wrong = TextFormat {
        color: style::colours().well,
        background: style::colours().bad,
        underline: Stroke::new(1.0, style::colours().bad),
        ..plain.clone()
    };
    let mut job = LayoutJob::default();
    job.append(&text[..start], 0.0, plain.clone());
    job.append(&text[start..end], 0.0, wrong);
    job.append(&text[end..], 0.0, plain);
    job
}

/// Its canonical form unless that is what was typed, its name, and its family.
fn description(text: &str, rule: &Rule, grid: Option<Grid>) -> String {
    let spelling = rule.to_string();
    let suffix = grid.unwrap_or(Grid::Unbounded);
    let canonical = Some(format!("{spelling}{suffix}")).filter(|canonical| canonical != text);
    let name = PRESETS.iter().find(|preset| preset.rule == spelling).map(|preset| preset.name.to_owned());
    let family = (*rule != Rule::LIFE).then(|| rule.description());
    [canonical, name, family].into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn presets(ui: &mut Ui) -> Option<Preset> {
    let entry = |ui: &mut Ui, preset: &Preset| {
        let format = |font: TextStyle, colour: Color32| TextFormat::simple(font.resolve(ui.style()), colour);
        let mut job = LayoutJob::default();
        job.append(preset.name, 0.0, format(TextStyle::Button, style::colours().text));
        job.append(preset.rule, 8.0, format(TextStyle::Small, style::colours().accent));
        job.append(&format!("\n{}", preset.about), 0.0, format(TextStyle::Small, style::colours().quiet));
        ui.add(Button::new(job).wrap()).clicked()
    };
    let height = 0.6 * ui.ctx().content_rect().height();
    let list = |ui: &mut Ui| PRESETS.into_iter().filter(|preset| entry(ui, preset)).last();
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, list).inner
}
