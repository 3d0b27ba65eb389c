//! What a corner of the canvas says of the picture: what its colours and marks mean, and that the board has settled.
//!
//! It takes no clicks, so the board can be drawn on beneath it.

use super::widgets::{card_frame, legend, sentence};
use super::{counts, style};
use crate::app::App;
use crate::base::brief;
use dashu_int::UBig;
use egui::{Align, Align2, Area, Context, FontId, Id, Rect, Role, Sense, Ui, WidgetInfo, remap, vec2};

pub const ID: &str = "legend";
const BAR: [f32; 2] = [200.0, 9.0];

pub fn show(context: &Context, canvas: Rect, app: &App) {
    let settled = app.view().and_then(|view| view.settled.as_ref());
    let level = app.camera().view().level;
    let shows_densities = level > 0 && app.document().life().is_some();
    // A paste and a search need the room for their options.
    let is_crowded = app.editor().floating.is_some() || app.document().aids.copies.is_some();
    if is_crowded
        || app.document().shows_sides()
        || !(settled.is_some() || shows_densities || counts::are_shown(app))
    {
        return;
    }
    let area = Area::new(Id::unique(ID))
        .pivot(Align2::LEFT_BOTTOM)
        .fixed_pos(canvas.left_bottom() + vec2(10.0, -10.0));
    area.fade_in(false).interactable(false).show(context, |ui| {
        ui.set_max_width(canvas.width() - 20.0);
        card_frame(style::colours().line).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            if shows_densities {
                densities(ui, level, app);
            }
            if counts::are_shown(app) {
                ui.small("Each cell's live neighbours");
                counts::colours()
                    .into_iter()
                    .zip(["A ring: will be born", "A disc: will die"])
                    .for_each(|(colour, meaning)| legend(ui, colour, meaning));
            }
            settled.into_iter().for_each(|settled| {
                drop(ui.colored_label(style::colours().accent, sentence(&settled.to_string())))
            });
        });
    });
}

/// As much of the scale as any density has a place on.
fn densities(ui: &mut Ui, level: u32, app: &App) {
    let contrast = app.document().viewport.seen.contrast;
    let side = brief(UBig::ONE << level as usize);
    ui.small(format!("Density in blocks {side} cells wide"));
    let (area, response) = ui.allocate_exact_size(vec2(BAR[0], BAR[1] + 16.0), Sense::hover());
    let places = contrast.place_of(0.0)..=contrast.place_of(1.0);
    for x in (0..BAR[0] as u8).step_by(2).map(f32::from) {
        let colour = app.look().theme.density_colour(remap(x, 0.0..=BAR[0], places.clone()));
        ui.painter().rect_filled(
            Rect::from_min_size(area.min + vec2(x, 0.0), vec2(2.5, BAR[1])),
            0,
            style::colour(colour),
        );
    }
    let percents =
        [0.0, 0.5, 1.0].map(|share| 100.0 * contrast.density_at(remap(share, 0.0..=1.0, places.clone())));
    let texts =
        percents.map(|percent| format!("{percent:.*}%", usize::from(percents[2] - percents[0] < 20.0)));
    for ((text, align), x) in texts.iter().zip([Align::Min, Align::Center, Align::Max]).zip([
        area.left(),
        area.center().x,
        area.right(),
    ]) {
        ui.painter().text(
            [x, area.bottom()].into(),
            Align2([align, Align::Max]),
            text,
            FontId::proportional(12.0),
            style::colours().quiet,
        );
    }
    response
        .widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Densities: {}", texts.join(" to "))));
}
