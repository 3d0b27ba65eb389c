//! The one table of commands: each with its menu, label, keys, help and action.

use crate::workbench::{
    Action, Destination, Dialog, EditAction, FilePurpose, Identity, Scope, Switch, Tool, Turn,
};
use egui::{Key, KeyboardShortcut, Modifiers};

pub struct Entry {
    pub command: Command,
    pub menu: &'static str,
    /// Whether a line is drawn above it in its menu.
    pub starts_group: bool,
    pub label: &'static str,
    /// The first is the one shown.
    pub keys: &'static [KeyboardShortcut],
    pub help: &'static str,
    pub action: fn() -> Action,
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

const fn control(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn both(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

const fn tool(tool: Tool) -> Action {
    Action::Edit(EditAction::SetTool(tool))
}

const fn turn(turn: Turn) -> Action {
    Action::Edit(EditAction::Turn(turn))
}

macro_rules! table {
    ($($menu:literal { $($($line:literal)? $command:ident $label:literal $keys:tt $help:literal => $action:expr,)+ })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command { $($($command,)+)+ }

        /// In the order of `Command`.
        pub const TABLE: &[Entry] = &[$($(Entry {
            command: Command::$command,
            menu: $menu,
            starts_group: !concat!($($line)?).is_empty(),
            label: $label,
            keys: &$keys,
            help: $help,
            action: || $action,
        },)+)+];
    };
}

table! {
    "File" {
        Open "Open…" [control(Key::O)] "Open a pattern file" => Action::Choose(FilePurpose::Open),
        OpenClipboard "Open clipboard" [both(Key::O)] "Open the clipboard as a new board" => Action::OpenClipboard,
        '-' Save "Save" [control(Key::S)] "Save the board to its own file" => Action::Save,
        SaveAs "Save as…" [both(Key::S)] "Save the board to another file" => Action::Choose(FilePurpose::Save),
        SaveSelection "Save selection…" [] "Save the selected cells as a file" => Action::Choose(FilePurpose::SaveSelection),
        '-' PictureView "PNG of the view…" [] "Save a picture of what is in view" => Action::Choose(FilePurpose::picture(Scope::View)),
        PictureSelection "PNG of selection…" [] "Save a picture of the selected cells" => Action::Choose(FilePurpose::picture(Scope::Selection)),
        PictureBoard "PNG of the board…" [] "Save a picture of the whole board" => Action::Choose(FilePurpose::picture(Scope::Board)),
        Record "Record…" [both(Key::R)] "Record a GIF or an APNG" => Action::Ask(Some(Dialog::Record)),
        '-' Quit "Quit" [control(Key::Q)] "Quit" => Action::Quit,
    }
    "Edit" {
        Undo "Undo" [control(Key::Z)] "Take back an edit, a run, a rule or a new board" => Action::Travel(Destination::Undo, false),
        Redo "Redo" [both(Key::Z), control(Key::Y)] "Do it again" => Action::Travel(Destination::Redo, false),
        '-' Cut "Cut" [control(Key::X)] "Move the selection to the clipboard" => Action::Edit(EditAction::Cut),
        Copy "Copy" [control(Key::C)] "Copy the selection as RLE" => Action::Edit(EditAction::Copy),
        Paste "Paste" [control(Key::V)] "Float the clipboard's pattern; a click lands it" => Action::Edit(EditAction::Paste),
        PasteMode "Next paste mode" [shift(Key::M)] "Or, Copy, Xor, And" => Action::Edit(EditAction::NextPasteMode),
        '-' SelectAll "Select all" [control(Key::A)] "Select all live cells" => Action::Edit(EditAction::SelectAll),
        Escape "Select nothing" [plain(Key::Escape), control(Key::K)] "Drop the paste, or the selection" => Action::Edit(EditAction::Escape),
        Shrink "Shrink to fit" [plain(Key::S)] "Shrink the selection to its cells" => Action::Edit(EditAction::Shrink),
        '-' ClearInside "Clear" [plain(Key::Delete)] "Clear the selection" => Action::Edit(EditAction::ClearInside),
        ClearOutside "Clear outside" [shift(Key::Delete)] "Clear all but the selection" => Action::Edit(EditAction::ClearOutside),
        Invert "Invert" [control(Key::I)] "Invert the selected cells" => Action::Edit(EditAction::Invert),
        RandomFill "Random fill" [control(Key::Num5)] "Fill the selection with a soup" => Action::Edit(EditAction::RandomFill),
        '-' FlipAcross "Flip across" [plain(Key::X)] "Swap left and right" => turn(Turn::FlipAcross),
        FlipDown "Flip over" [plain(Key::Y)] "Swap top and bottom" => turn(Turn::FlipDown),
        Anticlockwise "Turn left" [shift(Key::Comma)] "Rotate anticlockwise" => turn(Turn::Anticlockwise),
        Clockwise "Turn right" [shift(Key::Period)] "Rotate clockwise" => turn(Turn::Clockwise),
    }
    "Play" {
        Run "Run" [plain(Key::Enter)] "Run or pause" => Action::ToggleRun,
        Step "Step" [plain(Key::Space)] "Advance one generation" => Action::Step { held: false },
        BigStep "Big step" [plain(Key::Tab)] "Advance by a second's worth at this speed" => Action::BigStep,
        StepBack "Back" [plain(Key::Backspace), shift(Key::Space)] "Go back one generation" => Action::Travel(Destination::StepBack, false),
        Reset "Reset" [control(Key::R)] "Go back to the start" => Action::Travel(Destination::Start, false),
        GoTo "Go to generation…" [control(Key::G)] "Go to any generation" => Action::Ask(Some(Dialog::Generation)),
        '-' Faster "Faster" [plain(Key::Plus), plain(Key::Equals)] "More generations a second" => Action::Faster,
        Slower "Slower" [plain(Key::Minus)] "Fewer generations a second" => Action::Slower,
        '-' Identify "Identify" [plain(Key::I)] "Tell what the selection, or else the board, is" => Action::Identify(Identity::USUAL_GENERATIONS),
    }
    "View" {
        FitLife "Fit" [plain(Key::F)] "Fit the live cells" => Action::FitLife,
        FitBoard "Whole board" [shift(Key::F)] "Fit the whole board" => Action::FitBoard,
        ZoomIn "Zoom in" [plain(Key::CloseBracket)] "Twice as large" => Action::Zoom { factor: 2.0, about: None },
        ZoomOut "Zoom out" [plain(Key::OpenBracket)] "Half as large" => Action::Zoom { factor: 0.5, about: None },
        Visit "Go to cell…" [both(Key::G)] "Go to an x and a y" => Action::Ask(Some(Dialog::Coordinates)),
        Follow "Follow the life" [plain(Key::T)] "Keep the live cells in view" => Action::ToggleFollow,
        '-' Grid "Grid lines" [plain(Key::L)] "Lines between large cells" => Action::Toggle(Switch::Grid),
        Map "Minimap" [plain(Key::M)] "The whole board in a corner" => Action::Toggle(Switch::Map),
        Age "Colour by age" [] "Cells change colour as they stay alive" => Action::Toggle(Switch::Age),
        Trails "Trails" [] "Cells fade away when they die" => Action::Toggle(Switch::Trails),
        Damping "Damp flashing" [] "In play, blend each frame with the last few" => Action::Toggle(Switch::Damping),
        Hexagons "Draw hexagons" [plain(Key::H)] "Hexagons or squares, for a hexagonal rule" => Action::Toggle(Switch::Hexagons),
        ShowAwake "Show what is awake" [plain(Key::W)] "Mark what the engine computes" => Action::ToggleAwake,
        '-' FullScreen "Full screen" [plain(Key::F11)] "Fill the screen, or go back" => Action::ToggleFullScreen,
    }
    "Help" {
        Palette "Find a command…" [both(Key::P)] "Search all commands" => Action::Ask(Some(Dialog::Palette)),
        Keys "Keys and pointer" [plain(Key::F1)] "List everything" => Action::Ask(Some(Dialog::Keys)),
        '-' Drill "Test GPU recovery" [] "Lose the GPU on purpose, and see the board come back" => Action::DestroyDevice,
    }
    "Tools" {
        Pencil "Pencil" [plain(Key::F2)] "Draw, or erase from a live cell" => tool(Tool::Pencil),
        Brush "Brush" [plain(Key::B)] "Draw wide strokes" => tool(Tool::Brush),
        Line "Line" [plain(Key::F6)] "Drag out a straight line" => tool(Tool::Line),
        Rectangle "Rectangle" [plain(Key::F7)] "Drag out a rectangle" => tool(Tool::Rectangle),
        Eraser "Eraser" [plain(Key::E)] "Erase wide strokes" => tool(Tool::Eraser),
        Pick "Picker" [plain(Key::F3)] "Take a cell's state to draw with" => tool(Tool::Pick),
        Select "Select" [plain(Key::F4)] "Drag out a selection, or drag it along" => tool(Tool::Select),
        Pan "Pan" [plain(Key::F5)] "Drag the view" => tool(Tool::Pan),
    }
    "Panning" {
        Left "Pan left" [plain(Key::ArrowLeft)] "Look further left" => Action::Nudge([-1.0, 0.0]),
        Right "Pan right" [plain(Key::ArrowRight)] "Look further right" => Action::Nudge([1.0, 0.0]),
        Up "Pan up" [plain(Key::ArrowUp)] "Look further up" => Action::Nudge([0.0, -1.0]),
        Down "Pan down" [plain(Key::ArrowDown)] "Look further down" => Action::Nudge([0.0, 1.0]),
    }
}
