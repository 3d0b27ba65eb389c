//! The tools, the selection, and any paste.
//!
//! None of this is a part of the board, so none of it is undone or saved.

use super::floating::Floating;
use crate::document::PasteMode;
use crate::life::{Cell, Cells, Change, Paint, Point, Region, Symmetry, Transform};
use dashu_int::IBig;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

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
    Object,
    Ruler,
    Label,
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
    pub(super) fn axes(self) -> (Cell, Cell) {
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
    /// The last text for the clipboard, and its number among those of all editors.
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
        static COPIES: AtomicU64 = AtomicU64::new(1);
        self.copied = (COPIES.fetch_add(1, Relaxed), text.into());
    }

    /// With the same tool and options, and nothing under way.
    pub(super) fn for_another_board(&self) -> Self {
        let Self { tool, brush_width, paste_mode, fill, .. } = *self;
        Self { tool, brush_width, paste_mode, fill, ..Self::default() }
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
