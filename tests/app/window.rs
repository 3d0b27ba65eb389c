//! The real window, under Xvfb and driven by xdotool.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

const INSTALL: &str =
    "this test needs Xvfb and xdotool: install the xvfb and xdotool packages, or run scripts/test";

/// The colour of a live cell, as blue, green and red.
const LIVE: [u8; 3] = [0xc8, 0xea, 0x5e];

/// A process that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // Asked politely, Xvfb removes its socket.
        if matches!(self.0.try_wait(), Ok(None)) {
            drop(Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status());
            drop(self.0.wait());
        }
    }
}

/// The app on a screen of its own, at the top left.
struct Desktop {
    app: Process,
    _screen: Process,
    display: String,
    folder: TempDir,
    window: String,
}

#[track_caller]
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(start.elapsed() < Duration::from_secs(90), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

impl Desktop {
    /// The engines share the window's device, as they do on a real GPU.
    fn start(arguments: &str, title: &str, scale: &str) -> Self {
        Self::start_with(
            arguments,
            title,
            &[("WINIT_X11_SCALE_FACTOR", scale), ("CELLARIUM_ONE_DEVICE", "1")],
        )
    }

    fn start_with(arguments: &str, title: &str, variables: &[(&str, &str)]) -> Self {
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
        app.env("DISPLAY", &display).envs(variables.iter().copied()).env("PATH", folder.path());
        app.env("XDG_CONFIG_HOME", folder.path()).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        app.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", folder.path().display()));
        let software = &crate::json("adapters")["adapters"];
        // A real GPU cannot present to Xvfb, so a software adapter is used where there is one.
        if software.as_array().unwrap().iter().any(|adapter| adapter["software"] == true) {
            app.args(["--adapter", "software"]);
        }
        let app = Process(app.stderr(fs::File::create(folder.path().join("log")).unwrap()).spawn().unwrap());
        let mut desktop = Self { app, _screen: screen, display, folder, window: String::new() };
        desktop.window = desktop.titled(title);
        desktop.xdotool(&format!("windowmove {0} 0 0 windowfocus --sync {0}", desktop.window));
        desktop
    }

    fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .expect(INSTALL);
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Waits for the window of a board with this name.
    fn titled(&mut self, name: &str) -> String {
        eventually(name, || {
            assert_eq!(self.app.0.try_wait().unwrap(), None, "{}", self.log());
            Some(self.xdotool(&format!("search --name ^{name}.-.Cellarium$"))).filter(|id| !id.is_empty())
        })
    }

    fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// The pixels of a rectangle of the screen, from Xvfb's XWD file.
    fn pixels(&self, [left, top, width, height]: [usize; 4]) -> Vec<[u8; 3]> {
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]) as usize;
        let (start, stride) = (field(0) + 12 * field(19), field(12));
        let rows = (top..top + height).map(|y| &file[start + y * stride + 4 * left..][..4 * width]);
        rows.flat_map(|row| row.chunks(4).map(|pixel| [pixel[0], pixel[1], pixel[2]])).collect()
    }

    fn live_pixels(&self, area: [usize; 4]) -> usize {
        self.pixels(area).iter().filter(|&&pixel| pixel == LIVE).count()
    }

    /// Opens the prompt with `keys` and answers it.
    fn answer_prompt(&self, keys: &str, path: &str) {
        let corner = [2, 2, 1, 1];
        let undimmed = self.pixels(corner);
        self.xdotool(&format!("key {keys}"));
        eventually("the prompt", || (self.pixels(corner) != undimmed).then_some(()));
        self.settle();
        self.xdotool(&format!("type {path}"));
        self.xdotool("key Return");
        eventually("the prompt to close", || (self.pixels(corner) == undimmed).then_some(()));
    }

    /// Waits until the app has used no processor time for half a second.
    fn settle(&self) {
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

    fn quit(mut self) {
        self.xdotool("key ctrl+q");
        let status = eventually("the app to quit", || self.app.0.try_wait().unwrap());
        assert!(status.success() && !self.log().contains("ERROR"), "{status}: {}", self.log());
    }
}

/// The canvas of a 1280 x 800 window, less its bars and a little on each side.
const CANVAS: [usize; 4] = [50, 110, 890, 520];

#[test]
fn the_scene_runs_survives_resizing_and_rests_when_paused() {
    let desktop = Desktop::start("--engine gpu", "Rose.garden", "1");
    let first = eventually("life", || (desktop.live_pixels(CANVAS) > 1000).then(|| desktop.pixels(CANVAS)));
    eventually("movement", || (desktop.pixels(CANVAS) != first).then_some(()));

    desktop.xdotool("key plus plus plus plus plus plus plus plus");
    for size in ["900 500", "1 1", "1500 950", "333 222", "1280 800"] {
        desktop.xdotool(&format!("windowsize --sync {} {size}", desktop.window));
    }
    desktop.xdotool(&format!(
        "windowunmap --sync {0} windowmap --sync {0} windowfocus --sync {0} key Return",
        desktop.window
    ));
    desktop.settle();
    assert!(desktop.live_pixels(CANVAS) > 1000);
    desktop.quit();
}

#[test]
fn a_file_is_opened_stepped_drawn_on_zoomed_and_saved() {
    let mut desktop = Desktop::start("--size 50 --soup 0", "Empty.board", "1");
    desktop.settle();
    desktop.answer_prompt("ctrl+o", "glider.rle");
    desktop.titled("glider.rle");
    desktop.xdotool("key space space space space");
    desktop.settle();

    // The camera is on the cell (0, 0), in the middle of the canvas.
    desktop.xdotool("mousemove 497 389 click --repeat 12 --delay 20 4");
    desktop.settle();
    assert_eq!(desktop.live_pixels(CANVAS), 5 * 63 * 63, "five cells of 64 pixels, less their grid lines");
    desktop.xdotool("mousemove 305 261 mousedown 1 mousemove 433 261 mouseup 1");
    desktop.settle();
    desktop.answer_prompt("ctrl+s", "saved.rle");
    let saved = eventually("the file", || fs::read_to_string(desktop.folder.path().join("saved.rle")).ok());
    assert_eq!(saved, "#CXRLE Pos=-3,-2 Gen=4\nx = 6, y = 5, rule = B3/S23:T40,40\n3o2$4bo$5bo$3b3o!\n");
    desktop.quit();
}

#[test]
fn cells_are_twice_as_large_at_scale_two_and_the_reference_can_play() {
    let desktop = Desktop::start("glider.rle --engine reference", "glider.rle", "2");
    desktop.settle();
    desktop.xdotool("key bracketright bracketright bracketright space space space space f");
    desktop.settle();
    desktop.xdotool("key f");
    desktop.settle();
    assert_eq!(desktop.live_pixels([100, 100, 700, 740]), 5 * 126 * 126);
    desktop.quit();
}

#[test]
fn a_lone_glider_shows_on_the_largest_board() {
    for engine in ["gpu", "auto"] {
        let desktop =
            Desktop::start(&format!("glider.rle --size 65536 --engine {engine}"), "glider.rle", "1");
        desktop.xdotool("key shift+f");
        desktop.settle();
        // The middle of the canvas, inside the ring that points it out.
        let bright = desktop.pixels([491, 383, 12, 12]).iter().filter(|[blue, ..]| *blue > 0xa0).count();
        assert!((2..40).contains(&bright), "{engine}: {bright}");
        desktop.quit();
    }
}

#[test]
fn each_state_has_its_colour_in_squares_and_in_hexagons() {
    const DYING: [u8; 3] = [0x3d, 0x9a, 0xf2];
    let arguments = "glider.rle --rule 23/8/3 --engine gpu";
    let squares = Desktop::start_with(arguments, "glider.rle", &[("WINIT_X11_SCALE_FACTOR", "1")]);
    let hexagons = Desktop::start("glider.rle --rule /6/3H", "glider.rle", "1");
    let counts = [&squares, &hexagons].map(|desktop| {
        desktop.settle();
        desktop.xdotool("key space bracketright bracketright");
        desktop.settle();
        [LIVE, DYING].map(|colour| desktop.pixels(CANVAS).iter().filter(|&&pixel| pixel == colour).count())
    });
    assert_eq!(counts[0], [3 * 63 * 63, 2 * 63 * 63]);
    // A hexagon that is 64 pixels wide has 3,547, of which its outline takes about 200.
    assert!(counts[1][0] == 0 && (5 * 3250..5 * 3547).contains(&counts[1][1]), "{counts:?}");
    squares.quit();
    hexagons.quit();
}
