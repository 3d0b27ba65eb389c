//! HashLife against the CPU engine, and at sizes that only it can hold.

use super::changes::{PLANE, any_change, assert_holds, cells_of, changed, make, run, started};
use super::families::soup_of_states;
use super::pictures::assert_true_to;
use super::*;
use crate::engine::hashlife::HashLife;
use crate::engine::{
    Check, Comparison, EngineChoice, EngineError, EngineKind, Flip, Hardware, NearView, Pace, Raster, Reason,
    Setup, Stepper, View, advance_exactly, read_near,
};
use crate::life::tree::Tree;
use crate::life::{Cells, Change, ORIENTATIONS, Point, Rect, Region, Transform};
use crate::testing::{any_rule, seeded};
use dashu_int::{IBig, UBig};
use proptest::collection::vec;

fn hashlife() -> Factory {
    Factory::HashLife(HashLife::default())
}

fn on_cpu() -> Factory {
    Factory::Cpu(Cpu::best())
}

/// A square of 2^24 cells a side that is full of blocks.
fn blocks() -> Cells {
    let leaf = [0x0003_0003, 0, 0, 0, 0, 0, 0, 0];
    Cells::tree((0, 1).into(), Tree::assemble(vec![vec![leaf]], vec![vec![[1; 4]]; 20]).unwrap())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn it_steps_and_changes_as_the_cpu_engine_does(
        (rule, cpu, seed, is_odd) in (any_rule(), select(Cpu::all()), any::<u64>(), any::<bool>()),
        limit in prop_oneof![Just(None), Just(Some(1 << 20))],
        rounds in vec((prop_oneof![0..4u64, 0..70u64], prop::option::of(any_change())), 1..4),
    ) {
        let world = World { is_odd, ..World::new(rule.clone(), Grid::Unbounded) };
        let cells = soup_of_states(&rule, Rect::new(-30, -20, 50, 45), 0.4, seed);
        let layers = [cells.clone().into()];
        let factory = Factory::HashLife(HashLife::on(cpu));
        let mut engine = factory.start(&world, &layers, &Memory::new(limit), &Progress::default()).unwrap();
        let mut twin = started(&on_cpu(), &world, &cells);
        for (generations, change) in rounds {
            let mut fork = (engine.fork(&Progress::default()).unwrap(), cells_of(&mut *twin));
            let mut left = UBig::from(generations);
            while !left.is_zero() {
                match engine.advance(&left, Pace::FREE, Duration::ZERO) {
                    // Some rules fill a tight limit with cells that are all unlike.
                    Err(EngineError::Memory { .. }) if limit.is_some() => break,
                    done => left -= done.unwrap(),
                }
            }
            run(&mut *twin, generations - u64::try_from(left).unwrap());
            let cells = cells_of(&mut *twin);
            assert_holds(&mut *engine, &cells);
            assert_holds(&mut *fork.0, &fork.1);
            if let Some(change) = change.filter(|_| limit.is_none()) {
                make(&mut *engine, &change);
                make(&mut *twin, &change);
                assert_holds(&mut *engine, &changed(&cells, &change, world.area));
            }
        }
    }

    #[test]
    fn its_pictures_show_the_density_and_every_state(
        (side, density) in (1..300i64, prop_oneof![Just(0.001), 0.0..1.0]),
        level in prop_oneof![Just(0), 0..12u32],
        (left, top, right, bottom) in (-200..1i64, -200..1i64, 1..200i64, 1..200i64),
    ) {
        let world = World::new(rule("Star Wars"), Grid::Unbounded);
        let cells = soup_of_states(&world.rule, Rect::new(-side / 3, -side / 2, side, side), density, 3);
        let area = Rect { left, top, right, bottom };
        let picture = started(&hashlife(), &world, &cells).picture(&View { region: area.into(), level });
        assert_true_to(&picture.unwrap().unwrap(), NearView { area, level }, world.area, &cells);
    }

    #[test]
    fn far_out_it_does_the_same(power in 40..3000usize, turn in select(&ORIENTATIONS), shift in (-99..99i64, -99..99i64)) {
        let far = Point { x: (IBig::ONE << power) + shift.0, y: shift.1 - (IBig::from(3) << (power / 2)) };
        let cells = Soup::half_full().pattern(Rect::new(0, 0, 20, 9));
        let frame = Region::from(Rect::new(0, 0, 20, 9));
        let mut engines = [hashlife(), on_cpu()].map(|factory| started(&factory, &PLANE, &cells));
        for (engine, corner) in engines.iter_mut().zip([&far, &Point::ORIGIN]) {
            make(&mut **engine, &Change::Move(frame.clone(), Transform::onto(&frame, turn.0, turn.1, corner)));
            run(&mut **engine, 5);
        }
        let [engine, twin] = &mut engines;
        prop_assert_eq!(read_near(&mut **engine, &[PLANE.grid.region()], &far).unwrap(), cells_of(&mut **twin));
        prop_assert_eq!(engine.checksum().unwrap().is_some(), power < 61);
    }
}

#[test]
fn a_glider_flies_for_a_thousand_digits() {
    let mut engine = started(&hashlife(), &PLANE, &drawn(GLIDER));
    let way = UBig::from(10u8).pow(999);
    advance_exactly(&mut *engine, 4u8 * &way, Pace::FREE, &Progress::default()).unwrap();
    let corner = Point { x: way.clone().into(), y: way.into() };
    assert_eq!(read_near(&mut *engine, &[PLANE.grid.region()], &corner), Ok(drawn(GLIDER)));
    let view = View { region: Region::at(&corner, Rect::new(0, 0, 3, 3)), level: 0 };
    assert_eq!(Raster::of_board(&mut *engine, view).unwrap().shades, [0, 255, 0, 0, 0, 255, 255, 255, 255]);
    // The end of the plane is an error, and no edge.
    let outcome = advance_exactly(&mut *engine, UBig::ONE << 3340, Pace::FREE, &Progress::default());
    assert_eq!((outcome, engine.summary().unwrap().population), (Err(EngineError::PastPlane), 5u8.into()));
}

#[test]
fn regions_of_any_size_are_inverted_cleared_and_read() {
    let mut engine = started(&hashlife(), &PLANE, &drawn(GLIDER));
    let vast = Region::of_point(&Point::ORIGIN).grown(IBig::from(10).pow(60));
    make(&mut *engine, &Change::Invert(vast.clone()));
    assert_eq!(engine.summary().unwrap().population, vast.width() * vast.height() - 5u8);
    vast.without(&Rect::new(0, 0, 3, 3).into())
        .into_iter()
        .for_each(|part| make(&mut *engine, &Change::Clear(part)));
    assert_holds(&mut *engine, &drawn("o.o/oo."));
}

#[test]
fn what_another_engine_cannot_take_is_refused_with_its_figure() {
    let start = |factory: Factory, world: &World, cells: Cells| {
        factory.start(world, &[cells], &Memory::default(), &Progress::default()).err().unwrap().to_string()
    };
    let torus = World::bounded(Rule::LIFE, Size::square(64), Edges::Torus);
    assert!(start(hashlife(), &torus, Cells::default()).contains("a torus; the cpu, gpu and reference"));
    assert!(start(on_cpu(), &PLANE, blocks()).contains("4,398,046,511,104 cells"));
    let far = Cells::at(Point { x: IBig::ONE << 61, y: IBig::ZERO }, drawn(GLIDER));
    assert!(start(on_cpu(), &PLANE, far).contains("only HashLife"));
}

#[test]
fn it_passes_a_check_that_a_planted_fault_fails() {
    for (samples, flip) in [(None, None), (Some(3), None), (None, Some(Flip { cell: (3, -9), after: 21 }))] {
        let mut engine = started(&hashlife(), &PLANE, &drawn(R_PENTOMINO));
        let check = Check { generations: 100, samples, flip };
        let report = engine.compare(Comparison::Run { check, start: None }, &Progress::default()).unwrap();
        assert_eq!(report.mismatch.map(|found| found.first), flip.map(|flip| flip.cell));
        assert_eq!(report.generations, flip.map_or(100, |flip| flip.after));
    }
}

fn on_auto(cells: Cells) -> Stepper {
    let setup = Setup::new(Hardware::with_gpu(Err(EngineError::NoAdapter)), EngineChoice::Auto);
    Stepper::start(setup, &PLANE, &[cells], 1e30, &Progress::default()).unwrap()
}

#[test]
fn auto_moves_what_no_dense_engine_could_finish() {
    let mut stepper = on_auto(drawn(R_PENTOMINO).into());
    assert_eq!((stepper.factory().kind(), stepper.reason()), (EngineKind::Cpu, Reason::Untried));
    let mut left = UBig::from(10u8).pow(30);
    while !left.is_zero() {
        left -= stepper.advance(&left, None, Duration::from_millis(20)).unwrap();
    }
    assert!(stepper.is_tree() && matches!(stepper.reason(), Reason::Raced(1.0..)));
    assert_eq!(stepper.engine().summary().unwrap().population, 116u8.into());
}

#[test]
fn auto_takes_hashlife_for_a_regular_tree_and_for_an_edit_that_needs_it() {
    assert_eq!(on_auto(blocks()).reason(), Reason::Regular);
    let soup = Soup::half_full().pattern(Size::square(2048).centred());
    assert!(!on_auto(Cells::tree(Point::ORIGIN, Tree::of_pattern(&soup))).is_tree());
    let far = Cells::at(Point { x: IBig::ONE << 99, y: IBig::ZERO }, drawn(GLIDER));
    for (cells, paint) in [(blocks(), Paint::Flip), (far, Paint::Set)] {
        let mut stepper = on_auto(drawn("oo/oo").shifted((5, 5)).into());
        stepper.change(&Change::Paint(cells.clone(), paint), &Progress::default()).unwrap();
        assert_eq!(stepper.engine().summary().unwrap().population, cells.extent().population + 4u8);
        assert_eq!(stepper.reason(), Reason::TooLarge);
    }
}

#[test]
fn under_a_limit_the_results_give_way_to_another_rule_or_engine() {
    let memory = Memory::new(Some(1 << 20));
    let setup = Setup { memory, ..Setup::new(Hardware::default(), EngineChoice::HASHLIFE) };
    let progress = Progress::default();
    let cells = Soup::half_full().pattern(Rect::new(-100, -100, 200, 200));
    let mut stepper = Stepper::start(setup, &PLANE, &[cells.clone().into()], 1e3, &progress).unwrap();
    let mut twin = started(&on_cpu(), &PLANE, &cells);
    run(stepper.engine(), 600);
    run(&mut *twin, 600);
    let _others = stepper.setup.memory.claim((1 << 20) - stepper.bytes()).unwrap();
    stepper.change(&Change::Rule { rule: rule("HighLife"), is_odd: false }, &progress).unwrap();
    stepper.choose(EngineChoice::CPU, &progress).unwrap();
    assert_holds(stepper.engine(), &cells_of(&mut *twin));
}

#[test]
fn no_edit_goes_where_a_file_could_not_hold_it() {
    let mut engine = started(&hashlife(), &PLANE, &drawn(GLIDER));
    let edge = Cells::at(Point { x: IBig::ONE << 3328, y: IBig::ZERO }, drawn(GLIDER));
    assert_eq!(
        engine.change(&Change::Paint(edge, Paint::Set), &Progress::default()),
        Err(EngineError::PastPlane)
    );
    assert_holds(&mut *engine, &drawn(GLIDER));
}
