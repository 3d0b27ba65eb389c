use super::*;
use crate::base::grouped;
use crate::document::LongRun;
use crate::document::tests::{PATIENCE, big, cells_of, hardware, recipe, texts};
use crate::engine::{EngineChoice, Hardware, Memory};
use crate::life::{Point, Rect, Rule};
use crate::testing::gpu;

const GLIDER_ON_TORUS: &str = "x = 3, y = 3, rule = B3/S23:T64,64\nbo$2bo$3o!";

fn board_on(hardware: Hardware, choice: EngineChoice, text: &str, generations: f64) -> Board {
    board_within(None, hardware, choice, text, generations)
}

fn board_within(
    limit: Option<u64>,
    hardware: Hardware,
    choice: EngineChoice,
    text: &str,
    generations: f64,
) -> Board {
    let setup = Setup { memory: Memory::new(limit), ..Setup::new(hardware, choice) };
    Board::new(setup, recipe(text).plan().unwrap(), generations, &Progress::default()).unwrap()
}

fn generation_of(board: &Board) -> u128 {
    board.generation().try_into().unwrap()
}

fn board(text: &str) -> Board {
    board_on(hardware(), EngineChoice::CPU, text, 0.0)
}

fn go_to(board: &mut Board, target: u128) -> Result<u64, Error> {
    while !board.approach(&big(target), SLICE)? {}
    assert_eq!(generation_of(board), target);
    Ok(board.engine().checksum()?.unwrap())
}

#[test]
fn a_board_that_repeats_gets_to_any_generation_on_either_engine() {
    let far = 10u128.pow(37) + 77;
    let wanted =
        go_to(&mut board_on(hardware(), EngineChoice::REFERENCE, GLIDER_ON_TORUS, 0.0), far % 256).unwrap();
    for choice in [EngineChoice::GPU, EngineChoice::CPU] {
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
    assert_eq!(
        board.settled(PATIENCE),
        Some(Settled { generation: big(102), period: 15, is_earliest: true })
    );

    board.change(&Change::Invert(Rect::new(50, 0, 3, 1).into()), &Progress::default()).unwrap();
    assert_eq!(board.settled(PATIENCE), None);
    go_to(&mut board, 10u128.pow(20)).unwrap();
    assert_eq!(board.settled(PATIENCE).map(|settled| settled.period), Some(30));

    board
        .change(
            &Change::Rule { rule: Rule::resolve("B/S").unwrap().rule, is_odd: false },
            &Progress::default(),
        )
        .unwrap();
    assert_eq!(go_to(&mut board, 10u128.pow(20) + 3000).unwrap(), 0);
}

#[test]
fn without_skipping_no_cycle_is_sought() {
    let mut board = board("3o!");
    board.stepper.setup.skip = false;
    go_to(&mut board, 5000).unwrap();
    assert_eq!(board.settled(PATIENCE), None);
}

/// Two gliders that fly apart.
const PARTING: &str = "3o$o$bo6$7bo$8bo$6b3o!";

#[test]
fn auto_moves_a_board_to_the_faster_engine_as_it_runs() {
    let fast_gpu = || Hardware::with_rates(gpu().clone(), 1e13, 1.0);
    let vast = "3o$o$bo33000$33000bo$33001bo$32999b3o!";
    for (text, first, last) in [(GLIDER_ON_TORUS, EngineChoice::CPU, "gpu"), (vast, EngineChoice::GPU, "cpu")]
    {
        let mut board = board_on(fast_gpu(), first, text, 0.0);
        board.stepper.setup.choice = EngineChoice::Auto;
        let start = Instant::now();
        while board.stepper().factory().kind().listing().name != last {
            assert!(start.elapsed() < PATIENCE);
            board.advance(&u64::MAX.into(), None, Duration::ZERO).unwrap();
        }
        let target = generation_of(&board) + 50;
        assert_eq!(go_to(&mut board, target).unwrap(), go_to(&mut self::board(text), target).unwrap());
    }
}

#[test]
fn at_the_memory_limit_auto_turns_to_the_cpu_and_the_gpu_stops_intact() {
    let hardware = Hardware::with_rates(gpu().clone(), 1e13, 1.0);
    let mut auto = board_within(Some(300_000), hardware.clone(), EngineChoice::Auto, PARTING, 1e9);
    assert_eq!(auto.stepper().factory().kind().listing().name, "gpu");
    assert_eq!(go_to(&mut auto, 3000).unwrap(), go_to(&mut board(PARTING), 3000).unwrap());
    assert_eq!(auto.stepper().factory().kind().listing().name, "cpu");
    assert!(auto.stepper.choose(EngineChoice::GPU, &Progress::default()).is_err());
    assert_eq!(
        (auto.setup().choice, auto.engine().summary().unwrap().population),
        (EngineChoice::Auto, big(10))
    );

    let mut stuck = board_within(Some(300_000), hardware, EngineChoice::GPU, PARTING, 0.0);
    let message = go_to(&mut stuck, 3000).unwrap_err().to_string();
    let reached = generation_of(&stuck);
    assert!(
        message.starts_with(&format!("stopped at generation {} with the board intact", grouped(reached))),
        "{message}"
    );
    assert_eq!(go_to(&mut stuck, reached).unwrap(), go_to(&mut board(PARTING), reached).unwrap());
}

#[test]
fn a_refused_edit_takes_no_memory() {
    let mut board = board_within(Some(1 << 20), hardware(), EngineChoice::CPU, "bo$2bo$3o!", 0.0);
    let bytes = board.engine().bytes();
    let stroke =
        Change::stroke(&Point::ORIGIN, &(0, 20_000).into(), 1, 1, &board.world().grid.region()).unwrap();
    assert!(board.change(&stroke, &Progress::default()).is_err());
    assert_eq!(board.engine().bytes(), bytes);
    go_to(&mut board, 100).unwrap();
}

#[test]
fn auto_puts_a_thin_board_where_it_fits() {
    let board = board_within(
        Some(2 << 20),
        hardware(),
        EngineChoice::Auto,
        "x = 0, y = 0, rule = B3/S23:T100000,3\n100000o!",
        1.0,
    );
    assert_eq!(board.stepper().factory().kind().listing().name, "gpu");
}

#[test]
fn under_b0_a_period_is_even_and_a_new_rule_starts_on_the_generations_beat() {
    let mut board = board("x = 1, y = 1, rule = B01234567/S:T9\no!");
    go_to(&mut board, 10u128.pow(18) + 1).unwrap();
    assert_eq!(board.settled(PATIENCE).map(|settled| settled.period % 2), Some(0));

    let mut still = self::board("2o$2o!");
    go_to(&mut still, 10u128.pow(18) + 1).unwrap();
    still
        .change(
            &Change::Rule { rule: Rule::resolve("B013/S0123").unwrap().rule, is_odd: true },
            &Progress::default(),
        )
        .unwrap();
    let mut fresh = self::board("#CXRLE Gen=1\nx = 2, y = 2, rule = B013/S0123\n2o$2o!");
    assert_eq!(go_to(&mut still, 10u128.pow(18) + 2).unwrap(), go_to(&mut fresh, 2).unwrap());
}

#[test]
fn a_traveller_never_settles() {
    let mut board = board("bo$2bo$3o!");
    go_to(&mut board, 20_000).unwrap();
    assert_eq!((board.settled(PATIENCE), board.can_reach(&big(40))), (None, false));
}

#[test]
fn another_number_of_states_keeps_the_cells_that_it_can() {
    for choice in [EngineChoice::GPU, EngineChoice::CPU, EngineChoice::REFERENCE] {
        let mut board =
            board_on(hardware(), choice, "#CXRLE Pos=0,0\nx = 3, y = 1, rule = /8/9:T20\nABG!", 0.0);
        go_to(&mut board, 1).unwrap();
        board
            .change(
                &Change::Rule { rule: Rule::resolve("Star Wars").unwrap().rule, is_odd: false },
                &Progress::default(),
            )
            .unwrap();
        let cells = cells_of(&mut board);
        assert_eq!([0, 1, 2].map(|x| cells.state((x, 0))), [2, 3, 0]);
        assert_eq!(
            texts(&board.take_notices()),
            ["1 cell in states that 345/2/4 does not have became empty"]
        );
    }
}

#[test]
fn generations_go_on_past_machine_integers() {
    let mut board = board(GLIDER_ON_TORUS);
    let googol = UBig::from(10u8).pow(100) + 77u8;
    board.run(googol.clone(), &Progress::default()).unwrap();
    let wanted = go_to(&mut self::board(GLIDER_ON_TORUS), 77).unwrap();
    assert_eq!((board.engine().checksum(), board.generation()), (Ok(Some(wanted)), &googol));
}

#[test]
fn a_long_run_says_at_once_that_there_is_no_memory_to_prove_its_cycle() {
    let start = |limit| {
        let setup = Setup { memory: Memory::new(limit), ..Setup::new(hardware(), EngineChoice::CPU) };
        Board::new(
            setup,
            recipe("x = 3, y = 1, rule = B3/S23:T64,64\n3o!").plan().unwrap(),
            0.0,
            &Progress::default(),
        )
    };
    let mut board = start(Some(start(None).unwrap().stepper().bytes() as u64 * 3 / 2)).unwrap();
    let progress = Progress::default();
    let mut is_told = false;
    let mut tell = |notice| {
        is_told = matches!(notice, Notice::NoCycle(_));
        progress.cancel();
    };
    let mut run = LongRun::new(&board, None, &mut tell);
    let deadline = progress.clone();
    std::thread::spawn(move || {
        std::thread::sleep(PATIENCE);
        deadline.cancel();
    });
    let error = run.run_to(&mut board, &big(10u128.pow(18)), &progress).unwrap_err();
    assert!(error.is_cancellation() && is_told, "{error}");
}
