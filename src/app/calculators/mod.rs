//! The state of the two calculators: from the fields of their tabs to the answers of `puzzles`.
//!
//! The tilings have four answers, each a `Calculator` of its own: the count, a drawing, a table and a check. The `lesson`
//! on the in-place method is kept beside them.

mod calculator;
mod lesson;
#[cfg(test)]
mod tests;

pub use calculator::{Calculator, Field};
pub use lesson::{Lesson, LessonAction};

use crate::base::{grouped, parse_natural, parse_within, shortened};
use crate::document::Waker;

use crate::puzzles::prison::{PrisonAnswer, Row};
use crate::puzzles::tiling::{
    Checked, Drawing, Pick, Pieces, Question, Strip, TilingAnswer, table_of_counts,
};
use dashu_int::UBig;
use std::num::NonZeroU64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrisonForm {
    pub cells: String,
    pub days: String,
    /// The first cell that is drawn, from 0.
    pub first_shown: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TilingForm {
    pub length: String,
    pub height: u64,
    pub pieces: Pieces,
    pub modulus: String,
    pub is_exact: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Prison(PrisonForm),
    Tiling(TilingForm),
    Draw(Pick),
    /// The tiling with this number, as typed.
    DrawNumber(String),
    Check,
    CancelPrison,
    CancelTiling,
    /// The counts up to this length, as typed.
    Table(String),
}

#[derive(Default)]
pub struct Calculators {
    pub prison: Calculator<PrisonAnswer>,
    pub tiling: Calculator<TilingAnswer>,
    pub drawing: Calculator<Drawing>,
    pub check: Calculator<Checked>,
    pub table: Calculator<Vec<[String; 2]>>,
    pub lesson: Lesson,
    /// The last good question about tilings.
    question: Option<Question>,
}

impl Calculators {
    pub(super) fn apply(&mut self, request: Request, wake: &Waker) {
        match request {
            Request::Prison(form) => self.ask_prison(&form, wake),
            Request::Tiling(form) => self.ask_tiling(&form, wake),
            Request::Draw(pick) => self.draw(|_| Ok(pick), wake),
            Request::DrawNumber(text) => self.draw(|count| numbered(&text, count), wake),
            Request::Check => {
                let Some(question) = self.question.clone() else { return };
                self.check = Calculator::default();
                self.check.start(wake, move |progress, _| Checked::of(&question, progress));
            }
            Request::CancelPrison => self.prison.pending = None,
            Request::CancelTiling => {
                self.tiling.pending = None;
                self.drawing.pending = None;
                self.check.pending = None;
                self.table.pending = None;
            }
            Request::Table(longest) => self.ask_table(&longest, wake),
        }
    }

    pub(super) fn poll(&mut self) {
        self.prison.poll();
        self.tiling.poll();
        self.drawing.poll();
        self.check.poll();
        self.table.poll();
    }

    fn ask_table(&mut self, longest: &str, wake: &Waker) {
        let Some(question) = self.question.clone() else { return };
        self.table.start_over();
        let Some(longest) =
            self.table.accept(Field::Longest, parse_within(longest, 1..=question.strip().longest_drawn()))
        else {
            return;
        };
        self.table.start(wake, move |progress, _| table_of_counts(&question, longest as usize, progress));
    }

    fn ask_prison(&mut self, form: &PrisonForm, wake: &Waker) {
        self.prison.start_over();
        let row = self.prison.accept(Field::Cells, form.cells.parse::<Row>());
        let days = self.prison.accept(Field::Days, parse_natural(&form.days));
        let Some((row, days)) = row.zip(days) else { return };
        let first = form.first_shown;
        self.prison.start(wake, move |progress, early| PrisonAnswer::of(&row, days, first, progress, early));
    }

    fn ask_tiling(&mut self, form: &TilingForm, wake: &Waker) {
        let Some(question) = read_question(&mut self.tiling, form) else { return };
        let last = self.question.replace(question.clone());
        let is_same_board =
            last.is_some_and(|last| (last.strip(), last.length()) == (question.strip(), question.length()));
        self.tiling.start(wake, move |progress, early| TilingAnswer::of(question, progress, early));
        if !is_same_board {
            self.check = Calculator::default();
            self.draw(|_| Ok(Pick::Number(UBig::ONE)), wake);
        }
    }

    /// `pick` is given the number of tilings, if that is known yet.
    fn draw(&mut self, pick: impl FnOnce(Option<&UBig>) -> Result<Pick, String>, wake: &Waker) {
        let Some(board) = self.question.as_ref().and_then(Drawing::board_of) else {
            return self.drawing = Calculator::default();
        };
        self.drawing.start_over();
        let shown = self.drawing.answer.as_ref().filter(|shown| shown.board == board);
        let number =
            shown.and_then(|shown| shown.tiling.as_ref()).map_or(UBig::ONE, |(number, _)| number.clone());
        let pick = pick(shown.map(|shown| &shown.count));
        let Some(pick) = self.drawing.accept(Field::Index, pick) else { return };
        self.drawing.start(wake, move |progress, _| Drawing::of(board, pick, number, progress));
    }
}

fn numbered(text: &str, count: Option<&UBig>) -> Result<Pick, String> {
    match (parse_natural(text)?, count) {
        (number, _) if number.is_zero() => Err("the first is number 1".into()),
        (number, Some(count)) if number > *count => {
            Err(format!("there are only {}", shortened(&grouped(count), 26)))
        }
        (number, _) => Ok(Pick::Number(number)),
    }
}

fn read_question(tiling: &mut Calculator<TilingAnswer>, form: &TilingForm) -> Option<Question> {
    tiling.start_over();
    let Pieces { domino, straight, bent } = form.pieces;
    let pieces = (domino || straight || bent).then_some(form.pieces).ok_or("choose at least one piece");
    let pieces = tiling.accept(Field::Pieces, pieces);
    let length = tiling.accept(Field::Length, parse_natural(&form.length));
    let modulus = tiling.accept(
        Field::Modulus,
        if form.is_exact { Ok(0) } else { parse_within(&form.modulus, 1..=u64::MAX) },
    );
    let strip = tiling.accept(Field::Pieces, Strip::new(form.height, pieces?))?;
    tiling.accept(Field::Length, Question::new(strip, length?, NonZeroU64::new(modulus?)))
}
