use super::*;
use crate::document::tests::{PATIENCE, big, hardware, recipe};
use crate::engine::{EngineChoice, Memory, Setup};
use crate::life::{
    CellsError, Extent, Paint, Pattern, Point, Rect, Region, Rule, Size, Soup, TileStream, Transform,
};
use crate::testing::seeded;
use proptest::prelude::*;

const BUDGET: u64 = 1 << 30;

struct Played {
    board: Board,
    history: History,
}

impl Played {
    fn new(text: &str, setup: Setup, budget: u64) -> Self {
        let board = Board::new(setup, recipe(text).plan().unwrap(), 0.0, &Progress::default()).unwrap();
        Self { history: History::new(&board, Allowance { keyframes: budget, undo: 1 << 28 }), board }
    }

    fn on_cpu(text: &str) -> Self {
        Self::new(text, Setup::new(hardware(), EngineChoice::CPU), BUDGET)
    }

    fn run(&mut self, generations: u64) {
        self.history.mark();
        self.board.run(generations, &Progress::default()).unwrap();
        self.history.advanced(&mut self.board, Duration::ZERO);
    }

    fn change(&mut self, mut change: Change) {
        if let Change::Rule { is_odd, .. } = &mut change {
            *is_odd = self.board.generation() % 2u8 == 1;
        }
        self.history.mark();
        self.history.change(&mut self.board, change, &Progress::default()).unwrap();
    }

    fn keep_frame(&mut self) {
        self.history.keyframes.take(&mut self.board, &self.history.now);
        self.history.keyframes.collect(PATIENCE);
    }

    fn travel(&mut self, to: Destination) -> Sight {
        self.history.travel(&mut self.board, &to, &Progress::default()).unwrap();
        self.sight()
    }

    fn sight(&mut self) -> Sight {
        (
            self.board.generation().try_into().unwrap(),
            self.board.world().rule_string(),
            self.board.engine().checksum().unwrap().unwrap(),
        )
    }
}

fn within(limit: u64, choice: EngineChoice) -> Setup {
    Setup { memory: Memory::new(Some(limit)), ..Setup::new(hardware(), choice) }
}

type Sight = (u128, String, u64);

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
    let fills: [fn(Rect) -> Change; 3] = [
        |area| Change::Clear(area.into()),
        |area| Change::Invert(area.into()),
        |area| Change::Paint(Cells::soup(Soup::half_full(), area), Paint::Set),
    ];
    let fill = proptest::sample::select(fills.to_vec());
    let outline = |area: Region, state| Change::outline(&area.corner(), &area.last(), state, &area).unwrap();
    let turn =
        |area: Region| Change::Move(area.clone(), Transform::onto(&area, (0, 1), (-1, 0), &area.corner()));
    let rule = proptest::sample::select(&["Life", "Brian's Brain", "B013/S0123"]);
    prop_oneof![
        4 => prop_oneof![1..6u64, 60..90u64].prop_map(Move::Run),
        2 => (area(), fill).prop_map(|(area, fill)| Move::Change(fill(area))),
        2 => (area(), 0..2u8).prop_map(move |(area, state)| Move::Change(outline(area.into(), state))),
        1 => area().prop_map(move |area| Move::Change(turn(area.into()))),
        1 => rule.prop_map(|name| Move::Change(Change::Rule { rule: Rule::resolve(name).unwrap().rule, is_odd: false })),
        2 => Just(Move::Keyframe),
    ]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn undo_redo_and_rewind_are_exact_with_and_without_keyframes(
        moves in proptest::collection::vec(any_move(), 1..14),
        choice in proptest::sample::select(&[EngineChoice::CPU, EngineChoice::CPU, EngineChoice::CPU, EngineChoice::GPU]),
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
            prop_assert_eq!(&played.travel(Destination::Generation(big(wanted.0))), wanted);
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
    assert_eq!(played.history.timeline().last, big(10u128.pow(18) + 1));
    assert_eq!(played.travel(Destination::Undo).0, 10u128.pow(18));
}

#[test]
fn a_board_is_restored_from_its_last_keyframe_in_memory_or_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    for budget in [BUDGET, 0] {
        let mut played = Played::new("b2o$2o$bo!", Setup::new(hardware(), EngineChoice::CPU), budget);
        let mut autosave = crate::document::autosave::Autosave::new(folder.path().into());
        played.run(60);
        autosave.write_last(&mut played.board, &mut played.history).unwrap();
        played.run(40);
        played.keep_frame();
        played.change(Change::Invert(Rect::new(0, 0, 9, 9).into()));
        played.run(7);
        let wanted = played.sight();
        played.history.restore(&mut played.board, &Progress::default()).unwrap();
        assert_eq!(
            (played.sight(), &played.board.plan().generation),
            (wanted, &big(if budget == 0 { 60 } else { 100 }))
        );
    }
}

#[test]
fn going_back_right_after_a_run_is_a_step_of_undo() {
    for to in [Destination::Start, Destination::StepBack, Destination::Generation(big(4))] {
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
    let folder = tempfile::tempdir().unwrap();
    let mut played = Played::on_cpu("b2o$2o$bo!");
    let mut autosave = crate::document::autosave::Autosave::new(folder.path().into());
    played.run(4);
    played.change(Change::Invert(Rect::new(0, 0, 9, 9).into()));
    for _ in 0..2 {
        autosave.write_last(&mut played.board, &mut played.history).unwrap();
        assert_eq!(played.history.keyframes.on_disk.as_ref().unwrap().1.generation, big(4));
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
    let before = played.sight();
    let cancelled = Progress::default();
    cancelled.cancel();
    assert!(
        played
            .history
            .travel(&mut played.board, &Destination::StepBack, &cancelled)
            .unwrap_err()
            .is_cancellation()
    );
    played.board.stepper_mut().choose(EngineChoice::GPU, &Progress::default()).unwrap();
    let refusal = played.history.travel(&mut played.board, &Destination::Start, &Progress::default());
    assert!(refusal.unwrap_err().to_string().contains("of memory"));
    assert_eq!(played.sight(), before);

    let mut played = Played::new("3o!", within(8 << 20, EngineChoice::CPU), BUDGET);
    let before = played.sight();
    let too_much = Change::Invert(Rect::new(0, 0, 9000, 9000).into());
    assert!(played.history.change(&mut played.board, too_much, &Progress::default()).is_err());
    assert_eq!(played.sight(), before);
}

#[test]
fn a_change_that_is_undone_does_not_come_back_with_the_timeline() {
    let mut played = Played::on_cpu("b2o$2o$bo!");
    played.run(10);
    let untouched = played.sight();
    played.change(Change::Invert(Rect::new(0, 0, 9, 9).into()));
    played.travel(Destination::Undo);
    played.travel(Destination::Generation(big(5)));
    assert_eq!(played.travel(Destination::Generation(big(10))), untouched);
}

#[test]
fn a_board_that_undo_has_forgotten_takes_its_keyframes_along() {
    let mut played = Played::on_cpu("b2o$2o$bo!");
    played.history = History::new(&played.board, Allowance { keyframes: BUDGET, undo: 8000 });
    played.keep_frame();
    let other = Played::on_cpu("o!").board;
    played.history.replaced(&other);
    assert!(played.history.timeline().keyframe_bytes > 0);
    (0..100).for_each(|_| played.history.replaced(&other));
    assert!(
        played.history.timeline().keyframe_bytes == 0
            && played.history.steps.bytes(&played.history.now) <= 4000
    );
}

#[test]
fn undo_is_not_bounded_by_steps() {
    let mut played = Played::on_cpu("o!");
    let first = played.sight();
    (0..3000).for_each(|x| played.change(Change::Invert(Rect::new(x, 5, 1, 1).into())));
    (1..3000).for_each(|_| drop(played.travel(Destination::Undo)));
    assert_eq!(played.travel(Destination::Undo), first);
}

proptest! {
    #![proptest_config(seeded(6))]

    /// Every step that is left goes back to a board as it was, and the timeline starts at one.
    #[test]
    fn endless_editing_stays_within_the_allowance_and_is_undone_exactly(
        moves in proptest::collection::vec((any_move(), 0..20u8), 400),
    ) {
        const ALLOWANCE: u64 = 120_000;
        let mut played = Played::on_cpu("x = 3, y = 3, rule = Life:T70,60\nb2o$2o$bo!");
        played.history = History::new(&played.board, Allowance { keyframes: 4000, undo: ALLOWANCE });
        let mut sights = vec![played.sight()];
        for (next, chance) in moves {
            match next {
                _ if chance == 0 && played.history.timeline().can_undo => {
                    sights.pop();
                    prop_assert_eq!(&played.travel(Destination::Undo), sights.last().unwrap());
                    continue;
                }
                Move::Run(generations) if chance == 1 => {
                    played.run(generations);
                    sights.push(played.sight());
                    played.travel(Destination::StepBack);
                }
                Move::Run(generations) => played.run(generations),
                Move::Change(change) => played.change(change),
                Move::Keyframe => {
                    played.keep_frame();
                    continue;
                }
            }
            sights.push(played.sight());
            prop_assert!(played.history.steps.bytes(&played.history.now) <= ALLOWANCE);
        }
        let is_told = matches!(played.history.take_notice(), Some(Notice::HistoryShortened(_)));
        prop_assert!(is_told && played.history.steps.undo.len() > 10);
        while played.history.timeline().can_undo {
            sights.pop();
            prop_assert_eq!(&played.travel(Destination::Undo), sights.last().unwrap());
        }
        prop_assert!(sights.len() > 1 && sights.contains(&played.travel(Destination::Start)));
    }
}

#[test]
fn a_board_that_fits_only_once_can_still_go_back() {
    for choice in [EngineChoice::CPU, EngineChoice::GPU] {
        let text = "x = 0, y = 0, rule = Life:T960,512\n!";
        let fill = Change::Paint(
            Cells::soup(Soup::half_full(), Size { width: 960, height: 512 }.centred()),
            Paint::Set,
        );
        let mut roomy = Played::new(text, Setup::new(hardware(), choice), BUDGET);
        roomy.change(fill.clone());
        let mut played =
            Played::new(text, within(roomy.board.stepper().bytes() as u64 * 3 / 2, choice), BUDGET);
        played.change(fill);
        assert!(played.board.engine().fork(&Progress::default()).is_err(), "copies count against the limit");
        roomy.run(4);
        played.run(5);
        assert_eq!(played.travel(Destination::StepBack), roomy.sight());
    }
}

#[test]
fn earlier_boards_that_are_only_open_files_or_comments_are_forgotten_too() {
    #[derive(Debug)]
    struct InFile;
    impl TileStream for InFile {
        fn extent(&self) -> Extent {
            Cells::from(Pattern::default()).extent()
        }

        fn parts(&self) -> Box<dyn Iterator<Item = Result<Pattern, CellsError>> + '_> {
            Box::new(std::iter::empty())
        }
    }
    let stream = Cells { origin: Point::ORIGIN, form: Form::Stream(Arc::new(InFile)) };
    let in_file = Plan { layers: vec![stream], ..recipe("o!").plan().unwrap() };
    let wordy = recipe(&format!("{}o!", "#C a remark\n".repeat(50_000))).plan().unwrap();
    for plan in [in_file, wordy] {
        let setup = Setup::new(hardware(), EngineChoice::CPU);
        let board = Board::new(setup, plan, 0.0, &Progress::default()).unwrap();
        let mut history = History::new(&board, Allowance { keyframes: BUDGET, undo: 1 << 28 });
        (0..200).for_each(|_| history.replaced(&board));
        assert!((8..100).contains(&(history.steps.undo.len() + 1)), "{}", history.steps.undo.len());
    }
}
