//! Trigger.

use beatwright_plugin::network::{NetworkOrder, Role, SharedMessage};
use beatwright_plugin::time::GameTime;
use beatwright_plugin::{Behavior, Choice, Component, Context, EntityId, Message, Severity, Value};

use super::condition::Comparison;
use crate::effect::{Effect, Order, typed_value};
use crate::pace::steps_in;
use crate::reading::{heard, number_in};

/// Triggers that answer each other's messages twice over would otherwise double their work in every step.
const MOST_RUNS_A_STEP: usize = 256;
/// What the host's trigger tells its copies on every machine.
const HAS_RUN: &str = "Trigger Ran";
/// What the game sends in place of a press that was made during a stall.
const BELATED_PRESS: &str = "Belated Press";

/// What sets a trigger off.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum Cause {
    /// One of its On Message names arrives.
    #[default]
    MessageArrives,
    /// One of them arrives from any player of a network game. The host decides whether it acts, and it then does on every
    /// machine. Outside a network game this is Message Arrives.
    SharedMessageArrives,
    /// The player presses its Input Action.
    InputIsPressed,
    /// Its condition, which did not hold, now does.
    ConditionIsMet,
    /// Its entity is shown, as it is when the scene starts.
    Shown,
}

/// What a trigger can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum TriggerAction {
    /// Sets it off, as a message with the number that it is given would.
    Run,
    /// Lets it be set off.
    Enable,
    /// Keeps it from being set off, and calls off whatever is waiting out its Delay.
    Disable,
    /// Starts its counts again, so that one that runs Once can run again.
    Rearm,
}

/// Does something when something else happens: when Hit arrives from Note Lanes, Fire the Cannon.
#[derive(Component)]
// It runs while hidden so as to notice being shown.
#[component(stage = React, actions = TriggerAction, always)]
pub struct Trigger {
    /// What sets it off.
    #[setting(group = "When")]
    when: Cause,
    /// The messages that set it off.
    #[setting(kind = HeardMessage)]
    on_message: Vec<String>,
    /// It heeds the messages only of this entity. Empty is any.
    #[setting]
    from: EntityId,
    /// The input action that sets it off.
    #[setting(kind = InputAction)]
    input_action: String,

    /// The entity whose output is its condition. Empty is its own.
    #[setting(group = "If")]
    watch: EntityId,
    /// The output that it tests. Empty is no condition.
    #[setting(kind = Output)]
    output: String,
    /// How the output is compared.
    #[setting]
    is: Comparison,
    /// The number or text that the output is compared with.
    #[setting]
    compared_with: String,

    #[part]
    then: Order,
    /// What the message carries, such as a hit's points, takes the place of Value.
    #[setting]
    use_message_number: bool,

    /// How long it waits before it acts.
    #[setting(min = 0, max = 3600, unit = "s", group = "How often")]
    delay: f64,
    /// It acts only on every so many times that it is set off.
    #[setting(default = 1, min = 1)]
    every: u32,
    /// For this long after it has been set off, it cannot be again.
    #[setting(min = 0, max = 3600, unit = "s")]
    cooldown: f64,
    /// It acts only the first time.
    #[setting]
    once: bool,
    /// Off, it waits for its Enable action.
    #[setting(default = true)]
    enabled: bool,
    /// It also runs while the game or its group is paused.
    #[setting]
    while_paused: bool,

    /// How often it has acted.
    #[output]
    times_run: u32,
    /// In a network game, the name of the player whose message it last acted on.
    #[output]
    sender: String,

    /// What Enable or Disable last made it.
    #[state]
    switched: Option<bool>,
    #[state]
    was_shown: bool,
    #[state]
    was_met: bool,
    #[state]
    times_set_off: u32,
    /// How many steps it has run for, which is the clock of its Delay and its Cooldown.
    #[state]
    steps: u64,
    #[state]
    cools_at: u64,
    /// The runs that are waiting out the Delay: the step on which each is due, its value, and its sender.
    #[state]
    waiting: Vec<(u64, Value, Option<u32>)>,
}

impl Trigger {
    fn watched(&self, game: &Context<'_>) -> Value {
        game.output(self.watch.or(game.entity()), &self.output)
    }

    fn is_met(&self, game: &Context<'_>) -> bool {
        self.output.is_empty() || self.is.holds(&self.watched(game), &self.compared_with)
    }

    fn set_off(&mut self, data: &Value, time: GameTime, game: &Context<'_>) {
        self.set_off_by(None, data, time, game);
    }

    /// With a player's number, it runs on every machine.
    fn set_off_by(&mut self, player: Option<u32>, data: &Value, time: GameTime, game: &Context<'_>) {
        let is_spent = self.once && self.times_set_off >= self.every;
        if !self.switched.unwrap_or(self.enabled) || is_spent || self.steps < self.cools_at || !self.is_met(game) {
            return;
        }
        self.times_set_off += 1;
        self.cools_at = self.steps + u64::from(steps_in(self.cooldown));
        if !self.times_set_off.is_multiple_of(self.every) {
            return;
        }
        let uses_data = self.use_message_number && *data != Value::Empty;
        let value = if uses_data { data.clone() } else { typed_value(&self.then.value) };
        match steps_in(self.delay) {
            0 => self.run(player, value, time, game),
            steps => self.waiting.push((self.steps + u64::from(steps), value, player)),
        }
    }

    fn run(&mut self, player: Option<u32>, value: Value, time: GameTime, game: &Context<'_>) {
        if let Some(player) = player {
            return game.order_network(&NetworkOrder::Share { player, name: HAS_RUN.into(), data: value });
        }
        self.times_run += 1;
        self.then.carry_out(value, time, game);
    }

    fn hear_messages(&mut self, game: &Context<'_>) {
        let messages = heard(&self.on_message, self.from, game);
        if messages.len() > MOST_RUNS_A_STEP {
            let text = format!("over {MOST_RUNS_A_STEP} came at once; do triggers send them to each other in a loop?");
            game.report(Severity::WARNING, "on_message", &text);
        }
        for message in messages.into_iter().take(MOST_RUNS_A_STEP) {
            self.set_off(&message.data, message.time, game);
        }
    }

    fn hear_presses(&mut self, game: &Context<'_>) {
        let is_its_own = |message: &&Message| {
            message.name == BELATED_PRESS
                && message.from == EntityId::NONE
                && message.data.text() == Some(&self.input_action)
        };
        let belated = game.all_messages().iter().filter(is_its_own).map(|message| message.time);
        let timely = game.all_inputs().iter().filter(|event| event.presses(&self.input_action)).map(|press| press.time);
        for time in Vec::from_iter(belated.chain(timely)) {
            self.set_off(&Value::Empty, time, game);
        }
    }

    fn hear_all_players(&mut self, game: &Context<'_>) {
        for SharedMessage { player, sender, message } in game.shared_messages() {
            let Message { name, from, data, time } = message;
            if name == HAS_RUN && from == game.entity() {
                self.sender = sender;
                self.run(None, data, time, game);
            } else if game.network().role == Role::HOST && self.on_message.contains(&name) && self.from.or(from) == from
            {
                self.set_off_by(Some(player), &data, time, game);
            }
        }
    }

    fn check(&self, game: &Context<'_>) {
        let warn = |setting, text: &str| game.report(Severity::WARNING, setting, text);
        match self.when {
            Cause::MessageArrives if self.on_message.is_empty() && !self.input_action.is_empty() => {
                warn("when", "its Input Action is not used; pick Input Is Pressed here");
            }
            Cause::MessageArrives | Cause::SharedMessageArrives if self.on_message.is_empty() => {
                game.report(Severity::NOTE, "on_message", "Without a message, only its Run action sets it off");
            }
            Cause::InputIsPressed if self.input_action.is_empty() => warn("input_action", "pick what is to be pressed"),
            Cause::ConditionIsMet if self.output.is_empty() => warn("output", "pick the output to test"),
            _ => {}
        }
        let hears_itself = self.when == Cause::MessageArrives
            && self.then.action == Effect::SendMessage
            && self.from.or(game.entity()) == game.entity()
            && self.on_message.contains(&self.then.message);
        if hears_itself && self.delay == 0.0 && !self.once {
            warn("message", "it sends a message that sets it off, and so would never stop");
        }
        if !self.output.is_empty() && self.is.needs_numbers() {
            if matches!(self.watched(game), Value::Bool(_)) {
                warn("is", &format!("{} is no number; pick On or Off", self.output));
            } else if number_in(&self.compared_with.as_str().into()).is_none() {
                warn(
                    "compared_with",
                    &format!("{} needs a number, and \"{}\" is none", self.is.name(), self.compared_with),
                );
            }
        }
    }
}

impl Behavior for Trigger {
    fn prepare(&mut self, game: &Context<'_>) {
        self.check(game);
        self.then.check(game);
    }

    fn step(&mut self, game: &Context<'_>) {
        let standing = game.standing();
        // One player's menu must not keep it from the others.
        let is_shared = self.when == Cause::SharedMessageArrives && game.network().is_connected();
        if !standing.shown {
            (self.was_shown, self.was_met) = (false, false);
            return self.waiting.clear();
        } else if standing.paused && !self.while_paused && !is_shared {
            return;
        }
        self.steps += 1;
        for (_, value, player) in self.waiting.extract_if(.., |(due, ..)| *due <= self.steps).collect::<Vec<_>>() {
            self.run(player, value, game.now(), game);
        }
        let has_appeared = !std::mem::replace(&mut self.was_shown, true);
        match self.when {
            Cause::SharedMessageArrives if is_shared => self.hear_all_players(game),
            Cause::MessageArrives | Cause::SharedMessageArrives => self.hear_messages(game),
            Cause::InputIsPressed if standing.listening || standing.paused => self.hear_presses(game),
            Cause::ConditionIsMet => {
                let is_met = !self.output.is_empty() && self.is_met(game);
                if !std::mem::replace(&mut self.was_met, is_met) && is_met {
                    self.set_off(&self.watched(game), game.now(), game);
                }
            }
            Cause::Shown if has_appeared => self.set_off(&Value::Empty, game.now(), game),
            Cause::InputIsPressed | Cause::Shown => {}
        }
    }

    fn act(&mut self, action: TriggerAction, argument: &Value, game: &Context<'_>) {
        match action {
            TriggerAction::Run => self.set_off(argument, game.now(), game),
            TriggerAction::Enable => (self.switched, self.was_met) = (Some(true), false),
            TriggerAction::Disable => (self.switched, self.waiting) = (Some(false), Vec::new()),
            TriggerAction::Rearm => (self.times_set_off, self.cools_at) = (0, 0),
        }
    }
}
