//! `cellarium adapters` and `cellarium shader`
//!
//! Neither opens a device, so both work where a driver would fail.

use super::options::RuleOptions;
use super::output::Output;
use crate::base::{bytes, table};
use crate::document::Error;
use crate::engine::gpu::{Adapter, Shader, Variant, computing_candidates, remembered_variant, shaders_of};
use crate::life::{Edges, Resolved, Rule};
use serde_json::json;

#[derive(clap::Args)]
pub struct ShaderOptions {
    /// The rule. With a :P grid the shader masks dead edges
    #[arg(long, default_value = "B3/S23")]
    rule: String,
    #[command(flatten)]
    folders: RuleOptions,
}

pub fn adapters() -> Result<Output, Error> {
    let adapters: Vec<Adapter> = computing_candidates(None)?.into_iter().map(|found| found.adapter).collect();
    let entry = |adapter: &Adapter| {
        json!({
            "name": adapter.name,
            "backend": adapter.backend.to_str(),
            "software": adapter.is_software(),
            "max_binding_bytes": adapter.max_binding_bytes,
            "kernel": remembered_variant(adapter).map(Variant::name),
        })
    };
    let row = |adapter: &Adapter| {
        let kind = if adapter.is_software() { "software" } else { "GPU" };
        let kernel = remembered_variant(adapter).map_or("not timed yet", Variant::name);
        [
            adapter.name.clone(),
            adapter.backend.to_str().into(),
            kind.into(),
            kernel.into(),
            bytes(adapter.max_binding_bytes.into()),
        ]
    };
    let mut rows = vec![["adapter", "backend", "kind", "kernel", "largest binding"].map(String::from)];
    rows.extend(adapters.iter().map(row));
    Ok(Output::new(json!({ "adapters": adapters.iter().map(entry).collect::<Vec<_>>() }), table(&rows, 4)))
}

/// The text is the first kernel alone, so that it can be fed to a compiler.
pub fn shader(options: &ShaderOptions) -> Result<Output, Error> {
    let Resolved { rule, grid, .. } =
        options.folders.resolve(Some(&options.rule), None)?.unwrap_or(Resolved::new(Rule::LIFE, None));
    let shaders = shaders_of(&rule, grid.is_some_and(|grid| grid.edges() == Edges::Dead));
    let entry = |shader: &Shader| {
        let words = shader.useful_words_per_loop;
        let words = if words >= 1.0 { json!(words as u64) } else { json!(words) };
        json!({ "name": shader.name, "wgsl": shader.source, "useful_words_per_loop": words })
    };
    Ok(Output::new(
        json!({ "kernels": shaders.iter().map(entry).collect::<Vec<_>>() }),
        shaders[0].source.clone(),
    ))
}
