//! Finds a rule file by its name.
//!
//! In order: the rules that a pattern has brought, its zip archive, the folder that it is in, the folders of `--rules`, the
//! user's own, and an installed Golly's. A file is read again only when it has changed, so a name can be looked up at any time.

use super::archive::Archive;
use super::rule_text::{ENDINGS, parse_rule, text_of};
use crate::base::name_of;
use crate::life::Rule;
use crate::life::rule::{Finder, Home, RuleFault, RuleFile};
use etcetera::BaseStrategy;
use parking_lot::Mutex;
use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};
use std::time::SystemTime;

/// The files that stay in memory.
const MOST_REMEMBERED: usize = 8;

static GIVEN: OnceLock<Vec<PathBuf>> = OnceLock::new();

/// Has these folders searched for as long as the program runs.
pub fn search_rules_in(folders: &[PathBuf]) {
    GIVEN.get_or_init(|| folders.to_vec());
}

fn own_rule_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("cellarium").join("rules"))
}

/// Those that exist of the folders in which Golly keeps its user's rules, and its own.
fn golly_folders() -> &'static [PathBuf] {
    static FOLDERS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let home = std::env::home_dir().unwrap_or_default();
        let users = [".golly", "Library/Application Support/Golly", "AppData/Roaming/Golly"]
            .map(|folder| home.join(folder));
        let packaged = ["/usr/share/golly", "/usr/local/share/golly"].map(PathBuf::from);
        // Elsewhere it is unpacked into a folder that has its version in the name.
        let parents = [
            "/Applications".into(),
            "/opt".into(),
            PathBuf::from("C:/Program Files"),
            home.join("Applications"),
            home,
        ];
        let entries = parents.into_iter().filter_map(|parent| parent.read_dir().ok()).flatten().flatten();
        let unpacked: BTreeSet<PathBuf> = entries
            .filter(|entry| entry.file_name().to_string_lossy().to_lowercase().starts_with("golly"))
            .map(|entry| entry.path())
            .collect();
        let all = users.into_iter().chain(packaged).chain(unpacked.into_iter().rev());
        all.map(|folder| folder.join("Rules"))
            .filter(|folder| folder.is_absolute() && folder.is_dir())
            .collect()
    });
    &FOLDERS
}

/// Where the rules of one pattern or board are looked for.
#[derive(Clone, Default)]
pub struct RuleFolders {
    pub brought: Vec<Rule>,
    pub(super) archive: Option<Archive>,
    near: Vec<PathBuf>,
}

impl RuleFolders {
    /// Also in the folder of a file.
    pub fn beside(mut self, file: &Path) -> Self {
        let folder =
            file.parent().map(|folder| if folder.as_os_str().is_empty() { Path::new(".") } else { folder });
        self.near.extend(folder.map(Path::to_owned));
        self
    }

    /// So that the name of a board's rule still means that rule, wherever it came from.
    pub fn with(mut self, rule: &Rule) -> Self {
        match rule.file().map(|file| &file.home) {
            Some(Home::Inside) => self.brought.push(rule.clone()),
            Some(Home::File(path)) => return self.beside(path),
            Some(Home::Shipped) | None => {}
        }
        self
    }

    fn folders(&self, with_golly: bool) -> impl Iterator<Item = PathBuf> {
        let golly = if with_golly { golly_folders() } else { &[] };
        self.near
            .iter()
            .chain(GIVEN.get().into_iter().flatten())
            .cloned()
            .chain(own_rule_folder())
            .chain(golly.iter().cloned())
    }

    /// The name of each rule file, and the first folder that has it.
    pub fn list(&self) -> Vec<(String, PathBuf)> {
        let mut found = Vec::new();
        for folder in self.folders(true) {
            let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
            let files = paths
                .filter(|path| ENDINGS.iter().any(|(ending, _)| path.extension() == Some(ending.as_ref())));
            let names = files.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()));
            found.extend(
                names
                    .filter(|name| RuleFile::is_name(name) && !name.ends_with("-shared"))
                    .map(|name| (name, folder.clone())),
            );
        }
        found.sort_by_key(|(name, _)| name.to_lowercase());
        found.dedup_by(|(later, _), (earlier, _)| later == earlier);
        found
    }
}

impl Finder for RuleFolders {
    fn brought(&self, name: &str) -> Option<Rule> {
        self.brought.iter().find(|rule| rule.to_string().eq_ignore_ascii_case(name)).cloned()
    }

    fn find(&self, name: &str, is_built_in: bool) -> Result<Option<Rule>, RuleFault> {
        if let Some(found) = self.archive.as_ref().and_then(|archive| archive.rule(name)) {
            return found.map(Some);
        }
        let paths = self
            .folders(!is_built_in)
            .flat_map(|folder| ENDINGS.map(|(ending, _)| folder.join(format!("{name}.{ending}"))));
        paths.filter(|path| path.is_file()).map(|path| load_rule(&path)).next().transpose()
    }

    fn searched(&self, name: &str) -> String {
        let mut seen = BTreeSet::new();
        let folders = self.folders(true).filter(|folder| seen.insert(folder.clone())).map(name_of);
        let places: Vec<String> =
            self.archive.iter().map(|_| "the archive".to_owned()).chain(folders).collect();
        let own = own_rule_folder().map_or("a folder".to_owned(), name_of);
        format!(
            ", and there is no {name}.rule in {}. Put it in {own}, or name its folder with --rules",
            places.join(", ")
        )
    }
}

/// It changes whenever a file does.
pub type FileStamp = Option<(u64, Option<SystemTime>)>;

pub fn stamp_of(path: &Path) -> FileStamp {
    path.metadata().ok().map(|about| (about.len(), about.modified().ok()))
}

/// The rule of a file, whose name is the rule's.
pub fn load_rule(path: &Path) -> Result<Rule, RuleFault> {
    type Remembered = (PathBuf, FileStamp, Result<Rule, RuleFault>);
    static REMEMBERED: Mutex<Vec<Remembered>> = Mutex::new(Vec::new());
    let home = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let stamp = stamp_of(path);
    if let Some((.., rule)) = REMEMBERED.lock().iter().find(|known| (&known.0, known.1) == (&home, stamp)) {
        return rule.clone();
    }
    let open = |name: &str| File::open(path.with_file_name(name)).and_then(text_of);
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let rule = parse_rule(&file_name, open, Home::File(home.clone()));
    let rule = rule.map_err(|cause| RuleFault::File(format!("{}: {cause}", name_of(path))));
    let mut remembered = REMEMBERED.lock();
    remembered.truncate(MOST_REMEMBERED - 1);
    remembered.insert(0, (home, stamp, rule.clone()));
    rule
}
