//! Times Golly, if its command-line program is installed.

use crate::engine::{Timing, Watch};
use crate::formats::{Comments, Format, Heading, Target, Writer};
use crate::life::{Grid, Rule, Size, Soup, World};
use crate::workbench::Error;
use std::io::{self};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// The fastest of Golly's algorithms for a soup under this rule.
pub fn algorithm(rule: Rule) -> &'static str {
    if rule.states() > 2 { "Generations" } else { "QuickLife" }
}

/// A half-full soup on the unbounded plane, less the time to load it. `None` without bgolly.
pub fn time_golly(rule: Rule, size: Size, generations: u64, watch: &Watch) -> Result<Option<Timing>, Error> {
    let time = || {
        let mut file = tempfile::Builder::new().suffix(".rle").tempfile()?;
        let (cells, world) = (Soup::half_full().pattern(size.centred()), World::new(rule, Grid::Unbounded));
        let comments = Comments::default();
        let heading = Heading::new(&world, 0, cells.bounds(), &comments);
        let mut writer = Writer::new(&mut file, Target { format: Format::Rle, is_gzipped: false }, &heading)?;
        writer.add(cells)?;
        writer.finish()?;
        let Some(loading) = run(file.path(), rule, 0, watch)? else { return Ok(None) };
        let whole = run(file.path(), rule, generations, watch)?;
        io::Result::Ok(whole.map(|whole| Timing { size, generations, took: whole.saturating_sub(loading) }))
    };
    let timing = time().map_err(|error| Error::Machine(error.to_string()));
    watch.check()?;
    timing
}

fn run(file: &Path, rule: Rule, generations: u64, watch: &Watch) -> io::Result<Option<Duration>> {
    let mut command = Command::new("bgolly");
    command.args(["-a", algorithm(rule), "-q", "-q", "-m", &generations.to_string()]).arg(file);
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
