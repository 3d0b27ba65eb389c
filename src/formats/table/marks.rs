//! The marks that a table uses for its cells, and which of two is the dead one.
//!
//! A mark that is known to mean dead is dead. Otherwise the one that fills the whole rim is. A hollow
//! shape is dead unless the other mark fills the rim. Black and white are each used both ways round.

use crate::formats::FileNotice;
use crate::formats::error::UNDECODABLE;
use std::fmt;

const DEAD_WORDS: [&str; 5] = ["false", "dead", "off", "no", "empty"];
const OTHER_WORDS: [&str; 7] = ["true", "alive", "on", "yes", "live", "black", "white"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A space, or an empty field.
    Blank,
    Sign(char),
    /// A whole number that is not one digit.
    Number(i16),
    Word(&'static str),
    /// Text that cannot be a mark.
    Junk,
}

pub const DOT: Mark = Mark::Sign('.');
pub const USUAL_LIFE: Mark = Mark::Sign('O');
const ZERO: Mark = Mark::Sign('0');
const ONE: Mark = Mark::Sign('1');

impl Mark {
    #[inline]
    pub fn of_character(found: char) -> Self {
        match found {
            ' ' | '\t' => Self::Blank,
            // The first may stand for either mark, and the second is no text.
            UNDECODABLE | '\0' => Self::Junk,
            _ => Self::Sign(found),
        }
    }

    pub fn of_field(text: &str) -> Self {
        let text = text.trim().trim_matches(['"', '\'']);
        let mut characters = text.chars();
        let word = || DEAD_WORDS.into_iter().chain(OTHER_WORDS).find(|word| word.eq_ignore_ascii_case(text));
        match (characters.next(), characters.next()) {
            (None, _) => Self::Blank,
            (Some(only), None) => Self::of_character(only),
            (Some('0'), Some('0'..='9')) => Self::Junk,
            (Some('0'..='9' | '-'), _) => match text.replace(',', ".").parse::<f64>() {
                Ok(number) if number.fract() == 0.0 && number.abs() < 1000.0 => {
                    let digit = char::from_digit(number as u32, 10).filter(|_| number >= 0.0);
                    digit.map_or(Self::Number(number as i16), Self::Sign)
                }
                _ => Self::Junk,
            },
            _ => word().map_or(Self::Junk, Self::Word),
        }
    }

    /// One mark for all those that a picture may mix: the dots, and the usual marks for life.
    #[inline]
    pub fn family(self) -> Self {
        match self {
            Self::Sign('.' | '…' | ',' | '·' | '˙' | '∙' | '⋅' | '・') => DOT,
            Self::Sign('O' | 'o' | '*' | 'X' | 'x' | 'A' | '@' | '+') => USUAL_LIFE,
            Self::Sign('■' | '▪' | '█' | '▓' | '●' | '•' | '★' | '🟥'..='🟫') => USUAL_LIFE,
            other => other,
        }
    }

    /// Of two marks that can mean dead, the one with the lower rank does: `0` is alive among dots.
    fn dead_rank(self) -> Option<u8> {
        match self.family() {
            DOT | Self::Sign('-' | '_' | '–' | '—') => Some(0),
            ZERO | Self::Sign('０') => Some(1),
            Self::Word(word) if DEAD_WORDS.contains(&word) => Some(1),
            _ => None,
        }
    }

    pub fn is_hollow(self) -> bool {
        matches!(self, Self::Sign('□' | '▫' | '░' | '○' | '◦' | '◯' | '☐' | '◇' | '☆' | 'b'))
    }

    fn is_black_or_white(self) -> bool {
        matches!(self, Self::Sign('⬜' | '⬛' | '⚪' | '⚫' | '◻' | '◼') | Self::Word("black" | "white"))
    }

    /// Whether terminals draw it twice over, to make a square of it.
    pub fn is_block(self) -> bool {
        matches!(self, Self::Sign('▀'..='▟'))
    }

    /// Whether it is a digit or a word, of which rows are written out in full.
    pub fn is_value(self) -> bool {
        matches!(self, Self::Sign('0'..='9') | Self::Number(_) | Self::Word(_))
    }

    /// Whether it is often seen in a board, one way round or the other.
    pub fn is_common(self) -> bool {
        self.dead_rank().is_some()
            || self.is_hollow()
            || self.is_black_or_white()
            || matches!(self.family(), USUAL_LIFE | ONE | Self::Sign('#') | Self::Word(_))
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sign(sign) => write!(f, "{sign:?}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Word(word) => f.write_str(word),
            Self::Blank | Self::Junk => f.write_str("a blank"),
        }
    }
}

/// What the marks of one table mean.
#[derive(Clone, Copy, Debug)]
pub struct Marks {
    /// `Blank` if dead cells are not written.
    pub dead: Mark,
    pub live: Mark,
    /// Whether only the rim tells them apart. Then each stands for itself, and not for its family.
    pub is_by_rim: bool,
    /// Whether a blank between characters is a dead cell, and not just spacing.
    pub counts_blanks: bool,
}

impl Marks {
    /// Those of Life 1.05.
    pub const DOTS: Self = Self { dead: DOT, live: USUAL_LIFE, is_by_rim: false, counts_blanks: false };

    /// The meaning of the marks that are `used`, which are of at most two families and not blank.
    pub fn of(used: &[Mark], rim: Option<Mark>, has_blanks: bool) -> Result<Self, Ambiguity> {
        let meaning = |dead: Mark, live: Mark| Self { dead, live, ..Self::DOTS };
        let first = used.first().copied().unwrap_or(DOT);
        let other_family = used.iter().find(|mark| mark.family() != first.family());
        let second = match (other_family, used.get(1)) {
            (Some(&second), _) => second,
            (None, _) if first.dead_rank() == Some(0) => return Ok(meaning(first, USUAL_LIFE)),
            (None, Some(&second)) => second,
            (None, None) if has_blanks => return Ok(meaning(Mark::Blank, first)),
            (None, None) if first == Mark::Word("false") => return Ok(meaning(first, Mark::Word("true"))),
            (None, None) if first.dead_rank().is_some() => return Ok(meaning(first, ONE)),
            (None, None) if first.is_hollow() => return Ok(meaning(first, USUAL_LIFE)),
            (None, None) if first.is_black_or_white() => return Err(Ambiguity::Alone(first)),
            (None, None) => return Ok(meaning(Mark::Blank, first)),
        };
        let both_ways = [(first, second), (second, first)];
        let way =
            |test: &dyn Fn(Mark, Mark) -> bool| both_ways.into_iter().find(|&(dead, live)| test(dead, live));
        let known =
            way(&|dead, live| dead.dead_rank().is_some_and(|rank| rank < live.dead_rank().unwrap_or(2)));
        let by_rim = way(&|dead, _| Some(dead) == rim && used.len() == 2 && first != Mark::Sign('b'));
        let usual = way(&|dead, live| {
            (dead.is_hollow() || dead.is_black_or_white()) && live.family() == USUAL_LIFE
                || dead.is_hollow() && live == Mark::Sign('#')
        });
        match (known, by_rim, usual) {
            (Some((dead, live)), ..) => Ok(meaning(dead, live)),
            (None, Some((dead, live)), _) if by_rim != usual && live != Mark::Sign('b') => {
                Ok(Self { is_by_rim: true, ..meaning(dead, live) })
            }
            (None, _, Some((dead, live))) => Ok(meaning(dead, live)),
            (None, _, None) => Err(Ambiguity::Pair(first, second)),
        }
    }

    /// Whether a mark is a live cell, if it is one of these. A table that starts with live cells
    /// alone may go on with the usual dead ones.
    #[inline]
    pub fn is_live(self, mark: Mark) -> Option<bool> {
        let is = |known: Mark| if self.is_by_rim { mark == known } else { mark.family() == known.family() };
        match mark {
            Mark::Blank => Some(false),
            _ if is(self.live) => Some(true),
            _ if is(self.dead) => Some(false),
            _ if self.dead == Mark::Blank && is(if self.live == ONE { ZERO } else { DOT }) => Some(false),
            _ => None,
        }
    }

    /// Says how the marks were read, unless that goes without saying.
    pub fn notice(self) -> Option<FileNotice> {
        let Self { dead, live, .. } = self;
        match (self.is_by_rim, live.is_common()) {
            (true, _) => Some(FileNotice::MarksByRim { dead: dead.to_string(), live: live.to_string() }),
            (false, false) => Some(FileNotice::LiveMark(live.to_string())),
            (false, true) => None,
        }
    }
}

/// Why it cannot be told which cells are alive.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Ambiguity {
    #[error(
        "the table has the two marks {0} and {1}, and neither is known to mean dead or fills the rim; \
         use . or 0 for the dead cells"
    )]
    Pair(Mark, Mark),
    #[error("the table has only the mark {0}, which could mean dead or alive; use . and O")]
    Alone(Mark),
    #[error(
        "the {0} all round the table could be a frame or live cells; take it away, or write one mark for life"
    )]
    Frame(Mark),
}
