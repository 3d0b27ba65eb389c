//! Finds a table among the first lines of a text, and settles how to read it.
//!
//! Each way of cutting lines into marks is tried. A stretch of lines that use at most two families of
//! marks between them may be a table. Of the stretches that are unlikely to be anything else, the
//! longest gives the layout and the marks.

use super::candidate::Candidate;
use super::head::{is_column_labels, is_underline, numbers_in};
use super::marks::{Mark, Marks};
use super::rows::Rows;
use super::split::{BARS, Cut, Layout, Splitter, starts_with_bar};
use super::summary::{LineSummary, stretches};
use super::text::{Text, is_dblife_command};
use crate::formats::directives::has_comment_letter;
use crate::formats::prose::is_comment;

/// The most lines of prose above a table that has no comments to announce it.
const MOST_TITLE_LINES: usize = 12;

/// Those of `Cut`, with the one that wins a tie first.
const CUTS: [Cut; 7] = [
    Cut::Fields(b','),
    Cut::Fields(b';'),
    Cut::Fields(b'\t'),
    Cut::Fields(b'|'),
    Cut::Words,
    Cut::Counted,
    Cut::Characters,
];

pub struct Table {
    pub(super) layout: Layout,
    pub(super) marks: Marks,
    /// The lines before the first row that belong to it: its size, its frame, and the labels of its columns.
    pub(super) head_lines: usize,
    /// The one or two numbers above it, if there are any.
    pub(super) size: Vec<i64>,
    /// Whether comments with `!` come before it, as in a `.cells` file.
    pub(super) is_announced: bool,
    /// Whether it is of a kind that never leaves a row empty.
    pub(super) writes_dead_rows: bool,
}

impl Table {
    /// Whether a line that starts with `#` may be one of its rows.
    pub fn has_hash_mark(&self) -> bool {
        self.marks.is_live(Mark::Sign('#')).is_some()
    }
}

/// The first line of a table, and the table or why it is refused. `has_bangs` tells whether the lines
/// come after comments with `!`, and `is_whole` whether the text ends with them.
pub fn find(lines: &[String], has_bangs: bool, is_whole: bool) -> Option<(usize, Result<Table, String>)> {
    // Unless the text ends there, the last line may break off anywhere.
    let lines = &lines[..lines.len() - usize::from(!is_whole && lines.len() > 1)];
    let text = Text { lines, has_bangs, is_whole };
    let titles = text.title_counts();
    let mut best: Option<Candidate> = None;
    for layout in text.layouts() {
        let summaries = text.summaries(layout);
        for stretch in [2, 1].into_iter().flat_map(|most| stretches(&summaries, most)) {
            let candidate = Candidate::of(text, layout, &summaries[stretch], &titles);
            if candidate.as_ref().map(|found| found.weight) > best.as_ref().map(|best| best.weight) {
                best = candidate;
            }
        }
    }
    let best = best?;
    Some(match best.marks {
        _ if titles[best.first_line] > MOST_TITLE_LINES && !text.is_announced(best.first_line) => {
            let why = format!("the prose above these cells is past the limit of {MOST_TITLE_LINES} lines");
            (best.first_line, Err(why))
        }
        Err(ambiguity) => (best.first_line, Err(ambiguity.to_string())),
        Ok(marks) => text.table(&best, marks),
    })
}

impl Text<'_> {
    /// Those that are worth trying.
    fn layouts(self) -> Vec<Layout> {
        let has = |test: &dyn Fn(&str) -> bool| self.lines.iter().any(|line| test(line));
        let is_possible = |cut: &Cut| match *cut {
            Cut::Fields(b'|') => has(&|line| line.contains(BARS)),
            Cut::Fields(separator) => has(&|line| line.contains(char::from(separator))),
            Cut::Counted => self.has_bangs || has(&|line| line.trim_start().starts_with('!')),
            Cut::Words | Cut::Characters => true,
        };
        let plain: Vec<Layout> = CUTS.into_iter().filter(is_possible).map(Layout::of).collect();
        let framed = plain.iter().map(|&layout| Layout { is_framed: true, ..layout });
        let labelled = plain.iter().map(|&layout| Layout { has_labels: true, ..layout });
        let has_bars = has(&starts_with_bar);
        let labelled = labelled.filter(|&layout| has(&|line| is_column_labels(line, layout)));
        labelled.chain(framed.filter(|_| has_bars)).chain(plain.iter().copied()).collect()
    }

    fn summaries(self, layout: Layout) -> Vec<LineSummary> {
        let mut splitter = Splitter::new(layout);
        let mut summaries = Vec::new();
        let mut follows_prose = false;
        for (line, text) in self.lines.iter().enumerate() {
            let is_remark = text.trim_start().starts_with('!') || has_comment_letter(text);
            if is_remark || layout.is_empty(text) || layout.is_frame(text) {
                continue;
            }
            match LineSummary::of(text, &mut splitter).filter(|_| !is_column_labels(text, layout)) {
                Some(summary) => summaries.push(LineSummary {
                    line,
                    follows_prose: std::mem::take(&mut follows_prose),
                    ..summary
                }),
                None => follows_prose |= !is_comment(text),
            }
        }
        summaries
    }

    /// The table starts at the first line that could be one of its rows, so that none is lost.
    fn table(self, best: &Candidate, marks: Marks) -> (usize, Result<Table, String>) {
        let layout = best.layout;
        let mut rows = Rows::new(best.layout, marks);
        let summaries = self.summaries(layout);
        let own = self.own_rows(&summaries, &mut rows);
        let (start, size) = self.head(own[0].line, layout);
        if !layout.has_fields() && self.starts_with_odd_number(own) {
            let why = "this line is neither as long as the rows below it, nor their size";
            return (own[0].line, Err(why.into()));
        }
        let has_head = start < own[0].line;
        // To start at a damaged row is to be refused there.
        let damaged = if has_head { 0 } else { self.damaged_lines_above(own, &mut rows) };
        let is_sheet = matches!(layout.cut, Cut::Fields(_)) && best.is_rectangle;
        let is_titled =
            !has_head && damaged == 0 && own[0].follows_prose && !self.lines[start - 1].trim().is_empty();
        let first_row = match is_titled {
            true if is_underline(own, marks) => &own[1],
            // In a spreadsheet, the empty rows under a title only set it off.
            true if is_sheet => own.iter().find(|row| row.filled > 0).unwrap_or(&own[0]),
            _ => &own[0],
        };
        let table = Table {
            layout,
            marks,
            head_lines: first_row.line - start,
            size,
            is_announced: self.is_announced(start),
            writes_dead_rows: marks.dead.is_value() || is_sheet || layout.is_framed,
        };
        (start - damaged, Ok(table))
    }

    /// The first run of lines that are rows, without a size above them. There is at least one.
    fn own_rows<'a>(self, summaries: &'a [LineSummary], rows: &mut Rows) -> &'a [LineSummary] {
        let first = summaries.iter().position(|row| rows.is_row(&self.lines[row.line])).unwrap_or(0);
        let summaries = &summaries[first..];
        // A size may look like a row, or not.
        let after_size = |size_rows: usize| {
            let is_own = |&(index, row): &(usize, &LineSummary)| {
                (index == 0 || !row.follows_prose)
                    && (index < size_rows.max(1) || rows.is_row(&self.lines[row.line]))
            };
            let own = &summaries[..summaries.iter().enumerate().take_while(is_own).count()];
            (size_rows == 0 || self.size_rows(own) == size_rows).then(|| &own[size_rows..])
        };
        [2, 1, 0].into_iter().find_map(after_size).unwrap_or(summaries)
    }

    /// Whether the first row is numbers, and alone in its length.
    fn starts_with_odd_number(self, own: &[LineSummary]) -> bool {
        let [top, second, rest @ ..] = own else { return false };
        numbers_in(&self.lines[top.line]).is_some()
            && !rest.is_empty()
            && top.filled != second.filled
            && rest.iter().all(|row| row.filled == second.filled)
    }

    /// How many of the lines just above some rows are too like them to be a title.
    fn damaged_lines_above(self, own: &[LineSummary], rows: &mut Rows) -> usize {
        let width = own.iter().map(|row| (row.width - row.indentation) as i64).max();
        // An exercise may give the generations after the size.
        let starts_with_size = |numbers: Vec<i64>| match numbers[..] {
            [down, across, _] => down > 1 && down == own.len() as i64 && Some(across) == width,
            _ => false,
        };
        let is_damaged = |line: &&String| match is_comment(line) {
            true => rows.is_damaged_hashes(line) && !has_comment_letter(line),
            false if numbers_in(line).is_some_and(starts_with_size) => false,
            false => !is_dblife_command(line) && !line.trim().is_empty() && rows.is_damaged(line, width),
        };
        self.lines[..own[0].line].iter().rev().take_while(is_damaged).count()
    }
}
