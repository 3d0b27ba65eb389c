//! What a snapshot says around its cells: its head, and the population at its end.
//!
//! Version 2 has room for more than this build can use: rules of other families,
//! and numbers of over 1,000 digits. The checksums have passed by the time that one of those is met, so it is no
//! damage, and is refused as the work of a later version.

use super::damaged;
use crate::base::greatest_number;
use crate::formats::{Fault, Heading, PatternFile, RuleFolders, RunMark};
use crate::life::rule::{Home, RuleFile, Section};
use crate::life::{Grid, Point, Region, Resolved, Rule};
use dashu_int::{IBig, UBig};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::str::FromStr;

const TILES: &str = "tiles";
const QUADTREE: &str = "quadtree";

/// A longer number is not even parsed. It has room for the population of the whole plane.
const MOST_DIGITS: usize = 2100;

/// What the head says of the cells.
pub struct Contents {
    pub is_tree: bool,
    pub bounds: Option<Region>,
}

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
        form: Some(if heading.tree.is_some() { QUADTREE } else { TILES }.into()),
        rule: heading.world.rule_string(),
        rule_file: heading.world.rule.file().map(|file| file.text.clone()),
        generation: heading.generation.to_string(),
        bounds: sides.map(|sides| sides.map(|side| side.to_string())),
        comments: heading.comments.whole_lines().collect(),
        run: heading.run.cloned(),
    })
}

/// The file without its cells.
pub fn read(body: &[u8], version: u32) -> Result<(PatternFile, Contents), Fault> {
    if version == 1 { parse::<i64>(body) } else { parse::<String>(body) }
}

fn parse<Coordinate: DeserializeOwned + ToString>(body: &[u8]) -> Result<(PatternFile, Contents), Fault> {
    let head: Head<Coordinate> = serde_json::from_slice(body)
        .map_err(|error| damaged(format!("its head is not the JSON of one, at column {}", error.column())))?;
    let quoted = |text: &str| format!("{:?}", text.chars().take(100).collect::<String>());
    let is_tree = head.form.as_deref() == Some(QUADTREE);
    if let Some(form) = head.form.filter(|form| form != TILES && !is_tree) {
        return Err(Fault::Later(format!("its cells in the form {}", quoted(&form))));
    }
    let name = head.rule.split(':').next().unwrap_or_default();
    let own = head.rule_file.as_deref().map(|text| rule_of(name, text)).transpose()?;
    let Resolved { rule, grid, .. } = Rule::resolve_with(&head.rule, &own)
        .map_err(|_| Fault::Later(format!("the rule {}", quoted(&head.rule))))?;
    let grid = grid.unwrap_or(Grid::Unbounded);
    let bounds =
        head.bounds.map(|sides| bounds_on(grid, is_tree, sides.map(|side| side.to_string()))).transpose()?;
    let generation = number(&head.generation, "generation", |count: &UBig| count <= greatest_number())?;
    let mut file = PatternFile {
        rule: Some(rule),
        grid: Some(grid),
        position: Some(Point::ORIGIN),
        generation,
        run: head.run,
        ..PatternFile::default()
    };
    let has_comments = head.comments.iter().all(|line| line.starts_with('#') && file.comments.keep(line));
    if has_comments { Ok((file, Contents { is_tree, bounds })) } else { Err(invalid("comments")) }
}

/// The rule of a snapshot's own text. If the same is found by its name, it is that one, and need not be saved with the cells.
fn rule_of(name: &str, text: &str) -> Result<Rule, Fault> {
    match Rule::resolve_with(name, &RuleFolders::default()) {
        Ok(found) if found.rule.file().is_some_and(|file| file.text == text) => Ok(found.rule),
        _ if !RuleFile::is_name(name) => Err(invalid("rule")),
        _ => RuleFile::parse(name, text, Section::Prose, Home::Inside)
            .map(Rule::from)
            .map_err(|fault| Fault::Later(format!("a rule file ({fault})"))),
    }
}

fn bounds_on(grid: Grid, is_tree: bool, sides: [String; 4]) -> Result<Region, Fault> {
    let plane = if is_tree { Grid::Unbounded.region() } else { Grid::Unbounded.area().into() };
    let is_on_plane = |side: &IBig| (&plane.left..&plane.right).contains(&side);
    let [left, top, right, bottom] = sides.map(|side| number(&side, "bounds", is_on_plane));
    let first = Point { x: left?, y: top? };
    let bounds = Region::spanning(&first, &Point { x: right?, y: bottom? });
    let is_valid = bounds.corner() == first && grid.region().encloses(&bounds);
    if is_valid { Ok(bounds) } else { Err(invalid("bounds")) }
}

/// The population in the body of the last chunk.
pub fn population(body: &[u8], version: u32) -> Result<UBig, Fault> {
    match version {
        1 => body.try_into().map(|bytes| u64::from_le_bytes(bytes).into()).map_err(|_| invalid("population")),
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
    (digits.len() <= MOST_DIGITS)
        .then(|| text.parse().ok())
        .flatten()
        .filter(fits)
        .ok_or_else(|| Fault::Later(format!("{} digits in its {what}", digits.len())))
}

fn invalid(what: &str) -> Fault {
    damaged(format!("it has no valid {what}"))
}
