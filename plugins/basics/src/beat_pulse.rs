//! Beat Pulse.

use beatwright_plugin::time::{SongTime, TempoMap};
use beatwright_plugin::{Behavior, Canvas, Choice, Component, Context, EntityId, Transform, Vec2, vec2};

/// How often something bops.
#[derive(Choice, Clone, Copy, Default)]
pub enum Every {
    /// Twice a beat.
    HalfBeat,
    /// On each beat.
    #[default]
    Beat,
    /// On the first beat of each bar, the third, and so on.
    TwoBeats,
    /// On the second beat of each bar, the fourth, and so on.
    Backbeat,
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
    /// Which of its width and height take part: 0, 1 only makes it taller, and -1, 1 also thinner.
    #[setting(default = vec2(1.0, 1.0))]
    axes: Vec2,
    /// How far it is moved on the beat.
    #[setting]
    hop: Vec2,
    /// How far it is turned on the beat, one way and the other in turn.
    #[setting(unit = "°")]
    tilt: f32,
    /// How much of its opacity it loses between beats, so that it flashes.
    #[setting(min = 0, max = 1)]
    dim: f32,
    /// How long it takes to get back to rest.
    #[setting(default = 0.3, min = 0.01, max = 60, unit = "s")]
    decay: f32,
    /// Whose Beat Clock gives the tempo of music that has none of its own. Empty is its own, or else the scene's first.
    #[setting]
    clock: EntityId,
    #[cache]
    map: TempoMap,
}

impl BeatPulse {
    /// How much of a bop is left, from 1 on the beat to 0, and whether it is one of those that tilt the other way.
    fn bop_at(&self, shown: SongTime) -> (f32, bool) {
        let beat = self.map.whole_beat_at(shown) as f64;
        let count = self.map.beats_at(shown).max(beat);
        let bar = self.map.bar_at(count);
        let (struck, number) = match self.every {
            Every::HalfBeat => ((count * 2.0).floor() / 2.0, (count * 2.0) as i64),
            Every::Beat => (beat, beat as i64),
            Every::TwoBeats => (count - bar.beats_in.rem_euclid(2.0), (count / 2.0) as i64),
            Every::Backbeat => (count - (bar.beats_in - 1.0).rem_euclid(2.0), ((count - 1.0) / 2.0) as i64),
            Every::Bar => (count - bar.beats_in, bar.bar),
        };
        let left = (1.0 - (shown - self.map.time_at(struck)).seconds() as f32 / self.decay).clamp(0.0, 1.0);
        (if struck < -0.25 { 0.0 } else { left * left }, number % 2 != 0)
    }
}

impl Behavior for BeatPulse {
    fn prepare(&mut self, game: &Context<'_>) {
        self.map = game.tempo(self.clock, "", "").map;
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        if canvas.times().previewing {
            return;
        }
        let shown = canvas.clock(&self.map).shown(canvas.now()).position();
        let (bop, other_way) = if canvas.standing().paused { (0.0, false) } else { self.bop_at(shown) };
        let [width, height] = [self.axes.x, self.axes.y].map(|axis| 1.0 + self.amount * axis * bop);
        let tilt = bop * if other_way { -self.tilt } else { self.tilt };
        canvas.adjust(Transform::new(vec2(self.hop.x * bop, self.hop.y * bop), tilt, vec2(width, height)));
        if self.dim > 0.0 {
            canvas.fade(1.0 - self.dim * (1.0 - bop));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_swells_on_each_beat_or_bar_and_eases_back() {
        let scales = |every| {
            let pulse = BeatPulse { every, decay: 0.25, ..BeatPulse::create() };
            [-0.5, 0.0, 0.125, 0.25, 0.5, 2.0].map(|seconds| 1.0 + pulse.bop_at(SongTime::from_seconds(seconds)).0)
        };
        assert_eq!(scales(Every::Beat), [1.0, 2.0, 1.25, 1.0, 2.0, 2.0]);
        assert_eq!(scales(Every::HalfBeat), [1.0, 2.0, 1.25, 2.0, 2.0, 2.0]);
        assert_eq!(scales(Every::TwoBeats), [1.0, 2.0, 1.25, 1.0, 1.0, 2.0]);
        assert_eq!(scales(Every::Backbeat), [1.0, 1.0, 1.0, 1.0, 2.0, 1.0]);
        assert_eq!(scales(Every::Bar), [1.0, 2.0, 1.25, 1.0, 1.0, 2.0]);
    }
}
