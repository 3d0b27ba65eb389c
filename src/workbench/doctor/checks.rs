//! The doctor's checks. Each runs a small board beside the reference, or reads back what is drawn.

use super::Outcome;
use crate::engine::gpu::{CHECKED_GENERATIONS, CHECKED_SIZE, Gpu, Tuning};
use crate::engine::verify::{Check, Flip, verify};
use crate::engine::{Cpu, Engine, EngineError, Machine, MemoryLimit, Stride, Watch, advance_by};
use crate::life::amount::counted;
use crate::life::{Cell, Edges, Edit, Grid, Paint, Rect, Rule, Size, Soup, World, parse_rule};
use crate::render::{Camera, Canvas, Drawing, Look};
use std::error::Error;
use std::time::{Duration, Instant};

/// What went right, or wrong.
type Finding = Result<String, Box<dyn Error>>;

/// A name, and a rule with its grid. Between them they have every family of rules and every join.
pub const FAMILIES: [(&str, &str); 8] = [
    ("Life-like, dead edges", "B3678/S34678:P290,200"),
    ("B0, tube", "B017/S1:T0,200"),
    ("hexagonal, shifted torus", "B2/S34H:T290+7,200"),
    ("von Neumann, sphere", "B13/S012V:S290"),
    ("Hensel, Klein bottle", "B2-a/S12:K290*+1,200"),
    ("Generations, cross-surface", "345/2/4:C290,200"),
    ("25 states, torus", "345/2/25:T290,200"),
    ("Life, unbounded", "B3/S23"),
];

/// The bytes of a shard's buffer, so few that these boards have seams.
const SMALL_SHARD: u64 = 16 << 10;

pub fn in_small_shards(gpu: &Gpu) -> Machine {
    Machine::Gpu(gpu.tuned(Tuning { max_shard_bytes: SMALL_SHARD, may_rush: false, ..gpu.tuning() }))
}

pub struct Checker {
    pub plants_faults: bool,
    pub watch: Watch,
}

impl Checker {
    /// How long it takes until a new device has stepped a board once, which is nearly all compiling.
    pub fn time_first_pass(&self, gpu: &Gpu) -> Result<Duration, EngineError> {
        let (start, world) = (Instant::now(), World::bounded(Rule::LIFE, Size::square(64), Edges::Torus));
        let mut engine = self.soup(&Machine::Gpu(gpu.clone()), world, world.area)?;
        advance_by(&mut *engine, 1, Stride::LONGEST, &self.watch)?;
        Ok(start.elapsed())
    }

    /// Life on a torus, with skipping and without, and the count of its cells.
    pub fn kernel(&self, machine: &Machine) -> Outcome {
        let check = || -> Finding {
            let world = World::bounded(Rule::LIFE, CHECKED_SIZE, Edges::Torus);
            let (mut engine, finding) = self.beside_reference(machine, world)?;
            let mut twin =
                Machine::Reference.take_over(&mut *engine, world, MemoryLimit::default(), &self.watch)?;
            for engine in [&mut engine, &mut twin] {
                advance_by(&mut **engine, 16, Stride { skip: false, ..Stride::LONGEST }, &self.watch)?;
            }
            if engine.census()? != twin.census()? {
                return Err("without skipping, the population, the bounds or the checksum is wrong".into());
            }
            Ok(finding)
        };
        outcome(&format!("kernel {}", machine.kernel_name(Rule::LIFE)), check())
    }

    pub fn family(&self, machine: &Machine, (name, rule): (&str, &str)) -> Outcome {
        let check = || -> Finding {
            let (rule, grid) = parse_rule(rule)?;
            Ok(self.beside_reference(machine, World::new(rule, grid.unwrap_or(Grid::Unbounded)))?.1)
        };
        outcome(name, check())
    }

    /// The soup lies in one corner. So it crosses the joins, and wakes the rest of the board.
    fn beside_reference(
        &self,
        machine: &Machine,
        world: World,
    ) -> Result<(Box<dyn Engine>, String), Box<dyn Error>> {
        let room = world.grid.room(Size::square(200).centred());
        let filled = Rect { right: -30, bottom: 0, ..room };
        let mut engine = self.soup(machine, world, filled)?;
        let flip = self.plants_faults.then_some(Flip { cell: (-40, -40), after: CHECKED_GENERATIONS / 2 });
        let check = Check { generations: CHECKED_GENERATIONS, samples: None, flip };
        let report = verify(&mut *engine, check, None, &self.watch)?;
        let generations = counted(report.generations, "generation");
        match report.mismatch {
            Some(wrong) => {
                Err(format!("{}: cell {:?} is wrong after {generations}", world.rule_string(), wrong.first)
                    .into())
            }
            None => Ok((engine, format!("{}, {generations}", world.rule_string()))),
        }
    }

    fn soup(&self, machine: &Machine, world: World, filled: Rect) -> Result<Box<dyn Engine>, EngineError> {
        self.watch.check()?;
        let mut engine = machine.create(world, Some(filled), MemoryLimit::default())?;
        engine.fill(Soup::half_full(), filled, &self.watch)?;
        Ok(engine)
    }

    /// Cells from close by, in two states and in more, and a board from afar.
    pub fn drawing(&self, gpu: &Gpu) -> Outcome {
        let check = || -> Finding {
            let mut pixels = 0;
            for (rule, side, spacing) in [("B3/S23", 48, 1), ("345/2/4", 48, 1), ("B3/S23", 4096, 256)] {
                let world = World::bounded(parse_rule(rule)?.0, Size::square(side), Edges::Dead);
                pixels += self.draw(gpu, world, spacing)?;
            }
            Ok(format!("{} read back", counted(pixels, "pixel")))
        };
        outcome("drawing", check())
    }

    /// Looks at one cell in every square of this `spacing`, and returns how many that was.
    fn draw(&self, gpu: &Gpu, world: World, spacing: i64) -> Result<u64, Box<dyn Error>> {
        let filled = Rect { right: 0, ..world.area };
        let cells = self.soup(&Machine::Cpu(Cpu::best()), world, filled)?.read(&[world.area])?;
        let mut engine = self.soup(&Machine::Gpu(gpu.clone()), world, filled)?;
        if self.plants_faults {
            engine.edit(&Edit { cells: [(3, 3)].into_iter().collect(), paint: Paint::Flip })?;
        }
        let (mut camera, look) = (Camera::default(), Look { shows_grid: false, ..Look::default() });
        camera.set_canvas(Canvas {
            corner: [0.0; 2],
            size: [Drawing::SIDE.into(); 2],
            pixels_per_point: 1.0,
        });
        camera.set_board(world.area, world.area);
        let picture = engine.picture(camera.view())?;
        let drawing = Drawing::of(gpu, picture.as_ref(), &camera, &look, world.rule.states())?;
        let middle = |(x, y): Cell| (x * spacing + spacing / 2, y * spacing + spacing / 2);
        let seen: Vec<Cell> = world.area.in_blocks(spacing, spacing).cells().map(middle).collect();
        for &cell in &seen {
            let colour = drawing.colour_at(camera.pixel_of(cell).map(|at| at + camera.cell_pixels() / 2.0));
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
