//! Holds the source to the table of who may use whom in docs/architecture.md.

use std::fs;
use std::path::{Path, PathBuf};

const ROOMS: [(&str, &[&str]); 9] = [
    ("life", &[]),
    ("puzzles", &[]),
    ("formats", &["life"]),
    ("engine", &["life"]),
    ("render", &["life", "engine"]),
    ("workbench", &["life", "puzzles", "formats", "engine", "render"]),
    ("ui", &["workbench", "life", "puzzles"]),
    ("window", &["ui", "workbench", "render", "engine"]),
    ("cli", &["life", "puzzles", "formats", "engine", "render", "workbench"]),
];

const CRATES: [(&str, &[&str]); 3] =
    [("wgpu", &["engine/gpu", "render", "window"]), ("egui", &["ui", "window"]), ("winit", &["window"])];

/// What a file, named from `src/`, uses and may not.
fn trespasses(path: &Path, source: &str) -> Vec<String> {
    let code: String =
        source.lines().map(|line| line.split("//").next().unwrap_or_default()).collect::<Vec<_>>().join("\n");
    let mut found = Vec::new();
    if let Some((room, allowed)) = ROOMS.iter().find(|(room, _)| path.starts_with(room)) {
        // Enough `super`s lead out of a room as surely as `crate` does.
        let depth = path.components().count() - usize::from(path.ends_with("mod.rs"));
        for root in ["crate::".to_owned(), "super::".repeat(depth)] {
            for rest in code.split(&root).skip(1) {
                let name = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
                let is_room = rest.starts_with('{')
                    || name == "facade"
                    || ROOMS.iter().any(|(other, _)| *other == name);
                if is_room && name != *room && !allowed.contains(&name) {
                    found.push(format!("{} uses {root}{name}", path.display()));
                }
            }
        }
    }
    for (name, homes) in CRATES {
        let used = code
            .split(|c: char| !c.is_alphanumeric() && !"_:".contains(c))
            .any(|word| word.starts_with(name));
        if used && !homes.iter().any(|home| path.starts_with(home)) {
            found.push(format!("{} uses {name}", path.display()));
        }
    }
    found
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn every_room_imports_only_what_it_may() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut found = Vec::new();
    for file in files_under(&root) {
        let path = file.strip_prefix(&root).unwrap();
        assert!(
            path.components().count() == 1 || ROOMS.iter().any(|(room, _)| path.starts_with(room)),
            "{path:?} is in no room"
        );
        found.extend(trespasses(path, &fs::read_to_string(&file).unwrap()));
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn a_trespass_is_noticed() {
    for (path, source) in [
        ("life/rule.rs", "use crate::engine::Engine;"),
        ("ui/mod.rs", "let picture = super::render::Theme;"),
        ("formats/rle/body.rs", "use crate::{cli, life};"),
        ("engine/mod.rs", "fn device(device: &wgpu::Device) {}"),
        ("workbench/mod.rs", "use egui_winit::State;"),
    ] {
        assert_eq!(trespasses(Path::new(path), source).len(), 1, "{source}");
    }
}
