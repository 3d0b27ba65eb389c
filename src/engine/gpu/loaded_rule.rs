//! The table of a rule whose kernels go a cell at a time, on the device.
//!
//! The boards that are made from one another share it.

use super::layout::Layout;
use super::tables::Tables;
use super::{Buffer, Gpu};
use crate::engine::EngineError;
use crate::life::Rule;
use std::sync::Arc;

#[derive(Clone)]
pub struct LoadedRule {
    pub tables: Arc<Tables>,
    pub table: Buffer,
}

/// A table goes up in pieces of this size.
const UPLOAD_WORDS: usize = 1 << 20;

impl LoadedRule {
    /// `None` for a rule whose kernel is made of gates.
    pub fn new(gpu: &Gpu, rule: &Rule) -> Result<Option<Self>, EngineError> {
        let Some(tables) = Tables::of(rule) else { return Ok(None) };
        let table = gpu.scratch(4 * tables.words.len() as u64)?;
        for (start, piece) in (0..).step_by(4 * UPLOAD_WORDS).zip(tables.words.chunks(UPLOAD_WORDS)) {
            gpu.submit(|_| gpu.queue().write_buffer(&table, start, bytemuck::cast_slice(piece)))?.wait()?;
        }
        Ok(Some(Self { tables: Arc::new(tables), table }))
    }

    pub fn work_bytes(&self, layout: &Layout) -> u64 {
        self.tables.terms.map_or(4, |terms| terms.work_bytes(layout.board))
    }
}
