//! Devices that are lost, and drivers that miscompile. Each test has a device of its own to ruin.

use super::*;
use crate::base::Progress;
use crate::document::{Board, Checkpoint, LongRun, Recipe};
use crate::engine::gpu::{Gpu, Variant};
use crate::engine::{Cpu, EngineChoice, Factory, Memory, Pace, Setup, advance_exactly, read_near};
use crate::life::{Cells, Change, Edges, Point, Rule, Size, Soup, World};
use std::fs;
use std::time::Duration;

#[test]
fn a_new_rule_waits_for_its_kernel_if_the_cpu_engine_has_no_room_to_stand_in() {
    let (gpu, hardware) = own_device();
    let progress = Progress::default();

    let thin = Recipe { size: Some(Size { width: 100_000, height: 8 }), ..soup() };
    let setup = Setup {
        memory: Memory::new(Some(2 << 20)),
        ..Setup::for_play(hardware.compiling_in_background(), EngineChoice::GPU)
    };
    let mut board = Board::new(setup, thin.plan().unwrap(), 1e6, &progress).unwrap();
    let rule = Rule::resolve("HighLife").unwrap().rule;
    let stall = gpu.faults().stall_compiler();
    std::thread::scope(|scope| {
        let change =
            scope.spawn(|| board.change(&Change::Rule { rule: rule.clone(), is_odd: false }, &progress));
        std::thread::sleep(Duration::from_secs(2));
        drop(stall);
        change.join().unwrap().unwrap();
    });
    assert_eq!((board.stepper().factory().kind().listing().name, &board.world().rule), ("gpu", &rule));
}

#[test]
fn a_run_without_a_window_goes_back_to_its_checkpoint() {
    [false, true].into_iter().for_each(lose_the_device_in_a_run);
}

fn lose_the_device_in_a_run(is_saving: bool) {
    let folder = tempfile::tempdir().unwrap();
    let progress = Progress::default();
    let (gpu, first) = own_device();
    let start = |setup| Board::new(setup, soup().plan().unwrap(), 1e6, &progress).unwrap();
    let mut board = start(Setup::new(first, EngineChoice::Auto));
    let mut twin = start(Setup::new(hardware(), EngineChoice::CPU));
    let checkpoint = Checkpoint::claim(&folder.path().join("a"), PATIENCE).unwrap();
    let mut notices = Vec::new();
    let mut tell = |notice| notices.push(notice);
    let mut long_run = LongRun::new(&board, Some(&checkpoint), &mut tell);
    long_run.run_to(&mut board, &big(40), &progress).and_then(|()| long_run.keep(&mut board)).unwrap();
    long_run.run_to(&mut board, &big(50), &progress).unwrap();
    gpu.device().destroy();
    if is_saving {
        long_run.persist(&mut board, &progress, LongRun::keep).unwrap();
    }
    long_run.run_to(&mut board, &big(100), &progress).and_then(|()| twin.run(100u8, &progress)).unwrap();
    assert_eq!((board.engine().checksum(), board.generation()), (twin.engine().checksum(), &big(100)));
    assert_eq!(texts(&notices), ["the GPU was lost; the run goes on from generation 40 on the CPU engine"]);
}

#[test]
fn a_run_whose_checkpoint_has_been_replaced_ends_and_leaves_that_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let progress = Progress::default();
    let (gpu, first) = own_device();
    let path = folder.path().join("a");
    let setup = Setup::new(first, EngineChoice::Auto);
    let mut checkpoint = Checkpoint::claim(&path, PATIENCE).unwrap();
    let mut board = checkpoint.begin(setup, soup().plan().unwrap(), &big(50), &progress).unwrap().board;
    let mut notices = Vec::new();
    let mut tell = |notice| notices.push(notice);
    let mut long_run = LongRun::new(&board, Some(&checkpoint), &mut tell);
    long_run.run_to(&mut board, &big(40), &progress).and_then(|()| long_run.keep(&mut board)).unwrap();

    let plan = recipe(GLIDER).plan().unwrap();
    let mut other = Board::new(Setup::new(hardware(), EngineChoice::CPU), plan, 0.0, &progress).unwrap();
    other.run(40u8, &progress).and_then(|()| other.write_snapshot(None, &path)).unwrap();
    gpu.device().destroy();
    let before = fs::read(&path).unwrap();
    assert!(
        long_run
            .run_to(&mut board, &big(50), &progress)
            .unwrap_err()
            .to_string()
            .contains("has been replaced")
    );
    assert!(board.is_released() && checkpoint.write(&mut board).is_err());
    assert!(fs::read(&path).unwrap() == before && notices.is_empty());
}

#[test]
fn work_that_is_only_said_to_be_done_is_a_lost_device_and_never_a_wrong_board() {
    let progress = Progress::default();
    let world = World::bounded(Rule::LIFE, Size::square(96), Edges::Torus);
    let work = |factory: Factory| {
        let soup = Cells::soup(Soup::half_full(), world.area);
        let mut engine = factory.start(&world, &[soup], &Memory::default(), &progress)?;
        // These are more passes than one batch holds.
        advance_exactly(&mut *engine, 3000u32, Pace { skip: false, step: None }, &progress)?;
        read_near(&mut *engine.fork(&progress)?, &[world.grid.region()], &Point::ORIGIN)
    };
    let wanted = work(Factory::Cpu(Cpu::best()));
    for honest in 0.. {
        let gpu = Gpu::open(None).unwrap();
        gpu.faults().fail_silently_after(honest);
        let outcome = work(Factory::Gpu(gpu.clone()));
        if gpu.faults().is_yet_to_fail() {
            assert!(honest > 5 && outcome == wanted);
            break;
        }
        assert!(outcome.is_err_and(|error| error.to_string().contains("had not done")) && gpu.is_lost());
        // A board that cannot be made now is not short of memory.
        assert!(work(Factory::Gpu(gpu)).is_err_and(|error| !error.is_out_of_space()));
    }
}

#[test]
fn a_miscompiled_kernel_gives_way_to_another_and_then_to_the_cpu() {
    let (gpu, faulty) = own_device();
    let progress = Progress::default();
    let start =
        |choice| Board::new(Setup::new(faulty.clone(), choice), soup().plan().unwrap(), 1e6, &progress);
    gpu.faults().miscompile(&[Variant::Narrow]);
    let mut board = start(EngineChoice::Auto).unwrap();
    let mut twin = start(EngineChoice::REFERENCE).unwrap();
    assert_eq!(board.stepper().factory().kernel_name(&board.world().rule), "ring-256");
    assert!(
        board.take_notices()[0]
            .to_string()
            .contains("fails the self-check of the ring-128 kernel under B3/S23")
    );

    gpu.faults().miscompile(&Variant::ALL);
    let rule = Rule::resolve("HighLife").unwrap().rule;
    for board in [&mut board, &mut twin] {
        board
            .run(30u8, &progress)
            .and_then(|()| board.change(&Change::Rule { rule: rule.clone(), is_odd: false }, &progress))
            .unwrap();
        board.run(30u8, &progress).unwrap();
    }
    assert_eq!((board.stepper().factory().kind().listing().name, board.take_notices().len()), ("cpu", 3));
    assert_eq!(board.engine().checksum(), twin.engine().checksum());
    let refusal = start(EngineChoice::GPU)
        .unwrap()
        .change(&Change::Rule { rule: rule.clone(), is_odd: false }, &progress)
        .unwrap_err();
    assert!(refusal.to_string().contains("every GPU kernel fails its self-check under B36/S23"));
}
