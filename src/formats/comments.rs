//! A pattern's name, author and comments.

use super::markup::{self, Markup};
use crate::life::amount::is_steering;

const MOST_BYTES: usize = 1 << 20;

/// The labels by which formats other than RLE mark a name and an author, and RLE's letters.
const LABELS: [(&str, char); 2] = [("Name:", 'N'), ("Author:", 'O')];

/// Lines in order, each with the letter that RLE gives it: `N`, `O` or `C`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comments {
    lines: Vec<(char, String)>,
    bytes: usize,
}

impl Comments {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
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

    /// Keeps a line that starts with `#` or `!`, and returns whether there was room for it.
    pub(super) fn keep(&mut self, line: &str) -> bool {
        let rest = line.get(1..).unwrap_or_default();
        let mut after_letter = rest.chars();
        let (letter, text) = match after_letter.next().map(|letter| letter.to_ascii_uppercase()) {
            Some(letter @ ('N' | 'O' | 'C' | 'D'))
                if line.starts_with('#') && !after_letter.as_str().starts_with(char::is_alphabetic) =>
            {
                (letter, after_letter.as_str())
            }
            _ => ('D', rest),
        };
        let labelled = LABELS.into_iter().filter(|_| letter == 'D').find_map(|(label, letter)| {
            Some((letter, super::scanner::strip_word(text.trim_start(), label)?.trim_start()))
        });
        let (letter, text) = labelled
            .unwrap_or((if letter == 'D' { 'C' } else { letter }, text.strip_prefix(' ').unwrap_or(text)));
        // A line is counted as it will be written, or it might not fit when it is read back.
        if self.bytes <= MOST_BYTES {
            let text = as_text(text);
            self.bytes += text.len() + 4;
            self.lines.extend((self.bytes <= MOST_BYTES).then_some((letter, text)));
        }
        self.bytes <= MOST_BYTES
    }

    /// The lines as RLE and macrocell have them.
    pub(super) fn with_hashes(&self) -> String {
        self.lines
            .iter()
            .map(|(letter, text)| format!("#{letter} {text}").trim_end().to_owned() + "\n")
            .collect()
    }

    /// The lines as plaintext has them.
    pub(super) fn with_bangs(&self) -> String {
        let line = |(letter, text): &(char, String)| match LABELS.iter().find(|(_, known)| known == letter) {
            Some((label, _)) => format!("!{label} {text}\n"),
            None if text.starts_with(' ') => format!("! {text}\n"),
            None => format!("!{text}\n"),
        };
        self.lines.iter().map(line).collect()
    }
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
