//! The library's scenes that only HashLife can hold.
//!
//! Each is a small pattern that is copied into some quarters of a square, and that square again, level after level.

use crate::document::{Recipe, Source};
use crate::formats::{MOST_TILES, PatternFile};
use crate::life::tree::{Quad, Tree};
use crate::life::{Cells, Point};

const PULSAR: &str =
    "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!";
const GOSPER_GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

/// A pattern with its corner at `corner`, in the smallest square around the origin, and then some `levels` that
/// each have copies in the same quarters.
fn copied(name: &str, rle: &str, corner: (i64, i64), levels: &[(Quad, usize)]) -> Recipe {
    let tree = || {
        let cells = Source::read(name, rle.as_bytes(), None).ok()?.file.cells;
        let unit = Tree::of_pattern(&cells.into_tiles(&Point::ORIGIN, MOST_TILES).ok()?.shifted(corner));
        let above = levels.iter().flat_map(|&(quarters, count)| vec![vec![quarters]; count]);
        Tree::assemble(unit.planes().to_vec(), unit.levels().iter().cloned().chain(above).collect())
    };
    let file = PatternFile {
        cells: Cells::tree((0, 1).into(), tree().unwrap_or_default()),
        position: Some(Point::ORIGIN),
        ..PatternFile::default()
    };
    Recipe::of(Source { name: name.into(), file, own_file: None })
}

pub fn pulsars() -> Recipe {
    copied("Triangle of pulsars", PULSAR, (-6, -6), &[([1; 4], 191), ([1, 0, 1, 1], 4)])
}

pub fn line() -> Recipe {
    copied("A long line", "32o!", (-16, 0), &[([1, 1, 0, 0], 15)])
}

/// They stand across the way that their gliders fly, so no stream meets another.
pub fn guns() -> Recipe {
    copied("A billion guns", GOSPER_GUN, (-18, -4), &[([0, 1, 1, 0], 30)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Progress;
    use crate::document::Board;
    use crate::engine::{EngineChoice, Hardware, Setup};
    use dashu_int::UBig;

    fn population_after(recipe: Recipe, generations: UBig) -> UBig {
        let setup = Setup::new(Hardware::default(), EngineChoice::Auto);
        let mut board = Board::new(setup, recipe.plan().unwrap(), 1e6, &Progress::default()).unwrap();
        assert!(board.stepper().is_tree());
        board.run(generations, &Progress::default()).unwrap();
        board.engine().summary().unwrap().population
    }

    #[test]
    fn the_scenes_are_what_they_claim() {
        let googol = UBig::from(10u8).pow(100);
        assert_eq!(population_after(pulsars(), 3u8 * &googol), UBig::from(81 * 48u16) << 382);
        assert_eq!(population_after(guns(), 30u8 * &googol), (5u8 * googol + 36u8) << 30);
        assert_eq!(population_after(line(), UBig::ONE), (3 * ((1u32 << 20) - 2)).into());
    }
}
