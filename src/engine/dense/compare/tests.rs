use super::*;
use crate::engine::gpu::Tuning;
use crate::engine::tests::{GLIDER, Rig, drawn};
use crate::engine::{Check, Factory, Flip, Memory, NearView, Picture, Report};
use crate::life::{Edges, Grid, Placement, Rect, Rule, Size, Soup, Tally, World};
use crate::testing::gpu;
use std::time::Duration;

fn soup(width: u64, height: u64, edges: Edges) -> Box<dyn Dense> {
    let factory = Factory::Gpu(gpu().tuned(Tuning { max_shard_bytes: 40_000, ..gpu().tuning() }));
    let world = World::bounded(Rule::LIFE, Size { width, height }, edges);
    let mut engine = factory.create(world.clone(), None, &Memory::default()).unwrap();
    engine.fill(Soup::new(0.4, 1).unwrap(), world.area, &Progress::default()).unwrap();
    engine
}

fn check(engine: &mut dyn Dense, generations: u64, samples: Option<u32>, flip: Option<Flip>) -> Report {
    verify(engine, Check { generations, samples, flip }, None, &Memory::default(), &Progress::default())
        .unwrap()
}

/// An engine with a bug: from generation `from` on, whatever a pass ends on has two wrong cells.
struct Faulty {
    inner: Box<dyn Dense>,
    wrong: Edit,
    from: u64,
    generation: u64,
    last_pass: u64,
}

impl Dense for Faulty {
    fn read(&mut self, regions: &[Rect]) -> Result<Pattern, EngineError> {
        let cells = self.inner.read(regions)?;
        Ok(if self.generation >= self.from { cells.difference(&self.wrong.cells) } else { cells })
    }
    fn advance(&mut self, generations: u64, stride: Stride, _: Duration) -> Result<u64, EngineError> {
        self.last_pass = self.inner.advance(generations, stride, Duration::MAX)?;
        self.generation += self.last_pass;
        Ok(self.last_pass)
    }
    fn retract(&mut self) -> bool {
        self.generation -= self.last_pass;
        self.inner.retract()
    }
    fn world(&self) -> &World {
        self.inner.world()
    }
    fn fill(&mut self, soup: Soup, area: Rect, progress: &Progress) -> Result<(), EngineError> {
        self.inner.fill(soup, area, progress)
    }
    fn set_rule(&mut self, rule: Rule, is_odd: bool) -> Result<(), EngineError> {
        self.inner.set_rule(rule, is_odd)
    }
    fn awake(&mut self) -> Result<Vec<Rect>, EngineError> {
        self.inner.awake()
    }
    fn bytes(&self) -> u128 {
        self.inner.bytes()
    }
    fn paint(&mut self, cells: &Pattern, paint: Paint) -> Result<(), EngineError> {
        self.inner.paint(cells, paint)
    }
    fn paint_area(&mut self, area: Rect, paint: Paint, progress: &Progress) -> Result<(), EngineError> {
        self.inner.paint_area(area, paint, progress)
    }
    fn move_area(
        &mut self,
        area: Rect,
        placement: Placement,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        self.inner.move_area(area, placement, progress)
    }
    fn tally(&mut self) -> Result<Tally, EngineError> {
        self.inner.tally()
    }
    fn picture(&mut self, view: NearView) -> Result<Option<Picture>, EngineError> {
        self.inner.picture(view)
    }
    fn fork(&mut self, progress: &Progress) -> Result<Box<dyn Dense>, EngineError> {
        self.inner.fork(progress)
    }
    fn shards(&self) -> Vec<Rect> {
        self.inner.shards()
    }
}

#[test]
fn a_sound_engine_passes_whole_and_sampled() {
    for edges in [Edges::Torus, Edges::Dead] {
        for (width, height) in [(1, 1), (5, 3), (900, 333)] {
            let whole = check(&mut *soup(width, height, edges), 50, None, None);
            let live_cells =
                Soup::new(0.4, 1).unwrap().pattern(Size { width, height }.centred()).population();
            assert_eq!(
                whole,
                Report {
                    generations: 50,
                    cells_compared: width * height,
                    live_cells,
                    windows: None,
                    mismatch: None,
                    last: Arc::clone(&whole.last)
                }
            );
            let sampled = check(&mut *soup(width, height, edges), 50, Some(3), None);
            assert_eq!((sampled.generations, sampled.mismatch), (50, None));
            assert!((1..=width * height).contains(&sampled.cells_compared));
        }
    }
}

#[test]
fn a_planted_fault_is_found_at_its_cell_and_generation() {
    for samples in [None, Some(0)] {
        for after in [0, 1, 16, 23, 40] {
            let report = check(
                &mut *soup(700, 200, Edges::Torus),
                40,
                samples,
                Some(Flip { cell: (-170, 33), after }),
            );
            let mismatch = report.mismatch.unwrap();
            assert_eq!(
                (report.generations, mismatch.first, mismatch.differing_cells()),
                (after, (-170, 33), 1)
            );
        }
    }
}

#[test]
fn a_fault_inside_a_pass_is_narrowed_to_its_first_generation_and_cell() {
    for (samples, from) in [(None, 1), (None, 22), (Some(0), 22), (Some(0), 31)] {
        let inner = soup(300, 200, Edges::Dead);
        let wrong = Edit::stroke((-149, -100), (-150, -99), 1, 1, inner.world().area);
        let mut engine = Faulty { inner, wrong, from, generation: 0, last_pass: 0 };
        let report = check(&mut engine, 100, samples, None);
        let mismatch = report.mismatch.unwrap();
        assert_eq!((report.generations, engine.generation), (from, from));
        assert_eq!((mismatch.first, mismatch.differing_cells()), ((-149, -100), 2));
        assert_eq!(
            mismatch.missing.contains(mismatch.first),
            engine.inner.read(&[Rect::of_cell(mismatch.first)]).unwrap().population() == 1
        );
    }
}

#[test]
fn samples_hold_corners_edges_and_seams_and_follow_the_life() {
    let board = Rect::new(-5000, -5000, 10_001, 10_001);
    let shards = [Rect { right: 120, ..board }, Rect { left: 120, ..board }];
    let life = Rect::new(2000, 1000, 900, 900);
    let windows = samples::windows(board, &shards, Some(life), 20, None);
    for cell in [
        (-5000, -5000),
        (5000, -5000),
        (-5000, 5000),
        (5000, 5000),
        (4990, 4990),
        (5000, 0),
        (119, 0),
        (120, 0),
        (120, 5000),
    ] {
        assert_eq!(windows.iter().filter(|window| window.contains(cell)).count(), 1, "{cell:?}");
    }
    assert_eq!(windows.iter().filter(|window| window.intersection(life).is_some()).count(), 20);
}

#[test]
fn a_cancelled_check_gives_no_verdict() {
    let progress = Progress::default();
    progress.cancel();
    let outcome = verify(
        &mut *soup(64, 64, Edges::Torus),
        Check { generations: 9, samples: None, flip: None },
        None,
        &Memory::default(),
        &progress,
    );
    assert_eq!(outcome, Err(EngineError::Cancelled));
}

#[test]
fn a_board_that_was_loaded_wrongly_fails_at_generation_zero() {
    for (seed, matches) in [(1, true), (2, false)] {
        let start = |area| Soup::new(0.4, seed).unwrap().pattern(area);
        let check = Check { generations: 5, samples: None, flip: None };
        let report = verify(
            &mut *soup(64, 64, Edges::Torus),
            check,
            Some(&|areas| Ok(start(areas[0]))),
            &Memory::default(),
            &Progress::default(),
        )
        .unwrap();
        assert_eq!((report.mismatch.is_none(), report.generations), (matches, if matches { 5 } else { 0 }));
        assert_eq!(report.live_cells == start(Size::square(64).centred()).population(), matches);
    }
}

#[test]
fn on_the_plane_the_check_follows_life_and_sees_a_fault_far_from_it() {
    for (rig, samples) in Rig::usual().into_iter().flat_map(|rig| [(rig, None), (rig, Some(2))]) {
        let glider = || rig.holding(World::new(Rule::LIFE, Grid::Unbounded), &drawn(GLIDER));
        let report = check(&mut *glider(), 600, samples, None);
        assert_eq!((report.generations, report.live_cells, report.mismatch), (600, 5, None));
        let report = check(&mut *glider(), 600, samples, Some(Flip { cell: (-900, 70), after: 500 }));
        assert_eq!((report.generations, report.mismatch.unwrap().first), (500, (-900, 70)));
    }
}

#[test]
fn samples_travel_with_a_glider() {
    let inner = Rig::usual()[1].holding(World::new(Rule::LIFE, Grid::Unbounded), &drawn(GLIDER));
    let wrong = Edit { cells: [(501, 500)].into_iter().collect(), paint: Paint::Flip };
    let report =
        check(&mut Faulty { inner, wrong, from: 2000, generation: 0, last_pass: 0 }, 2100, Some(0), None);
    assert_eq!(
        (report.generations, report.mismatch.map(|mismatch| mismatch.first)),
        (2000, Some((501, 500)))
    );
}

#[test]
fn a_check_in_passing_advances_one_pass_and_sees_a_fault_where_the_life_is() {
    let inner = soup(300, 200, Edges::Torus);
    let mut rng = fastrand::Rng::with_seed(1);
    let wrong = Edit { cells: [(5, 7)].into_iter().collect(), paint: Paint::Flip };
    let mut engine = Faulty { inner, wrong, from: 20, generation: 0, last_pass: 0 };
    let found = [(); 2].map(|()| {
        let report = spot_check(&mut engine, Stride::LONGEST, Rect::new(0, 0, 9, 9), &mut rng).unwrap();
        (report.generations, report.mismatch.map(|mismatch| mismatch.first))
    });
    assert_eq!(found, [(16, None), (16, Some((5, 7)))]);
}
