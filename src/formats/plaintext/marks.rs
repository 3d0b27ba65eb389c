//! The marks that a picture uses for its cells, and the reading of one row of them.

use crate::formats::pen::{Pen, within_reach};
use crate::formats::prose::is_prose;
use crate::formats::scanner::{LINE_BYTES, Scanner};
use crate::formats::{Fault, ReadError};
use crate::life::Cell;
use std::collections::BTreeSet;

/// A word processor makes `…` of three dots.
const DOTS: &str = ".…,";
const BINARY: &str = "0";

/// The marks for a dead cell, in the order in which they are tried.
const DEAD: [&str; 8] = [BINARY, DOTS, "-", "_", "·˙", "□◻⬜▫░", "○◦⚪", "b"];
const LIVE: &str = "Oo*XxA@+■◼⬛▪█▓●•⚫★🟩🟦🟨🟥";

/// The most lines of prose above a picture that has no comments to announce it.
const MOST_TITLE_LINES: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Marks {
    dead: &'static str,
    /// Whether blanks between the marks are dead cells, and not just spacing.
    counts_blanks: bool,
    /// Whether digits say how often the next mark is repeated.
    has_counts: bool,
    /// A mark for life that usually means something else: `#`, `0` or `1`.
    odd_mark: Option<char>,
    pub is_ambiguous: bool,
}

impl Marks {
    /// Those of Life 1.05.
    pub const DOTS: Self =
        Self { dead: DOTS, counts_blanks: false, has_counts: false, odd_mark: None, is_ambiguous: false };

    /// The first row of a picture among some lines, and its marks. `has_comments` tells whether the
    /// lines come after comments with `!`.
    pub fn find(lines: &[String], has_comments: bool) -> Option<(usize, Self)> {
        let is_comment = |line: &String| line.trim_start().starts_with('!');
        let mut marks = Self::used_in(lines, has_comments || lines.iter().any(is_comment));
        let first = lines.iter().position(|line| !line.trim().is_empty() && marks.is_row(line))?;
        let above = || lines[..first].iter().filter(|line| !line.trim().is_empty());
        let has_comments = above().next_back().map_or(has_comments, is_comment);
        let rows: Vec<&str> =
            lines[first..].iter().map(|line| line.trim()).take_while(|line| marks.is_row(line)).collect();
        let is_spaced = |row: &&str| row.split_whitespace().all(|mark| mark.chars().count() == 1);
        marks.counts_blanks |= !has_comments && marks.dead != BINARY && !rows.iter().all(is_spaced);
        let live_marks: BTreeSet<char> =
            rows.iter().flat_map(|row| row.chars()).filter(|&found| marks.is_live(found)).collect();
        marks.is_ambiguous = marks.has_blank_dead() && live_marks.len() > 1;

        let titles = above().filter(|line| !line.trim_start().starts_with(['!', '#'])).count();
        let live_rows = || rows.iter().filter(|row| marks.is_live_row(row));
        let is_wide = live_rows().any(|row| row.chars().count() > 1);
        let is_plausible = match titles {
            0 if has_comments || rows.iter().map(|row| row.len()).sum::<usize>() >= LINE_BYTES / 2 => true,
            0 if marks.odd_mark.is_none() && marks.dead != BINARY => live_rows().count() > 0,
            _ => {
                is_wide
                    && live_marks.len() == 1
                    && (has_comments || (live_rows().count() > 1 && titles <= MOST_TITLE_LINES))
            }
        };
        is_plausible.then(|| (first - marks.damaged_rows(&lines[..first]), marks))
    }

    /// The first choice of marks that some row uses both of.
    fn used_in(lines: &[String], may_count: bool) -> Self {
        let any_row = |marks: &Self, test: &dyn Fn(&str) -> bool| {
            lines.iter().any(|line| test(line) && marks.is_row(line))
        };
        let counted = Self { has_counts: true, ..Self::DOTS };
        let has_count =
            |line: &str| line.contains(['2', '3', '4', '5', '6', '7', '8', '9']) && line.contains('O');
        if may_count && any_row(&counted, &has_count) {
            return counted;
        }
        let with =
            |dead: &'static str, odd_mark| Self { dead, counts_blanks: dead == " ", odd_mark, ..Self::DOTS };
        let uses_both = |marks: &Self| {
            // A comma beside a digit is more likely to separate.
            let is_dead =
                |found: char| marks.dead.contains(found) && (found != ',' || marks.odd_mark.is_none());
            any_row(marks, &|line| line.contains(is_dead) && line.contains(|found| marks.is_live(found)))
        };
        let usual = DEAD.into_iter().map(|dead| with(dead, None));
        let odd = ['#', '0', '1']
            .map(|mark| with(DOTS, Some(mark)))
            .into_iter()
            .chain(["-", "_"].map(|dead| with(dead, Some('#'))));
        let is_number =
            |line: &&String| line.chars().all(|found| found.is_ascii_digit() || " .".contains(found));
        let has_no_other_numbers =
            |marks: &Self| lines.iter().filter(is_number).all(|line| marks.is_row(line));
        let odd = odd.filter(|marks| marks.odd_mark == Some('#') || has_no_other_numbers(marks));
        let solid = [with(" ", None), with(BINARY, None), with(" ", Some('#'))];
        let is_solid = |marks: &Self| match marks.odd_mark {
            Some(_) => lines.iter().all(|line| marks.is_row(line)),
            None => any_row(marks, &|line| line.contains(|found| !marks.is_spacing(found))),
        };
        let has_dead_row = any_row(&Self::DOTS, &|line| line.contains('.'));
        (usual.chain(odd).find(uses_both))
            .or(solid.into_iter().filter(|_| !has_dead_row).find(is_solid))
            .unwrap_or(Self::DOTS)
    }

    /// Whether a line that is no row is nevertheless made like one.
    pub fn is_mostly_row(self, line: &str) -> bool {
        self.odd_mark == Some('#')
            && line.trim_start().starts_with('#')
            && !is_prose(line, |found| self.knows(found))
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
            _ => self.odd_mark.map_or(LIVE.contains(found), |mark| found == mark),
        }
    }

    fn is_spacing(self, found: char) -> bool {
        found == ' ' || (self.dead == BINARY && matches!(found, ',' | ';' | '[' | ']'))
    }

    fn is_row(self, line: &str) -> bool {
        line.chars().all(|found| self.knows(found))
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
