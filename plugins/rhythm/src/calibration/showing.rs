//! What a calibration says and shows.

use beatwright_plugin::time::GameTime;
use beatwright_plugin::{Canvas, Color, Context, vec2};

use super::{Calibration, Measures, State};

const GLOW_SECONDS: f32 = 0.18;

impl Calibration {
    /// Brings the outputs that are for reading up to date.
    pub(super) fn describe(&mut self, game: &Context<'_>) {
        let (title, beat, beats, marked) = match self.measures {
            Measures::Audio => ("Audio Offset", "click", "clicks", "high"),
            Measures::Visual => ("Visual Offset", "flash", "flashes", "white"),
        };
        let press = match game.prompt(&self.tap_action).as_deref() {
            None | Some("" | "Tap") => "tap".into(),
            Some(control) => format!("press {control}"),
        };
        self.title = title.into();
        self.current = game.player_setting(self.measures.setting()).unwrap_or_default();
        self.prompt = match self.state {
            State::Idle => format!("Start when you are ready to {press} in time with the {beats}."),
            State::CountingIn => {
                format!("Wait out the {marked} {beats} and find the beat.\nThen {press} on every {beat}.")
            }
            State::Tapping => format!("Now {press} on every {beat}.\nThe last four are {marked}: stop with them."),
            State::TooFewTaps => {
                format!("Too few taps kept the beat to tell.\nTry again, and {press} once on every {beat}.")
            }
            State::Finished if self.applied => {
                format!("Saved. Your {} is {:.0} ms.", title.to_lowercase(), self.current)
            }
            State::Finished => format!(
                "You tapped {:.0} ms {} the {beats}, ±{:.0} ms.\n{}",
                self.result.abs(),
                if self.result < 0.0 { "ahead of" } else { "behind" },
                self.spread,
                if self.rests_on_last_tap {
                    format!("Apply that, unless you tapped on after the last {beat}.")
                } else {
                    "Apply that as your offset?".into()
                },
            ),
        };
    }

    pub(super) fn draw_light_and_dots(&self, canvas: &mut Canvas<'_>) {
        canvas.order = self.order;
        let (center, size, now) = (vec2(0.0, 0.0), self.size, canvas.now());
        // With sound, a light on the beat would be tapped to in place of the clicks. Without, one on the taps would.
        let lit: Option<(GameTime, bool)> = self.run.as_ref().and_then(|run| match self.measures {
            Measures::Audio => run.last_tap().map(|tap| (tap, false)),
            Measures::Visual => run.last_beat(now),
        });
        canvas.circle(center, size, self.color.faded(0.12));
        canvas.circle(center, size, self.color.faded(0.7)).outline = size * 0.025;
        if let Some((since, is_marked)) = lit {
            let glow = 1.0 - (now - since).seconds() as f32 / GLOW_SECONDS;
            let color = if is_marked { Color::WHITE } else { self.color };
            if glow > 0.0 {
                canvas.circle(center, size * 1.1, color.faded(glow * 0.6)).softness = size * 0.6;
                canvas.circle(center, size, color.faded(glow));
            }
        }
        let gap = size * (4.0 / self.beats as f32).min(0.25);
        for dot in 0..self.beats {
            let x = (dot as f32 - (self.beats - 1) as f32 / 2.0) * gap;
            let color = if dot < self.taps { self.color } else { Color::WHITE.faded(0.14) };
            canvas.circle(vec2(x, -size * 0.8), gap * 0.5, color);
        }
    }
}
