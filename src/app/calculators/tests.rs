use super::*;
use crate::base::Progress;
use crate::puzzles::Figure;
use crate::puzzles::prison::{Row, explain_skip};
use crate::puzzles::tiling::Pieces;
use crate::render::{Image, Theme};
use std::sync::Arc;

fn answered(calculators: &mut Calculators, request: Request) {
    calculators.apply(request, &(Arc::new(|| {}) as Waker));
    let Calculators { prison, tiling, drawing, check, .. } = calculators;
    fn finish<T: Send + 'static>(calculator: &mut Calculator<T>) {
        while calculator.pending.is_some() {
            std::thread::sleep(std::time::Duration::from_millis(1));
            calculator.poll();
        }
    }
    finish(prison);
    finish(tiling);
    finish(drawing);
    finish(check);
}

fn prison(cells: &str, days: &str) -> Request {
    Request::Prison(PrisonForm { cells: cells.into(), days: days.into(), first_shown: 7 })
}

fn tiling(height: u64, length: &str, pieces: &str, modulus: &str) -> Request {
    let pieces = pieces.parse().unwrap_or(Pieces { domino: false, straight: false, bent: false });
    Request::Tiling(TilingForm {
        length: length.into(),
        height,
        pieces,
        modulus: modulus.into(),
        is_exact: modulus.is_empty(),
    })
}

/// Whether the figure has this colour in it, and a clear rim, so that nothing is cut off.
#[track_caller]
fn shows(figure: &Figure, colour: [u8; 3]) -> bool {
    let image = Image::of(figure, &Theme::NIGHT, 1.0, 4096);
    let rows: Vec<Vec<&[u8]>> = image
        .bytes
        .chunks(4 * image.size[0] as usize)
        .map(|row| row.chunks(4).map(|pixel| &pixel[..3]).collect())
        .collect();
    let rim = rows
        .iter()
        .flat_map(|row| [&row[0], &row[row.len() - 1]])
        .chain(&rows[0])
        .chain(&rows[rows.len() - 1]);
    assert!(rim.into_iter().all(|pixel| **pixel == Theme::NIGHT.dead), "{}", figure.title);
    rows.concat().contains(&&colour[..])
}

#[test]
fn the_skip_is_put_in_words() {
    for (cells, days, wanted) in [
        (
            "01011001",
            1_000_000_000u64,
            "01011001 enters a 14-day cycle on day 1, so day 1,000,000,000 equals day 6.",
        ),
        ("101", 9, "101 stays the same from day 1 on, so day 9 equals day 1."),
        ("01011001", 3, "01011001 enters a 14-day cycle on day 1."),
    ] {
        let row = cells.parse::<Row>().unwrap();
        let days = days.into();
        assert_eq!(explain_skip(&row, &days, row.after(&days, &Progress::default()).unwrap().cycle), wanted);
    }
}

#[test]
fn every_width_gets_its_pictures_with_the_answer_marked() {
    let mut calculators = Calculators::default();
    for (width, days) in
        (1..=12).chain([33, 40, 129, 5000]).flat_map(|width| ["0", "10^999"].map(|days| (width, days)))
    {
        answered(&mut calculators, prison(&"0110".repeat(width)[..width], days));
        let figures = &calculators.prison.answer.as_ref().unwrap().figures;
        assert_eq!(figures.len(), if width <= 10 { 2 } else { 1 });
        assert!(
            figures.iter().all(|figure| shows(figure, Theme::NIGHT.dying[0])),
            "{width} cells, {days} days"
        );
    }
    assert_eq!(calculators.prison.answer.unwrap().figures[0].title, "The days of cells 8 to 103");
}

#[test]
fn every_height_gets_its_pictures() {
    let mut calculators = Calculators::default();
    for (height, length, pieces) in [
        (3, "1000", "I3,L3"),
        (1, "0", "I2"),
        (1, "90", "I2,I3"),
        (2, "41", "I2"),
        (6, "6", "L3"),
        (10, "6", "I2"),
    ] {
        answered(&mut calculators, tiling(height, length, pieces, ""));
        let answer = calculators.tiling.answer.as_ref().unwrap();
        let drawing = calculators.drawing.answer.as_ref().unwrap();
        assert_eq!(*answer.count, drawing.count.to_string());
        let first_piece = [0x4f, 0xa3, 0xe0];
        assert_eq!(shows(&drawing.tiling.as_ref().unwrap().1, first_piece), length != "0");
        answer
            .states
            .iter()
            .flat_map(|states| &states.diagram)
            .for_each(|diagram| assert!(shows(diagram, Theme::NIGHT.grid)));
        assert!(shows(&answer.figures[0], first_piece) && shows(&answer.figures[1], Theme::NIGHT.live));
    }
    answered(&mut calculators, tiling(1, "5", "L3", "7"));
    assert!(calculators.drawing.answer.as_ref().unwrap().tiling.is_none());
    answered(&mut calculators, tiling(3, "1001", "I3,L3", "7"));
    assert!(calculators.drawing.answer.is_none());
    assert_eq!(calculators.tiling.answer.unwrap().figures[1].title, "Growth: about ×2.653 a column");
}

#[test]
fn the_recurrence_is_filled_in_and_the_tilings_are_paged_through() {
    let mut calculators = Calculators::default();
    answered(&mut calculators, tiling(3, "6", "I3,L3", ""));
    let sum = calculators.tiling.answer.as_ref().unwrap().sum.concat().join(" ");
    assert_eq!(sum, "  a(5) 62 + 2×a(4) 23 + 6×a(3) 10 + a(2) 3 − a(0) 1 = a(6) 170");
    let number = |text: &str| Request::DrawNumber(text.into());
    for (pick, wanted) in [
        (Request::Draw(Pick::Last), 169u8),
        (Request::Draw(Pick::Next), 1),
        (Request::Draw(Pick::Previous), 169),
        (number("1e2"), 100),
        (number("171"), 100),
        (Request::Draw(Pick::Next), 112),
        (Request::Draw(Pick::Previous), 100),
    ] {
        let is_refused = pick == number("171");
        answered(&mut calculators, pick);
        assert_eq!(calculators.drawing.error(Field::Index).is_some(), is_refused);
        assert_eq!(calculators.drawing.answer.as_ref().unwrap().tiling.as_ref().unwrap().0, wanted.into());
    }
}

#[test]
fn bad_input_is_refused_at_once_beside_its_field_and_cancelling_keeps_the_last_answer() {
    let mut calculators = Calculators::default();
    let waker = Arc::new(|| {}) as Waker;
    answered(&mut calculators, tiling(3, "6", "I3,L3", "100"));
    for (request, field, cause) in [
        (tiling(3, "1e7", "I3,L3", ""), Field::Length, "limit"),
        (tiling(9, "1e7", "I2", "5"), Field::Length, "limit"),
        (tiling(3, "6", "I2", "2^64"), Field::Modulus, "limit"),
        (tiling(3, "6", "I2", "0"), Field::Modulus, "least"),
        (tiling(3, "6", "", "5"), Field::Pieces, "at least one"),
    ] {
        calculators.apply(request, &waker);
        assert!(
            calculators.tiling.error(field).unwrap().contains(cause) && calculators.tiling.pending.is_none()
        );
    }
    calculators.apply(tiling(10, "1000", "I2,I3,L3", "5"), &waker);
    let progress = calculators.tiling.pending.as_ref().unwrap().progress().clone();
    answered(&mut calculators, Request::CancelTiling);
    assert!(progress.check().is_err() && calculators.tiling.was_cancelled());
    assert_eq!(&*calculators.tiling.answer.unwrap().count, "70");
}
