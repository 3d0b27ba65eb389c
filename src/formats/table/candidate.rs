//! Judges whether a stretch of lines is a table, or prose that happens to use few signs.
//!
//! The lines must show what their layout is for, and the more unusual their marks, the more rows it takes. Each
//! that passes has a weight, by which `find` chooses among them.

use super::head::numbers_in;
use super::marks::{Ambiguity, DOT, Mark, Marks, USUAL_LIFE};
use super::split::{BARS, Cut, Layout, starts_with_bar};
use super::summary::LineSummary;
use super::text::Text;
use crate::formats::context::add_once;
use crate::formats::prose::is_comment;
use crate::formats::scanner::LINE_BYTES;

pub struct Candidate {
    pub layout: Layout,
    pub first_line: usize,
    pub marks: Result<Marks, Ambiguity>,
    /// Whether its lines are more than one mark repeated or a size, and their bytes.
    pub weight: (bool, usize),
    pub is_rectangle: bool,
}

impl Candidate {
    /// What some lines would be as a table, if they are likely to be one. `titles` has, for each line of
    /// the text, how many lines of prose there are above it.
    pub fn of(text: Text<'_>, layout: Layout, lines: &[LineSummary], titles: &[usize]) -> Option<Self> {
        let first_line = lines.first()?.line;
        let rows = &lines[text.size_rows(lines)..];
        let top = rows.first()?;
        let mut used = Vec::new();
        rows.iter().flat_map(|row| &row.marks).for_each(|&mark| add_once(&mut used, mark));
        let is_announced = text.is_announced(first_line);
        let stretch =
            Stretch { text, layout, rows, top, used, is_announced, title_lines: titles[first_line] };
        let marks = stretch.marks();
        let bytes = stretch.bytes();
        let is_varied = stretch.is_mixed() || stretch.has_blanks() || layout.has_fields() || layout.is_framed;
        (stretch.suits_layout() && stretch.is_likely(marks)).then(|| Self {
            layout,
            first_line,
            marks,
            weight: (is_varied && bytes > 0, bytes),
            is_rectangle: stretch.is_even(|row| row.tokens),
        })
    }
}

/// The lines that are judged, without their size.
struct Stretch<'a> {
    text: Text<'a>,
    layout: Layout,
    rows: &'a [LineSummary],
    top: &'a LineSummary,
    used: Vec<Mark>,
    is_announced: bool,
    title_lines: usize,
}

impl Stretch<'_> {
    fn any(&self, test: impl Fn(&LineSummary) -> bool) -> bool {
        self.rows.iter().any(test)
    }

    /// Whether a measure is the same for all rows.
    fn is_even<T: PartialEq>(&self, measure: impl Fn(&LineSummary) -> T) -> bool {
        !self.any(|row| measure(row) != measure(self.top))
    }

    fn line(&self, row: &LineSummary) -> &str {
        &self.text.lines[row.line]
    }

    fn is_rectangle(&self) -> bool {
        self.is_even(|row| row.width) || self.is_even(|row| row.tokens)
    }

    fn is_mixed(&self) -> bool {
        self.any(|row| row.families.len() == 2)
    }

    fn has_blanks(&self) -> bool {
        self.any(|row| row.has_inner_blank) || !self.is_even(|row| row.indentation)
    }

    /// Its bytes, without two numbers at the top. Those are a size when they are cut another way.
    fn bytes(&self) -> usize {
        let mut numbers = 0;
        let may_be_size = |row: &&LineSummary| {
            numbers += numbers_in(self.line(row)).map_or(3, |numbers| numbers.len());
            numbers <= 2 && !matches!(self.layout.cut, Cut::Fields(_))
        };
        self.rows.iter().skip_while(may_be_size).map(|row| self.line(row).trim().len().max(1)).sum()
    }

    fn marks(&self) -> Result<Marks, Ambiguity> {
        let rim = self.rim();
        let marks = Marks::of(&self.used, rim, self.has_blanks() && !self.layout.has_fields())?;
        let other_life =
            |rim: Mark| self.used.iter().any(|&mark| mark != rim && marks.is_live(mark) == Some(true));
        if let Some(rim) = rim.filter(|&rim| marks.is_live(rim) == Some(true) && other_life(rim)) {
            return Err(Ambiguity::Frame(rim));
        }
        let is_picture = marks.dead.family() == DOT || matches!(marks.dead, Mark::Sign('-' | '_'));
        Ok(Marks { counts_blanks: marks.dead == Mark::Blank || (is_picture && !self.is_announced), ..marks })
    }

    /// The mark that fills the whole rim, as far as that is to be seen.
    fn rim(&self) -> Option<Mark> {
        let [top, _, .., bottom] = self.rows else { return None };
        let mark = *top.marks.first()?;
        let runs_on = !self.text.is_whole && bottom.line + 1 == self.text.lines.len();
        let has_sides = self.rows.iter().all(|row| row.ends == Some((mark, mark)) && row.width == top.width);
        (has_sides && top.marks == [mark] && (runs_on || bottom.marks == [mark])).then_some(mark)
    }

    /// Whether the lines show what this way of cutting them is for.
    fn suits_layout(&self) -> bool {
        let is_boxed =
            |row: &LineSummary| starts_with_bar(self.line(row)) && self.line(row).trim_end().ends_with(BARS);
        let is_gridded = |row: &LineSummary| self.line(row).matches(BARS).count() > 2;
        match self.layout.cut {
            // Bars on both sides are a frame, and fields only if there are more of them.
            Cut::Fields(b'|') => {
                let has_bars = !self.any(|row| !starts_with_bar(self.line(row)));
                has_bars == self.layout.is_framed && self.any(|row| row.tokens > 1 + usize::from(has_bars))
            }
            _ if self.layout.is_framed && self.any(is_gridded) => false,
            _ if !self.layout.is_framed && !self.any(|row| !is_boxed(row)) => false,
            Cut::Fields(b'\t') => {
                self.any(|row| row.width > row.indentation + 1) || !self.is_even(|row| row.indentation)
            }
            Cut::Fields(_) => self.any(|row| row.tokens > 1),
            Cut::Words => {
                let is_solid_values = self.used.iter().all(|mark| mark.is_value())
                    && self.is_rectangle()
                    && self.is_even(|row| self.line(row).find(|found: char| !found.is_whitespace()));
                self.any(|row| row.width > 1) && (self.used.len() > 1 || is_solid_values)
            }
            Cut::Counted => {
                self.used.iter().all(|mark| [DOT, USUAL_LIFE].contains(&mark.family()))
                    && self.any(|row| self.line(row).contains(|found: char| found.is_ascii_digit()))
            }
            Cut::Characters => true,
        }
    }

    /// The odder its marks and the more prose there is around it, the more a table has to show.
    fn is_likely(&self, marks: Result<Marks, Ambiguity>) -> bool {
        let &Self { layout, rows, ref used, is_announced, .. } = self;
        let is_live = |mark: &Mark| marks.map_or(true, |marks| marks.is_live(*mark) == Some(true));
        let live_rows = rows.iter().filter(|row| row.marks.iter().any(is_live)).count();
        let is_wide = layout.is_framed
            || self.any(|row| row.width > row.indentation + 1 || (layout.has_fields() && row.tokens > 1));
        let is_first = self.title_lines == 0;
        let after = &self.text.lines[rows[rows.len() - 1].line + 1..];
        let is_last = after.iter().all(|line| line.trim().is_empty());
        let is_drawn = used.iter().all(|mark| !mark.is_value() && *mark != Mark::Sign('#'));
        match marks {
            _ if !used.iter().all(|mark| mark.is_common()) => {
                let has_dead_mark = marks.is_ok_and(|marks| marks.dead != Mark::Blank && !marks.is_by_rim);
                let is_pair = used.len() == 2 && self.is_rectangle() && (has_dead_mark || rows.len() > 2);
                let is_alone = is_first && is_last && (has_dead_mark || self.has_blanks());
                is_wide && live_rows > 1 && (is_pair || is_alone)
            }
            _ if is_first && (is_announced || self.bytes() >= LINE_BYTES / 2) => true,
            _ if is_first && is_drawn => {
                // A lone x above other text is sooner the name of a column.
                let is_all = after.iter().all(|line| line.trim().is_empty() || is_comment(line));
                live_rows > 0 && (is_wide || rows.len() > 1 || is_all)
            }
            _ if *used == [Mark::Sign('#')] && !layout.has_fields() && !layout.is_framed => {
                is_first && is_last && is_wide && live_rows > 1
            }
            Ok(marks) if marks.dead.is_value() || !is_drawn || layout.has_fields() => {
                is_wide && rows.len() > 1 && (live_rows > 0 || marks.dead.is_value())
            }
            Ok(marks) if live_rows == 1 && !is_announced => {
                // A lone row of stars may be a ruler across prose, and one of x a greeting.
                let stands_out = rows.len() > 1 || is_last || self.is_mixed() || self.top.indentation > 0;
                let is_life = used.iter().filter(|mark| is_live(mark)).count() == 1
                    && !matches!(marks.live, Mark::Sign('x' | 'X' | 'A' | '@' | '+'));
                is_wide && stands_out && is_life
            }
            _ => is_wide && live_rows > usize::from(!is_announced),
        }
    }
}
