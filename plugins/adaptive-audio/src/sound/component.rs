//! Sound Event.

use std::collections::BTreeMap;

use beatwright_plugin::{Behavior, ByName, Choice, Component, Context, EntityId, Value};

use super::feeds::{Feed, number_in};
use super::{Loaded, Parameter, Placing, Sighting, Take};

/// An event without a loop can ring so many times over.
const MOST_TAKES: usize = 8;

/// What a sound event can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum SoundEventAction {
    /// Plays it. One that loops and is fading out comes back.
    Play,
    /// Fades it out.
    Stop,
}

/// Plays a sound whose volume, pitch, filter and layers follow parameters. Each parameter of its Event adds settings
/// that say where its value comes from, and an action such as Set Speed.
#[derive(Component)]
// It runs while hidden so as to know when it is shown again.
#[component(stage = React, actions = SoundEventAction, declares, always)]
pub struct SoundEvent {
    /// The event.
    #[setting(kind = File, extension = "sound")]
    event: String,
    /// How loud it is, on top of the player's effects volume.
    #[setting(default = 1.0, min = 0, max = 2)]
    volume: f32,
    /// Above 0, it is heard from its entity's side of the screen, and dies away over this distance beyond the view.
    #[setting(min = 0, max = 1000)]
    carries: f32,

    /// It plays each time that it is shown.
    #[setting(default = true, group = "When")]
    play_on_show: bool,
    /// The messages that play it.
    #[setting(kind = HeardMessage)]
    play_message: Vec<String>,
    /// The messages that fade it out.
    #[setting(kind = HeardMessage)]
    stop_message: Vec<String>,
    /// It is played and stopped only by this entity's messages. Empty is any.
    #[setting]
    from: EntityId,

    /// Whether it is playing or fading out.
    #[output]
    is_sounding: bool,
    /// Each parameter, smoothed while it sounds.
    #[output]
    parameter: ByName<f64>,
    /// The volume of each layer that is sounding.
    #[output]
    layer: ByName<f64>,

    #[state]
    was_shown: bool,
    /// The latest last.
    #[state]
    takes: Vec<Take>,
    /// What a message or an action made a parameter, and its Value then. A change of that Value is newer, and wins.
    #[state]
    told: BTreeMap<String, (f32, Option<f32>)>,
    #[cache]
    loaded: Option<Loaded>,
    #[cache]
    feeds: Vec<Feed>,
}

impl SoundEvent {
    fn switch(&mut self, plays: bool, game: &Context<'_>) {
        let loops = self.loaded.as_ref().is_some_and(|loaded| loaded.event.loops());
        match self.takes.last_mut() {
            _ if !plays => self.takes.iter_mut().for_each(|take| take.is_released = true),
            // One that has not stepped yet is of this very step, and the same sound twice at once would only be louder.
            Some(last) if loops || last.fade == 0.0 => last.is_released = false,
            _ => self.takes.push(Take::default()),
        }
        if self.takes.len() > MOST_TAKES {
            self.takes.remove(0).cut(game);
        }
    }

    fn tell(&mut self, parameter: usize, value: Option<f32>, game: &Context<'_>) {
        if let (Some(loaded), Some(feed), Some(value)) = (&self.loaded, self.feeds.get(parameter), value) {
            self.told.insert(loaded.event.parameters[parameter].name.clone(), (value, feed.value(game)));
        }
    }

    /// What each parameter is heading for.
    fn goals(&mut self, game: &Context<'_>) -> BTreeMap<String, f32> {
        let goal = |(parameter, feed): (&Parameter, &Feed)| {
            let (name, value) = (&parameter.name, feed.value(game));
            self.told.retain(|told, (_, then)| told != name || *then == value);
            let goal = feed.followed(game).or(self.told.get(name).map(|(told, _)| *told)).or(value);
            (name.clone(), parameter.held(goal.unwrap_or(parameter.start)))
        };
        self.loaded.iter().flat_map(|loaded| &loaded.event.parameters).zip(&self.feeds).map(goal).collect()
    }

    fn placing(&self, game: &Context<'_>) -> Placing {
        if self.carries <= 0.0 {
            return Placing { volume: self.volume, pan: 0.0 };
        }
        let Sighting { pan, beyond } = Sighting::of_points(game)(game.standing().transform.origin);
        let nearness = (1.0 - beyond / self.carries).max(0.0);
        Placing { volume: self.volume * nearness * nearness, pan }
    }

    fn sound(&mut self, game: &Context<'_>) {
        for parameter in 0..self.feeds.len() {
            self.tell(parameter, self.feeds[parameter].heard(game), game);
        }
        let (goals, placing) = (self.goals(game), self.placing(game));
        if let Some(loaded) = &self.loaded {
            self.takes
                .retain_mut(|take| take.step(loaded, |parameter| goals.get(&parameter.name).copied(), placing, game));
        } else {
            self.takes.iter_mut().for_each(|take| take.cut(game));
        }
        let values = self.takes.last().map_or(&goals, |take| &take.parameters);
        self.parameter = values.iter().map(|(name, value)| (name.clone(), f64::from(*value))).collect();
    }
}

impl Behavior for SoundEvent {
    fn prepare(&mut self, game: &Context<'_>) {
        self.loaded = Loaded::of(&self.event, game);
        self.feeds = match &self.loaded {
            // The settings of an event that cannot be read are unknown, rather than wrong.
            None if !self.event.is_empty() => Vec::new(),
            loaded => Feed::declare(loaded.as_ref().map_or(&[], |loaded| &loaded.event.parameters), game),
        };
    }

    fn step(&mut self, game: &Context<'_>) {
        let standing = game.standing();
        if !standing.shown {
            self.takes.drain(..).for_each(|mut take| take.cut(game));
        } else if !self.was_shown && self.play_on_show {
            self.switch(true, game);
        }
        self.was_shown = standing.shown;
        if standing.shown && !standing.paused {
            for message in game.all_messages() {
                let plays = self.play_message.contains(&message.name);
                if (plays || self.stop_message.contains(&message.name)) && message.from == self.from.or(message.from) {
                    self.switch(plays, game);
                }
            }
            self.sound(game);
        }
        self.is_sounding = !self.takes.is_empty() && self.loaded.is_some();
        self.layer =
            self.takes.iter().flat_map(Take::volumes).map(|(name, volume)| (name.clone(), volume.into())).collect();
    }

    fn act(&mut self, action: SoundEventAction, _: &Value, game: &Context<'_>) {
        self.switch(matches!(action, SoundEventAction::Play), game);
    }

    fn act_declared(&mut self, parameter: usize, argument: &Value, game: &Context<'_>) {
        self.tell(parameter, number_in(argument), game);
    }
}
