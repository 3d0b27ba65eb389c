//! Results on stdout; notices, errors and progress on stderr.
//!
//! So stdout holds one result and nothing else, and with `--json` that is one object. The exit status of
//! every error is decided here.

use crate::base::{Forecast, Progress, is_steering};
use crate::document::Error;
use indicatif::{ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

/// The exit status that shells give a program which Ctrl+C has ended.
pub const INTERRUPTED: u8 = 130;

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

    /// Puts the text on stderr, since something else has gone to stdout.
    pub fn aside(self) -> Self {
        drop(write!(io::stderr(), "{}", self.text));
        Self { text: String::new(), ..self }
    }

    /// Returns the exit status.
    pub fn print(self, as_json: bool) -> Result<u8, Error> {
        let text = if as_json { self.json.to_string() } else { self.text };
        if text.is_empty() {
            return Ok(self.status);
        }
        match writeln!(io::stdout(), "{}", text.trim_end()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::System(format!("cannot write the result: {error}")))
            }
            _ => Ok(self.status),
        }
    }
}

/// Writes a line to stderr. If that fails, there is nobody left to tell.
pub fn tell(kind: &str, message: &impl Display) {
    drop(writeln!(io::stderr(), "{kind}: {}", message.to_string().replace(is_steering, "?")));
}

/// Tells the user of an error and of any option that gets round it, and returns the exit status for it.
pub fn complain(error: &Error) -> u8 {
    let advice = match error {
        Error::Lossy { .. } => ". To save it all the same, give --lossy",
        _ if error.rule_fault().is_some() => ". To run its cells under a rule of your choice, give --rule",
        _ => "",
    };
    tell("error", &format!("{error}{advice}"));
    match error {
        _ if error.is_cancellation() => INTERRUPTED,
        _ if error.blames_machine() => 3,
        _ => 2,
    }
}

/// Tells the user some notices, and hands them on for the JSON.
pub fn announce(notices: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    notices.into_iter().map(|notice| notice.to_string()).inspect(|notice| tell("notice", notice)).collect()
}

/// Runs `work`, with a progress bar if stderr is a terminal and the work takes a while.
pub fn with_progress<T>(label: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
    with_rate(label, None, work)
}

/// The same, with the rate if what the work reports has a `unit`.
pub fn with_rate<T>(label: &'static str, unit: Option<&'static str>, work: impl FnOnce(&Progress) -> T) -> T {
    const TICKS: u64 = 100_000;
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    std::thread::scope(|scope| {
        let (_working, ended) = channel::<()>();
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{prefix} {bar:24} {msg}");
            let bar = ProgressBar::new(TICKS)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
                .with_prefix(label);
            let mut forecast = Forecast::new(Instant::now());
            while ended.recv_timeout(Duration::from_millis(250)) == Err(RecvTimeoutError::Timeout) {
                forecast.update(progress.counts(), Instant::now());
                bar.set_message(forecast.text(unit));
                bar.set_position((progress.fraction() * TICKS as f64) as u64);
            }
            bar.finish_and_clear();
        });
        work(progress)
    })
}

/// An integer of any length as a JSON number, with every digit.
pub fn exact(integer: impl Display) -> serde_json::Value {
    integer.to_string().parse().map_or(serde_json::Value::Null, serde_json::Value::Number)
}
