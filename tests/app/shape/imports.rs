//! The table of floors, and the order among the files of a room.

use super::source::{Source, SourceFile};
use std::collections::{BTreeMap, BTreeSet};

/// A room uses only rooms on lower floors.
const FLOORS: [&[&str]; 9] = [
    &["base"],
    &["life", "puzzles"],
    &["engine", "formats"],
    &["render"],
    &["analysis"],
    &["document"],
    &["app", "cli"],
    &["ui"],
    &["window"],
];

/// Names that only these folders may use.
const CONFINED: [(&str, &[&str]); 5] = [
    ("wgpu", &["engine/gpu", "render", "window"]),
    ("egui", &["ui", "window"]),
    ("winit", &["window"]),
    // Whatever tells one family of rules from another is a part of the rules or a kernel.
    ("Family", &["life/rule", "life/reference", "engine/cpu", "engine/gpu", "engine/gates", "engine/tests"]),
    (
        "NearestRule",
        &["life/rule", "life/reference", "engine/cpu", "engine/gpu", "engine/gates", "engine/tests"],
    ),
];

fn floor_of(room: &str) -> Option<usize> {
    FLOORS.iter().position(|rooms| rooms.contains(&room))
}

fn trespasses(source: &Source) -> Vec<String> {
    let mut found = BTreeSet::new();
    for file in source.0.iter().filter(|file| file.name.contains('/')) {
        let Some(floor) = floor_of(file.room()) else {
            found.insert(format!("{} is in no room", file.name));
            continue;
        };
        for path in file.paths.iter().chain(&file.test_paths) {
            let other = source.resolve(file, path).map_or(file.room(), SourceFile::room);
            if ![file.room(), "testing"].contains(&other)
                && floor_of(other).is_none_or(|other| other >= floor)
            {
                found.insert(format!("{} uses {}", file.name, path.join("::")));
            }
            for (name, homes) in CONFINED {
                let is_crate = name.starts_with(char::is_lowercase);
                let has = |wanted: &str| path.iter().any(|part| part == wanted);
                let is_used = if is_crate { path[0].starts_with(name) } else { has("life") && has(name) };
                if is_used && !homes.iter().any(|home| file.name.starts_with(home)) {
                    found.insert(format!("{} uses {name}", file.name));
                }
            }
        }
        for (name, path) in &file.exports {
            if source.resolve(file, path).is_some_and(|other| other.room() != file.room()) {
                found.insert(format!("{} re-exports {name} from another room", file.name));
            }
        }
    }
    found.into_iter().collect()
}

fn used_by<'a>(source: &'a Source, file: &'a SourceFile) -> BTreeSet<&'a str> {
    let used = file.paths.iter().filter_map(|path| source.resolve(file, path));
    used.map(|other| other.name.as_str()).filter(|&other| other != file.name).collect()
}

/// One circle for each file that is in any, unless an earlier one has it. Tests are left out.
fn circles(source: &Source) -> Vec<String> {
    let uses: BTreeMap<&str, _> = source
        .0
        .iter()
        .filter(|file| !file.is_test())
        .map(|file| (file.name.as_str(), used_by(source, file)))
        .collect();
    let mut found: Vec<Vec<&str>> = Vec::new();
    for &start in uses.keys() {
        if !found.iter().flatten().any(|&name| name == start) {
            found.extend(way_back(&uses, start));
        }
    }
    found.iter().map(|circle| circle.join(" -> ")).collect()
}

/// The shortest chain of uses from a file back to itself.
fn way_back<'a>(uses: &BTreeMap<&'a str, BTreeSet<&'a str>>, start: &'a str) -> Option<Vec<&'a str>> {
    let mut seen = BTreeSet::new();
    let mut ways = std::collections::VecDeque::from([vec![start]]);
    while let Some(way) = ways.pop_front() {
        for &next in uses.get(way.last()?).into_iter().flatten() {
            let longer = [&way[..], &[next]].concat();
            if next == start {
                return Some(longer);
            } else if seen.insert(next) {
                ways.push_back(longer);
            }
        }
    }
    None
}

#[test]
fn every_room_uses_only_what_it_may() {
    let found = trespasses(&Source::of_crate());
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    let found = circles(&Source::of_crate());
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_trespass_is_noticed() {
    let rooms = [
        "lib.rs",
        "life/mod.rs",
        "engine/mod.rs",
        "formats/mod.rs",
        "render/mod.rs",
        "app/mod.rs",
        "cli/mod.rs",
    ];
    for (name, text) in [
        ("life/rule.rs", "use crate::engine::Engine;"),
        ("engine/cpu.rs", "fn read() { super::super::formats::read() }"),
        ("cli/run.rs", "use crate::{app, life};"),
        ("engine/cpu.rs", "fn device(device: &wgpu::Device) {}"),
        ("app/state.rs", "use egui_winit::State;"),
        ("app/state.rs", "pub use crate::render::Theme;"),
        ("render/theme.rs", "use crate::life::rule::Family;"),
        ("attic/mod.rs", ""),
    ] {
        let files: Vec<_> = rooms.map(|room| (room, "")).into_iter().chain([(name, text)]).collect();
        assert_eq!(trespasses(&Source::of(&files)).len(), 1, "{text}");
    }
}

#[test]
fn a_circle_is_noticed_through_a_re_export() {
    let room = |second: &'static str| {
        Source::of(&[
            ("life/mod.rs", "mod first; mod second; pub use first::First; pub use second::Second;"),
            ("life/first.rs", "use super::Second; pub struct First(Second);"),
            ("life/second.rs", second),
        ])
    };
    assert_eq!(circles(&room("pub struct Second;")), [""; 0]);
    assert_eq!(
        circles(&room("fn make() -> crate::life::First {}")),
        ["life/first.rs -> life/second.rs -> life/first.rs"]
    );
}
