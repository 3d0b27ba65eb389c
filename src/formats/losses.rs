//! What a format cannot hold of a board.
//!
//! Some losses make the file open as another board, or not at all, and such a save is refused unless
//! the user insists. The others leave the same cells under the same rule, and are only told.

use super::builder::MOST_TILES;
use super::{Format, Heading, REACH, own_rule};
use crate::base::{brief, grouped, shortened};
use crate::life::tree::Tree;
use crate::life::{Cell, Edges, Grid, Pattern, Rule, TILE, World};
use rustc_hash::FxHashSet;
use std::io;

/// The most cells of a format that spells out the dead ones too.
const MOST_SPELLED_CELLS: u128 = 1 << 32;

/// The most of a tree that is listed into a file, even if the user insists.
const MOST_WRITTEN_TILES: u64 = 1 << 28;

/// It leaves room for the rest of a header on its line.
const LONGEST_RULE: usize = 30_000;

/// Each is a phrase such as "the rule B2/S".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    /// Without these the file would not open as the same cells, states and rule.
    pub vital: Vec<String>,
    pub minor: Vec<String>,
}

/// The phrase for the one loss that leaves even the cells' place and age alone.
pub const COMMENTS: &str = "the comments";

impl Heading<'_> {
    /// What a board of about this many `tiles` would lack if it were read back from a format.
    pub fn losses(&self, format: Format, tiles: u64) -> Losses {
        let World { rule, grid, .. } = self.world;
        let grid = *grid;
        let area = self.spelled_area(format);
        let (held_grid, holds_position, holds_comments) = match format {
            Format::Snapshot | Format::Rle | Format::Macrocell => (grid, true, true),
            Format::Plaintext => (Grid::Unbounded, (area.left, area.top) == (0, 0), true),
            Format::Life106 => (Grid::Unbounded, true, false),
            Format::Matrix => (Grid::Bounded(area.size(), Edges::Dead), area == area.size().centred(), false),
        };
        let holds_all = format.holds_everything();
        let lost_rule = match format {
            Format::Snapshot => None,
            Format::Rle if self.brings_rule && rule.file().is_some_and(|file| own_rule::fits(&file.text)) => {
                None
            }
            _ if holds_all || *rule == Rule::LIFE => self.unnamed_rule(),
            Format::Plaintext if rule.states() == 2 && rule.neighbours().is_some() => self.unnamed_rule(),
            _ => Some(format!("the rule {}", shortened(&rule.to_string(), 200))),
        };
        let is_in_second_phase = rule.strobes() && self.generation % 2u8 == 1;
        let figures = [area.left, area.top, area.right, area.bottom, area.width(), area.height()];
        let is_listed = self.tree_for(format).is_none();
        let is_text = is_listed && format != Format::Snapshot;
        let is_past_reach = is_text && figures.iter().any(|figure| figure.abs() > REACH);
        let is_far = (is_listed && !self.is_on_plane()) || (is_past_reach && (holds_all || holds_position));

        let vital = [
            (lost_rule.is_some(), lost_rule.unwrap_or_default()),
            (
                rule.states() > 2 && matches!(format, Format::Plaintext | Format::Life106),
                "states above 1".into(),
            ),
            (grid != held_grid, format!("the grid ({})", grid.kind())),
            (!holds_all && is_in_second_phase, "the odd generation, which matters under B0".into()),
            (is_far, "cells past the limit of 10^18 on a position or an extent".into()),
            (is_text && tiles > MOST_TILES, too_many_tiles()),
        ];
        let minor = [
            (!holds_position, "the position".to_owned()),
            (!holds_all && !is_in_second_phase && !self.generation.is_zero(), "the generation".to_owned()),
            (!holds_comments && !self.comments.is_empty(), COMMENTS.to_owned()),
        ];
        let lost = |(is_lost, what): (bool, String)| is_lost.then_some(what);
        Losses {
            vital: vital.into_iter().filter_map(lost).collect(),
            minor: minor.into_iter().filter_map(lost).collect(),
        }
    }

    /// The loss, if the rule's string is not enough to read it back by.
    pub fn unnamed_rule(&self) -> Option<String> {
        let text = self.world.rule.to_string();
        if self.brings_rule {
            return Some(format!("the rule {text}, whose file is not found from there"));
        }
        (text.len() > LONGEST_RULE).then(|| format!("a rule of over {} characters", grouped(LONGEST_RULE)))
    }

    /// Fails if a format cannot be written at all.
    pub fn check_size(&self, format: Format) -> io::Result<()> {
        let size = self.spelled_area(format).size();
        let why = if self.tree_for(format).is_some() {
            return Ok(());
        } else if let Some(tree) =
            self.tree.filter(|tree| tree.tiles() > MOST_WRITTEN_TILES || !tree.has_listable_rows())
        {
            let [limit, in_row] = [MOST_WRITTEN_TILES, Tree::MOST_ROW_TILES].map(grouped);
            format!(
                "its {} cells are past this format's limit of {limit} tiles of 32 x 32, or of {in_row} in a row; .mc and .cellarium have none",
                brief(tree.population())
            )
        } else if !self.is_on_plane() {
            "the cells lie past this format's limit of 2^61 from the origin; .mc and .cellarium have none"
                .to_owned()
        } else if matches!(format, Format::Plaintext | Format::Matrix) && size.cells() > MOST_SPELLED_CELLS {
            let limit = grouped(MOST_SPELLED_CELLS);
            format!("{size} cells are past this format's limit of {limit}; .cellarium has none")
        } else {
            return Ok(());
        };
        Err(io::Error::new(io::ErrorKind::InvalidInput, why))
    }
}

fn too_many_tiles() -> String {
    format!("cells past the limit of {} occupied tiles of 32 x 32", grouped(MOST_TILES))
}

/// Counts the tiles of a file as its reader will. That starts them at the corner of the file's body,
/// where one tile of the board may become four.
pub(super) struct TileCount {
    /// Where within a tile of the board the reader's tiles start.
    offset: Cell,
    /// The plane, row and column of those that the next band may add to.
    open: FxHashSet<(usize, i64, i64)>,
    closed: u64,
}

impl TileCount {
    pub fn from(corner: Cell) -> Self {
        Self {
            offset: (corner.0.rem_euclid(TILE), corner.1.rem_euclid(TILE)),
            open: FxHashSet::default(),
            closed: 0,
        }
    }

    /// Takes whole rows that all lie below the earlier ones.
    pub fn add(&mut self, cells: &Pattern) {
        let Some(((_, top), _)) = cells.tiles().next() else { return };
        let held = self.open.len();
        self.open.retain(|&(_, row, _)| row >= top / TILE - 1);
        self.closed += (held - self.open.len()) as u64;
        let right = u32::MAX << self.offset.0;
        for plane in 0..cells.planes() {
            for ((x, y), tile) in cells.tiles_of(plane) {
                let (upper, lower) = tile.split_at(self.offset.1 as usize);
                for (down, rows) in [(-1, upper), (0, lower)] {
                    let columns = rows.iter().fold(0, |any, bits| any | bits);
                    let parts =
                        [(-1, columns & !right), (0, columns & right)].into_iter().filter(|part| part.1 != 0);
                    self.open.extend(parts.map(|(across, _)| (plane, y / TILE + down, x / TILE + across)));
                }
            }
        }
    }

    pub fn total(&self) -> u64 {
        self.closed + self.open.len() as u64
    }

    /// The loss, once there are more than will be read.
    pub fn excess(&self) -> Option<String> {
        (self.total() > MOST_TILES).then(too_many_tiles)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Rect, Soup};

    #[test]
    fn tiles_are_counted_from_the_corner_of_the_body() {
        let area = Rect::new(-70, -45, 300, 260);
        for (density, corner) in [(0.001, (-70, -45)), (0.01, (0, 1)), (0.5, (13, 0)), (0.003, (0, 0))] {
            let cells = Soup::new(density, 1).unwrap().pattern(area);
            let mut count = TileCount::from(corner);
            area.chunks(area.width(), 50).for_each(|band| count.add(&cells.within(band)));
            assert_eq!(count.total(), cells.shifted((-corner.0, -corner.1)).tile_count() as u64);
        }
    }
}
