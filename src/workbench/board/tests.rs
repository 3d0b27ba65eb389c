use super::*;
use crate::engine::MemoryLimit;
use crate::life::amount::grouped;
use crate::life::{Edit, Paint, parse_rule};
use crate::testing::gpu;
use crate::workbench::Room;
use crate::workbench::tests::{PATIENCE, hardware, recipe};

const GLIDER_ON_TORUS: &str = "x = 3, y = 3, rule = B3/S23:T64,64\nbo$2bo$3o!";

fn board_on(hardware: Hardware, choice: EngineChoice, text: &str, generations: f64) -> Board {
    Board::new(
        Setup::new(hardware, choice),
        recipe(text).plan(Room::HEADLESS).unwrap(),
        generations,
        &Watch::default(),
    )
    .unwrap()
}

fn board(text: &str) -> Board {
    board_on(hardware(), EngineChoice::Cpu, text, 0.0)
}

fn go_to(board: &mut Board, target: u128) -> Result<u64, Error> {
    while !board.approach(target, SLICE)? {}
    assert_eq!(board.generation(), target);
    Ok(board.engine().census()?.checksum())
}

#[test]
fn a_board_that_repeats_gets_to_any_generation_on_either_engine() {
    let far = 10u128.pow(37) + 77;
    let wanted =
        go_to(&mut board_on(hardware(), EngineChoice::Reference, GLIDER_ON_TORUS, 0.0), far % 256).unwrap();
    for choice in [EngineChoice::Gpu, EngineChoice::Cpu] {
        let mut board = board_on(hardware(), choice, GLIDER_ON_TORUS, 0.0);
        for target in [far, 256_077, 77] {
            assert_eq!(go_to(&mut board, target).unwrap(), wanted, "{choice:?} at {target}");
            assert_eq!(
                board.settled(PATIENCE).unwrap().to_string(),
                "settled at generation 0 with period 256"
            );
        }
    }
}

#[test]
fn an_edit_or_a_new_rule_ends_a_cycle() {
    let mut board = board("#CXRLE Gen=100\n10o!");
    go_to(&mut board, 10u128.pow(18)).unwrap();
    assert_eq!(board.settled(PATIENCE), Some(Settled { generation: 102, period: 15, is_earliest: true }));

    board
        .change(
            &Change::Edit(Edit {
                cells: [(50, 0), (51, 0), (52, 0)].into_iter().collect(),
                paint: Paint::Set,
            }),
            &Watch::default(),
        )
        .unwrap();
    assert_eq!(board.settled(PATIENCE), None);
    go_to(&mut board, 10u128.pow(20)).unwrap();
    assert_eq!(board.settled(PATIENCE).map(|settled| settled.period), Some(30));

    board.change(&Change::Rule(parse_rule("B/S").unwrap().0), &Watch::default()).unwrap();
    assert_eq!(go_to(&mut board, 10u128.pow(20) + 3000).unwrap(), 0);
}

#[test]
fn without_skipping_no_cycle_is_sought() {
    let mut board = board("3o!");
    board.set_skipping(false);
    go_to(&mut board, 5000).unwrap();
    assert_eq!(board.settled(PATIENCE), None);
}

/// Two gliders that fly apart.
const PARTING: &str = "3o$o$bo6$7bo$8bo$6b3o!";

#[test]
fn auto_moves_a_board_to_the_faster_engine_as_it_runs() {
    let fast_gpu = || Hardware::with_rates(gpu().clone(), 1e13, 1.0);
    let vast = "3o$o$bo33000$33000bo$33001bo$32999b3o!";
    for (text, first, last) in [(GLIDER_ON_TORUS, EngineChoice::Cpu, "gpu"), (vast, EngineChoice::Gpu, "cpu")]
    {
        let mut board = board_on(fast_gpu(), first, text, 0.0);
        board.setup.choice = EngineChoice::Auto;
        let start = Instant::now();
        while board.machine().engine_name() != last {
            assert!(start.elapsed() < PATIENCE);
            board.advance(u64::MAX, LONGEST_PASS, Duration::ZERO).unwrap();
        }
        let target = board.generation() + 50;
        assert_eq!(go_to(&mut board, target).unwrap(), go_to(&mut self::board(text), target).unwrap());
    }
}

#[test]
fn at_the_memory_limit_auto_turns_to_the_cpu_and_the_gpu_stops_intact() {
    let mut hardware = Hardware::with_rates(gpu().clone(), 1e13, 1.0);
    hardware.limit = MemoryLimit(Some(300_000));
    let mut auto = board_on(hardware.clone(), EngineChoice::Auto, PARTING, 1e9);
    assert_eq!(auto.machine().engine_name(), "gpu");
    assert_eq!(go_to(&mut auto, 3000).unwrap(), go_to(&mut board(PARTING), 3000).unwrap());
    assert_eq!(auto.machine().engine_name(), "cpu");
    assert!(auto.choose_engine(EngineChoice::Gpu, &Watch::default()).is_err());
    assert_eq!((auto.setup().choice, auto.engine().census().unwrap().population), (EngineChoice::Auto, 10));

    let mut stuck = board_on(hardware, EngineChoice::Gpu, PARTING, 0.0);
    let message = go_to(&mut stuck, 3000).unwrap_err().to_string();
    let reached = stuck.generation();
    assert!(
        message.starts_with(&format!("stopped at generation {} with the board intact", grouped(reached))),
        "{message}"
    );
    assert_eq!(go_to(&mut stuck, reached).unwrap(), go_to(&mut board(PARTING), reached).unwrap());
}

#[test]
fn a_refused_edit_takes_no_memory() {
    let mut hardware = hardware();
    hardware.limit = MemoryLimit(Some(1 << 20));
    let mut board = board_on(hardware, EngineChoice::Cpu, "bo$2bo$3o!", 0.0);
    let (bytes, area) = (board.engine().bytes(), board.world().area);
    assert!(
        board
            .change(&Change::Edit(Edit::stroke((0, 0), (0, 20_000), 1, 1, area)), &Watch::default())
            .is_err()
    );
    assert_eq!(board.engine().bytes(), bytes);
    go_to(&mut board, 100).unwrap();
}

#[test]
fn auto_puts_a_thin_board_where_it_fits() {
    let mut hardware = hardware();
    hardware.limit = MemoryLimit(Some(2 << 20));
    let board =
        board_on(hardware, EngineChoice::Auto, "x = 0, y = 0, rule = B3/S23:T100000,3\n100000o!", 1.0);
    assert_eq!(board.machine().engine_name(), "gpu");
}

#[test]
fn under_b0_a_period_is_even_and_a_new_rule_starts_on_the_generations_beat() {
    let mut board = board("x = 1, y = 1, rule = B01234567/S:T9\no!");
    go_to(&mut board, 10u128.pow(18) + 1).unwrap();
    assert_eq!(board.settled(PATIENCE).map(|settled| settled.period % 2), Some(0));

    let mut still = self::board("2o$2o!");
    go_to(&mut still, 10u128.pow(18) + 1).unwrap();
    still.change(&Change::Rule(parse_rule("B013/S0123").unwrap().0), &Watch::default()).unwrap();
    let mut fresh = self::board("#CXRLE Gen=1\nx = 2, y = 2, rule = B013/S0123\n2o$2o!");
    assert_eq!(go_to(&mut still, 10u128.pow(18) + 2).unwrap(), go_to(&mut fresh, 2).unwrap());
}

#[test]
fn a_traveller_never_settles() {
    let mut board = board("bo$2bo$3o!");
    go_to(&mut board, 20_000).unwrap();
    assert_eq!((board.settled(PATIENCE), board.can_reach(40)), (None, false));
}

#[test]
fn another_number_of_states_keeps_the_cells_that_it_can() {
    for choice in [EngineChoice::Gpu, EngineChoice::Cpu, EngineChoice::Reference] {
        let mut board =
            board_on(hardware(), choice, "#CXRLE Pos=0,0\nx = 3, y = 1, rule = /8/9:T20\nABG!", 0.0);
        go_to(&mut board, 1).unwrap();
        board.change(&Change::Rule(parse_rule("Star Wars").unwrap().0), &Watch::default()).unwrap();
        let cells = board.engine().read(&[Rect::new(-9, -9, 18, 18)]).unwrap();
        assert_eq!([0, 1, 2].map(|x| cells.state((x, 0))), [2, 3, 0]);
        assert_eq!(board.take_notices(), ["1 cell in states that 345/2/4 does not have became empty"]);
    }
}
