//! `cellarium adapters` and `cellarium shader`

use super::output::{Output, table};
use crate::engine::gpu::{Adapter, StripWidth, list_adapters, stepping_shader};
use crate::life::amount::bytes;
use crate::life::{Edges, Grid, Rule, parse_rule};
use crate::workbench::Error;
use serde_json::json;

#[derive(clap::Args)]
pub struct ShaderOptions {
    /// The rule. With a :P grid the shader masks dead edges
    #[arg(long, default_value = "B3/S23", value_parser = parse_rule)]
    rule: (Rule, Option<Grid>),
}

pub fn adapters() -> Result<Output, Error> {
    let adapters = list_adapters()?;
    let entry = |adapter: &Adapter| {
        json!({
            "name": adapter.name,
            "backend": adapter.backend,
            "software": adapter.is_software(),
            "max_binding_bytes": adapter.max_binding_bytes,
        })
    };
    let row = |adapter: &Adapter| {
        let kind = if adapter.is_software() { "software" } else { "GPU" };
        [adapter.name.clone(), adapter.backend.into(), kind.into(), bytes(adapter.max_binding_bytes.into())]
    };
    let mut rows = vec![["adapter", "backend", "kind", "largest binding"].map(String::from)];
    rows.extend(adapters.iter().map(row));
    Ok(Output::new(json!({ "adapters": adapters.iter().map(entry).collect::<Vec<_>>() }), table(&rows, 3)))
}

/// The text is the kernel in use alone, so that it can be fed to a compiler.
pub fn shader(options: &ShaderOptions) -> Output {
    let (rule, grid) = options.rule;
    let source = |strip| stepping_shader(rule, matches!(grid, Some(Grid::Bounded(_, Edges::Dead))), strip);
    let kernels = StripWidth::ALL
        .map(|strip| json!({ "name": strip.kernel_name(), "wgsl": source(strip), "useful_words_per_loop": strip.useful_words_per_loop() }));
    Output::new(json!({ "kernels": kernels }), source(StripWidth::default()))
}
