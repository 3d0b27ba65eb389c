//! Commands as keys, buttons and items of a menu.
//!
//! All of them go by a command's row in the `table`, and none knows of any one action.

mod table;
mod type_ahead;

pub use table::{Command, Entry, TABLE};
pub use type_ahead::TypeAhead;

use crate::app::{Action, App, EditAction, WindowAction};
use egui::{
    Atom, AtomExt, Button, Checkbox, Context, Event, FocusDirection, Key, Modifiers, Ui, Widget, vec2,
};

impl Entry {
    pub fn key_text(&self, context: &Context) -> String {
        let Some(key) = self.keys.first() else { return String::new() };
        match key.logical_key {
            _ if key.modifiers.command => context.format_shortcut(key),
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
}

impl Command {
    pub const fn entry(self) -> &'static Entry {
        &TABLE[self as usize]
    }

    pub fn button(self, ui: &mut Ui, actions: &mut Vec<Action>) {
        self.custom_button(ui, Button::new(self.entry().label), actions);
    }

    pub fn checkbox(self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        self.custom_button(
            ui,
            Checkbox::new(&mut self.entry().is_on.is_some_and(|is_on| is_on(app)), self.entry().label),
            actions,
        );
    }

    pub fn custom_button(
        self,
        ui: &mut Ui,
        button: impl Widget,
        actions: &mut Vec<Action>,
    ) -> egui::Response {
        let entry = self.entry();
        let key = self.entry().key_text(ui.ctx());
        let help = if key.is_empty() { entry.help.to_owned() } else { format!("{} ({key})", entry.help) };
        let response = ui.add(button).on_hover_text(help);
        actions.extend(response.clicked().then(entry.action));
        response
    }

    pub fn menu_item(self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        let entry = self.entry();
        let button = Button::new((tick_margin(), entry.label)).shortcut_text(entry.key_text(ui.ctx()));
        let item = ui.add_enabled((entry.is_enabled)(app), button);
        if entry.is_on.is_some_and(|is_on| is_on(app)) {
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
pub fn button_grid(ui: &mut Ui, rows: &[&[Command]], app: &App, actions: &mut Vec<Action>) {
    const GAP: f32 = 6.0;
    for commands in rows {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            ui.spacing_mut().button_padding.x = 2.0;
            let size = [
                ((ui.available_width() + GAP) / commands.len() as f32 - GAP).floor(),
                ui.spacing().interact_size.y,
            ];
            for command in *commands {
                let entry = command.entry();
                let button = Button::new(command.entry().label).truncate();
                ui.add_enabled_ui((entry.is_enabled)(app), |ui| {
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

/// The command that a key stands for now, unless a field or a widget has the key.
fn entry_for_key(key: Key, modifiers: Modifiers, app: &App, focus: Focus) -> Option<&'static Entry> {
    let key = if key == Key::Backspace && focus.backspace_clears { Key::Delete } else { key };
    let is_widgets = (focus.is_on_widget && !focus.is_typing && matches!(key, Key::Enter | Key::Space))
        || (focus.takes_escape && key == Key::Escape);
    // These two are told by the text that follows.
    if is_widgets || matches!(key, Key::Comma | Key::Period) {
        return None;
    }
    // A field keeps every key but those of the File and Tabs menus, the help and the interface's scale.
    let is_free = |entry: &Entry| {
        !focus.is_typing
            || matches!(entry.command, Command::Larger | Command::Smaller | Command::UsualScale)
            || (matches!(entry.menu, "File" | "Tabs" | "Help") && !app.needs_answer())
    };
    let mut entries = TABLE.iter().filter(|entry| is_free(entry) && entry.answers_to(key, modifiers));
    entries.clone().find(|entry| entry.takes_over && (entry.is_enabled)(app)).or(entries.next())
}

/// What else may want a key.
#[derive(Clone, Copy)]
struct Focus {
    is_typing: bool,
    is_on_widget: bool,
    /// Whether there is a menu to close, or a field to leave.
    takes_escape: bool,
    /// A Mac's delete key is Backspace.
    backspace_clears: bool,
}

/// Takes the key presses that are commands out of this frame's input, in order.
///
/// egui has already taken the focus from a field on Escape, so this has to know if one had it in the last frame.
pub fn take_keys(context: &Context, app: &App, ahead: &mut TypeAhead, was_typing: bool) -> Vec<Action> {
    ahead.release(context);
    let is_typing = context.text_edit_focused() || app.is_prompting();
    let focus = Focus {
        is_typing,
        is_on_widget: context.egui_wants_keyboard_input(),
        takes_escape: egui::Popup::is_any_open(context) || was_typing,
        backspace_clears: context.os().is_mac()
            && app.editor().selection.is_some()
            && app.editor().floating.is_none(),
    };
    let mut actions = Vec::new();
    let mut last_key = None;
    let mut take = |event: &Event, is_shifted: bool| {
        if ahead.hold(event) {
            return true;
        }
        let (entry, is_held) = match *event {
            Event::Key { key, pressed: true, repeat, modifiers, .. } => {
                last_key = Some((key, modifiers.shift));
                (entry_for_key(key, modifiers, app, focus), repeat)
            }
            _ if is_typing => (None, false),
            Event::Text(ref text) => (turn_typed_as(text, last_key.take()).map(Command::entry), false),
            Event::Copy => (Some(Command::Copy.entry()), false),
            // Windows sends this for Shift+Delete too.
            Event::Cut => {
                (Some(if is_shifted { Command::ClearOutside } else { Command::Cut }.entry()), false)
            }
            Event::Paste(ref text) => {
                actions.push(EditAction::PasteText(text.clone()).into());
                return true;
            }
            _ => (None, false),
        };
        let Some(entry) = entry else { return false };
        actions.extend(if is_held { entry.held } else { Some(entry.action) }.map(|action| action()));
        if matches!(actions.last(), Some(Action::Window(WindowAction::Ask(Some(_))))) {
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
        let guide = include_str!("../../../docs/guide.md");
        let context = Context::default();
        let mut output = context.run_ui(Default::default(), |_| {});
        output.textures_delta.clear();
        for entry in TABLE {
            for key in entry.keys {
                let is_alike = |other: &&Entry| other.takes_over == entry.takes_over;
                let meanings = TABLE
                    .iter()
                    .filter(is_alike)
                    .filter(|other| other.answers_to(key.logical_key, key.modifiers));
                assert_eq!(meanings.map(|other| other.command).collect::<Vec<_>>(), [entry.command]);
            }
            let key = entry.key_text(&context);
            assert!(key.is_empty() || guide.contains(&format!("`{key}`")), "{key}");
        }
    }
}
