//! Particles. Only when and where each puff of them began is state: everything else follows from its age and its number.

mod flight;

use std::collections::VecDeque;

use beatwright_plugin::time::TempoMap;
use beatwright_plugin::{Behavior, Canvas, Choice, Color, Component, Context, EntityId, Value, Vec2};
use serde::{Deserialize, Serialize};

use super::Stopwatch;
use crate::pace::STEP_SECONDS;

/// With more than this in the air, the oldest go early.
const MOST_ALIVE: u32 = 5000;

/// When a burst comes by itself.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum BurstOn {
    /// Only on a message, a press or its action.
    #[default]
    Never,
    /// Once, as it is first shown.
    Start,
    /// On each beat of the music.
    Beat,
    /// On the first beat of each bar.
    Bar,
}

/// What a particle looks like without an image.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum Speck {
    /// A soft spot of light.
    #[default]
    Glow,
    /// A dot.
    Circle,
    /// A square, as of confetti.
    Square,
    /// A star with four tips.
    Star,
    /// A line along its way, as of rain or sparks.
    Streak,
}

/// What particles can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum ParticlesAction {
    /// Lets out as many as the number that it is given, or else its Burst.
    Burst,
    /// Starts the steady stream.
    Start,
    /// Stops the steady stream. Those in the air fly on.
    Stop,
}

/// Particles that set out together.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Puff {
    /// On the component's own clock, in seconds.
    born: f64,
    /// The number of its first particle.
    first: u64,
    count: u32,
    /// Where the entity was in the world.
    origin: Vec2,
}

/// Lets out sparks, snow, stars or confetti, in a stream or in bursts. They fly the same way in every play.
#[derive(Component)]
#[component(stage = React, actions = ParticlesAction)]
pub struct Particles {
    /// How many it lets out a second, in a steady stream. 0 is only bursts.
    #[setting(default = 20.0, min = 0, max = 5000, group = "Stream")]
    rate: f64,
    /// Off, the stream waits for the Start action.
    #[setting(default = true)]
    start_on_show: bool,
    /// The stream looks as if it had long been running when it is first shown: for stars, rain or snow.
    #[setting]
    start_full: bool,

    /// How many a burst has.
    #[setting(default = 20, min = 0, max = 5000, group = "Bursts")]
    burst: u32,
    /// When a burst comes by itself.
    #[setting]
    burst_on: BurstOn,
    /// The message that sets off a burst, such as Hit.
    #[setting(kind = HeardMessage)]
    burst_message: String,
    /// Hears that message only from this entity. Empty is any.
    #[setting]
    from: EntityId,
    /// The input action whose press sets off a burst.
    #[setting(kind = InputAction)]
    burst_action: String,

    /// The width and height of the area in which they start.
    #[setting(group = "Flight")]
    area: Vec2,
    /// Which way they go: 0 is right and 90 is up.
    #[setting(default = 90.0, unit = "°")]
    direction: f32,
    /// How widely they fan out: 360 is all round.
    #[setting(default = 360.0, min = 0, max = 360, unit = "°")]
    spread: f32,
    /// How fast the fastest set out, in units a second.
    #[setting(default = 2.0)]
    speed: f32,
    /// What pulls on them, in units a second each second.
    #[setting]
    gravity: Vec2,
    /// How quickly the air slows them. 0 is not at all.
    #[setting(min = 0, max = 100)]
    drag: f32,
    /// How fast they turn at most, either way, in degrees a second.
    #[setting]
    spin: f32,
    /// How long the longest-lived lasts.
    #[setting(default = 1.0, min = 0.02, max = 60, unit = "s")]
    lifetime: f32,
    /// How much their speeds, sizes and lifetimes differ: 0.5 is down to half.
    #[setting(default = 0.5, min = 0, max = 1)]
    variety: f32,
    /// They stay behind as a trail when the entity moves, instead of moving with it.
    #[setting]
    trail: bool,
    /// Another number gives another pattern.
    #[setting]
    seed: i64,

    /// What each looks like without an image.
    #[setting(group = "Look")]
    form: Speck,
    /// A PNG, JPEG, WebP or SVG for each.
    #[setting(kind = Image)]
    image: String,
    /// How wide the largest is at first.
    #[setting(default = 0.2, min = 0)]
    size: f32,
    /// What share of that is left at the end.
    #[setting(default = 0.5, min = 0, max = 100)]
    end_scale: f32,
    /// Each takes one of these.
    #[setting(default = vec![Color::WHITE])]
    colors: Vec<Color>,
    /// What share of its life each takes to appear.
    #[setting(min = 0, max = 1)]
    fade_in: f32,
    /// What share of its life each takes to vanish.
    #[setting(default = 0.6, min = 0, max = 1)]
    fade_out: f32,
    /// They add their light to what is behind them, instead of covering that.
    #[setting(default = true)]
    additive: bool,
    /// Higher is drawn in front.
    #[setting]
    order: i32,

    /// How many it has let out.
    #[output]
    emitted: i64,
    #[state]
    stopwatch: Stopwatch,
    /// Oldest first.
    #[state]
    puffs: VecDeque<Puff>,
    /// The part of a particle that the stream has yet to let out.
    #[state]
    owed: f64,
    /// Whether it streams, once it has been told.
    #[state]
    told_to_stream: Option<bool>,
    /// The music, and the beat or bar of it, that it last saw.
    #[state]
    last_count: Option<(u64, i64)>,
    #[cache]
    map: TempoMap,
    /// The image's size in pixels, once it has loaded.
    #[cache]
    pixels: Option<Vec2>,
}

impl Particles {
    fn let_out(&mut self, count: u32, born: f64, origin: Vec2) {
        if count > 0 {
            self.puffs.push_back(Puff { born, first: self.emitted as u64, count: count.min(MOST_ALIVE), origin });
            self.emitted += i64::from(count.min(MOST_ALIVE));
        }
        while self.puffs.front().is_some_and(|oldest| self.emitted as u64 - oldest.first > MOST_ALIVE.into()) {
            self.puffs.pop_front();
        }
    }

    /// The puffs of a stream that has run for a lifetime, up to time 0.
    fn long_stream(&self, origin: Vec2) -> impl Iterator<Item = Puff> + use<> {
        let (steps, rate) = ((f64::from(self.lifetime) / STEP_SECONDS) as u64, self.rate);
        let before = move |step: u64| (step as f64 * STEP_SECONDS * rate) as u64;
        let puff = move |step| Puff {
            born: (step as f64 - steps as f64) * STEP_SECONDS,
            first: before(step),
            count: (before(step + 1) - before(step)) as u32,
            origin,
        };
        (0..steps).map(puff).filter(move |puff| before(steps) - puff.first <= MOST_ALIVE.into())
    }

    /// Whether the player has seen a new beat or bar since the last step.
    fn is_on_count(&mut self, game: &Context<'_>) -> bool {
        let clock = game.clock(&self.map);
        let beat = self.map.whole_beat_at(clock.shown(game.now()).position());
        let count = match self.burst_on {
            BurstOn::Beat => beat,
            BurstOn::Bar => self.map.bar_at(beat as f64).bar,
            BurstOn::Never | BurstOn::Start => return false,
        };
        let before = self.last_count.replace((clock.music.serial, count));
        beat >= 0 && before != self.last_count
    }
}

impl Behavior for Particles {
    fn prepare(&mut self, game: &Context<'_>) {
        self.pixels = if self.image.is_empty() { None } else { game.load_image("image", &self.image) };
        if matches!(self.burst_on, BurstOn::Beat | BurstOn::Bar) {
            self.map = game.tempo(EntityId::NONE, "", "").map;
        }
    }

    fn step(&mut self, game: &Context<'_>) {
        let (is_first, origin) = (!self.stopwatch.has_started(), game.standing().transform.origin);
        let now = self.stopwatch.tick(game.now());
        if self.told_to_stream.unwrap_or(self.start_on_show) {
            if is_first && self.start_full {
                self.long_stream(origin).for_each(|puff| self.let_out(puff.count, puff.born, origin));
            }
            let due = self.owed + self.rate * STEP_SECONDS + 1e-9;
            self.owed = due.fract();
            self.let_out(due as u32, now, origin);
        }
        let presses = game.inputs().filter(|input| input.presses(&self.burst_action)).count();
        let by_itself = self.is_on_count(game) || is_first && self.burst_on == BurstOn::Start;
        for _ in 0..game.messages(&self.burst_message, self.from).count() + presses + usize::from(by_itself) {
            self.let_out(self.burst, now, origin);
        }
        while self.puffs.pop_front_if(|oldest| now - oldest.born > self.lifetime.into()).is_some() {}
    }

    fn act(&mut self, action: ParticlesAction, argument: &Value, game: &Context<'_>) {
        match action {
            ParticlesAction::Burst => {
                let count = argument.to_fraction().map_or(self.burst, |count| count.to_f64() as u32);
                self.let_out(count, self.stopwatch.seconds(game.now()), game.standing().transform.origin);
            }
            ParticlesAction::Start => self.told_to_stream = Some(true),
            ParticlesAction::Stop => self.told_to_stream = Some(false),
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.order = self.order;
        if !canvas.times().previewing {
            let now = self.stopwatch.seconds(canvas.now());
            return self.puffs.iter().for_each(|puff| self.draw_puff(puff, now, canvas));
        }
        // A designer sees the stream or, unless a moment of the song is on show, one burst in mid-flight.
        let origin = canvas.standing().transform.origin;
        let burst = Puff { born: -0.3 * f64::from(self.lifetime), first: 0, count: self.burst, origin };
        for puff in self.long_stream(origin).chain((self.rate == 0.0 && !canvas.is_scrubbed()).then_some(burst)) {
            self.draw_puff(&puff, 0.0, canvas);
        }
    }
}
