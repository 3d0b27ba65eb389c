//! The tools, the selection, and a paste that has not landed yet.
//!
//! None of this is a part of the board, so none of it is undone or saved.

use crate::document::PasteMode;
use crate::life::{Cell, Cells, Change, Paint, Point, Rect, Region, Size, Symmetry, Transform};
use dashu_int::IBig;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Pencil,
    Brush,
    Line,
    Rectangle,
    Eraser,
    Pick,
    Select,
    Pan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    FlipAcross,
    FlipDown,
    Clockwise,
    Anticlockwise,
}

impl Turn {
    /// Where a step to the right and a step down lead.
    fn axes(self) -> (Cell, Cell) {
        match self {
            Self::FlipAcross => ((-1, 0), (0, 1)),
            Self::FlipDown => ((1, 0), (0, -1)),
            Self::Clockwise => ((0, 1), (-1, 0)),
            Self::Anticlockwise => ((0, -1), (1, 0)),
        }
    }

    /// About the middle of `region`, so that four quarter turns bring it back.
    pub fn of(self, region: &Region) -> Transform {
        let (across, down) = self.axes();
        let spare =
            if across.0 == 0 { IBig::from(region.width() / 2u8) - region.height() / 2u8 } else { IBig::ZERO };
        Transform::onto(region, across, down, &Point { x: &region.left + &spare, y: &region.top - &spare })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Floating {
    /// Counted from its corner.
    pub cells: Arc<Cells>,
    /// All that it covers, from (0, 0) on.
    pub frame: Region,
    middle: Point,
}

impl Floating {
    /// With the `declared` size of an RLE header, if the cells are within that, so that a margin is kept.
    pub fn new(cells: Cells, declared: Option<Size>) -> Option<Self> {
        let bounds = cells.extent().bounds?;
        let frame = declared
            .filter(|size| Size::square(Size::MAX_SIDE).holds(*size))
            .map(|size| Region::from(Rect::new(0, 0, size.width as i64, size.height as i64)));
        let area = frame.filter(|frame| frame.encloses(&bounds)).unwrap_or(bounds);
        Self::placed(cells, &area, &Transform::between(&area.corner(), &Point::ORIGIN), Point::ORIGIN)
    }

    fn placed(cells: Cells, area: &Region, transform: &Transform, middle: Point) -> Option<Self> {
        Some(Self { cells: Arc::new(transform.cells(cells).ok()?), frame: transform.region(area), middle })
    }

    pub fn region(&self) -> Region {
        Transform::between(&self.frame.middle(), &self.middle).region(&self.frame)
    }

    pub fn move_to(&mut self, middle: Point) {
        self.middle = middle;
    }

    pub fn turn(&mut self, turn: Turn) {
        let (across, down) = turn.axes();
        let transform = Transform::onto(&self.frame, across, down, &Point::ORIGIN);
        if let Some(turned) =
            Self::placed(Cells::clone(&self.cells), &self.frame, &transform, self.middle.clone())
        {
            *self = turned;
        }
    }
}

/// A drag of the left button that is under way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drag {
    pub from: Point,
    pub to: Point,
    /// Whether it carries the selection. Otherwise it is the tool's.
    pub is_moving: bool,
}

#[derive(Clone, Debug)]
pub struct Editor {
    pub tool: Tool,
    pub state: u8,
    pub brush_width: i64,
    pub selection: Option<Region>,
    pub floating: Option<Floating>,
    pub paste_mode: PasteMode,
    pub drag: Option<Drag>,
    /// The density, the seed and the symmetry of the next random fill.
    pub fill: (f64, u64, Symmetry),
    /// The last text for the clipboard, and how many there have been.
    pub copied: (u64, Arc<str>),
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            tool: Tool::default(),
            state: 1,
            brush_width: 5,
            selection: None,
            floating: None,
            paste_mode: PasteMode::default(),
            drag: None,
            fill: (0.35, 1, Symmetry::None),
            copied: (0, "".into()),
        }
    }
}

impl Editor {
    pub const WIDEST_BRUSH: i64 = 64;

    pub(super) fn copy(&mut self, text: String) {
        self.copied = (self.copied.0 + 1, text.into());
    }

    /// The part in `region` of the line or the rectangle that is being dragged out.
    pub fn shape(&self, region: &Region) -> Option<(Cells, Paint)> {
        let Drag { from, to, .. } = self.drag.as_ref()?;
        let change = match self.tool {
            Tool::Line => Change::stroke(from, to, 1, self.state, region),
            Tool::Rectangle => Change::outline(from, to, self.state, region),
            _ => None,
        };
        if let Some(Change::Paint(cells, paint)) = change { Some((cells, paint)) } else { None }
    }

    /// The selection where it is being carried.
    pub fn shown_selection(&self) -> Option<Region> {
        let selection = self.selection.as_ref()?;
        let carried = self.drag.as_ref().filter(|drag| drag.is_moving);
        Some(
            carried
                .map_or(selection.clone(), |drag| Transform::between(&drag.from, &drag.to).region(selection)),
        )
    }
}
