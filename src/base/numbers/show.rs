//! Amounts, and tables of them, written for a person.
//!
//! The text is the same in every locale. Names of files pass through here too, so that none can steer a
//! terminal.

use bytesize::ByteSize;
use std::ffi::OsStr;
use std::fmt::Display;
use std::path::Path;
use thousands::Separable;

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    number.separate_with_commas()
}

/// The same if it has at most 15 digits, and else rounded to two: "1.3 x 10^57".
pub fn brief(number: impl Display) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    match digits.len() {
        ..=15 => grouped(text),
        length => {
            let tenths = (digits[..3].parse::<u32>().unwrap_or(0) + 5) / 10;
            let (tenths, power) = if tenths == 100 { (10, length) } else { (tenths, length - 1) };
            format!("{}{}.{} x 10^{power}", &text[..text.len() - length], tenths / 10, tenths % 10)
        }
    }
}

/// The two ends of some ASCII text, if it is longer than `longest`.
pub fn shortened(text: &str, longest: usize) -> String {
    match text.len() > longest {
        true => {
            let (end, start) =
                (text.floor_char_boundary(longest / 2), text.ceil_char_boundary(text.len() - longest / 2));
            format!("{}…{}", &text[..end], &text[start..])
        }
        false => text.to_owned(),
    }
}

/// Whether a character acts on the text around it: a control, a line separator, or a change of direction.
pub fn is_steering(found: char) -> bool {
    found.is_control() || matches!(found, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A path as harmless text.
pub fn name_of(path: impl AsRef<OsStr>) -> String {
    path.as_ref().to_string_lossy().replace(is_steering, "?")
}

/// The last part of a path as harmless text.
pub fn short_name_of(path: &Path) -> String {
    name_of(path.file_name().unwrap_or_default())
}

/// A count and its noun: "1 cell", "2,000 cells".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    let plural = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// Some phrases as one: "a, b and c".
pub fn listed(phrases: &[impl AsRef<str>]) -> String {
    let phrases: Vec<&str> = phrases.iter().map(AsRef::as_ref).collect();
    match &phrases[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => phrases.concat(),
    }
}

/// An amount of memory in binary units: "1.5 GiB".
pub fn bytes(count: u128) -> String {
    match u64::try_from(count) {
        Ok(count) => ByteSize(count).display().iec().to_string(),
        Err(_) => format!("{} EiB", grouped(count >> 60)),
    }
}

/// A rate to about three figures: "7.95 G".
pub fn rounded(mut value: f64) -> String {
    let units = ["", "k", "M", "G", "T"];
    match value {
        f64::INFINITY => return "over 10^308".to_owned(),
        9.995e14.. => return brief(format!("{value:.0}")),
        _ => {}
    }
    let mut unit = 0;
    while value >= 999.5 && unit + 1 < units.len() {
        value /= 1000.0;
        unit += 1;
    }
    let decimals = match value {
        99.95.. => 0,
        9.995.. => usize::from(unit > 0),
        _ if unit == 0 => usize::from(value.fract() != 0.0),
        _ => 2,
    };
    format!("{value:.decimals$} {}", units[unit]).trim_end().to_owned()
}

/// A time in the one unit that suits it: "40 s", "12 min", "3 days".
pub fn time_span(seconds: f64) -> String {
    let units = [(1.0, "s"), (60.0, "min"), (3600.0, "h"), (86_400.0, "days"), (31_557_600.0, "years")];
    let (length, name) = units.into_iter().rfind(|(length, _)| seconds >= 1.5 * length).unwrap_or(units[0]);
    format!("{} {name}", grouped(format!("{:.0}", (seconds / length).max(1.0))))
}

/// Columns of text, each as wide as its longest entry. The first `left` are flush left.
pub fn table<const N: usize>(rows: &[[String; N]], left: usize) -> String {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cell = |(column, (text, &width)): (usize, (&String, &usize))| {
            // A width in a format string cannot be over 65,535.
            let blanks = " ".repeat(width - text.chars().count());
            if column < left { format!("{text}{blanks}") } else { blanks + text }
        };
        row.iter().zip(&widths).enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end().to_owned()
            + "\n"
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_read_well() {
        assert_eq!(grouped(-123_456), "-123,456");
        assert_eq!(grouped(1000), "1,000");
        assert_eq!(counted(1, "cell"), "1 cell");
        assert_eq!(counted(0, "cell"), "0 cells");
        assert_eq!(bytes(3 << 29), "1.5 GiB");
        assert_eq!(bytes(12), "12 B");
        assert_eq!(rounded(7.954e9), "7.95 G");
        assert_eq!(rounded(999.7), "1.00 k");
        assert_eq!(
            [0.2, 89.0, 100.0, 1e5, 1e12].map(time_span),
            ["1 s", "89 s", "2 min", "28 h", "31,688 years"]
        );
        assert_eq!(rounded(59.8), "60");
        assert_eq!([rounded(2.51e40), rounded(f64::INFINITY)], ["2.5 x 10^40", "over 10^308"]);
        assert_eq!(
            [-999_999_999_999_999, -1_399_999_999_999_999i64].map(brief),
            ["-999,999,999,999,999", "-1.4 x 10^15"]
        );
        assert_eq!(brief(9_990_000_000_000_000u64), "1.0 x 10^16");
        assert_eq!(rounded(1.84), "1.8");
    }
}
