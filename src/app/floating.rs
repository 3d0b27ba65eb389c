//! A paste that has not landed yet.
//!
//! It hangs from the pointer by one of its cells. It is turned about that cell, and a step leaves that cell where it is,
//! so a spaceship is seen to fly. Its earlier steps are kept, to go back to.

use crate::base::Progress;
use crate::document::{Document, Error};
use crate::life::{Cell, Cells, Point, Rect, Region, Size, Transform};
use std::sync::Arc;

/// Earlier steps are forgotten once they take this much memory.
const MOST_EARLIER_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Shape {
    /// Counted from its corner.
    cells: Arc<Cells>,
    /// All that it covers, from (0, 0) on.
    frame: Region,
    grip: Point,
}

impl Shape {
    /// The cells of an area, turned, and counted from the new corner of that.
    fn new(cells: Cells, area: &Region, grip: &Point, (across, down): (Cell, Cell)) -> Option<Self> {
        let transform = Transform::onto(area, across, down, &Point::ORIGIN);
        Some(Self {
            cells: Arc::new(transform.cells(cells).ok()?),
            frame: transform.region(area),
            grip: transform.point(grip),
        })
    }
}

const UPRIGHT: (Cell, Cell) = ((1, 0), (0, 1));

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Floating {
    shape: Shape,
    earlier: Vec<Shape>,
    /// The steps that it has taken, and those that it has yet to.
    pub steps: u64,
    pub(super) owed: u64,
    pointer: Point,
    /// How far the keys have moved it from the pointer.
    nudged: Cell,
}

impl Floating {
    /// With the `declared` size of an RLE header, if the cells are within that, so that a margin is kept.
    pub fn new(cells: Cells, declared: Option<Size>) -> Option<Self> {
        let bounds = cells.extent().bounds?;
        let frame = declared
            .filter(|size| Size::square(Size::MAX_SIDE).holds(*size))
            .map(|size| Region::from(Rect::new(0, 0, size.width as i64, size.height as i64)));
        let area = frame.filter(|frame| frame.encloses(&bounds)).unwrap_or(bounds);
        let shape = Shape::new(cells, &area, &area.middle(), UPRIGHT)?;
        Some(Self { shape, earlier: Vec::new(), steps: 0, owed: 0, pointer: Point::ORIGIN, nudged: (0, 0) })
    }

    /// Counted from the corner of its `frame`.
    pub fn cells(&self) -> &Arc<Cells> {
        &self.shape.cells
    }

    pub fn frame(&self) -> &Region {
        &self.shape.frame
    }

    /// Where that frame is on the board.
    pub fn region(&self) -> Region {
        Transform::between(&self.shape.grip, &self.pointer.shifted(self.nudged)).region(&self.shape.frame)
    }

    pub(super) fn move_to(&mut self, pointer: Point) {
        self.pointer = pointer;
    }

    pub(super) fn nudge(&mut self, (dx, dy): Cell) {
        self.nudged = (self.nudged.0 + dx, self.nudged.1 + dy);
    }

    /// `axes` are where a step to the right and a step down lead.
    pub(super) fn turn(&mut self, axes: (Cell, Cell)) {
        for shape in self.earlier.iter_mut().chain([&mut self.shape]) {
            if let Some(turned) = Shape::new(Cells::clone(&shape.cells), &shape.frame, &shape.grip, axes) {
                *shape = turned;
            }
        }
    }

    pub(super) fn step_back(&mut self) {
        if self.owed > 0 {
            self.owed -= 1;
        } else if let Some(shape) = self.earlier.pop() {
            self.shape = shape;
            self.steps -= 1;
        }
    }

    /// Takes the steps that it owes, on the document's thread.
    pub(super) fn caught_up(mut self, document: &mut Document, progress: &Progress) -> Result<Self, Error> {
        for _ in 0..std::mem::take(&mut self.owed) {
            let cells =
                document.advance_paste(Cells::clone(self.cells()), &self.region().corner(), progress)?;
            let area = cells.extent().bounds.unwrap_or_else(|| self.frame().clone());
            let Some(next) = Shape::new(cells, &area, &self.shape.grip, UPRIGHT) else { break };
            self.earlier.push(std::mem::replace(&mut self.shape, next));
            self.steps += 1;
            while self.earlier.iter().map(|shape| shape.cells.bytes()).sum::<u64>() > MOST_EARLIER_BYTES {
                self.earlier.remove(0);
            }
        }
        Ok(self)
    }

    /// Takes over the steps of a copy that has `caught_up` from these cells, unless it has been changed meanwhile.
    pub(super) fn take_steps_of(&mut self, later: Self, from: &Arc<Cells>) {
        let owed = (self.steps + self.owed).checked_sub(later.steps);
        if let Some(owed) = owed.filter(|_| Arc::ptr_eq(self.cells(), from)) {
            *self = Self { owed, pointer: self.pointer.clone(), nudged: self.nudged, ..later };
        }
    }
}
