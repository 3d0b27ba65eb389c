//! The one table of commands: each with its menu, label, keys, help and action.
//!
//! Menus, buttons, keys, the palette and the list of keys are all made from it. Of two rows with one key, the
//! later takes it over while it is enabled.

use crate::analysis::Identity;
use crate::app::{
    Action, App, BuildAction, CheckAction, Dialog, EditAction, FileAction, FilePurpose, PlayAction, Switch,
    TabAction, Tool, Turn, ViewAction, WindowAction,
};
use crate::document::Destination;
use crate::life::Restating;
use crate::life::rule::Marks;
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
    /// What its key does when it repeats, if anything.
    pub held: Option<fn() -> Action>,
    pub is_enabled: fn(&App) -> bool,
    /// Whether it takes its key from an earlier row while it is enabled.
    pub takes_over: bool,
    /// Whether what it switches or chooses is on, if it is of that kind.
    pub is_on: Option<fn(&App) -> bool>,
}

/// What a row may add after its action.
impl Entry {
    const fn when(self, is_enabled: fn(&App) -> bool) -> Self {
        Self { is_enabled, ..self }
    }

    const fn taking_over(self, is_enabled: fn(&App) -> bool) -> Self {
        Self { is_enabled, takes_over: true, ..self }
    }

    const fn ticked(self, is_on: fn(&App) -> bool) -> Self {
        Self { is_on: Some(is_on), ..self }
    }

    const fn held(self, action: fn() -> Action) -> Self {
        Self { held: Some(action), ..self }
    }

    const fn repeats(self) -> Self {
        Self { held: Some(self.action), ..self }
    }
}

fn can_have_marks(app: &App) -> bool {
    app.document().rule().with_marks(None).is_some()
}

fn has_marks(app: &App, marks: Option<Marks>) -> bool {
    can_have_marks(app) && app.document().rule().marks() == marks
}

fn has_selection(app: &App) -> bool {
    app.editor().selection.is_some()
}

fn has_selection_or_paste(app: &App) -> bool {
    has_selection(app) || app.editor().floating.is_some()
}

fn has_paste(app: &App) -> bool {
    app.editor().floating.is_some()
}

fn has_copies(app: &App) -> bool {
    app.document().aids.copies.is_some()
}

/// The arrows move a selection only where that is seen, and never in play.
fn can_nudge(app: &App) -> bool {
    let is_seen = app
        .editor()
        .selection
        .as_ref()
        .is_some_and(|area| area.intersection(&app.camera().visible()).is_some());
    has_paste(app) || (is_seen && app.document().playback.is_paused())
}

fn travel(to: Destination, held: bool) -> Action {
    PlayAction::Travel { to, held }.into()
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

/// Ctrl on a Mac too, where the system has these keys with Cmd.
const fn true_control(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::CTRL, key)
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
    ($($menu:literal { $($($line:literal)? $command:ident $label:literal $keys:tt $help:literal => $action:expr $(; $option:ident $arguments:tt)*,)+ })+) => {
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
            action: || Action::from($action),
            held: None,
            is_enabled: |_| true,
            takes_over: false,
            is_on: None,
        }$(.$option $arguments)*,)+)+];
    };
}

table! {
    "File" {
        New "New" [control(Key::N)] "An empty plane under this rule, in a tab of its own" => TabAction::New,
        Open "Open…" [control(Key::O)] "Open a pattern file, in a tab of its own" => FileAction::Choose(FilePurpose::Open),
        OpenClipboard "Open clipboard" [both(Key::O)] "Open the clipboard as a new board" => FileAction::OpenClipboard,
        Browse "Browse a folder…" [] "Go through its patterns, in the Library tab" => FileAction::Choose(FilePurpose::Browse),
        '-' Save "Save" [control(Key::S)] "Save the board to its own file" => FileAction::Save,
        SaveAs "Save as…" [both(Key::S)] "Save the board to another file" => FileAction::Choose(FilePurpose::Save),
        SaveSelection "Save selection…" [] "Save the selected cells as a file" => FileAction::Choose(FilePurpose::SaveSelection); when(has_selection),
        Keep "Add to my patterns…" [control(Key::B)] "Keep the selection in your own library" => WindowAction::Ask(Some(Dialog::Keep));
            when(has_selection),
        Notes "Notes…" [both(Key::I)] "Edit the name, the author and the comments" => WindowAction::Ask(Some(Dialog::Notes)),
        '-' Picture "Export a picture…" [both(Key::E)] "Save the view, the selection or the board as a PNG" => WindowAction::Ask(Some(Dialog::Picture)),
        Record "Record…" [both(Key::R)] "Record a GIF or an APNG" => WindowAction::Ask(Some(Dialog::Record)),
        '-' Close "Close the tab" [control(Key::W)] "It asks about any unsaved work" => TabAction::Close(None),
        Quit "Quit" [control(Key::Q)] "Quit" => FileAction::Quit,
    }
    "Edit" {
        Undo "Undo" [control(Key::Z)] "Take back an edit, a run, a rule or a new board" => travel(Destination::Undo, false); when(|app| app.document().timeline().can_undo); held(|| travel(Destination::Undo, true)),
        Redo "Redo" [both(Key::Z), control(Key::Y)] "Do it again" => travel(Destination::Redo, false); when(|app| app.document().timeline().can_redo); held(|| travel(Destination::Redo, true)),
        '-' Cut "Cut" [control(Key::X)] "Move the selection to the clipboard" => EditAction::Cut; when(has_selection),
        Copy "Copy" [control(Key::C)] "Copy the selection as text" => EditAction::Copy; when(has_selection),
        CopyOrigin "Copy as command" [] "Copy the command line that makes this very board" => EditAction::CopyCommand; when(|app| app.document().command().is_some()),
        Paste "Paste" [control(Key::V)] "Float the clipboard's pattern; a click lands it" => EditAction::Paste,
        PasteMode "Next paste mode" [shift(Key::M)] "Or, Copy, Xor, And" => EditAction::NextPasteMode,
        '-' SelectAll "Select all" [control(Key::A)] "Select all live cells" => EditAction::SelectAll,
        Deselect "Select nothing" [plain(Key::Escape), control(Key::K)] "Drop the paste, or the selection" => EditAction::Deselect;
            when(|app| has_selection_or_paste(app) || has_copies(app) || app.document().aids.ruler.is_some()),
        Shrink "Shrink to fit" [plain(Key::S)] "Shrink the selection to its cells" => EditAction::Shrink; when(has_selection),
        '-' ClearInside "Clear" [plain(Key::Delete)] "Clear the selection" => EditAction::ClearInside; when(has_selection),
        ClearOutside "Clear outside" [shift(Key::Delete)] "Clear all but the selection" => EditAction::ClearOutside; when(has_selection),
        Invert "Invert" [control(Key::I)] "Invert the selected cells" => EditAction::Invert; when(has_selection),
        RandomFill "Random fill" [control(Key::Num5)] "Fill the selection with a soup" => EditAction::RandomFill; when(has_selection),
        '-' FlipAcross "Flip across" [plain(Key::X)] "Swap left and right" => turn(Turn::FlipAcross); when(has_selection_or_paste),
        FlipDown "Flip over" [plain(Key::Y)] "Swap top and bottom" => turn(Turn::FlipDown); when(has_selection_or_paste),
        Anticlockwise "Turn left" [shift(Key::Comma)] "Rotate anticlockwise" => turn(Turn::Anticlockwise); when(has_selection_or_paste),
        Clockwise "Turn right" [shift(Key::Period)] "Rotate clockwise" => turn(Turn::Clockwise); when(has_selection_or_paste),
    }
    "Rule" {
        Unmarked "Without marks" [] "Go on under the base rule, with the live cells alone" => EditAction::SetMarks(None); when(can_have_marks); ticked(|app| has_marks(app, None)),
        ToHistory "With History" [] "Keep a trail of where cells have been" => EditAction::SetMarks(Some(Marks::History)); when(can_have_marks); ticked(|app| has_marks(app, Some(Marks::History))),
        ToSuper "With Super" [] "More trails, marks and labels than History has" => EditAction::SetMarks(Some(Marks::Super)); when(can_have_marks); ticked(|app| has_marks(app, Some(Marks::Super))),
        ToInvestigator "With Investigator" [] "Fixed cells that kill, give birth or count as alive" => EditAction::SetMarks(Some(Marks::Investigator)); when(can_have_marks); ticked(|app| has_marks(app, Some(Marks::Investigator))),
        '-' ClearHistory "Clear the history" [] "Empty the trails, and keep the marks and walls" => EditAction::ClearHistory; when(|app| Restating::without_trails(&app.document().rule()).is_some()),
    }
    "Play" {
        Run "Run" [plain(Key::Enter)] "Run or pause" => PlayAction::ToggleRun,
        Step "Step" [plain(Key::Space)] "Advance one generation" => PlayAction::Step { held: false }; held(|| PlayAction::Step { held: true }.into()),
        BigStep "Big step" [plain(Key::Tab)] "Advance by the step, or a second's worth at this speed" => PlayAction::BigStep { held: false }; held(|| PlayAction::BigStep { held: true }.into()),
        StepBack "Back" [plain(Key::Backspace), shift(Key::Space)] "Go back one generation" => travel(Destination::StepBack, false); held(|| travel(Destination::StepBack, true)),
        Reset "Reset" [control(Key::R)] "Go back to the start" => travel(Destination::Start, false),
        GoTo "Go to generation…" [control(Key::G)] "Go to any generation" => WindowAction::Ask(Some(Dialog::Generation)),
        '-' Faster "Faster" [plain(Key::Plus), plain(Key::Equals)] "More generations a second" => PlayAction::Faster; repeats(),
        Slower "Slower" [plain(Key::Minus)] "Fewer generations a second" => PlayAction::Slower; repeats(),
        '-' LargerSteps "Larger steps" [plain(Key::PageUp)] "Raise the exponent of the step" => PlayAction::LargerSteps; repeats(),
        SmallerSteps "Smaller steps" [plain(Key::PageDown)] "Lower the exponent of the step" => PlayAction::SmallerSteps; repeats(),
        RisingSteps "Ever larger steps" [plain(Key::U)] "In play, raise the step while the engine keeps up" => PlayAction::ToggleRisingSteps; ticked(|app| app.document().controls.step.rises),
        '-' Identify "Identify" [plain(Key::I)] "Tell what the selection, or else the board, is" => CheckAction::Identify(Identity::USUAL_GENERATIONS),
    }
    "Build" {
        Advance "Advance the selection" [true_control(Key::Space)] "By a generation, as if it were alone" => BuildAction::Advance;
            when(has_selection_or_paste); repeats(),
        AdvanceOutside "Advance the rest" [shift(Key::Space)] "All but the selection, by a generation" => BuildAction::AdvanceOutside;
            taking_over(has_selection); repeats(),
        Ghost "Ghost of a paste" [plain(Key::G)] "Show what the board would come to" => BuildAction::ToggleGhost;
            ticked(|app| app.document().aids.ghost.generations > 0),
        '-' Find "Find all copies" [control(Key::F)] "Of the selection, in any orientation and phase" => BuildAction::FindCopies;
            when(|app| has_selection(app) || has_copies(app)),
        NextCopy "Next copy" [shift(Key::N)] "Bring it into view" => BuildAction::NextCopy; when(has_copies); repeats(),
        ReplaceByPaste "Replace them by the paste" [] "Its middle on theirs, turned and advanced as each is" => BuildAction::ReplaceByPaste;
            when(|app| has_copies(app) && has_paste(app)),
        ReplaceBySelection "Make them like the selection" [] "Change the one that you searched for and select it; the others follow"
            => BuildAction::ReplaceBySelection; when(|app| has_copies(app) && has_selection(app)),
        DeleteCopies "Delete them" [] "Clear every copy" => BuildAction::DeleteCopies; when(has_copies),
        ForgetCopies "End the search" [] "Take the marks off the copies" => BuildAction::ForgetCopies; when(has_copies),
    }
    "Tabs" {
        NextTab "Next tab" [true_control(Key::Tab), control(Key::PageDown)] "The one to the right" => TabAction::Cycle { is_forward: true },
        PreviousTab "Previous tab" [KeyboardShortcut::new(Modifiers::CTRL.plus(Modifiers::SHIFT), Key::Tab), control(Key::PageUp)]
            "The one to the left" => TabAction::Cycle { is_forward: false },
        Duplicate "Duplicate" [control(Key::D)] "A copy of this board, in a tab of its own" => TabAction::Duplicate,
        '-' SideBySide "Side by side" [control(Key::T)] "With the tab that was shown last, or with a copy; or alone again" => TabAction::ToggleCompare;
            ticked(|app| app.tabs.pair().is_some()),
        CompareWithCopy "Beside a copy" [] "To try another rule or an edit on the same cells" => TabAction::CompareWithCopy,
    }
    "View" {
        FitLife "Fit" [plain(Key::F)] "Fit the live cells" => ViewAction::FitLife,
        FitBoard "Whole board" [shift(Key::F)] "Fit the whole board" => ViewAction::FitBoard,
        ZoomIn "Zoom in" [plain(Key::CloseBracket)] "Twice as large" => ViewAction::Zoom { factor: 2.0, about: None }; repeats(),
        ZoomOut "Zoom out" [plain(Key::OpenBracket)] "Half as large" => ViewAction::Zoom { factor: 0.5, about: None }; repeats(),
        Visit "Go to cell…" [both(Key::G)] "Go to an x and a y" => WindowAction::Ask(Some(Dialog::Coordinates)),
        Follow "Follow the life" [plain(Key::T)] "Keep the live cells in view" => ViewAction::ToggleFollow; ticked(|app| app.document().viewport.follows),
        '-' Grid "Grid lines" [plain(Key::L)] "Lines between large cells" => ViewAction::Toggle(Switch::Grid); ticked(|app| app.settings.is_on(Switch::Grid)),
        Counts "Neighbour counts" [plain(Key::N)] "On large cells, with the births and deaths to come" => ViewAction::Toggle(Switch::Counts); ticked(|app| app.settings.is_on(Switch::Counts)),
        Map "Minimap" [plain(Key::M)] "The whole board in a corner" => ViewAction::Toggle(Switch::Map); ticked(|app| app.settings.is_on(Switch::Map)),
        Age "Colour by age" [] "Cells change colour as they stay alive" => ViewAction::Toggle(Switch::Age); ticked(|app| app.settings.is_on(Switch::Age)),
        Trails "Trails" [] "Cells fade away when they die" => ViewAction::Toggle(Switch::Trails); ticked(|app| app.settings.is_on(Switch::Trails)),
        Damping "Damp flashing" [] "In play, blend each frame with the last few" => ViewAction::Toggle(Switch::Damping); ticked(|app| app.settings.is_on(Switch::Damping)),
        Icons "Icons" [] "On large cells, if the rule's file has them" => ViewAction::Toggle(Switch::Icons); ticked(|app| app.settings.is_on(Switch::Icons)),
        Hexagons "True shapes" [plain(Key::H)] "Draw hexagons or triangles, for a rule that has them" => ViewAction::Toggle(Switch::Hexagons); ticked(|app| app.settings.is_on(Switch::Hexagons)),
        ShowAwake "Show what is awake" [plain(Key::W)] "Mark what the engine computes" => ViewAction::ToggleAwake; ticked(|app| app.document().controls.shows_awake),
        '-' FullScreen "Full screen" [plain(Key::F11)] "Fill the screen, or go back" => WindowAction::ToggleFullScreen; ticked(|app| app.settings.is_full_screen),
        HidePanels "Hide the panels" [plain(Key::P)] "Show nothing but the board, or go back" => WindowAction::TogglePanels,
        Larger "Larger interface" [control(Key::Plus), control(Key::Equals)] "Larger text and buttons" => WindowAction::Scale(Some(1)); repeats(),
        Smaller "Smaller interface" [control(Key::Minus)] "Smaller text and buttons" => WindowAction::Scale(Some(-1)); repeats(),
        UsualScale "Usual interface" [control(Key::Num0)] "Text and buttons at their usual size" => WindowAction::Scale(None),
    }
    "Help" {
        Palette "Find a command…" [both(Key::P)] "Search all commands" => WindowAction::Ask(Some(Dialog::Palette)),
        Manual "Manual" [shift(Key::F1)] "Read and search the manual, and see the version" => WindowAction::Ask(Some(Dialog::Manual)),
        Keys "Keys and pointer" [plain(Key::F1)] "List everything" => WindowAction::Ask(Some(Dialog::Keys)),
        '-' TestRecovery "Test GPU recovery" [] "Lose the GPU on purpose, and see the board come back" => WindowAction::DestroyDevice,
    }
    "Tools" {
        Pencil "Pencil" [plain(Key::F2)] "Draw, or erase from a live cell" => tool(Tool::Pencil); ticked(|app| app.editor().tool == Tool::Pencil),
        Brush "Brush" [plain(Key::B)] "Draw wide strokes" => tool(Tool::Brush); ticked(|app| app.editor().tool == Tool::Brush),
        Line "Line" [plain(Key::F6)] "Drag out a straight line" => tool(Tool::Line); ticked(|app| app.editor().tool == Tool::Line),
        Rectangle "Rectangle" [plain(Key::F7)] "Drag out a rectangle" => tool(Tool::Rectangle); ticked(|app| app.editor().tool == Tool::Rectangle),
        Eraser "Eraser" [plain(Key::E)] "Erase wide strokes" => tool(Tool::Eraser); ticked(|app| app.editor().tool == Tool::Eraser),
        Pick "Picker" [plain(Key::F3)] "Take a cell's state to draw with" => tool(Tool::Pick); ticked(|app| app.editor().tool == Tool::Pick),
        Select "Select" [plain(Key::F4)] "Drag out a selection, or drag it along" => tool(Tool::Select); ticked(|app| app.editor().tool == Tool::Select),
        Object "Object" [plain(Key::O)] "Click an object to select it and see its name" => tool(Tool::Object); ticked(|app| app.editor().tool == Tool::Object),
        Ruler "Ruler" [plain(Key::R)] "Drag for a distance, or the lane and timing of two gliders" => tool(Tool::Ruler);
            ticked(|app| app.editor().tool == Tool::Ruler),
        Label "Label" [plain(Key::F8)] "Click to put text on the board" => tool(Tool::Label); ticked(|app| app.editor().tool == Tool::Label),
        Pan "Pan" [plain(Key::F5)] "Drag the view" => tool(Tool::Pan); ticked(|app| app.editor().tool == Tool::Pan),
    }
    "Panning" {
        Left "Pan left" [plain(Key::ArrowLeft)] "Look further left" => ViewAction::Nudge([-1.0, 0.0]); repeats(),
        Right "Pan right" [plain(Key::ArrowRight)] "Look further right" => ViewAction::Nudge([1.0, 0.0]); repeats(),
        Up "Pan up" [plain(Key::ArrowUp)] "Look further up" => ViewAction::Nudge([0.0, -1.0]); repeats(),
        Down "Pan down" [plain(Key::ArrowDown)] "Look further down" => ViewAction::Nudge([0.0, 1.0]); repeats(),
    }
    "Other keys" {
        Land "Land the paste" [plain(Key::Enter)] "Lay a floating paste down where it is" => EditAction::Land; taking_over(has_paste),
        StepPaste "Advance the paste" [plain(Key::Space)] "By a generation, before it lands" => BuildAction::Advance; taking_over(has_paste); repeats(),
        RetreatPaste "Take the paste back" [plain(Key::Backspace)] "To the generation before" => BuildAction::Retreat; taking_over(has_paste); repeats(),
        NudgeLeft "Nudge left" [plain(Key::ArrowLeft)] "The paste or the selection" => BuildAction::Nudge((-1, 0)); taking_over(can_nudge); repeats(),
        NudgeRight "Nudge right" [plain(Key::ArrowRight)] "The paste or the selection" => BuildAction::Nudge((1, 0)); taking_over(can_nudge); repeats(),
        NudgeUp "Nudge up" [plain(Key::ArrowUp)] "The paste or the selection" => BuildAction::Nudge((0, -1)); taking_over(can_nudge); repeats(),
        NudgeDown "Nudge down" [plain(Key::ArrowDown)] "The paste or the selection" => BuildAction::Nudge((0, 1)); taking_over(can_nudge); repeats(),
        Cancel "Cancel" [plain(Key::Escape)] "Stop a jump, or other long work" => PlayAction::Cancel; taking_over(|app| app.document().can_cancel() || app.is_held_up()),
    }
}
