//! The folders of patterns that the window knows without being told: the user's own, and an installed Golly's.
//!
//! Golly is unpacked wherever its user likes, so it is looked for in the usual places, under any version.

use crate::base::is_steering;
use etcetera::BaseStrategy;
use std::path::{Path, PathBuf};

const LONGEST_NAME: usize = 60;

#[derive(Clone, Debug, Default)]
pub struct Places {
    /// It is made with the first pattern that is put there.
    pub own: Option<PathBuf>,
    pub golly: Option<PathBuf>,
}

impl Places {
    pub fn usual() -> Self {
        let data = etcetera::choose_base_strategy().ok().map(|folders| folders.data_dir());
        let in_home = ["", "Applications", "Desktop", "Documents", "Downloads"];
        let in_home = std::env::home_dir().map(|home| in_home.map(|folder| home.join(folder)));
        let flatpak = "/var/lib/flatpak/app/net.sourceforge.golly/current/active/files/share";
        let system = ["/usr/share", "/usr/local/share", "/opt", "/Applications", flatpak].map(PathBuf::from);
        let programs =
            ["ProgramFiles", "LOCALAPPDATA"].into_iter().filter_map(std::env::var_os).map(PathBuf::from);
        let parents = in_home.into_iter().flatten().chain(programs).chain(system);
        // macOS asks the user before a program may look into some of the home's folders.
        let is_guarded = |parent: &PathBuf| {
            cfg!(target_os = "macos")
                && ["Desktop", "Documents", "Downloads"].iter().any(|name| parent.ends_with(name))
        };
        Self {
            own: data.map(|data| data.join("cellarium").join("patterns")),
            golly: parents.filter(|parent| !is_guarded(parent)).find_map(|parent| golly_in(&parent)),
        }
    }
}

/// The patterns of the Golly in a folder whose name comes last.
pub(super) fn golly_in(parent: &Path) -> Option<PathBuf> {
    let entries = std::fs::read_dir(parent).ok()?.flatten();
    let gollies =
        entries.filter(|entry| entry.file_name().to_string_lossy().to_lowercase().starts_with("golly"));
    gollies.map(|entry| entry.path().join("Patterns")).filter(|folder| folder.is_dir()).max()
}

/// A file in a folder that is named after some text and does not exist yet.
pub(super) fn new_file_in(folder: &Path, name: &str, ending: &str) -> PathBuf {
    let harmless = name.replace(|letter| is_steering(letter) || "/\\:*?\"<>|".contains(letter), "-");
    let stem: String = harmless.trim_matches(['.', ' ']).chars().take(LONGEST_NAME).collect();
    let stem = if stem.is_empty() { "pattern" } else { &stem };
    let file = |number: u32| {
        folder.join(if number == 1 {
            format!("{stem}.{ending}")
        } else {
            format!("{stem} {number}.{ending}")
        })
    };
    (1..).map(file).find(|file| file.symlink_metadata().is_err()).unwrap_or_else(|| file(1))
}
