//! The library's whole number of any size.
//!
//! It is a type of our own, so that the crate which does the arithmetic is no part of what is promised.

use crate::base::parse_natural;
use dashu_int::UBig;
use std::fmt;
use std::str::FromStr;

/// A generation or a population, exactly.
///
/// It is made from an integer or from text, is compared with a `u64` directly, and is printed with
/// every digit.
///
/// ```
/// use cellarium::Count;
/// let googol: Count = "10^100".parse()?;
/// assert!(googol > Count::from(u64::MAX) && u64::try_from(googol).is_err());
/// assert_eq!(u64::try_from(Count::from(7u8))?, 7);
/// # Ok::<(), cellarium::CountError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) UBig);

/// A number that is no [`Count`], or a count that does not fit an integer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CountError(String);

/// As on the command line: `1000`, `1,000`, `1e3`, `10^3` or `10^9+7`, of up to 1,000 digits.
impl FromStr for Count {
    type Err = CountError;

    fn from_str(text: &str) -> Result<Self, CountError> {
        parse_natural(text).map(Self).map_err(CountError)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

macro_rules! unsigned {
    ($($integer:ty)+) => {$(
        impl From<$integer> for Count {
            fn from(number: $integer) -> Self {
                Self(number.into())
            }
        }

        impl TryFrom<Count> for $integer {
            type Error = CountError;

            fn try_from(count: Count) -> Result<Self, CountError> {
                count.0.try_into().map_err(|_| CountError(format!("the count is past {}", Self::MAX)))
            }
        }
    )+};
}

macro_rules! signed {
    ($($integer:ty)+) => {$(
        impl TryFrom<$integer> for Count {
            type Error = CountError;

            fn try_from(number: $integer) -> Result<Self, CountError> {
                number.try_into().map(Self).map_err(|_| CountError(format!("a count cannot be {number}")))
            }
        }
    )+};
}

unsigned!(u8 u16 u32 u64 u128 usize);
signed!(i32 i64);

/// With this one type alone, so that a plain `5` needs no suffix.
impl PartialEq<u64> for Count {
    fn eq(&self, number: &u64) -> bool {
        self.0 == UBig::from(*number)
    }
}

impl PartialOrd<u64> for Count {
    fn partial_cmp(&self, number: &u64) -> Option<std::cmp::Ordering> {
        self.0.partial_cmp(&UBig::from(*number))
    }
}
