//! What `auto` picks, on a machine whose speeds are given.

use super::*;
use crate::engine::choice::choose;
use crate::engine::experience::Experience;
use crate::engine::gpu::{GpuSpeed, Latency};
use crate::engine::{EngineChoice, EngineKind, Hardware, Setup, Stepper, Workload};
use crate::life::{Cells, Change, Point, Rect, Transform};
use std::time::Instant;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

fn auto(hardware: &Hardware, workload: &Workload, present: Option<&Factory>) -> &'static str {
    choose(hardware, EngineChoice::Auto, workload, present, &Experience::default())
        .unwrap()
        .kind()
        .listing()
        .name
}

fn soup(side: i64, generations: f64) -> Workload {
    let cells = (side * side) as f64;
    Workload {
        suits_tree: false,
        rule: Rule::LIFE,
        grid: Grid::Unbounded,
        bounds: Some(Rect::new(0, 0, side, side).into()),
        population: cells / 10.0,
        awake: cells,
        skip: true,
        generations,
        per_call: generations,
        memory_limit: None,
    }
}

#[test]
fn auto_takes_the_gpu_only_where_it_pays() {
    let on_gpu = Factory::Gpu(gpu().clone());
    let on_cpu = Factory::Cpu(Cpu::best());
    let vast = Workload { population: 116.0, awake: 1e8, ..soup(100_000, 1e9) };
    for (gpu_rate, workload, present, wanted) in [
        (5e12, soup(16_384, 1e4), None, "gpu"),
        (2e11, soup(16_384, 1e4), None, "cpu"),
        (5e12, soup(1024, 100.0), None, "cpu"),
        (5e12, soup(64, 1e12), None, "cpu"),
        (5e12, vast, Some(&on_gpu), "cpu"),
        (5e12, Workload { awake: 1e4, ..soup(16_384, 1e7) }, Some(&on_gpu), "cpu"),
        (5e12, soup(16_384, 1e5), Some(&on_cpu), "gpu"),
        // Neither a small gain nor a short run pays for a move.
        (5e12, soup(16_384, 100.0), Some(&on_cpu), "cpu"),
        (3.5e11, soup(16_384, 1e6), Some(&on_cpu), "cpu"),
        (3.5e11, soup(16_384, 1e6), Some(&on_gpu), "gpu"),
        (4e11, soup(16_384, 1e6), Some(&on_cpu), "gpu"),
        // A small board has one core, but a growing one costs the GPU looks and new boxes.
        (
            5e12,
            Workload { grid: Grid::Bounded(Size::square(300), Edges::Torus), ..soup(300, 1e6) },
            None,
            "gpu",
        ),
        (5e12, soup(300, 1e6), None, "cpu"),
        // A board leaves a growing box while there is still memory for the move.
        (5e12, Workload { memory_limit: Some(1 << 30), ..soup(16_384, 1e6) }, Some(&on_gpu), "gpu"),
        (5e12, Workload { memory_limit: Some(1 << 28), ..soup(16_384, 1e6) }, Some(&on_gpu), "cpu"),
        // Each answer of a GPU is a round trip.
        (5e12, soup(1500, 1e6), Some(&on_gpu), "gpu"),
        (5e12, Workload { per_call: 1.0, ..soup(1500, 1e6) }, Some(&on_gpu), "cpu"),
    ] {
        let hardware = Hardware::with_rates(gpu().clone(), gpu_rate, 3e11);
        assert_eq!(auto(&hardware, &workload, present), wanted, "{gpu_rate} {workload:?}");
    }
}

#[test]
fn small_and_sparse_work_opens_no_adapter() {
    for workload in [soup(1024, 1000.0), soup(100, 1e9)] {
        let hardware = Hardware::new(Some("no such card".into())).with_cpu_rate(3e11);
        assert_eq!(auto(&hardware, &workload, None), "cpu");
        assert!(hardware.gpu_speed().is_some(), "it has looked");
        assert_eq!(auto(&hardware, &soup(1 << 16, 1e6), None), "cpu");
        assert!(hardware.gpu_speed().is_none());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn on_opengl_nothing_is_compiled_until_the_board_has_left_the_gpu() {
    let gpu = crate::engine::gpu::Gpu::on_opengl();
    let hardware = Hardware::with_rates(gpu.clone(), 5e12, 3e11).compiling_in_background();
    let choose = |present| auto(&hardware, &soup(16_384, 1e6), Some(&present));
    assert!(choose(Factory::Gpu(gpu)) == "cpu" && !hardware.has_prepared_gpu());
    let start = std::time::Instant::now();
    while choose(Factory::Cpu(Cpu::best())) == "cpu" {
        assert!(start.elapsed() < PATIENCE, "the board never moves back");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_software_adapter_is_never_chosen() {
    let hardware = Hardware::with_gpu(Ok(gpu().clone())).with_cpu_rate(1.0);
    let on_gpu = Factory::Gpu(gpu().clone());
    for present in [None, Some(&on_gpu)].into_iter().filter(|_| gpu().adapter().is_software()) {
        assert_eq!(auto(&hardware, &soup(16_384, 1e6), present), "cpu");
    }
}

#[test]
fn a_slow_pass_matters_only_on_a_small_board() {
    let ratio = |side: i64| {
        let workload =
            Workload { grid: Grid::Bounded(Size::square(side as u64), Edges::Torus), ..soup(side, 1e6) };
        let cost = |latency| GpuSpeed::timed(5e12, latency).cost(&workload).unwrap().per_generation;
        cost(Latency { pass: 10.0 * Latency::LEAST.pass, ..Latency::LEAST }) / cost(Latency::LEAST)
    };
    assert!(ratio(256) > 9.0 && ratio(100_000) < 1.01);
}

/// The engines that a soup is on over 50 reviews, on hardware that claims to take 1 s a generation on the
/// CPU and `claimed` on the GPU. `truly` gives the seconds that an engine takes at each review.
fn engines_over_time(claimed: f64, truly: impl Fn(EngineKind, u32) -> f64) -> Vec<&'static str> {
    let workload = soup(16_384, 1e6);
    let hardware = Hardware::with_rates(gpu().clone(), workload.awake / claimed, workload.awake);
    let mut experience = Experience::default();
    let mut present = choose(&hardware, EngineChoice::Auto, &workload, None, &experience).unwrap();
    let mut names = vec![present.kind().listing().name];
    for review in 0..50 {
        experience.note_timing(present.kind(), workload.clone(), truly(present.kind(), review));
        let next = choose(&hardware, EngineChoice::Auto, &workload, Some(&present), &experience).unwrap();
        if next.kind() != present.kind() {
            experience.note_leaving(present.kind(), Duration::from_secs(1));
            names.push(next.kind().listing().name);
        }
        present = next;
    }
    names
}

#[test]
fn the_guess_gives_way_to_what_is_measured() {
    for (claimed, on_gpu, on_cpu, wanted) in [
        (0.1, 0.1, 1.0, &["gpu"][..]),
        (0.1, 5.0, 1.0, &["gpu", "cpu"]),
        (0.1, 1.29, 1.0, &["gpu", "cpu"]),
        (0.99, 0.99, 1.29, &["cpu", "gpu"]),
        // Under some rules both are slower than they are under Life, which takes one try to find out.
        (0.1, 5.0, 20.0, &["gpu", "cpu", "gpu"]),
        (0.99, 9.0, 3.0, &["cpu", "gpu", "cpu"]),
        // An adapter that loses under Life may win under a rule that slows the processor more.
        (2.0, 4.0, 25.0, &["cpu", "gpu"]),
    ] {
        let truly = |kind, _| if kind == EngineKind::Gpu { on_gpu } else { on_cpu };
        assert_eq!(engines_over_time(claimed, truly), wanted, "{claimed} {on_gpu} {on_cpu}");
    }
}

#[test]
fn noise_does_not_send_a_board_to_and_fro() {
    let hiccups = |_, review| if review % 7 == 6 { 100.0 } else { 0.5 };
    assert_eq!(engines_over_time(0.5, hiccups), ["gpu"]);
    // Whichever engine it is on seems slower than the other last did.
    let ever_slower = |_, review| 1.0 + f64::from(review);
    assert!(engines_over_time(0.5, ever_slower).len() <= 7);
}

#[test]
fn a_timing_does_not_hold_for_other_work() {
    let hardware = Hardware::with_rates(gpu().clone(), 5e12, 3e11);
    let on_cpu = Factory::Cpu(Cpu::best());
    let mut experience = Experience::default();
    experience.note_timing(EngineKind::Gpu, soup(4096, 1e6), 1.0);
    let chosen = |side| {
        choose(&hardware, EngineChoice::Auto, &soup(side, 1e6), Some(&on_cpu), &experience).unwrap().kind()
    };
    assert_eq!([5000, 30_000].map(chosen), [EngineKind::Cpu, EngineKind::Gpu]);
}

/// Plays a board until it is on an engine and has been there for so long, and returns how often it moved.
fn play_until(stepper: &mut Stepper, wanted: EngineKind, stay: Duration) -> usize {
    let start = Instant::now();
    let mut arrived = start;
    let mut kinds = vec![stepper.factory().kind()];
    while kinds.last() != Some(&wanted) || arrived.elapsed() < stay {
        assert!(start.elapsed() < PATIENCE, "{kinds:?}");
        stepper.advance(&u64::MAX.into(), None, Duration::from_millis(5)).unwrap();
        if kinds.last() != Some(&stepper.factory().kind()) {
            kinds.push(stepper.factory().kind());
            arrived = Instant::now();
        }
    }
    kinds.len() - 1
}

fn glider_on(hardware: Hardware, choice: EngineChoice, world: &World) -> Stepper {
    let cells = [Cells::from(drawn(GLIDER))];
    Stepper::start(Setup::for_play(hardware, choice), world, &cells, 1e12, &Progress::default()).unwrap()
}

const SMALL_TORUS: World = World::bounded(Rule::LIFE, Size::square(64), Edges::Torus);

#[test]
fn a_board_moves_to_a_better_engine_as_it_plays() {
    let mut stepper =
        glider_on(Hardware::with_rates(gpu().clone(), 1e13, 1.0), EngineChoice::CPU, &SMALL_TORUS);
    stepper.setup.choice = EngineChoice::Auto;
    assert_eq!(play_until(&mut stepper, EngineKind::Gpu, Duration::ZERO), 1);
    assert_eq!(stepper.engine().summary().unwrap().population, 5u8.into());
}

#[test]
fn a_board_leaves_an_adapter_that_only_claims_to_be_fast() {
    // A pass of one workgroup at a time is far slower than the processor, on any adapter.
    let slow = gpu().tuned(Tuning { max_groups_per_dispatch: 1, max_shard_bytes: 3072, ..gpu().tuning() });
    let world = World::bounded(Rule::LIFE, Size::square(1000), Edges::Torus);
    let mut stepper = glider_on(Hardware::with_rates(slow, 1e13, 1e9).checked(), EngineChoice::Auto, &world);
    assert_eq!(stepper.factory().kind(), EngineKind::Gpu);
    assert_eq!(play_until(&mut stepper, EngineKind::Cpu, Duration::from_secs(1)), 1);
}

#[test]
fn a_move_of_cells_that_no_box_could_hold_takes_the_board_to_the_cpu() {
    let plane = World::new(Rule::LIFE, Grid::Unbounded);
    let mut stepper = glider_on(Hardware::with_rates(gpu().clone(), 1e13, 1.0), EngineChoice::Auto, &plane);
    assert_eq!(stepper.factory().kind(), EngineKind::Gpu);
    let apart = Transform::between(&Point::ORIGIN, &(1 << 40, 1 << 40).into());
    stepper.change(&Change::Move(Rect::new(0, 0, 3, 1).into(), apart), &Progress::default()).unwrap();
    assert_eq!(
        (stepper.factory().kind(), stepper.engine().summary().unwrap().population),
        (EngineKind::Cpu, 5u8.into())
    );
}
