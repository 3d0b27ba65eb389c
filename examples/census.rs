//! Follows a pattern's population, and saves where it got to.
//!
//! `cargo run --example census -- [FILE [OUTPUT]]`

use cellarium::{Board, Error};

const R_PENTOMINO: &str = "x = 3, y = 3\nb2o$2o$bo!";

fn main() -> Result<(), Error> {
    let mut arguments = std::env::args_os().skip(1);
    let mut board = arguments.next().map_or_else(|| Board::from_rle(R_PENTOMINO), Board::open)?;
    for _ in 0..6 {
        board.step(200)?;
        println!("generation {:>5}: {} cells", board.generation(), board.population()?);
    }
    if let Some(path) = arguments.next() {
        board.save(path)?;
    }
    board.take_notices().iter().for_each(|notice| eprintln!("notice: {notice}"));
    Ok(())
}
