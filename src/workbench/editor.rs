//! The tools, the selection, and a paste that has not landed yet.

use crate::life::{Cell, Edit, Pattern, Placement, Rect, Size, Symmetry};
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PasteMode {
    #[default]
    Or,
    Copy,
    Xor,
    And,
}

impl PasteMode {
    pub const ALL: [(Self, &str, &str); 4] = [
        (Self::Or, "Or", "Adds the cells"),
        (Self::Copy, "Copy", "Replaces all of its rectangle"),
        (Self::Xor, "Xor", "Inverts the board under its cells"),
        (Self::And, "And", "Keeps only the board's cells under its own"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    FlipAcross,
    FlipDown,
    Clockwise,
    Anticlockwise,
}

impl Turn {
    /// About the middle of `area`, so that four quarter turns bring it back.
    pub fn of(self, area: Rect) -> Placement {
        let (across, down) = match self {
            Self::FlipAcross => ((-1, 0), (0, 1)),
            Self::FlipDown => ((1, 0), (0, -1)),
            Self::Clockwise => ((0, 1), (-1, 0)),
            Self::Anticlockwise => ((0, -1), (1, 0)),
        };
        let spare = if across.0 == 0 { area.width() / 2 - area.height() / 2 } else { 0 };
        Placement::onto(area, across, down, (area.left + spare, area.top - spare))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    pub state: u8,
    pub width: i64,
    /// Whether a stroke that starts on a cell of its own state erases.
    pub toggles: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Floating {
    /// Counted from its corner.
    pub cells: Arc<Pattern>,
    size: Size,
    middle: Cell,
}

impl Floating {
    /// With the `declared` size of an RLE header, if the cells are within that, so that a margin is kept.
    pub fn new(cells: Pattern, declared: Option<Size>) -> Option<Self> {
        let bounds = cells.bounds()?;
        let frame = declared
            .filter(|size| Size::square(Size::MAX_SIDE).holds(*size))
            .map(|size| Rect::new(0, 0, size.width as i64, size.height as i64));
        let area = frame.filter(|frame| frame.encloses(bounds)).unwrap_or(bounds);
        Some(Self {
            cells: Arc::new(cells.shifted((-area.left, -area.top))),
            size: area.size(),
            middle: (0, 0),
        })
    }

    pub fn area(&self) -> Rect {
        self.size.centred().shifted(self.middle)
    }

    pub fn move_to(&mut self, middle: Cell) {
        self.middle = middle;
    }

    pub fn turn(&mut self, turn: Turn) {
        let area = Rect::new(0, 0, self.size.width as i64, self.size.height as i64);
        let Placement { across, down, .. } = turn.of(area);
        let placement = Placement::onto(area, across, down, (0, 0));
        (self.cells, self.size) =
            (Arc::new(Pattern::clone(&self.cells).placed(placement)), placement.rect(area).size());
    }

    pub fn placed(&self) -> Pattern {
        Pattern::clone(&self.cells).shifted((self.area().left, self.area().top))
    }
}

/// A drag of the left button that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drag {
    pub from: Cell,
    pub to: Cell,
    /// Whether it carries the selection. Otherwise it is the tool's.
    pub is_moving: bool,
}

#[derive(Clone, Debug)]
pub struct Editor {
    pub tool: Tool,
    pub state: u8,
    pub brush_width: i64,
    pub selection: Option<Rect>,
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

    /// The part in `area` of the line or the rectangle that is being dragged out.
    pub fn shape(&self, area: Rect) -> Option<Edit> {
        let Drag { from, to, .. } = self.drag?;
        match self.tool {
            Tool::Line => Some(Edit::stroke(from, to, 1, self.state, area)),
            Tool::Rectangle => Some(Edit::outline(Rect::spanning(from, to), self.state, area)),
            _ => None,
        }
    }

    /// The selection where it is being carried.
    pub fn shown_selection(&self) -> Option<Rect> {
        let by = self
            .drag
            .filter(|drag| drag.is_moving)
            .map_or((0, 0), |Drag { from, to, .. }| (to.0 - from.0, to.1 - from.1));
        self.selection.map(|area| area.shifted(by))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum EditAction {
    SetTool(Tool),
    SetState(u8),
    SetBrushWidth(i64),
    SetFill(f64, u64, Symmetry),
    /// Where the pointer is, for a floating paste to follow.
    Hover(Cell),
    SelectAll,
    /// Drops a floating paste, or else the selection.
    Escape,
    Shrink,
    Copy,
    Cut,
    /// Asks the system for the clipboard's text, which comes back as `PasteText`.
    Paste,
    PasteText(String),
    /// Floats a pattern of the library.
    Stamp(usize),
    /// Lands a floating paste where it is.
    Land,
    SetPasteMode(PasteMode),
    NextPasteMode,
    ClearInside,
    ClearOutside,
    Invert,
    RandomFill,
    /// A floating paste, or else the selection.
    Turn(Turn),
}
