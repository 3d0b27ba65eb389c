//! What `auto` picks, on a machine whose speeds are given.

use super::*;
use crate::engine::{EngineChoice, Hardware, Load};
use crate::life::{Grid, Rect};

fn soup(side: i64, generations: f64) -> Load {
    let cells = (side * side) as f64;
    Load {
        rule: crate::life::Rule::LIFE,
        grid: Grid::Unbounded,
        bounds: Some(Rect::new(0, 0, side, side)),
        population: cells / 10.0,
        awake: cells,
        generations,
    }
}

#[test]
fn auto_takes_the_gpu_only_where_it_pays() {
    let (on_gpu, on_cpu) = (Machine::Gpu(gpu().clone()), Machine::Cpu(Cpu::best()));
    let vast = Load { population: 116.0, awake: 1e8, ..soup(100_000, 1e9) };
    for (gpu_rate, load, present, wanted) in [
        (5e12, soup(16_384, 1e4), None, "gpu"),
        (2e11, soup(16_384, 1e4), None, "cpu"),
        (5e12, soup(1024, 100.0), None, "cpu"),
        (5e12, soup(64, 1e12), None, "cpu"),
        (5e12, vast, Some(&on_gpu), "cpu"),
        (5e12, Load { awake: 1e4, ..soup(16_384, 1e7) }, Some(&on_gpu), "cpu"),
        (5e12, soup(16_384, 1e5), Some(&on_cpu), "gpu"),
        // Neither a small gain nor a short run pays for a move.
        (5e12, soup(16_384, 100.0), Some(&on_cpu), "cpu"),
        (4e11, soup(16_384, 1e6), Some(&on_cpu), "cpu"),
        (4e11, soup(16_384, 1e6), Some(&on_gpu), "gpu"),
    ] {
        let hardware = Hardware::with_rates(gpu().clone(), gpu_rate, 3e11);
        assert_eq!(
            hardware.machine(EngineChoice::Auto, &load, present).unwrap().engine_name(),
            wanted,
            "{gpu_rate} {load:?}"
        );
    }
}

#[test]
fn small_and_sparse_work_opens_no_adapter() {
    for load in [soup(1024, 1000.0), soup(100, 1e9)] {
        let hardware = Hardware::new(Some("no such card".into()), MemoryLimit::default()).with_cpu_rate(3e11);
        assert_eq!(hardware.machine(EngineChoice::Auto, &load, None).unwrap().engine_name(), "cpu");
        assert!(!hardware.lacks_fast_gpu(), "it has looked");
        assert_eq!(
            hardware.machine(EngineChoice::Auto, &soup(1 << 16, 1e6), None).unwrap().engine_name(),
            "cpu"
        );
        assert!(hardware.lacks_fast_gpu());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn on_opengl_nothing_is_compiled_until_the_board_has_left_the_gpu() {
    let gpu = crate::engine::gpu::Gpu::on_opengl();
    let hardware = Hardware::with_rates(gpu.clone(), 5e12, 3e11).impatient();
    let choose = |present| hardware.machine(EngineChoice::Auto, &soup(16_384, 1e6), Some(&present)).unwrap();
    assert!(choose(Machine::Gpu(gpu)).gpu().is_none() && !hardware.has_prepared_gpu());
    let start = std::time::Instant::now();
    while choose(Machine::Cpu(Cpu::best())).gpu().is_none() {
        assert!(start.elapsed() < Duration::from_secs(120), "the board never moves back");
        std::thread::sleep(Duration::from_millis(20));
    }
}
