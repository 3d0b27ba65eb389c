//! Commands as keys, buttons and items of a menu.

mod table;
mod type_ahead;

pub use table::{Command, Entry, TABLE};
pub use type_ahead::TypeAhead;

use crate::workbench::{Action, Destination, EditAction, FilePurpose, Scope, State};
use egui::{
    Atom, AtomExt, Button, Checkbox, Context, Event, FocusDirection, Key, Modifiers, Ui, Widget, vec2,
};

impl Entry {
    pub fn key_text(&self, context: &Context) -> String {
        let Some(key) = self.keys.first() else { return String::new() };
        match key.logical_key {
            Key::Plus | Key::OpenBracket | Key::CloseBracket => key.logical_key.symbol_or_name().to_owned(),
            Key::Minus => "-".to_owned(),
            Key::Comma => "<".to_owned(),
            Key::Period => ">".to_owned(),
            _ => context.format_shortcut(key),
        }
    }

    fn answers_to(&self, key: Key, held: Modifiers) -> bool {
        // On many keyboards a symbol cannot be typed without Shift or AltGr.
        let is_symbol =
            matches!(key, Key::Plus | Key::Equals | Key::Minus | Key::OpenBracket | Key::CloseBracket);
        let held = if is_symbol { Modifiers { shift: false, alt: false, ..held } } else { held };
        self.keys.iter().any(|shortcut| shortcut.logical_key == key && held.matches_exact(shortcut.modifiers))
    }

    /// Whether what it switches or chooses is on, if it is of that kind.
    pub fn is_on(&self, state: &State) -> Option<bool> {
        match (self.action)() {
            Action::Toggle(switch) => Some(state.settings.is_on(switch)),
            Action::ToggleAwake => Some(state.shows_awake),
            Action::ToggleFollow => Some(state.follows),
            Action::Edit(EditAction::SetTool(tool)) => Some(state.editor.tool == tool),
            _ => None,
        }
    }

    pub fn is_enabled(&self, state: &State) -> bool {
        use EditAction::{ClearInside, ClearOutside, Copy, Cut, Escape, Invert, RandomFill, Shrink, Turn};
        let (timeline, has_selection) = (state.timeline(), state.editor.selection.is_some());
        match (self.action)() {
            Action::Travel(Destination::Undo, _) => timeline.can_undo,
            Action::Travel(Destination::Redo, _) => timeline.can_redo,
            Action::Edit(Turn(_) | Escape) => has_selection || state.editor.floating.is_some(),
            Action::Edit(ClearInside | ClearOutside | Copy | Cut | Invert | RandomFill | Shrink)
            | Action::Choose(
                FilePurpose::SaveSelection | FilePurpose::Shoot { scope: Scope::Selection, .. },
            ) => has_selection,
            _ => true,
        }
    }
}

impl Command {
    pub const fn entry(self) -> &'static Entry {
        &TABLE[self as usize]
    }

    pub fn button(self, ui: &mut Ui, actions: &mut Vec<Action>) {
        self.custom_button(ui, Button::new(self.entry().label), actions);
    }

    pub fn checkbox(self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        self.custom_button(
            ui,
            Checkbox::new(&mut self.entry().is_on(state).unwrap_or(false), self.entry().label),
            actions,
        );
    }

    pub fn custom_button(
        self,
        ui: &mut Ui,
        button: impl Widget,
        actions: &mut Vec<Action>,
    ) -> egui::Response {
        let (entry, key) = (self.entry(), self.entry().key_text(ui.ctx()));
        let help = if key.is_empty() { entry.help.to_owned() } else { format!("{} ({key})", entry.help) };
        let response = ui.add(button).on_hover_text(help);
        actions.extend(response.clicked().then(entry.action));
        response
    }

    pub fn menu_item(self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        let entry = self.entry();
        let button = Button::new((tick_margin(), entry.label)).shortcut_text(entry.key_text(ui.ctx()));
        let item = ui.add_enabled(entry.is_enabled(state), button);
        if entry.is_on(state) == Some(true) {
            // The fonts have no tick.
            let at = item.rect.left_center() + vec2(ui.spacing().button_padding.x, 0.0);
            let tick = [vec2(1.0, 0.0), vec2(4.5, 4.0), vec2(11.0, -4.0)].map(|corner| at + corner);
            ui.painter().line(tick.to_vec(), (1.6, ui.style().interact(&item).text_color()));
        }
        actions.extend(item.on_hover_text(entry.help).clicked().then(entry.action));
    }
}

/// What each item of a menu starts with, ticked or not.
pub fn tick_margin() -> Atom<'static> {
    Atom::default().atom_size(vec2(12.0, 12.0))
}

/// Rows of buttons that share the width equally.
pub fn button_grid(ui: &mut Ui, rows: &[&[Command]], state: &State, actions: &mut Vec<Action>) {
    const GAP: f32 = 6.0;
    for commands in rows {
        ui.horizontal(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (GAP, 2.0);
            let size = [
                ((ui.available_width() + GAP) / commands.len() as f32 - GAP).floor(),
                ui.spacing().interact_size.y,
            ];
            for command in *commands {
                let (entry, button) = (command.entry(), Button::new(command.entry().label).truncate());
                ui.add_enabled_ui(entry.is_enabled(state), |ui| {
                    command.custom_button(ui, |ui: &mut Ui| ui.add_sized(size, button), actions)
                });
            }
        });
    }
}

/// The turn that some text stands for, given the key that typed it and whether Shift was held. The
/// signs < and > count wherever a layout has them. One that has letters on their keys, as Russian
/// does, may not have them at all.
fn turn_typed_as(text: &str, key: Option<(Key, bool)>) -> Option<Command> {
    match (text, key.filter(|_| text.chars().all(char::is_alphabetic))) {
        ("<", _) | (_, Some((Key::Comma, true))) => Some(Command::Anticlockwise),
        (">", _) | (_, Some((Key::Period, true))) => Some(Command::Clockwise),
        _ => None,
    }
}

/// Takes the key presses that are commands out of this frame's input, in order.
pub fn take_keys(context: &Context, state: &State, ahead: &mut TypeAhead) -> Vec<Action> {
    ahead.release(context);
    let is_typing = context.text_edit_focused() || state.is_prompting();
    let (is_focused, is_menu_open) = (context.egui_wants_keyboard_input(), egui::Popup::is_any_open(context));
    // A Mac's delete key is Backspace.
    let backspace_clears = context.os().is_mac() && state.editor.selection.is_some();
    let (mut actions, mut last_key) = (Vec::new(), None);
    let mut take = |event: &Event, is_shifted: bool| {
        if ahead.hold(event) {
            return true;
        }
        let (entry, is_held) = match *event {
            // A field keeps every key but those of the File menu and the help.
            Event::Key { key, pressed: true, repeat, modifiers, .. } => {
                last_key = Some((key, modifiers.shift));
                let key = if key == Key::Backspace && backspace_clears { Key::Delete } else { key };
                let is_free = |entry: &&Entry| {
                    !is_typing
                        || (matches!(entry.menu, "File" | "Help")
                            && state.prompt.is_none()
                            && state.question.is_none()
                            && state.query.is_none())
                };
                let is_widgets = (is_focused && !is_typing && matches!(key, Key::Enter | Key::Space))
                    || (is_menu_open && key == Key::Escape);
                // These two are told by the text that follows.
                let is_command = !is_widgets && !matches!(key, Key::Comma | Key::Period);
                (
                    TABLE.iter().filter(is_free).find(|entry| is_command && entry.answers_to(key, modifiers)),
                    repeat,
                )
            }
            _ if is_typing => (None, false),
            Event::Text(ref text) => (turn_typed_as(text, last_key.take()).map(Command::entry), false),
            Event::Copy => (Some(Command::Copy.entry()), false),
            // Windows sends this for Shift+Delete too.
            Event::Cut => {
                (Some(if is_shifted { Command::ClearOutside } else { Command::Cut }.entry()), false)
            }
            Event::Paste(ref text) => {
                actions.push(Action::Edit(EditAction::PasteText(text.clone())));
                return true;
            }
            _ => (None, false),
        };
        let Some(entry) = entry else { return false };
        actions.extend(match (entry.action)() {
            Action::Step { .. } => Some(Action::Step { held: is_held }),
            Action::Travel(to, _) => Some(Action::Travel(to, is_held)),
            Action::ToggleRun if state.editor.floating.is_some() => Some(Action::Edit(EditAction::Land)),
            Action::BigStep if is_held && state.journey.is_some() => None,
            action @ (Action::BigStep
            | Action::Faster
            | Action::Slower
            | Action::Zoom { .. }
            | Action::Nudge(_)) => Some(action),
            action => Some(action).filter(|_| !is_held),
        });
        if matches!(actions.last(), Some(Action::Ask(Some(_)))) {
            ahead.begin();
        }
        true
    };
    context.input_mut(|input| {
        let is_shifted = input.modifiers.shift;
        input.events.retain(|event| !take(event, is_shifted));
    });
    if ahead.is_holding() {
        context.request_repaint();
    }
    if !is_typing {
        // Tab and the arrows are commands here, so they do not move the focus as well.
        context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    actions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings_and_the_guide_has_every_key() {
        let (guide, context) = (include_str!("../../../docs/guide.md"), Context::default());
        let mut output = context.run_ui(Default::default(), |_| {});
        output.textures_delta.clear();
        for entry in TABLE {
            for key in entry.keys {
                let meanings = TABLE.iter().filter(|other| other.answers_to(key.logical_key, key.modifiers));
                assert_eq!(meanings.map(|other| other.command).collect::<Vec<_>>(), [entry.command]);
            }
            let key = entry.key_text(&context);
            assert!(key.is_empty() || guide.contains(&format!("`{key}`")), "{key}");
        }
    }
}
