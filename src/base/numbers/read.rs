//! Numbers as people type them, read exactly. An error is a phrase to show beside the field.
//!
//! No whole number passes through a float, and one of over 1,000 digits is refused before it is computed.

use crate::base::grouped;
use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem};
use std::ops::RangeInclusive;
use std::sync::LazyLock;

const MAX_DIGITS: usize = 1000;

fn malformed() -> String {
    "expected a whole number from 0 up, such as 1000, 1,000, 1e3, 10^3 or 10^9+7".to_owned()
}

fn too_long() -> String {
    format!("the number is past the limit of {} digits", grouped(MAX_DIGITS))
}

/// Reads `1000000`, `1,000,000`, `1_000_000`, `1e6`, `2.5e6` or `10^6`, or one such plus or minus
/// another, as in `10^9+7`.
pub fn parse_natural(text: &str) -> Result<UBig, String> {
    if text.trim().len() > 4 * MAX_DIGITS {
        return Err(too_long());
    }
    let text = text.replace("**", "^").replace('−', "-");
    let sign = text.match_indices(['+', '-']).find(|&(at, _)| !text[..at].ends_with(['e', 'E']));
    let number = match sign {
        None => term(&text)?,
        Some((at, sign)) => match (term(&text[..at])?, term(&text[at + 1..])?) {
            (first, second) if sign == "+" => first + second,
            (first, second) if first >= second => first - second,
            _ => return Err(malformed()),
        },
    };
    if number <= *greatest_number() { Ok(number) } else { Err(too_long()) }
}

/// A number with no sum in it.
fn term(text: &str) -> Result<UBig, String> {
    let text = text.trim();
    let whole = |text: &str| digits(text.trim()).ok_or_else(malformed);
    let power = |base: UBig, exponent: UBig| match usize::try_from(&exponent) {
        _ if base <= UBig::ONE && !exponent.is_zero() => Ok(base),
        Ok(exponent) if exponent.saturating_mul(base.bit_len()) <= 8 * MAX_DIGITS => Ok(base.pow(exponent)),
        _ => Err(too_long()),
    };
    let ten = || UBig::from(10u8);
    Ok(if let Some((base, exponent)) = text.split_once('^') {
        power(whole(base)?, whole(exponent)?)?
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        if !decimals.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(malformed());
        }
        let scaled = whole(&format!("{}{decimals}", whole(units)?))?
            * power(ten(), whole(exponent.trim_start_matches('+'))?)?;
        Some(scaled.div_rem(ten().pow(decimals.len())))
            .filter(|(_, rest)| rest.is_zero())
            .ok_or_else(malformed)?
            .0
    } else {
        whole(text)?
    })
}

/// Digits, with underscores anywhere, or commas or spaces between the thousands.
fn digits(text: &str) -> Option<UBig> {
    let groups: Vec<&str> = text.split([',', ' ', '\u{a0}', '\u{202f}']).collect();
    let in_thousands = groups.len() == 1
        || ((1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3));
    let plain = groups.concat().replace('_', "");
    (in_thousands && plain.bytes().all(|byte| byte.is_ascii_digit())).then(|| plain.parse().ok())?
}

/// The same from 1 up.
pub fn parse_positive(text: &str) -> Result<UBig, String> {
    Some(parse_natural(text)?)
        .filter(|number| !number.is_zero())
        .ok_or_else(|| "the least allowed is 1".to_owned())
}

/// A number within `range`.
pub fn parse_within(text: &str, range: RangeInclusive<u64>) -> Result<u64, String> {
    match u64::try_from(parse_natural(text)?) {
        Ok(number) if range.contains(&number) => Ok(number),
        Ok(number) if number < *range.start() => Err(format!("the least allowed is {}", range.start())),
        _ => Err(format!("the number is past the limit of {}", grouped(range.end()))),
    }
}

pub fn parse_count(text: &str) -> Result<u64, String> {
    parse_within(text, 0..=u64::MAX)
}

/// The greatest number that can be typed, and so the last generation of any board.
pub fn greatest_number() -> &'static UBig {
    static GREATEST: LazyLock<UBig> = LazyLock::new(|| UBig::from(10u8).pow(MAX_DIGITS) - 1u8);
    &GREATEST
}

/// Reads an amount of memory, such as `500M` or `2 GiB`. Every unit is a power of 1,024.
pub fn parse_bytes(text: &str) -> Result<u64, String> {
    let text = text.to_ascii_lowercase();
    let text = text.trim().trim_end_matches('b').trim_end_matches('i');
    let in_unit = |(power, unit): (i32, char)| {
        let number = text.strip_suffix(unit)?.trim();
        let number = parse_count(number).map(|whole| whole as f64).or_else(|_| number.parse()).ok()?;
        Some(number * 1024f64.powi(power))
    };
    let bytes = (1..).zip(['k', 'm', 'g', 't']).find_map(in_unit);
    bytes
        .filter(|&bytes| bytes >= 1.0)
        .map(|bytes| bytes as u64)
        .ok_or_else(|| "expected an amount with its unit, such as 500M or 2.5G".into())
}

/// Reads a share from 0 to 1, or a percentage. From 2 up, that needs no sign.
pub fn parse_density(text: &str) -> Result<f64, String> {
    let text = text.trim().replace(',', ".");
    let number = text.strip_suffix('%').unwrap_or(&text).trim().parse::<f64>().ok();
    let is_percentage = |number: f64| text.ends_with('%') || number >= 2.0;
    number
        .map(|number| if is_percentage(number) { number / 100.0 } else { number })
        .filter(|density| (0.0..=1.0).contains(density))
        .ok_or_else(|| "expected a density from 0 to 1, or a percentage, such as 0.35 or 35%".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_million_is_exact() {
        for text in
            ["1000000", "1,000,000", "1 000 000", "1_000_000", "1e6", "1E+6", "0.1e7", "10^6", " 1,000 ^ 2 "]
        {
            assert_eq!(parse_count(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(parse_count("9.007199254740993e15"), Ok((1 << 53) + 1));
        assert_eq!(parse_natural("1e999").unwrap().to_string().len(), 1000);
        assert_eq!(parse_natural("2^3321").unwrap().to_string().len(), 1000);
    }

    #[test]
    fn a_modulus_may_be_a_sum_or_a_difference() {
        for text in ["10^9+7", "1e9 + 7", "1e+9+7", "10**9+7", "7+10^9"] {
            assert_eq!(parse_count(text), Ok(1_000_000_007), "{text}");
        }
        assert_eq!(parse_count("2^64-1"), Ok(u64::MAX));
        assert!(["1-2", "1+", "1+2+3"].iter().all(|text| parse_count(text).is_err()));
    }

    #[test]
    fn doubtful_and_oversized_numbers_are_refused() {
        for text in ["", "-1", "1,5", "1234,567", "1.5", "1.25e1", "1e-3", "e5", "ten", "2^", "1^2^3", "+-3"]
        {
            assert!(parse_natural(text).expect_err(text).starts_with("expected"), "{text}");
        }
        for text in ["1e1000", "9^99999999999999999999", &"7".repeat(100_000)] {
            assert!(parse_natural(text).unwrap_err().contains("limit of 1,000 digits"));
        }
    }

    #[test]
    fn bytes_and_densities() {
        assert_eq!(["500M", "2.5 GiB", "64kb"].map(parse_bytes), [Ok(500 << 20), Ok(5 << 29), Ok(64 << 10)]);
        assert_eq!(["1e3M", "1,000M", "10^3 m"].map(parse_bytes), [(); 3].map(|()| Ok(1000 << 20)));
        assert!(["500", "M", "-1G", "0K", "3 apples"].iter().all(|text| parse_bytes(text).is_err()));

        assert_eq!((parse_density("25%"), parse_density(".5")), (Ok(0.25), Ok(0.5)));
        for text in ["50", "50%", " 50 % ", "0,5"] {
            assert_eq!(parse_density(text), Ok(0.5), "{text}");
        }
        assert!(["1.5", "101", "-5", "NaN"].iter().all(|text| parse_density(text).is_err()));
    }
}
