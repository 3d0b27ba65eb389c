//! A small picture of the cells that a rule looks at.
//!
//! The heavier a cell counts, the stronger its colour, and a negative weight has another. A large neighbourhood is sampled.

use super::style;
use crate::life::rule::Lattice;
use crate::life::{Rect as Area, Rule};
use egui::{Color32, Mesh, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

const SIDE: f32 = 62.0;
const TRIANGLE_HEIGHT: f32 = 1.732;

/// The most cells on each side of the middle that are drawn.
const MOST_CELLS: i64 = 30;

pub fn show(ui: &mut Ui, rule: &Rule) {
    let (frame, response) = ui.allocate_exact_size(Vec2::splat(SIDE), Sense::hover());
    let about = "The cells that a cell looks at";
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, about));
    response.on_hover_text(format!("{about}. A stronger colour counts for more, and red counts against"));
    let reach = i64::from(rule.reach());
    let drawn = reach.min(MOST_CELLS);
    let cells = || Area::of_cell((0, 0)).grown(drawn).cells();
    let weight = |(x, y): (i64, i64)| rule.weight((x * reach / drawn, y * reach / drawn));
    let heaviest = cells().map(|cell| weight(cell).abs()).fold(1, i64::max);
    let last_row = cells().filter(|&cell| weight(cell) != 0).map(|(_, y)| y.abs()).fold(0, i64::max);
    let places = match rule.lattice() {
        // Each is two places wide.
        Lattice::Triangles => ((2 * drawn + 2) as f32).max(TRIANGLE_HEIGHT * (2 * last_row + 1) as f32),
        _ => (2 * drawn + 1) as f32,
    };
    let side = SIDE / places;
    let colours = style::colours();
    let mut mesh = Mesh::default();
    for (x, y) in cells() {
        let [across, down] = [x as f32, y as f32];
        let (place, size) = match rule.lattice() {
            Lattice::Hexagons if (x - y).abs() <= drawn => {
                (vec2(across - down / 2.0, 0.87 * down), vec2(1.0, 0.87))
            }
            Lattice::Hexagons if weight((x, y)) == 0 => continue,
            Lattice::Triangles if y.abs() > last_row => continue,
            Lattice::Triangles => (vec2(across, TRIANGLE_HEIGHT * down), vec2(2.0, TRIANGLE_HEIGHT)),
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
        let area = Rect::from_center_size(frame.center() + place * side, size * side - Vec2::splat(gap));
        match rule.lattice() {
            Lattice::Triangles => {
                add_triangle(&mut mesh, area.shrink2(vec2(gap / 2.0, 0.0)), (x + y) % 2 == 0, colour)
            }
            _ => mesh.add_colored_rect(area, colour),
        }
    }
    ui.painter().add(mesh);
    if side < 3.0 {
        ui.painter().circle_filled(frame.center(), 2.0, colours.amber);
    }
}

fn add_triangle(mesh: &mut Mesh, area: Rect, points_down: bool, colour: Color32) {
    let corners = match points_down {
        true => [area.left_top(), area.right_top(), area.center_bottom()],
        false => [area.left_bottom(), area.right_bottom(), area.center_top()],
    };
    let first = mesh.vertices.len() as u32;
    corners.into_iter().for_each(|corner| mesh.colored_vertex(corner, colour));
    mesh.add_triangle(first, first + 1, first + 2);
}
