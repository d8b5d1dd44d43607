//! Asking for frames at the display's rate.

use std::time::{Duration, Instant};

/// Vertical sync paces frames where there is any. Where there is none, as on a virtual display, drawing flat out would
/// starve the threads that stamp presses and mix sound.
#[derive(Default)]
pub struct Pacer {
    period: Option<(Duration, Instant)>,
}

impl Pacer {
    /// Asks for the next frame. Call it as a frame begins.
    pub fn request_frame(&mut self, context: &eframe::egui::Context, frame: &eframe::Frame) {
        // Asking the display is a round trip, but the window may be moved to another.
        let fresh = self.period.filter(|(_, asked)| asked.elapsed() < Duration::from_secs(2));
        let (period, _) = *self.period.insert(fresh.unwrap_or_else(|| {
            let millihertz =
                frame.winit_window().and_then(|window| window.current_monitor()?.refresh_rate_millihertz());
            let hertz = millihertz.filter(|&rate| rate >= 24_000).map_or(60.0, |rate| f64::from(rate) / 1000.0);
            (Duration::from_secs_f64(1.0 / hertz), Instant::now())
        }));
        // A little early, so that a synchronised display sets the pace. Any earlier is wasted on one that is not.
        context.request_repaint_after(period.mul_f32(0.95));
    }
}
