//! All that a file says before its cells.
//!
//! A heading is in numbers of any size, as the board above it is. Cells are listed in machine integers, so
//! `Writer::new` refuses bounds that lie beyond those before anything is written, unless a tree is written as one.

use super::RuleFolders;
use super::{Comments, Format, RunMark};
use crate::life::Rule;
use crate::life::tree::Tree;
use crate::life::{Grid, Rect, Region, World};
use dashu_int::UBig;

#[derive(Clone, Copy)]
pub struct Heading<'a> {
    pub world: &'a World,
    pub generation: &'a UBig,
    /// The tight bounds of the cells that will follow.
    pub bounds: Option<&'a Region>,
    pub comments: &'a Comments,
    /// Only a snapshot holds this.
    pub run: Option<&'a RunMark>,
    /// All of the cells, if they are a tree that lies as one in a macrocell file does.
    pub tree: Option<&'a Tree>,
    /// Whether the rule is a file that its name will not lead to, so that its text has to go along.
    pub brings_rule: bool,
}

impl<'a> Heading<'a> {
    pub fn new(
        world: &'a World,
        generation: &'a UBig,
        bounds: Option<&'a Region>,
        comments: &'a Comments,
    ) -> Self {
        let brings_rule = world.rule.came_inside();
        Self { world, generation, bounds, comments, run: None, tree: None, brings_rule }
    }

    /// For a file whose rule will be looked for in these folders.
    pub fn found_in(self, folders: &RuleFolders) -> Self {
        let rule = &self.world.rule;
        let is_found =
            || Rule::resolve_with(&rule.to_string(), folders).is_ok_and(|found| found.rule == *rule);
        Self { brings_rule: self.brings_rule || (rule.file().is_some() && !is_found()), ..self }
    }

    /// The tree, if this format takes it without listing its cells.
    pub(super) fn tree_for(&self, format: Format) -> Option<&'a Tree> {
        self.tree.filter(|_| matches!(format, Format::Macrocell | Format::Snapshot))
    }

    /// Whether all of the cells lie where they can be listed.
    pub(super) fn is_on_plane(&self) -> bool {
        self.bounds.is_none_or(|life| life.lies_in(Grid::Unbounded.area()))
    }

    /// The bounds in machine integers, as far as they are on the plane.
    pub(super) fn near_bounds(&self) -> Option<Rect> {
        self.bounds?.within(Grid::Unbounded.area())
    }

    /// The cells that a format spells out one by one, dead or alive.
    pub(super) fn spelled_area(&self, format: Format) -> Rect {
        let life = self.near_bounds().unwrap_or(Rect::of_cell((0, 0)));
        if format == Format::Matrix { self.world.grid.room(life) } else { life }
    }
}
