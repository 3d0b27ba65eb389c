//! The rules that the window can find, and what it does when the file of a board's rule changes.
//!
//! A name is looked for around the current board: where its rule came from, and beside its file.

use super::rule_watch::RuleWatch;
use super::{App, Message, OpenDocument, TaskKind};
use crate::base::{Poll, short_name_of};
use crate::document::{Notice, Waker};
use crate::formats::RuleFolders;
use crate::life::rule::{Home, PRESETS, RuleError, names};
use crate::life::{Resolved, Rule};

/// A rule to offer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleOffer {
    pub name: String,
    /// What to type for it.
    pub text: String,
    pub about: String,
}

impl App {
    fn rule_folders(&self) -> RuleFolders {
        let folders = RuleFolders::default().with(&self.document().rule());
        let folders = self.document().inner_rule.iter().fold(folders, RuleFolders::with);
        self.view()
            .and_then(|view| view.file.as_ref())
            .into_iter()
            .fold(folders, |folders, file| folders.beside(file))
    }

    pub fn resolve_rule(&self, text: &str) -> Result<Resolved, RuleError> {
        Rule::resolve_with(text, &self.rule_folders())
    }

    /// The presets, the rule files and the other names that have each word of a search.
    pub fn rule_offers(&self, search: &str) -> Vec<RuleOffer> {
        let offer = |name: &str, text: &str, about: &str| RuleOffer {
            name: name.into(),
            text: text.into(),
            about: about.into(),
        };
        let mut offers: Vec<RuleOffer> =
            PRESETS.iter().map(|preset| offer(preset.name, preset.rule, preset.about)).collect();
        let files = self
            .rule_folders()
            .list()
            .into_iter()
            .map(|(name, folder)| offer(&name, &name, &format!("In {}", folder.display())));
        let inner = self.document().inner_rule.iter().map(Rule::to_string);
        let inner = inner.map(|name| offer(&name, &name, "It came with this pattern"));
        for other in inner.chain(files).chain(names().map(|(name, rule)| offer(name, rule, ""))) {
            if offers.iter().all(|earlier| {
                earlier.text != other.text || (earlier.name != other.name && !search.is_empty())
            }) {
                offers.push(other);
            }
        }
        let search = search.to_lowercase();
        offers.retain(|offer| search.split_whitespace().all(|word| offer.name.to_lowercase().contains(word)));
        offers
    }
}

impl OpenDocument {
    /// Drops what held only for the rule before.
    pub(super) fn turn_to_rule(&mut self, old: Option<&Rule>, new: &Rule) {
        if old.is_none_or(|old| old.states() != new.states()) {
            self.editor.state = 1;
        }
        self.messages.0.retain(
            |message| !matches!(message, Message::Board(Notice::Emptied { rule, .. }) if rule != new),
        );
    }

    /// Goes on under the new text of the board's rule, as one step that can be undone.
    pub(super) fn follow_rule_file(&mut self, wake: &Waker) {
        let rule = self.rule();
        let Some(Home::File(path)) = rule.file().map(|file| &file.home) else {
            return self.rule_watch = None;
        };
        self.rule_watch.take_if(|watch| watch.path != *path);
        match self
            .rule_watch
            .get_or_insert_with(|| RuleWatch::start(path.clone(), wake.clone()))
            .changes
            .poll()
        {
            Poll::Result(Ok(new)) => {
                self.messages.0.retain(|message| !matches!(message, Message::RuleKept(_)));
                if new != rule {
                    self.close_difference();
                    self.run(TaskKind::Rule, |document, progress| document.set_rule(new, progress));
                    self.messages.add(Message::RuleReloaded(short_name_of(path)));
                }
            }
            Poll::Result(Err(fault)) => self.messages.add(Message::RuleKept(fault.to_string())),
            Poll::Working | Poll::Ended => {}
        }
    }
}
