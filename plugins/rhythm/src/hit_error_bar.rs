//! Hit Error Bar.

use beatwright_plugin::time::{GameTime, Micros};
use beatwright_plugin::{Behavior, Canvas, Color, Component, Context, Scope, Vec2, vec2};

/// Shows how early or late the player's recent presses were, as ticks that fade, with a mark at their mean.
#[derive(Component)]
#[component(stage = React)]
pub struct HitErrorBar {
    /// How far each band reaches either side of the beat. The widest is the whole bar.
    #[setting(default = vec![45.0, 90.0, 135.0], min = 1, max = 2000, unit = "ms")]
    windows: Vec<f64>,
    /// Each band's colour, which its ticks take too.
    #[setting(default = [0xffe27a, 0x6ff2b0, 0x7cc4ff].map(Color::hex).into())]
    colors: Vec<Color>,
    /// How long a press shows, and counts towards the mean.
    #[setting(default = 4.0, min = 0.1, max = 60, unit = "s")]
    fade_time: f64,
    /// Its width, and the height of a tick. Early is on the left.
    #[setting(default = vec2(3.5, 0.3))]
    size: Vec2,
    /// Higher is drawn in front.
    #[setting]
    order: i32,
    /// How late the presses on show were on average: negative if early, and 0 without any.
    #[output(unit = "ms")]
    mean: f64,
}

impl HitErrorBar {
    /// Each press on show: how late it was in milliseconds, and how fresh it is, from 1 down to 0.
    fn presses(&self, scope: &Scope<'_>) -> Vec<(f64, f64)> {
        let since = scope.now() - Micros::from_seconds(self.fade_time);
        let press = |(time, error): (GameTime, Micros)| (error.millis(), (time - since).seconds() / self.fade_time);
        scope.recent_timings(since).into_iter().map(press).collect()
    }
}

/// Presses count for less as they fade, so the mean does not jump when one goes.
fn mean_of(presses: &[(f64, f64)]) -> Option<f64> {
    let weight: f64 = presses.iter().map(|(_, freshness)| freshness).sum();
    (weight > 0.0).then(|| presses.iter().map(|(error, freshness)| error * freshness).sum::<f64>() / weight)
}

impl Behavior for HitErrorBar {
    fn step(&mut self, game: &Context<'_>) {
        self.mean = mean_of(&self.presses(game)).unwrap_or_default();
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.order = self.order;
        let colors = self.colors.iter().copied().chain(std::iter::repeat(Color::WHITE));
        let mut bands: Vec<_> = self.windows.iter().copied().zip(colors).collect();
        bands.sort_by(|first, second| second.0.total_cmp(&first.0));
        let Some(&(widest, _)) = bands.first() else { return };
        let Vec2 { x: width, y: height } = self.size;
        let x_of = |error: f64| (error / widest).clamp(-1.0, 1.0) as f32 * width / 2.0;
        let (center, line) = (Vec2::default(), height * 0.11);
        for &(window, color) in &bands {
            let dimmed = color.mixed(Color::hex(0x10121c), 0.55);
            canvas.rectangle(center, vec2(x_of(window) * 2.0, line * 2.0), line, dimmed);
        }
        canvas.rectangle(center, vec2(line * 0.6, height * 1.3), 0.0, Color::WHITE.faded(0.7));
        let presses = self.presses(canvas);
        for &(error, freshness) in &presses {
            let color = bands.iter().rfind(|(window, _)| error.abs() <= *window).map_or(Color::WHITE, |band| band.1);
            canvas.rectangle(vec2(x_of(error), 0.0), vec2(line, height), line / 2.0, color.faded(freshness as f32));
        }
        if let Some(mean) = mean_of(&presses) {
            canvas.circle(vec2(x_of(mean), height * 0.95), height * 0.36, Color::WHITE);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fresh_presses_weigh_most() {
        assert_eq!(mean_of(&[(-30.0, 0.5), (30.0, 1.0)]), Some(10.0));
        assert_eq!([mean_of(&[]), mean_of(&[(50.0, 0.0)])], [None, None]);
    }
}
