//! How large the window opens.
//!
//! It takes the size that it last had, as far as that fits on the screen.

use winit::dpi::{LogicalSize, PhysicalSize};

const FIRST: LogicalSize<f64> = LogicalSize::new(1280.0, 800.0);
pub const SMALLEST: LogicalSize<f64> = LogicalSize::new(760.0, 420.0);

/// The share of a screen's side that leaves room for the window's frame and the desktop's bars.
const SHARE: f64 = 0.92;

/// The size that was `kept` from the last time, as far as it fits a screen of these pixels at this scale.
///
/// Wayland rounds a screen's scale up, so that one at 125% seems far smaller than it is. There the
/// compositor is left to say how much room there is, which winit heeds.
pub fn opening_size(
    kept: Option<[u32; 2]>,
    screen: Option<(PhysicalSize<u32>, f64)>,
    is_wayland: bool,
) -> LogicalSize<f64> {
    let wanted = kept.map_or(FIRST, |[width, height]| LogicalSize::new(width.into(), height.into()));
    let room = match screen.filter(|(pixels, _)| pixels.width > 0 && pixels.height > 0) {
        Some((pixels, _)) if is_wayland => {
            // Its size is also that before any rotation.
            let longer = f64::from(pixels.width.max(pixels.height));
            LogicalSize::new(longer, longer)
        }
        Some((pixels, scale)) => pixels.to_logical(scale / SHARE),
        None => FIRST,
    };
    LogicalSize::new(
        wanted.width.min(room.width).max(SMALLEST.width),
        wanted.height.min(room.height).max(SMALLEST.height),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_kept_size_is_cut_to_the_screen_only_where_its_scale_is_true() {
        let size = |scale, is_wayland| {
            let size =
                opening_size(Some([1400, 800]), Some((PhysicalSize::new(1920, 1080), scale)), is_wayland);
            [size.width, size.height].map(|side| side.round() as u32)
        };
        assert_eq!(size(1.0, false), [1400, 800]);
        assert_eq!(size(2.0, false), [883, 497]);
        // This is a screen at 125%.
        assert_eq!(size(2.0, true), [1400, 800]);
    }
}
