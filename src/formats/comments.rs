//! A pattern's name, author and comments.
//!
//! In plaintext a comment can also be a label, a rule or a script. One that only looks like those is
//! written after `!!`, which the reader takes for a comment whatever it says.

use super::Stamp;
use super::directives::mended;
use super::markup::{self, Markup};
use super::scanner::strip_word;
use super::statements::{may_place_cells, rule_in_comment};
use crate::base::is_steering;
use crate::life::Point;

const MOST_BYTES: usize = 1 << 20;
/// Golly reads the rest of a line that overflows its buffer as cells, so longer ones are folded.
const LINE_BYTES: usize = 8000;

/// The labels by which formats other than RLE mark a name and an author, and RLE's letters.
const LABELS: [(&str, char); 2] = [("Name:", 'N'), ("Author:", 'O')];

/// A line that starts with `#` or `!`, taken apart.
#[derive(Clone, Copy)]
pub(super) struct Comment<'a> {
    /// `N`, `O` or `C`, if it has one of them.
    pub letter: Option<char>,
    pub text: &'a str,
    pub is_escaped: bool,
}

impl<'a> Comment<'a> {
    pub fn of(line: &'a str) -> Self {
        let rest = line.trim_start().get(1..).unwrap_or_default();
        let is_hashed = line.trim_start().starts_with('#');
        let mut after_first = rest.chars();
        let first = after_first.next().map(|first| first.to_ascii_uppercase());
        let after_first = after_first.as_str();
        let is_escaped = !is_hashed && first == Some('!') && needs_escape(after_first);
        let (letter, text) = match first {
            _ if is_escaped => return Self { letter: Some('C'), text: after_first, is_escaped },
            Some(letter @ ('N' | 'O' | 'C' | 'D'))
                if is_hashed && !after_first.starts_with(char::is_alphabetic) =>
            {
                (Some(letter).filter(|&letter| letter != 'D'), after_first)
            }
            _ => (None, rest),
        };
        Self { letter, text: text.strip_prefix(char::is_whitespace).unwrap_or(text), is_escaped }
    }
}

fn needs_escape(text: &str) -> bool {
    let text = text.trim_start_matches('!');
    LABELS.iter().any(|(label, _)| strip_word(text.trim_start(), label).is_some()) || is_statement(text, None)
}

/// Whether a comment would be taken for a rule or a script.
fn is_statement(text: &str, letter: Option<char>) -> bool {
    let has_rule = |text: &str| rule_in_comment(&text.replace(char::is_whitespace, " "), letter).is_some();
    has_rule(text) || mended(text).any(|text| has_rule(&text)) || may_place_cells(text)
}

/// Lines in order, each with the letter that RLE gives it: `N`, `O` or `C`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comments {
    pub(super) lines: Vec<(char, String)>,
    pub(super) bytes: usize,
    /// The cell of the board that its labels are counted from.
    pub(super) anchor: Point,
}

impl Comments {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// About the memory that they take.
    pub fn bytes(&self) -> u64 {
        (self.bytes + size_of_val(&self.lines[..])) as u64
    }

    pub fn name(&self) -> Option<&str> {
        self.with_letter('N').find(|name| !name.is_empty())
    }

    pub fn author(&self) -> Option<&str> {
        self.with_letter('O').find(|author| !author.is_empty())
    }

    /// All lines but the name and the author.
    pub fn remarks(&self) -> impl Iterator<Item = &str> {
        let is_shown = |letter: char, text: &str| {
            (letter == 'N' && self.name() == Some(text)) || (letter == 'O' && self.author() == Some(text))
        };
        self.lines
            .iter()
            .filter(move |(letter, text)| !is_shown(*letter, text))
            .map(|(_, text)| text.as_str())
    }

    fn with_letter(&self, wanted: char) -> impl Iterator<Item = &str> {
        self.lines.iter().filter(move |(letter, _)| *letter == wanted).map(|(_, text)| text.as_str())
    }

    pub(super) fn len(&self) -> usize {
        self.lines.len()
    }

    /// Keeps a line that starts with `#` or `!`, and returns whether there was room for it.
    pub(super) fn keep(&mut self, line: &str) -> bool {
        let Comment { letter, text, .. } = Comment::of(line);
        // A line is counted as it will be written, or it might not fit when it is read back.
        if self.bytes <= MOST_BYTES {
            let text = as_text(text);
            self.bytes += text.len() + 4;
            self.lines.extend((self.bytes <= MOST_BYTES).then_some((letter.unwrap_or('C'), text)));
        }
        self.bytes <= MOST_BYTES
    }

    /// Where there is no name or no author, takes the first of the lines with these numbers that is
    /// labelled as one.
    pub(super) fn take_labels(&mut self, unlettered: &[usize]) {
        for (label, letter) in LABELS {
            let labelled = |&index: &usize| {
                Some((index, strip_word(self.lines[index].1.trim_start(), label)?.trim_start().to_owned()))
            };
            let is_wanted = self.with_letter(letter).all(str::is_empty);
            if let Some((index, text)) = unlettered.iter().find_map(labelled).filter(|_| is_wanted) {
                self.bytes -= self.lines[index].1.len() - text.len();
                self.lines[index] = (letter, text);
            }
        }
    }

    /// With a stamp as the last line, if there is room for it.
    pub fn stamped(&self, stamp: Option<&Stamp>) -> Self {
        let mut all = self.clone();
        stamp.into_iter().for_each(|stamp| _ = all.keep(&format!("#C {}", stamp.text())));
        all
    }

    /// Takes out the lines that are stamps, and returns the last if it is sound.
    pub(super) fn take_stamp(&mut self) -> Option<Stamp> {
        let is_stamp =
            |(letter, text): &mut (char, String)| *letter == 'C' && Stamp::is_one(&single_spaced(text));
        let taken = self.lines.extract_if(.., is_stamp).inspect(|(_, text)| self.bytes -= text.len() + 4);
        Stamp::of_text(&single_spaced(&taken.last()?.1))
    }

    pub(super) fn remove(&mut self, index: usize) {
        self.bytes -= self.lines.remove(index).1.len() + 4;
    }

    /// The lines as RLE has them, however long.
    pub(super) fn whole_lines(&self) -> impl Iterator<Item = String> {
        self.lines.iter().map(|(letter, text)| hashed(*letter, text))
    }

    /// The lines as RLE and macrocell have them.
    pub(super) fn with_hashes(&self) -> String {
        self.folded().map(|(letter, text)| hashed(letter, text) + "\n").collect()
    }

    /// The lines as plaintext has them.
    pub(super) fn with_bangs(&self) -> String {
        let line = |(letter, text): (char, &str)| match LABELS.iter().find(|&&(_, known)| known == letter) {
            Some((label, _)) if !is_statement(text, Some(letter)) => format!("!{label} {text}\n"),
            Some((label, _)) => format!("!!{label} {text}\n"),
            _ if needs_escape(text) => format!("!!{text}\n"),
            _ if text.starts_with(char::is_whitespace) => format!("! {text}\n"),
            _ => format!("!{text}\n"),
        };
        self.folded().map(line).collect()
    }

    /// A long line goes on as further comments, from a space if it has one.
    fn folded(&self) -> impl Iterator<Item = (char, &str)> {
        self.lines.iter().flat_map(|(letter, text)| {
            let mut next = Some((*letter, text.as_str()));
            std::iter::from_fn(move || {
                let (letter, text) = next.take()?;
                if text.len() <= LINE_BYTES {
                    return Some((letter, text));
                }
                let longest = &text[..text.floor_char_boundary(LINE_BYTES)];
                let (start, rest) = text.split_at(longest.rfind(' ').map_or(longest.len(), |at| at + 1));
                next = Some(('C', rest));
                Some((letter, start.trim_end()))
            })
        })
    }
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn hashed(letter: char, text: &str) -> String {
    format!("#{letter} {text}").trim_end().to_owned()
}

/// Without whatever would end the line, or steer a terminal, once the text is written out again.
fn as_text(text: &str) -> String {
    let mut text = text.replace(is_steering, " ").trim_end().to_owned();
    let ends_line = |&(at, _): &(usize, &str)| {
        let rest = &text.as_bytes()[at..];
        matches!(markup::at_start(rest), Some((Markup::LineEnd, length)) if markup::leads_to_lines(&rest[length..]))
    };
    let tags: Vec<usize> = text.rmatch_indices('<').filter(ends_line).map(|(at, _)| at).collect();
    tags.into_iter().for_each(|at| text.insert(at + 1, ' '));
    text
}
