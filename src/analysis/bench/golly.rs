//! Times Golly, if its command-line program is installed.
//!
//! It gets the same soup as our engines, through a file. A run of no generations is timed too, and taken
//! off.

use crate::base::Progress;
use crate::engine::Timing;
use crate::formats::{Comments, Format, Heading, Target, Writer};
use crate::life::{Grid, Region, Rule, Size, Soup, World};
use dashu_int::UBig;
use std::io::{self};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const HASHLIFE: &str = "HashLife";

/// The fastest of Golly's algorithms for a young soup under this rule.
pub fn algorithm(rule: &Rule) -> &'static str {
    match (rule.marks(), rule.file(), rule.neighbours()) {
        (Some(_), ..) => "Super",
        (_, Some(_), _) => "RuleLoader",
        (.., None) => "Larger than Life",
        _ if rule.states() > 2 => "Generations",
        _ => "QuickLife",
    }
}

/// A half-full soup on the unbounded plane, less the time to load it. `None` without bgolly.
pub fn time_golly(
    algorithm: &str,
    rule: &Rule,
    size: Size,
    generations: u64,
    progress: &Progress,
) -> io::Result<Option<Timing>> {
    let mut file = tempfile::Builder::new().suffix(".rle").tempfile()?;
    let cells = Soup::half_full().pattern(size.centred());
    let world = World::new(rule.clone(), Grid::Unbounded);
    let comments = Comments::default();
    let start = UBig::ZERO;
    let bounds = cells.bounds().map(Region::from);
    let heading = Heading::new(&world, &start, bounds.as_ref(), &comments);
    let mut writer = Writer::new(&mut file, Target { format: Format::Rle, is_gzipped: false }, &heading)?;
    writer.add(cells.into())?;
    writer.finish()?;
    let Some(loading) = run(file.path(), algorithm, 0, progress)? else { return Ok(None) };
    let whole = run(file.path(), algorithm, generations, progress)?;
    Ok(whole.map(|whole| Timing { size, generations, took: whole.saturating_sub(loading) }))
}

fn run(file: &Path, algorithm: &str, generations: u64, progress: &Progress) -> io::Result<Option<Duration>> {
    let mut command = Command::new("bgolly");
    // Its usual 256 MB would slow HashLife down.
    command.args(if algorithm == HASHLIFE { &["-M", "2000"][..] } else { &[] });
    command.args(["-a", algorithm, "-q", "-q", "-m", &generations.to_string()]).arg(file);
    let start = Instant::now();
    let mut child = match command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        child => child?,
    };
    loop {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(Some(start.elapsed())),
            Some(status) => return Err(io::Error::other(format!("it ended with {status}"))),
            None if progress.is_cancelled() => child.kill()?,
            None => {}
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}
