//! A screen under Xvfb with the real window on it, driven by xdotool.

use crate::eventually;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

const INSTALL: &str =
    "this test needs Xvfb and xdotool: install the xvfb and xdotool packages, or run scripts/test";

/// The colour of a live cell, as blue, green and red.
pub const LIVE: [u8; 3] = [0xc8, 0xea, 0x5e];

/// What `glider.rle` is saved as after four generations.
pub const STEPPED: &str = "#CXRLE Pos=0,0 Gen=4\nx = 3, y = 3, rule = B3/S23:T40,40\nbo$2bo$3o!\n";

/// A process that ends with the test.
pub struct Process(pub Child);

impl Process {
    pub fn signal(&self, name: &str) {
        drop(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]).status());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asked politely, Xvfb removes its socket.
        if matches!(self.0.try_wait(), Ok(None)) {
            self.signal("TERM");
            drop(self.0.wait());
        }
    }
}

/// The app on a screen of its own, at the top left.
pub struct Desktop {
    pub app: Process,
    command: Command,
    pub screen: Process,
    pub display: String,
    pub folder: TempDir,
    pub window: String,
    pub launched: Instant,
    gpu: Option<crate::fake_gpu::FakeGpu>,
}

impl Desktop {
    /// A board on the GPU gets one that is no software to the app, so that it shares the window's device.
    pub fn start(arguments: &str, title: &str, scale: &str) -> Self {
        let gpu = arguments.contains("--engine gpu").then(|| crate::fake_gpu::FakeGpu::with(&[]));
        let mut variables = gpu.iter().flat_map(|gpu| gpu.variables()).collect::<Vec<_>>();
        variables.push(("WINIT_X11_SCALE_FACTOR", scale));
        let mut desktop = Self::start_with(arguments, title, &variables);
        desktop.gpu = gpu;
        desktop
    }

    pub fn start_with(arguments: &str, title: &str, variables: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("glider.rle"), "x = 3, y = 3, rule = B3/S23:T40,40\nbo$2bo$3o!")
            .unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1600x1000x24",
            "-nolisten",
            "tcp",
            "-noreset",
            "-fbdir",
        ])
        .arg(folder.path());
        let mut screen = Process(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect(INSTALL));
        let number =
            BufReader::new(screen.0.stdout.take().unwrap()).lines().next().expect("Xvfb did not start");
        let display = format!(":{}", number.unwrap());

        // With no session bus and no zenity on the path, the app asks for file names itself.
        let mut app = Command::new(env!("CARGO_BIN_EXE_cellarium"));
        app.args(arguments.split_whitespace()).current_dir(&folder).env_remove("WAYLAND_DISPLAY");
        app.env("DISPLAY", &display).env("PATH", folder.path());
        app.env("XDG_DATA_HOME", folder.path())
            .env("XDG_CONFIG_HOME", folder.path())
            .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        app.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", folder.path().display()));
        app.envs(variables.iter().copied());
        let adapters = &crate::json("adapters")["adapters"];
        // A real GPU cannot present to Xvfb, so a software adapter is used unless the test names its drivers.
        if adapters.as_array().unwrap().iter().any(|adapter| adapter["software"] == true)
            && !variables.iter().any(|(name, _)| *name == "VK_DRIVER_FILES")
        {
            app.args(["--adapter", "software"]);
        }
        app.stderr(fs::File::create(folder.path().join("log")).unwrap());
        let mut desktop = Self {
            launched: Instant::now(),
            gpu: None,
            app: Process(app.spawn().unwrap()),
            command: app,
            screen,
            display,
            folder,
            window: String::new(),
        };
        desktop.focus(title);
        desktop
    }

    fn focus(&mut self, title: &str) {
        self.window = self.titled(title);
        self.xdotool(&format!("windowmove {0} 0 0 windowfocus --sync {0}", self.window));
    }

    /// Ends the app with a signal, and starts it again as it was started before.
    pub fn restart(&mut self, signal: &str, title: &str) {
        self.app.signal(signal);
        self.app.0.wait().unwrap();
        eventually("the window to go", || self.xdotool("search --name Cellarium").is_empty().then_some(()));
        self.app = Process(self.command.spawn().unwrap());
        self.focus(title);
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .expect(INSTALL);
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Waits for the window of a board with this name.
    pub fn titled(&mut self, name: &str) -> String {
        eventually(name, || {
            assert_eq!(self.app.0.try_wait().unwrap(), None, "{}", self.log());
            Some(self.xdotool(&format!("search --name ^{name}.-.Cellarium$"))).filter(|id| !id.is_empty())
        })
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// The pixels of a rectangle of the screen, from Xvfb's XWD file.
    pub fn pixels(&self, [left, top, width, height]: [usize; 4]) -> Vec<[u8; 3]> {
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]) as usize;
        let (start, stride) = (field(0) + 12 * field(19), field(12));
        let rows = (top..top + height).map(|y| &file[start + y * stride + 4 * left..][..4 * width]);
        rows.flat_map(|row| row.chunks(4).map(|pixel| [pixel[0], pixel[1], pixel[2]])).collect()
    }

    pub fn live_pixels(&self, area: [usize; 4]) -> usize {
        self.pixels(area).iter().filter(|&&pixel| pixel == LIVE).count()
    }

    /// Opens the prompt with `keys` and answers it.
    pub fn answer_prompt(&self, keys: &str, path: &str) {
        let corner = [2, 2, 1, 1];
        // The window has its title before its first frame, and is black until then.
        let undimmed =
            eventually("a frame", || Some(self.pixels(corner)).filter(|pixels| pixels != &[[0; 3]]));
        self.xdotool(&format!("key {keys}"));
        eventually("the prompt", || (self.pixels(corner) != undimmed).then_some(()));
        self.settle();
        self.xdotool(&format!("type {path}"));
        self.xdotool("key Return");
        eventually("the prompt to close", || (self.pixels(corner) == undimmed).then_some(()));
    }

    /// Saves the board under this name, and returns the file.
    pub fn saved(&self, name: &str) -> String {
        self.settle();
        self.answer_prompt("ctrl+shift+s", name);
        eventually("the file", || fs::read_to_string(self.folder.path().join(name)).ok())
    }

    /// Waits until the app has used no processor time for half a second.
    pub fn settle(&self) {
        let ticks = || {
            let stat = fs::read_to_string(format!("/proc/{}/stat", self.app.0.id())).unwrap();
            stat.split(' ').skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum::<u64>()
        };
        eventually("the app to rest", || {
            let before = ticks();
            std::thread::sleep(Duration::from_millis(500));
            (ticks() == before).then_some(())
        });
    }

    pub fn quit(mut self) {
        self.xdotool("key ctrl+q");
        let status = eventually("the app to quit", || self.app.0.try_wait().unwrap());
        assert!(status.success() && !self.log().contains("ERROR"), "{status}: {}", self.log());
    }
}

/// The canvas of a 1280 x 800 window, less its bars and a little on each side.
pub const CANVAS: [usize; 4] = [50, 143, 890, 500];
