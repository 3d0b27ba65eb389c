//! `cellarium record`
//!
//! The frame holds all that the life reaches, so on an unbounded grid a copy is run first to find that out.

use super::options::{BoardOptions, EngineOptions};
use super::output::{Output, announce, with_progress};
use crate::base::{counted, name_of, parse_count, parse_within};
use crate::document::{Board, Error, Framing, Recording};
use crate::formats::AtomicFile;
use crate::render::Theme;
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// How many generations to record
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: u64,
    /// The generations from one frame to the next
    #[arg(long, value_name = "K", default_value = "1", value_parser = |text: &str| parse_within(text, 1..=u64::MAX))]
    every: u64,
    /// Pixels a cell. Below 1, a pixel is shaded by its block of cells [default: what fits in 640 pixels, up to 8]
    #[arg(long, value_name = "PIXELS", value_parser = parse_scale, allow_negative_numbers = true)]
    scale: Option<f64>,
    /// The .gif or .apng file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

fn parse_scale(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|scale| (1e-18..=1000.0).contains(scale))
        .ok_or("expected a number above 0, up to the limit of 1000")
}

pub fn record(options: &Options) -> Result<Output, Error> {
    let path = &options.output;
    let generations = options.generations;
    let every = options.every;
    Recording::check(path, generations, every)?;
    AtomicFile::check(path).map_err(|cause| Error::writing(path, cause))?;
    let plan = options.board.plan()?;
    let mut board = with_progress("Filling", |progress| {
        Board::new(options.engine.headless(), plan, generations as f64, progress)
    })?;
    let notices = announce(board.take_notices());
    let area = with_progress("Framing", |progress| {
        Recording::reach(board.stepper_mut(), generations, every, options.scale, progress)
    })?;
    let framing =
        options.scale.map_or(Framing::within(area.clone(), 640, 8), |scale| Framing::at(area, scale));
    let recording = Recording { framing, theme: Theme::NIGHT, generations, every };
    let (frames, [width, height]) =
        with_progress("Recording", |progress| recording.write(board.stepper_mut(), path, None, progress))?;
    Ok(Output::new(
        json!({ "file": path.to_string_lossy(), "frames": frames, "width": width, "height": height, "notices": notices }),
        format!("Wrote {} of {width} x {height} pixels to {}.", counted(frames, "frame"), name_of(path)),
    ))
}
