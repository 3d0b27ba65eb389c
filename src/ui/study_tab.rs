//! The Study tab: what a pattern is, the form for a measurement, and the runs of the plot.
//!
//! The plot itself lies under the board: see `plot_panel`.

use super::plot_panel::ink_of;
use super::style;
use super::widgets::{
    answer, card, complaint, fact, heading, note, parsed_field, primary_button, progress, row, text_box,
};
use crate::analysis::{Identity, Schedule};
use crate::app::{Action, App, CheckAction, Exhibit, FileAction, FilePurpose, Run, Studies, StudyAction};
use crate::base::{grouped, parse_count, parse_natural, parse_positive, parse_within};
use crate::document::Measurement;

use dashu_int::UBig;
use egui::{Align, Button, Label, Layout, Role, Sense, Ui, WidgetInfo, vec2};

pub struct StudyTab {
    most: String,
    every: String,
    last: String,
    seeds: String,
}

impl Default for StudyTab {
    fn default() -> Self {
        Self {
            most: grouped(Identity::USUAL_GENERATIONS),
            every: "1".into(),
            last: "1,000".into(),
            seeds: String::new(),
        }
    }
}

/// Reads `1, 2, 3`, `1 2 3` or `1-3`.
fn parse_seeds(text: &str) -> Result<Vec<u64>, String> {
    let mut seeds = Vec::new();
    for part in text.split([',', ';', ' ']).filter(|part| !part.is_empty()) {
        let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
        let is_grouped = part.len() > 1 && part.starts_with('0');
        match (parse_count(first), parse_count(last)) {
            (Ok(first), Ok(last)) if first <= last && !is_grouped => {
                seeds.extend((first..=last).take(Studies::MOST_MEASURED + 1))
            }
            _ => return Err("expected seeds such as 1, 2, 3 or 1-3, with no commas within a number".into()),
        }
    }
    match seeds.len() {
        ..=Studies::MOST_MEASURED => Ok(seeds),
        _ => Err(format!("the plot has a limit of {} runs", Studies::MOST_MEASURED)),
    }
}

impl StudyTab {
    pub fn show(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        self.identify(ui, app, actions);
        heading(ui, "Measure");
        note(ui, "Runs a copy from the start, with your edits and changes of rule, and counts it exactly.");
        let measurement = self.form(ui, app);
        let studies = &app.document().studies;
        ui.horizontal(|ui| match &studies.measuring {
            Some(job) => {
                actions.extend(ui.button("Stop").clicked().then_some(StudyAction::Stop.into()));
                progress(ui, job.progress().fraction());
            }
            None => {
                let button = ui.add_enabled(
                    measurement.is_some() && !app.document().is_busy(),
                    primary_button("Measure now"),
                );
                actions.extend(
                    measurement
                        .filter(|_| button.clicked())
                        .map(|measurement| StudyAction::Measure(measurement).into()),
                );
                let clear = ui.add_enabled(
                    studies.runs().any(|run| run.id != Studies::PLAYED),
                    Button::new("Clear the plot"),
                );
                actions.extend(clear.clicked().then_some(StudyAction::Clear.into()));
            }
        });
        complaint(ui, studies.failure.as_ref());
        ui.spacing_mut().item_spacing.y = 2.0;
        studies.runs().for_each(|run| run_row(ui, run, actions));
        if studies.runs().any(|run| run.is_shown && run.series.provenance.is_none()) {
            note(
                ui,
                "Play is counted by the clock, so its counts differ from run to run, and no line crosses a jump.",
            );
        }
    }

    fn identify(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        heading(ui, "Identify");
        note(
            ui,
            "Runs a copy until its shape comes back. A selection is taken alone, on the unbounded plane.",
        );
        let most = parsed_field(ui, "Generations", &mut self.most, |text| {
            parse_within(text, 1..=Identity::MOST_GENERATIONS)
        });
        let label =
            if app.editor().selection.is_some() { "Identify the selection" } else { "Identify the board" };
        if ui.add_enabled(most.is_some() && !app.document().is_busy(), primary_button(label)).clicked() {
            actions.extend(most.map(|value| Action::Check(CheckAction::Identify(value))));
        }
        ui.scope(|ui| {
            if let Some(identity) = &app.document().studies.identity {
                card(ui, |ui| {
                    for (name, value) in identity.facts() {
                        if name == "apgcode" {
                            answer(ui, name, &value, |_| {})
                        } else {
                            fact(ui, name, &value)
                        }
                    }
                });
            }
        });
    }

    /// The measurement, if the fields are right.
    fn form(&mut self, ui: &mut Ui, app: &App) -> Option<Measurement> {
        row(ui, "Every", |ui, label| {
            ui.add(text_box(&mut self.every).id_salt("Every").desired_width(50.0))
                .labelled_by(label.id)
                .on_hover_text("The generations from one count to the next");
            let label = ui.weak("Up to");
            ui.add(text_box(&mut self.last).id_salt("Up to"))
                .labelled_by(label.id)
                .on_hover_text("The last generation");
        });
        let is_soup = app
            .view()
            .and_then(|view| view.opened.about.provenance.origin()?.soup)
            .is_some_and(|soup| soup.level > 0);
        ui.add_enabled_ui(is_soup, |ui| {
            row(ui, "Seeds", |ui, label| {
                let hint = if is_soup { "This one, or such as 1, 2, 3" } else { "Only for a soup" };
                ui.add(text_box(&mut self.seeds).id_salt("Seeds").hint_text(hint)).labelled_by(label.id)
            })
        });
        let read = || {
            let seeds = if is_soup { parse_seeds(&self.seeds)? } else { Vec::new() };
            let first = if seeds.is_empty() { app.document().timeline().first } else { UBig::ZERO };
            let schedule =
                Schedule { first, last: parse_natural(&self.last)?, every: parse_positive(&self.every)? };
            schedule.check(Measurement::MOST_ROWS)?;
            Ok(Measurement { every: schedule.every, last: schedule.last, seeds })
        };
        let measurement: Result<_, String> = read();
        complaint(ui, measurement.as_ref().err());
        measurement.ok()
    }
}

fn run_row(ui: &mut Ui, run: &Run, actions: &mut Vec<Action>) {
    let name = &run.series.name;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 4.0;
        let mut is_shown = run.is_shown;
        let switch = ui.checkbox(&mut is_shown, "");
        switch.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_shown, format!("Show {name}")));
        actions.extend(switch.changed().then_some(StudyAction::Show(run.id, is_shown).into()));
        let (swatch, _) = ui.allocate_exact_size(vec2(14.0, 3.0), Sense::hover());
        ui.painter().rect_filled(swatch, 0, style::ink(ink_of(run)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let help = match run.series.provenance {
                Some(_) => "Its populations, as cellarium run --populations writes them",
                None => "Its populations, at the generations that happened to be counted",
            };
            let save = ui.small_button("CSV…").on_hover_text(help);
            save.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("CSV… {name}")));
            let text = || Exhibit::Text(run.series.populations_csv().into());
            actions.extend(save.clicked().then(|| FileAction::Offer(text(), FilePurpose::Table).into()));
            if let Some(command) = run.series.command() {
                let copy = ui
                    .small_button("Copy")
                    .on_hover_text(format!("Copy the command that counts the same:\n{command}"));
                copy.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Copy {name}")));
                if copy.clicked() {
                    ui.ctx().copy_text(command);
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(name).truncate()));
        });
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_are_listed_or_spanned() {
        assert_eq!(["1, 2,3", "1-3", " 1 2-3"].map(parse_seeds), [(); 3].map(|()| Ok(vec![1, 2, 3])));
        assert!(
            ["1,000", "3-1", "x", "0-18446744073709551615"].iter().all(|text| parse_seeds(text).is_err())
        );
    }
}
