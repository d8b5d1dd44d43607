//! The part of a game that plugins reach while one of them is running: all of it but the plugins' own memory.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use beatwright_plugin::{
    Availability, ComponentInfo, DrawList, EntityId, Flag, InputEvent, Message, Tempo, Times, Transform, VIEW_SIZE,
    Value, Vec2,
};
use beatwright_project::PlayerSetting;
use beatwright_time::{GameTime, Micros, SongTime, TempoMap};

use super::networking::Post;
use crate::beat_clock::{self, ClockSettings};
use crate::facts::{Answers, Fact, Question, Shelf};
use crate::flags::Flags;
use crate::input::Hands;
use crate::jobs::Jobs;
use crate::network::Network;
use crate::sound::{Order, Sounds};
use crate::styles::Styles;
use crate::world::{Population, Remark, World};
use crate::{Influence, Log, Outside, Registry, Setup};

/// The host's share of a snapshot.
#[derive(Clone, Default)]
pub(super) struct State {
    pub steps: usize,
    pub times: Times,
    /// How far input was complete before the latest step.
    pub settled_before: GameTime,
    /// The path of the scene that it is in, or empty while that is the first.
    pub scene: String,
    /// Whether that scene has been loaded and has yet to take its first step.
    pub is_arriving: bool,
    pub has_quit: bool,
    /// The window that its steps go by, once that has differed from [`VIEW_SIZE`].
    pub window: Option<Vec2>,
    pub population: Population,
    pub shelf: Shelf,
    /// The text files that components have kept to fall back on, by their paths.
    pub kept_files: HashMap<String, Fact>,
    pub flags: Flags,
    pub sounds: Sounds,
    pub hands: Hands,
    pub network: Network,
    /// Messages that some kind of component has yet to get.
    pub mail: Vec<Message>,
    /// For each kind, how much of the mail it has had.
    pub mail_read: Vec<usize>,
    /// After a flood of messages, the first step in which any are sent again.
    pub silenced_until: usize,
}

/// What a plugin has asked for, to be done once its call is over.
pub(super) enum Request {
    Flag {
        entity: EntityId,
        flag: Flag,
        on: bool,
        time: GameTime,
        keeper: Option<usize>,
    },
    /// The caller is an entity and a kind of component.
    Action {
        caller: (EntityId, usize),
        entity: EntityId,
        action: String,
        argument: Value,
    },
    Despawn(EntityId),
}

pub(super) struct Shared {
    pub registry: Rc<Registry>,
    pub setup: Setup,
    pub state: State,
    pub world: World,
    pub log: Log,
    /// How many of the log's printed lines have been taken to be shown.
    pub printed_shown: usize,
    /// What went wrong during play, as opposed to what is wrong with the scene.
    pub incidents: Vec<Remark>,
    pub remarks_revision: u64,
    /// Whether the steps being taken come from a recording, and so must not touch the save data.
    pub replaying: bool,
    /// Whether it will never be heard, and so needs no tune rendered.
    pub is_silent: bool,
    pub needs_preparing: bool,
    /// Whether entities have been spawned or despawned since the world was made.
    pub needs_populating: bool,
    /// Whether a copy has been spawned that those who watch for copies have not been told of.
    pub has_spawned: bool,
    /// Whether something that was asked for in the last preparing is still being decoded.
    pub awaits_media: bool,
    /// The path of the scene to change to as this step ends.
    pub next_scene: Option<String>,
    /// The window as it is now, which the picture goes by even in a replay.
    pub window: Vec2,
    /// Answers that were new to the shelf since the last step was recorded.
    pub asked: Answers,
    /// For each Beat Clock, the song and chart that some component means to play by it.
    pub expected: HashMap<EntityId, (String, String)>,
    /// The map that the metronome clicks by, while it is on.
    pub metronome: Option<TempoMap>,
    /// The sounds that have been asked for since components were last prepared, which the project is not to set aside.
    pub sounds_in_use: HashMap<String, Arc<beatwright_audio::Sound>>,
    pub requests: Vec<Request>,
    pub orders: Vec<Order>,
    pub post: Post,
    pub planned: Vec<InputEvent>,
    pub drawn: DrawList,
    pub adjustments: Vec<(usize, Transform)>,
    pub fades: Vec<(usize, f32)>,
    pub styles: Styles,
    pub jobs: Jobs,
    /// Where the editor has put a preview's music.
    pub scrubbed: Option<SongTime>,
    /// The entity that components explain as they draw, and what they have said of it.
    pub inspected: EntityId,
    pub shows_guides: bool,
    pub influences: Vec<Influence>,
    /// Where the last frame had the window, and each of the scene's entities, if it was of a scrubbed position.
    pub scrubbed_places: Option<(Transform, Vec<Transform>)>,
}

impl Shared {
    pub fn new(registry: Rc<Registry>, setup: Setup) -> Self {
        Self {
            state: State { mail_read: vec![0; registry.kinds().len()], ..State::default() },
            registry,
            setup,
            world: World::default(),
            log: Log::default(),
            printed_shown: 0,
            incidents: Vec::new(),
            remarks_revision: 0,
            replaying: false,
            is_silent: false,
            needs_preparing: true,
            needs_populating: false,
            has_spawned: false,
            awaits_media: false,
            next_scene: None,
            window: VIEW_SIZE,
            fades: Vec::new(),
            asked: Vec::new(),
            expected: HashMap::new(),
            metronome: None,
            sounds_in_use: HashMap::new(),
            requests: Vec::new(),
            orders: Vec::new(),
            post: Post::default(),
            planned: Vec::new(),
            drawn: DrawList::default(),
            adjustments: Vec::new(),
            styles: Styles::default(),
            jobs: Jobs::default(),
            scrubbed: None,
            inspected: EntityId::NONE,
            shows_guides: false,
            influences: Vec::new(),
            scrubbed_places: None,
        }
    }

    /// The shelf's answer. A new question is put to the outside, and its answer is shelved and recorded.
    pub fn ask(&mut self, question: Question, outside: &mut Outside<'_>) -> Fact {
        let Self { state, setup, registry, asked, .. } = self;
        let answer = |question: &Question| {
            let fact = setup.answer(question, None, outside, registry);
            asked.push((question.clone(), fact.clone()));
            fact
        };
        state.shelf.entry(question).or_insert_with_key(answer).clone()
    }

    pub fn player_setting(&self, setting: PlayerSetting) -> f64 {
        match self.state.shelf.get(&Question::Setting(setting)) {
            Some(Fact::Value(value)) => value.number(),
            _ => None,
        }
        .unwrap_or(setting.default_value())
    }

    pub fn read_offsets(&mut self) {
        self.state.times.audio_offset = Micros::from_millis_f64(self.player_setting(PlayerSetting::AudioOffset));
        self.state.times.visual_offset = Micros::from_millis_f64(self.player_setting(PlayerSetting::VisualOffset));
    }

    pub fn read_song_length(&mut self) {
        let State { shelf, sounds, times, .. } = &mut self.state;
        if let Some(Fact::Sound(status)) = shelf.get(&Question::Sound(sounds.song.path.clone()))
            && status.availability == Availability::READY
        {
            sounds.set_song_length(status.length, times.schedulable, &mut self.orders);
        }
    }

    /// Lays the world out for a window, if it is not already.
    pub fn follow_window(&mut self, window: Vec2) {
        if self.state.window.unwrap_or(VIEW_SIZE) != window {
            (self.state.window, self.world.layout.window) = (Some(window), window);
            self.world.lay_out();
        }
    }

    pub fn bindings(&self) -> Arc<crate::Bindings> {
        match self.state.shelf.get(&Question::Bindings) {
            Some(Fact::Bindings(bindings)) => Arc::clone(bindings),
            _ => Arc::default(),
        }
    }

    /// The Beat Clock on `clock`, or else on `asker`, or else the scene's first: its entity and its settings.
    pub fn beat_clock(&self, asker: EntityId, clock: EntityId) -> Option<(EntityId, ClockSettings)> {
        let kind = self.registry.position(beat_clock::KEY).ok()?;
        let part = self.world.part(clock, kind).or(self.world.part(asker, kind));
        let part = &self.world.parts[part.or(self.world.parts_of_kind(kind).next())?];
        Some((self.world.nodes[part.node].standing.entity, ClockSettings::read(&part.settings)))
    }

    pub fn tempo(
        &mut self,
        asker: EntityId,
        clock: EntityId,
        song: &str,
        chart: &str,
        outside: &mut Outside<'_>,
    ) -> Tempo {
        let beat_clock = self.beat_clock(asker, clock);
        let clock = beat_clock.as_ref().map_or(EntityId::NONE, |(entity, _)| *entity);
        let playing = &self.state.sounds.song;
        let music = match self.expected.get(&clock) {
            Some(expected) if self.state.sounds.music.serial == 0 => expected.clone(),
            _ => (playing.path.clone(), playing.chart.clone()),
        };
        let follows_the_music = song.is_empty() && chart.is_empty();
        let (song, chart) = match (song, chart) {
            ("", "") => music,
            ("", chart) => (playing.path.clone(), chart.into()),
            (song, chart) => (song.into(), chart.into()),
        };
        if !follows_the_music {
            self.expected.entry(clock).or_insert_with(|| (song.clone(), chart.clone()));
        }
        let sounds = &self.state.sounds;
        if let Some(map) = sounds.song.conducted.as_deref().filter(|_| song.is_empty()) {
            return Tempo { map: map.clone(), source: "the music that is being conducted".into() };
        }
        let clicks = sounds.song.clicks.clone().filter(|_| song.is_empty() && sounds.music.serial > 0);
        match (self.ask(Question::Tempo { song, chart }, outside), clicks, beat_clock) {
            (Fact::Tempo(tempo), ..) => Tempo::clone(&tempo),
            (_, Some(map), _) => Tempo { map, source: "the metronome".into() },
            (.., Some((_, settings))) => Tempo { map: settings.map, source: "the Beat Clock's settings".into() },
            (.., None) => {
                Tempo { map: TempoMap::default(), source: "the default, as the scene has no Beat Clock".into() }
            }
        }
    }

    /// The kinds and schemas of an entity's components, also if it has been despawned or has only just been spawned.
    pub fn infos(&self, entity: EntityId) -> Option<impl Iterator<Item = (usize, &ComponentInfo)> + Clone> {
        let Self { state, world, registry, .. } = self;
        let source = state.population.source(world, entity).or_else(|| world.blueprint.position(entity))?;
        let design = &world.blueprint.designs[source];
        Some(design.components.iter().map(move |designed| {
            let part = world.part(entity, designed.kind).or_else(|| world.part(design.entity, designed.kind));
            (designed.kind, part.map_or(&registry.kinds()[designed.kind].info, |part| world.parts[part].info(registry)))
        }))
    }

    pub fn send(&mut self, message: Message) {
        const MOST_UNREAD: usize = 50_000;
        if self.state.steps < self.state.silenced_until {
            return;
        } else if self.state.mail.len() >= MOST_UNREAD {
            // The flood is read in the next step, and ends there if nothing can answer it.
            self.state.silenced_until = self.state.steps + 2;
            let Some(&part) = self.world.node(message.from).and_then(|node| node.parts.first()) else { return };
            let cause = format!(
                "over {MOST_UNREAD} messages are under way, such as \"{}\", so none is sent for two steps; do messages \
                 answer each other in a loop?",
                message.name
            );
            return self.note_incident(self.remark(part, beatwright_plugin::Severity::ERROR, "", &cause));
        }
        self.state.mail.push(message.clone());
        let sender = self.world.position(message.from).map(|node| self.world.authored(node).name.clone());
        self.log.note_message(message, sender.unwrap_or_default());
    }

    /// Keeps a remark about something that went wrong during play, once.
    pub fn note_incident(&mut self, remark: Remark) {
        const MOST_INCIDENTS: usize = 200;
        if self.incidents.len() < MOST_INCIDENTS && !self.incidents.contains(&remark) {
            self.incidents.push(remark);
            self.remarks_revision += 1;
        }
    }

    /// Words a remark about one of a component's settings.
    pub fn remark(&self, part: usize, severity: beatwright_plugin::Severity, setting: &str, cause: &str) -> Remark {
        let part = &self.world.parts[part];
        let info = part.info(&self.registry);
        let source = self.world.nodes[part.node].source;
        self.world.blueprint.remark(source, Some(part.component), Some(info), severity, setting, cause)
    }

    /// Runs a component no more, and says why.
    pub fn disable(&mut self, part: usize, cause: &str) {
        (self.world.parts[part].failed, self.needs_preparing) = (true, true);
        let text = format!("it broke down and is switched off: {cause}");
        self.note_incident(self.remark(part, beatwright_plugin::Severity::ERROR, "", &text));
    }
}
