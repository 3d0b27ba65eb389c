//! The lines in which a table is looked for, and what stands above each of them.
//!
//! Comments with `!` announce a table, as in a `.cells` file. Prose above one counts against it.

use crate::formats::prose::is_comment;

/// The text in which a table is looked for.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub lines: &'a [String],
    /// Whether it comes after comments with `!`, and whether it is all of the rest.
    pub has_bangs: bool,
    pub is_whole: bool,
}

impl Text<'_> {
    /// For each line, how many lines of prose there are above it.
    pub fn title_counts(self) -> Vec<usize> {
        let is_title = |line: &str| !line.trim().is_empty() && !is_comment(line) && !is_dblife_command(line);
        let count = |above: &mut usize, line: &String| {
            Some(std::mem::replace(above, *above + usize::from(is_title(line))))
        };
        self.lines.iter().scan(0, count).collect()
    }

    pub fn is_announced(self, line: usize) -> bool {
        let above =
            self.lines[..line].iter().rfind(|line| !line.trim().is_empty() && !is_dblife_command(line));
        above.map_or(self.has_bangs, |line| line.trim_start().starts_with('!'))
    }
}

/// Whether a line is one of dblife's commands that move its cursor, such as `6k4h@!`.
pub fn is_dblife_command(line: &str) -> bool {
    let moves = line.trim().trim_end_matches('!').trim_end_matches('@');
    let is_marked =
        moves.len() < line.trim().len() || moves.starts_with(|first: char| first.is_ascii_digit());
    is_marked
        && moves.ends_with(['h', 'j', 'k', 'l'])
        && moves.chars().all(|found| found.is_ascii_digit() || "hjkl ".contains(found))
}
