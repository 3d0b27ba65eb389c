//! The row of figures along the bottom.
//!
//! The population is always shown with the generation that it was counted at.

use crate::app::App;
use crate::base::{grouped, rounded};
use crate::life::Point;
use egui::{Align, Label, Layout, Response, RichText, Ui};

pub fn show(ui: &mut Ui, app: &App, pointer: Option<&Point>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        let (generation, population) = app.document().figures();
        figure(ui, "Generation", &grouped(generation), 60.0);
        let population = match population {
            Some((population, None)) => grouped(population),
            Some((population, Some(counted))) => {
                format!("{} at generation {}", grouped(population), grouped(counted))
            }
            None => "counting…".to_owned(),
        };
        figure(ui, "Population", &population, 76.0);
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
        figure(ui, "Pointer", &pointer.map_or("–".to_owned(), Point::to_string), 84.0);
        let scale = app.camera().cell_pixels();
        let zoom = if scale >= 1.0 {
            format!("{}:1", rounded(scale))
        } else {
            format!("1:{}", rounded(1.0 / scale))
        };
        if ui.available_width() > 330.0 {
            figure(ui, "Zoom", &zoom, 40.0);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let engine = app.view().map(|view| match view.engine.awaits_kernels {
                true => "CPU, while the GPU's kernels are compiled".to_owned(),
                false => view.engine.factory.description(),
            });
            ui.add(Label::new(RichText::new(engine.unwrap_or_default()).small().weak()).truncate());
        });
    });
}

/// A name and a value. The value's room grows in steps, so that what follows does not jitter.
fn figure(ui: &mut Ui, name: &str, value: &str, room: f32) -> Response {
    ui.label(RichText::new(name).small().weak());
    let response = ui.label(RichText::new(value).small());
    let width = response.rect.width();
    ui.add_space(room.max((width / 16.0).ceil() * 16.0) - width + 4.0);
    response
}
