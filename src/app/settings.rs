//! What is kept from one start of the window to the next.
//!
//! Two windows may be open at once, so each saves only what it has changed. A file that cannot be read is set
//! aside and never written over.

use crate::base::name_of;
use crate::document::{Controls, Error};
use crate::formats::AtomicFile;
use crate::render::{Look, Theme};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const FORMAT_VERSION: u64 = 1;
const MOST_RECENT: usize = 10;

/// The sizes of the interface, in percent.
const SCALES: [u16; 12] = [50, 67, 80, 90, 100, 110, 125, 150, 175, 200, 250, 300];
const USUAL_SCALE: u16 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Grid,
    Age,
    Trails,
    Damping,
    Hexagons,
    Map,
    Counts,
    Icons,
}

const SWITCHES: [Switch; 8] = [
    Switch::Grid,
    Switch::Age,
    Switch::Trails,
    Switch::Damping,
    Switch::Hexagons,
    Switch::Map,
    Switch::Counts,
    Switch::Icons,
];

/// The file. A key that is missing has its default, and one that is not known is passed over.
///
/// Many fields: they are the keys of one flat object.
#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    theme: Option<String>,
    window: Option<[u32; 2]>,
    #[serde(default)]
    recent: Vec<String>,
    grid: Option<bool>,
    age: Option<bool>,
    trails: Option<bool>,
    damping: Option<bool>,
    hexagons: Option<bool>,
    minimap: Option<bool>,
    counts: Option<bool>,
    icons: Option<bool>,
    full_screen: Option<bool>,
    scale: Option<u16>,
    #[serde(default)]
    tabs: Vec<String>,
    tab: Option<String>,
    folder: Option<String>,
}

/// The files that are open, and the one that is shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeptTabs {
    pub files: Vec<PathBuf>,
    pub shown: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub look: Look,
    /// Whether a rule for hexagons or triangles is drawn with those.
    pub draws_hexagons: bool,
    pub shows_map: bool,
    pub shows_counts: bool,
    pub is_full_screen: bool,
    /// Of the interface, in percent.
    pub scale: u16,
    /// In points.
    pub window: Option<[u32; 2]>,
    /// The latest first.
    pub recent: Vec<PathBuf>,
    pub tabs: KeptTabs,
    /// The one that the user has last chosen to browse.
    pub folder: Option<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            look: Look::default(),
            draws_hexagons: true,
            shows_map: false,
            shows_counts: false,
            is_full_screen: false,
            scale: USUAL_SCALE,
            window: None,
            recent: Vec::new(),
            tabs: KeptTabs::default(),
            folder: None,
        }
    }
}

impl Settings {
    pub fn switch(&mut self, switch: Switch) -> &mut bool {
        match switch {
            Switch::Grid => &mut self.look.shows_grid,
            Switch::Age => &mut self.look.colours_age,
            Switch::Trails => &mut self.look.shows_trails,
            Switch::Damping => &mut self.look.damps_flashing,
            Switch::Hexagons => &mut self.draws_hexagons,
            Switch::Icons => &mut self.look.shows_icons,
            Switch::Map => &mut self.shows_map,
            Switch::Counts => &mut self.shows_counts,
        }
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        *Self { recent: Vec::new(), tabs: KeptTabs::default(), folder: None, ..*self }.switch(switch)
    }

    /// A document's controls, with the switches that it has to know of.
    pub(super) fn applied_to(&self, controls: Controls) -> Controls {
        Controls {
            shows_map: self.shows_map,
            shows_counts: self.shows_counts,
            remembers: self.look.colours_age || self.look.shows_trails,
            ..controls
        }
    }

    pub(super) fn rescale(&mut self, notches: Option<isize>) {
        let notch = SCALES.partition_point(|&scale| scale < self.scale);
        self.scale = notches.map_or(USUAL_SCALE, |notches| {
            SCALES[notch.saturating_add_signed(notches).min(SCALES.len() - 1)]
        });
    }

    pub(super) fn note_recent(&mut self, file: &Path) {
        if let Ok(file) = file.canonicalize() {
            self.recent.retain(|other| *other != file);
            self.recent.insert(0, file);
            self.recent.truncate(MOST_RECENT);
        }
    }

    pub fn usual_file() -> Option<PathBuf> {
        Some(etcetera::choose_base_strategy().ok()?.config_dir().join("cellarium").join("settings.json"))
    }

    /// The defaults if there is no file. One that is damaged or newer is set aside, and is an error.
    pub fn load(file: &Path) -> Result<Self, Error> {
        let kept = match std::fs::read(file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self::default()),
            Err(cause) => return Err(Error::Read { name: name_of(file), cause: cause.into() }),
            Ok(bytes) => serde_json::from_slice::<Stored>(&bytes).ok(),
        };
        let Some(kept) = kept.filter(|kept| kept.version == FORMAT_VERSION) else {
            let aside = file.with_added_extension("unread");
            let fate = std::fs::rename(file, &aside)
                .map_or(String::new(), |()| format!(", and were kept as {}", name_of(&aside)));
            return Err(Error::Invalid(format!("the settings are damaged or from a later version{fate}")));
        };
        let mut settings = Self::default();
        let switches = [
            kept.grid,
            kept.age,
            kept.trails,
            kept.damping,
            kept.hexagons,
            kept.minimap,
            kept.counts,
            kept.icons,
        ];
        for (switch, is_on) in SWITCHES.into_iter().zip(switches) {
            is_on.into_iter().for_each(|is_on| *settings.switch(switch) = is_on);
        }
        settings.look.theme = Theme::ALL
            .into_iter()
            .find(|theme| kept.theme.as_deref() == Some(theme.name))
            .unwrap_or(Theme::NIGHT);
        settings.window = kept.window;
        settings.is_full_screen = kept.full_screen.unwrap_or_default();
        settings.scale = kept.scale.unwrap_or(USUAL_SCALE).clamp(SCALES[0], SCALES[SCALES.len() - 1]);
        settings.recent = kept.recent.into_iter().take(MOST_RECENT).map(Into::into).collect();
        settings.tabs = KeptTabs {
            files: kept.tabs.into_iter().map(Into::into).collect(),
            shown: kept.tab.map(Into::into),
        };
        settings.folder = kept.folder.map(Into::into);
        Ok(settings)
    }

    /// Saves what has changed since `before`, over whatever another window has saved meanwhile.
    pub fn save_changes(&self, before: &Self, file: &Path) -> Result<(), Error> {
        let (mut all, trouble) =
            Self::load(file).map_or_else(|error| (before.clone(), Err(error)), |all| (all, Ok(())));
        for switch in SWITCHES.into_iter().filter(|&switch| self.is_on(switch) != before.is_on(switch)) {
            *all.switch(switch) = self.is_on(switch);
        }
        if self.look.theme != before.look.theme {
            all.look.theme = self.look.theme;
        }
        if self.is_full_screen != before.is_full_screen {
            all.is_full_screen = self.is_full_screen;
        }
        if self.scale != before.scale {
            all.scale = self.scale;
        }
        if self.tabs != before.tabs {
            all.tabs = self.tabs.clone();
        }
        if self.folder != before.folder {
            all.folder.clone_from(&self.folder);
        }
        all.window = self.window.or(all.window);
        if self.recent != before.recent {
            let is_new = |&(place, file): &(usize, &PathBuf)| place == 0 || !before.recent.contains(file);
            self.recent.iter().enumerate().rev().filter(is_new).for_each(|(_, file)| all.note_recent(file));
        }
        all.save(file).and(trouble)
    }

    fn save(&self, file: &Path) -> Result<(), Error> {
        let [grid, age, trails, damping, hexagons, minimap, counts, icons] =
            SWITCHES.map(|switch| Some(self.is_on(switch)));
        let text = |file: &PathBuf| file.to_str().map(str::to_owned);
        let recent = self.recent.iter().filter_map(text).collect();
        let theme = Some(self.look.theme.name.to_owned());
        let kept = Stored {
            version: FORMAT_VERSION,
            theme,
            window: self.window,
            recent,
            grid,
            age,
            trails,
            damping,
            hexagons,
            minimap,
            counts,
            icons,
            full_screen: Some(self.is_full_screen),
            scale: Some(self.scale),
            tabs: self.tabs.files.iter().filter_map(text).collect(),
            tab: self.tabs.shown.as_ref().and_then(text),
            folder: self.folder.as_ref().and_then(text),
        };
        let write = || {
            file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            let mut out = AtomicFile::create(file)?;
            serde_json::to_writer_pretty(&mut out, &kept)?;
            writeln!(out).and_then(|()| out.commit())
        };
        write().map_err(|cause| Error::writing(file, cause))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every later release has to read this.
    const VERSION_1: &str = r#"{"version": 1, "theme": "Paper", "window": [900, 700], "recent": ["a.rle"],
        "grid": false, "age": true, "trails": true, "damping": true, "hexagons": false, "minimap": true,
        "counts": true, "icons": false, "full_screen": true, "scale": 125}"#;

    #[test]
    fn two_windows_keep_each_others_changes() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("settings.json");
        let before = Settings::default();
        for (name, switch) in [("a", Switch::Map), ("b", Switch::Trails)] {
            let mut own = before.clone();
            std::fs::write(folder.path().join(name), "").unwrap();
            own.note_recent(&folder.path().join(name));
            *own.switch(switch) = true;
            own.save_changes(&before, &file).unwrap();
        }
        let all = Settings::load(&file).unwrap();
        assert!(
            all.shows_map
                && all.look.shows_trails
                && all.recent[0].ends_with("b")
                && all.recent[1].ends_with("a")
        );
    }

    #[test]
    fn version_1_is_read_and_written_again_and_damage_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("settings.json");
        assert_eq!(Settings::load(&file).unwrap(), Settings::default());
        std::fs::write(&file, VERSION_1).unwrap();
        let settings = Settings::load(&file).unwrap();
        assert!(SWITCHES.iter().all(|&switch| settings.is_on(switch) != Settings::default().is_on(switch)));
        assert_eq!(
            (settings.look.theme.name, settings.window, &settings.recent[..]),
            ("Paper", Some([900, 700]), &["a.rle".into()][..])
        );
        assert_eq!((settings.is_full_screen, settings.scale), (true, 125));
        settings.save(&file).unwrap();
        assert_eq!(Settings::load(&file).unwrap(), settings);
        for unread in ["{", r#"{"version": 2}"#] {
            std::fs::write(&file, unread).unwrap();
            assert!(Settings::load(&file).unwrap_err().to_string().contains("settings.json.unread"));
            assert_eq!(std::fs::read_to_string(file.with_added_extension("unread")).unwrap(), unread);
        }
        std::fs::create_dir(&file).unwrap();
        assert!(matches!(Settings::load(&file), Err(Error::Read { .. })) && file.exists());
    }
}
