//! A discrete GPU with the faults of real ones, made by `tests/data/fake_gpu.c` out of lavapipe.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// The file that tells Vulkan of Mesa's software driver.
pub fn lavapipe() -> PathBuf {
    let drivers = fs::read_dir("/usr/share/vulkan/icd.d").into_iter().flatten();
    let files = drivers.map(|entry| entry.unwrap().path());
    let file = files.filter(|file| file.to_string_lossy().contains("lvp_icd")).max();
    file.expect("this test needs Mesa's software Vulkan driver: run scripts/test")
}

/// Vulkan's number for a type of GPU, and a name.
const DISCRETE: (u32, &str) = (2, "Fake GPU");
const INTEGRATED: (u32, &str) = (1, "Integrated");

/// Returns the file that tells Vulkan of it.
fn build_driver(folder: &Path, (kind, name): (u32, &str)) -> PathBuf {
    let [library, file] = ["so", "json"].map(|ending| folder.join(format!("{kind}.{ending}")));
    let mut about: serde_json::Value = serde_json::from_slice(&fs::read(lavapipe()).unwrap()).unwrap();
    let real = std::mem::replace(&mut about["ICD"]["library_path"], library.to_str().into());
    fs::write(&file, about.to_string()).unwrap();
    let mut compiler = Command::new("cc");
    // It has to remember a reset while no instance holds it.
    compiler.args(["-shared", "-fPIC", "-Wl,-z,nodelete"]);
    compiler.args([format!("-DREAL_DRIVER={real}"), format!("-DTYPE={kind}"), format!("-DNAME={name:?}")]);
    compiler.args([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/fake_gpu.c"), "-ldl", "-o"]).arg(library);
    assert!(compiler.status().expect("this test needs a C compiler").success());
    file
}

pub struct FakeGpu {
    pub folder: TempDir,
    variables: Vec<(String, String)>,
}

impl FakeGpu {
    /// It is listed beside lavapipe itself, and has a cache folder of its own.
    pub fn with(faults: &[(&str, &str)]) -> Self {
        Self::among(&[DISCRETE], faults)
    }

    /// The same on a laptop that has an integrated GPU too.
    pub fn beside_another(faults: &[(&str, &str)]) -> Self {
        Self::among(&[DISCRETE, INTEGRATED], faults)
    }

    fn among(gpus: &[(u32, &str)], faults: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name).display().to_string();
        let drivers = gpus.iter().map(|&gpu| build_driver(folder.path(), gpu)).chain([lavapipe()]);
        let drivers = std::env::join_paths(drivers).unwrap().into_string().unwrap();
        let own = [
            ("WINIT_X11_SCALE_FACTOR", "1"),
            ("WGPU_BACKEND", "vulkan"),
            ("VK_ICD_FILENAMES", &drivers),
            ("VK_DRIVER_FILES", &drivers),
            ("XDG_CACHE_HOME", &at("cache")),
            ("FAKE_LOG", &at("log")),
            ("FAKE_RESET_FILE", &at("reset")),
        ];
        let variables = own.iter().chain(faults).map(|&(name, value)| (name.into(), value.into())).collect();
        Self { folder, variables }
    }

    pub fn variables(&self) -> Vec<(&str, &str)> {
        self.variables.iter().map(|(name, value)| (&**name, &**value)).collect()
    }

    pub fn cellarium(&self, arguments: &str) -> assert_cmd::Command {
        let mut command = crate::cellarium(arguments);
        command.envs(self.variables()).current_dir(&self.folder);
        command
    }

    /// How many calls of a kind the driver has had.
    pub fn count(&self, kind: &str) -> usize {
        let log = fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
        log.lines().filter(|&line| line == kind).count()
    }

    /// Loses the device at its next submission.
    pub fn reset(&self) {
        fs::write(self.folder.path().join("reset"), "").unwrap();
    }
}
