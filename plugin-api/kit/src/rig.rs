//! What a test does to a component, and what it can see of it.

use std::sync::Arc;

use beatwright_plugin::abi::{Exported, LoadedPlugin};
use beatwright_plugin::time::{Fraction, GameTime, Micros, SongTime, TempoMap};
use beatwright_plugin::{
    DrawList, EntityId, Flag, InputEvent, InputKind, Message, Pose, STEPS_PER_SECOND, Severity, Value, Vec2, vec2,
};

use crate::run::Run;
use crate::table::{Table, typed};
use crate::world::{Entity, SUBJECT, Setting, World};
use crate::{Called, Report};

/// How long [`Rig::run_until`] waits for a message.
const PATIENCE_SECONDS: u32 = 20 * 60;

/// One component, alone in a game that has no window and no sound. Names are those that the Inspector shows.
///
/// It runs the component twice over, and rebuilds one of the two from its saved state after every step. If they come to
/// differ, the test fails, since rewinding and reloading would go wrong in the editor. So does a wrong name, and a panic.
pub struct Rig {
    unbroken: Run,
    rebuilt: Run,
    /// Counts what has been added, to give each press a source and each file a revision.
    additions: u64,
}

/// The position of a name, or a failure that lists the right ones.
pub(crate) fn position<'a>(names: impl Iterator<Item = &'a str>, what: &str, name: &str) -> usize {
    let names: Vec<_> = names.collect();
    let found = names.iter().position(|known| *known == name);
    found.unwrap_or_else(|| panic!("there is no {what} \"{name}\"; there are: {}", names.join(", ")))
}

/// Setting the scene. Each of these can also be done midway, as a live edit.
impl Rig {
    /// A component of a plugin, with its default settings, at 120 BPM. `export_plugin!` defines `plugin()`.
    pub fn new(plugin: Exported, component: &str) -> Self {
        let LoadedPlugin { info, types, .. } = LoadedPlugin::linked(plugin).unwrap_or_else(|cause| panic!("{cause}"));
        let kind = position(info.components.iter().map(|each| &*each.name), "component", component);
        let run = || Run::new(types[kind], World::new(info.components[kind].clone(), info.input_actions.clone()));
        Self { unbroken: run(), rebuilt: run(), additions: 0 }
    }

    /// Changes a setting.
    pub fn set(&mut self, setting: &str, value: impl Into<Value>) -> &mut Self {
        let (fields, value) = (&self.unbroken.world.info.settings, value.into());
        let index = position(fields.iter().map(|field| &*field.name), "setting", setting);
        let (least, most) = (fields[index].min.unwrap_or(f64::MIN), fields[index].max.unwrap_or(f64::MAX));
        assert!(value.number().is_none_or(|number| (least..=most).contains(&number)), "{setting} cannot be {value}");
        self.change(|world| {
            world.effects.entities.entry(SUBJECT.0).and_modify(|own| own.settings[index].authored = value.clone());
        })
    }

    /// Gives the music a steady tempo, with its first beat at so many seconds.
    pub fn tempo(&mut self, beats_a_minute: f64, first_beat: f64) -> &mut Self {
        let map = TempoMap::steady(SongTime::from_seconds(first_beat), beats_a_minute, Fraction::from(4));
        self.tempo_map(&map.unwrap_or_else(|cause| panic!("{cause}")))
    }

    /// Gives the music any tempo map.
    pub fn tempo_map(&mut self, map: &TempoMap) -> &mut Self {
        self.change(|world| world.tempo = map.clone())
    }

    /// Adds or replaces a table, written a row a line with `|` between cells: `["Beat | Lane", "4 | 1", "5 1/3 | 2"]`.
    /// The first line names the columns, and one called `_name` names the rows.
    pub fn table(&mut self, name: &str, lines: &[&str]) -> &mut Self {
        let (heading, rows) = lines.split_first().expect("a table's first line names its columns");
        let table = Arc::new(Table {
            columns: heading.split('|').map(|column| column.trim().into()).collect(),
            rows: rows.iter().map(|row| row.split('|').map(typed).collect()).collect(),
            revision: self.count_addition(),
        });
        self.change(|world| drop(world.tables.insert(name.into(), Arc::clone(&table))))
    }

    /// Adds or replaces a text file.
    pub fn file(&mut self, path: &str, text: &str) -> &mut Self {
        let revision = self.count_addition();
        self.change(|world| drop(world.files.insert(path.into(), (revision, text.into()))))
    }

    /// Adds a song or a sound that lasts so many seconds.
    pub fn sound(&mut self, path: &str, seconds: f64) -> &mut Self {
        self.change(|world| world.sounds.extend([(path.into(), Micros::from_seconds(seconds))]))
    }

    /// Adds an image of a size in pixels.
    pub fn image(&mut self, path: &str, size: Vec2) -> &mut Self {
        self.change(|world| world.images.extend([(path.into(), size)]))
    }

    /// Changes one of the player's own settings, such as `AudioOffset` in milliseconds.
    pub fn player_setting(&mut self, name: &str, value: f64) -> &mut Self {
        position(self.unbroken.world.player_settings.keys().map(String::as_str), "player setting", name);
        self.change(|world| world.change_player_setting(name, value))
    }

    /// Puts a value in the save data.
    pub fn keep(&mut self, key: &str, value: impl Into<Value>) -> &mut Self {
        let value = value.into();
        self.change(|world| drop(world.effects.saved.insert(key.into(), value.clone())))
    }

    /// Adds another entity. It does nothing, takes any action, and has these values as both outputs and settings.
    pub fn entity(&mut self, name: &str, values: &[(&str, Value)]) -> EntityId {
        let outputs: Vec<_> = values.iter().map(|(name, value)| ((*name).to_owned(), value.clone())).collect();
        let settings = outputs.iter().map(|(name, value)| Setting::new(name, value)).collect();
        let (entity, mut id) = (Entity::new(name, outputs, settings), EntityId::NONE);
        self.change(|world| id = world.add_entity(entity.clone()));
        id
    }

    fn change(&mut self, mut change: impl FnMut(&mut World)) -> &mut Self {
        self.both(|run| {
            change(&mut run.world);
            run.world.needs_preparing = true;
        })
    }

    fn both(&mut self, act: impl FnMut(&mut Run)) -> &mut Self {
        [&mut self.unbroken, &mut self.rebuilt].into_iter().for_each(act);
        self
    }

    fn count_addition(&mut self) -> u64 {
        self.additions += 1;
        self.additions
    }
}

/// Playing. Presses are in seconds into the music as it reaches the speakers, and are judged to the microsecond. Until
/// the component starts some music, they count from the start of the run.
impl Rig {
    /// Presses an input action and lets go at once.
    pub fn tap(&mut self, action: &str, seconds: f64) -> &mut Self {
        self.hold(action, seconds, seconds)
    }

    /// Presses an input action, and lets go later.
    pub fn hold(&mut self, action: &str, down: f64, up: f64) -> &mut Self {
        self.input(action, vec2(0.0, 0.0), [(down, InputKind::DOWN), (up, InputKind::UP)])
    }

    /// Holds a finger or the mouse's button on a point of the world.
    pub fn touch(&mut self, position: Vec2, down: f64, up: f64) -> &mut Self {
        self.input("", position, [(down, InputKind::POINTER_DOWN), (up, InputKind::POINTER_UP)])
    }

    fn input(&mut self, action: &str, position: Vec2, edges: [(f64, InputKind); 2]) -> &mut Self {
        // Autoplay's sources are below 2^32.
        let source = self.count_addition() << 32;
        let event = |kind| InputEvent { time: GameTime::ZERO, kind, source, action: action.into(), position };
        self.both(|run| run.coming.extend(edges.map(|(seconds, kind)| (SongTime::from_seconds(seconds), event(kind)))))
    }

    /// Lets the component plan its own presses from now on.
    pub fn autoplay(&mut self) -> &mut Self {
        self.both(|run| run.autoplay = true)
    }

    /// Has the component do one of its actions now.
    pub fn act(&mut self, action: &str, argument: impl Into<Value>) -> &mut Self {
        let argument = argument.into();
        self.both(|run| {
            run.settle();
            run.act(action, &argument);
        })
    }

    /// Sends a message, which arrives in the next step.
    pub fn send(&mut self, name: &str, data: impl Into<Value>) -> &mut Self {
        let time = self.unbroken.world.times.now;
        let message = Message { time, name: name.into(), from: EntityId::NONE, data: data.into() };
        self.both(|run| run.world.effects.sent.push(message.clone()))
    }

    /// Holds the component and its music still, as a pause menu does, or lets them go on.
    pub fn pause(&mut self, on: bool) -> &mut Self {
        self.both(|run| run.world.switch_flag(SUBJECT, Flag::PAUSED, on, run.world.times.now))
    }

    /// Takes one step, a sixtieth of a second.
    pub fn step(&mut self) -> &mut Self {
        self.both(|run| {
            run.step();
            run.draw();
        });
        let (unbroken, rebuilt) = (&self.unbroken.world, &self.rebuilt.world);
        if let Some(difference) = unbroken.difference_from(rebuilt) {
            let (name, seconds) = (&unbroken.info.name, unbroken.times.now.seconds());
            panic!(
                "at {seconds} s, {name} goes differently once it has been saved and rebuilt: {difference}. \
                 Whatever `step` changes must be #[state] or #[output], and `prepare` must rebuild every #[cache]."
            );
        }
        self.rebuilt.rebuild();
        self
    }

    /// Runs for so many seconds more.
    pub fn run_for(&mut self, seconds: f64) -> &mut Self {
        let end = self.unbroken.world.times.now + Micros::from_seconds(seconds);
        while self.unbroken.next_moment() <= end {
            self.step();
        }
        self
    }

    /// Runs until the component next sends a message.
    pub fn run_until(&mut self, message: &str) -> &mut Self {
        for _ in 0..PATIENCE_SECONDS * STEPS_PER_SECOND {
            let before = self.unbroken.world.effects.sent.len();
            if self.step().unbroken.world.effects.sent[before..].iter().any(|sent| sent.name == message) {
                return self;
            }
        }
        panic!("\"{message}\" was not sent in {PATIENCE_SECONDS} seconds. Problems: {:?}", self.problems());
    }
}

/// Looking.
impl Rig {
    /// An output.
    pub fn output(&mut self, name: &str) -> Value {
        let outputs = &self.settled().entity(SUBJECT).expect("the component has despawned itself").outputs;
        outputs[position(outputs.iter().map(|(name, _)| &**name), "output", name)].1.clone()
    }

    /// An output that is a number.
    pub fn number(&mut self, name: &str) -> f64 {
        self.output(name).number().unwrap_or_else(|| panic!("{name} is no number"))
    }

    /// Every message so far, in the order sent.
    pub fn messages(&self) -> &[Message] {
        &self.unbroken.world.effects.sent
    }

    /// How many messages of a name have been sent.
    pub fn count(&self, message: &str) -> usize {
        self.messages().iter().filter(|sent| sent.name == message).count()
    }

    /// The actions that it has asked of entities.
    pub fn calls(&self) -> &[Called] {
        &self.unbroken.world.effects.called
    }

    /// The sounds that it has played, each with its moment in seconds from the start of the run.
    pub fn sounds(&self) -> Vec<(&str, f64)> {
        self.unbroken.world.effects.played.iter().map(|(path, cue)| (&**path, cue.at.seconds())).collect()
    }

    /// The voices that it has started in order to steer them, as they now stand.
    pub fn voices(&self) -> &[crate::SteeredVoice] {
        &self.unbroken.world.effects.voices
    }

    /// How many milliseconds late each judged press was, as the Timing panel would show.
    pub fn timings(&self) -> Vec<f64> {
        self.unbroken.world.effects.timings.iter().map(|(_, error)| error.millis()).collect()
    }

    /// A value from the save data, or empty.
    pub fn saved(&self, key: &str) -> Value {
        self.unbroken.world.effects.saved.get(key).cloned().unwrap_or_default()
    }

    /// The lines that it has logged.
    pub fn log(&self) -> &[String] {
        &self.unbroken.world.effects.logged
    }

    /// Where an entity is, unless it is gone.
    pub fn pose(&self, entity: EntityId) -> Option<Pose> {
        self.unbroken.world.entity(entity).map(|entity| entity.pose)
    }

    /// The scene that it has asked for, if any. The rig stays where it is.
    pub fn next_scene(&self) -> Option<&str> {
        self.unbroken.world.effects.next_scene.as_deref()
    }

    /// Whether it has asked to end the game.
    pub fn has_quit(&self) -> bool {
        self.unbroken.world.effects.has_quit
    }

    /// The warnings and errors that stand.
    pub fn problems(&mut self) -> Vec<Report> {
        self.settled().reports.iter().filter(|report| report.severity > Severity::NOTE).cloned().collect()
    }

    /// What it shows now.
    pub fn draw(&mut self) -> &DrawList {
        &self.both(Run::draw).unbroken.world.drawn
    }

    /// The texts and image paths that it shows now.
    pub fn texts(&mut self) -> Vec<String> {
        let list = self.draw();
        list.items.iter().map(|item| list.text_of(item).to_owned()).filter(|text| !text.is_empty()).collect()
    }

    fn settled(&mut self) -> &World {
        &self.both(Run::settle).unbroken.world
    }
}
