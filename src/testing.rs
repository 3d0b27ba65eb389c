//! Helpers for the unit tests.

use crate::engine::gpu::Gpu;
use crate::life::Rule;
use crate::life::rule::{CROWD, Neighbourhood};
use base64::Engine;
use proptest::prelude::*;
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

/// Rules of every family, with and without B0 and further states.
pub fn any_rule() -> impl Strategy<Value = Rule> {
    let counted = ("0?1?2?3?4?5?6?7?8?", "0?1?2?3?4?5?6?7?8?", Just(""));
    let hexagonal = ("0?1?2?3?4?5?6?", "0?1?2?3?4?5?6?", Just("H"));
    let von_neumann = ("0?1?2?3?4?", "0?1?2?3?4?", Just("V"));
    let letters =
        "0?(1[ce])?(2-?[aceikn]{1,3})?3-?[acejkqy]{0,3}(4-?[acinrtwz]{1,4})?(5[ajr])?(6-?[ik])?(7e)?8?";
    let by_counts = prop_oneof![counted, hexagonal, von_neumann, (letters, letters, Just(""))]
        .prop_map(|(birth, survival, suffix)| (format!("B{birth}/S{survival}"), suffix));
    let by_map = (proptest::sample::select(&Neighbourhood::ALL), proptest::collection::vec(any::<u8>(), 64));
    let by_map = by_map.prop_map(|(neighbourhood, bytes)| {
        let length = usize::from(CROWD + 1) >> (11 - neighbourhood.bits().count_ones());
        (format!("MAP{}", base64::engine::general_purpose::STANDARD.encode(&bytes[..length])), "")
    });
    let states = prop_oneof![3 => Just(2), 2 => Just(3), 2 => 4..7, 1 => 7..=256];
    (prop_oneof![4 => by_counts, 1 => by_map], states).prop_map(|((rule, suffix), states)| {
        // A rule with B0 cannot have more states.
        Rule::resolve(&format!("{rule}/{states}{suffix}"))
            .or(Rule::resolve(&format!("{rule}{suffix}")))
            .unwrap()
            .rule
    })
}

/// The machine's adapter. Without one the test fails, and the error says what to install.
pub fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Result<Gpu, crate::engine::EngineError>> = LazyLock::new(|| Gpu::open(None));
    GPU.as_ref().unwrap_or_else(|error| panic!("this test needs an adapter, but {error}"))
}

pub fn parse_shader(source: &str) -> naga::Module {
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
