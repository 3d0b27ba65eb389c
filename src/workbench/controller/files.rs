//! What is done with a path once the user has chosen it.

use super::Workbench;
use crate::formats::{AtomicFile, ImageKind, Target, write_colour_png};
use crate::render::Image;
use crate::workbench::calculators::Exhibit;
use crate::workbench::error::{name_of, short_name_of};
use crate::workbench::runner::{Command, Study};
use crate::workbench::{
    Action, Error, FilePurpose, FileRequest, Framing, Input, JobKind, SaveRequest, Scope, Shoot, State,
};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The longest side of a picture and of a recording, unless it is of the view.
const PICTURE_PIXELS: u64 = 4096;
const RECORDING_PIXELS: u64 = 800;
const MOST_ZOOM: u64 = 16;
const FIGURE_SCALE: f32 = 4.0;

impl Workbench {
    pub(super) fn use_file(&mut self, purpose: FilePurpose, path: PathBuf) {
        self.state.prompt = None;
        let has_ending = match purpose {
            FilePurpose::Open => return self.leave_for(Action::UseFile(purpose, path)),
            FilePurpose::Save | FilePurpose::SaveSelection => Target::of(&path).is_some(),
            FilePurpose::Shoot { .. } => ImageKind::of(&path).is_some(),
            FilePurpose::Population | FilePurpose::Figure | FilePurpose::Answer => {
                path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(purpose.endings()[0]))
            }
        };
        let completed =
            if has_ending { path.clone() } else { path.with_added_extension(purpose.endings()[0]) };
        if completed != path && completed.exists() {
            // Nobody has asked the user about replacing that one.
            let name = name_of(&completed);
            return self
                .state
                .notify(true, format!("{name} exists already; to replace it, choose it by its full name"));
        }
        self.close_difference();
        let (name, selection) = (short_name_of(&completed), self.state.editor.selection);
        let study = match purpose {
            FilePurpose::SaveSelection if selection.is_none() => None,
            FilePurpose::Shoot { scope, generations, every } => {
                let theme = self.state.settings.look.theme;
                let framing =
                    self.framing(scope, if generations == 0 { PICTURE_PIXELS } else { RECORDING_PIXELS });
                framing.map(|framing| Study::Shoot(Shoot { framing, theme, generations, every }, completed))
            }
            FilePurpose::Population => {
                return self
                    .save_now(&completed, |state, out| out.write_all(state.populations.csv().as_bytes()));
            }
            FilePurpose::Figure | FilePurpose::Answer => return self.save_now(&completed, write_exhibit),
            FilePurpose::Open | FilePurpose::Save | FilePurpose::SaveSelection => {
                let area = selection.filter(|_| purpose == FilePurpose::SaveSelection);
                return self.make(FileRequest::Save(SaveRequest {
                    path: completed,
                    area,
                    is_lossy: false,
                    is_picked: true,
                }));
            }
        };
        match study {
            Some(study) => {
                self.start_job(JobKind::Save, name, |watch| Command::Study(Box::new(study), watch))
            }
            None => self.state.notify(true, "select some cells first".into()),
        }
    }

    /// Saves the board to its own file, if it has one in a format that is `suitable`. Otherwise it asks for one.
    pub(super) fn save(&mut self, suitable: fn(Target) -> bool) {
        let own = self.state.document.as_ref().and_then(|document| document.file.clone());
        match own.filter(|path| Target::of(path).is_some_and(suitable)) {
            Some(path) => self.make(FileRequest::Save(SaveRequest {
                path,
                area: None,
                is_lossy: false,
                is_picked: false,
            })),
            None => self.apply(Action::Choose(FilePurpose::Save)),
        }
    }

    /// Opens or saves a pattern, with no more questions unless that is refused.
    pub fn make(&mut self, request: FileRequest) {
        self.close_difference();
        match request.clone() {
            FileRequest::Open(open) => {
                let name = if let Input::File(path) = &open.input {
                    short_name_of(path)
                } else {
                    "the clipboard".into()
                };
                self.start_job(JobKind::Open, name, |watch| Command::Open(open, watch))
            }
            FileRequest::Save(save) => {
                self.start_job(JobKind::Save, short_name_of(&save.path), |watch| Command::Save(save, watch))
            }
        }
        self.state.jobs.back_mut().into_iter().for_each(|job| job.request = Some(request.clone()));
    }

    fn framing(&self, scope: Scope, pixels: u64) -> Option<Framing> {
        let camera = &self.state.camera;
        Some(match scope {
            Scope::View => Framing::at(camera.visible().intersection(camera.board())?, camera.cell_pixels()),
            Scope::Selection => Framing::within(self.state.editor.selection?, pixels, MOST_ZOOM),
            Scope::Board => Framing::within(self.state.whole_board(), pixels, MOST_ZOOM),
        })
    }

    /// For what is too small to need a job.
    fn save_now(&mut self, path: &Path, write: fn(&State, &mut dyn Write) -> io::Result<()>) {
        match AtomicFile::create(path)
            .and_then(|mut file| write(&self.state, &mut file).and_then(|()| file.commit()))
        {
            Ok(()) => self.state.notify(false, format!("saved {}", short_name_of(path))),
            Err(cause) => self.state.notify(true, Error::writing(path, cause).to_string()),
        }
    }
}

fn write_exhibit(state: &State, out: &mut dyn Write) -> io::Result<()> {
    match state.calculators.exhibit.as_ref().ok_or(io::ErrorKind::NotFound)? {
        Exhibit::Text(text) => writeln!(out, "{text}"),
        Exhibit::Figure(figure) => {
            let Image { size, bytes } =
                figure.image(&state.settings.look.theme, FIGURE_SCALE, PICTURE_PIXELS as u32);
            write_colour_png(out, size, &bytes)
        }
    }
}
