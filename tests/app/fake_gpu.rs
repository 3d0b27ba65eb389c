//! A discrete GPU with the faults of real ones, made by `tests/data/fake_gpu.c` out of lavapipe.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

/// The file that tells Vulkan of Mesa's software driver.
pub fn lavapipe() -> PathBuf {
    let drivers = fs::read_dir("/usr/share/vulkan/icd.d").into_iter().flatten();
    let files = drivers.map(|entry| entry.unwrap().path());
    let file = files.filter(|file| file.to_string_lossy().contains("lvp_icd")).max();
    file.expect("this test needs Mesa's software Vulkan driver: run scripts/test")
}

pub struct FakeGpu {
    pub folder: TempDir,
    variables: Vec<(String, String)>,
}

impl FakeGpu {
    /// It is listed beside lavapipe itself, and has a cache folder of its own.
    pub fn with(faults: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name).display().to_string();
        let mut about: serde_json::Value = serde_json::from_slice(&fs::read(lavapipe()).unwrap()).unwrap();
        let real = std::mem::replace(&mut about["ICD"]["library_path"], at("fake.so").into());
        fs::write(at("fake.json"), about.to_string()).unwrap();
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/fake_gpu.c");
        let mut compiler = Command::new("cc");
        // It has to remember a reset while no instance holds it.
        compiler.args([
            "-shared",
            "-fPIC",
            "-Wall",
            "-Werror",
            "-Wl,-z,nodelete",
            &format!("-DREAL_DRIVER={real}"),
        ]);
        compiler.args([source, "-ldl", "-o", &at("fake.so")]);
        assert!(compiler.status().expect("this test needs a C compiler").success());

        let both = format!("{}:{}", at("fake.json"), lavapipe().display());
        let own = [
            ("WINIT_X11_SCALE_FACTOR", "1"),
            ("WGPU_BACKEND", "vulkan"),
            ("VK_ICD_FILENAMES", &both),
            ("VK_DRIVER_FILES", &both),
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
