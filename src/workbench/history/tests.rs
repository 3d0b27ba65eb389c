use super::*;
use crate::engine::{EngineChoice, MemoryLimit};
use crate::life::{Census, Soup, parse_rule};
use crate::testing::seeded;
use crate::workbench::Room;
use crate::workbench::tests::{PATIENCE, hardware, recipe};
use proptest::prelude::*;

struct Played {
    board: Board,
    history: History,
}

impl Played {
    fn new(text: &str, setup: Setup, budget: u64) -> Self {
        let board =
            Board::new(setup, recipe(text).plan(Room::HEADLESS).unwrap(), 0.0, &Watch::default()).unwrap();
        Self { history: History::new(&board, budget), board }
    }

    fn on_cpu(text: &str) -> Self {
        Self::new(text, Setup::new(hardware(), EngineChoice::Cpu), BUDGET)
    }

    fn run(&mut self, generations: u64) {
        self.history.mark();
        self.board.run(generations, &Watch::default()).unwrap();
        self.history.advanced(&mut self.board, Duration::ZERO);
    }

    fn change(&mut self, change: Change) {
        self.history.mark();
        self.history.change(&mut self.board, change, &Watch::default()).unwrap();
    }

    fn keep_frame(&mut self) {
        self.history.keyframes.take(&mut self.board, &self.history.now);
        self.history.keyframes.collect(PATIENCE);
    }

    fn travel(&mut self, to: Destination) -> Sight {
        self.history.travel(&mut self.board, to, &Watch::default()).unwrap();
        self.sight()
    }

    fn sight(&mut self) -> Sight {
        (self.board.generation(), self.board.world().rule_string(), self.board.engine().census().unwrap())
    }
}

type Sight = (u128, String, Census);

#[derive(Clone, Debug)]
enum Move {
    Run(u64),
    Change(Change),
    Keyframe,
}

fn any_move() -> impl Strategy<Value = Move> {
    let area = || {
        (-40..30i64, -40..30i64, 1..50i64, 1..50i64)
            .prop_map(|(x, y, width, height)| Rect::new(x, y, width, height))
    };
    let fill = proptest::sample::select(vec![Fill::Clear, Fill::Invert, Fill::Soup(Soup::half_full())]);
    let rule = proptest::sample::select(&["Life", "Brian's Brain", "B013/S0123"]);
    prop_oneof![
        4 => prop_oneof![1..6u64, 60..90u64].prop_map(Move::Run),
        2 => (area(), fill).prop_map(|(area, fill)| Move::Change(Change::Area(area, fill))),
        2 => (area(), 0..2u8).prop_map(|(area, state)| Move::Change(Change::Edit(Edit::outline(area, state, area)))),
        1 => area().prop_map(|area| Move::Change(Change::Move(area, crate::workbench::Turn::Clockwise.of(area)))),
        1 => rule.prop_map(|name| Move::Change(Change::Rule(parse_rule(name).unwrap().0))),
        2 => Just(Move::Keyframe),
    ]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn undo_redo_and_rewind_are_exact_with_and_without_keyframes(
        moves in proptest::collection::vec(any_move(), 1..14),
        choice in proptest::sample::select(&[EngineChoice::Cpu, EngineChoice::Cpu, EngineChoice::Cpu, EngineChoice::Gpu]),
        budget in proptest::sample::select(&[0, 4000, BUDGET]),
    ) {
        let mut played = Played::new("#CXRLE Gen=7\nx = 3, y = 3, rule = Life:T70,60\nb2o$2o$bo!", Setup::new(hardware(), choice), budget);
        let mut sights = vec![played.sight()];
        for next in moves {
            match next {
                Move::Run(generations) => played.run(generations),
                Move::Change(change) => played.change(change),
                Move::Keyframe => {
                    played.keep_frame();
                    continue;
                }
            }
            sights.push(played.sight());
        }
        prop_assert!(played.history.timeline().keyframe_bytes <= budget);
        for wanted in sights.iter().rev().skip(1) {
            prop_assert_eq!(&played.travel(Destination::Undo), wanted);
        }
        prop_assert!(!played.history.timeline().can_undo);
        for wanted in &sights[1..] {
            prop_assert_eq!(&played.travel(Destination::Redo), wanted);
        }
        // A generation has all of its changes.
        let lasts: Vec<&Sight> = sights.chunk_by(|first, second| first.0 == second.0).filter_map(<[_]>::last).collect();
        for &wanted in lasts.iter().rev().chain(&lasts) {
            prop_assert_eq!(&played.travel(Destination::Generation(wanted.0)), wanted);
        }
    }
}

#[test]
fn a_step_back_is_exact_even_far_into_a_cycle_and_stops_at_the_start() {
    let mut played = Played::on_cpu("x = 3, y = 3, rule = Life:T16\nbo$2bo$3o!");
    let first = played.sight();
    assert_eq!(played.travel(Destination::StepBack), first);
    played.run(10u64.pow(18) + 1);
    assert_eq!(played.travel(Destination::StepBack), (10u128.pow(18), first.1.clone(), first.2));
    assert_eq!(played.travel(Destination::Start), first);
    assert_eq!(played.history.timeline().last, 10u128.pow(18) + 1);
    assert_eq!(played.travel(Destination::Undo).0, 10u128.pow(18));
}

#[test]
fn a_board_is_restored_from_its_last_keyframe_in_memory_or_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    for budget in [BUDGET, 0] {
        let mut played = Played::new("b2o$2o$bo!", Setup::new(hardware(), EngineChoice::Cpu), budget);
        let mut autosave = crate::workbench::autosave::Autosave::new(folder.path().into());
        played.run(60);
        autosave.write_last(&mut played.board, &mut played.history).unwrap();
        played.run(40);
        played.keep_frame();
        played.change(Change::Area(Rect::new(0, 0, 9, 9), Fill::Invert));
        played.run(7);
        let wanted = played.sight();
        played.history.restore(&mut played.board, &Watch::default()).unwrap();
        assert_eq!(
            (played.sight(), played.board.plan().generation),
            (wanted, if budget == 0 { 60 } else { 100 })
        );
    }
}

#[test]
fn going_back_right_after_a_run_is_a_step_of_undo() {
    for to in [Destination::Start, Destination::StepBack, Destination::Generation(4)] {
        let mut played = Played::on_cpu("b2o$2o$bo!");
        played.run(10);
        played.travel(to);
        assert_eq!(played.travel(Destination::Undo).0, 10);
    }
}

#[test]
fn a_long_run_counts_as_unsaved_until_it_is_saved() {
    let mut played = Played::on_cpu("b2o$2o$bo!");
    played.history.set_saved(true);
    played.run(10);
    assert_eq!(played.history.unsaved(), None);
    played.history.advanced(&mut played.board, LONG_RUN);
    assert_eq!(played.history.unsaved(), Some(Unsaved::Run(LONG_RUN)));
    played.travel(Destination::Start);
    assert_eq!(played.history.unsaved(), Some(Unsaved::Run(LONG_RUN)));
    played.travel(Destination::Undo);
    played.history.set_saved(true);
    assert_eq!((played.history.unsaved(), played.history.is_worth_keeping()), (None, false));
}

#[test]
fn going_back_neither_saves_a_later_edit_nor_takes_it_out_of_the_autosave() {
    let (folder, mut played) = (tempfile::tempdir().unwrap(), Played::on_cpu("b2o$2o$bo!"));
    let mut autosave = crate::workbench::autosave::Autosave::new(folder.path().into());
    played.run(4);
    played.change(Change::Area(Rect::new(0, 0, 9, 9), Fill::Invert));
    for _ in 0..2 {
        autosave.write_last(&mut played.board, &mut played.history).unwrap();
        assert_eq!(played.history.keyframes.on_disk.as_ref().unwrap().1.generation, 4);
        played.travel(Destination::Start);
    }
    played.history.set_saved(true);
    assert_eq!(played.history.unsaved(), None);
    played.travel(Destination::Undo);
    assert_eq!(played.history.unsaved(), Some(Unsaved::Edits));
}

#[test]
fn a_rewind_or_a_fill_that_is_cancelled_or_has_no_room_leaves_the_board() {
    // The stray cell dies at once, and only then does the rest fit in a box.
    let mut played = Played::on_cpu("b2o$2o$bo1000000000000$1000000000000bo!");
    played.run(500);
    let (before, cancelled) = (played.sight(), Watch::default());
    cancelled.cancel();
    assert!(
        played
            .history
            .travel(&mut played.board, Destination::StepBack, &cancelled)
            .unwrap_err()
            .is_cancellation()
    );
    played.board.choose_engine(EngineChoice::Gpu, &Watch::default()).unwrap();
    let refusal = played.history.travel(&mut played.board, Destination::Start, &Watch::default());
    assert!(refusal.unwrap_err().to_string().contains("of memory"));
    assert_eq!(played.sight(), before);

    let mut hardware = hardware();
    hardware.limit = MemoryLimit(Some(8 << 20));
    let mut played = Played::new("3o!", Setup::new(hardware, EngineChoice::Cpu), BUDGET);
    let (before, too_much) = (played.sight(), Change::Area(Rect::new(0, 0, 9000, 9000), Fill::Invert));
    assert!(played.history.change(&mut played.board, too_much, &Watch::default()).is_err());
    assert_eq!(played.sight(), before);
}

#[test]
fn a_change_that_is_undone_does_not_come_back_with_the_timeline() {
    let mut played = Played::on_cpu("b2o$2o$bo!");
    played.run(10);
    let untouched = played.sight();
    played.change(Change::Area(Rect::new(0, 0, 9, 9), Fill::Invert));
    played.travel(Destination::Undo);
    played.travel(Destination::Generation(5));
    assert_eq!(played.travel(Destination::Generation(10)), untouched);
}

#[test]
fn a_board_that_undo_has_forgotten_takes_its_keyframes_along() {
    let mut played = Played::on_cpu("b2o$2o$bo!");
    played.keep_frame();
    for _ in 0..=MOST_BOARDS {
        assert!(played.history.timeline().keyframe_bytes > 0);
        played.history.replaced(&Played::on_cpu("o!").board);
    }
    assert_eq!(played.history.timeline().keyframe_bytes, 0);
}
