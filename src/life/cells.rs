//! A board's cells at rest, in whichever form they came.
//!
//! Readers make `Cells`, engines take and give them, and writers and the history consume them. Each
//! form stays as it is until a receiver needs another: a soup is three numbers, a snapshot is left in
//! its file, and a tree may stand for more cells than could ever be listed. `extent` tells what listing them would cost before that starts. Clones are cheap.

use super::tree::Tree;
use super::{Paint, Pattern, Point, Rect, Region, Restating, Soup, TILE};
use crate::base::{brief, grouped};
use dashu_int::UBig;
use std::fmt::Debug;
use std::sync::Arc;

/// A soup is listed in squares of this side, so that no copy of it is ever whole.
const SOUP_PART: i64 = 4096;

/// No tree of more tiles is listed, for whatever receiver.
const MOST_LISTED_TILES: u64 = 1 << 31;

/// Why cells could not be listed, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CellsError(pub String);

/// Tiles that are kept elsewhere, and handed out a part at a time.
pub trait TileStream: Debug + Send + Sync {
    fn extent(&self) -> Extent;

    /// The parts in reading order. No two share a tile. Damage is an error, and may be the last item.
    fn parts(&self) -> Box<dyn Iterator<Item = Result<Pattern, CellsError>> + '_>;
}

/// What is known of some cells without listing them. For a soup these are the expected values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// Around every cell that may be occupied.
    pub bounds: Option<Region>,
    pub population: UBig,
    /// The tiles that listing them takes, in all planes.
    pub tiles: u64,
    /// The memory that they hold as they are.
    pub bytes: u64,
}

#[derive(Clone, Debug)]
pub enum Form {
    Tiles(Arc<Pattern>),
    Stream(Arc<dyn TileStream>),
    /// The part of a soup that is in a rectangle.
    Soup(Soup, Rect),
    Tree(Arc<Tree>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells {
    /// Where the form's (0, 0) lies.
    pub origin: Point,
    pub form: Form,
}

impl Cells {
    pub fn soup(soup: Soup, area: Rect) -> Self {
        Self { origin: Point::ORIGIN, form: Form::Soup(soup, area) }
    }

    pub fn stream(stream: impl TileStream + 'static) -> Self {
        Self { origin: Point::ORIGIN, form: Form::Stream(Arc::new(stream)) }
    }

    /// A tree whose middle is the top left corner of `origin`.
    pub fn tree(origin: Point, tree: Tree) -> Self {
        Self { origin, form: Form::Tree(Arc::new(tree)) }
    }

    pub fn as_tree(&self) -> Option<&Tree> {
        if let Form::Tree(tree) = &self.form { Some(tree) } else { None }
    }

    /// Gives the cells other states, and counts those that are emptied. A tree stays a
    /// tree, and any other form is listed.
    pub fn restate(&mut self, restating: &Restating) -> Result<UBig, CellsError> {
        let origin = self.origin.clone();
        if let Some(tree) = self.as_tree() {
            let Some(kept) = tree.restated(restating) else { return Ok(UBig::ZERO) };
            let emptied = tree.population() - kept.population();
            *self = Self::tree(origin, kept);
            return Ok(emptied);
        }
        let mut tiles = std::mem::take(self).into_tiles(&origin, u64::MAX)?;
        let emptied = tiles.restate(restating);
        *self = Self::at(origin, tiles);
        Ok(emptied.into())
    }

    /// Tiles that are counted from `origin`.
    pub fn at(origin: Point, tiles: Pattern) -> Self {
        Self { origin, form: Form::Tiles(Arc::new(tiles)) }
    }

    pub fn extent(&self) -> Extent {
        let extent = match &self.form {
            Form::Tiles(tiles) => Extent {
                bounds: tiles.bounds().map(Region::from),
                population: tiles.population().into(),
                tiles: tiles.tile_count() as u64,
                bytes: tiles.bytes(),
            },
            Form::Stream(stream) => stream.extent(),
            Form::Tree(tree) => Extent {
                bounds: tree.bounds().cloned(),
                population: tree.population().clone(),
                tiles: tree.tiles().saturating_mul(tree.planes().len() as u64),
                bytes: tree.bytes(),
            },
            Form::Soup(soup, area) => {
                let cells = area.size().cells() as f64;
                let occupied_share = 1.0 - (1.0 - soup.density()).powi((TILE * TILE) as i32);
                Extent {
                    bounds: (soup.level > 0).then(|| (*area).into()),
                    population: ((cells * soup.density()) as u128).into(),
                    tiles: (cells / (TILE * TILE) as f64 * occupied_share).ceil() as u64,
                    bytes: 0,
                }
            }
        };
        Extent { bounds: extent.bounds.map(|bounds| bounds.shifted(&self.origin)), ..extent }
    }

    /// The memory that they hold as they are. Unlike `extent`, this looks at no tile.
    pub fn bytes(&self) -> u64 {
        match &self.form {
            Form::Tiles(tiles) => tiles.bytes(),
            Form::Stream(stream) => stream.extent().bytes,
            Form::Soup(..) => 0,
            Form::Tree(tree) => tree.bytes(),
        }
    }

    /// Lists them a part at a time, counted from `origin`.
    pub fn parts(&self, origin: &Point) -> Box<dyn Iterator<Item = Result<Arc<Pattern>, CellsError>> + '_> {
        let parts: Box<dyn Iterator<Item = _>> = match &self.form {
            Form::Tiles(tiles) => Box::new(std::iter::once(Ok(Arc::clone(tiles)))),
            Form::Stream(stream) => Box::new(stream.parts().map(|part| part.map(Arc::new))),
            Form::Tree(tree) => {
                return tree_parts(
                    tree,
                    &Point { x: &self.origin.x - &origin.x, y: &self.origin.y - &origin.y },
                );
            }
            Form::Soup(soup, _) if soup.level == 0 => Box::new(std::iter::empty()),
            Form::Soup(soup, area) => {
                Box::new(area.chunks(SOUP_PART, SOUP_PART).map(|part| Ok(Arc::new(soup.pattern(part)))))
            }
        };
        match self.origin.seen_from(origin) {
            Some((0, 0)) => parts,
            Some(offset) => {
                Box::new(parts.map(move |part| Ok(Arc::new(Arc::unwrap_or_clone(part?).shifted(offset)))))
            }
            None => Box::new(std::iter::once(Err(too_far()))),
        }
    }

    /// All of them at once, counted from `origin`. If they are not tiles yet and would be more than
    /// `most_tiles`, that is refused before it starts.
    pub fn into_tiles(self, origin: &Point, most_tiles: u64) -> Result<Pattern, CellsError> {
        match (self.origin.seen_from(origin), self.form) {
            (_, Form::Tiles(tiles)) if tiles.is_empty() => Ok(Pattern::default()),
            (Some(offset), Form::Tiles(tiles)) => Ok(Arc::unwrap_or_clone(tiles).shifted(offset)),
            (_, form) => {
                let cells = Self { origin: self.origin, form };
                if cells.extent().tiles > most_tiles {
                    return Err(too_many(&cells.extent().population, most_tiles));
                }
                let mut all = Pattern::default();
                cells.parts(origin).try_for_each(|part| part.map(|part| all.paint(&part, Paint::Set)))?;
                Ok(all)
            }
        }
    }

    /// Those that lie in some areas. A soup is made only there.
    pub fn within(&self, areas: &[Rect]) -> Result<Pattern, CellsError> {
        let mut all = Pattern::default();
        if let (Form::Soup(soup, filled), true) = (&self.form, self.origin == Point::ORIGIN) {
            let parts = areas.iter().filter_map(|area| area.intersection(*filled));
            parts.for_each(|part| all.paint(&soup.pattern(part), Paint::Set));
            return Ok(all);
        }
        for part in self.parts(&Point::ORIGIN) {
            let part = part?;
            areas.iter().for_each(|&area| all.paint(&part.within(area), Paint::Set));
        }
        Ok(all)
    }
}

fn tree_parts<'a>(
    tree: &'a Tree,
    offset: &Point,
) -> Box<dyn Iterator<Item = Result<Arc<Pattern>, CellsError>> + 'a> {
    let refusal = match tree.bounds() {
        _ if tree.tiles() > MOST_LISTED_TILES => too_many(tree.population(), MOST_LISTED_TILES),
        _ if !tree.has_listable_rows() => too_many(tree.population(), Tree::MOST_ROW_TILES),
        Some(life) if life.shifted(offset).to_rect().is_none() => too_far(),
        _ => return Box::new(tree.bands(offset).map(|band| Ok(Arc::new(band)))),
    };
    Box::new(std::iter::once(Err(refusal)))
}

fn too_far() -> CellsError {
    CellsError("the cells are too far away to be listed".into())
}

fn too_many(population: &UBig, most_tiles: u64) -> CellsError {
    let limit = grouped(most_tiles);
    CellsError(format!(
        "the pattern, of {} cells, is past the limit of {limit} tiles of 32 x 32 cells",
        brief(population)
    ))
}

impl Default for Cells {
    fn default() -> Self {
        Pattern::default().into()
    }
}

impl From<Pattern> for Cells {
    fn from(tiles: Pattern) -> Self {
        Self::at(Point::ORIGIN, tiles)
    }
}

/// Forms are equal only if they are of one kind, and streams only if they are the same one.
impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Tiles(mine), Self::Tiles(theirs)) => mine == theirs,
            (Self::Tree(mine), Self::Tree(theirs)) => mine == theirs,
            (Self::Stream(mine), Self::Stream(theirs)) => Arc::ptr_eq(mine, theirs),
            (Self::Soup(soup, area), Self::Soup(other, other_area)) => (soup, area) == (other, other_area),
            _ => false,
        }
    }
}

impl Eq for Form {}

#[cfg(test)]
mod tests {
    use super::*;
    use dashu_int::IBig;

    #[test]
    fn a_soup_is_sized_without_being_made() {
        let vast = Cells::soup(Soup::half_full(), Rect::new(0, 0, 1 << 30, 1 << 30));
        assert_eq!((vast.extent().population, vast.extent().tiles), (UBig::ONE << 59, 1 << 50));
        let window = Rect::new(100, 200, 40, 40);
        assert_eq!(vast.within(&[window]), Ok(Soup::half_full().pattern(window)));
        assert!(vast.into_tiles(&Point::ORIGIN, 1000).unwrap_err().0.contains("limit of 1,000 tiles"));
    }

    #[test]
    fn far_cells_are_listed_from_a_near_origin_only() {
        let far = Point { x: IBig::ONE << 200, y: IBig::ZERO };
        let cells = Cells::at(far.clone(), [(1, 2)].into_iter().collect());
        assert_eq!(cells.extent().bounds, Some(Region::of_point(&far.shifted((1, 2)))));
        assert_eq!(cells.clone().into_tiles(&far.shifted((-4, 0)), 1), Ok([(5, 2)].into_iter().collect()));
        assert!(cells.into_tiles(&Point::ORIGIN, 1).is_err());
    }
}
