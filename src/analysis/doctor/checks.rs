//! The doctor's checks. Each runs a small board beside the reference, or reads back what is drawn.
//!
//! Every one of them can be made to fail, by one cell that is planted wrong on the side that is checked.

use super::Outcome;
use crate::base::{Progress, counted};
use crate::engine::gpu::{CHECKED_GENERATIONS, CHECKED_SIZE, Gpu, Tuning};
use crate::engine::{
    Check, Comparison, Cpu, Engine, EngineError, Factory, Flip, Memory, Pace, advance_exactly, read_near,
};
use crate::life::{Cell, Cells, Change, Edges, Grid, Paint, Point, Rect, Resolved, Rule, Size, Soup, World};
use crate::render::{BoardInfo, Camera, Canvas, Contrast, Look, Offscreen};
use std::error::Error;
use std::time::{Duration, Instant};

/// What went right, or wrong.
type Finding = Result<String, Box<dyn Error>>;

/// A name, and a rule with its grid. Between them they have every family of rules and every join.
pub const FAMILIES: [(&str, &str); 12] = [
    ("Life-like, dead edges", "B3678/S34678:P290,200"),
    ("B0, tube", "B017/S1:T0,200"),
    ("hexagonal, shifted torus", "B2/S34H:T290+7,200"),
    ("von Neumann, sphere", "B13/S012V:S290"),
    ("Hensel, Klein bottle", "B2-a/S12:K290*+1,200"),
    ("Generations, cross-surface", "345/2/4:C290,200"),
    ("25 states, torus", "345/2/25:T290,200"),
    ("Life, unbounded", "B3/S23"),
    ("marked states, Klein bottle", "LifeSuper:K290*,200"),
    ("rule file, torus", "WireWorld:T290,200"),
    ("range 5, torus", "R5,C0,M1,S34..58,B34..45,NM:T290,200"),
    ("range 20, dead edges", "R20,C3,S300-700,B330-620,NC:P290,200"),
];

/// The bytes of a shard's buffer, so few that these boards have seams.
const SMALL_SHARD: u64 = 16 << 10;

pub fn in_small_shards(gpu: &Gpu) -> Factory {
    Factory::Gpu(gpu.tuned(Tuning {
        max_shard_bytes: SMALL_SHARD,
        may_pause_skipping: false,
        ..gpu.tuning()
    }))
}

pub struct Checker {
    pub plants_faults: bool,
    pub progress: Progress,
}

impl Checker {
    /// How long it takes until a new device has stepped a board once, which is nearly all compiling.
    pub fn time_first_pass(&self, gpu: &Gpu) -> Result<Duration, EngineError> {
        let start = Instant::now();
        let world = World::bounded(Rule::LIFE, Size::square(64), Edges::Torus);
        let mut engine = self.soup(&Factory::Gpu(gpu.clone()), &world, world.area)?;
        advance_exactly(&mut *engine, 1u8, Pace::FREE, &self.progress)?;
        Ok(start.elapsed())
    }

    /// Life on a torus, with skipping and without, and the count of its cells.
    pub fn kernel(&self, factory: &Factory) -> Outcome {
        let check = || -> Finding {
            let world = World::bounded(Rule::LIFE, CHECKED_SIZE, Edges::Torus);
            let (mut engine, finding) = self.beside_reference(factory, &world)?;
            let cells = read_near(&mut *engine, &[world.grid.region()], &Point::ORIGIN)?;
            let mut twin =
                Factory::Reference.start(&world, &[cells.into()], &Memory::default(), &self.progress)?;
            for engine in [&mut engine, &mut twin] {
                advance_exactly(&mut **engine, 16u8, Pace { skip: false, step: None }, &self.progress)?;
            }
            if engine.summary()? != twin.summary()? || engine.checksum()? != twin.checksum()? {
                return Err("without skipping, the population, the bounds or the checksum is wrong".into());
            }
            Ok(finding)
        };
        outcome(&format!("kernel {}", factory.kernel_name(&Rule::LIFE)), check())
    }

    pub fn family(&self, factory: &Factory, (name, rule): (&str, &str)) -> Outcome {
        let check = || -> Finding {
            let Resolved { rule, grid, .. } = Rule::resolve(rule)?;
            Ok(self.beside_reference(factory, &World::new(rule, grid.unwrap_or(Grid::Unbounded)))?.1)
        };
        outcome(name, check())
    }

    /// The soup lies in one corner. So it crosses the joins, and wakes the rest of the board.
    fn beside_reference(
        &self,
        factory: &Factory,
        world: &World,
    ) -> Result<(Box<dyn Engine>, String), Box<dyn Error>> {
        let room = world.grid.room(Size::square(200).centred());
        let filled = Rect { right: -30, bottom: 0, ..room };
        let mut engine = self.soup(factory, world, filled)?;
        if world.rule.states() > 2 && world.rule.neighbours().is_none() {
            let states = Soup::of_states(Rect { top: -50, ..filled }, world.rule.states(), 1);
            engine.change(&Change::Paint(states.into(), Paint::Set), &self.progress)?;
        }
        let flip = self.plants_faults.then_some(Flip { cell: (-40, -40), after: CHECKED_GENERATIONS / 2 });
        let check = Check { generations: CHECKED_GENERATIONS, samples: None, flip };
        let report = engine.compare(Comparison::Run { check, start: None }, &self.progress)?;
        let generations = counted(report.generations, "generation");
        match report.mismatch {
            Some(wrong) => {
                Err(format!("{}: cell {:?} is wrong after {generations}", world.rule_string(), wrong.first)
                    .into())
            }
            None => Ok((engine, format!("{}, {generations}", world.rule_string()))),
        }
    }

    fn soup(&self, factory: &Factory, world: &World, filled: Rect) -> Result<Box<dyn Engine>, EngineError> {
        self.progress.check()?;
        factory.start(world, &[Cells::soup(Soup::half_full(), filled)], &Memory::default(), &self.progress)
    }

    /// Cells from close by, in two states and in more, and a board from afar.
    pub fn drawing(&self, gpu: &Gpu) -> Outcome {
        let check = || -> Finding {
            let mut pixels = 0;
            for (rule, side, spacing) in [("B3/S23", 48, 1), ("345/2/4", 48, 1), ("B3/S23", 4096, 256)] {
                let world = World::bounded(Rule::resolve(rule)?.rule, Size::square(side), Edges::Dead);
                pixels += self.draw(gpu, &world, spacing)?;
            }
            Ok(format!("{} read back", counted(pixels, "pixel")))
        };
        outcome("drawing", check())
    }

    /// Looks at one cell in every square of this `spacing`, and returns how many that was.
    fn draw(&self, gpu: &Gpu, world: &World, spacing: i64) -> Result<u64, Box<dyn Error>> {
        let filled = Rect { right: 0, ..world.area };
        let mut on_cpu = self.soup(&Factory::Cpu(Cpu::best()), world, filled)?;
        let board = world.grid.region();
        let cells = read_near(&mut *on_cpu, std::slice::from_ref(&board), &Point::ORIGIN)?;
        let mut engine = self.soup(&Factory::Gpu(gpu.clone()), world, filled)?;
        if self.plants_faults {
            engine.change(&Change::Invert(Rect::of_cell((3, 3)).into()), &self.progress)?;
        }
        let mut camera = Camera::default();
        let look = Look { shows_grid: false, ..Look::default() };
        camera.set_canvas(Canvas {
            corner: [0.0; 2],
            size: [Offscreen::SIDE.into(); 2],
            pixels_per_point: 1.0,
        });
        camera.set_board(board.clone(), &board);
        let picture = engine.picture(&camera.view())?;
        let drawing = Offscreen::of(
            gpu,
            picture.as_slice(),
            &camera,
            &look,
            BoardInfo::still(&world.rule, Contrast::default()),
        )?;
        let middle = |(x, y): Cell| (x * spacing + spacing / 2, y * spacing + spacing / 2);
        let seen: Vec<Cell> = world.area.in_blocks(spacing, spacing).cells().map(middle).collect();
        for &cell in &seen {
            let colour =
                drawing.colour_at(camera.pixel_of(&cell.into()).map(|at| at + camera.cell_pixels() / 2.0));
            let is_lit = (0..3).any(|part| colour[part].abs_diff(look.theme.dead[part]) > 2);
            if is_lit != if spacing == 1 { cells.contains(cell) } else { filled.contains(cell) } {
                return Err(format!("{}: cell {cell:?} is drawn wrongly", world.rule_string()).into());
            }
        }
        Ok(seen.len() as u64)
    }
}

fn outcome(name: &str, finding: Finding) -> Outcome {
    Outcome::new(name, finding.map_err(|error| error.to_string()))
}
