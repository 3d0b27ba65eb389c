//! What LifeViewer's scripts in the comments say of labels, and of how a pattern is first shown.
//!
//! A script is the words between `[[` and `]]`. The comments stay the only record of it: a label is added,
//! moved or removed by changing its own words, so commands that mean nothing here are kept as they are.

use super::Comments;
use crate::base::is_steering;
use crate::life::Point;
use dashu_int::{IBig, UBig};
use std::ops::{Range, RangeInclusive};

/// No coordinate has more digits.
const LONGEST_NUMBER: usize = 1010;

/// From one of these on, a script describes later moments.
const WAYPOINTS: [&str; 3] = ["T", "PAUSE", "POI"];

/// LifeViewer's themes, in the order of their numbers.
#[rustfmt::skip]
const THEMES: [&str; 20] = [
    "Mono", "Blues", "Fire", "Poison", "Yellow", "Gray", "Inverse", "Day", "Occupied", "Red",
    "LifeHistory", "Generations", "Golly", "MCell", "Catagolue", "Caterer", "Life32", "Margolus", "PCA", "Book",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub cell: Point,
    /// How far right of and below the middle of that cell its own middle is, in cells.
    pub beyond: [f64; 2],
    /// The size of a cell, in points, at which it is meant to be read.
    pub zoom: f64,
    /// It may have several lines.
    pub text: String,
    /// When it is shown, unless that is always.
    pub generations: Option<RangeInclusive<u64>>,
}

impl Label {
    pub fn is_shown_at(&self, generation: &UBig) -> bool {
        let generation = u64::try_from(generation).unwrap_or(u64::MAX);
        self.generations.as_ref().is_none_or(|shown| shown.contains(&generation))
    }
}

/// How a file wants to be shown at first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Viewing {
    /// From the middle of the pattern to that of the view, in cells.
    pub x: Option<f64>,
    pub y: Option<f64>,
    /// Points a cell.
    pub zoom: Option<f64>,
    /// Generations a step, and steps a second.
    pub step: Option<u32>,
    pub rate: Option<u32>,
    /// By LifeViewer's name.
    pub theme: Option<&'static str>,
}

/// A word of a script, and where it is in the comments.
struct Word<'a> {
    text: &'a str,
    line: usize,
    bytes: Range<usize>,
    is_quoted: bool,
}

/// A label, and which words it is, from `LABEL` to the end of its text.
struct Written {
    label: Label,
    words: Range<usize>,
}

/// Its whole part and the rest.
fn coordinate(text: &str) -> Option<(IBig, f64)> {
    let text = Some(text).filter(|text| text.len() <= LONGEST_NUMBER)?;
    text.parse().ok().map(|whole| (whole, 0.0)).or_else(|| {
        let value: f64 = text.parse().ok()?;
        Some((IBig::try_from(value.floor()).ok()?, value - value.floor()))
    })
}

/// Points a cell. A negative one counts cells a point.
fn zoom_of(text: &str) -> Option<f64> {
    let zoom = text.parse().ok().filter(|zoom: &f64| zoom.is_normal())?;
    Some(if zoom < 0.0 { -1.0 / zoom } else { zoom })
}

fn spelled(whole: &IBig, rest: f64) -> String {
    if rest == 0.0 { whole.to_string() } else { format!("{:.3}", whole.to_f64().value() + rest) }
}

/// Text as a script has it. There is no way to write a straight quotation mark, so those become curved ones.
fn quoted(text: &str) -> String {
    let mut curved = String::new();
    for letter in text.trim().chars() {
        let opens = curved.chars().last().is_none_or(|last| last.is_whitespace() || last == '(');
        curved.push(if letter != '"' {
            letter
        } else if opens {
            '“'
        } else {
            '”'
        });
    }
    format!("\"{}\"", curved.replace('#', "##").replace('\n', "\\n").replace(is_steering, " "))
}

/// The label that `words` start with, and how many they are.
fn label_at(words: &[Word<'_>], anchor: &Point) -> Option<(Label, usize)> {
    let [(x, right), (y, down)] = [coordinate(words.get(1)?.text)?, coordinate(words.get(2)?.text)?];
    // Its zoom comes between, and perhaps FIXED.
    let first = (3..=5).find(|&index| words.get(index).is_some_and(|word| word.is_quoted))?;
    let closes =
        |&index: &usize| words[index].text.ends_with('"') && (index > first || words[index].text != "\"");
    let last = (first..words.len()).find(closes)?;
    let quoted = words[first..=last].iter().map(|word| word.text).collect::<Vec<_>>().join(" ");
    let text = quoted[1..quoted.len() - 1].replace("\\n", "\n").replace("##", "#");
    let cell = Point { x: x + &anchor.x, y: y + &anchor.y };
    Some((
        Label {
            cell,
            beyond: [right, down],
            zoom: zoom_of(words[3].text).unwrap_or(0.0),
            text,
            generations: None,
        },
        last + 1,
    ))
}

impl Comments {
    fn words(&self) -> Vec<Word<'_>> {
        let mut words = Vec::new();
        let [mut is_in_script, mut is_in_quotes] = [false; 2];
        for (line, (_, whole)) in self.lines.iter().enumerate() {
            for text in whole.split_whitespace() {
                let opens = is_in_script && !is_in_quotes && text.starts_with('"');
                let is_quoted = opens || is_in_quotes;
                is_in_quotes = is_quoted && !text[usize::from(opens)..].ends_with('"');
                if !is_quoted && matches!(text, "[[" | "]]") {
                    is_in_script = text == "[[";
                } else if is_in_script {
                    let start = text.as_ptr().addr() - whole.as_ptr().addr();
                    words.push(Word { text, line, bytes: start..start + text.len(), is_quoted });
                }
            }
        }
        words
    }

    fn written_labels(&self, words: &[Word<'_>]) -> Vec<Written> {
        let mut labels = Vec::new();
        let mut generations = None;
        for (index, word) in words.iter().enumerate().filter(|(_, word)| !word.is_quoted) {
            let number = |after: usize| words.get(index + after)?.text.parse::<u64>().ok();
            if word.text == "LABELT" {
                generations = number(1).zip(number(2)).map(|(first, last)| first..=last);
            } else if word.text == "LABEL"
                && let Some((label, length)) = label_at(&words[index..], &self.anchor)
            {
                let label = Label { generations: generations.clone(), ..label };
                labels.push(Written { label, words: index..index + length });
            }
        }
        labels
    }

    pub fn labels(&self) -> Vec<Label> {
        self.written_labels(&self.words()).into_iter().map(|written| written.label).collect()
    }

    pub fn viewing(&self) -> Viewing {
        let words = self.words();
        let words = words.iter().filter(|word| !word.is_quoted).map(|word| word.text);
        let words: Vec<&str> = words.take_while(|word| !WAYPOINTS.contains(word)).collect();
        let values = |names: &'static [&str]| {
            words.windows(2).rev().filter(move |pair| names.contains(&pair[0])).map(|pair| pair[1])
        };
        let number =
            |names| values(names).find_map(|text| text.parse().ok().filter(|value: &f64| value.is_finite()));
        let count = |names| values(names).find_map(|text| text.parse().ok().filter(|&count: &u32| count > 0));
        let theme = |text: &str| {
            let numbered = text.parse().ok().and_then(|number: usize| THEMES.get(number));
            numbered.or(THEMES.iter().find(|name| name.eq_ignore_ascii_case(text))).copied()
        };
        Viewing {
            x: number(&["X"]),
            y: number(&["Y"]),
            zoom: values(&["ZOOM", "Z"]).find_map(zoom_of),
            step: count(&["STEP"]),
            rate: count(&["GPS"]),
            theme: values(&["THEME"]).find_map(theme),
        }
    }

    /// The same comments of a file whose top left corner has been put at `corner`.
    pub fn placed_at(self, corner: Point) -> Self {
        Self { anchor: corner, ..self }
    }

    /// For a file that starts at `corner`. Its labels are counted from there, and so stay on their cells.
    pub fn counted_from(&self, corner: &Point) -> Self {
        let words = self.words();
        let mut edits = Vec::new();
        for Written { label, words: own } in self.written_labels(&words) {
            let places = [&label.cell.x - &corner.x, &label.cell.y - &corner.y];
            let has_moved = [corner.x != self.anchor.x, corner.y != self.anchor.y];
            let moved = (0..2).filter(|&axis| has_moved[axis]);
            edits.extend(
                moved.map(|axis| (&words[own.start + 1 + axis], spelled(&places[axis], label.beyond[axis]))),
            );
        }
        self.with_words_replaced(edits).placed_at(corner.clone())
    }

    /// With one more label, which LifeViewer shows best at this zoom.
    pub fn with_label(&self, cell: &Point, zoom: u32, text: &str) -> Result<Self, String> {
        let text = quoted(text);
        let has_times = self.words().iter().any(|word| word.text == "LABELT");
        let always = if has_times { "LABELT ALL " } else { "" };
        let [x, y] = [&cell.x - &self.anchor.x, &cell.y - &self.anchor.y];
        let mut more = self.clone();
        more.keep(&format!("#C [[ {always}LABEL {x} {y} {zoom} {text} ]]"));
        match more.labels().last() {
            Some(label) if label.cell == *cell && more.lines.len() > self.lines.len() => more.check().map(|()| more),
            _ => Err("there is no place for a label: the comments are full, or a quotation in their script has no end".into()),
        }
    }

    /// With other text for one of its `labels`, which keeps all else that the script says of it.
    pub fn with_label_text(&self, index: usize, text: &str) -> Result<Self, String> {
        let words = self.words();
        let own =
            self.written_labels(&words).get(index).map_or(&[][..], |written| &words[written.words.clone()]);
        let texts = std::iter::once(quoted(text)).chain(std::iter::repeat(String::new()));
        let mut edited =
            self.with_words_replaced(own.iter().filter(|word| word.is_quoted).zip(texts).collect());
        edited.lines.iter_mut().for_each(|(_, line)| line.truncate(line.trim_end().len()));
        edited.check().map(|()| edited)
    }

    /// Without one of its `labels`, and without any line that had nothing else.
    pub fn without_label(&self, index: usize) -> Self {
        let words = self.words();
        let own =
            self.written_labels(&words).get(index).map_or(&[][..], |written| &words[written.words.clone()]);
        let mut rest = self.with_words_replaced(own.iter().map(|word| (word, String::new())).collect());
        for line in own.chunk_by(|first, second| first.line == second.line).rev().map(|words| words[0].line) {
            let left: Vec<&str> = rest.lines[line].1.split_whitespace().collect();
            if matches!(left[..], [] | ["[[", "]]"] | ["[[", "LABELT", "ALL", "]]"]) {
                rest.remove(line);
            }
        }
        rest
    }

    /// The words have to be in their order.
    fn with_words_replaced(&self, edits: Vec<(&Word<'_>, String)>) -> Self {
        let mut edited = self.clone();
        for (word, text) in edits.into_iter().rev() {
            edited.lines[word.line].1.replace_range(word.bytes.clone(), &text);
            edited.bytes = edited.bytes + text.len() - word.bytes.len();
        }
        edited
    }
}
