//! The crate's source, parsed: each file's module, the names that it defines, and the paths that it uses.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use syn::visit::{self, Visit};

/// The names that lead to a module or an item, from the crate's root.
pub type Route = Vec<String>;

pub struct SourceFile {
    /// From `src/`, with forward slashes.
    pub name: String,
    pub module: Route,
    pub text: String,
    pub syntax: syn::File,
    /// Each `pub use`: the name that it gives, and its path as written.
    pub exports: BTreeMap<String, Route>,
    /// Every other path of two or more names outside its tests, as written.
    pub paths: BTreeSet<Route>,
    /// The same within its tests.
    pub test_paths: BTreeSet<Route>,
}

pub struct Source(pub Vec<SourceFile>);

impl SourceFile {
    pub fn parse(name: &str, text: &str) -> Self {
        let syntax = syn::parse_file(text).unwrap_or_else(|error| panic!("{name}: {error}"));
        let module = name.trim_end_matches(".rs").split('/').filter(|part| !["mod", "lib"].contains(part));
        let mut found = Paths::default();
        found.visit_file(&syntax);
        let Paths { exports, paths, test_paths, .. } = found;
        let module = module.map(str::to_owned).collect();
        Self { name: name.to_owned(), module, text: text.to_owned(), syntax, exports, paths, test_paths }
    }

    pub fn room(&self) -> &str {
        self.module.first().map_or("", String::as_str)
    }

    pub fn is_test(&self) -> bool {
        self.module.iter().any(|part| part == "tests" || part == "testing")
    }
}

impl Source {
    pub fn of_crate() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let parse = |file: PathBuf| {
            let name = file.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
            SourceFile::parse(&name, &fs::read_to_string(&file).unwrap())
        };
        let mut files: Vec<SourceFile> = files_under(&root).into_iter().map(parse).collect();
        files.sort_by(|first, second| first.name.cmp(&second.name));
        Self(files)
    }

    pub fn of(files: &[(&str, &str)]) -> Self {
        Self(files.iter().map(|(name, text)| SourceFile::parse(name, text)).collect())
    }

    fn file_of(&self, module: &[String]) -> Option<&SourceFile> {
        self.0.iter().find(|file| file.module == module)
    }

    /// The file that defines what a path in `from` names, through any re-exports. `None` outside the crate.
    pub fn resolve<'a>(&'a self, from: &'a SourceFile, path: &[String]) -> Option<&'a SourceFile> {
        let mut file = from;
        for (index, name) in path.iter().enumerate() {
            let child = [&file.module[..], std::slice::from_ref(name)].concat();
            file = match (name.as_str(), self.file_of(&child), file.exports.get(name)) {
                ("crate", ..) => return self.resolve_from_root(&path[1..]),
                ("self", ..) => file,
                ("super", ..) => self.file_of(file.module.split_last()?.1)?,
                // A module and a function may share a name, and only the module has anything in it.
                (_, Some(child), export) if index + 1 < path.len() || export.is_none() => child,
                (_, _, Some(export)) if index > 0 => {
                    return self.resolve(file, &[&export[..], &path[index + 1..]].concat());
                }
                _ => return (index > 0).then_some(file),
            };
        }
        Some(file)
    }

    fn resolve_from_root(&self, path: &[String]) -> Option<&SourceFile> {
        let room = self.file_of(path.get(..1)?)?;
        self.resolve(room, &[&["self".to_owned()], &path[1..]].concat())
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[derive(Default)]
struct Paths {
    exports: BTreeMap<String, Route>,
    paths: BTreeSet<Route>,
    test_paths: BTreeSet<Route>,
    is_in_tests: bool,
}

impl Paths {
    fn add(&mut self, mut path: Route) {
        if self.is_in_tests && path[0] == "super" {
            path[0] = "self".into();
        }
        if self.is_in_tests { &mut self.test_paths } else { &mut self.paths }.insert(path);
    }
}

/// Each name that a `use` brings in, with its path.
fn leaves(tree: &syn::UseTree, before: &[String]) -> Vec<(String, Route)> {
    let with = |name: &syn::Ident| [before, &[name.to_string()]].concat();
    match tree {
        syn::UseTree::Path(path) => leaves(&path.tree, &with(&path.ident)),
        syn::UseTree::Name(name) => vec![(name.ident.to_string(), with(&name.ident))],
        syn::UseTree::Rename(name) => vec![(name.rename.to_string(), with(&name.ident))],
        syn::UseTree::Glob(_) => vec![("*".into(), before.to_vec())],
        syn::UseTree::Group(group) => group.items.iter().flat_map(|tree| leaves(tree, before)).collect(),
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        for (name, path) in leaves(&item.tree, &[]) {
            if matches!(item.vis, syn::Visibility::Inherited) {
                self.add(path);
            } else {
                self.exports.insert(name, path);
            }
        }
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.is_in_tests = item.ident == "tests";
        visit::visit_item_mod(self, item);
        self.is_in_tests = false;
    }

    /// `pub(in crate::engine)` uses nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.add(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}
