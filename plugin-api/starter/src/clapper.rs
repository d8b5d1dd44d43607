//! A component: clap on the beat.

use beatwright_plugin::{Behavior, Canvas, Color, Component, Context, EntityId, Tempo, vec2};

/// Counts the presses that fall on a beat.
#[derive(Component)]
pub struct Clapper {
    /// What the player presses.
    #[setting(default = "Clap", kind = InputAction)]
    action: String,
    /// How far from a beat a press may be.
    #[setting(default = 60.0, min = 1, max = 250, unit = "ms")]
    window: f64,
    /// The colour of the disc.
    #[setting(default = Color::hex(0x8b6dff))]
    color: Color,

    /// How many presses were on a beat.
    #[output]
    score: i64,

    /// The last beat that was clapped, so that none counts twice.
    #[state]
    last_beat: Option<i64>,
    #[cache]
    tempo: Tempo,
}

impl Behavior for Clapper {
    fn prepare(&mut self, game: &Context<'_>) {
        self.tempo = game.tempo(EntityId::NONE, "", "");
    }

    fn step(&mut self, game: &Context<'_>) {
        let clock = game.clock(&self.tempo.map);
        for press in game.inputs().filter(|input| input.presses(&self.action)) {
            // A press carries the moment at which it happened, which is finer than a step.
            let error = clock.time_from_nearest_beat(press.time);
            let beat = Some(clock.beats(press.time).round() as i64);
            if error.abs().millis() <= self.window && beat != self.last_beat {
                self.score += 1;
                self.last_beat = beat;
                game.record_timing(press.time, error);
                game.send("Hit", 1_i64, press.time);
            } else {
                game.send("Miss", 0_i64, press.time);
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let beats = canvas.clock(&self.tempo.map).shown_beats(canvas.now());
        let swell = (1.0 - beats.rem_euclid(1.0) as f32).powi(3);
        let center = vec2(0.0, 0.0);
        canvas.circle(center, 3.0 + swell, self.color);
        canvas.bold_text(center, 1.2, Color::WHITE, &self.score.to_string());
        let hint = canvas.prompt(&self.action).unwrap_or_default() + " on the beat";
        canvas.text(vec2(0.0, -2.6), 0.4, Color::WHITE, &hint);
    }
}

#[cfg(test)]
mod tests {
    use beatwright_kit::Rig;

    /// At 120 BPM, so there is a beat every half second.
    fn clapper() -> Rig {
        Rig::new(crate::plugin(), "Clapper")
    }

    #[test]
    fn a_press_counts_up_to_the_edge_of_the_window() {
        let mut rig = clapper();
        rig.set("Window", 50.0);
        rig.tap("Clap", 0.45).tap("Clap", 1.05).tap("Clap", 1.551);
        rig.run_for(2.0);
        assert_eq!(rig.number("Score"), 2.0);
        assert_eq!(rig.timings(), [-50.0, 50.0]);
        assert_eq!(rig.count("Miss"), 1);
    }

    #[test]
    fn a_beat_counts_once() {
        let mut rig = clapper();
        rig.tap("Clap", 0.98).tap("Clap", 1.02).run_for(2.0);
        assert_eq!(rig.texts(), ["1", "Space on the beat"]);
    }
}
