//! How the states of a rule file are shown: `@NAMES`, `@COLORS`, and the rule's own words.
//!
//! As in Golly, a line for a state that the rule lacks is passed over, and so is any text after a colour.

use super::icons::{self, Icon};
use super::sections::{FileFault, Line, Sections};
use crate::base::{is_steering, shortened};

const LONGEST_NAME: usize = 60;
const LONGEST_ABOUT: usize = 240;

pub struct Looks {
    pub about: String,
    pub names: Vec<Option<String>>,
    pub colours: Vec<Option<[u8; 3]>>,
    /// From state 1 on.
    pub icons: Vec<Icon>,
}

fn plain(text: &str, longest: usize) -> String {
    shortened(&text.replace(is_steering, " "), longest)
}

impl Looks {
    pub fn parse(own: &Sections<'_>, states: u16) -> Result<Self, FileFault> {
        let mut names = vec![None; states.into()];
        for (state, name) in
            own.body("@NAMES").iter().filter_map(|line| line.text.split_once(char::is_whitespace))
        {
            if let Some(slot) = state.parse().ok().and_then(|state: usize| names.get_mut(state)) {
                *slot = Some(plain(name.trim(), LONGEST_NAME));
            }
        }
        let icons = icons::parse(own.body("@ICONS"), states)?;
        let paragraph = own.body("@RULE").chunk_by(|first, second| first.number + 1 == second.number).next();
        let about: Vec<&str> = paragraph
            .unwrap_or_default()
            .iter()
            .take(8)
            .map(|line| line.text.trim_start_matches(['#', ' ']))
            .collect();
        Ok(Self {
            about: plain(about.join(" ").trim(), LONGEST_ABOUT),
            names,
            colours: colours(own.body("@COLORS"), states),
            icons,
        })
    }
}

fn colours(lines: &[Line<'_>], states: u16) -> Vec<Option<[u8; 3]>> {
    let mut colours = vec![None; states.into()];
    for line in lines {
        let words = line.text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        match words.map_while(|word| word.parse().ok()).take(6).collect::<Vec<u8>>()[..] {
            ref ends @ [_, _, _, _, _, _] => {
                for (step, colour) in colours[1..].iter_mut().enumerate() {
                    let share = step as f32 / f32::from(states - 2).max(1.0);
                    let between = |part: usize| {
                        f32::from(ends[part]) * (1.0 - share) + f32::from(ends[part + 3]) * share
                    };
                    *colour = Some([0, 1, 2].map(|part| between(part).round() as u8));
                }
            }
            [state, red, green, blue, ..] if u16::from(state) < states => {
                colours[usize::from(state)] = Some([red, green, blue])
            }
            _ => {}
        }
    }
    colours
}
