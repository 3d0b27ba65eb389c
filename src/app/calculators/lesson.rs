//! The small board on which the in-place method is shown, with the same generations from the GPU.
//!
//! It has nothing to do with the open document. Its text is read on another thread, since a few characters can stand for
//! millions of cells. Bad text leaves the last good board standing.

use super::Calculator;
use crate::analysis::Buffers;
use crate::base::{Job, Poll};
use crate::document::{Recipe, Source, Waker};
use crate::engine::preparation::drop_in_background;
use crate::engine::{EngineError, Hardware};
use crate::life::sweep::{Sweep, SweepStep};
use crate::life::{Edges, Grid, Pattern, Rect, Size, World};

#[derive(Clone, Debug, PartialEq)]
pub enum LessonAction {
    /// A matrix, or any other pattern.
    Load(String),
    Step,
    StepBack,
    FinishSweep,
    StartOver,
    UseMarks(bool),
}

#[derive(Default)]
pub struct Lesson {
    pub start: Option<(World, Pattern)>,
    pub sweep: Option<Sweep>,
    /// Why the last text was refused.
    pub error: Option<String>,
    pub buffers: Option<Result<Buffers, EngineError>>,
    reading: Calculator<Result<(World, Pattern), String>>,
    job: Option<Job<Result<Buffers, EngineError>>>,
    is_naive: bool,
    /// Those that the sweep has taken.
    steps: usize,
}

/// A pattern without a bounded grid gets dead edges, a cell away from it.
fn read(text: &str) -> Result<(World, Pattern), String> {
    let plan = Source::read("the board", text.as_bytes(), None)
        .and_then(|source| Recipe::of(source).plan())
        .map_err(|error| error.to_string())?;
    let World { rule, grid, .. } = plan.world.clone();
    let life = plan.bounds().map_or(Some(Rect::of_cell((0, 0))), |life| life.to_rect());
    let area = if grid.is_bounded() {
        Some(grid.area())
    } else {
        life.filter(|life| Lesson::LARGEST.holds(life.size())).map(|life| life.grown(1))
    };
    let area = area.filter(|area| Lesson::LARGEST.holds(area.size()));
    let area = area.ok_or_else(|| format!("the board is past this view's limit of {}", Lesson::LARGEST))?;
    if rule.states() > 2 || rule.has_birth_from_nothing() || rule.neighbours().is_none() {
        return Err(format!(
            "this view takes rules of two states on the nearest neighbours without B0, and {rule} is none"
        ));
    }
    let world =
        World::new(rule, if grid.is_bounded() { grid } else { Grid::Bounded(area.size(), Edges::Dead) });
    let cells = plan
        .layers
        .last()
        .map(|cells| cells.within(&[area]))
        .transpose()
        .map_err(|error| error.to_string())?;
    let cells = cells.unwrap_or_default().shifted((world.area.left - area.left, world.area.top - area.top));
    Ok((world, cells))
}

impl Lesson {
    pub const LARGEST: Size = Size::square(16);
    pub const MOST_GENERATIONS: usize = 64;

    pub fn uses_marks(&self) -> bool {
        !self.is_naive
    }

    pub fn can_step(&self) -> bool {
        self.sweep.as_ref().is_some_and(|sweep| {
            sweep.last != SweepStep::Ended || sweep.generation + 1 < Self::MOST_GENERATIONS
        })
    }

    pub(in crate::app) fn apply(&mut self, action: LessonAction, wake: &Waker) {
        match action {
            LessonAction::Load(text) => self.reading.start(wake, move |_, _| Ok(read(&text))),
            LessonAction::Step => self.step(),
            LessonAction::StepBack => self.go_to(self.steps.saturating_sub(1)),
            LessonAction::FinishSweep => {
                self.step();
                while self.sweep.as_ref().is_some_and(|sweep| !sweep.is_between_sweeps()) {
                    self.step();
                }
            }
            LessonAction::StartOver => self.go_to(0),
            LessonAction::UseMarks(uses_marks) => {
                self.is_naive = !uses_marks;
                self.go_to(0);
            }
        }
    }

    fn step(&mut self) {
        if self.can_step() {
            self.sweep.iter_mut().for_each(Sweep::step);
            self.steps += 1;
        }
    }

    fn go_to(&mut self, steps: usize) {
        self.sweep = self.start.clone().and_then(|(world, cells)| Sweep::new(world, cells, !self.is_naive));
        self.steps = 0;
        (0..steps).for_each(|_| self.step());
    }

    fn load(&mut self, (world, cells): (World, Pattern), hardware: Hardware, wake: Waker) {
        self.start = Some((world.clone(), cells.clone()));
        self.go_to(0);
        self.buffers = None;
        self.call_off();
        self.job = Some(Job::spawn(move |reporter| {
            reporter.send(Buffers::of(hardware, &world, cells, Self::MOST_GENERATIONS, &reporter.progress));
            wake();
        }));
    }

    /// The window does not wait for a compiler.
    fn call_off(&mut self) {
        self.job.take().into_iter().for_each(drop_in_background);
    }

    pub(in crate::app) fn poll(&mut self, hardware: &Hardware, wake: &Waker) {
        self.reading.poll();
        if let Some(outcome) = self.reading.answer.take() {
            self.error = outcome.map(|start| self.load(start, hardware.clone(), wake.clone())).err();
        }
        if let Some(Poll::Result(buffers)) = self.job.as_ref().map(Job::poll) {
            self.buffers = Some(buffers);
            self.call_off();
        }
    }
}

impl Drop for Lesson {
    fn drop(&mut self) {
        self.call_off();
    }
}
