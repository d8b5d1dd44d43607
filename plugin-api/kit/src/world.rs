//! The stand-in for the game: what a component can read, and a record of what it did.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;

use beatwright_plugin::time::{GameTime, Micros, SongTime, TempoMap};
use beatwright_plugin::{
    ComponentInfo, Cue, DrawList, EntityId, Flag, InputActionInfo, InputEvent, Message, Music, Pose, Severity,
    Standing, Times, Tone, Value, Vec2, Voice, VoiceStart, vec2,
};

use crate::table::Table;

/// The entity that the component under test is on.
pub(crate) const SUBJECT: EntityId = EntityId(1);

/// Something that a component told the designer.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// How much it matters.
    pub severity: Severity,
    /// A setting's key, `Chart row 3`, `file:line`, or empty.
    pub about: String,
    /// What it said.
    pub text: String,
}

/// An action that a component asked of an entity.
#[derive(Clone, Debug, PartialEq)]
pub struct Called {
    /// Who was asked.
    pub entity: EntityId,
    /// The action's name.
    pub action: String,
    /// What went with it.
    pub argument: Value,
}

/// A voice that a component started with `start_voice`.
#[derive(Clone, Debug, PartialEq)]
pub struct SteeredVoice {
    /// Its sound.
    pub path: String,
    /// How it began.
    pub start: VoiceStart,
    /// The latest that it was given.
    pub tone: Tone,
    /// When each ramp of its envelope starts and ends, and its level.
    pub ramps: Vec<(GameTime, GameTime, f32)>,
    /// When its last fade is over, once it has been ended.
    pub ends: Option<GameTime>,
}

/// An entity. Other than the subject's, it has no components: only the values that a test gave it.
#[derive(Clone)]
pub(crate) struct Entity {
    pub name: String,
    pub parent: EntityId,
    pub pose: Pose,
    pub outputs: Vec<(String, Value)>,
    pub settings: Vec<Setting>,
}

impl Entity {
    pub fn new(name: &str, outputs: Vec<(String, Value)>, settings: Vec<Setting>) -> Self {
        let pose = Pose { position: vec2(0.0, 0.0), ..Pose::NOWHERE };
        Self { name: name.into(), parent: EntityId::NONE, pose, outputs, settings }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setting {
    pub name: String,
    pub authored: Value,
    pub overridden: Value,
}

impl Setting {
    pub fn new(name: &str, authored: &Value) -> Self {
        Self { name: name.into(), authored: authored.clone(), overridden: Value::Empty }
    }

    pub fn value(&self) -> &Value {
        if self.overridden == Value::Empty { &self.authored } else { &self.overridden }
    }
}

/// What a component has done, which must not depend on whether it was rebuilt meanwhile.
#[derive(Default)]
pub(crate) struct Effects {
    pub entities: BTreeMap<u64, Entity>,
    pub sent: Vec<Message>,
    pub called: Vec<Called>,
    pub played: Vec<(String, Cue)>,
    /// They are numbered downwards from the greatest, clear of those that are only played.
    pub voices: Vec<SteeredVoice>,
    pub saved: BTreeMap<String, Value>,
    pub timings: Vec<(GameTime, Micros)>,
    pub flags: Vec<(EntityId, Flag)>,
    pub logged: Vec<String>,
    pub next_scene: Option<String>,
    pub has_quit: bool,
}

pub(crate) struct World {
    pub own_info: ComponentInfo,
    /// That, with what the component has declared since.
    pub info: ComponentInfo,
    pub input_actions: Vec<InputActionInfo>,
    pub times: Times,
    pub music: Music,
    /// Where a loop starts and ends.
    pub lap: Option<(SongTime, SongTime)>,
    pub tempo: TempoMap,
    pub tables: BTreeMap<String, Arc<Table>>,
    /// Each text file with its revision.
    pub files: BTreeMap<String, (u64, String)>,
    pub kept_files: BTreeMap<String, (u64, String)>,
    pub sounds: BTreeMap<String, Micros>,
    pub images: BTreeMap<String, Vec2>,
    pub player_settings: BTreeMap<String, f64>,
    pub effects: Effects,
    pub reports: Vec<Report>,
    pub planned: Vec<InputEvent>,
    pub drawn: DrawList,
    pub failure: Option<String>,
    pub may_change: bool,
    pub needs_preparing: bool,
    /// How far input was complete as this step began.
    pub settled_before: GameTime,
    entities_made: u64,
}

impl World {
    pub fn new(info: ComponentInfo, input_actions: Vec<InputActionInfo>) -> Self {
        let ones = ["NoteSpeed", "MusicVolume", "EffectsVolume"].map(|name| (name.to_owned(), 1.0));
        let zeros = ["AudioOffset", "VisualOffset", "Fullscreen"].map(|name| (name.to_owned(), 0.0));
        let mut world = Self {
            times: Times::default(),
            music: Music::SILENCE,
            lap: None,
            images: BTreeMap::new(),
            tempo: TempoMap::default(),
            tables: BTreeMap::new(),
            files: BTreeMap::new(),
            kept_files: BTreeMap::new(),
            sounds: BTreeMap::new(),
            player_settings: ones.into_iter().chain(zeros).collect(),
            effects: Effects::default(),
            reports: Vec::new(),
            planned: Vec::new(),
            drawn: DrawList::default(),
            failure: None,
            may_change: false,
            needs_preparing: true,
            settled_before: GameTime::ZERO,
            entities_made: 0,
            own_info: info.clone(),
            info,
            input_actions,
        };
        let settings = world.info.settings.iter().map(|field| Setting::new(&field.name, &field.default)).collect();
        world.add_entity(Entity::new(&world.info.name, Vec::new(), settings));
        world
    }

    pub fn add_entity(&mut self, entity: Entity) -> EntityId {
        self.entities_made += 1;
        self.effects.entities.insert(self.entities_made, entity);
        EntityId(self.entities_made)
    }

    pub fn entity(&self, id: EntityId) -> Option<&Entity> {
        self.effects.entities.get(&id.0)
    }

    /// An entity that the running call may change.
    pub fn entity_mut(&mut self, id: EntityId) -> Option<&mut Entity> {
        self.effects.entities.get_mut(&id.0).filter(|_| self.may_change)
    }

    /// `root` and the entities under it, or all of them if it is none.
    pub fn family(&self, root: EntityId) -> impl Iterator<Item = (EntityId, &Entity)> {
        let all = self.effects.entities.iter().map(|(&id, entity)| (EntityId(id), entity));
        all.filter(move |&(id, _)| self.lineage(id).any(|above| above == root))
    }

    /// An entity, those above it, and lastly none.
    fn lineage(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        std::iter::successors(Some(id), |&id| self.entity(id).map(|entity| entity.parent))
    }

    pub fn standing(&self, id: EntityId) -> Standing {
        let Some(entity) = self.entity(id) else { return Standing::NOWHERE };
        let flags = &self.effects.flags;
        let inherits = |flag| self.lineage(id).any(|above| flags.contains(&(above, flag)));
        let (shown, paused) = (!inherits(Flag::HIDDEN), inherits(Flag::PAUSED));
        let focus = flags.iter().rfind(|(_, flag)| *flag == Flag::FOCUS).map(|&(holder, _)| holder);
        let above = self.entity(entity.parent).map(|_| self.standing(entity.parent).transform);
        Standing {
            entity: id,
            transform: above.map_or(entity.pose.transform(), |above| above * entity.pose.transform()),
            shown,
            paused,
            listening: shown && !paused,
            focused: focus == Some(id),
            focus_elsewhere: focus.is_some_and(|holder| holder != id),
        }
    }

    pub fn begin_step(&mut self, now: GameTime) {
        self.settled_before = self.times.input_until;
        self.times = Times { now, input_until: now, schedulable: now, ..self.times };
        let heard = self.music.position_at(now - self.times.audio_offset);
        if let Some((position, end)) = self.lap.filter(|&(_, end)| heard >= end) {
            let Music { serial, laps, .. } = self.music;
            self.music =
                Music { serial: serial + 1, laps: laps + 1, anchor: self.music.moment_of(end), position, ..self.music };
        }
    }

    pub fn switch_flag(&mut self, entity: EntityId, flag: Flag, on: bool, time: GameTime) {
        self.effects.flags.retain(|set| *set != (entity, flag));
        self.effects.flags.extend(on.then_some((entity, flag)));
        let owner_waits = self.entity(self.music.owner).is_some() && !self.standing(self.music.owner).listening;
        let is_held = owner_waits || self.effects.flags.iter().any(|(_, flag)| *flag == Flag::HOLDS_MUSIC);
        match (self.music.is_paused(), is_held) {
            (false, true) => self.music.runs_until = time.min(self.times.input_until).max(self.settled_before),
            (true, false) => self.resume_music(self.music.runs_until, self.times.schedulable),
            _ => {}
        }
    }

    pub fn change_player_setting(&mut self, name: &str, value: f64) {
        self.player_settings.entry(name.into()).and_modify(|setting| *setting = value);
        let offset = |name: &str| Micros::from_millis_f64(self.player_settings[name]);
        (self.times.audio_offset, self.times.visual_offset) = (offset("AudioOffset"), offset("VisualOffset"));
        self.needs_preparing = true;
    }

    pub fn start_music(&mut self, owner: EntityId, cue: Cue, lap: Option<(SongTime, SongTime)>) {
        if self.may_change {
            let (serial, anchor, looping) = (self.music.serial + 1, cue.at.max(self.times.schedulable), lap.is_some());
            self.music = Music { serial, owner, anchor, position: cue.from, playing: true, looping, ..Music::SILENCE };
            (self.lap, self.needs_preparing) = (lap, true);
        }
    }

    pub fn steer(&mut self, voice: Voice, change: impl FnOnce(&mut SteeredVoice)) {
        self.effects.voices.get_mut((u64::MAX - voice.0) as usize).filter(|_| self.may_change).map(change);
    }

    /// Has the music stand where it was at `stood`, and go on from there at `goes_on`.
    pub fn resume_music(&mut self, stood: GameTime, goes_on: GameTime) {
        let position = self.music.position_at(stood);
        self.music = Music { anchor: goes_on, position, runs_from: goes_on, runs_until: Music::NEVER, ..self.music };
    }

    pub fn remark(&mut self, severity: Severity, about: String, text: &str) {
        let report = Report { severity, about, text: text.into() };
        if !self.reports.contains(&report) {
            self.reports.push(report);
        }
    }

    /// The first thing that its component has done and the other's has not. Lists are compared by their ends, since this
    /// is asked after every step.
    pub fn difference_from(&self, other: &Self) -> Option<String> {
        fn differ<T: PartialEq + Debug>(what: &str, own: T, other: T) -> Option<String> {
            // NaN is not equal to itself, but is written alike.
            let [own, other] = (own != other).then(|| [own, other].map(|each| format!("{each:?}")))?;
            (own != other).then(|| format!("{what} is {other} instead of {own}"))
        }
        fn end<T>(list: &[T]) -> (usize, Option<&T>) {
            (list.len(), list.last())
        }
        let (own, theirs) = (&self.effects, &other.effects);
        let mut entities = own.entities.values().zip(theirs.entities.values());
        let mut items = self.drawn.items.iter().zip(&other.drawn.items);
        let entity_differs = |(own, other): (&Entity, &Entity)| {
            let mut outputs = own.outputs.iter().zip(&other.outputs);
            (outputs.find_map(|((name, own), (_, other))| differ(name, own, other)))
                .or_else(|| differ("a pose", own.pose, other.pose))
                .or_else(|| differ("what is set", &own.settings, &other.settings))
        };
        (entities.find_map(entity_differs))
            .or_else(|| differ("the number of entities", own.entities.len(), theirs.entities.len()))
            .or_else(|| differ("the last message", end(&own.sent), end(&theirs.sent)))
            .or_else(|| differ("the last call", end(&own.called), end(&theirs.called)))
            .or_else(|| differ("the last sound", end(&own.played), end(&theirs.played)))
            .or_else(|| differ("the voices", &own.voices, &theirs.voices))
            .or_else(|| differ("the save data", &own.saved, &theirs.saved))
            .or_else(|| differ("the music", self.music, other.music))
            .or_else(|| differ("the drawn text", &self.drawn.text, &other.drawn.text))
            .or_else(|| differ("the number of drawn items", self.drawn.items.len(), other.drawn.items.len()))
            .or_else(|| items.find_map(|(own, other)| differ("a drawn item", own, other)))
    }
}
