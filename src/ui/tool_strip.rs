//! The tools down the left side, each with a drawn icon.
//!
//! They are the rows under "Tools" in the table of commands.

use super::commands::{Command, TABLE};
use super::style;
use crate::app::{Action, App};
use egui::{Button, Painter, Rect, Role, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

pub const BUTTON_SIDE: f32 = 32.0;

pub fn show(ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
    ui.spacing_mut().item_spacing.y = 4.0;
    for entry in TABLE.iter().filter(|entry| entry.menu == "Tools") {
        let is_on = entry.is_on.is_some_and(|is_on| is_on(app));
        let button = ui.add(Button::new("").selected(is_on).min_size(vec2(BUTTON_SIDE, BUTTON_SIDE)));
        button.widget_info(|| WidgetInfo::selected(Role::Button, true, is_on, entry.label));
        let colours = style::colours();
        icon(
            ui.painter(),
            button.rect.shrink(8.0),
            entry.command,
            Stroke::new(1.5, if is_on { colours.accent } else { colours.text }),
        );
        let help = format!("{}: {} ({})", entry.label, entry.help.to_lowercase(), entry.key_text(ui.ctx()));
        actions.extend(button.on_hover_text(help).clicked().then(entry.action));
    }
}

/// Each is some strokes on a square of 16 a side.
fn icon(painter: &Painter, square: Rect, tool: Command, stroke: Stroke) {
    let strokes: &[&[(u8, u8)]] = match tool {
        Command::Pencil => &[&[(0, 16), (1, 11), (12, 0), (16, 4), (5, 15), (0, 16)], &[(10, 2), (14, 6)]],
        Command::Brush => {
            &[&[(16, 0), (7, 7), (9, 9), (16, 0)], &[(6, 8), (3, 10), (0, 16), (6, 14), (8, 10), (6, 8)]]
        }
        Command::Line => &[&[(1, 15), (15, 1)], &[(0, 13), (3, 16)], &[(13, 0), (16, 3)]],
        Command::Rectangle => &[&[(0, 2), (16, 2), (16, 14), (0, 14), (0, 2)]],
        Command::Eraser => &[&[(16, 15), (4, 15), (0, 11), (10, 1), (16, 7), (8, 15)], &[(5, 6), (11, 12)]],
        Command::Pick => &[
            &[(0, 16), (1, 12), (9, 4)],
            &[(0, 16), (4, 15), (12, 7)],
            &[(7, 2), (14, 9)],
            &[(10, 3), (13, 0), (16, 3), (13, 6)],
        ],
        Command::Object => &[
            &[(0, 16), (9, 7)],
            &[(12, 0), (12, 8)],
            &[(8, 4), (16, 4)],
            &[(9, 1), (15, 7)],
            &[(15, 1), (11, 5)],
        ],
        Command::Ruler => &[
            &[(0, 4), (16, 4), (16, 12), (0, 12), (0, 4)],
            &[(4, 4), (4, 8)],
            &[(8, 4), (8, 9)],
            &[(12, 4), (12, 8)],
        ],
        Command::Label => &[&[(2, 16), (8, 0), (14, 16)], &[(4, 11), (12, 11)]],
        Command::Select => &[
            &[(0, 5), (0, 0), (5, 0)],
            &[(11, 0), (16, 0), (16, 5)],
            &[(16, 11), (16, 16), (11, 16)],
            &[(5, 16), (0, 16), (0, 11)],
        ],
        _ => &[
            &[(8, 0), (8, 16)],
            &[(0, 8), (16, 8)],
            &[(5, 3), (8, 0), (11, 3)],
            &[(5, 13), (8, 16), (11, 13)],
            &[(3, 5), (0, 8), (3, 11)],
            &[(13, 5), (16, 8), (13, 11)],
        ],
    };
    for points in strokes {
        let points: Vec<_> = points
            .iter()
            .map(|&(x, y)| pos2(square.left() + f32::from(x), square.top() + f32::from(y)))
            .collect();
        painter.extend(points.windows(2).map(|ends| Shape::line_segment([ends[0], ends[1]], stroke)));
    }
}
