//! The panels over a real app, with widgets found by their labels.

mod boards;
mod calculators;
mod keys;
mod lesson;
mod results;
mod rules;
mod workbench;

use super::{Panels, install_style};
use crate::app::tests::{finish, opened};
use crate::app::{App, FileAction, WindowRequest};
use crate::document::tests::{GLIDER, PATIENCE, recipe};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use std::time::{Duration, Instant};

struct Window(Harness<'static, (Panels, App)>);

impl Window {
    fn new() -> Self {
        let frame = |ui: &mut egui::Ui, (panels, app): &mut (Panels, App)| {
            app.poll();
            app.exchange_pictures();
            panels.show(ui, app).into_iter().for_each(|action| app.apply(action));
        };
        let builder = Harness::builder().with_size([1100.0, 860.0]).with_context_setup(install_style);
        Self(builder.build_ui_state(frame, (Panels::default(), opened(recipe(GLIDER)))))
    }

    fn app(&self) -> &App {
        &self.0.state().1
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        self.0.run_steps(2);
        while !done(self) {
            assert!(start.elapsed() < PATIENCE, "still waiting in {:#?}", self.0.root());
            std::thread::sleep(Duration::from_millis(2));
            self.0.step();
        }
    }

    #[track_caller]
    fn sees(&mut self, text: &str) {
        self.until(|window| window.0.query_all_by_label_contains(text).next().is_some());
    }

    fn click(&mut self, label: &str) {
        self.until(|window| window.0.query_all_by_label(label).next().is_some());
        // The panel shifts when a calculator's progress bar goes.
        self.until(|window| {
            let all = &window.app().calculators;
            [all.table.progress(), all.prison.progress(), all.tiling.progress(), all.drawing.progress()]
                .iter()
                .all(Option::is_none)
        });
        // What has just appeared takes a frame to find its place.
        self.sees(label);
        self.0.get_by_label(label).click();
        self.0.run_steps(2);
    }

    fn fill(&mut self, label: &str, text: &str) {
        // What has just appeared takes a frame to find its place.
        self.sees(label);
        self.0.get_by_role_and_label(Role::TextInput, label).click();
        self.0.run_steps(2);
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.get_by_role_and_label(Role::TextInput, label).type_text(text);
        self.0.run_steps(2);
    }

    fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        for event in [Event::PointerMoved(from), press(from, true), Event::PointerMoved(to), press(to, false)]
        {
            self.0.event(event);
        }
        self.0.run_steps(2);
    }

    /// Clicks a button that asks for a file, and returns what it then writes.
    fn save_by(&mut self, label: &str) -> Vec<u8> {
        let folder = tempfile::tempdir().unwrap();
        self.click(label);
        let app = &mut self.0.state_mut().1;
        let [WindowRequest::ChooseFile(purpose)] = app.take_requests()[..] else {
            panic!("{label} asks for no file")
        };
        finish(app, FileAction::UseFile(purpose, folder.path().join("out")));
        std::fs::read(folder.path().join("out").with_extension(purpose.endings()[0])).unwrap()
    }

    /// Clicks a button, and returns what it puts on the clipboard.
    fn copy_by(&mut self, label: &str) -> String {
        self.sees(label);
        self.0.get_by_label(label).click();
        let copied = (0..3).find_map(|_| {
            self.0.step();
            self.0.output().platform_output.commands.iter().find_map(|command| match command {
                egui::OutputCommand::CopyText(text) => Some(text.clone()),
                _ => None,
            })
        });
        copied.expect("nothing was copied")
    }

    fn rule(&self) -> String {
        format!("{}{}", self.app().document().rule(), self.app().document().grid())
    }

    fn population(&self) -> Option<u64> {
        self.app().population()
    }
}
