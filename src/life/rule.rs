//! Birth and survival rules, and their spellings.

use super::amount::grouped;
use super::{Grid, Size};
use std::fmt;

/// A two-state rule on the eight neighbours, without birth on zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Bit n is set if a dead cell with n live neighbours is born.
    birth: u16,
    /// Bit n is set if a live cell with n live neighbours survives.
    survival: u16,
}

/// Why a rule string was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    #[error("the rule is empty; Life is B3/S23")]
    Empty,
    #[error("a cell has 8 neighbours, so a rule cannot count 9")]
    Nine,
    #[error("not a rule that Cellarium knows; write birth and survival counts, as in B3/S23")]
    Unknown,
    #[error("{0} are not supported")]
    Unsupported(&'static str),
    #[error("the grid must be written like :T100,80 (torus) or :P100,80 (dead edges)")]
    Grid,
    #[error("a side of the grid is past the limit of {} cells", grouped(Size::MAX_SIDE))]
    GridTooLarge,
}

const NAMES: [(&str, &str); 4] =
    [("life", "b3/s23"), ("highlife", "b36/s23"), ("seeds", "b2/s"), ("day&night", "b3678/s34678")];

/// Reads a rule in any of Golly's B/S spellings, and its grid if it has a suffix.
pub fn parse_rule(text: &str) -> Result<(Rule, Option<Grid>), RuleError> {
    let text: String = text.to_ascii_lowercase().split_whitespace().collect();
    match text.split_once(':') {
        Some((rule, suffix)) => Ok((Rule::parse(rule)?, Some(Grid::parse(suffix)?))),
        None => Ok((Rule::parse(&text)?, None)),
    }
}

impl Rule {
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// The rule with these sets of counts, each a bit mask.
    pub fn new(birth: u16, survival: u16) -> Result<Self, RuleError> {
        if birth & 1 != 0 {
            Err(RuleError::Unsupported("rules with B0"))
        } else if (birth | survival) >> 9 != 0 {
            Err(RuleError::Nine)
        } else {
            Ok(Self { birth, survival })
        }
    }

    /// Whether a cell is alive in the next generation.
    pub const fn lives(self, alive: bool, neighbours: u8) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        counts >> neighbours & 1 != 0
    }

    fn parse(text: &str) -> Result<Self, RuleError> {
        if text.is_empty() {
            return Err(RuleError::Empty);
        }
        let text = NAMES.iter().find(|(name, _)| *name == text).map_or(text, |(_, rule)| rule);
        let (birth, survival) = split_halves(text).ok_or_else(|| family(text))?;
        let mask = |digits: &str| digits.bytes().fold(0, |mask, digit| mask | 1 << (digit - b'0'));
        Self::new(mask(birth), mask(survival))
    }
}

/// The birth digits and the survival digits. With no letters, survival comes first.
fn split_halves(text: &str) -> Option<(&str, &str)> {
    let (first, second) = match text.split_once('/') {
        Some(halves) => halves,
        None if text.starts_with('b') => text.split_at(text.find('s').unwrap_or(text.len())),
        None if text.starts_with('s') => text.split_at(text.find('b').unwrap_or(text.len())),
        None => return None,
    };
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let birth = birth.strip_prefix('b').unwrap_or(birth);
    let survival = survival.strip_prefix('s').unwrap_or(survival);
    let all_digits = birth.bytes().chain(survival.bytes()).all(|byte| byte.is_ascii_digit());
    all_digits.then_some((birth, survival))
}

/// Names the family of a rule that is not plain B/S, so that it is not mistaken for a slip.
fn family(text: &str) -> RuleError {
    let made_of = |letters: &str| {
        text.contains(|c: char| c.is_ascii_digit())
            && text.chars().all(|c| c.is_ascii_digit() || letters.contains(c))
    };
    let based_on_plain = |suffix: char| text.strip_suffix(suffix).and_then(split_halves).is_some();
    RuleError::Unsupported(if text.starts_with("map") {
        "MAP rules"
    } else if text.ends_with("history") || text.ends_with("super") {
        "History and Super rules"
    } else if text.starts_with('r') && text.contains(",c") {
        "Larger than Life rules"
    } else if text.starts_with('w') && made_of("w") {
        "Wolfram rules"
    } else if based_on_plain('h') {
        "hexagonal rules"
    } else if based_on_plain('v') {
        "von Neumann rules"
    } else if text.matches('/').count() == 2 && text.ends_with(|c: char| c.is_ascii_digit()) {
        "Generations rules"
    } else if text.contains(|c| "aceijknqrtwyz".contains(c)) && made_of("bs/_-aceijknqrtwyz") {
        "isotropic non-totalistic rules"
    } else {
        return RuleError::Unknown;
    })
}

/// The canonical spelling.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |alive: bool| -> String {
            (0..=8).filter(|&count| self.lives(alive, count)).map(|count| char::from(b'0' + count)).collect()
        };
        write!(f, "B{}/S{}", digits(false), digits(true))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn canonical(text: &str) -> Result<String, RuleError> {
        parse_rule(text).map(|(rule, grid)| format!("{rule}{}", grid.unwrap_or(Grid::Unbounded)))
    }

    #[test]
    fn every_spelling_of_life_is_life() {
        let spellings = "B3/S23 b3/s23 B3S23 b3s23 S23/B3 s23b3 23/3 B3/23 23/B3 S23/3 3/S23 B33/S32 Life";
        for text in spellings.split(' ') {
            assert_eq!(parse_rule(text), Ok((Rule::LIFE, None)), "{text}");
        }
    }

    #[test]
    fn halves_and_grids_have_one_canonical_form() {
        for (text, wanted) in [
            ("3/23", "B23/S3"),
            ("B2", "B2/S"),
            ("/2", "B2/S"),
            ("S23", "B/S23"),
            ("/", "B/S"),
            ("Day & Night", "B3678/S34678"),
            ("b3/s23:t8", "B3/S23:T8,8"),
            ("B3/S023:P7,5", "B3/S023:P7,5"),
            ("B3/S23:t0,07", "B3/S23:T0,7"),
            ("B3/S23:P9,0", "B3/S23:P9,0"),
            ("B3/S23:T0,0", "B3/S23"),
            ("B3/S23:T", "B3/S23"),
            ("B3/S23:", "B3/S23"),
        ] {
            assert_eq!(canonical(text).as_deref(), Ok(wanted), "{text}");
        }
    }

    #[test]
    fn refusals_name_their_cause() {
        for (text, cause) in [
            ("", "empty"),
            ("3", "not a rule"),
            ("B3/B3", "not a rule"),
            ("S2/S3", "not a rule"),
            ("B3/S23/", "not a rule"),
            ("Bé/S2", "not a rule"),
            ("B9/S", "count 9"),
            ("B03/S23", "B0"),
            ("345/2/4", "Generations"),
            ("B2-a/S12", "isotropic"),
            ("B2/S34H", "hexagonal"),
            ("B1/S1V", "von Neumann"),
            ("LifeHistory", "History"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("B3/S23:K8*,6", "Klein"),
            ("B3/S23:T8+1,6", "shifted"),
            ("B3/S23:T8x6", "written like"),
            ("B3/S23:T2000000001,1", "limit of 2,000,000,000"),
        ] {
            let message = canonical(text).expect_err(text).to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
