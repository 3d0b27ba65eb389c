//! The header of an RLE file: `x = 3, y = 3, rule = B3/S23`.
//!
//! It may follow other text on its line, be wrapped, or run on into the cells. So the rule ends where the
//! resolver says that it does, and what is left must look like cells or is refused.

use super::size::{next_key, size_of, starts_as_header, value_of};
use crate::formats::context::ReadContext;
use crate::formats::scanner::{LINE_BYTES, Scanner, before, strip_word};
use crate::formats::{Fault, ReadError, Unread};
use crate::life::{Rule, Size};

/// The most words that a rule is taken to have: "Conway's Game of Life", or "B3 / S23 : T8 , 6".
const MOST_RULE_WORDS: usize = 7;

/// Reads the header if there is one, and returns its size. Cells may follow on the same line.
pub fn read(scanner: &mut Scanner<'_>, context: &mut ReadContext) -> Result<Option<Size>, ReadError> {
    let line = scanner.peek_line()?;
    if !starts_as_header(&line) {
        return Ok(None);
    }
    let (declared, rest) = size_of(&line).map_err(|rest| {
        let is_too_large = rest.bytes().take_while(u8::is_ascii_digit).count() > 18;
        scanner.fail(before(&line, rest), if is_too_large { Fault::TooFar } else { Fault::Header })
    })?;
    let earlier_grid = context.file.grid;
    scanner.pass(before(&line, rest))?;
    let mut has_rule = read_keys(scanner, context)?;
    // A mail program may have wrapped the line.
    if scanner.peek_filled_line()?.is_some_and(|line| value_of("rule", &line).is_some()) {
        has_rule |= read_keys(scanner, context)?;
    }
    // Golly centres a body only on a grid that the header itself names.
    context.file.declared = (has_rule || earlier_grid.is_none()).then_some(declared);
    Ok(Some(declared))
}

/// Reads the rest of a header's line up to any cells, and returns whether it gave a rule.
fn read_keys(scanner: &mut Scanner<'_>, context: &mut ReadContext) -> Result<bool, ReadError> {
    let line = scanner.peek_line()?;
    let mut rest = next_key(&line);
    let mut has_rule = false;
    loop {
        let key = &rest[..rest.bytes().take_while(u8::is_ascii_alphabetic).count()];
        let Some(value) = value_of(key, rest).filter(|_| !key.is_empty()) else { break };
        rest = if strip_word(key, "rule").is_some() {
            let rule = rule_at(value);
            context.set_rule(scanner, &line, rule.trim_matches(['"', '\'']))?;
            has_rule = true;
            next_key(&value[rule.len()..])
        } else {
            context.leave_out(Unread::HeaderKeys);
            next_key(&value[value.find([',', ' ']).unwrap_or(value.len())..])
        };
    }
    if let Some((_, after)) = rest.strip_prefix('(').and_then(|remark| remark.split_once(')')) {
        rest = next_key(after);
    }
    // A stray number here would otherwise become the count of the first run.
    let is_cells = rest.len() > LINE_BYTES / 2
        || rest.contains(['$', '!'])
        || (rest.contains(['b', 'o']) && rest.chars().all(|found| "0123456789bo ".contains(found)));
    if !(rest.is_empty() || rest.starts_with('#') || is_cells) {
        return Err(scanner.fail(before(&line, rest), Fault::Header));
    }
    scanner.pass(before(&line, rest))?;
    Ok(has_rule)
}

/// The rule that some text starts with. It ends at a blank, unless that is within a name or beside
/// a mark that divides the rule.
fn rule_at(text: &str) -> &str {
    let is_joint =
        |words: &[&str]| words[0].ends_with(['/', ':', ',']) || words[1].starts_with(['/', ':', ',', 'S']);
    let is_one_rule = |rule: &&str| {
        let words: Vec<&str> = rule.split_whitespace().collect();
        Rule::resolve(rule).is_ok_and(|found| {
            found.alias.is_some() || found.rule.marks().is_some() || words.windows(2).all(is_joint)
        })
    };
    let words = text.split_whitespace().take(MOST_RULE_WORDS);
    let starts: Vec<&str> = words
        .map(|word| text[..before(text, word).len() + word.len()].trim_end_matches([',', ';']))
        .collect();
    let found = starts.iter().copied().rfind(is_one_rule).or(starts.first().copied()).unwrap_or(text);
    // The first words of a name that we do not know may be one that we do.
    let is_more_of_name = |rule: &&str| {
        let more = &rule[found.len()..];
        more.starts_with(' ') && more.chars().all(|found| found.is_alphabetic() || " '-".contains(found))
    };
    let longest =
        starts.iter().copied().rfind(|rule| rule.len() == text.trim_end().len() && is_more_of_name(rule));
    longest.filter(|_| !found.contains('/')).unwrap_or(found)
}
