//! The marks that a picture uses for its cells, and the reading of one row of them.

use crate::formats::pen::{Pen, within_reach};
use crate::formats::reading::is_prose;
use crate::formats::scanner::Scanner;
use crate::formats::{Fault, ReadError};
use crate::life::Cell;

/// A word processor makes `…` of three dots.
const DOTS: &str = ".…,";
const BINARY: &str = "0";

/// The marks for a dead cell, in the order in which they are tried.
const DEAD: [&str; 9] = [BINARY, DOTS, "-", "_", "·˙", "□◻⬜▫░", "○◦⚪", "b", " "];
const LIVE: &str = "Oo*Xx#@+01■◼⬛▪█▓●•⚫★🟩🟦🟨🟥";

/// The most lines of prose above a picture that has no comments to announce it.
const MOST_TITLE_LINES: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Marks {
    dead: &'static str,
    /// Whether blanks between the marks are dead cells, and not just spacing.
    counts_blanks: bool,
    /// Whether digits say how often the next mark is repeated.
    has_counts: bool,
}

impl Marks {
    /// Those of Life 1.05.
    pub const DOTS: Self = Self { dead: DOTS, counts_blanks: false, has_counts: false };

    /// The first row of a picture among some lines, and its marks.
    pub fn find(lines: &[String], has_comments: bool) -> Option<(usize, Self)> {
        let counted = Self { has_counts: true, ..Self::DOTS };
        let has_count =
            |line: &String| line.contains(['2', '3', '4', '5', '6', '7', '8', '9']) && line.contains('O');
        let is_counted =
            has_comments && lines.iter().any(|line| has_count(line) && counted.is_live_row(line));
        let uses = |marks: &Self| {
            lines
                .iter()
                .any(|line| marks.is_live_row(line) && line.contains(|found| marks.dead.contains(found)))
        };
        let has_dead_row = |marks: &Self| lines.iter().any(|line| marks.is_row(line) && line.contains('.'));
        let plain = DEAD.into_iter().map(|dead| Self { dead, counts_blanks: dead == " ", has_counts: false });
        let mut marks = match plain.clone().find(|marks| marks.dead != " " && uses(marks)) {
            _ if is_counted => counted,
            Some(marks) => marks,
            None if has_dead_row(&Self::DOTS) => Self::DOTS,
            None => plain.clone().next_back()?,
        };
        let first = lines.iter().position(|line| !line.trim().is_empty() && marks.is_row(line))?;
        let rows: Vec<&str> =
            lines[first..].iter().map(|line| line.trim()).take_while(|line| marks.is_row(line)).collect();
        let is_spaced = |row: &&str| row.split_whitespace().all(|mark| mark.chars().count() == 1);
        marks.counts_blanks |= !has_comments && marks.dead != BINARY && !rows.iter().all(is_spaced);

        let titles = lines[..first]
            .iter()
            .filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with(['!', '#']))
            .count();
        let live_rows = || rows.iter().filter(|row| marks.is_live_row(row));
        let is_plausible = match titles {
            0 if has_comments => true,
            0 if !rows.iter().any(|row| row.contains(['0', '1'])) => live_rows().count() > 0,
            _ => {
                let is_wide = live_rows().any(|row| row.chars().count() > 1);
                is_wide && (has_comments || (live_rows().count() > 1 && titles <= MOST_TITLE_LINES))
            }
        };
        is_plausible.then(|| (first - marks.damaged_rows(&lines[..first]), marks))
    }

    /// How many of the last of some lines are too like rows to be titles.
    fn damaged_rows(self, lines: &[String]) -> usize {
        let is_damaged_row = |line: &&String| {
            !line.trim_start().starts_with(['!', '#'])
                && !is_prose(line, |found| self.knows(found) && !found.is_numeric())
        };
        lines.iter().rev().take_while(is_damaged_row).count()
    }

    pub fn has_blank_dead(self) -> bool {
        self.dead == " "
    }

    pub fn knows(self, found: char) -> bool {
        self.dead.contains(found)
            || self.is_live(found)
            || self.is_spacing(found)
            || (self.has_counts && found.is_ascii_digit())
    }

    fn is_live(self, found: char) -> bool {
        match self.dead {
            BINARY => found == '1',
            _ => LIVE.contains(found) && !(self.has_counts && found.is_ascii_digit()),
        }
    }

    fn is_spacing(self, found: char) -> bool {
        found == ' ' || (self.dead == BINARY && matches!(found, ',' | ';'))
    }

    fn is_row(self, line: &str) -> bool {
        // Without a mark for the dead of their own kind, digits and dots are more likely numbers.
        let is_numbers =
            self.dead != BINARY && !self.has_counts && line.contains('1') && line.contains(['0', ',']);
        !is_numbers && line.chars().all(|found| self.knows(found))
    }

    pub fn is_live_row(self, line: &str) -> bool {
        self.is_row(line) && line.contains(|found| self.is_live(found))
    }

    /// Whether the `line` that the scanner is at is a row.
    pub fn check(self, scanner: &Scanner<'_>, line: &str) -> Result<(), ReadError> {
        let stray = line.char_indices().find(|&(_, found)| !self.knows(found));
        stray.map_or(Ok(()), |(at, found)| Err(scanner.fail(&line[..at], stray_mark(found))))
    }

    /// Reads a row whose first cell is `(left, y)`, however long it is.
    pub fn read_row(
        self,
        scanner: &mut Scanner<'_>,
        pen: &mut Pen,
        (left, y): Cell,
    ) -> Result<(), ReadError> {
        let (mut x, mut count) = (left, None);
        while let Some((found, place)) = scanner.next_in_line()? {
            let is_indentation = x == left && !self.has_blank_dead();
            let (length, state) = match found {
                '.' if self.dead == DOTS => (1, 0),
                ' ' if self.counts_blanks && !is_indentation => (1, 0),
                _ if self.is_spacing(found) => continue,
                '0'..='9' if self.has_counts => {
                    let longer = count
                        .map_or(0, |(count, _): (i64, _)| count.saturating_mul(10))
                        .saturating_add(found as i64 - '0' as i64);
                    count = Some((within_reach(longer).map_err(|fault| fault.at(place))?, place));
                    continue;
                }
                _ if self.dead.contains(found) => (if found == '…' { 3 } else { 1 }, 0),
                _ if self.is_live(found) => (1, 1),
                _ => return Err(stray_mark(found).at(place)),
            };
            let length = length * count.take().map_or(1, |(count, _)| count);
            pen.draw((x, y), length, state).map_err(|fault| fault.at(place))?;
            x += length;
        }
        count.map_or(Ok(()), |(_, place)| Err(Fault::DanglingCount.at(place)))
    }
}

fn stray_mark(found: char) -> Fault {
    Fault::Unexpected { found, wanted: "a row of cells has marks such as . for dead and O or * for alive" }
}
