//! What the search for a table needs to know of each line, and which lines may belong together.

use super::marks::Mark;
use super::split::Splitter;
use crate::formats::reading::add_once;
use std::ops::Range;

/// A line that is made of at most two families of marks.
#[derive(Default)]
pub struct Outline {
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
    pub pieces: usize,
    /// How many of them are not blank.
    pub filled: usize,
    pub has_inner_blank: bool,
}

impl Outline {
    pub fn of(line: &str, splitter: &mut Splitter) -> Option<Self> {
        let (mut outline, mut is_marks) = (Self::default(), true);
        splitter.split(line, |piece| {
            outline.pieces += 1;
            if piece.mark != Mark::Blank {
                outline.filled += 1;
                add_once(&mut outline.marks, piece.mark);
                add_once(&mut outline.families, piece.mark.family());
                match outline.ends {
                    None => outline.indentation = outline.pieces - 1,
                    Some(_) => outline.has_inner_blank |= outline.pieces > outline.width + 1,
                }
                outline.ends = Some((outline.ends.map_or(piece.mark, |(first, _)| first), piece.mark));
                outline.width = outline.pieces;
            }
            is_marks = piece.mark != Mark::Junk && outline.families.len() <= 2;
            is_marks
        });
        is_marks.then_some(outline)
    }
}

/// The longest stretches of lines that have no prose between them, and at most `most` families in all.
pub fn stretches(outlines: &[Outline], most: usize) -> Vec<Range<usize>> {
    // Each family of the stretch, with the last of its lines that has it.
    let (mut found, mut families, mut start) = (Vec::new(), Vec::<(Mark, usize)>::new(), 0);
    for (index, outline) in outlines.iter().enumerate() {
        families.retain(|(family, _)| !outline.families.contains(family));
        families.extend(outline.families.iter().map(|&family| (family, index)));
        let dropped = families.drain(..families.len().saturating_sub(most)).map(|(_, last)| last + 1).max();
        let next_start = if outline.follows_prose { index } else { start }.max(dropped.unwrap_or(0));
        if next_start > start {
            found.push(start..index);
            start = next_start;
            families.retain(|&(_, last)| last >= start);
        }
    }
    found.push(start..outlines.len());
    found
}
