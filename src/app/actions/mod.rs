//! Everything that a user can ask of the window.
//!
//! Each file here has one family of actions and their handler. To add a command, add its action and its
//! arm there, and its row to the table in `ui/commands`. A handler never waits: work for a document is
//! a closure that its thread runs, and a second one that is given the result.

mod browse;
mod build;
mod check;
mod edit;
mod engine;
mod export;
mod file;
mod notes;
mod play;
mod pointer;
mod study;
mod tabs;
mod view;
mod window;

pub use browse::BrowseAction;
pub use build::BuildAction;
pub use check::CheckAction;
pub use edit::EditAction;
pub use engine::EngineAction;
pub use file::FileAction;
pub use notes::NotesAction;
pub use play::PlayAction;
pub use pointer::PointerAction;
pub use study::StudyAction;
pub use tabs::TabAction;
pub use view::ViewAction;
pub use window::WindowAction;

use super::App;
use super::calculators::{LessonAction, Request};

macro_rules! families {
    ($($family:ident($action:ty) => $handler:ident,)+) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum Action {
            $($family($action),)+
        }

        $(impl From<$action> for Action {
            fn from(action: $action) -> Self {
                Self::$family(action)
            }
        })+

        impl App {
            pub fn apply(&mut self, action: impl Into<Action>) {
                match action.into() {
                    $(Action::$family(action) => self.$handler(action),)+
                }
                self.settle();
            }
        }
    };
}

families! {
    Browse(BrowseAction) => browse,
    Build(BuildAction) => build,
    Calculate(Request) => calculate,
    Check(CheckAction) => check,
    Edit(EditAction) => edit,
    Engine(EngineAction) => set_engine,
    File(FileAction) => use_files,
    Lesson(LessonAction) => teach,
    Notes(NotesAction) => annotate,
    Play(PlayAction) => play,
    Pointer(PointerAction) => point,
    Study(StudyAction) => study,
    Tab(TabAction) => use_tabs,
    View(ViewAction) => use_view,
    Window(WindowAction) => use_window,
}

impl App {
    fn calculate(&mut self, request: Request) {
        self.calculators.apply(request, &self.wake);
    }

    fn teach(&mut self, action: LessonAction) {
        self.calculators.lesson.apply(action, &self.wake);
    }
}

impl Action {
    /// Whether this is one of a stream that comes with every frame of a gesture.
    pub fn is_continuous(&self) -> bool {
        matches!(
            self,
            Self::View(
                ViewAction::Zoom { .. }
                    | ViewAction::Pan(_)
                    | ViewAction::SetCanvas(_)
                    | ViewAction::CentreOn(_)
            ) | Self::Pointer(PointerAction::PenTo(_) | PointerAction::Hover(_))
                | Self::Play(PlayAction::SetSpeed(_))
                | Self::Browse(BrowseAction::See(_))
                | Self::Build(BuildAction::SetGhost(_))
        )
    }
}
