//! The three spellings of a rule with a range: MCell's, Evans's and HROT.
//!
//! As in Golly, Evans's is written as MCell's, and the other two as themselves.

use super::shape::{Shape, hex_digits};
use super::{RangeRule, Totals};
use crate::life::rule::text::Text;
use crate::life::rule::{NearestRule, RuleError, RuleFault};
use std::fmt;

/// The kernels have a table with an entry for each total.
const MOST_TOTALS: i64 = 1 << 24;

const FORM: RuleFault =
    RuleFault::Other("a rule with a range is written like R5,C0,M1,S34..58,B34..45,NM or R2,C2,S6-9,B7-8,NM");

/// Whether some text in lower case is meant for such a rule.
pub fn is_spelling(text: &str) -> bool {
    let after_range =
        text.strip_prefix('r').unwrap_or(text).trim_start_matches(|found: char| found.is_ascii_digit());
    after_range.starts_with(',') && after_range.len() + 1 < text.len() + usize::from(!text.starts_with('r'))
}

fn expect(text: &mut Text<'_>, marks: &str) -> Result<(), RuleError> {
    marks.split_inclusive(|_| true).try_for_each(|mark| text.take(mark).map(drop).ok_or(text.fail(FORM)))
}

/// The number after some marks, and where it stands.
fn number<'a>(text: &mut Text<'a>, marks: &str) -> Result<(i64, Text<'a>), RuleError> {
    expect(text, marks)?;
    let start = *text;
    Ok((text.number().ok_or(text.fail(FORM))?.min(u32::MAX.into()) as i64, start))
}

/// The least and the greatest of a run of totals, and where the greatest stands.
type Run<'a> = (i64, (i64, Text<'a>));

fn runs<'a>(text: &mut Text<'a>, letter: &str) -> Result<Vec<Run<'a>>, RuleError> {
    expect(text, letter)?;
    let mut runs = Vec::new();
    loop {
        let mut ahead = *text;
        let Ok(least) = number(&mut ahead, if runs.is_empty() { "" } else { "," }) else { return Ok(runs) };
        let most = match ahead.peek() {
            Some('-') => number(&mut ahead, "-")?,
            Some('.') => number(&mut ahead, "..")?,
            _ => least,
        };
        runs.push((least.0, most));
        *text = ahead;
    }
}

fn merged(runs: &[Run<'_>], most: i64) -> Result<Totals, RuleError> {
    let mut sorted = runs.to_vec();
    sorted.sort_by_key(|run| run.0);
    let mut totals = Totals::new();
    for (first, (last, at)) in sorted {
        match totals.last_mut() {
            _ if last > most => return Err(at.fail(RuleFault::Total { total: last, most })),
            _ if last < first => {
                return Err(at.fail(RuleFault::Other("a run of counts must start with the least")));
            }
            Some(run) if first <= run.end() + 1 => *run = *run.start()..=last.max(*run.end()),
            _ => totals.push(first..=last),
        }
    }
    Ok(totals)
}

pub fn parse(whole: Text<'_>) -> Result<RangeRule, RuleError> {
    let mut text = whole;
    let is_evans = text.take("r").is_none();
    let (range, at_range) = number(&mut text, "")?;
    let too_far = at_range
        .fail(RuleFault::Other("the range must be from 1 to the limit of 500, or 250 for NL and 50 for NG"));
    let (birth, survival) = (Totals::new(), Totals::new());
    let mut rule = RangeRule {
        range,
        states: 2,
        shape: Shape::SQUARE,
        middle: None,
        values: None,
        birth,
        survival,
        weight_sums: [0; 2],
    };
    if !(1..=500).contains(&range) {
        return Err(too_far);
    }
    let [birth, survival] = if is_evans {
        rule.middle = Some(true);
        let mut run = || Ok(vec![(number(&mut text, ",")?.0, number(&mut text, ",")?)]);
        [run()?, run()?]
    } else {
        lettered(&mut text, &mut rule)?
    };
    if text.peek().is_some() {
        return Err(text.fail(FORM));
    } else if rule.reach() > if rule.shape.letter == 'G' { 50 } else { 500 } {
        return Err(too_far);
    }
    let weights = rule.square().cells().map(|offset| rule.weight(offset));
    rule.weight_sums =
        weights.fold([0; 2], |[below, above], weight| [below + weight.min(0), above + weight.max(0)]);
    let (least, most) = rule.totals().into_inner();
    rule.birth = merged(&birth, most)?;
    rule.survival = merged(&survival, most)?;
    let fault = match rule.has_birth_from_nothing() || rule.lives(false, 0) {
        _ if most - least >= MOST_TOTALS => {
            RuleFault::Other("the weights add up to more than the limit of 2^24")
        }
        true if rule.states > 2 => RuleFault::Unsupported("rules with B0 and more than two states"),
        true if least < 0 || rule.values.is_some() => {
            RuleFault::Unsupported("rules with B0 and negative weights or values of states")
        }
        _ => return Ok(rule),
    };
    Err(whole.fail(fault))
}

/// Reads all that follows the range, and returns the runs of birth and of survival.
fn lettered<'a>(text: &mut Text<'a>, rule: &mut RangeRule) -> Result<[Vec<Run<'a>>; 2], RuleError> {
    let (states, at_states) = number(text, ",c")?;
    if states > NearestRule::MOST_STATES.into() {
        return Err(at_states.fail(RuleFault::States));
    }
    rule.states = states.max(2) as u16;
    let mut ahead = *text;
    if let Ok((middle, at)) = number(&mut ahead, ",m") {
        rule.middle = Some(Some(middle == 1).filter(|_| middle < 2).ok_or(at.fail(FORM))?);
        *text = ahead;
    }
    let at_lists = *text;
    let (survival, birth) = (runs(text, ",s")?, runs(text, ",b")?);
    if rule.middle.is_some() && (survival.len(), birth.len()) != (1, 1) {
        return Err(
            at_lists.fail(RuleFault::Other("a rule with M has one run each for S and B, as in S34..58"))
        );
    }
    if text.peek().is_some() {
        expect(text, ",n")?;
        rule.shape = Shape::parse(text, rule.range)?;
    }
    if rule.shape.letter == 'W' && text.take(",").is_some() {
        let start = *text;
        let (found, wanted) = (rule.values.insert(hex_digits(text)).len(), rule.states.into());
        if found != wanted {
            return Err(start.fail(RuleFault::Digits { wanted, may_double: false, found }));
        }
    }
    if matches!(rule.shape.letter, 'W' | '@') {
        rule.shape.suffix = text.take("hl").map(|letter| letter.to_ascii_uppercase());
    }
    Ok([birth, survival])
}

pub fn list(totals: &Totals, within: &str, between: &str) -> String {
    let spelled = totals.iter().map(|run| match (run.start(), run.end()) {
        (first, last) if first == last && within != ".." => first.to_string(),
        (first, last) => format!("{first}{within}{last}"),
    });
    spelled.collect::<Vec<_>>().join(between)
}

impl fmt::Display for RangeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "R{},C{}", self.range, if self.states > 2 { self.states } else { 0 })?;
        self.middle.iter().try_for_each(|&middle| write!(f, ",M{}", u8::from(middle)))?;
        let within = if self.middle.is_some() { ".." } else { "-" };
        write!(f, ",S{},B{}", list(&self.survival, within, ","), list(&self.birth, within, ","))?;
        if self.middle.is_some() || self.shape != Shape::SQUARE {
            write!(f, ",{}", self.shape)?;
        }
        if let Some(values) = &self.values {
            f.write_str(",")?;
            values.iter().try_for_each(|value| write!(f, "{value:X}"))?;
        }
        self.shape.suffix.iter().try_for_each(|letter| write!(f, "{letter}"))
    }
}
