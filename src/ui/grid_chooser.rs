//! Chooses a grid by pictures of how its edges join: edges of one colour, arrow to arrow.
//!
//! The choice is spelled as a suffix and read back, so the form can make no grid that a file could not
//! name.

use super::style;
use super::widgets::{complaint, note, row, text_box};
use crate::life::{Grid, Resolved, Rule, Size};
use crate::puzzles::Ink;
use egui::{Button, Color32, Painter, Pos2, Rect, Role, Shape, Stroke, Ui, WidgetInfo, vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Torus,
    Dead,
    Unbounded,
    Tube,
    Klein,
    Cross,
    Sphere,
}

const KINDS: [(Kind, &str, &str); 7] = [
    (Kind::Torus, "Torus", "opposite edges are joined"),
    (Kind::Dead, "Dead", "nothing lives beyond the edges"),
    (Kind::Unbounded, "Unbounded", "an endless plane; the size is the soup's"),
    (Kind::Tube, "Tube", "one pair is joined, and the other way is endless"),
    (Kind::Klein, "Klein bottle", "one pair is joined with a twist"),
    (Kind::Cross, "Cross-surface", "both pairs are joined with a twist"),
    (Kind::Sphere, "Sphere", "the top is joined to the left, the bottom to the right"),
];

/// How one edge is drawn. An arrow points right or down, unless it is reversed.
#[derive(Clone, Copy)]
enum Edge {
    Open,
    Wall,
    Joined { colour: Color32, is_reversed: bool, slid: f32 },
}

#[derive(Default)]
pub struct GridChooser {
    kind: Kind,
    /// Whether it is the left and right edges, and not the top and bottom, that are shifted, twisted
    /// or joined into a tube.
    is_sideways: bool,
    torus_shift: String,
    klein_is_shifted: bool,
}

impl GridChooser {
    /// The grid of this size, if there is one.
    pub fn show(&mut self, ui: &mut Ui, size: Option<Size>) -> Option<Grid> {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let side = ((ui.available_width() + 3.0) / KINDS.len() as f32 - 3.0).floor().min(46.0);
            for (kind, name, help) in KINDS {
                let button = ui.add_sized([side; 2], Button::new("").selected(self.kind == kind).small());
                button.widget_info(|| WidgetInfo::selected(Role::Button, true, self.kind == kind, name));
                picture(ui.painter(), button.rect.shrink(0.22 * side), self.edges(kind));
                if button.on_hover_text(format!("{name}: {help}")).clicked() {
                    self.kind = kind;
                }
            }
        });
        let (_, name, help) = KINDS[self.kind as usize];
        note(ui, format!("{name}: {help}."));
        ui.scope(|ui| self.options(ui));
        let grid = size.map(|size| self.grid(size));
        complaint(ui, grid.as_ref().and_then(|grid| grid.as_ref().err()));
        grid?.ok()
    }

    fn options(&mut self, ui: &mut Ui) {
        match self.kind {
            Kind::Torus => drop(row(ui, "Shift", |ui, label| {
                let field = text_box(&mut self.torus_shift).id_salt("Shift").hint_text("none");
                ui.add(field)
                    .labelled_by(label.id)
                    .on_hover_text("The cells by which one edge is slid along its partner")
            })),
            Kind::Klein => {
                drop(row(ui, "Shift", |ui, _| ui.checkbox(&mut self.klein_is_shifted, "By one cell")))
            }
            _ => {}
        }
        let name = match self.kind {
            Kind::Torus if self.shift() != Some(0) => "Shifted",
            Kind::Tube => "Joined",
            Kind::Klein => "Twisted",
            _ => return,
        };
        row(ui, name, |ui, _| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 6.0;
            for (is_sideways, edges) in [(false, "Top, bottom"), (true, "Sides")] {
                if ui.add(Button::new(edges).selected(self.is_sideways == is_sideways)).clicked() {
                    self.is_sideways = is_sideways;
                }
            }
        });
    }

    fn shift(&self) -> Option<i64> {
        Some(self.torus_shift.trim())
            .filter(|text| !text.is_empty())
            .map_or(Some(0), |text| text.parse().ok())
    }

    /// By way of Golly's suffix, so that the two cannot disagree.
    fn grid(&self, Size { width, height }: Size) -> Result<Grid, String> {
        let marked = |letter: char, marks: &str| match self.is_sideways {
            false => format!("{letter}{width}{marks},{height}"),
            true => format!("{letter}{width},{height}{marks}"),
        };
        let suffix = match self.kind {
            Kind::Torus => {
                marked('T', &format!("{:+}", self.shift().ok_or("the shift must be a whole number")?))
            }
            Kind::Dead => marked('P', ""),
            Kind::Unbounded => String::new(),
            Kind::Tube if self.is_sideways => format!("T{width},0"),
            Kind::Tube => format!("T0,{height}"),
            Kind::Klein => marked('K', if self.klein_is_shifted { "*+1" } else { "*" }),
            Kind::Cross => marked('C', ""),
            Kind::Sphere if width == height => format!("S{width}"),
            Kind::Sphere => return Err("a sphere needs a square size".into()),
        };
        let Resolved { grid, .. } =
            Rule::resolve(&format!("Life:{suffix}")).map_err(|error| error.fault.to_string())?;
        Ok(grid.unwrap_or(Grid::Unbounded))
    }

    /// The top, the bottom, the left and the right.
    fn edges(&self, kind: Kind) -> [Edge; 4] {
        let joined = |colour: Color32, is_reversed: bool, is_slid: bool| Edge::Joined {
            colour,
            is_reversed,
            slid: if is_slid { 0.25 } else { 0.0 },
        };
        let first = joined(style::ink(Ink::Main), false, false);
        let second = joined(style::ink(Ink::Highlight), false, false);
        let [top, bottom, left, right] = match kind {
            Kind::Torus => {
                [first, joined(style::ink(Ink::Main), false, self.shift() != Some(0)), second, second]
            }
            Kind::Dead => [Edge::Wall; 4],
            Kind::Unbounded => [Edge::Open; 4],
            Kind::Tube => [first, first, Edge::Open, Edge::Open],
            Kind::Klein => {
                [first, joined(style::ink(Ink::Main), true, self.klein_is_shifted), second, second]
            }
            Kind::Cross => [
                first,
                joined(style::ink(Ink::Main), true, false),
                second,
                joined(style::ink(Ink::Highlight), true, false),
            ],
            Kind::Sphere => [first, second, first, second],
        };
        if self.is_sideways { [left, right, top, bottom] } else { [top, bottom, left, right] }
    }
}

fn picture(painter: &Painter, square: Rect, edges: [Edge; 4]) {
    let ends: [[Pos2; 2]; 4] = [
        [square.left_top(), square.right_top()],
        [square.left_bottom(), square.right_bottom()],
        [square.left_top(), square.left_bottom()],
        [square.right_top(), square.right_bottom()],
    ];
    for (edge, [start, end]) in edges.into_iter().zip(ends) {
        match edge {
            Edge::Open => painter.extend(Shape::dotted_line(
                &[start, end],
                style::colours().quiet,
                square.width() / 4.0 - 0.01,
                0.9,
            )),
            Edge::Wall => drop(painter.line_segment([start, end], Stroke::new(2.5, style::colours().quiet))),
            Edge::Joined { colour, is_reversed, slid } => {
                let along = (end - start).normalized() * if is_reversed { -4.5 } else { 4.5 };
                let middle = start.lerp(end, 0.5 + slid);
                let aside = vec2(-along.y, along.x);
                painter.line_segment([start, end], Stroke::new(1.5, colour));
                painter.add(Shape::convex_polygon(
                    vec![middle + along, middle - along + aside, middle - along - aside],
                    colour,
                    Stroke::NONE,
                ));
            }
        }
    }
}
