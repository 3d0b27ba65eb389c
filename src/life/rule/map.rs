//! MAP rules: the whole table in base64.
//!
//! Its length tells the neighbourhood. A rule that is read as a MAP is spelled as one, even if counts would
//! do.

use super::counts::parse_states;
use super::nearest::Spelling;
use super::text::Text;
use super::{Around, CENTRE, CROWD, NearestRule, Neighbourhood, RuleError, RuleFault, Table, rearranged};
use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// The arrangements of the cells that a neighbourhood has, in the order of a MAP's bits.
///
/// Golly numbers a hexagon's cells from the bottom row up, except in a Generations rule.
fn entries(neighbourhood: Neighbourhood, is_generations: bool) -> Vec<Around> {
    let mut entries: Vec<Around> =
        (0..=CROWD).filter(|around| around & !(neighbourhood.bits() | CENTRE) == 0).collect();
    if neighbourhood == Neighbourhood::Hexagonal && !is_generations {
        entries.sort_by_key(|&around| rearranged(around, |(x, y)| (x, -y)));
    }
    entries
}

/// Reads what follows `MAP`.
pub fn parse(text: Text<'_>) -> Result<NearestRule, RuleError> {
    if let Some(stray) = text.position(|found| !found.is_ascii_alphanumeric() && !"+/=".contains(found)) {
        return Err(text.split_at(stray).1.fail(RuleFault::Map));
    }
    // A slash is a digit of base64 too, so only the length can tell where the states begin.
    let split = |neighbourhood: Neighbourhood| {
        let length = (2usize << neighbourhood.bits().count_ones()).div_ceil(6);
        let (digits, mut rest) = text.split_at(length);
        while rest.take("=").is_some() {}
        let states = rest.take("/").map(|_| rest);
        let fits = digits.len() == length && rest.len() <= if states.is_some() { 3 } else { 0 };
        Some((neighbourhood, BASE64.decode(digits.as_typed()).ok().filter(|_| fits)?, states))
    };
    let (neighbourhood, bytes, states) =
        Neighbourhood::ALL.into_iter().find_map(split).ok_or(text.fail(RuleFault::Map))?;

    let mut lives = [false; CROWD as usize + 1];
    for (index, entry) in entries(neighbourhood, states.is_some()).into_iter().enumerate() {
        lives[usize::from(entry)] = bytes[index / 8] << (index % 8) & 0x80 != 0;
    }
    let table = Table::from_fn(|around| lives[usize::from(around & (neighbourhood.bits() | CENTRE))]);
    Ok(NearestRule {
        table,
        states: states.map_or(Ok(2), parse_states)?,
        neighbourhood,
        spelling: Spelling::Map,
    })
}

pub fn spell(rule: &NearestRule) -> String {
    let byte = |eight: &[Around]| {
        eight.iter().fold(0, |byte, &around| byte << 1 | u8::from(rule.table.lives(around)))
    };
    let digits =
        BASE64.encode(entries(rule.neighbourhood, rule.states > 2).chunks(8).map(byte).collect::<Vec<u8>>());
    match rule.states {
        2 => format!("MAP{digits}"),
        states => format!("MAP{digits}/{states}"),
    }
}
