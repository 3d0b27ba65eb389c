//! What a snapshot says around its cells: its head, and the population at its end.
//!
//! Version 2 has room for more than this build can use: a quadtree, a rule file, rules of other families,
//! and numbers of any length. The checksums have passed by the time that one of those is met, so it is no
//! damage, and is refused as the work of a later version.

use super::damaged;
use crate::formats::{Fault, Heading, PatternFile, RunMark};
use crate::life::{Grid, Point, Rect, Resolved, Rule};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// Twice that of a text file, so that a board from any of those has room to run on.
pub const MAX_GENERATION: u128 = 2 * 10u128.pow(38) - 1;
const TILES: &str = "tiles";

/// A `Coordinate` is a decimal string, or a number in version 1.
#[derive(Serialize, Deserialize)]
struct Head<Coordinate> {
    /// Version 1 has only tiles, and does not say so.
    form: Option<String>,
    rule: String,
    rule_file: Option<String>,
    generation: String,
    /// The left, the top, the right and the bottom, inclusive.
    bounds: Option<[Coordinate; 4]>,
    comments: Vec<String>,
    run: Option<RunMark>,
}

pub fn write(heading: &Heading<'_>) -> serde_json::Result<Vec<u8>> {
    let sides =
        heading.bounds.map(|life| [life.left.clone(), life.top.clone(), &life.right - 1, &life.bottom - 1]);
    serde_json::to_vec(&Head {
        form: Some(TILES.into()),
        rule: heading.world.rule_string(),
        rule_file: None,
        generation: heading.generation.to_string(),
        bounds: sides.map(|sides| sides.map(|side| side.to_string())),
        comments: heading.comments.whole_lines().collect(),
        run: heading.run.cloned(),
    })
}

/// The file without its cells, and their bounds.
pub fn read(body: &[u8], version: u32) -> Result<(PatternFile, Option<Rect>), Fault> {
    if version == 1 { parse::<i64>(body) } else { parse::<String>(body) }
}

fn parse<Coordinate: DeserializeOwned + ToString>(body: &[u8]) -> Result<(PatternFile, Option<Rect>), Fault> {
    let head: Head<Coordinate> = serde_json::from_slice(body)
        .map_err(|error| damaged(format!("its head is not the JSON of one, at column {}", error.column())))?;
    let quoted = |text: &str| format!("{:?}", text.chars().take(100).collect::<String>());
    if let Some(form) = head.form.filter(|form| form != TILES) {
        return Err(Fault::Later(format!("its cells in the form {}", quoted(&form))));
    } else if head.rule_file.is_some() {
        return Err(Fault::Later("a rule file".into()));
    }
    let Resolved { rule, grid, .. } =
        Rule::resolve(&head.rule).map_err(|_| Fault::Later(format!("the rule {}", quoted(&head.rule))))?;
    let grid = grid.unwrap_or(Grid::Unbounded);
    let bounds = head.bounds.map(|sides| bounds_on(grid, sides.map(|side| side.to_string()))).transpose()?;
    let generation = number(&head.generation, "generation", |&count: &u128| count <= MAX_GENERATION)?;
    let mut file = PatternFile {
        rule: Some(rule),
        grid: Some(grid),
        position: Some(Point::ORIGIN),
        generation: generation.into(),
        run: head.run,
        ..PatternFile::default()
    };
    let has_comments = head.comments.iter().all(|line| line.starts_with('#') && file.comments.keep(line));
    if has_comments { Ok((file, bounds)) } else { Err(invalid("comments")) }
}

fn bounds_on(grid: Grid, sides: [String; 4]) -> Result<Rect, Fault> {
    let is_on_plane = |&side: &i64| Grid::Unbounded.area().contains((side, side));
    let [left, top, right, bottom] = sides.map(|side| number(&side, "bounds", is_on_plane));
    let first = (left?, top?);
    let last = (right?, bottom?);
    let bounds = Rect::spanning(first, last);
    let is_valid = (bounds.left, bounds.top) == first && grid.area().encloses(bounds);
    if is_valid { Ok(bounds) } else { Err(invalid("bounds")) }
}

/// The population in the body of the last chunk.
pub fn population(body: &[u8], version: u32) -> Result<u64, Fault> {
    match version {
        1 => body.try_into().map(u64::from_le_bytes).map_err(|_| invalid("population")),
        _ => number(&String::from_utf8_lossy(body), "population", |_| true),
    }
}

/// A decimal string, if this build has room for it.
fn number<T: FromStr>(text: &str, what: &str, fits: impl Fn(&T) -> bool) -> Result<T, Fault> {
    let is_signed = "-1".parse::<T>().is_ok();
    let digits = text.strip_prefix('-').filter(|_| is_signed).unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(invalid(what));
    }
    text.parse()
        .ok()
        .filter(fits)
        .ok_or_else(|| Fault::Later(format!("{} digits in its {what}", digits.len())))
}

fn invalid(what: &str) -> Fault {
    damaged(format!("it has no valid {what}"))
}
