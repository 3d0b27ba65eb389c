//! One limit bounds a board and all copies of it.

use super::*;
use crate::engine::{
    Check, Comparison, Engine, EngineChoice, EngineError, Hardware, Pace, Setup, Shortage, Stepper,
    advance_exactly,
};
use crate::life::{Cells, Change, Point, Rect, Transform};

const TORUS: World = World::bounded(Rule::LIFE, Size::square(1000), Edges::Torus);

fn soup() -> [Cells; 1] {
    [Cells::soup(Soup::half_full(), TORUS.area)]
}

/// A soup, under a limit of so many hundredths of what it takes.
fn limited(factory: &Factory, percent: u128) -> (Box<dyn Engine>, Memory) {
    let start = |memory: &Memory| factory.start(&TORUS, &soup(), memory, &Progress::default()).unwrap();
    let memory = Memory::new(Some((start(&Memory::default()).bytes() * percent / 100) as u64));
    (start(&memory), memory)
}

#[track_caller]
fn assert_blames_copies<T>(outcome: Result<T, EngineError>) {
    let error = outcome.map(drop).unwrap_err();
    assert!(matches!(error, EngineError::Memory { shortage: Shortage::Copies(_), .. }), "{error:?}");
    assert!(error.to_string().contains("copies") && error.to_string().contains("past the limit of"));
}

#[test]
fn forks_count_against_the_limit_until_they_are_dropped() {
    for rig in [Rig::usual()[0], Rig::usual()[1], Rig::Reference] {
        let (mut engine, memory) = limited(&rig.factory(), 250);
        let mut fork = engine.fork(&Progress::default()).unwrap();
        assert_blames_copies(engine.fork(&Progress::default()));
        assert_blames_copies(fork.fork(&Progress::default()));
        drop(fork);
        drop((engine.fork(&Progress::default()).unwrap(), engine));
        let limit = memory.limit().unwrap();
        assert!(memory.claim(limit.into()).is_ok(), "{rig:?} has kept some");
        let alone = memory.claim(u128::from(limit) + 1).unwrap_err();
        assert!(matches!(alone, EngineError::Memory { shortage: Shortage::Limit(_), .. }));
    }
}

#[test]
fn a_move_takes_a_copy_of_the_selection_on_the_cpu_and_nothing_on_the_gpu() {
    let moving = |area: Rect| Change::Move(area.into(), Transform::between(&Point::ORIGIN, &(3, 5).into()));
    let [(mut on_gpu, _), (mut on_cpu, _)] =
        [(0, 100), (1, 110)].map(|(rig, percent)| limited(&Rig::usual()[rig].factory(), percent));
    for engine in [&mut on_gpu, &mut on_cpu] {
        engine.change(&moving(Rect::new(0, 0, 300, 300)), &Progress::default()).unwrap();
    }
    assert_blames_copies(on_cpu.change(&moving(TORUS.area), &Progress::default()));
    assert_eq!(on_cpu.checksum(), on_gpu.checksum());
    on_gpu.change(&moving(TORUS.area), &Progress::default()).unwrap();
}

#[test]
fn a_second_box_counts_and_the_board_goes_on_once_there_is_room_for_it() {
    let world = World::new(Rule::LIFE, Grid::Unbounded);
    let memory = Memory::new(Some(1 << 20));
    let progress = Progress::default();
    let mut engine =
        Rig::usual()[0].factory().start(&world, &[drawn(GLIDER).into()], &memory, &progress).unwrap();
    let rest = memory.claim((1 << 20) - engine.bytes()).unwrap();
    let done = engine.advance(&4000u16.into(), Pace::FREE, Duration::MAX).unwrap();
    assert_blames_copies(engine.advance(&16u8.into(), Pace::FREE, Duration::MAX));
    drop(rest);
    advance_exactly(&mut *engine, 4000u16 - done, Pace::FREE, &progress).unwrap();
    assert_eq!(
        engine.checksum(),
        Ok(Some(crate::life::Tally::of(&drawn(GLIDER).shifted((1000, 1000))).checksum()))
    );
}

#[test]
fn a_move_to_another_engine_needs_room_for_both() {
    let (engine, memory) = limited(&Rig::usual()[1].factory(), 120);
    drop(engine);
    let setup =
        Setup { memory, ..Setup::new(Hardware::with_rates(gpu().clone(), 1.0, 2.0), EngineChoice::CPU) };
    let mut stepper = Stepper::start(setup, &TORUS, &soup(), 0.0, &Progress::default()).unwrap();
    let before = stepper.engine().checksum();
    assert_blames_copies(stepper.choose(EngineChoice::GPU, &Progress::default()));
    assert_eq!((stepper.engine().checksum(), stepper.setup.choice), (before, EngineChoice::CPU));
}

#[test]
fn the_reference_of_a_whole_check_counts() {
    let memory = Memory::new(Some(crate::life::Reference::bytes_for(TORUS.area) as u64 + 1000));
    let mut engine = Rig::usual()[1].factory().start(&TORUS, &soup(), &memory, &Progress::default()).unwrap();
    let mut compare = |samples| {
        let check = Check { generations: 1, samples, flip: None };
        engine.compare(Comparison::Run { check, start: None }, &Progress::default())
    };
    assert_blames_copies(compare(None));
    assert_eq!(compare(Some(4)).unwrap().mismatch, None);
}
