//! The rule files that come with the program.
//!
//! One that Golly has too numbers its states as Golly's does, so patterns go both ways.

use super::{Home, RuleFile, Section};
use std::sync::{Arc, OnceLock};

macro_rules! files {
    ($($name:literal)+) => { [$(($name, include_str!(concat!("../../../../assets/rules/", $name, ".rule")))),+] };
}

pub(super) const FILES: [(&str, &str); 6] =
    files!("WireWorld" "Langtons-Ant" "Cyclic12" "JvN29" "Nobili32" "Hutton32");

/// It is read when it is first asked for.
pub fn shipped(name: &str) -> Option<Arc<RuleFile>> {
    static RULES: [OnceLock<Option<Arc<RuleFile>>>; FILES.len()] = [const { OnceLock::new() }; _];
    let ((name, text), rule) =
        FILES.iter().zip(&RULES).find(|((known, _), _)| known.eq_ignore_ascii_case(name))?;
    rule.get_or_init(|| RuleFile::parse(name, text, Section::Prose, Home::Shipped).ok().map(Arc::new)).clone()
}
