//! Results on stdout; notices, errors and progress on stderr.

use crate::engine::Watch;
use crate::workbench::Error;
use indicatif::{ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

/// One result, for a program and for a person.
pub struct Output {
    pub json: serde_json::Value,
    pub text: String,
    pub status: u8,
}

impl Output {
    pub fn new(json: serde_json::Value, text: String) -> Self {
        Self { json, text, status: 0 }
    }

    pub fn print(self, as_json: bool) -> Result<ExitCode, Error> {
        let text = if as_json { self.json.to_string() } else { self.text };
        match writeln!(io::stdout(), "{}", text.trim_end()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::Machine(format!("cannot write the result: {error}")))
            }
            _ => Ok(ExitCode::from(self.status)),
        }
    }
}

/// Writes a line to stderr. If that fails, there is nobody left to tell.
pub fn tell(kind: &str, message: &impl Display) {
    drop(writeln!(io::stderr(), "{kind}: {message}"));
}

/// Tells the user some notices, and hands them on for the JSON.
pub fn announce(notices: impl IntoIterator<Item = String>) -> Vec<String> {
    notices.into_iter().inspect(|notice| tell("notice", notice)).collect()
}

/// Runs `work`, with a progress bar if stderr is a terminal and the work takes a while.
pub fn with_progress<T>(label: &'static str, work: impl FnOnce(&Watch) -> T) -> T {
    const TICKS: u64 = 100_000;
    let watch = &Watch::default();
    if !io::stderr().is_terminal() {
        return work(watch);
    }
    std::thread::scope(|scope| {
        let (_working, ended) = channel::<()>();
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{msg} {bar:40} {percent}%, {eta} left");
            let bar = ProgressBar::new(TICKS)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
                .with_message(label);
            while ended.recv_timeout(Duration::from_millis(250)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((watch.fraction() * TICKS as f64) as u64);
            }
            bar.finish_and_clear();
        });
        work(watch)
    })
}

/// Columns of text, each as wide as its longest entry. The first `left` are flush left.
pub fn table<const N: usize>(rows: &[[String; N]], left: usize) -> String {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cell = |(column, (text, &width)): (usize, (&String, &usize))| {
            if column < left { format!("{text:width$}") } else { format!("{text:>width$}") }
        };
        row.iter().zip(&widths).enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end().to_owned()
            + "\n"
    };
    rows.iter().map(line).collect()
}
