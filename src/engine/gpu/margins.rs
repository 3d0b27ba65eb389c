//! What fills a shard's margin before a pass: from across its seams, and across the board's joins.
//!
//! A dispatch can read only one other shard, so a margin is filled in parts, one for each source and
//! plane. The list depends on the layout and the edges alone, and is made once for a board.

use super::jobs;
use super::layout::{Layout, groups_for};

use crate::life::{Cell, Edges, Placement, Rect, World};
use std::collections::BTreeMap;
use std::ops::Range;

/// The part of one plane of one shard's margin that one shard can fill.
#[derive(Clone)]
pub struct Margin {
    pub shard: usize,
    pub source: usize,
    pub plane: usize,
    pub fetch: Fetch,
    pub groups: Range<u32>,
}

#[derive(Clone, Copy)]
pub enum Fetch {
    /// Seams and a plain torus, all sides at once.
    Straight(jobs::Ghost),
    /// One piece from beyond any other join.
    Joined(jobs::Join),
}

/// The parts of the board that show through `view`, all counted from the layout's origin.
pub fn seen_through(view: Rect, layout: &Layout, world: &World) -> Vec<(Rect, Placement)> {
    World { area: layout.board, ..world.clone() }.seen_through(view)
}

pub fn margins_of(shard: usize, own: Rect, layout: &Layout, world: &World) -> Vec<Margin> {
    let whole = own.grown(layout.margin);
    // Beyond a dead edge there is nothing to fetch: the stepping kernel masks it.
    let reach =
        if world.edges() == Edges::Torus { whole } else { whole.intersection(layout.board).unwrap_or(own) };
    let mut fetches = straight(own, reach, layout, world);
    if reach != whole {
        fetches.extend(joined(whole, layout, world));
    }
    let of_each_plane = |(source, fetch, rows): (usize, Fetch, u64)| {
        (0..layout.planes).map(move |plane| Margin {
            shard,
            source,
            plane,
            fetch,
            groups: 0..groups_for(rows),
        })
    };
    fetches.into_iter().flat_map(of_each_plane).collect()
}

/// Each fetch within `reach`, with its source and the rows of strips that it visits.
fn straight(own: Rect, reach: Rect, layout: &Layout, world: &World) -> Vec<(usize, Fetch, u64)> {
    let sides = [
        Rect { bottom: own.top, ..reach },
        Rect { top: own.bottom, ..reach },
        Rect { left: reach.left, right: own.left, ..own },
        Rect { left: own.right, right: reach.right, ..own },
    ];
    let mut jobs = BTreeMap::new();
    for (number, side) in sides.into_iter().enumerate().filter(|(_, side)| side.size().cells() > 0) {
        let parts = seen_through(side, layout, world);
        for (source, source_own) in parts.into_iter().flat_map(|(part, _)| layout.shards_in(part)) {
            let job = jobs::Ghost {
                board: layout.board.into(),
                reach: reach.into(),
                source: source_own.into(),
                ..Default::default()
            };
            jobs.entry(source).or_insert(job).bands[number] = layout.in_strips(side).into();
        }
    }
    let rows = |band: &jobs::Area| ((band.right - band.left) * (band.bottom - band.top)) as u64;
    jobs.into_iter()
        .map(|(source, job)| (source, Fetch::Straight(job), job.bands.iter().map(rows).sum()))
        .collect()
}

/// The same for what is off the board in `view`.
fn joined(view: Rect, layout: &Layout, world: &World) -> Vec<(usize, Fetch, u64)> {
    let pair = |(x, y): Cell| [x as i32, y as i32];
    let mut fetches = Vec::new();
    for (part, placement) in seen_through(view, layout, world) {
        for (source, source_own) in layout.shards_in(part).filter(|_| placement != Placement::IDENTITY) {
            let goal = placement.rect(part.intersection(source_own).unwrap_or(part));
            let back = placement.inverse();
            let job = jobs::Join {
                goal: goal.into(),
                source: source_own.into(),
                start: pair(back.cell((goal.left, goal.top))),
                across: pair(back.across),
                down: pair(back.down),
                turn: 0,
            };
            fetches.push((source, Fetch::Joined(job), layout.in_strips(goal).size().cells() as u64));
        }
    }
    fetches
}
