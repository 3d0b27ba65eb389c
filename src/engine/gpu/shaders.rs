//! The shaders that step a rule, as text.
//!
//! They are for people who want to read them, or to count what they cost.

use super::layout::{MARGIN as HALO, TILE_ROWS, margin_for};
use super::rule_text::lane_rows;
use super::tables::Tables;
use super::{Kernel, StripWidth, Variant};
use crate::life::Rule;
use crate::life::rule::Family;

/// A shader that steps cells, as it is compiled with skipping.
pub struct Shader {
    pub name: &'static str,
    pub source: String,
    /// The words that an invocation advances in one turn of its main loop, halos left out.
    pub useful_words_per_loop: f64,
}

/// The kernels to choose from for a rule of 512 neighbourhoods, and for any other those that make a generation together.
pub fn shaders_of(rule: &Rule, dead_edges: bool) -> Vec<Shader> {
    if let Family::Nearest(rule) = *rule.family() {
        let shader = |variant: Variant| Shader {
            name: variant.name(),
            source: Kernel::Step { variant, rule, dead_edges, skip: true }.source(variant.strip(), HALO),
            useful_words_per_loop: (variant.strip().words() as i64 * lane_rows(rule) as i64 * TILE_ROWS
                / (TILE_ROWS + 2 * HALO)) as f64,
        };
        return Variant::ALL.map(shader).into();
    }
    let kernels = match Tables::of(rule).map(|tables| tables.kernel) {
        Some(last @ Kernel::Verdict { planes }) => {
            vec![("sums", Kernel::Sums { planes }), ("totals", Kernel::Totals), ("verdicts", last)]
        }
        lookup => lookup.into_iter().map(|kernel| ("lookup", kernel)).collect(),
    };
    let shader = |(name, kernel): (&'static str, Kernel)| Shader {
        name,
        source: kernel.source(StripWidth::Narrow, margin_for(rule)),
        useful_words_per_loop: 1.0 / 32.0,
    };
    kernels.into_iter().map(shader).collect()
}
