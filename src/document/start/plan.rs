//! A board at its start, apart from any engine.
//!
//! It is all that is needed to make the board, and to make it again. A keyframe of the history is a plan
//! too, from a later generation.

use crate::document::{Notice, OwnFile};
use crate::formats::{Comments, FileWarning, Provenance, RunMark, Seal};
use crate::life::{Cells, Form, Region, Soup, World};
use dashu_int::UBig;
use std::sync::Arc;

/// What is known of a board besides its cells. It holds for as long as the board is open.
#[derive(Clone, Debug, Default)]
pub struct About {
    pub name: String,
    pub is_scene: bool,
    /// What a scene of the library says of itself.
    pub caption: Option<&'static str>,
    /// That of the board at its start.
    pub provenance: Provenance,
    /// What it was filled with, unless that was nothing.
    pub soup: Option<Soup>,
    pub comments: Comments,
    /// Why it will not evolve as its file means.
    pub warnings: Vec<FileWarning>,
    /// The file that it was read from, with what the load left out of that.
    pub file: Option<OwnFile>,
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub about: Arc<About>,
    pub world: World,
    /// Each is laid over the last.
    pub layers: Vec<Cells>,
    pub generation: UBig,
    /// What the user is to be told when it is first made.
    pub notices: Vec<Notice>,
    /// If it is a checkpoint just as that was written, the run that it belongs to.
    pub run: Option<RunMark>,
    /// What its cells have to fit, if it is a file that tells their origin.
    pub seal: Option<Seal>,
}

impl Plan {
    /// For a copy of a board that is under way.
    pub fn of_copy(about: &Arc<About>, world: &World, generation: &UBig, layers: Vec<Cells>) -> Self {
        Self {
            about: Arc::clone(about),
            world: World { is_odd: generation % 2u8 == 1, ..world.clone() },
            layers,
            generation: generation.clone(),
            notices: Vec::new(),
            run: None,
            seal: None,
        }
    }

    /// A region around all the cells that may be alive at the start.
    pub fn bounds(&self) -> Option<Region> {
        Region::around_all(self.layers.iter().filter_map(|cells| cells.extent().bounds))
    }

    /// About how many tiles its cells take in all planes, at its start or once it `has_stepped`.
    pub fn tiles(&self, has_stepped: bool) -> u64 {
        // A soup starts in one state, and soon has them all.
        let planes = if has_stepped { self.world.rule.planes() as u64 } else { 1 };
        let tiles = |cells: &Cells| match cells.form {
            Form::Soup(..) => cells.extent().tiles.saturating_mul(planes),
            _ => cells.extent().tiles,
        };
        self.layers.iter().map(tiles).max().unwrap_or(0)
    }

    /// The memory that its cells take on the host.
    pub fn bytes(&self) -> u64 {
        self.layers.iter().map(Cells::bytes).sum()
    }
}
