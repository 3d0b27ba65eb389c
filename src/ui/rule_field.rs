//! The field for a rule: it points at a fault, spells the rule out, and offers the rules that have a name or a file.
//!
//! It resolves the text in every frame, so what it says is always of what is in it.

use super::style;
use super::widgets::{complaint, note, remark, row, text_box};
use crate::app::{App, RuleOffer};
use crate::base::shortened;
use crate::life::rule::{PRESETS, RuleError, RuleFault};
use crate::life::{Grid, Resolved, Rule};
use egui::text::LayoutJob;
use egui::{Button, Color32, Key, Popup, ScrollArea, Stroke, TextBuffer, TextFormat, TextStyle, Ui, vec2};

const MENU_BUTTON_WIDTH: f32 = 52.0;
const MENU_WIDTH: f32 = 300.0;
const MOST_MATCHES: usize = 8;

/// A description with more letters than this starts at the edge, and not below the field.
const MOST_INDENTED: usize = 50;

pub struct Typed {
    pub rule: Option<Resolved>,
    /// Whether it was entered, or picked, just now.
    pub is_chosen: bool,
}

pub fn rule_field(ui: &mut Ui, name: &str, text: &mut String, app: &App) -> Typed {
    let mut is_chosen = row(ui, name, |ui, label| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 4.0;
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
            let job = marked(ui, text.as_str(), app);
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let width = ui.available_width() - MENU_BUTTON_WIDTH - 4.0;
        let field = text_box(text).id_salt(name).desired_width(width).layouter(&mut layouter);
        let is_entered = ui.add(field).labelled_by(label.id).lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter));
        let menu = ui
            .add(Button::new("Pick…").min_size(vec2(MENU_BUTTON_WIDTH, 0.0)))
            .on_hover_text("Well-known rules and rule files. Type a part of a name to search");
        let picked = Popup::menu(&menu)
            .width(MENU_WIDTH)
            .show(|ui| list(ui, app.rule_offers("")))
            .and_then(|menu| menu.inner);
        picked.map(|picked| *text = picked).is_some() || is_entered
    });
    let offers = match app.resolve_rule(text) {
        Err(RuleError { fault, .. }) if !matches!(fault, RuleFault::File(_) | RuleFault::Empty) => {
            app.rule_offers(text)
        }
        _ => Vec::new(),
    };
    if !offers.is_empty() {
        let picked = ui.scope(|ui| matches(ui, &offers, is_chosen)).inner;
        let Some(picked) = picked else { return Typed { rule: None, is_chosen: false } };
        *text = picked;
        is_chosen = true;
    }
    let parsed = app.resolve_rule(text);
    match &parsed {
        Ok(Resolved { rule, grid, .. }) => match description(text, rule, *grid) {
            long if long.len() > MOST_INDENTED => drop(ui.scope(|ui| note(ui, long))),
            short => remark(ui, short),
        },
        Err(error) => drop(ui.scope(|ui| complaint(ui, Some(&error.to_string())))),
    }
    Typed { rule: parsed.ok(), is_chosen }
}

/// The text, with the character at fault in red.
fn marked(ui: &Ui, text: &str, app: &App) -> LayoutJob {
    let plain = TextFormat::simple(TextStyle::Body.resolve(ui.style()), style::colours().text);
    let fault = app
        .resolve_rule(text)
        .err()
        .filter(|error| !error.fault.is_of_whole())
        .and_then(|error| text.char_indices().nth(error.at));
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
    let name = PRESETS
        .iter()
        .find(|preset| preset.rule == spelling)
        .map(|preset| preset.name.to_owned())
        .filter(|name| *name != spelling);
    let family = (*rule != Rule::LIFE).then(|| rule.description());
    [canonical, name, family].into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// The first few rules whose names have what is typed. Enter takes the only one.
fn matches(ui: &mut Ui, offers: &[RuleOffer], is_entered: bool) -> Option<String> {
    let buttons = |ui: &mut Ui| {
        let is_picked = |offer: &&RuleOffer| {
            ui.add(Button::new(&offer.name).truncate())
                .on_hover_text(format!("{}\n{}", offer.text, offer.about).trim())
                .clicked()
        };
        offers.iter().take(MOST_MATCHES).filter(is_picked).last()
    };
    let picked =
        ui.horizontal_wrapped(buttons).inner.or(offers.first().filter(|_| is_entered && offers.len() == 1));
    if offers.len() > MOST_MATCHES {
        note(ui, format!("{} more have this in their names.", offers.len() - MOST_MATCHES));
    }
    picked.map(|offer| offer.text.clone())
}

fn list(ui: &mut Ui, offers: Vec<RuleOffer>) -> Option<String> {
    let entry = |ui: &mut Ui, offer: &RuleOffer| {
        let format = |font: TextStyle, colour: Color32| TextFormat::simple(font.resolve(ui.style()), colour);
        let mut job = LayoutJob::default();
        job.append(&shortened(&offer.name, 60), 0.0, format(TextStyle::Button, style::colours().text));
        if offer.text != offer.name {
            job.append(&offer.text, 8.0, format(TextStyle::Small, style::colours().accent));
        }
        if !offer.about.is_empty() {
            job.append(&format!("\n{}", offer.about), 0.0, format(TextStyle::Small, style::colours().quiet));
        }
        ui.add(Button::new(job).wrap()).clicked()
    };
    let height = 0.6 * ui.ctx().content_rect().height();
    let list = |ui: &mut Ui| offers.into_iter().filter(|offer| entry(ui, offer)).last();
    ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .show(ui, list)
        .inner
        .map(|offer| offer.text)
}
