//! The library's scenes for the rules that are not like Life.
//!
//! There is one for each rule file that comes with the program, and a few more.

use crate::document::{Recipe, Source};

fn drawn(name: &str, rule: &str, cells: &str) -> Recipe {
    let text = format!("x = 0, y = 0, rule = {rule}\n{cells}");
    Recipe { source: Source::read(name, text.as_bytes(), None).ok(), ..Recipe::default() }
}

pub fn trail() -> Recipe {
    drawn("An acorn's trail", "LifeHistory", ".A$3.A$2A2.3A!")
}

pub fn triangle() -> Recipe {
    drawn("Rule 30", "W30", "o!")
}

/// Loops of 18 and 14 cells feed an exclusive or.
pub fn gate() -> Recipe {
    let cells = ".BA6C$C8.6C$.8C6.C$14.4C$14.C2.14C$14.4C$3.6C6.C$2.C6.6C$3.BA4C!";
    drawn("WireWorld gate", "WireWorld", cells)
}

pub fn ant() -> Recipe {
    drawn("Langton's ant", "Langtons-Ant", "B!")
}

/// A loop holds the codes for two arrows east and two north.
pub fn staircase() -> Recipe {
    drawn("Von Neumann's stairs", "JvN29", "4IM4IMpAI$N3K2O3KOK!")
}

/// One loop builds a wire east, and the other one south.
pub fn crossing() -> Recipe {
    drawn("Nobili's crossing", "Nobili32", "5.IMpAL$5.N2KL$8.L$8.L$8.L$2IMpA4IpA3I$J3K4.L$8.L!")
}

/// A loop holds the codes to go on, turn left and turn right.
pub fn zigzag() -> Recipe {
    drawn("Hutton's builder", "Hutton32", "M6IM4IMIMpA4I$NK2O2KO3KOKO3K!")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Progress;
    use crate::document::Board;
    use crate::document::tests::cells_of;
    use crate::engine::{EngineChoice, Hardware, Setup};
    use crate::life::Pattern;

    fn after(recipe: Recipe, generations: u64) -> Pattern {
        let setup = Setup::new(Hardware::default(), EngineChoice::CPU);
        let mut board = Board::new(setup, recipe.plan().unwrap(), 1e6, &Progress::default()).unwrap();
        board.run(generations, &Progress::default()).unwrap();
        cells_of(&mut board)
    }

    #[test]
    fn the_scenes_are_what_they_claim() {
        // The highway has 12 more cells every 104 steps.
        assert_eq!(after(ant(), 11_104).population(), after(ant(), 11_000).population() + 12);
        let outputs = (100..226).filter(|&generation| after(gate(), generation).state((30, 4)) == 1).count();
        assert!((10..=126 / 18 + 126 / 14).contains(&outputs), "{outputs}");
        for (builder, least) in [staircase, crossing, zigzag].into_iter().zip([60, 60, 50]) {
            let life = after(builder(), 1000).bounds().unwrap();
            assert!(life.width().min(life.height()) > least, "{life:?}");
        }
    }
}
