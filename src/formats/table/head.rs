//! The lines above a table that belong to it and are no cells: its size, its frame and its labels.
//!
//! Numbers count as a size only if they agree with the rows below, since they could as well be a row of
//! 0 and 1.

use super::marks::{Mark, Marks};
use super::split::{Cut, Layout};
use super::summary::LineSummary;
use super::text::Text;

impl Text<'_> {
    /// How many of the first rows are really the size of the others.
    pub fn size_rows(self, rows: &[LineSummary]) -> usize {
        let is_size = |&count: &usize| {
            let Some((head, body @ [first, ..])) = rows.split_at_checked(count) else { return false };
            let numbers: Option<Vec<Vec<i64>>> =
                head.iter().map(|row| numbers_in(&self.lines[row.line])).collect();
            let is_binary =
                |row: &LineSummary| row.marks.iter().all(|mark| matches!(mark, Mark::Sign('0' | '1')));
            let is_row = head.iter().all(|row| row.filled == first.filled && is_binary(row));
            let height = body.len() as i64;
            let is_width = |number: i64| [first.width, first.filled].contains(&(number as usize));
            let is_height = |number: i64| number == height || (!self.is_whole && number > height);
            match numbers.unwrap_or_default().concat()[..] {
                _ if is_row => false,
                [1, 1] => false,
                [side] => side > 1 && is_height(side) && (self.is_whole || is_width(side)),
                [first, second] => {
                    (is_height(first) && is_width(second)) || (is_height(second) && is_width(first))
                }
                _ => false,
            }
        };
        [2, 1].into_iter().find(is_size).unwrap_or(0)
    }

    /// The first of the lines that belong to a table above its first row, and the numbers of its size.
    pub fn head(self, first_row: usize, layout: Layout) -> (usize, Vec<i64>) {
        let mut start = first_row;
        let mut size = Vec::new();
        for (line, text) in self.lines[..first_row].iter().enumerate().rev() {
            match numbers_in(text).filter(|numbers| numbers.len() + size.len() <= 2) {
                Some(numbers) => drop(size.splice(..0, numbers)),
                None if text.trim().is_empty() => continue,
                None if layout.is_frame(text) || is_column_labels(text, layout) => {}
                None => break,
            }
            start = line;
        }
        (start, size)
    }
}

/// The numbers of a line that has nothing else, such as `10 10` or `8x6`.
pub fn numbers_in(line: &str) -> Option<Vec<i64>> {
    let words = line.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|word| !word.is_empty());
    let number = |word: &str| {
        let word = word.trim_matches('"');
        word.parse().ok().filter(|_| word.starts_with(|first| matches!(first, '1'..='9')))
    };
    words.map(number).collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty())
}

/// Whether a line numbers or letters three columns or more. It starts with an empty field if the rows
/// have labels too.
pub fn is_column_labels(line: &str, layout: Layout) -> bool {
    let Cut::Fields(separator) = layout.cut else { return false };
    let mut fields = line.split(char::from(separator)).map(|field| field.trim().trim_matches('"'));
    if layout.has_labels && fields.next() != Some("") {
        return false;
    }
    let number = |label: &str| match label.as_bytes() {
        [letter @ b'A'..=b'Z'] => Some(usize::from(letter - b'A') + 1),
        _ => label.trim_start_matches(char::is_alphabetic).parse().ok(),
    };
    let first: Vec<Option<usize>> = fields.take(3).map(number).collect();
    first == [0, 1, 2].map(Some) || first == [1, 2, 3].map(Some)
}

/// Whether the first row under a title only underlines it, with a mark for life that the others do not use.
pub fn is_underline(rows: &[LineSummary], marks: Marks) -> bool {
    let [top, rest @ ..] = rows else { return false };
    let [stroke] = top.marks[..] else { return false };
    let used = || rest.iter().flat_map(|row| &row.marks);
    let is_live = |mark: Mark| marks.is_live(mark) == Some(true);
    is_live(stroke) && used().all(|&mark| mark != stroke) && used().any(|&mark| is_live(mark))
}
