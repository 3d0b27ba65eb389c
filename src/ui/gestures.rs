//! Turns scrolling and pinching into a zoom and a pan. A wheel zooms, two fingers pan, and either zooms
//! with Ctrl, which is also how Windows reports a pinch.
//!
//! macOS and Wayland say which of the two is scrolling. Windows and X11 report both in notches of a wheel,
//! with each axis in an event of its own. There fingers show by going sideways, or by an amount that no
//! wheel gives, and the verdict holds until the scrolling pauses.

use egui::{Event, InputState, MouseWheelSource, MouseWheelUnit, Vec2};

/// A notch of the wheel, which scrolls 40 points, magnifies by about 1.4.
const ZOOM_PER_POINT: f64 = 0.0087;

/// Fine wheels report a notch in up to this many steps.
const STEPS_PER_NOTCH: f32 = 8.0;

/// The seconds without scrolling that end a gesture.
const PAUSE: f64 = 0.4;

#[derive(Default)]
pub struct Gestures {
    is_by_fingers: bool,
    last_scroll: f64,
}

impl Gestures {
    /// This frame's factor of zoom, and its pan in points.
    pub fn read(&mut self, input: &InputState) -> (f64, Vec2) {
        for event in &input.events {
            let &Event::MouseWheel { unit, delta, source, .. } = event else { continue };
            let goes_on = input.time - self.last_scroll < PAUSE;
            self.is_by_fingers = match source {
                MouseWheelSource::Trackpad | MouseWheelSource::Momentum => true,
                MouseWheelSource::Wheel => false,
                MouseWheelSource::Unknown => (self.is_by_fingers && goes_on) || !is_like_a_wheel(unit, delta),
            };
            self.last_scroll = input.time;
        }
        let pinch = f64::from(input.zoom_delta());
        let scroll = input.smooth_scroll_delta;
        let on_screen = input.multi_touch().map_or(Vec2::ZERO, |touch| touch.translation_delta);
        match self.is_by_fingers {
            true => (pinch, on_screen + scroll),
            // With Shift a wheel scrolls sideways.
            false => (pinch * (f64::from(scroll.y) * ZOOM_PER_POINT).exp(), on_screen + scroll.x * Vec2::X),
        }
    }
}

fn is_like_a_wheel(unit: MouseWheelUnit, delta: Vec2) -> bool {
    let steps = delta.y * STEPS_PER_NOTCH;
    unit != MouseWheelUnit::Point && delta.x == 0.0 && (steps - steps.round()).abs() < 0.001
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui::{Context, Modifiers, RawInput, TouchPhase, vec2};

    /// What comes of scrolls in 120ths of a notch, as Windows reports them, a frame apart.
    fn outcome(
        gestures: &mut Gestures,
        start: f64,
        scrolls: &[[i16; 2]],
        modifiers: Modifiers,
    ) -> (f64, Vec2) {
        let context = Context::default();
        let mut total = (1.0, Vec2::ZERO);
        for frame in 0..60 {
            let scroll = scrolls.get(frame).map(|&[x, y]| Event::MouseWheel {
                unit: MouseWheelUnit::Line,
                delta: vec2(x.into(), y.into()) / 120.0,
                phase: TouchPhase::Move,
                source: MouseWheelSource::Unknown,
                modifiers,
            });
            let time = Some(start + frame as f64 / 60.0);
            let events = scroll.into_iter().collect();
            let output = context.run_ui(RawInput { time, events, ..Default::default() }, |ui| {
                let (zoom, pan) = ui.input(|input| gestures.read(input));
                total = (total.0 * zoom, total.1 + pan);
            });
            output.drop_without_applying_deltas();
        }
        total
    }

    #[test]
    fn fingers_pan_and_wheels_zoom_where_both_come_in_notches() {
        let mut gestures = Gestures::default();
        let mut time = 0.0;
        let mut assert_gives = |scrolls: &[[i16; 2]], modifiers, (zoom, pan): (f64, Vec2)| {
            time += 1.0;
            let found = outcome(&mut gestures, time, scrolls, modifiers);
            assert!(
                (found.0 - zoom).abs() < 0.01 && (found.1 - pan).length() < 0.1,
                "{scrolls:?}: {found:?}"
            );
        };
        assert_gives(&[[0, 7], [0, 120], [0, 30], [0, 23]], Modifiers::NONE, (1.0, vec2(0.0, 60.0)));
        assert_gives(&[[0, 120]], Modifiers::NONE, (1.41, Vec2::ZERO));
        assert_gives(&[[30, 0], [0, 60], [30, 0], [0, 60]], Modifiers::NONE, (1.0, vec2(20.0, 40.0)));
        assert_gives(&[[0, -15]; 8], Modifiers::NONE, (0.71, Vec2::ZERO));
        assert_gives(&[[0, 47], [0, 73]], Modifiers::COMMAND, (1.22, Vec2::ZERO));
        assert_gives(&[[0, 120]], Modifiers::SHIFT, (1.0, vec2(40.0, 0.0)));
    }
}
