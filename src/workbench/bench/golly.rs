//! Times Golly's QuickLife, if its command-line program is installed.

use crate::engine::{Timing, Watch};
use crate::formats::rle;
use crate::life::{Rule, Size, Soup};
use crate::workbench::Error;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// A half-full soup on the unbounded plane, less the time to load it. `None` without bgolly.
pub fn time_quick_life(size: Size, generations: u64, watch: &Watch) -> Result<Option<Timing>, Error> {
    let time = || {
        let file = tempfile::Builder::new().suffix(".rle").tempfile()?;
        let cells = Soup::half_full().pattern(size.centred());
        let heading = rle::Heading {
            rule: &Rule::LIFE.to_string(),
            generation: 0,
            bounds: cells.bounds(),
            comments: &[],
        };
        let mut writer = rle::Writer::new(BufWriter::new(file.as_file()), &heading)?;
        writer.add(&cells)?;
        writer.finish()?.flush()?;
        let Some(loading) = run(file.path(), 0, watch)? else { return Ok(None) };
        let whole = run(file.path(), generations, watch)?;
        io::Result::Ok(whole.map(|whole| Timing { size, generations, took: whole.saturating_sub(loading) }))
    };
    let timing = time().map_err(|error| Error::Machine(error.to_string()));
    watch.check()?;
    timing
}

fn run(file: &Path, generations: u64, watch: &Watch) -> io::Result<Option<Duration>> {
    let mut command = Command::new("bgolly");
    command.args(["-a", "QuickLife", "-q", "-q", "-m", &generations.to_string()]).arg(file);
    let start = Instant::now();
    let mut child = match command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        child => child?,
    };
    loop {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(Some(start.elapsed())),
            Some(status) => return Err(io::Error::other(format!("it ended with {status}"))),
            None if watch.check().is_err() => child.kill()?,
            None => {}
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}
