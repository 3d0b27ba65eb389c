//! The mark by which a checkpoint tells the run that it belongs to.
//!
//! It is a part of a snapshot's head, and the same in every version. Its numbers are decimal strings
//! there, since many readers of JSON round large ones.

use crate::base::parse_natural;
use dashu_int::UBig;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunMark {
    /// Tells the board that it started from.
    pub start: String,
    /// If the last command went on from the checkpoint itself: from which generation, and for how many.
    #[serde(default, serialize_with = "write_leg", deserialize_with = "read_leg")]
    pub leg: Option<(UBig, UBig)>,
}

fn write_leg<S: Serializer>(leg: &Option<(UBig, UBig)>, out: S) -> Result<S::Ok, S::Error> {
    leg.as_ref().map(|(from, length)| [from.to_string(), length.to_string()]).serialize(out)
}

/// A leg that is no pair of numbers is no leg.
fn read_leg<'a, D: Deserializer<'a>>(source: D) -> Result<Option<(UBig, UBig)>, D::Error> {
    let leg = Option::<[String; 2]>::deserialize(source)?;
    Ok(leg.and_then(|[from, length]| parse_natural(&from).ok().zip(parse_natural(&length).ok())))
}
