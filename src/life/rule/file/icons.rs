//! The `@ICONS` of a rule file: pictures in XPM, or a shape by its name.
//!
//! A file may have them in three sizes. The largest is taken, and all are kept in one size.

use super::sections::{FileFault, Line};
use rustc_hash::FxHashMap;

pub const ICON_SIDE: usize = 31;

#[derive(Clone)]
pub struct Icon {
    /// Row by row. Black shows the empty board.
    pub pixels: Vec<[u8; 3]>,
    /// Whether all icons of the rule are grey. White then stands for the state's own colour.
    pub is_grey: bool,
}

/// The icon of the points that are inside, which each run from -1 to 1.
fn shape(is_inside: impl Fn(f32, f32) -> bool) -> Icon {
    let pixel = |index: usize| {
        let at = |pixel: usize, sample: usize| (4 * pixel + sample) as f32 / (2 * ICON_SIDE) as f32 - 0.992;
        let samples = (0..16)
            .filter(|sample| is_inside(at(index % ICON_SIDE, sample % 4), at(index / ICON_SIDE, sample / 4)));
        [(samples.count() * 255 / 16) as u8; 3]
    };
    Icon { pixels: (0..ICON_SIDE * ICON_SIDE).map(pixel).collect(), is_grey: true }
}

/// The icons from state 1 on.
pub fn parse(lines: &[Line<'_>], states: u16) -> Result<Vec<Icon>, FileFault> {
    let mut best = (0, Vec::new());
    for part in lines.chunk_by(|_, next| !next.text.starts_with(char::is_alphabetic)) {
        let found = match part[0].text {
            "circles" => (1, vec![shape(|x, y| x * x + y * y < 0.85)]),
            "diamonds" => (1, vec![shape(|x, y| x.abs() + y.abs() < 1.0)]),
            "hexagons" => (1, vec![shape(|x, y| x.abs().max(y.abs()).max((x - y).abs()) < 0.95)]),
            "triangles" => {
                (1, vec![shape(|x, y| y > x), shape(|x, y| y < x), shape(|x, y| (x - y).abs() > 0.05)])
            }
            "XPM" => xpm(part, states)?,
            _ => continue,
        };
        best = if found.0 > best.0 { found } else { best };
    }
    Ok(best.1)
}

/// The side of its icons, or 0 for one that is not known, and the icons.
fn xpm(lines: &[Line<'_>], states: u16) -> Result<(usize, Vec<Icon>), FileFault> {
    let mut strings =
        lines.iter().filter_map(|line| Some((line, line.text.strip_prefix('"')?.split('"').next()?)));
    let mut next =
        || strings.next().ok_or_else(|| lines[0].fail("these icons have fewer rows than their head says"));
    let (line, head) = next()?;
    let numbers: Vec<usize> = head.split_whitespace().map_while(|word| word.parse().ok()).collect();
    let [side, height, colours, length @ (1 | 2), ..] = numbers[..] else {
        return Err(line
            .fail("icons start with their width, their height, their colours, and 1 or 2 letters a pixel"));
    };
    if ![7, 15, ICON_SIDE].contains(&side) {
        return Ok((0, Vec::new()));
    }
    let mut palette = FxHashMap::default();
    for _ in 0..colours {
        let (line, text) = next()?;
        let digits = text
            .rsplit_once('#')
            .map(|(_, digits)| digits.trim())
            .filter(|digits| [6, 12].contains(&digits.len()));
        let part = |digits: &str, part: usize| {
            u8::from_str_radix(digits.get(part * digits.len() / 3..)?.get(..2)?, 16).ok()
        };
        let colour = digits.and_then(|digits| Some([part(digits, 0)?, part(digits, 1)?, part(digits, 2)?]));
        let colour = colour.or(text.to_ascii_lowercase().ends_with("none").then_some([0; 3]));
        let (key, colour) = text
            .as_bytes()
            .get(..length)
            .zip(colour)
            .ok_or_else(|| line.fail("a colour is written like \"A c #FF8000\""))?;
        palette.insert(key, colour);
    }
    let is_grey = palette.values().all(|&[red, green, blue]| red == green && green == blue);
    let mut icons = Vec::new();
    for _ in 0..(height / side).min(usize::from(states) - 1) {
        let mut small = Vec::new();
        for _ in 0..side {
            let (line, text) = next()?;
            let row: Option<Vec<[u8; 3]>> =
                text.as_bytes().chunks(length).map(|key| palette.get(key).copied()).collect();
            small.push(
                row.filter(|row| row.len() == side)
                    .ok_or_else(|| line.fail(format!("a row is {side} of the listed colours")))?,
            );
        }
        let scaled = |at: usize| (2 * at + 1) * side / (2 * ICON_SIDE);
        let pixels = (0..ICON_SIDE * ICON_SIDE)
            .map(|index| small[scaled(index / ICON_SIDE)][scaled(index % ICON_SIDE)]);
        icons.push(Icon { pixels: pixels.collect(), is_grey });
    }
    Ok((side, icons))
}
