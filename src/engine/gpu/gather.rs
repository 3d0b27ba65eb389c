//! Clears, inverts and moves areas on the device, and carries cells from one board there to another.
//!
//! All of it is one kernel, `gather.wgsl`, run for each pair of a source's shard and a target's that the
//! area brings together. No cell and no mask passes through the host.

use super::batcher::Launch;
use super::layout::Layout;
use super::{Buffer, GpuEngine, Kernel, jobs};
use crate::base::Progress;
use crate::engine::EngineError;
use crate::life::{Cell, Paint, Placement, Rect};

/// As `gather.wgsl` numbers them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Copy = 0,
    Lay = 1,
    Clear = 2,
    Flip = 3,
}

/// One of a board's two sets of buffers.
struct Side {
    layout: Layout,
    buffers: Vec<Buffer>,
}

/// The work on one shard from one source.
struct Piece<'a> {
    own: Rect,
    goal: Rect,
    target: &'a Buffer,
    source: Option<&'a Buffer>,
    job: jobs::Gather,
}

impl Side {
    /// Each shard that meets `area`, in Golly's coordinates: its buffer, its own cells and that part of them.
    fn parts_in(&self, area: Rect) -> impl Iterator<Item = (&Buffer, Rect, Rect)> {
        let on_board = area.intersection(self.layout.board.shifted(self.layout.origin));
        on_board.and_then(|area| self.layout.localise(area)).into_iter().flat_map(move |area| {
            let shards = self.layout.shards_in(area);
            shards.filter_map(move |(shard, own)| Some((&self.buffers[shard], own, area.intersection(own)?)))
        })
    }

    /// The pieces of an operation that has no source.
    fn painting(&self, area: Rect, operation: Operation) -> Vec<Piece<'_>> {
        let piece = |(target, own, goal): (_, Rect, Rect)| {
            let job = jobs::Gather { goal: goal.into(), operation: operation as u32, ..Default::default() };
            Piece { own, goal, target, source: None, job }
        };
        self.parts_in(area).map(piece).collect()
    }

    /// The pieces that bring `area` of `from` here. What would land off the board is left out.
    fn gathering<'a>(
        &'a self,
        from: &'a Self,
        area: Rect,
        placement: Placement,
        operation: Operation,
    ) -> Vec<Piece<'a>> {
        let pair = |(x, y): Cell| [x as i32, y as i32];
        let back = placement.inverse();
        let mut pieces = Vec::new();
        for (source, source_own, part) in from.parts_in(area) {
            for (target, own, goal) in self.parts_in(placement.rect(part.shifted(from.layout.origin))) {
                let corner = goal.shifted(self.layout.origin);
                let (x, y) = back.cell((corner.left, corner.top));
                let job = jobs::Gather {
                    goal: goal.into(),
                    source: source_own.into(),
                    start: pair((x - from.layout.origin.0, y - from.layout.origin.1)),
                    across: pair(back.across),
                    down: pair(back.down),
                    operation: operation as u32,
                };
                pieces.push(Piece { own, goal, target, source: Some(source), job });
            }
        }
        pieces
    }
}

impl Piece<'_> {
    /// About how often it touches each word of its goal.
    fn effort(&self) -> u64 {
        match self.source {
            None => 2,
            Some(_) if self.job.across[0] != 0 => 8,
            Some(_) => 64,
        }
    }
}

impl GpuEngine {
    pub(super) fn clear_or_flip(
        &mut self,
        area: Rect,
        paint: Paint,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let operation = if paint == Paint::Clear { Operation::Clear } else { Operation::Flip };
        self.note_edit(area)?;
        self.run_pieces(&self.fronts().painting(area, operation), progress)
    }

    /// The cells wait in the back buffers meanwhile, so this takes no memory, and source and goal may overlap.
    /// Nothing misses what lay there: an edited area is computed afresh in the next two passes.
    pub(super) fn move_within(
        &mut self,
        area: Rect,
        placement: Placement,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let fronts = self.fronts();
        let backs = Side {
            layout: self.layout,
            buffers: self.shards.iter().map(|shard| shard.back.clone()).collect(),
        };
        let mut pieces = backs.gathering(&fronts, area, Placement::IDENTITY, Operation::Copy);
        pieces.extend(fronts.painting(area, Operation::Clear));
        pieces.extend(fronts.gathering(&backs, area, placement, Operation::Lay));
        self.note_edit(area)?;
        self.note_edit(placement.rect(area))?;
        self.run_pieces(&pieces, progress)
    }

    /// The other board is on the same device, and has the same strips and planes.
    pub(super) fn lay_from(
        &mut self,
        other: &mut Self,
        area: Rect,
        placement: Placement,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        other.batcher.finish()?;
        self.note_edit(placement.rect(area))?;
        self.run_pieces(&self.fronts().gathering(&other.fronts(), area, placement, Operation::Lay), progress)
    }

    fn fronts(&self) -> Side {
        Side { layout: self.layout, buffers: self.shards.iter().map(|shard| shard.front.clone()).collect() }
    }

    /// Runs them in order, each in every plane.
    fn run_pieces(&mut self, pieces: &[Piece<'_>], progress: &Progress) -> Result<(), EngineError> {
        let layout = self.layout;
        let total: u64 = pieces.iter().map(|piece| u64::from(layout.row_groups(piece.goal))).sum();
        let mut done = 0;
        for (piece, plane) in
            pieces.iter().flat_map(|piece| (0..layout.planes).map(move |plane| (piece, plane)))
        {
            let launch =
                Launch::new(Kernel::Gather, piece.own, &piece.job, piece.effort() * layout.group_words());
            let mut launch = launch.on_plane(plane).writing(piece.target);
            if let Some(source) = piece.source {
                launch = launch.reading(source);
            }
            let mut groups = 0..layout.row_groups(piece.goal);
            while !groups.is_empty() && !progress.is_cancelled() {
                done += u64::from(self.batcher.queue_some(&launch, &mut groups)?);
                progress.report(done, total * layout.planes as u64);
            }
        }
        self.batcher.finish()?;
        Ok(progress.check()?)
    }
}
