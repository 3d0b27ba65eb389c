//! Wolfram's one-dimensional rules, as in `W30`.
//!
//! Each row is a generation of the line. So a cell is born by the three above it, and none ever dies.

use super::nearest::Spelling;
use super::text::Text;
use super::{CENTRE, NearestRule, RuleError, RuleFault, Table};

/// Reads what follows the `W`.
pub fn parse(mut text: Text<'_>) -> Result<NearestRule, RuleError> {
    let start = text;
    let number = text.number().and_then(|number| u8::try_from(number).ok());
    let number = number.filter(|number| number % 2 == 0 && text.peek().is_none());
    let number =
        number.ok_or(start.fail(RuleFault::Other("W must be followed by an even number from 0 to 254")))?;
    let table = Table::from_fn(|around| around & CENTRE != 0 || number >> (around >> 6) & 1 != 0);
    Ok(NearestRule { table, spelling: Spelling::Wolfram(number), ..NearestRule::LIFE })
}
