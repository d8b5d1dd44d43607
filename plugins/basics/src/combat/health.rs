//! Health.

use beatwright_plugin::time::GameTime;
use beatwright_plugin::{
    Behavior, Canvas, Choice, Color, Component, Context, Cue, EntityId, Flag, Severity, Transform, Value, Vec2, vec2,
};

use super::targets::{Bounds, Team, preview_box};
use crate::pace::{STEP_SECONDS, steps_in};
use crate::reading::{number_in, says, switches};

const FLINCH_SECONDS: f32 = 0.16;
/// How many steps each half of a blink lasts.
const BLINK_STEPS: u32 = 10;
/// Less than this is what rounding leaves of nothing, as after ten hits of 0.1.
const NOTHING: f64 = 1e-9;

/// What becomes of an entity whose health runs out.
#[derive(Choice, Clone, Copy, Default)]
pub enum Fate {
    /// It stays as it is.
    #[default]
    Stay,
    /// It is hidden until it is revived.
    Hide,
    /// It is taken out of the game.
    Remove,
}

/// What health can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum HealthAction {
    /// Loses the number that it is given, or else its Damage.
    Damage,
    /// Gains the number that it is given, or else its Healing.
    Heal,
    /// Dies, even while it is invulnerable.
    Kill,
    /// Comes back to life, with all of its health or the number that it is given.
    Revive,
    /// Becomes invulnerable for the seconds that it is given, or else for its Invulnerable Time.
    Shield,
}

/// Hearts or hit points, which messages, shots and hazards take away.
#[derive(Component)]
#[component(stage = React, actions = HealthAction)]
pub struct Health {
    /// The most that it can have.
    #[setting(default = 3.0, min = 0.001)]
    max: f64,
    /// What it starts with. 0 is its Max.
    #[setting(min = 0)]
    start: f64,
    /// Shots hit it unless they are of the same team.
    #[setting]
    team: Team,
    /// The width and height within which shots and hazards hit it, unless an Actor's hurtboxes say where. With 0 only messages and actions reach it.
    #[setting(default = vec2(1.0, 1.0))]
    hit_size: Vec2,
    /// After it is hurt, nothing hurts it for this long.
    #[setting(min = 0, max = 3600, unit = "s")]
    invulnerable_time: f64,
    /// How much it gains each second. Below 0 it drains.
    #[setting]
    regeneration: f64,

    /// The messages that hurt it, such as the lanes' Miss.
    #[setting(kind = HeardMessage, group = "Listening")]
    damage_message: Vec<String>,
    /// What each of them takes.
    #[setting(default = 1.0, min = 0)]
    damage: f64,
    /// The messages that heal it.
    #[setting(kind = HeardMessage)]
    heal_message: Vec<String>,
    /// What each of them gives.
    #[setting(default = 1.0, min = 0)]
    healing: f64,
    /// It heeds the messages only of this entity. Empty is any.
    #[setting]
    from: EntityId,
    /// The number that a message carries takes the place of Damage or Healing.
    #[setting]
    use_message_number: bool,

    /// Sent with what it lost, each time that it is hurt.
    #[setting(kind = SentMessage, group = "Hurt")]
    hurt_message: String,
    /// Played as it is hurt and lives.
    #[setting(kind = Sound)]
    hurt_sound: String,
    /// Its picture flinches as it is hurt, and blinks while it is invulnerable.
    #[setting(default = true)]
    flinches: bool,

    /// Sent as it dies, with its Points.
    #[setting(default = "Died", kind = SentMessage, group = "Death")]
    death_message: String,
    /// What its death is worth to a Counter. With 0 the message carries no number.
    #[setting]
    points: f64,
    /// Played as it dies.
    #[setting(kind = Sound)]
    death_sound: String,
    /// What becomes of its entity.
    #[setting]
    when_dead: Fate,
    /// The entities that are copied to where it dies, such as an explosion or a prize.
    #[setting]
    leaves: Vec<EntityId>,

    /// What it has now.
    #[output]
    health: f64,
    /// Its Max.
    #[output]
    max_health: f64,
    /// What it has out of its Max, from 0 to 1, for a Bar.
    #[output]
    health_share: f64,
    /// Whether it has any.
    #[output(default = true)]
    is_alive: bool,
    /// Whether nothing can hurt it just now.
    #[output]
    is_invulnerable: bool,
    /// Its Team, for weapons to read.
    #[output]
    side: Team,
    /// Its Hit Size while it lives, for weapons to read.
    #[output]
    hit_box: Vec2,

    #[state]
    has_begun: bool,
    /// For how many more steps it is invulnerable.
    #[state]
    shielded: u32,
    #[state]
    hurt_at: Option<GameTime>,
}

impl Health {
    fn set(&mut self, health: f64) {
        self.health = if health < NOTHING { 0.0 } else { health.min(self.max) };
        (self.max_health, self.health_share, self.side) = (self.max, self.health / self.max, self.team);
        self.is_alive = self.health > 0.0;
        self.hit_box = if self.is_alive { self.hit_size } else { Vec2::default() };
    }

    fn shield(&mut self, steps: u32) {
        (self.shielded, self.is_invulnerable) = (steps, steps > 0);
    }

    /// Gains or loses, whatever shields it. The dead do neither.
    fn change(&mut self, by: f64, time: GameTime, game: &Context<'_>) {
        if self.is_alive {
            self.set(self.health + by);
            if !self.is_alive {
                self.die(time, game);
            }
        }
    }

    fn hurt(&mut self, amount: f64, time: GameTime, game: &Context<'_>) {
        if !self.is_alive || self.is_invulnerable || amount <= 0.0 {
            return;
        }
        game.send(&self.hurt_message, amount.min(self.health), time);
        self.shield(steps_in(self.invulnerable_time));
        self.change(-amount, time, game);
        if self.hurt_at.replace(game.now()) != Some(game.now()) && self.is_alive {
            game.play_sound(&self.hurt_sound, Cue::now(1.0));
        }
    }

    fn die(&mut self, time: GameTime, game: &Context<'_>) {
        self.shield(0);
        game.send(&self.death_message, if self.points == 0.0 { Value::Empty } else { self.points.into() }, time);
        game.play_sound(&self.death_sound, Cue::now(1.0));
        let place = game.pose(game.entity()).map(|pose| pose.position).unwrap_or_default();
        for &original in self.leaves.iter().filter(|&&original| original != EntityId::NONE) {
            game.spawn(original, game.parent(game.entity()), place);
        }
        match self.when_dead {
            Fate::Stay => {}
            Fate::Hide => game.set_flag(game.entity(), Flag::HIDDEN, true, time),
            Fate::Remove => game.despawn(game.entity()),
        }
    }

    /// The player's side looks for hazards, and not the other way round, because there are many of those and few of it.
    fn touch_hazards(&self, game: &Context<'_>) {
        let Some(own) = Bounds::around(game.standing().transform, self.hit_box) else { return };
        let tender = own.tender_parts(game.entity(), game);
        for hazard in game.entities_with(EntityId::NONE, "Touch Box").into_iter().filter(|&each| each != game.entity())
        {
            let Some(other) = Bounds::of(hazard, "Touch Box", game) else { continue };
            let (is_tender, is_within) = (tender.iter().any(|part| part.overlaps(other)), own.overlaps(other));
            // A roll that dodges spikes still collects what it goes through.
            if is_tender || is_within && says(game, hazard, "Is Pickup") == Some(true) {
                game.call(hazard, "Touch", &game.entity().into());
            }
        }
    }
}

impl Behavior for Health {
    fn prepare(&mut self, game: &Context<'_>) {
        game.load_sound("hurt_sound", &self.hurt_sound);
        game.load_sound("death_sound", &self.death_sound);
        if self.start > self.max {
            game.report(Severity::WARNING, "start", &format!("it is above Max, which is {}", self.max));
        }
        if let Some(both) = self.damage_message.iter().find(|name| self.heal_message.contains(name)) {
            game.report(Severity::WARNING, "heal_message", &format!("\"{both}\" is a Damage Message as well"));
        }
        let start = if self.start > 0.0 { self.start } else { self.max };
        self.set(if self.has_begun { self.health } else { start });
    }

    fn step(&mut self, game: &Context<'_>) {
        self.has_begun = true;
        self.shield(self.shielded.saturating_sub(1));
        self.change(self.regeneration * STEP_SECONDS, game.now(), game);
        for (message, heals) in switches(&self.heal_message, &self.damage_message, self.from, game) {
            let carried = number_in(&message.data).filter(|_| self.use_message_number);
            match heals {
                true => self.change(carried.unwrap_or(self.healing).max(0.0), message.time, game),
                false => self.hurt(carried.unwrap_or(self.damage), message.time, game),
            }
        }
        if self.team == Team::Player {
            self.touch_hazards(game);
        }
    }

    fn act(&mut self, action: HealthAction, argument: &Value, game: &Context<'_>) {
        self.has_begun = true;
        let (given, now) = (number_in(argument), game.now());
        match action {
            HealthAction::Damage => self.hurt(given.unwrap_or(self.damage), now, game),
            HealthAction::Heal => self.change(given.unwrap_or(self.healing).max(0.0), now, game),
            HealthAction::Kill => self.change(-self.health, now, game),
            HealthAction::Shield => self.shield(steps_in(given.unwrap_or(self.invulnerable_time)).max(self.shielded)),
            HealthAction::Revive => {
                if !self.is_alive && matches!(self.when_dead, Fate::Hide) {
                    game.set_flag(game.entity(), Flag::HIDDEN, false, now);
                }
                self.set(given.filter(|health| *health > 0.0).unwrap_or(self.max));
                self.shield(steps_in(self.invulnerable_time));
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        preview_box(canvas, self.hit_size, Color::hex(0x4be3a4));
        if !self.flinches {
            return;
        }
        let age = self.hurt_at.map_or(FLINCH_SECONDS, |since| (canvas.now() - since).seconds() as f32);
        let left = (1.0 - age / FLINCH_SECONDS).clamp(0.0, 1.0);
        if left > 0.0 {
            canvas.adjust(Transform::new(Vec2::default(), 0.0, vec2(1.0 + 0.12 * left, 1.0 - 0.12 * left)));
        }
        if self.shielded / BLINK_STEPS % 2 == 1 {
            canvas.fade(0.35);
        }
    }
}
