//! Whatever should wake a sleeping region does.

use super::sparse::Sparse;
use super::*;
use crate::life::{Cell, Grid, ORIENTATIONS, Placement, Rect};
use crate::testing::seeded;
use proptest::collection::vec;

/// Something that is aimed at a place where tiles, sections, shards or the board's edges meet.
#[derive(Clone, Debug)]
struct Shot {
    /// Picks one of those places on each axis.
    target: (usize, usize),
    /// Moves the aim by a few cells.
    miss: Cell,
    /// Whether it is mirrored across, mirrored down, and transposed.
    turn: [bool; 3],
    shape: Pattern,
}

#[derive(Clone, Debug)]
enum Move {
    Passes(u64),
    /// Some slices of a pass, which may leave it unfinished.
    Slices(u32),
    Stride(Stride),
    Rule(Rule),
    Edit(Shot, Paint),
    /// Lifts the square of this side at a place, and lays it down turned and shifted.
    Shift(Shot, i64, (Cell, Cell), Cell),
    TakeBack,
    Fork,
}

/// Each comes to (0, 0) from the upper left, after that has had the time to fall asleep.
fn shape() -> impl Strategy<Value = Pattern> {
    prop_oneof![
        3 => (22..45i64).prop_map(|far| drawn(GLIDER).shifted((-far, -far))),
        1 => (30..70i64).prop_map(|far| drawn("o..o./....o/o...o/.oooo").shifted((-far, 0))),
        // A diagonal line is still, but burns from its ends at the speed of light.
        3 => (55..110i64).prop_map(|far| (-far..far + 60).map(|along| (along, along)).collect()),
        2 => select(&["oo/oo", "ooo", ".ooo/ooo.", "oooooooooo", ".o./o.o/.o.", "o"]).prop_map(drawn),
    ]
}

fn shot() -> impl Strategy<Value = Shot> {
    ((0..99usize, 0..99usize), (-18..18i64, -18..18i64), any::<bool>(), any::<[bool; 3]>(), shape()).prop_map(
        |(target, (x, y), is_near, turn, shape)| Shot {
            target,
            miss: if is_near { (x / 9, y / 9) } else { (x, y) },
            turn,
            shape,
        },
    )
}

fn any_move() -> impl Strategy<Value = Move> {
    // Each of these wakes some still life or other, and none explodes.
    let rule = select(&["B3/S23", "B36/S23", "B3/S2"]).prop_map(|rule| Rule::resolve(rule).unwrap().rule);
    prop_oneof![
        6 => (1..7u64).prop_map(Move::Passes),
        3 => (1..14u32).prop_map(Move::Slices),
        2 => stride().prop_map(Move::Stride),
        1 => rule.prop_map(Move::Rule),
        4 => (shot(), paint()).prop_map(|(shot, paint)| Move::Edit(shot, paint)),
        2 => (shot(), 1..300i64, select(&ORIENTATIONS), (-200..200i64, -200..200i64))
            .prop_map(|(shot, side, turn, by)| Move::Shift(shot, side, turn, by)),
        1 => Just(Move::TakeBack),
        1 => Just(Move::Fork),
    ]
}

fn grid() -> impl Strategy<Value = Grid> {
    let around = |sides: &'static [u64]| (select(sides), 0..40u64).prop_map(|(side, more)| side + more - 8);
    let size = (around(&[128, 256, 480, 960]), around(&[128, 256, 480, 960, 3840]))
        .prop_map(|(width, height)| Size { width, height });
    (size, select(&[Edges::Torus, Edges::Torus, Edges::Dead]), select(&ALL_EDGES), 0..12).prop_map(
        |(size, edges, any_edges, kind)| match kind {
            0 => Grid::Unbounded,
            1 => Grid::Tube(Size { width: 0, ..size }, edges),
            2 => Grid::Tube(Size { height: 0, ..size }, edges),
            3..7 => Grid::Bounded(size, edges),
            _ => grid_of(size, any_edges),
        },
    )
}

impl Shot {
    fn cells(&self, world: &World, shards: &[Rect]) -> Pattern {
        let area = world.grid.room(Rect::new(-300, -300, 600, 600));
        let places = |low: i64, high: i64, origin: i64, steps: &[i64], seams: Vec<i64>| {
            let lines = steps
                .iter()
                .flat_map(|&step| (low..high).filter(move |at| (at - origin) % step == 0).take(3));
            [low, high, low, high]
                .into_iter()
                .chain(lines)
                .chain(seams.into_iter().take(4))
                .collect::<Vec<_>>()
        };
        let origin = world.area.in_blocks(32, 32).in_cells(32, 32);
        let across = places(
            area.left,
            area.right,
            origin.left,
            &[128, 256, 480],
            shards.iter().map(|shard| shard.right).collect(),
        );
        let down = places(
            area.top,
            area.bottom,
            origin.top,
            &[128, 480, 1024, 3840],
            shards.iter().map(|shard| shard.bottom).collect(),
        );
        let aim = (
            across[self.target.0 % across.len()] + self.miss.0,
            down[self.target.1 % down.len()] + self.miss.1,
        );
        let placed = self.shape.cells().filter_map(|(x, y)| {
            let x = if self.turn[0] { -x } else { x };
            let y = if self.turn[1] { -y } else { y };
            let (x, y) = if self.turn[2] { (y, x) } else { (x, y) };
            Sparse::wrapped(world, (aim.0 + x, aim.1 + y))
        });
        placed.collect()
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn nothing_sleeps_through_a_change(
        grid in grid(),
        rig in rig_with_shards_of(prop_oneof![3000..20_000u64, Just(1 << 20)]),
        shots in vec(shot(), 1..9),
        moves in vec(any_move(), 4..16),
    ) {
        let world = World::new(Rule::LIFE, grid);
        let mut engine = rig.empty(world.clone());
        let mut sparse = Sparse::new(world.clone(), &Pattern::default());
        let mut stride = Stride::LONGEST;
        let shards = engine.shards();
        let opening = shots.into_iter().map(|shot| Move::Edit(shot, Paint::Set)).chain([Move::Passes(3)]);
        for next in opening.chain(moves).chain([Move::Passes(5)]) {
            let pass = u64::from(stride.generations);
            match next {
                Move::Passes(passes) => {
                    advance(&mut *engine, passes * pass, stride);
                    sparse.advance(passes * pass);
                    sparse.assert_matches(&mut *engine);
                }
                Move::Slices(slices) => {
                    (0..slices).for_each(|_| sparse.advance(engine.advance(pass, stride, Duration::ZERO).unwrap()));
                }
                Move::Stride(new) => stride = new,
                Move::Rule(rule) => {
                    engine.set_rule(rule.clone(), false).unwrap();
                    sparse.world.rule = rule;
                }
                Move::Edit(shot, paint) => {
                    let edit = Edit { cells: shot.cells(&world, &shards), paint };
                    engine.edit(&edit).unwrap();
                    sparse.edit(&edit);
                }
                Move::Shift(shot, side, (across, down), (dx, dy)) => {
                    let Some((x, y)) = shot.cells(&world, &shards).cells().next() else { continue };
                    let area = Rect::new(x - side / 2, y - side / 2, side, side).intersection(world.area).unwrap();
                    let placement = Placement::onto(area, across, down, (area.left + dx, area.top + dy));
                    engine.move_area(area, placement, &Progress::default()).unwrap();
                    let cells = sparse.pattern().within(area);
                    sparse.edit(&Edit { cells: cells.clone(), paint: Paint::Clear });
                    sparse.edit(&Edit { cells: cells.placed(placement), paint: Paint::Set });
                }
                Move::TakeBack => {
                    advance(&mut *engine, pass, stride);
                    prop_assert!(engine.retract());
                }
                Move::Fork => engine = engine.fork(&Progress::default()).unwrap(),
            }
        }
    }
}

fn awake_cells(engine: &mut dyn Dense) -> u128 {
    engine.awake().unwrap().iter().map(|area| area.size().cells()).sum()
}

#[test]
fn ash_sleeps_at_any_pass_length_and_a_glider_keeps_only_its_surroundings_awake() {
    let world = World::bounded(Rule::LIFE, Size { width: 1500, height: 1000 }, Edges::Torus);
    let mut ash = Pattern::default();
    for (column, row) in world.area.in_blocks(50, 50).cells() {
        ash.paint(
            &drawn(if (column + row) % 2 == 0 { "oo/oo" } else { "ooo" })
                .shifted((50 * column, 50 * row + 25)),
            Paint::Set,
        );
    }
    for rig in Rig::usual() {
        let mut engine = rig.holding(world.clone(), &ash);
        for generations in [16, 15, 1] {
            advance(&mut *engine, 4 * u64::from(generations), Stride { generations, skip: true });
            assert_eq!(awake_cells(&mut *engine), 0, "{rig:?}, {generations}");
        }
        engine.edit(&Edit { cells: drawn(GLIDER).shifted((10, 0)), paint: Paint::Set }).unwrap();
        advance(&mut *engine, 64, Stride::LONGEST);
        assert!(engine.awake().unwrap().iter().any(|area| area.contains((27, 17))), "{rig:?}");
        assert!(awake_cells(&mut *engine) < 80_000, "{rig:?}");

        advance(&mut *engine, 64, Stride { skip: false, ..Stride::LONGEST });
        assert_eq!(awake_cells(&mut *engine), world.area.size().cells(), "{rig:?}");
    }
}

/// On the GPU an edit then changes how the rest of a section is shared out.
#[test]
fn an_edit_at_any_point_of_a_pass_loses_nothing_elsewhere() {
    let world = World::bounded(Rule::LIFE, Size { width: 250, height: 2400 }, Edges::Torus);
    let mut fleet = Pattern::default();
    for (column, row) in Rect::new(0, 0, 2, 20).cells() {
        fleet.paint(&drawn(GLIDER).shifted((-90 + 128 * column, -900 + 100 * row)), Paint::Set);
    }
    for rig in Rig::usual().map(Rig::halting) {
        let mut engine = rig.holding(world.clone(), &fleet);
        let mut sparse = Sparse::new(world.clone(), &fleet);
        for slices in 1..12 {
            advance(&mut *engine, 48, Stride::LONGEST);
            sparse.advance(48);
            (0..slices)
                .for_each(|_| sparse.advance(engine.advance(16, Stride::LONGEST, Duration::ZERO).unwrap()));
            let edit = Edit {
                cells: drawn("oo/oo").shifted((-60 + 80 * (slices % 3), -1150 + 5 * slices)),
                paint: Paint::Set,
            };
            engine.edit(&edit).unwrap();
            sparse.edit(&edit);
        }
        advance(&mut *engine, 48, Stride::LONGEST);
        sparse.advance(48);
        sparse.assert_matches(&mut *engine);
    }
}

#[test]
fn a_board_that_was_too_busy_to_sleep_does_so_once_it_has_died_down() {
    let world = World::bounded(Rule::LIFE, Size::square(200), Edges::Torus);
    let mut engine = Rig::Gpu(gpu().tuning()).holding(world.clone(), &Soup::half_full().pattern(world.area));
    advance(&mut *engine, 64, Stride::LONGEST);
    engine
        .edit(&Edit { cells: Soup::new(1.0, 0).unwrap().pattern(world.area), paint: Paint::Clear })
        .unwrap();
    advance(&mut *engine, 64, Stride::LONGEST);
    assert_eq!(awake_cells(&mut *engine), 40_000, "skipping is paused");
    let falls_asleep = |_| {
        advance(&mut *engine, 160, Stride::LONGEST);
        awake_cells(&mut *engine) == 0
    };
    assert!((0..100_000).any(falls_asleep));
}
