//! The one table of commands: each with its label, keys, help and action.

use crate::workbench::{Action, FilePurpose, State};
use egui::{Button, Checkbox, Context, Event, Key, KeyboardShortcut, Modifiers, Ui, Widget};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Run,
    Step,
    Reset,
    GoTo,
    Faster,
    Slower,
    FitLife,
    FitBoard,
    ZoomIn,
    ZoomOut,
    ShowAwake,
    Hexagons,
    Open,
    OpenClipboard,
    Save,
    Quit,
}

pub struct Entry {
    pub command: Command,
    pub label: &'static str,
    /// The first is the one shown.
    pub keys: &'static [KeyboardShortcut],
    pub help: &'static str,
    action: fn() -> Action,
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn control(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

macro_rules! table {
    ($($command:ident $label:literal $keys:tt $help:literal => $action:expr,)+) => {
        &[$(Entry { command: Command::$command, label: $label, keys: &$keys, help: $help, action: || $action }),+]
    };
}

/// In the order of `Command`.
pub const TABLE: &[Entry] = table! {
    Run "Run" [plain(Key::Enter)] "Run or pause" => Action::ToggleRun,
    Step "Step" [plain(Key::Space)] "Advance one generation" => Action::Step { held: false },
    Reset "Reset" [control(Key::R)] "Go back to the start" => Action::Reset,
    GoTo "Go to…" [control(Key::G)] "Go to a generation" => Action::AskGeneration(true),
    Faster "+" [plain(Key::Plus), plain(Key::Equals)] "Faster" => Action::Faster,
    Slower "−" [plain(Key::Minus)] "Slower" => Action::Slower,
    FitLife "Fit" [plain(Key::F)] "Fit the live cells" => Action::FitLife,
    FitBoard "Whole board" [KeyboardShortcut::new(Modifiers::SHIFT, Key::F)] "Fit the whole board" => Action::FitBoard,
    ZoomIn "Zoom in" [plain(Key::CloseBracket)] "Zoom in" => Action::Zoom { factor: 2.0, about: None },
    ZoomOut "Zoom out" [plain(Key::OpenBracket)] "Zoom out" => Action::Zoom { factor: 0.5, about: None },
    ShowAwake "Show what is awake" [plain(Key::W)] "Show or hide what is awake" => Action::ToggleAwake,
    Hexagons "Draw hexagons" [plain(Key::H)] "Hexagons or squares" => Action::ToggleHexagons,
    Open "Open…" [control(Key::O)] "Open a pattern file" => Action::Choose(FilePurpose::Open),
    OpenClipboard "Open clipboard" [KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::O)]
        "Open the clipboard" => Action::OpenClipboard,
    Save "Save…" [control(Key::S)] "Save the board" => Action::Choose(FilePurpose::Save),
    Quit "Quit" [control(Key::Q)] "Quit" => Action::Quit,
};

impl Entry {
    pub fn key_text(&self, context: &Context) -> String {
        let key = self.keys[0];
        match key.logical_key {
            Key::Plus | Key::Minus | Key::OpenBracket | Key::CloseBracket => {
                key.logical_key.symbol_or_name().to_owned()
            }
            _ => context.format_shortcut(&key),
        }
    }

    fn answers_to(&self, key: Key, held: Modifiers) -> bool {
        // On many keyboards a symbol cannot be typed without Shift or AltGr.
        let is_symbol =
            matches!(key, Key::Plus | Key::Equals | Key::Minus | Key::OpenBracket | Key::CloseBracket);
        let held = if is_symbol { Modifiers { shift: false, alt: false, ..held } } else { held };
        self.keys.iter().any(|shortcut| shortcut.logical_key == key && held.matches_exact(shortcut.modifiers))
    }
}

impl Command {
    pub fn button(self, ui: &mut Ui, actions: &mut Vec<Action>) {
        self.custom_button(ui, Button::new(TABLE[self as usize].label), actions);
    }

    pub fn checkbox(self, ui: &mut Ui, mut checked: bool, actions: &mut Vec<Action>) {
        self.custom_button(ui, Checkbox::new(&mut checked, TABLE[self as usize].label), actions);
    }

    pub fn custom_button(self, ui: &mut Ui, button: impl Widget, actions: &mut Vec<Action>) {
        let entry = &TABLE[self as usize];
        if ui.add(button).on_hover_text(format!("{} ({})", entry.help, entry.key_text(ui.ctx()))).clicked() {
            actions.push((entry.action)());
        }
    }
}

/// Takes the key presses that are commands out of this frame's input, in order.
pub fn take_keys(context: &Context, state: &State) -> Vec<Action> {
    let typing = context.text_edit_focused() || state.is_prompting();
    let widget_focused = context.egui_wants_keyboard_input();
    let mut actions = Vec::new();
    context.input_mut(|input| {
        input.events.retain(|event| {
            if let Event::Paste(text) = event
                && !typing
            {
                actions.push(Action::OpenText(text.clone()));
            }
            let &Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { return true };
            let for_widget =
                (typing && !modifiers.command) || (widget_focused && matches!(key, Key::Enter | Key::Space));
            let Some(entry) = TABLE.iter().find(|entry| !for_widget && entry.answers_to(key, modifiers))
            else {
                return true;
            };
            match entry.command {
                Command::Step => actions.push(Action::Step { held: repeat }),
                command
                    if repeat
                        && (matches!(command, Command::Run | Command::ShowAwake | Command::Hexagons)
                            || modifiers.command) => {}
                _ => actions.push((entry.action)()),
            }
            false
        });
    });
    actions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_order_and_no_key_has_two_meanings() {
        for (index, entry) in TABLE.iter().enumerate() {
            assert_eq!(entry.command as usize, index);
            for key in entry.keys {
                let meanings = TABLE.iter().filter(|other| other.answers_to(key.logical_key, key.modifiers));
                assert_eq!(meanings.map(|other| other.command).collect::<Vec<_>>(), [entry.command]);
            }
        }
    }
}
