//! Devices that are lost, and drivers that miscompile. Each test has a device of its own to ruin.

use super::*;
use crate::engine::gpu::{Gpu, Variant};
use crate::engine::{Cpu, EngineError, Machine, MemoryLimit, Stride, Watch};
use crate::life::{Edges, Rule, World, parse_rule};

fn soup() -> Recipe {
    Recipe { size: Some(Size::square(96)), soup: Soup::new(0.4, 1), ..Recipe::default() }
}

fn own_device() -> (Gpu, Hardware) {
    let gpu = Gpu::open(None).unwrap();
    (gpu.clone(), Hardware::with_rates(gpu, 1e15, 1.0))
}

fn engine_of(workbench: &Workbench) -> &'static str {
    workbench.state().stepping.as_ref().unwrap().machine.engine_name()
}

fn on_the_reference(text: &str, generation: u128) -> String {
    let mut twin = opened_on(Setup::new(hardware(), EngineChoice::Reference), recipe(text));
    twin.apply(Action::GoTo(generation));
    wait(&mut twin, |state| state.generation == generation);
    saved(&mut twin)
}

#[test]
fn a_playing_board_comes_back_on_a_new_device_until_that_has_happened_too_often() {
    let (gpu, first) = own_device();
    let mut workbench = opened_on(Setup::new(first, EngineChoice::Gpu), soup());
    workbench.apply(Action::ToggleRun);
    stroke(&mut workbench, (-9, 0), (9, 3));
    let start = saved(&mut workbench);
    workbench.apply(Action::ToggleRun);
    gpu.device().destroy();
    for wanted in ["gpu", "gpu", "cpu"] {
        workbench
            .state()
            .notices
            .clone()
            .into_iter()
            .for_each(|notice| workbench.apply(Action::Dismiss(notice)));
        workbench.renew(hardware());
        told(&mut workbench, "The board is back whole");
        let generation = workbench.state().generation;
        wait(&mut workbench, |state| state.generation > generation + 5);
        assert_eq!(engine_of(&workbench), wanted);
    }
    workbench.apply(Action::ToggleRun);
    assert_eq!(saved(&mut workbench), on_the_reference(&start, workbench.state().generation));
}

#[test]
fn if_the_gpu_stays_away_the_board_goes_on_on_the_cpu_with_its_history() {
    let (gpu, first) = own_device();
    let mut workbench = opened_on(Setup::new(first, EngineChoice::Gpu), recipe(GLIDER));
    step(&mut workbench, 5);
    let before = saved(&mut workbench);
    stroke(&mut workbench, (5, 5), (7, 5));
    let after = saved(&mut workbench);
    gpu.device().destroy();
    workbench.renew(Hardware::with_gpu(Err(EngineError::NoAdapter), MemoryLimit::default()));
    assert_eq!((saved(&mut workbench), engine_of(&workbench)), (after, "cpu"));
    finish(&mut workbench, Action::Travel(Destination::Undo, false));
    assert_eq!(saved(&mut workbench), before);
    workbench.renew(hardware());
    wait(&mut workbench, |state| state.stepping.as_ref().unwrap().machine.gpu().is_some());
    assert_eq!(saved(&mut workbench), before);
}

#[test]
fn a_new_rule_waits_for_its_kernel_if_the_cpu_engine_has_no_room_to_stand_in() {
    let ((gpu, mut hardware), watch) = (own_device(), Watch::default());
    hardware.limit = MemoryLimit(Some(2 << 20));
    let thin = Recipe { size: Some(Size { width: 100_000, height: 8 }), ..soup() };
    let setup = Setup::for_play(hardware.impatient(), EngineChoice::Gpu);
    let mut board = Board::new(setup, thin.plan(Room::HEADLESS).unwrap(), 1e6, &watch).unwrap();
    let (rule, stall) = (parse_rule("HighLife").unwrap().0, gpu.faults().stall_compiler());
    std::thread::scope(|scope| {
        let change = scope.spawn(|| board.change(&board::Change::Rule(rule), &watch));
        std::thread::sleep(Duration::from_secs(2));
        drop(stall);
        change.join().unwrap().unwrap();
    });
    assert_eq!((board.machine().engine_name(), board.world().rule), ("gpu", rule));
}

#[test]
fn a_board_that_cannot_come_back_keeps_its_autosave_and_can_be_tried_again() {
    let (folder, (gpu, first)) = (tempfile::tempdir().unwrap(), own_device());
    let mut workbench = opened_on(Setup::new(first, EngineChoice::Gpu), recipe(GLIDER));
    workbench.autosave_in(folder.path().into());
    stroke(&mut workbench, (5, 5), (7, 5));
    wait(&mut workbench, |_| fs::read_dir(&folder).unwrap().count() == 2);
    gpu.device().destroy();
    workbench.renew(Hardware::with_gpu(Err(EngineError::NoAdapter), MemoryLimit(Some(1))));
    told(&mut workbench, "could not be made again");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    workbench.renew(hardware());
    assert!(saved(&mut workbench).ends_with("6b3o!\n"));
}

#[test]
fn a_stroke_and_a_save_that_a_lost_device_swallows_are_done_again() {
    let ((gpu, first), (next_gpu, next)) = (own_device(), own_device());
    let mut workbench = opened_on(Setup::new(first, EngineChoice::Gpu), recipe(GLIDER));
    let renew_after = |gpu: &Gpu, workbench: &mut Workbench, hardware| {
        wait(workbench, |_| !gpu.faults().is_yet_to_fail());
        workbench.renew(hardware);
    };
    saved(&mut workbench);
    gpu.faults().fail_silently_after(0);
    stroke(&mut workbench, (5, 5), (7, 5));
    renew_after(&gpu, &mut workbench, next);
    let wanted = saved(&mut workbench);
    assert!(wanted.ends_with("6b3o!\n"), "{wanted}");

    let folder = tempfile::tempdir().unwrap();
    next_gpu.faults().fail_silently_after(0);
    workbench.apply(Action::UseFile(FilePurpose::Save, folder.path().join("a.rle")));
    renew_after(&next_gpu, &mut workbench, hardware());
    wait(&mut workbench, |state| state.jobs.is_empty());
    assert_eq!(fs::read_to_string(folder.path().join("a.rle")).unwrap(), wanted);
}

#[test]
fn a_window_that_is_ended_while_its_gpu_is_away_leaves_its_board() {
    let (folder, (gpu, first)) = (tempfile::tempdir().unwrap(), own_device());
    let mut workbench = opened_on(Setup::new(first, EngineChoice::Gpu), recipe(GLIDER));
    workbench.autosave_in(folder.path().into());
    step(&mut workbench, 4);
    gpu.device().destroy();
    workbench.renew(Hardware::with_gpu(Err(EngineError::NoAdapter), MemoryLimit::default()));
    workbench.close().unwrap();
    let kept = Leftover::all_in(folder.path()).pop().expect("no autosave");
    assert_eq!(Source::open(&kept.slot.file, None, &Watch::default()).unwrap().file.generation, 4);
}

#[test]
fn the_gpu_that_the_user_has_chosen_takes_over_a_paused_board_once_it_is_ready() {
    let (gpu, hardware) = own_device();
    let stall = gpu.faults().stall_compiler();
    let mut workbench = opened_on(Setup::for_play(hardware.impatient(), EngineChoice::Gpu), recipe(GLIDER));
    step(&mut workbench, 4);
    let wanted = saved(&mut workbench);
    assert!(engine_of(&workbench) == "cpu" && workbench.state().stepping.as_ref().unwrap().awaits_kernels);
    drop(stall);
    wait(&mut workbench, |state| !state.stepping.as_ref().unwrap().awaits_kernels);
    assert_eq!((engine_of(&workbench), saved(&mut workbench)), ("gpu", wanted));
}

#[test]
fn a_run_without_a_window_goes_back_to_its_checkpoint() {
    [false, true].into_iter().for_each(lose_the_device_in_a_run);
}

fn lose_the_device_in_a_run(is_saving: bool) {
    let (folder, watch, (gpu, first)) = (tempfile::tempdir().unwrap(), Watch::default(), own_device());
    let start = |setup| Board::new(setup, soup().plan(Room::HEADLESS).unwrap(), 1e6, &watch).unwrap();
    let (mut board, mut twin) =
        (start(Setup::new(first, EngineChoice::Auto)), start(Setup::new(hardware(), EngineChoice::Cpu)));
    let (checkpoint, mut notices) =
        (Checkpoint::claim(&folder.path().join("a"), PATIENCE).unwrap(), Vec::new());
    let mut tell = |notice| notices.push(notice);
    let mut marathon = Marathon::new(&board, Some(&checkpoint), &mut tell);
    marathon.run(&mut board, 40, &watch).and_then(|()| marathon.keep(&mut board)).unwrap();
    marathon.run(&mut board, 10, &watch).unwrap();
    gpu.device().destroy();
    if is_saving {
        marathon.persist(&mut board, &watch, Marathon::keep).unwrap();
    }
    marathon.run(&mut board, 50, &watch).and_then(|()| twin.run(100, &watch)).unwrap();
    assert_eq!((board.generation(), board.engine().census()), (100, twin.engine().census()));
    assert_eq!(notices, ["the GPU was lost; the run goes on from generation 40 on the CPU engine"]);
}

#[test]
fn a_run_whose_checkpoint_has_been_replaced_ends_and_leaves_that_file_alone() {
    let (folder, watch, (gpu, first)) = (tempfile::tempdir().unwrap(), Watch::default(), own_device());
    let (path, setup) = (folder.path().join("a"), Setup::new(first, EngineChoice::Auto));
    let mut checkpoint = Checkpoint::claim(&path, PATIENCE).unwrap();
    let mut board = checkpoint.begin(setup, soup().plan(Room::HEADLESS).unwrap(), 50, &watch).unwrap().board;
    let mut notices = Vec::new();
    let mut tell = |notice| notices.push(notice);
    let mut marathon = Marathon::new(&board, Some(&checkpoint), &mut tell);
    marathon.run(&mut board, 40, &watch).and_then(|()| marathon.keep(&mut board)).unwrap();

    let plan = recipe(GLIDER).plan(Room::HEADLESS).unwrap();
    let mut other = Board::new(Setup::new(hardware(), EngineChoice::Cpu), plan, 0.0, &watch).unwrap();
    other.run(40, &watch).and_then(|()| other.write_snapshot(None, &path)).unwrap();
    gpu.device().destroy();
    let before = fs::read(&path).unwrap();
    assert!(marathon.run(&mut board, 10, &watch).unwrap_err().to_string().contains("has been replaced"));
    assert!(board.is_gone() && checkpoint.write(&mut board).is_err());
    assert!(fs::read(&path).unwrap() == before && notices.is_empty());
}

#[test]
fn work_that_is_only_said_to_be_done_is_a_lost_device_and_never_a_wrong_board() {
    let (watch, world) = (Watch::default(), World::bounded(Rule::LIFE, Size::square(96), Edges::Torus));
    let work = |machine: Machine| {
        let mut engine = machine.create(world, None, MemoryLimit::default())?;
        engine.fill(Soup::half_full(), world.area, &watch)?;
        // These are more passes than one batch holds.
        engine.advance(3000, Stride { skip: false, ..Stride::LONGEST }, PATIENCE)?;
        engine.fork(&watch)?.read(&[world.area])
    };
    let wanted = work(Machine::Cpu(Cpu::best()));
    for honest in 0.. {
        let gpu = Gpu::open(None).unwrap();
        gpu.faults().fail_silently_after(honest);
        let outcome = work(Machine::Gpu(gpu.clone()));
        if gpu.faults().is_yet_to_fail() {
            assert!(honest > 5 && outcome == wanted);
            break;
        }
        assert!(outcome.is_err_and(|error| error.to_string().contains("had not done")) && gpu.is_lost());
        // A board that cannot be made now is not short of memory.
        assert!(work(Machine::Gpu(gpu)).is_err_and(|error| !error.is_lack_of_room()));
    }
}

#[test]
fn a_board_plays_on_the_cpu_until_the_kernels_are_compiled_and_then_moves_over() {
    let (gpu, hardware) = own_device();
    let stall = gpu.faults().stall_compiler();
    let mut workbench = opened_on(Setup::for_play(hardware.impatient(), EngineChoice::Auto), recipe(GLIDER));
    let start = saved(&mut workbench);
    workbench.apply(Action::ToggleRun);
    wait(&mut workbench, |state| state.generation > 40);
    assert_eq!(engine_of(&workbench), "cpu");
    drop(stall);
    wait(&mut workbench, |state| state.stepping.as_ref().unwrap().machine.gpu().is_some());
    workbench.apply(Action::ToggleRun);
    assert_eq!(saved(&mut workbench), on_the_reference(&start, workbench.state().generation));
}

#[test]
fn a_gpu_that_is_lost_again_and_again_while_it_is_prepared_is_given_up() {
    let devices = [(); 4].map(|()| own_device());
    let _stalls = devices.each_ref().map(|(gpu, _)| gpu.faults().stall_compiler());
    let [first, others @ ..] = devices.each_ref().map(|(_, hardware)| hardware.clone().impatient());
    let mut workbench = opened_on(Setup::for_play(first, EngineChoice::Auto), recipe(GLIDER));
    workbench.apply(Action::ToggleRun);
    for ((_, lost), next) in devices.iter().zip(others) {
        wait(&mut workbench, |_| lost.has_prepared_gpu());
        workbench.renew(next);
    }
    told(&mut workbench, "stays on the CPU engine");
    wait(&mut workbench, |state| state.stepping.as_ref().unwrap().choice == EngineChoice::Cpu);
}

#[test]
fn a_miscompiled_kernel_gives_way_to_another_and_then_to_the_cpu() {
    let ((gpu, faulty), watch) = (own_device(), Watch::default());
    let start = |choice| {
        Board::new(Setup::new(faulty.clone(), choice), soup().plan(Room::HEADLESS).unwrap(), 1e6, &watch)
    };
    gpu.faults().miscompile(&[Variant::Narrow]);
    let (mut board, mut twin) = (start(EngineChoice::Auto).unwrap(), start(EngineChoice::Reference).unwrap());
    assert_eq!(board.machine().kernel_name(board.world().rule), "ring-256");
    assert!(board.take_notices()[0].contains("fails the self-check of the ring-128 kernel under B3/S23"));

    gpu.faults().miscompile(&Variant::ALL);
    let rule = parse_rule("HighLife").unwrap().0;
    for board in [&mut board, &mut twin] {
        board.run(30, &watch).and_then(|()| board.change(&board::Change::Rule(rule), &watch)).unwrap();
        board.run(30, &watch).unwrap();
    }
    assert_eq!((board.machine().engine_name(), board.take_notices().len()), ("cpu", 3));
    assert_eq!(board.engine().census(), twin.engine().census());
    let refusal = start(EngineChoice::Gpu).unwrap().change(&board::Change::Rule(rule), &watch).unwrap_err();
    assert!(refusal.to_string().contains("every GPU kernel fails its self-check under B36/S23"));
}
