//! Pinches on a touchpad. X11 has reported them since XInput 2.4, and winit does not listen.
//!
//! A thread listens on a connection of its own, and sends each to the window's loop.

use super::Outcome;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt, Device, EventMask, Fp1616};
use x11rb::rust_connection::RustConnection;

const ONE: Fp1616 = 1 << 16;

/// Has a thread call `zoom` with the factor of each step of a pinch over a window.
pub fn listen_for_pinches(window: u32, zoom: impl Fn(f32) + Send + 'static) -> Outcome<()> {
    let (connection, _) = RustConnection::connect(None)?;
    let version = connection.xinput_xi_query_version(2, 4)?.reply()?;
    if (version.major_version, version.minor_version) < (2, 4) {
        return Err("the X server reports no gestures".into());
    }
    let kinds = [
        xinput::GESTURE_PINCH_BEGIN_EVENT,
        xinput::GESTURE_PINCH_UPDATE_EVENT,
        xinput::GESTURE_PINCH_END_EVENT,
    ];
    let mask = kinds.iter().fold(0u32, |mask, kind| mask | 1 << kind);
    let wanted = EventMask { deviceid: Device::ALL_MASTER.into(), mask: vec![mask.into()] };
    connection.xinput_xi_select_events(window, &[wanted])?.check()?;
    std::thread::Builder::new().spawn(move || {
        let events = std::iter::from_fn(|| connection.wait_for_event().ok());
        factors(events).for_each(zoom);
    })?;
    Ok(())
}

/// An event has the spread of the fingers against that at the start of the pinch.
fn factors(events: impl Iterator<Item = Event>) -> impl Iterator<Item = f32> {
    let mut last = ONE;
    events.filter_map(move |event| match event {
        Event::XinputGesturePinchBegin(_) => {
            last = ONE;
            None
        }
        Event::XinputGesturePinchUpdate(step) if step.scale > 0 => {
            Some(step.scale as f32 / std::mem::replace(&mut last, step.scale) as f32)
        }
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_step_zooms_by_its_own_share_of_the_pinch() {
        let begin = || Event::XinputGesturePinchBegin(Default::default());
        let step = |scale| {
            Event::XinputGesturePinchUpdate(xinput::GesturePinchBeginEvent { scale, ..Default::default() })
        };
        let events = [begin(), step(2 * ONE), step(3 * ONE), step(0), begin(), step(ONE / 2)];
        assert_eq!(factors(events.into_iter()).collect::<Vec<_>>(), [2.0, 1.5, 0.5]);
    }
}
