//! What the search for a table needs to know of each line, and which lines may belong together.
//!
//! A line is summed up once for each layout, so that judging a stretch of lines does not split them again.

use super::marks::Mark;
use super::split::Splitter;
use crate::formats::context::add_once;
use std::ops::Range;

/// A line that is made of at most two families of marks.
#[derive(Default)]
pub struct LineSummary {
    pub line: usize,
    /// Whether a line that is neither this nor empty nor a comment comes before it.
    pub follows_prose: bool,
    /// These leave out blanks.
    pub marks: Vec<Mark>,
    pub families: Vec<Mark>,
    pub ends: Option<(Mark, Mark)>,
    /// Its marks before the first that is not blank, up to the last such, and in all.
    pub indentation: usize,
    pub width: usize,
    pub tokens: usize,
    /// How many of them are not blank.
    pub filled: usize,
    pub has_inner_blank: bool,
}

impl LineSummary {
    pub fn of(line: &str, splitter: &mut Splitter) -> Option<Self> {
        let mut summary = Self::default();
        let mut is_marks = true;
        splitter.split(line, |token| {
            summary.tokens += 1;
            if token.mark != Mark::Blank {
                summary.filled += 1;
                add_once(&mut summary.marks, token.mark);
                add_once(&mut summary.families, token.mark.family());
                match summary.ends {
                    None => summary.indentation = summary.tokens - 1,
                    Some(_) => summary.has_inner_blank |= summary.tokens > summary.width + 1,
                }
                summary.ends = Some((summary.ends.map_or(token.mark, |(first, _)| first), token.mark));
                summary.width = summary.tokens;
            }
            is_marks = token.mark != Mark::Junk && summary.families.len() <= 2;
            is_marks
        });
        is_marks.then_some(summary)
    }
}

/// The longest stretches of lines that have no prose between them, and at most `most` families in all.
pub fn stretches(summaries: &[LineSummary], most: usize) -> Vec<Range<usize>> {
    // Each family of the stretch, with the last of its lines that has it.
    let mut found = Vec::new();
    let mut families = Vec::<(Mark, usize)>::new();
    let mut start = 0;
    for (index, summary) in summaries.iter().enumerate() {
        families.retain(|(family, _)| !summary.families.contains(family));
        families.extend(summary.families.iter().map(|&family| (family, index)));
        let dropped = families.drain(..families.len().saturating_sub(most)).map(|(_, last)| last + 1).max();
        let next_start = if summary.follows_prose { index } else { start }.max(dropped.unwrap_or(0));
        if next_start > start {
            found.push(start..index);
            start = next_start;
            families.retain(|&(_, last)| last >= start);
        }
    }
    found.push(start..summaries.len());
    found
}
