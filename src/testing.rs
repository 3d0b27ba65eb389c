//! Helpers for the unit tests.

use crate::engine::gpu::Gpu;
use proptest::test_runner::{Config, RngSeed};
use std::sync::LazyLock;

/// Property tests that try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..Config::default()
    }
}

/// The machine's adapter. Without one the test fails, and the error says what to install.
pub fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Result<Gpu, crate::engine::EngineError>> = LazyLock::new(|| Gpu::open(None));
    GPU.as_ref().unwrap_or_else(|error| panic!("this test needs an adapter, but {error}"))
}

fn parse_shader(source: &str) -> naga::Module {
    naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)))
}

/// The names and offsets of the fields of a shader's struct.
pub fn field_offsets(source: &str, name: &str) -> Vec<(String, usize)> {
    let module = parse_shader(source);
    let (_, kind) = module.types.iter().find(|(_, kind)| kind.name.as_deref() == Some(name)).expect(name);
    let naga::TypeInner::Struct { members, .. } = &kind.inner else { panic!("{name} is not a struct") };
    members.iter().map(|member| (member.name.clone().unwrap_or_default(), member.offset as usize)).collect()
}

/// The value of a shader's integer constant.
pub fn constant(source: &str, name: &str) -> i64 {
    let module = parse_shader(&format!("{source}\nconst WANTED: i32 = i32({name});"));
    let (_, wanted) =
        module.constants.iter().find(|(_, constant)| constant.name.as_deref() == Some("WANTED")).expect(name);
    match module.global_expressions[wanted.init] {
        naga::Expression::Literal(naga::Literal::I32(value)) => value.into(),
        ref other => panic!("{name} is {other:?}"),
    }
}
