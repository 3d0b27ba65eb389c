//! The watch on the file of a board's rule.
//!
//! It is a thread that only looks at the file's size and time, and reads it when those have changed and come to rest.

use crate::base::Job;
use crate::document::Waker;
use crate::formats::{load_rule, stamp_of};
use crate::life::Rule;
use crate::life::rule::RuleFault;
use std::path::PathBuf;
use std::time::Duration;

const LOOK_EVERY: Duration = Duration::from_millis(300);

pub struct RuleWatch {
    pub path: PathBuf,
    pub changes: Job<Result<Rule, RuleFault>>,
}

impl RuleWatch {
    pub fn start(path: PathBuf, wake: Waker) -> Self {
        let file = path.clone();
        let [mut loaded, mut seen] = [stamp_of(&file); 2];
        let changes = Job::spawn(move |reporter| {
            while reporter.progress.check().is_ok() {
                std::thread::sleep(LOOK_EVERY);
                let now = stamp_of(&file);
                // An editor may take the file away, or write it in parts.
                if std::mem::replace(&mut seen, now) == now
                    && now.is_some()
                    && std::mem::replace(&mut loaded, now) != now
                {
                    reporter.send(load_rule(&file));
                    wake();
                }
            }
        });
        Self { path, changes: changes.detached() }
    }
}
