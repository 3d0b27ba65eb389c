//! Comments as a user edits them.
//!
//! Some comments mean more than they say, such as the one that tells the origin of a board. So new ones are taken only if a
//! file that has them opens again as the same pattern, with the same comments.

use super::{Comments, read};
use crate::base::{is_steering, shortened};
use crate::life::{Grid, Point, Rule};

impl Comments {
    /// These in place of all of its lines. Labels among the remarks are counted from where its own are.
    pub fn rewritten(&self, name: &str, author: &str, remarks: &str) -> Result<Self, String> {
        let headed = [('N', name), ('O', author)].map(|(letter, text)| (letter, text.trim()));
        let headed = headed.into_iter().filter(|(_, text)| !text.is_empty());
        let mut new = Self::default().placed_at(self.anchor.clone());
        for (letter, text) in headed.chain(remarks.trim_end().lines().map(|line| ('C', line))) {
            if !new.keep(&format!("#{letter} {}", text.replace(is_steering, " "))) {
                return Err("the comments are past their limit of 1 MiB".into());
            }
        }
        new.check().map(|()| new)
    }

    /// Fails if a file with these comments would not open as it was saved.
    pub fn check(&self) -> Result<(), String> {
        let lines = self.with_hashes();
        let text = format!("#CXRLE Pos=0,0\n{lines}x = 1, y = 1, rule = B3/S23\no!\n");
        let file = read(text.as_bytes(), None)
            .map_err(|cause| format!("a file with these comments would not open: {cause}"))?;
        let found = file.comments.with_hashes();
        let is_same_pattern = file.rule == Some(Rule::LIFE)
            && file.grid.is_none_or(|grid| !grid.is_bounded())
            && file.corner_on(Grid::Unbounded) == Point::ORIGIN;
        let mut kept = found.lines();
        match lines.lines().find(|&line| kept.next() != Some(line)) {
            Some(line) => {
                Err(format!("'{}' would not be read as a comment", shortened(&line[2..], 60).trim()))
            }
            None if is_same_pattern => Ok(()),
            None => Err("these comments would change the pattern of a file".into()),
        }
    }
}
