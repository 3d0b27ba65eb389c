//! The "In place" tab: the reference at work, cell by cell, beside the GPU's two buffers.
//!
//! The side panel has the board as text, and the main area has the arrays and what steps them. While the tab is open, the
//! keys and buttons that play and paste are its own.

use super::style;
use super::widgets::{LONGEST_TYPED, complaint, heading, legend, note, primary_button, sentence};
use crate::app::calculators::{Lesson, LessonAction};
use crate::app::{Action, App, EditAction, PlayAction};
use crate::base::counted;
use crate::document::Destination;
use crate::life::rule::bit_at;
use crate::life::sweep::{BORN, DIED, Sweep, SweepStep};
use crate::life::{Cell, Pattern, Rect as Area, World};
use crate::puzzles::Ink;
use egui::{
    Align2, Button, Color32, FontId, Label, Rect, RichText, Role, Sense, Slider, Stroke, StrokeKind,
    TextEdit, Ui, WidgetInfo, vec2,
};
use std::time::Duration;

const GLIDER: &str =
    "[[0,0,0,0,0,0],\n [0,0,1,0,0,0],\n [0,0,0,1,0,0],\n [0,1,1,1,0,0],\n [0,0,0,0,0,0],\n [0,0,0,0,0,0]]";

/// The cells of a buffer are drawn at this share of the size of the reference's.
const BUFFER_SHARE: f32 = 0.62;
const GAP: f32 = 22.0;

pub struct LessonTab {
    text: String,
    /// The text that was last loaded.
    loaded: Option<String>,
    /// In play, the time at which the next step is due.
    next_step: Option<f64>,
    /// Steps a second.
    pace: u8,
}

impl Default for LessonTab {
    fn default() -> Self {
        Self { text: GLIDER.into(), loaded: None, next_step: None, pace: 3 }
    }
}

impl LessonTab {
    /// What an action for the board means here, if it is not used up.
    pub fn translate(&mut self, action: Action) -> Option<Action> {
        Some(Action::Lesson(match action {
            Action::Play(PlayAction::ToggleRun) => {
                self.next_step = self.next_step.xor(Some(0.0));
                return None;
            }
            Action::Edit(EditAction::PasteText(text)) if text.len() <= LONGEST_TYPED => {
                self.text = text.clone();
                self.loaded = Some(text.clone());
                LessonAction::Load(text)
            }
            Action::Edit(EditAction::PasteText(text)) => LessonAction::Load(text),
            Action::Play(PlayAction::Step { .. }) => LessonAction::Step,
            Action::Play(PlayAction::BigStep { .. }) => LessonAction::FinishSweep,
            Action::Play(PlayAction::Travel { to: Destination::StepBack, .. }) => LessonAction::StepBack,
            Action::Play(PlayAction::Travel { to: Destination::Start, .. }) => LessonAction::StartOver,
            other => return Some(other),
        }))
    }

    pub fn show(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        let lesson = &app.calculators.lesson;
        heading(ui, "One array, stepped in place");
        note(
            ui,
            "This is the reference that every engine is checked against. It has no second board, so a cell that changes must still show its old state to the cells after it. A first sweep marks such cells, and a second settles the marks.",
        );
        let mut uses_marks = lesson.uses_marks();
        let switch = ui
            .checkbox(&mut uses_marks, "Use the marks")
            .on_hover_text("Without them each cell is overwritten at once");
        actions.extend(switch.changed().then_some(LessonAction::UseMarks(uses_marks).into()));
        for (number, meaning) in
            (0..).zip(["0: dead", "1: alive", "2: was alive, now dead", "3: was dead, now alive"])
        {
            legend(ui, if number == 0 { style::colours().line } else { fill(number) }, meaning);
        }
        let label = ui.weak("The board: paste a matrix, or any small pattern");
        let field =
            TextEdit::multiline(&mut self.text).char_limit(LONGEST_TYPED).font(egui::TextStyle::Monospace);
        ui.add(field.desired_rows(4).desired_width(f32::INFINITY)).labelled_by(label.id);
        complaint(ui, lesson.error.as_ref());
        if self.loaded.as_ref() != Some(&self.text) {
            actions.push(LessonAction::Load(self.loaded.insert(self.text.clone()).clone()).into());
        }
        if let Some((World { rule, grid, .. }, _)) = &lesson.start {
            note(ui, format!("{rule}, on a {}. {}", grid.kind(), rule.in_words()));
        }
    }

    /// The main area.
    pub fn stage(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        let lesson = &app.calculators.lesson;
        let (Some(sweep), Some((world, _))) = (&lesson.sweep, &lesson.start) else { return };
        ui.horizontal_wrapped(|ui| self.controls(ui, lesson, actions));
        let part = match sweep.last {
            SweepStep::None => "before the first cell",
            SweepStep::Marked(..) if sweep.uses_marks => "the first sweep counts and marks",
            SweepStep::Marked(..) => "one sweep, with no marks",
            SweepStep::Settled(..) => "the second sweep settles the marks",
            SweepStep::Ended => "done",
        };
        heading(ui, &format!("Generation {} to {}: {part}", sweep.generation, sweep.generation + 1));
        let next =
            lesson.buffers.iter().flatten().map(|buffers| &buffers.generations[sweep.generation + 1]).next();
        let is_wrong = |cell: &Cell| {
            sweep.last == SweepStep::Ended
                && next.is_some_and(|next| next.state(*cell) != sweep.number_at(*cell))
        };
        let wrong: Vec<Cell> = sweep.area().cells().filter(is_wrong).collect();
        let verdict = match wrong.len() {
            _ if sweep.last != SweepStep::Ended || next.is_none() => String::new(),
            0 => " The array is the same as the buffer that the GPU wrote.".to_owned(),
            count => format!(
                " The array is wrong in {}: the sweep read cells that it had overwritten.",
                counted(count, "cell")
            ),
        };
        ui.allocate_ui(vec2(ui.available_width(), 42.0), |ui| {
            ui.set_min_height(42.0);
            let colour = if wrong.is_empty() { style::colours().text } else { style::colours().bad };
            ui.add(Label::new(RichText::new(sweep.explanation() + &verdict).size(15.0).color(colour)).wrap());
        });
        arrays(ui, lesson, sweep, world, &wrong);
    }

    fn controls(&mut self, ui: &mut Ui, lesson: &Lesson, actions: &mut Vec<Action>) {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 8.0;
        let play = primary_button(if self.next_step.is_some() { "Stop" } else { "Play the sweep" });
        if ui.add(play.min_size(vec2(112.0, 0.0))).on_hover_text("Go from cell to cell (Enter)").clicked() {
            self.next_step = self.next_step.xor(Some(0.0));
        }
        for (name, key, action) in [
            ("Next cell", "Space", LessonAction::Step),
            ("Previous", "Backspace", LessonAction::StepBack),
            ("Finish the sweep", "Tab", LessonAction::FinishSweep),
            ("Start over", "Ctrl+R", LessonAction::StartOver),
        ] {
            let is_possible =
                lesson.can_step() || matches!(action, LessonAction::StepBack | LessonAction::StartOver);
            actions.extend(
                ui.add_enabled(is_possible, Button::new(name))
                    .on_hover_text(key)
                    .clicked()
                    .then_some(action.into()),
            );
        }
        ui.spacing_mut().slider_width = 60.0;
        let slider = ui.add(Slider::new(&mut self.pace, 1..=60).logarithmic(true).suffix("/s"));
        slider
            .on_hover_text("Cells a second")
            .widget_info(|| WidgetInfo::slider(true, self.pace.into(), "Cells a second"));
        let now = ui.input(|input| input.time);
        self.next_step = self.next_step.filter(|_| lesson.can_step());
        if let Some(due) = &mut self.next_step {
            if now >= *due {
                actions.push(LessonAction::Step.into());
                *due = now + 1.0 / f64::from(self.pace);
            }
            ui.ctx().request_repaint_after(Duration::from_secs_f64(*due - now));
        }
    }
}

fn fill(number: u8) -> Color32 {
    let colours = style::colours();
    match number {
        0 => colours.card,
        DIED => colours.bad,
        BORN => colours.amber,
        _ => style::ink(Ink::Main),
    }
}

/// The reference's array, and to its right the two buffers.
fn arrays(ui: &mut Ui, lesson: &Lesson, sweep: &Sweep, world: &World, wrong: &[Cell]) {
    let area = sweep.area();
    let room = vec2(ui.available_width() - 2.0 * GAP, ui.clip_rect().bottom() - ui.cursor().top() - 110.0);
    let share = room.x / (1.0 + 2.0 * BUFFER_SHARE);
    let side = (share / area.width() as f32).min(room.y / area.height() as f32).floor().clamp(6.0, 96.0);
    let width = (side * area.width() as f32).max(share.min(240.0));
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        let titled = |ui: &mut Ui, width: f32, title: &str, contents: &mut dyn FnMut(&mut Ui)| {
            ui.vertical(|ui| {
                ui.set_width(width);
                ui.add(Label::new(title).truncate());
                contents(ui);
            });
        };
        titled(ui, width, if sweep.uses_marks { "The reference: one array" } else { "A naive sweep: one array" }, &mut |ui| {
            let square = numbers(ui, "Array", area, side, &|cell| sweep.number_at(cell));
            let frame = |cell: Cell, width: f32, colour: Color32| {
                ui.painter().rect_stroke(square(cell), 2, Stroke::new(width, colour), StrokeKind::Inside);
            };
            if let SweepStep::Marked(cell, visit) = sweep.last {
                for (neighbour, is_counted) in neighbours(world, cell, visit.around) {
                    frame(neighbour, 1.5, style::colours().quiet);
                    if is_counted {
                        ui.painter().circle_stroke(square(neighbour).center(), 0.33 * side, Stroke::new(2.0, style::colours().well));
                    }
                }
            }
            if let SweepStep::Marked(cell, _) | SweepStep::Settled(cell, _) = sweep.last {
                // A live cell may have the colour of text.
 frame(cell, 0.13 * side, style::colours().well);
                frame(cell, (0.08 * side).max(1.5), style::colours().text);
            }
            wrong.iter().for_each(|&cell| frame(cell, 4.0, style::colours().bad));
            note(ui, match wrong {
                [] => "The thick frame is the current cell. Its neighbours have thin ones, and a ring if they count as alive. Rows and columns count from 0.",
                _ => "The cells in red frames are wrong.",
            });
        });
        for (buffer, name) in ["A", "B"].into_iter().enumerate() {
            let is_read = buffer == sweep.generation % 2;
            let generation = sweep.generation + usize::from(!is_read);
            let cells: Option<&Pattern> = lesson.buffers.iter().flatten().map(|buffers| &buffers.generations[generation]).next();
            titled(ui, BUFFER_SHARE * width, &format!("GPU buffer {name}"), &mut |ui| {
                let Some(cells) = cells else { return };
                _ = numbers(ui, &format!("Buffer {name}"), area, (BUFFER_SHARE * side).floor(), &|cell| cells.state(cell));
                note(ui, format!("Generation {generation}, only {}.", if is_read { "read" } else { "written" }));
            });
        }
    });
    note(ui, about_buffers(lesson));
}

fn about_buffers(lesson: &Lesson) -> String {
    match &lesson.buffers {
        None => "The GPU's kernel is being made ready.".to_owned(),
        Some(Ok(buffers)) => format!(
            "The GPU needs no marks: it writes all cells at once into a second buffer, and then the two change places. These were read back from {}.",
            buffers.adapter
        ),
        Some(Err(error)) => format!("The GPU's buffers cannot be shown. {}.", sentence(&error.to_string())),
    }
}

/// Those of a cell that are on the board, across any joined edge, and whether each was counted.
fn neighbours(world: &World, (x, y): Cell, around: u16) -> impl Iterator<Item = (Cell, bool)> {
    let offsets = Area::new(-1, -1, 3, 3).cells().filter(|&offset| world.rule.weight(offset) != 0);
    offsets.filter_map(move |offset| {
        let (seen, _) = world.seen_through(Area::of_cell((x + offset.0, y + offset.1))).pop()?;
        Some(((seen.left, seen.top), around & bit_at(offset) != 0))
    })
}

/// Draws a number in each cell, and returns where each cell is.
fn numbers(
    ui: &mut Ui,
    name: &str,
    area: Area,
    side: f32,
    number_at: &dyn Fn(Cell) -> u8,
) -> impl Fn(Cell) -> Rect + use<> {
    let (whole, response) =
        ui.allocate_exact_size(side * vec2(area.width() as f32, area.height() as f32), Sense::hover());
    let row = |y: i64| (area.left..area.right).map(|x| number_at((x, y)).to_string()).collect::<String>();
    let rows = || (area.top..area.bottom).map(row).collect::<Vec<_>>().join(" ");
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("{name}: {}", rows())));
    let square = move |(x, y): Cell| {
        Rect::from_min_size(
            whole.min + side * vec2((x - area.left) as f32, (y - area.top) as f32),
            vec2(side, side),
        )
        .shrink(1.0)
    };
    for cell in area.cells() {
        let number = number_at(cell);
        ui.painter().rect(
            square(cell),
            2,
            fill(number),
            Stroke::new(1.0, style::colours().line),
            StrokeKind::Inside,
        );
        let colour = if number == 0 { style::colours().quiet } else { style::colours().well };
        if side >= 11.0 {
            ui.painter().text(
                square(cell).center(),
                Align2::CENTER_CENTER,
                number,
                FontId::proportional((0.45 * side).round().max(9.0)),
                colour,
            );
        }
    }
    square
}
