//! Ties an origin to the cells that it has led to.
//!
//! A save seals the origin, and a load believes it only if the cells still fit.

use crate::base::Progress;
use crate::engine::{Engine, EngineError, Summary};
use crate::formats::{Provenance, Seal, Stamp};
use crate::life::Cells;
use crate::life::tree::fingerprint;
use dashu_int::UBig;

/// A tree of more cells is sealed by its shape, since a checksum lists them all.
const MOST_LISTED_CELLS: u32 = 1 << 24;

/// What a file of the board is to say of its provenance, if anything.
pub fn stamp_of(
    engine: &mut dyn Engine,
    provenance: &Provenance,
    generation: &UBig,
) -> Result<Option<Stamp>, EngineError> {
    let Provenance::Made(origin) = provenance else {
        return Ok((*provenance == Provenance::Edited).then_some(Stamp::Edited));
    };
    let Summary { population, bounds } = engine.summary()?;
    let is_small = population <= MOST_LISTED_CELLS.into() && bounds.is_none_or(|life| life.is_near());
    let seal = match if is_small { None } else { shape(engine)? } {
        None => engine.checksum()?.map(Seal::Checksum),
        shape => shape,
    };
    Ok(seal.map(|seal| Stamp::Made { origin: origin.clone().into(), generation: generation.clone(), seal }))
}

pub fn fits_seal(engine: &mut dyn Engine, seal: Seal) -> Result<bool, EngineError> {
    Ok(match seal {
        Seal::Checksum(checksum) => engine.checksum()? == Some(checksum),
        Seal::Shape(_) => shape(engine)? == Some(seal),
    })
}

/// `None` unless the engine holds a tree.
fn shape(engine: &mut dyn Engine) -> Result<Option<Seal>, EngineError> {
    let Some(life) = engine.summary()?.bounds else { return Ok(None) };
    let place = u64::from(crc32fast::hash(life.corner().to_string().as_bytes()));
    let cells = engine.tree(&life, &Progress::default())?;
    Ok(cells.as_ref().and_then(Cells::as_tree).map(|tree| Seal::Shape(fingerprint(tree) ^ place)))
}
