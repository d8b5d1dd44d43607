//! Switch.

use beatwright_plugin::time::{GameTime, TempoMap};
use beatwright_plugin::{Behavior, Choice, Component, Context, EntityId, Flag, Severity, Value};

use crate::pace::{Pacer, Unit};
use crate::reading::{heard, switches};

/// What a switch can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum SwitchAction {
    /// Turns it on.
    TurnOn,
    /// Turns it off.
    TurnOff,
    /// Turns it off if it is on, and on if it is off.
    Toggle,
}

/// Is on or off, by messages, by time or to the beat. It shows and hides other entities, and tells of each change.
#[derive(Component)]
#[component(actions = SwitchAction)]
pub struct Switch {
    /// It is on to begin with.
    #[setting]
    starts_on: bool,
    /// The entities that are shown only while it is on.
    #[setting]
    shows_when_on: Vec<EntityId>,
    /// The entities that are shown only while it is off.
    #[setting]
    shows_when_off: Vec<EntityId>,

    /// It turns on and off by itself, over and over.
    #[setting(group = "By itself")]
    automatic: bool,
    /// What the three numbers below count.
    #[setting]
    unit: Unit,
    /// When it first turns on.
    #[setting(min = 0)]
    start_at: f64,
    /// How long it stays on.
    #[setting(default = 1.0, min = 0.01)]
    on_for: f64,
    /// How long it stays off.
    #[setting(default = 1.0, min = 0.01)]
    off_for: f64,

    /// The messages that turn it on.
    #[setting(kind = HeardMessage, group = "Messages")]
    turn_on_message: Vec<String>,
    /// The messages that turn it off.
    #[setting(kind = HeardMessage)]
    turn_off_message: Vec<String>,
    /// The messages that turn it the other way.
    #[setting(kind = HeardMessage)]
    toggle_message: Vec<String>,
    /// Sent as it turns on.
    #[setting(kind = SentMessage)]
    on_message: String,
    /// Sent as it turns off.
    #[setting(kind = SentMessage)]
    off_message: String,

    /// Whether it is on.
    #[output]
    is_on: bool,
    /// How much is left of its time on or off, from 1 to 0, for a Bar.
    #[output]
    time_left: f64,

    #[state]
    has_begun: bool,
    #[state]
    pacer: Pacer,
    /// What its own timing last made it.
    #[state]
    scheduled: Option<bool>,
    #[cache]
    map: TempoMap,
}

impl Switch {
    fn turn(&mut self, on: bool, time: GameTime, game: &Context<'_>) {
        let is_change = std::mem::replace(&mut self.is_on, on) != on;
        if is_change {
            game.send(if on { &self.on_message } else { &self.off_message }, Value::Empty, time);
        }
        if !std::mem::replace(&mut self.has_begun, true) || is_change {
            for (entities, shown) in [(&self.shows_when_on, on), (&self.shows_when_off, !on)] {
                entities.iter().for_each(|&entity| game.set_flag(entity, Flag::HIDDEN, !shown, time));
            }
        }
    }

    /// Whether its timing has it on at a count, and the share of that stretch that is left.
    fn schedule_at(&self, count: f64) -> (bool, f64) {
        let into = (count - self.start_at + 1e-9) % (self.on_for + self.off_for);
        match into {
            ..0.0 => (self.starts_on, (1.0 - count / self.start_at).min(1.0)),
            _ if into < self.on_for => (true, 1.0 - into / self.on_for),
            _ => (false, 1.0 - (into - self.on_for) / self.off_for),
        }
    }
}

impl Behavior for Switch {
    fn prepare(&mut self, game: &Context<'_>) {
        self.map = self.unit.map(game);
        if !self.has_begun {
            self.is_on = self.starts_on;
        }
        for (setting, entities) in [("shows_when_on", &self.shows_when_on), ("shows_when_off", &self.shows_when_off)] {
            if let Some(holder) = game.lineage(game.entity()).find(|above| entities.contains(above)) {
                let text = format!("hiding \"{}\" would hide the switch too, and stop it", game.name_of(holder));
                game.report(Severity::WARNING, setting, &text);
            }
        }
        if let Some(&both) = self.shows_when_on.iter().find(|entity| self.shows_when_off.contains(entity)) {
            let text = format!("\"{}\" is in Shows When On as well", game.name_of(both));
            game.report(Severity::WARNING, "shows_when_off", &text);
        }
    }

    fn step(&mut self, game: &Context<'_>) {
        self.turn(self.is_on, game.now(), game);
        if self.automatic {
            let count = self.pacer.advance(self.unit, &self.map, game).until;
            let (on, left) = self.schedule_at(count);
            self.time_left = left.clamp(0.0, 1.0);
            if self.scheduled.replace(on) != Some(on) {
                self.turn(on, game.now(), game);
            }
        }
        for (message, on) in switches(&self.turn_on_message, &self.turn_off_message, EntityId::NONE, game) {
            self.turn(on, message.time, game);
        }
        for message in heard(&self.toggle_message, EntityId::NONE, game) {
            self.turn(!self.is_on, message.time, game);
        }
    }

    fn act(&mut self, action: SwitchAction, _: &Value, game: &Context<'_>) {
        let on = match action {
            SwitchAction::TurnOn => true,
            SwitchAction::TurnOff => false,
            SwitchAction::Toggle => !self.is_on,
        };
        self.turn(on, game.now(), game);
    }
}
