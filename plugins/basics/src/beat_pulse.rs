//! Beat Pulse.

use beatwright_plugin::time::{SongTime, TempoMap};
use beatwright_plugin::{Behavior, Canvas, Choice, Component, Context, EntityId, Transform, Vec2, vec2};

/// How often something bops.
#[derive(Choice, Clone, Copy, Default)]
pub enum Every {
    /// On each beat.
    #[default]
    Beat,
    /// On the first beat of each bar.
    Bar,
}

/// Bops its entity, and those under it, so that the player sees each beat as they hear it. Only the picture moves.
#[derive(Component)]
// With the clocks, it is prepared after whatever says which song is to be played.
#[component(stage = Clock)]
pub struct BeatPulse {
    /// How often it bops.
    #[setting]
    every: Every,
    /// How much bigger it is on the beat: 0.1 is a tenth. Below 0 it shrinks.
    #[setting(default = 0.1, min = -1, max = 10)]
    amount: f32,
    /// How long it takes to get back to its size.
    #[setting(default = 0.3, min = 0.01, max = 60, unit = "s")]
    decay: f32,
    /// Whose Beat Clock gives the tempo of music that has none of its own. Empty is its own, or else the scene's first.
    #[setting]
    clock: EntityId,
    #[cache]
    map: TempoMap,
}

impl BeatPulse {
    fn scale_at(&self, shown: SongTime) -> f32 {
        let beat = self.map.whole_beat_at(shown) as f64;
        let struck = match self.every {
            Every::Beat => beat,
            Every::Bar => {
                let count = self.map.beats_at(shown).max(beat);
                count - self.map.bar_at(count).beats_in
            }
        };
        let left = (1.0 - (shown - self.map.time_at(struck)).seconds() as f32 / self.decay).clamp(0.0, 1.0);
        if beat < 0.0 { 1.0 } else { 1.0 + self.amount * left * left }
    }
}

impl Behavior for BeatPulse {
    fn prepare(&mut self, game: &Context<'_>) {
        self.map = game.tempo(self.clock, "", "").map;
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        if !canvas.times().previewing && !canvas.standing().paused {
            let scale = self.scale_at(canvas.clock(&self.map).shown(canvas.now()).position());
            canvas.adjust(Transform::new(Vec2::default(), 0.0, vec2(scale, scale)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_swells_on_each_beat_or_bar_and_eases_back() {
        let scales = |every| {
            let pulse = BeatPulse { every, amount: 1.0, decay: 0.25, ..BeatPulse::create() };
            [-0.5, 0.0, 0.125, 0.25, 0.5, 2.0].map(|seconds| pulse.scale_at(SongTime::from_seconds(seconds)))
        };
        assert_eq!(scales(Every::Beat), [1.0, 2.0, 1.25, 1.0, 2.0, 2.0]);
        assert_eq!(scales(Every::Bar), [1.0, 2.0, 1.25, 1.0, 1.0, 2.0]);
    }
}
