//! What a user is told about a board, apart from the error of something that they asked for.
//!
//! A notice is a value until it is shown, so that the window can tell one from another, and the command
//! line and the library can give the same words.

use crate::base::{brief, counted, listed};
use crate::engine::{EngineError, EngineKind, EngineNotice};
use crate::formats::{FileNotice, FileWarning};
use crate::life::rule::Alias;
use crate::life::{Grid, Rule};
use dashu_int::UBig;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Notice {
    #[error("{0}")]
    File(FileNotice),
    /// Why the board will not evolve as its file means.
    #[error("{0}")]
    Warning(FileWarning),
    #[error("{0}")]
    Alias(Alias),
    #[error("{0}")]
    Engine(EngineNotice),
    #[error("{} in states that {rule} does not have became empty", counted(.cells, "cell"))]
    Emptied { cells: UBig, rule: Rule },
    #[error("the file's own {} grid cuts off {}", .grid.size_text(), counted(.cells, "live cell"))]
    CutByGrid { grid: Grid, cells: u64 },
    #[error("the pattern's own position is off this board, so it was centred")]
    Centred,
    #[error("the edge cut off {}", counted(.0, "cell"))]
    CutByEdge(u64),
    #[error("that would push cells off the board")]
    OffBoard,
    #[error("{name} is meant for the rule {rule}")]
    OtherRule { name: String, rule: Rule },
    #[error("{name} lacks {}, which its format cannot hold", listed(.lost))]
    Lacks { name: String, lost: Vec<String> },
    #[error("{0} has its rule in a comment, which Golly does not read; .rle suits both")]
    RuleInComment(String),
    #[error("the board counts as unsaved until a file has all of it, as .rle does")]
    StillUnsaved,
    #[error(
        "there is no memory for a second board, so the picture has no ages or trails from before its first frame"
    )]
    NoRoomForPast,
    #[error("a cycle cannot be proven or skipped: {0}")]
    NoCycle(EngineError),
    #[error("the oldest changes were dropped from the history to save memory; it now starts at generation {}", brief(.0))]
    HistoryShortened(UBig),
    #[error("undo will outgrow its limit on memory, since no temporary copy of the board could be made: {0}")]
    HistoryNotShortened(String),
    #[error("the engine is chosen automatically again: {0}")]
    BackToAuto(EngineError),
    #[error("resuming from {name} at generation {}", brief(.generation))]
    Resuming { name: String, generation: UBig },
    #[error("{0}; the run goes on, and will try again")]
    CheckpointFailed(String),
    #[error("autosave has failed, and will keep trying: {0}")]
    AutosaveFailed(String),
    #[error("the board stays on the CPU engine: {0}")]
    StaysOnCpu(EngineError),
    /// Stepping or drawing has failed, and play has stopped.
    #[error("{0}")]
    Stopped(String),
    #[error("the GPU was lost again and again, so the board stays on the CPU engine")]
    GpuGivenUp,
    #[error("the GPU was lost{}. The board is back whole at generation {}, on the {}",
        if *.is_given_up { " again and again" } else { "" }, brief(.generation), .engine.listing().title)]
    Restored { is_given_up: bool, generation: UBig, engine: EngineKind },
    #[error(
        "the GPU was lost, and the board could not be made again: {0}. \
        Choose an engine to try once more; any autosave is kept for the next start"
    )]
    NotRestored(String),
    #[error("the GPU was lost; the run goes on from generation {} on the {}{}", brief(.generation), .engine.listing().title,
        .adapter.as_ref().map_or(String::new(), |name| format!(" ({name})")))]
    RunRestored { generation: UBig, engine: EngineKind, adapter: Option<String> },
}

impl Notice {
    /// Whether it tells of something that is wrong, and so has to stay until it is dismissed.
    pub fn is_error(&self) -> bool {
        matches!(
            self,
            Self::Warning(_)
                | Self::AutosaveFailed(_)
                | Self::StaysOnCpu(_)
                | Self::Stopped(_)
                | Self::NotRestored(_)
        )
    }

    /// If any cells were in states that a rule lacks.
    pub(super) fn of_emptied(cells: impl Into<UBig>, rule: &Rule) -> Option<Self> {
        Some(cells.into())
            .filter(|cells| !cells.is_zero())
            .map(|cells| Self::Emptied { cells, rule: rule.clone() })
    }
}
