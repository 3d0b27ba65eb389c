//! The row of figures along the bottom.
//!
//! The population is always shown with the generation that it was counted at. Long numbers are cut short,
//! and shown in full on request.

use crate::app::App;
use crate::base::{brief, grouped, rounded};
use crate::life::Point;
use dashu_int::UBig;
use egui::{Align, Label, Layout, Response, RichText, Sense, Ui};

pub fn show(ui: &mut Ui, app: &App, pointer: Option<&Point>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        let (generation, population) = app.document().figures();
        in_full(figure(ui, "Generation", &brief(&generation), 60.0), Some(&generation));
        let text = match population {
            Some((population, None)) => brief(population),
            Some((population, Some(counted))) => {
                format!("{} at generation {}", brief(population), brief(counted))
            }
            None => "counting…".to_owned(),
        };
        in_full(figure(ui, "Population", &text, 76.0), population.map(|(population, _)| population));
        let speed = match app.view().and_then(|view| view.rate) {
            _ if app.document().playback.jump().is_some() => "flat out".to_owned(),
            _ if !app.document().playback.is_running() => "paused".to_owned(),
            None => "measuring…".to_owned(),
            Some(rate) if !app.document().grid().is_bounded() => format!("{} gen/s", rounded(rate)),
            Some(rate) => {
                format!(
                    "{} gen/s, {} cells/s",
                    rounded(rate),
                    rounded(rate * app.camera().board().cell_count() as f64)
                )
            }
        };
        figure(ui, "Speed", &speed, 176.0)
            .on_hover_text("The effective speed: cells that sleep are counted too");
        figure(ui, "Pointer", &pointer.map_or("–".to_owned(), Point::brief), 84.0);
        let scale = app.camera().cell_pixels();
        let zoom = if scale >= 100.0 {
            format!("{scale:.0}:1")
        } else if scale >= 1.0 {
            format!("{}:1", rounded(scale))
        } else {
            format!("1:{}", rounded(1.0 / scale))
        };
        if ui.available_width() > 170.0 {
            figure(ui, "Zoom", &zoom, 40.0);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let engine = app.view().map(|view| match view.engine.awaits_kernels {
                true => "CPU, while the GPU's kernels are compiled".to_owned(),
                false => view.engine.factory.description(),
            });
            let label = Label::new(RichText::new(engine.unwrap_or_default()).small().weak());
            let label = ui.add(label.truncate());
            if let Some(view) = app.view() {
                label.on_hover_text(view.engine.reason.to_string());
            }
        });
    });
}

/// Shows every digit under the pointer, and copies them on a click.
fn in_full(figure: Response, number: Option<&UBig>) {
    let Some(number) = number else { return };
    let figure = figure.on_hover_ui(|ui| {
        ui.add(Label::new(grouped(number)).wrap());
        ui.weak("Click to copy");
    });
    if figure.clicked() {
        figure.ctx.copy_text(number.to_string());
    }
}

/// A name and a value. The value's room grows in steps, so that what follows does not jitter.
fn figure(ui: &mut Ui, name: &str, value: &str, room: f32) -> Response {
    ui.label(RichText::new(name).small().weak());
    let response = ui.add(Label::new(RichText::new(value).small()).sense(Sense::CLICK));
    let width = response.rect.width();
    ui.add_space(room.max((width / 16.0).ceil() * 16.0) - width + 4.0);
    response
}
