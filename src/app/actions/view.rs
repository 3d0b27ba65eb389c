//! Moving the camera, and changing how the board looks.
//!
//! None of these changes the board. To move the camera by hand is to stop following the life.

use crate::app::viewport::Viewport;
use crate::app::{App, OpenDocument, Switch};
use crate::document::with_labels;
use crate::life::Point;
use crate::render::{Canvas, Pixel, Theme};

/// A pattern is brought this close when the camera is sent to it.
const VISIT_CELL_POINTS: f64 = 8.0;

#[derive(Clone, Debug, PartialEq)]
pub enum ViewAction {
    FitLife,
    FitBoard,
    /// Magnifies about a pixel, or else about the middle.
    Zoom {
        factor: f64,
        about: Option<Pixel>,
    },
    Pan(Pixel),
    /// Moves the view a little in a direction.
    Nudge([f64; 2]),
    CentreOn(Point),
    /// Centres on a cell, close enough to see it.
    Visit(Point),
    SetCanvas(Canvas),
    ToggleFollow,
    ToggleAwake,
    Toggle(Switch),
    SetTheme(Theme),
}

impl App {
    pub(super) fn use_view(&mut self, action: ViewAction) {
        let open = self.document_mut();
        let whole = open.whole_board();
        let life = open.life().unwrap_or(&whole).clone();
        let Viewport { camera, follows, .. } = &mut open.viewport;
        *follows &= !matches!(
            action,
            ViewAction::FitBoard
                | ViewAction::Pan(_)
                | ViewAction::Nudge(_)
                | ViewAction::CentreOn(_)
                | ViewAction::Visit(_)
        );
        match action {
            ViewAction::FitLife => {
                camera.fit(&life);
                camera.fit(&with_labels(&life, &open.aids.labels, camera.cell_points()));
            }
            ViewAction::FitBoard => camera.fit(&whole),
            ViewAction::Zoom { factor, about } => {
                camera.zoom(factor, about.unwrap_or(camera.middle()));
                *follows &= camera.has_room_for(&life);
            }
            ViewAction::Pan(by) => camera.pan(by),
            ViewAction::Nudge(direction) => {
                camera.pan([0, 1].map(|axis| -direction[axis] * camera.canvas().size[axis] / 10.0))
            }
            ViewAction::CentreOn(cell) => camera.centre_on(&cell),
            ViewAction::Visit(cell) => {
                camera.go_to(&cell, camera.cell_points().max(VISIT_CELL_POINTS));
                camera.centre_on(&cell);
                self.prompts.dialog = None;
            }
            ViewAction::SetCanvas(canvas) => camera.set_canvas(canvas),
            ViewAction::ToggleFollow => {
                *follows ^= true;
                open.follow();
            }
            ViewAction::ToggleAwake => open.set_controls(|controls| controls.shows_awake ^= true),
            ViewAction::Toggle(switch) => {
                *self.settings.switch(switch) ^= true;
                if switch == Switch::Counts && self.settings.shows_counts {
                    self.document_mut().come_close_enough_to_count();
                }
                for open in self.tabs.open.values_mut() {
                    open.set_controls(|controls| *controls = self.settings.applied_to(*controls));
                    open.viewport.camera.lattice =
                        open.rule().lattice().if_drawn(self.settings.draws_hexagons);
                }
            }
            ViewAction::SetTheme(theme) => {
                self.settings.look.theme = theme;
                self.tabs.open.values_mut().for_each(|open| open.aids.theme = None);
            }
        }
    }
}

impl OpenDocument {
    fn come_close_enough_to_count(&mut self) {
        let Viewport { camera, follows, .. } = &mut self.viewport;
        if camera.cell_points() < Viewport::COUNTED_CELL_POINTS {
            camera.go_to(&camera.centre().clone(), 1.5 * Viewport::COUNTED_CELL_POINTS);
            *follows = false;
        }
    }
}
