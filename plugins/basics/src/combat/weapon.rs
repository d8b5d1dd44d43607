//! Weapon.

use beatwright_plugin::time::{GameTime, TempoMap};
use beatwright_plugin::{
    Behavior, Canvas, Choice, Color, Component, Context, Cue, DrawItem, Transform, Value, Vec2, vec2,
};

use super::shots::{Shot, way_to_nearest};
use super::targets::{Team, targets_of};
use crate::motion::Glide;
use crate::pace::{Pacer, STEP_SECONDS, Unit, steps_in};
use crate::reading::{number_in, says};

/// Past this many shots in flight, the oldest go.
const MOST_SHOTS: usize = 1000;
const SPARK_SECONDS: f32 = 0.2;

/// How a weapon aims.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum Aim {
    /// Along its Angle.
    #[default]
    Ahead,
    /// At the nearest thing that it can hit, or else ahead.
    AtNearest,
    /// Along its Angle, and each shot then curves towards the nearest thing that it can hit.
    Homing,
}

/// What a weapon can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum WeaponAction {
    /// Fires, whoever has the player's input. A number that it is given takes the place of its Damage.
    Fire,
}

/// Fires shots that hurt any Health of another team.
#[derive(Component)]
// It runs while hidden so that its shots end with it.
#[component(actions = WeaponAction, always)]
pub struct Weapon {
    /// What each shot takes from the Health that it hits.
    #[setting(default = 1.0, min = 0)]
    damage: f64,
    /// Its shots pass through this team.
    #[setting]
    team: Team,
    /// How it aims.
    #[setting]
    aim: Aim,
    /// Which way is ahead, turned with its entity: 0 is right and 90 is up.
    #[setting(default = 90.0, unit = "°")]
    angle: f32,
    /// Where on its entity the shots start.
    #[setting]
    muzzle: Vec2,
    /// How fast they fly.
    #[setting(default = 14.0, min = 0, max = 10000, unit = "units/s")]
    speed: f32,
    /// How long they fly.
    #[setting(default = 2.0, min = 0.01, max = 60, unit = "s")]
    lifetime: f64,
    /// How many it fires at once.
    #[setting(default = 1, min = 1, max = 100)]
    shots: u32,
    /// From one of those to the next.
    #[setting(default = 12.0, unit = "°")]
    spread: f32,
    /// How many targets a shot goes through before the one that stops it.
    #[setting(max = 1000)]
    pierce: u32,

    /// It fires by itself, over and over, as an enemy's does.
    #[setting(group = "By itself")]
    automatic: bool,
    /// The time between shots.
    #[setting(default = 1.0, min = 0.01)]
    every: f64,
    /// What Every and Start At count.
    #[setting]
    unit: Unit,
    /// When it first fires.
    #[setting(min = 0)]
    start_at: f64,

    /// A shot's width and length.
    #[setting(default = vec2(0.12, 0.45), group = "Look and sound")]
    shot_size: Vec2,
    /// The colour of a shot and of its sparks.
    #[setting(default = Color::hex(0x55e6ff))]
    color: Color,
    /// An image of a shot that flies upwards, in place of the bolt.
    #[setting(kind = Image)]
    image: String,
    /// Higher is drawn in front.
    #[setting]
    order: i32,
    /// Played as it fires.
    #[setting(kind = Sound)]
    fire_sound: String,
    /// Played as a shot hits.
    #[setting(kind = Sound)]
    hit_sound: String,
    /// How loud both are.
    #[setting(default = 1.0, min = 0, max = 2)]
    volume: f32,
    /// Sent with the damage as a shot hits.
    #[setting(kind = SentMessage)]
    hit_message: String,

    /// How many shots it has fired.
    #[output]
    shots_fired: u32,
    /// How often one has hit.
    #[output]
    shots_hit: u32,
    /// How many are in the air.
    #[output]
    shots_in_flight: u32,

    #[state]
    pacer: Pacer,
    #[state]
    flying: Vec<Shot>,
    /// Where in the world it has lately fired or hit, and when.
    #[state]
    sparks: Vec<(Vec2, GameTime)>,
    #[state]
    fired_at: Option<GameTime>,
    #[state]
    stepped_at: GameTime,
    #[cache]
    map: TempoMap,
}

impl Weapon {
    fn fire(&mut self, damage: f64, game: &Context<'_>) {
        if !game.standing().shown || says(game, game.entity(), "Is Alive") == Some(false) {
            return;
        }
        let transform = game.standing().transform;
        let (place, turn) = (transform.apply(self.muzzle), |degrees: f32| glam::Vec2::from_angle(degrees.to_radians()));
        let ahead = glam::Affine2::from(transform).transform_vector2(turn(self.angle)).normalize_or(glam::Vec2::Y);
        let targets = if self.aim == Aim::AtNearest { targets_of(self.team, game) } else { Vec::new() };
        let middle = way_to_nearest(place.into(), targets.iter()).unwrap_or(ahead);
        for shot in 0..self.shots {
            let heading = turn(self.spread * (shot as f32 - (self.shots - 1) as f32 / 2.0)).rotate(middle).into();
            self.flying.push(Shot { place, heading, damage, age: 0, has_hit: Vec::new() });
        }
        self.flying.drain(..self.flying.len().saturating_sub(MOST_SHOTS));
        (self.shots_fired, self.shots_in_flight) = (self.shots_fired + self.shots, self.flying.len() as u32);
        // A chord sounds once: the same sound twice on one sample would only be louder.
        if self.fired_at.replace(game.now()) != Some(game.now()) {
            self.sparks.push((place, game.now()));
            game.play_sound(&self.fire_sound, Cue::now(self.volume));
        }
    }

    fn move_shots(&mut self, game: &Context<'_>) {
        let (targets, most_hits) = (targets_of(self.team, game), self.pierce as usize + 1);
        let hits_before = self.shots_hit;
        for shot in &mut self.flying {
            if self.aim == Aim::Homing {
                shot.steer(&targets);
            }
            for (target, place) in shot.fly(self.speed, self.shot_size.x / 2.0, most_hits, &targets) {
                game.call(target, "Damage", &shot.damage.into());
                game.send(&self.hit_message, shot.damage, game.now());
                self.sparks.push((place.into(), game.now()));
                self.shots_hit += 1;
            }
        }
        if self.shots_hit > hits_before {
            game.play_sound(&self.hit_sound, Cue::now(self.volume));
        }
        let lifetime = steps_in(self.lifetime);
        self.flying.retain(|shot| shot.age < lifetime && shot.has_hit.len() < most_hits);
    }

    fn draw_shot(&self, canvas: &mut Canvas<'_>, place: glam::Vec2, heading: glam::Vec2) {
        let transform = Transform { x_axis: (-heading.perp()).into(), y_axis: heading.into(), origin: place.into() };
        let (center, size) = (Vec2::default(), self.shot_size);
        let put = |item: &mut DrawItem| (item.transform, item.in_world) = (transform, true);
        if self.image.is_empty() {
            let halo =
                canvas.rectangle(center, vec2(size.x * 1.8, size.y + size.x * 0.8), size.x, self.color.faded(0.6));
            (halo.softness, halo.additive) = (size.x * 2.0, true);
            put(halo);
            let core = canvas.rectangle(center, size, size.x / 2.0, self.color);
            core.end_color = self.color.mixed(Color::WHITE, 0.8);
            put(core);
        } else {
            put(canvas.image(center, size, Color::WHITE, &self.image));
        }
    }
}

impl Behavior for Weapon {
    fn prepare(&mut self, game: &Context<'_>) {
        self.map = self.unit.map(game);
        game.load_sound("fire_sound", &self.fire_sound);
        game.load_sound("hit_sound", &self.hit_sound);
        if !self.image.is_empty() {
            game.load_image("image", &self.image);
        }
    }

    fn step(&mut self, game: &Context<'_>) {
        self.sparks.retain(|(_, since)| ((game.now() - *since).seconds() as f32) < SPARK_SECONDS);
        if !game.standing().shown {
            self.flying.clear();
        } else if !game.standing().paused {
            self.stepped_at = game.now();
            if self.automatic {
                for _ in 0..self.pacer.advance(self.unit, &self.map, game).ticks(self.start_at, self.every) {
                    self.fire(self.damage, game);
                }
            }
            if !self.flying.is_empty() {
                self.move_shots(game);
            }
        }
        self.shots_in_flight = self.flying.len() as u32;
    }

    fn act(&mut self, WeaponAction::Fire: WeaponAction, argument: &Value, game: &Context<'_>) {
        self.fire(number_in(argument).unwrap_or(self.damage), game);
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.order = self.order;
        let lag = Glide::behind(self.stepped_at, canvas) * self.speed * STEP_SECONDS as f32;
        for shot in &self.flying {
            let (place, heading) = (glam::Vec2::from(shot.place), glam::Vec2::from(shot.heading));
            self.draw_shot(canvas, if shot.age == 0 { place } else { place - heading * lag }, heading);
        }
        for &(place, since) in &self.sparks {
            let spent = ((canvas.now() - since).seconds() as f32 / SPARK_SECONDS).clamp(0.0, 1.0);
            let (width, color) = (self.shot_size.x * (2.5 + 3.0 * spent), self.color.mixed(Color::WHITE, 0.4));
            let spark = canvas.circle(place, width, color.faded(0.8 * (1.0 - spent)));
            (spark.softness, spark.additive, spark.in_world) = (width * 0.8, true, true);
        }
    }
}
