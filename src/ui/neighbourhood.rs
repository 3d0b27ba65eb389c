//! A small picture of the cells that a rule looks at.
//!
//! The heavier a cell counts, the stronger its colour, and a negative weight has another. A large neighbourhood is sampled.

use super::style;
use crate::life::rule::Lattice;
use crate::life::{Rect as Area, Rule};
use egui::{Color32, Mesh, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

const SIDE: f32 = 62.0;

/// The most cells on each side of the middle that are drawn.
const MOST_CELLS: i64 = 30;

pub fn show(ui: &mut Ui, rule: &Rule) {
    let (frame, response) = ui.allocate_exact_size(Vec2::splat(SIDE), Sense::hover());
    let about = "The cells that a cell looks at";
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, about));
    response.on_hover_text(about);
    let reach = i64::from(rule.reach());
    let drawn = reach.min(MOST_CELLS);
    let cells = || Area::of_cell((0, 0)).grown(drawn).cells();
    let weight = |(x, y): (i64, i64)| rule.weight((x * reach / drawn, y * reach / drawn));
    let heaviest = cells().map(|cell| weight(cell).abs()).fold(1, i64::max);
    let side = SIDE / (2 * drawn + 1) as f32;
    let colours = style::colours();
    let mut mesh = Mesh::default();
    for (x, y) in cells() {
        let [across, down] = [x as f32, y as f32];
        let (place, size) = match rule.lattice() {
            Lattice::Hexagons if (x - y).abs() <= drawn => {
                (vec2(across - down / 2.0, 0.87 * down), vec2(1.0, 0.87))
            }
            Lattice::Hexagons if weight((x, y)) == 0 => continue,
            Lattice::Triangles if (2 * y.abs() > drawn && weight((x, y)) == 0) => continue,
            _ => (vec2(across, down), Vec2::splat(1.0)),
        };
        let share = 0.25 + 0.75 * weight((x, y)).abs() as f32 / heaviest as f32;
        let colour: Color32 = match weight((x, y)).signum() {
            _ if (x, y) == (0, 0) => colours.amber,
            0 => colours.well,
            1 => colours.well.lerp_to_gamma(colours.accent, share),
            _ => colours.well.lerp_to_gamma(colours.bad, share),
        };
        let gap = if side >= 4.0 { 1.0 } else { 0.0 };
        mesh.add_colored_rect(
            Rect::from_center_size(frame.center() + place * side, size * side - Vec2::splat(gap)),
            colour,
        );
    }
    ui.painter().add(mesh);
}
