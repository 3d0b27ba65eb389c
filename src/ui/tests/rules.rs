//! Rules with marks, ranges and files, and archives.

use super::*;
use crate::app::{Action, EditAction, FilePurpose, PlayAction, Tool};
use crate::life::rule::Marks;
use crate::testing::zipped;
use std::fs;
use std::path::Path;

const SPROUT: &str = "@RULE Sprout\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n0,1,0,0,0,2\n@NAMES\n2 leaf\n";

impl Window {
    fn open(&mut self, path: &Path) {
        self.0.state_mut().1.apply(FileAction::UseFile(FilePurpose::Open, path.to_owned()));
    }

    #[track_caller]
    fn comes_to(&mut self, rule: &str, population: u64) {
        self.until(|window| {
            window.rule() == rule
                && window.population() == Some(population)
                && !window.app().document().is_busy()
        });
    }
}

#[test]
fn the_menu_adds_a_history_clears_it_and_takes_it_off() {
    let mut window = Window::new();
    for (action, rule, population) in [
        (EditAction::SetMarks(Some(Marks::History)).into(), "LifeHistory:T32,32", 5),
        (Action::from(PlayAction::Step { held: false }), "LifeHistory:T32,32", 7),
        (EditAction::ClearHistory.into(), "LifeHistory:T32,32", 5),
        (PlayAction::Step { held: false }.into(), "LifeHistory:T32,32", 7),
        (EditAction::SetMarks(None).into(), "B3/S23:T32,32", 5),
    ] {
        window.0.state_mut().1.apply(action);
        window.comes_to(rule, population);
    }
}

#[test]
fn a_rule_file_is_found_by_a_part_of_its_name_and_followed_as_it_changes() {
    let folder = tempfile::tempdir().unwrap();
    let [rule, pattern] = ["Sprout.rule", "seed.rle"].map(|name| folder.path().join(name));
    fs::write(&rule, SPROUT).unwrap();
    fs::write(&pattern, "o!").unwrap();
    let mut window = Window::new();
    window.open(&pattern);
    window.comes_to("B3/S23", 1);
    window.fill("Rule", "prou");
    window.click("Sprout");
    window.comes_to("Sprout", 1);
    window.0.state_mut().1.apply(EditAction::SetTool(Tool::Pencil));
    window.click("State 2");
    window.until(|window| window.0.query_all_by_value("leaf").next().is_some());
    window.click("Step");
    window.comes_to("Sprout", 5);

    fs::write(&rule, SPROUT.replace("0,2\n", "0,7\n#\n")).unwrap();
    window.sees("line 6: this is state 7");
    fs::write(&rule, SPROUT.replace("0,1,0,0,0,2", "2,1,0,0,0,0\n# Leaves fall")).unwrap();
    window.sees("Sprout.rule has changed");
    window.comes_to("Sprout", 5);
    window.click("Step");
    window.comes_to("Sprout", 1);
}

#[test]
fn an_archive_of_several_patterns_gives_a_choice() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("some.zip");
    let files =
        [("a.rle", "3o!"), ("more/b.rle", "x = 2, y = 1, rule = Sprout\nAB!"), ("Sprout.rule", SPROUT)];
    fs::write(&path, zipped(&files.map(|(name, text)| (name, text.as_bytes())))).unwrap();
    let mut window = Window::new();
    window.open(&path);
    window.sees("some.zip holds 2 patterns");
    window.click("more/b.rle");
    window.comes_to("Sprout", 2);

    window.0.state_mut().1.apply(EditAction::SetRule(crate::life::Rule::LIFE));
    window.comes_to("B3/S23", 1);
    window.sees("became empty");
    window.fill("Rule", "prou");
    window.click("Sprout");
    window.comes_to("Sprout", 1);
    assert!(window.0.query_by_label_contains("became empty").is_none());
}
