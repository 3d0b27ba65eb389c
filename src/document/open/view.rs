//! What a document publishes of itself.
//!
//! A `DocumentView` is whole and never changes, so its parts always agree with each other. The next one
//! replaces it. Pictures and notices are handed over once, in order with the views.

use crate::analysis::Outlook;
use crate::base::Progress;
use crate::document::{About, Notice, Settled, StepSize, Timeline};
use crate::engine::{EngineChoice, Factory, Picture, Raster, Reason, Summary};
use crate::life::{Grid, Region, Rule};
use crate::render::Contrast;
use dashu_int::UBig;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// No two documents of a process have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DocumentId(u64);

impl DocumentId {
    pub fn unused() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

pub enum Update {
    View(Arc<DocumentView>),
    Notice(Notice),
    /// There is no picture of a view that misses the board.
    Picture(Option<Picture>, Seen),
}

/// What goes with a picture.
#[derive(Default)]
pub struct Seen {
    pub contrast: Contrast,
    /// These two are there only if the controls ask for them.
    pub awake: Vec<Region>,
    pub outlook: Option<Outlook>,
}

pub struct DocumentView {
    /// Another one means that another board has taken the place of the last.
    pub opened: Arc<Opened>,
    pub name: String,
    /// The file that it was read from or last saved to.
    pub file: Option<PathBuf>,
    pub rule: Rule,
    /// That of what is pictured.
    pub generation: UBig,
    /// Generations a second, as measured in play.
    pub rate: Option<f64>,
    pub engine: EngineView,
    /// The latest. On a large board it comes late.
    pub count: Option<Arc<Count>>,
    pub timeline: Timeline,
    pub settled: Option<Settled>,
    /// Whether a copy that failed a check is pictured in place of the board.
    pub shows_difference: bool,
    /// The replay after a lost device, while it lasts.
    pub recovery: Option<Progress>,
}

/// The facts of a board that do not change while it is open.
pub struct Opened {
    pub about: Arc<About>,
    pub grid: Grid,
    /// A region around the cells that it appears with.
    pub life: Option<Region>,
    pub opening: Opening,
}

/// How a board first appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// Running, close up.
    Scene,
    /// Running, whole.
    Soup,
    /// Running, around its cells.
    Moving,
    /// Paused, around its cells.
    Still,
}

pub struct EngineView {
    pub factory: Factory,
    pub choice: EngineChoice,
    /// Whether the CPU engine steps while the GPU's kernels are compiled.
    pub awaits_kernels: bool,
    pub reason: Reason,
    /// It may have risen by itself.
    pub step: StepSize,
    pub bytes: u128,
}

pub struct Count {
    pub generation: UBig,
    pub summary: Summary,
    /// Only for a board at rest, and not for a tree with many cells.
    pub checksum: Option<u64>,
    pub awake_cells: u128,
    /// Whether counts come too seldom to keep up with play.
    pub is_slow: bool,
    /// All of the board, if the controls ask for that.
    pub map: Option<Arc<Raster>>,
}
