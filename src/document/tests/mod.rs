//! Documents and boards without a window, and what the tests of the rooms above share with them.

mod devices;
mod saving;

use super::{Board, Notice, Recipe, Source};
use crate::engine::gpu::Gpu;
use crate::engine::{Hardware, read_near};
use crate::life::{Pattern, Point, Size, Soup};
use crate::testing::gpu;
use dashu_int::UBig;
use std::time::Duration;

pub const GLIDER: &str = "#N Glider\nx = 3, y = 3, rule = B3/S23:T32,32\nbo$2bo$3o!\n";

/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub fn recipe(text: &str) -> Recipe {
    Recipe { source: Some(Source::read("test.rle", text.as_bytes(), None).unwrap()), ..Recipe::default() }
}

/// The machine's adapter with its first kernel, taken for slower than the processor.
pub fn hardware() -> Hardware {
    Hardware::with_rates(gpu().clone(), 1.0, 1e9)
}

pub fn soup() -> Recipe {
    Recipe { size: Some(Size::square(96)), soup: Soup::new(0.4, 1), ..Recipe::default() }
}

pub fn own_device() -> (Gpu, Hardware) {
    let gpu = Gpu::open(None).unwrap();
    (gpu.clone(), Hardware::with_rates(gpu, 1e15, 1.0))
}

pub fn big(number: u128) -> UBig {
    number.into()
}

pub fn cells_of(board: &mut Board) -> Pattern {
    let whole = board.world().grid.region();
    read_near(board.engine(), &[whole], &Point::ORIGIN).unwrap()
}

pub fn texts(notices: &[Notice]) -> Vec<String> {
    notices.iter().map(Notice::to_string).collect()
}
