//! `cellarium record`
//!
//! It draws the board as the window would, but on the host, so it needs no adapter.

use super::options::{BoardOptions, EngineOptions, parse_coordinate};
use super::output::{Output, announce, with_progress, with_rate};
use crate::base::{Progress, counted, name_of, parse_count, parse_natural, parse_within};
use crate::document::{Board, Error, Frame, Past, Recorded, Recording, Rerun, Sizing};
use crate::formats::Film;
use crate::life::{Grid, Rect, Region, Size};
use crate::render::{Look, SoftwarePainter, Theme};
use dashu_int::UBig;
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// How many generations to record. 0 gives a still
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: u64,
    /// The generations from one frame to the next
    #[arg(long, value_name = "K", default_value = "1", value_parser = |text: &str| parse_within(text, 1..=u64::MAX))]
    every: u64,
    /// Run this many generations before the first frame
    #[arg(long, value_name = "G", default_value = "0", value_parser = parse_natural, allow_negative_numbers = true)]
    after: UBig,
    /// Frames a second, up to 50
    #[arg(long, value_name = "RATE", default_value_t = Recording::USUAL_RATE.into(), value_parser = |text: &str| parse_within(text, 1..=Film::FASTEST.into()))]
    fps: u64,
    /// Go along with the spaceship that is all of the board, or all of --area
    #[arg(long)]
    follow: bool,
    /// End after one period of the picture, which has to be within N generations
    #[arg(long = "loop")]
    is_one_period: bool,
    /// The .gif, .apng or .png file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

#[derive(clap::Args)]
struct PictureOptions {
    /// Only these cells: the left, the top, the width and the height
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_area, allow_hyphen_values = true)]
    area: Option<Rect>,
    /// Pixels a cell. Below 1, a pixel is shaded by its block of cells [default: what fits in 640 pixels, up to 8]
    #[arg(long, value_name = "PIXELS", value_parser = Sizing::parse_scale, allow_negative_numbers = true)]
    scale: Option<f64>,
    /// The pixels of the longer side
    #[arg(long, value_name = "SIDE", conflicts_with = "scale", value_parser = |text: &str| parse_within(text, 1..=Sizing::MOST_SIDE))]
    pixels: Option<u64>,
    /// Night, Ember, Phosphor, Blueprint, Paper, Daylight or "Colour-blind safe"
    #[arg(long, default_value = Theme::NIGHT.name, value_parser = parse_theme)]
    theme: Theme,
    /// Colour cells by their age
    #[arg(long)]
    ages: bool,
    /// Let cells fade away when they die
    #[arg(long)]
    trails: bool,
    /// Draw lines between cells of more than 5 pixels
    #[arg(long)]
    grid: bool,
    /// Draw a hexagonal rule with hexagons
    #[arg(long)]
    hexagons: bool,
    /// Draw a rule file's icons on large cells
    #[arg(long)]
    icons: bool,
}

fn parse_theme(name: &str) -> Result<Theme, String> {
    let found = Theme::ALL.into_iter().find(|theme| theme.name.eq_ignore_ascii_case(name.trim()));
    found.ok_or_else(|| format!("expected one of {}", Theme::ALL.map(|theme| theme.name).join(", ")))
}

fn parse_area(text: &str) -> Result<Rect, String> {
    let [x, y, width, height] = text.split(',').collect::<Vec<_>>()[..] else {
        return Err("expected X,Y,W,H, such as -20,-10,60,40".into());
    };
    let side = |text| parse_within(text, 1..=Size::MAX_SIDE).map(|side| side as i64);
    let farthest = Grid::Unbounded.area().right as u64;
    Ok(Rect::new(parse_coordinate(x, farthest)?, parse_coordinate(y, farthest)?, side(width)?, side(height)?))
}

impl Options {
    /// Returns the frames before it, if they leave a trace, or why there is no board to go through those.
    fn run_to_first_frame(
        &self,
        board: &mut Board,
        progress: &Progress,
    ) -> Result<Option<Result<Past, Error>>, Error> {
        let start = board.generation() + &self.after;
        let most = if self.picture.ages || self.picture.trails { SoftwarePainter::REMEMBERED } else { 0 };
        let earlier =
            (1..=most).rev().map(|frames| UBig::from(self.every) * frames).filter(|back| *back <= self.after);
        let generations: Vec<UBig> = earlier.map(|back| &start - back).collect();
        board.run_to(generations.first().unwrap_or(&start), progress)?;
        let past = (!generations.is_empty())
            .then(|| Ok(Past { rerun: Rerun::of(board.fork(progress)?), generations }));
        board.run_to(&start, progress).map(|()| past)
    }

    fn recording(&self) -> Recording {
        let PictureOptions { area, scale, pixels, theme, ages, trails, grid, hexagons, icons } = self.picture;
        let usual = Sizing::Usual { pixels: 640, most_zoom: 8 };
        let area = area.map(Region::from);
        Recording {
            frame: area.clone().map_or(Frame::Whole, Frame::Part),
            sizing: scale.map(Sizing::Scale).or(pixels.map(Sizing::Side)).unwrap_or(usual),
            look: Look {
                shows_icons: icons,
                theme,
                shows_grid: grid,
                colours_age: ages,
                shows_trails: trails,
                damps_flashing: false,
            },
            draws_hexagons: hexagons,
            generations: self.generations,
            every: self.every,
            rate: self.fps as u16,
            ship: self.follow.then(|| area.unwrap_or_else(|| Grid::Unbounded.region())),
            is_one_period: self.is_one_period,
            labels: Vec::new(),
        }
    }
}

pub fn record(options: &Options) -> Result<Output, Error> {
    let path = &options.output;
    let recording = options.recording();
    recording.check(path)?;
    let plan = options.board.plan()?;
    if plan.about.file.as_ref().is_some_and(|file| file.is_at(path)) {
        return Err(Error::Invalid(format!("cannot save {}: the board came from it", name_of(path))));
    }
    let recording = Recording { labels: plan.about.comments.labels(), ..recording };
    let generations = (&options.after + options.generations).to_f64().value();
    let mut board = with_progress("Filling", |progress| {
        Board::new(options.engine.headless(), plan, generations, progress)
    })?;
    let mut notices = announce(board.take_notices());
    let past =
        with_rate("Stepping", Some("gen"), |progress| options.run_to_first_frame(&mut board, progress))?;
    let past = past.map(|past| || past);
    let provenance = board.plan().about.provenance.clone();
    let origin = provenance.origin().map(|origin| origin.arguments(board.generation()));
    let Recorded { frames, size: [width, height], is_loop, notice } =
        with_progress("Recording", |progress| {
            recording.write(&mut board, past, &provenance, path, progress)
        })?;
    notices.extend(announce(notice));
    let json = json!({
        "file": path.to_string_lossy(),
        "frames": frames,
        "width": width,
        "height": height,
        "loop": is_loop,
        "notices": notices,
        "version": env!("CARGO_PKG_VERSION"),
        "origin": origin,
    });
    let kind = if is_loop { "a loop of " } else { "" };
    Ok(Output::new(
        json,
        format!(
            "Wrote {kind}{} of {width} x {height} pixels to {}.",
            counted(frames, "frame"),
            name_of(path)
        ),
    ))
}
