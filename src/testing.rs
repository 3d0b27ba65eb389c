//! Helpers for the unit tests.

use crate::engine::gpu::Gpu;
use crate::life::Rule;
use crate::life::rule::{CROWD, Family, Home, Marks, NearestRule, Neighbourhood, RuleFile, Section};
use base64::Engine;
use proptest::prelude::*;
use proptest::sample::select;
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

#[track_caller]
pub fn nearest(rule: &Rule) -> NearestRule {
    let Family::Nearest(rule) = rule.family() else { panic!("{rule} is of another family") };
    *rule
}

pub fn any_marked_rule() -> impl Strategy<Value = Rule> {
    (any_rule(), select(&Marks::ALL))
        .prop_filter_map("one that can have marks", |(base, marks)| base.with_marks(Some(marks)))
}

/// Rules of every shape and notation, whose counts are such that a soup neither dies nor fills at once.
pub fn any_range_rule(ranges: impl Strategy<Value = i64>) -> impl Strategy<Value = Rule> {
    let states = prop_oneof![3 => Just(2), 2 => 3..7usize, 1 => Just(256)];
    (ranges, states, "[MMMNC2BD+X*#HA3GL@W]", any::<u64>()).prop_filter_map(
        "a valid rule",
        |(range, states, shape, seed)| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let cells = ((2 * range + 1) * (2 * range + 1)) as usize;
            let lattice = ["", "H", "L"][rng.usize(..3)];
            let has_values = rng.bool();
            let mut digits =
                |count: usize, radix: u32| (0..count).map(|_| rng.digit(radix)).collect::<String>();
            let shape = match shape.as_str() {
                "@" => format!("@{}{lattice}", digits(cells / 4, 16)),
                "W" if has_values => format!("W{},0{}{lattice}", digits(cells, 11), digits(states - 1, 3)),
                "W" => format!("W{}{lattice}", digits(cells, 11)),
                _ => shape,
            };
            let empty = Rule::resolve(&format!("R{range},C{states},S,B,N{shape}")).ok()?.rule;
            let Family::Range(empty) = empty.family() else { return None };
            let most = *empty.totals().end();
            let mut run = |least: i64, within: &str| {
                let first = rng.i64(least..=(most / 3).max(least));
                format!("{first}{within}{}", rng.i64(first..=(first + most / 3).min(most).max(first)))
            };
            let counts = match seed % 4 {
                0 => format!("M1,S{},B{}", run(0, ".."), run(1, "..")),
                1 if states == 2 => {
                    format!("S{},{},B0,{}", run(0, "-"), most - (seed >> 2 & 1) as i64, run(1, "-"))
                }
                _ => format!("S{},{},B{},{}", run(0, "-"), run(0, "-"), run(1, "-"), run(1, "-")),
            };
            Some(Rule::resolve(&format!("R{range},C{states},{counts},N{shape}")).ok()?.rule)
        },
    )
}

/// The text of a table with any neighbourhood and symmetry, and with variables that are bound and free.
pub fn any_table() -> impl Strategy<Value = String> {
    let shapes: &[(&str, usize, &str)] = &[
        ("vonNeumann", 5, "none permute rotate4 rotate4reflect reflect_horizontal"),
        ("Moore", 9, "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal"),
        ("hexagonal", 7, "none permute rotate2 rotate3 rotate6 rotate6reflect"),
        ("oneDimensional", 3, "none permute reflect"),
    ];
    (select(shapes), prop_oneof![4 => 2..6u16, 1 => Just(40), 1 => Just(256)], any::<u64>()).prop_map(
        |((shape, cells, symmetries), states, seed)| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let symmetry = rng.choice(symmetries.split(' ').collect::<Vec<_>>()).unwrap();
            let mut text = format!(
                "@RULE Drawn\n@TABLE\nn_states:{states}\nneighborhood:{shape}\nsymmetries:{symmetry}\n"
            );
            for name in 0..cells {
                text += &format!("var v{name}={{0,1,{},{}}}\n", rng.u16(..states), rng.u16(..states));
            }
            text += &format!("{}0\n", "0,".repeat(cells));
            for _ in 0..rng.usize(1..8) {
                let field = |place: usize| match rng.u8(..8) {
                    0 => rng.u16(..states.min(3)).to_string(),
                    1 => "v0".to_owned(),
                    _ => format!("v{place}"),
                };
                let inputs: Vec<String> = (0..cells).map(field).collect();
                let result = if rng.bool() {
                    inputs[rng.usize(..cells)].clone()
                } else {
                    rng.u16(..states).to_string()
                };
                text += &format!("{},{result}\n", inputs.join(","));
            }
            text
        },
    )
}

pub fn any_file_rule() -> impl Strategy<Value = Rule> {
    any_table().prop_map(|text| RuleFile::parse("Drawn", &text, Section::Prose, Home::Inside).unwrap().into())
}

/// Rules of 512 neighbourhoods, with and without B0 and further states.
pub fn any_rule() -> impl Strategy<Value = Rule> {
    let counted = ("0?1?2?3?4?5?6?7?8?", "0?1?2?3?4?5?6?7?8?", Just(""));
    let hexagonal = ("0?1?2?3?4?5?6?", "0?1?2?3?4?5?6?", Just("H"));
    let von_neumann = ("0?1?2?3?4?", "0?1?2?3?4?", Just("V"));
    let letters =
        "0?(1[ce])?(2-?[aceikn]{1,3})?3-?[acejkqy]{0,3}(4-?[acinrtwz]{1,4})?(5[ajr])?(6-?[ik])?(7e)?8?";
    let by_counts = prop_oneof![counted, hexagonal, von_neumann, (letters, letters, Just(""))]
        .prop_map(|(birth, survival, suffix)| (format!("B{birth}/S{survival}"), suffix));
    let by_map = (select(&Neighbourhood::ALL), proptest::collection::vec(any::<u8>(), 64));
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

/// An archive of some named files.
pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
